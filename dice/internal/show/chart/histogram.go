package chart

// Histogram is the chances of one numeric roll.
type Histogram struct {
	Heading
	X, Y      Axis
	Columns   []Column // ascending, at least one
	Mean      *float64
	MeanLabel string
	PeakLabel string // empty if no column is a peak
}

// Column is the bar over the totals from Low to High.
type Column struct {
	Low, High, Chance float64
	Below, Above      float64 // how far the interval of its chance reaches
	Label             string  // written above it, if every label has room
	Peak              bool
}

func (h *Histogram) kind() string { return "Histogram" }

func (h *Histogram) draw(c *canvas) {
	var keys []key
	if h.MeanLabel != "" {
		keys = append(keys, meanKey(h.MeanLabel))
	}
	if h.PeakLabel != "" {
		keys = append(keys, swatch(h.PeakLabel, SeriesColour(1)))
	}
	c.legend(keys, boxSymbol)

	tallest := 0.0
	for _, column := range h.Columns {
		tallest = max(tallest, column.Chance+column.Above)
	}
	p := newPlot(c, h.Y, 0, tallest)
	p.xLow, p.xHigh = h.Columns[0].Low, h.Columns[len(h.Columns)-1].High
	labelled := h.labelsFit(p)
	for _, column := range h.Columns {
		middle, slot := p.xAt((column.Low+column.High)/2), p.xAt(column.High)-p.xAt(column.Low)
		// Whatever can happen stays visible.
		width, height := min(max(slot*0.86, 1.2), 90), max(p.bottom-p.yAt(column.Chance), 0.8)
		colour := SeriesColour(0)
		if column.Peak {
			colour = SeriesColour(1)
		}
		p.box(middle-width/2, p.bottom-height, width, height, colour)
		if column.Below+column.Above > 0 {
			p.whisker(xy{middle, p.yAt(column.Chance - column.Below)}, xy{middle, p.yAt(column.Chance + column.Above)}, xy{min(width/3, 4), 0})
			height = p.bottom - p.yAt(column.Chance+column.Above)
		}
		if labelled {
			c.add(text{x: middle, y: p.bottom - height - 4, words: column.Label, size: 10, anchor: atMiddle})
		}
	}
	p.drawX(h.X, p.xLow, p.xHigh)
	p.markMean(h.Mean, ink)
}

func (h *Histogram) labelsFit(p *plot) bool {
	for _, column := range h.Columns {
		if textWidth(column.Label, 10) > p.xAt(column.High)-p.xAt(column.Low) {
			return false
		}
	}
	return true
}
