package chart

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// mark is one thing drawn.
type mark interface {
	svg() string
	paintOn(r *raster)
}

type xy struct{ x, y float64 }

type paint struct {
	colour  Colour
	opacity float64
}

// attribute spells the paint as a fill or a stroke. Ink is inherited, so that a dark page can change it.
func (p paint) attribute(name string) string {
	colour := p.colour.String()
	if p.colour == ink {
		colour = "currentColor"
	}
	markup := fmt.Sprintf(` %s="%s"`, name, colour)
	if p.opacity < 1 {
		markup += fmt.Sprintf(` %s-opacity="%g"`, name, p.opacity)
	}
	return markup
}

// coordinate rounds to a tenth. The nudge settles ties alike on processors that fuse operations.
func coordinate(x float64) string {
	return strconv.FormatFloat(math.Floor(x*10+0.500001)/10, 'f', -1, 64)
}

func pathThrough(points []xy) string {
	corners := make([]string, len(points))
	for i, p := range points {
		corners[i] = coordinate(p.x) + " " + coordinate(p.y)
	}
	return "M" + strings.Join(corners, " ")
}

type box struct {
	x, y, width, height float64
	paint
}

func (b box) svg() string {
	return fmt.Sprintf(`<rect x="%s" y="%s" width="%s" height="%s"%s/>`,
		coordinate(b.x), coordinate(b.y), coordinate(b.width), coordinate(b.height), b.attribute("fill"))
}

func (b box) corners() []xy {
	return []xy{{b.x, b.y}, {b.x + b.width, b.y}, {b.x + b.width, b.y + b.height}, {b.x, b.y + b.height}}
}

func (b box) paintOn(r *raster) { r.fill(b.paint, b.corners()) }

type polygon struct {
	points []xy
	paint
}

func (p polygon) svg() string {
	return `<path d="` + pathThrough(p.points) + `z"` + p.attribute("fill") + "/>"
}

func (p polygon) paintOn(r *raster) { r.fill(p.paint, p.points) }

type disc struct {
	centre xy
	radius float64
	paint
}

func (d disc) svg() string {
	return fmt.Sprintf(`<circle cx="%s" cy="%s" r="%s"%s/>`,
		coordinate(d.centre.x), coordinate(d.centre.y), coordinate(d.radius), d.attribute("fill"))
}

func (d disc) paintOn(r *raster) { r.fill(d.paint, circle(d.centre, d.radius)) }

type stroke struct {
	points []xy
	paint
	width  float64
	dashed bool
}

const dashLength, dashGap = 5, 3

func (s stroke) svg() string {
	markup := `<path d="` + pathThrough(s.points) + `"` + s.attribute("stroke")
	if len(s.points) > 2 {
		markup += ` fill="none" stroke-linejoin="round"`
	}
	if s.width != 1 {
		markup += ` stroke-width="` + coordinate(s.width) + `"`
	}
	if s.dashed {
		markup += fmt.Sprintf(` stroke-dasharray="%d %d"`, dashLength, dashGap)
	}
	return markup + "/>"
}

func (s stroke) paintOn(r *raster) { r.fill(s.paint, s.outlines()...) }

// anchor is the share of a text that lies before its place.
type anchor float64

const (
	atStart  anchor = 0
	atMiddle anchor = 0.5
	atEnd    anchor = 1
)

type text struct {
	x, y    float64 // on the baseline
	words   string
	size    float64
	anchor  anchor
	bold    bool
	upwards bool
	colour  Colour // zero for ink
}

func (t text) svg() string {
	markup := `<text x="` + coordinate(t.x) + `" y="` + coordinate(t.y) + `"`
	if t.upwards {
		markup = `<text transform="translate(` + coordinate(t.x) + " " + coordinate(t.y) + `) rotate(-90)"`
	}
	switch t.anchor {
	case atMiddle:
		markup += ` text-anchor="middle"`
	case atEnd:
		markup += ` text-anchor="end"`
	}
	if t.size != fontSize {
		markup += ` font-size="` + coordinate(t.size) + `"`
	}
	if t.bold {
		markup += ` font-weight="bold"`
	}
	if t.colour != 0 {
		markup += ` fill="` + t.colour.String() + `"`
	}
	return markup + ">" + escape(t.words) + "</text>"
}

func (t text) paintOn(r *raster) { r.write(t) }

func escape(words string) string { return html.EscapeString(legible(words)) }
