package eval

import (
	"cmp"

	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func (m *Machine) sum(n *resolve.Sum, s *Scope) lazy.Result {
	// Most sums are of small whole numbers, and need no adder.
	var whole int64
	for i, operand := range n.Operands {
		r := m.operand(operand, s)
		term, isSmall := r.Small()
		if _, isField := operand.(*resolve.Field); !isSmall || isField {
			return m.sumFrom(n, i, whole, r, s)
		}
		if i > 0 && n.Operators[i-1] == syntax.Minus {
			term = -term
		}
		whole += term
	}
	return lazy.Fixed(value.Int(whole))
}

// sumFrom goes on with a sum whose operands before a place come to whole, and whose operand there is r.
func (m *Machine) sumFrom(n *resolve.Sum, first int, whole int64, r lazy.Result, s *Scope) lazy.Result {
	a := lazy.NewAdder(m.Budget)
	a.Add(lazy.Fixed(value.Int(whole)), false)
	var plain resolve.Node // an earlier term that rolls without advantage
	left := r
	for i := first; i < len(n.Operands); i++ {
		operand := n.Operands[i]
		if i > first {
			r = m.operand(operand, s)
		}
		if !r.IsFixed() && r.Has(lazy.Varies) {
			var found note.Note
			found, plain = advice.LoneAdvantage(operand, plain)
			m.Noted = m.Noted.With(found)
		}
		if _, isField := operand.(*resolve.Field); isField && i > 0 {
			m.noteAddedField(n, i, s)
		}
		if len(n.Operands) == 2 && first == 0 && left.IsSortedDice() {
			if i == 0 {
				continue
			}
			operate := value.Add
			if n.Operators[0] == syntax.Minus {
				operate = value.Sub
			}
			if paired, ok := lazy.Paired(m.Budget, left, r, operate); ok {
				return paired
			}
			a.Add(left, false)
		}
		a.Add(r, i > 0 && n.Operators[i-1] == syntax.Minus)
	}
	return a.Result()
}

func (m *Machine) negation(n *resolve.Negation, s *Scope) lazy.Result {
	if n.Plus {
		return m.operand(n.Operand, s).Scaled(m.Budget, value.Int(1))
	}
	return m.operand(n.Operand, s).Scaled(m.Budget, value.Int(-1))
}

func (m *Machine) product(n *resolve.Product, s *Scope) lazy.Result {
	left := m.operand(n.Operands[0], s)
	for i, operator := range n.Operators {
		right := m.operand(n.Operands[i+1], s)
		switch operator {
		case syntax.Times:
			left = lazy.Multiply(m.Budget, left, right)
		case syntax.Divide:
			left = m.divide(left, right, n, n.Operands[i+1], s)
		case syntax.FloorDivide:
			left = lazy.Arithmetic(m.Budget, left, right, lazy.FloorQuotient)
		case syntax.Modulo:
			left = lazy.Arithmetic(m.Budget, left, right, lazy.Remainder)
		default:
			left = lazy.Arithmetic(m.Budget, left, right, lazy.Power)
		}
	}
	return left
}

func (m *Machine) divide(left, right lazy.Result, n *resolve.Product, divisor resolve.Node, s *Scope) lazy.Result {
	rolls := !left.IsFixed() || !right.IsFixed()
	if rolls {
		m.at = divisor
	}
	quotient := lazy.Divide(m.Budget, left, right)
	m.at = n
	if (rolls || s.reads(n.Operands[0], rolled)) && quotient.HasFractions(m.Budget) && !left.HasFractions(m.Budget) {
		m.noteFractions(n)
	}
	return quotient
}

func (m *Machine) comparison(n *resolve.Comparison, s *Scope) lazy.Result {
	if len(n.Relations) > 1 {
		return m.comparisonChain(n, s)
	}
	mark := m.roller.Mark()
	unadded := m.Walk(n.Operands[0], s, AsTotal)
	left := m.AddUp(unadded, n.Operands[0])
	right := m.Total(n.Operands[1], s)
	if x, isSmall := left.Small(); isSmall && !m.IsReal && !isPercent(n.Operands[0]) && !isPercent(n.Operands[1]) {
		if y, isSmall := right.Small(); isSmall {
			return lazy.Fixed(value.Bool(n.Relations[0].Holds(cmp.Compare(x, y))))
		}
	}
	verdict := lazy.Compare(m.Budget, n.Relations[0], left, right)
	m.explain(n, mark, left, n.Relations[0], right)
	m.notePercent(n.Operands[0], n.Operands[1], s, right)
	m.notePercent(n.Operands[1], n.Operands[0], s, left)
	if !left.IsFixed() {
		m.Noted = m.Noted.With(advice.CertainComparison(m.Budget, n, unadded, right, verdict))
	}
	return verdict
}

// explain gives a real roll's record the sides of a comparison, if they throw dice or read a variable after a throw.
func (m *Machine) explain(n *resolve.Comparison, mark int, left lazy.Result, r value.Relation, right lazy.Result) {
	if m.IsReal && !m.probing && (m.roller.Mark() > mark || mark > 0 && len(n.Locals) > 0) {
		m.roller.Compared(left.Rolled(), r, right.Rolled())
	}
}

func isPercent(n resolve.Node) bool {
	literal, ok := n.(*resolve.Literal)
	return ok && literal.Percent
}

var no, yes = value.Bool(false), value.Bool(true)

// comparisonChain rolls each operand once. Unless none rolls, it carries [true so far, last operand] along.
func (m *Machine) comparisonChain(n *resolve.Comparison, s *Scope) lazy.Result {
	operands := make([]lazy.Result, len(n.Operands))
	var traits lazy.Traits
	for i, operand := range n.Operands {
		operands[i] = m.Total(operand, s)
		traits |= operands[i].Traits()
		if i > 0 {
			m.notePercent(n.Operands[i-1], operand, s, operands[i])
			m.notePercent(operand, n.Operands[i-1], s, operands[i-1])
		}
	}
	if traits&lazy.Varies == 0 {
		all := lazy.Fixed(yes)
		for i := 0; i < len(n.Relations) && !all.Is(no); i++ {
			all = lazy.Connect(m.Budget, all, lazy.Compare(m.Budget, n.Relations[i], operands[i], operands[i+1]), false)
		}
		return all
	}
	failed := value.List([]value.Value{no})
	state := operands[0].Map(m.Budget, func(v value.Value) value.Value { return value.List([]value.Value{yes, v}) })
	for i, relation := range n.Relations {
		state = lazy.Combine(m.Budget, state, operands[i+1], func(state, next value.Value) value.Value {
			holds := state.Items()[0]
			if holds != no {
				holds = value.And(holds, value.Compare(relation, state.Items()[1], next))
			}
			if holds == no {
				return failed
			}
			return value.List([]value.Value{holds, next})
		})
	}
	return state.Map(m.Budget, func(state value.Value) value.Value { return state.Items()[0] })
}
