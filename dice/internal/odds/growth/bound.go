// Package growth bounds how large a roll without a maximum can be, against how rare that is. So what lies
// beyond the depth followed has a proven share of any mean.
//
// Every bound is an increasing function f of one variable E, with P(E > t) = e^-t. It covers X ≥ 0 if no set of rolls
// with the chance ε gives X more weight than the rarest ε gives f(E): the increasing convex order. Sums, products and
// powers are largest in that order when their operands rise together (Müller and Stoyan, 2002). So bounds
// combine as functions do, however the rolls depend on each other.
package growth

import (
	"cmp"
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Bound is fixed + scale·(1+E)^degree·e^(rate·E). The zero Bound covers only 0.
type Bound struct {
	fixed, scale, degree, rate float64
	carried                    float64 // times the number that Carried stands for
}

// Carried stands for whatever one step of a game or recursion hands to the next.
var Carried = Size{Up: Bound{carried: 1}, Down: Bound{carried: 1}, Count: None, HasFractions: true}

// None is the bound of that of which nothing is known.
var None = Bound{fixed: math.Inf(1)}

// AtMost covers the numbers up to x.
func AtMost(x float64) Bound { return Bound{fixed: x} }

// Geometric covers what passes fixed + t·scale with a chance of at most e^-t.
func Geometric(fixed, scale float64) Bound { return Bound{fixed: fixed, scale: scale, degree: 1} }

// OfNorm covers X if the mean of X^p is at most norm^p.
func OfNorm(norm, p float64) Bound { return Bound{scale: norm, rate: 1 / p} }

// IsKnown reports whether b proves that a mean exists.
func (b Bound) IsKnown() bool { return b.fixed+b.scale < math.Inf(1) && b.rate < 0.999 }

// Most returns the greatest number that b covers, if there is one.
func (b Bound) Most() (float64, bool) { return b.fixed, b.IsKnown() && b.scale+b.carried == 0 }

// Plus covers a sum.
func (b Bound) Plus(c Bound) Bound {
	return Bound{b.fixed + c.fixed, b.scale + c.scale, max(b.degree, c.degree), max(b.rate, c.rate), b.carried + c.carried}
}

// Or covers the greater of two, and so either.
func (b Bound) Or(c Bound) Bound {
	either := b.Plus(c)
	either.fixed, either.carried = max(b.fixed, c.fixed), max(b.carried, c.carried)
	return either
}

// Lesser returns the better of two bounds on one thing.
func (b Bound) Lesser(c Bound) Bound {
	if !b.IsKnown() || c.IsKnown() && cmp.Or(cmp.Compare(c.carried, b.carried), cmp.Compare(c.rate, b.rate), cmp.Compare(c.degree, b.degree), cmp.Compare(c.fixed+c.scale, b.fixed+b.scale)) < 0 {
		return c
	}
	return b
}

// product rounds no positive number to 0, and takes 0 times anything for 0.
func product(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return max(x*y, 1e-300)
}

// Times covers a product.
func (b Bound) Times(c Bound) Bound {
	scale := product(b.fixed, c.scale) + product(b.scale, c.fixed+c.scale)
	carried := product(b.carried, c.fixed) + product(b.fixed, c.carried)
	switch {
	case product(b.carried, c.scale+c.carried)+product(b.scale, c.carried) > 0:
		return None
	case scale == 0:
		return Bound{fixed: product(b.fixed, c.fixed), carried: carried}
	}
	return Bound{product(b.fixed, c.fixed), scale, b.degree + c.degree, b.rate + c.rate, carried}
}

// power covers X^y for every y from 0 to n.
func (b Bound) power(n float64) Bound {
	n = max(n, 1)
	if b.carried > 0 {
		return None
	}
	if b.scale == 0 {
		return Bound{fixed: math.Pow(max(b.fixed, 1), n)}
	}
	return Bound{scale: math.Pow(max(b.fixed+b.scale, 1), n), degree: n * b.degree, rate: n * b.rate}
}

// exponent covers base^X, for a base of at least 1.
func (b Bound) exponent(base float64) Bound {
	switch {
	case base == 1 || b == Bound{}:
		return AtMost(1)
	case b.degree > 1 || b.rate+b.carried > 0:
		return None
	case b.scale == 0:
		return AtMost(math.Pow(base, b.fixed))
	}
	return Bound{scale: math.Pow(base, b.fixed+b.scale), rate: b.scale * math.Log(base)}
}

// given covers X in the rolls that meet a condition with at least that chance.
func (b Bound) given(chance float64) Bound {
	rarity := -math.Log(chance)
	b.scale = product(b.scale, math.Pow(1+rarity, b.degree)*math.Exp(b.rate*rarity))
	return b
}

// Share bounds what rolls with the chance weight/total can add to the mean. It fails if they are not rare enough yet.
func (b Bound) Share(weight, total *big.Int) (*big.Rat, bool) {
	// From here on, (1+E)^degree grows no faster than e^(E·degree/(1+rarity)).
	rarity := max(value.Log2(total)-value.Log2(weight)-0.01, 0) * math.Ln2
	fading := 1 - b.rate - b.degree/(1+rarity)
	if !b.IsKnown() || fading < 1e-3 {
		return nil, false
	}
	logs := max(math.Log(b.fixed)-rarity, math.Log(b.scale)+b.degree*math.Log1p(rarity)-(1-b.rate)*rarity-math.Log(fading))
	if math.IsInf(logs, -1) {
		return new(big.Rat), true
	}
	const margin = 2 // bits: one for the two terms, and one for all rounding
	return value.Dyadic(new(big.Float).SetMantExp(big.NewFloat(1), int(math.Ceil(logs/math.Ln2))+margin)), true
}
