package resolve

import "slices"

// A number of dice must be known before they are rolled, so each term of this let would be worked out for each case of
// all the rolls before it. With a name for each such number, regroup finds that nothing else of those rolls is read:
//
//	let h = 20d6, w = (count(h, >= 3) + count(h, 6)) d6 in (count(w, >= 4) + count(w, 6)) d3
//	let h = 20d6, m = count(h, >= 3) + count(h, 6), w = m d6, n = count(w, >= 4) + count(w, 6) in n d3

// A number that rolls dice of its own gets no name: it is independent of the others, and fixing it would multiply the cases.

// namer makes copies of the nodes of a let in which the numbers of dice are variables.
type namer struct {
	level    int // of the let's first variable
	next     int // the level of the next new variable
	bindings []*Binding
}

// withNamedCounts returns a plan that comes to the same as the one written, unless there is no number to name.
// Its variables end at the level next.
func withNamedCounts(let *Let, level, next int) (Plan, bool) {
	n := namer{level: level, next: next}
	for _, b := range let.Bindings {
		value := n.named(b.Value)
		n.bindings = append(n.bindings, &Binding{Variables: b.Variables, Unpack: b.Unpack, Value: value})
	}
	body := let.Body
	if let.Given == nil {
		// Under a condition, the number may be a mistake in cases that it rules out.
		body = n.named(body)
	}
	return Plan{n.bindings, body}, n.next > next
}

// named looks only into the parts that are always evaluated.
func (n *namer) named(node Node) Node {
	switch node := node.(type) {
	case *Dice:
		count := n.named(node.Count)
		if n.isWorthNaming(count) {
			count = n.name(count)
		}
		if count != node.Count {
			changed := *node
			changed.Count = count
			return withPart(&changed, node.Count, count)
		}
	case *Call:
		if name := NameOf(node.Function); name != "count" && name != "sum" || node.Named != nil || node.Equated != nil {
			break
		}
		if arguments := each(n.named, node.Arguments); !slices.Equal(arguments, node.Arguments) {
			changed := *node
			changed.Arguments = arguments
			return withParts(&changed, slices.Insert(slices.Clone(arguments), 0, node.Function))
		}
	case *Successes:
		if pool := n.named(node.Pool); pool != node.Pool {
			changed := *node
			changed.Pool = pool
			return withPart(&changed, node.Pool, pool)
		}
	case *Sum:
		if operands := each(n.named, node.Operands); !slices.Equal(operands, node.Operands) {
			changed := *node
			changed.Operands = operands
			return withParts(&changed, operands)
		}
	case *Comparison:
		if operands := each(n.named, node.Operands); !slices.Equal(operands, node.Operands) {
			changed := *node
			changed.Operands = operands
			return withParts(&changed, operands)
		}
	}
	return node
}

func (n *namer) isWorthNaming(count Node) bool {
	isOwn := func(v *Variable) bool { return v.level >= n.level }
	return count != nil && NameOf(count) == "" && !count.Info().HasDice && slices.ContainsFunc(count.Info().Locals, isOwn)
}

func (n *namer) name(count Node) Node {
	v := &Variable{Name: Brief(count), OnlyTotal: true, IsRead: true, level: n.next}
	n.next++
	n.bindings = append(n.bindings, &Binding{Variables: []*Variable{v}, Value: count, IsCount: true})
	facts := count.Info()
	return &Local{Facts: Facts{ID: lastID.Add(1), Written: facts.Written, Span: facts.Span, Locals: []*Variable{v}}, Variable: v}
}

func withPart(node, old, replacement Node) Node {
	parts := slices.Clone(node.Info().Parts)
	parts[slices.Index(parts, old)] = replacement
	return withParts(node, parts)
}

// withParts gives a copy of a node, which binds nothing and has dice, facts of its own.
func withParts(node Node, parts []Node) Node {
	f := node.Info()
	*f = Facts{ID: lastID.Add(1), Written: f.Written, Span: f.Span, Note: f.Note, HasDice: true, HasCall: f.HasCall}
	f.gather(parts, everyLevel)
	return node
}
