package games

import (
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// track is a game on the squares 0 to size-1, which is done off either end.
type track struct {
	size  int64
	moves []map[int64]int64 // by square: the weight of each next square
}

// randomTrack makes games in which many squares step alike, so that stretches and merges are met.
func randomTrack(random *rand.Rand) track {
	t := track{size: 1 + random.Int64N(14)}
	die := func() map[int64]int64 {
		faces := map[int64]int64{1 + random.Int64N(3): 1 + random.Int64N(1<<random.IntN(40))}
		for range random.IntN(4) {
			faces[random.Int64N(7)-3] += 1 + random.Int64N(5)
		}
		return faces
	}
	usual, rerolls := die(), random.IntN(3) == 0
	for square := range t.size {
		faces, from := usual, square
		if random.IntN(5) == 0 {
			faces = die()
		}
		moves := map[int64]int64{}
		if rerolls {
			from, moves[t.size] = square%2, 1
		}
		for face, weight := range faces {
			moves[from+face] += weight
		}
		t.moves = append(t.moves, moves)
	}
	return t
}

func (t track) done(square int64) bool { return square < 0 || square >= t.size }

func (t track) step(state value.Value) *dist.Dist {
	square, _ := state.Int64()
	if t.done(square) {
		return dist.Constant(state)
	}
	next := dist.NewBuilder(budget.Unlimited())
	for to, weight := range t.moves[square] {
		next.Add(value.Int(to), big.NewInt(weight))
	}
	return next.Dist()
}

func (t track) explore() *Game {
	return Explore(budget.Unlimited(), dist.Constant(value.Int(0)), Rules{Step: t.step, Done: func(state value.Value) value.Value {
		square, _ := state.Int64()
		return value.Bool(t.done(square))
	}}, 8)
}

type chances map[int64]*big.Rat

func chancesOf(d *dist.Dist) chances {
	c := chances{}
	for v, weight := range d.Settled() {
		n, _ := v.Int64()
		c[n] = new(big.Rat).SetFrac(weight, d.Total())
	}
	return c
}

func (c chances) add(n int64, chance *big.Rat) {
	if c[n] == nil {
		c[n] = new(big.Rat)
	}
	c[n].Add(c[n], chance)
}

func (c chances) equal(d chances) bool {
	return maps.EqualFunc(c, d, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
}

// plainly plays some rounds, and returns where the game stands and in which round it ended.
func (t track) plainly(rounds int) (squares, lengths chances) {
	squares, lengths = chances{0: big.NewRat(1, 1)}, chances{}
	for round := range int64(rounds) {
		next := chances{}
		for from, chance := range squares {
			for to, share := range chancesOf(t.step(value.Int(from))) {
				next.add(to, share.Mul(share, chance))
				if t.done(to) && !t.done(from) {
					lengths.add(round+1, share)
				}
			}
		}
		squares = next
	}
	return squares, lengths
}

func TestRoundsAgainstPlainPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		game, rounds := randomTrack(random), 1+random.IntN(7)
		squares, lengths := game.plainly(rounds)
		if got := chancesOf(Iterate(budget.Unlimited(), dist.Constant(value.Int(0)), game.step, rounds)); !got.equal(squares) {
			t.Fatalf("%v after %d rounds: %v, want %v", game, rounds, got, squares)
		}
		length := game.explore().Length(budget.Unlimited(), 4)
		got, last := chancesOf(length), int64(rounds)
		for _, e := range length.Open() {
			last = min(last, e.Outcome.Span().Lo.Num().Int64()-1)
		}
		beyond := func(round int64, _ *big.Rat) bool { return round > last }
		maps.DeleteFunc(got, beyond)
		maps.DeleteFunc(lengths, beyond)
		if !got.equal(lengths) {
			t.Fatalf("%v lasts %v, want %v", game, got, lengths)
		}
	}
}

func TestSolutionsAgainstLongPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	near := func(exact *big.Rat, played float64) bool {
		f, _ := exact.Float64()
		return math.Abs(f-played) < 1e-7*(1+played)
	}
	compared := 0
	for range 150 {
		game := randomTrack(random)
		var steps []chances
		for square := range game.size {
			steps = append(steps, chancesOf(game.step(value.Int(square))))
		}
		live, ends, mean, squares := map[int64]float64{0: 1}, map[int64]float64{}, 0.0, 0.0
		for round := 1.0; len(live) > 0 && round < 300; round++ {
			next := map[int64]float64{}
			for from, chance := range live {
				for to, exact := range steps[from] {
					share, _ := exact.Float64()
					share *= chance
					if game.done(to) {
						ends[to], mean, squares = ends[to]+share, mean+share*round, squares+share*round*round
					} else if share > 1e-16 {
						next[to] += share
					}
				}
			}
			live = next
		}
		if len(live) > 0 {
			continue
		}
		compared++
		for square, chance := range chancesOf(game.explore().End(8)) {
			if !near(chance, ends[square]) {
				t.Fatalf("%v ends on %d with %v, want %v", game, square, chance, ends[square])
			}
		}
		if m, _ := game.explore().LengthMoments(); !near(m.Mean.Rat(), mean) || !near(m.Variance.Rat(), squares-mean*mean) {
			t.Fatalf("%v has the moments %v, want %v and %v", game, m, mean, squares-mean*mean)
		}
	}
	if compared < 100 {
		t.Errorf("only %d games ended soon enough to compare", compared)
	}
}

// A rare event takes so many rounds that they are played a second time.
func TestWaitingIsGeometric(t *testing.T) {
	game := track{size: 2, moves: []map[int64]int64{{0: 500, 1: 499, 2: 1}, {0: 1, 1: 998, 3: 1}}}.explore()
	for depth, rounds := range map[int]int64{8: 128, 16: 1024} {
		got := chancesOf(game.Length(budget.Unlimited(), depth))
		if int64(len(got)) != rounds {
			t.Errorf("depth %d plays %d rounds, want %d", depth, len(got), rounds)
		}
		chance := big.NewRat(1, 1000)
		for round := int64(1); round <= rounds; round++ {
			if got[round].Cmp(chance) != 0 {
				t.Fatalf("round %d has the chance %v, want %v", round, got[round], chance)
			}
			chance.Mul(chance, big.NewRat(999, 1000))
		}
	}
	if parts := game.lengthGraph().components(); len(parts) != 1 || len(parts[0]) != 1 {
		t.Errorf("the states %v were not merged", parts)
	}
}

func TestATrapIsRefused(t *testing.T) {
	stopped := fault.Catch(func() { track{size: 2, moves: []map[int64]int64{{1: 1, 2: 1}, {1: 1}}}.explore() })
	if stopped == nil || !strings.Contains(stopped.Message, "from the state 1") {
		t.Errorf("got %v", stopped)
	}
}
