package calls

import (
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// A call that comes back to one under way gets a formula for it, and evaluation goes on. A call whose result
// then awaits an older one stays pending, and gives its caller a formula too. When the oldest of them
// finishes, they are a strongly connected set, found as by Tarjan's algorithm, and each body has been evaluated once.

// pending is a call of a def that is under way, or that awaits one that is.
type pending struct {
	Call
	memo    *memo // nil if nothing can call it again
	site    resolve.Node
	caller  int     // the place of the pending call that made it
	nesting int     // of calls, in its body
	since   float64 // the work done before it

	body  lazy.Result // once it has finished
	back  *comeback   // nil unless a call has come back to it while it was under way
	trial *trial      // set while its group is being solved
}

// comeback is a call that came back to one under way.
type comeback struct {
	site    resolve.Node
	caller  int
	certain bool // every play of the call comes back to it
}

// dropPending forgets the calls from a place on.
func (t *Table) dropPending(place int) {
	for i := place; i < len(t.pending); i++ {
		if entry := t.pending[i].memo; entry != nil && entry.solution == nil {
			entry.place = 0
		}
	}
	clear(t.pending[place:])
	t.pending = t.pending[:place]
}

// Mark returns what Unwind is to be given after a fault.
func (t *Table) Mark() int { return len(t.pending) }

// Unwind is dropPending after a fault. A solver that has been told of a call keeps it.
func (t *Table) Unwind(place int) {
	if t.solving != nil {
		place = max(place, t.solving.end)
	}
	t.dropPending(min(place, len(t.pending)))
}

// comeBack stands in for the pending call at a place, which has been made again.
func (t *Table) comeBack(place int, c Call) (r lazy.Result) {
	p := &t.pending[place]
	hasRolled := t.Effects&UsedDice != 0 || int(t.rolledIn) >= p.nesting
	switch {
	case t.IsReal && hasRolled:
		return c.Evaluate()
	case t.IsReal:
		// No die can end this, so it is a number that has to be solved for, or a mistake.
		t.walk.Exactly(func() { r = t.Once(c) })
		return r
	case place == t.running:
		c.RefuseIdleRetry()
	}
	if p.trial == nil && t.isUnderWay(place) && (p.back == nil || !p.back.certain) {
		certain := !hasRolled || t.isUnguarded(place)
		if p.back == nil || certain {
			p.back = &comeback{t.walk.Site(), t.running, certain}
		}
	}
	return t.standIn(place)
}

func (t *Table) isUnderWay(place int) bool { return t.pending[place].nesting > 0 }

// standIn returns a formula for a pending call, or what a solver wants assumed of it.
func (t *Table) standIn(place int) lazy.Result {
	t.await(place)
	solver := t.pending[place].trial
	if solver == nil {
		return lazy.Fixed(value.Awaited(place))
	}
	return t.Produced(lazy.FromTable(solver.assume(place - solver.first)))
}

func (t *Trace) await(place int) {
	if t.awaits == 0 || place < int(t.awaits)-1 {
		t.awaits = int32(place + 1)
	}
}

// isUnguarded reports whether each call from the one at a place to this one is written where every play must come to it.
func (t *Table) isUnguarded(place int) bool {
	site := t.walk.Site()
	for at := t.running; at >= place; site, at = t.pending[at].site, t.pending[at].caller {
		if !resolve.AlwaysReaches(t.pending[at].Function().Body, site) {
			return false
		}
		if at == place {
			return true
		}
	}
	return false
}

// finishAwaiting ends a call whose evaluation has met a pending one.
func (t *Table) finishAwaiting(place int, r lazy.Result, outer Trace) lazy.Result {
	if v, ok := r.Value(); ok && t.awaits == 0 {
		t.await(min(v.OldestCall(), place-1))
	}
	p := &t.pending[place]
	p.body, p.nesting = r, 0
	if int(t.awaits)-1 >= place {
		if solved, ok := t.solveGroup(place, outer); ok {
			return solved
		}
		p = &t.pending[place]
	}
	solver := t.pending[t.awaits-1].trial
	t.EndTrace(outer)
	switch borrowed := p.Borrowed(); {
	case solver != nil && !solver.admits:
		t.dropPending(place)
		return r
	case borrowed&lazy.Held != 0 && p.back != nil:
		// It is made again with the dice themselves, so that it can outlast the let.
		call := p.Unheld()
		t.Unwind(place)
		return t.Once(call)
	case borrowed&lazy.Held != 0, borrowed != 0 && p.back == nil && !isLongFormula(r):
		t.leaveOut(place)
		return r
	case solver != nil:
		for ; solver.end < len(t.pending); solver.end++ {
			t.pending[solver.end].trial = solver
		}
	}
	return t.standIn(place)
}

// isLongFormula reports whether a result is better given a name. Calls that pass
// a formula on to each other would otherwise copy it at each step.
func isLongFormula(r lazy.Result) bool {
	const long = 40
	v, ok := r.Value()
	return ok && v.IsFormula() && v.Steps() > long && !v.IsPlaceholder()
}

// leaveOut forgets one call, whose caller takes its result as it is. Any later ones keep their places.
func (t *Table) leaveOut(place int) {
	p := &t.pending[place]
	if place == len(t.pending)-1 && p.trial == nil {
		t.dropPending(place)
		return
	}
	p.memo.place = 0
	p.memo, p.body = nil, lazy.Result{}
}
