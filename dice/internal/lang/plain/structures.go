package plain

import "github.com/alea-dice/alea/dice/internal/base/value"

// The steps that put values together, take them apart and pass them on.

// binding fills some slots, from the first on.
type binding struct {
	value        step
	first, count int
	unpack       bool
}

func let(bindings []binding, body step) step {
	return func(f *Frame) (value.Value, bool) {
		for i := range bindings {
			b := &bindings[i]
			switch v, ok := b.value(f); {
			case !ok || b.unpack && (v.Kind() != value.ListKind || v.Width() != b.count):
				return none, false
			case b.unpack:
				copy(f.Slots[b.first:], v.Items())
			default:
				f.Slots[b.first] = v
			}
		}
		return body(f)
	}
}

// call puts the arguments in slots of its own, from the first on.
func call(function Function, arguments []step, first int) step {
	return func(f *Frame) (value.Value, bool) {
		values := f.Slots[first : first+len(arguments)]
		for i, argument := range arguments {
			v, ok := argument(f)
			if !ok {
				return none, false
			}
			values[i] = v
		}
		return function(f.Budget, values)
	}
}

// items gives up at dice, which a record keeps unrolled.
func items(f *Frame, steps []step) ([]value.Value, bool) {
	values := make([]value.Value, len(steps))
	for i, s := range steps {
		v, ok := s(f)
		if !ok || v.Kind() == value.PoolKind {
			return nil, false
		}
		values[i] = v
	}
	f.Budget.Charge(60)
	return values, true
}

// added returns the total of any dice that a step comes to.
func added(s step) step {
	return func(f *Frame) (value.Value, bool) {
		v, ok := s(f)
		if !ok || v.Kind() != value.PoolKind {
			return v, ok
		}
		_, isWhole := wholePool(f.Budget, v)
		if !isWhole {
			return none, false
		}
		return v.Total(f.Budget), true
	}
}

func list(elements []step) step {
	return func(f *Frame) (value.Value, bool) {
		values, ok := items(f, elements)
		if !ok {
			return none, false
		}
		return value.List(values), true
	}
}

func record(fields *value.Fields, parts []step) step {
	return func(f *Frame) (value.Value, bool) {
		values, ok := items(f, parts)
		if !ok {
			return none, false
		}
		return value.Record(fields, values), true
	}
}

func index(list, position step) step {
	return func(f *Frame) (value.Value, bool) {
		v, ok := list(f)
		if !ok || v.Kind() != value.ListKind {
			return none, false
		}
		at, ok := position.whole(f)
		length := int64(len(v.Items()))
		if at < 0 {
			at += length
		}
		if !ok || at < 0 || at >= length {
			return none, false
		}
		return v.Items()[at], true
	}
}

func field(record step, name string) step {
	return func(f *Frame) (value.Value, bool) {
		v, ok := record(f)
		if !ok || v.Kind() != value.RecordKind {
			return none, false
		}
		item, found := v.Field(name)
		return item, found && !item.IsBlank()
	}
}
