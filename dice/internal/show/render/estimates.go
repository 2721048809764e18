package render

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Every figure from a sample has its interval, and only the digits that mean something.

// spellEstimate is for a number. What is a share of the plays is spelled by spellShare.
func spellEstimate(r report.Ratio) string {
	low, high := r.Interval()
	return value.SpellEstimate(new(big.Rat).SetFrac(r.Num, r.Den), low, high, "")
}

// spellShare never says 0% or 100%.
func spellShare(r report.Ratio) string {
	low, high := r.Interval()
	below, above := r.Reach()
	hundredfold := func(x *big.Rat) *big.Rat { return new(big.Rat).Mul(x, big.NewRat(100, 1)) }
	// bound rounds outwards, to one digit.
	bound := func(reach float64) (rounded float64, places int) {
		places = max(-int(math.Floor(math.Log10(100*reach))), 0)
		return math.Ceil(reach*math.Pow10(places+2)) / math.Pow10(places), places
	}
	switch {
	case r.Num.Sign() == 0 && above > 0:
		most, places := bound(above)
		return fmt.Sprintf("under %.*f%%", places, most)
	case r.Num.Cmp(r.Den) == 0 && below > 0:
		most, places := bound(below)
		return fmt.Sprintf("over %.*f%%", places, 100-most)
	}
	return value.SpellEstimate(hundredfold(new(big.Rat).SetFrac(r.Num, r.Den)), hundredfold(low), hundredfold(high), "%")
}

// playsOf says how many plays the results rest on, or returns "" if none is an estimate.
func playsOf(results []report.Result) string {
	var plays []int
	for _, r := range results {
		if r.Plays > 0 {
			plays = append(plays, r.Plays)
		}
	}
	switch {
	case plays == nil:
		return ""
	case slices.Min(plays) == slices.Max(plays):
		return source.Thousands(plays[0]) + " plays"
	}
	return source.Thousands(slices.Min(plays)) + " to " + source.Thousands(slices.Max(plays)) + " plays"
}

// intervalText spells the ends of an interval for JSON and CSV.
func intervalText(r report.Ratio) (low, high string) {
	spell := func(x *big.Rat) string { return csvDecimal(report.RatioOf(value.Rat(x))) }
	below, above := r.Interval()
	return spell(below), spell(above)
}

// verdictOfSamples calls one mean the highest only on a gap that would decide a comparison.
func verdictOfSamples(byMean []contender) string {
	best := byMean[0].Stats().Mean.Span()
	if slices.ContainsFunc(byMean[1:], func(rival contender) bool { return best.Overlaps(rival.Stats().Mean.Span()) }) {
		return "Which has the highest mean is too close to call on these plays."
	}
	return byMean[0].name + " has the highest mean."
}

// InBrief spells the first few results of a sample, each on a line, and how many plays they rest on.
func InBrief(b *budget.Budget, r *report.Report) (lines []string, plays string) {
	const mostLines, mostOutcomes, width = 8, 3, 70
	p := newPresenter(b, r, Options{Width: width}, mostLines)
	for _, result := range r.Results[:min(len(r.Results), mostLines)] {
		var text string
		switch number, isNumber := result.Number(); {
		case isNumber && result.IsChance():
			text = p.percent(report.RatioOf(number))
		case result.Value != nil:
			text, _ = spellWithin(*result.Value, width, p.shortNumber)
		case result.Odds.Stats.Mean != nil:
			text = "mean " + p.shortNumber(*result.Odds.Stats.Mean)
		case result.Odds.Table != nil:
			var seen []dist.Entry
			for v, weight := range result.Odds.Table.Settled() {
				seen = append(seen, dist.Entry{Outcome: v, Weight: weight})
			}
			slices.SortStableFunc(seen, func(x, y dist.Entry) int { return y.Weight.Cmp(x.Weight) })
			var commonest []string
			for _, e := range seen[:min(len(seen), mostOutcomes)] {
				share := report.Ratio{Num: e.Weight, Den: result.Odds.Table.Total(), Approximate: true, Plays: result.Plays}
				commonest = append(commonest, shorten(p.outcome(e.Outcome), width/3)+" "+p.percent(share))
			}
			if text = strings.Join(commonest, ", "); len(seen) > mostOutcomes {
				text += ", …"
			}
		}
		if len(r.Results) > 1 {
			text = shorten(result.Label, width/2) + ": " + text
		}
		lines = append(lines, source.Printable(text))
	}
	if len(r.Results) > mostLines {
		lines = append(lines, "…")
	}
	return lines, playsOf(r.Results)
}
