package dice

import (
	"context"
	"io"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/show/render"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Writer joins outputs into one document: a CSV table with its header, an HTML page
// that needs no network, a stack of charts, or plain lines and paragraphs.
// HTML, SVG, PNG, XLSX and wide CSV are written by Close, and the other formats as they come.
type Writer struct {
	to       io.Writer
	style    Style
	document render.Document
	held     render.Held // by whoever saves the file whole
}

// NewWriter starts a document, which has that title if it is a page. It fails only if the format is unknown.
func NewWriter(to io.Writer, title string, style Style) (*Writer, error) {
	format, f := findFormat(style.Format)
	if f != nil {
		return nil, errorFrom(context.Background(), f)
	}
	return &Writer{to: to, style: style, document: format.start(render.Cover{Title: title, ToFile: style.ToFile, AllLoops: style.AllLoops})}, nil
}

// Add renders an output and adds it, unless it has no form in the writer's format.
func (w *Writer) Add(ctx context.Context, o *Output) error {
	text, err := o.renderWith(ctx, w.style, func(b *budget.Budget, r *report.Report, display render.Options) string {
		text := w.document.Add(b, r, display)
		if w.style.ToFile {
			w.held.Add(b, text)
		}
		return text
	})
	if err != nil {
		return err
	}
	return w.write(text)
}

// Close ends the document; it does not close the underlying writer.
// An SVG or PNG document without any chart is an error, and so is a workbook without a result.
func (w *Writer) Close() error {
	var rest string
	if f := fault.Guard(func() { rest = w.document.End() }); f != nil {
		return errorFrom(context.Background(), f)
	}
	return w.write(rest)
}

func (w *Writer) write(text string) error {
	if text == "" {
		return nil
	}
	_, err := io.WriteString(w.to, text)
	return err
}
