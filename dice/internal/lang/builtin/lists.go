package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/notation"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func listBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("zip(a, b)", 2, 2, zip, "The pairs of elements in the same place, up to the shorter list.", "zip([1, 2, 3], [\"a\", \"b\"])"),
		row("concat(a, b, …)", 1, many, concat, "The lists joined end to end.", "concat(1..3, [6, 6])"),
		row("range(from, to, step)", 2, 3, rangeOf, "The numbers from one to the other, in steps of 1 unless another is given. It includes its end, as .. does.", "range(12, 22, 2)", "range(1, 0, -1/4)"),
		row("reverse(list)", 1, 1, reverse, "The list, last element first.", "reverse(1..4)"),
		row("enumerate(list)", 1, 1, enumerate, "The pairs of each place, from 0, and its element.", `enumerate(["a", "b"])`),
		row("index(list, test)", 2, 2, indexOf, "The first place whose element passes the test. It is an error if none does.", "index([0, 0, 4, 9], > 0)"),
		row("sort(list, key)", 1, 2, sortList, "The list in ascending order, of the elements or of a function of them. Equal ones keep their order.", "sort([3, -1, -2], abs)"),
		row("argmin(list, key)", 2, 2, extremeElement(value.Less), "The first element with the least key.", "argmin(1..8, n -> abs(P(n d6 cs6 >= 1) - 50%))"),
		row("argmax(list, key)", 2, 2, extremeElement(value.Greater), "The first element with the greatest key.", "argmax(2..12, n -> P(2d6 == n))"),
	}
}

// listArgument evaluates an argument that must be a list. Its records stay unrolled.
func listArgument(c *eval.Call, i int) lazy.Result {
	return c.UnrolledTotal(i).EachPart(c.Budget, func(r lazy.Result) lazy.Result { return needList(c, i, r.Shallow(c.Budget)) })
}

func needList(c *eval.Call, i int, r lazy.Result) lazy.Result {
	c.RefuseHand(i, r)
	if _, isDeck := r.Form().(lazy.Deck); isDeck || r.IsLazyList() {
		return r
	}
	r = c.RollFields(r, eval.AsTotal)
	if first := r.Table(c.Budget).First(); first.Kind() != value.ListKind && !first.IsUnknown() {
		panic(c.At(i, fault.Mistakef("%s needs lists, and this can be %s", c.Builtin.Name, first.Describe()).
			Hintf("write [x] for a list of one, or descending(dice) for a list of dice")))
	}
	return r
}

// withElements goes on with f for the elements that a list has in each case. They are independent, and may roll.
func withElements(c *eval.Call, list lazy.Result, f func([]lazy.Result) lazy.Result) lazy.Result {
	return list.Spread(c.Budget).Cases(c.Budget, func(list lazy.Result) lazy.Result {
		items, isList := list.Items()
		switch {
		case list.IsUnknown():
			return list.WithoutFormula()
		case !isList:
			panic(fault.Mistakef("%s needs lists, and this can be %s", c.Builtin.Name, list.Describe()).Hintf("write [x] for a list of one"))
		}
		c.Budget.Charge(50 * len(items))
		return f(items)
	})
}

func zip(c *eval.Call) lazy.Result {
	first, second := listArgument(c, 0), listArgument(c, 1)
	return first.EachPart(c.Budget, func(x lazy.Result) lazy.Result {
		return second.EachPart(c.Budget, func(y lazy.Result) lazy.Result { return zipLists(c, x, y) })
	})
}

func zipLists(c *eval.Call, first, second lazy.Result) lazy.Result {
	if pairs, ok := lazy.Zip(c.Budget, first, second); ok {
		return pairs
	}
	return withElements(c, first, func(xs []lazy.Result) lazy.Result {
		return withElements(c, second, func(ys []lazy.Result) lazy.Result {
			pairs := make([]lazy.Result, min(len(xs), len(ys)))
			for i := range pairs {
				pairs[i] = lazy.FromItems([]lazy.Result{xs[i], ys[i]})
			}
			return lazy.FromItems(pairs)
		})
	})
}

func reverse(c *eval.Call) lazy.Result {
	list := listArgument(c, 0)
	if reversed, ok := list.Reversed(); ok {
		return reversed
	}
	return withElements(c, list, func(items []lazy.Result) lazy.Result {
		items = slices.Clone(items)
		slices.Reverse(items)
		return lazy.FromItems(items)
	})
}

func rangeOf(c *eval.Call) lazy.Result {
	parts := []lazy.Result{c.Total(0), c.Total(1), lazy.Fixed(value.Int(1))}
	if c.Len() == 3 {
		parts[2] = c.Total(2)
	}
	return lazy.FromItems(parts).Map(c.Budget, func(parts value.Value) value.Value {
		if parts.IsOpen() {
			return parts.Blur()
		}
		for i, part := range parts.Items() {
			if !part.IsExact() {
				panic(c.At(i, fault.Mistakef("range needs exact numbers, not %s", part.Describe()).Hintf("write range(12, 22, 2)")))
			}
		}
		from, to, step := parts.Items()[0], parts.Items()[1], parts.Items()[2]
		if step.AsNumber() == value.Int(0) {
			panic(c.At(2, fault.Mistakef("a range with a step of 0 has no end").Hintf("write range(12, 22, 2)")))
		}
		steps, _ := value.FloorDiv(value.Sub(to, from), step).Rat().Float64()
		length := max(steps+1, 0)
		budget.Elements(length)
		c.Budget.Reserve(length * float64(from.Cost()+step.Cost()))
		items := make([]value.Value, int(length))
		for i := range items {
			c.Budget.Charge(from.Cost() + step.Cost())
			items[i] = value.Add(from, value.Mul(step, value.Int(int64(i))))
		}
		return value.List(items)
	})
}

func concat(c *eval.Call) lazy.Result {
	l := lazy.NewListBuilder(c.Budget, 0)
	for i := range c.Len() {
		l.Splice(listArgument(c, i))
	}
	return l.Result()
}

func enumerate(c *eval.Call) lazy.Result {
	return withElements(c, listArgument(c, 0), func(items []lazy.Result) lazy.Result {
		pairs := make([]lazy.Result, len(items))
		for i, item := range items {
			pairs[i] = lazy.FromItems([]lazy.Result{lazy.Fixed(value.Int(int64(i))), item})
		}
		return lazy.FromItems(pairs)
	})
}

// eachPlace goes on with f for the length of a list in each case, and a way to read its elements in turn, each once.
func eachPlace(c *eval.Call, list lazy.Result, f func(length int, element func(place int) lazy.Result) lazy.Result) lazy.Result {
	if deck, ok := list.Form().(lazy.Deck); ok && !list.Has(lazy.Varies) {
		return f(deck.Len(), func(place int) lazy.Result { return deck.Card(c.Budget, place) })
	}
	return withElements(c, list, func(items []lazy.Result) lazy.Result {
		return f(len(items), func(place int) lazy.Result { return items[place] })
	})
}

func indexOf(c *eval.Call) lazy.Result {
	list := listArgument(c, 0)
	return notation.Of(c).WithTest(notation.Of(c).Criterion(list), func(t notation.Test) lazy.Result {
		return c.Fixing(list, func(list lazy.Result) lazy.Result {
			return eachPlace(c, list, func(length int, element func(int) lazy.Result) lazy.Result {
				return firstPassing(c, t, length, element)
			})
		})
	})
}

func firstPassing(c *eval.Call, t notation.Test, length int, element func(int) lazy.Result) lazy.Result {
	var verdicts []lazy.Result
	for place := 0; place == 0 || !verdicts[place-1].Is(value.Bool(true)); place++ {
		if place == length {
			panic(c.At(0, advice.NonePasses()))
		}
		verdicts = append(verdicts, lazy.FromTable(notation.Of(c).ElementPasses(t, element(place)).Table(c.Budget)))
	}
	var found lazy.Result
	for place, verdict := range slices.Backward(verdicts) {
		later := found
		found = lazy.Branch(c.Budget, verdict, func() lazy.Result { return lazy.Fixed(value.Int(int64(place))) }, func() lazy.Result { return later })
	}
	return found
}
