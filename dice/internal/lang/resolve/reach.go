package resolve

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
