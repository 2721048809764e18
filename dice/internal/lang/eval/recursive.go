package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// MayRecurse reports whether evaluating a node could lead to a function that calls itself.
func MayRecurse(n resolve.Node, s *Scope) bool {
	isCode := func(v *resolve.Variable) bool {
		b := s.find(v)
		return b.recipe != nil || b.result.Has(lazy.Callable|lazy.Unrolled)
	}
	return slices.ContainsFunc(n.Info().Locals, isCode) ||
		slices.ContainsFunc(n.Info().Globals, func(slot int) bool { return s.globals.names.leadsToRecursion(s.globals.link(slot).definition) })
}

// leadsToRecursion reports whether a definition, which may be nil, can reach a function that reaches itself.
func (n *Names) leadsToRecursion(d *Definition) bool {
	if d == nil {
		return false
	}
	if !d.IsFunction() {
		return d.mayRecurse
	}
	if leads, known := n.recursive[d]; known {
		return leads
	}
	// Whoever comes back to it before it is done is on a cycle with it.
	Put(&n.recursive, d, true)
	n.recursive[d] = slices.ContainsFunc(d.reads, func(name string) bool { return n.leadsToRecursion(n.defined[name]) })
	return n.recursive[d]
}

// reveal gives a recursive function its held arguments as values, since calls are known again by their values.
// Dice stay held if, together, they can fall in many ways.
func (m *Machine) reveal(parameters []Scope) {
	const fewRolls = 5000
	isHeld := func(b *Binding) bool {
		_, isDeck := b.result.Form().(lazy.Deck)
		return b.recipe == nil && !isDeck && b.result.Has(lazy.Held) && !b.result.Has(lazy.Callable|lazy.Unrolled)
	}
	rolls := 1.0
	for i := range parameters {
		if own, isDice := parameters[i].result.DiceRolls(); isDice && isHeld(&parameters[i].Binding) {
			rolls *= own
		}
	}
	for i := range parameters {
		b := &parameters[i].Binding
		if _, isDice := b.result.DiceRolls(); isHeld(b) && (!isDice || rolls <= fewRolls) {
			v, _ := b.result.Outcomes(m.Budget).Fixed()
			*b = Bind(v).from(b.origin)
		}
	}
}
