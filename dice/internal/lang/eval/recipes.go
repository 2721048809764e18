package eval

import (
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// recipe is what a name stands for if it rolls afresh at each use. Its code is kept, and not just its
// odds, because a real roll walks it again and an unbounded one is redone deeper.
type recipe struct {
	code
	named           bool // by an assignment, and not as an argument
	awaits          bool // it was made from a pending call
	asPool, asTotal calls.Cached
	ranking         string // of the statement that cached those, if it is named
}

// Evaluate returns what a definition's recipe comes to.
func (m *Machine) Evaluate(d *Definition) lazy.Result {
	m.Begin(d.recipe.scope, nil, d.Root)
	return m.follow(d.recipe, nil, AsPool)
}

func (m *Machine) global(n *resolve.Global, s *Scope, w Want) lazy.Result {
	l := s.globals.link(n.Slot)
	switch {
	case l.function != nil:
		return lazy.Of(l.function)
	case l.definition == nil:
		panic(m.undefinedName(n, s))
	case n.Shares != nil && slices.Contains(l.definition.Origins, *n.Shares):
		m.noteShared(n)
	}
	return m.use(l.definition.recipe, n, n.Mention, w)
}

// use evaluates a recipe where a name stands for it.
func (m *Machine) use(r *recipe, name resolve.Node, mention resolve.Mention, w Want) lazy.Result {
	if !mention.Reused && (mention.Shares == nil || m.replay == nil) {
		return m.follow(r, name, w)
	}
	outer := m.BeginTrace()
	result := m.follow(r, name, w)
	own := m.EndTrace(outer)
	if own.Effects&calls.UsedSample != 0 {
		m.replay.mentioned(name)
	}
	if result.Has(lazy.Varies) || m.IsReal && own.Effects&calls.UsedDice != 0 {
		m.noteReuse(name)
	}
	return result
}

func (m *Machine) follow(r *recipe, site resolve.Node, w Want) lazy.Result {
	if r.named && r.ranking != m.ranking {
		r.asPool, r.asTotal, r.ranking = calls.Cached{}, calls.Cached{}, m.ranking
	}
	c := &r.asPool
	if w == AsTotal && !m.IsFresh(c) && !isNeverDice(r.node) {
		c = &r.asTotal
	}
	return m.Remember(c, func() lazy.Result {
		via := m.via
		if m.IsReal && r.named {
			m.via = resolve.Brief(site)
		}
		m.frames = append(m.frames, site)
		result := m.Walk(r.node, r.scope, w)
		m.frames, m.via = m.frames[:len(m.frames)-1], via
		return result
	})
}

// isNeverDice reports whether a node comes to the same for either Want.
func isNeverDice(n resolve.Node) bool {
	switch n.(type) {
	case *resolve.Literal, *resolve.Sum, *resolve.Product, *resolve.Negation, *resolve.Range, *resolve.List, *resolve.Comprehension:
		return true
	}
	return false
}

// Argument evaluates what a plain parameter, or a loop's variable, is given. If that rolls, each use rolls it afresh.
func (m *Machine) Argument(n resolve.Node, s *Scope) (b Binding) {
	m.bindArgument(&b, n, s)
	return b
}

// bindArgument is Argument into an empty binding. Copying one would be a tenth of the time of a call.
func (m *Machine) bindArgument(b *Binding, n resolve.Node, s *Scope) {
	switch n := n.(type) {
	case *resolve.Literal:
		b.result = lazy.Fixed(m.ranked(n, n.Value))
		return
	case *resolve.Local:
		if !n.Reused {
			m.passOn(b, n, s)
			return
		}
	}
	if m.IsReal && !m.probing {
		*b = m.argumentOfRealRoll(n, s)
		return
	}
	outer := m.BeginTrace()
	r := m.Walk(n, s, AsPool)
	own := m.EndTrace(outer)
	if own.Effects&^calls.UsedSample == 0 && (own.Effects == 0 || r.IsFixed()) {
		b.result, b.inherits = r, inheritedFrom(r)
		if facts := n.Info(); facts.HasDice || facts.HasCall {
			b.origin = computed
		} else {
			b.origin = s.originOf(n)
		}
		return
	}
	made := &recipe{code: code{node: n, scope: s}, awaits: own.Awaits()}
	m.Lend(&made.asPool, r, own)
	*b = Binding{result: r, recipe: made, evaluated: true, inherits: s.inherited(n)}
}

// passOn hands a variable to a parameter as it is.
func (m *Machine) passOn(b *Binding, n *resolve.Local, s *Scope) {
	*b = *s.find(n.Variable)
	if b.recipe != nil && !m.IsReal {
		b.result, b.evaluated = m.Walk(n, s, AsPool), true
	}
}

// reachedDice is how a die ends a probe.
var reachedDice = fault.New(fault.Detour, "this rolls")

// argumentOfRealRoll must draw nothing, so it evaluates the argument only until that comes to a die.
func (m *Machine) argumentOfRealRoll(n resolve.Node, s *Scope) (b Binding) {
	m.probing = true
	if !m.Attempt(reachedDice, func() { b = m.Argument(n, s) }) {
		b = Binding{recipe: &recipe{code: code{node: n, scope: s}}}
	}
	m.probing = false
	return b
}

func (m *Machine) undefinedName(n *resolve.Global, s *Scope) *fault.Fault {
	var own, builtins []string
	for ; s.variable != nil; s = s.parent {
		own = append(own, s.variable.Name)
	}
	for _, builtin := range m.session.builtins {
		builtins = append(builtins, builtin.Name)
	}
	return advice.Undefined(n, append(own, slices.Sorted(maps.Keys(m.session.defined))...), builtins, m.session.Lookup(n.Name) != nil)
}
