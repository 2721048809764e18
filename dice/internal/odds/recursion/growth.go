package recursion

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// growth returns a way to bound the results of the group's calls, or nil if their formulas do not show them.
func (g *Group) growth() func(*budget.Budget) growth.Size {
	calls, size := make([][]growth.Way, len(g.Bodies)), growth.Size{Count: growth.AtMost(1)}
	known, isNegative := true, false
	magnitude := func(v value.Value) float64 {
		own := growth.Of(v)
		most, isBounded := own.Abs().Most()
		known, isNegative = known && isBounded, isNegative || own.Down != growth.Bound{}
		size.Count = size.Count.Or(own.Count)
		size.HasFractions, size.IsCompound = size.HasFractions || own.HasFractions, size.IsCompound || own.IsCompound
		return most
	}
	var add func(way *growth.Way, v value.Value, factor float64)
	add = func(way *growth.Way, v value.Value, factor float64) {
		g.Budget.Charge(200)
		switch {
		case !v.IsFormula():
			way.Fixed += factor * magnitude(v)
		case v.Operation() == value.Returned:
			way.Calls, way.Factors = append(way.Calls, v.Call()-g.First), append(way.Factors, factor)
		case v.Operation() == value.Scaled:
			add(way, v.Items()[1], factor*magnitude(v.Items()[0]))
		default: // a mean, the greatest and the least are all within the sum
			size.HasFractions = size.HasFractions || v.Operation() == value.Averaged
			for _, operand := range v.Items() {
				add(way, operand, factor)
			}
		}
	}
	for call, body := range g.Bodies {
		for v, weight := range body.All() {
			way := growth.Way{Chance: math.Exp2(value.Log2(weight)-value.Log2(body.Total())) + 1e-300}
			add(&way, v, 1)
			calls[call] = append(calls[call], way)
			if v.IsUnknown() && !v.IsFormula() || slices.ContainsFunc(way.Calls, func(callee int) bool { return callee >= len(g.Bodies) }) {
				return nil
			}
		}
	}
	if size.IsCompound {
		return nil
	}
	if !known {
		return countOf(calls)
	}
	return func(b *budget.Budget) growth.Size {
		if size.Up == (growth.Bound{}) {
			size.Up = growth.OfCalls(b, calls)
		}
		if isNegative {
			size.Down = size.Up
		}
		return size
	}
}

// withGrowth gives the tables of a solution a bound on what they leave open.
func (g *Group) withGrowth(s Solution) Solution {
	if !s.Has(0) || !s.Answer(0).Deepens {
		return s
	}
	size, answer, calls := g.growth(), s.Answer, len(g.Bodies)
	s.Answer = func(call int) Answer {
		a := answer(call)
		if table := a.Table; size != nil && call < calls {
			a.Table = func(b *budget.Budget) *dist.Dist { return table(b).WithGrowth(size) }
		}
		return a
	}
	return s
}

// countOf covers only the number of calls, if no way makes more than one.
func countOf(calls [][]growth.Way) func(*budget.Budget) growth.Size {
	again := 0.0
	for _, ways := range calls {
		own := 0.0
		for _, way := range ways {
			if len(way.Calls) > 1 {
				return nil
			}
			own += way.Chance * float64(len(way.Calls))
		}
		again = max(again, own*(1+1e-9))
	}
	if again >= 1 {
		return nil
	}
	size := growth.Unknown
	size.Calls = new(growth.Geometric(1, -1/math.Log(again)))
	return func(*budget.Budget) growth.Size { return size }
}
