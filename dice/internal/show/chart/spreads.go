package chart

import "math"

// Spreads is a row for each of several rolls, on one number line.
type Spreads struct {
	Heading
	RowTitle string
	Rows     []Spread
}

// Spread is where one roll lies.
type Spread struct {
	Label            string
	Least, Greatest  float64 // the ends of the thin line
	GoesDown, GoesUp bool    // the roll reaches beyond that end
	Low, High        float64 // the ends of the thick one
	Mean             float64
	MeanLabel        string
	Series           int
}

func (s *Spreads) kind() string { return "Chart of means and ranges" }

// Bounds returns the ends of the number line.
func (s *Spreads) Bounds() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, row := range s.Rows {
		low, high = min(low, row.Least), max(high, row.Greatest)
	}
	return low, high
}

func (s *Spreads) draw(c *canvas) {
	c.legend([]key{
		{"mean", func(c *canvas, x, y float64) { c.add(disc{xy{x, y}, 4, paint{ink, 1}}) }},
		{"± 1 sd", func(c *canvas, x, y float64) { c.add(box{x - 6, y - 5, 12, 10, paint{SeriesColour(0), 0.55}}) }},
		{"range", func(c *canvas, x, y float64) { c.box(x-6, y-1, 12, 2, SeriesColour(0)) }},
	}, boxSymbol)
	var labels, means []string
	for _, row := range s.Rows {
		labels = append(labels, row.Label)
		means = append(means, row.MeanLabel)
	}
	n, meanWidth := c.names(s.RowTitle, labels, 0.35), min(widest(means), 0.25*c.width())
	p := plot{canvas: c, start: n.start + 4, end: c.right - meanWidth - 12}
	p.xLow, p.xHigh = s.Bounds()

	c.y += 4
	top := c.y
	for i, row := range s.Rows {
		y, _ := c.row(n, i, 20)
		colour := SeriesColour(row.Series)
		c.box(p.xAt(row.Least), y-1, p.xAt(row.Greatest)-p.xAt(row.Least), 2, colour)
		if row.GoesDown {
			c.arrowhead(xy{p.xAt(row.Least), y}, -1, colour)
		}
		if row.GoesUp {
			c.arrowhead(xy{p.xAt(row.Greatest), y}, 1, colour)
		}
		c.add(box{p.xAt(row.Low), y - 5, p.xAt(row.High) - p.xAt(row.Low), 10, paint{colour, 0.55}})
		c.add(disc{xy{p.xAt(row.Mean), y}, 4, paint{ink, 1}})
		c.text(c.right, y+4, fit(row.MeanLabel, meanWidth, fontSize), atEnd)
	}
	p.bottom = c.y + 2
	for _, tick := range p.xTicks(Axis{}, p.xLow, p.xHigh) {
		c.rule(p.xAt(tick.At), top, p.xAt(tick.At), p.bottom, gridOpacity)
	}
	p.drawX(Axis{}, p.xLow, p.xHigh)
}

// arrowhead points along the row: to the right for 1, and to the left for -1.
func (c *canvas) arrowhead(at xy, direction float64, colour Colour) {
	back := at.x - 3*direction
	c.add(polygon{[]xy{{at.x + 4*direction, at.y}, {back, at.y - 4}, {back, at.y + 4}}, paint{colour, 1}})
}
