package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// heatPanels draws fixed results under a loop as tiles: numbers shaded, and words coloured.
func (p *presenter) heatPanels() chart.Figure {
	const mostAcross = 32
	s := p.study
	down, across := s.seriesFor(s.loops-1), s.loops-1
	if down == s.loops && len(s.dims[down].names) < len(s.dims[across].names) {
		down, across = across, down
	}
	rows, columns := &s.dims[down], &s.dims[across]
	panels, heading, _ := p.panelsFor(down, across)
	all, grounds := &chart.Panels{Heading: heading}, p.grounds()
	for _, own := range panels {
		h := &chart.Heat{Heading: own.heading, RowTitle: rows.title, ColumnTitle: columns.title, ShortIsPercent: own.chances}
		byRow, byColumn := s.split(own.results, []int{down}), s.split(own.results, []int{across})
		at := map[int]int{}
		for column, results := range byColumn[:min(len(byColumn), mostAcross)] {
			at[columns.places[results[0]]] = column
			h.Columns = append(h.Columns, s.value(results[0], across))
		}
		const mostTiles = 1100
		room := min(mostBars, max(mostTiles/len(h.Columns)/len(panels), 1))
		h.Caption += drawnOf(room, len(byRow), "rows") + drawnOf(mostAcross, len(byColumn), "columns")
		spell, shade := p.resultSpeller(own.scale), p.shading(own.scale)
		for _, results := range byRow[:min(len(byRow), room)] {
			tiles := make([]chart.Tile, len(h.Columns))
			for _, i := range results {
				if column, drawn := at[columns.places[i]]; drawn {
					tiles[column] = chart.Tile{Label: spell(i), Short: shortly(&s.results[i]), Shade: shade(i), Colour: grounds(i)}
				}
			}
			h.Rows = append(h.Rows, s.value(results[0], down))
			h.Cells = append(h.Cells, tiles)
		}
		all.Panels = append(all.Panels, h)
	}
	if len(all.Panels) == 1 {
		return all.Panels[0]
	}
	return all
}

// shading returns where a result lies between the least of them, 0, and the greatest, 1. For bars the least is zero.
func (p *presenter) shading(results []int) func(result int) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	if p.Chart == Bars {
		low = 0
	}
	for _, i := range results {
		low, high = min(low, height(&p.report.Results[i])), max(high, height(&p.report.Results[i]))
	}
	return func(result int) float64 {
		if shade := (height(&p.report.Results[result]) - low) / (high - low); !math.IsNaN(shade) {
			return shade
		}
		return 0
	}
}

// chanceTile leaves out what cannot happen.
func (p *presenter) chanceTile(chance report.Ratio, shade float64) chart.Tile {
	if chance.Num.Sign() == 0 && !chance.Approximate {
		return chart.Tile{}
	}
	p.charge(chance)
	short := wholePercent(chance)
	if share := chance.Float(); 0.0005 <= share && share < 0.0095 && !chance.IsSampled() { // many small chances would all read "<1"
		short = mark(chance) + tidy(fixed(hundredfold(chance), 1))
	}
	return chart.Tile{Label: boundedPercent(chance, p.Digits), Short: short, Shade: shade}
}

// shortly spells a result for a narrow tile: a chance in whole percent, a number to two or three digits.
func shortly(r *report.Result) string {
	v, isNumber := r.Number()
	if !isNumber {
		return ""
	}
	if r.IsChance() {
		return wholePercent(report.RatioOf(v))
	}
	if v.IsEstimate() {
		return strings.ReplaceAll(v.String(), " ", "")
	}
	x, places := floatOf(v), 1
	if v.IsWhole() || math.Abs(x) >= 10 {
		places = 0
	} else if math.Abs(x) < 1 {
		places = 2
	}
	scale := math.Pow10(places) // so that halves go away from zero, as they do elsewhere
	return mark(report.RatioOf(v)) + strconv.FormatFloat(math.Round(x*scale)/scale, 'f', places, 64)
}

// wholePercent spells a chance without its unit. It is 0 or 100 only if the chance is.
func wholePercent(chance report.Ratio) string {
	switch rounded, _ := fixed(hundredfold(chance), 0); {
	case chance.IsSampled():
		below, above := chance.Reach()
		return fmt.Sprintf("%s±%.0f", rounded, math.Ceil(100*max(below, above)))
	case rounded == "0" && (chance.Num.Sign() > 0 || chance.Approximate):
		return "<1"
	case rounded == "100" && (chance.Num.Cmp(chance.Den) < 0 || chance.Approximate):
		return ">99"
	default:
		return mark(chance) + rounded
	}
}

func isWholeValue(v *value.Value) bool { return v.IsWhole() }
