package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/notation"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func numberBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("abs(x)", 1, 1, applying(lazy.Unary("abs", value.Abs)), "The size of x, without its sign.", "abs(d6 - d6)"),
		row("floor(x)", 1, 1, rounding("floor", value.Floor), "x rounded down.", "floor(d6 / 2)"),
		row("ceil(x)", 1, 1, rounding("ceil", value.Ceil), "x rounded up.", "ceil(d6 / 2)"),
		row("round(x, places)", 1, 2, round, "The nearest whole number, or the nearest with so many decimal places; halves go up.", "round(5 / 2)", "round(2 / 3, 2)"),
		row("sign(x)", 1, 1, applying(lazy.Unary("sign", sign)), "-1, 0 or 1, as x is below, at or above zero.", "sign(d6 - d6)"),
		row("min(a, b, …)", 1, many, extremeOf(true), "The least of some totals, or of one list. For the lowest die, use lowest.", "min(d6, d8)"),
		row("max(a, b, …)", 1, many, extremeOf(false), "The greatest of some totals, or of one list. For the highest die, use highest.", "max(d6 - 2, 1)"),
		row("clamp(x, lo, hi)", 3, 3, clamp, "x, raised to lo or lowered to hi if it lies outside them.", "clamp(2d6, 5, 9)"),
		row("advantage(x)", 1, 1, advantageOf(false), "Rolls x twice and keeps the higher total.", "advantage(d20) >= 15"),
		row("disadvantage(x)", 1, 1, advantageOf(true), "Rolls x twice and keeps the lower total.", "disadvantage(d20) >= 15"),
		row("choose(n, k)", 2, 2, choose, "In how many ways k of n things can be chosen.", "choose(52, 5)"),
		row("sqrt(x)", 1, 1, onReal(value.Sqrt), "The square root: exact for a perfect square, otherwise marked ≈.", "sqrt(2)"),
		row("exp(x)", 1, 1, onReal(value.Exp), "e to the power x, marked ≈.", "1 - exp(-1)"),
		row("log(x, base)", 1, 2, logarithm, "The logarithm of x; natural if there is no base.", "log(1000, 10)", "log(1 / 2) / log(5 / 6)"),
	}
}

// realCost is the work of one root, power or logarithm.
const realCost = 300_000

func applying(operator *lazy.Operator) run {
	return func(c *eval.Call) lazy.Result { return c.Total(0).Apply(c.Budget, operator) }
}

func onReal(f func(value.Value) value.Value) run {
	return func(c *eval.Call) lazy.Result {
		b := c.Budget
		return c.Total(0).Map(b, func(v value.Value) value.Value {
			b.Charge(realCost)
			return f(v)
		})
	}
}

// rounding is the remedy that the note on fractions asks for.
func rounding(name string, f func(value.Value) value.Value) run {
	operator := lazy.Unary(name, f)
	return func(c *eval.Call) lazy.Result {
		return c.WithoutNote(note.Fractions, func() lazy.Result { return c.Total(0) }).Apply(c.Budget, operator)
	}
}

func round(c *eval.Call) lazy.Result {
	if c.Len() == 1 {
		return rounding("round", value.Round)(c)
	}
	x := c.WithoutNote(note.Fractions, func() lazy.Result { return c.Total(0) })
	return lazy.Combine(c.Budget, x, c.Total(1), func(v, places value.Value) value.Value {
		if places.IsOpen() {
			return places.Blur()
		}
		if !places.IsWhole() {
			panic(c.At(1, fault.Mistakef("the number of places is a whole number, not %s", places.Brief()).Hintf("write round(x, 2)")))
		}
		if value.NeedNumber(v, "rounding"); v.IsEstimate() {
			return v // which is shown with only the places that mean something
		}
		unit := value.Pow(value.Int(10), places)
		c.Budget.Charge(3 * unit.Cost())
		return value.Div(value.Round(value.Mul(v, unit)), unit)
	})
}

func choose(c *eval.Call) lazy.Result {
	return c.Total(0).BindCount(c.Budget, "the number of things", func(n int) lazy.Result {
		return c.Total(1).BindCount(c.Budget, "the number chosen", func(k int) lazy.Result {
			ways, fewer := value.Bool(k <= n).AsNumber(), min(k, n-k)
			c.Budget.Expect(float64(max(fewer, 0)) * float64(fewer) / 16)
			for i := range fewer {
				ways = value.Div(value.Metered(c.Budget, value.Mul, ways, value.Int(int64(n-i))), value.Int(int64(i+1)))
			}
			return lazy.Fixed(ways)
		})
	})
}

func sign(v value.Value) value.Value {
	value.NeedNumber(v, "sign")
	return value.Sub(value.Compare(value.Greater, v, value.Int(0)), value.Compare(value.Less, v, value.Int(0)))
}

func logarithm(c *eval.Call) lazy.Result {
	if c.Len() == 1 {
		return onReal(value.Log)(c)
	}
	b := c.Budget
	return lazy.Combine(b, c.Total(0), c.Total(1), func(v, base value.Value) value.Value {
		b.Charge(2 * realCost)
		return value.LogBase(v, base)
	})
}

func clamp(c *eval.Call) lazy.Result {
	x, lo, hi := c.Total(0), c.Total(1), c.Total(2)
	return lo.Bind(c.Budget, func(lo value.Value) lazy.Result {
		return hi.Bind(c.Budget, func(hi value.Value) lazy.Result {
			if value.Compare(value.Greater, lo, hi).IsTrue() {
				panic(fault.Mistakef("the lower bound %s is above the upper bound %s", lo.Brief(), hi.Brief()).Hintf("write clamp(x, lo, hi)"))
			}
			raised := lazy.Extremes(c.Budget, []lazy.Result{x, lazy.Fixed(lo)}, false)
			return lazy.Extremes(c.Budget, []lazy.Result{raised, lazy.Fixed(hi)}, true)
		})
	})
}

func advantageOf(worse bool) run {
	return func(c *eval.Call) lazy.Result { return notation.Of(c).Advantage(worse) }
}

func extremeOf(lesser bool) run {
	return func(c *eval.Call) lazy.Result {
		if c.Len() > 1 {
			totals, marks := make([]lazy.Result, 0, 4), append(make([]int, 0, 5), c.Roller().Mark())
			for i := range c.Len() {
				totals, marks = append(totals, c.Total(i)), append(marks, c.Roller().Mark())
			}
			if !c.IsReal {
				return lazy.Extremes(c.Budget, totals, lesser)
			}
			best := lazy.Extremes(c.Budget, slices.Clone(totals), lesser)
			if kept := slices.IndexFunc(totals, func(r lazy.Result) bool { return value.Order(r.Rolled(), best.Rolled()) == 0 }); kept >= 0 {
				c.Roller().KeepOnly(marks, kept)
			}
			return best
		}
		return c.Arg(0).EachPart(c.Budget, func(part lazy.Result) lazy.Result {
			if extreme, ok := part.ExtremeElement(c.Budget, lesser); ok {
				return extreme
			}
			return part.Cases(c.Budget, func(list lazy.Result) lazy.Result { return extremeOfList(c, list, lesser) })
		})
	}
}

func extremeOfList(c *eval.Call, list lazy.Result, lesser bool) lazy.Result {
	items, isList := list.Items()
	name, die := c.Builtin.Name, "highest"
	if lesser {
		die = "lowest"
	}
	switch {
	case list.IsUnknown():
		return list.WithoutFormula()
	case !isList:
		panic(fault.Mistakef("%s of one roll could mean its %s die, or its %[2]s possible total", name, die).
			Hintf("write %s(dice) for the die, %s(outcomes(x)) for the total, or %[2]s(a, b) for two totals", die, name))
	case len(items) == 0:
		panic(fault.Mistakef("an empty list has no %s", name).Hintf("give it a first element: %s(concat([0], list))", name))
	}
	return lazy.Extremes(c.Budget, items, lesser)
}
