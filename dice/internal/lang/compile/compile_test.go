package compile

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/kinds"
	"github.com/alea-dice/alea/dice/internal/lang/langtest"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// builtinsOnly are the names of one expression, where nothing is defined.
type builtinsOnly struct{ *resolve.Program }

func (builtinsOnly) Definition(int) kinds.Expression { return kinds.Expression{} }
func (builtinsOnly) Flow(int) kinds.Flow             { return "" }
func (n builtinsOnly) Builtin(slot int) Builtin      { return Builtin{Name: n.Globals[slot], Most: 9} }

// idleHost crashes if it is asked to evaluate anything.
type idleHost struct{ Host }

func (idleHost) Ranked(_ resolve.Node, v value.Value) value.Value { return v }
func (idleHost) MayRank(resolve.Node) bool                        { return false }

func randomValue(random *rand.Rand, depth int) value.Value {
	kind := random.IntN(5 + 3*min(depth, 1))
	items := make([]value.Value, random.IntN(3)*min(depth, 1))
	for i := range items {
		items[i] = randomValue(random, depth-1)
	}
	switch kind {
	case 0:
		return value.Bool(random.IntN(2) == 0)
	case 1:
		return value.Int(random.Int64N(3) - 1)
	case 2:
		return value.Int((random.Int64N(3) - 1) << (55 + random.IntN(8)))
	case 3:
		return value.Rat(big.NewRat(1<<(29+random.IntN(4))+1, 3<<(23+random.IntN(4))))
	case 4:
		return value.Text([]string{"a", "b"}[random.IntN(2)])
	case 5:
		return value.Record(value.NewFields([]string{"b", "a"}[:len(items)]), items)
	}
	return value.List(items)
}

func TestAWordKeepsItsValueAndOnlyIdenticalOnesShareAKey(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), New(budget.Unlimited(), idleHost{})
	var keys index
	var spellings []string
	for range 3000 {
		want, mark := randomValue(random, 3), p.mark()
		p.fromValue(randomValue(random, 2))
		w := p.keepOnly(mark, p.fromValue(want))
		key, kept := p.appendKey(nil, w), p.keep(w)
		id := keys.find(key)
		if id < 0 {
			id, spellings = keys.add(key), append(spellings, want.String())
		}
		p.release(heapMark{})
		unpacked, _ := p.fromKey(keys.key(id))
		if got := [...]string{p.toValue(kept).String(), p.toValue(unpacked).String()}; got != [...]string{want.String(), want.String()} || slices.Index(spellings, want.String()) != id {
			t.Fatalf("%s came back as %q, or has two keys", want, got)
		}
	}
}

func TestAnAliasTableHasTheChancesOfItsWeights(t *testing.T) {
	weights, total := []float64{1, 0, 30, 2, 1e-9, 7}, 40+1e-9
	got := map[word]float64{}
	for _, c := range newTable([]word{0, 1, 2, 3, 4, 5}, weights).columns {
		own := float64(c.share) / (1 << 64)
		got[c.own] += own / 6
		got[c.alias] += (1 - own) / 6
	}
	for i, weight := range weights {
		if math.Abs(got[word(i)]-weight/total) > 1e-15 {
			t.Errorf("outcome %d has the chance %g, want %g", i, got[word(i)], weight/total)
		}
	}
}

func TestOrdinaryStepsAllocateNothing(t *testing.T) {
	e := langtest.Root(t, `until({hps: [9, 9], turn: 0, share: 1/2},
		s -> let hand = deal(1..9, 3) in s with {hps[s.turn]: s.hps[s.turn] - count(4d6kh3, > lowest(hand)) - 1, turn: 1 - s.turn, share: 1 - s.share},
		s -> min([hp for hp in s.hps]) <= 0)`)
	p := newPlayer(budget.Unlimited(), idleHost{}, Closure{Node: e.Root, Names: builtinsOnly{e.Program}}, Total, nil)
	p.seed(1, 0)
	for range 1000 {
		p.playOnce()
	}
	if allocations := testing.AllocsPerRun(1000, func() { p.playOnce() }); allocations != 0 {
		t.Errorf("a play allocates %v times", allocations)
	}
}
