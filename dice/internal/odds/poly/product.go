package poly

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Factor is a polynomial to the power N ≥ 1. Its first coefficient is not zero, and none is negative.
type Factor struct {
	Poly Poly
	N    int
}

// Product returns the first limit coefficients of the product of the factors.
func Product(b *budget.Budget, factors []Factor, limit int) Poly {
	length, bits := 1.0, 0.0
	for _, f := range factors {
		length += float64(f.N) * float64(len(f.Poly)-1)
		bits += float64(f.N) * value.Log2(f.Poly.Sum())
	}
	length = min(length, float64(limit))
	budget.Outcomes(length)
	// Coefficients shrink towards the ends, and mirrored ones are stored once.
	b.Reserve(length * (CoefficientSize + bits/8/2))

	var joint recurrence
	var parts []Poly
	for _, f := range factors {
		if f.N < 3 || !joint.include(f) {
			parts = append(parts, power(b, f.Poly, f.N, limit))
		}
	}
	if joint.first != nil {
		parts = append(parts, joint.product(b, limit))
	}
	if len(parts) == 0 {
		return Poly{*big.NewInt(1)}
	}
	// Starting from the longest leaves the short ones, which are cheap multipliers, to be multipliers.
	slices.SortStableFunc(parts, func(p, q Poly) int { return cmp.Compare(len(q), len(p)) })
	product := parts[0]
	for _, part := range parts[1:] {
		product = Mul(b, product, part, limit)
	}
	return product
}

// Quotient returns the first length coefficients of the series (over/under)ⁿ, each
// times under[0]^(n+extra). Extra must exceed the number of times that the lowest
// power of x in under goes into length, which makes every coefficient whole.
func Quotient(b *budget.Budget, over, under Poly, n, extra, length int) Poly {
	budget.Outcomes(float64(length))
	b.Reserve(float64(length) * (CoefficientSize + float64(n+extra)*value.Log2(&under[0])/8))
	var r recurrence
	r.add(Factor{over, n}, NewMultiplier(over))
	r.strands = append(r.strands, newStrand(termsOf(under), -n))
	r.first.Mul(r.first, Pow(&under[0], extra))
	series := make(Poly, length)
	r.fill(b, series)
	return series
}
