package render

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// bandsLayout is rolls with a few outcomes: a row for each roll, with a stacked bar or, on request, shaded.
type bandsLayout struct {
	*report.Folded
	heat bool
}

// bandsLayout returns nil unless the results are several rolls of a few words, or the user asked for it.
func (p *presenter) bandsLayout() *bandsLayout {
	const fewWords, mostShaded = 8, 24
	s := p.study
	asked := p.Chart == Stacked || p.Chart == Heat
	if !asked && (p.Chart != AutoChart || len(s.results) == 1) || len(p.tabulated(s.all())) < len(s.results) {
		return nil
	}
	listings := p.listingsOf(s.all())
	isWords := func(l **report.Listing) bool {
		for outcome := range (*l).Outcomes {
			if outcome.Kind() != value.TextKind {
				return false
			}
		}
		return (*l).Len(p.budget) <= chart.MaxSeries
	}
	if !asked && !every(listings, isWords) || p.Chart == Heat && len(s.results) == 1 && !listings[0].Numeric(p.budget) {
		return nil
	}
	room := chart.MaxSeries
	if p.Chart == Heat {
		room = mostShaded
	}
	if p.plain && asked {
		room = p.Rows
	}
	f := report.Fold(p.budget, listings, room)
	if !asked && !f.Ranked && (f.Trimmed || len(f.Rows) > fewWords) {
		return nil
	}
	return &bandsLayout{f, p.Chart == Heat}
}

func (layout *bandsLayout) show(p *presenter) {
	const mostInPicture = 36
	s := p.study
	p.title(s.subject(), "")
	drawn := false
	if p.View == Chart || !layout.heat && len(s.results) <= mostInPicture {
		drawn = p.showChart(layout)
	}
	if drawn && p.View == Chart {
		return
	}
	curve := p.curveFor(layout.Folded)
	p.out.table(layout.table(p, layout.mainCurve(p), !drawn && !layout.heat && p.View.hasChart()))
	if layout.Ranked && curve == Exactly {
		curve = AtLeast
	}
	if curve != layout.mainCurve(p) && p.View.hasTable() && len(layout.Rows) > 2 {
		t := layout.table(p, curve, false)
		t.details = p.View == Auto && p.Curve == Exactly
		p.out.table(t)
	}
}

// mainCurve is what the chart shows. Only separate chances can be stacked.
func (layout *bandsLayout) mainCurve(p *presenter) Curve {
	if layout.heat {
		return p.curveFor(layout.Folded)
	}
	return Exactly
}

// sheet joins the tables that show has.
func (layout *bandsLayout) sheet(p *presenter) *grid {
	t := layout.table(p, layout.mainCurve(p), false)
	if curve := p.curveFor(layout.Folded); curve != layout.mainCurve(p) {
		more := layout.table(p, curve, false)
		for at := more.keys; at < len(more.columns); at++ {
			t.addColumn(more.columns[at], len(t.rows), func(row int) cell { return more.rows[row][at] })
		}
	}
	return t
}

func (layout *bandsLayout) colours() []chart.Colour {
	return chart.BandColours(len(layout.Rows), layout.Numeric || layout.Ranked)
}

// shades returns how deep each chance is shaded, by outcome and then by result.
func (layout *bandsLayout) shades(curve Curve) [][]float64 {
	var lengths []float64
	for _, row := range layout.Rows {
		for _, c := range row.Cells {
			lengths = append(lengths, length(curve.on(c)))
		}
	}
	return slices.Collect(slices.Chunk(shares(lengths), len(layout.Rows[0].Cells)))
}

func (layout *bandsLayout) table(p *presenter, curve Curve, bars bool) *grid {
	s := p.study
	results := p.first(s.all(), 2*len(layout.Rows))
	t, shades := p.keyedTable(results, s.varying()), layout.shades(curve)
	if curve != Exactly {
		t.caption = curve.caption(layout.Folded)
	}
	for band, outcome := range layout.Rows {
		certain := curve == AtLeast && band == 0 || curve == AtMost && band == len(layout.Rows)-1
		if certain && !layout.heat && !p.plain {
			continue
		}
		c := column{head: p.underCurve(p.rowLabel(&outcome), curve, layout.Folded), shaded: layout.heat}
		if bars {
			c.band = band + 1
		}
		t.addColumn(c, len(results), func(row int) cell {
			return cell{text: p.densePercent(curve.chanceIn(outcome.Cells[row])), share: shades[band][row]}
		})
	}
	if bars {
		t.addColumn(column{bar: true, bands: layout.colours()}, len(results), func(row int) (c cell) {
			for _, outcome := range layout.Rows {
				c.bands = append(c.bands, length(outcome.Cells[row].Exactly))
			}
			return c
		})
	}
	return t
}

func (layout *bandsLayout) figure(p *presenter) chart.Figure {
	const mostStacks, mostTogether = 200, 8
	s, heading := p.study, p.heading()
	var outcomes []string
	for _, row := range layout.Rows {
		outcomes = append(outcomes, rowLabel(&row))
	}
	if layout.heat {
		return layout.heatFigure(p, heading, outcomes)
	}
	dims := s.varying()
	outer, inner := dims[:len(dims)-1], dims[len(dims)-1:]
	if s.items > 1 && s.loops > 0 { // the bars of one item show the trend best
		outer, inner = slices.Concat(dims[:s.loops-1], dims[s.loops:]), dims[s.loops-1:s.loops]
	}
	groups := s.split(s.all(), outer)
	if len(groups) == 1 || len(groups) > mostPanels || len(s.results) <= mostTogether || len(s.results) > mostStacks || !s.isDense() {
		heading.Caption = drawnOf(mostStacks, len(s.results), "results")
		stacked := layout.stacks(p, heading, s.all()[:min(len(s.results), mostStacks)], dims)
		stacked.Outcomes = outcomes
		return stacked
	}
	panels := &chart.Panels{Heading: heading, Series: outcomes, Colours: layout.colours()}
	for _, group := range groups {
		panels.Panels = append(panels.Panels, layout.stacks(p, chart.Heading{Title: s.describe(group[0], outer)}, group, inner))
	}
	return panels
}

func (layout *bandsLayout) stacks(p *presenter, heading chart.Heading, results, dims []int) *chart.Stacked {
	stacked := &chart.Stacked{Heading: heading, Colours: layout.colours()}
	for _, i := range results {
		var stack chart.Stack
		stack.Label, stacked.RowTitle = p.study.rowName(i, dims)
		for _, outcome := range layout.Rows {
			chance := Exactly.chanceIn(outcome.Cells[i])
			p.charge(chance)
			stack.Bands = append(stack.Bands, chart.Band{Share: length(chance), Label: wholePercent(chance) + "%"})
		}
		stacked.Rows = append(stacked.Rows, stack)
	}
	return stacked
}

func (layout *bandsLayout) heatFigure(p *presenter, heading chart.Heading, outcomes []string) chart.Figure {
	s, curve := p.study, layout.mainCurve(p)
	heading.Caption = drawnOf(mostBars, len(s.results), "results")
	h := &chart.Heat{Heading: heading, ColumnTitle: curve.caption(layout.Folded), Columns: outcomes, ShortIsPercent: true}
	shades := layout.shades(curve)
	for i := range min(len(s.results), mostBars) {
		var tiles []chart.Tile
		for band, outcome := range layout.Rows {
			tiles = append(tiles, p.chanceTile(curve.chanceIn(outcome.Cells[i]), shades[band][i]))
		}
		name, title := s.rowName(i, s.varying())
		h.Rows = append(h.Rows, name)
		h.Cells = append(h.Cells, tiles)
		h.RowTitle = title
	}
	return h
}
