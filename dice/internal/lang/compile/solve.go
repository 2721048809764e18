package compile

import (
	"math/rand/v2"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/games"
)

// Solving is the second source of dice: every outcome of each roll. A rule is cut at its rolls, and what is left to do at each is a
// continuation: a word that names some code and holds only the values that it reads. Equal continuations are one node of a graph.
// So rounds are taken a turn at a time, and independent parts one after the other, however they are written.
//
//   - solve.go, states.go: the graph, and the keys that merge its nodes.
//   - flow.go, cut.go, ties.go: the code that goes from one roll to the next; loops.go has games and calls.
//   - chances.go: the tables of the rolls, which the walk works out.
//   - unknowns.go: questions, and the numbers that come back through them.
//   - counters.go: numbers that are only added to, and so need be no part of a state.

// Solving says how to go about it.
type Solving struct {
	// Pause is called once when so much work has been done, or sooner if rolls are just being multiplied out.
	Pause      func()
	PauseAfter float64
	// SeemsEndless is called if ever more states turn up that play hardly comes to.
	SeemsEndless func()
	// Progress is told how many states there are.
	Progress    func(states int)
	NoFractions bool
	// Shared, unless nil, lets later solving go on with the same graph.
	Shared *Shared
	// cutsAll is set for a roll that has been too much for the walk.
	cutsAll bool
}

// Shared is a graph that is whole.
type Shared struct{ solver *solver }

// Solution is what a node comes to, and what is known of the graph whether or not it has been solved.
type Solution struct {
	Odds *decimal.Odds // nil after a fault
	// Cost is zero unless something has been left in decimals.
	Cost   decimal.Cost
	Rounds int // how many states the outermost game or recursion has
	// HasDecimals is set once a number has been solved for in decimals, and IsVast if play is likely to reach more states than memory holds.
	HasDecimals, IsVast bool
}

type solver struct {
	*Program
	*decimal.Graph
	Solving
	*Solution
	*lessons

	stages   []stage
	ends     map[endKey]word
	entries  map[wantedCode]word
	states   nodeIndex
	outcomes nodeIndex
	rows     rows
	sums     sums
	counters []*counter
	packer   packer
	ties     map[namedNode]ties
	uncut    map[resolve.Node]bool // the lets that are made to be tables
	leadsTo  map[namedNode][]namedNode
	choices  map[[2]int]decimal.RuleID

	start     float64 // the work done before it
	explored  decimal.Node
	isScaled  bool // the mean of a call has been scaled, which would hide that it never ends
	expanded  int
	scratch   []scratch // for each state being expanded
	isPartial bool      // exploring has stopped short
	listed    int       // how many outcomes have been taken outside any state
	outermost struct{ stage, states int }
	unused    decimal.Node // a node that nothing refers to yet, or -1
	expanding int          // how many states are being expanded
	frames    []*frame     // the first for each of those
	drawing   int          // how many rolls are under way
	hasDrawn  bool         // drew is being thrown
	open      int          // how many states have been entered with the tail of an unbounded roll
}

// lessons are the guesses that have proved wrong. Solving starts again after each.
type lessons struct {
	uncounted map[counterKey]bool
	paid      map[resolve.Node]counterKey // by question
	noNumbers map[resolve.Node]bool       // questions, and functions that come back
	apart     map[namedNode]*Solution     // need not be solved again
}

var (
	startAgain = fault.New(fault.Detour, "a guess was wrong")
	drew       = fault.New(fault.Detour, "this rolls after all")
)

// Solve fills in the odds of a node's total. A fault of the kind Detour means that only the walk can.
func Solve(b *budget.Budget, host Host, item Closure, how Solving, solution *Solution) {
	learnt, start := &lessons{map[counterKey]bool{}, map[resolve.Node]counterKey{}, map[resolve.Node]bool{}, map[namedNode]*Solution{}}, b.Spent()
	var s *solver
	if how.Shared != nil && how.Shared.solver != nil {
		s, *how.Shared = how.Shared.solver, Shared{}
		s.Solving, s.Solution, s.start, s.listed = how, solution, start, 0 // if a guess is wrong, its lessons go with it
	}
	for ; ; s = nil {
		if s == nil {
			s = &solver{
				Program: New(b, host), Graph: decimal.New(b), Solving: how, Solution: solution, lessons: learnt, start: start,
				ends: map[endKey]word{}, entries: map[wantedCode]word{}, ties: map[namedNode]ties{}, uncut: map[resolve.Node]bool{}, leadsTo: map[namedNode][]namedNode{}, choices: map[[2]int]decimal.RuleID{},
			}
			s.dice, s.solver, s.Expand = new(rand.PCG), s, s.expand
		}
		switch stopped := fault.Catch(func() { s.solve(item) }); stopped {
		case nil:
			if how.Shared != nil && !s.isPartial {
				how.Shared.solver = s
			}
			return
		case startAgain:
			how, *solution = s.Solving, Solution{}
		case decimal.Endless:
			panic(fault.Mistakef("this game may never end: it can come to states from which it never reaches one that is done").
				Hintf("make done true for those states too, or play a fixed number of rounds with iterate"))
		default:
			panic(stopped)
		}
	}
}

func (s *solver) solve(item Closure) {
	own, f := s.codeOf(namedNode{item.Node, item.Names}), s.root
	if own.lambda != nil {
		panic(giveUp)
	}
	for i, local := range item.Locals {
		f.slots[i] = s.keep(s.fromThing(local))
	}
	s.Solution.Odds = s.oddsOf(own.flow(Total, f.slots[:len(item.Locals)])(f, s.end(outcomeEnd, nil)))
}

// explore expands every state, unless play from a node is all but sure to end within some.
func (s *solver) explore(root decimal.Node, mayStop bool) {
	if s.expanding > 0 {
		s.Explore(root)
		return
	}
	// Play often comes to little of a graph that does end, so only a very large one is suspect.
	const firstLook, suspect, bytesEach = 1 << 18, 1 << 22, 60
	var forecast decimal.Forecast
	for nextLook := s.Len() + firstLook; int(s.explored) < s.Len(); s.explored++ {
		s.Open(s.explored)
		if s.Len() < nextLook {
			continue
		}
		nextLook = 2 * s.Len()
		likely := forecast.Nodes(s.Graph, root)
		if forecast.Idle > 0 && mayStop && s.Unexplored(root) < decimal.Negligible {
			s.isPartial = true
			return
		} else if tell := s.SeemsEndless; forecast.Idle > 1 && s.Len() >= suspect && tell != nil {
			s.SeemsEndless = nil
			tell()
		}
		if s.IsVast = likely > 0; s.IsVast {
			s.budget.Holding(likely, "states or more", bytesEach*likely, games.FewerStates)
		}
	}
	s.IsVast = false
}

func (s *solver) pause() {
	if pause := s.Pause; pause != nil {
		s.Pause = nil
		pause()
	}
}

// solvedApart returns the odds of a roll with no game in it, from a graph of its own, or nil if the walk is quick or that is not.
func (s *solver) solvedApart(roll Closure) *decimal.Odds {
	const trialWork, allowance = 5e7, 3e9
	key := namedNode{resolve.Original(roll.Node), roll.Names}
	own := s.apart[key]
	if own == nil {
		own = &Solution{}
		if odds := s.host.Odds(roll, Total, trialWork); odds != nil {
			own.Odds = &decimal.Odds{Dist: odds}
		} else if !s.cutsAll {
			s.host.Try(allowance, func() { Solve(s.budget, s.host, roll, Solving{Progress: func(int) {}, cutsAll: true}, own) })
		}
		s.apart[key] = own
	}
	s.HasDecimals, s.Cost = s.HasDecimals || own.HasDecimals, s.Cost.AtLeast(own.Cost)
	return own.Odds
}

func (s *solver) oddsOf(root decimal.Node) *decimal.Odds {
	if v, ok := s.Certain(root); ok && !v.IsOpen() {
		return &decimal.Odds{Dist: dist.Constant(v)}
	}
	s.explore(root, true)
	odds := s.Graph.Odds(root)
	if v, isCertain := odds.Fixed(); isCertain && !v.IsOpen() {
		return &decimal.Odds{Dist: dist.Constant(v)}
	}
	if !s.NoFractions {
		if exact, ok := s.ExactOdds(root); ok {
			return exact
		}
	}
	s.addCost(root)
	return odds
}

func (s *solver) addCost(root decimal.Node) {
	s.HasDecimals, s.Cost, s.Rounds = true, s.Cost.AtLeast(s.ExactCost(root)), s.outermost.states
}

// valueOf returns the mean outcome of a node.
func (s *solver) valueOf(root decimal.Node) value.Value {
	if s.expanding == 0 {
		s.explore(root, false)
	}
	x := s.Solve(root)
	if s.isScaled && s.HasCycles() {
		panic(giveUp)
	}
	if v, ok := s.Certain(root); ok {
		return v.AsNumber()
	}
	if s.expanding > 0 {
		s.HasDecimals = true
		s.spend(2000)
		return x.Value()
	}
	if !s.NoFractions {
		if v, ok := s.ExactValue(root); ok {
			return v
		}
	}
	s.addCost(root)
	return x.Value()
}
