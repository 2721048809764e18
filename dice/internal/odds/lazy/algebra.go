package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
)

// The operations on totals. A function that they are given must depend on nothing but its arguments.

// Map applies a function on values to r's total.
func (r Result) Map(b *budget.Budget, f func(value.Value) value.Value) Result {
	r = r.Total(b)
	if r.form == nil {
		b.Charge(r.value.Cost())
		return Fixed(f(r.value))
	}
	return FromTable(dist.Map(b, r.form.Outcomes(b), f))
}

// Combine applies a function on values to two totals.
func Combine(b *budget.Budget, x, y Result, f func(x, y value.Value) value.Value) Result {
	switch {
	case x.form == nil && y.form == nil:
		v := f(x.value, y.value)
		b.Charge(x.value.Cost() + v.Cost())
		return Fixed(v)
	case y.form == nil:
		return x.Map(b, func(v value.Value) value.Value { return f(v, y.value) })
	case x.form == nil:
		return y.Map(b, func(v value.Value) value.Value { return f(x.value, v) })
	}
	return FromTable(dist.Combine(b, x.Table(b), y.Table(b), f))
}

// Operator is a function on numbers that has a name, so that it can be applied to a held total without asking for its value.
type Operator = held.Operator

// The operators of arithmetic.
var (
	Quotient      = held.Quotient
	FloorQuotient = &Operator{Name: "//", Apply: value.FloorDiv}
	Remainder     = &Operator{Name: "%", Apply: value.Mod}
	Power         = &Operator{Name: "^", Apply: value.Pow}
)

// Unary names a function on one number.
func Unary(name string, f func(value.Value) value.Value) *Operator {
	return &Operator{Name: name, Apply: func(x, _ value.Value) value.Value { return f(x).AsNumber() }}
}

// Apply is Map for a Unary operator.
func (r Result) Apply(b *budget.Budget, operator *Operator) Result {
	if applied, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Apply(operator, x...) }, r); ok {
		return applied
	}
	return r.Map(b, func(v value.Value) value.Value { return operator.Apply(v, v) })
}

// Arithmetic is Combine for an operator that goes through lists element by element.
func Arithmetic(b *budget.Budget, x, y Result, operator *Operator) Result {
	if x.form == nil && y.form == nil {
		return Fixed(value.Metered(b, operator.Apply, x.value, y.value))
	}
	if innermostWorld(x, y) != nil && isDefined(b, x, y, operator) {
		if applied, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Apply(operator, x...) }, x, y); ok {
			return applied
		}
	}
	return Combine(b, x, y, func(x, y value.Value) value.Value { return value.Metered(b, operator.Apply, x, y) })
}

// isDefined reports whether an operator is no mistake for these totals. An expression is worked out only
// if its value is wanted, so a mistake must not wait in one.
func isDefined(b *budget.Budget, x, y Result, operator *Operator) bool {
	isNever := func(v Result, r value.Relation) bool {
		return !v.Has(Plural) && (v.Has(Held) || v.Table(b).IsExact()) && !Compare(b, r, v, Fixed(zero)).Table(b).Last().IsTrue()
	}
	if operator != Power {
		return isNever(y, value.Equal)
	}
	exponent, isSmall := y.Small()
	return isSmall && exponent >= 0 || isNever(x, value.LessOrEqual)
}

// Scaled multiplies a total by an exact number other than 0.
func (r Result) Scaled(b *budget.Budget, scale value.Value) Result {
	if r.form == nil {
		return Fixed(value.Metered(b, value.Mul, r.value, scale))
	}
	a := NewAdder(b)
	a.addMultiple(r, scale)
	return a.Result()
}

func (r Result) isScale() bool {
	return r.form == nil && r.value.IsExact() && r.value.AsNumber() != zero
}

// Multiply returns x * y.
func Multiply(b *budget.Budget, x, y Result) Result {
	switch {
	case x.form == nil && y.form == nil:
		return Fixed(value.Metered(b, value.Mul, x.value, y.value))
	case x.isScale():
		return y.Scaled(b, x.value.AsNumber())
	case y.isScale():
		return x.Scaled(b, y.value.AsNumber())
	}
	if product, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Multiply(x[0], x[1]) }, x, y); ok {
		return product
	}
	return multiplyRolls(b, x, y)
}

// Divide returns x / y.
func Divide(b *budget.Budget, x, y Result) Result {
	switch {
	case x.Has(Held) || y.Has(Held) || y.form == nil && (x.form == nil || !y.isScale()):
		return Arithmetic(b, x, y, Quotient)
	case y.form == nil:
		return x.Scaled(b, value.Div(one, y.value))
	}
	return divideRolls(b, x, y)
}

// Compare returns whether x stands in that relation to y.
func Compare(b *budget.Budget, r value.Relation, x, y Result) Result {
	if x.form == nil && y.form == nil {
		b.Charge(x.value.Cost())
		return Fixed(value.Compare(r, x.value, y.value))
	}
	if verdict, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Compare(r, x[0], x[1]) }, x, y); ok {
		return verdict
	}
	if same, ok := equalElements(b, r, x, y); ok {
		return same
	}
	if extreme, ok := x.form.(*rankExtreme); ok && y.form == nil && y.value.IsExact() {
		return extreme.compare(b, r, y.value)
	}
	if y.form == nil {
		return x.Map(b, func(v value.Value) value.Value { return value.Compare(r, v, y.value) })
	}
	return FromTable(dist.Compare(b, r, x.Table(b), y.Table(b)))
}

// Extremes returns the greatest of some totals, or the least.
func Extremes(b *budget.Budget, totals []Result, lesser bool) Result {
	if n, ok := smallExtreme(totals, lesser); ok {
		return Fixed(value.Int(n))
	}
	if extreme, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Extreme(lesser, x...) }, totals...); ok {
		return extreme
	}
	pick, merge := value.Max, dist.Max
	if lesser {
		pick, merge = value.Min, dist.Min
	}
	best := totals[0]
	if len(totals) == 1 {
		return best.Map(b, func(v value.Value) value.Value { return pick(v, v) })
	}
	for _, next := range totals[1:] {
		if next.form == nil {
			best = Combine(b, best, next, pick)
		} else {
			best = FromTable(merge(b, best.Table(b), next.Table(b)))
		}
	}
	return best
}

func smallExtreme(totals []Result, lesser bool) (best int64, ok bool) {
	for i, total := range totals {
		n, isSmall := total.Small()
		if !isSmall {
			return 0, false
		}
		if i == 0 || n < best == lesser {
			best = n
		}
	}
	return best, true
}

// Connect returns x and y, or x or y, of two yes/no results.
func Connect(b *budget.Budget, x, y Result, or bool) Result {
	if joined, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Connect(or, x[0], x[1]) }, x, y); ok {
		return joined
	}
	if or {
		return Combine(b, x, y, either)
	}
	return Combine(b, x, y, value.And)
}

func either(a, b value.Value) value.Value { return value.Not(value.And(value.Not(a), value.Not(b))) }

// Not negates a yes/no result.
func (r Result) Not(b *budget.Budget) Result {
	if c, ok := r.form.(longChance); ok {
		return Of(longChance{c.Not(b)})
	}
	if negated, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr { return w.Not(x[0]) }, r); ok {
		return negated
	}
	return r.Map(b, value.Not)
}

// Branch returns one result where a yes/no condition holds, and the other where it does not.
func Branch(b *budget.Budget, condition Result, then, otherwise func() Result) Result {
	return condition.Bind(b, func(holds value.Value) Result {
		switch {
		case holds.IsOpen():
			return Fixed(value.Unknown(holds.Doubt()))
		case holds.IsTrue():
			return then()
		}
		return otherwise()
	})
}
