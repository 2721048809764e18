package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Shortcuts are ways to save work that never change an answer. Tests turn them off, or force them, to show it.
type Shortcuts struct {
	NoCaches    bool
	NoCompiling bool
	Holding     When // a let holds its rolls; if Never, it does not regroup them either
}

// When says when a shortcut is taken.
type When uint8

const (
	ByCost When = iota
	Always
	Never
)

// caches hold results that could be worked out again.
type caches struct {
	shortcuts Shortcuts
	repeated  map[repeatKey]*repeats
	plainDice map[[2]int]lazy.Result // by number and sides
	fairDice  map[int]*dist.Dist     // by sides
	answers   held.Cache
	games     map[string]endlessGame
	memos
	keys
}

// Evict drops the caches, but for the latest calls: a recursion is about to ask for those again.
func (m *Machine) Evict() {
	m.memos.dropOlder()
	clear(m.frames[len(m.frames):cap(m.frames)])
	m.repeated, m.plainDice, m.fairDice = nil, nil, nil
	m.answers.Forget()
	m.games = nil
	m.ForgetCode()
	m.keys.forget()
}

// put makes a map when its first entry comes, since most statements need few of them.
func put[K comparable, V any](in *map[K]V, key K, v V) V {
	if *in == nil {
		*in = map[K]V{}
	}
	(*in)[key] = v
	return v
}

// effects are what a result has depended on, besides the names that it reads.
type effects uint8

const (
	usedDice      effects = 1 << iota // a real roll must work it out anew
	usedPrecision                     // so must a closer look
	usedField                         // some of its dice were those of a record's field
)

// trace is what evaluation leaves besides its result.
type trace struct {
	effects effects
	notes   note.List
	// awaits is 1 more than the place of the oldest pending call that the result rests on, or 0. No cache keeps such a result.
	awaits int32
	// rolledIn is the deepest nesting of calls at which dice were used before this trace began.
	rolledIn int32
}

// produced records the effects of a roll that dice notation or a built-in has made. Nothing else makes one.
func (m *Machine) produced(r lazy.Result) lazy.Result {
	m.effects |= effectsOf(r)
	return r
}

func effectsOf(r lazy.Result) (e effects) {
	traits := r.Traits()
	if traits&lazy.Varies != 0 {
		e |= usedDice
	}
	if v, fixed := r.Value(); traits&lazy.Open != 0 && !(fixed && v.IsFormula()) {
		e |= usedPrecision
	}
	return e
}

// beginTrace starts a trace of its own for some work. EndTrace is given what it returns.
func (m *Machine) beginTrace() (outer trace) {
	outer, m.trace = m.trace, trace{rolledIn: m.rolledIn}
	if outer.effects&usedDice != 0 {
		m.rolledIn = int32(m.calls)
	}
	return outer
}

// endTrace returns the trace of the work alone, and joins it to the outer one.
func (m *Machine) endTrace(outer trace) (own trace) {
	own, m.trace = m.trace, outer
	m.replay(own)
	return own
}

func (m *Machine) replay(t trace) {
	m.effects |= t.effects
	if t.awaits != 0 {
		m.await(int(t.awaits) - 1)
	}
	if t.notes != (note.List{}) {
		m.notes = m.notes.With(t.notes.All()...)
	}
}

// cached is a result and all that it depended on.
type cached struct {
	result lazy.Result
	trace
	precision
	valid bool
}

// isFresh is the one place that decides whether a cached result may stand in for the work.
func (m *Machine) isFresh(c *cached) bool {
	return c.valid && (c.effects&usedPrecision == 0 || c.precision == m.precision) && (c.effects&usedDice == 0 || m.roller == nil)
}

// recall returns a fresh result, and leaves the trace that the work would have left.
func (m *Machine) recall(c *cached) lazy.Result {
	m.replay(c.trace)
	return c.result
}

// store keeps a result, unless it came from real dice or a pending call.
func (m *Machine) store(c *cached, r lazy.Result, t trace) {
	if !m.shortcuts.NoCaches && t.awaits == 0 && (m.roller == nil || t.effects&usedDice == 0) {
		*c = cached{r, t, m.precision, true}
	}
}

// remember returns what c holds, if that still applies, and otherwise computes it anew.
func (m *Machine) remember(c *cached, compute func() lazy.Result) lazy.Result {
	if m.isFresh(c) {
		return m.recall(c)
	}
	outer := m.beginTrace()
	r := compute()
	m.store(c, r, m.endTrace(outer))
	return r
}

// isBlank reports whether the work has left nothing to repeat.
func (t trace) isBlank() bool { return t.effects == 0 && t.notes == note.List{} }
