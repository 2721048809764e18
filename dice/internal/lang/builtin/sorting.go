package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// judged evaluates a key or a test on an element of a list.
func judged(c *eval.Call, what string, element lazy.Result, work func() lazy.Result) lazy.Result {
	if !element.Has(lazy.Unrolled) {
		return work()
	}
	return c.WithoutRollingFields(what, work)
}

// keyed is an element of a list, and what it is sorted by.
type keyed struct {
	element lazy.Result
	key     value.Value
}

func compareKeys(x, y keyed) int {
	if x.key.Kind() == value.ApproxKind || y.key.Kind() == value.ApproxKind {
		if both, same := value.Merge(x.key, y.key); same {
			value.NeedSharp(both, "sorting")
			return 0
		}
	}
	return value.Order(x.key, y.key)
}

// withKeys rolls the first argument, but for the fields of its records, and goes on with f for its elements and their keys.
// Dice are taken in ascending order.
func withKeys(c *eval.Call, operand lazy.Result, f func([]keyed) lazy.Result) lazy.Result {
	b := c.Budget
	var function lazy.Result
	if c.Len() > 1 {
		function = c.Function(1)
	}
	return operand.Cases(b, func(list lazy.Result) lazy.Result {
		if _, isList := list.Items(); !isList {
			list = c.RollFields(list, eval.AsTotal).Sorted(b, false)
		}
		return list.Settled(b, func(list lazy.Result) lazy.Result {
			items, isList := list.Items()
			if !isList {
				return list // unknown
			}
			keys := make([]value.Value, len(items))
			for i, item := range items {
				keys[i] = keyOf(c, function, item, eval.IsRolledList(operand))
			}
			if all := value.List(keys); all.IsOpen() {
				return lazy.Fixed(all.Blur())
			}
			value.NeedOneScale(keys)
			value.Align(b, keys)
			elements := make([]keyed, len(items))
			for i, item := range items {
				elements[i] = keyed{item, keys[i]}
			}
			return f(elements)
		})
	})
}

// keyOf returns what an element is sorted by: itself, unless function is one.
func keyOf(c *eval.Call, function, element lazy.Result, wasRolled bool) value.Value {
	c.Budget.Charge(100)
	key := element
	if function.Callee() != nil {
		c.Exactly(func() {
			key = judged(c, "key", element, func() lazy.Result { return c.ApplyToElement(function, element, wasRolled) })
		})
	}
	if key.Has(lazy.Unrolled) {
		panic(fault.Mistakef("%s needs an order, and records have none", c.Builtin.Name).Hintf("give a key, as in %s(list, r -> mean(r.damage))", c.Builtin.Name))
	}
	v, certain := key.Certain(c.Budget)
	if !certain {
		panic(c.At(1, fault.Mistakef("a key cannot roll dice").Hintf("ask about the roll, as in mean(…) or P(…), or fix it first with let")))
	}
	value.NeedOrder(v, c.Builtin.Name)
	return v
}

func sortList(c *eval.Call) lazy.Result {
	operand := c.UnrolledPool(0)
	if c.Len() == 1 && operand.RollsNumbers(c.Budget) {
		return operand.Sorted(c.Budget, false)
	}
	return withKeys(c, operand, func(elements []keyed) lazy.Result {
		slices.SortStableFunc(elements, func(x, y keyed) int {
			c.Budget.Charge(x.key.Cost())
			return compareKeys(x, y)
		})
		items := make([]lazy.Result, len(elements))
		for i, e := range elements {
			items[i] = e.element
		}
		return lazy.FromItems(items)
	})
}

func extremeElement(side value.Relation) run {
	return func(c *eval.Call) lazy.Result {
		operand := c.UnrolledPool(0)
		if best, ok := byHeldKeys(c, operand, side); ok {
			return best
		}
		return withKeys(c, operand, func(elements []keyed) lazy.Result {
			if len(elements) == 0 {
				panic(c.At(0, fault.Mistakef("an empty list has no %s", c.Builtin.Name).Hintf("rule it out first: if len(list) == 0 then … else …")))
			}
			best := elements[0]
			for _, e := range elements[1:] {
				if side.Holds(compareKeys(e, best)) {
					best = e
				}
			}
			return best.element
		})
	}
}

// byHeldKeys picks among whole numbers without asking for their keys. It fails unless some of those are held, and all are plain numbers.
func byHeldKeys(c *eval.Call, operand lazy.Result, side value.Relation) (best lazy.Result, ok bool) {
	const most = 16
	b := c.Budget
	items, _ := operand.Items()
	if !c.IsHolding() || c.Len() < 2 || len(items) > most || slices.ContainsFunc(items, func(item lazy.Result) bool { _, isSmall := item.Small(); return !isSmall }) {
		return best, false
	}
	keys := make([]lazy.Result, len(items))
	for i, item := range items {
		keys[i] = c.ApplyToElement(c.Function(1), item, false)
		if _, isSmall := keys[i].Small(); !isSmall && !keys[i].IsHeldNumber() {
			return best, false
		}
	}
	// Once the first keys are known, all that is left of them is the best.
	sum := lazy.NewAdder(b)
	for i, key := range keys {
		wins := lazy.Fixed(value.Bool(true))
		if i > 0 {
			wins = lazy.Compare(b, side, key, lazy.Extremes(b, keys[:i], side == value.Less))
		}
		for _, later := range keys[i+1:] {
			wins = lazy.Connect(b, wins, lazy.Compare(b, side|value.Equal, key, later), false)
		}
		if !items[i].Is(value.Int(0)) {
			sum.Add(lazy.Multiply(b, wins, items[i]), false)
		}
	}
	return sum.Result(), len(items) > 0
}
