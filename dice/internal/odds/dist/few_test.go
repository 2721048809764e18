package dist

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Mixtures are mixed again, as in a recursion, so that totals grow long and stay related.
func TestFewPartsMixAsAnyDo(t *testing.T) {
	random, b := rand.New(rand.NewPCG(7, 8)), budget.Unlimited()
	tables := []*Dist{Uniform(b, 1, 6), Uniform(b, -2, 1), dieOf(value.Int(0), value.Int(3), value.Int(9))}
	quick := 0
	for range 300 {
		var parts few
		plain := mixture{builder: Builder{budget: b}}
		for range 1 + random.IntN(3) {
			weight, d := big.NewInt(1+random.Int64N(3)), tables[max(len(tables)-1-random.IntN(4), 0)]
			parts.add(weight, d)
			plain.add(weight, d)
		}
		got, want := parts.mix(b), plain.dist()
		tables = append(tables, want)
		if got == nil {
			continue
		}
		quick++
		same := got.total.Cmp(want.total) == 0 && got.counted == want.counted && got.Size() == want.Size()
		for i := 0; same && i < got.Size(); i++ {
			same = got.outcome(i) == want.outcome(i) && got.weights[i].Cmp(&want.weights[i]) == 0
		}
		if !same {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	if quick < 200 {
		t.Errorf("only %d mixtures took the quick way", quick)
	}
}
