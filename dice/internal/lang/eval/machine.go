// Package eval walks a resolved program, exactly or for real: scopes, calls and let.
package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/sheet"
)

// Machine evaluates one statement.
type Machine struct {
	Budget *budget.Budget
	Open   Opener
	// Notation and Growth are those of the packages notation and measure, which are built on this one.
	Notation func(*Machine, resolve.Node, *Scope) lazy.Result
	Growth   func(*Machine, resolve.Node, *Scope) growth.Size
	Pace     advice.Pace
	// Typed is told of the cells of each table that have been read as numbers or dice, and might be taken for text.
	Typed func(cells sheet.Typed)
	// FileNotes are on the files that have been read. No trace repeats them, since a file may well be as it is on purpose.
	FileNotes []string

	Sampling

	statement
	state
	caches
	compiling
	table     *calls.Table
	session   *Names         // as they stand
	frames    []resolve.Node // where each call, or use of a name, that is under way is written
	wanted    *sampled       // the latest sample to turn up
	idle      *roller.Roller // for a real roll that is to throw nothing
	confirmed *fault.Fault   // the last mistake that the plain way has met after a shortcut
}

// state is all that a fault can leave wrong. Catch puts it back.
type state struct {
	calls.State
	roller    *roller.Roller // nil unless dice are being rolled for real
	via       string         // the innermost name or call of a real roll
	probing   bool           // a real roll is finding out whether an argument rolls
	at        resolve.Node
	nesting   int      // of expressions
	holding   *holding // the innermost
	replay    *replay
	isPlaying bool            // the plays of a sample are under way
	evaluated *evaluatedParts // of the node that compiled code asks about
}

// New returns a machine for a statement that sees those names.
func New(b *budget.Budget, names *Names, shortcuts Shortcuts) *Machine {
	m := &Machine{Budget: b, session: names}
	m.Precision = calls.Precision{Depth: unbounded.FirstDepth, Digits: unbounded.Digits}
	m.shortcuts, m.NoCaches = shortcuts, shortcuts.NoCaches
	m.Pace = advice.Pace{Budget: b, Site: m.Site}
	m.newTable()
	names.files, names.samples = nil, nil
	return m
}

func (m *Machine) newTable() {
	m.table = calls.NewTable(m.Budget, m, &m.State)
	m.Pace.Recursion = m.table.Busiest
}

// Catch runs work, and returns the fault that stopped it after undoing what that left half done.
// It is the only way in which a fault may be caught while the machine is at work.
func (m *Machine) Catch(work func()) *fault.Fault {
	saved, frames, pending, task := m.state, len(m.frames), m.table.Mark(), m.Pace.Task
	stopped := fault.Catch(work)
	if stopped == nil {
		return nil
	}
	if stopped.IsGeneral {
		m.Pace.ExplainLimit(stopped)
	}
	if stopped.Span.File == nil && stopped.Kind != fault.Detour && m.at != nil {
		stopped.Span = m.at.Info().Span
	}
	if stopped != m.Pace.Explained {
		for _, site := range slices.Backward(m.frames[frames:]) {
			advice.AddCall(stopped, site)
		}
	}
	saved.Effects |= m.Effects
	m.state, m.frames, m.Pace.Task = saved, m.frames[:frames], task
	m.table.Unwind(pending)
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
	m.setRoller(r)
	work()
	m.setRoller(outer)
}

// Exactly runs work on exact odds, even in the middle of a real roll.
func (m *Machine) Exactly(work func()) { m.Rolling(nil, work) }

// Depth returns how deep unbounded rolls are to be followed.
func (m *Machine) Depth() int { return int(m.Precision.Depth) }

// Blame makes a node the place of any fault that has none of its own.
func (m *Machine) Blame(n resolve.Node) { m.at = n }

// Site returns the node that is being evaluated.
func (m *Machine) Site() resolve.Node { return m.at }

// Via returns the innermost name or call of a real roll.
func (m *Machine) Via() string { return m.via }

func (m *Machine) setRoller(r *roller.Roller) { m.roller, m.IsReal = r, r != nil }
