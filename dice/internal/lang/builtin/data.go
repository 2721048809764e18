package builtin

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/sheet"
)

func dataBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("bands(x, name, bound, name, …)", 2, many, bands,
			"Cuts a number into ranks, lowest first. Each bound is the least total of the band after it.",
			`bands(2d6 + 1, "miss", 7, "partial", 10, "hit")`, `bands(2d6 + 1, "miss", 7, "partial", 10, "hit") >= "partial"`),
		row("ranked(x, scale)", 2, 2, ranked,
			"Puts text on a scale, lowest first, so that it compares and sorts in that order. Text that is not on it is an error.",
			`advantage(ranked(d{"hit", "graze", "miss"}, ["miss", "graze", "hit"]))`),
		row("read(file, sheet)", 1, 2, read,
			"A spreadsheet (CSV, TSV or xlsx), JSON or a deck list as a list of records, in which a cell such as 2d6+3 is dice; or a file of numbers as a list. Without a sheet, it reads a workbook's first.",
			`def weapons() = read("weapons.csv")`),
		row("split(text, separator)", 1, 2, split,
			"Cuts text into a list, at spaces if there is no separator. A part that is a number or dice becomes that.",
			`split("20/60", "/")`, `split("finesse, light", ",")`),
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
	var names [2]string
	for i := range c.Len() {
		var name value.Value
		var certain bool
		c.Exactly(func() { name, certain = c.Total(i).Certain(c.Budget) })
		if !certain || name.Kind() != value.TextKind || name.Text() == "" {
			panic(c.At(i, fault.Mistakef("read needs the name of one %s, in quotes", [...]string{"file", "sheet"}[i]).
				Hintf(`write read("weapons.csv") or read("armoury.xlsx", "Foes")`)))
		}
		names[i] = name.Text()
	}
	return c.Read(names[0], names[1])
}

// withText calls f for each text that an argument can be.
func withText(c *eval.Call, i int, r lazy.Result, f func(string) lazy.Result) lazy.Result {
	return r.Bind(c.Budget, func(v value.Value) lazy.Result {
		if v.IsUnknown() {
			return lazy.Fixed(v.Blur())
		} else if v.Kind() != value.TextKind {
			panic(c.At(i, fault.Mistakef("%s needs text here, not %s", c.Builtin.Name, v.Describe()).
				Hintf("write it in quotes; if the field x of a table was read as a number, x%s has the cell as it was typed", sheet.TypedSuffix)))
		}
		c.Budget.Charge(100 + 10*len(v.Text()))
		return f(v.Text())
	})
}

func split(c *eval.Call) lazy.Result {
	whole, separator := c.Total(0), lazy.Fixed(value.Text(" "))
	if c.Len() > 1 {
		separator = c.Total(1)
	}
	return withText(c, 1, separator, func(separator string) lazy.Result {
		return withText(c, 0, whole, func(text string) lazy.Result {
			var parts []lazy.Result
			for part := range strings.SplitSeq(text, separator) {
				c.Budget.Charge(1000)
				part = strings.TrimSpace(part)
				if formula := sheet.Formula(part); formula != nil {
					parts = append(parts, c.RollNotation(formula))
				} else if part != "" || separator != " " && text != "" {
					parts = append(parts, lazy.Fixed(value.Text(part)))
				}
			}
			return lazy.FromItems(parts)
		})
	})
}

func contains(c *eval.Call) lazy.Result {
	operand := c.Unrolled(0)
	if operand.Has(lazy.Plural) || operand.Has(lazy.Unrolled|lazy.Callable) || !isText(c, operand) {
		return passesAny(c, c.NeedPool(0, operand))
	}
	return withText(c, 1, c.Total(1), func(words string) lazy.Result {
		return withText(c, 0, operand, func(text string) lazy.Result { return lazy.Fixed(value.Bool(sheet.HasWords(text, words))) })
	})
}

func isText(c *eval.Call, r lazy.Result) bool {
	first := r.Outcomes(c.Budget).First()
	return first.Kind() == value.TextKind || first.IsUnknown()
}

func newScale(c *eval.Call, words []value.Value) *value.Scale {
	c.Budget.Charge(500 * len(words))
	return value.NewScale(words)
}
