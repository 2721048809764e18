package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/plan"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

func (m *Machine) let(n *resolve.Let, s *Scope, w Want) lazy.Result {
	body := func(planned resolve.Node, inner *Scope) lazy.Result {
		if n.Given == nil {
			m.noteIdleQuestion(planned, inner)
		}
		return m.leavingLet(m.evalAs(planned, inner, w))
	}
	switch {
	case n.Given == nil:
		return m.eachCase(n, s, body)
	case m.IsReal:
		return m.rollGiven(n, s, body)
	}
	r, possible := m.given(n, s, body).Kept()
	if !possible {
		panic(advice.NeverHolds(n))
	}
	return r
}

// letBody evaluates the body of a let, or of one of its plans.
type letBody func(body resolve.Node, inner *Scope) lazy.Result

// given goes on with body in each case of the bindings that the condition keeps, and rejects the others.
func (m *Machine) given(n *resolve.Let, s *Scope, body letBody) lazy.Result {
	return m.eachCase(n, s, func(planned resolve.Node, inner *Scope) lazy.Result {
		kept := func() lazy.Result { return body(planned, inner) }
		return lazy.Branch(m.Budget, m.Condition(n.Given, inner), kept, func() lazy.Result { return lazy.Rejected })
	})
}

// rollGiven rerolls the bindings until the condition holds, and shows only the last throw.
func (m *Machine) rollGiven(n *resolve.Let, s *Scope, body letBody) lazy.Result {
	const suspicious = 1000
	mark := m.roller.Mark()
	isUnplayed := m.replay != nil && m.replay.uses == 0
	for tries := 0; ; tries++ {
		if r := m.given(n, s, body); r != lazy.Rejected {
			return r
		} else if isUnplayed && m.replay.uses > 0 {
			panic(rejectsPlay)
		}
		m.roller.Forget(mark)
		if tries != suspicious {
			continue
		}
		m.Try(unbounded.QuickWork, func() {
			m.Exactly(func() {
				if m.given(n, s, func(resolve.Node, *Scope) lazy.Result { return lazy.Result{} }) == lazy.Rejected {
					panic(advice.NeverHolds(n))
				}
			})
		})
	}
}

// cannotBundle is the detour of a bundle whose result makes sense only together with its other names.
var cannotBundle = fault.New(fault.Detour, "these bindings cannot stand alone")

// eachCase goes on with body in each case of a let's bindings. A real roll takes them in the order written.
func (m *Machine) eachCase(n *resolve.Let, s *Scope, body letBody) (r lazy.Result) {
	if !m.IsReal && m.shortcuts.Holding != Never {
		for _, p := range s.globals.plansOf(n) {
			if m.Attempt(cannotBundle, func() {
				r = m.bindings(p.Bindings, s, nil, func(inner *Scope) lazy.Result { return body(p.Body, inner) })
			}) {
				return r
			}
		}
	}
	return m.bindings(n.Bindings, s, nil, func(inner *Scope) lazy.Result { return body(n.Body, inner) })
}

func (m *Machine) bundle(n *plan.Bundle, s *Scope, w Want) lazy.Result {
	standing := func(r lazy.Result) lazy.Result {
		if r.Has(lazy.Callable|lazy.Unrolled) || r.Has(lazy.Held) && r.Has(lazy.Plural) {
			panic(cannotBundle)
		}
		return r
	}
	return m.bindings(n.Bindings, s, nil, func(inner *Scope) lazy.Result {
		if n.Last != nil {
			r := m.evalAs(n.Last.Value, inner, w)
			if n.Last.IsCount && r.Has(lazy.Varies) {
				panic(cannotBundle)
			}
			return standing(r)
		}
		results := make([]lazy.Result, len(n.Results))
		for i, v := range n.Results {
			results[i] = standing(inner.find(v).result)
			if len(results) > 1 && results[i].Has(lazy.Plural) { // a list would add up the dice
				panic(cannotBundle)
			}
		}
		if len(results) == 1 {
			return results[0]
		}
		return lazy.FromItems(results)
	})
}

// bindings goes on with body in each case of the bindings. Unless h is nil, it holds their rolls with its own.
// Otherwise rolls wait to be fixed until something reads one of them, so that as many as possible are fixed together.
func (m *Machine) bindings(bindings []*resolve.Binding, s *Scope, h *holding, body func(*Scope) lazy.Result) lazy.Result {
	var waiting []unfixed
	var waitingFor []*resolve.Binding
	for ; len(bindings) > 0 && !m.readsAny(bindings[0].Value, waitingFor); bindings = bindings[1:] {
		b := bindings[0]
		if h != nil {
			if r, ok := h.Fixed(h.slot(b)); ok {
				s = m.Unpack(b, bindResult(r).from(rolled), s)
				continue
			}
		}
		want := AsTotal
		if !b.Unpack {
			want = m.wantOf(b.Variables[0])
		}
		r := m.evalAs(b.Value, s, want)
		if b.Unpack || b.Variables[0].IsIndexed {
			m.refuseHand(r, b.Value, s)
		}
		switch {
		case b.IsCount && r.Has(lazy.Varies):
			panic(cannotBundle)
		case !needsFixing(r):
			s = m.Unpack(b, m.bindFixed(r), s)
		case !b.Unpack && !b.Variables[0].IsRead && !m.IsReal:
		case h != nil && !r.Has(lazy.Unrolled):
			s = m.Unpack(b, bindResult(h.Fix(h.slot(b), r)).from(rolled), s)
		default:
			waiting, waitingFor = append(waiting, unfixed{roll: r}), append(waitingFor, b)
		}
	}
	if len(waiting) == 0 {
		return body(s)
	}
	return m.fixWaiting(waiting, waitingFor, bindings, s, body)
}

// fixWaiting fixes the rolls of some bindings, and goes on with the later ones.
func (m *Machine) fixWaiting(waiting []unfixed, waitingFor, bindings []*resolve.Binding, s *Scope, body func(*Scope) lazy.Result) lazy.Result {
	return m.fixTogether(waiting, func(fixed []Binding, h *holding) lazy.Result {
		inner := s
		for i, b := range waitingFor {
			inner = m.Unpack(b, fixed[i], inner)
		}
		return m.bindings(bindings, inner, h, body)
	})
}

func (m *Machine) readsAny(n resolve.Node, waiting []*resolve.Binding) bool {
	if len(n.Info().Locals) == 0 {
		return false
	}
	m.Budget.Charge(5 * len(waiting))
	return slices.ContainsFunc(waiting, func(b *resolve.Binding) bool { return slices.ContainsFunc(b.Variables, n.Info().Reads) })
}

// Unpack returns s with the variables of a binding whose roll has been fixed.
func (m *Machine) Unpack(b *resolve.Binding, whole Binding, s *Scope) *Scope {
	if !b.Unpack {
		return s.With(b.Variables[0], whole)
	}
	list := whole.result.Shallow(m.Budget).Spread(m.Budget)
	if _, isList := list.Form().(*lazy.List); !isList && list.Has(lazy.Held) {
		if v, ok := list.Certain(m.Budget); ok {
			list = lazy.Fixed(v)
		}
	}
	if items, isList := list.Items(); !list.IsUnknown() && (!isList || len(items) != len(b.Variables)) {
		panic(advice.NotThatLong(list.Describe(), b))
	}
	for i, v := range b.Variables {
		element := list
		if !list.IsUnknown() {
			element = list.Item(i)
		}
		s = s.With(v, bindResult(element).from(whole.origin))
	}
	return s
}
