package compile

import (
	"cmp"
	"sort"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// test picks out dice: by a function, or by comparing them with an operand that is rolled once for all.
type test struct {
	function *inlined // nil if it cannot be one
	operand  step     // nil if it is plainly a function, or if the dice are their own verdicts
	at       slot     // of that
	relation value.Relation
	node     resolve.Node
}

func (c *compiler) test(n, user resolve.Node) *test {
	t := &test{node: user}
	half, isHalf := n.(*resolve.HalfComparison)
	switch {
	case n == nil:
	case c.isFunction(n):
		t.function = c.inline(n, 1, Total)
	case isHalf:
		t.operand, t.at, t.relation = c.node(half.Operand, Total), c.reserveSlots(1), half.Relation
	default:
		t.operand, t.at = c.node(n, AsIs), c.reserveSlots(1)
		switch n.(type) {
		case *resolve.Literal, *resolve.List, *resolve.Range, *resolve.Sum, *resolve.Product:
		default:
			given := resolve.Standing(n)
			c.variables[given.Variable] = t.at
			t.function = c.inline(given, 1, Total)
		}
	}
	return t
}

func (t *test) prepare(f *frame) {
	if t.operand == nil {
		return
	}
	w := t.operand(f)
	if w&needsCare != 0 && w.tag() != functionTag && w.tag() != testTag {
		if f.dice == nil && w.tag() == poolTag && w.len() > 1 {
			panic(giveUp) // that earns a note
		}
		w = f.settle(w, Total, t.node)
	}
	f.set(t.at, w)
}

func (t *test) passes(f *frame, face word) bool {
	var operand word
	if t.operand != nil {
		operand = f.get(t.at)
		if (operand | face).isWhole() {
			return holds(cmp.Or(t.relation, value.Equal), face, operand)
		}
	}
	if t.function != nil && (t.operand == nil || operand.tag() == functionTag) {
		return f.isTrue(t.function.apply(f, face), t.node, nil)
	}
	switch face = f.settled(face, Total, t.node); {
	case t.operand == nil && face.tag() != truthTag:
		f.fail(t.node, advice.NoVerdict(f.toValue(face)))
	case t.operand == nil:
		return face == yes
	case t.relation != 0:
		return f.compare(t.relation, face, operand, t.node)
	case operand.tag() == testTag:
		return f.compare(value.Relation(operand.id()), face, f.item(operand, 0), t.node)
	case operand.tag() != listTag:
		return f.compare(value.Equal, face, operand, t.node)
	case face.tag() == listTag:
		f.fail(t.node, advice.ListAsTest(f.toValue(operand)))
	}
	found := false
	for _, item := range f.items(operand) {
		found = f.compare(value.Equal, face, item, t.node) || found
	}
	f.spend(operand.len())
	return found
}

// count returns how many of some dice pass.
func (t *test) count(f *frame, dice []word, areSorted bool) (passing int) {
	t.prepare(f)
	f.spend(len(dice))
	operand, r := f.get(t.at), cmp.Or(t.relation, value.Equal)
	switch {
	case t.operand == nil || (operand|marksAndTags(dice))&lowBits != 0:
		for _, face := range dice {
			if t.passes(f, face) {
				passing++
			}
		}
	case areSorted && len(dice) > 16:
		below := sort.Search(len(dice), func(i int) bool { return int64(dice[i]) >= int64(operand) })
		equal := sort.Search(len(dice)-below, func(i int) bool { return dice[below+i] != operand })
		return below*int(r&1) + equal*int(r>>1&1) + (len(dice)-below-equal)*int(r>>2&1)
	default:
		for _, face := range dice {
			if holds(r, face, operand) {
				passing++
			}
		}
	}
	return passing
}

// verdict says what a built-in makes of the number of dice that pass, out of all.
type verdict func(passing, all int) word

func howMany(passing, _ int) word { return whole(int64(passing)) }

func (c *compiler) counting(n, dice, criterion resolve.Node, answer verdict) step {
	var operand step
	isSorted := true
	if term, ok := dice.(*resolve.Dice); ok && c.dice != nil && term.SpacedFate == "" {
		operand, isSorted = c.diceTerm(term, AsIs, false), false
	} else if _, isCall := n.(*resolve.Call); isCall {
		operand = c.node(dice, AsIs)
	} else {
		operand = c.dicePart(dice)
	}
	t, walk := c.test(criterion, n), c.fallback(n, AsIs, dice)
	return func(f *frame) word {
		w := operand(f)
		if !w.isPlural() {
			return walk(f, w)
		}
		return answer(t.count(f, f.items(w), isSorted && w.tag() == poolTag), w.len())
	}
}

func countingBy(answer verdict) rule {
	return func(c *compiler, n *resolve.Call, _ Want) step {
		return c.counting(n, n.Arguments[0], secondOf(n), answer)
	}
}

func secondOf(n *resolve.Call) resolve.Node {
	if len(n.Arguments) < 2 {
		return nil
	}
	return n.Arguments[1]
}

func filter(c *compiler, n *resolve.Call, want Want) step {
	operand, t, walk := c.node(n.Arguments[0], AsIs), c.test(n.Arguments[1], n), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w := operand(f)
		if !w.isPlural() {
			return walk(f, w)
		}
		t.prepare(f)
		mark, draws := len(f.stack), f.draws
		for _, item := range f.items(w) {
			if t.passes(f, item) {
				f.push(item)
			}
		}
		kept := f.some(w, f.gathered(mark))
		if f.draws != draws && w&hasRecipe != 0 {
			walk(f, w) // which refuses a test that rolls a field
		}
		return f.settled(kept, want, n)
	}
}

func indexOf(c *compiler, n *resolve.Call, want Want) step {
	list, t, walk := c.listed(n.Arguments[0], AddedUp), c.test(n.Arguments[1], n), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w := list(f)
		if w.tag() != listTag {
			return walk(f, w)
		}
		t.prepare(f)
		for place, item := range f.items(w) {
			if f.spend(2); t.passes(f, item) {
				return whole(int64(place))
			}
		}
		f.fail(n, advice.NonePasses().At(resolve.Place(n.Arguments[0])))
		return 0
	}
}
