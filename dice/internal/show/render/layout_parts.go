package render

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// partsLayout is one roll of a wide record or list: a summary of each part, and then the outcomes.
type partsLayout struct{ parts []report.Part }

func varyingParts(parts []report.Part) []report.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(part report.Part) bool { return !part.Varies() })
}

// isWhole reports whether a result's table is all of it. What is not listed could move the mean of a part.
func (p *presenter) isWhole(r *report.Result) bool {
	l := p.listing(r)
	return (!l.Approximate || l.Plays > 0) && !l.HasRemainder()
}

// resultOfPart summarises one part of a whole, as an estimate if that is a sample.
func (p *presenter) resultOfPart(whole *report.Result, part report.Part) report.Result {
	if whole.Plays > 0 {
		return report.SampleOf(p.budget, part.Odds)
	}
	return report.ResultOf(p.budget, part.Odds)
}

func (layout partsLayout) show(p *presenter) {
	l := p.introduceParts(layout.parts)
	p.showChart(layout)
	if !p.wantsTable() {
		return
	}
	// A list is short enough in one column.
	if p.report.Results[0].Odds.Table.First().Kind() == value.RecordKind {
		p.outcomeTables(l, varyingParts(layout.parts))
	} else {
		p.outcomeTables(l, nil)
	}
}

func (layout partsLayout) figure(p *presenter) chart.Figure {
	spreads := &chart.Spreads{Heading: p.heading()}
	if !p.isWhole(&p.report.Results[0]) {
		return distributionLayout{}.figure(p)
	}
	for _, part := range varyingParts(layout.parts) {
		if result := p.resultOfPart(&p.report.Results[0], part); !result.IsChance() {
			p.addSpread(spreads, label(part.Name), &result)
		}
	}
	if len(spreads.Rows) == 0 || p.Chart == Bars || !chart.CanPlot(spreads.Bounds()) {
		return distributionLayout{}.figure(p)
	}
	return spreads
}

func (layout partsLayout) sheet(p *presenter) *grid { return p.outcomeSheet(layout.parts) }

// introduceParts is introduce, with the value of each fixed part and a summary of each other.
func (p *presenter) introduceParts(parts []report.Part) *report.Listing {
	l := p.introduce()
	var fixed []fact
	for _, part := range parts {
		if !part.Varies() {
			fixed = append(fixed, fact{before: label(part.Name), value: p.speller(nil)(part.Odds.First())})
			if l.Plays > 0 {
				fixed[len(fixed)-1].after = "in every play"
			}
		}
	}
	if fixed != nil {
		p.out.facts(fixed)
	}
	if !p.isWhole(&p.report.Results[0]) {
		return l
	}
	parts = varyingParts(parts)
	t, results := &grid{keys: 1}, make([]report.Result, len(parts))
	t.addColumn(column{words: true}, len(parts), func(row int) cell {
		results[row] = p.resultOfPart(&p.report.Results[0], parts[row])
		return cell{text: label(parts[row].Name), strong: true}
	})
	p.addStats(t, results)
	p.out.table(t)
	return l
}

// addPartMeans appends the mean of each numeric part to the rows of results that are lists or records.
func (p *presenter) addPartMeans(t *grid, results []report.Result) {
	const mostColumns = 8
	var names []string
	means := make([]map[string]string, len(results))
	for row := range results {
		means[row] = map[string]string{}
		for _, part := range results[row].Parts(p.budget) {
			if !part.Odds.IsNumeric() || !p.isWhole(&results[row]) || len(names) > mostColumns {
				continue
			}
			if result := p.resultOfPart(&results[row], part); hasMean(&result) {
				means[row][part.Name] = p.meanOf(&result, *result.Stats().Mean)
			}
			if !slices.Contains(names, part.Name) {
				names = append(names, part.Name)
			}
		}
	}
	if len(names) > mostColumns {
		return
	}
	for _, name := range names {
		t.addTexts(column{head: "mean " + label(name)}, len(results), func(row int) string { return means[row][name] })
	}
}

// crossLayout is one roll of two things: a shaded table of their chances together, with each alone in a margin.
type crossLayout struct {
	parts        []report.Part // the two, and any that are fixed
	down, across report.Part
}

const marginName = "any"

func (layout crossLayout) show(p *presenter) {
	p.introduceParts(layout.parts)
	if p.View != Summary && (p.View != Chart || !p.showChart(layout)) {
		p.out.table(layout.sheet(p))
	}
}

func (layout crossLayout) cross(p *presenter, rows, columns int) (c *report.Cross, shades [][]float64) {
	c = report.CrossOf(p.budget, p.listing(&p.report.Results[0]), layout.down, layout.across, rows, columns)
	var lengths []float64
	for _, chance := range slices.Concat(c.Cells...) {
		lengths = append(lengths, length(chance))
	}
	return c, slices.Collect(slices.Chunk(shares(lengths), len(c.Columns.Rows)))
}

// The sides of a cross-table that the user has not sized.
const crossRows, crossColumns = 30, 20

func (layout crossLayout) sheet(p *presenter) *grid {
	rows, columns := crossRows, crossColumns
	if p.rowsAsked {
		rows, columns = p.Rows, p.Rows
	}
	c, shades := layout.cross(p, rows, columns)
	if c.Rows.Grouped || c.Rows.Trimmed || c.Columns.Grouped || c.Columns.Trimmed {
		p.footnotef("Some outcomes share a row or a column; :set rows %d lists them all.", max(c.Rows.Full, c.Columns.Full))
	}
	t, last := &grid{keys: 1}, len(c.Rows.Rows)
	corner := label(layout.down.Name) + cornerMark + label(layout.across.Name)
	t.addColumn(column{head: corner, words: !c.Rows.Numeric}, last+1, func(row int) cell {
		if row == last {
			return cell{text: marginName, strong: true}
		}
		return cell{text: p.rowLabel(&c.Rows.Rows[row]), strong: true}
	})
	margin := func(row report.Row) cell {
		return cell{text: p.densePercent(row.Cells[0].Exactly), strong: true, share: unshaded}
	}
	for at, across := range c.Columns.Rows {
		t.addColumn(column{head: p.rowLabel(&across), shaded: p.View != Table}, last+1, func(row int) cell {
			if row == last {
				return margin(across)
			} else if shades[row][at] == 0 {
				return cell{text: p.densePercent(c.Cells[row][at]), share: unshaded}
			}
			return cell{text: p.densePercent(c.Cells[row][at]), share: shades[row][at]}
		})
	}
	t.addColumn(column{head: marginName}, last+1, func(row int) cell {
		if row == last {
			return cell{}
		}
		return margin(c.Rows.Rows[row])
	})
	return t
}

func (layout crossLayout) figure(p *presenter) chart.Figure {
	c, shades := layout.cross(p, crossRows, crossColumns)
	h := &chart.Heat{Heading: p.heading(), RowTitle: layout.down.Name, ColumnTitle: layout.across.Name, ShortIsPercent: true}
	margin := func(row report.Row) chart.Tile {
		tile := p.chanceTile(row.Cells[0].Exactly, 0)
		tile.Margin = true
		return tile
	}
	for i, row := range c.Rows.Rows {
		var tiles []chart.Tile
		for j, chance := range c.Cells[i] {
			tiles = append(tiles, p.chanceTile(chance, shades[i][j]))
		}
		h.Rows = append(h.Rows, rowLabel(&row))
		h.Cells = append(h.Cells, append(tiles, margin(row)))
	}
	var bottom []chart.Tile
	for _, across := range c.Columns.Rows {
		h.Columns = append(h.Columns, rowLabel(&across))
		bottom = append(bottom, margin(across))
	}
	h.Rows = append(h.Rows, marginName)
	h.Columns = append(h.Columns, marginName)
	h.Cells = append(h.Cells, bottom)
	return h
}
