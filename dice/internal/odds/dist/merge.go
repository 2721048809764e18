package dist

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Comparing two rolls, or taking the greater, needs only to know how much of one
// lies below each outcome of the other. One merge gives that, where trying every
// pair would be quadratic.

// Compare returns the yes/no distribution of x r y.
func Compare(b *budget.Budget, r value.Relation, x, y *Dist) *Dist {
	f := func(u, v value.Value) value.Value { return value.Compare(r, u, v) }
	return merged(b, x, y, 1, f, func(out *Builder, _ value.Value, xHere, yHere, xBefore, yBefore *big.Int) {
		out.AddMul(value.Bool(r.Holds(1)), xHere, yBefore)
		out.AddMul(value.Bool(r.Holds(0)), xHere, yHere)
		out.AddMul(value.Bool(r.Holds(-1)), xBefore, yHere)
	})
}

// Max returns the distribution of the greater of x and y.
func Max(b *budget.Budget, x, y *Dist) *Dist { return merged(b, x, y, 1, value.Max, reached) }

// Min returns the distribution of the lesser of x and y.
func Min(b *budget.Budget, x, y *Dist) *Dist { return merged(b, x, y, -1, value.Min, reached) }

// reached counts the pairs in which one roll is v and the other does not pass it.
func reached(out *Builder, v value.Value, xHere, yHere, xBefore, yBefore *big.Int) {
	v = v.AsNumber()
	out.AddMul(v, xHere, yBefore)
	out.AddMul(v, xHere, yHere)
	out.AddMul(v, xBefore, yHere)
}

// merged visits the outcomes of both rolls in one direction; f gives the same answer for one pair.
func merged(b *budget.Budget, x, y *Dist, direction int, f func(u, v value.Value) value.Value,
	visit func(out *Builder, v value.Value, xHere, yHere, xBefore, yBefore *big.Int)) *Dist {
	if !(&Dist{values: x.values}).IsExact() || !(&Dist{values: y.values}).IsExact() {
		return Combine(b, x, y, f)
	}
	out := Builder{budget: b}
	at := func(d *Dist, i int) int {
		if direction < 0 {
			return len(d.weights) - 1 - i
		}
		return i
	}
	var xBefore, yBefore, zero big.Int
	for i, j := 0, 0; i < len(x.weights) || j < len(y.weights); {
		order := -1
		if i == len(x.weights) {
			order = 1
		} else if j < len(y.weights) {
			order = direction * value.Order(x.outcome(at(x, i)), y.outcome(at(y, j)))
		}
		var v value.Value
		xHere, yHere := &zero, &zero
		if order <= 0 {
			v, xHere = x.outcome(at(x, i)), &x.weights[at(x, i)]
			i++
		}
		if order >= 0 {
			v, yHere = y.outcome(at(y, j)), &y.weights[at(y, j)]
			j++
		}
		visit(&out, v, xHere, yHere, &xBefore, &yBefore)
		xBefore.Add(&xBefore, xHere)
		yBefore.Add(&yBefore, yHere)
	}
	for _, e := range x.open {
		for v, weight := range y.All() {
			out.AddMul(f(e.Outcome, v), e.Weight, weight)
		}
	}
	for _, e := range y.open {
		for u, weight := range x.Settled() {
			out.AddMul(f(u, e.Outcome), e.Weight, weight)
		}
	}
	d := out.Dist()
	d.counted = x.counted && y.counted
	return d
}

// Duel returns the weights, over the product of the totals, with which x is
// greater than and equal to y. Both have only exact numbers; see IsExact.
func Duel(b *budget.Budget, x, y *Dist) (greater, equal *big.Int) {
	greater, equal = new(big.Int), new(big.Int)
	merged(b, x, y, 1, nil, func(_ *Builder, _ value.Value, xHere, yHere, _, yBefore *big.Int) {
		b.Charge(2 * poly.MulCost(xHere, yBefore))
		poly.AddMul(greater, xHere, yBefore)
		poly.AddMul(equal, xHere, yHere)
	})
	return greater, equal
}
