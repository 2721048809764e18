package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// record is a record with a field that is no plain value: a recipe, dice or a function. Like a function it is the
// same at each use, and making it rolls nothing. Only a machine can follow its recipes, exactly or for real, so
// Walk alone returns a result that has the trait Unrolled: Eval and Total roll the fields first.
type record struct {
	*resolve.Shape
	fields []Binding
	traits lazy.Traits
	rolled [2]calls.Cached // by whether its dice are added up
}

// newRecord returns a plain value if all the fields are, and keeps them.
func newRecord(shape *resolve.Shape, fields []Binding) lazy.Result {
	values, plain := make([]value.Value, len(fields)), true
	traits := lazy.Unrolled | lazy.Bulky
	for i, field := range fields {
		v, isFixed := field.Value()
		values[i] = v
		plain = plain && isFixed && v.Kind() != value.PoolKind
		traits |= field.inherits
	}
	if plain {
		return lazy.Fixed(value.Record(shape.Fields, values))
	}
	return lazy.Of(&record{Shape: shape, fields: fields, traits: traits})
}

func (*record) Describe() string      { return "a record" }
func (r *record) Traits() lazy.Traits { return r.traits }

func (*record) Total(*budget.Budget) lazy.Result {
	panic(fault.Mistakef("a record whose fields roll cannot be used here").Hintf("roll them first: let r = {…} in r"))
}

func (r *record) Outcomes(b *budget.Budget) *dist.Dist { return r.Total(b).Outcomes(b) }

func (m *Machine) record(n *resolve.Record, s *Scope) lazy.Result {
	fields := make([]Binding, len(n.Values))
	for i, field := range n.Values {
		fields[i] = m.fieldOfRecord(field, s)
	}
	return newRecord(n.Shape, fields)
}

// fieldOfRecord binds a field. What it does is an effect of reading it, so its dice end no probe for whether the record rolls.
func (m *Machine) fieldOfRecord(n resolve.Node, s *Scope) Binding {
	effects, probing := m.Effects, m.probing
	m.probing = false
	field := m.Argument(n, s)
	m.Effects, m.probing = effects, probing
	return field
}

func (m *Machine) field(n *resolve.Field, s *Scope, w Want) lazy.Result {
	return m.Walk(n.Record, s, AsPool).EachPart(m.Budget, func(r lazy.Result) lazy.Result {
		switch f := r.Form().(type) {
		case *record:
			m.at = n
			place, found := f.Fields.Place(n.Key.Name)
			if !found {
				return lazy.Fixed(m.missingField(f.Fields, n.Record, n.Key))
			}
			item := m.readField(f.fields[place], n, n.Mention, w)
			if v, ok := item.Value(); ok {
				return lazy.Fixed(m.ranked(n, v))
			}
			return item
		case *lazy.Record:
			if place, found := f.Fields.Place(n.Key.Name); found {
				return f.Items[place]
			}
			return lazy.Fixed(m.missingField(f.Fields, n.Record, n.Key))
		case *lazy.Function, *lazy.HalfComparison, *lazy.List:
			panic(advice.NoFields(r.Describe(), r.Has(lazy.Plural), n))
		}
		if _, listed := r.Form().(lazy.Table); !listed && !r.IsFixed() {
			r = r.Total(m.Budget)
		}
		if v, ok := r.Value(); ok {
			return lazy.Fixed(m.fieldOf(v, n))
		}
		return lazy.FromTable(dist.Map(m.Budget, r.Outcomes(m.Budget), func(v value.Value) value.Value { return m.fieldOf(v, n) }))
	})
}

// readField evaluates a field. Site is nil unless the program names it.
func (m *Machine) readField(field Binding, site resolve.Node, mention resolve.Mention, w Want) lazy.Result {
	if field.recipe == nil {
		if field.result.Has(lazy.Varies) { // it has left a let
			m.Effects |= calls.UsedDice | calls.UsedField
			if mention.Reused {
				m.noteReuse(site)
			}
		}
		return field.result
	}
	via, outer := m.via, m.BeginTrace()
	if m.IsReal && site != nil {
		m.via = resolve.Brief(site)
	}
	r := m.use(field.recipe, site, mention, w)
	if m.Effects&calls.UsedDice != 0 {
		m.Effects |= calls.UsedField
	}
	m.EndTrace(outer)
	m.via = via
	return r
}

func (m *Machine) fieldOf(v value.Value, n *resolve.Field) value.Value {
	if v.Kind() == value.PoolKind {
		v = v.Total(m.Budget)
	}
	switch {
	case v.IsUnknown():
		return v.Blur()
	case v.Kind() != value.RecordKind:
		panic(advice.NoFields(v.Describe(), v.Kind() == value.ListKind, n))
	}
	item, found := v.Field(n.Key.Name)
	if !found {
		return m.missingField(v.Fields(), n.Record, n.Key)
	}
	return m.ranked(n, item)
}

// RollFields returns r with each of its records as one roll of all the fields, which are added up unless w is AsPool.
func (m *Machine) RollFields(r lazy.Result, w Want) lazy.Result {
	if !r.Has(lazy.Unrolled) {
		return r
	}
	return r.EachPart(m.Budget, func(part lazy.Result) lazy.Result {
		switch f := part.Form().(type) {
		case *record:
			return m.rollRecord(f, w)
		case *lazy.List:
			items := make([]lazy.Result, len(f.Items))
			for i, item := range f.Items {
				m.Budget.Charge(50)
				items[i] = m.RollFields(item, AsTotal).Total(m.Budget)
			}
			return lazy.FromItems(items)
		}
		return part
	})
}

func (m *Machine) rollRecord(r *record, w Want) lazy.Result {
	c := &r.rolled[0]
	if w == AsTotal {
		c = &r.rolled[1]
	}
	return m.Remember(c, func() lazy.Result {
		items := make([]lazy.Result, len(r.fields))
		for i, field := range r.fields {
			items[i] = m.RollFields(m.readField(field, nil, resolve.Mention{}, w), w)
			if items[i].Has(lazy.Callable) {
				panic(fault.Mistakef("this record cannot be an outcome, since its field %s is %s", r.Fields.Names()[i], items[i].Describe()).
					Hintf("use its fields one by one, or leave that field out"))
			}
			if w == AsTotal {
				items[i] = items[i].Total(m.Budget)
			}
		}
		return lazy.FromFields(r.Fields, items)
	})
}

// leavingLet replaces each field that reads what a let is holding by its odds, as it could not be followed after that let has ended.
func (m *Machine) leavingLet(r lazy.Result) lazy.Result {
	if r.IsSimple() || !r.Has(lazy.Unrolled) || !r.Has(lazy.Held) {
		return r
	}
	return m.released(r)
}

func (m *Machine) released(r lazy.Result) lazy.Result {
	switch {
	case !r.Has(lazy.Held) || r.Callee() != nil:
		return r
	case !r.Has(lazy.Unrolled | lazy.Callable):
		return lazy.FromTable(r.Outcomes(m.Budget))
	}
	return r.EachPart(m.Budget, func(part lazy.Result) lazy.Result {
		switch f := part.Form().(type) {
		case *record:
			fields := slices.Clone(f.fields)
			for i, field := range fields {
				if field.inherits&lazy.Held != 0 {
					fields[i] = bindResult(m.released(m.readField(field, nil, resolve.Mention{}, AsPool)))
				}
				if fields[i].inherits&lazy.Held != 0 {
					panic(new(*lazy.ErrFunctionByChance))
				}
			}
			return newRecord(f.Shape, fields)
		case *lazy.List:
			items := make([]lazy.Result, len(f.Items))
			for i, item := range f.Items {
				items[i] = m.released(item)
			}
			return lazy.FromItems(items)
		case *lazy.HalfComparison:
			return lazy.Of(&lazy.HalfComparison{Relation: f.Relation, Operand: m.released(f.Operand)})
		}
		return m.released(part)
	})
}

// fixFields is what a let does to a record, or to a list that holds one: it rolls each field once, and goes on with body.
// Unlike an outcome, the record keeps its dice and its functions.
func (m *Machine) fixFields(r lazy.Result, body func(Binding) lazy.Result) lazy.Result {
	return r.Settled(m.Budget, func(settled lazy.Result) lazy.Result {
		var rolls []unfixed
		build := m.openFields(settled, &rolls)
		from := written
		if rolls != nil {
			from = rolledFields
		} else if r.Has(lazy.Varies) {
			from = rolled
		}
		return m.fixAll(rolls, func(fixed []Binding) lazy.Result { return body(bindResult(build(fixed)).from(from)) })
	})
}

// openFields adds to rolls what r's fields have to roll, and returns a function that puts r together again from what came up.
func (m *Machine) openFields(r lazy.Result, rolls *[]unfixed) func(fixed []Binding) lazy.Result {
	var parts []func([]Binding) lazy.Result
	switch f := r.Form().(type) {
	case *record:
		for _, field := range f.fields {
			read := m.readField(field, nil, resolve.Mention{}, AsPool)
			if at := len(*rolls); read.Has(lazy.Varies) || !read.Has(lazy.Unrolled) && needsFixing(read) {
				*rolls = append(*rolls, unfixed{roll: read})
				parts = append(parts, func(fixed []Binding) lazy.Result { return fixed[at].result })
				continue
			}
			if v, ok := read.Value(); ok {
				m.roller.Fix(v)
			}
			parts = append(parts, m.openFields(read, rolls))
		}
		return func(fixed []Binding) lazy.Result {
			m.Budget.Charge(50 * len(parts))
			fields := make([]Binding, len(parts))
			for i, part := range parts {
				fields[i] = bindResult(part(fixed))
			}
			return newRecord(f.Shape, fields)
		}
	case *lazy.List:
		for _, item := range f.Items {
			parts = append(parts, m.openFields(item, rolls))
		}
		return func(fixed []Binding) lazy.Result {
			items := make([]lazy.Result, len(parts))
			for i, part := range parts {
				items[i] = part(fixed)
			}
			return lazy.FromItems(items)
		}
	}
	return func([]Binding) lazy.Result { return r }
}

// FieldsOf returns nil unless r is a record whose fields are unrolled.
func FieldsOf(r lazy.Result) (*value.Fields, []Binding) {
	if f, ok := r.Form().(*record); ok {
		return f.Fields, f.fields
	}
	return nil, nil
}
