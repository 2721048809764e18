package chart

import "slices"

// Panels is several small figures under one title and legend.
type Panels struct {
	Heading
	Series  []string // the legend that the panels share, if they do
	Lined   bool     // the series are curves, not bars
	Colours []Colour // of the series, if they are the bands of stacked bars
	Panels  []Figure
}

func (p *Panels) kind() string { return "Panels" }

func (p *Panels) draw(c *canvas) {
	switch {
	case p.Lined:
		var keys []key
		for series, label := range p.Series {
			keys = append(keys, lineKey(label, series, true))
		}
		c.legend(keys, lineSymbol)
	case p.Colours != nil:
		c.legend(bandKeys(p.Series, p.Colours), boxSymbol)
	default:
		c.legend(barKeys(p.Series), boxSymbol)
	}

	const gap = 14
	across := 2
	if n := len(p.Panels); p.Lined && n > 2 && n != 4 {
		across = 3
	}
	if slices.ContainsFunc(p.Panels, needsWholeWidth) {
		across = 1
	}
	width := (c.width()+gap)/float64(across) - gap
	for row := range slices.Chunk(p.Panels, across) {
		top := c.y + 8
		for i, figure := range row {
			left := c.left + float64(i)*(width+gap)
			panel := &canvas{left: left, right: left + width, y: top, panel: true}
			panel.figure(figure)
			c.marks = append(c.marks, panel.marks...)
			c.y = max(c.y, panel.y+4)
		}
	}
}

func needsWholeWidth(f Figure) bool {
	_, isHeat := f.(*Heat)
	return isHeat
}
