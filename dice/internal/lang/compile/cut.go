package compile

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// Where a rule is cut: at a roll that is made just once, and before which the rest can wait.

var (
	ofTotals = []string{"abs", "sign", "floor", "ceil", "round", "clamp", "min", "max"}
	// ofFirst look once at their first argument.
	ofFirst = []string{
		"min", "max", "sum", "product", "len", "count", "any", "all", "contains", "sort", "ascending", "descending", "highest", "lowest", "reverse",
		"concat", "filter", "map", "unique", "cancel", "index", "enumerate", "zip", "argmin", "argmax", "largest_set", "longest_run", "sets", "bands",
	}
)

// cut returns nil for a node that only the walk can take.
func (c *compiler) cut(n resolve.Node, want Want) flow {
	switch n := n.(type) {
	case *resolve.Global:
		if d, isDefined := definitionAt(c.names, n.Slot); isDefined && !c.isFunction(n) {
			own := c.codeOf(d)
			return func(f *frame, then word) decimal.Node { return f.enter(own, want, then, 0, false, nil) }
		}
	case *resolve.Local:
		at, otherwise := c.variables[n.Variable], drawing(c.tableOf(n, want, false), nil)
		return func(f *frame, then word) decimal.Node {
			if w := f.get(at); w.tag() == recipeTag {
				return f.enter(f.codes[w.id()], want, then, 0, false, f.parts(w))
			}
			return otherwise(f, then)
		}
	case *retry:
		return c.retrying(n)
	case *resolve.If:
		return c.branching(n, want)
	case *resolve.Logic:
		return c.flow(asBranches(n), want)
	case *resolve.Let:
		if c.solver.uncut[resolve.Original(n)] {
			return nil
		}
		return c.binding(n, want)
	case *resolve.Sum:
		return c.cutArithmetic(n, n, want)
	case *resolve.Product:
		return c.cutArithmetic(n, (*resolve.Sum)(n), want)
	case *resolve.Call:
		if d, arguments := c.defCalled(n); arguments != nil {
			return c.calling(n, d, arguments, want)
		}
		if b := builtinOf(n, c.names); slices.Contains(gameNames, b.Name) && len(n.Arguments) == b.Most && n.Named == nil {
			return c.playing(n, b.Name, want)
		}
	}
	if roll, rollWant := c.firstRoll(n, want); roll != nil {
		return c.after(n, roll, rollWant, want)
	}
	return nil
}

// firstRoll returns an operand that a node evaluates just once and that may roll, or nil.
func (c *compiler) firstRoll(n resolve.Node, want Want) (resolve.Node, Want) {
	parts := n.Info().Parts
	place := slices.IndexFunc(parts, c.mayRoll)
	if place < 0 {
		return nil, AsIs
	}
	roll := parts[place]
	// A name for a table of dice is better picked from than rolled whole.
	isPicked := func() bool {
		root, _ := resolve.PathOf(roll)
		return resolve.NameOf(root) != "" && c.tiesOf(roll)&staged == 0
	}
	switch n := n.(type) {
	case *resolve.Sum, *resolve.Product, *resolve.Negation, *resolve.Comparison, *resolve.Not, *resolve.Range:
		return roll, Total
	case *resolve.Record:
		return roll, want.ofFields()
	case *resolve.List:
		if !guards(n, place) {
			return roll, want.ofFields() | AddedUp
		}
	case *resolve.Field:
		if _, isIndex := roll.(*resolve.Index); !isPicked() && (!isIndex || c.tiesOf(roll)&staged != 0) {
			return roll, FixedTotal
		}
	case *resolve.Index:
		if c.mayRoll(n.Position) {
			return n.Position, Total
		} else if !isPicked() {
			return roll, FixedTotal
		}
	case *resolve.With:
		switch _, isPath := roll.(*resolve.With); {
		case roll == n.Position:
			return roll, Total
		case roll == n.Base:
			return roll, FixedTotal
		case n.Old != nil && roll.Info().Reads(n.Old):
			if inner, innerWant := c.firstRoll(roll, want); isPath && inner != nil && !inner.Info().Reads(n.Old) {
				return inner, innerWant
			}
		case n.Position != nil:
			return roll, want.ofFields() | AddedUp
		default:
			return roll, want.ofFields()
		}
	case *resolve.Call:
		_, isCall := roll.(*resolve.Call)
		switch name := builtinOf(n, c.names).Name; {
		case n.Named != nil || place == 0:
		case slices.Contains(ofTotals, name) && (len(n.Arguments) > 1 || !slices.Contains(ofFirst, name)):
			return roll, Total
		case slices.Contains(ofFirst, name) && place == 1 && (c.tiesOf(roll)&staged != 0 || isCall && builtinOf(roll.(*resolve.Call), c.names).Name == ""):
			return roll, Fixed
		}
	}
	return nil, AsIs
}

// cutArithmetic takes a run of operators one at a time, so that all before the last operand is one value.
func (c *compiler) cutArithmetic(n resolve.Node, run *resolve.Sum, want Want) flow {
	last := len(run.Operands) - 1
	if last > 1 {
		like := func(operands []resolve.Node, operators []syntax.Operator) resolve.Node {
			own := &resolve.Sum{Facts: resolve.Made(n, operands), Operands: operands, Operators: operators}
			if _, isProduct := n.(*resolve.Product); isProduct {
				return (*resolve.Product)(own)
			}
			return own
		}
		return c.flow(like([]resolve.Node{like(run.Operands[:last], run.Operators[:last-1]), run.Operands[last]}, run.Operators[last-1:]), want)
	}
	roll, _ := c.firstRoll(n, want)
	general := c.after(n, roll, Total, want)
	op, rolls := run.Operators[0], [2]bool{c.mayRoll(run.Operands[0]), c.mayRoll(run.Operands[1])}
	if general == nil || c.tiesOf(n)&staged == 0 || op > syntax.Minus && !(op == syntax.Times && rolls[0] != rolls[1] || op == syntax.Divide && !rolls[1]) {
		return general
	}
	// The mean of a sum is the sum of the means. So what a recursion adds to its result needs no continuation.
	scales := op > syntax.Minus || op == syntax.Minus && c.tiesOf(run.Operands[1])&staged != 0
	var means [2]func(f *frame, then word) word
	for i, operand := range run.Operands {
		if rolls[i] {
			own := c.flow(operand, Total)
			means[i] = func(f *frame, then word) word { return f.unknown(own(f, then)) }
		} else {
			own := c.node(operand, Total)
			means[i] = func(f *frame, _ word) word { return own(f) }
		}
	}
	return func(f *frame, then word) decimal.Node {
		// What a counter has paid on the way here could not be scaled any more.
		s, end := f.solver, f.solver.endOf(then)
		if _, isPaying := s.paid[end.owner]; end.kind != meanEnd || isPaying && s.expanding > 0 {
			return general(f, then)
		}
		s.isScaled = s.isScaled || scales && s.expanding > 0
		w := f.operate(op, means[0](f, then), means[1](f, then), n, false)
		return f.finish(endKey{kind: meanEnd}, w)
	}
}

func newIf(place resolve.Node, conditions, results []resolve.Node) resolve.Node {
	if len(conditions) == 0 {
		return results[0]
	}
	return &resolve.If{Facts: resolve.Made(place, slices.Concat(conditions, results)), Conditions: conditions, Results: results}
}

func asBranches(n *resolve.Logic) resolve.Node {
	negated := func(operand resolve.Node) resolve.Node {
		return &resolve.Not{Facts: resolve.Made(operand, []resolve.Node{operand}), Operand: operand}
	}
	var conditions, results []resolve.Node
	for _, operand := range n.Operands {
		if !n.Or {
			operand = negated(operand)
		}
		conditions, results = append(conditions, operand), append(results, &resolve.Literal{Facts: resolve.Made(n, nil), Value: value.Bool(n.Or)})
	}
	return newIf(n, conditions, append(results, &resolve.Literal{Facts: resolve.Made(n, nil), Value: value.Bool(!n.Or)}))
}

func (c *compiler) branching(n *resolve.If, want Want) flow {
	if c.mayRoll(n.Conditions[0]) {
		return c.after(n, n.Conditions[0], Total, want)
	}
	holds, then, otherwise := c.condition(n.Conditions[0]), c.flow(n.Results[0], want), c.flow(newIf(n, n.Conditions[1:], n.Results[1:]), want)
	return func(f *frame, k word) decimal.Node {
		if holds(f) {
			return then(f, k)
		}
		return otherwise(f, k)
	}
}

func newLet(place resolve.Node, bindings []*resolve.Binding, body resolve.Node) resolve.Node {
	if len(bindings) == 0 {
		return body
	}
	var parts []resolve.Node
	for _, b := range bindings {
		parts = append(parts, b.Value)
	}
	return &resolve.Let{Facts: resolve.Made(place, append(parts, body), resolve.VariablesOf(bindings)...), Bindings: bindings, Body: body}
}

func (c *compiler) binding(n *resolve.Let, want Want) flow {
	b := n.Bindings[0]
	own := FixedTotal
	if !b.Unpack {
		own = wantOf(b.Variables[0])
	}
	switch {
	case n.Given != nil && c.tiesOf(n)&staged == 0:
		return nil
	case n.Given != nil:
		return c.retrying(newRetry(n, c.names, want))
	case c.mayRoll(b.Value):
		if summed := c.bySummaries(n); summed != nil && own&AddedUp == 0 {
			return c.flow(summed, want)
		}
		return c.after(n, b.Value, own, want)
	}
	value, first := c.listed(b.Value, own), c.bind(b.Variables...)
	rest := c.flow(newLet(n, n.Bindings[1:], n.Body), want)
	return func(f *frame, then word) decimal.Node {
		if w := value(f); !b.Unpack {
			f.set(first, w)
		} else if !f.unpack(w, first, len(b.Variables)) {
			f.fail(n, advice.NotThatLong(f.describe(w), b))
		}
		return rest(f, then)
	}
}

var summaries = []string{"count", "sum", "len", "any", "all", "contains", "largest_set", "longest_run"}

// bySummaries returns a let that fixes only some numbers about its first dice, if the rest reads no more of them, and else nil.
// Those have a table where the rolls are too many to list.
func (c *compiler) bySummaries(n *resolve.Let) resolve.Node {
	b := n.Bindings[0]
	if b.Unpack || c.tiesOf(b.Value)&staged != 0 {
		return nil
	}
	dice, rest, replaced := b.Variables[0], newLet(n, n.Bindings[1:], n.Body), map[resolve.Node]resolve.Node{}
	numbers := &resolve.Binding{Unpack: true}
	var asked []resolve.Node
	var visit func(part resolve.Node)
	visit = func(part resolve.Node) {
		call, isCall := part.(*resolve.Call)
		isKnown := !slices.ContainsFunc(part.Info().Locals, func(v *resolve.Variable) bool { return v != dice && !n.Reads(v) })
		switch {
		case !part.Info().Reads(dice):
		case isCall && isKnown && slices.Contains(summaries, builtinOf(call, c.names).Name) && !c.mayRoll(call):
			number := resolve.Holding(call)
			replaced[call], asked, numbers.Variables = number, append(asked, call), append(numbers.Variables, number.Variable)
		default:
			for _, inner := range part.Info().Parts {
				visit(inner)
			}
		}
	}
	visit(rest)
	if rest = resolve.Replaced(rest, replaced); len(asked) == 0 || rest.Info().Reads(dice) {
		return nil
	}
	numbers.Value = newLet(n, n.Bindings[:1], &resolve.List{Facts: resolve.Made(n, asked), Elements: asked})
	c.solver.uncut[resolve.Original(numbers.Value)] = true
	return newLet(n, []*resolve.Binding{numbers}, rest)
}
