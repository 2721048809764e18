package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// flowOfCode is the flow of some code, for one set of inputs that roll.
type flowOfCode struct {
	want    Want
	rolling uint64
	flow    flow
}

// flow returns that for a frame that starts with these inputs.
func (c *code) flow(want Want, inputs []word) flow {
	var rolling uint64
	if marksAndTags(inputs)&needsCare != 0 {
		for i, input := range inputs {
			if input&needsCare != 0 && c.program.rollsWhenUsed(input) {
				rolling |= 1 << min(i, 63)
			}
		}
	}
	for i := range c.flows {
		if known := &c.flows[i]; known.want == want && known.rolling == rolling {
			return known.flow
		}
	}
	made := c.newCompiler()
	made.rolling, made.flows = map[*resolve.Variable]bool{}, map[wantedNode]flow{}
	variables, root := c.inputs()
	for i, v := range variables {
		made.rolling[v] = rolling>>min(i, 63)&1 != 0
	}
	inner := made.flow(root, want)
	cost := 5 + made.nodes
	own := func(f *frame, then word) decimal.Node {
		f.work += cost
		return inner(f, then)
	}
	c.flows = append(c.flows, flowOfCode{want, rolling, own})
	return own
}

// enter runs the flow of some code in the next frame, which is to start with some inputs and then others.
func (f *frame) enter(c *code, want Want, then word, given word, isGiven bool, held []word) decimal.Node {
	next, n := f.next(), 0
	if isGiven {
		next.slots[0], n = given, 1
	}
	n += copy(next.slots[n:], held)
	return c.flow(want, next.slots[:n])(next, then)
}

type wantedNode struct {
	resolve.Node
	Want
}

func (c *compiler) flow(n resolve.Node, want Want) flow {
	key, used := wantedNode{n, want}, c.used
	if c.flows[key] == nil {
		if c.depth++; c.depth > deepest/2 && c.mayRoll(n) {
			// It goes on in a frame of its own.
			c.flows[key] = c.entering(n, want)
		} else {
			c.flows[key] = c.newFlow(n, want)
		}
		c.used, c.depth = used, c.depth-1
	}
	return c.flows[key]
}

// entering makes the flow of a node as code of its own.
func (c *compiler) entering(n resolve.Node, want Want) flow {
	own, read := c.codeOf(namedNode{n, c.names}), c.closure(n, recipeTag)
	return func(f *frame, then word) decimal.Node { return f.enter(own, want, then, 0, false, f.parts(read(f))) }
}

func (c *compiler) newFlow(n resolve.Node, want Want) flow {
	if !c.mayRoll(n) {
		s := c.withFields(n, want)
		return func(f *frame, then word) decimal.Node { return f.resume(then, s(f)) }
	}
	var rolled flow
	isStaged := c.tiesOf(n)&staged != 0
	if isStaged || len(n.Info().Locals) > 0 || c.solver.cutsAll {
		rolled = c.cut(n, want)
	}
	switch {
	case rolled == nil:
		rolled = drawing(c.tableOf(n, want, false), nil)
	case !isStaged && c.merges(n):
		rolled = drawing(c.tableOf(n, want, true), rolled)
	}
	if isStaged || n.Info().HasDice {
		return rolled
	}
	// What only names dice, as in heroes[i].ac, may never come to one.
	plain := unlessItRolls(c.withFields(n, want), func(*frame) word { return omitted })
	return func(f *frame, then word) decimal.Node {
		if w := plain(f); w != omitted {
			return f.resume(then, w)
		}
		return rolled(f, then)
	}
}

// unlessItRolls takes one step until that first comes to a die, and the other from then on.
func unlessItRolls(plain, otherwise step) step {
	hasRolled := false
	try := func(f *frame) word {
		s, stack, expanding := f.solver, len(f.stack), f.solver.expanding
		defer func() {
			// Any other fault passes untouched, since throwing it again from deep in a stack takes long.
			if s.hasDrawn && s.expanding == expanding {
				_ = recover()
				hasRolled, s.hasDrawn, f.stack = true, false, f.stack[:stack]
			}
		}()
		return plain(f)
	}
	return func(f *frame) word {
		if !hasRolled {
			if w := try(f); !hasRolled {
				return w
			}
		}
		return otherwise(f)
	}
}

// merges reports whether a node's table is likely to be far smaller than all the ways through it.
func (c *compiler) merges(n resolve.Node) bool {
	switch n.(type) {
	case *resolve.Call, *resolve.Let, *resolve.Field, *resolve.Index:
		return true
	case *resolve.Sum, *resolve.Product, *resolve.Comparison, *resolve.Logic:
		parts := n.Info().Parts
		return slices.ContainsFunc(parts[1+slices.IndexFunc(parts, c.mayRoll):], c.mayRoll)
	}
	return false
}

// after makes the flow of a node that goes on from one roll inside it.
func (c *compiler) after(n, roll resolve.Node, rollWant, want Want) flow {
	if advice.HandAsList(roll, c.scope()) != nil || advice.SiftedAsTotal(roll, c.scope()) != nil {
		return nil
	}
	result := resolve.Holding(roll)
	rest, inputs := c.abstracted(n, map[resolve.Node]resolve.Node{roll: result})
	function := &resolve.Lambda{Facts: resolve.Made(n, []resolve.Node{rest}, result.Variable), Parameters: []resolve.Parameter{{Variable: result.Variable}}, Body: rest}
	own, held := c.codeOf(namedNode{function, c.names}), inputs(function)
	header := c.solver.addStage(stage{run: func(f *frame, held []word, _, given word) decimal.Node {
		return f.enter(own, want, held[len(held)-1], given, true, held[:len(held)-1])
	}}, len(held))
	goOn := func(f *frame, then word) word {
		mark := len(f.stack)
		for _, input := range held {
			f.push(input.get(f))
		}
		return f.continuation(header, f.gathered(mark), then)
	}
	var first flow
	switch _, isDice := roll.(*resolve.Dice); {
	case c.tiesOf(roll)&staged != 0:
		first = c.subgame(roll, rollWant)
	case rollWant&AddedUp == 0 && (isDice || c.cut(roll, rollWant) == nil) && !holdsRetry(n):
		// The walk can hold dice that fall in too many ways to list.
		table, whole, site := c.tableOf(roll, rollWant, false), drawing(c.tableOf(n, want, false), nil), &drawSite{}
		if roll.Info().HasDice {
			return func(f *frame, then word) decimal.Node {
				if t := table(f); t != nil {
					return f.drawFrom(site, t, goOn(f, then))
				}
				return whole(f, then)
			}
		}
		fallthrough
	default:
		first = c.flow(roll, rollWant)
	}
	return func(f *frame, then word) decimal.Node { return first(f, goOn(f, then)) }
}

// abstracted returns a node in which the parts that cannot roll are variables, so that it reads no more of a state than it needs.
// Inputs gives the operands for the Locals of that, or of a function around it.
func (c *compiler) abstracted(n resolve.Node, replaced map[resolve.Node]resolve.Node) (rest resolve.Node, inputs func(resolve.Node) []*operand) {
	parts, paths := map[*resolve.Variable]*operand{}, map[string]*resolve.Local{}
	var visit func(part resolve.Node, isGuarded bool)
	visit = func(part resolve.Node, isGuarded bool) {
		facts := part.Info()
		_, isLocal := part.(*resolve.Local)
		if isLocal || replaced[part] != nil || len(facts.Locals) == 0 {
			return
		}
		_, isFunction := part.(*resolve.Lambda)
		root, path := resolve.PathOf(part)
		variable, isPath := root.(*resolve.Local)
		isOutside := !slices.ContainsFunc(facts.Locals, func(v *resolve.Variable) bool { return !n.Info().Reads(v) })
		switch {
		case part == n || isFunction || !isOutside || isGuarded && !isPath || c.mayRoll(part):
			for i, inner := range facts.Parts {
				visit(inner, isGuarded || guards(part, i))
			}
		case isPath:
			key := fmt.Sprintf("%p%s", variable.Variable, path)
			if paths[key] == nil {
				paths[key] = resolve.Holding(part)
				parts[paths[key].Variable] = &operand{step: c.leniently(part, variable)}
			}
			replaced[part] = paths[key]
		default:
			own := resolve.Holding(part)
			replaced[part], parts[own.Variable] = own, c.operand(part, AsIs)
		}
	}
	visit(n, false)
	return resolve.Replaced(n, replaced), func(reader resolve.Node) (all []*operand) {
		for _, v := range reader.Info().Locals {
			all = append(all, cmp.Or(parts[v], &operand{slot: c.variables[v], mask: ^word(0)}))
		}
		return all
	}
}

// guards reports whether one of a node's parts may go unevaluated.
func guards(n resolve.Node, part int) bool {
	switch n := n.(type) {
	case *resolve.If, *resolve.Logic, *resolve.Comprehension:
		return part > 0
	case *resolve.Let:
		return n.Given != nil
	case *resolve.Lambda:
		return true
	case *resolve.List:
		return slices.ContainsFunc(n.Repeats, func(count resolve.Node) bool { return count != nil })
	}
	return false
}

// leniently takes fields that a variable may lack where they go unused. Then it gives a recipe, which fails only if it is used.
func (c *compiler) leniently(path resolve.Node, variable *resolve.Local) step {
	var placers []*placer
	mayRank := false
	for n := path; n != variable; n = n.(*resolve.Field).Record {
		placers, mayRank = slices.Insert(placers, 0, newPlacer(n.(*resolve.Field).Key.Name)), mayRank || c.host.MayRank(n)
	}
	at, plain, recipe := c.variables[variable.Variable], c.node(path, AsIs), c.closure(path, recipeTag)
	return func(f *frame) word {
		w := f.get(at)
		for _, p := range placers {
			if !p.finds(f, w) {
				return recipe(f)
			}
			w = f.item(w, p.place)
		}
		if mayRank {
			return plain(f)
		}
		return w
	}
}
