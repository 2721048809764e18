// Package calls is the one table of remembered results, of calls that are under way, and of their solutions.
package calls

import (
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// State is what a result can depend on besides the names that it reads, and what it has so far.
// The walk keeps one, and puts it back after a fault.
type State struct {
	Precision
	Trace
	IsReal   bool // dice are being rolled for real
	NoCaches bool
	Nesting  int // of calls

	running int    // the place of the innermost pending call that is under way
	solving *trial // the innermost
}

// Precision is how closely unbounded rolls are looked at; see package unbounded.
type Precision struct{ Depth, Digits int32 }

// Effects are what a result has depended on.
type Effects uint8

const (
	UsedDice      Effects = 1 << iota // a real roll must work it out anew
	UsedPrecision                     // so must a closer look
	UsedField                         // some of its dice were those of a record's field
	UsedSample                        // no cache keeps it
)

// Trace is what evaluation leaves besides its result.
type Trace struct {
	Effects Effects
	Noted   note.List
	// awaits is 1 more than the place of the oldest pending call that the result rests on, or 0. No cache keeps such a result.
	awaits int32
	// rolledIn is the deepest nesting of calls at which dice were used before this trace began.
	rolledIn int32
}

// Awaits reports whether the result rests on a pending call.
func (t Trace) Awaits() bool { return t.awaits != 0 }

// Answered returns the state after a question, which has left s. The answer depends on no die, and on no depth but its own.
func (outer State) Answered(s State) State {
	outer.Noted, outer.awaits, outer.Effects = s.Noted, s.awaits, outer.Effects|s.Effects&UsedSample
	return outer
}

// Produced records the effects of a roll that dice notation or a built-in has made. Nothing else makes one.
func (s *State) Produced(r lazy.Result) lazy.Result {
	s.Effects |= effectsOf(r)
	return r
}

func effectsOf(r lazy.Result) (e Effects) {
	traits := r.Traits()
	if traits&lazy.Varies != 0 {
		e |= UsedDice
	}
	if v, fixed := r.Value(); traits&lazy.Open != 0 && !(fixed && v.IsFormula()) {
		e |= UsedPrecision
	}
	return e
}

// BeginTrace starts a trace of its own for some work. EndTrace is given what it returns.
func (s *State) BeginTrace() (outer Trace) {
	outer, s.Trace = s.Trace, Trace{rolledIn: s.rolledIn}
	if outer.Effects&UsedDice != 0 {
		s.rolledIn = int32(s.Nesting)
	}
	return outer
}

// EndTrace returns the trace of the work alone, and joins it to the outer one.
func (s *State) EndTrace(outer Trace) (own Trace) {
	own, s.Trace = s.Trace, outer
	s.replay(own)
	return own
}

func (s *State) replay(t Trace) {
	s.Effects |= t.Effects
	if t.awaits != 0 {
		s.await(int(t.awaits) - 1)
	}
	if t.Noted != (note.List{}) {
		s.Noted = s.Noted.With(t.Noted.All()...)
	}
}

// Cached is a result and all that it depended on. The zero Cached has none.
type Cached struct {
	result    lazy.Result
	trace     Trace
	precision Precision
	valid     bool
}

// IsFresh is the one place that decides whether a cached result may stand in for the work.
func (s *State) IsFresh(c *Cached) bool {
	return c.valid && (c.trace.Effects&UsedPrecision == 0 || c.precision == s.Precision) && (c.trace.Effects&UsedDice == 0 || !s.IsReal)
}

// Constant returns a fresh value whose work has left no trace.
func (s *State) Constant(c *Cached) (value.Value, bool) {
	v, isFixed := c.result.Value()
	return v, isFixed && s.IsFresh(c) && c.trace.Effects == 0 && c.trace.Noted == note.List{}
}

// Recall returns a fresh result, and leaves the trace that the work would have left.
func (s *State) Recall(c *Cached) lazy.Result {
	s.replay(c.trace)
	return c.result
}

// Store keeps a result, unless it came from real dice, a sample or a pending call.
func (s *State) Store(c *Cached, r lazy.Result, t Trace) {
	if !s.NoCaches && t.awaits == 0 && t.Effects&UsedSample == 0 && (!s.IsReal || t.Effects&UsedDice == 0) {
		*c = Cached{r, t, s.Precision, true}
	}
}

// Lend is Store for a cache that lasts only as long as the pending call that its result may rest on.
func (s *State) Lend(c *Cached, r lazy.Result, t Trace) {
	if s.Store(c, r, t); t.awaits != 0 {
		*c = Cached{r, t, s.Precision, true}
	}
}

// Remember returns what c holds, if that still applies, and otherwise computes it anew.
func (s *State) Remember(c *Cached, compute func() lazy.Result) lazy.Result {
	if s.IsFresh(c) {
		return s.Recall(c)
	}
	outer := s.BeginTrace()
	r := compute()
	s.Store(c, r, s.EndTrace(outer))
	return r
}
