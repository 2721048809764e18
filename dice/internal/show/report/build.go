package report

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/sample"
)

// New returns the report of a statement, without its pairs. Results are in loop order: the first axis outermost
// and the items innermost. Items names each item for all settings of the loops.
func New(items []string, axes []Axis, results []Result) *Report {
	r := &Report{Kind: Comparison, Items: len(items), Axes: axes, Results: results}
	for i := range results {
		results[i].Item = items[i%len(items)]
	}
	isNoNumber := func(result Result) bool {
		_, isNumber := result.Number()
		return !isNumber
	}
	switch {
	case len(axes) > 0 && !slices.ContainsFunc(results, isNoNumber):
		r.Kind = Sweep
	case len(results) == 1:
		r.Kind = Single
	}
	return r
}

// ResultOf returns a finite distribution as a chance if it is yes/no, as a value if it is fixed, and else as odds.
func ResultOf(b *budget.Budget, d *dist.Dist) Result {
	if d.IsYesNo() {
		yes, _ := d.Chance()
		chance := value.Rat(yes)
		return Result{Chance: &chance}
	}
	if v, isFixed := d.Fixed(); isFixed {
		return Result{Value: &v}
	}
	return Result{Odds: OddsOf(b, d)}
}

// OddsOf returns a finite distribution as odds, whatever its outcomes. Nil stands for a die without faces.
func OddsOf(b *budget.Budget, d *dist.Dist) *Odds {
	if d == nil {
		return &Odds{Empty: true}
	}
	odds := &Odds{Table: d}
	if moments, isNumeric := d.Moments(b); isNumeric {
		odds.Stats.SetMoments(moments, true, true)
		odds.Stats.SetLandmarks(b, d)
	}
	return odds
}

// SetMoments fills in the mean, and the variance and sd, each if it is known and has its digits.
func (s *Stats) SetMoments(moments dist.Moments, meanKnown, varianceKnown bool) {
	if meanKnown {
		s.Mean = ifCertain(Presentable(moments.Mean))
	}
	if varianceKnown {
		s.Variance = ifCertain(Presentable(moments.Variance))
		s.SD = ifCertain(Presentable(value.Sqrt(value.Max(moments.Variance, value.Int(0)))))
	}
}

// SetLandmarks fills in the extremes, median and mode of a numeric d, each if no open outcome could change it.
func (s *Stats) SetLandmarks(b *budget.Budget, d *dist.Dist) {
	s.Min = ifCertain(d.Extreme(value.Less))
	s.Max = ifCertain(d.Extreme(value.Greater))
	s.Median = ifCertain(d.Median(b))
	s.Mode = ifCertain(d.Mode(b))
}

func ifCertain(v value.Value, certain bool) *value.Value {
	if !certain {
		return nil
	}
	return &v
}

// Presentable reports whether each approximate number in v has its digits, and centres on 0 a number that is 0 to them.
func Presentable(v value.Value) (value.Value, bool) {
	switch {
	case v.IsEstimate():
		return v, true
	case v.IsNearZero(ApproximateDigits):
		reach := value.Abs(v).Span().Hi
		return value.Approx(new(big.Rat).Neg(reach), reach), true
	case v.Kind() == value.ApproxKind:
		return v, v.Holds(ApproximateDigits)
	case v.IsNumber() || v.Kind() == value.TextKind:
		return v, true
	}
	return v, !slices.ContainsFunc(v.Items(), func(item value.Value) bool {
		_, holds := Presentable(item)
		return !holds
	})
}

// SampleOf returns what was seen in some plays.
func SampleOf(b *budget.Budget, seen *dist.Dist) Result {
	r := Result{Plays: sample.Plays(seen)}
	if seen = seen.AsShown(b); seen.IsYesNo() {
		r.Chance = new(sample.Truth(seen))
		return r
	}
	r.Odds = &Odds{Table: seen, Approximate: true}
	if !seen.IsNumeric() {
		return r
	}
	variance := sample.Variance(b, seen)
	r.Odds.Stats = Stats{
		Min: new(seen.First()), Max: new(seen.Last()), Mean: new(sample.Mean(b, seen)), Variance: &variance, SD: new(value.Sqrt(variance)),
		Median: ifCertain(sample.Quantile(seen, 0.5)), Mode: ifCertain(sample.Mode(seen)),
	}
	return r
}

// SolvedOf returns a game that has been solved on a graph of its states.
func SolvedOf(b *budget.Budget, solved *decimal.Odds) Result {
	own := *solved
	switch own.Dist = solved.AsShown(b); {
	case own.Slack == nil:
		return ResultOf(b, own.Dist)
	case own.IsYesNo():
		return Result{Chance: new(own.Chance())}
	}
	odds := &Odds{Approximate: true, Slack: own.Slack, Digits: int(-math.Log10(2 * max(own.Error, decimal.Unit)))}
	if odds.Table = own.WithoutOpen(); len(own.Open()) > 0 {
		odds.Other = own.OpenWeight()
	}
	if moments, known := own.Moments(b); known {
		sharp := func(v value.Value) *value.Value { return ifCertain(v, v.Holds(decimal.Digits-3)) }
		odds.Stats = Stats{
			Mean: sharp(moments.Mean), Variance: sharp(moments.Variance), SD: sharp(value.Sqrt(value.Max(moments.Variance, value.Int(0)))),
			Min: new(own.First()), Max: new(own.Last()),
		}
	}
	if floor := own.Floor(b); own.Last().IsNumber() {
		odds.Stats.Median, odds.Stats.Mode = ifCertain(floor.Median(b)), ifCertain(floor.Mode(b))
	}
	return Result{Odds: odds}
}
