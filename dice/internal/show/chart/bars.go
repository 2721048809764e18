package chart

// Bars is horizontal bars, for outcomes and items that have names rather than places on an axis.
type Bars struct {
	Heading
	Series     []string // the legend; none for a single series
	GroupTitle string
	Groups     []Group
	Low, High  float64 // values that the scale must cover besides its own, so that panels share it
}

// Group is the bars of one name.
type Group struct {
	Label string
	Bars  []Bar
}

// Bar is one value, with the text that is written at its end.
type Bar struct {
	Value        float64
	Below, Above float64 // how far its interval reaches
	Label        string
	Series       int
}

func (b *Bars) kind() string { return "Bar chart" }

func (b *Bars) draw(c *canvas) {
	c.legend(barKeys(b.Series), boxSymbol)
	var groups, labels []string
	low, high, most := min(b.Low, 0), max(b.High, 0), 1
	for _, g := range b.Groups {
		groups = append(groups, g.Label)
		most = max(most, len(g.Bars))
		for _, bar := range g.Bars {
			labels = append(labels, bar.Label)
			low, high = min(low, bar.Value-bar.Below), max(high, bar.Value+bar.Above)
		}
	}
	if low == high {
		high = 1
	}
	n, labelWidth := c.names(b.GroupTitle, groups, 0.4), min(widest(labels), 0.3*c.width())
	p := plot{canvas: c, start: n.start, end: c.right - labelWidth - 6, xLow: low, xHigh: high}
	pitch, gap := 22.0, 2.0
	if most > 1 || len(b.Groups) > 12 {
		pitch = 15
	}
	if most > 1 {
		gap = 10
	}

	c.y += 4
	top, zero := c.y, p.xAt(0)
	for i, g := range b.Groups {
		thickness := pitch * float64(len(g.Bars))
		middle, _ := c.row(n, i, thickness+gap)
		y := middle - thickness/2
		for _, bar := range g.Bars {
			from, to := min(zero, p.xAt(bar.Value)), max(zero, p.xAt(bar.Value))
			if bar.Value != 0 {
				c.bar(from, y+1, max(to-from, 1), pitch-2, bar.Series)
			}
			if bar.Below+bar.Above > 0 {
				c.whisker(xy{p.xAt(bar.Value - bar.Below), y + pitch/2}, xy{p.xAt(bar.Value + bar.Above), y + pitch/2}, xy{0, 3})
				to = max(to, p.xAt(bar.Value+bar.Above))
			}
			c.text(to+6, y+pitch/2+4, fit(bar.Label, labelWidth, fontSize), atStart)
			y += pitch
		}
	}
	c.rule(zero, top, zero, c.y, axisOpacity)
}

// whisker draws an interval, with a cap at each end that reaches that far to either side.
func (c *canvas) whisker(from, to, reach xy) {
	c.rule(from.x, from.y, to.x, to.y, 0.85)
	for _, end := range []xy{from, to} {
		c.rule(end.x-reach.x, end.y-reach.y, end.x+reach.x, end.y+reach.y, 0.85)
	}
}

// bar draws a bar of a series. Those that repeat a colour are outlined.
func (c *canvas) bar(x, y, width, height float64, series int) {
	if series < colours {
		c.box(x, y, width, height, SeriesColour(series))
		return
	}
	pale := box{x, y, width, height, paint{SeriesColour(series), 0.25}}
	c.add(pale)
	c.add(stroke{points: append(pale.corners(), xy{x, y}), paint: paint{pale.colour, 1}, width: 1})
}
