package chart

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// density is the pixels of a PNG to each of a drawing.
const density = 2

type raster struct {
	budget  *budget.Budget
	image   *image.RGBA
	fonts   *fonts
	scanner vector.Rasterizer
}

// fill paints what the outlines enclose. Where two overlap they must run the same way round, or they cancel.
func (r *raster) fill(p paint, outlines ...[]xy) {
	var bounds image.Rectangle
	for _, outline := range outlines {
		for _, at := range outline {
			x, y := int(math.Floor(density*at.x)), int(math.Floor(density*at.y))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	bounds = bounds.Intersect(r.image.Rect)
	if bounds.Empty() {
		return
	}
	r.budget.Charge(1000 + 10*bounds.Dx()*bounds.Dy())
	r.scanner.Reset(bounds.Dx(), bounds.Dy())
	for _, outline := range outlines {
		for i, at := range outline {
			x, y := float32(density*at.x-float64(bounds.Min.X)), float32(density*at.y-float64(bounds.Min.Y))
			if i == 0 {
				r.scanner.MoveTo(x, y)
			} else {
				r.scanner.LineTo(x, y)
			}
		}
		r.scanner.ClosePath()
	}
	rgb := p.colour.channels()
	source := color.NRGBA{R: uint8(rgb[0]), G: uint8(rgb[1]), B: uint8(rgb[2]), A: uint8(255 * p.opacity)}
	r.scanner.Draw(r.image, bounds, image.NewUniform(source), image.Point{})
}

func (r *raster) write(t text) {
	outlines, length := r.fonts.outlines(t.words, t.size)
	if t.bold { // there is one font, so bold is struck twice
		for _, outline := range outlines {
			again := slices.Clone(outline)
			for i := range again {
				again[i].x += t.size / 24
			}
			outlines = append(outlines, again)
		}
	}
	for _, outline := range outlines {
		for i, at := range outline {
			along := at.x - length*float64(t.anchor)
			if t.upwards {
				outline[i] = xy{t.x + at.y, t.y - along}
			} else {
				outline[i] = xy{t.x + along, math.Round(t.y) + at.y}
			}
		}
	}
	colour := t.colour
	if colour == 0 {
		colour = ink
	}
	r.fill(paint{colour, 1}, outlines...)
}

// circle runs clockwise on the page.
func circle(centre xy, radius float64) []xy {
	corners := make([]xy, 20)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = xy{centre.x + radius*cos, centre.y + radius*sin}
	}
	return corners
}

// outlines returns a clockwise strip for each stretch or dash, and a disc for each joint.
func (s stroke) outlines() (outlines [][]xy) {
	travelled := 0.0
	for i := 1; i < len(s.points); i++ {
		from, to := s.points[i-1], s.points[i]
		length := math.Hypot(to.x-from.x, to.y-from.y)
		if length == 0 {
			continue
		}
		dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
		corner := func(along, side float64) xy {
			return xy{from.x + along*dx - side*dy*s.width/2, from.y + along*dy + side*dx*s.width/2}
		}
		strip := func(start, end float64) {
			outlines = append(outlines, []xy{corner(start, -1), corner(end, -1), corner(end, 1), corner(start, 1)})
		}
		if !s.dashed {
			strip(0, length)
			if i > 1 {
				outlines = append(outlines, circle(from, s.width/2))
			}
			continue
		}
		for start := -math.Mod(travelled, dashLength+dashGap); start < length; start += dashLength + dashGap {
			if start+dashLength > 0 {
				strip(max(start, 0), min(start+dashLength, length))
			}
		}
		travelled += length
	}
	return outlines
}
