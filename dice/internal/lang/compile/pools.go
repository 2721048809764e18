package compile

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// dicePart is for an argument that is dice or a list, with the fields of its records rolled.
func (c *compiler) dicePart(n resolve.Node) step {
	s := c.node(n, AsIs)
	return func(f *frame) word {
		w := s(f)
		if w&needsCare != 0 && w.tag() == listTag {
			return f.settle(w, Total, n)
		}
		return w
	}
}

// order is value.Order, for totals.
func (p *Program) order(a, b word) int {
	switch {
	case (a | b).isWhole():
		return cmp.Compare(a.int(), b.int())
	case a == b:
		return 0
	case a.tag() == listTag && b.tag() == listTag:
		return slices.CompareFunc(p.items(a), p.items(b), p.order)
	case a.tag() == recordTag && uint32(a) == uint32(b):
		for _, place := range p.shapes[a.id()].Alphabetical() {
			if order := p.order(p.item(a, place), p.item(b, place)); order != 0 {
				return order
			}
		}
		return 0
	}
	if order, ok := compareFractions(a, b); ok {
		return order
	}
	if order, ok := p.compareUnknowns(a, b); ok {
		return order
	}
	p.work += 10
	x, y := p.toValue(a), p.toValue(b)
	if p.solver != nil && x.IsNumber() && y.IsNumber() && value.Compare(value.Less, x, y).IsOpen() {
		panic(giveUp)
	}
	return value.Order(x, y)
}

// sort puts totals in ascending order.
func (f *frame) sort(items []word, n resolve.Node) {
	f.spend(4 * len(items))
	var all word
	isSorted := true
	for i, item := range items {
		all, isSorted = all|item, isSorted && (i == 0 || int64(items[i-1]) <= int64(item))
	}
	switch {
	case all&lowBits != 0:
		f.needComparable(items, n)
		slices.SortStableFunc(items, f.order)
	case isSorted:
	case len(items) <= 12:
		for i, item := range items {
			for ; i > 0 && int64(items[i-1]) > int64(item); i-- {
				items[i] = items[i-1]
			}
			items[i] = item
		}
	case all < 128<<shift:
		var counts [128]int32
		for _, item := range items {
			counts[item>>shift%128]++
		}
		at := 0
		for face := 0; at < len(items); face++ {
			for range counts[face] {
				items[at], at = whole(int64(face)), at+1
			}
		}
	default:
		slices.SortFunc(items, func(a, b word) int { return cmp.Compare(int64(a), int64(b)) })
	}
}

// needComparable refuses ranks beside anything else. Without dice it leaves to the walk whatever that would align or merge.
func (f *frame) needComparable(items []word, n resolve.Node) {
	if f.dice == nil && !f.areUniform(items) {
		panic(giveUp)
	}
	if !slices.ContainsFunc(items, func(w word) bool { return w.tag() == keptTag }) {
		return
	}
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = f.toValue(item)
	}
	f.try(n, func() value.Value { value.NeedOneScale(values); return value.Value{} })
}

// areUniform reports whether items that are equal are sure to be identical.
func (f *frame) areUniform(items []word) bool {
	return !slices.ContainsFunc(items, func(w word) bool {
		switch w.tag() {
		case wholeTag, fractionTag, textTag:
			return items[0].isCompound()
		case listTag:
			return !items[0].isCompound() || !f.areUniform(f.items(w))
		}
		return true
	})
}

// pool returns the pool of some totals, which it sorts in place.
func (f *frame) pool(dice []word, n resolve.Node) word {
	f.sort(dice, n)
	return f.compound(emptyPool|word(len(dice))<<7, dice)
}

// asPool returns dice as they are, and a list as the pool of its elements.
func (f *frame) asPool(w word, n resolve.Node) word {
	if w.tag() == poolTag {
		return w
	}
	w = f.compound(emptyPool|word(w.len())<<7, f.items(w))
	f.sort(f.items(w), n)
	return w
}

// some returns a list or a pool, like w, of some of its items.
func (f *frame) some(w word, items []word) word {
	if len(items) == 0 {
		return w.slice(0, 0) &^ hasRecipe
	}
	if w.tag() == poolTag {
		return f.compound(emptyPool|word(len(items))<<7, items)
	}
	return f.list(items)
}

// hasOrder reports whether the walk would put some items in order without a note or a refusal.
func (f *frame) hasOrder(items []word) bool {
	isStray := func(w word) bool { return w.tag() == keptTag && f.toValue(w).IsStray() }
	return len(items) == 0 || !items[0].isCompound() && !items[len(items)-1].isCompound() && !isStray(items[len(items)-1])
}

func (c *compiler) selection(n, dice, number resolve.Node, drop, lowest bool) step {
	operand, count, walk := c.dicePart(dice), &operand{constant: whole(1)}, c.fallback(n, AsIs, dice, number)
	if number != nil {
		count = c.operand(number, Total)
	}
	return func(f *frame) word {
		given, chosen := operand(f), f.settled(count.get(f), Total, n)
		if given.isPlural() && chosen.isWhole() && chosen.int() >= 0 && chosen.int() <= budget.MaxDice {
			if w := f.asPool(given, n); f.hasOrder(f.items(w)) || f.dice != nil && f.item(w, 0).tag() == listTag && areWhole(f.items(f.item(w, 0))) {
				kept := int(min(chosen.int(), int64(w.len())))
				if drop {
					kept = w.len() - kept
				}
				if lowest != drop {
					return w.slice(0, kept)
				}
				return w.slice(w.len()-kept, w.len())
			}
		}
		if number == nil {
			return walk(f, given)
		}
		return walk(f, given, chosen)
	}
}

func keeping(lowest bool) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		return wanted(c.selection(n, n.Arguments[0], secondOf(n), false, lowest), want, n)
	}
}

// onDice is a built-in of some dice, or of a list as they are. It may fail, and so leave them to the walk.
func onDice(apply func(f *frame, w word, n *resolve.Call) (word, bool)) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		operand, walk := c.dicePart(n.Arguments[0]), c.fallback(n, want, n.Arguments...)
		return func(f *frame) word {
			w := operand(f)
			if w.isPlural() {
				if result, ok := apply(f, w, n); ok {
					return f.settled(result, want, n)
				}
			}
			return walk(f, w)
		}
	}
}

func sum(f *frame, w word, n *resolve.Call) (word, bool) {
	total := f.total(w, n)
	if total.tag() == truthTag {
		total = total.number()
	}
	return total, true
}

func product(f *frame, w word, n *resolve.Call) (word, bool) {
	all := whole(1)
	for _, item := range f.items(w) {
		all = f.operate(syntax.Times, all, item, n, false)
	}
	return all, true
}

// runs yields the lengths of the runs of equal dice in a pool, and the face of each.
func (f *frame) runs(pool word) iter.Seq2[word, int] {
	return func(yield func(word, int) bool) {
		for dice := f.items(pool); len(dice) > 0; {
			n := 1
			for n < len(dice) && (dice[n] == dice[0] || (dice[n]|dice[0])&lowBits != 0 && f.order(dice[n], dice[0]) == 0) {
				n++
			}
			if !yield(dice[0], n) {
				return
			}
			dice = dice[n:]
		}
	}
}

// areSharp reports whether none of some items is approximate, for which equality is the walk's to decide.
func (f *frame) areSharp(items []word) bool {
	return areWhole(items) || !slices.ContainsFunc(items, func(w word) bool {
		return (w.tag() == boxedTag || w.tag() == keptTag) && f.toValue(w).Kind() == value.ApproxKind || w.isCompound() && !f.areSharp(f.parts(w))
	})
}

func largestSet(f *frame, w word, n *resolve.Call) (word, bool) {
	largest := 0
	for _, size := range f.runs(f.asPool(w, n)) {
		largest = max(largest, size)
	}
	return whole(int64(largest)), f.areSharp(f.items(w))
}

func sets(f *frame, w word, n *resolve.Call) (word, bool) {
	pool, mark := f.asPool(w, n), len(f.stack)
	for _, size := range f.runs(pool) {
		f.push(whole(int64(size)))
	}
	sizes := f.gathered(mark)
	f.sort(sizes, n)
	slices.Reverse(sizes)
	return f.list(sizes), f.areSharp(f.items(w))
}

func longestRun(f *frame, w word, n *resolve.Call) (word, bool) {
	if !areWhole(f.items(w)) {
		return 0, false
	}
	longest, current, last := 0, 0, int64(math.MinInt64)
	for _, face := range f.items(f.asPool(w, n)) {
		if face.int() == last+1 {
			current++
		} else if face.int() != last {
			current = 1
		}
		longest, last = max(longest, current), face.int()
	}
	return whole(int64(longest)), true
}

func sorted(descending bool) rule {
	return onDice(func(f *frame, w word, n *resolve.Call) (word, bool) {
		pool := f.asPool(w, n)
		list := f.list(f.items(pool))
		if descending {
			slices.Reverse(f.items(list))
		}
		return list, !descending || f.hasOrder(f.items(pool))
	})
}

func subsets(f *frame, w word, n *resolve.Call) (word, bool) {
	dice, choices := f.items(f.asPool(w, n)), 1.0
	for _, size := range f.runs(f.asPool(w, n)) {
		choices *= float64(size + 1)
	}
	if choices*float64(len(dice)) > 1e5 || !f.areSharp(dice) {
		return 0, false
	}
	mark := len(f.stack)
	var extend func(kept []word, from int)
	extend = func(kept []word, from int) {
		f.push(f.list(kept))
		for i := from; i < len(dice); i++ {
			if i == from || f.order(dice[i-1], dice[i]) != 0 {
				extend(append(kept, dice[i]), i+1)
			}
		}
	}
	extend(make([]word, 0, len(dice)), 0)
	return f.list(f.gathered(mark)), true
}

func unique(f *frame, w word, n *resolve.Call) (word, bool) {
	mark := len(f.stack)
	if w.len() > 200 || !f.areSharp(f.items(w)) {
		return 0, false
	}
	if !areWhole(f.items(w)) || f.dice == nil {
		f.needComparable(f.items(w), n)
	}
	for _, item := range f.items(w) {
		if !slices.ContainsFunc(f.stack[mark:], func(kept word) bool { return f.order(kept, item) == 0 }) {
			f.push(item)
		}
	}
	f.spend(w.len() * w.len() / 2)
	return f.some(w, f.gathered(mark)), true
}

// cancel takes out the first of equal items.
func cancel(c *compiler, n *resolve.Call, want Want) step {
	operand, taken, walk := c.dicePart(n.Arguments[0]), c.dicePart(n.Arguments[1]), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w, gone := operand(f), taken(f)
		if !w.isPlural() || !gone.isPlural() || w.len() > 1000 && gone.len() > 100 {
			return walk(f, w, gone)
		}
		mark := len(f.stack)
		f.stack = append(append(f.stack, f.items(w)...), f.items(gone)...)
		both := f.gathered(mark)
		left, isSimple := both[:w.len()], marksAndTags(both) == 0
		if !isSimple {
			if f.needComparable(both, n); !f.areSharp(both) {
				return walk(f, w, gone)
			}
		}
		for _, item := range f.items(gone) {
			at := slices.Index(left, item)
			if !isSimple && item.tag() != textTag || at < 0 && !isSimple {
				at = slices.IndexFunc(left, func(other word) bool { return f.order(item, other) == 0 })
			}
			if at >= 0 {
				left = append(left[:at], left[at+1:]...)
			}
		}
		f.spend(w.len() * (1 + gone.len()) / 4)
		return f.settled(f.some(w, left), want, n)
	}
}

func marksAndTags(items []word) (all word) {
	for ; len(items) >= 4; items = items[4:] {
		all |= items[0] | items[1] | items[2] | items[3]
	}
	for _, item := range items {
		all |= item
	}
	return all & lowBits
}

func joinPools(c *compiler, n *resolve.Call, want Want) step {
	parts, isDie := make([]step, len(n.Arguments)), make([]bool, len(n.Arguments))
	for i, argument := range n.Arguments {
		parts[i], isDie[i] = c.dicePart(argument), advice.IsDie(argument, c.scope())
	}
	return func(f *frame) word {
		mark, empty := len(f.stack), emptyPool
		for i, part := range parts {
			switch w := part(f); {
			case !w.isPlural() || isDie[i] && w.tag() == listTag:
				f.push(f.settled(w, Total, n))
			case w&hasSample != 0 && f.item(w, 0).isCompound():
				empty = w
			default:
				f.stack = append(f.stack, f.items(w)...)
			}
		}
		if len(f.stack) == mark {
			return f.settled(empty, want, n)
		}
		return f.settled(f.pool(f.gathered(mark), n), want, n)
	}
}

func mapEach(c *compiler, n *resolve.Call, want Want) step {
	operand, function := c.node(n.Arguments[0], AsIs), c.inline(n.Arguments[1], 1, AddedUp)
	walk := c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w := operand(f)
		if !w.isPlural() || w.len() == 0 {
			return walk(f, w)
		}
		mark := len(f.stack)
		for _, item := range f.items(w) {
			if item = function.apply(f, item); w.tag() == poolTag || item.tag() >= functionTag {
				item = f.settled(item, Total, n)
			}
			f.push(item)
		}
		if w.tag() == poolTag {
			return f.settled(f.pool(f.gathered(mark), n), want, n)
		}
		return f.settled(f.checkedList(f.gathered(mark)), want, n)
	}
}
