package render

import (
	"math/big"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// comparisonLayout is several rolls: a summary of each, which is better, and their outcomes side by side.
type comparisonLayout struct{}

func (layout comparisonLayout) show(p *presenter) {
	s := p.study
	var names []string
	var contenders []contender
	for i := range s.results {
		names = append(names, s.shortName(i))
	}
	heads, lettered := p.columnNames(names)
	for i := range s.results {
		contenders = append(contenders, contender{&s.results[i], s.fullName(i), p.listing(&s.results[i])})
		if lettered {
			contenders[i].name = heads[i]
		}
	}

	p.title(s.subject(), "")
	if lettered {
		p.out.table(layout.summary(p, heads))
	} else {
		p.out.table(layout.summary(p, nil))
	}
	if len(contenders) <= chart.MaxSeries {
		if verdict := p.verdict(contenders); verdict != "" {
			p.out.sentence(verdict)
		}
	}
	p.showChart(layout)
	if p.View.hasTable() && len(p.report.Pairs) > 0 {
		p.out.table(p.pairTable(p.report, func(result int) string { return heads[result] }))
	}
	if p.wantsTable() {
		p.sideBySide(heads)
	}
}

func (comparisonLayout) figure(p *presenter) chart.Figure {
	if len(p.report.Results) > chart.MaxSeries && p.Chart == AutoChart && p.Curve == Exactly {
		if spreads := p.spreadsFigure(); spreads != nil {
			return spreads
		}
	}
	return p.oddsPanels()
}

func (layout comparisonLayout) sheet(p *presenter) *grid {
	s := p.study
	if s.loops > 0 && every(s.results, hasMean) {
		return trendLayout{}.sheet(p)
	}
	results := p.tabulated(s.all())
	if len(results) < len(s.results) {
		return layout.summary(p, nil)
	}
	var names []string
	for _, i := range results {
		names = append(names, s.shortName(i))
	}
	heads, _ := p.columnNames(names)
	return p.jointTable(results, heads, p.Rows)
}

// summary has a row for each result, which starts with its letter if it has one.
func (comparisonLayout) summary(p *presenter, letters []string) *grid {
	const columns = 8
	s := p.study
	shown := p.first(s.all(), columns)
	t := p.keyedTable(shown, s.varying())
	for i, row := range t.rows {
		if letters != nil {
			row[0].text = letters[i] + ": " + row[0].text
		}
	}
	// The colours are those of the curves, and of the bars in the table of outcomes.
	if drawn := p.tabulated(shown); len(s.results) <= chart.MaxSeries && !p.isTrend() {
		for series, i := range drawn {
			t.rows[i][0].swatch = series + 1
		}
	}
	p.addPartMeans(t, s.results[:len(shown)])
	p.addStats(t, s.results[:len(shown)])
	return t
}

// addStats appends the statistics of a result to each row.
func (p *presenter) addStats(t *grid, results []report.Result) {
	add := func(c column, pick func(report.Stats) *value.Value, spell func(*report.Result, value.Value) string) {
		t.addTexts(c, len(results), func(row int) string {
			if v := pick(results[row].Stats()); v != nil {
				return spell(&results[row], *v)
			}
			return ""
		})
	}
	mean := func(s report.Stats) *value.Value { return s.Mean }
	add(column{head: "mean"}, mean, p.meanOf)
	exact := column{head: "exact mean", spare: 3}
	if p.Fractions == FractionsFull {
		exact.spare = 0
	}
	add(exact, mean, func(_ *report.Result, v value.Value) string { return p.readableFraction(report.RatioOf(v)) })
	add(column{head: "sd"}, func(s report.Stats) *value.Value { return s.SD }, func(_ *report.Result, v value.Value) string { return p.number(v) })
	edge := func(_ *report.Result, v value.Value) string { return p.edge(v) }
	add(column{head: "median", spare: 1}, func(s report.Stats) *value.Value { return s.Median }, edge)
	if p.plain {
		add(column{head: "min"}, func(s report.Stats) *value.Value { return s.Min }, edge)
		add(column{head: "max"}, func(s report.Stats) *value.Value { return s.Max }, edge)
		return
	}
	add(column{head: "mode", spare: 2}, func(s report.Stats) *value.Value { return s.Mode }, func(r *report.Result, v value.Value) string {
		return strings.TrimSpace(outcome(v) + " " + p.ties(p.listing(r)))
	})
	t.addTexts(column{head: "range"}, len(results), func(row int) string { return rangeOf(&results[row]) })
	t.addTexts(column{head: "likeliest", words: true}, len(results), func(row int) string { return p.likeliest(&results[row]) })
}

func (p *presenter) meanOf(r *report.Result, mean value.Value) string {
	if r.IsChance() {
		return p.percent(report.RatioOf(mean))
	}
	return p.number(mean)
}

// likeliest sums up a result that has no statistics, being text or lists.
func (p *presenter) likeliest(result *report.Result) string {
	l := p.listing(result)
	if l == nil || result.Stats() != (report.Stats{}) {
		return ""
	}
	var best value.Value
	most, tied := l.Chance(new(big.Int)), ""
	for v, weight := range l.Outcomes {
		p.budget.Charge(outcomeWork)
		if weight.Cmp(most.Num) > 0 {
			best, most.Num, tied = v, weight, ""
		} else if weight.Cmp(most.Num) == 0 {
			tied = ", tied"
		}
	}
	return rowLabel(&report.Row{Low: best}) + " (" + shortPercent(most, p.Digits) + tied + ")"
}

func (p *presenter) pairTable(r *report.Report, nameOf func(result int) string) *grid {
	const mostUnfolded = 6
	t, rows := &grid{caption: "Rolled against each other", keys: 2}, len(r.Pairs)
	// The steps of a loop seldom meet each other in play.
	t.details = p.View == Auto && (rows > mostUnfolded || rows > 1 && len(r.Results[0].For) > 0)
	t.addTexts(column{words: true}, rows, func(row int) string { return nameOf(r.Pairs[row].A) })
	t.addTexts(column{head: "against", words: true}, rows, func(row int) string { return nameOf(r.Pairs[row].B) })
	chances := make([][3]report.Ratio, rows)
	for i, pair := range r.Pairs {
		chances[i] = [...]report.Ratio{report.RatioOf(pair.Greater), report.RatioOf(pair.Equal), report.RatioOf(pair.Less)}
	}
	for side, head := range []string{"wins", "ties", "loses"} {
		t.addTexts(column{head: head}, rows, func(row int) string {
			return p.percent(chances[row][side])
		})
	}

	exact, hidden := make([]string, rows), false
	for i, sides := range chances {
		var parts []string
		for _, chance := range sides {
			if text := p.fraction(chance, longestPairFraction); text != "" {
				parts = append(parts, text)
			} else if p.hidesFraction(chance, text) {
				hidden = true
			}
		}
		if len(parts) == len(sides) {
			exact[i] = strings.Join(parts, ", ")
		}
	}
	if hidden {
		p.footnotef(fractionsTooLong)
	}
	c := column{head: "exactly"}
	if p.Fractions == FractionsAuto {
		c.spare, c.dropped = 1, fractionsNoRoom
	}
	t.addTexts(c, rows, func(row int) string { return exact[row] })
	return t
}

// Three fractions share a cell.
const longestPairFraction = 17

// tabulated leaves out the results that have no table.
func (p *presenter) tabulated(results []int) []int {
	return slices.DeleteFunc(slices.Clone(results), func(i int) bool { return p.listing(&p.report.Results[i]) == nil })
}

func (p *presenter) listingsOf(results []int) (listings []*report.Listing) {
	for _, i := range results {
		listings = append(listings, p.listing(&p.report.Results[i]))
	}
	return listings
}

// sideBySide shows the outcomes of all results, a dozen to a table. Heads has a name for each.
func (p *presenter) sideBySide(heads []string) {
	const mostUnasked = 5 * chart.MaxSeries
	results := p.tabulated(p.study.all())
	if len(results) > mostUnasked && p.View == Auto {
		p.footnotef(outcomesLeftOut)
		return
	}
	for group := range slices.Chunk(results, chart.MaxSeries) {
		var own []string
		for _, i := range group {
			own = append(own, heads[i])
		}
		columns := len(results)
		if p.View == Table || !p.graphical {
			columns = len(group)
		}
		t := p.jointTable(group, own, p.room(p.Rows, columns))
		if len(group) < len(results) {
			t.caption += ": " + own[0] + " to " + own[len(own)-1]
			t.details = p.View == Auto
		}
		p.out.table(t)
	}
}

const outcomesLeftOut = ":set view table adds the chance of each outcome."

func (p *presenter) jointTable(results []int, heads []string, rows int) *grid {
	f := report.Fold(p.budget, p.listingsOf(results), rows)
	p.explainFolding(f)
	t, curve := p.labelledRows(f, nil), p.curveFor(f)
	t.caption = curve.caption(f)
	t.details = p.View == Auto && len(f.Rows) > 8

	var lengths []float64
	for _, row := range f.Rows {
		for _, c := range row.Cells {
			lengths = append(lengths, length(curve.on(c)))
		}
	}
	lengths = shares(lengths)
	for series, head := range heads {
		t.addColumn(column{head: p.underCurve(head, curve, f), bar: p.wantsBars(), series: series}, len(f.Rows), func(row int) cell {
			return cell{text: p.densePercent(curve.chanceIn(f.Rows[row].Cells[series])), share: lengths[row*len(heads)+series]}
		})
	}
	return t
}

// underCurve says in a heading of a sheet, which may have no caption, that its chances are cumulative.
func (p *presenter) underCurve(head string, curve Curve, f *report.Folded) string {
	if !p.plain || curve == Exactly {
		return head
	}
	return head + " (" + curve.headFor(f) + ")"
}

// caption heads a table of the curve's chances.
func (c Curve) caption(f *report.Folded) string {
	if f.Ranked && c != Exactly {
		return "Chance of each rank " + c.headFor(f)
	}
	return [...]string{"Chance of each outcome", "Chance of at least each total", "Chance of at most each total"}[c]
}
