package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/notation"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

func poolValueBuiltins() []eval.Builtin {
	asking := func(q pool.Question) run {
		return func(c *eval.Call) lazy.Result { return c.Pool(0).Ask(c.Budget, q) }
	}
	return []eval.Builtin{
		row("sum(p)", 1, 1, sumOf, "The total of the dice, or of a list.", "mean(sum([d(s) for s in [4, 6, 8]]))"),
		row("product(p)", 1, 1, productOf, "The dice, or the elements of a list, multiplied together.", "product([2, 3, 7])", "mean(product(3d6))"),
		row("len(p)", 1, 1, length, "How many dice, or how many elements.", "mean(len(3d6!))"),
		row("count(p, test)", 2, 2, func(c *eval.Call) lazy.Result { return notation.Of(c).CountVerdicts(c.UnrolledPool(0), true) }, "How many dice pass the test.", "count(4d10, >= 8)"),
		row("contains(p, test)", 2, 2, contains, "Whether any die passes the test; or whether a text has a word, in any case.", "contains(4d6, 6)", `contains("Creature - Bear", "bear")`),
		row("any(p, test)", 1, 2, anyOf, "Whether any die or element passes the test, or is true if there is no test.", "any([d6 == 6, d8 == 8])"),
		row("all(p, test)", 1, 2, allOf, "Whether every die or element passes the test, or is true if there is no test.", "all(3d6, >= 4)"),
		row("largest_set(p)", 1, 1, asking(pool.LargestSet), "The most dice that show one face.", "largest_set(5d6)"),
		row("longest_run(p)", 1, 1, asking(pool.LongestRun), "The length of the longest run of consecutive whole numbers.", "longest_run(5d6) >= 4"),
		row("sets(p)", 1, 1, asking(pool.Sets), "The sizes of the groups of equal dice, as a descending list.", "sets(5d6) == [3, 2]"),
		row("ascending(p)", 1, 1, sorted(false), "The dice as a list, lowest first.", "ascending(3d6) == [1, 2, 4]"),
		row("descending(p)", 1, 1, sorted(true), "The dice as a list, highest first.", "descending(3d6)[1]"),
		row("subsets(p)", 1, 1, subsets, "Each distinct choice of dice to keep, as a list of ascending lists.", "subsets([1, 1, 4])"),
	}
}

func sumOf(c *eval.Call) lazy.Result {
	total := c.Pool(0).Score(c.Budget, nil)
	if table, ok := total.Form().(lazy.Table); total.IsFixed() || ok && table.HasTruths() {
		return total.Map(c.Budget, value.Value.AsNumber)
	}
	return total
}

func productOf(c *eval.Call) lazy.Result {
	operand := c.Pool(0)
	if items, isList := operand.Items(); isList {
		product := lazy.Fixed(value.Int(1))
		for _, item := range items {
			product = lazy.Multiply(c.Budget, product, item)
		}
		return product
	}
	return operand.Ask(c.Budget, pool.Fold{Key: "product", Start: value.Int(1), Step: func(product, face value.Value, counts []value.Value) value.Value {
		return value.Metered(c.Budget, value.Mul, product, value.Pow(face, counts[0]))
	}}.Question())
}

func length(c *eval.Call) lazy.Result {
	return c.UnrolledPool(0).EachPart(c.Budget, func(operand lazy.Result) lazy.Result { return lengthOf(c, operand) })
}

func lengthOf(c *eval.Call, operand lazy.Result) lazy.Result {
	if list, ok := operand.Form().(*lazy.List); ok {
		return lazy.Fixed(value.Int(int64(len(list.Items))))
	}
	if size, known := operand.SortedLen(); known {
		return lazy.Fixed(value.Int(int64(size)))
	}
	if operand.IsLazyList() && operand.Has(lazy.Held) {
		// The elements themselves need not be asked for.
		ones := lazy.Fixed(value.List([]value.Value{value.Int(1)}))
		if counted, ok := operand.Expand(c.Budget, func(lazy.Result) lazy.Result { return ones }); ok {
			operand = counted
		}
	}
	if v, ok := operand.Value(); ok && !v.IsUnknown() {
		return lazy.Fixed(value.Int(int64(len(v.Items()))))
	}
	if dice, ok := operand.Form().(*lazy.Dice); ok {
		if size, known := dice.Pool.Size(); known {
			return lazy.Fixed(value.Int(int64(size)))
		}
	}
	return operand.Score(c.Budget, func(value.Value) value.Value { return value.Int(1) })
}

func anyOf(c *eval.Call) lazy.Result { return passesAny(c, c.UnrolledPool(0)) }

func passesAny(c *eval.Call, dice lazy.Result) lazy.Result {
	return lazy.Compare(c.Budget, value.GreaterOrEqual, notation.Of(c).CountVerdicts(dice, true), lazy.Fixed(value.Int(1)))
}

func allOf(c *eval.Call) lazy.Result {
	return lazy.Compare(c.Budget, value.Equal, notation.Of(c).CountVerdicts(c.UnrolledPool(0), false), lazy.Fixed(value.Int(0)))
}

func sorted(descending bool) run {
	return func(c *eval.Call) lazy.Result {
		operand := c.Pool(0)
		if descending { // ascending is also the way to list a hand of records
			notation.Of(c).NeedOrder(operand, "descending")
		}
		return operand.Sorted(c.Budget, descending)
	}
}

func subsets(c *eval.Call) lazy.Result {
	b := c.Budget
	return c.Pool(0).EachRoll(b, func(dice []value.Value) value.Value {
		choices, copies := 1.0, 0.0
		for i, die := range dice {
			copies++
			if i > 0 && value.Order(dice[i-1], die) != 0 {
				copies = 1
			} else if copies > 1 && die.IsOpen() {
				return die.Blur()
			}
			choices *= (copies + 1) / copies
		}
		budget.Elements(choices * max(float64(len(dice))/2, 1))
		// Extending each choice by each later face in turn lists them in ascending order.
		var all []value.Value
		var extend func(kept []value.Value, from int)
		extend = func(kept []value.Value, from int) {
			b.Charge(100 + 10*len(kept))
			all = append(all, value.List(kept))
			for i := from; i < len(dice); i++ {
				if i == from || value.Order(dice[i-1], dice[i]) != 0 {
					extend(append(slices.Clip(kept), dice[i]), i+1)
				}
			}
		}
		extend(nil, 0)
		return value.List(all)
	})
}
