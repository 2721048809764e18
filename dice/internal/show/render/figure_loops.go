package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// A chart of one number for each result has room for two dimensions: one along its axis, and one of series.
// Each setting of the others gets a panel, and so do chances and other numbers, which share no scale.

const largestPlotted = 1e290

// isPlottable reports whether a result is a number that a float can place.
func isPlottable(r *report.Result) bool { return isNumber(r) && math.Abs(height(r)) < largestPlotted }

// height returns a result's number for plotting.
func height(r *report.Result) float64 {
	v, _ := r.Number()
	return floatOf(v)
}

// fixedPoint has a band only if it is an estimate.
func fixedPoint(r *report.Result) chart.Point {
	v, _ := r.Number()
	point := chart.Point{Y: height(r)}
	point.Below, point.Above = report.RatioOf(v).Reach()
	return point
}

// commonStatistic returns "mean" if every result is written as a mean, and so for other statistics.
func (p *presenter) commonStatistic(results []int) string {
	statistic := p.report.Results[results[0]].Statistic
	if !every(results, func(i *int) bool { return p.report.Results[*i].Statistic == statistic }) {
		return ""
	}
	return statistic
}

// seriesFor returns the dimension of the series when another lies along the axis. If there is none, it is the only item.
func (s *study) seriesFor(axis int) int {
	for _, dim := range slices.Backward(s.varying()) {
		if dim != axis {
			return dim
		}
	}
	return s.loops
}

// panel is the results of one small chart.
type panel struct {
	heading chart.Heading
	results []int
	scale   []int // all the results that share its scale
	chances bool
}

// panelsFor splits the results by all dimensions but the two that a chart has room for. It returns the heading over them all.
func (p *presenter) panelsFor(inside ...int) (panels []panel, heading chart.Heading, mixed bool) {
	s := p.study
	outer := slices.DeleteFunc(s.varying(), func(dim int) bool { return slices.Contains(inside, dim) })
	chances := slices.DeleteFunc(s.all(), func(i int) bool { return !s.results[i].IsChance() })
	numbers := slices.DeleteFunc(s.all(), func(i int) bool { return s.results[i].IsChance() })
	// Numbers from 0 to 1 beside chances are most likely a formula for them.
	if len(chances) > 0 && every(numbers, func(i *int) bool { return isNumber(&s.results[*i]) && math.Abs(height(&s.results[*i])-0.5) <= 0.5 }) {
		chances, numbers = s.all(), nil
	}
	mixed = len(chances) > 0 && len(numbers) > 0
	for kind, scale := range [][]int{numbers, chances} {
		for _, group := range s.split(scale, outer) {
			own := panel{chart.Heading{Title: s.describe(group[0], outer)}, group, scale, kind == 1}
			if own.heading.Title == "" {
				own.heading = chart.Heading{Title: p.scaleTitle(own, "numbers"), Untitled: true}
			}
			panels = append(panels, own)
		}
	}
	heading = p.heading()
	heading.Caption = drawnOf(mostPanels, len(panels), "panels")
	if len(panels) == 1 {
		if len(outer) > 0 {
			heading.Caption = "At " + panels[0].heading.Title + ". "
		}
		panels[0].heading = heading
	}
	return panels[:min(len(panels), mostPanels)], heading, mixed
}

func (p *presenter) scaleTitle(own panel, otherwise string) string {
	if own.chances {
		return "chance"
	}
	return cmp.Or(p.commonStatistic(own.scale), otherwise)
}

// linePanels draws a point for each result along a loop over numbers, or returns nil if that would not serve.
// The title is that of the vertical axis, where the results do not say what they are.
func (p *presenter) linePanels(pointOf func(*report.Result) chart.Point, title string) chart.Figure {
	const mostBanded = 4
	s := p.study
	axis := s.numberLoop()
	if axis < 0 || !s.isDense() {
		return nil
	}
	series := s.seriesFor(axis)
	along, names := &s.dims[axis], s.seriesNames(series)
	if len(names) > chart.MaxSeries {
		return nil
	}
	banded := false
	curve := func(results []int) (points []chart.Point) {
		for _, i := range results {
			p.budget.Charge(10 * outcomeWork)
			point := pointOf(&s.results[i])
			point.X = floatOf(along.values[along.places[i]])
			if len(names) > mostBanded && title != "" || !p.graphical {
				point.Below, point.Above = 0, 0
			}
			points = append(points, point)
			banded = banded || point.Below+point.Above > 0
		}
		slices.SortStableFunc(points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
		return points
	}

	panels, heading, mixed := p.panelsFor(axis, series)
	all := &chart.Panels{Heading: heading, Lined: true}
	x := chart.Axis{Title: along.title, Whole: every(along.values, isWholeValue)}
	for _, own := range panels {
		low, high := (&chart.Lines{Cover: curve(own.scale)}).Bounds()
		if !chart.CanPlot(low.X, high.X) || !chart.CanPlot(low.Y, high.Y) || low.X == high.X {
			return nil
		}
		lines := &chart.Lines{
			Heading: own.heading, X: x, Y: chart.Axis{Title: cmp.Or(title, p.scaleTitle(own, "")), Percent: own.chances},
			Cover: []chart.Point{low, high}, Legend: len(names) > 1 && (mixed || len(panels) == 1),
		}
		if own.chances {
			lines.Y.Title = "chance"
		}
		for _, results := range s.split(own.results, []int{series}) {
			index := s.dims[series].places[results[0]]
			lines.Series = append(lines.Series, chart.Series{Label: names[index], Index: index, Points: curve(results)})
		}
		all.Panels = append(all.Panels, lines)
	}
	if banded && title != "" {
		all.Caption += "Each band reaches one sd above and below the mean."
	}
	if len(panels) == 1 {
		only := all.Panels[0].(*chart.Lines)
		only.Caption = all.Caption
		return only
	}
	if !mixed && len(names) > 1 {
		all.Series = names
	}
	return all
}

// seriesNames returns the names along a dimension as they stand in a legend.
func (s *study) seriesNames(dim int) (names []string) {
	for _, name := range s.dims[dim].names {
		names = append(names, s.dims[dim].prefix+name)
	}
	return names
}

// barPanels draws a bar for each result, grouped by the innermost loop.
func (p *presenter) barPanels() chart.Figure {
	s := p.study
	groupBy, series := []int{max(s.loops-1, 0)}, s.seriesFor(s.loops-1)
	if s.items == 1 && s.loops > 1 { // the order of the table
		groupBy, series = []int{s.loops - 2}, s.loops-1
	}
	names := s.seriesNames(series)
	if s.loops == 0 || !s.isDense() || len(names) > chart.MaxSeries {
		groupBy, names = s.varying(), nil
	}
	panels, heading, _ := p.panelsFor(append(slices.Clip(groupBy), series)...)
	all := &chart.Panels{Heading: heading}
	for _, own := range panels {
		bars, spell := &chart.Bars{Heading: own.heading}, p.resultSpeller(own.scale)
		for _, i := range own.scale {
			bars.Low, bars.High = min(bars.Low, height(&s.results[i])), max(bars.High, height(&s.results[i]))
		}
		groups := s.split(own.results, groupBy)
		room := max(mostBars/max(len(names), 1)/((len(panels)+1)/2), 1)
		bars.Caption += drawnOf(room, len(groups), "rows")
		for _, results := range groups[:min(len(groups), room)] {
			var group chart.Group
			group.Label, bars.GroupTitle = s.rowName(results[0], groupBy)
			for _, i := range results[:min(len(results), chart.MaxSeries)] {
				bar := chart.Bar{Value: height(&s.results[i]), Label: spell(i)}
				point := fixedPoint(&s.results[i])
				if bar.Below, bar.Above = point.Below, point.Above; names != nil {
					bar.Series = s.dims[series].places[i]
				}
				group.Bars = append(group.Bars, bar)
			}
			bars.Groups = append(bars.Groups, group)
		}
		all.Panels = append(all.Panels, bars)
	}
	if len(names) > 1 {
		all.Series = names
	}
	// Without a loop each bar has its label, so a title would say it all twice.
	all.Untitled = all.Untitled || s.loops == 0 && p.report.Title == ""
	if len(panels) > 1 {
		return all
	}
	only := all.Panels[0].(*chart.Bars)
	only.Series, only.Untitled = all.Series, all.Untitled
	return only
}
