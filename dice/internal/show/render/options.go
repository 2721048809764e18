// Package render turns a report into text, HTML, Markdown, CSV, JSON, a workbook, SVG or PNG.
//
// Each format is a function of the report and the options alone, returns its
// whole output, and panics with a *fault.Fault only when the budget stops it or it cannot hold the report.
//
// A layout decides what people are shown, and a medium how that looks in one format.
package render

// View chooses the parts of a result to show.
type View uint8

const (
	Auto    View = iota // everything
	Chart               // the summary and the chart
	Table               // the summary and the tables
	Summary             // the summary alone
)

// Curve chooses the chance that a chart plots for each total.
type Curve uint8

const (
	Exactly Curve = iota
	AtLeast
	AtMost
)

// Fractions chooses when exact fractions are shown.
type Fractions uint8

const (
	FractionsAuto Fractions = iota // those short enough to read
	FractionsFull
	FractionsOff
)

// ChartStyle overrides the chart that the shape of the results would choose, where they allow it.
type ChartStyle uint8

const (
	AutoChart ChartStyle = iota
	Lines
	Bars
	Stacked
	Heat
)

// CSVShape chooses what a row of CSV is.
type CSVShape uint8

const (
	Long CSVShape = iota // an outcome of a result
	Wide                 // a row of the table on screen
)

// Options are the display settings. The zero value gives the defaults.
type Options struct {
	View      View
	Curve     Curve
	Chart     ChartStyle
	CSV       CSVShape
	Fractions Fractions
	Digits    int  // decimal places of percentages and statistics
	Rows      int  // the most rows of a table
	Width     int  // terminal columns
	Color     bool // terminal colours
}

const (
	defaultDigits     = 2
	defaultWidth      = 80
	narrowest         = 30
	textRows          = 60
	scrollingRows     = 400 // HTML scrolls, so it has room for more
	longestUnscrolled = 24
)

// withDefaults fills in what is unset. The number of rows depends on the format.
func (o Options) withDefaults(rows int) Options {
	if o.Digits <= 0 {
		o.Digits = defaultDigits
	}
	if o.Rows <= 0 {
		o.Rows = rows
	}
	if o.Width <= 0 {
		o.Width = defaultWidth
	}
	o.Width = max(o.Width, narrowest)
	return o
}

func (v View) hasChart() bool { return v == Auto || v == Chart }
func (v View) hasTable() bool { return v == Auto || v == Table }

// String returns the heading of the curve's column.
func (c Curve) String() string { return [...]string{"chance", "at least", "at most"}[c] }
