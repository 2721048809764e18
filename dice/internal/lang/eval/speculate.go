package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/held"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// A condition on held rolls need not be decided, which would double the runs, if what it guards can be evaluated anyway.

// speculate evaluates what a held condition guards, as if the condition held. It fails, and the condition
// must be decided after all, if that is a mistake, takes long, or needs an answer of its own.
func (m *Machine) speculate(guarded []resolve.Node, s *Scope, work func()) (done bool) {
	if m.holding == nil || slices.ContainsFunc(guarded, func(n resolve.Node) bool { return MayRecurse(n, s) }) {
		return false
	}
	m.answers.Speculate(m.holding.World.Depth(), func() {
		m.Attempt(held.NeedsAnswer, func() { done = m.TryQuietly(unbounded.GlanceWork, work) })
	})
	return done
}

// shortcut runs work that may meet a mistake on rolls that cannot happen. If it does, or fails, the plain way decides.
func (m *Machine) shortcut(work func() bool, plain func()) {
	done := false
	stopped := m.Catch(func() { done = work() })
	if stopped != nil && (stopped.Kind != fault.Mistake || stopped == m.confirmed) {
		panic(stopped)
	}
	if done {
		return
	}
	// Without this, each shortcut around a real mistake would double the work.
	m.confirmed = m.Catch(plain)
	if m.confirmed != nil {
		panic(m.confirmed)
	}
}
