// Package chart draws figures, as SVG and as PNG.
//
// A figure is laid out once for a given width, as a list of marks. Each mark can write itself as SVG and paint
// itself on pixels, so the two formats cannot differ. The same figure gives the same bytes.
package chart

import "strings"

// Width is that of a chart in a file, in pixels.
const Width = 680

const (
	margin     = 10
	fontSize   = 12
	smallSize  = 11
	titleSize  = 15
	lineHeight = 18
)

// Figure is anything that can be drawn.
type Figure interface {
	heading() Heading
	// kind says in words what sort of chart it is.
	kind() string
	// draw adds what lies between the title and the caption.
	draw(c *canvas)
}

// Heading is the text above and below a figure.
type Heading struct {
	Title, Caption string
	Source         string // what the figures rest on, if they are estimates
	Untitled       bool   // the page already shows the title, so it only describes the figure
}

func (h Heading) heading() Heading { return h }

// Drawing is a figure laid out for one width.
type Drawing struct {
	width, height float64
	description   string
	marks         []mark
}

// Draw lays a figure out for a file.
func Draw(f Figure) *Drawing { return layOut(f, Width, 0, false) }

func layOut(f Figure, width, stretch float64, panel bool) *Drawing {
	c := &canvas{left: margin, right: width - margin, y: margin, stretch: stretch, panel: panel}
	c.figure(f)
	return &Drawing{width, float64(int(c.y + margin)), f.kind() + " of " + legible(f.heading().Title), c.marks}
}

// canvas is a column of a chart, being drawn from top to bottom.
type canvas struct {
	marks       []mark
	left, right float64
	y           float64 // where free space begins
	stretch     float64 // height that the figure should take beyond its need
	panel       bool    // the figure is one of several, and so is smaller
}

func (c *canvas) width() float64 { return c.right - c.left }

func (c *canvas) figure(f Figure) {
	h, size := f.heading(), float64(titleSize)
	if c.panel {
		size = fontSize + 1
	}
	if !h.Untitled {
		for _, line := range wrap(h.Title, c.width(), size*boldWidening, 3) {
			c.y += size + 4
			c.add(text{x: c.left, y: c.y - 4, words: line, size: size, bold: true})
		}
		c.y += 4
	}
	f.draw(c)
	c.caption(strings.TrimSpace(h.Source + h.Caption))
}

func (c *canvas) caption(words string) {
	for _, line := range wrap(words, c.width(), smallSize, 6) {
		c.y += smallSize + 5
		c.add(text{x: c.left, y: c.y, words: line, size: smallSize})
	}
}

func (c *canvas) add(m mark) { c.marks = append(c.marks, m) }

func (c *canvas) text(x, y float64, words string, side anchor) {
	c.add(text{x: x, y: y, words: words, size: fontSize, anchor: side})
}

// lines writes the lines of a name around the height y, up against x.
func (c *canvas) lines(x, y float64, lines []string) {
	for i, line := range lines {
		c.text(x, y+4+nameLeading*(float64(i)-float64(len(lines)-1)/2), line, atEnd)
	}
}

// nameLeading is the distance between the lines of a name.
const nameLeading = 13

func (c *canvas) rule(x1, y1, x2, y2, opacity float64) {
	c.add(stroke{points: []xy{{x1, y1}, {x2, y2}}, paint: paint{ink, opacity}, width: 1})
}

func (c *canvas) box(x, y, width, height float64, colour Colour) {
	c.add(box{x, y, width, height, paint{colour, 1}})
}
