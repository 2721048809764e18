package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func (m *Machine) comprehension(n *resolve.Comprehension, s *Scope) lazy.Result {
	// Inside calls this would be asked again and again.
	if m.Nesting == 0 {
		for _, clause := range n.Clauses {
			for _, v := range clause.Variables {
				m.NoteHidden(v, n, s)
			}
		}
	}
	l := lazy.NewListBuilder(m.Budget, 0)
	m.clauses(&l, n.Element, n.Clauses, s)
	return l.Result()
}

// clauses adds to l the elements that the clauses let through.
func (m *Machine) clauses(l *lazy.ListBuilder, element resolve.Node, clauses []resolve.Clause, s *Scope) {
	if len(clauses) == 0 {
		l.Add(m.evalAs(element, s, AsTotal))
		return
	}
	clause := clauses[0]
	if list, inPlace := clause.List.(*resolve.List); inPlace && !clause.IsFilter() {
		if elements, ok := m.writtenElements(list, s); ok {
			for _, e := range elements {
				m.turn(l, element, clauses, e, s)
			}
			return
		}
	}
	var r lazy.Result
	if clause.IsFilter() {
		r = m.loopTest(clause.List, s)
	} else {
		r = m.LoopList(clause.List, s)
	}
	if v, _ := r.Value(); !r.Has(lazy.Varies) && v.Kind() != value.OpenKind && (r.IsFixed() || r.Has(lazy.Unrolled)) {
		m.clause(l, element, clauses, r, s.originOf(clause.List), s)
		return
	}
	l.Splice(m.rolledClause(element, clauses, r, s))
}

// rolledClause returns the elements that the clauses let through, where the list or condition of the first is r, which is not fixed.
func (m *Machine) rolledClause(element resolve.Node, clauses []resolve.Clause, r lazy.Result, s *Scope) lazy.Result {
	listOf := func(fill func(l *lazy.ListBuilder)) lazy.Result {
		l := lazy.NewListBuilder(m.Budget, 0)
		fill(&l)
		return l.Result()
	}
	eachCase := func(r lazy.Result) lazy.Result {
		return listOf(func(l *lazy.ListBuilder) {
			m.spliceEach(l, r, func(own *lazy.ListBuilder, settled lazy.Result) {
				m.clause(own, element, clauses, settled, rolledList, s)
			})
		})
	}
	if !clauses[0].IsFilter() {
		return m.EachElement(r, func(e lazy.Result) lazy.Result {
			return listOf(func(l *lazy.ListBuilder) {
				m.turn(l, element, clauses, Element{Binding: bindResult(e).from(rolledList)}, s)
			})
		}, eachCase)
	}
	guarded := []resolve.Node{element}
	for _, later := range clauses[1:] {
		guarded = append(guarded, later.List)
	}
	var kept lazy.Result
	if r.IsHeldYesNo() && m.speculate(guarded, s, func() { kept = listOf(func(l *lazy.ListBuilder) { m.clauses(l, element, clauses[1:], s) }) }) && !kept.Has(lazy.Unrolled) {
		return lazy.Optional(r, kept)
	}
	return eachCase(r)
}

// EachElement replaces each element of a list that rolls by the list that f gives for it, without listing the
// outcomes of the whole. Where that cannot be done, or r is no such list, it returns what otherwise makes of it.
func (m *Machine) EachElement(r lazy.Result, f, otherwise func(lazy.Result) lazy.Result) lazy.Result {
	return r.EachPart(m.Budget, func(part lazy.Result) (expanded lazy.Result) {
		if !part.IsLazyList() || part.Has(lazy.Unrolled) {
			return otherwise(part)
		}
		m.shortcut(func() (ok bool) {
			expanded, ok = part.Expand(m.Budget, f)
			if !ok && part.IsSortedDice() {
				expanded, ok = part.Spread(m.Budget).Expand(m.Budget, f)
			}
			return ok
		}, func() { expanded = otherwise(part) })
		return expanded
	})
}

// spliceEach adds to l what fill makes of each case of r.
func (m *Machine) spliceEach(l *lazy.ListBuilder, r lazy.Result, fill func(own *lazy.ListBuilder, settled lazy.Result)) {
	l.Splice(r.Settled(m.Budget, func(settled lazy.Result) lazy.Result {
		if v, ok := settled.Value(); ok && v.Kind() == value.OpenKind && v.Span().Shape != value.Numeric {
			return lazy.Fixed(v.Blur())
		}
		own := lazy.NewListBuilder(m.Budget, 0)
		fill(&own, settled)
		return own.Result()
	}))
}

// clause is clauses where the list or condition of the first has come to r, which does not vary.
func (m *Machine) clause(l *lazy.ListBuilder, element resolve.Node, clauses []resolve.Clause, r lazy.Result, from origin, s *Scope) {
	if clauses[0].IsFilter() {
		if r.Is(yes) {
			m.clauses(l, element, clauses[1:], s)
		}
		return
	}
	needList(r, clauses[0])
	// The first elements tell whether all of them could fit.
	const sample = 200
	before := l.Cost()
	for i := range r.Len() {
		m.Budget.Charge(30)
		if i == sample && !slices.ContainsFunc(clauses, resolve.Clause.IsFilter) {
			value.CheckListCost(float64(l.Cost()-before) * float64(r.Len()) / sample / 2)
		}
		m.turn(l, element, clauses, Element{Binding: bindResult(r.Item(i)).from(from)}, s)
	}
}

// turn is clauses for one element of the first's list.
func (m *Machine) turn(l *lazy.ListBuilder, element resolve.Node, clauses []resolve.Clause, e Element, s *Scope) {
	loop := clauses[0]
	if !loop.Unpack {
		m.clauses(l, element, clauses[1:], s.With(loop.Variables[0], e.Binding))
		return
	}
	parts, ok := m.Parts(loop, e)
	if ok {
		for i, part := range parts {
			s = s.With(loop.Variables[i], part.Binding)
		}
		m.clauses(l, element, clauses[1:], s)
		return
	}
	list := e.result
	if e.recipe != nil {
		list = m.follow(e.recipe, nil, AsTotal).Shallow(m.Budget)
	}
	m.spliceEach(l, list, func(own *lazy.ListBuilder, settled lazy.Result) {
		m.turn(own, element, clauses, Element{Binding: bindResult(settled).from(rolledList)}, s)
	})
}

// loopTest evaluates the condition of a loop's if.
func (m *Machine) loopTest(n resolve.Node, s *Scope) lazy.Result {
	test := func() lazy.Result { return m.Condition(n, s) }
	if !slices.ContainsFunc(n.Info().Locals, func(v *resolve.Variable) bool { return v.Loops && s.find(v).result.Has(lazy.Unrolled) }) {
		return test()
	}
	return m.WithoutRollingFields("test", test)
}

// WithoutRollingFields evaluates a key or test on a record. If that rolled a field, the record
// that it chose would roll the field again, and not be what was chosen.
func (m *Machine) WithoutRollingFields(what string, work func() lazy.Result) lazy.Result {
	outer := m.BeginTrace()
	r := work()
	if own := m.EndTrace(outer); own.Effects&calls.UsedField == 0 {
		return r
	}
	// A test that comes out the same whatever is rolled, such as r.damage != "", chooses well enough.
	var v value.Value
	isCertain := false
	m.Exactly(func() { v, isCertain = work().Certain(m.Budget) })
	if !isCertain || v.Kind() != value.BoolKind {
		panic(fault.Mistakef("this %s rolls a field of the record", what).
			Hintf("ask about the roll, as in mean(r.damage) or P(r.damage >= 5); to go by what came up, begin with let list = list in"))
	}
	return lazy.Fixed(v)
}

// HasRecordFaces reports whether r is dice whose faces are records, which may have no total.
func HasRecordFaces(r lazy.Result) bool {
	if dice, ok := r.Form().(*lazy.Dice); ok {
		return dice.Pool.Zero().Kind() == value.RecordKind
	}
	v, ok := r.Value()
	return ok && v.Kind() == value.PoolKind && v.Zero().Kind() == value.RecordKind
}

// LoopList evaluates what a for runs over.
func (m *Machine) LoopList(n resolve.Node, s *Scope) lazy.Result {
	r := m.Walk(n, s, AsTotal)
	_, isDice := r.Form().(*lazy.Dice)
	if v, ok := r.Value(); isDice || ok && v.Kind() == value.PoolKind {
		if HasRecordFaces(r) || r.Table(m.Budget).First().Kind() != value.ListKind {
			panic(advice.LoopOverDice(n))
		}
		if isDice || len(v.Items()) != 1 {
			m.Note(note.LoopOverTotal, "this loop runs over the parts of the total of %s; write ascending(%[1]s) for the dice, or sum(%[1]s) if the total is meant", resolve.Brief(n))
		}
	}
	list := r.Shallow(m.Budget)
	m.refuseHand(list, n, s)
	return list
}
