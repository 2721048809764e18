package resolve

import "slices"

// A name that is written once, inside a loop, is still rolled at each turn. Mostly that is meant, as in
// [stat for i in 1..6]. It seldom is where the loop's variable picks from the roll, as in [a[i] for i in 0..1].

var (
	// eachElement are the built-ins that call a function on each element of a list. Those that play rounds roll afresh by design.
	eachElement = []string{"all", "any", "count", "contains", "filter", "map", "sort", "argmin", "argmax"}
	// testing are those that look among the dice of their first argument for what the second says.
	testing = []string{"all", "any", "count", "contains", "filter"}
	// arranging are those that return dice of their first argument.
	arranging = []string{"ascending", "descending", "sort", "reverse", "highest", "lowest", "unique", "filter", "map"}
)

// markLooped marks the names inside n that the variable of a loop picks from. Loops are the variables of those around n.
func markLooped(n Node, loops []*Variable, names Names) {
	switch n := n.(type) {
	case *Comprehension:
		for _, clause := range n.Clauses {
			loops = slices.Concat(loops, clause.Variables)
		}
	case *Index:
		n.Looped, _ = pickedFrom(n.List, n.Position, loops)
	case *Successes:
		markTested(n.Pool, n.Test, loops)
	case *Call:
		if global, ok := n.Function.(*Global); ok && names.IsQuestion(global.Name) {
			loops = nil // each question has a roll of its own in any case
		}
		if isCallOf(n, testing) && len(n.Arguments) == 2 {
			markTested(n.Arguments[0], n.Arguments[1], loops)
		}
		if isCallOf(n, eachElement) && len(n.Arguments) == 2 {
			if f, ok := n.Arguments[1].(*Lambda); ok && len(f.Parameters) > 0 {
				loops = append(slices.Clip(loops), f.Parameters[0].Variable)
			}
		}
	}
	for _, part := range n.Info().Parts {
		markLooped(part, loops, names)
	}
}

func markTested(dice, test Node, loops []*Variable) {
	if name, mention := pickedFrom(dice, test, loops); name != nil {
		mention.Reused = true
	}
}

// pickedFrom returns the name or field that some dice come from, if picker reads the variable of a loop that lies inside its scope.
func pickedFrom(dice, picker Node, loops []*Variable) (Node, *Mention) {
	if len(loops) == 0 {
		return nil, nil
	}
	var mention *Mention
	switch n := dice.(type) {
	case *Select:
		return pickedFrom(n.Pool, picker, loops)
	case *Call:
		if isCallOf(n, arranging) {
			return pickedFrom(n.Arguments[0], picker, loops)
		}
	case *Local:
		mention = &n.Mention
	case *Global:
		mention = &n.Mention
	case *Field:
		mention = &n.Mention
	}
	root, _ := PathOf(dice)
	local, isLocal := root.(*Local)
	picks := func(v *Variable) bool { return picker.Info().Reads(v) && (!isLocal || local.Variable.Level < v.Level) }
	if NameOf(root) == "" || !slices.ContainsFunc(loops, picks) {
		return nil, nil
	}
	return dice, mention
}

func isCallOf(n *Call, functions []string) bool {
	global, ok := n.Function.(*Global)
	return ok && len(n.Arguments) > 0 && slices.Contains(functions, global.Name)
}
