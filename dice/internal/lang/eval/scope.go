package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Scope is a variable and, through parent, those around it. It never changes. The outermost has no variable.
type Scope struct {
	Binding
	variable *resolve.Variable
	parent   *Scope
	globals  *linkage
}

// Binding is what a variable stands for.
type Binding struct {
	result    lazy.Result
	recipe    *recipe // set if it rolls afresh at each use
	evaluated bool    // result is the recipe's; a real roll does not look at one until it is used
	// inherits has Open or Held if it reads such a variable, or is one. No question within can settle those.
	inherits lazy.Traits
	origin   origin
}

// origin is where a fixed value came from, which only notes, hints and CouldRoll care about.
type origin uint8

const (
	written      origin = iota
	computed            // by something that rolls in other cases
	rolled              // a let has fixed it to one outcome of a roll
	rolledList          // it is an element of a list that was rolled for a loop
	rolledFields        // it is, or is from, a record whose fields a let has rolled
)

// Bind returns the binding of a variable to a value.
func Bind(v value.Value) Binding { return bindResult(lazy.Fixed(v)) }

// bindResult binds a variable to something that is the same at each use.
func bindResult(r lazy.Result) Binding { return Binding{result: r, inherits: inheritedFrom(r)} }

// inheritedFrom returns what those who read r inherit.
func inheritedFrom(r lazy.Result) lazy.Traits {
	if _, isSmall := r.Small(); isSmall {
		return 0
	}
	if f, ok := r.Callee().(*closure); ok {
		return f.scope.inherited(f.node)
	}
	// What is held is open only in a run that gets an open answer.
	traits := r.Traits()
	if traits&(lazy.Held|lazy.Unrolled) == lazy.Held {
		return lazy.Held
	}
	return traits & (lazy.Open | lazy.Held)
}

func (b Binding) from(o origin) Binding {
	b.origin = o
	return b
}

// Value returns the value of a binding that does not roll.
func (b Binding) Value() (value.Value, bool) {
	v, ok := b.result.Value()
	return v, ok && b.recipe == nil
}

// With returns s and one more variable.
func (s *Scope) With(v *resolve.Variable, b Binding) *Scope { return &Scope{b, v, s, s.globals} }

// find returns the binding of a variable that resolve has found to be in scope.
func (s *Scope) find(v *resolve.Variable) *Binding {
	for s.variable != v {
		s = s.parent
	}
	return &s.Binding
}

// inherited returns what a node inherits from the variables that it reads.
func (s *Scope) inherited(n resolve.Node) (traits lazy.Traits) {
	for _, v := range n.Info().Locals {
		traits |= s.find(v).inherits
	}
	return traits
}

// originOf returns the origin that is passed on to a part of what a node comes to.
func (s *Scope) originOf(n resolve.Node) origin {
	switch n.(type) {
	case *resolve.Local, *resolve.Field, *resolve.Index:
		if s.reads(n, rolledFields) {
			return rolledFields
		}
	}
	return written
}

// reads reports whether a node reads a variable of that origin.
func (s *Scope) reads(n resolve.Node, o origin) bool {
	return slices.ContainsFunc(n.Info().Locals, func(v *resolve.Variable) bool { return s.find(v).origin == o })
}

// CouldRoll reports whether a node that has rolled nothing leads to dice in other cases.
func (m *Machine) CouldRoll(n resolve.Node, s *Scope) bool {
	if n == nil {
		return false
	}
	hasDice := func(d *Definition) bool { return d.Root.Info().HasDice }
	isFunctionOrComputed := func(v *resolve.Variable) bool {
		m.originMatters = true
		return s.find(v).origin == computed || s.find(v).result.Callee() != nil
	}
	return n.Info().HasDice || slices.ContainsFunc(n.Info().Locals, isFunctionOrComputed) ||
		slices.ContainsFunc(s.globals.names.Reachable(s.globals.Reads(n), true), hasDice)
}

// Find returns the binding of a variable that is in scope.
func (s *Scope) Find(v *resolve.Variable) Binding { return *s.find(v) }

// Named returns the binding of a global name, if that is a recipe.
func (s *Scope) Named(n *resolve.Global) (b Binding, ok bool) {
	if d := s.globals.link(n.Slot).definition; d != nil {
		b.recipe = d.recipe
	}
	return b, b.recipe != nil
}

// Names returns the global names that s sees.
func (s *Scope) Names() *Names { return s.globals.names }

// Result returns what a binding that is no recipe stands for.
func (b Binding) Result() lazy.Result { return b.result }

// Recipe returns nil unless the binding rolls afresh at each use.
func (b Binding) Recipe() (resolve.Node, *Scope) {
	if b.recipe == nil {
		return nil, nil
	}
	return b.recipe.node, b.recipe.scope
}
