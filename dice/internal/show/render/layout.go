package render

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// layout is one way to show the results of a report. Every format for people starts from the same one.
type layout interface {
	// show says it all on the presenter's medium.
	show(p *presenter)
	// figure returns the chart, or nil if there is nothing to draw.
	figure(p *presenter) chart.Figure
	// sheet returns the one table that a spreadsheet gets.
	sheet(p *presenter) *grid
}

// chooseLayout goes by the shape of the results, and then by the chart setting.
func (p *presenter) chooseLayout() layout {
	results := p.report.Results
	switch {
	case p.report.Kind == report.Rolled:
		return rollsLayout{}
	case areRecords(results) || p.plain && isRecord(results[0].Value) && len(results) == 1:
		return recordsLayout{}
	case len(results) == 1 && results[0].Odds == nil && p.report.Kind != report.Sweep:
		return answerLayout{}
	case !hasOdds(results) && p.study.isGrid():
		return gridLayout{}
	case !hasOdds(results):
		return fixedLayout{}
	}
	if bands := p.bandsLayout(); bands != nil {
		return bands
	}
	if len(results) == 1 {
		return p.singleLayout(&results[0])
	}
	if p.isTrend() {
		return trendLayout{}
	}
	return comparisonLayout{}
}

// singleLayout chooses for one roll, by the parts of its outcomes.
func (p *presenter) singleLayout(result *report.Result) layout {
	parts := result.Parts(p.budget)
	varying := varyingParts(parts)
	if len(varying) == 0 {
		return distributionLayout{}
	}
	isRecord := result.Odds.Table.First().Kind() == value.RecordKind
	switch {
	case len(varying) == 2 && (isRecord || len(parts) == 2) && p.Chart != Bars:
		return crossLayout{parts, varying[0], varying[1]}
	case len(varying) > 1 || isRecord:
		return partsLayout{parts}
	}
	return distributionLayout{}
}

func hasOdds(results []report.Result) bool {
	return slices.ContainsFunc(results, func(result report.Result) bool { return result.Odds != nil })
}

func every[T any](all []T, holds func(*T) bool) bool {
	for i := range all {
		if !holds(&all[i]) {
			return false
		}
	}
	return true
}
