package chart

import (
	"cmp"
	"math"
	"slices"
)

// Lines is one or more curves over a numeric axis.
type Lines struct {
	Heading
	X, Y   Axis
	Series []Series // at most MaxSeries, with at least one point among them
	// Cover is points that the axes must reach besides the curves': the origin, or what other panels hold.
	Cover  []Point
	Shaded bool // fill the area under the curves, if they are few
	Legend bool
}

// Series is one curve.
type Series struct {
	Label  string
	Index  int     // chooses its colour and marker
	Points []Point // ascending in X
	Mean   *float64
	// Upright draws its one point as a line through the whole plot, which leaves the scale to the other series.
	Upright bool
}

// Point is a corner of a curve.
type Point struct {
	X, Y         float64
	Below, Above float64 // how far a band around the curve reaches
	Hidden       bool    // it only shapes the curve, and gets no marker
}

func (l *Lines) kind() string { return "Line chart" }

// Bounds returns the corners of the plotted area. It includes zero unless that would flatten the curves.
func (l *Lines) Bounds() (low, high Point) {
	low, high = Point{X: math.Inf(1), Y: math.Inf(1)}, Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, s := range append([]Series{{Points: l.Cover}}, l.Series...) {
		for _, p := range s.Points {
			low.X, high.X = min(low.X, p.X), max(high.X, p.X)
			if !s.Upright {
				low.Y, high.Y = min(low.Y, p.Y-p.Below), max(high.Y, p.Y+p.Above)
			}
		}
	}
	if low.Y > 0 && low.Y < high.Y/2 {
		low.Y = 0
	}
	return low, high
}

func (l *Lines) draw(c *canvas) {
	const mostShaded, markerRoom, mostCorners = 3, 14, 2000
	marked := !slices.ContainsFunc(l.Series, func(s Series) bool { return float64(len(s.Points))*markerRoom > c.width() })
	c.legend(l.keys(marked), lineSymbol)
	low, high := l.Bounds()
	p := newPlot(c, l.Y, low.Y, high.Y)
	inset := (high.X - low.X) * 10 / c.width()
	p.xLow, p.xHigh = low.X-inset, high.X+inset
	p.drawX(l.X, low.X, high.X)

	curves := make([][]Point, len(l.Series))
	for i, s := range l.Series {
		curves[i] = thinned(s.Points, int(c.width()*min(float64(mostCorners)/Width/float64(len(l.Series)), 1)))
		p.shade(curves[i], s.Index, l.Shaded && !s.Upright && len(l.Series) <= mostShaded)
	}
	for i, s := range l.Series {
		if s.Upright {
			p.upright(s.Points[0].X, s.Index)
		} else if len(s.Points) > 1 {
			p.curve(p.place(curves[i], func(point Point) float64 { return point.Y }), s.Index)
		}
		for _, point := range s.Points {
			if !point.Hidden && !s.Upright && (marked || len(s.Points) == 1) {
				p.marker(xy{p.xAt(point.X), p.yAt(point.Y)}, s.Index)
			}
		}
		p.markMean(s.Mean, SeriesColour(s.Index))
	}
}

// upright draws an arrow that leaves the top of the scale.
func (p *plot) upright(at float64, series int) {
	x := p.xAt(at)
	p.curve([]xy{{x, p.bottom}, {x, p.top - 2}}, series)
	p.fulcrum(x, p.top-10, 0.9, SeriesColour(series))
}

// shade fills the band around a curve, or else the area under it if that is wanted.
func (p *plot) shade(points []Point, series int, under bool) {
	lower, opacity := func(Point) float64 { return p.yLow }, 0.1
	if slices.ContainsFunc(points, func(point Point) bool { return point.Below+point.Above > 0 }) {
		lower, opacity, under = func(point Point) float64 { return point.Y - point.Below }, 0.16, false
	} else if !under || len(points) == 0 {
		return
	}
	back := p.place(points, lower)
	slices.Reverse(back)
	if under {
		back = []xy{back[0], back[len(back)-1]}
	}
	upper := p.place(points, func(point Point) float64 { return point.Y + point.Above })
	p.add(polygon{append(upper, back...), paint{SeriesColour(series), opacity}})
}

func (l *Lines) keys(marked bool) (keys []key) {
	hasMean := false
	for _, s := range l.Series {
		hasMean = hasMean || s.Mean != nil
		if l.Legend {
			keys = append(keys, lineKey(s.Label, s.Index, !s.Upright && (marked || len(s.Points) == 1)))
		}
	}
	if hasMean {
		keys = append(keys, meanKey("mean"))
	}
	return keys
}

// thinned keeps about that many points: both ends, and the lowest and highest of each run, so that no spike is lost.
func thinned(points []Point, most int) []Point {
	if len(points) <= most {
		return points
	}
	byHeight := func(a, b Point) int { return cmp.Compare(a.Y, b.Y) }
	kept := []Point{points[0]}
	for run := range slices.Chunk(points, 2*len(points)/most+1) {
		first, second := slices.MinFunc(run, byHeight), slices.MaxFunc(run, byHeight)
		if first.X > second.X {
			first, second = second, first
		}
		kept = append(kept, first, second)
	}
	return append(kept, points[len(points)-1])
}

func (p *plot) place(points []Point, height func(Point) float64) []xy {
	corners := make([]xy, len(points))
	for i, point := range points {
		corners[i] = xy{p.xAt(point.X), p.yAt(height(point))}
	}
	return corners
}

// curve draws a series. Those that repeat a colour are dashed.
func (c *canvas) curve(corners []xy, series int) {
	c.add(stroke{corners, paint{SeriesColour(series), 1}, 2, series >= colours})
}

// marker draws a shape that tells series apart in greyscale print too.
func (c *canvas) marker(at xy, series int) {
	shapes := [...][]xy{
		nil, // a circle
		{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}},
		{{0, -4.4}, {4.4, 0}, {0, 4.4}, {-4.4, 0}},
		{{0, 4.4}, {4, -2.6}, {-4, -2.6}},
		{{0, -4.4}, {4, 2.6}, {-4, 2.6}},
	}
	shape, colour := shapes[series%len(shapes)], paint{SeriesColour(series), 1}
	if shape == nil {
		c.add(disc{at, 3.4, colour})
		return
	}
	for i := range shape {
		shape[i] = xy{at.x + shape[i].x, at.y + shape[i].y}
	}
	c.add(polygon{shape, colour})
}
