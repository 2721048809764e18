package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Advised returns what package advice may know of a scope.
func (s *Scope) Advised() advice.Scope {
	return advice.Scope{Names: s.globals, Recipe: func(v *resolve.Variable) (resolve.Node, advice.Scope) {
		for at := s; at != nil; at = at.parent {
			if at.variable == v && at.recipe != nil {
				return at.recipe.node, at.recipe.scope.Advised()
			}
		}
		return nil, advice.Scope{}
	}}
}

// IsDie reports whether an argument is written as dice, here or under a name.
func (c *Call) IsDie(i int) bool {
	return c.nodes != nil && advice.IsDie(c.nodes[i], c.scope.Advised())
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
	if r.IsList() {
		refuse(advice.SiftedAsTotal(n, s.Advised()))
	}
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
	if stopped := advice.HandAsList(n, s.Advised()); stopped != nil && r.Total(m.Budget).IsList() {
		panic(stopped)
	}
}

// refuse does nothing if the fault is nil.
func refuse(stopped *fault.Fault) {
	if stopped != nil {
		panic(stopped)
	}
}
