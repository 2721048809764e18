package recursion

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

var one = big.NewInt(1)

// halfWaiting returns the roll that is d half of the time, and otherwise has not returned.
// A body that rolls the call twice then settles less often than one that rolls it once.
func halfWaiting(b *budget.Budget, d *dist.Dist) *dist.Dist {
	mixer := dist.NewMixer(b)
	mixer.Add(one, d)
	mixer.Add(one, waiting)
	return mixer.Dist(false)
}

// sameSettled reports whether two rolls have the same settled outcomes, with the same chances.
func sameSettled(b *budget.Budget, x, y *dist.Dist) bool {
	var rows []dist.Entry
	for v, weight := range x.Settled() {
		rows = append(rows, dist.Entry{Outcome: v, Weight: weight})
	}
	xScale, yScale := poly.Cofactors(x.Total(), y.Total())
	var left, right big.Int
	for v, weight := range y.Settled() {
		b.Charge(v.Cost() + 2*poly.MulCost(weight, yScale))
		if len(rows) == 0 || !sameOutcome(v, rows[0].Outcome) || left.Mul(rows[0].Weight, xScale).Cmp(right.Mul(weight, yScale)) != 0 {
			return false
		}
		rows = rows[1:]
	}
	return len(rows) == 0
}

func sameOutcome(v, w value.Value) bool {
	if v.Kind() == value.ApproxKind && w.IsNumber() || w.Kind() == value.ApproxKind && v.IsNumber() {
		return v.Span().Overlaps(w.Span())
	}
	return value.Order(v, w) == 0
}
