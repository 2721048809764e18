package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Lists and hands that would be added up, or not, against their author's meaning.

// maker follows names and calls back to the dice or the call of a built-in that n comes from, as far as the text shows.
func maker(n resolve.Node, s *Scope) (made resolve.Node, builtin string) {
	const farthest = 20
	for l, steps := s.globals, 0; n != nil && steps < farthest; steps++ {
		switch node := n.(type) {
		case *resolve.Local:
			n = node.Variable.Value
			for ; n == nil && s != nil; s = s.parent {
				if s.variable == node.Variable && s.recipe != nil {
					return maker(s.recipe.node, s.recipe.scope)
				}
			}
		case *resolve.Global:
			e := l.Definition(node.Slot)
			n, s = e.Node, nil
			l, _ = e.Names.(*linkage)
		case *resolve.Let:
			n = node.Body
		case *resolve.Lambda:
			n, s = node.Body, nil
		case *resolve.Call:
			if f := l.builtinOf(node); f == nil {
				n = node.Function
			} else if f.Name == "filter" || f.Name == "map" {
				n = node.Arguments[0]
			} else {
				return n, f.Name
			}
		default:
			return n, ""
		}
	}
	return nil, ""
}

// IsDie reports whether an argument is written as dice, here or under a name.
func (c *Call) IsDie(i int) bool {
	if c.nodes == nil {
		return false
	}
	made, _ := maker(c.nodes[i], c.scope)
	_, isDie := made.(*resolve.Dice)
	return isDie
}

// operand evaluates a part of some arithmetic.
func (m *Machine) operand(n resolve.Node, s *Scope) lazy.Result {
	r := m.Total(n, s)
	if !r.IsSimple() {
		refuseSifted(r, n, s)
	}
	return r
}

// RefuseSifted refuses an argument that cancel or unique has left of a list, since dice there would stand for their total.
func (c *Call) RefuseSifted(i int, r lazy.Result) {
	if c.nodes != nil {
		refuseSifted(r, c.nodes[i], c.scope)
	}
}

func refuseSifted(r lazy.Result, n resolve.Node, s *Scope) {
	if !r.IsList() {
		return
	}
	made, builtin := maker(n, s)
	if builtin != "cancel" && builtin != "unique" {
		return
	}
	// Dice with lists for faces have a list for their total.
	if dice, _ := maker(made.(*resolve.Call).Arguments[0], s); dice == nil || !isNotation(dice) {
		panic(fault.Mistakef("%s of a list is a list, and here that could mean its total or each element", builtin).At(resolve.Place(n)).
			Hintf("write sum(%s) for the total, or map(%[1]s, x -> …) for each element", resolve.Brief(n)))
	}
}

func isNotation(n resolve.Node) bool {
	switch n.(type) {
	case *resolve.Dice, *resolve.Select:
		return true
	}
	return false
}

// RefuseHand refuses an argument that is the total of several cards, where a list is wanted.
func (c *Call) RefuseHand(i int, total lazy.Result) {
	if c.nodes != nil {
		c.refuseHand(total, c.nodes[i], c.scope)
	}
}

func (m *Machine) refuseHand(r lazy.Result, n resolve.Node, s *Scope) {
	if !r.Has(lazy.Plural) {
		return
	}
	made, builtin := maker(n, s)
	if builtin != "deal" || !r.Total(m.Budget).IsList() {
		return
	}
	if count, ok := made.(*resolve.Call).Arguments[1].(*resolve.Literal); !ok || count.Value != value.Int(1) {
		panic(fault.Mistakef("these cards are lists, so this could mean the cards or the parts of their total").At(resolve.Place(n)).
			Hintf("write ascending(%s) for the cards, or sum(%[1]s) for their total", resolve.Brief(n)))
	}
}

// refuseCardsAsSides refuses d(hand).
func (m *Machine) refuseCardsAsSides(r lazy.Result, n resolve.Node, s *Scope) {
	if mostDice(r) < 2 {
		return
	}
	if _, builtin := maker(n, s); builtin == "unique" || builtin == "cancel" || m.kinds().MayBeCards(n) {
		panic(fault.Mistakef("d of several cards could pick one of them, or have their total as its sides").At(resolve.Place(n)).
			Hintf("write deal(%s, 1) to pick one of the cards, or sum(%[1]s) for the sides", syntax.Brief(n.Info().Span)))
	}
}

// picksList reports whether a term is one die that chooses among lists, and so is the list that it shows.
// Faces in braces that are all as long are symbols instead.
func (m *Machine) picksList(t term) (picks bool) {
	if t.Count != nil || t.Paired || t.sides > 0 || t.Explode != syntax.NoExplosion {
		return false
	}
	width := -1
	for _, f := range t.faces {
		list, isWritten := f.roll.(*resolve.List)
		switch {
		case t.Sides != nil && !f.given.IsList(), t.Sides == nil && !isWritten:
			return false
		case t.Sides != nil, width >= 0 && width != len(list.Elements):
			picks = true
		default:
			width = len(list.Elements)
		}
	}
	return picks
}
