package dist

import (
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// few is the mixture that a recursion on numbers makes at each position of a game: a few tables of
// close integers, whose long totals are simple multiples of each other. With every part in hand,
// each is scaled once, by one word, into one block of memory that holds the whole result.
type few struct {
	n     int
	parts [8]struct {
		weight uint
		dist   *Dist
	}
}

// add reports whether there is room for the part.
func (f *few) add(weight *big.Int, d *Dist) bool {
	if f.n == len(f.parts) || len(weight.Bits()) != 1 || len(d.open) > 0 || d.values != nil {
		return false
	}
	f.parts[f.n].weight, f.parts[f.n].dist = uint(weight.Bits()[0]), d
	f.n++
	return true
}

// factors returns what each part's weights are multiplied by, and the first part's total for the total of all.
func (f *few) factors() (each [8]big.Word, whole big.Word, even, ok bool) {
	var overflow uint
	times := func(x, y uint) uint {
		high, low := bits.Mul(x, y)
		overflow |= high
		return low
	}
	// Part i has over[i]/under[i] times the first total, so common times that is a multiple of every total.
	var over, under [8]uint
	common := uint(1)
	even = true
	for i, part := range f.parts[:f.n] {
		over[i], under[i], ok = 1, 1, true
		if i > 0 {
			over[i], under[i], ok = poly.WordCofactors(f.parts[0].dist.total, part.dist.total)
		}
		if !ok || overflow != 0 {
			return each, 0, false, false
		}
		common = times(common/value.WordGCD(common, over[i]), over[i])
		even = even && over[i] == under[i] && part.dist.counted
	}
	var weights uint
	for i, part := range f.parts[:f.n] {
		var carry uint
		weights, carry = bits.Add(weights, part.weight, 0)
		overflow |= carry
		each[i] = big.Word(times(times(common/over[i], under[i]), part.weight))
	}
	whole = big.Word(times(common, weights))
	return each, whole, even, ok && overflow == 0
}

// mix returns nil unless the parts turn out to suit it.
func (f *few) mix(b *budget.Budget) *Dist {
	each, whole, even, ok := f.factors()
	if !ok {
		return nil
	}
	first := f.parts[0].dist
	lo, hi, listed := first.offset, first.last(), 0
	for _, part := range f.parts[:f.n] {
		listed += part.dist.rows()
		lo, hi = min(lo, part.dist.offset), max(hi, part.dist.last())
	}
	if hi-lo >= 2*int64(listed) || listed > budget.MaxOutcomes/2 {
		return nil
	}
	size, width := int(hi-lo)+1, len(first.total.Bits())+1
	b.Reserve(float64(size) * float64(poly.CoefficientSize+8*width))
	words := make([]big.Word, (size+1)*width)
	slot := func(i int) []big.Word { return words[i*width : (i+1)*width : (i+1)*width] }
	for i, part := range f.parts[:f.n] {
		d := part.dist
		for k := range d.weights {
			b.Charge(12 + width)
			poly.AddMulWords(slot(int(d.offset-lo)+k*int(d.stride)), d.weights[k].Bits(), each[i:i+1])
		}
	}
	poly.AddMulWords(slot(size), first.total.Bits(), []big.Word{whole})
	numbers := make([]big.Int, size+1)
	for i := range numbers {
		numbers[i].SetBits(slot(i))
	}
	d := dense(lo, 1, numbers[:size:size])
	d.total, d.counted = &numbers[size], even
	return d
}
