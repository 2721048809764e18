package compile

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

func (c *compiler) condition(n resolve.Node) check {
	c.nodes++
	c.depth++
	defer func() { c.depth-- }()
	if c.depth < deepest {
		switch n := n.(type) {
		case *resolve.Comparison:
			return c.comparison(n)
		case *resolve.Logic:
			return c.logic(n)
		case *resolve.Not:
			operand := c.condition(n.Operand)
			return func(f *frame) bool { return !operand(f) }
		}
	}
	s := c.node(n, Total)
	return func(f *frame) bool { return f.isTrue(s(f), n, n) }
}

// isTrue refuses a total that is not true or false. Written is nil for what a function has returned.
func (f *frame) isTrue(w word, n, written resolve.Node) bool {
	if w.tag() != truthTag {
		f.refuseVerdict(w, n, written)
	}
	return w == yes
}

func (f *frame) refuseVerdict(w word, n, written resolve.Node) {
	f.fail(n, advice.NotYesNo(f.toValue(w), written))
}

func (c *compiler) logic(n *resolve.Logic) check {
	operands := make([]check, len(n.Operands))
	for i, operand := range n.Operands {
		operands[i] = c.condition(operand)
	}
	or := n.Or
	if first, second := operands[0], operands[1]; len(operands) == 2 {
		return func(f *frame) bool {
			if first(f) == or {
				return or
			}
			return second(f)
		}
	}
	return func(f *frame) bool {
		for _, operand := range operands {
			if operand(f) == or {
				return or
			}
		}
		return !or
	}
}

// holds compares two whole numbers.
func holds(r value.Relation, a, b word) bool {
	x, y, place := a.int(), b.int(), 0
	if x >= y {
		place = 1
	}
	if x > y {
		place = 2
	}
	return r>>place&1 != 0
}

func (c *compiler) comparison(n *resolve.Comparison) check {
	operands, hasPercent := make([]*operand, len(n.Operands)), false
	for i, part := range n.Operands {
		operands[i] = c.operand(part, Total)
		literal, ok := part.(*resolve.Literal)
		hasPercent = hasPercent || ok && literal.Percent
	}
	if left, right, r := operands[0], operands[1], n.Relations[0]; len(operands) == 2 && !hasPercent {
		return func(f *frame) bool {
			a, b := left.get(f), right.get(f)
			if (a | b).isWhole() {
				return holds(r, a, b)
			}
			return f.compare(r, f.settled(a, Total, n.Operands[0]), f.settled(b, Total, n.Operands[1]), n)
		}
	}
	// Every operand is evaluated, even after a link that fails.
	return func(f *frame) bool {
		if hasPercent && f.hasRolled {
			panic(giveUp)
		}
		a, all := f.settled(operands[0].get(f), Total, n), true
		for i, r := range n.Relations {
			b := f.settled(operands[i+1].get(f), Total, n)
			a, all = b, all && f.compare(r, a, b, n)
		}
		return all
	}
}

// compare is given totals.
func (f *frame) compare(r value.Relation, a, b word, n resolve.Node) bool {
	if (a | b).isWhole() {
		return holds(r, a, b)
	}
	if order, ok := compareFractions(a, b); ok {
		return r.Holds(order)
	}
	if r == value.Equal || r == value.NotEqual {
		if same, known := f.areEqual(a, b); known {
			return same == (r == value.Equal)
		}
	}
	if order, ok := f.compareUnknowns(a, b); ok {
		return r.Holds(order)
	}
	return f.isTrue(f.try(n, func() value.Value { return value.Compare(r, f.toValue(a), f.toValue(b)) }), n, nil)
}

// areEqual knows whole numbers, plain words, and lists or like records of those.
func (f *frame) areEqual(a, b word) (same, known bool) {
	switch {
	case (a | b).isWhole():
		return a.int() == b.int(), true
	case a.tag() != b.tag():
		return false, false
	case a.tag() == textTag:
		return a>>32 == b>>32, true
	case a.tag() == listTag && a.len() != b.len():
		return false, true
	case a.tag() != listTag && (a.tag() != recordTag || a.id() != b.id()):
		return false, false
	}
	f.spend(a.stored())
	same = true
	for i, item := range f.parts(a) {
		own, known := f.areEqual(item, f.item(b, i))
		if !known {
			return false, false
		}
		same = same && own
	}
	return same, true
}

func (c *compiler) conditional(n *resolve.If, want Want) step {
	conditions, results, most := make([]check, len(n.Conditions)), make([]*operand, len(n.Results)), 0
	for i, condition := range n.Conditions {
		conditions[i] = c.condition(condition)
	}
	// Only one of the results is work.
	before := c.nodes
	for i, result := range n.Results {
		c.nodes = before
		results[i] = c.operand(result, want)
		most = max(most, c.nodes)
	}
	c.nodes = most
	otherwise := results[len(conditions)]
	if condition, then := conditions[0], results[0]; len(conditions) == 1 {
		return func(f *frame) word {
			if condition(f) {
				return f.settled(then.get(f), want, n)
			}
			return f.settled(otherwise.get(f), want, n)
		}
	}
	return func(f *frame) word {
		result := otherwise
		for i, condition := range conditions {
			if condition(f) {
				result = results[i]
				break
			}
		}
		return f.settled(result.get(f), want, n)
	}
}

func wantOf(v *resolve.Variable) Want {
	if v.OnlyTotal && v.IsRead {
		return FixedTotal
	}
	return Fixed
}

// toFix returns the step of a roll that a variable is to be fixed to.
func (c *compiler) toFix(v *resolve.Variable, n resolve.Node) step {
	if v.IsIndexed {
		return c.listed(n, wantOf(v))
	}
	return c.node(n, wantOf(v))
}

// mostTries is how often one play may go round a loop whose end depends on the dice.
const mostTries = 10_000_000

func (c *compiler) let(n *resolve.Let, want Want) step {
	type binding struct {
		value step
		first slot
		parts *resolve.Binding // nil unless it takes a list apart
	}
	bindings := make([]binding, len(n.Bindings))
	for i, b := range n.Bindings {
		if b.Unpack {
			bindings[i] = binding{value: c.listed(b.Value, FixedTotal), parts: b}
		} else {
			bindings[i].value = c.toFix(b.Variables[0], b.Value)
		}
		bindings[i].first = c.bind(b.Variables...)
	}
	var given check
	if n.Given != nil {
		given = c.condition(n.Given)
	}
	body := c.withFields(n.Body, want)
	if value, at := bindings[0].value, bindings[0].first; len(bindings) == 1 && bindings[0].parts == nil && given == nil {
		return func(f *frame) word {
			f.set(at, value(f))
			return body(f)
		}
	}
	return func(f *frame) word {
		mark, draws := f.mark(), f.draws
		for tries := 1; ; tries++ {
			for i := range bindings {
				b := &bindings[i]
				if w := b.value(f); b.parts == nil {
					f.set(b.first, w)
				} else if !f.unpack(w, b.first, len(b.parts.Variables)) {
					f.fail(n, advice.NotThatLong(f.describe(w), b.parts))
				}
			}
			switch {
			case given == nil || given(f):
				return body(f)
			case f.draws == draws:
				f.fail(n, advice.NeverHolds(n))
			case tries == mostTries:
				f.fail(n.Given, fault.New(fault.Limit, "this condition has not held in 10 million tries").Hintf("give one that the rolls meet more often"))
			}
			f.release(mark)
			f.spend(20 * len(bindings))
		}
	}
}

// unpack fills n slots from a list of that length.
func (f *frame) unpack(w word, first slot, n int) bool {
	if w.tag() != listTag || w.len() != n {
		return false
	}
	for i, item := range f.items(w) {
		f.set(first+slot(i), item)
	}
	return true
}

func (f *frame) describe(w word) string {
	if w&needsCare == 0 || w.tag() == poolTag {
		return f.toValue(w).Describe()
	}
	return map[word]string{listTag: "a list", recordTag: "a record", functionTag: "a function", testTag: "half a comparison"}[w.tag()]
}
