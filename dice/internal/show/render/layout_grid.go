package render

import (
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// gridLayout is one fixed item under several loops, with the innermost across: shaded numbers, or a decision table.
type gridLayout struct{}

func (layout gridLayout) show(p *presenter) {
	p.title(p.study.subject(), "")
	p.showWithTable(layout, !layout.isHeat(p), false)
}

// isHeat reports whether the chart is the shaded table over again.
func (gridLayout) isHeat(p *presenter) bool {
	return !every(p.study.results, isNumber) || p.Chart != Lines && p.Chart != Bars && (p.study.loops == 2 || p.Chart == Heat)
}

func (layout gridLayout) figure(p *presenter) chart.Figure {
	if layout.isHeat(p) && every(p.study.results, isPlottable) {
		return p.heatPanels()
	}
	return fixedLayout{}.figure(p)
}

func (gridLayout) sheet(p *presenter) *grid {
	s := p.study
	across, outer := &s.dims[s.loops-1], span(0, s.loops-1)
	columns := p.shown(len(across.names), p.mostAcross(), "columns")
	rows := s.split(s.all(), outer)
	rows = rows[:p.shown(len(rows), p.room(scrollingRows, columns*3/2), "rows")]
	firsts, cells := make([]int, len(rows)), make([]map[int]int, len(rows))
	for row, results := range rows {
		firsts[row], cells[row] = results[0], map[int]int{}
		for _, i := range results {
			cells[row][across.places[i]] = i
		}
	}

	t := p.keyedTable(firsts, outer)
	t.columns[len(outer)-1].head += cornerMark + across.title
	spell, shade, grounds := p.resultSpeller(s.all()), p.shading(s.all()), p.grounds()
	numbers := every(s.results, isNumber)
	for at, head := range across.names[:columns] {
		if p.plain && across.isNumeric() {
			head = p.outcome(across.values[at])
		}
		t.addColumn(column{head: head, words: !numbers, shaded: numbers && p.View != Table}, len(rows), func(row int) cell {
			i, filled := cells[row][at]
			if !filled {
				return cell{}
			}
			text := spell(i)
			if v, isNumber := s.results[i].Number(); p.Fractions == FractionsFull && isNumber && v.IsExact() {
				text = p.readableFraction(report.RatioOf(v))
			}
			return cell{text: text, share: shade(i), ground: grounds(i)}
		})
	}
	return t
}
