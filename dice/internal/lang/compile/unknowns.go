package compile

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// A mean inside a rule is a node of the graph, and so is a call of a function that comes back through one. Sums, multiples, least and
// greatest of such unknowns are further nodes. Anything else needs the value, which is then solved for on the spot.

func (f *frame) unknown(n decimal.Node) word {
	f.solver.unused = -1
	address, room := f.reserve(1)
	room[0] = whole(int64(n))
	return header(unknownTag, 0, 1) | address
}

func (p *Program) nodeOf(unknown word) decimal.Node { return decimal.Node(p.item(unknown, 0).int()) }

// later returns the step of a function that is taken for a number, given that of its body.
func (s *solver) later(c *code, body step, cost int) step {
	variables, _ := c.inputs()
	end := endKey{numberEnd, c.Node}
	header := s.addStage(stage{isState: true, run: func(f *frame, held []word, _, _ word) decimal.Node {
		next := f.next()
		copy(next.slots[:], held)
		f.spend(cost)
		return f.finish(end, f.settled(body(next), Total, c.Node))
	}}, len(variables))
	return func(f *frame) word {
		return f.unknown(f.stateNode(f.continuation(header, f.slots[:len(variables)], 0), 0))
	}
}

func (c *compiler) question(n *resolve.Call, name string, want Want) step {
	s, roll := c.solver, n.Arguments[0]
	own, read, walk := c.codeOf(namedNode{roll, c.names}), c.closure(roll, recipeTag), c.walked(n, want)
	ties, names, all := c.tiesOf(roll), c.names, c.closure(n, recipeTag)
	isSifted := advice.SiftedAsTotal(roll, c.scope()) != nil
	if own.lambda != nil || isSifted {
		return walk
	}
	kind, owner := outcomeEnd, resolve.Node(nil)
	if ties&loops != 0 { // it may have counters of its own
		owner = resolve.Original(n)
	}
	if name == "mean" && !s.noNumbers[owner] {
		kind = meanEnd
	}
	inner := s.end(meanEnd, nil)
	if name == "P" {
		inner = s.end(chanceEnd, nil)
	}
	return func(f *frame) word {
		switch {
		case s.expanding > 0 && (ties&asksBack == 0 || name != "mean" && name != "P"):
			return walk(f)
		case s.expanding > 0:
			return f.unknown(f.enter(own, Total, inner, 0, false, f.parts(read(f))))
		}
		root := f.enter(own, Total, s.end(kind, owner), 0, false, f.parts(read(f)))
		if kind == meanEnd {
			return f.fromValue(s.valueOf(root))
		}
		return f.fromThing(f.host.Answer(Closure{n, names, f.toThings(f.parts(all(f)))}, roll, s.oddsOf(root)))
	}
}

// addend is a node times a number.
type addend struct {
	node   decimal.Node
	factor word
}

// sums are the rules of the nodes that arithmetic has made.
type sums struct {
	index
	rules   []decimal.RuleID
	factors map[*float64][]word // by the first of a rule's
	at      []addend
}

func (f *frame) sumOf(addends []addend) decimal.Node {
	s, key := f.solver, f.key[:0]
	for _, a := range addends {
		key = f.appendKey(key, a.factor)
	}
	f.key = key
	f.spend(20 + 4*len(key))
	id := s.sums.find(key)
	if id < 0 {
		id, s.sums.rules = s.sums.add(key), append(s.sums.rules, f.sumRule(slices.Clone(key)))
	}
	row := s.AddRow(len(addends))
	for i, a := range addends {
		s.Targets(row, len(addends))[i] = a.node
	}
	return s.AddNode(s.sums.rules[id], row)
}

func (f *frame) sumRule(factors []word) decimal.RuleID {
	r := decimal.Rule{Kind: decimal.Sum, Exact: func(place int) *big.Rat { return f.toValue(factors[place]).Rat() }}
	for _, factor := range factors {
		v := f.toValue(factor)
		x := decimal.BallOf(v)
		if r.Factors = append(r.Factors, x.Mid); x.Radius > 0 {
			r.Error = max(r.Error, x.Radius/math.Abs(x.Mid))
		}
		if !(r.Error < 1e-9) {
			panic(giveUp)
		} else if !v.IsExact() {
			r.Exact = nil
		}
	}
	if f.solver.sums.factors == nil {
		f.solver.sums.factors = map[*float64][]word{}
	}
	f.solver.sums.factors[&r.Factors[0]] = factors
	return f.solver.AddRule(r)
}

// appendAddends multiplies a number or an unknown out.
func (f *frame) appendAddends(all []addend, w, factor word, n resolve.Node) []addend {
	const longest = 32
	s := f.solver
	if w.tag() != unknownTag {
		return append(all, addend{s.outcomeOf(f.operate(syntax.Times, w, factor, n, false)), whole(1)})
	}
	r, targets := s.RuleOf(f.nodeOf(w))
	if r.Kind != decimal.Sum || len(targets) > longest {
		return append(all, addend{f.nodeOf(w), factor})
	}
	for i, own := range s.sums.factors[&r.Factors[0]] {
		all = append(all, addend{targets[i], f.operate(syntax.Times, own, factor, n, false)})
	}
	return all
}

// operateUnsolved is for arithmetic on an unknown or a counter. It fails if that needs its value.
func (f *frame) operateUnsolved(op syntax.Operator, a, b word, n resolve.Node) (word, bool) {
	if a.tag() == counterTag || b.tag() == counterTag {
		return f.addToCounter(op, a, b)
	}
	one, all := whole(1), f.solver.sums.at[:0]
	switch isFirst, isSecond := a.tag() == unknownTag, b.tag() == unknownTag; {
	case !isFirst && !f.isNumber(a) || !isSecond && !f.isNumber(b):
		return 0, false
	case op == syntax.Plus:
		all = f.appendAddends(f.appendAddends(all, a, one, n), b, one, n)
	case op == syntax.Minus:
		all = f.appendAddends(f.appendAddends(all, a, one, n), b, whole(-1), n)
	case op == syntax.Times && !isFirst:
		all = f.appendAddends(all, b, f.operate(op, a, one, n, false), n)
	case (op == syntax.Times || op == syntax.Divide) && !isSecond:
		all = f.appendAddends(all, a, f.operate(op, one, b, n, false), n)
	default:
		return 0, false
	}
	f.solver.sums.at = all
	return f.unknown(f.sumOf(all)), true
}

// bestOf returns the greatest of some numbers, or the least, if one is an unknown.
func (f *frame) bestOf(items []word, lesser bool) (word, bool) {
	isUnknown := func(w word) bool { return w.tag() == unknownTag }
	if !slices.ContainsFunc(items, isUnknown) || slices.ContainsFunc(items, func(w word) bool { return !isUnknown(w) && !f.isNumber(w) }) {
		return 0, false
	}
	s, kind := f.solver, decimal.Greatest
	if lesser {
		kind = decimal.Least
	}
	key, row := [2]int{int(kind), len(items)}, s.AddRow(len(items))
	rule, known := s.choices[key]
	if !known {
		rule = s.AddRule(decimal.Rule{Kind: kind, Factors: slices.Repeat([]float64{1}, len(items))})
		s.choices[key] = rule
	}
	for i, item := range items {
		if isUnknown(item) {
			s.Targets(row, len(items))[i] = f.nodeOf(item)
		} else {
			s.Targets(row, len(items))[i] = s.outcomeOf(f.operate(syntax.Plus, item, 0, nil, false))
		}
	}
	return f.unknown(s.AddNode(rule, row)), true
}

// compareUnknowns fails unless one of two numbers is an unknown, and their bounds show their order.
func (p *Program) compareUnknowns(a, b word) (order int, ok bool) {
	if a.tag() != unknownTag && b.tag() != unknownTag {
		return 0, false
	}
	var nodes [2]decimal.Node
	for i, w := range [...]word{a, b} {
		if w.tag() == unknownTag {
			nodes[i] = p.nodeOf(w)
		} else if p.isNumber(w) {
			nodes[i] = p.solver.outcomeOf(w)
		} else {
			return 0, false
		}
	}
	p.solver.HasDecimals = true
	order, ok = p.solver.Solve(nodes[0]).Compare(p.solver.Solve(nodes[1]))
	return order, ok || nodes[0] == nodes[1]
}
