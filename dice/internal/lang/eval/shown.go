package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// AsWritten returns a record, or a list that holds one, as a value in which each field that rolls is its source text.
// It fails for any other result, and if which records these are depends on a roll.
func (m *Machine) AsWritten(r lazy.Result) (value.Value, bool) {
	if !r.Has(lazy.Unrolled) || r.Has(lazy.Varies|lazy.Open) {
		return value.Value{}, false
	}
	outer := m.Trace
	var v value.Value
	m.Exactly(func() { v = m.spelled(r) })
	m.Effects = outer.Effects
	return v, true
}

func (m *Machine) spelled(r lazy.Result) value.Value {
	m.Budget.Charge(100)
	switch f := r.Form().(type) {
	case *record:
		items := make([]value.Value, len(f.fields))
		for i, field := range f.fields {
			items[i] = m.spelledField(field, f.Sources, i)
		}
		return value.Record(f.Fields, items)
	case *lazy.List:
		items := make([]value.Value, len(f.Items))
		for i, item := range f.Items {
			items[i] = m.spelled(item)
		}
		return value.List(items)
	}
	v, _ := r.Certain(m.Budget)
	return v
}

func (m *Machine) spelledField(field Binding, sources []resolve.Node, place int) value.Value {
	r := m.readField(field, nil, resolve.Mention{}, AsPool)
	if !r.Has(lazy.Varies | lazy.Open | lazy.Callable) {
		return m.spelled(r)
	}
	if field.recipe != nil {
		return value.Source(m.sourceOf(field.recipe.node, field.recipe.scope))
	}
	return value.Source(syntax.OneLine(resolve.Place(sources[place])))
}

// Shown evaluates an item of a statement. A list of records is a table of them as written, and not one roll of them all.
func (m *Machine) Shown(n resolve.Node, s *Scope) lazy.Result {
	r := m.Walk(n, s, AsTotal)
	if _, isList := r.Form().(*lazy.List); isList {
		if table, ok := m.AsWritten(r); ok {
			return lazy.Fixed(table)
		}
	}
	return m.AddUp(r, n)
}

// FieldNames returns the fields of the records in r, at any depth, as far as a look at the first of each list shows.
func FieldNames(r lazy.Result) (names []string) {
	switch f := r.Form().(type) {
	case *record:
		for _, field := range f.fields {
			names = append(names, FieldNames(field.result)...)
		}
		return slices.Concat(f.Fields.Names(), names)
	case *lazy.Dice:
		return FieldNames(lazy.Fixed(f.Pool.Zero()))
	case *lazy.List:
		return FieldNames(f.Items[0])
	case lazy.Table:
		return FieldNames(lazy.Fixed(f.Last()))
	}
	switch v, ok := r.Value(); {
	case ok && v.Kind() == value.RecordKind:
		for _, item := range v.Items() {
			names = append(names, FieldNames(lazy.Fixed(item))...)
		}
		return slices.Concat(v.Fields().Names(), names)
	case ok && v.Width() > 0 && v.Kind() == value.ListKind:
		return FieldNames(lazy.Fixed(v.Items()[0]))
	}
	return nil
}
