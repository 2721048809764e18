// Package compile turns rules into closures on values of one word, and runs them against a source of dice.
//
// The walk in package eval alone defines the language. Code here does the ordinary cases, and hands back whatever is rare or
// wrong. With no dice, it gives up and the walk starts afresh. In a play, whose dice are already cast, the walk is asked about the one node.
package compile

import (
	"math/rand/v2"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/kinds"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Names says what the global names of one program stand for.
type Names interface {
	kinds.Names
	// Builtin returns the zero Builtin for any other name.
	Builtin(slot int) Builtin
}

// Builtin is what compiling needs to know of one.
type Builtin struct {
	Name         string
	Fewest, Most int // arguments
	IsQuestion   bool
}

// Closure is a node with what it sees.
type Closure struct {
	resolve.Node
	Names  Names
	Locals []Thing // by the node's Locals
}

// Thing is what a variable can stand for, as the walk and compiled code hand it to each other. It is Value unless one of the others is set.
type Thing struct {
	Value            value.Value
	Recipe, Function *Closure
	Relation         value.Relation // with Value, a test
	Items            []Thing        // of a list, or with Fields of a record, that holds more than values
	Fields           *value.Fields
}

// Given is a part of a node that has been evaluated already.
type Given struct {
	Part resolve.Node
	Thing
}

// Host is the walk.
type Host interface {
	// Ranked returns what a literal or a field comes to, as a rank if it is one. Any goroutine may call it.
	Ranked(n resolve.Node, v value.Value) value.Value
	// MayRank reports whether that can change anything.
	MayRank(n resolve.Node) bool
	// Constant returns what a global name comes to, if that is at hand and leaves nothing to chance.
	Constant(names Names, slot int) (Thing, bool)
	// Play evaluates a node once, with dice from a stream.
	Play(c Closure, given []Given, w Want, dice rand.Source) Thing
	// Odds returns the table of a node, or nil if it has none within the allowance.
	Odds(c Closure, w Want, allowance float64) *dist.Dist
	// Try reports whether some work has ended within an allowance, and without a fault.
	Try(allowance float64, work func()) bool
	// Answer evaluates a question whose roll has been solved.
	Answer(c Closure, roll resolve.Node, odds *decimal.Odds) Thing
}

// Want says what is done to a result before it is used.
type Want uint8

const (
	AsIs       Want = 0
	AddedUp    Want = 1 // its dice, but not those in its fields, as for an element of a list
	Fixed      Want = 2 // each field of a record is rolled, as by a let
	FixedTotal      = Fixed | AddedUp
	Total           = FixedTotal | 4 // the dice in its fields are added up too
)

// ofFields returns what is done to each field. It is AsIs if they stay recipes.
func (w Want) ofFields() Want {
	if w == Total {
		return Total
	}
	return w & Fixed
}

// traits say what a node, or anything that it names, can do.
type traits uint8

const (
	rolls traits = 1 << iota // outside any question
	asks                     // it has a question
	walks                    // it has something else that only the walk can do
)

type namedNode struct {
	resolve.Node
	names Names
}

func definitionAt(names Names, slot int) (namedNode, bool) {
	e := names.Definition(slot)
	own, _ := e.Names.(Names)
	return namedNode{e.Node, own}, e.Node != nil
}

// builtinOf returns the zero Builtin unless the call names one.
func builtinOf(call *resolve.Call, names Names) Builtin {
	if name, ok := call.Function.(*resolve.Global); ok {
		return names.Builtin(name.Slot)
	}
	return Builtin{}
}

// reach is the traits of a node, and whether it leads back to itself.
type reach struct {
	traits
	recurs bool
}

func (p *Program) reachOf(root namedNode) reach {
	found, known := p.reaches[root]
	if known {
		return found
	}
	seen := map[namedNode]bool{}
	var visit func(n resolve.Node, names Names, depth int)
	visit = func(n resolve.Node, names Names, depth int) {
		p.work++
		budget.SpareStack(depth)
		switch n := n.(type) {
		case *resolve.Dice, *resolve.Advantage:
			found.traits |= rolls
		case *resolve.Call:
			if b := builtinOf(n, names); b.IsQuestion || b.Name == "simulate" {
				found.traits |= asks
				return
			}
		case *resolve.Global:
			d, isDefined := definitionAt(names, n.Slot)
			if !isDefined {
				if found.traits |= builtinTraits(names.Builtin(n.Slot)); p.solver != nil && n.Name == "read" {
					found.traits |= rolls
				}
				return
			}
			found.recurs = found.recurs || d == root
			if _, isFunction := d.Node.(*resolve.Lambda); !isFunction && p.dice == nil {
				if _, isAtHand := p.host.Constant(names, n.Slot); isAtHand {
					return
				}
			}
			if !seen[d] {
				seen[d] = true
				visit(d.Node, d.names, depth+1)
			}
		}
		for _, part := range n.Info().Parts {
			if inner, known := p.reaches[namedNode{part, names}]; known && len(part.Info().Globals) == 0 {
				found.traits |= inner.traits
			} else {
				visit(part, names, depth+1)
			}
		}
	}
	visit(root.Node, root.names, 1)
	p.reaches[root] = found
	return found
}

func builtinTraits(b Builtin) traits {
	switch {
	case b.IsQuestion:
		return asks
	case slices.Contains([]string{"deal", "shuffle", "advantage", "disadvantage"}, b.Name):
		return rolls
	case builtins()[b.Name] == nil:
		return walks
	}
	return 0
}

// MayRoll reports whether a node has dice outside its questions, or names any.
func MayRoll(n resolve.Node, names Names) bool {
	p := &Program{dice: new(rand.PCG), reaches: map[namedNode]reach{}}
	return p.reachOf(namedNode{n, names}).traits&rolls != 0
}
