package eval

import (
	"math/rand/v2"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// host is the walk, as compiled code asks things of it.
type host struct{ m *Machine }

// evaluatedParts are the parts of a node that have been evaluated already, in one scope.
type evaluatedParts struct {
	scope *Scope
	parts map[resolve.Node]lazy.Result
}

func (h host) Ranked(n resolve.Node, v value.Value) value.Value { return h.m.ranked(n, v) }

func (h host) MayRank(n resolve.Node) bool {
	_, may := h.m.scales[resolve.Original(n)]
	return may
}

func (h host) Constant(names compile.Names, slot int) (t compile.Thing, ok bool) {
	r := names.(*linkage).link(slot).definition.recipe
	t.Value, ok = h.m.State.Constant(&r.asPool)
	return t, ok && r.ranking == h.m.ranking && compile.Suits(t.Value)
}

func (h host) Play(c compile.Closure, parts []compile.Given, w compile.Want, dice rand.Source) (t compile.Thing) {
	m, outer := h.m, h.m.state
	refuse(m.Catch(func() {
		m.setRoller(roller.From(m.Budget, dice))
		m.probing, m.at = false, c.Node
		m.evaluated = &evaluatedParts{m.scopeOf(c), map[resolve.Node]lazy.Result{}}
		for _, part := range parts {
			m.evaluated.parts[part.Part] = m.bindingOf(part.Thing).result
		}
		r := m.Walk(c.Node, m.evaluated.scope, w == compile.Total)
		if w == compile.Total {
			r = m.AddUp(r, c.Node)
		}
		t = m.thingOf(bindResult(r))
	}))
	m.state = outer
	return t
}

func (h host) Odds(c compile.Closure, w compile.Want, allowance float64) (odds *dist.Dist) {
	const mostCases, depth = 5000, 110
	m, outer := h.m, h.m.state
	m.setRoller(nil)
	if m.probing, m.evaluated = false, nil; !m.isPlaying {
		m.Precision.Depth = depth
	}
	m.TryQuietly(allowance, func() {
		r := m.Walk(c.Node, m.scopeOf(c), w == compile.Total)
		if _, isDice := r.Form().(*lazy.Dice); w == compile.Total || isDice && w&compile.AddedUp != 0 {
			r = m.AddUp(r, c.Node)
		} else if w&compile.Fixed != 0 {
			r = m.RollFields(r, AsPool)
		}
		if r.Has(lazy.Unrolled|lazy.Callable) || r.Has(lazy.Open) && m.isPlaying || r.Has(lazy.Plural) && w != compile.Total && r.CountCases(m.Budget) > mostCases {
			return
		}
		odds = r.Outcomes(m.Budget)
	})
	m.state = outer
	return odds
}

func (h host) Try(allowance float64, work func()) (done bool) {
	if stopped := h.m.Catch(func() { done = h.m.TryQuietly(allowance, work) }); stopped != nil && stopped.Kind != fault.Detour {
		panic(stopped)
	}
	return done
}

func (h host) Answer(c compile.Closure, roll resolve.Node, odds *decimal.Odds) (t compile.Thing) {
	m, outer := h.m, h.m.state
	refuse(m.Catch(func() {
		m.evaluated = &evaluatedParts{m.scopeOf(c), map[resolve.Node]lazy.Result{roll: m.InDecimals(odds)}}
		m.Digits = decimal.Digits + 1
		if call := c.Node.(*resolve.Call); odds.Slack != nil && odds.IsYesNo() && m.QuestionAsked(call, m.evaluated.scope) == "P" {
			t.Value = value.Chance(odds.Chance())
		} else {
			t = m.thingOf(bindResult(m.dispatch(call, m.evaluated.scope, AsTotal)))
		}
	}))
	m.state = outer
	return t
}

func (m *Machine) scopeOf(c compile.Closure) *Scope {
	s := &Scope{globals: c.Names.(*linkage)}
	for i, v := range c.Info().Locals {
		s = s.With(v, m.bindingOf(c.Locals[i]))
	}
	return s
}

func (m *Machine) bindingOf(t compile.Thing) Binding {
	m.Budget.Charge(50)
	switch {
	case t.Recipe != nil:
		return Binding{recipe: &recipe{code: code{node: t.Recipe.Node, scope: m.scopeOf(*t.Recipe)}}}
	case t.Function != nil:
		return bindResult(m.Walk(t.Function.Node, m.scopeOf(*t.Function), AsPool))
	case t.Relation != 0:
		return bindResult(lazy.Of(&lazy.HalfComparison{Relation: t.Relation, Operand: lazy.Fixed(t.Value)}))
	case t.Items == nil:
		return Bind(t.Value)
	}
	parts, items := make([]Binding, len(t.Items)), make([]lazy.Result, len(t.Items))
	for i, item := range t.Items {
		parts[i] = m.bindingOf(item)
		items[i] = parts[i].result
	}
	if t.Fields != nil {
		return bindResult(newRecord(&resolve.Shape{Fields: t.Fields}, parts))
	}
	return bindResult(lazy.FromItems(items))
}

func (m *Machine) closureOf(n resolve.Node, s *Scope) *compile.Closure {
	c := &compile.Closure{Node: n, Names: s.globals}
	for _, v := range n.Info().Locals {
		c.Locals = append(c.Locals, m.thingOf(*s.find(v)))
	}
	return c
}

func (m *Machine) thingOf(b Binding) (t compile.Thing) {
	m.Budget.Charge(50)
	if b.recipe != nil {
		return compile.Thing{Recipe: m.closureOf(b.recipe.node, b.recipe.scope)}
	}
	v, isFixed := b.result.Value()
	if b.result.Has(lazy.Varies | lazy.Held | lazy.Open) {
		panic(fault.Mistakef("a sample cannot be played for each case of another roll").Hintf("put the whole inside: simulate(let … in …)"))
	}
	switch f := b.result.Form().(type) {
	case *record:
		t.Fields = f.Fields
		for _, field := range f.fields {
			t.Items = append(t.Items, m.thingOf(field))
		}
	case *lazy.List:
		for _, item := range f.Items {
			t.Items = append(t.Items, m.thingOf(bindResult(item)))
		}
	case *lazy.HalfComparison:
		t.Relation, t.Value = f.Relation, m.thingOf(bindResult(f.Operand)).Value
	case *lazy.Function:
		if own, ok := f.Callee.(*closure); ok {
			t.Function = m.closureOf(own.node, own.scope)
			break
		}
		none := NewNames(m.session.builtins, m.session.builtin)
		statements, _ := syntax.Parse(&source.File{Text: f.Callee.(*Builtin).Name})
		name := resolve.Alone(statements[0].(*syntax.Show).Items[0].Value, none)
		t.Function = m.closureOf(name.Root, none.Scope(name.Program))
	default:
		if t.Value = v; !isFixed {
			t.Value, _ = b.result.Outcomes(m.Budget).Fixed()
		}
	}
	return t
}
