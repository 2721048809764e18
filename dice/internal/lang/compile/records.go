package compile

import (
	"maps"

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

// placer finds a field, and remembers its place in each shape, the last above all.
type placer struct {
	name   string
	shape  uint32
	place  int
	places []int // by shape, plus 1
}

const shapeBits = ^uint32(needsCare | hasRecipe)

func (p *placer) finds(f *frame, w word) bool {
	if uint32(w)&shapeBits == p.shape {
		return true
	}
	if w.tag() != recordTag {
		return false
	}
	for len(p.places) <= w.id() {
		p.places = append(p.places, 0)
	}
	if p.places[w.id()] == 0 {
		place, found := f.shapes[w.id()].Place(p.name)
		if !found {
			return false
		}
		p.places[w.id()] = place + 1
	}
	p.shape, p.place = uint32(w)&shapeBits, p.places[w.id()]-1
	return true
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
		case mayRank && (item.tag() == keptTag || item.tag() == textTag):
			return f.try(n, func() value.Value { return f.host.Ranked(n, f.toValue(item)) })
		case keepsRecipe:
			return item
		default:
			return f.settled(item, want, n)
		}
	}
	return func(f *frame) word {
		w := record.get(f)
		if uint32(w)&shapeBits == at.shape {
			if item := f.item(w, at.place); item&needsCare == 0 && !mayRank {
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

// variableField is a field of a variable.
type variableField struct {
	*resolve.Variable
	name string
}

func variableFieldOf(n resolve.Node) (key variableField) {
	if field, ok := n.(*resolve.Field); ok {
		if local, ok := field.Record.(*resolve.Local); ok {
			return variableField{local.Variable, field.Key.Name}
		}
	}
	return key
}

// slotOf returns where a variable is, or a field that has been taken out of one.
func (c *compiler) slotOf(n resolve.Node) (at slot, found bool) {
	if local, ok := n.(*resolve.Local); ok {
		return c.variables[local.Variable], true
	}
	at, found = c.fields[variableFieldOf(n)]
	return at, found
}

// withFields is node, but first gives a slot to each field of a variable that it reads often.
// One that cannot simply be taken out gets a recipe, so that it fails only where it is used.
func (c *compiler) withFields(n resolve.Node, want Want) step {
	type taken struct {
		*placer
		from, to  slot
		otherwise step
	}
	var fields []taken
	used, reads := c.used, map[variableField]int{}
	var count func(part resolve.Node, times, depth int)
	count = func(part resolve.Node, times, depth int) {
		if key := variableFieldOf(part); key.Variable != nil && n.Info().Reads(key.Variable) && !c.host.MayRank(part) {
			reads[key] += times
			if _, isTaken := c.fields[key]; !isTaken && reads[key] > 1 && c.used < mostSlots/2 {
				c.fields[key] = c.reserveSlots(1)
				fields = append(fields, taken{newPlacer(key.name), c.variables[key.Variable], c.fields[key], c.closure(part, recipeTag)})
			}
		}
		if _, isLoop := part.(*resolve.Comprehension); isLoop {
			times = 2
		}
		for _, inner := range part.Info().Parts {
			if depth < deepest && len(inner.Info().Locals) > 0 {
				count(inner, times, depth+1)
			}
		}
	}
	count(n, 1, 0)
	rest := c.node(n, want)
	maps.DeleteFunc(c.fields, func(_ variableField, at slot) bool { return int(at) >= used })
	if c.used = used; fields == nil {
		return rest
	}
	return func(f *frame) word {
		for i := range fields {
			field := &fields[i]
			if w := f.get(field.from); uint32(w)&shapeBits == field.shape || field.finds(f, w) {
				if item := f.item(w, field.place); item.tag() != keptTag {
					f.set(field.to, item)
					continue
				}
			}
			f.set(field.to, field.otherwise(f))
		}
		return rest(f)
	}
}
