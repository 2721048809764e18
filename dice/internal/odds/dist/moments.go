package dist

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Moments are the mean and variance of a roll.
type Moments struct{ Mean, Variance value.Value }

// Plus returns the moments of the sum of two independent rolls.
func (m Moments) Plus(n Moments) Moments {
	return Moments{value.Add(m.Mean, n.Mean), value.Add(m.Variance, n.Variance)}
}

// Times returns the moments of the sum of n independent rolls.
func (m Moments) Times(n value.Value) Moments {
	return Moments{value.Mul(m.Mean, n), value.Mul(m.Variance, n)}
}

// Repeated returns the moments of the sum of a random number of rolls, by Wald's identities.
func (m Moments) Repeated(count Moments) Moments {
	return m.Times(count.Mean).Plus(Moments{Variance: value.Mul(count.Variance, value.Mul(m.Mean, m.Mean))})
}

// powerSums are the means of a roll and of its square.
type powerSums [2]value.Value

func (m Moments) sums() powerSums {
	return powerSums{m.Mean, value.Add(m.Variance, value.Mul(m.Mean, m.Mean))}
}

func (s powerSums) moments() Moments {
	if s[0].IsFormula() {
		return Moments{s[0], value.Circular()}
	}
	return Moments{s[0], value.Sub(s[1], value.Mul(s[0], s[0]))}
}

// Moments returns the moments, if d is numeric and they do not depend on what is open.
func (d *Dist) Moments(b *budget.Budget) (Moments, bool) {
	switch {
	case d.moments != nil:
		return *d.moments, true
	case d.IsUnbounded() || !d.IsNumeric():
		return Moments{}, false
	}
	return d.listedSums(b).moments(), true
}

// SettledMoments returns the moments that a numeric d would have if its open outcomes were 0.
func (d *Dist) SettledMoments(b *budget.Budget) Moments { return d.settledSums(b).moments() }

func (d *Dist) settledSums(b *budget.Budget) powerSums {
	// Small integers are summed apart, without a fraction or an allocation each.
	var positive, negative, squares, size big.Int
	var fractions fractionSums
	var sums powerSums
	for v, weight := range d.Settled() {
		b.Charge(3 * (v.Cost() + len(weight.Bits())))
		if n, ok := v.Int64(); ok && -1<<31 < n && n < 1<<31 {
			side := &positive
			if n < 0 {
				side = &negative
			}
			poly.AddMul(side, weight, size.SetInt64(max(n, -n)))
			poly.AddMul(&squares, weight, size.SetInt64(n*n))
			continue
		}
		if v.IsExact() {
			fractions.add(b, v.Rat(), weight)
			continue
		}
		share := value.Mul(v, value.BigInt(weight))
		sums = powerSums{value.Add(sums[0], share), value.Add(sums[1], value.Mul(share, v))}
		b.Charge(sums[1].Cost())
	}
	if fractions.common != nil {
		b.Charge(40 * poly.MulCost(fractions.common, fractions.common))
		common := value.BigInt(fractions.common)
		sums[0] = value.Add(sums[0], value.Div(value.BigInt(&fractions.sum), common))
		sums[1] = value.Add(sums[1], value.Div(value.BigInt(&fractions.squares), value.Mul(common, common)))
	}
	total := value.BigInt(d.total)
	b.Charge(20 * poly.MulCost(d.total, d.total))
	return powerSums{
		value.Div(value.Add(sums[0], value.BigInt(positive.Sub(&positive, &negative))), total),
		value.Div(value.Add(sums[1], value.BigInt(&squares)), total),
	}
}

// fractionSums adds fractions over a common denominator, and their squares over its square, which spares a gcd for each.
type fractionSums struct {
	common       *big.Int
	sum, squares big.Int
}

func (s *fractionSums) add(b *budget.Budget, r *big.Rat, weight *big.Int) {
	if s.common == nil {
		s.common = r.Denom()
	}
	share, rest := new(big.Int).QuoRem(s.common, r.Denom(), new(big.Int))
	if rest.Sign() != 0 {
		var missing *big.Int
		missing, share = poly.Cofactors(s.common, r.Denom())
		s.common = new(big.Int).Mul(s.common, missing)
		value.CheckFraction(s.common)
		s.sum.Mul(&s.sum, missing)
		s.squares.Mul(&s.squares, missing.Mul(missing, missing))
	}
	share.Mul(share, r.Num())
	b.Charge(100 + 2*poly.MulCost(share, share) + 2*poly.MulCost(share, weight))
	rest.Mul(share, weight)
	s.sum.Add(&s.sum, rest)
	s.squares.Add(&s.squares, rest.Mul(rest, share))
}
