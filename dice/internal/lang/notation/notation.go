// Package notation evaluates dice and their modifiers, exactly or for real, and does to pools what built-ins do too.
package notation

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Pools is a machine, with what can be done to dice.
type Pools struct{ *eval.Machine }

// Arguments is a call of a built-in, with the same.
type Arguments struct {
	Pools
	call *eval.Call
}

// Of returns what can be done to the dice of a call.
func Of(c *eval.Call) Arguments { return Arguments{Pools{c.Machine}, c} }

var no, yes = value.Bool(false), value.Bool(true)

// Evaluate evaluates dice and their modifiers.
func Evaluate(machine *eval.Machine, n resolve.Node, s *eval.Scope) lazy.Result {
	m := Pools{machine}
	mark := m.Roller().Mark()
	r := m.modified(n, s)
	if m.IsReal {
		if dice := syntax.DiceOf(syntax.Unbracketed(n.Info().Written)); dice != nil {
			m.Roller().Extend(mark, dice.Span(), n.Info().Span)
		}
	}
	return r
}

func (m Pools) modified(n resolve.Node, s *eval.Scope) lazy.Result {
	switch n := n.(type) {
	case *resolve.Dice:
		return m.Produced(m.term(n, s))
	case *resolve.Group:
		if m.IsReal {
			total := func(i int) value.Value { return m.Total(n.Elements[i], s).Rolled() }
			return lazy.FromPool(m.Roller().Totals(len(n.Elements), source.Span{}, total))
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

func (m Pools) bound(n *resolve.Bound, s *eval.Scope) lazy.Result {
	operand, pick := m.poolOperand(n.Pool, s), value.Max
	if n.Upper {
		pick = value.Min
	}
	return m.Total(n.Limit, s).Bind(m.Budget, func(limit value.Value) lazy.Result {
		move := func(die value.Value) value.Value { return pick(die, limit) }
		return operand.EachPool(m.Budget, func(p *pool.Pool) lazy.Result {
			return lazy.FromPool(m.Roller().Bounded(p, pool.Map(m.Budget, p, move), move))
		})
	})
}

// Advantage rolls the first argument twice, and keeps the higher total, or the lower if worse.
func (c Arguments) Advantage(worse bool) lazy.Result {
	return c.advantage(func() lazy.Result { return c.call.Total(0) }, worse, c.call.Node(0), c.call.Scope())
}

// advantage is given the roll's node, if it was written out.
func (m Pools) advantage(roll func() lazy.Result, worse bool, n resolve.Node, s *eval.Scope) lazy.Result {
	start := m.Roller().Mark()
	outer := m.BeginTrace()
	first := roll()
	if own := m.EndTrace(outer); own.Effects&calls.UsedDice == 0 && !first.Has(lazy.Varies) && !m.CouldRoll(n, s) {
		stopped := fault.Mistakef("advantage rolls twice, and this rolls no dice")
		if n != nil {
			stopped.At(resolve.Place(n))
		}
		panic(stopped.Hintf("put it on the dice, before any let fixes them: d20 advantage + bonus"))
	}
	if !m.IsReal {
		return lazy.Extremes(m.Budget, []lazy.Result{first, first}, worse)
	}
	middle := m.Roller().Mark()
	kept := lazy.Extremes(m.Budget, []lazy.Result{first, roll()}, worse)
	m.Roller().KeepOne(start, middle, value.Order(kept.Rolled(), first.Rolled()) == 0)
	return kept
}
