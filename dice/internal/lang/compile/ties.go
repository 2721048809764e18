package compile

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// ties say how a node, or anything that it names, repeats itself. Unlike traits, they look inside questions.
type ties uint8

const (
	loops    ties = 1 << iota // it has a game
	recurs                    // or a function that leads back to itself
	asksBack                  // one of those has a question
	divides                   // or works with fractions
	staged   = loops | recurs
)

var gameNames = []string{"iterate", "reduce", "until", "steps"}

// definitionsOf returns all that a node leads to.
func (s *solver) definitionsOf(n namedNode) []namedNode {
	all, known := s.leadsTo[n]
	if known {
		return all
	}
	seen := map[namedNode]bool{}
	for i := -1; i < len(all); i++ {
		from := n
		if i >= 0 {
			from = all[i]
		}
		for _, slot := range from.Info().Globals {
			if d, isDefined := definitionAt(from.names, slot); isDefined && !seen[d] {
				all, seen[d] = append(all, d), true
			}
			s.spend(20)
		}
	}
	s.leadsTo[n] = all
	return all
}

func (s *solver) recurs(d namedNode) bool {
	_, isFunction := d.Node.(*resolve.Lambda)
	return isFunction && slices.Contains(s.definitionsOf(d), d)
}

// ownTies are those of a node's own text, as if it recurred.
func ownTies(n namedNode) (own ties) {
	resolve.Visit(n.Node, func(inner resolve.Node) {
		switch inner := inner.(type) {
		case *retry:
			own |= loops
		case *resolve.Global:
			if b := n.names.Builtin(inner.Slot); b.IsQuestion {
				own |= asksBack
			} else if slices.Contains(gameNames, b.Name) {
				own |= loops
			}
		case *resolve.Literal:
			if inner.Value.Kind() == value.RatKind {
				own |= divides
			}
		case *resolve.Product:
			if slices.Contains(inner.Operators, syntax.Divide) {
				own |= divides
			}
		}
	})
	return own
}

func (s *solver) tiesOf(n namedNode) ties {
	all, known := s.ties[n]
	if known {
		return all
	}
	all = ownTies(n) & loops
	for _, d := range s.definitionsOf(n) {
		if s.recurs(d) {
			all |= recurs | ownTies(d)
		} else {
			all |= ownTies(d) & loops
		}
	}
	s.ties[n] = all
	return all
}

func (c *compiler) tiesOf(n resolve.Node) ties { return c.solver.tiesOf(namedNode{n, c.names}) }

// isUnknown reports whether a function is taken for a number that has to be solved for.
func (s *solver) isUnknown(d namedNode) bool {
	return s.recurs(d) && s.tiesOf(d)&(asksBack|divides) != 0 && s.reachOf(d).traits&rolls == 0 && !s.noNumbers[d.Node]
}

// mayRoll reports whether evaluating a node can come to a die, outside its questions.
func (c *compiler) mayRoll(n resolve.Node) bool {
	c.work++
	switch n := n.(type) {
	case *retry, *resolve.Dice, *resolve.Advantage:
		return true
	case *resolve.Local:
		return c.rolling[n.Variable]
	case *resolve.Global:
		return c.traitsOf(n)&rolls != 0
	case *resolve.Call:
		if builtinOf(n, c.names).IsQuestion {
			return false
		}
		if d, arguments := c.defCalled(n); arguments != nil && c.solver.isUnknown(d) {
			first, _ := c.firstFixed(d, arguments)
			return first != nil
		}
	}
	return slices.ContainsFunc(n.Info().Parts, c.mayRoll)
}

// defCalled returns the def that a call names and its argument for each parameter, or else nil for those.
func (c *compiler) defCalled(n *resolve.Call) (d namedNode, arguments []resolve.Node) {
	if name, ok := n.Function.(*resolve.Global); ok && n.Equated == nil {
		d, _ = definitionAt(c.names, name.Slot)
		if f, isFunction := d.Node.(*resolve.Lambda); isFunction {
			if arranged, stopped := f.Arrange(n); stopped == nil {
				return d, append([]resolve.Node{}, arranged...)
			}
		}
	}
	return d, nil
}

// firstFixed returns the first argument that is rolled before a def is entered, or nil.
func (c *compiler) firstFixed(d namedNode, arguments []resolve.Node) (resolve.Node, Want) {
	for i, p := range d.Node.(*resolve.Lambda).Parameters {
		if p.Let && arguments[i] != nil && c.mayRoll(arguments[i]) {
			return arguments[i], wantOf(p.Variable)
		}
	}
	return nil, AsIs
}

// rollsWhenUsed reports whether a word holds a recipe, or is a function that may roll.
func (p *Program) rollsWhenUsed(w word) bool {
	if w&hasRecipe != 0 || w.tag() != functionTag {
		return w&hasRecipe != 0
	}
	return p.reachOf(p.codes[w.id()].namedNode).traits&rolls != 0 || slices.ContainsFunc(p.parts(w), p.rollsWhenUsed)
}
