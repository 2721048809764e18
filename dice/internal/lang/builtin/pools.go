package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/notation"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

func makingBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("repeat(n, x)", 2, 2, repeat, "A pool of n independent totals of x.", "mean(highest(repeat(6, 4d6 drop lowest)))"),
		row("pool(a, b, …)", 0, many, joinPools, "One pool of all the dice of the pools, all the elements of the lists, and any other value as one die.", "highest(pool(d6, d8, d10), 2) >= 12"),
		row("shuffle(cards)", 1, 1, shuffle, "A list in random order. Reading a few places of it costs no more than dealing as many cards.", "let deck = shuffle([1..13: 4]) in deck[0] == deck[1]"),
		row("deal(deck, n)", 2, 2, deal, "n cards from a list or a fixed pool, without replacement.", "count(deal(1..52, 5), <= 4)"),
	}
}

func poolBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("highest(p, n)", 1, 2, keepEnd(false), "The n highest dice; one, if there is no n.", "highest(3d6)"),
		row("lowest(p, n)", 1, 2, keepEnd(true), "The n lowest dice; one, if there is no n.", "lowest(3d6, 2) <= 4"),
		row("filter(p, test)", 2, 2, filter, "The dice that pass the test. A list gives a list.", "mean(filter(4d6, != 1))"),
		row("map(p, f)", 2, 2, mapEach, "Each die replaced by f of it; f may roll, anew for each die. A list gives a list.", "mean(map(3d6, x -> if x == 1 then d6 else x))"),
		row("unique(p)", 1, 1, unique, "One die of each face shown. A list gives a list, of the first of each.", "len(unique(4d6))"),
		row("cancel(p, q)", 2, 2, cancel, "p, less one equal die for each die of q. A list gives a list.", "highest(cancel(3d6, 2d6)) == 6", "d(cancel(1..4, [4]))"),
	}
}

// mostFixed is the most copies of a fixed value that repeat writes out.
const mostFixed = 100_000

const repeats = "the number of repeats"

func repeat(c *eval.Call) lazy.Result {
	number := c.Total(0)
	if c.Roller() != nil {
		return repeatForReal(c, number.Rolled())
	}
	total := c.Total(1)
	c.NoteFixedField(1, total)
	each := total.Table(c.Budget)
	return lazy.Several(c.Budget, number, func(v value.Value) { lazy.Count(v, repeats) }, func(n int) *pool.Pool {
		if v, ok := each.Fixed(); ok && n > 0 && n <= mostFixed && !v.IsOpen() {
			return pool.Fixed(value.PoolOf(slices.Repeat([]value.Value{v}, n), v.Zero()))
		}
		return pool.Dice(each, n)
	})
}

func repeatForReal(c *eval.Call, number value.Value) lazy.Result {
	n, _ := lazy.Count(number, repeats)
	budget.Elements(float64(n))
	var place source.Span
	if written := c.Node(1); written != nil {
		place = resolve.Place(written)
	}
	repeated := c.Roller().Totals(n, place, func(int) value.Value { return c.Total(1).Rolled() })
	if n == 0 {
		// The total of no dice depends on their faces.
		c.Try(unbounded.QuickWork, func() { c.Exactly(func() { repeated = pool.Dice(c.Total(1).Table(c.Budget), 0) }) })
	}
	return lazy.FromPool(repeated)
}

func joinPools(c *eval.Call) lazy.Result {
	operands := make([]lazy.Result, c.Len())
	for i := range operands {
		r := c.Arg(i)
		if c.IsDie(i) && r.IsList() {
			operands[i] = lazy.FromPool(lazy.PoolOfTotals(c.Budget, []lazy.Result{r}))
			continue
		}
		noteSplitList(c, i, r)
		operands[i] = asDice(c.Budget, r)
	}
	return lazy.EachPools(c.Budget, operands, func(parts []*pool.Pool) lazy.Result {
		return lazy.FromPool(c.Roller().Joined(parts, pool.Union(c.Budget, parts...)))
	})
}

// asDice makes one die of each outcome of r that is neither dice nor a list.
func asDice(b *budget.Budget, r lazy.Result) lazy.Result {
	isMixed := r.Has(lazy.Plural)
	if table, ok := r.Form().(lazy.Table); ok {
		isMixed = lazy.Fixed(table.Last()).Has(lazy.Plural)
	}
	if !isMixed {
		return lazy.FromPool(lazy.PoolOfTotals(b, []lazy.Result{r.Total(b)}))
	}
	if _, isChoice := r.Form().(lazy.Choice); isChoice && !r.IsLazyList() {
		return r.Cases(b, func(part lazy.Result) lazy.Result { return asDice(b, part) })
	}
	return r
}

// noteSplitList catches pool(a, a), where a is a name for a roll whose outcomes are lists.
func noteSplitList(c *eval.Call, i int, r lazy.Result) {
	table, isTable := r.Form().(lazy.Table)
	name, isName := c.Node(i).(*resolve.Global)
	if isTable && isName && table.First().Kind() == value.ListKind {
		c.Note(note.SplitList, "pool makes a die of each element of %s; write d{%[1]s} for one die whose face is the whole list", name.Name)
	}
}

func deal(c *eval.Call) lazy.Result {
	decks := c.Pool(0)
	return c.Total(1).BindCount(c.Budget, "the number of cards", func(n int) lazy.Result {
		return decks.EachPool(c.Budget, func(p *pool.Pool) lazy.Result {
			if hand, ok := pool.DealRest(p, n); ok {
				return lazy.FromPool(hand)
			}
			return lazy.EachOutcome(c.Budget, pool.Rolls(c.Budget, p), func(deck value.Value) lazy.Result { return dealFrom(c, deck, n) })
		})
	})
}

func dealFrom(c *eval.Call, deck value.Value, n int) lazy.Result {
	switch {
	case deck.Kind() != value.PoolKind:
		return lazy.Fixed(deck)
	case n > len(deck.Items()) && len(deck.Items()) == 1:
		panic(oneCard(resolve.Place(c.Node(0)).Text(), n))
	case n > len(deck.Items()):
		panic(fault.Mistakef("a deck of %d cannot deal %d cards", len(deck.Items()), n).Hintf("deal fewer, or write %dd(deck) to draw with replacement", n))
	case c.Roller() != nil:
		return notation.Of(c).ThrowCards(deck, n)
	}
	return lazy.FromPool(pool.Deal(deck, n))
}

func shuffle(c *eval.Call) lazy.Result {
	inOrder := func(cards lazy.Result) lazy.Result {
		if c.Roller() == nil {
			return cards.Shuffled(c.Budget)
		}
		return lazy.Fixed(value.List(notation.Of(c).Shuffle(cards.Rolled().Items())))
	}
	cards := c.UnrolledPool(0)
	if !cards.Has(lazy.Unrolled) {
		return inOrder(cards)
	}
	// Records whose fields roll stay as they are, so it is their places that are shuffled.
	return withElements(c, cards, func(items []lazy.Result) lazy.Result {
		places := make([]value.Value, len(items))
		for i := range places {
			places[i] = value.Int(int64(i))
		}
		return inOrder(lazy.Fixed(value.List(places))).Bind(c.Budget, func(order value.Value) lazy.Result {
			shuffled := make([]lazy.Result, len(items))
			for i, place := range order.Items() {
				at, _ := place.Int64()
				shuffled[i] = items[at]
			}
			return lazy.FromItems(shuffled)
		})
	})
}

func keepEnd(lowest bool) run {
	return func(c *eval.Call) lazy.Result {
		operand, n := c.Pool(0), lazy.Fixed(value.Int(1))
		if c.Len() > 1 {
			n = c.Total(1)
			noteRolledCount(c, operand, n, lowest)
			noteAddedRows(c, operand, n, lowest)
		}
		if c.Want == eval.AsTotal && n.Is(value.Int(1)) {
			if best, ok := operand.BestDie(c.Budget, lowest); ok {
				return best
			}
		}
		return notation.Of(c).Select(operand, n, pool.Selection{Lowest: lowest})
	}
}

// noteRolledCount catches highest(d6, d8), whose second argument is how many dice to keep.
func noteRolledCount(c *eval.Call, operand, n lazy.Result, lowest bool) {
	dice, isDice := operand.Form().(*lazy.Dice)
	if _, written := c.Node(1).(*resolve.Dice); !isDice || !written || n.IsFixed() {
		return
	}
	instead := "max"
	if lowest {
		instead = "min"
	}
	if size, known := dice.Pool.Size(); known && value.Order(n.Table(c.Budget).Last(), value.Int(int64(size))) > 0 {
		c.Note(note.KeepsAll, "%s is how many dice to keep; write %s(%s, %[1]s) to choose between the totals, or %[4]s(pool(%[3]s, %[1]s)) among the dice",
			resolve.Brief(c.Node(1)), instead, resolve.Brief(c.Node(0)), c.Builtin.Name)
	}
}

// noteAddedRows catches lowest(rows, 2) on a list of lists, which then stands for the total of those rows.
func noteAddedRows(c *eval.Call, operand, n lazy.Result, lowest bool) {
	rows, isFixed := operand.Value()
	if c.Want != eval.AsTotal || n.Is(value.Int(1)) || !isFixed || rows.Kind() != value.ListKind || rows.Width() < 2 || rows.Items()[0].Kind() != value.ListKind {
		return
	}
	sorted := "reverse(sort(rows))"
	if lowest {
		sorted = "sort(rows)"
	}
	c.Note(note.AddedRows, "%s keeps the rows as dice, which are then added up; write %s[0..1] for the first two rows themselves", c.Builtin.Name, sorted)
}

// listOrPool replaces each element of a list by the list that onElement gives, and leaves dice to onPool.
func listOrPool(c *eval.Call, operand lazy.Result, onElement, onPool func(lazy.Result) lazy.Result) lazy.Result {
	if expanded, ok := operand.ExpandDeck(c.Budget, onElement, onPool); ok {
		return expanded
	}
	return c.EachElement(operand, onElement, func(whole lazy.Result) lazy.Result {
		return whole.Cases(c.Budget, func(r lazy.Result) lazy.Result {
			if list, ok := r.Expand(c.Budget, onElement); ok {
				return list
			}
			return onPool(r)
		})
	})
}

func filter(c *eval.Call) lazy.Result {
	operand, nothing := c.UnrolledPool(0), lazy.FromItems(nil)
	return notation.Of(c).WithTest(notation.Of(c).Criterion(operand), func(t notation.Test) lazy.Result {
		t = t.On(operand)
		return listOrPool(c, operand, func(element lazy.Result) lazy.Result {
			verdict := judged(c, "test", element, func() lazy.Result { return notation.Of(c).ElementPasses(t, element) })
			kept := func() lazy.Result { return lazy.FromItems([]lazy.Result{element}) }
			if verdict.IsHeldYesNo() && !element.Has(lazy.Unrolled) {
				return lazy.Optional(verdict, kept())
			}
			return lazy.Branch(c.Budget, verdict, kept, func() lazy.Result { return nothing })
		}, func(dice lazy.Result) lazy.Result { return notation.Of(c).FilterDice(dice, t) })
	})
}

func mapEach(c *eval.Call) lazy.Result {
	operand, function := c.UnrolledPool(0), c.Function(1)
	return listOrPool(c, operand, func(element lazy.Result) lazy.Result {
		return lazy.FromItems([]lazy.Result{c.ApplyToElement(function, element, operand.Has(lazy.Varies))})
	}, func(dice lazy.Result) lazy.Result {
		return notation.Of(c).MapDice(dice, func(v value.Value) lazy.Result { return c.Apply(function, eval.AsTotal, v) })
	})
}

func unique(c *eval.Call) lazy.Result {
	record := c.Roller()
	return c.Pool(0).Sift(c.Budget, lazy.Sieve{Left: func(b *budget.Budget, p *pool.Pool) *pool.Pool {
		return record.Narrowed(p, pool.Unique(b, p))
	}})
}

func cancel(c *eval.Call) lazy.Result {
	operand, record := c.Pool(0), c.Roller()
	return c.Pool(1).EachPool(c.Budget, func(taken *pool.Pool) lazy.Result {
		return operand.Sift(c.Budget, lazy.Sieve{KeepsLast: true, Left: func(b *budget.Budget, p *pool.Pool) *pool.Pool {
			return record.Narrowed(p, pool.Cancel(b, p, taken))
		}})
	})
}
