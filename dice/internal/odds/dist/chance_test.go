package dist

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Chances are mixed again, as in a recursion, beside tables that only the general mixture has made.
func TestChancesMixAsTablesDo(t *testing.T) {
	random, b := rand.New(rand.NewPCG(9, 10)), budget.Unlimited()
	yes, no := value.Bool(true), value.Bool(false)
	long := 0
	for range 20 {
		tables := []*Dist{dieOf(yes, no).WithCounted(true), dieOf(yes, yes, no), dieOf(yes, no, no, no, no, no, no)}
		chances := make([]*Chance, len(tables))
		for range 80 {
			quick, plain := NewMixer(b), generalMixer{builder: Builder{budget: b}}
			for range 1 + random.IntN(6) {
				weight, at := big.NewInt(1+random.Int64N(3)), max(len(tables)-1-random.IntN(12), random.IntN(3))
				switch {
				case random.IntN(10) == 0 && plain.common != nil:
					certain := value.Bool(random.IntN(2) == 0)
					quick.AddValue(weight, certain)
					plain.addValue(weight, certain)
				case chances[at] == nil:
					quick.Add(weight, tables[at])
					plain.add(weight, tables[at])
				case random.IntN(10) == 0:
					quick.AddChance(weight, chances[at].Not(b))
					plain.add(weight, Map(b, tables[at], value.Not))
				default:
					quick.AddChance(weight, chances[at])
					plain.add(weight, tables[at])
				}
			}
			got, chance := quick.DistOrChance(true)
			want := plain.dist()
			if chance != nil {
				long++
				got = new(*chance).Table(b) // a copy, so that the next mixture finds the total as it was
			} else if !want.counted && want.total.IsInt64() {
				want = want.Reduced(b)
			}
			if got.total.Cmp(want.total) != 0 || got.counted != want.counted {
				t.Fatalf("the total is %v, counted %v; want %v, %v", got.total, got.counted, want.total, want.counted)
			}
			wantDist(t, got, plainOf(want))
			tables, chances = append(tables, want), append(chances, chance)
		}
	}
	if long < 300 {
		t.Errorf("only %d mixtures were long chances", long)
	}
}

func TestWeightsWithAnotherPrimeAreMixedAsTables(t *testing.T) {
	b, yes, no := budget.Unlimited(), value.Bool(true), value.Bool(false)
	m := NewMixer(b)
	m.Add(big.NewInt(22), dieOf(yes, no))
	m.AddValue(one, yes)
	wantDist(t, m.Dist(false), plainOf(dieOf(append(slices.Repeat([]value.Value{yes, no}, 11), yes)...)))
}
