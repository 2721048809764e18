package chart

import "math"

const plotHeight, panelHeight = 220, 150

// plot maps data onto the area between two axes.
type plot struct {
	*canvas
	start, end, top, bottom  float64
	xLow, xHigh, yLow, yHigh float64
	means                    []float64 // where fulcrums stand
}

func (p *plot) xAt(x float64) float64 {
	if p.xLow == p.xHigh {
		return (p.start + p.end) / 2
	}
	return p.start + (x-p.xLow)/(p.xHigh-p.xLow)*(p.end-p.start)
}

func (p *plot) yAt(y float64) float64 {
	return p.bottom - (y-p.yLow)/(p.yHigh-p.yLow)*(p.bottom-p.top)
}

// newPlot draws the vertical axis and its grid, over the given span.
func newPlot(c *canvas, y Axis, low, high float64) *plot {
	height := plotHeight + c.stretch
	if c.panel {
		height = panelHeight
	}
	ticks := y.Cover(low, high, 7)
	labels := make([]string, len(ticks))
	for i, tick := range ticks {
		labels[i] = tick.Label
	}
	p := &plot{
		canvas: c, start: c.left + widest(labels) + 6, end: c.right - 4, top: c.y + 14, bottom: c.y + 14 + height,
		yLow: ticks[0].At, yHigh: ticks[len(ticks)-1].At,
	}
	if y.Title != "" {
		p.start += lineHeight - 2
		c.add(text{x: c.left + fontSize - 2, y: p.top + height/2, words: fit(y.Title, height+20, fontSize),
			size: fontSize, anchor: atMiddle, upwards: true})
	}
	for _, tick := range ticks {
		c.rule(p.start, p.yAt(tick.At), p.end, p.yAt(tick.At), gridOpacity)
		c.text(p.start-6, p.yAt(tick.At)+4, tick.Label, atEnd)
	}
	return p
}

const gridOpacity, axisOpacity = 0.14, 0.6

func (p *plot) xTicks(x Axis, low, high float64) []Tick {
	room := func(label string) float64 { return textWidth(label, fontSize)*1.2 + 8 }
	return x.Within(low, high, p.xAt(high)-p.xAt(low), room)
}

// drawX draws the horizontal axis, with ticks from low to high.
func (p *plot) drawX(x Axis, low, high float64) {
	p.rule(p.start, p.bottom, p.end, p.bottom, axisOpacity)
	for _, tick := range p.xTicks(x, low, high) {
		at, half := p.xAt(tick.At), textWidth(tick.Label, fontSize)/2
		p.rule(at, p.bottom, at, p.bottom+4, axisOpacity)
		if at-half >= p.left-margin/2 && at+half <= p.right+margin/2 {
			p.text(at, p.bottom+22, tick.Label, atMiddle)
		}
	}
	p.y = p.bottom + 22
	if x.Title != "" {
		p.y += lineHeight
		p.text((p.start+p.end)/2, p.y, fit(x.Title, p.end-p.start, fontSize), atMiddle)
	}
}

// markMean puts a fulcrum under the axis, where the distribution would balance.
func (p *plot) markMean(mean *float64, colour Colour) {
	if mean == nil || *mean < p.xLow || *mean > p.xHigh {
		return
	}
	// One that would hide another is drawn smaller, so that both show.
	x, size := p.xAt(*mean), 1.0
	for _, other := range p.means {
		if math.Abs(x-other) < 3 {
			size *= 0.7
		}
	}
	p.means = append(p.means, x)
	p.fulcrum(x, p.bottom+1, size, colour)
}

func (c *canvas) fulcrum(x, top, size float64, colour Colour) {
	c.add(polygon{[]xy{{x, top}, {x + 5.5*size, top + 9*size}, {x - 5.5*size, top + 9*size}}, paint{colour, 1}})
}
