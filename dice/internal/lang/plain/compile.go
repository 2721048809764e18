package plain

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Each part of what cannot be compiled is tried in its turn, so a try must be short. Code also has no stack of its own.
const mostNodes, mostDepth = 400, 24

type compiler struct {
	builtins     Builtins
	variables    map[*resolve.Variable]int // their slots
	globals      []int
	locals       int
	slots        int
	nodes, depth int
	failed       bool
}

// Compile returns nil unless there is a step for every node in n.
func Compile(n resolve.Node, builtins Builtins) *Code {
	facts := n.Info()
	if facts.HasDice || len(facts.Locals)+len(facts.Globals) > mostNodes {
		return nil
	}
	c := compiler{builtins: builtins, variables: map[*resolve.Variable]int{}, locals: len(facts.Locals)}
	for _, v := range facts.Locals {
		c.variables[v] = c.reserve(1)
	}
	c.reserve(len(facts.Globals))
	root := c.node(n)
	if c.failed {
		return nil
	}
	return &Code{Slots: c.slots, Globals: c.globals, cost: 20 + 5*c.nodes, root: root}
}

// reserve returns the first of so many new slots.
func (c *compiler) reserve(n int) int {
	c.slots += n
	return c.slots - n
}

func (c *compiler) fail() step {
	c.failed = true
	return nil
}

func (c *compiler) each(nodes []resolve.Node) (steps []step) {
	for i := 0; i < len(nodes) && !c.failed; i++ {
		steps = append(steps, c.node(nodes[i]))
	}
	return steps
}

func (c *compiler) node(n resolve.Node) step {
	c.nodes++
	if c.failed || c.nodes > mostNodes || c.depth == mostDepth || n.Info().Note.Text != "" {
		return c.fail()
	}
	c.depth++
	s := c.dispatch(n)
	c.depth--
	if f := n.Info(); len(f.Parts) > 0 && len(f.Locals)+len(f.Globals) == 0 {
		return once(s)
	}
	return s
}

func (c *compiler) dispatch(n resolve.Node) step {
	switch n := n.(type) {
	case *resolve.Literal:
		if !n.Percent {
			return constant(n.Value)
		}
	case *resolve.Local:
		return read(c.variables[n.Variable])
	case *resolve.Global:
		if !slices.Contains(c.globals, n.Slot) {
			c.globals = append(c.globals, n.Slot)
		}
		return read(c.locals + slices.Index(c.globals, n.Slot))
	case *resolve.Sum:
		return sum(c.each(n.Operands), n.Operators)
	case *resolve.Product:
		if !slices.ContainsFunc(n.Operators, leavesWholeNumbers) {
			return product(c.each(n.Operands), n.Operators)
		}
	case *resolve.Negation:
		return negation(c.node(n.Operand), n.Plus)
	case *resolve.Comparison:
		return comparison(c.each(n.Operands), n.Relations)
	case *resolve.Logic:
		return logic(c.each(n.Operands), n.Or)
	case *resolve.Not:
		return not(c.node(n.Operand))
	case *resolve.If:
		return conditional(c.each(n.Conditions), c.each(n.Results))
	case *resolve.Let:
		if n.Given == nil {
			return c.let(n)
		}
	case *resolve.List:
		isRepeated := func(count resolve.Node) bool { return count != nil }
		if !slices.ContainsFunc(n.Repeats, isRepeated) {
			return c.list(n)
		}
	case *resolve.Index:
		if !n.ToEnd {
			return index(c.node(n.List), c.node(n.Position))
		}
	case *resolve.Record:
		return record(n.Fields, c.each(n.Values))
	case *resolve.Field:
		return field(c.node(n.Record), n.Key.Name)
	case *resolve.Call:
		if function := c.builtins(n); function != nil {
			return call(function, c.each(n.Arguments), c.reserve(len(n.Arguments)))
		}
	}
	return c.fail()
}

func (c *compiler) list(n *resolve.List) step {
	elements := c.each(n.Elements)
	for i, element := range elements {
		if _, isName := n.Elements[i].(*resolve.Local); isName {
			elements[i] = added(element)
		}
	}
	return list(elements)
}

func (c *compiler) let(n *resolve.Let) step {
	var bindings []binding
	for _, b := range n.Bindings {
		bindings = append(bindings, binding{c.node(b.Value), c.slots, len(b.Variables), b.Unpack})
		if c.failed {
			return nil
		}
		for _, v := range b.Variables {
			c.variables[v] = c.reserve(1)
		}
	}
	return let(bindings, c.node(n.Body))
}

func constant(v value.Value) step { return func(*Frame) (value.Value, bool) { return v, true } }

// once keeps the value of a step that reads no name, such as a table to look things up in.
func once(s step) step {
	var v value.Value
	known := false
	return func(f *Frame) (value.Value, bool) {
		if !known {
			v, known = s(f)
		}
		return v, known
	}
}

func read(slot int) step { return func(f *Frame) (value.Value, bool) { return f.Slots[slot], true } }
