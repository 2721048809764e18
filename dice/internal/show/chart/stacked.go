package chart

// Stacked is a bar for each of several rolls, cut into the chances of its outcomes.
type Stacked struct {
	Heading
	Outcomes []string // the legend, unless panels share one
	Colours  []Colour // of each outcome
	RowTitle string
	Rows     []Stack
}

// Stack is one whole bar.
type Stack struct {
	Label string
	Bands []Band // one for each outcome
}

// Band is a part of a bar. Its label is written inside it, if there is room.
type Band struct {
	Share float64
	Label string
}

func (s *Stacked) kind() string { return "Stacked bar chart" }

func (s *Stacked) draw(c *canvas) {
	c.legend(bandKeys(s.Outcomes, s.Colours), boxSymbol)
	var labels []string
	for _, row := range s.Rows {
		labels = append(labels, row.Label)
	}
	n := c.names(s.RowTitle, labels, 0.35)
	p := plot{canvas: c, start: n.start, end: c.right - 14, xHigh: 1}
	thickness := 24.0
	if len(s.Rows) > 16 {
		thickness = 16
	}

	c.y += 2
	for i, row := range s.Rows {
		middle, _ := c.row(n, i, thickness+4)
		before := 0.0
		for outcome, band := range row.Bands {
			from, to := p.xAt(before), p.xAt(before+band.Share)
			before += band.Share
			if band.Share == 0 {
				continue
			}
			// A hairline parts the bands, and whatever can happen stays visible.
			c.box(from, middle-thickness/2, max(to-from-0.8, 0.6), thickness, s.Colours[outcome])
			if textWidth(band.Label, smallSize) <= to-from-2 {
				c.add(text{x: (from + to) / 2, y: middle + 4, words: band.Label, size: smallSize, anchor: atMiddle,
					colour: s.Colours[outcome].lettering()})
			}
		}
	}
	p.bottom = c.y + 2
	p.drawX(Axis{Percent: true}, 0, 1)
}
