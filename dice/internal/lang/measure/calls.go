package measure

import (
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func (x *measurer) let(n *resolve.Let, e sizes) growth.Size {
	size := x.bindings(n.Bindings, e, func(e sizes) growth.Size { return x.size(n.Body, e) })
	if n.Given == nil {
		return size
	}
	condition, chance := *n, 0.0
	condition.Given, condition.Body, condition.Facts = nil, n.Given, n.Facts.Without(nil)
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
	known := func(v value.Value) growth.Size {
		return next(sizes{x.Unpack(b, eval.Bind(v), inner.scope), inner.bounds})
	}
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
	if f, ok := function.Callee().(*eval.Builtin); ok {
		if given := len(n.Arguments); f.Measure != nil && e.knows(n) && f.Fewest <= given && given <= f.Most {
			if size := f.Measure(x.NewCall(f, n, e.scope)); size.Abs().IsKnown() || size.Parts != nil {
				return size
			}
		}
	}
	if f, scope := eval.Closure(function); f != nil {
		arguments, stopped := f.Arrange(n)
		if stopped != nil {
			return growth.Unknown
		}
		if f == x.carried && passesOn(n, f) {
			return growth.Carried
		}
		if r, ok := x.try(n, e); ok && eval.MayRecurse(n, e.scope) && !r.Has(lazy.Callable|lazy.Unrolled) {
			// It is a total that comes back. That covers dice too, unless some are negative.
			size, hasDice := x.Total(n, e.scope).Growth(x.Budget), r.Has(lazy.Plural) || r.Outcomes(x.Budget).HasPools()
			if hasDice {
				size.Count = growth.None
			}
			if size.Abs().IsKnown() && (!hasDice || size.Down == growth.Bound{}) {
				return size
			}
			if size.Calls != nil && x.carried == nil {
				x.carried = f
				defer func() { x.carried = nil }()
				return growth.Size{}.After(x.invoke(f, arguments, e, sizes{scope: scope}), *size.Calls)
			}
		}
		return x.invoke(f, arguments, e, sizes{scope: scope})
	}
	if call := x.size(n.Function, e).Call; call != nil && n.Named == nil {
		return call(x.each(n.Arguments, e))
	}
	return growth.Unknown
}

// passesOn reports whether a call gives a function its own parameters.
func passesOn(n *resolve.Call, f *resolve.Lambda) bool {
	return n.Named == nil && slices.EqualFunc(n.Arguments, f.Parameters, func(argument resolve.Node, p resolve.Parameter) bool {
		local, ok := argument.(*resolve.Local)
		return ok && local.Variable == p.Variable
	})
}
