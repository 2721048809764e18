package syntax

// children visits the parts of e in order.
func children(e Expr, visit func(Expr)) {
	each := func(parts ...Expr) {
		for _, part := range parts {
			if part != nil {
				visit(part)
			}
		}
	}
	switch e := e.(type) {
	case *Bracket:
		each(e.Inner)
	case *Dice:
		each(e.Count, e.Sides)
		for _, face := range e.Faces {
			each(face.Value, face.Weight)
		}
		each(e.Rerolls...)
		each(e.On, e.Depth)
	case *Group:
		each(e.Elements...)
	case *Select:
		each(e.Pool, e.N)
	case *Bound:
		each(e.Pool, e.Limit)
	case *Successes:
		each(e.Pool, e.Test)
	case *Advantage:
		each(e.Roll)
	case *Arithmetic:
		each(e.Operands...)
	case *Negation:
		each(e.Operand)
	case *Range:
		each(e.From, e.To)
	case *Comparison:
		each(e.Operands...)
	case *HalfComparison:
		each(e.Operand)
	case *Logic:
		each(e.Operands...)
	case *Not:
		each(e.Operand)
	case *If:
		each(e.Conditions...)
		each(e.Results...)
	case *Let:
		for _, binding := range e.Bindings {
			each(binding.Value)
		}
		each(e.Given, e.Body)
	case *Lambda:
		for _, parameter := range e.Parameters {
			each(parameter.Default)
		}
		each(e.Body)
	case *Call:
		each(e.Function)
		each(e.Arguments...)
	case *Index:
		each(e.List, e.Position)
	case *With:
		each(e.Base, e.Position, e.Value)
	case *Record:
		each(e.Values...)
	case *Field:
		each(e.Record)
	case *List:
		each(e.Elements...)
		each(e.Repeats...)
	case *Comprehension:
		for _, clause := range e.Clauses {
			each(clause.List)
		}
		each(e.Element)
	}
}

// Contains reports whether e, or any part of it, matches.
func Contains(e Expr, matches func(Expr) bool) bool {
	found := matches(e)
	children(e, func(part Expr) { found = found || Contains(part, matches) })
	return found
}
