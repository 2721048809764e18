package report

import (
	"math/big"

	"pgregory.net/rapid"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

func listingOf(d *dist.Dist) *Listing { return (&Result{Odds: &Odds{Table: d}}).Listing() }

// weighted returns the listing in which first + i has the weight weights[i].
func weighted(first int64, weights ...int64) *Listing {
	b := dist.NewBuilder(budget.Unlimited())
	for i, weight := range weights {
		if weight > 0 {
			b.Add(value.Int(first+int64(i)), big.NewInt(weight))
		}
	}
	return listingOf(b.Dist())
}

func sumOf(dice int, sides int64) *Listing {
	weights := []*big.Int{big.NewInt(1)}
	for range dice {
		next := make([]*big.Int, len(weights)+int(sides)-1)
		for i := range next {
			next[i] = new(big.Int)
			for _, weight := range weights[max(i-int(sides)+1, 0):min(i+1, len(weights))] {
				next[i].Add(next[i], weight)
			}
		}
		weights = next
	}
	b := dist.NewBuilder(budget.Unlimited())
	for i, weight := range weights {
		b.Add(value.Int(int64(dice+i)), weight)
	}
	return listingOf(b.Dist())
}

// numericListings generates dense, strided, sparse, negative and fractional outcomes, with weights of any size.
func numericListings() *rapid.Generator[*Listing] {
	return rapid.Custom(func(t *rapid.T) *Listing {
		stride := rapid.SampledFrom([]int64{1, 1, 2, 7, 1 << 50}).Draw(t, "stride")
		divisor := rapid.SampledFrom([]int64{1, 1, 1, 3, 100000}).Draw(t, "divisor")
		offset := rapid.Int64Range(-300, 300).Draw(t, "offset")
		b := dist.NewBuilder(budget.Unlimited())
		for _, n := range rapid.SliceOfN(rapid.Int64Range(0, 200), 1, 80).Draw(t, "outcomes") {
			weight := big.NewInt(rapid.Int64Range(1, 9).Draw(t, "weight"))
			weight.Lsh(weight, rapid.SampledFrom([]uint{0, 0, 20, 200}).Draw(t, "shift"))
			b.Add(value.Rat(big.NewRat(offset+n*stride, divisor)), weight)
		}
		return listingOf(b.Dist())
	})
}

// weightWhere adds up the listed outcomes that pass a test.
func weightWhere(l *Listing, passes func(value.Value) bool) *big.Int {
	sum := new(big.Int)
	for outcome, weight := range l.Outcomes {
		if passes(outcome) {
			sum.Add(sum, weight)
		}
	}
	return sum
}
