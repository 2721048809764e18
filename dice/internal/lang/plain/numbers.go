package plain

import (
	"cmp"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// The steps of arithmetic and logic.

var none, no, yes = value.Value{}, value.Bool(false), value.Bool(true)

func (s step) whole(f *Frame) (int64, bool) {
	v, ok := s(f)
	if n, isWhole := v.Int64(); isWhole {
		return n, ok && n == int64(int32(n))
	}
	n, isWhole := wholePool(f.Budget, v)
	return n, ok && isWhole
}

func (s step) truth(f *Frame) (holds, ok bool) {
	v, ok := s(f)
	return v == yes, ok && (v == yes || v == no)
}

func sum(terms []step, operators []syntax.Operator) step {
	return func(f *Frame) (value.Value, bool) {
		total, ok := terms[0].whole(f)
		for i := 0; ok && i < len(operators); i++ {
			var term int64
			term, ok = terms[i+1].whole(f)
			if operators[i] == syntax.Minus {
				term = -term
			}
			total += term
		}
		return value.Int(total), ok
	}
}

func leavesWholeNumbers(operator syntax.Operator) bool {
	return operator != syntax.Times && operator != syntax.FloorDivide && operator != syntax.Modulo
}

func product(factors []step, operators []syntax.Operator) step {
	return func(f *Frame) (value.Value, bool) {
		left, ok := factors[0].whole(f)
		if !ok {
			return none, false
		}
		for i, operator := range operators {
			right, ok := factors[i+1].whole(f)
			if !ok || left != int64(int32(left)) || operator != syntax.Times && right <= 0 {
				return none, false
			}
			if operator == syntax.Times {
				left *= right
				continue
			}
			quotient, rest := left/right, left%right
			if rest < 0 {
				quotient, rest = quotient-1, rest+right
			}
			left = quotient
			if operator == syntax.Modulo {
				left = rest
			}
		}
		return value.Int(left), true
	}
}

func negation(operand step, plus bool) step {
	return func(f *Frame) (value.Value, bool) {
		n, ok := operand.whole(f)
		if !plus {
			n = -n
		}
		return value.Int(n), ok
	}
}

// comparison goes on after a link that fails, since a later operand may be a mistake.
func comparison(operands []step, relations []value.Relation) step {
	return func(f *Frame) (value.Value, bool) {
		left, ok := operands[0].whole(f)
		all := true
		for i := 0; ok && i < len(relations); i++ {
			var right int64
			right, ok = operands[i+1].whole(f)
			all, left = all && relations[i].Holds(cmp.Compare(left, right)), right
		}
		return value.Bool(all), ok
	}
}

func logic(operands []step, or bool) step {
	return func(f *Frame) (value.Value, bool) {
		for _, operand := range operands {
			if holds, ok := operand.truth(f); !ok || holds == or {
				return value.Bool(or), ok
			}
		}
		return value.Bool(!or), true
	}
}

func not(operand step) step {
	return func(f *Frame) (value.Value, bool) {
		holds, ok := operand.truth(f)
		return value.Bool(!holds), ok
	}
}

func conditional(conditions, results []step) step {
	return func(f *Frame) (value.Value, bool) {
		for i, condition := range conditions {
			holds, ok := condition.truth(f)
			if !ok {
				return none, false
			}
			if holds {
				return results[i](f)
			}
		}
		return results[len(conditions)](f)
	}
}
