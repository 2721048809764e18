package eval

import (
	"fmt"
	"runtime"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/plan"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Want says whether the caller will look only at the total. That spares a let from listing the dice that it returns.
type Want bool

const (
	AsPool  Want = false
	AsTotal Want = true
)

// Eval evaluates n, and leaves its dice as they are, but for those in the fields of records.
func (m *Machine) Eval(n resolve.Node, s *Scope) lazy.Result {
	return m.RollFields(m.Walk(n, s, AsPool), AsTotal)
}

// Total evaluates n, and adds up its dice.
func (m *Machine) Total(n resolve.Node, s *Scope) lazy.Result {
	r := m.Walk(n, s, AsTotal)
	if r.IsSimple() {
		return r
	}
	return m.AddUp(r, n)
}

// evalAs is Total or Eval for a result that is passed on, so it leaves the fields of records unrolled.
func (m *Machine) evalAs(n resolve.Node, s *Scope, w Want) lazy.Result {
	r := m.Walk(n, s, w)
	if w == AsPool || r.IsSimple() || r.Has(lazy.Unrolled) {
		return r
	}
	return m.AddUp(r, n)
}

// AddUp returns r's total, with n as the place of any mistake.
func (m *Machine) AddUp(r lazy.Result, n resolve.Node) lazy.Result {
	if v, ok := r.Value(); ok && v.Kind() != value.PoolKind && !v.HasDiceField() {
		return r
	}
	outer := m.at
	m.at = n
	r = m.RollFields(r, AsTotal).Total(m.Budget)
	m.at = outer
	return r
}

// Walk evaluates n. With AsTotal it may, but need not, add up pools. Its result may be Unrolled.
func (m *Machine) Walk(n resolve.Node, s *Scope, w Want) lazy.Result {
	if m.evaluated != nil && m.evaluated.scope == s {
		if r, ok := m.evaluated.parts[n]; ok {
			m.Effects |= calls.UsedDice
			return r
		}
	}
	// Most operands are literals and local values, which cannot fail.
	switch n := n.(type) {
	case *resolve.Literal:
		return lazy.Fixed(m.ranked(n, n.Value))
	case *resolve.Local:
		if b := s.find(n.Variable); b.recipe == nil {
			return b.result
		}
	}
	outer, facts := m.at, n.Info()
	m.at = n
	m.Budget.Charge(30)
	m.nesting++
	var r lazy.Result
	if facts.Note.Text != "" {
		m.Noted = m.Noted.With(facts.Note)
	}
	if v, ok := m.runCompiled(n, facts, s, w); ok {
		r = lazy.Fixed(v)
	} else if m.nesting%segmentDepth() == 0 {
		r = m.dispatchOnNewStack(n, s, w)
	} else if facts.MayRepeat {
		r = m.dispatchOnce(n, s, w)
	} else {
		r = m.dispatch(n, s, w)
	}
	m.nesting--
	m.at = outer
	return r
}

// segmentDepth is how many levels of evaluation share a stack. Go ends the process when one stack
// passes its limit, and a browser's is far smaller, so deep recursion goes on in a new goroutine.
func segmentDepth() int {
	if runtime.GOARCH == "wasm" {
		return 1 << 6
	}
	return 1 << 14
}

func (m *Machine) dispatchOnNewStack(n resolve.Node, s *Scope, w Want) (r lazy.Result) {
	fault.OnNewStack(func() { r = m.dispatch(n, s, w) })
	return r
}

func (m *Machine) dispatch(n resolve.Node, s *Scope, w Want) lazy.Result {
	switch n := n.(type) {
	case *resolve.Local:
		return m.use(s.find(n.Variable).recipe, n, n.Mention, w)
	case *resolve.Global:
		return m.global(n, s, w)
	case *resolve.Sum:
		return m.sum(n, s)
	case *resolve.Product:
		return m.product(n, s)
	case *resolve.Comparison:
		return m.comparison(n, s)
	case *resolve.If:
		return m.conditional(n, s, w)
	case *resolve.Call:
		return m.call(n, s, w)
	case *resolve.Let:
		return m.let(n, s, w)
	case *resolve.Dice, *resolve.Select, *resolve.Bound, *resolve.Successes, *resolve.Advantage, *resolve.Group:
		return m.Notation(m, n, s)
	case *plan.Bundle:
		return m.bundle(n, s, w)
	case *resolve.Negation:
		return m.negation(n, s)
	case *resolve.Logic:
		return m.logic(n, s)
	case *resolve.Not:
		return m.Condition(n.Operand, s).Not(m.Budget)
	case *resolve.HalfComparison:
		return lazy.Of(&lazy.HalfComparison{Relation: n.Relation, Operand: m.Total(n.Operand, s)})
	case *resolve.Lambda:
		return newClosure(code{node: n, scope: s}).result()
	case *resolve.Range:
		return lazy.Combine(m.Budget, m.Total(n.From, s), m.Total(n.To, s), m.rangeList)
	case *resolve.List:
		return m.list(n, s)
	case *resolve.Comprehension:
		return m.comprehension(n, s)
	case *resolve.Index:
		return m.index(n, s)
	case *resolve.With:
		return m.with(n, s)
	case *resolve.Record:
		return m.record(n, s)
	case *resolve.Field:
		return m.field(n, s, w)
	}
	panic(fmt.Sprintf("eval: no rule for %T", n))
}
