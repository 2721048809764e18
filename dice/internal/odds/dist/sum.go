package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Term is N independent rolls of one distribution, added.
type Term struct {
	Dist *Dist
	N    int
}

// Sum returns the distribution of the sum of the terms. One roll is its own sum, whatever its outcomes.
func Sum(b *budget.Budget, terms ...Term) *Dist {
	var kept []Term
	for _, t := range terms {
		if e := t.Dist.explosion; e != nil && t.N > 1 && e.n <= math.MaxInt32/t.N {
			t = Term{Explode(b, e.stop, e.boom, e.n*t.N, e.depth), 1}
		}
		if t.N > 0 {
			kept = append(kept, t)
		}
	}
	switch {
	case len(kept) == 0:
		return Constant(value.Int(0))
	case len(kept) == 1 && kept[0].N == 1:
		return kept[0].Dist
	}
	for i, t := range kept {
		if t.Dist.values != nil && t.Dist.HasTruths() {
			kept[i].Dist = Map(b, t.Dist, value.Value.AsNumber)
		}
	}
	var sum *Dist
	if !slices.ContainsFunc(kept, func(t Term) bool { return t.Dist.HasFormulas() }) {
		sum = latticeSum(b, kept)
	}
	if sum == nil {
		sum = encodedSum(b, kept)
	}
	if sum == nil {
		sum = pairwiseSum(b, kept)
	}
	// Small tables give their moments cheaply when asked; large ones are spared a pass.
	if len(sum.open) > 0 || sum.Size() > 500 {
		if moments, ok := SumMoments(b, terms); ok {
			return sum.WithMoments(moments)
		}
	}
	return sum
}

// SumMoments returns the moments of Sum without its table, if those of each term are known.
func SumMoments(b *budget.Budget, terms []Term) (Moments, bool) {
	var sum Moments
	for _, t := range terms {
		m, ok := t.Dist.Moments(b)
		if !ok {
			return sum, false
		}
		sum = sum.Plus(m.Times(value.Int(int64(t.N))))
	}
	return sum, true
}

// latticeSum multiplies polynomials. It returns nil unless the outcomes are integers that lie close enough.
func latticeSum(b *budget.Budget, terms []Term) *Dist {
	var stride, offset int64
	var reach, width, combinations, bits float64
	for _, t := range terms {
		step, ok := t.Dist.lattice()
		if !ok || !t.Dist.IsNumeric() {
			return nil
		}
		lo, hi := t.Dist.ends()
		n := float64(t.N)
		stride, offset = value.WordGCD(stride, step), offset+lo*int64(t.N)
		reach, width = reach+n*float64(max(-lo, hi)), width+n*float64(hi-lo)
		combinations += min(LogMultisets(float64(len(t.Dist.weights)), n), math.Log1p(n*float64(hi-lo)/float64(max(step, 1))))
		bits += n * value.Log2(t.Dist.total)
	}
	stride = max(stride, 1)
	if reach > denseBound || math.Log(width/float64(stride)) > combinations+2 {
		return nil
	}
	rest, limit := openSum(terms), poly.NoLimit
	if rest.IsOpen() && allOpen(terms) && rest.Span().Hi == nil && rest.Span().Lo != nil && !rest.Doubt().Vague {
		// Totals in the tail's range could not be exact, so they are left to it.
		if start, ok := value.Ceil(value.Rat(rest.Span().Lo)).Int64(); ok && start > offset {
			limit = int(min((start-offset-1)/stride+1, poly.NoLimit))
		}
	}
	length := min(width/float64(stride)+1, float64(limit))
	budget.Outcomes(length)
	b.Reserve(length * bits / 16)

	factors := make([]poly.Factor, len(terms))
	total, counted := big.NewInt(1), true
	for i, t := range terms {
		factors[i] = poly.Factor{Poly: t.Dist.spread(stride), N: t.N}
		total.Mul(total, poly.Pow(t.Dist.total, t.N))
		counted = counted && t.Dist.counted
	}
	sum := FromPoly(offset, stride, poly.Product(b, factors, limit), total, rest)
	sum.counted = counted
	return sum
}

// LogMultisets returns the logarithm of the number of ways in which n dice can show that many faces.
func LogMultisets(faces, n float64) float64 {
	all, _ := math.Lgamma(faces + n)
	ofFaces, _ := math.Lgamma(faces)
	ofDice, _ := math.Lgamma(n + 1)
	return all - ofFaces - ofDice
}

func allOpen(terms []Term) bool {
	for _, t := range terms {
		if len(t.Dist.open) == 0 {
			return false
		}
	}
	return true
}

// openSum covers every sum in which at least one roll is open. It is not open if none can be.
func openSum(terms []Term) value.Value {
	var earlier, someOpen value.Value
	for _, t := range terms {
		if len(t.Dist.open) > 0 {
			someOpen = t.Dist.open[0].Outcome
		}
	}
	if !someOpen.IsOpen() {
		return someOpen
	}
	someOpen = value.Value{}
	for _, t := range terms {
		hull := t.Dist.Hull()
		others := value.Mul(hull, value.Int(int64(t.N-1)))
		if t.N == 1 {
			others = value.Int(0)
		}
		if someOpen.IsOpen() {
			someOpen = value.Add(someOpen, value.Add(hull, others))
		}
		for _, e := range t.Dist.open {
			if here := value.Add(earlier, value.Add(e.Outcome, others)); someOpen.IsOpen() {
				someOpen = value.Hull(someOpen, here)
			} else {
				someOpen = here
			}
		}
		earlier = value.Add(earlier, value.Add(hull, others))
	}
	return someOpen
}

// pairwiseSum adds one roll at a time: with few faces that is cheaper than squaring.
func pairwiseSum(b *budget.Budget, terms []Term) *Dist {
	var sum *Dist
	for _, t := range terms {
		// Terms too far apart to be multiplied together may each be close enough.
		if len(terms) > 1 && t.N > 1 && !t.Dist.HasFormulas() {
			if own := latticeSum(b, []Term{t}); own != nil {
				t = Term{own, 1}
			}
		}
		if v, ok := t.Dist.Fixed(); ok && t.N > 1 {
			value.Add(v, v) // text is refused as a sum, not as a product
			t = Term{Constant(value.Mul(v, value.Int(int64(t.N)))), 1}
		}
		// Each roll adds at least one outcome, and one bit to every weight.
		n := float64(t.N)
		b.Expect(n * n * float64(t.Dist.Size()) * (100 + n/200))
		for range t.N {
			if sum == nil {
				sum = t.Dist
			} else {
				sum = Combine(b, sum, t.Dist, value.Add)
			}
		}
	}
	return sum
}
