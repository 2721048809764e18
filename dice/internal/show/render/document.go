package render

import (
	"cmp"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Document joins reports into one file. Each method returns what can be written now.
type Document interface {
	Add(b *budget.Budget, r *report.Report, o Options) string
	End() string
}

// Cover is what a document knows before its first report.
type Cover struct {
	Title    string
	ToFile   bool // it is saved, and not printed or piped
	AllLoops bool // CSV waits for its end, to have a column for every loop variable
}

// Held counts the bytes of a document that are in memory until it ends.
type Held struct{ size int }

// Grow makes sure of room for some more, and for the copies that ending and saving make.
func (h *Held) Grow(b *budget.Budget, bytes int) {
	defer budget.Instead("write fewer results to one file")
	h.size += bytes
	b.Reserve(4 * float64(h.size))
}

// Add is Grow for some text, which it returns.
func (h *Held) Add(b *budget.Budget, text string) string {
	h.Grow(b, len(text))
	return text
}

// textDocument sets results of several lines apart.
type textDocument struct{ toFile, started, lastTall bool }

// NewText starts a document of plain text.
func NewText(c Cover) Document { return &textDocument{toFile: c.ToFile} }

func (d *textDocument) Add(b *budget.Budget, r *report.Report, o Options) string {
	rows := textRows
	if d.toFile {
		rows = scrollingRows
	}
	text := textOf(b, r, o, rows)
	if text == "" {
		return ""
	}
	tall := strings.IndexByte(text, '\n') < len(text)-1
	if d.started && (tall || d.lastTall) {
		text = "\n" + text
	}
	d.started, d.lastTall = true, tall
	return text
}

func (*textDocument) End() string { return "" }

type jsonDocument struct{}

// NewJSON starts a document of JSON Lines.
func NewJSON(Cover) Document { return jsonDocument{} }

func (jsonDocument) Add(b *budget.Budget, r *report.Report, o Options) string { return JSON(b, r, o) }

func (jsonDocument) End() string { return "" }

// drawingOf returns the chart of r, or nil.
func drawingOf(b *budget.Budget, r *report.Report, o Options) *chart.Drawing {
	if !hasResults(r) {
		return nil
	}
	p := newPresenter(b, r, o, scrollingRows)
	p.graphical = true
	if f := p.chooseLayout().figure(p); f != nil {
		return chart.Draw(f)
	}
	return nil
}

// SVG returns the chart of r, or "" if it has nothing to chart.
func SVG(b *budget.Budget, r *report.Report, o Options) string {
	if d := drawingOf(b, r, o); d != nil {
		return chart.SVG(d)
	}
	return ""
}

// PNG is SVG as the bytes of a PNG file.
func PNG(b *budget.Budget, r *report.Report, o Options) string {
	var d pngDocument
	d.Add(b, r, o)
	return d.sheet.PNG()
}

func noChart(format string) *fault.Fault {
	return fault.Mistakef("there is no chart to write as %s", format).
		Hintf("show a distribution such as 2d6, a comparison or a sweep, or choose another format")
}

type svgDocument struct {
	drawings []*chart.Drawing
	held     Held
}

// NewSVG starts a stack of charts. Its End panics with a fault if there is none.
func NewSVG(Cover) Document { return &svgDocument{} }

func (d *svgDocument) Add(b *budget.Budget, r *report.Report, o Options) string {
	if drawing := drawingOf(b, r, o); drawing != nil {
		d.held.Add(b, chart.SVG(drawing))
		d.drawings = append(d.drawings, drawing)
	}
	return ""
}

func (d *svgDocument) End() string {
	if d.drawings == nil {
		panic(noChart("SVG"))
	}
	return chart.SVG(d.drawings...)
}

type pngDocument struct{ sheet chart.Sheet }

// NewPNG is NewSVG in pixels.
func NewPNG(Cover) Document { return &pngDocument{} }

func (d *pngDocument) Add(b *budget.Budget, r *report.Report, o Options) string {
	if drawing := drawingOf(b, r, o); drawing != nil {
		d.sheet.Add(b, drawing)
	}
	return ""
}

func (d *pngDocument) End() string {
	file := d.sheet.PNG()
	if file == "" {
		panic(noChart("PNG"))
	}
	return file
}

// article is a document with remarks: its asserts stand under a caption, and its programs at the end.
type article struct {
	render        func(*budget.Budget, *report.Report, Options) string
	checksCaption string
	checking      bool // the last thing added was an assert
	programs      string
}

const checksHeld = "Checks that held"

func (a *article) Add(b *budget.Budget, r *report.Report, o Options) string {
	text := a.render(b, r, o)
	if r.Kind == report.Program {
		a.programs += text
		return ""
	}
	if text == "" {
		return ""
	}
	if r.Kind == report.Held && !a.checking {
		text = a.checksCaption + text
	}
	a.checking = r.Kind == report.Held
	return text
}

func (a *article) End() string { return a.programs }

func programCaption(name string) string {
	if name == "" {
		return "The program"
	}
	return "The program: " + label(name)
}

// programLines returns a program's lines with their indents, and with nothing that a terminal would obey.
func programLines(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ").Replace(text)
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = source.Printable(line)
	}
	return lines
}

// Subject names what a report with results is about.
func Subject(r *report.Report) string {
	var names []string
	for _, result := range r.Results[:min(len(r.Results), max(r.Items, 1))] {
		names = append(names, cmp.Or(result.Item, result.Label))
	}
	for _, roll := range r.Rolls[:min(len(r.Rolls), max(r.Items, 1))] {
		names = append(names, "roll "+roll.Source)
	}
	return source.Shorten(cmp.Or(r.Title, strings.Join(names, " vs ")), longestOutcome)
}
