package compile

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// step evaluates one node, and check one that must be true or false.
type (
	step  func(*frame) word
	check func(*frame) bool
)

// compiler makes the steps of one body.
type compiler struct {
	*Program
	names     Names
	root      resolve.Node
	variables map[*resolve.Variable]slot
	fields    map[variableField]slot
	used      int // slots
	nodes     int // made so far
	depth     int
	rolling   map[*resolve.Variable]bool // those that roll when they are used, as far as a solver's flow goes
	flows     map[wantedNode]flow
	isRounded bool // a fraction here earns no note
}

// deepest is how far the steps of one body nest, so that a browser's stack holds some calls.
const deepest = 60

func (c *code) newCompiler() *compiler {
	variables, root := c.inputs()
	made := &compiler{Program: c.program, names: c.names, root: root, variables: map[*resolve.Variable]slot{}, fields: map[variableField]slot{}}
	if len(variables) > mostSlots {
		panic(tooLarge())
	}
	made.bind(variables...)
	return made
}

var outOfSlots = fault.New(fault.Detour, "this body has too many variables")

// reserveSlots returns the first of n slots, which are free again once the node being made is done.
func (c *compiler) reserveSlots(n int) slot {
	if c.used += n; c.used > mostSlots {
		panic(outOfSlots)
	}
	return slot(c.used - n)
}

func (c *compiler) bind(variables ...*resolve.Variable) slot {
	first := c.reserveSlots(len(variables))
	for i, v := range variables {
		c.variables[v] = first + slot(i)
	}
	return first
}

func (c *compiler) scope() advice.Scope { return advice.Scope{Names: c.names} }

func (c *compiler) traitsOf(n resolve.Node) traits { return c.reachOf(namedNode{n, c.names}).traits }

func (c *compiler) each(nodes []resolve.Node, want Want) []step {
	steps := make([]step, len(nodes))
	for i, n := range nodes {
		steps[i] = c.node(n, want)
	}
	return steps
}

// node returns a step whose result is as wanted.
func (c *compiler) node(n resolve.Node, want Want) step {
	used := c.used
	c.nodes, c.depth = c.nodes+1, c.depth+1
	defer func() { c.used, c.depth = used, c.depth-1 }()
	switch {
	case c.depth > deepest || n.Info().Note.Text != "" && c.dice == nil:
		return c.walked(n, want)
	case c.isConstant(n):
		return c.once(c.dispatch(n, want))
	case c.isClosed(n) && c.tables != nil && !isOneDie(n) && !c.isFunction(n):
		return c.tabled(c.codeOf(namedNode{n, c.names}).body(want), n)
	}
	return c.dispatch(n, want)
}

func (c *compiler) isClosed(n resolve.Node) bool {
	facts := n.Info()
	return len(facts.Locals) == 0 && len(facts.Parts)+len(facts.Globals) > 0 && n != c.root
}

func (c *compiler) isConstant(n resolve.Node) bool { return c.isClosed(n) && c.traitsOf(n)&rolls == 0 }

// once keeps the result of a step that reads no variable, unless it draws dice.
func (c *compiler) once(s step) step {
	var result word
	known := false
	return func(f *frame) word {
		if known {
			return result
		}
		draws := f.draws
		w := s(f)
		if f.draws == draws {
			result, known = f.keep(w), true
		}
		return w
	}
}

func (c *compiler) dispatch(n resolve.Node, want Want) step {
	if at, found := c.slotOf(n); found {
		return func(f *frame) word { return f.settled(f.get(at), want, n) }
	}
	switch n := n.(type) {
	case *resolve.Literal:
		if w, ok := c.literal(n); ok {
			return func(*frame) word { return w }
		}
	case *resolve.Global:
		return c.global(n, want)
	case *resolve.Sum:
		return c.arithmetic(n, n.Operands, n.Operators)
	case *resolve.Product:
		return c.arithmetic(n, n.Operands, n.Operators)
	case *resolve.Negation:
		return c.negation(n)
	case *resolve.Comparison, *resolve.Logic, *resolve.Not:
		holds := c.condition(n)
		return func(f *frame) word { return truth(holds(f)) }
	case *resolve.HalfComparison:
		operand, head := c.node(n.Operand, Total), header(testTag|needsCare, int(n.Relation), 1)
		return wanted(func(f *frame) word { return f.compound(head, []word{operand(f)}) }, want, n)
	case *resolve.If:
		return c.conditional(n, want)
	case *resolve.Let:
		return c.let(n, want)
	case *resolve.Lambda:
		return wanted(c.closure(n, functionTag), want, n)
	case *resolve.Call:
		return c.call(n, want)
	case *resolve.Range:
		return c.rangeOf(n)
	case *resolve.List:
		return c.listOf(n, func(element resolve.Node) step { return c.node(element, want.ofFields()|AddedUp) })
	case *resolve.Comprehension:
		return c.comprehension(n, want)
	case *resolve.Index:
		return c.index(n, want)
	case *resolve.Record:
		return c.record(n, want)
	case *resolve.Field:
		return c.field(n, want)
	case *resolve.With:
		return wanted(c.with(n, want), want, n)
	case *resolve.Dice, *resolve.Group, *resolve.Select, *resolve.Bound, *resolve.Successes, *resolve.Advantage:
		return c.notation(n, want)
	}
	return c.walked(n, want)
}

// literal fails for a word whose scale is in doubt.
func (c *compiler) literal(n *resolve.Literal) (w word, ok bool) {
	ok = fault.Catch(func() { w = c.keep(c.fromValue(c.host.Ranked(n, n.Value))) }) == nil
	return w, ok
}

// wanted makes the result of a step as wanted.
func wanted(s step, want Want, n resolve.Node) step {
	if want == AsIs {
		return s
	}
	return func(f *frame) word { return f.settled(s(f), want, n) }
}

// operand is a step that takes no call if it is a variable or a literal. Its result may still need care.
type operand struct {
	step           step
	mask, constant word
	slot           slot
}

func (o *operand) get(f *frame) word { return o.unless(o.step, f) }

// unless takes the step as a parameter, since only then does Go inline get.
func (o *operand) unless(s step, f *frame) word {
	if s != nil {
		return s(f)
	}
	return f.slots[o.slot%mostSlots]&o.mask | o.constant
}

func (c *compiler) operand(n resolve.Node, want Want) *operand {
	if at, found := c.slotOf(n); found {
		return &operand{slot: at, mask: ^word(0)}
	}
	if n, ok := n.(*resolve.Literal); ok {
		if w, ok := c.literal(n); ok {
			return &operand{constant: w}
		}
	}
	o := &operand{step: c.node(n, want)}
	if c.isConstant(n) {
		first := o.step
		o.step = func(f *frame) word {
			draws := f.draws
			w := first(f)
			if f.draws == draws {
				*o = operand{constant: f.keep(w)}
			}
			return w
		}
	}
	return o
}

// refusingLists fails if a step comes to a list, unless the fault is nil.
func refusingLists(s step, stopped *fault.Fault, n resolve.Node) step {
	if stopped == nil {
		return s
	}
	return func(f *frame) word {
		w := s(f)
		if w.tag() == listTag || w.tag() == poolTag && w.stored() > 0 && f.item(w, 0).tag() == listTag {
			f.fail(n, stopped)
		}
		return w
	}
}

// listed is for a node whose total is to be a list, which that of a hand must not be.
func (c *compiler) listed(n resolve.Node, want Want) step {
	return refusingLists(c.node(n, want), advice.HandAsList(n, c.scope()), n)
}
