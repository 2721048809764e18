package anydice

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// weight returns the weight of the rolls that fit the bands. It holds until the next call.
func (h *heldRoll) weight() *big.Int {
	if h.dice == 1 {
		return h.weightBetween(h.runs.m.budget, h.bands[0].lo, h.bands[0].lo+h.facesLeft(), &h.products[0])
	}
	for len(h.products) < len(h.bands) {
		h.products = append(h.products, big.Int{})
	}
	among, changed := h.dice, false
	for i, b := range h.bands {
		changed = changed || i >= len(h.weighed) || h.weighed[i] != b
		if changed && i == 0 {
			h.products[0].Set(h.weightOf(factor{b, among}))
		} else if changed {
			weight := h.weightOf(factor{b, among})
			h.runs.m.budget.Charge(50 + poly.MulCost(&h.products[i-1], weight))
			h.products[i].Mul(&h.products[i-1], weight)
		}
		among -= b.dice
	}
	h.weighed = append(h.weighed[:0], h.bands...)
	return &h.products[len(h.bands)-1]
}

// weightOf counts the ways to choose a band's dice and to give them its faces, less those in which too few lead.
func (h *heldRoll) weightOf(f factor) *big.Int {
	const mostKept = 1 << 16
	if f.isOneFace() {
		f.hi, f.leading = f.lo+1, 0
	}
	if known := h.factors[f]; known != nil {
		return known
	}
	b := h.runs.m.budget
	ways := poly.Pow(h.weightBetween(b, f.lo, f.hi, new(big.Int)), f.dice)
	for leading := range f.leading {
		first, others := h.faces[f.lo].Weight, h.weightBetween(b, f.lo+1, f.hi, new(big.Int))
		b.Charge(500 + poly.MulCost(ways, ways))
		tooFew := binomial(b, f.dice, leading)
		tooFew.Mul(tooFew, poly.Pow(first, leading))
		ways.Sub(ways, tooFew.Mul(tooFew, poly.Pow(others, f.dice-leading)))
	}
	b.Charge(500 + poly.MulCost(ways, ways))
	ways.Mul(ways, binomial(b, f.among, f.dice))
	if len(h.factors) == mostKept {
		clear(h.factors)
	}
	h.factors[f] = ways
	return ways
}

// binomial is big.Int's, but can be interrupted.
func binomial(b *budget.Budget, n, k int) *big.Int {
	ways, term := big.NewInt(1), new(big.Int)
	for i := range min(k, n-k) {
		b.Charge(40 + 8*len(ways.Bits()))
		ways.Mul(ways, term.SetInt64(int64(n-i)))
		ways.Quo(ways, term.SetInt64(int64(i+1)))
	}
	return ways
}
