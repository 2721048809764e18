// Package eval walks a resolved program, exactly or for real: scopes, calls and let.
package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// Machine evaluates one statement.
type Machine struct {
	Budget *budget.Budget
	Open   Opener
	// FileNotes are on the files that have been read. No trace repeats them, since a file may well be as it is on purpose.
	FileNotes []string
	statement
	state
	caches
	session *Names         // as they stand
	frames  []resolve.Node // where each call, or use of a name, that is under way is written
	compiling
	pending     []pending
	asksOfFixed bool         // see recursion.Group
	confirmed   *fault.Fault // the last mistake that the plain way has met after a shortcut
	listing     listing      // the latest long one
	lastTask    *Task        // the latest to end
	explained   *fault.Fault // a limit that has been moved to the task responsible
	rerolled    resolve.Node // the latest parameter to earn a note for being rolled afresh; unlike the note, it outlasts a fault
}

// state is all that a fault can leave wrong. Catch puts it back.
type state struct {
	precision
	trace
	roller    *roller.Roller // nil unless dice are being rolled for real
	via       string         // the innermost name or call of a real roll
	probing   bool           // a real roll is finding out whether an argument rolls
	at        resolve.Node
	nesting   int // of expressions
	calls     int
	holding   *holding        // the innermost
	running   int             // the place of the innermost pending call that is under way
	solving   *trial          // the innermost
	evaluated *evaluatedParts // what compiled code has evaluated of the node that it asks about
	task      *Task           // the innermost
}

// precision is how closely unbounded rolls are looked at; see package unbounded.
type precision struct{ depth, digits int32 }

// New returns a machine for a statement that sees those names.
func New(b *budget.Budget, names *Names, shortcuts Shortcuts) *Machine {
	m := &Machine{Budget: b, session: names}
	m.precision = precision{unbounded.FirstDepth, unbounded.Digits}
	m.shortcuts = shortcuts
	names.files = nil
	return m
}

// Catch runs work, and returns the fault that stopped it after undoing what that left half done.
// It is the only way in which a fault may be caught while the machine is at work.
func (m *Machine) Catch(work func()) *fault.Fault {
	saved, frames, calls := m.state, len(m.frames), len(m.pending)
	stopped := fault.Catch(work)
	if stopped == nil {
		return nil
	}
	if stopped.IsGeneral {
		m.explainLimit(stopped)
	}
	if stopped.Span.File == nil && stopped.Kind != fault.Detour && m.at != nil {
		stopped.Span = m.at.Info().Span
	}
	if stopped != m.explained {
		for _, site := range slices.Backward(m.frames[frames:]) {
			advice.AddCall(stopped, site)
		}
	}
	saved.effects |= m.effects
	m.state, m.frames = saved, m.frames[:frames]
	m.unwindPending(calls)
	return stopped
}

// Attempt runs work, and reports whether it ended without that detour or, if detour is nil, without a mistake.
func (m *Machine) Attempt(detour *fault.Fault, work func()) bool {
	stopped := m.Catch(work)
	if stopped != nil && stopped != detour && (detour != nil || stopped.Kind != fault.Mistake) {
		panic(stopped)
	}
	return stopped == nil
}

// Try runs optional work, and reports whether it was done within the allowance and the limits.
func (m *Machine) Try(allowance float64, work func()) bool {
	return m.Budget.Try(allowance, func() {
		if stopped := m.Catch(work); stopped != nil {
			panic(stopped)
		}
	})
}

// TryQuietly is Try for an extra that the program did not ask for, so that not even a mistake is its fault.
func (m *Machine) TryQuietly(allowance float64, work func()) (done bool) {
	m.Attempt(nil, func() { done = m.Try(allowance, work) })
	return done
}

// Roller returns nil unless dice are being rolled for real.
func (m *Machine) Roller() *roller.Roller { return m.roller }

// Rolling runs work with real dice, or on exact odds if r is nil.
func (m *Machine) Rolling(r *roller.Roller, work func()) {
	outer := m.roller
	m.roller = r
	work()
	m.roller = outer
}

// Exactly runs work on exact odds, even in the middle of a real roll.
func (m *Machine) Exactly(work func()) { m.Rolling(nil, work) }

// Depth returns how deep unbounded rolls are to be followed.
func (m *Machine) Depth() int { return int(m.depth) }

// Blame makes a node the place of any fault that has none of its own.
func (m *Machine) Blame(n resolve.Node) { m.at = n }
