package calls

import (
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Call is a def with its arguments, as the walk makes it.
type Call interface {
	Function() *resolve.Lambda
	// Key is the same for calls that must come to the same, and lasts until the next. It is nil if that cannot be told.
	Key() []byte
	// Evaluate runs the body.
	Evaluate() lazy.Result
	// Outcomes lists what the body has come to.
	Outcomes(lazy.Result) *dist.Dist
	// Borrowed has Held if some argument stands for what a let is holding, and Open if one awaits a pending call.
	// Such a call means nothing once those are over.
	Borrowed() lazy.Traits
	// Unheld returns the call with the dice themselves in place of those that a let holds.
	Unheld() Call
	// Renewed returns the call without what its recipes have made of pending calls.
	Renewed() Call
	// RefuseIdleRetry is told that the call has come straight back to itself.
	RefuseIdleRetry()
	MayRecurse() bool
	Spell() string
}

// Walk is what the table needs of whoever evaluates.
type Walk interface {
	// Site returns the node that is being evaluated.
	Site() resolve.Node
	// Attempt runs work, and reports whether it ended without that detour or, if detour is nil, without a mistake.
	Attempt(detour *fault.Fault, work func()) bool
	// Exactly runs work on exact odds, even in the middle of a real roll.
	Exactly(work func())
}

// Table holds the calls of one statement.
type Table struct {
	*State
	budget *budget.Budget
	walk   Walk

	byKey             map[string]*memo
	finished, dropped int32
	pending           []pending
	parts             map[resolve.Node]*repeats
	// AsksOfFixed is that of recursion.Group.
	AsksOfFixed bool
	Begun       int // calls
}

// NewTable returns an empty table for a walk, which keeps the state.
func NewTable(b *budget.Budget, walk Walk, s *State) *Table {
	return &Table{State: s, budget: b, walk: walk, byKey: map[string]*memo{}, parts: map[resolve.Node]*repeats{}}
}

// memo is a call or a part of a rule, finished or under way.
type memo struct {
	Cached
	order int32 // among those that have finished
	// place is 1 more than its place among the pending calls, or among those of its solution.
	place    int32
	solution *solution // set if result has yet to be read from it
}

func (entry *memo) isPending() bool { return entry.place > 0 && entry.solution == nil }

// entry returns the memo under a key, which is new if there was none.
func (t *Table) entry(key []byte) *memo {
	t.budget.Charge(100 + len(key))
	known := t.byKey[string(key)]
	if known == nil {
		if known = new(memo); key != nil {
			t.byKey[string(key)] = known
		}
	}
	return known
}

func (t *Table) finish(entry *memo) {
	t.finished++
	entry.order = t.finished
}

// Evict drops all but the latest results: a recursion is about to ask for those again.
func (t *Table) Evict() {
	t.dropped += (t.finished - t.dropped + 1) * 3 / 4
	maps.DeleteFunc(t.byKey, func(_ string, entry *memo) bool { return !entry.isPending() && entry.order <= t.dropped })
}

// Once evaluates a call, unless it has been made before.
func (t *Table) Once(c Call) lazy.Result {
	entry := t.entry(c.Key())
	switch {
	case entry.isPending():
		return t.comeBack(int(entry.place)-1, c)
	case entry.order == pinned || t.IsFresh(&entry.Cached):
		t.readSolution(entry)
		return t.Recall(&entry.Cached)
	}
	return t.callAfresh(entry, c)
}

// Known returns the result under a key, if it is at hand.
func (t *Table) Known(key []byte) (r lazy.Result, ok bool) {
	entry := t.byKey[string(key)]
	if entry == nil || entry.place != 0 || !t.IsFresh(&entry.Cached) {
		return r, false
	}
	return t.Recall(&entry.Cached), true
}

// callAfresh evaluates a call, as the newest of those that are pending.
func (t *Table) callAfresh(entry *memo, c Call) lazy.Result {
	place, caller := len(t.pending), t.running
	t.Begun++
	t.pending = append(t.pending, pending{Call: c, memo: entry, site: t.walk.Site(), caller: caller, nesting: t.Nesting + 1, since: t.budget.Spent()})
	*entry = memo{place: int32(place + 1)}
	outer := t.BeginTrace()
	t.running = place
	r := c.Evaluate()
	t.running = caller
	if t.awaits != 0 || isLongFormula(r) {
		return t.finishAwaiting(place, r, outer)
	}
	t.dropPending(place)
	t.Store(&entry.Cached, r, t.EndTrace(outer))
	t.finish(entry)
	return r
}

// Busiest finds the innermost recursion that began between two amounts of work. It returns where that was first called, and whether
// it is being solved.
func (t *Table) Busiest(after, before float64) (site resolve.Node, isSolving bool, calls int) {
	for i, p := range slices.Backward(t.pending) {
		if p.since <= before && p.since >= after && (p.nesting > 0 || p.trial != nil) && p.MayRecurse() {
			first := slices.IndexFunc(t.pending[:i+1], func(earlier pending) bool { return earlier.Function() == p.Function() })
			return t.pending[first].site, p.trial != nil, int(t.finished) + len(t.pending)
		}
	}
	return nil, false, 0
}
