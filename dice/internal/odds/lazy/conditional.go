package lazy

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// conditional is a roll that is thrown out, by a given, except with some chance.
// It exists only between the cases of that let, so it can only be mixed and Kept.
type conditional struct {
	result Result
	kept   *big.Rat
}

// Rejected is a case that a given throws out.
var Rejected = Of(&conditional{})

func (*conditional) Describe() string { return "a roll" }
func (c *conditional) Traits() Traits { return Varies | c.result.Traits() }

func (*conditional) Total(*budget.Budget) Result { panic("lazy: a conditional has left its let") }

func (c *conditional) Outcomes(b *budget.Budget) *dist.Dist { return c.Total(b).Outcomes(b) }

// Kept returns the cases of r that were not Rejected, if there are any.
func (r Result) Kept() (Result, bool) {
	if c, ok := r.form.(*conditional); ok {
		return c.result, r != Rejected
	}
	return r, true
}

// condition weighs each part by the chance that it is kept.
func (x *Mixer) condition(parts []part) Result {
	if len(parts) == 0 {
		return Rejected
	}
	common, total := big.NewInt(1), new(big.Int).Set(&x.rejected)
	for _, p := range parts {
		total.Add(total, p.weight)
		if c, ok := p.result.form.(*conditional); ok {
			common = LCM(common, c.kept.Denom())
		}
	}
	total.Mul(total, common)
	kept, keptWeight := Mixer{budget: x.budget}, new(big.Int)
	for _, p := range parts {
		weight := new(big.Int).Mul(p.weight, common)
		if c, ok := p.result.form.(*conditional); ok {
			p.result = c.result
			weight.Mul(weight.Quo(weight, c.kept.Denom()), c.kept.Num())
		}
		if len(parts) == 1 {
			return Of(&conditional{p.result, new(big.Rat).SetFrac(weight, total)})
		}
		keptWeight.Add(keptWeight, weight)
		kept.Add(weight, p.result)
	}
	return Of(&conditional{kept.Result(false), new(big.Rat).SetFrac(keptWeight, total)})
}

// LCM returns the least common multiple.
func LCM(a, b *big.Int) *big.Int {
	multiple := new(big.Int).GCD(nil, nil, a, b)
	return multiple.Mul(multiple.Quo(b, multiple), a)
}
