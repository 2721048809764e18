package render

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// numberLine is the rows of a folded table, without its tails, placed on an axis.
type numberLine struct {
	*report.Folded
	rows      []report.Row
	low, high []float64 // the least and greatest total of each row
	step      float64   // the usual distance from one row to the next
}

// placeRows reports false where an axis would not serve: for text, lists, numbers
// beyond a float, and a few outcomes that lie far apart.
func placeRows(f *report.Folded) (n numberLine, ok bool) {
	if !f.Numeric {
		return n, false
	}
	n = numberLine{Folded: f, step: math.Inf(1)}
	for _, row := range f.Rows {
		if row.IsTail() {
			continue
		}
		low := floatOf(row.Low)
		if len(n.rows) > 0 {
			n.step = min(n.step, low-n.low[len(n.low)-1])
		}
		n.rows = append(n.rows, row)
		n.low = append(n.low, low)
		n.high = append(n.high, floatOf(row.High))
	}
	if len(n.rows) < 2 {
		return n, false
	}
	first, last := n.low[0], n.high[len(n.high)-1]
	if f.Grouped {
		n.step = floatOf(f.Width)
	}
	const mostSlots = 250
	sparse := len(n.rows) <= mostNames && !f.Grouped && last-first > mostSlots*n.step
	return n, first < last && chart.CanPlot(first, last) && !sparse
}

func (n numberLine) xAxis() chart.Axis { return chart.Axis{Title: "total", Whole: n.Stride > 0} }

func (n numberLine) yAxis(curve Curve) chart.Axis {
	title := [...]string{"chance", "chance of at least this", "chance of at most this"}[curve]
	if n.Grouped && curve == Exactly {
		title = "chance per range of " + edge(n.Width)
	}
	return chart.Axis{Title: title, Percent: true}
}

func pointAt(x float64, chance report.Ratio) chart.Point {
	below, above := chance.Reach()
	return chart.Point{X: x, Y: chance.Float(), Below: below, Above: above}
}

// exactPoints follows one listing's chances, and drops to zero across a gap in its outcomes.
func (n numberLine) exactPoints(series int) (points []chart.Point) {
	for i, row := range n.rows {
		chance := row.Cells[series].Exactly
		if chance.Num.Sign() == 0 {
			continue
		}
		x := (n.low[i] + n.high[i]) / 2
		if last := len(points) - 1; last >= 0 && x-points[last].X > 1.75*n.step {
			points = append(points, chart.Point{X: points[last].X + n.step, Hidden: true}, chart.Point{X: x - n.step, Hidden: true})
		}
		points = append(points, pointAt(x, chance))
	}
	return points
}

// cumulativePoints follows the chance of at least, or at most, each total, and stays level across a gap.
func (n numberLine) cumulativePoints(series int, curve Curve) (points []chart.Point) {
	for i, row := range n.rows {
		point := pointAt(n.low[i], curve.on(row.Cells[series]))
		if point.Hidden = row.Cells[series].Exactly.Num.Sign() == 0; curve == AtMost {
			point.X = n.high[i]
		}
		if last := len(points) - 1; last >= 0 && point.X-points[last].X > 1.75*n.step {
			corner := chart.Point{X: points[last].X + n.step, Y: point.Y, Hidden: true}
			if curve == AtMost {
				corner.X, corner.Y = point.X-n.step, points[last].Y
			}
			points = append(points, corner)
		}
		points = append(points, point)
	}
	return points
}
