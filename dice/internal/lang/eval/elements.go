package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Element is what a loop takes from its list.
type Element struct {
	Binding
	node  resolve.Node // set if it was written in place
	scope *Scope
}

// writtenElements returns the elements of a list that is written in place, which stay recipes.
// It fails if their number depends on a roll.
func (m *Machine) writtenElements(list *resolve.List, s *Scope) (elements []Element, ok bool) {
	for i, n := range list.Elements {
		times, known := m.repeats(list, i, s)
		if known.IsOpen() {
			return nil, false
		}
		var own []Element
		switch {
		case times == 0:
		case resolve.IsSpliced(n):
			numbers, certain := m.Total(n, s).Certain(m.Budget)
			if !certain || numbers.IsOpen() {
				return nil, false
			}
			own = ElementsOf(lazy.Fixed(numbers))
		default:
			own = []Element{{m.Argument(n, s), n, s}}
		}
		budget.Elements(float64(len(elements)) + float64(len(own))*float64(times))
		for _, e := range own {
			for range times {
				m.Budget.Charge(100)
				elements = append(elements, e)
			}
		}
	}
	return elements, true
}

// ElementsOf returns the elements of a list that does not vary.
func ElementsOf(list lazy.Result) []Element {
	items, _ := list.Items()
	elements := make([]Element, len(items))
	for i, item := range items {
		elements[i].Binding = bindResult(item)
	}
	return elements
}

// recipeOf returns the recipe that a name or a field stands for, or nil.
func (m *Machine) recipeOf(n resolve.Node, s *Scope) *recipe {
	switch n := n.(type) {
	case *resolve.Local:
		return s.find(n.Variable).recipe
	case *resolve.Global:
		if d := s.globals.link(n.Slot).definition; d != nil {
			return d.recipe
		}
	case *resolve.Field:
		if r, ok := m.Walk(n.Record, s, AsPool).Form().(*record); ok {
			if place, found := r.Fields.Place(n.Key.Name); found {
				return r.fields[place].recipe
			}
		}
	}
	return nil
}

// writtenList follows names and fields to the place where a list is written, if it is written out anywhere.
func (m *Machine) writtenList(n resolve.Node, s *Scope) (*resolve.List, *Scope) {
	if list, ok := n.(*resolve.List); ok {
		return list, s
	}
	next := m.recipeOf(n, s)
	if next == nil {
		return nil, nil
	}
	return m.writtenList(next.node, next.scope)
}

// sourceOf spells a roll. A variable or a field says little out of its place, so it is followed to where it was written.
func (m *Machine) sourceOf(n resolve.Node, s *Scope) string {
	if _, isGlobal := n.(*resolve.Global); !isGlobal {
		if next := m.recipeOf(n, s); next != nil {
			return m.sourceOf(next.node, next.scope)
		}
	}
	return syntax.OneLine(resolve.Place(n))
}

// StatementElements returns what a statement's for runs over. That may roll only where it was written in place.
func (m *Machine) StatementElements(loop resolve.Clause, s *Scope) []Element {
	if _, inPlace := loop.List.(*resolve.List); !inPlace {
		if list := m.LoopList(loop.List, s); !list.Has(lazy.Varies | lazy.Open) {
			needList(list, loop)
			return ElementsOf(list)
		}
	}
	if list, scope := m.writtenList(loop.List, s); list != nil {
		if elements, ok := m.writtenElements(list, scope); ok {
			return elements
		}
	}
	panic(fault.Mistakef("the list of a statement's for must be fixed, and this one rolls").At(resolve.Place(loop.List)).
		Hintf("write its rolls in place, as in for x in [d6, 2d4], or loop over outcomes(…)"))
}

func needList(list lazy.Result, loop resolve.Clause) {
	v, isFixed := list.Value()
	if _, isList := list.Form().(*lazy.List); !isList && (!isFixed || v.Kind() != value.ListKind) {
		panic(advice.NoListToLoopOver(list.Describe(), loop))
	}
}

// Parts returns an element for each variable of a loop. It fails if that takes apart a list that must be rolled first.
func (m *Machine) Parts(loop resolve.Clause, e Element) (parts []Element, ok bool) {
	if !loop.Unpack {
		return []Element{e}, true
	}
	list, inPlace := e.node.(*resolve.List)
	switch {
	case inPlace:
		parts, ok = m.writtenElements(list, e.scope)
		if !ok {
			return nil, false
		}
	case e.recipe != nil || e.result.Has(lazy.Varies) || e.result.IsUnknown():
		return nil, false
	default:
		list := e.result.Shallow(m.Budget).Spread(m.Budget)
		if _, isList := list.Items(); !isList && list.Has(lazy.Held) && !list.Has(lazy.Unrolled) {
			list = lazy.FromTable(list.Table(m.Budget))
		}
		parts = ElementsOf(list)
		for i := range parts {
			parts[i].origin = e.origin
		}
	}
	if len(parts) != len(loop.Variables) {
		what := e.result.Describe()
		if e.node != nil {
			what = resolve.Brief(e.node)
		}
		stopped := advice.NotThoseParts(what, loop)
		if m.Noted.Has(note.LoopOverTotal) {
			panic(stopped.Hintf("dice and cards stand for their total; write ascending(%s) to go through them", resolve.Brief(loop.List)))
		}
		panic(stopped)
	}
	return parts, true
}

// Setting returns how an element is shown: as its value, or as its source text if it rolls.
func (m *Machine) Setting(e Element) value.Value {
	if v, ok := e.Value(); ok && (v.Kind() != value.PoolKind || e.node == nil) {
		return v
	}
	if v, ok := m.AsWritten(e.result); ok && e.recipe == nil {
		return v
	}
	if e.node == nil {
		return value.Text(e.result.Describe())
	}
	return value.Text(syntax.OneLine(resolve.Place(e.node)))
}
