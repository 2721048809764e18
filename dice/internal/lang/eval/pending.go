package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// A call that comes back to one under way gets a formula for it, and evaluation goes on. A call whose result
// then awaits an older one stays pending, and gives its caller a formula too. When the oldest of them
// finishes, they are a strongly connected set, found as by Tarjan's algorithm, and each body has been evaluated once.

// pending is a call of a def that is under way, or that awaits one that is.
type pending struct {
	memo       *memo // nil if nothing can call it again
	f          *closure
	parameters []Scope
	want       Want
	site       resolve.Node
	caller     int     // the place of the pending call that made it
	nesting    int     // of calls, in its body
	since      float64 // the work done before it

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
func (m *Machine) dropPending(place int) {
	for i := place; i < len(m.pending); i++ {
		if entry := m.pending[i].memo; entry != nil && entry.solution == nil {
			entry.place = 0
		}
	}
	clear(m.pending[place:])
	m.pending = m.pending[:place]
}

// unwindPending is dropPending after a fault. A solver that has been told of a call keeps it.
func (m *Machine) unwindPending(place int) {
	if m.solving != nil {
		place = max(place, m.solving.end)
	}
	m.dropPending(min(place, len(m.pending)))
}

// comeBack stands in for the pending call at a place, which has been made again.
func (m *Machine) comeBack(place int, parameters []Scope) lazy.Result {
	p := &m.pending[place]
	hasRolled := m.effects&usedDice != 0 || int(m.rolledIn) >= p.nesting
	switch f, w := p.f, p.want; {
	case m.roller != nil && hasRolled:
		return m.invoke(f, parameters, w)
	case m.roller != nil:
		// No die can end this, so it is a number that has to be solved for, or a mistake.
		var r lazy.Result
		m.Exactly(func() { r = m.callOnce(f, parameters, w) })
		return r
	}
	if place == m.running {
		m.refuseIdleRetry(p.f, parameters)
	}
	if p.trial == nil && m.isUnderWay(place) && (p.back == nil || !p.back.certain) {
		certain := !hasRolled || m.isUnguarded(place)
		if p.back == nil || certain {
			p.back = &comeback{m.at, m.running, certain}
		}
	}
	return m.standIn(place)
}

func (m *Machine) isUnderWay(place int) bool { return m.pending[place].nesting > 0 }

// standIn returns a formula for a pending call, or what a solver wants assumed of it.
func (m *Machine) standIn(place int) lazy.Result {
	m.await(place)
	t := m.pending[place].trial
	if t == nil {
		return lazy.Fixed(value.Awaited(place))
	}
	return m.produced(lazy.FromTable(t.assume(place - t.first)))
}

func (t *trace) await(place int) {
	if t.awaits == 0 || place < int(t.awaits)-1 {
		t.awaits = int32(place + 1)
	}
}

// isUnguarded reports whether each call from the one at a place to this one is written where every play must come to it.
func (m *Machine) isUnguarded(place int) bool {
	site := m.at
	for at := m.running; at >= place; site, at = m.pending[at].site, m.pending[at].caller {
		if !resolve.AlwaysReaches(m.pending[at].f.Body, site) {
			return false
		}
		if at == place {
			return true
		}
	}
	return false
}

// finishAwaiting ends a call whose evaluation has met a pending one.
func (m *Machine) finishAwaiting(place int, r lazy.Result, outer trace) lazy.Result {
	if v, ok := r.Value(); ok && m.awaits == 0 {
		m.await(min(v.OldestCall(), place-1))
	}
	p := &m.pending[place]
	p.body, p.nesting = r, 0
	if int(m.awaits)-1 >= place {
		if solved, ok := m.solveGroup(place, outer); ok {
			return solved
		}
		p = &m.pending[place]
	}
	t := m.pending[m.awaits-1].trial
	m.endTrace(outer)
	switch borrowed := borrowedBy(p.parameters); {
	case t != nil && !t.admits:
		m.dropPending(place)
		return r
	case borrowed&lazy.Held != 0 && p.back != nil:
		return m.callWithRolls(place)
	case borrowed&lazy.Held != 0, borrowed != 0 && p.back == nil && !isLongFormula(r):
		m.leaveOut(place)
		return r
	case t != nil:
		for ; t.end < len(m.pending); t.end++ {
			m.pending[t.end].trial = t
		}
	}
	return m.standIn(place)
}

// isLongFormula reports whether a result is better given a name. Calls that pass
// a formula on to each other would otherwise copy it at each step.
func isLongFormula(r lazy.Result) bool {
	const long = 40
	v, ok := r.Value()
	return ok && v.IsFormula() && v.Steps() > long && !v.IsPlaceholder()
}

// leaveOut forgets one call, whose caller takes its result as it is. Any later ones keep their places.
func (m *Machine) leaveOut(place int) {
	p := &m.pending[place]
	if place == len(m.pending)-1 && p.trial == nil {
		m.dropPending(place)
		return
	}
	p.memo.place = 0
	p.memo, p.body = nil, lazy.Result{}
}

// borrowedBy returns Held if some argument stands for what a let is holding, and Open if one awaits a pending call.
// Such a call means nothing once those are over.
func borrowedBy(parameters []Scope) (traits lazy.Traits) {
	seen := map[*code]bool{}
	var add func(b *Binding)
	add = func(b *Binding) {
		traits |= b.result.Traits() & lazy.Held
		var c *code
		if v, ok := b.result.Value(); ok && v.Doubt().Circular || b.recipe != nil && b.recipe.awaits {
			traits |= lazy.Open
		}
		if f, ok := b.result.Callee().(*closure); ok {
			c = &f.code
		} else if b.recipe != nil {
			c = &b.recipe.code
		}
		if c == nil || seen[c] {
			return
		}
		seen[c] = true
		for _, v := range c.node.Info().Locals {
			add(c.scope.find(v))
		}
	}
	for i := range parameters {
		add(&parameters[i].Binding)
	}
	return traits
}

// callWithRolls makes a call again with the dice themselves in place of those that a let holds, so that it can outlast the let.
func (m *Machine) callWithRolls(place int) lazy.Result {
	p := m.pending[place]
	m.unwindPending(place)
	parameters := slices.Clone(p.parameters)
	for i, given := range parameters {
		if given.recipe == nil && given.result.Has(lazy.Held) {
			parameters[i].Binding = bindResult(lazy.FromTable(given.result.Outcomes(m.Budget)))
		}
	}
	if borrowedBy(parameters)&lazy.Held != 0 {
		panic(heldInCycle(p.f))
	}
	return m.callOnce(p.f, parameters, p.want)
}
