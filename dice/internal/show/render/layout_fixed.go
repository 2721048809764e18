package render

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// fixedLayout is several chances or fixed values: a row for each step of the loops, and a column for each item.
type fixedLayout struct{}

func (layout fixedLayout) show(p *presenter) {
	s := p.study
	p.title(s.subject(), "")
	if s.loops == 0 {
		p.out.table(layout.sheet(p))
		p.showChart(layout)
		return
	}
	p.showWithTable(layout, every(s.results, isNumber), s.items > 1)
}

// showWithTable shows a layout's chart and then its sheet. The two flags say whether the chart adds anything
// to the table, as a picture and in a terminal.
func (p *presenter) showWithTable(l layout, asPicture, inText bool) {
	drawn := false
	switch {
	case p.graphical && (asPicture || p.View == Chart):
		drawn = p.showChart(l)
	case !p.graphical && p.View.hasChart() && (inText || p.Chart == Lines):
		p.out.figure(l.figure(p))
	}
	if !drawn || p.View != Chart {
		p.out.table(l.sheet(p))
	}
}

func isNumber(r *report.Result) bool {
	_, ok := r.Number()
	return ok
}

func (fixedLayout) figure(p *presenter) chart.Figure {
	s := p.study
	switch {
	case len(s.results) < 2:
		return nil
	case s.loops > 0 && every(s.results, isWord):
		return p.heatPanels()
	case !every(s.results, isPlottable):
		return nil
	case s.loops > 0 && p.Chart == Heat:
		return p.heatPanels()
	}
	if lines := p.linePanels(fixedPoint, ""); lines != nil && p.Chart != Bars {
		return lines
	}
	if s.loops > 0 && s.isDense() && p.Chart != Bars && len(s.dims[s.seriesFor(s.loops-1)].names) > chart.MaxSeries {
		return p.heatPanels()
	}
	return p.barPanels()
}

func (fixedLayout) sheet(p *presenter) *grid {
	s := p.study
	if s.loops == 0 || s.items == 1 {
		const columns = 4
		results := p.first(s.all(), columns)
		t := p.keyedTable(results, s.varying())
		p.addFixedColumns(t, results)
		return t
	}

	names := s.itemNames()[:p.shown(s.items, p.mostAcross(), "items")]
	steps := p.first(s.ofItem(0), len(names))
	t, grounds := p.keyedTable(steps, span(0, s.loops)), p.grounds()
	for item, head := range p.itemHeads(names) {
		results := s.ofItem(item)
		spell, numbers := p.resultSpeller(results), every(results, func(i *int) bool { return isNumber(&s.results[*i]) })
		shade := p.shading(results)
		c := column{head: head, words: !numbers, series: item}
		c.bar, c.shaded = numbers && p.Chart == Bars && p.wantsBars(), numbers && p.Chart == Heat
		t.addColumn(c, len(steps), func(row int) cell {
			return cell{text: spell(results[row]), share: shade(results[row]), ground: grounds(results[row])}
		})
		if p.Fractions == FractionsFull && numbers {
			t.addTexts(column{head: "exact"}, len(steps), func(row int) string {
				v, _ := s.results[results[row]].Number()
				return p.readableFraction(report.RatioOf(v))
			})
		}
	}
	return t
}

// mostAcross is the most items, or values of a loop, that get a column each.
func (p *presenter) mostAcross() int {
	const columns = 60
	if p.rowsAsked {
		return max(columns, p.Rows)
	}
	return columns
}

// itemHeads returns the headings of the items' columns, and explains them if they are letters.
func (p *presenter) itemHeads(names []string) []string {
	heads, lettered := p.columnNames(names)
	for i, head := range heads {
		if lettered {
			p.footnotef("%s: %s", head, names[i])
		}
	}
	return heads
}

// addFixedColumns gives one result per row in full: its value, fraction, rarity and bar.
func (p *presenter) addFixedColumns(t *grid, results []int) {
	s := p.study
	numbers, lengths := make([]report.Ratio, len(results)), make([]float64, len(results))
	chances, allNumbers := 0, true
	for row, i := range results {
		v, isNumber := s.results[i].Number()
		numbers[row] = report.RatioOf(v)
		lengths[row] = numbers[row].Float()
		allNumbers = allNumbers && isNumber
		if s.results[i].IsChance() {
			chances++
		}
	}
	c := column{head: "value", words: !allNumbers}
	if p.plain && s.loops > 0 {
		c.head = s.subject()
	} else if chances == len(results) {
		c.head = "chance"
	} else if statistic := p.commonStatistic(results); statistic != "" && s.loops > 0 {
		c.head = statistic
	}
	spell, grounds := p.resultSpeller(results), p.grounds()
	t.addColumn(c, len(results), func(row int) cell { return cell{text: spell(results[row]), ground: grounds(results[row])} })
	if allNumbers && !every(numbers, func(r *report.Ratio) bool { return isWhole(*r) }) {
		p.addFractions(t, "exact", numbers, p.readableFraction)
	}
	if chances == len(results) {
		p.addOneIn(t, numbers)
	}
	lengths = shares(lengths)
	if oneScale := chances == 0 || chances == len(results); p.wantsBars() && allNumbers && oneScale && slices.Max(lengths) > 0 {
		t.addColumn(column{bar: true}, len(results), func(row int) cell { return cell{share: lengths[row]} })
	}
}

func isWord(r *report.Result) bool { return r.Value != nil && r.Value.Kind() == value.TextKind }

// grounds gives each word of a decision table a colour, if the results are a few words under a loop.
func (p *presenter) grounds() func(result int) chart.Colour {
	s := p.study
	none := func(int) chart.Colour { return 0 }
	if s.loops == 0 || !every(s.results, isWord) {
		return none
	}
	f := report.Fold(p.budget, p.listingsOf(s.all()), chart.MaxSeries)
	if f.Trimmed {
		return none
	}
	colours, byWord := chart.BandColours(len(f.Rows), f.Ranked), map[string]chart.Colour{}
	for i, row := range f.Rows {
		byWord[row.Low.Text()] = colours[i]
	}
	return func(result int) chart.Colour { return byWord[s.results[result].Value.Text()] }
}
