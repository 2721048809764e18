package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Condition evaluates something that must be yes or no.
func (m *Machine) Condition(n resolve.Node, s *Scope) lazy.Result { return m.YesNo(m.Total(n, s), n) }

// YesNo refuses a total that is not yes or no. N is where it is written, or nil for what a function has returned.
func (m *Machine) YesNo(r lazy.Result, n resolve.Node) lazy.Result {
	if r.Is(yes) || r.Is(no) || r.IsChance() || r.IsHeldYesNo() {
		return r
	}
	if lifted := r.Lifted(m.Budget); lifted.IsHeldYesNo() {
		return lifted
	}
	d := r.Table(m.Budget)
	if !d.IsYesNo() {
		panic(notYesNo(d, n))
	}
	if len(d.Open()) == 0 {
		return lazy.FromTable(d)
	}
	return lazy.FromTable(d).Map(m.Budget, func(v value.Value) value.Value {
		if v.IsOpen() {
			return value.Undecided(v.Doubt())
		}
		return v
	})
}

func notYesNo(d *dist.Dist, n resolve.Node) *fault.Fault {
	var example value.Value
	for v := range d.All() {
		if !v.IsYesNo() && (example == value.Int(0) || !v.IsOpen()) {
			example = v
		}
	}
	return advice.NotYesNo(example, n)
}

func (m *Machine) logic(n *resolve.Logic, s *Scope) lazy.Result {
	decisive := value.Bool(n.Or)
	all := lazy.Fixed(value.Not(decisive))
	for i, operand := range n.Operands {
		if all.IsHeldYesNo() {
			guarded := all
			if m.speculate(n.Operands[i:i+1], s, func() { guarded = lazy.Connect(m.Budget, all, m.Condition(operand, s), n.Or) }) {
				all = guarded
				continue
			}
			all = lazy.FromTable(all.Table(m.Budget))
		}
		// A call that an undecided test guards might recurse for ever.
		if all.Is(decisive) || all.IsFixed() && all.Has(lazy.Open) && operand.Info().HasCall {
			break
		}
		all = lazy.Connect(m.Budget, all, m.Condition(operand, s), n.Or)
	}
	return all
}

// conditional evaluates only the branches that can happen.
func (m *Machine) conditional(n *resolve.If, s *Scope, w Want) lazy.Result {
	return m.conditionalFrom(n, 0, s, w)
}

func (m *Machine) conditionalFrom(n *resolve.If, first int, s *Scope, w Want) lazy.Result {
	for i := first; i < len(n.Conditions); i++ {
		condition := m.Condition(n.Conditions[i], s)
		if condition.IsHeldYesNo() {
			if r, ok := m.bothBranches(n, i, condition, s, w); ok {
				return r
			}
			condition = lazy.FromTable(condition.Table(m.Budget))
		}
		switch {
		case condition.Is(yes):
			return m.evalAs(n.Results[i], s, w)
		case !condition.Is(no):
			return m.branches(n, i, condition, s, w)
		}
	}
	return m.evalAs(n.Results[len(n.Conditions)], s, w)
}

// bothBranches leaves a held condition undecided, if it can.
func (m *Machine) bothBranches(n *resolve.If, i int, condition lazy.Result, s *Scope, w Want) (r lazy.Result, ok bool) {
	const longestChain = 64
	if len(n.Conditions)-i > longestChain {
		return r, false
	}
	done := m.speculate(slices.Concat(n.Conditions[i+1:], n.Results[i:]), s, func() {
		then := m.evalAs(n.Results[i], s, w)
		if !then.Has(lazy.Plural | lazy.Callable | lazy.Unrolled) {
			r, ok = lazy.Choose(m.Budget, condition, then, m.conditionalFrom(n, i+1, s, w))
		}
	})
	return r, ok && done
}

// branches goes on from a condition that is not certain, in a loop since a chain of else if may be very long.
func (m *Machine) branches(n *resolve.If, i int, condition lazy.Result, s *Scope, w Want) lazy.Result {
	type branch struct{ condition, then lazy.Result }
	var open []branch
	var last lazy.Result
	for {
		d := condition.Table(m.Budget)
		b := branch{condition: lazy.FromTable(d)}
		if d.Last().IsTrue() {
			b.then = m.evalAs(n.Results[i], s, w)
		}
		open = append(open, b)
		i++
		if d.First() != no {
			break
		}
		if i == len(n.Conditions) {
			last = m.evalAs(n.Results[i], s, w)
			break
		}
		condition = m.Condition(n.Conditions[i], s)
	}
	for _, b := range slices.Backward(open) {
		otherwise := last
		last = lazy.Branch(m.Budget, b.condition, func() lazy.Result { return b.then }, func() lazy.Result { return otherwise })
	}
	return last
}
