package compile

import (
	"slices"
	"sync"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// rule makes the step for a call of a built-in that has the right number of arguments.
type rule func(c *compiler, n *resolve.Call, want Want) step

var rules struct {
	sync.Once
	byName map[string]rule
}

// builtins returns the rules by name. The walk does any other built-in.
func builtins() map[string]rule {
	rules.Do(func() {
		some := countingBy(func(passing, _ int) word { return truth(passing > 0) })
		advantage := func(worse bool) rule {
			return func(c *compiler, n *resolve.Call, _ Want) step { return c.advantage(n, n.Arguments[0], worse) }
		}
		rules.byName = map[string]rule{
			"abs":   onNumber(false, func(over, under int64) (word, bool) { return fraction(max(over, -over), under) }),
			"sign":  onNumber(false, func(over, _ int64) (word, bool) { return whole(min(max(over, -1), 1)), true }),
			"floor": onNumber(true, floor),
			"ceil":  onNumber(true, func(over, under int64) (word, bool) { return floor(over+under-1, under) }),
			"round": onNumber(true, func(over, under int64) (word, bool) { return floor(2*over+under, 2*under) }),

			"min": extremeOf(true), "max": extremeOf(false), "clamp": clamp, "advantage": advantage(false), "disadvantage": advantage(true),
			"repeat": repeat, "pool": joinPools, "deal": deal, "shuffle": shuffle,
			"highest": keeping(false), "lowest": keeping(true), "filter": filter, "map": mapEach, "unique": onDice(unique), "cancel": cancel,
			"sum": onDice(sum), "product": onDice(product), "len": length, "count": countingBy(howMany), "contains": some, "any": some,
			"all":         countingBy(func(passing, all int) word { return truth(passing == all) }),
			"largest_set": onDice(largestSet), "longest_run": onDice(longestRun), "sets": onDice(sets),
			"ascending": sorted(false), "descending": sorted(true), "subsets": onDice(subsets),
			"zip": onLists(zip), "concat": onLists(concat), "reverse": onLists(reverse), "enumerate": onLists(enumerate), "index": indexOf,
			"sort": byKeys(sortByKeys), "argmin": byKeys(extremeElement(-1)), "argmax": byKeys(extremeElement(1)),
			"fold": fold, "iterate": iterate, "reduce": reduce, "until": toEnd(false), "steps": toEnd(true),
		}
	})
	return rules.byName
}

func (c *compiler) builtin(n *resolve.Call, want Want) step {
	b := builtinOf(n, c.names)
	switch given := len(n.Arguments); {
	case n.Named != nil || given < b.Fewest || given > b.Most || b.Name == "":
	case b.IsQuestion && c.solver != nil && c.tiesOf(n.Arguments[0])&staged != 0:
		return c.question(n, b.Name, want)
	case b.IsQuestion:
	case builtins()[b.Name] != nil:
		if given > 0 && c.solver == nil {
			if _, makesList := n.Arguments[0].(*resolve.Comprehension); makesList {
				return tidily(builtins()[b.Name](c, n, want))
			}
		}
		return builtins()[b.Name](c, n, want)
	case b.Name == "ranked":
		x, walk := c.dicePart(n.Arguments[0]), c.fallback(n, want, n.Arguments...)
		return func(f *frame) word { return walk(f, x(f)) }
	case b.Name != "read" && b.Name != "simulate":
		return c.onTotals(n, want)
	}
	return c.walked(n, want)
}

// onTotals evaluates the arguments, and leaves the rest of a call to the walk.
func (c *compiler) onTotals(n *resolve.Call, want Want) step {
	arguments, walk := c.each(n.Arguments, Total), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		mark := len(f.stack)
		for _, argument := range arguments {
			f.push(argument(f))
		}
		w := walk(f, f.stack[mark:]...)
		f.gathered(mark)
		return w
	}
}

func length(c *compiler, n *resolve.Call, want Want) step {
	operand, walk := c.node(n.Arguments[0], AsIs), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w := operand(f)
		if !w.isPlural() {
			return walk(f, w)
		}
		return whole(int64(w.len()))
	}
}

// onLists is a built-in that pushes the elements of a list, given others.
func onLists(apply func(f *frame, lists []word)) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		arguments, walk := make([]step, len(n.Arguments)), c.fallback(n, want, n.Arguments...)
		for i, argument := range n.Arguments {
			arguments[i] = c.listed(argument, AddedUp)
		}
		return func(f *frame) (w word) {
			mark := len(f.stack)
			for _, argument := range arguments {
				f.push(argument(f))
			}
			if lists := f.stack[mark:]; slices.ContainsFunc(lists, func(w word) bool { return w.tag() != listTag }) {
				w = walk(f, lists...)
			} else {
				apply(f, lists)
				f.expectElements(float64(len(f.stack)-mark-len(lists)), n)
				w = f.settled(f.list(f.gathered(mark+len(lists))), want, n)
			}
			f.gathered(mark)
			f.spend(5)
			return w
		}
	}
}

func zip(f *frame, lists []word) {
	for i := range min(lists[0].len(), lists[1].len()) {
		f.push(f.list([]word{f.item(lists[0], i), f.item(lists[1], i)}))
	}
}

func concat(f *frame, lists []word) {
	for _, list := range lists {
		f.stack = append(f.stack, f.items(list)...)
	}
}

func reverse(f *frame, lists []word) {
	for _, item := range slices.Backward(f.items(lists[0])) {
		f.push(item)
	}
}

func enumerate(f *frame, lists []word) {
	for i, item := range f.items(lists[0]) {
		f.push(f.list([]word{whole(int64(i)), item}))
	}
}

// byKeys is a built-in of some elements and a key for each, of which there is at least one.
func byKeys(apply func(f *frame, elements, keys []word) word) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		operand, walk := c.node(n.Arguments[0], AsIs), c.fallback(n, want, n.Arguments...)
		var key *inlined
		if len(n.Arguments) > 1 {
			key = c.inline(n.Arguments[1], 1, AddedUp)
		}
		return func(f *frame) word {
			w := operand(f)
			if !w.isPlural() || w.len() == 0 {
				return walk(f, w)
			}
			mark, draws := len(f.stack), f.draws
			for _, item := range f.items(w) {
				if key != nil {
					item = key.apply(f, item)
				}
				f.push(item)
			}
			keys := f.stack[mark:]
			isPlain := func(key word) bool {
				return key.tag() <= textTag || key.tag() == unknownTag || key.tag() == listTag && areWhole(f.items(key)) || key.tag() <= boxedTag && f.toValue(key).IsExact()
			}
			if f.draws != draws || !areWhole(keys) && slices.ContainsFunc(keys, func(key word) bool { return !isPlain(key) }) {
				f.gathered(mark)
				return walk(f, w)
			}
			result := apply(f, f.items(w), keys)
			f.gathered(mark)
			return f.settled(result, want, n)
		}
	}
}

func sortByKeys(f *frame, elements, keys []word) word {
	mark := len(f.stack)
	for place := range elements {
		f.push(word(place))
	}
	places := f.gathered(mark)
	slices.SortStableFunc(places, func(i, j word) int {
		f.spend(4)
		return f.order(keys[i], keys[j])
	})
	for i, place := range places {
		places[i] = elements[place]
	}
	return f.list(places)
}

func extremeElement(side int) func(*frame, []word, []word) word {
	return func(f *frame, elements, keys []word) word {
		best := 0
		for i, key := range keys {
			if f.order(key, keys[best])*side > 0 {
				best = i
			}
		}
		return elements[best]
	}
}
