package render

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// distributionLayout is one roll, with a row for each outcome.
type distributionLayout struct{}

func (layout distributionLayout) show(p *presenter) {
	l := p.introduce()
	if l == nil {
		return
	}
	p.showChart(layout)
	if p.wantsTable() {
		p.outcomeTables(l, nil)
	}
}

func (distributionLayout) figure(p *presenter) chart.Figure {
	return p.oddsFigure(p.heading(), p.study.all(), p.study.shortName)
}

func (distributionLayout) sheet(p *presenter) *grid { return p.outcomeSheet(nil) }

// introduce gives the title and the summary of the only result, and returns its outcomes if they can be listed.
func (p *presenter) introduce() *report.Listing {
	result := &p.report.Results[0]
	p.title(p.study.fullName(0), result.Words)
	p.out.facts(p.oddsFacts(result))
	l := p.listing(result)
	if l == nil && !result.Odds.Empty {
		p.footnotef("There are too many totals to list, but it can be rolled.")
	}
	return l
}

func (p *presenter) outcomeSheet(fields []report.Part) *grid {
	l := p.listing(&p.report.Results[0])
	if l == nil {
		return comparisonLayout{}.summary(p, nil)
	}
	return p.outcomeTable(l, report.Fold(p.budget, []*report.Listing{l}, p.Rows), fields)
}

func (p *presenter) oddsFacts(result *report.Result) (facts []fact) {
	if result.Odds.Empty {
		return []fact{{after: "no outcomes"}}
	}
	stats := result.Odds.Stats
	if stats.Mean != nil {
		mean := fact{before: "mean", value: spaced(p.shortNumber(*stats.Mean))}
		if exact := p.readableFraction(report.RatioOf(*stats.Mean)); exact != "" && !stats.Mean.IsWhole() {
			mean.after = "(" + exact + ")"
		}
		facts = append(facts, mean)
	}
	if stats.SD != nil {
		facts = append(facts, fact{before: "sd", value: spaced(p.shortNumber(*stats.SD))})
	}
	if stats.Median != nil {
		facts = append(facts, fact{before: "median", value: p.edge(*stats.Median)})
	}
	l := p.listing(result)
	if stats.Mode != nil {
		facts = append(facts, fact{before: "mode", value: p.outcome(*stats.Mode), after: p.ties(l)})
	}
	if span := rangeOf(result); span != "" {
		facts = append(facts, fact{before: "range", value: span})
	} else if l != nil && len(facts) == 0 {
		count := fact{value: strconv.Itoa(l.Len(p.budget)), after: "outcomes"}
		if l.Plays > 0 {
			count.after += " seen"
		} else if l.HasRemainder() {
			count.before = "over"
		}
		facts = append(facts, count)
	}
	if l != nil && l.Counted {
		rolls := report.Ratio{Num: l.Total, Den: tenTo(0)}
		p.charge(rolls)
		facts = append(facts, fact{value: tidy(decimal(rolls, p.Digits)), after: "rolls"})
	}
	return facts
}

// ties says so if several outcomes are the likeliest, since the mode is only the lowest of them.
func (p *presenter) ties(l *report.Listing) string {
	if l == nil {
		return ""
	}
	most, count := new(big.Int), 0
	for _, weight := range l.Outcomes {
		p.budget.Charge(outcomeWork)
		if order := weight.Cmp(most); order > 0 {
			most, count = weight, 1
		} else if order == 0 {
			count++
		}
	}
	if count < 2 {
		return ""
	}
	return "(" + strconv.Itoa(count) + " tie)"
}

// spaced sets the mark of an approximate number off as a relation: "sd ≈ 2.85".
func spaced(number string) string { return strings.Replace(number, "≈", "≈ ", 1) }

// on returns the chance that a curve plots.
func (c Curve) on(cell report.Cell) report.Ratio {
	return [...]report.Ratio{cell.Exactly, cell.AtLeast, cell.AtMost}[c]
}

// curveFor returns the curve to plot: text and lists have no "at least".
func (p *presenter) curveFor(f *report.Folded) Curve {
	if f.Numeric || f.Ranked {
		return p.Curve
	}
	return Exactly
}

// headFor returns what to call the curve's chances in a table.
func (c Curve) headFor(f *report.Folded) string {
	if f.Ranked {
		return [...]string{"chance", "or better", "or worse"}[c]
	}
	return c.String()
}

// outcomeTables lists the outcomes, each in one column or else in a column for each of its fields.
func (p *presenter) outcomeTables(l *report.Listing, fields []report.Part) {
	f := report.Fold(p.budget, []*report.Listing{l}, p.Rows)
	if p.explainFolding(f); f.Numeric && l.Other != nil {
		p.footnotef("Other outcomes, which are not listed, have a chance of %s in all.", shortPercent(l.Chance(l.Other), p.Digits))
	}
	t := p.outcomeTable(l, f, fields)
	// A scrolling table that would open on nothing but its tail is put away, behind an overview.
	const negligible = 0.01
	if p.graphical && p.View == Auto && f.Numeric && len(f.Rows) > longestUnscrolled &&
		f.Rows[longestUnscrolled/2].Cells[0].AtMost.Float() < negligible {
		p.out.table(p.outcomeTable(l, report.Fold(p.budget, []*report.Listing{l}, longestUnscrolled), nil))
		t.caption, t.details = "All "+strconv.Itoa(len(f.Rows))+" rows", true
		if f.Grouped || f.Trimmed {
			t.caption = "In more detail"
		}
	}
	p.out.table(t)
}

func (p *presenter) outcomeTable(l *report.Listing, f *report.Folded, fields []report.Part) *grid {
	t, rows := p.labelledRows(f, fields), len(f.Rows)
	chances, lengths := make([]report.Ratio, rows), make([]float64, rows)
	for i, row := range f.Rows {
		chances[i], lengths[i] = row.Cells[0].Exactly, length(p.curveFor(f).on(row.Cells[0]))
		if row.Kind == report.Others { // the rest together could dwarf every bar
			lengths[i] = 0
		}
	}
	addCurve := func(curve Curve) {
		t.addTexts(column{head: curve.headFor(f)}, rows, func(row int) string { return p.percent(curve.on(f.Rows[row].Cells[0])) })
	}

	if p.View == Chart {
		addCurve(p.curveFor(f))
	} else {
		p.addFractions(t, "exact", chances, p.fractionsOf(l))
		addCurve(Exactly)
		p.addOneIn(t, chances)
		// One cumulative column leaves room for the bars on a phone.
		ordered, both := f.Numeric || f.Ranked, p.View == Table && (p.graphical || p.plain)
		if ordered && (both || p.Curve != AtMost) {
			addCurve(AtLeast)
		}
		if ordered && (both || p.Curve == AtMost) {
			addCurve(AtMost)
		}
	}
	if p.wantsBars() || p.graphical {
		lengths = shares(lengths)
		t.addColumn(column{bar: true}, rows, func(row int) cell { return cell{share: lengths[row]} })
	}
	return t
}

// labelledRows starts a table with the column of outcomes, or with a column for each of their fields.
func (p *presenter) labelledRows(f *report.Folded, fields []report.Part) *grid {
	t := &grid{keys: max(len(fields), 1), scrolls: true}
	for i, field := range fields {
		t.addColumn(column{head: field.Name, words: !field.Odds.IsNumeric()}, len(f.Rows), func(row int) cell {
			if !f.Rows[row].IsTail() {
				return cell{text: p.outcome(f.Rows[row].Low.Items()[field.Place])}
			} else if i == 0 {
				return cell{text: rowLabel(&f.Rows[row])}
			}
			return cell{}
		})
	}
	if fields != nil {
		return t
	}
	key := column{head: "total"}
	if !f.Numeric {
		key = column{head: "outcome", words: true}
	}
	t.addColumn(key, len(f.Rows), func(row int) cell { return cell{text: p.rowLabel(&f.Rows[row])} })
	return t
}

func (p *presenter) explainFolding(f *report.Folded) {
	var how string
	switch {
	case f.Grouped && f.Trimmed:
		how = "Totals are grouped by " + edge(f.Width) + " and the tails folded"
	case f.Grouped:
		how = "Totals are grouped by " + edge(f.Width)
	case f.Trimmed && f.Numeric:
		how = "The tails are folded"
	case f.Trimmed:
		how = "Only the likeliest outcomes have a row"
	default:
		return
	}
	p.footnotef("%s; :set rows %d lists them all.", how, f.Full)
}
