package value

import (
	"iter"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Fields are the names of a record's fields, in the order written. Many records share one.
type Fields struct {
	names  []string
	sorted []int  // the places of the names, alphabetically
	key    string // the names together
}

// NewFields returns the fields with those names, which differ, and keeps names.
func NewFields(names []string) *Fields {
	f := &Fields{names: names, sorted: make([]int, len(names)), key: strings.Join(names, ",")}
	for i := range f.sorted {
		f.sorted[i] = i
	}
	slices.SortFunc(f.sorted, func(i, j int) int { return strings.Compare(names[i], names[j]) })
	return f
}

// Names returns the names in the order written.
func (f *Fields) Names() []string { return f.names }

// Alphabetical returns the places of the names in that order, by which records are sorted.
func (f *Fields) Alphabetical() []int { return f.sorted }

// Key returns text that only the same names, in the same order, give.
func (f *Fields) Key() string { return f.key }

// Place returns where the field of that name stands, if there is one.
func (f *Fields) Place(name string) (int, bool) {
	at, found := slices.BinarySearchFunc(f.sorted, name, func(i int, name string) int { return strings.Compare(f.names[i], name) })
	if !found {
		return 0, false
	}
	return f.sorted[at], true
}

// Missing refuses a name that is not among the fields.
func (f *Fields) Missing(name string) *fault.Fault {
	missing := fault.Mistakef("this record has no field %s", name)
	if near := source.Suggest(name, f.names); near != "" {
		return missing.Hintf("did you mean %s?", near)
	}
	if len(f.names) == 0 {
		return missing.Hintf("it is empty; give it the field, as in {%s: 0}", name)
	}
	return missing.Hintf("its fields are %s", source.Shorten(strings.Join(f.names, ", "), 200))
}

// Same reports whether both have the same names in the same order.
func (f *Fields) Same(g *Fields) bool { return f == g || f != nil && g != nil && f.key == g.key }

// union returns the fields of f, and then those that only g has.
func (f *Fields) union(g *Fields) *Fields {
	if f.Same(g) {
		return f
	}
	names := slices.Clip(f.names)
	for _, name := range g.names {
		if _, found := f.Place(name); !found {
			names = append(names, name)
		}
	}
	if len(names) == len(f.names) {
		return f
	}
	return NewFields(names)
}

// Record returns the record with an item for each field, and keeps items.
func Record(fields *Fields, items []Value) Value {
	b := boxItems(RecordKind, items)
	b.fields = fields
	b.traits |= hasRecord
	if slices.ContainsFunc(items, func(item Value) bool { return item.Kind() == PoolKind }) {
		b.traits |= hasDiceField
	}
	return Value{box: b}
}

// IsWorded reports whether v is text, or a record with text in a field. Several such dice have no total.
func (v Value) IsWorded() bool {
	return v.Kind() == TextKind || v.Kind() == RecordKind && slices.ContainsFunc(v.box.items, Value.IsWorded)
}

// HasDiceField reports whether v is a record with dice in a field, at any depth. Only the state of a game can be.
func (v Value) HasDiceField() bool { return v.Kind() == RecordKind && v.box.traits&hasDiceField != 0 }

func (v Value) withFieldsAdded(b *budget.Budget) Value {
	totals := make([]Value, len(v.box.items))
	for i, item := range v.box.items {
		totals[i] = item.Total(b)
	}
	return Record(v.box.fields, totals)
}

// Fields returns the fields of a record, whose values are its Items.
func (v Value) Fields() *Fields { return v.box.fields }

// Field returns a record's field of that name, if it has one.
func (v Value) Field(name string) (Value, bool) {
	at, found := v.box.fields.Place(name)
	if !found {
		return Value{}, false
	}
	return v.box.items[at], true
}

// fieldPairs yields, alphabetically, the two values of each field that either record has. A missing one is 0.
func fieldPairs(a, b Value) iter.Seq2[Value, Value] {
	return func(yield func(x, y Value) bool) {
		f, g := a.box.fields, b.box.fields
		left, right, same := f.sorted, g.sorted, f.Same(g)
		for len(left)+len(right) > 0 {
			order := 0
			switch {
			case same:
			case len(left) == 0:
				order = 1
			case len(right) == 0:
				order = -1
			default:
				order = strings.Compare(f.names[left[0]], g.names[right[0]])
			}
			var x, y Value
			if order <= 0 {
				x, left = a.box.items[left[0]], left[1:]
			}
			if order >= 0 {
				y, right = b.box.items[right[0]], right[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

func orderRecords(a, b Value) int {
	if a.box.fields == b.box.fields { // as in one table, which is most of all sorting
		for _, place := range a.box.fields.sorted {
			if order := Order(a.box.items[place], b.box.items[place]); order != 0 {
				return order
			}
		}
		return 0
	}
	for x, y := range fieldPairs(a, b) {
		if order := Order(x, y); order != 0 {
			return order
		}
	}
	return 0
}

func equalRecords(a, b Value) Value {
	all := Bool(true)
	for x, y := range fieldPairs(a, b) {
		all = And(all, equal(x, y))
		if all == Bool(false) {
			break
		}
	}
	return all
}

// fieldwise returns the record of op applied to each field of a and b, which are records.
func fieldwise(a, b Value, op func(x, y Value) Value) Value {
	fields := a.box.fields.union(b.box.fields)
	items := make([]Value, len(fields.names))
	for i, name := range fields.names {
		x, y := a.arithmeticField(fields, i), b.arithmeticField(fields, i)
		if x.Kind() == TextKind || y.Kind() == TextKind {
			panic(fault.Mistakef("there is no arithmetic on these records, since their field %s is text", name).
				Hintf("take the field that you want from each first: map(dice, r -> r.cost)"))
		}
		items[i] = op(x, y)
	}
	return Record(fields, items)
}

// arithmeticField returns v's value for the field at that place among fields, or 0.
func (v Value) arithmeticField(fields *Fields, place int) Value {
	if v.box.fields.Same(fields) {
		return v.box.items[place]
	}
	item, _ := v.Field(fields.names[place])
	return item
}

// scaled applies op to each field of a record and a number.
func scaled(record, factor Value, op func(x, y Value) Value) Value {
	return fieldwise(record, record, func(x, _ Value) Value { return op(x, factor) })
}

// scalable reports whether a record is being multiplied or divided by a number.
func scalable(record, factor Value) bool {
	return record.Kind() == RecordKind && factor.IsNumber() && !factor.IsUnknown()
}

// someField returns a field's name for a hint: a numeric one if there is any.
func (v Value) someField() string {
	if len(v.box.items) == 0 {
		return "field"
	}
	return v.box.fields.names[max(slices.IndexFunc(v.box.items, Value.IsNumber), 0)]
}

// refuseRecord stops an operation that records do not have. One of a and b is a record.
func refuseRecord(a, b Value, format string) {
	record := a
	if a.Kind() != RecordKind {
		record = b
	}
	panic(fault.Mistakef(format, a.Describe(), b.Describe()).
		Hintf("take one field, as in (…).%s; whole records add, subtract, scale by a number, and have == and !=", record.someField()))
}

// NeedOrder refuses a record or a stray cell, or a list that holds one, where the operation named must tell higher from lower.
func NeedOrder(v Value, operation string) {
	if v.traits()&(hasRecord|hasStray) == 0 {
		return
	}
	if NeedNoCell(v); v.Kind() != RecordKind {
		for _, item := range v.box.items {
			NeedOrder(item, operation)
		}
		return
	}
	panic(fault.Mistakef("%s needs an order, and records such as %s have none", operation, v.Brief()).
		Hintf("choose by a field: argmax(list, r -> r.%[1]s), sort(list, r -> r.%[1]s) or map(dice, r -> r.%[1]s)", v.someField()))
}
