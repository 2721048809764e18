package resolve

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Original returns the node that was written, given one that Replaced or Holding has made of it.
func Original(n Node) Node { return cmp.Or(n.Info().original, n) }

// Holding is Standing for a variable that is to hold what the node comes to.
func Holding(n Node) *Local {
	use := Standing(n)
	use.original, use.Variable.Value = Original(n), n
	return use
}

// Using returns a use of a variable, to stand where a node is written.
func Using(v *Variable, place Node) *Local {
	use := &Local{Facts: Made(place, nil), Variable: v}
	use.Locals = []*Variable{v}
	return use
}

// Replaced returns n with other nodes in the place of some inside it. Only the nodes around those are copied.
func Replaced(n Node, by map[Node]Node) Node {
	if other := by[n]; other != nil {
		return other
	}
	old, parts, changed := n.Info(), slices.Clone(n.Info().Parts), map[Node]Node{}
	for i, part := range parts {
		if parts[i] = Replaced(part, by); parts[i] != part {
			changed[part] = parts[i]
		}
	}
	if len(changed) == 0 {
		return n
	}
	fields := reflect.New(reflect.TypeOf(n).Elem())
	fields.Elem().Set(reflect.ValueOf(n).Elem())
	replaceIn(fields.Elem(), changed)
	own, binds := fields.Interface().(Node), []*Variable(nil)
	if binder, ok := own.(Binder); ok {
		binds = binder.Binds()
	}
	f := own.Info()
	*f = Made(n, parts, binds...)
	_, isDice := n.(*Dice)
	_, isCall := n.(*Call)
	f.HasDice, f.HasCall, f.MayRepeat, f.original = f.HasDice || isDice, f.HasCall || isCall, old.MayRepeat, Original(n)
	return own
}

// replaceIn changes the nodes in a copy's own fields, and copies the slices and bindings that hold them.
func replaceIn(v reflect.Value, by map[Node]Node) {
	switch held := v.Interface().(type) {
	case Facts, value.Value, source.Span, syntax.Key:
	case *Binding:
		v.Set(reflect.ValueOf(new(*held)))
		replaceIn(v.Elem(), by)
	case Node:
		v.Set(reflect.ValueOf(cmp.Or(by[held], held)))
	default:
		if v.Kind() == reflect.Slice && !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				replaceIn(v.Index(i), by)
			}
		} else if v.Kind() == reflect.Struct {
			for field, inner := range v.Fields() {
				if field.IsExported() {
					replaceIn(inner, by)
				}
			}
		}
	}
}
