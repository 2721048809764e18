package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// presenter lays a report out on a medium.
type presenter struct {
	Options
	budget *budget.Budget
	report *report.Report
	study  *study
	out    medium // nil where only the chart or the sheet is wanted
	// graphical is set where charts are pictures and tables scroll. Elsewhere the bars of a table are the chart.
	graphical bool
	plain     bool // numbers are for a spreadsheet: whole, and without units or marks
	rowsAsked bool // the user chose the number of rows, and so gets them however wide the table
	titled    bool // the medium has shown a title, which a chart need not repeat
	isCut     bool // a footnote has the true number of rows
	footnotes []string
	listings  map[*report.Result]*report.Listing
}

// newPresenter has the default number of rows for its format.
func newPresenter(b *budget.Budget, r *report.Report, o Options, rows int) *presenter {
	return &presenter{Options: o.withDefaults(rows), budget: b, report: r, study: newStudy(b, r), rowsAsked: o.Rows > 0}
}

const (
	fractionsTooLong = "Long fractions are left out; :set fractions full shows them."
	fractionsNoRoom  = "Fractions need a wider window; :set fractions full shows them anyway."
)

// hasResults reports whether r is something that a layout shows.
func hasResults(r *report.Report) bool {
	return r.Kind <= report.Rolled && len(r.Results)+len(r.Rolls) > 0
}

func (p *presenter) present(out medium) {
	p.out = out
	if hasResults(p.report) {
		p.title(p.report.Title, "")
		p.chooseLayout().show(p)
	}
	if len(p.report.Inputs) > 0 {
		out.footnote("For " + spellInputs(p.report.Inputs) + ".")
	}
	if plays := playsOf(p.report.Results); plays != "" && hasResults(p.report) {
		out.footnote("Estimated from " + plays + "; ± is the 95% interval.")
	}
	for _, text := range p.footnotes {
		out.footnote(text)
	}
	for _, text := range p.report.Notes {
		out.note(text)
	}
}

// title shows the first title that it is given.
func (p *presenter) title(text, words string) {
	if !p.titled && text+words != "" {
		p.out.title(label(text), words)
		p.titled = true
	}
}

func (p *presenter) footnotef(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.footnotes, text) {
		p.footnotes = append(p.footnotes, text)
	}
}

// listing keeps each result's listing, so that the chart and the table survey it once.
func (p *presenter) listing(r *report.Result) *report.Listing {
	l, known := p.listings[r]
	if !known {
		if p.listings == nil {
			p.listings = map[*report.Result]*report.Listing{}
		}
		l = r.ListingByName(p.budget)
		p.listings[r] = l
	}
	return l
}

// showChart draws the layout's figure, if the medium and the view take a picture, and reports whether it did.
func (p *presenter) showChart(l layout) bool {
	if !p.graphical || !p.View.hasChart() {
		return false
	}
	f := l.figure(p)
	if f != nil {
		p.out.figure(f)
	}
	return f != nil
}

// wantsTable reports whether to show a table that, without pictures, also serves as the chart.
func (p *presenter) wantsTable() bool { return p.View.hasTable() || p.View == Chart && !p.graphical }

// wantsBars reports whether a table's bars are the only chart there is.
func (p *presenter) wantsBars() bool { return !p.graphical && p.View.hasChart() }

// shown returns how many of that many rows fit, and says so if some do not.
func (p *presenter) shown(rows, room int, what string) int {
	if rows <= room {
		return rows
	}
	p.isCut = p.isCut || what == "rows" || what == "rolls"
	p.footnotef("Showing the first %d of %d %s; CSV and JSON hold them all, or :set rows higher.", room, rows, what)
	return room
}

// room returns how many rows a table of that many columns may have, so that one result never floods a page.
func (p *presenter) room(rows, columns int) int {
	const mostCells, fewestRows = 1200, 12
	if p.rowsAsked {
		return p.Rows
	}
	return max(min(rows, mostCells/max(columns, 1)), fewestRows)
}

// first returns as many of the results as a table has rows for. Unlike outcomes they cannot be folded, so
// even a terminal gets the longer allowance.
func (p *presenter) first(results []int, columns int) []int {
	return results[:p.shown(len(results), p.room(scrollingRows, columns), "rows")]
}

// columnNames returns names as the headings of side-by-side columns, or letters if they are alike or fill several lines.
func (p *presenter) columnNames(names []string) (heads []string, lettered bool) {
	const longest = 60
	if !hasRepeats(names) && (p.plain || every(names, func(name *string) bool { return displayWidth(*name) <= longest })) {
		return names, false
	}
	for i, name := range names {
		heads = append(heads, letter(i))
		if p.plain {
			heads[i] += ": " + name
		}
	}
	return heads, true
}

// keyedTable starts a table with a row for each result, headed by its place along some dimensions.
func (p *presenter) keyedTable(results, dims []int) *grid {
	s, t := p.study, &grid{}
	addNames := func(c column, name func(result int) string) {
		if p.plain && c.head == "" {
			c.head = "label"
		}
		t.addColumn(c, len(results), func(row int) cell { return cell{text: name(results[row]), strong: true} })
		t.keys++
	}
	for _, dim := range dims {
		d := &s.dims[dim]
		addNames(column{head: d.title, words: !d.isNumeric() || d.prefix == ""}, func(result int) string {
			switch r := &s.results[result]; {
			case p.plain && d.isNumeric():
				return p.outcome(r.For[dim].Value)
			case dim == s.loops && r.LabelVaries():
				return label(r.Label)
			}
			return s.value(result, dim)
		})
	}
	if s.labelled {
		addNames(column{words: true}, func(result int) string { return label(s.results[result].Label) })
	}
	return t
}

// addFractions appends a column of exact fractions, if at least half of them are short enough to read.
func (p *presenter) addFractions(t *grid, head string, chances []report.Ratio, spell func(report.Ratio) string) {
	texts, hidden, shown := make([]string, len(chances)), 0, 0
	for i, chance := range chances {
		texts[i] = spell(chance)
		if p.hidesFraction(chance, texts[i]) {
			texts[i] = "…"
			hidden++
		} else if texts[i] != "" {
			shown++
		}
	}
	if hidden > 0 {
		p.footnotef(fractionsTooLong)
	}
	if shown == 0 || shown < hidden {
		return
	}
	c := column{head: head}
	if p.Fractions == FractionsAuto {
		c.spare, c.dropped = 1, fractionsNoRoom
	}
	t.addTexts(c, len(texts), func(row int) string { return texts[row] })
}

func (p *presenter) readableFraction(r report.Ratio) string { return p.fraction(r, longestFraction) }

// addOneIn appends the column "1 in".
func (p *presenter) addOneIn(t *grid, chances []report.Ratio) {
	if p.plain || slices.ContainsFunc(chances, report.Ratio.IsSampled) {
		return
	}
	t.addTexts(column{head: "1 in", spare: 2}, len(chances), func(row int) string {
		p.charge(chances[row])
		if chances[row].Num.Sign() == 0 {
			return ""
		}
		return oneIn(chances[row])
	})
}

// shares scales values so that the greatest is 1. It returns zeros if bars from zero cannot show them.
func shares(values []float64) []float64 {
	scaled := make([]float64, len(values))
	if len(values) == 0 {
		return scaled
	}
	if greatest := slices.Max(values); slices.Min(values) >= 0 && greatest > 0 && !math.IsInf(greatest, 0) {
		for i, v := range values {
			scaled[i] = v / greatest
		}
	}
	return scaled
}

// length returns the size of a chance's bar, which is above zero whenever the chance is.
func length(chance report.Ratio) float64 {
	if chance.Num.Sign() == 0 {
		return 0
	}
	return max(chance.Float(), 1e-300)
}
