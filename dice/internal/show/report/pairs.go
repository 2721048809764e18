package report

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// mostPaired is the most results that are rolled against each other.
const mostPaired = 8

// PairsOf returns the chance that each result of a comparison beats each other, or nothing unless all are numeric and none is a sample.
// Where a table is not whole and exact, estimate gives the chance that result a stands in that relation to result b.
// It may be nil if every table is. The work grows with the tables, so callers make it optional.
func PairsOf(b *budget.Budget, r *Report, estimate func(relation value.Relation, a, b int) value.Value) []Pair {
	if r.Kind != Comparison || len(r.Results) > mostPaired ||
		slices.ContainsFunc(r.Results, func(result Result) bool { return result.numbers() == nil || result.Plays > 0 }) {
		return nil
	}
	var pairs []Pair
	for i := range r.Results {
		for j := i + 1; j < len(r.Results); j++ {
			x, y := &r.Results[i], &r.Results[j]
			pair := Pair{A: i, B: j}
			if x.isExact() && y.isExact() {
				pair.Greater, pair.Equal, pair.Less = duel(b, x.numbers(), y.numbers())
			} else {
				pair.Greater = estimate(value.Greater, i, j)
				pair.Equal = estimate(value.Equal, i, j)
				pair.Less = estimate(value.Less, i, j)
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// numbers returns the table of a numeric result, and otherwise nil.
func (r *Result) numbers() *dist.Dist {
	switch {
	case r.Value != nil && r.Value.IsNumber():
		return dist.Constant(*r.Value)
	case r.Odds != nil && r.Odds.Table != nil && r.Odds.Table.IsNumeric():
		return r.Odds.Table
	}
	return nil
}

// isExact reports whether the table of a numeric result is all of it, with exact outcomes and weights.
func (r *Result) isExact() bool {
	return r.numbers().IsExact() && (r.Odds == nil || r.Odds.Above == nil && r.Odds.Below == nil && !r.Odds.Approximate)
}

func duel(b *budget.Budget, x, y *dist.Dist) (greater, equal, less value.Value) {
	wins, ties := dist.Duel(b, x, y)
	total := value.BigInt(new(big.Int).Mul(x.Total(), y.Total()))
	greater = value.Div(value.BigInt(wins), total)
	equal = value.Div(value.BigInt(ties), total)
	return greater, equal, value.Sub(value.Int(1), value.Add(greater, equal))
}
