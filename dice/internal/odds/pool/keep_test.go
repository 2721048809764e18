package pool

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// keptByListing returns the weight of each sum of the highest or lowest k dice. A tail counts as its bound.
func keptByListing(dice []*dist.Dist, k int, lowest bool) map[int64]*big.Int {
	sums := map[int64]*big.Int{}
	var roll func(faces []int64, weight *big.Int)
	roll = func(faces []int64, weight *big.Int) {
		if len(faces) < len(dice) {
			for face, own := range dice[len(faces)].All() {
				roll(append(faces, face.Span().Lo.Num().Int64()), new(big.Int).Mul(weight, own))
			}
			return
		}
		sorted, sum := slices.Sorted(slices.Values(faces)), int64(0)
		if !lowest {
			slices.Reverse(sorted)
		}
		for _, face := range sorted[:k] {
			sum += face
		}
		if sums[sum] == nil {
			sums[sum] = new(big.Int)
		}
		sums[sum].Add(sums[sum], weight)
	}
	roll(nil, one)
	return sums
}

func TestKeepingFromMixedDiceAgainstListing(t *testing.T) {
	random, b := rand.New(rand.NewPCG(11, 12)), budget.Unlimited()
	for range 200 {
		var dice []*dist.Dist
		var kinds []*Pool
		for range 2 + random.IntN(2) {
			faces := dist.NewBuilder(b)
			for range 1 + random.IntN(3) {
				faces.Add(value.Int(random.Int64N(8)-2), big.NewInt(1<<17+random.Int64N(100)))
			}
			if random.IntN(3) == 0 {
				faces.Add(value.AtLeast(9), big.NewInt(5))
			}
			die, n := faces.Dist(), 1+random.IntN(2)
			dice, kinds = append(dice, slices.Repeat([]*dist.Dist{die}, n)...), append(kinds, Dice(die, n))
		}
		k, lowest := 1+random.IntN(len(dice)-1), random.IntN(2) == 0
		if !suitsMixedKeeper(kinds, k) {
			t.Fatal("the dice miss the method under test")
		}
		got := Terms(b, Select(b, Union(b, kinds...), Selection{N: k, Lowest: lowest}), nil, value.Int(0))[0].Dist
		want := keptByListing(dice, k, lowest)
		for v, weight := range got.Settled() {
			sum, _ := v.Int64()
			if want[sum] == nil || want[sum].Cmp(weight) != 0 {
				t.Fatalf("%d of %v: %d has the weight %v, want %v", k, dice, sum, weight, want[sum])
			}
			delete(want, sum)
		}
		for sum := range want {
			if len(got.Open()) == 0 || !got.Open()[0].Outcome.Span().Overlaps(value.Int(sum).Span()) {
				t.Fatalf("%d of %v: %d is missing", k, dice, sum)
			}
		}
	}
}
