package compile

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// The places that play can come back to: calls, rounds of games, and the start of a let with a condition.

// stateOf returns the header of the states that enter some code.
func (s *solver) stateOf(c *code, want Want) word {
	key := wantedCode{c, want}
	if _, known := s.entries[key]; !known {
		variables, _ := c.inputs()
		s.entries[key] = s.addStage(stage{isState: true, run: func(f *frame, held []word, _, _ word) decimal.Node {
			return f.enter(c, want, held[len(held)-1], 0, false, held[:len(held)-1])
		}}, len(variables))
	}
	return s.entries[key]
}

type wantedCode struct {
	*code
	Want
}

func (c *compiler) calling(n *resolve.Call, d namedNode, arguments []resolve.Node, want Want) flow {
	if roll, rollWant := c.firstFixed(d, arguments); roll != nil {
		return c.after(n, roll, rollWant, want)
	}
	callee, at := c.codeOf(d), c.reserveSlots(1)
	enter := func(f *frame) word {
		return word(callee.flow(want, f.slots[:len(arguments)])(f, f.caller.get(at)))
	}
	if c.solver.recurs(d) {
		header := c.solver.stateOf(callee, want)
		enter = func(f *frame) word {
			return word(f.stateNode(f.continuation(header, f.slots[:len(arguments)], f.caller.get(at)), 0))
		}
	}
	call := c.callOf(&body{code: callee, step: enter, memo: memo{pause: math.MaxInt}}, n, 0, false)
	return func(f *frame, then word) decimal.Node {
		f.set(at, then)
		return decimal.Node(call(f))
	}
}

// retry is the start of a let with a condition, to which play goes back if that fails. Its parts are what the let reads.
type retry struct {
	resolve.Facts
	Inputs []resolve.Node
	let    *namedNode
	want   Want
}

func newRetry(n *resolve.Let, names Names, want Want) *retry {
	r := &retry{let: &namedNode{names: names}, want: want}
	for _, v := range n.Locals {
		r.Inputs = append(r.Inputs, resolve.Using(v, n))
	}
	r.Facts = resolve.Made(n, r.Inputs)
	r.let.Node = newLet(n, n.Bindings, newIf(n, []resolve.Node{n.Given}, []resolve.Node{n.Body, r}))
	return r
}

func holdsRetry(n resolve.Node) (found bool) {
	resolve.Visit(n, func(inner resolve.Node) {
		_, isRetry := inner.(*retry)
		found = found || isRetry
	})
	return found
}

func (c *compiler) retrying(n *retry) flow {
	inputs, header := c.each(n.Inputs, AsIs), c.solver.stateOf(c.codeOf(*n.let), n.want)
	return func(f *frame, then word) decimal.Node {
		mark := len(f.stack)
		for _, input := range inputs {
			f.push(input(f))
		}
		return f.stateNode(f.continuation(header, f.gathered(mark), then), 0)
	}
}

// loop is a game. Its continuations hold a count, the number of a list, and what its step and its test read.
type loop struct {
	node       *resolve.Call
	step, done *code // the second is nil if the count ends it
	each, want Want
	isLength   bool
	lists      index // of reduce
	elements   []word
}

func (c *compiler) playing(n *resolve.Call, name string, want Want) flow {
	l := &loop{node: n, want: want, isLength: name == "steps"}
	start, functions, arguments := n.Arguments[0], n.Arguments[1:], 1
	var extent resolve.Node
	switch name {
	case "iterate":
		functions, extent = functions[:1], n.Arguments[2]
	case "reduce":
		start, functions, extent, arguments = n.Arguments[1], n.Arguments[2:], n.Arguments[0], 2
	case "steps":
		want = Total
	}
	switch l.each = c.wantOfStates(want, functions...); {
	case extent != nil && c.mayRoll(extent) && name == "reduce":
		return nil
	case extent != nil && c.mayRoll(extent):
		return c.after(n, extent, Total, l.want)
	case c.mayRoll(start):
		return c.after(n, start, l.each, l.want)
	}
	var read []*resolve.Variable
	for i, function := range functions {
		own := c.codeOf(namedNode{c.written(function, arguments), c.names})
		if read = append(read, own.Info().Locals...); i == 0 {
			l.step = own
		} else {
			l.done = own
		}
	}
	slots := make([]slot, len(read))
	for i, v := range read {
		slots[i] = c.variables[v]
	}
	header, first, size := c.solver.addStage(stage{isState: true, run: l.round}, 2+len(read)), c.node(start, l.each), func(*frame) word { return 0 }
	if name == "reduce" {
		size = c.listed(extent, AddedUp)
	} else if extent != nil {
		size = c.node(extent, Total)
	}
	begin := func(f *frame, then word) decimal.Node {
		state, count, list := f.state(first(f), n), size(f), 0
		if name == "reduce" {
			count, list = whole(int64(count.len())), l.listNumber(f, count)
		}
		mark, steps := len(f.stack), f.count(count, "the number of steps", n)
		if steps > mostTries {
			panic(giveUp)
		}
		f.stack = append(f.stack, whole(int64(steps)), whole(int64(list)))
		for _, at := range slots {
			f.push(f.get(at))
		}
		k := f.continuation(header, f.gathered(mark), then)
		return f.stateNode(k, f.withCounters(n, state, then))
	}
	if !l.isLength {
		return begin
	}
	return c.lengths(n, begin)
}

func (l *loop) listNumber(f *frame, list word) int {
	if list.tag() != listTag {
		panic(giveUp)
	}
	key, met := f.solver.keyOf(list, 0, false)
	if met.counters != 0 { // no state would show them
		panic(f.solver.dropCounter(bits.TrailingZeros64(met.counters)))
	}
	id := l.lists.find(key)
	if id < 0 {
		id, l.elements = l.lists.add(key), append(l.elements, f.keep(list))
	}
	return id
}

// round ends a game at a state, or takes one more step.
func (l *loop) round(f *frame, held []word, self, state word) decimal.Node {
	s, then, left, next := f.solver, held[len(held)-1], held[0].int(), f.next()
	ofStep, ofDone := held[2:2+len(l.step.Info().Locals)], held[2+len(l.step.Info().Locals):len(held)-1]
	state = f.state(state, l.node)
	isDone := left == 0
	if l.done != nil {
		next.slots[0] = state
		copy(next.slots[1:], ofDone)
		isDone = f.isTrue(f.invoke(l.done.body(Total), l.node), l.node, nil)
	}
	switch {
	case isDone && l.isLength:
		return f.resume(then, 0)
	case isDone:
		return f.resume(then, f.settled(state, l.want, l.node))
	case l.done == nil:
		self = f.copied(self)
		f.parts(self)[0] = whole(left - 1)
	}
	inputs := append(next.slots[:0], state)
	if l.elements != nil {
		list := l.elements[held[1].int()]
		inputs = append(inputs, f.item(list, list.len()-int(left)))
	}
	n := l.step.flow(l.each, append(inputs, ofStep...))(next, self)
	switch {
	case !l.isLength:
		return n
	case s.endOf(then).kind == meanEnd:
		n = f.sumOf([]addend{{s.outcomeOf(whole(1)), whole(1)}, {n, whole(1)}})
	default:
		n = s.Add(decimal.NextRound, n)
	}
	s.unused = n
	return n
}

// lengths is the flow of steps, given that of its game. Unless only the mean matters, it draws from the table of the rounds.
func (c *compiler) lengths(n *resolve.Call, begin flow) flow {
	tables, site := map[decimal.Node]*chances{}, &drawSite{}
	return func(f *frame, then word) decimal.Node {
		s := f.solver
		if s.endOf(then).kind == meanEnd {
			return begin(f, then)
		}
		root := begin(f, s.end(lengthEnd, nil))
		if tables[root] == nil {
			s.explore(root, false)
			tables[root] = f.chancesOf(s.Lengths(root), Total, n)
			s.addCost(root)
		}
		return f.drawFrom(site, tables[root], then)
	}
}

// subgame is the flow of a game whose result is worked on further. It is played anew for each continuation, unless it has a table.
func (c *compiler) subgame(n resolve.Node, want Want) flow {
	played, table, site := c.flow(n, want), c.tableOf(n, want, true), &drawSite{}
	var first []word
	var solved *chances
	return func(f *frame, then word) decimal.Node {
		s := f.solver
		key, _ := s.keyOf(then, 0, false)
		if first == nil {
			first = slices.Clone(key)
		}
		if s.expanding == 0 && slices.Equal(first, key) {
			return played(f, then)
		}
		t := cmp.Or(solved, table(f))
		if t == nil && len(n.Info().Locals) > 0 {
			return played(f, then)
		}
		if t == nil {
			solved = f.chancesOf(s.oddsOf(played(f, s.end(outcomeEnd, nil))), want, n)
			t = solved
		}
		return f.drawFrom(site, t, then)
	}
}
