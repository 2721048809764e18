package eval

import (
	"encoding/binary"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// defCall is a call of a def, for the table of calls. Every call that a program writes is one.
type defCall struct {
	m          *Machine
	f          *closure
	parameters []Scope
	want       Want
}

func (c *defCall) Function() *resolve.Lambda { return c.f.Lambda }
func (c *defCall) Evaluate() lazy.Result     { return c.m.invoke(c.f, c.parameters, c.want) }
func (c *defCall) Spell() string             { return spellCall(c.f, c.parameters) }

func (c *defCall) Outcomes(r lazy.Result) *dist.Dist {
	return c.m.RollFields(r, c.want).Outcomes(c.m.Budget)
}

func (c *defCall) MayRecurse() bool {
	names := c.f.scope.globals.names
	return names.leadsToRecursion(names.Lookup(c.f.Def))
}

func (c *defCall) Key() []byte {
	key := c.m.beginKey(c.f.Lambda, c.f.scope, c.want)
	for i := range c.parameters {
		// A real roll has not looked at its recipes, so a call may come back to them and still end.
		if c.m.IsReal && c.parameters[i].recipe != nil {
			return nil
		}
		key = c.m.appendKey(key, &c.parameters[i].Binding)
	}
	c.m.keys.buffer = key
	return key
}

// beginKey spells a node, the names that it sees, and what else its result depends on.
func (m *Machine) beginKey(n resolve.Node, s *Scope, w Want) []byte {
	mode := byte(0)
	if w == AsTotal {
		mode = 1
	}
	if m.IsReal {
		mode += 2
	}
	return binary.AppendUvarint(binary.AppendUvarint(append(m.keys.buffer[:0], mode), n.Info().ID), s.globals.id)
}

// dispatchOnce is dispatch for a node that MayRepeat, if all that it reads are short values.
func (m *Machine) dispatchOnce(n resolve.Node, s *Scope, w Want) lazy.Result {
	const short = 1000
	for _, variable := range n.Info().Locals {
		if v, isFixed := s.find(variable).Value(); !isFixed || v.IsOpen() || v.Cost() > short || m.IsReal {
			return m.dispatch(n, s, w)
		}
	}
	return m.table.Repeat(n, func() []byte {
		key := m.beginKey(n, s, w)
		for _, variable := range n.Info().Locals {
			b := s.find(variable)
			key = m.appendKey(append(key, byte(b.origin)), b) // notes depend on the origin
		}
		m.keys.buffer = key
		return key
	}, func() lazy.Result { return m.dispatch(n, s, w) })
}

func (call *defCall) Borrowed() (traits lazy.Traits) {
	seen := map[*code]bool{}
	var add func(b *Binding)
	add = func(b *Binding) {
		traits |= b.result.Traits() & lazy.Held
		var c *code
		if v, ok := b.result.Value(); ok && v.Doubt().Circular || b.recipe != nil && b.recipe.awaits {
			traits |= lazy.Open
		}
		if f, ok := b.result.Callee().(*closure); ok {
			c = &f.code
		} else if b.recipe != nil {
			c = &b.recipe.code
		}
		if c == nil || seen[c] {
			return
		}
		seen[c] = true
		for _, v := range c.node.Info().Locals {
			add(c.scope.find(v))
		}
	}
	for i := range call.parameters {
		add(&call.parameters[i].Binding)
	}
	return traits
}

func (c *defCall) Unheld() calls.Call {
	own := &defCall{c.m, c.f, slices.Clone(c.parameters), c.want}
	for i, given := range own.parameters {
		if given.recipe == nil && given.result.Has(lazy.Held) {
			own.parameters[i].Binding = bindResult(lazy.FromTable(given.result.Outcomes(c.m.Budget)))
		}
	}
	if own.Borrowed()&lazy.Held != 0 {
		panic(fault.Mistakef("%s comes back to the same call with a function or roll that reads the dice of a let", c.f.Def).
			Hintf("work out what it needs of those dice first, and pass that: let t = sum(dice) in …"))
	}
	return own
}

func (c *defCall) Renewed() calls.Call {
	own := &defCall{c.m, c.f, slices.Clone(c.parameters), c.want}
	for i, p := range own.parameters {
		if p.recipe != nil && p.recipe.awaits {
			own.parameters[i].recipe = &recipe{code: p.recipe.code, awaits: true}
		}
	}
	return own
}

// RefuseIdleRetry refuses a function that does nothing but test a parameter that rolls, and either answer or call itself
// again. The test and the answer are separate rolls, so going round changes nothing, and one roll must have been meant.
func (c *defCall) RefuseIdleRetry() {
	m, f, parameters := c.m, c.f, c.parameters
	body, ok := f.Body.(*resolve.If)
	if !ok || len(body.Conditions) != 1 || !slices.Contains(body.Results, m.at) {
		return
	}
	for i, p := range f.Parameters {
		if parameters[i].recipe != nil && parameters[i].result.Has(lazy.Varies) && slices.Contains(body.Conditions[0].Info().Locals, p.Variable) {
			panic(fault.Mistakef("%s rolls afresh at each use, so going round %s → %[2]s cannot change the answer", p.Name, spellCall(f, parameters)).
				Hintf("to test and keep one roll, and otherwise try again, begin with let r = %s and use r in the test and the answer;\nto roll once for all the calls, write the parameter as let %[1]s", p.Name))
		}
	}
}
