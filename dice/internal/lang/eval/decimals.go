package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/games"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// MayBeGame reports whether a node may lead to a game or a recursion.
func MayBeGame(n resolve.Node, s *Scope) bool {
	return s.globals.names.landmarksOf(s.globals.Reads(n))&plays != 0 || MayRecurse(n, s)
}

// Solve works out a node's total on a graph of its states.
func (m *Machine) Solve(n resolve.Node, s *Scope, how compile.Solving) (solution compile.Solution, stopped *fault.Fault) {
	stopped = m.Catch(func() {
		m.at = n
		m.Pace.Doing(&solving, 0, func(t *advice.Task) {
			m.playForNotes(n, s, 0)
			how.NoFractions, how.Progress = m.shortcuts.NoFractions, func(states int) { t.Count = float64(states) }
			compile.Solve(m.Budget, host{m}, *m.closureOf(n, s), how, &solution)
		})
	})
	return solution, stopped
}

var solving = advice.TaskKind{Doing: "it has come to %s states", Advice: games.FewerStates}

// InDecimals returns a solved table as a roll, whose open outcome covers its errors.
func (m *Machine) InDecimals(odds *decimal.Odds) lazy.Result {
	if odds.Slack == nil {
		return lazy.FromTable(odds.Dist)
	}
	if moments, ok := odds.Moments(m.Budget); ok {
		return lazy.Solved(moments, false, odds.Floor)
	}
	return lazy.FromTable(odds.Floor(m.Budget))
}

// Simulates reports whether a node may lead to a sample.
func (*Machine) Simulates(n resolve.Node, s *Scope) bool {
	return s.globals.names.Simulates(s.globals.Reads(n))
}

// MayBeGame is the same for a definition.
func (d *Definition) MayBeGame() bool { return d.landmarks&plays != 0 || d.mayRecurse }

// Visited returns how many steps of games the walk has taken, and how many calls it has begun.
func (m *Machine) Visited() int { return m.Pace.Steps + m.table.Begun }

// MayRoll reports whether a node has dice outside its questions, or names any, as a table that is read may.
func MayRoll(n resolve.Node, s *Scope) bool {
	names := s.globals.names
	isRead := func(d *Definition) bool { return d.Uses("read") }
	call, isCall := n.(*resolve.Call)
	isQuestion := isCall && names.IsQuestion(resolve.NameOf(call.Function))
	return compile.MayRoll(n, s.globals) || !isQuestion && slices.ContainsFunc(names.Reachable(s.globals.Reads(n), true), isRead)
}
