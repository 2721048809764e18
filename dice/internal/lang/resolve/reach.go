package resolve

import "slices"

// AlwaysReaches reports whether every play of n evaluates a node inside it, whatever the dice show.
// It errs towards no: what a function does with its arguments is not looked into.
func AlwaysReaches(n, inner Node) bool {
	if n == inner {
		return true
	}
	if inner == nil || !n.Info().Span.Contains(inner.Info().Span) {
		return false
	}
	var parts []Node
	switch n := n.(type) {
	case *Sum, *Product, *Negation, *Not, *List, *Index, *Range, *Group:
		parts = n.Info().Parts
	case *Comparison:
		parts = n.Operands[:2]
	case *Logic:
		parts = n.Operands[:1]
	case *If:
		parts = n.Conditions[:1]
	case *Let:
		parts = n.Parts
	}
	for _, part := range parts {
		if AlwaysReaches(part, inner) {
			return true
		}
	}
	return false
}

// Binder is a node that binds variables for some of its parts.
type Binder interface{ Binds() []*Variable }

func (n *Let) Binds() []*Variable { return VariablesOf(n.Bindings) }

func (n *With) Binds() []*Variable { return []*Variable{n.Old} }

func (f *Lambda) Binds() (variables []*Variable) {
	for _, p := range f.Parameters {
		variables = append(variables, p.Variable)
	}
	return variables
}

func (n *Comprehension) Binds() (variables []*Variable) {
	for _, clause := range n.Clauses {
		variables = append(variables, clause.Variables...)
	}
	return variables
}

// VariablesOf returns those of some bindings, in order.
func VariablesOf(bindings []*Binding) (variables []*Variable) {
	for _, b := range bindings {
		variables = append(variables, b.Variables...)
	}
	return variables
}

// ListsItsLocals reports whether a node's Locals are just those of its parts that it does not bind, in order.
func ListsItsLocals(n Node) bool {
	free, f := map[*Variable]bool{}, n.Info()
	if local, ok := n.(*Local); ok {
		free[local.Variable] = true
	}
	for _, part := range f.Parts {
		for _, v := range part.Info().Locals {
			free[v] = true
		}
	}
	if binder, ok := n.(Binder); ok {
		for _, v := range binder.Binds() {
			delete(free, v)
		}
	}
	return len(free) == len(f.Locals) && !slices.ContainsFunc(f.Locals, func(v *Variable) bool { return !free[v] || !f.Reads(v) })
}
