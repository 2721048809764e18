package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

func dataBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("bands(x, name, bound, name, …)", 2, many, bands,
			"Cuts a number into ranks, lowest first. Each bound is the least total of the band after it.",
			`bands(2d6 + 1, "miss", 7, "partial", 10, "hit")`, `bands(2d6 + 1, "miss", 7, "partial", 10, "hit") >= "partial"`),
		row("ranked(x, scale)", 2, 2, ranked,
			"Puts text on a scale, lowest first, so that it compares and sorts in that order. Text that is not on it is an error.",
			`advantage(ranked(d{"hit", "graze", "miss"}, ["miss", "graze", "hit"]))`),
		row("read(file)", 1, 1, read,
			"A CSV or TSV file with a header as a list of records, in which a cell such as 2d6+3 is dice; or a file of numbers as a list.",
			`def weapons() = read("weapons.csv")`),
	}
}

func bands(c *eval.Call) lazy.Result {
	const usage = `write bands(2d6, "miss", 7, "partial", 10, "hit"), with a name at each end`
	if c.Len()%2 != 0 {
		panic(fault.Mistakef("bands needs one more name than bounds").Hintf(usage))
	}
	total, parts := c.Total(0), make([]lazy.Result, c.Len()-1)
	for i := range parts {
		parts[i] = c.Total(i + 1)
	}
	return lazy.FromItems(parts).Bind(c.Budget, func(parts value.Value) lazy.Result {
		if parts.IsOpen() {
			return lazy.Fixed(parts.Blur())
		}
		var names, bounds []value.Value
		for i, part := range parts.Items() {
			switch isName := i%2 == 0; {
			case isName == part.IsNumber() || !isName && part.Kind() == value.BoolKind:
				panic(c.At(i+1, fault.Mistakef("names and bounds take turns, so %s is out of place", part.Describe()).Hintf(usage)))
			case isName:
				names = append(names, part)
			case bounds != nil && !value.Compare(value.Greater, part, bounds[len(bounds)-1]).IsTrue():
				panic(c.At(i+1, fault.Mistakef("bounds must ascend, and %s follows %s", part.Brief(), bounds[len(bounds)-1].Brief()).
					Hintf("list the bands from the lowest total up; ranked(bands(…), […]) can then turn the scale round")))
			default:
				bounds = append(bounds, part)
			}
		}
		scale := newScale(c, names)
		return total.Map(c.Budget, func(v value.Value) value.Value { return scale.Band(v, bounds) })
	})
}

func ranked(c *eval.Call) lazy.Result {
	x := c.Arg(0)
	words, certain := c.Total(1).Certain(c.Budget)
	if certain && words.IsOpen() {
		return lazy.Fixed(words.Blur())
	}
	if !certain || words.Kind() != value.ListKind {
		panic(c.At(1, fault.Mistakef("a scale is a fixed list of text").Hintf(`write ranked(x, ["fumble", "fail", "success"])`)))
	}
	scale := newScale(c, slices.Clip(words.Items()))
	rank := func(element lazy.Result) lazy.Result { return element.Map(c.Budget, scale.Rank) }
	if !x.Has(lazy.Plural) {
		return rank(x)
	}
	// Each of several dice, or each element of a list, is put on the scale.
	onList := func(element lazy.Result) lazy.Result { return lazy.FromItems([]lazy.Result{rank(element)}) }
	return listOrPool(c, x, onList, func(r lazy.Result) lazy.Result {
		if !r.Has(lazy.Plural) {
			return rank(r)
		}
		return r.EachPool(c.Budget, func(p *pool.Pool) lazy.Result { return lazy.FromPool(pool.Map(c.Budget, p, scale.Rank)) })
	})
}

func read(c *eval.Call) lazy.Result {
	var path value.Value
	var certain bool
	c.Exactly(func() { path, certain = c.Total(0).Certain(c.Budget) })
	if !certain || path.Kind() != value.TextKind || path.Text() == "" {
		panic(c.At(0, fault.Mistakef("read needs the name of one file, in quotes").Hintf(`write read("weapons.csv")`)))
	}
	return c.Read(path.Text())
}

func newScale(c *eval.Call, words []value.Value) *value.Scale {
	c.Budget.Charge(500 * len(words))
	return value.NewScale(words)
}
