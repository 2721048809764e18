package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Callee is something that a program can call.
type Callee interface {
	Describe() string
	// Usage spells a call of it.
	Usage() string
}

// Function is a Callee where a value could stand.
type Function struct{ Callee }

func (*Function) Traits() Traits { return Callable }

func (f *Function) Total(*budget.Budget) Result {
	panic(fault.Mistakef("this is %s, not a value", f.Describe()).Hintf("call it with arguments in brackets: %s", f.Usage()))
}

func (f *Function) Outcomes(b *budget.Budget) *dist.Dist { return f.Total(b).Outcomes(b) }

// Callee returns nil unless r is a Function.
func (r Result) Callee() Callee {
	if f, ok := r.form.(*Function); ok {
		return f.Callee
	}
	return nil
}

// HalfComparison is a test such as >= 8. Whoever uses it rolls the operand, once.
type HalfComparison struct {
	Relation value.Relation
	Operand  Result
}

func (*HalfComparison) Describe() string { return "half a comparison" }

func (h *HalfComparison) Traits() Traits { return Callable | h.Operand.Traits()&(Open|Held) }

func (*HalfComparison) Total(*budget.Budget) Result {
	panic(fault.Mistakef("this is only half a comparison").Hintf("give it a left side, or use it as a test: count(5d6, >= 5)"))
}

func (h *HalfComparison) Outcomes(b *budget.Budget) *dist.Dist { return h.Total(b).Outcomes(b) }
