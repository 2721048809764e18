package compile

import (
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// fieldValue returns the step for what a field is given.
func (c *compiler) fieldValue(n resolve.Node, want Want) step {
	if want.ofFields() == AsIs {
		return c.argument(n)
	}
	return c.node(n, want.ofFields())
}

func (c *compiler) record(n *resolve.Record, want Want) step {
	head, ok := c.recordHeader(n.Fields)
	if !ok {
		return c.walked(n, want)
	}
	fields := make([]step, len(n.Values))
	for i, field := range n.Values {
		fields[i] = c.fieldValue(field, want)
	}
	return func(f *frame) word {
		mark := len(f.stack)
		for _, field := range fields {
			f.push(field(f))
		}
		return f.compound(head, f.gathered(mark))
	}
}

// placer finds a field, and remembers its place in the last shape.
type placer struct {
	name  string
	shape uint32
	place int
}

const shapeBits = ^uint32(needsCare | hasRecipe)

func (p *placer) finds(f *frame, w word) bool {
	if uint32(w)&shapeBits == p.shape {
		return true
	}
	if w.tag() != recordTag {
		return false
	}
	place, found := f.shapes[w.id()].Place(p.name)
	if found {
		p.shape, p.place = uint32(w)&shapeBits, place
	}
	return found
}

func newPlacer(name string) *placer { return &placer{name: name, shape: uint32(omitted)} }

func (c *compiler) field(n *resolve.Field, want Want) step { return c.fieldThen(n, want, false) }

// storedField is field, but leaves a recipe as it is.
func (c *compiler) storedField(n *resolve.Field) step { return c.fieldThen(n, AsIs, true) }

func (c *compiler) fieldThen(n *resolve.Field, want Want, keepsRecipe bool) step {
	record, at, walk := c.operand(n.Record, AddedUp), newPlacer(n.Key.Name), c.fallback(n, want, n.Record)
	mayRank := c.host.MayRank(n)
	other := func(f *frame, w word) word {
		if w = f.settled(w, AddedUp, n.Record); !at.finds(f, w) {
			return walk(f, w)
		}
		switch item := f.item(w, at.place); {
		case item.tag() == keptTag || item.tag() == textTag && mayRank:
			return f.try(n, func() value.Value {
				value.NeedFilled(f.toValue(item))
				return f.host.Ranked(n, f.toValue(item))
			})
		case keepsRecipe:
			return item
		default:
			return f.settled(item, want, n)
		}
	}
	return func(f *frame) word {
		w := record.get(f)
		if uint32(w)&shapeBits == at.shape {
			if item := f.item(w, at.place); item&needsCare == 0 && item.tag() != keptTag && !mayRank {
				return item
			}
		}
		return other(f, w)
	}
}

// with returns a result whose other parts are still as they were.
func (c *compiler) with(n *resolve.With, want Want) step {
	var base step
	inner, isFresh := n.Base.(*resolve.With)
	if isFresh = isFresh && len(inner.Locals) > 0; isFresh {
		base = c.with(inner, want)
	} else {
		base = c.listed(n.Base, AddedUp)
	}
	var position, change step
	walk, at := c.fallback(n, AsIs, n.Base, n.Position), newPlacer(n.Key.Name)
	if n.Position != nil {
		position = c.node(n.Position, Total)
	}
	old := c.bind(n.Old)
	if position != nil {
		change = c.node(n.Value, want.ofFields()|AddedUp)
	} else {
		change = c.fieldValue(n.Value, want)
	}
	return func(f *frame) word {
		w, place := base(f), 0
		if position != nil {
			chosen := position(f)
			length := int64(w.len())
			if w.tag() != listTag || !chosen.isWhole() || chosen.int() < -length || chosen.int() >= length {
				return f.copied(walk(f, w, chosen))
			}
			place = int((chosen.int() + length) % length)
		} else if at.finds(f, w) {
			place = at.place
		} else {
			return f.copied(walk(f, w))
		}
		f.set(old, f.item(w, place))
		item := change(f)
		if !isFresh { // else nothing has seen it yet, so it can be changed in place
			w = f.copied(w)
		}
		parts := f.parts(w)
		parts[place] = item
		return w&^(needsCare|hasRecipe) | marksOf(parts)
	}
}

func (p *Program) copied(w word) word {
	if !w.isCompound() {
		return w
	}
	return p.compound(word(uint32(w)), p.parts(w))
}
