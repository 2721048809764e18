// Package measure bounds a roll by its text, so that what lies beyond the depth followed has a proven share of any mean.
package measure

import (
	"maps"
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// Growth covers a node. What reads only variables with a value, and has an end to its outcomes, is simply worked out.
func Growth(m *eval.Machine, n resolve.Node, s *eval.Scope) growth.Size {
	size, outer := growth.Unknown, m.Trace
	m.TryQuietly(2*unbounded.AmpleWork, func() { size = (&measurer{Machine: m}).size(n, sizes{scope: s}) })
	m.Trace = outer
	return size
}

type measurer struct {
	*eval.Machine
	inside  []*resolve.Lambda
	carried *resolve.Lambda // a call of it that comes back is growth.Carried
}

// sizes are the variables of which only a bound is known, within a scope that has the others.
type sizes struct {
	scope  *eval.Scope
	bounds map[*resolve.Variable]growth.Size
}

func (e sizes) with(v *resolve.Variable, size growth.Size) sizes {
	e.bounds = maps.Clone(e.bounds)
	eval.Put(&e.bounds, v, size)
	return e
}

// knows reports whether a node can be evaluated.
func (e sizes) knows(n resolve.Node) bool {
	return n == nil || !slices.ContainsFunc(n.Info().Locals, func(v *resolve.Variable) bool { _, isBound := e.bounds[v]; return isBound })
}

// try evaluates a node, if it can be and that is no mistake.
func (x *measurer) try(n resolve.Node, e sizes) (r lazy.Result, ok bool) {
	ok = e.knows(n) && x.TryQuietly(unbounded.AmpleWork, func() { r = x.Walk(n, e.scope, eval.AsPool) })
	return r, ok
}

// size counts even no dice as one, since their total may become a die or an element.
func (x *measurer) size(n resolve.Node, e sizes) growth.Size {
	size := x.measure(n, e)
	size.Count = size.Count.Or(growth.AtMost(1))
	return size
}

func (x *measurer) measure(n resolve.Node, e sizes) growth.Size {
	x.Budget.Charge(500)
	r, known := x.try(n, e)
	if f, scope := eval.Closure(r); f != nil {
		return x.function(f, sizes{scope: scope})
	}
	if f, ok := r.Callee().(*eval.Builtin); ok {
		return growth.Size{Call: func(arguments []growth.Size) growth.Size {
			if f.Size == nil || len(arguments) < f.Fewest || len(arguments) > f.Most {
				return growth.Unknown
			}
			return f.Size(arguments)
		}}
	}
	known = known && !r.Has(lazy.Callable|lazy.Unrolled)
	size := growth.Unknown
	if !known || r.Has(lazy.Open) {
		if size = x.bySyntax(n, e); size.Abs().IsKnown() || size.Parts != nil || !known {
			return size
		}
	}
	x.TryQuietly(unbounded.AmpleWork, func() { size = r.Growth(x.Budget) })
	return size
}

func (x *measurer) each(nodes []resolve.Node, e sizes) []growth.Size {
	all := make([]growth.Size, len(nodes))
	for i, n := range nodes {
		all[i] = x.size(n, e)
	}
	return all
}

func (x *measurer) bySyntax(n resolve.Node, e sizes) growth.Size {
	switch n := n.(type) {
	case *resolve.Local:
		if size, isBound := e.bounds[n.Variable]; isBound {
			return size
		}
		return x.bound(e.scope.Find(n.Variable))
	case *resolve.Global:
		if b, ok := e.scope.Named(n); ok {
			return x.bound(b)
		}
	case *resolve.Dice:
		return x.dice(n, e)
	case *resolve.Group:
		return growth.Together(x.each(n.Elements, e)...)
	case *resolve.Select:
		return growth.Together(x.size(n.Pool, e))
	case *resolve.Bound:
		dice := x.size(n.Pool, e)
		return growth.Together(dice, x.size(n.Limit, e).Repeated(dice.Count))
	case *resolve.Successes:
		return growth.Whole(x.size(n.Pool, e).Count)
	case *resolve.Advantage:
		roll := x.size(n.Roll, e)
		return roll.Or(roll)
	case *resolve.Sum:
		return x.arithmetic(n, e)
	case *resolve.Product:
		return x.arithmetic((*resolve.Sum)(n), e)
	case *resolve.Negation:
		if n.Plus {
			return x.size(n.Operand, e)
		}
		return x.size(n.Operand, e).Negated()
	case *resolve.Range:
		ends := growth.Together(x.size(n.From, e), x.size(n.To, e))
		return ends.Repeated(ends.Abs().Plus(growth.AtMost(1))).AsList()
	case *resolve.Comparison, *resolve.Logic, *resolve.Not:
		return growth.YesNo
	case *resolve.If:
		return x.branches(n, 0, e)
	case *resolve.Let:
		return x.let(n, e)
	case *resolve.Lambda:
		return x.function(n, e)
	case *resolve.Call:
		return x.call(n, e)
	case *resolve.Record:
		return growth.Compound(n.Fields.Names(), x.each(n.Values, e))
	case *resolve.Field:
		return x.size(n.Record, e).Part(n.Key.Name)
	case *resolve.With:
		whole := x.size(n.Base, e)
		if n.Old != nil {
			e = e.with(n.Old, whole.Part(n.Key.Name))
		}
		return whole.With(n.Key.Name, x.size(n.Value, e))
	case *resolve.Index:
		if n.ToEnd {
			return x.size(n.List, e).AsList()
		}
		if at, ok := x.fixed(n.Position, e); ok && at.IsExact() {
			return x.size(n.List, e).Part(at.String())
		}
		return x.size(n.List, e).Repeated(x.size(n.Position, e).Count)
	case *resolve.List:
		return x.list(n, e)
	case *resolve.Comprehension:
		return x.loops(n, n.Clauses, e).AsList()
	}
	return growth.Unknown
}

func (x *measurer) fixed(n resolve.Node, e sizes) (value.Value, bool) {
	r, ok := x.try(n, e)
	v, isFixed := r.Value()
	return v, ok && isFixed && !v.IsOpen()
}

// bound covers what a name stands for.
func (x *measurer) bound(b eval.Binding) growth.Size {
	if n, scope := b.Recipe(); n != nil {
		return x.size(n, sizes{scope: scope})
	}
	return x.unrolled(b.Result())
}

func (x *measurer) unrolled(r lazy.Result) growth.Size {
	var items []growth.Size
	if fields, bindings := eval.FieldsOf(r); fields != nil {
		for _, field := range bindings {
			items = append(items, x.bound(field))
		}
		return growth.Compound(fields.Names(), items)
	}
	if f, ok := r.Form().(*lazy.List); ok {
		for _, item := range f.Items {
			items = append(items, x.unrolled(item))
		}
		return growth.Compound(nil, items)
	}
	if f, scope := eval.Closure(r); f != nil {
		return x.function(f, sizes{scope: scope})
	}
	if r.Has(lazy.Callable | lazy.Unrolled) {
		return growth.Unknown
	}
	return r.Growth(x.Budget)
}

func (x *measurer) dice(n *resolve.Dice, e sizes) growth.Size {
	if n.Explode != syntax.NoExplosion && n.Depth == nil {
		if r, ok := x.try(n, e); ok {
			if size := r.Table(x.Budget).Growth(x.Budget); size.Abs().IsKnown() {
				if _, isBounded := size.Count.Most(); isBounded && n.Explode == syntax.Separate { // the total hides how many dice there are
					size.Count = growth.None
				}
				return size
			}
		}
	}
	if n.Count != nil {
		one := *n
		one.Count, one.Facts = nil, n.Facts.Without(n.Count)
		return x.size(&one, e).Repeated(x.size(n.Count, e).Up)
	}
	var face growth.Size
	if n.Sides != nil {
		face = growth.Together(x.size(n.Sides, e))
	}
	for _, f := range n.Faces {
		face = face.Or(x.size(f.Value, e))
	}
	if !face.IsCompound {
		face.Count = growth.AtMost(1)
	}
	switch _, isBounded := face.Abs().Most(); {
	case !isBounded && (len(n.Rerolls) > 0 || n.Explode != syntax.NoExplosion):
		return growth.Unknown
	case n.Explode == syntax.NoExplosion:
		return face
	case n.Depth != nil:
		return face.Repeated(x.size(n.Depth, e).Up.Plus(growth.AtMost(1)))
	case n.Sides != nil && !face.IsCompound && n.On == nil && len(n.Rerolls) == 0:
		return face.Repeated(growth.Geometric(1, 1/math.Ln2)) // as a d2 does
	}
	return growth.Unknown
}

func (x *measurer) arithmetic(n *resolve.Sum, e sizes) growth.Size {
	left := x.size(n.Operands[0], e)
	inverse := func(n resolve.Node, size growth.Size) growth.Size {
		if r, ok := x.try(n, e); ok && !r.Has(lazy.Open|lazy.Callable|lazy.Unrolled) {
			size = size.Inverse()
			x.TryQuietly(unbounded.QuickWork, func() {
				size = lazy.Divide(x.Budget, lazy.Fixed(value.Int(1)), r.Total(x.Budget)).Growth(x.Budget)
			})
			return size
		}
		return size.Inverse()
	}
	for i, operator := range n.Operators {
		operand := n.Operands[i+1]
		switch right := x.size(operand, e); operator {
		case syntax.Plus:
			left = left.Plus(right)
		case syntax.Minus:
			left = left.Plus(right.Negated())
		case syntax.Times:
			left = left.Times(right)
		case syntax.Divide:
			left = left.Times(inverse(operand, right))
		case syntax.FloorDivide:
			left = left.Times(inverse(operand, right)).Rounded()
		case syntax.Modulo:
			left = growth.Size{Count: left.Count, IsCompound: left.IsCompound, HasFractions: left.HasFractions}.Plus(right)
		default:
			over := left.Inverse()
			if i == 0 {
				over = inverse(n.Operands[0], left)
			}
			left = left.Power(over, right)
		}
	}
	return left
}

func (x *measurer) branches(n *resolve.If, i int, e sizes) growth.Size {
	if i == len(n.Conditions) {
		return x.size(n.Results[i], e)
	}
	switch verdict, known := x.fixed(n.Conditions[i], e); {
	case !known:
		return x.size(n.Results[i], e).Or(x.branches(n, i+1, e))
	case verdict.IsTrue():
		return x.size(n.Results[i], e)
	}
	return x.branches(n, i+1, e)
}

func (x *measurer) list(n *resolve.List, e sizes) growth.Size {
	items, isPlain := x.each(n.Elements, e), true
	for i, element := range n.Elements {
		isPlain = isPlain && !resolve.IsSpliced(element)
		if len(n.Repeats) > 0 && n.Repeats[i] != nil {
			items[i], isPlain = items[i].Repeated(x.size(n.Repeats[i], e).Up), false
		}
	}
	if isPlain {
		return growth.Compound(nil, items)
	}
	return growth.Together(items...).AsList()
}

func (x *measurer) loops(n *resolve.Comprehension, clauses []resolve.Clause, e sizes) growth.Size {
	switch {
	case len(clauses) == 0:
		return x.size(n.Element, e)
	case clauses[0].IsFilter():
		return x.loops(n, clauses[1:], e)
	}
	list := x.size(clauses[0].List, e)
	for _, v := range clauses[0].Variables {
		e = e.with(v, growth.Together(list))
	}
	return x.loops(n, clauses[1:], e).Repeated(list.Count)
}
