package dice

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/render"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Format is a form in which to write outputs.
type Format string

// The formats, named as on the command line.
const (
	Text     Format = "text"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	HTML     Format = "html"
	SVG      Format = "svg"
	PNG      Format = "png"
	XLSX     Format = "xlsx"
)

// formatRow is all that the rest of alea knows of a format.
type formatRow struct {
	name         Format
	extensions   []string
	holdsNotes   bool
	hasFractions bool                                                        // however long they are
	render       func(*budget.Budget, *report.Report, render.Options) string // one output
	start        func(render.Cover) render.Document                          // a file of several
}

var formats = []formatRow{
	{Text, []string{".txt"}, true, false, render.Text, render.NewText},
	{JSON, []string{".json", ".jsonl"}, true, true, render.JSON, render.NewJSON},
	{CSV, []string{".csv"}, false, true, render.CSV, render.NewCSV},
	{Markdown, []string{".md", ".markdown"}, true, false, render.Markdown, render.NewMarkdown},
	{HTML, []string{".html", ".htm"}, true, false, render.HTML, render.NewHTML},
	{SVG, []string{".svg"}, false, false, render.SVG, render.NewSVG},
	{PNG, []string{".png"}, false, false, render.PNG, render.NewPNG},
	{XLSX, []string{".xlsx"}, true, false, render.XLSX, render.NewXLSX},
}

// Extensions returns the usual ending of a file in each format, such as ".csv".
func Extensions() []string {
	var all []string
	for _, row := range formats {
		all = append(all, row.extensions[0])
	}
	return all
}

// HoldsNotes reports whether the format has a place for [Output.Notes].
func (name Format) HoldsNotes() bool {
	row, _ := findFormat(name)
	return row.holdsNotes
}

// FormatOf returns the format that a file name's extension stands for.
func FormatOf(path string) (format Format, ok bool) {
	extension := strings.ToLower(filepath.Ext(path))
	for _, row := range formats {
		if slices.Contains(row.extensions, extension) {
			return row.name, true
		}
	}
	return "", false
}

func findFormat(name Format) (formatRow, *fault.Fault) {
	var names []string
	for _, row := range formats {
		if row.name == cmp.Or(name, Text) {
			return row, nil
		}
		names = append(names, string(row.name))
	}
	return formatRow{}, fault.Mistakef("there is no format called %s", name).Hintf("write %s", source.OneOf(names))
}

// NotebookStyle returns the style sheet that an HTML fragment holds if it needs one. A host that strips it may supply it itself.
func NotebookStyle() string { return render.NotebookStyle }
