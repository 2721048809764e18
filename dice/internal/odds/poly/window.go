package poly

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// Window is a polynomial under construction, as in Horner's rule. Its exponents may be negative.
type Window struct {
	Lo   int // the exponent of Poly[0]
	Poly Poly
	// Limit is the least exponent that is not wanted. It must not be set if Times will shift down.
	Limit int

	spare Poly
}

// NoLimit is a Limit, or a length, that cuts nothing off.
const NoLimit = math.MaxInt >> 3

// Reset makes w zero, and keeps its memory.
func (w *Window) Reset(limit int) { w.Poly, w.Limit = w.Poly[:0], limit }

// Cover extends w with zeros to hold the exponents lo to hi.
func (w *Window) Cover(lo, hi int) {
	if len(w.Poly) == 0 {
		w.Lo = lo
	}
	old, before := len(w.Poly), max(w.Lo-lo, 0)
	length := before + max(old, hi-w.Lo+1)
	w.Poly = slices.Grow(w.Poly, length-old)[:length]
	for i := old; i < length; i++ {
		w.Poly[i].SetInt64(0)
	}
	// Swapping, not copying, leaves each number the sole owner of its digits.
	for i := old - 1; i >= 0 && before > 0; i-- {
		w.Poly[i], w.Poly[i+before] = w.Poly[i+before], w.Poly[i]
	}
	w.Lo -= before
}

// AddMul adds x·y to one coefficient.
func (w *Window) AddMul(exponent int, x, y *big.Int) {
	if exponent < w.Limit && x.Sign() != 0 && y.Sign() != 0 {
		w.Cover(exponent, exponent)
		AddMul(&w.Poly[exponent-w.Lo], x, y)
	}
}

// AddScaled adds other·scale·x^shift to w.
func (w *Window) AddScaled(b *budget.Budget, other *Window, scale *big.Int, shift int) {
	lo := other.Lo + shift
	length := min(len(other.Poly), w.Limit-lo)
	if length <= 0 {
		return
	}
	w.Cover(lo, lo+length-1)
	for i := range length {
		b.Charge(MulCost(&other.Poly[i], scale))
		AddMul(&w.Poly[lo-w.Lo+i], &other.Poly[i], scale)
	}
}

// Times multiplies w by m·x^shift.
func (w *Window) Times(b *budget.Budget, m *Multiplier, shift int) {
	if len(w.Poly) == 0 {
		return
	}
	w.Lo += shift
	length := max(min(len(w.Poly)+m.degree, w.Limit-w.Lo), 0)
	product := slices.Grow(w.spare[:0], length)[:length]
	m.apply(b, product, w.Poly)
	w.Poly, w.spare = product, w.Poly
}
