package chart

// key is one entry of a legend. Its symbol is drawn around the given centre.
type key struct {
	label  string
	symbol func(c *canvas, x, y float64)
}

// The widths of symbols.
const boxSymbol, lineSymbol = 12, 26

func swatch(label string, colour Colour) key {
	return key{label, func(c *canvas, x, y float64) { c.box(x-5.5, y-5.5, 11, 11, colour) }}
}

func barKeys(labels []string) (keys []key) {
	for series, label := range labels {
		keys = append(keys, key{label, func(c *canvas, x, y float64) { c.bar(x-5.5, y-5.5, 11, 11, series) }})
	}
	return keys
}

func bandKeys(labels []string, colours []Colour) (keys []key) {
	for i, label := range labels {
		keys = append(keys, swatch(label, colours[i]))
	}
	return keys
}

func lineKey(label string, series int, marked bool) key {
	return key{label, func(c *canvas, x, y float64) {
		c.curve([]xy{{x - lineSymbol/2, y}, {x + lineSymbol/2, y}}, series)
		if marked {
			c.marker(xy{x, y}, series)
		}
	}}
}

func meanKey(label string) key {
	return key{label, func(c *canvas, x, y float64) { c.fulcrum(x, y-5, 1, ink) }}
}

// legend lays keys out in rows above the plot, where they can cover nothing.
func (c *canvas) legend(keys []key, symbolWidth float64) {
	if len(keys) == 0 {
		return
	}
	const gap = 14
	x := c.left
	for _, k := range keys {
		lines := wrap(k.label, c.width()-symbolWidth-5, fontSize, 2)
		width := symbolWidth + 5 + widest(lines)
		if x > c.left && (x+width > c.right || len(lines) > 1) {
			x = c.left
			c.y += lineHeight
		}
		k.symbol(c, x+symbolWidth/2, c.y+8)
		for i, line := range lines {
			if i > 0 {
				c.y += nameLeading
				width = c.width()
			}
			c.text(x+symbolWidth+5, c.y+12, line, atStart)
		}
		x += width + gap
	}
	c.y += lineHeight
}
