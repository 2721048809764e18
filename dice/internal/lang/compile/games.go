package compile

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// game is a start, and a step that is taken over and over.
type game struct {
	start step
	next  *inlined
	node  resolve.Node
}

// wantOfStates adds up each state, as the walk does, if only its total is wanted and none of the functions looks at its dice.
func (c *compiler) wantOfStates(want Want, functions ...resolve.Node) Want {
	for _, function := range functions {
		if f := c.lambdaOf(function); want&AddedUp == 0 || f == nil || len(f.Parameters) == 0 || !f.Parameters[0].OnlyTotal {
			return Fixed
		}
	}
	return Total
}

func (c *compiler) game(n *resolve.Call, start resolve.Node, arguments int, want Want, functions ...resolve.Node) game {
	each := c.wantOfStates(want, functions...)
	return game{c.node(start, each), c.inline(functions[0], arguments, each), n}
}

// state returns w as a game keeps it: with dice at the top and in fields, but added up within lists.
func (f *frame) state(w word, n resolve.Node) word {
	switch {
	case w&needsCare == 0 || w.tag() == poolTag:
		return w
	case w.tag() != recordTag:
		return f.settle(w, Total, n)
	}
	for place, field := range f.parts(w) {
		if own := f.state(field, n); own != field {
			w = f.copied(w)
			f.parts(w)[place] = own
		}
	}
	return w
}

// advance takes a step, and now and then frees what the earlier ones have left since a mark.
func (g *game) advance(f *frame, state word, mark *heapMark) word {
	if state = g.next.apply(f, state); state&needsCare != 0 {
		state = f.state(state, g.node)
	}
	if f.isCrowded(*mark) {
		state = f.keepOnly(*mark, state)
		if f.isCrowded(heapMark{mark.words - 1<<17, mark.boxes}) { // the state itself is large
			*mark = f.mark()
		}
	}
	if f.dice == nil && state.isCompound() && f.nests(state, 0) {
		panic(giveUp)
	}
	return state
}

// needFunctions leaves a call to the walk if one of some arguments turns out to be no function.
func (c *compiler) needFunctions(n *resolve.Call, want Want, s step, functions ...resolve.Node) step {
	for _, function := range functions {
		if c.isFunction(function) {
			continue
		}
		given, walk, rest := c.node(function, AsIs), c.walked(n, want), s
		s = func(f *frame) word {
			if given(f).tag() != functionTag {
				return walk(f)
			}
			return rest(f)
		}
	}
	return s
}

func iterate(c *compiler, n *resolve.Call, want Want) step {
	g, number := c.game(n, n.Arguments[0], 1, want, n.Arguments[1]), c.node(n.Arguments[2], Total)
	return c.needFunctions(n, want, func(f *frame) word {
		state, steps := f.state(g.start(f), n), f.count(number(f), "the number of steps", n)
		if f.dice == nil && steps > mostTries {
			panic(giveUp)
		}
		mark := f.mark()
		for range steps {
			state = g.advance(f, state, &mark)
		}
		return f.settled(state, want, n)
	}, n.Arguments[1])
}

func reduce(c *compiler, n *resolve.Call, want Want) step {
	list, walk := c.listed(n.Arguments[0], AddedUp), c.fallback(n, want, n.Arguments...)
	g := c.game(n, n.Arguments[1], 2, want, n.Arguments[2])
	return func(f *frame) word {
		elements := list(f)
		if elements.tag() != listTag || elements.len() == 0 && f.dice == nil {
			return walk(f, elements)
		}
		state := f.state(g.start(f), n)
		mark := f.mark()
		for i := range elements.len() {
			f.set(g.next.first+1, f.item(elements, i))
			state = g.advance(f, state, &mark)
		}
		return f.settled(state, want, n)
	}
}

func toEnd(wantLength bool) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		each := want
		if wantLength {
			each = Total
		}
		g, done := c.game(n, n.Arguments[0], 1, each, n.Arguments[1], n.Arguments[2]), c.inline(n.Arguments[2], 1, Total)
		return c.needFunctions(n, want, func(f *frame) word {
			state := f.state(g.start(f), n)
			mark := f.mark()
			for steps := 0; ; steps++ {
				draws := f.draws
				isDone := f.isTrue(done.apply(f, state), n, nil)
				switch {
				case f.draws != draws:
					f.fail(n, advice.DoneRolls().At(resolve.Place(n.Arguments[2])))
				case isDone && wantLength:
					return whole(int64(steps))
				case isDone:
					return f.settled(state, want, n)
				case steps == mostTries:
					f.fail(n, fault.New(fault.Limit, "a play of this game has not ended after 10 million steps; it is at %s", f.describe(state)).
						Hintf("make done true for every last state (>= 100, not == 100), or play a fixed number of rounds with iterate"))
				}
				state = g.advance(f, state, &mark)
			}
		}, n.Arguments[1], n.Arguments[2])
	}
}

func fold(c *compiler, n *resolve.Call, want Want) step {
	count := len(n.Arguments) - 2
	pools, first := make([]step, count), c.reserveSlots(count)
	for i := range pools {
		pools[i] = c.dicePart(n.Arguments[i])
	}
	start, next, walk := c.node(n.Arguments[count], Total), c.inline(n.Arguments[count+1], 2+count, Total), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		left, dice := f.slots[first:int(first)+count], 0
		for i, pool := range pools {
			left[i] = pool(f)
			dice += left[i].len()
		}
		if dice == 0 || slices.ContainsFunc(left, func(w word) bool { return !w.isPlural() || marksAndTags(f.items(w)) != 0 }) {
			return walk(f, left...)
		}
		for i := range left {
			left[i] = f.asPool(left[i], n)
		}
		state := start(f)
		for dice > 0 {
			face := int64(math.MinInt64)
			for _, w := range left {
				if w.len() > 0 {
					face = max(face, int64(f.item(w, w.len()-1)))
				}
			}
			for i, w := range left {
				lower := w.len()
				for lower > 0 && f.item(w, lower-1) == word(face) {
					lower--
				}
				f.set(next.first+2+slot(i), whole(int64(w.len()-lower)))
				left[i], dice = w.slice(0, lower), dice-(w.len()-lower)
			}
			f.set(next.first+1, word(face))
			state = next.apply(f, state)
		}
		return state
	}
}
