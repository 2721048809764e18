package dist

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Compound returns the sum of a random number of rolls of die. The settled
// outcomes of count are small integers, none negative.
func Compound(b *budget.Budget, count, die *Dist) *Dist {
	if die.HasTruths() {
		die = Map(b, die, value.Value.AsNumber)
	}
	sum := hornerCompound(b, count, die)
	if sum == nil {
		sum = mixedCompound(b, count, die)
	}
	if len(sum.open) == 0 {
		return sum
	}
	n, countKnown := count.Moments(b)
	x, dieKnown := die.Moments(b)
	if !countKnown || !dieKnown {
		return sum
	}
	return sum.WithMoments(x.Repeated(n))
}

// hornerCompound evaluates Σ wₙ·Aⁿ by Horner's rule, which multiplies only by the
// small weights of the die A. It returns nil unless the die has close integer faces.
func hornerCompound(b *budget.Budget, count, die *Dist) *Dist {
	step, ok := die.lattice()
	if !ok || len(die.open)+len(count.open) > 0 {
		return nil
	}
	lo, hi := die.ends()
	fewest, most := count.ends()
	stride := max(value.WordGCD(step, lo), 1)
	rolls := float64(most - fewest)
	length := rolls * float64(max(hi, 0)-min(lo, 0)) / float64(stride)
	if rolls*float64(max(-lo, hi)) > denseBound || length > 16*rolls*float64(die.Size()) {
		return nil
	}
	words := (rolls*value.Log2(die.total) + value.Log2(count.total)) / 64
	budget.Outcomes(length)
	b.Reserve(2 * length * (poly.CoefficientSize + 8*words))
	b.Expect(rolls * length * (10 + words/2))

	multiplier := poly.NewMultiplier(die.spread(stride))
	weights := count.spread(1)
	window, scale := poly.Window{Limit: poly.NoLimit}, big.NewInt(1)
	for n := len(weights) - 1; n >= 0; n-- {
		window.Times(b, multiplier, int(lo/stride))
		window.AddMul(0, &weights[n], scale)
		if n > 0 {
			scale.Mul(scale, die.total)
		}
	}
	extra := FromPoly(int64(window.Lo)*stride, stride, window.Poly, scale.Mul(scale, count.total), value.Value{})
	return Sum(b, Term{extra, 1}, Term{die, int(fewest)})
}

func mixedCompound(b *budget.Budget, count, die *Dist) *Dist {
	mixer := NewMixer(b)
	sum, rolled := Constant(die.First().Zero()), 0
	for v, weight := range count.Settled() {
		n, _ := v.Int64()
		if rolled == 0 && n > 0 {
			sum = Sum(b, Term{die, int(n)})
		} else {
			sum = Sum(b, Term{sum, 1}, Term{die, int(n) - rolled})
		}
		rolled = int(n)
		mixer.Add(weight, sum)
	}
	for _, e := range count.open {
		if die.IsNumeric() {
			mixer.AddValue(e.Weight, value.Mul(e.Outcome, die.Hull()))
		} else {
			mixer.AddValue(e.Weight, e.Outcome.Blur())
		}
	}
	return mixer.Dist(false)
}
