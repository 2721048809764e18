package games

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// A game with no end to its states, such as one that counts its turns, is played
// out to a depth. These bound the search for which kind of game it is.
const (
	firstLook  = 2000
	longLook   = 60_000
	mostStates = 400_000
)

// Game is a start and rules whose states have been explored.
type Game struct {
	graph    *graph
	byLength *graph // nil until asked for
	finite   bool
	recurs   bool
	// lengthBound is set if the game has been cut off where it strays too far.
	lengthBound *growth.Bound
}

// Explore finds the states of a game, and refuses one that may never end. Depth matters only if there is no end to them.
func Explore(b *budget.Budget, start *dist.Dist, rules Rules, depth int) *Game {
	step := rules.Step
	rules.Step = func(state value.Value) *dist.Dist {
		next := step(state)
		if next.Size() > mostStates {
			panic(tooManyStates())
		}
		return next
	}
	g := newGraph(b, start, rules)
	if g.explore(firstLook) {
		return g.finiteGame()
	}
	return g.longGame(depth)
}

// Again is Explore at another depth, for a game that is not finite. It gives the same game, from the states that are known.
func (game *Game) Again(depth int) *Game { return game.graph.longGame(depth) }

func (g *graph) longGame(depth int) *Game {
	rounds, reached, live, isStalled := g.rehearse(depth)
	if live > 0 && g.rules.Attempt != nil {
		if e := g.proveEnding(); e != nil && e.tilt > 0 {
			if game := e.cutGame(depth); game != nil {
				return game
			}
		}
	}
	limit := max(min(4*reached, mostStates), longLook)
	if live > 0 {
		limit = mostStates
	}
	if g.explore(limit) {
		return g.finiteGame()
	}
	const tooSoonToTell = 50 // rounds
	if live > 0 && rounds < tooSoonToTell {
		panic(tooManyStates())
	}
	if live > 0 && !isStalled {
		panic(fault.New(fault.Limit, "this game has more states than the limit of 400,000, and after %d steps it goes on with a chance of about %.2g", rounds, live).
			Hintf("end it at a far place too, as in x <= 0 or x >= 1000, or play a fixed number of rounds with iterate"))
	}
	if live > 0 {
		panic(fault.Mistakef("this game may never end: after %d steps it goes on with a chance of about %.2g", rounds, live).
			Hintf("make done true for every last state (>= 100, not == 100), or play a fixed number of rounds with iterate"))
	}
	return &Game{graph: g, recurs: true}
}

// FewerStates is the advice for a game that has too many.
const FewerStates = "keep in the state only what the rule needs, and write equal states alike:\nsort(list), or min(n, 3) if more than 3 makes no difference;\n" +
	"if its parts roll their own dice and do not affect each other, play each alone: steps(a, …) <= steps(b, …)"

func tooManyStates() *fault.Fault {
	return fault.New(fault.Limit, "this game has more states than the limit of 400,000").Hintf(FewerStates)
}

// Solve returns the first state that is done, for rules that are known to have an end to their states.
func Solve(b *budget.Budget, start *dist.Dist, rules Rules) *dist.Dist {
	g := newGraph(b, start, rules)
	g.explore(math.MaxInt)
	return g.finiteGame().End(0)
}

func (g *graph) finiteGame() *Game {
	g = g.mergeAlike()
	return &Game{graph: g, finite: true, recurs: g.checkExits()}
}

// IsFinite reports whether the game has an end to its states.
func (game *Game) IsFinite() bool { return game.finite }

// Recurs reports whether the game can last any number of steps.
func (game *Game) Recurs() bool { return game.recurs }

// checkExits refuses a part that cannot be left, and reports whether any state can recur.
func (g *graph) checkExits() (recurs bool) {
	partOf := make([]int, len(g.states))
	for i, part := range g.components() {
		for _, id := range part {
			partOf[id] = i + 1
		}
		leaves := false
		for _, id := range part {
			for _, e := range g.states[id].edges {
				leaves, recurs = leaves || partOf[e.to] != i+1, recurs || partOf[e.to] == i+1
			}
		}
		if !leaves {
			panic(fault.Mistakef("this game may never end: from the state %s it never reaches one that is done", g.index.Values[part[0]].Brief()).
				Hintf("make done true for that state too, or play a fixed number of rounds with iterate"))
		}
	}
	return recurs
}

// End returns the first state that is done.
func (game *Game) End(depth int) *dist.Dist {
	g := game.graph
	ending := func(id, _ int) value.Value {
		if unknown := g.states[id].unknown; unknown.IsOpen() {
			return unknown
		}
		return g.index.Values[id]
	}
	if !game.finite {
		return g.playOut(horizon{depth: depth}, ending, func(int) value.Value { return value.Unknown(value.Doubt{Vague: true}) })
	}
	f := g.startFlow()
	f.run(g.components())
	result := dist.NewBuilder(g.budget)
	for id, s := range g.states {
		if s.over {
			result.Add(ending(id, 0), f.current(id))
		}
	}
	return result.Dist()
}

// lengthGraph returns the smallest game that is known to last as long.
func (game *Game) lengthGraph() *graph {
	if !game.finite {
		return game.graph
	}
	if game.byLength == nil {
		game.byLength = game.graph.mergeByLength()
	}
	game.byLength.budget = game.graph.budget
	return game.byLength
}

// Length returns the number of steps that the game takes. A finite game may be asked under a later budget.
//
// Depth also bounds the rounds played, so that a question about the first hundred
// is answered before a rare event has been waited out.
func (game *Game) Length(b *budget.Budget, depth int) *dist.Dist {
	game.graph.budget = b
	g := game.lengthGraph()
	var until horizon
	if game.recurs {
		side := min(depth, 1<<10)
		until = horizon{depth, side * side * side / 4}
	}
	return g.playOut(until, func(id, round int) value.Value {
		if unknown := g.states[id].unknown; unknown.IsOpen() {
			return value.Open(value.Span{Lo: big.NewRat(int64(round), 1), Whole: true, Doubt: unknown.Doubt()})
		}
		return value.Int(int64(round))
	}, func(round int) value.Value { return value.AtLeast(int64(round) + 1) })
}

// LengthMoments returns the moments of Length, if every state is known, or those that are not have a bound.
//
// With v the expected visits to each state, the mean is Σv. Starting again from v
// gives visits u, and Σu = E[T(T+1)/2], since it counts the steps left after each step.
func (game *Game) LengthMoments() (dist.Moments, bool) {
	if !game.finite || game.lengthBound == nil && slices.ContainsFunc(game.graph.states, func(s state) bool { return s.unknown.IsOpen() }) {
		return dist.Moments{}, false
	}
	g := game.lengthGraph()
	f := g.startFlow()
	var sums [2]value.Value
	cut, whole := new(big.Int), one
	for i := range sums {
		f.run(g.components())
		sum := new(big.Int)
		for _, part := range g.components() {
			for _, id := range part {
				visits := f.current(id)
				sum.Add(sum, visits.Mul(visits, g.states[id].total))
			}
		}
		sums[i] = value.Div(value.BigInt(sum), value.BigInt(f.denominator()))
		for id, s := range g.states {
			if i == 0 && s.unknown.IsOpen() {
				cut, whole = cut.Add(cut, f.current(id)), f.denominator()
			}
		}
	}
	squares := value.Sub(value.Add(sums[1], sums[1]), sums[0])
	if bound := game.lengthBound; bound != nil && cut.Sign() > 0 {
		longer, hasMean := bound.Share(cut, whole)
		larger, hasSquare := bound.Times(*bound).Share(cut, whole)
		if !hasMean || !hasSquare {
			return dist.Moments{}, false
		}
		sums[0], squares = value.Add(sums[0], value.Approx(new(big.Rat), longer)), value.Add(squares, value.Approx(new(big.Rat), larger))
	}
	return dist.Moments{Mean: sums[0], Variance: value.Sub(squares, value.Mul(sums[0], sums[0]))}, true
}
