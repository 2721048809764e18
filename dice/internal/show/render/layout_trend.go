package render

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// trendLayout is many numeric rolls under a loop: a row for each step, and their mean and spread along the loop.
type trendLayout struct{}

func hasMean(r *report.Result) bool { return r.Stats().Mean != nil }

func (p *presenter) isTrend() bool {
	const mostCurves, mostStepsOfSeveral = 8, 2
	s := p.study
	many := len(s.results) > mostCurves || s.items > 1 && len(s.results)/s.items > mostStepsOfSeveral
	return s.loops > 0 && many && every(s.results, hasMean)
}

func (layout trendLayout) show(p *presenter) {
	s := p.study
	p.title(s.subject(), "")
	if p.View != Summary {
		p.showWithTable(layout, true, s.items > 1)
	} else {
		p.out.table(layout.sheet(p))
	}
	if p.View == Table || p.Curve != Exactly && p.wantsTable() {
		var names []string
		for i := range s.results {
			names = append(names, s.shortName(i))
		}
		p.sideBySide(p.itemHeads(names))
	} else if p.View == Auto {
		p.footnotef(outcomesLeftOut)
	}
}

func (trendLayout) figure(p *presenter) chart.Figure {
	if p.Curve != Exactly || p.Chart == Lines || p.Chart == Bars {
		return p.oddsPanels()
	}
	if every(p.study.results, hasSpread) {
		if lines := p.linePanels(meanPoint, "mean"); lines != nil {
			return lines
		}
	}
	return p.spreadsFigure()
}

func (trendLayout) sheet(p *presenter) *grid {
	s := p.study
	if s.items == 1 {
		return comparisonLayout{}.summary(p, nil)
	}
	names := s.itemNames()[:p.shown(s.items, p.mostAcross(), "items")]
	steps := p.first(s.ofItem(0), 2*len(names))
	t := p.keyedTable(steps, span(0, s.loops))
	t.caption = "Mean and sd of each"
	for item, head := range p.itemHeads(names) {
		mean, sd := column{head: head}, column{head: "sd"}
		if p.plain {
			mean.head, sd.head = head+" mean", head+" sd"
		}
		t.addTexts(mean, len(steps), func(row int) string {
			r := &s.results[steps[row]+item]
			return p.meanOf(r, *r.Stats().Mean)
		})
		t.addTexts(sd, len(steps), func(row int) string {
			if r := &s.results[steps[row]+item]; r.Stats().SD != nil && !r.IsChance() {
				return p.number(*r.Stats().SD)
			}
			return ""
		})
	}
	return t
}

// hasSpread reports whether floats can place a result's mean and sd.
func hasSpread(r *report.Result) bool {
	if !hasMean(r) {
		return false
	}
	point := meanPoint(r)
	return math.Abs(point.Y)+point.Below+point.Above < largestPlotted
}

// meanPoint is a mean, with a band that reaches one sd each way but never beyond what can be rolled.
func meanPoint(r *report.Result) chart.Point {
	stats := r.Stats()
	point := chart.Point{Y: floatOf(*stats.Mean)}
	if stats.SD != nil {
		point.Below, point.Above = floatOf(*stats.SD), floatOf(*stats.SD)
	}
	if stats.Min != nil {
		point.Below = min(point.Below, point.Y-floatOf(*stats.Min))
	}
	if stats.Max != nil {
		point.Above = min(point.Above, floatOf(*stats.Max)-point.Y)
	}
	return point
}

// spreadsFigure draws the mean and range of each result, or returns nil if some have none.
func (p *presenter) spreadsFigure() chart.Figure {
	s := p.study
	spreads := &chart.Spreads{Heading: p.heading()}
	spreads.Caption = drawnOf(mostBars, len(s.results), "results")
	for i := range min(len(s.results), mostBars) {
		name, title := s.rowName(i, s.varying())
		spreads.RowTitle = title
		if !p.addSpread(spreads, name, &s.results[i]) {
			return nil
		}
		if s.loops > 0 {
			spreads.Rows[i].Series = i % s.items
		}
	}
	if !chart.CanPlot(spreads.Bounds()) {
		return nil
	}
	return spreads
}

// addSpread adds a row for a result, and reports false if it cannot be drawn.
func (p *presenter) addSpread(spreads *chart.Spreads, name string, r *report.Result) bool {
	if !hasSpread(r) {
		return false
	}
	point, stats := meanPoint(r), r.Stats()
	row := chart.Spread{Label: name, Mean: point.Y, MeanLabel: p.meanOf(r, *stats.Mean), Low: point.Y - point.Below, High: point.Y + point.Above}
	// A long thin tail would squeeze every other row, and an endless one has no place at all.
	const furthest = 5
	row.Least, row.Greatest = row.Mean, row.Mean
	if stats.SD != nil {
		row.Least, row.Greatest = row.Mean-furthest*floatOf(*stats.SD), row.Mean+furthest*floatOf(*stats.SD)
	}
	row.GoesDown, row.GoesUp = r.Odds != nil, r.Odds != nil
	if stats.Min != nil && floatOf(*stats.Min) >= row.Least {
		row.Least, row.GoesDown = floatOf(*stats.Min), false
	}
	if stats.Max != nil && floatOf(*stats.Max) <= row.Greatest {
		row.Greatest, row.GoesUp = floatOf(*stats.Max), false
	}
	spreads.Rows = append(spreads.Rows, row)
	return true
}
