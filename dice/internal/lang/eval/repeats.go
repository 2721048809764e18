package eval

import (
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Cases that differ only in variables that a node does not read give it the same result. So a fight that rolls one
// side's damage and then the other's costs the sum of their outcomes at each position, and not their product.

type repeatKey struct {
	node    *resolve.Facts
	globals *linkage
	want    Want
}

// repeats are the results of a node that MayRepeat.
type repeats struct {
	constant       cached // if it reads no local
	byLocals       map[string]*cached
	stored, reused int // words; see footprint
}

// isFutile reports whether the node has shown that its results are not asked for again.
func (r *repeats) isFutile() bool {
	const trial = 1 << 20
	return r.stored > trial+2*r.reused
}

// footprint returns about how many words keeping a result takes, and rather too many for a small one.
func footprint(r lazy.Result) int {
	const least, most = 500, 1 << 24
	words := 0.0
	if table, ok := r.Form().(lazy.Table); ok {
		words = float64(table.Size()) * float64(4+len(table.Dist.Total().Bits()))
	} else if v, ok := r.Value(); ok {
		words = float64(v.Cost()) / 4
	}
	return int(min(max(words, least), most))
}

func (m *Machine) dispatchOnce(n resolve.Node, s *Scope, w Want) lazy.Result {
	facts := n.Info()
	known := m.repeated[repeatKey{facts, s.globals, w}]
	if known == nil {
		known = put(&m.repeated, repeatKey{facts, s.globals, w}, &repeats{})
	}
	if len(facts.Locals) == 0 {
		return m.remember(&known.constant, func() lazy.Result { return m.dispatch(n, s, w) })
	}
	if m.roller != nil || known.isFutile() || !m.keyLocals(facts, s) {
		return m.dispatch(n, s, w)
	}
	if c := known.byLocals[string(m.keys.buffer)]; c != nil && m.isFresh(c) {
		known.reused = min(known.reused+footprint(c.result), 1<<28)
		return m.recall(c)
	}
	const worthKeeping = 1000 // units of work
	before, outer := m.Budget.Spent(), m.beginTrace()
	r := m.dispatch(n, s, w)
	own := m.endTrace(outer)
	if m.Budget.Spent()-before > worthKeeping && own.awaits == 0 && m.keyLocals(facts, s) {
		m.store(put(&known.byLocals, string(m.keys.buffer), &cached{}), r, own)
		known.stored += footprint(r)
	}
	if known.isFutile() {
		known.byLocals = nil
	}
	return r
}

// keyLocals puts the key of what a node reads in the buffer, if those are all short values.
func (m *Machine) keyLocals(facts *resolve.Facts, s *Scope) bool {
	const short = 1000
	key := m.keys.buffer[:0]
	for _, variable := range facts.Locals {
		b := s.find(variable)
		v, isFixed := b.Value()
		if !isFixed || v.IsOpen() || v.Cost() > short {
			return false
		}
		key = v.AppendKey(append(key, byte(b.origin))) // notes depend on the origin
	}
	m.keys.buffer = key
	m.Budget.Charge(50 + 2*len(key))
	return true
}
