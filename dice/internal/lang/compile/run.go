package compile

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Code is a node that cannot roll, compiled for the walk to run in its place.
type Code struct {
	body           *body
	runs, failures int
}

// Compile returns nil if the node can roll, or has anything that only the walk can do.
func (p *Program) Compile(n resolve.Node, names Names) *Code {
	whole := namedNode{n, names}
	if _, isFunction := n.(*resolve.Lambda); isFunction || len(n.Info().Locals) > mostSlots || len(p.codes) > mostIDs/2 || p.reachOf(whole).traits != 0 {
		return nil
	}
	return &Code{body: p.codeOf(whole).body(AsIs)}
}

// IsFutile reports whether the code gives up so often that trying it is a waste.
func (c *Code) IsFutile() bool { return c.failures > 2+c.runs/8 }

// converted is a value that the walk has given of late.
type converted struct {
	value value.Value
	word  word
}

// Suits reports whether code may be given v. A list that holds another many times over would be copied as often.
func Suits(v value.Value) bool {
	return !v.IsOpen() && !v.HasDiceField() && (v.Kind() < value.ListKind || v.Cost() < 20_000+1000*len(v.Items()))
}

// Run returns what the walk would for these values of the node's Locals, unless it gives up.
// HasRolled says that one of them is an outcome of a roll.
func (p *Program) Run(c *Code, locals []value.Value, hasRolled bool) (v value.Value, ok bool) {
	if len(p.heaps.heaps[0])+len(p.boxes) > 1<<12 {
		p.release(heapMark{})
		p.recent = [len(p.recent)]converted{}
	}
	defer func() {
		if ok {
			return
		}
		c.failures++
		thrown := recover()
		if stopped, isFault := thrown.(*fault.Fault); thrown != nil && (!isFault || stopped != giveUp && stopped != outOfSlots) {
			panic(thrown)
		}
	}()
	f := p.root
	p.stack, p.nesting, p.hasRolled = p.stack[:0], 0, hasRolled
	for i, v := range locals {
		f.slots[i] = p.input(v)
	}
	c.runs++
	w := c.body.step(f)
	p.spend(10 + c.body.cost)
	switch {
	case w.tag() == wholeTag:
		return value.Int(w.int()), true
	case w&needsCare != 0 && w.tag() != poolTag:
		return v, false
	}
	for _, known := range p.recent {
		if known.word == w {
			return known.value, true
		}
	}
	return p.toValue(w), true
}

func (p *Program) input(v value.Value) word {
	if n, _ := v.Int64(); v.Kind() == value.IntKind && fits(n) {
		return whole(n)
	}
	for _, known := range p.recent {
		if known.value == v {
			return known.word
		}
	}
	w := p.fromValue(v)
	copy(p.recent[1:], p.recent[:])
	p.recent[0] = converted{v, w}
	return w
}

// IsBloated reports whether the program has kept so much that a new one had better take its place.
func (p *Program) IsBloated() bool { return len(p.heaps.heaps[1])+16*len(p.kept) > 1<<25 }
