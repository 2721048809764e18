package compile

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// The steps that make lists and take them apart.

func (c *compiler) rangeOf(n *resolve.Range) step {
	from, to, walk := c.node(n.From, Total), c.node(n.To, Total), c.fallback(n, AsIs, n.From, n.To)
	return func(f *frame) word {
		first, last := from(f), to(f)
		if !(first | last).isWhole() || last.int()-first.int() >= budget.MaxOutcomes {
			return walk(f, first, last)
		}
		length := int(max(last.int()-first.int()+1, 0))
		address, room := f.reserve(length)
		for i := range room {
			room[i] = first.number() + whole(int64(i))
		}
		return listTag | word(length)<<7 | address
	}
}

// count returns a number of things.
func (f *frame) count(w word, what string, n resolve.Node) int {
	if !w.isWhole() || w.int() < 0 || w.int() > budget.MaxDice {
		f.try(n, func() value.Value {
			count, _ := lazy.Count(f.toValue(w), what)
			return value.Int(int64(count))
		})
	}
	return int(w.int())
}

// fixedPart is for a node that may not roll.
func (c *compiler) fixedPart(n resolve.Node, want Want, otherwise fallback) step {
	s := c.node(n, want)
	return func(f *frame) word {
		draws := f.draws
		w := s(f)
		if f.draws != draws {
			otherwise(f) // which refuses it, unless its outcome is certain
		}
		return w
	}
}

// listOf makes a list that is written out, with a step of its own for each element.
func (c *compiler) listOf(n *resolve.List, element func(resolve.Node) step) step {
	type entry struct {
		element, times step
		isSpliced      bool
	}
	entries := make([]entry, len(n.Elements))
	for i, part := range n.Elements {
		if entries[i].isSpliced = resolve.IsSpliced(part); entries[i].isSpliced {
			entries[i].element = c.node(part, Total)
		} else {
			entries[i].element = element(part)
		}
		if len(n.Repeats) > 0 && n.Repeats[i] != nil {
			entries[i].times = c.fixedPart(n.Repeats[i], Total, c.fallback(n, AsIs))
		}
	}
	return func(f *frame) word {
		mark := len(f.stack)
		for i := range entries {
			e, times := &entries[i], 1
			if e.times != nil {
				times = f.count(e.times(f), "the count of an element", n.Repeats[i])
				f.expectElements(float64(len(f.stack)-mark)+float64(times), n)
			}
			switch {
			case !e.isSpliced:
				for range times {
					f.push(e.element(f))
					f.spend(2)
				}
			case times > 0:
				numbers := e.element(f)
				f.expectElements(float64(len(f.stack)-mark)+float64(times)*float64(numbers.len()), n)
				for _, number := range f.items(numbers) {
					for range times {
						f.push(number)
					}
				}
			}
		}
		return f.checkedList(f.gathered(mark))
	}
}

func (f *frame) expectElements(count float64, n resolve.Node) {
	if count > budget.MaxOutcomes {
		f.fail(n, fault.Catch(func() { budget.Elements(count) }))
	}
}

// checkedList is list for elements that may be lists. Without dice it leaves deep ones, and the limits on them, to the walk.
func (f *frame) checkedList(items []word) word {
	w := f.list(items)
	if f.dice == nil && f.nests(w, 0) {
		panic(giveUp)
	}
	return w
}

// nests reports whether lists lie more than a few deep in w.
func (f *frame) nests(w word, depth int) bool {
	const deep = 4
	for _, item := range f.parts(w) {
		if item.isCompound() && (depth == deep || f.nests(item, depth+1)) {
			return true
		}
	}
	f.spend(w.stored())
	return false
}

func (c *compiler) comprehension(n *resolve.Comprehension, want Want) step {
	gather := c.clauses(n, n.Clauses, want.ofFields()|AddedUp)
	return func(f *frame) word {
		mark := len(f.stack)
		gather(f)
		return f.checkedList(f.gathered(mark))
	}
}

// clauses pushes the elements that the clauses let through.
func (c *compiler) clauses(n *resolve.Comprehension, clauses []resolve.Clause, want Want) func(*frame) {
	if len(clauses) == 0 {
		element := c.operand(n.Element, want)
		return func(f *frame) { f.push(f.settled(element.get(f), want, n.Element)) }
	}
	loop := clauses[0]
	if loop.IsFilter() {
		passes := c.condition(loop.List)
		rest := c.clauses(n, clauses[1:], want)
		return func(f *frame) {
			if passes(f) {
				rest(f)
			}
		}
	}
	list := c.loopList(loop.List, loop.Unpack)
	first, before := c.bind(loop.Variables...), c.nodes
	rest := c.clauses(n, clauses[1:], want)
	cost := 1 + c.nodes - before
	return func(f *frame) {
		w := list(f)
		if w.tag() != listTag {
			w = f.loopOver(w, loop)
		}
		f.spend(cost * w.len())
		for _, item := range f.items(w) {
			if !loop.Unpack {
				f.set(first, item)
			} else if item = f.settled(item, AddedUp, n); !f.unpack(item, first, len(loop.Variables)) {
				f.fail(n, advice.NotThoseParts(f.describe(item), loop))
			}
			rest(f)
		}
		f.expectElements(float64(len(f.stack)), n)
	}
}

// loopList leaves the elements of a list that is written in place as recipes.
func (c *compiler) loopList(n resolve.Node, hasParts bool) step {
	written, inPlace := n.(*resolve.List)
	if !inPlace {
		return c.listed(n, AsIs)
	}
	return c.listOf(written, func(element resolve.Node) step {
		if _, isList := element.(*resolve.List); isList && hasParts {
			return c.loopList(element, false)
		}
		return c.argument(element)
	})
}

// loopOver returns the total of dice whose faces are lists, and refuses anything else.
func (f *frame) loopOver(w word, loop resolve.Clause) word {
	if w.tag() != poolTag {
		f.fail(loop.List, advice.NoListToLoopOver(f.describe(w), loop))
	}
	if f.dice == nil || w.stored() == 0 || f.item(w, 0).tag() != listTag {
		f.fail(loop.List, advice.LoopOverDice(loop.List))
	}
	return f.total(w, loop.List)
}

func (c *compiler) index(n *resolve.Index, want Want) step {
	if advice.RangeToEnd(n) != nil {
		return c.walked(n, want)
	}
	var list *operand
	if advice.HandAsList(n.List, c.scope()) == nil {
		list = c.operand(n.List, AddedUp)
	} else {
		list = &operand{step: c.listed(n.List, AddedUp)}
	}
	position, walk := c.operand(n.Position, Total), c.fallback(n, want, n.List, n.Position)
	other := func(f *frame, w, at word) word {
		w, at = f.settled(w, AddedUp, n.List), f.settled(at, Total, n.Position)
		place := at.int()
		if place < 0 {
			place += int64(w.len())
		}
		switch {
		case w.tag() != listTag:
		case n.ToEnd && at.isWhole():
			return f.settled(w.slice(int(min(max(place, 0), int64(w.len()))), w.len()), want, n)
		case at.isWhole() && 0 <= place && place < int64(w.len()):
			return f.settled(f.item(w, int(place)), want, n)
		case at.tag() == listTag && !n.ToEnd:
			if chosen, ok := f.elementsAt(w, f.items(at)); ok {
				return f.settled(chosen, want, n)
			}
		}
		return walk(f, w, at)
	}
	return func(f *frame) word {
		w, at := list.get(f), position.get(f)
		if w.tag() == listTag && at&lowBits == 0 && uint64(at.int()) < uint64(w.len()) && !n.ToEnd {
			return f.settled(f.item(w, int(at.int())), want, n)
		}
		return other(f, w, at)
	}
}

// elementsAt leaves out the places that the list does not have.
func (f *frame) elementsAt(list word, places []word) (word, bool) {
	mark, length := len(f.stack), int64(list.len())
	for _, at := range places {
		switch place := at.int(); {
		case at.tag() != wholeTag:
			f.gathered(mark)
			return 0, false
		case -length <= place && place < length:
			f.push(f.item(list, int((place+length)%length)))
		}
	}
	f.work += len(places)
	return f.list(f.gathered(mark)), true
}
