package pool

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// sample is a pool beside all of its ordered rolls, which are worked out without the package.
type sample struct {
	pool  *Pool
	rolls []plainRoll
}

type plainRoll struct {
	dice   []int // ascending
	chance *big.Rat
}

func (s sample) then(p *Pool, f func([]int) []int) sample {
	changed := sample{pool: p}
	for _, r := range s.rolls {
		changed.rolls = append(changed.rolls, plainRoll{slices.Sorted(slices.Values(f(slices.Clone(r.dice)))), r.chance})
	}
	return changed
}

func (s sample) with(other sample, p *Pool, f func(x, y []int) []int) sample {
	both := sample{pool: p}
	for _, x := range s.rolls {
		for _, y := range other.rolls {
			both.rolls = append(both.rolls, plainRoll{slices.Sorted(slices.Values(f(slices.Clone(x.dice), y.dice))), new(big.Rat).Mul(x.chance, y.chance)})
		}
	}
	return both
}

func joinDice(x, y []int) []int { return append(x, y...) }

func whole(v value.Value) int {
	n, _ := v.Int64()
	return int(n)
}

func sampleDice(b *budget.Budget, random *rand.Rand) sample {
	faces, builder := make([]int, 2+random.IntN(2)), dist.NewBuilder(b)
	var die sample
	for i := range faces {
		faces[i] = random.IntN(6) - 1
		builder.Add(value.Int(int64(faces[i])), one)
		die.rolls = append(die.rolls, plainRoll{faces[i : i+1], big.NewRat(1, int64(len(faces)))})
	}
	n, all := 1+random.IntN(3), die
	for range n - 1 {
		all = all.with(die, nil, joinDice)
	}
	all.pool = Dice(builder.Dist(), n)
	return all
}

func sampleHand(b *budget.Budget, random *rand.Rand) sample {
	cards, deck := make([]int, 4), make([]value.Value, 4)
	for i := range cards {
		cards[i] = random.IntN(4)
		deck[i] = value.Int(int64(cards[i]))
	}
	hand := sample{pool: Deal(value.NewPool(b, deck), 2)}
	for i := range cards {
		for j := range i {
			hand.rolls = append(hand.rolls, plainRoll{[]int{min(cards[i], cards[j]), max(cards[i], cards[j])}, big.NewRat(1, 6)})
		}
	}
	return hand
}

func samplePool(b *budget.Budget, random *rand.Rand, depth int) sample {
	if depth == 0 && random.IntN(4) == 0 {
		return sampleHand(b, random)
	}
	if depth == 0 {
		return sampleDice(b, random)
	}
	s := samplePool(b, random, depth-1)
	switch random.IntN(6) {
	case 0:
		choice := Selection{Drop: random.IntN(2) == 0, Lowest: random.IntN(2) == 0, N: random.IntN(4)}
		return s.then(Select(b, s.pool, choice), func(dice []int) []int {
			if !choice.Lowest {
				slices.Reverse(dice)
			}
			if choice.Drop {
				return dice[min(choice.N, len(dice)):]
			}
			return dice[:min(choice.N, len(dice))]
		})
	case 1:
		odd := Filter(b, s.pool, func(v value.Value) value.Value { return value.Bool(whole(v)%2 != 0) })
		return s.then(odd, func(dice []int) []int { return slices.DeleteFunc(dice, func(n int) bool { return n%2 == 0 }) })
	case 2:
		shuffled := Map(b, s.pool, func(v value.Value) value.Value { return value.Int(int64(whole(v) * whole(v) % 5)) })
		return s.then(shuffled, func(dice []int) []int {
			for i, n := range dice {
				dice[i] = n * n % 5
			}
			return dice
		})
	case 3:
		return s.then(Unique(b, s.pool), slices.Compact)
	case 4:
		other := samplePool(b, random, 0)
		return s.with(other, Union(b, s.pool, other.pool), joinDice)
	}
	other := samplePool(b, random, 0)
	return s.with(other, Cancel(b, s.pool, other.pool), func(dice, others []int) []int {
		for _, n := range others {
			if at := slices.Index(dice, n); at >= 0 {
				dice = slices.Delete(dice, at, at+1)
			}
		}
		return dice
	})
}

func checkAnswers(t *testing.T, what string, got *dist.Dist, s sample, answer func(dice []int) int) {
	t.Helper()
	want := map[int]*big.Rat{}
	for _, r := range s.rolls {
		n := answer(r.dice)
		want[n] = new(big.Rat).Add(cmp.Or(want[n], new(big.Rat)), r.chance)
	}
	for v, weight := range got.All() {
		if chance := new(big.Rat).SetFrac(weight, got.Total()); want[whole(v)] == nil || chance.Cmp(want[whole(v)]) != 0 {
			t.Fatalf("%s is %v with the chance %v, want %v", what, v, chance, want[whole(v)])
		}
	}
}

// longest returns the most neighbours in a row that differ by step.
func longest(dice []int, step int) (most int) {
	for i, run := 0, 0; i < len(dice); i++ {
		if i == 0 || dice[i]-dice[i-1] != step {
			run = 0
		}
		run++
		most = max(most, run)
	}
	return most
}

func TestQuestionsMatchEveryRoll(t *testing.T) {
	b, random := budget.Unlimited(), rand.New(rand.NewPCG(1, 2))
	for range 400 {
		s := samplePool(b, random, random.IntN(4))
		checkAnswers(t, "the total", dist.Sum(b, Terms(b, s.pool, nil, value.Int(0))...), s, func(dice []int) (sum int) {
			for _, n := range dice {
				sum += n
			}
			return sum
		})
		checkAnswers(t, "the largest set", Ask(b, LargestSet, s.pool), s, func(dice []int) int { return longest(dice, 0) })
		checkAnswers(t, "the longest run", Ask(b, LongestRun, s.pool), s, func(dice []int) int { return longest(slices.Compact(slices.Clone(dice)), 1) })
		sizes := dist.Map(b, Rolls(b, s.pool), func(roll value.Value) value.Value { return value.Int(int64(len(roll.Items()))) })
		checkAnswers(t, "the number of dice", sizes, s, func(dice []int) int { return len(dice) })
	}
}

func TestPairingMatchesEveryPairOfRolls(t *testing.T) {
	b, random := budget.Unlimited(), rand.New(rand.NewPCG(3, 4))
	rules := []func(x, y int) int{cmp.Compare[int], func(x, y int) int { return max(x-y, 0) }, func(x, y int) int { return x * y }, func(x, y int) int { return (x - y) / 2 * 100 }}
	for range 400 {
		first, second := samplePool(b, random, random.IntN(2)), samplePool(b, random, random.IntN(2))
		rule, xs, ys := rules[random.IntN(len(rules))], Faces(b, first.pool), Faces(b, second.pool)
		pairing := Pairing{LowestFirst: random.IntN(2) == 0, Reduction: Reduction(random.IntN(3)), Gain: func(x, y int) (value.Value, bool) {
			return value.Int(int64(rule(whole(xs[x]), whole(ys[y])))), whole(xs[x]) != 2
		}}
		want := first.with(second, nil, func(x, y []int) (gains []int) {
			for i := range min(len(x), len(y)) {
				pair := [2]int{x[len(x)-1-i], y[len(y)-1-i]}
				if pairing.LowestFirst {
					pair = [2]int{x[i], y[i]}
				}
				if pair[0] != 2 {
					gains = append(gains, rule(pair[0], pair[1]))
				}
			}
			return gains
		})
		question, pools := pairing.Query(b, first.pool, second.pool)
		checkAnswers(t, "the pairing", Ask(b, question, pools...), want, func(gains []int) (answer int) {
			for i, gain := range gains {
				if pairing.Reduction == Total {
					answer += gain
				} else if pairing.Reduction == Greatest || i == 0 {
					answer = gain
				}
			}
			return answer
		})
	}
}

func TestDiceThatCannotBePlacedAreNotTakenForNone(t *testing.T) {
	b := budget.Unlimited()
	vague := dist.Constant(value.Unknown(value.Doubt{Vague: true}))
	for _, p := range []*Pool{Dice(vague, 2), Select(b, Dice(vague, 3), Selection{N: 1}), Union(b, Dice(vague, 1), Dice(dist.Uniform(b, 1, 6), 1))} {
		for _, q := range []Question{LargestSet, LongestRun, Sets, Roll} {
			if answer, fixed := Ask(b, q, p).Fixed(); !fixed || !answer.IsUnknown() {
				t.Errorf("got %v, want an unknown answer", answer)
			}
		}
	}
	// One die in three explodes on a face that cannot be placed, so only two rolls in three are known.
	exploding := Ask(b, LargestSet, Exploding(dist.Uniform(b, 1, 2), vague, 1, 8))
	if known := new(big.Rat).SetFrac(exploding.OpenWeight(), exploding.Total()); known.Cmp(big.NewRat(1, 3)) != 0 {
		t.Errorf("%v is open, want 1/3", known)
	}
}
