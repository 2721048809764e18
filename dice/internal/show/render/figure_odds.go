package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// How many marks a chart has at most, whatever the number of outcomes.
const (
	mostColumns = 160
	mostBars    = 66
	mostNames   = 40
	mostPanels  = 12
)

// heading names the report's chart: by its title, or else by its items.
func (p *presenter) heading() chart.Heading {
	s := p.study
	title := strings.Join(s.itemNames(), " vs ")
	const longest = 110 // beyond it the legend says the same, and better
	if len(s.results) == 1 {
		title = s.fullName(0)
	} else if s.items > 1 && len(title) > longest {
		title = fmt.Sprintf("%d results compared", s.items)
	}
	heading := chart.Heading{Title: label(cmp.Or(p.report.Title, s.subject(), title)), Untitled: p.titled}
	if plays := playsOf(s.results); plays != "" {
		heading.Source = "From " + plays + ", with 95% intervals. "
	}
	if len(p.report.Inputs) > 0 && p.out == nil { // a medium has a footnote for them
		heading.Source += "For " + spellInputs(p.report.Inputs) + ". "
	}
	return heading
}

func drawnOf(drawn, all int, what string) string {
	if drawn >= all {
		return ""
	}
	return fmt.Sprintf("The first %d of %d %s are drawn. ", drawn, all, what)
}

// oddsPanels draws the outcomes of all results: together if they can be told apart, and else a few to a panel.
func (p *presenter) oddsPanels() chart.Figure {
	s := p.study
	if len(s.results) <= chart.MaxSeries {
		return p.oddsFigure(p.heading(), s.all(), s.shortName)
	}
	groups, dims := slices.Collect(slices.Chunk(s.all(), chart.MaxSeries/2)), s.varying()
	outer := dims[:len(dims)-1]
	if len(s.dims[dims[len(outer)]].names) > chart.MaxSeries || !s.isDense() {
		outer = nil
	}
	name := s.shortName
	if len(outer) > 0 {
		groups = s.split(s.all(), outer)
		name = func(result int) string { return s.describe(result, dims[len(outer):]) }
	}
	panels := &chart.Panels{Heading: p.heading()}
	panels.Caption = drawnOf(mostPanels, len(groups), "panels")
	for _, group := range groups[:min(len(groups), mostPanels)] {
		heading := chart.Heading{Title: s.describe(group[0], outer)}
		if len(outer) == 0 {
			heading.Title = s.shortName(group[0]) + " to " + s.shortName(group[len(group)-1])
		}
		if f := p.oddsFigure(heading, group[:min(len(group), chart.MaxSeries)], name); f != nil {
			panels.Panels = append(panels.Panels, f)
		}
	}
	if panels.Panels == nil {
		return nil
	}
	return panels
}

// oddsFigure draws the outcomes of a few results, or returns nil if none has a table.
func (p *presenter) oddsFigure(heading chart.Heading, results []int, name func(result int) string) chart.Figure {
	drawn := p.tabulated(results)
	if len(drawn) == 0 {
		return nil
	}
	if len(drawn) < len(results) {
		heading.Caption = fmt.Sprintf("%d of the %d results are drawn. ", len(drawn), len(results))
	}
	columns := mostColumns
	if len(results) < len(p.report.Results) { // a panel is narrow
		columns /= 4
	}
	f := report.FoldForChart(p.budget, p.listingsOf(drawn), columns)
	axis, ok := placeRows(f)
	alone := len(p.report.Results) == 1
	histogram := alone && p.Curve == Exactly && p.Chart != Lines
	if !ok || p.Chart == Bars && !histogram {
		return p.namedFigure(heading, drawn, name)
	}
	heading.Caption += p.undrawn(f)
	if histogram {
		return p.histogram(heading, axis, p.report.Results[0].Stats())
	}
	return p.curves(heading, axis, drawn, name)
}

func floatOf(v value.Value) float64 { return report.RatioOf(v).Float() }

// undrawn names the tails that lie off the axis.
func (p *presenter) undrawn(f *report.Folded) string {
	var tails []string
	for _, row := range f.Rows {
		if !row.IsTail() {
			continue
		}
		likeliest := slices.MaxFunc(row.Cells, func(x, y report.Cell) int { return cmp.Compare(length(x.Exactly), length(y.Exactly)) })
		chance := Exactly.chanceIn(likeliest)
		p.charge(chance)
		text := shortPercent(chance, p.Digits)
		if len(row.Cells) > 1 {
			text = "up to " + text
		}
		tails = append(tails, rowLabel(&row)+" ("+text+")")
	}
	if tails == nil {
		return ""
	}
	return "Not drawn: " + listed(tails) + "."
}

// peaks returns the likeliest rows of one listing, or none if so many tie that marking them says nothing.
func peaks(rows []report.Row) (indexes []int) {
	const mostPeaks = 2
	if len(rows) == 0 || rows[0].Cells[0].Exactly.IsSampled() {
		return nil
	}
	for i, row := range rows {
		order := 1
		if len(indexes) > 0 {
			order = row.Cells[0].Exactly.Num.Cmp(rows[indexes[0]].Cells[0].Exactly.Num)
		}
		switch {
		case row.IsTail():
		case order > 0:
			indexes = []int{i}
		case order == 0:
			indexes = append(indexes, i)
		}
	}
	if len(indexes) > mostPeaks || len(indexes) == len(rows) {
		return nil
	}
	return indexes
}

func (p *presenter) histogram(heading chart.Heading, n numberLine, stats report.Stats) chart.Figure {
	h := &chart.Histogram{Heading: heading, X: n.xAxis(), Y: n.yAxis(Exactly), Mean: meanOf(stats)}
	if stats.Mean != nil {
		h.MeanLabel = "mean " + spaced(p.shortNumber(*stats.Mean))
	}
	padding := n.step / 2
	if n.Grouped {
		padding = float64(n.Stride) / 2
	}
	for i, row := range n.rows {
		chance := row.Cells[0].Exactly
		p.charge(chance)
		low := n.low[i] - padding
		column := chart.Column{Low: low, High: low + n.step, Chance: chance.Float(), Label: boundedPercent(chance, 1)}
		column.Below, column.Above = chance.Reach()
		h.Columns = append(h.Columns, column)
	}
	var names []string
	for _, i := range peaks(n.rows) {
		h.Columns[i].Peak = true
		names = append(names, rowLabel(&n.rows[i]))
		h.PeakLabel = fmt.Sprintf("likeliest %s (%s)", listed(names), shortPercent(n.rows[i].Cells[0].Exactly, p.Digits))
	}
	if len(names) > 1 {
		h.PeakLabel = strings.TrimSuffix(h.PeakLabel, ")") + " each)"
	}
	return h
}

func meanOf(stats report.Stats) *float64 {
	if stats.Mean == nil {
		return nil
	}
	return new(floatOf(*stats.Mean))
}

func (p *presenter) curves(heading chart.Heading, n numberLine, results []int, name func(result int) string) chart.Figure {
	lines := &chart.Lines{
		Heading: heading, X: n.xAxis(), Y: n.yAxis(p.Curve), Shaded: p.Curve == Exactly,
		Cover: []chart.Point{{X: n.low[len(n.low)/2]}}, Legend: len(p.report.Results) > 1,
	}
	for series, i := range results {
		points := n.cumulativePoints(series, p.Curve)
		if p.Curve == Exactly {
			points = n.exactPoints(series)
		}
		lines.Series = append(lines.Series, chart.Series{
			Label: name(i), Index: series, Points: points, Mean: meanOf(p.report.Results[i].Stats()),
		})
	}
	if p.Curve == Exactly {
		p.standConstantsUpright(lines, results)
	}
	return lines
}

// standConstantsUpright takes results that are certain off the scale, if their 100% would flatten the other curves.
func (p *presenter) standConstantsUpright(lines *chart.Lines, results []int) {
	const flattened = 0.5
	var constants []*chart.Series
	highest := 0.0
	for series, i := range results {
		s := &lines.Series[series]
		if p.report.Results[i].Value != nil && len(s.Points) == 1 {
			constants = append(constants, s)
			continue
		}
		for _, point := range s.Points {
			highest = max(highest, point.Y)
		}
	}
	if constants == nil || highest == 0 || highest >= flattened {
		return
	}
	for _, s := range constants {
		s.Upright = true
	}
	lines.Caption = strings.TrimSpace(lines.Caption + " An arrow marks a certain result: its 100% is off the scale.")
}

// namedFigure draws a bar per outcome and result, under the outcome's name.
func (p *presenter) namedFigure(heading chart.Heading, results []int, name func(result int) string) chart.Figure {
	f := report.Fold(p.budget, p.listingsOf(results), min(mostNames, mostBars/len(results)))
	curve := p.curveFor(f)
	if curve != Exactly {
		heading.Caption += curve.caption(f) + "."
	}
	if !f.Numeric {
		// The rest together could dwarf every bar.
		heading.Caption += p.undrawn(f)
		f.Rows = slices.DeleteFunc(f.Rows, func(row report.Row) bool { return row.IsTail() })
	}
	bars := &chart.Bars{Heading: heading}
	for _, row := range f.Rows {
		group := chart.Group{Label: rowLabel(&row)}
		for series, c := range row.Cells {
			chance := curve.chanceIn(c)
			bar := chart.Bar{Value: length(chance), Label: p.percent(chance), Series: series}
			bar.Below, bar.Above = chance.Reach()
			group.Bars = append(group.Bars, bar)
		}
		bars.Groups = append(bars.Groups, group)
	}
	if len(p.report.Results) > 1 {
		for _, i := range results {
			bars.Series = append(bars.Series, name(i))
		}
	} else if curve == Exactly {
		for _, i := range peaks(f.Rows) {
			bars.Groups[i].Bars[0].Series = 1
		}
	}
	return bars
}
