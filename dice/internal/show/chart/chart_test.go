package chart

import (
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

type rectangle struct {
	text                     string
	left, right, top, bottom float64
}

// checkLayout fails if the figure is not XML, or if at some width any level text is clipped or touches another.
func checkLayout(t rapid.TB, f Figure) {
	for _, picture := range append(Pictures(f), Picture{SVG: SVG(Draw(f))}) {
		err := xml.Unmarshal([]byte(picture.SVG), new(struct{}))
		if err != nil || strings.Contains(picture.SVG, "NaN ") || strings.Contains(picture.SVG, `Inf"`) {
			t.Fatalf("%v in\n%s", err, picture.SVG)
		}
	}
	checkText(t, Draw(f))
	if _, isPanels := f.(*Panels); !isPanels {
		checkText(t, layOut(f, narrowest, 0, false))
	}
}

func checkText(t rapid.TB, d *Drawing) {
	var placed []rectangle
	for _, m := range d.marks {
		text, isText := m.(text)
		if !isText || text.upwards || text.words == "" {
			continue
		}
		const rounding = 0.1
		width := textWidth(text.words, text.size)
		left := text.x - width*float64(text.anchor)
		r := rectangle{text.words, left + rounding, left + width - rounding, text.y - 0.75*text.size, text.y + 0.2*text.size}
		if r.left < 0 || r.right > d.width || r.top < 0 || r.bottom > d.height {
			t.Fatalf("%+v is clipped at %v pixels", r, d.width)
		}
		for _, other := range placed {
			if r.left < other.right && other.left < r.right && r.top < other.bottom && other.top < r.bottom {
				t.Fatalf("%+v overlaps %+v at %v pixels", r, other, d.width)
			}
		}
		placed = append(placed, r)
	}
}

func labels() *rapid.Generator[string] {
	return rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"2d6", `</text><script>&"`, "\x00\x1b\uffff\xff", strings.Repeat("WIDE label ", 40), strings.Repeat("骰", 90),
	}))
}

func headings() *rapid.Generator[Heading] {
	return rapid.Custom(func(t *rapid.T) Heading {
		return Heading{labels().Draw(t, "title"), labels().Draw(t, "caption"), labels().Draw(t, "source"), rapid.Bool().Draw(t, "untitled")}
	})
}

func scales() *rapid.Generator[float64] {
	return rapid.SampledFrom([]float64{1e-9, 0.25, 1, 1000, 1e12})
}

func TestHistogramTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := &Histogram{Heading: headings().Draw(t, "heading"), Y: Axis{Title: "chance", Percent: true}, MeanLabel: labels().Draw(t, "mean")}
		first, step := float64(rapid.IntRange(-5000, 5000).Draw(t, "first")), scales().Draw(t, "step")
		for i, chance := range rapid.SliceOfN(rapid.Float64Range(1e-6, 1), 2, 160).Draw(t, "chances") {
			low := (first + float64(i)) * step
			h.Columns = append(h.Columns, Column{Low: low, High: low + step, Chance: chance, Label: fmt.Sprintf("%.1f%%", 100*chance)})
		}
		checkLayout(t, h)
	})
}

func TestLineChartTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := &Lines{Heading: headings().Draw(t, "heading"), X: Axis{Title: labels().Draw(t, "axis")}, Legend: true}
		xScale, yScale := scales().Draw(t, "x scale"), scales().Draw(t, "y scale")
		for _, label := range rapid.SliceOfN(labels(), 1, MaxSeries).Draw(t, "series") {
			s := Series{Label: label}
			for x, y := range rapid.SliceOfN(rapid.IntRange(-50, 50), 1, 30).Draw(t, "heights") {
				s.Points = append(s.Points, Point{X: float64(x) * xScale, Y: float64(y) * yScale})
			}
			l.Series = append(l.Series, s)
		}
		checkLayout(t, l)
	})
}

func TestBarChartTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := &Bars{Heading: headings().Draw(t, "heading"), Series: rapid.SliceOfN(labels(), 0, MaxSeries).Draw(t, "series")}
		b.GroupTitle = labels().Draw(t, "group title")
		for _, label := range rapid.SliceOfN(labels(), 1, 8).Draw(t, "groups") {
			g := Group{Label: label}
			for range max(len(b.Series), 1) {
				g.Bars = append(g.Bars, Bar{Value: float64(rapid.IntRange(-9, 9).Draw(t, "value")), Label: labels().Draw(t, "label")})
			}
			b.Groups = append(b.Groups, g)
		}
		checkLayout(t, b)
	})
}

func TestShadedTableTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := &Heat{
			Heading: headings().Draw(t, "heading"), RowTitle: labels().Draw(t, "row title"), ColumnTitle: labels().Draw(t, "column title"),
			Rows: rapid.SliceOfN(labels(), 1, 4).Draw(t, "rows"), Columns: rapid.SliceOfN(labels(), 1, 30).Draw(t, "columns"),
		}
		for range h.Rows {
			h.Cells = append(h.Cells, slices.Repeat([]Tile{{Shade: 0.5, Label: "50.00%", Short: "50"}}, len(h.Columns)))
		}
		checkLayout(t, h)
	})
}

func TestThinningKeepsASpike(t *testing.T) {
	points := make([]Point, 10000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[4321].Y = 1
	if kept := thinned(points, 100); len(kept) > 102 || !slices.Contains(kept, points[4321]) {
		t.Errorf("kept %v", kept)
	}
}

func TestTicksAreRound(t *testing.T) {
	for _, test := range []struct {
		axis      Axis
		low, high float64
		want      string
	}{
		{Axis{Percent: true}, 0, 0.1327, "0% 2% 4% 6% 8% 10% 12% 14%"},
		{Axis{Percent: true}, 0, 0.0074, "0% 0.2% 0.4% 0.6% 0.8%"},
		{Axis{Percent: true}, 0, 1, "0% 20% 40% 60% 80% 100%"},
		{Axis{Whole: true}, -1, 1, "-1 0 1"},
		{Axis{}, 0, 3e20, "0 5e19 1e20 1.5e20 2e20 2.5e20 3e20"},
		{Axis{}, 4, 4, "0 1 2 3 4"},
	} {
		var got []string
		for _, tick := range test.axis.Cover(test.low, test.high, 7) {
			got = append(got, tick.Label)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%g to %g: got %v, want %s", test.low, test.high, got, test.want)
		}
	}
}

func TestCanPlotRefusesWhatAFloatBlurs(t *testing.T) {
	if !CanPlot(-3, 1e15) || CanPlot(1e20, 1e20+1e5) || CanPlot(0, math.Inf(1)) {
		t.Error("want only the first span to be plottable")
	}
}

func stackedCharts() *rapid.Generator[Figure] {
	return rapid.Custom(func(t *rapid.T) Figure {
		s := &Stacked{
			Heading: headings().Draw(t, "heading"), RowTitle: labels().Draw(t, "row title"),
			Outcomes: rapid.SliceOfN(labels(), 1, 4).Draw(t, "outcomes"), Colours: BandColours(4, true),
		}
		for _, label := range rapid.SliceOfN(labels(), 1, 4).Draw(t, "rows") {
			row, rest := Stack{Label: label}, 1.0
			for range s.Outcomes {
				share := rest * rapid.Float64Range(0, 1).Draw(t, "share")
				row.Bands = append(row.Bands, Band{share, "33%"})
				rest = rest - share
			}
			s.Rows = append(s.Rows, row)
		}
		return s
	})
}

func TestStackedTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkLayout(t, stackedCharts().Draw(t, "chart")) })
}

func TestPanelTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkLayout(t, &Panels{Series: []string{"a", "b"}, Lined: true, Panels: rapid.SliceOfN(stackedCharts(), 2, 3).Draw(t, "panels")})
	})
}

func TestSpreadTextNeverCollides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, scale := &Spreads{Heading: headings().Draw(t, "heading"), RowTitle: labels().Draw(t, "row title")}, scales().Draw(t, "scale")
		for i, label := range rapid.SliceOfN(labels(), 1, 4).Draw(t, "rows") {
			s.Rows = append(s.Rows, Spread{Label: label, Greatest: scale * float64(i), MeanLabel: labels().Draw(t, "mean")})
		}
		checkLayout(t, s)
	})
}

func oneBar(label string) *Drawing {
	return Draw(&Bars{Groups: []Group{{label, []Bar{{Value: 1}}}}})
}

func TestADocumentHoldsEveryChart(t *testing.T) {
	var doc struct {
		Height float64  `xml:"height,attr"`
		Names  []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(SVG(oneBar("a"), oneBar("b"))), &doc); err != nil {
		t.Fatal(err)
	}
	if strings.Join(doc.Names, "") != "ab" || doc.Height != 2*oneBar("a").height {
		t.Errorf("got %+v", doc)
	}
}

func TestEveryWidthOfAPictureFillsItsHeight(t *testing.T) {
	f := &Lines{Legend: true}
	for i := range 6 {
		f.Series = append(f.Series, Series{Label: "a rather long name", Index: i, Points: []Point{{X: 1, Y: 1}, {X: 2, Y: 2}}})
	}
	wide, narrow := layOut(f, Width, 0, false), layOut(f, narrowest, 0, false)
	stretched := layOut(f, Width, narrow.height-wide.height, false)
	if height := float64(Pictures(f)[0].Height); wide.height >= height || narrow.height != height || stretched.height != height {
		t.Errorf("a picture of %v pixels holds drawings of %v, %v and %v", height, wide.height, stretched.height, narrow.height)
	}
}

func TestPNGIsTheDrawingAtTwiceItsSizeOnWhite(t *testing.T) {
	var sheet Sheet
	d := oneBar("Жук ≈ é")
	sheet.Add(budget.Unlimited(), d)
	sheet.Add(budget.Unlimited(), d)
	picture, err := png.Decode(strings.NewReader(sheet.PNG()))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size.X != 2*Width || size.Y != 4*int(d.height) {
		t.Fatalf("the size is %v", size)
	}
	colourAt := func(x, y float64) Colour {
		r, g, b, _ := picture.At(int(2*x), int(2*y)).RGBA()
		return Colour(r>>8<<16 | g>>8<<8 | b>>8)
	}
	for _, m := range d.marks {
		switch m := m.(type) {
		case box:
			if y := d.height + m.y + 2; colourAt(m.x+m.width-1, y) != m.colour || colourAt(m.x+m.width+1, y) != white {
				t.Errorf("the bar %+v does not end where it should", m)
			}
		case text:
			inked := 0
			for x := 0.0; x < m.x; x += 0.5 {
				if colourAt(x, m.y-3) == ink {
					inked++
				}
			}
			if m.words != "" && inked < 5 {
				t.Errorf("%q has %d pixels of ink across it", m.words, inked)
			}
		}
	}
}

func TestPNGRefusesTextThatItWouldGarble(t *testing.T) {
	var sheet Sheet
	f := fault.Catch(func() { sheet.Add(budget.Unlimited(), oneBar("سيف")) })
	if f == nil || !strings.Contains(f.Hint, "SVG") || sheet.PNG() != "" {
		t.Errorf("got %+v", f)
	}
}

func TestADieHasAsManyPipsAsItsFace(t *testing.T) {
	for face := 1; face <= 6; face++ {
		if pips := strings.Count(Die(face, false, false), "h0"); pips != face {
			t.Errorf("face %d has %d pips", face, pips)
		}
	}
}
