package lang

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// A game is first counted for a moment, and then solved on a graph of its states. Whichever is the slower way gets only a
// short turn. These are the turns, in units of work, so that the choice is the same on every machine.
const exactTurn = 6e8

func (m Method) turns() (firstLook, graphTurn float64) {
	if m == Decimal {
		return 5e6, 1e10
	}
	return 5e7, 3e8
}

// fewestDigits is how many must be left of a figure that has been worked out from solved ones.
const fewestDigits = 6

var foundExactly = fault.New(fault.Detour, "the exact odds have been found")

// choosing is what a statement has found out about its games.
type choosing struct {
	method   Method
	isLong   bool // an exact turn has come to nothing
	solved   map[cellKey]*decimal.Odds
	graph    compile.Shared
	workEach float64 // what such a turn has spent on each state
	// exactWork is the least that the fractions of the results in decimals would take.
	exactWork float64
}

type cellKey struct {
	*resolve.Item
	*eval.Scope
}

// solving works a cell out by exact work, or else returns its odds from a graph of its states.
func (s *showing) solving(c cell, exact func()) *decimal.Odds {
	if s.method == counting || s.Plays > 0 || !eval.MayBeGame(c.item.Value, c.scope) || s.Simulates(c.item.Value, c.scope) {
		exact()
		return nil
	}
	look, pauseAfter := s.method.turns()
	hasHadTurn := s.isLong
	if s.isLong || s.graph != (compile.Shared{}) {
		look /= 10
	}
	if s.Try(look, exact) {
		return nil
	}
	takeTurn := func() bool {
		if hasHadTurn {
			return false
		}
		hasHadTurn = true
		spent, visited := s.Budget.Spent(), s.Visited()
		s.isLong = !s.Try(exactTurn, exact)
		s.workEach = (s.Budget.Spent() - spent) / float64(max(s.Visited()-visited, 100))
		return !s.isLong
	}
	found, stopped := s.Solve(c.item.Value, c.scope, compile.Solving{
		Shared: &s.graph, PauseAfter: pauseAfter,
		Pause: func() {
			if takeTurn() {
				panic(foundExactly)
			}
		},
		SeemsEndless: func() { // only the walk can bound what lies beyond
			if s.Try(2*unbounded.AmpleWork, exact) {
				panic(foundExactly)
			}
		},
	})
	switch {
	case stopped == foundExactly:
		return nil
	case stopped == nil:
		if !hasDigits(found.Odds) {
			break
		} else if found.Cost == (decimal.Cost{}) || s.method == Decimal {
			return found.Odds
		}
		if s.workOf(found) < exactTurn && takeTurn() {
			return nil
		}
		s.exactWork = max(s.exactWork, s.workOf(found))
		return found.Odds
	case stopped.Kind == fault.Interrupted:
		panic(stopped)
	case stopped.Kind == fault.Limit && found.IsVast:
		if s.Budget.Poll(); !takeTurn() {
			panic(stopped)
		}
		return nil
	case stopped.Kind == fault.Mistake && !found.HasDecimals:
		// The walk may have better words.
		if s.Budget.Poll(); !s.Try(unbounded.AmpleWork, exact) {
			panic(stopped)
		}
		return nil
	}
	if again := s.Catch(exact); again != nil {
		// The graph knows more of the size, but a recursion without end needs the walk's advice.
		if again.Kind == fault.Limit && again.Message != advice.CallsNestTooDeep && stopped != nil && stopped.Kind != fault.Detour {
			again = stopped
		}
		panic(again)
	}
	return nil
}

// workOf estimates from below what the walk would spend on some fractions. It multiplies each round out, so its pace says more than the graph does.
func (s *showing) workOf(found compile.Solution) float64 {
	const moveWork = 100
	moves, words := max(found.Cost.Moves, s.workEach*float64(found.Rounds)/(2*moveWork)), found.Cost.Bits/64
	return moves * (moveWork + 2*words)
}

func hasDigits(odds *decimal.Odds) bool {
	if odds.Slack != nil && odds.IsYesNo() {
		return odds.Chance().Holds(decimal.Digits)
	}
	var holds func(v value.Value) bool
	holds = func(v value.Value) bool {
		if v.Kind() == value.ApproxKind {
			return v.Holds(fewestDigits)
		}
		return v.Kind() < value.ListKind || !slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !holds(item) })
	}
	return !odds.First().IsOpen() && holds(odds.First()) && holds(odds.Last())
}
