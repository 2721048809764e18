package eval

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// memo is a call of a def, finished or under way.
type memo struct {
	cached
	order int32 // among those that have finished
	// place is 1 more than its place among the pending calls, or among those of its solution.
	place    int32
	solution *solution // set if result has yet to be read from it
}

func (entry *memo) isPending() bool { return entry.place > 0 && entry.solution == nil }

// memos are the calls of one statement.
type memos struct {
	byKey             map[string]*memo
	finished, dropped int32
}

// entry returns the memo under a key, which is new if there was none.
func (c *memos) entry(key []byte) *memo {
	if known := c.byKey[string(key)]; known != nil {
		return known
	}
	return put(&c.byKey, string(key), &memo{})
}

func (c *memos) dropOlder() {
	c.dropped += (c.finished - c.dropped + 1) * 3 / 4
	isOld := func(entry *memo) bool { return !entry.isPending() && entry.order <= c.dropped }
	maps.DeleteFunc(c.byKey, func(_ string, entry *memo) bool { return isOld(entry) })
}

// callOnce is invoke, unless f is a def that has been called with these arguments before. Every call that a program writes passes here.
func (m *Machine) callOnce(f *closure, parameters []Scope, w Want) lazy.Result {
	if f.Def == "" {
		return m.invoke(f, parameters, w)
	}
	entry := m.memoFor(f, parameters, w)
	switch {
	case entry.isPending():
		return m.comeBack(int(entry.place)-1, parameters)
	case entry.order == pinned || m.isFresh(&entry.cached):
		m.readSolution(entry)
		return m.recall(&entry.cached)
	}
	return m.callAfresh(entry, f, parameters, w)
}

// callAfresh evaluates a call, as the newest of those that are pending.
func (m *Machine) callAfresh(entry *memo, f *closure, parameters []Scope, w Want) lazy.Result {
	place, caller := len(m.pending), m.running
	m.pending = append(m.pending, pending{memo: entry, f: f, parameters: parameters, want: w, site: m.at, caller: caller, nesting: m.calls + 1, since: m.Budget.Spent()})
	*entry = memo{place: int32(place + 1)}
	outer := m.beginTrace()
	m.running = place
	r := m.invoke(f, parameters, w)
	m.running = caller
	if m.awaits != 0 || isLongFormula(r) {
		return m.finishAwaiting(place, r, outer)
	}
	m.dropPending(place)
	m.store(&entry.cached, r, m.endTrace(outer))
	m.finished++
	entry.order = m.finished
	return r
}

func (m *Machine) memoFor(f *closure, parameters []Scope, w Want) *memo {
	// A real roll has not looked at its recipes, so a call may come back to them and still end.
	if m.roller != nil && slices.ContainsFunc(parameters, func(p Scope) bool { return p.recipe != nil }) {
		return &memo{}
	}
	key := binary.AppendUvarint(m.keys.buffer[:0], m.withMode(f.scope.globals.id, w))
	for i := range parameters {
		key = m.appendKey(key, &parameters[i].Binding)
	}
	m.keys.buffer = key
	m.Budget.Charge(150 + len(key))
	return m.memos.entry(key)
}

// withMode puts into the top two bits of a key what else the result of a call depends on.
func (m *Machine) withMode(key uint64, w Want) uint64 {
	if w == AsTotal {
		key |= 1 << 63
	}
	if m.roller != nil {
		key |= 1 << 62
	}
	return key
}
