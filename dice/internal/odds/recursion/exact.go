package recursion

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/linear"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// fraction is an exact number.
type fraction struct{ value.Value }

func fractionOf(v value.Value) fraction     { return fraction{v.AsNumber()} }
func (x fraction) plus(y fraction) fraction { return fraction{value.Add(x.Value, y.Value)} }

func (x fraction) times(y fraction) fraction { return fraction{value.Mul(x.Value, y.Value)} }

// exactSystem is a system in integers. Its unknowns are those of the formulas times common, which spares every gcd.
type exactSystem struct {
	budget   *budget.Budget
	unknowns []exactUnknown
	common   *big.Int

	// The solution under the latest choices.
	numerators  []big.Int
	denominator *big.Int
}

type exactUnknown struct {
	options []exactOption
	sense   int
}

// exactOption is an option times total.
type exactOption struct {
	option[*big.Int]
	total *big.Int
}

func lcm(b *budget.Budget, x, y *big.Int) *big.Int {
	b.Charge(100 + poly.MulCost(x, y)/4)
	if new(big.Int).Rem(x, y).Sign() == 0 {
		return x
	}
	missing, _ := poly.Cofactors(x, y)
	return missing.Mul(missing, x)
}

// numeratorOver returns r times a multiple of its denominator.
func numeratorOver(r *big.Rat, multiple *big.Int) *big.Int {
	n := new(big.Int).Quo(multiple, r.Denom())
	return n.Mul(n, r.Num())
}

func newExactSystem(b *budget.Budget, s system[fraction]) *exactSystem {
	x := &exactSystem{budget: b, unknowns: make([]exactUnknown, len(s)), common: one}
	for _, u := range s {
		for _, o := range u.options {
			x.common = lcm(b, x.common, o.constant.Rat().Denom())
		}
	}
	for i, u := range s {
		x.unknowns[i].sense = u.sense
		for _, o := range u.options {
			whole := exactOption{total: one}
			for _, t := range o.terms {
				whole.total = lcm(b, whole.total, t.factor.Rat().Denom())
			}
			for _, t := range o.terms {
				whole.terms = append(whole.terms, term[*big.Int]{t.unknown, numeratorOver(t.factor.Rat(), whole.total)})
			}
			b.Charge(poly.MulCost(x.common, x.common) / 4)
			whole.constant = numeratorOver(o.constant.Rat(), x.common)
			whole.constant.Mul(whole.constant, whole.total)
			x.unknowns[i].options = append(x.unknowns[i].options, whole)
		}
	}
	return x
}

// solve returns nil if it finds no solution from those choices on, or one at which the weight of the calls does not die out.
func (x *exactSystem) solve(choices []int) func(call int) value.Value {
	if !x.improve(choices) || !x.diesOut(choices) {
		return nil
	}
	numerators, denominator := x.numerators, new(big.Int).Mul(x.denominator, x.common)
	return func(call int) value.Value { return value.Rat(new(big.Rat).SetFrac(&numerators[call], denominator)) }
}

// mostImprovements stops choices that go round, as those of two opponents can.
const mostImprovements = 100

// improve is policy iteration: it solves for the choices, and changes those that another option beats, until none is beaten.
func (x *exactSystem) improve(choices []int) bool {
	for range mostImprovements {
		if !x.solveFor(choices) {
			return false
		}
		changed := false
		for i, u := range x.unknowns {
			lead, leadTotal := new(big.Int), one
			for k, o := range u.options {
				if k == choices[i] {
					continue
				}
				if gain := x.gain(i, o); new(big.Int).Mul(gain, leadTotal).Cmp(new(big.Int).Mul(lead, o.total)) == u.sense {
					choices[i], lead, leadTotal, changed = k, gain, o.total, true
				}
			}
		}
		if !changed {
			return true
		}
	}
	return false
}

func (x *exactSystem) solveFor(choices []int) (ok bool) {
	equations := make([]linear.Equation, len(x.unknowns))
	for i, u := range x.unknowns {
		o := u.options[choices[i]]
		x.budget.Charge(100 * len(o.terms))
		equations[i].Constant.Set(o.constant)
		equations[i].Factor(i).Set(o.total)
		for _, t := range o.terms {
			factor := equations[i].Factor(t.unknown)
			factor.Sub(factor, t.factor)
		}
	}
	x.numerators, x.denominator, ok = linear.Solve(x.budget, equations)
	return ok
}

// gain returns how far an option is above unknown i, times the denominator and the option's total.
func (x *exactSystem) gain(i int, o exactOption) *big.Int {
	var product big.Int
	x.budget.Charge(poly.MulCost(o.constant, x.denominator) + len(o.terms)*poly.MulCost(o.total, &x.numerators[i]))
	gain := new(big.Int).Mul(o.constant, x.denominator)
	for _, t := range o.terms {
		gain.Add(gain, product.Mul(t.factor, &x.numerators[t.unknown]))
	}
	return gain.Sub(gain, product.Mul(o.total, &x.numerators[i]))
}

// diesOut reports whether the weight of the calls that have not returned shrinks to 0, whichever of the
// best options are taken. It does just if the most that all calls together can weigh is finite.
// That is a system of the same kind, and one with no negative factor is finite just if it can be solved.
func (x *exactSystem) diesOut(choices []int) bool {
	weights := exactSystem{budget: x.budget, unknowns: make([]exactUnknown, len(x.unknowns))}
	for i, u := range x.unknowns {
		weights.unknowns[i].sense = 1
		for k, o := range u.options {
			if k != choices[i] && x.gain(i, o).Sign() != 0 {
				continue
			}
			weight := exactOption{option[*big.Int]{constant: o.total}, o.total}
			for _, t := range o.terms {
				weight.terms = append(weight.terms, term[*big.Int]{t.unknown, new(big.Int).Abs(t.factor)})
			}
			weights.unknowns[i].options = append(weights.unknowns[i].options, weight)
		}
	}
	return weights.improve(make([]int, len(x.unknowns)))
}
