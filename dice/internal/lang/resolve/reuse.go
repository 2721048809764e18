package resolve

import "slices"

// Origin is one definition of a name that rolls.
type Origin struct {
	Name    string
	Version int // above 0
}

// subject is what a use is of: a variable, a global name as version 0, or a roll behind that name; or a field of one.
type subject struct {
	variable *Variable
	Origin
	path string // of fields after the name: ".weapon.damage"
}

type use struct {
	name string
	*Mention
}

// uses maps each subject of an expression to one of its uses.
type uses map[subject]use

type reuseMarker struct {
	Names
	self string // the function being defined
}

// markReuse sets Reused on names that n uses twice on one path, and Shares on different names that
// lead to one roll, unless the uses are bare operands of one sum, comparison, call or list, lie in
// different branches, or lie in separate questions. It returns the named rolls that n makes.
func markReuse(n Node, names Names) (made []Origin) {
	markLooped(n, nil, names)
	m := reuseMarker{Names: names}
	if def, ok := n.(*Lambda); ok {
		m.self = def.Def
	}
	for s := range m.uses(n) {
		if s.Version > 0 {
			made = append(made, s.Origin)
		}
	}
	slices.SortFunc(made, func(a, b Origin) int { return a.Version - b.Version })
	return made
}

// join returns the uses of both; if they lie on one path, it marks those that they share.
func join(a, b uses, onePath bool) uses {
	if len(a) < len(b) {
		a, b = b, a
	}
	for s, this := range b {
		switch other, shared := a[s]; {
		case !shared || !onePath:
		case s.Version == 0:
			other.Reused, this.Reused = true, true
		case other.name != this.name:
			other.share(s.Origin)
			this.share(s.Origin)
		}
		a[s] = this
	}
	return a
}

// share keeps the earliest origin, whatever the order in which a map yields them.
func (u use) share(origin Origin) {
	if u.name != origin.Name && (u.Shares == nil || origin.Version < u.Shares.Version) {
		u.Shares = &origin
	}
}

func (m reuseMarker) uses(n Node) uses {
	switch n := n.(type) {
	case *Local:
		return uses{{variable: n.Variable}: {n.Variable.Name, &n.Mention}}
	case *Global:
		this := use{n.Name, &n.Mention}
		own := uses{{Origin: Origin{Name: n.Name}}: this}
		for _, origin := range m.Origins(n.Name) {
			own[subject{Origin: origin}] = this
		}
		return own
	case *Field:
		all := m.uses(n.Record)
		switch root, path := PathOf(n); root := root.(type) {
		case *Local:
			all[subject{variable: root.Variable, path: path}] = use{root.Variable.Name + path, &n.Mention}
		case *Global:
			all[subject{Origin: Origin{Name: root.Name}, path: path}] = use{root.Name + path, &n.Mention}
		}
		return all
	case *Sum, *Comparison, *List, *Group, *Record:
		return m.operands(n.Info().Parts, false)
	case *Call:
		function := NameOf(n.Function)
		if function == "" {
			break
		}
		// A function that hands its parameter on to itself means it as a recipe.
		inside := m.operands(n.Arguments, function == m.self)
		if m.IsQuestion(function) {
			return nil
		}
		return inside
	case *If:
		later := m.uses(n.Results[len(n.Conditions)])
		for i, condition := range slices.Backward(n.Conditions) {
			later = join(m.uses(condition), join(m.uses(n.Results[i]), later, false), true)
		}
		return later
	case *Let:
		return m.let(n)
	}
	var all uses
	for _, part := range slices.Backward(n.Info().Parts) {
		all = join(m.uses(part), all, true)
	}
	return all
}

// let treats "let a = x, b = x" as two rolls that were asked for.
func (m reuseMarker) let(n *Let) uses {
	later, bare := m.uses(n.Body), uses{}
	if n.Given != nil {
		later = join(m.uses(n.Given), later, true)
	}
	for _, b := range slices.Backward(n.Bindings) {
		if NameOf(b.Value) != "" {
			bare = join(bare, m.uses(b.Value), false)
		} else {
			later = join(m.uses(b.Value), later, true)
		}
	}
	return join(bare, later, true)
}

func (m reuseMarker) operands(operands []Node, ignoreBare bool) uses {
	// Different fields of one name are not plainly separate rolls, so only operands with the same path stand together.
	bare, paths, others := map[string]uses{}, []string(nil), uses(nil)
	for _, operand := range operands {
		// The step in until(x, _ -> x, …) is no more than x.
		if function, ok := operand.(*Lambda); ok && NameOf(function.Body) != "" && len(function.Locals)+len(function.Globals) > 0 {
			operand = function.Body
		}
		// Nor is min(x, x), which one roll would make pointless.
		if call, ok := operand.(*Call); ok && isCallOf(call, []string{"min", "max"}) && len(call.Arguments) > 1 &&
			!slices.ContainsFunc(call.Arguments, func(n Node) bool { return Brief(n) != Brief(call.Arguments[0]) }) {
			operand = call.Arguments[0]
		}
		if root, path := PathOf(operand); NameOf(root) == "" {
			others = join(others, m.uses(operand), true)
		} else if !ignoreBare || path != "" {
			if bare[path] == nil {
				paths = append(paths, path)
			}
			bare[path] = join(bare[path], m.uses(operand), false)
		}
	}
	for _, path := range paths {
		others = join(bare[path], others, true)
	}
	return others
}

// PathOf parts n into what its fields, if it ends in any, are taken from, and those fields: w and ".a.b".
func PathOf(n Node) (root Node, path string) {
	field, ok := n.(*Field)
	if !ok {
		return n, ""
	}
	root, path = PathOf(field.Record)
	return root, path + "." + field.Key.Name
}

// NameOf returns the name that n is, or "".
func NameOf(n Node) string {
	switch n := n.(type) {
	case *Local:
		return n.Variable.Name
	case *Global:
		return n.Name
	}
	return ""
}
