package plan

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// A number of dice must be known before they are rolled, so each term of this let would be worked out for each case of
// all the rolls before it. With a name for each such number, regroup finds that nothing else of those rolls is read:
//
//	let h = 20d6, w = (count(h, >= 3) + count(h, 6)) d6 in (count(w, >= 4) + count(w, 6)) d3
//	let h = 20d6, m = count(h, >= 3) + count(h, 6), w = m d6, n = count(w, >= 4) + count(w, 6) in n d3

// A number that rolls dice of its own gets no name: it is independent of the others, and fixing it would multiply the cases.

// namer makes copies of the nodes of a let in which the numbers of dice are variables.
type namer struct {
	own      []*resolve.Variable // of the let
	bindings []*resolve.Binding
}

// withNamedCounts returns a plan that comes to the same as the one written, unless there is no number to name.
func withNamedCounts(let *resolve.Let) (Plan, bool) {
	n := namer{own: let.Binds()}
	for _, b := range let.Bindings {
		value := n.named(b.Value)
		n.bindings = append(n.bindings, &resolve.Binding{Variables: b.Variables, Unpack: b.Unpack, Value: value})
	}
	body := let.Body
	if let.Given == nil {
		// Under a condition, the number may be a mistake in cases that it rules out.
		body = n.named(body)
	}
	return Plan{n.bindings, body}, len(n.bindings) > len(let.Bindings)
}

// named looks only into the parts that are always evaluated.
func (n *namer) named(node resolve.Node) resolve.Node {
	switch node := node.(type) {
	case *resolve.Dice:
		count := n.named(node.Count)
		if n.isWorthNaming(count) {
			count = n.name(count)
		}
		if count != node.Count {
			changed := *node
			changed.Count = count
			return withPart(&changed, node.Count, count)
		}
	case *resolve.Call:
		if name := resolve.NameOf(node.Function); name != "count" && name != "sum" || node.Named != nil || node.Equated != nil {
			break
		}
		if arguments := n.each(node.Arguments); !slices.Equal(arguments, node.Arguments) {
			changed := *node
			changed.Arguments = arguments
			return withParts(&changed, slices.Insert(slices.Clone(arguments), 0, node.Function))
		}
	case *resolve.Successes:
		if pool := n.named(node.Pool); pool != node.Pool {
			changed := *node
			changed.Pool = pool
			return withPart(&changed, node.Pool, pool)
		}
	case *resolve.Sum:
		if operands := n.each(node.Operands); !slices.Equal(operands, node.Operands) {
			changed := *node
			changed.Operands = operands
			return withParts(&changed, operands)
		}
	case *resolve.Comparison:
		if operands := n.each(node.Operands); !slices.Equal(operands, node.Operands) {
			changed := *node
			changed.Operands = operands
			return withParts(&changed, operands)
		}
	}
	return node
}

func withPart(node, old, replacement resolve.Node) resolve.Node {
	parts := slices.Clone(node.Info().Parts)
	parts[slices.Index(parts, old)] = replacement
	return withParts(node, parts)
}

func (n *namer) each(nodes []resolve.Node) []resolve.Node {
	named := make([]resolve.Node, len(nodes))
	for i, node := range nodes {
		named[i] = n.named(node)
	}
	return named
}

func (n *namer) isWorthNaming(count resolve.Node) bool {
	return count != nil && resolve.NameOf(count) == "" && !count.Info().HasDice && slices.ContainsFunc(n.own, count.Info().Reads)
}

func (n *namer) name(count resolve.Node) resolve.Node {
	use := resolve.Standing(count)
	use.Variable.OnlyTotal = true
	n.bindings = append(n.bindings, &resolve.Binding{Variables: use.Locals, Value: count, IsCount: true})
	return use
}

// withParts gives a copy of a node, which binds nothing and has dice, facts of its own.
func withParts(node resolve.Node, parts []resolve.Node) resolve.Node {
	old, f := *node.Info(), node.Info()
	*f = resolve.Made(node, parts)
	f.Note, f.HasDice, f.HasCall = old.Note, true, old.HasCall
	return node
}
