package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// with changes one part of a record or list. The others stay as they are, rolled or not.
func (m *Machine) with(n *resolve.With, s *Scope) lazy.Result {
	base := m.Walk(n.Base, s, AsPool)
	var change func(whole lazy.Result) lazy.Result
	change = func(whole lazy.Result) lazy.Result {
		switch v, isFixed := whole.Value(); whole.Form().(type) {
		case *record, *lazy.Record, *lazy.List, *lazy.Function, *lazy.HalfComparison:
		case *lazy.Dice:
			return change(whole.Total(m.Budget))
		default:
			if !isFixed {
				return lazy.EachOutcome(m.Budget, whole.Outcomes(m.Budget), func(v value.Value) lazy.Result { return change(lazy.Fixed(v)) })
			}
			if v.IsUnknown() {
				return whole.WithoutFormula()
			}
			if v.Kind() == value.PoolKind {
				return change(whole.Total(m.Budget))
			}
		}
		if n.Position != nil {
			return m.withElement(n, whole, s)
		}
		return m.withField(n, whole, s)
	}
	m.refuseHand(base, n.Base, s)
	return base.EachPart(m.Budget, change)
}

func (m *Machine) withField(n *resolve.With, whole lazy.Result, s *Scope) lazy.Result {
	var shape resolve.Shape
	var fields []Binding
	switch v, _ := whole.Value(); f := whole.Form().(type) {
	case *record:
		shape, fields = *f.Shape, slices.Clone(f.fields)
	case *lazy.Record:
		// Its fields are one roll of the record, so they are fixed before any is changed.
		if whole.Has(lazy.Varies) {
			return lazy.EachOutcome(m.Budget, whole.Outcomes(m.Budget), func(v value.Value) lazy.Result { return m.withField(n, lazy.Fixed(v), s) })
		}
		shape.Fields = f.Fields
		for _, item := range f.Items {
			fields = append(fields, bindResult(item))
		}
	default:
		if v.Kind() != value.RecordKind {
			panic(fault.Mistakef("only a record has fields, and %s can be %s", resolve.Brief(n.Base), whole.Describe()).At(n.Key.Span).
				Hintf("an element of a list is changed by its place: list with {[0]: …}"))
		}
		shape.Fields = v.Fields()
		for _, item := range v.Items() {
			fields = append(fields, Bind(item))
		}
	}
	place, found := shape.Fields.Place(n.Key.Name)
	if !found {
		place, fields = len(fields), append(fields, Bind(m.missingField(shape.Fields, n.Base, n.Key)))
		shape.Fields = value.NewFields(append(slices.Clip(shape.Fields.Names()), n.Key.Name))
	}
	sources := slices.Repeat([]resolve.Node{n}, len(fields))
	copy(sources, shape.Sources)
	sources[place], shape.Sources = n.Value, sources
	if n.Old != nil {
		s = s.With(n.Old, fields[place])
	}
	m.Budget.Charge(20 * len(fields))
	fields[place] = m.fieldOfRecord(n.Value, s)
	return newRecord(&shape, fields)
}

func (m *Machine) withElement(n *resolve.With, whole lazy.Result, s *Scope) lazy.Result {
	items, isList := whole.Items()
	if !isList {
		panic(fault.Mistakef("only a list has elements, and %s can be %s", resolve.Brief(n.Base), whole.Describe()).At(resolve.Place(n.Position)).
			Hintf("a field of a record is changed by its name: s with {hp: …}"))
	}
	return m.Total(n.Position, s).Bind(m.Budget, func(position value.Value) lazy.Result {
		if position.IsOpen() {
			return lazy.Fixed(position.Blur())
		}
		m.Budget.Charge(10 * len(items))
		at, inner, changed := place(position, len(items), &resolve.Index{List: n.Base, Position: n.Position}), s, slices.Clone(items)
		if n.Old != nil {
			inner = s.With(n.Old, bindResult(items[at]))
		}
		changed[at] = m.evalAs(n.Value, inner, AsTotal)
		return lazy.FromItems(changed)
	})
}
