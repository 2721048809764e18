package eval

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// Growth bounds a roll by its text. What reads only variables with a value, and has an end to its outcomes, is simply worked out.
func (m *Machine) Growth(n resolve.Node, s *Scope) growth.Size {
	size, outer := growth.Unknown, m.trace
	m.TryQuietly(2*unbounded.AmpleWork, func() { size = (&measurer{Machine: m}).size(n, sizes{scope: s}) })
	m.trace = outer
	return size
}

// GrowthOf bounds an argument.
func (c *Call) GrowthOf(i int) growth.Size {
	if c.nodes == nil {
		return c.Arg(i).Growth(c.Budget)
	}
	return c.Growth(c.nodes[i], c.scope)
}

type measurer struct {
	*Machine
	inside  []*resolve.Lambda
	carried *resolve.Lambda // a call of it that comes back is growth.Carried
}

// sizes are the variables of which only a bound is known, within a scope that has the others.
type sizes struct {
	scope  *Scope
	bounds map[*resolve.Variable]growth.Size
}

func (e sizes) with(v *resolve.Variable, size growth.Size) sizes {
	e.bounds = maps.Clone(e.bounds)
	put(&e.bounds, v, size)
	return e
}

// knows reports whether a node can be evaluated.
func (e sizes) knows(n resolve.Node) bool {
	return n == nil || !slices.ContainsFunc(n.Info().Locals, func(v *resolve.Variable) bool { _, isBound := e.bounds[v]; return isBound })
}

// try evaluates a node, if it can be and that is no mistake.
func (x *measurer) try(n resolve.Node, e sizes) (r lazy.Result, ok bool) {
	ok = e.knows(n) && x.TryQuietly(unbounded.AmpleWork, func() { r = x.Walk(n, e.scope, AsPool) })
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
	if f, ok := r.Callee().(*closure); ok {
		return x.function(f.Lambda, sizes{scope: f.scope})
	}
	if f, ok := r.Callee().(*Builtin); ok {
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
		return x.bound(e.scope.find(n.Variable))
	case *resolve.Global:
		if d := e.scope.globals.link(n.Slot).definition; d != nil && d.recipe != nil {
			return x.bound(&Binding{recipe: d.recipe})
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
func (x *measurer) bound(b *Binding) growth.Size {
	if b.recipe != nil {
		return x.size(b.recipe.node, sizes{scope: b.recipe.scope})
	}
	return x.unrolled(b.result)
}

func (x *measurer) unrolled(r lazy.Result) growth.Size {
	var items []growth.Size
	switch f := r.Form().(type) {
	case *record:
		for i := range f.fields {
			items = append(items, x.bound(&f.fields[i]))
		}
		return growth.Compound(f.Fields.Names(), items)
	case *lazy.List:
		for _, item := range f.Items {
			items = append(items, x.unrolled(item))
		}
		return growth.Compound(nil, items)
	}
	if f, ok := r.Callee().(*closure); ok {
		return x.function(f.Lambda, sizes{scope: f.scope})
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

func (x *measurer) let(n *resolve.Let, e sizes) growth.Size {
	size := x.bindings(n.Bindings, e, func(e sizes) growth.Size { return x.size(n.Body, e) })
	if n.Given == nil {
		return size
	}
	condition, chance := *n, 0.0
	condition.Given, condition.Body, condition.Plans, condition.Facts = nil, n.Given, nil, n.Facts.Without(nil)
	if r, ok := x.try(&condition, e); ok {
		least, _ := r.Table(x.Budget).Chance()
		chance, _ = least.Float64()
	}
	return size.Given(chance)
}

func (x *measurer) bindings(bindings []*resolve.Binding, e sizes, body func(sizes) growth.Size) growth.Size {
	if len(bindings) == 0 {
		return body(e)
	}
	return x.fix(bindings[0], e, e, func(e sizes) growth.Size { return x.bindings(bindings[1:], e, body) })
}

// fix adds a binding, whose roll sees outer, to inner, and goes on. The roll is taken as a bound, and if that proves nothing, case by case.
func (x *measurer) fix(b *resolve.Binding, outer, inner sizes, next func(sizes) growth.Size) growth.Size {
	known := func(v value.Value) growth.Size { return next(sizes{x.bind(b, Bind(v), inner.scope), inner.bounds}) }
	if v, ok := x.fixed(b.Value, outer); ok {
		return known(v)
	}
	whole, bounded := x.size(b.Value, outer), inner
	for i, v := range b.Variables {
		if b.Unpack {
			bounded = bounded.with(v, whole.Part(strconv.Itoa(i)))
		} else {
			bounded = bounded.with(v, whole)
		}
	}
	size := next(bounded)
	if size.Abs().IsKnown() {
		return size
	}
	r, ok := x.try(b.Value, outer)
	if !ok || r.Has(lazy.Open|lazy.Callable|lazy.Unrolled) {
		return size
	}
	if b.Unpack || b.Variables[0].OnlyTotal {
		r = r.Total(x.Budget)
	}
	var all *growth.Size
	for v := range r.Outcomes(x.Budget).All() {
		if own := known(v); all == nil {
			all = &own
		} else if *all = all.Or(own); !own.Abs().IsKnown() && own.Parts == nil {
			break
		}
	}
	return *all
}

func (x *measurer) function(f *resolve.Lambda, e sizes) growth.Size {
	return growth.Size{Call: func(arguments []growth.Size) growth.Size {
		if len(arguments) < f.Required() || len(arguments) > len(f.Parameters) {
			return growth.Unknown
		}
		inner := e
		for i, argument := range arguments {
			inner = inner.with(f.Parameters[i].Variable, argument)
		}
		return x.invoke(f, make([]resolve.Node, len(f.Parameters)-len(arguments)), e, inner)
	}}
}

// invoke covers a call, given the arguments for its last parameters. A nil one takes its default.
func (x *measurer) invoke(f *resolve.Lambda, arguments []resolve.Node, caller, callee sizes) growth.Size {
	if len(arguments) == 0 {
		const deepest = 200
		// Only a parameter with a value can end a recursion.
		if len(x.inside) == deepest || len(callee.bounds) >= len(f.Parameters) && slices.Contains(x.inside, f) {
			return growth.Unknown
		}
		x.inside = append(x.inside, f)
		defer func() { x.inside = x.inside[:len(x.inside)-1] }()
		return x.size(f.Body, callee)
	}
	p, argument, outer := f.Parameters[len(f.Parameters)-len(arguments)], arguments[0], caller
	if argument == nil {
		argument, outer = p.Default, callee
	}
	next := func(callee sizes) growth.Size { return x.invoke(f, arguments[1:], caller, callee) }
	if p.Let {
		return x.fix(&resolve.Binding{Variables: []*resolve.Variable{p.Variable}, Value: argument}, outer, callee, next)
	}
	if _, ok := x.try(argument, outer); ok {
		return next(sizes{callee.scope.With(p.Variable, x.Argument(argument, outer.scope)), callee.bounds})
	}
	return next(callee.with(p.Variable, x.size(argument, outer)))
}

func (x *measurer) call(n *resolve.Call, e sizes) growth.Size {
	function, _ := x.try(n.Function, e)
	switch f := function.Callee().(type) {
	case *Builtin:
		if given := len(n.Arguments); f.Measure != nil && e.knows(n) && f.Fewest <= given && given <= f.Most {
			if size := f.Measure(&Call{Machine: x.Machine, Builtin: f, nodes: n.Arguments, scope: e.scope}); size.Abs().IsKnown() || size.Parts != nil {
				return size
			}
		}
	case *closure:
		if f.Lambda == x.carried && passesOn(n, f.Lambda) {
			return growth.Carried
		}
		if r, ok := x.try(n, e); ok && mayRecurse(n, e.scope) && !r.Has(lazy.Callable|lazy.Unrolled) {
			// It is a total that comes back. That covers dice too, unless some are negative.
			size, hasDice := x.Total(n, e.scope).Growth(x.Budget), r.Has(lazy.Plural) || r.Outcomes(x.Budget).HasPools()
			if hasDice {
				size.Count = growth.None
			}
			if size.Abs().IsKnown() && (!hasDice || size.Down == growth.Bound{}) {
				return size
			}
			if size.Calls != nil && x.carried == nil {
				x.carried = f.Lambda
				defer func() { x.carried = nil }()
				return growth.Size{}.After(x.invoke(f.Lambda, x.arranged(f, n, e.scope), e, sizes{scope: f.scope}), *size.Calls)
			}
		}
		return x.invoke(f.Lambda, x.arranged(f, n, e.scope), e, sizes{scope: f.scope})
	}
	if call := x.size(n.Function, e).Call; call != nil && n.Named == nil {
		return call(x.each(n.Arguments, e))
	}
	return growth.Unknown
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

// passesOn reports whether a call gives a function its own parameters.
func passesOn(n *resolve.Call, f *resolve.Lambda) bool {
	return n.Named == nil && slices.EqualFunc(n.Arguments, f.Parameters, func(argument resolve.Node, p resolve.Parameter) bool {
		local, ok := argument.(*resolve.Local)
		return ok && local.Variable == p.Variable
	})
}
