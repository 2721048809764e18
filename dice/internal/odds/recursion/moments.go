package recursion

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// moments returns nil unless every mean and variance is finite, and those of the stops are known.
//
// With each call taken as 0, a body has the moments of all that is not a call. A link of chance p then
// adds p·scale·E[X] to its mean, and p·scale·(scale·E[X²] + 2·shift·E[X]) to the mean of its square.
func (a *added) moments() func(call int) dist.Moments {
	b, n := a.group.Budget, len(a.links)
	means, squares, chances := make([]value.Value, n), make([]value.Value, n), make([][]value.Value, n)
	for call, links := range a.links {
		var known bool
		means[call], squares[call], known = a.powersAt(call, -1)
		if !known {
			return nil
		}
		total := value.BigInt(a.total(call))
		for _, l := range links {
			b.Charge(2000)
			chance := value.Div(value.BigInt(l.weight), total)
			chances[call] = append(chances[call], chance)
			means[call] = value.Add(means[call], value.Mul(value.Mul(chance, l.scale), value.Awaited(l.call)))
		}
	}
	solved, _ := solveFormulas(b, means, 0)
	if solved == nil {
		return nil
	}
	for call := range means {
		means[call] = solved(call)
		b.Charge(means[call].Cost())
	}
	for call, links := range a.links {
		crosses := a.crossesOfTails(call, squares[call], chances[call])
		if crosses == nil {
			return nil
		}
		for i, l := range links {
			b.Charge(4 * means[l.call].Cost())
			share := value.Mul(chances[call][i], l.scale)
			cross, measured := crosses[l.call]
			if measured {
				crosses[l.call] = value.Int(0)
			} else {
				cross = value.Mul(share, value.Add(l.shift, l.shift))
			}
			gain := value.Add(value.Mul(value.Mul(share, l.scale), value.Awaited(l.call)), value.Mul(cross, means[l.call]))
			squares[call] = value.Add(squares[call], gain)
		}
	}
	square, _ := solveFormulas(b, squares, 0)
	if square == nil {
		return nil
	}
	return func(call int) dist.Moments {
		return dist.Moments{Mean: means[call], Variance: value.Sub(square(call), value.Mul(means[call], means[call]))}
	}
}

// crossesOfTails returns Σ 2·p·scale·shift over the links to each call to which a tail is added, or nil if it cannot.
// The links do not show the mean of a tail. But with that call at 1, the mean square gains this and Σ p·scale².
func (a *added) crossesOfTails(call int, atZero value.Value, chances []value.Value) map[int]value.Value {
	b, crosses := a.group.Budget, map[int]value.Value{}
	for _, l := range a.links[call] {
		if _, done := crosses[l.call]; done || !l.shift.IsOpen() {
			continue
		}
		_, atOne, known := a.powersAt(call, l.call)
		if !known {
			return nil
		}
		cross := value.Sub(atOne, atZero)
		for i, other := range a.links[call] {
			b.Charge(1000)
			if other.call == l.call {
				cross = value.Sub(cross, value.Mul(chances[i], value.Mul(other.scale, other.scale)))
			}
		}
		crosses[l.call] = cross
	}
	return crosses
}

// powersAt returns the mean of a body and of its square, with one call taken as 1 and the others as 0.
func (a *added) powersAt(call, atOne int) (mean, square value.Value, known bool) {
	b := a.group.Budget
	own, known := a.group.Rerun(call, func(callee int) *dist.Dist {
		return dist.Constant(value.Bool(callee == atOne).AsNumber())
	}).Totals(b).Moments(b)
	if !known || own.Mean.IsOpen() || own.Variance.IsOpen() {
		return mean, square, false
	}
	return own.Mean, value.Add(own.Variance, value.Mul(own.Mean, own.Mean)), true
}

func (a *added) total(call int) *big.Int {
	total := new(big.Int)
	if a.stops[call] != nil {
		total.Set(a.stopWeights[call])
	}
	for _, l := range a.links[call] {
		total.Add(total, l.weight)
	}
	return total
}
