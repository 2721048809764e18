package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// notation evaluates dice and their modifiers.
func (m *Machine) notation(n resolve.Node, s *Scope) lazy.Result {
	mark := m.roller.Mark()
	r := m.modified(n, s)
	if m.roller != nil {
		if dice := syntax.DiceOf(syntax.Unbracketed(n.Info().Written)); dice != nil {
			m.roller.Extend(mark, dice.Span(), n.Info().Span)
		}
	}
	return r
}

func (m *Machine) modified(n resolve.Node, s *Scope) lazy.Result {
	switch n := n.(type) {
	case *resolve.Dice:
		return m.produced(m.diceTerm(n, s))
	case *resolve.Group:
		if m.roller != nil {
			total := func(i int) value.Value { return m.Total(n.Elements[i], s).Rolled() }
			return lazy.FromPool(m.roller.Totals(len(n.Elements), source.Span{}, total))
		}
		totals := make([]lazy.Result, len(n.Elements))
		for i, element := range n.Elements {
			totals[i] = m.Total(element, s)
		}
		return lazy.FromPool(lazy.PoolOfTotals(m.Budget, totals))
	case *resolve.Select:
		operand, number := m.poolOperand(n.Pool, s), m.Total(n.N, s)
		m.noteWholeGroup(n, number)
		return m.Select(operand, number, pool.Selection{Drop: n.Drop, Lowest: n.Lowest})
	case *resolve.Bound:
		return m.bound(n, s)
	case *resolve.Successes:
		operand := m.poolOperand(n.Pool, s)
		test := m.Eval(n.Test, s)
		m.noteTotalAsTest(operand, test, n.Test)
		return m.Count(operand, test)
	}
	advantage := n.(*resolve.Advantage)
	return m.advantage(func() lazy.Result { return m.Total(advantage.Roll, s) }, advantage.Worse, advantage.Roll, s)
}

func (m *Machine) bound(n *resolve.Bound, s *Scope) lazy.Result {
	operand, pick := m.poolOperand(n.Pool, s), value.Max
	if n.Upper {
		pick = value.Min
	}
	return m.Total(n.Limit, s).Bind(m.Budget, func(limit value.Value) lazy.Result {
		move := func(die value.Value) value.Value { return pick(die, limit) }
		return operand.EachPool(m.Budget, func(p *pool.Pool) lazy.Result {
			return lazy.FromPool(m.roller.Bounded(p, pool.Map(m.Budget, p, move), move))
		})
	})
}

// Advantage rolls the first argument twice, and keeps the higher total, or the lower if worse.
func (c *Call) Advantage(worse bool) lazy.Result {
	return c.advantage(func() lazy.Result { return c.Total(0) }, worse, c.Node(0), c.scope)
}

// advantage is given the roll's node, if it was written out.
func (m *Machine) advantage(roll func() lazy.Result, worse bool, n resolve.Node, s *Scope) lazy.Result {
	start := m.roller.Mark()
	outer := m.beginTrace()
	first := roll()
	if own := m.endTrace(outer); own.effects&usedDice == 0 && !first.Has(lazy.Varies) && !m.couldRoll(n, s) {
		stopped := fault.Mistakef("advantage rolls twice, and this rolls no dice")
		if n != nil {
			stopped.At(resolve.Place(n))
		}
		panic(stopped.Hintf("put it on the dice, before any let fixes them: d20 advantage + bonus"))
	}
	if m.roller == nil {
		return lazy.Extremes(m.Budget, []lazy.Result{first, first}, worse)
	}
	middle := m.roller.Mark()
	kept := lazy.Extremes(m.Budget, []lazy.Result{first, roll()}, worse)
	m.roller.KeepOne(start, middle, value.Order(kept.Rolled(), first.Rolled()) == 0)
	return kept
}

// couldRoll reports whether a node that has rolled nothing leads to dice in other cases.
func (m *Machine) couldRoll(n resolve.Node, s *Scope) bool {
	if n == nil {
		return false
	}
	hasDice := func(d *Definition) bool { return d.Root.Info().HasDice }
	isFunctionOrComputed := func(v *resolve.Variable) bool {
		m.originMatters = true
		return s.find(v).origin == computed || s.find(v).result.Callee() != nil
	}
	return n.Info().HasDice || slices.ContainsFunc(n.Info().Locals, isFunctionOrComputed) ||
		slices.ContainsFunc(s.globals.names.Reachable(s.globals.Reads(n), true), hasDice)
}
