// Package advice words the mistakes and notes of the language. It only looks, and the walk and compiled code both use it.
package advice

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/kinds"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Lists and hands that would be added up, or not, against their author's meaning.

// Scope is what is known of the names around a node.
type Scope struct {
	Names kinds.Names
	// Recipe, unless nil, returns what a variable stands for if it rolls afresh at each use, and else a nil node.
	Recipe func(*resolve.Variable) (resolve.Node, Scope)
}

// maker follows names and calls back to the dice or the call of a built-in that n comes from, as far as the text shows.
func maker(n resolve.Node, s Scope) (made resolve.Node, builtin string, around Scope) {
	const farthest = 20
	for steps := 0; n != nil && steps < farthest; steps++ {
		switch node := n.(type) {
		case *resolve.Local:
			if n = node.Variable.Value; n == nil && s.Recipe != nil {
				n, s = s.Recipe(node.Variable)
			}
		case *resolve.Global:
			e := s.Names.Definition(node.Slot)
			n, s = e.Node, Scope{Names: e.Names}
		case *resolve.Let:
			n = node.Body
		case *resolve.Lambda:
			n, s.Recipe = node.Body, nil
		case *resolve.Call:
			name, isName := node.Function.(*resolve.Global)
			if !isName || s.Names.Definition(name.Slot).Node != nil {
				n = node.Function
			} else if len(node.Arguments) > 0 && (name.Name == "filter" || name.Name == "map") {
				n = node.Arguments[0]
			} else {
				return n, name.Name, s
			}
		default:
			return n, "", s
		}
	}
	return nil, "", s
}

// IsDie reports whether a node is written as dice, here or under a name.
func IsDie(n resolve.Node, s Scope) bool {
	made, _, _ := maker(n, s)
	_, isDie := made.(*resolve.Dice)
	return isDie
}

// IsSifted reports whether a node is what cancel or unique has left.
func IsSifted(n resolve.Node, s Scope) bool {
	_, builtin, _ := maker(n, s)
	return builtin == "cancel" || builtin == "unique"
}

// SiftedAsTotal returns the mistake, if there is one, of using a list that n comes to where dice would stand for their total.
func SiftedAsTotal(n resolve.Node, s Scope) *fault.Fault {
	made, builtin, around := maker(n, s)
	if builtin != "cancel" && builtin != "unique" || len(made.(*resolve.Call).Arguments) == 0 {
		return nil
	}
	switch dice, _, _ := maker(made.(*resolve.Call).Arguments[0], around); dice.(type) {
	case *resolve.Dice, *resolve.Select: // with lists for faces, they have a list for their total
		return nil
	}
	return fault.Mistakef("%s of a list is a list, and here that could mean its total or each element", builtin).At(resolve.Place(n)).
		Hintf("write sum(%s) for the total, or map(%[1]s, x -> …) for each element", resolve.Brief(n))
}

// HandAsList returns the mistake, if there is one, of using n as a list where its total is one.
func HandAsList(n resolve.Node, s Scope) *fault.Fault {
	made, builtin, _ := maker(n, s)
	if builtin != "deal" || len(made.(*resolve.Call).Arguments) != 2 {
		return nil
	}
	if count, ok := made.(*resolve.Call).Arguments[1].(*resolve.Literal); ok && count.Value == value.Int(1) {
		return nil
	}
	return fault.Mistakef("these cards are lists, so this could mean the cards or the parts of their total").At(resolve.Place(n)).
		Hintf("write ascending(%s) for the cards, or sum(%[1]s) for their total", resolve.Brief(n))
}

// CardsAsSides refuses d(hand).
func CardsAsSides(n resolve.Node) *fault.Fault {
	return fault.Mistakef("d of several cards could pick one of them, or have their total as its sides").At(resolve.Place(n)).
		Hintf("write deal(%s, 1) to pick one of the cards, or sum(%[1]s) for the sides", syntax.Brief(n.Info().Span))
}
