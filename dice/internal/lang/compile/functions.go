package compile

import (
	"maps"
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// code is a node that gets frames of its own: a function, a recipe, or a roll that may have a table.
type code struct {
	namedNode
	program *Program
	id      int
	lambda  *resolve.Lambda // nil unless it is one
	bodies  [Total + 1]*body
	flows   []flowOfCode // for a solver
}

// body is code for one want. Its frame starts with the parameters, and then the variables that it reads from outside.
type body struct {
	code   *code
	want   Want
	inputs int
	step   step // which at first compiles it
	cost   int
	memo
}

func (p *Program) codeOf(n namedNode) *code {
	c := p.byNode[n]
	if c == nil {
		if len(p.codes) == mostIDs || len(n.Info().Locals) > mostSlots {
			panic(tooLarge())
		}
		c = &code{namedNode: n, program: p, id: len(p.codes)}
		c.lambda, _ = n.Node.(*resolve.Lambda)
		p.codes, p.byNode[n] = append(p.codes, c), c
	}
	return c
}

func (c *code) header(tag word) word {
	if tag == recipeTag {
		tag |= hasRecipe
	}
	return header(tag|needsCare, c.id, len(c.Info().Locals))
}

// inputs returns the variables that its frame starts with, and the node that they are for.
func (c *code) inputs() (variables []*resolve.Variable, root resolve.Node) {
	if c.lambda == nil {
		return c.Info().Locals, c.Node
	}
	for _, p := range c.lambda.Parameters {
		variables = append(variables, p.Variable)
	}
	return append(variables, c.Info().Locals...), c.lambda.Body
}

func (c *code) body(want Want) *body {
	if c.bodies[want] == nil {
		variables, _ := c.inputs()
		b := &body{code: c, want: want, inputs: len(variables)}
		b.step = func(f *frame) word {
			f.withWalk(b.compile)
			return b.step(f)
		}
		c.bodies[want] = b
	}
	return c.bodies[want]
}

func (b *body) compile() {
	c := b.code.newCompiler()
	var s step
	// A number that leads back to itself through a question has to be solved for.
	if reach := c.reachOf(b.code.namedNode); !c.isWalked && (c.solver != nil || b.code.lambda == nil || !reach.recurs || reach.traits&(rolls|asks) != asks) {
		if stopped := fault.Catch(func() { s = c.withFields(c.root, b.want) }); stopped != nil && stopped != outOfSlots {
			panic(stopped)
		}
	}
	if s == nil {
		s = c.walked(c.root, b.want)
	}
	if b.step, b.cost = s, 3+c.nodes; c.solver != nil && c.solver.isUnknown(b.code.namedNode) {
		b.step, b.cost, b.pause = c.solver.later(b.code, s, b.cost), 5, math.MaxInt
	}
	c.work, c.saved = c.work+200*c.nodes, c.saved-200*c.nodes // remembering a result would not save this
}

// invoke runs a body, whose inputs are in the next frame.
func (f *frame) invoke(b *body, site resolve.Node) word {
	callee := f.callee
	f.site = site
	f.spend(b.cost)
	if callee.depth >= 32 {
		return callee.runDeep(b)
	}
	if b.pause > 0 {
		b.pause--
		return b.step(callee)
	}
	return callee.runOnce(b)
}

// runDeep goes on with another stack now and then, since Go's has a limit and a browser's is small.
func (f *frame) runDeep(b *body) (w word) {
	budget.SpareStack(4 * f.depth)
	if f.depth%4096 == 0 && f.shared == nil {
		fault.OnNewStack(func() { w = f.runDeeper(b) })
		return w
	}
	return f.runDeeper(b)
}

func (f *frame) runDeeper(b *body) word {
	if b.pause > 0 {
		b.pause--
		return b.step(f)
	}
	return f.runOnce(b)
}

// closure captures what a node reads.
func (c *compiler) closure(n resolve.Node, tag word) step {
	head, read := c.codeOf(namedNode{n, c.names}).header(tag), make([]slot, len(n.Info().Locals))
	for i, v := range n.Info().Locals {
		read[i] = c.variables[v]
	}
	if len(read) == 0 {
		return func(*frame) word { return head | lasting }
	}
	return func(f *frame) word {
		address, room := f.reserve(len(read))
		for i, at := range read {
			room[i] = f.get(at)
		}
		return head | address
	}
}

// force evaluates a recipe.
func (f *frame) force(recipe word, want Want, site resolve.Node) word {
	b := f.codes[recipe.id()].body(want)
	if b.only != nil {
		return b.only.draw(f.Program)
	}
	copy(f.next().slots[:], f.parts(recipe))
	return f.invoke(b, site)
}

// argument returns the step for a parameter or a field: a recipe if the node rolls, and else what it comes to.
func (c *compiler) argument(n resolve.Node) step {
	switch n := n.(type) {
	case *resolve.Local:
		at := c.variables[n.Variable]
		return func(f *frame) word { return f.get(at) }
	case *resolve.Literal, *resolve.Lambda, *resolve.Record:
		return c.node(n, AsIs)
	}
	if c.dice == nil {
		return c.node(n, AsIs)
	}
	if at, isTaken := c.slotOf(n); isTaken {
		return func(f *frame) word { return f.get(at) }
	}
	recipe := c.closure(n, recipeTag)
	if c.rollsNow(n) {
		return recipe
	}
	// Whether it rolls may depend on its variables. If it has drawn nothing, it never would.
	var try step
	if field, ok := n.(*resolve.Field); ok {
		try = c.storedField(field)
	} else {
		try = c.node(n, AsIs)
	}
	if c.solver != nil {
		return unlessItRolls(try, recipe)
	}
	return func(f *frame) word {
		draws := f.draws
		if w := try(f); f.draws == draws {
			return w
		}
		f.draws = draws + 1
		return recipe(f)
	}
}

// rollsNow reports whether a node is likely to draw dice, and not just to name a record that has some.
func (c *compiler) rollsNow(n resolve.Node) bool {
	switch n := n.(type) {
	case *resolve.Field:
		return c.rollsNow(n.Record)
	case *resolve.Index:
		return c.rollsNow(n.List) || c.rollsNow(n.Position)
	case *resolve.Global:
		return false
	}
	return c.traitsOf(n)&rolls != 0
}

func (c *compiler) global(n *resolve.Global, want Want) step {
	d, isDefined := definitionAt(c.names, n.Slot)
	_, isFunction := d.Node.(*resolve.Lambda)
	switch {
	case isFunction:
		w := c.codeOf(d).header(functionTag) | lasting
		return wanted(func(*frame) word { return w }, want, n)
	case !isDefined && c.names.Builtin(n.Slot).Name != "":
		return wanted(c.closure(n, functionTag), want, n)
	case !isDefined:
		return c.walked(n, want)
	case c.dice != nil:
		return c.tabled(c.codeOf(d).body(want), n)
	}
	names := c.names
	return func(f *frame) word {
		thing, isAtHand := f.host.Constant(names, n.Slot)
		if !isAtHand {
			panic(giveUp)
		}
		return f.settled(f.fromThing(thing), want, n)
	}
}

// tabled runs a body that has no inputs.
func (c *compiler) tabled(b *body, site resolve.Node) step {
	return func(f *frame) word {
		switch {
		case b.only != nil:
			return b.only.draw(f.Program)
		case b.isConstant:
			return b.entries[0].result
		}
		f.next()
		return f.invoke(b, site)
	}
}

func (c *compiler) call(n *resolve.Call, want Want) step {
	if n.Equated != nil {
		return c.walked(n, want)
	}
	if name, ok := n.Function.(*resolve.Global); ok {
		if d, isDefined := definitionAt(c.names, name.Slot); !isDefined {
			return c.builtin(n, want)
		} else if _, isFunction := d.Node.(*resolve.Lambda); isFunction {
			return c.callOf(c.codeOf(d).body(want), n, 0, false)
		}
	}
	// The steps for each function that turns up are made when it does.
	function, at := c.node(n.Function, AsIs), c.reserveSlots(1)
	site, walk, calls := *c, c.fallback(n, want, n.Function), map[int]step{}
	site.variables, site.fields = maps.Clone(c.variables), maps.Clone(c.fields)
	return func(f *frame) word {
		w := function(f)
		if w.tag() != functionTag {
			return walk(f, w)
		}
		call := calls[w.id()]
		if call == nil {
			f.withWalk(func() {
				own := site
				if stopped := fault.Catch(func() { call = own.callOf(f.functionFor(w, len(n.Arguments)).body(want), n, at, true) }); stopped == outOfSlots {
					panic(tooLarge())
				} else if stopped != nil {
					panic(stopped)
				}
			})
			calls[w.id()] = call
		}
		f.set(at, w)
		return call(f)
	}
}

type wrapperKey struct {
	function  resolve.Node
	arguments int
}

// wrapper returns a function that only calls another.
func (p *Program) wrapper(function resolve.Node, arguments int) *resolve.Lambda {
	key := wrapperKey{function, arguments}
	if p.wrappers[key] == nil {
		p.wrappers[key] = resolve.Calling(function, arguments)
	}
	return p.wrappers[key]
}

// functionFor returns the code of a function word. That of a built-in depends on the number of arguments.
func (p *Program) functionFor(w word, arguments int) *code {
	c := p.codes[w.id()]
	if c.lambda == nil {
		return p.codeOf(namedNode{p.wrapper(c.Node, arguments), c.names})
	}
	return c
}

// callOf makes a call of a body. If captures is set, the slot holds the function.
func (c *compiler) callOf(b *body, n *resolve.Call, function slot, captures bool) step {
	callee := b.code
	parameters := callee.lambda.Parameters
	nodes, stopped := callee.lambda.Arrange(n)
	if stopped != nil {
		return func(f *frame) word { f.fail(n, stopped); return 0 }
	}
	first, arguments := c.reserveSlots(len(nodes)), make([]*operand, len(nodes))
	for i, argument := range nodes {
		switch _, isLocal := argument.(*resolve.Local); {
		case argument == nil:
			arguments[i] = &operand{constant: omitted}
		case parameters[i].Let:
			arguments[i] = &operand{step: c.toFix(parameters[i].Variable, argument)}
		case isLocal:
			arguments[i] = c.operand(argument, AsIs)
		default:
			arguments[i] = &operand{step: c.argument(argument)}
		}
	}
	var defaults func(*frame)
	if slices.Contains(nodes, nil) {
		defaults = callee.defaults(nodes)
	}
	return func(f *frame) word {
		for i, argument := range arguments {
			f.set(first+slot(i), argument.get(f))
		}
		next := f.next()
		for i := range slot(len(arguments)) {
			next.set(i, f.get(first+i))
		}
		if captures {
			copy(next.slots[len(arguments):], f.parts(f.get(function)))
		}
		if defaults != nil {
			f.site = n
			defaults(next)
		}
		return f.invoke(b, n)
	}
}

// defaults fills in the parameters that have no argument.
func (c *code) defaults(arguments []resolve.Node) func(*frame) {
	var steps []step
	return func(f *frame) {
		budget.SpareStack(4 * f.depth) // a default may call its own function
		if steps == nil {
			f.withWalk(func() {
				own := c.newCompiler()
				made := make([]step, len(arguments))
				for i, p := range c.lambda.Parameters {
					if arguments[i] == nil && p.Let {
						made[i] = own.toFix(p.Variable, p.Default)
					} else if arguments[i] == nil {
						made[i] = own.argument(p.Default)
					}
				}
				steps = made
			})
		}
		for i, s := range steps {
			if s != nil {
				f.set(slot(i), s(f))
			}
		}
	}
}

// inlined is a function that a built-in is given, as steps in the caller's own frame.
type inlined struct {
	first slot // of its parameters
	body  step
	cost  int
}

// written returns a function of just so many plain parameters that does what another does.
func (c *compiler) written(function resolve.Node, arguments int) *resolve.Lambda {
	f, isWritten := function.(*resolve.Lambda)
	if !isWritten || len(f.Parameters) != arguments || slices.ContainsFunc(f.Parameters, func(p resolve.Parameter) bool { return p.Let }) {
		return c.wrapper(function, arguments)
	}
	return f
}

func (c *compiler) inline(function resolve.Node, arguments int, want Want) *inlined {
	f := c.written(function, arguments)
	in, before := &inlined{first: slot(c.used)}, c.nodes
	for _, p := range f.Parameters {
		c.bind(p.Variable)
	}
	in.body = c.withFields(f.Body, want)
	in.cost = 2 + c.nodes - before
	return in
}

func (in *inlined) apply(f *frame, argument word) word {
	f.set(in.first, argument)
	f.spend(in.cost)
	return in.body(f)
}

// lambdaOf returns the text of a function that is written or named in place, or nil.
func (c *compiler) lambdaOf(n resolve.Node) *resolve.Lambda {
	if name, ok := n.(*resolve.Global); ok {
		n = c.names.Definition(name.Slot).Node
	}
	f, _ := n.(*resolve.Lambda)
	return f
}

// isFunction reports whether a node is plainly one.
func (c *compiler) isFunction(n resolve.Node) bool {
	name, isName := n.(*resolve.Global)
	return c.lambdaOf(n) != nil || isName && c.names.Builtin(name.Slot).Name != ""
}
