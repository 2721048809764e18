package render

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// csvDocument has columns for the loop variables of its first result, or holds everything back to have them for all.
type csvDocument struct {
	Cover
	started bool     // the header has been written
	loops   []string // in the order in which they came
	parts   []csvPart
	sheets  []string
	// tables are the lists of records, which are written as they are unless other results need the long table.
	tables    []string
	hasOthers bool
	held      Held
}

// csvPart is rows that have columns for the loop variables that were known then.
type csvPart struct {
	rows  string
	loops int
}

// NewCSV starts one long table, and after it a sheet for each wide result.
func NewCSV(c Cover) Document { return &csvDocument{Cover: c} }

func (d *csvDocument) Add(b *budget.Budget, r *report.Report, o Options) string {
	switch {
	case !hasResults(r):
		return ""
	case o.CSV == Wide:
		d.sheets = append(d.sheets, d.held.Add(b, wideCSV(b, r, o)))
		return ""
	case !d.started:
		d.loops = columnsOf(r, d.loops)
	}
	if d.hasOthers = d.hasOthers || !isTable(r); !d.hasOthers {
		d.tables = append(d.tables, d.held.Add(b, wideCSV(b, r, o)))
	}
	rows := longCSV(b, r, d.loops)
	if d.parts = append(d.parts, csvPart{rows, len(d.loops)}); d.AllLoops || !d.hasOthers {
		d.held.Add(b, rows)
		return ""
	}
	return d.flush()
}

// flush returns the rows that have not been written, after the header if that has not.
func (d *csvDocument) flush() string {
	var out strings.Builder
	if !d.started {
		header := []string{"label", "outcome", "fraction", "probability", "at_least", "at_most", "value"}
		for _, name := range d.loops {
			if own, isOfEstimate := strings.CutPrefix(name, "±"); isOfEstimate {
				header = append(header, own)
			} else if own, isInput := strings.CutPrefix(name, inputMark); isInput {
				header = append(header, "input_"+inert(own))
			} else {
				header = append(header, "for_"+inert(name))
			}
		}
		_ = csv.NewWriter(&out).WriteAll([][]string{header}) // a strings.Builder does not fail
	}
	for _, part := range d.parts {
		// No field holds a line end.
		out.WriteString(strings.ReplaceAll(part.rows, "\n", strings.Repeat(",", len(d.loops)-part.loops)+"\n"))
	}
	d.started, d.parts = true, nil
	return out.String()
}

func (d *csvDocument) End() string {
	var mark string
	if !d.hasOthers {
		d.sheets, d.parts = slices.Concat(d.tables, d.sheets), nil
	}
	if d.ToFile && d.sheets != nil && !d.started {
		mark = "\ufeff" // without it Excel reads UTF-8 as a local encoding
	}
	if d.started || d.parts != nil || d.sheets == nil {
		d.sheets = slices.Insert(d.sheets, 0, d.flush())
	}
	return mark + strings.Join(d.sheets, "\n")
}

func isTable(r *report.Report) bool { return len(r.Results) == 1 && areRecords(r.Results) }

// wideCSV returns the layout's table, whole, with its headings.
func wideCSV(b *budget.Budget, r *report.Report, o Options) string {
	p := newPlainPresenter(b, r, Options{View: Table, Curve: o.Curve, Chart: o.Chart, Fractions: FractionsOff, Rows: budget.MaxOutcomes})
	t := p.chooseLayout().sheet(p)
	addIntervals(t)
	p.addSources(t)

	var out strings.Builder
	rows, fields := csv.NewWriter(&out), make([]string, len(t.columns))
	write := func(text func(column int) string) {
		for i := range fields {
			fields[i] = inertUnlessNumber(unmarked(text(i)).text)
			b.Charge(outcomeWork + 5*len(fields[i]))
		}
		b.Reserve(float64(out.Len()))
		_ = rows.Write(fields) // a strings.Builder does not fail
	}
	write(func(column int) string { return t.columns[column].head })
	for _, row := range t.rows {
		write(func(column int) string { return row[column].text })
	}
	rows.Flush()
	return out.String()
}

func inertUnlessNumber(text string) string {
	digits, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), "e")
	exponent := strings.TrimPrefix(strings.TrimPrefix(text, "-"), digits)
	if digits != "" && strings.Trim(digits, "0123456789.") == "" && strings.Trim(strings.TrimLeft(exponent, "e+-"), "0123456789") == "" {
		return text
	}
	return inert(text)
}
