package render

import (
	"math"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/chart"
)

// figure plots line charts in characters. For any other figure the table stands in.
func (t *terminal) figure(f chart.Figure) {
	const mostPlots, plotRows, panelRows = 4, 14, 8
	switch f := f.(type) {
	case *chart.Lines:
		t.plot(f, plotRows)
	case *chart.Panels:
		for _, panel := range f.Panels {
			if lines, ok := panel.(*chart.Lines); ok && len(f.Panels) <= mostPlots {
				if !lines.Untitled {
					t.apart = true
					t.title(lines.Title, "")
				}
				t.plot(lines, panelRows)
			}
		}
	}
}

func (t *terminal) plot(lines *chart.Lines, plotRows int) {
	if slices.ContainsFunc(lines.Series, func(s chart.Series) bool { return s.Index >= len(plotMarkers) }) {
		return
	}
	low, high := lines.Bounds()
	ticks := lines.Y.Cover(low.Y, high.Y, 6)
	labelWidth := 0
	for _, tick := range ticks {
		labelWidth = max(labelWidth, len(tick.Label))
	}
	const widestPlot = 100
	rowsPerTick := (plotRows + len(ticks) - 2) / (len(ticks) - 1)
	g := characterGrid{
		low: chart.Point{X: low.X, Y: ticks[0].At}, high: chart.Point{X: high.X, Y: ticks[len(ticks)-1].At},
		columns: min(t.Width-labelWidth-3, widestPlot), rows: rowsPerTick*(len(ticks)-1) + 1,
	}
	// Whole steps of x fall on evenly spaced columns if the plot is a multiple of them wide.
	if span := high.X - low.X; lines.X.Whole && span < float64(g.columns) {
		g.columns -= (g.columns - 1) % int(span)
	}
	legend := t.drawSeries(&g, lines.Series)

	t.blankLine()
	for row := g.rows - 1; row >= 0; row-- {
		label, axis := "", " │"
		if row%rowsPerTick == 0 {
			label, axis = ticks[row/rowsPerTick].Label, " ┤"
		}
		t.line(t.paint(pad(label, labelWidth-len(label), false)+axis, faint) + strings.Join(g.cells[row*g.columns:][:g.columns], ""))
	}
	t.drawXAxis(&g, lines.X, labelWidth+1)
	t.flow(legend, "   ", "")
	t.footnote(lines.Caption)
}

var plotMarkers = [...]string{"●", "■", "◆", "▲", "○", "□", "◇", "△"}

// characterGrid is a plotting area. Row 0 is the bottom.
type characterGrid struct {
	low, high     chart.Point
	columns, rows int
	cells         []string
}

func nearest(share float64, places int) int {
	return min(max(int(math.Floor(share*float64(places-1)+0.500001)), 0), places-1)
}

func (g *characterGrid) column(x float64) int {
	return nearest((x-g.low.X)/(g.high.X-g.low.X), g.columns)
}

func (g *characterGrid) set(column int, y float64, text string) {
	g.cells[nearest((y-g.low.Y)/(g.high.Y-g.low.Y), g.rows)*g.columns+column] = text
}

// drawSeries joins each series' points with dots, puts the markers over all dots, and returns the legend.
func (t *terminal) drawSeries(g *characterGrid, all []chart.Series) (legend []chunk) {
	g.cells = slices.Repeat([]string{" "}, g.rows*g.columns)
	for _, series := range all {
		dot := t.paint("·", seriesColour(series.Index))
		for at := 1; at < len(series.Points); at++ {
			from, to := series.Points[at-1], series.Points[at]
			first, last := g.column(from.X), g.column(to.X)
			for column := first + 1; column < last; column++ {
				g.set(column, from.Y+(to.Y-from.Y)*float64(column-first)/float64(last-first), dot)
			}
		}
	}
	for _, series := range all {
		marker := t.paint(plotMarkers[series.Index], seriesColour(series.Index))
		for _, point := range series.Points {
			g.set(g.column(point.X), point.Y, marker)
		}
		name := shorten(source.Printable(series.Label), t.Width-2)
		legend = append(legend, chunk{marker + " " + name, 2 + displayWidth(name)})
	}
	return legend
}

func (t *terminal) drawXAxis(g *characterGrid, x chart.Axis, indent int) {
	rule, labels := slices.Repeat([]string{"─"}, g.columns), ""
	room := func(label string) float64 { return float64(len(label) + 2) }
	for _, tick := range x.Within(g.low.X, g.high.X, float64(g.columns-1), room) {
		column := g.column(tick.At)
		start := min(indent+1+column-len(tick.Label)/2, t.Width-len(tick.Label))
		if start > len(labels) {
			rule[column], labels = "┬", pad(labels, start-len(labels), true)+tick.Label
		}
	}
	t.line(t.paint(strings.Repeat(" ", indent)+"└"+strings.Join(rule, ""), faint))
	t.line(t.paint(labels, faint))
	title := shorten(source.Printable(x.Title), g.columns)
	t.line(t.paint(pad(title, indent+1+(g.columns-displayWidth(title))/2, false), faint))
}
