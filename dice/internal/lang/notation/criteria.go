package notation

import (
	"cmp"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Test picks out dice: by a function, or by comparing them with an operand that has been rolled.
type Test struct {
	function lazy.Result
	relation value.Relation // 0 for a value or a list written alone
	operand  value.Value
	isTruth  bool // the face must be true or false, and is its own verdict
	negated  bool
	isRolled bool // a function is given outcomes of a list that has been rolled
}

// On returns the test as it applies to the dice or elements of operand.
func (t Test) On(operand lazy.Result) Test {
	if t.isFunction() && eval.IsRolledList(operand) {
		t.isRolled = true
	}
	return t
}

// WithTest rolls whatever a test has to roll, once for all dice.
func (m Pools) WithTest(r lazy.Result, f func(Test) lazy.Result) lazy.Result {
	if r.Callee() != nil {
		return f(Test{function: r})
	}
	var relation value.Relation
	if half, ok := r.Form().(*lazy.HalfComparison); ok {
		relation, r = half.Relation, half.Operand
	}
	return r.Bind(m.Budget, func(v value.Value) lazy.Result { return f(Test{relation: relation, operand: v}) })
}

func (t Test) isFunction() bool { return !t.function.IsFixed() }

// Passes returns whether a face passes the test, which is a roll only if the test is a function that rolls.
func (m Pools) Passes(t Test, face value.Value) lazy.Result {
	if t.isFunction() {
		return t.signed(m.Budget, m.YesNo(m.OutcomeOf(m.ApplyToElement(t.function, lazy.Fixed(face), t.isRolled), eval.AsTotal), nil))
	}
	return lazy.Fixed(t.compare(m.Budget, face))
}

// ElementPasses is Passes for an element of a list, whose records may be unrolled.
func (m Pools) ElementPasses(t Test, element lazy.Result) lazy.Result {
	if t.isFunction() {
		return t.signed(m.Budget, m.YesNo(m.OutcomeOf(m.ApplyToElement(t.function, element, t.isRolled), eval.AsTotal), nil))
	}
	if element.Has(lazy.Held) && !element.Has(lazy.Plural|lazy.Unrolled) && t.operand.IsNumber() && !t.isTruth {
		return t.signed(m.Budget, lazy.Compare(m.Budget, cmp.Or(t.relation, value.Equal), element, lazy.Fixed(t.operand)))
	}
	if element.IsHeldYesNo() && t.isTruth {
		return t.signed(m.Budget, element)
	}
	return m.OutcomeOf(element, eval.AsTotal).Map(m.Budget, func(v value.Value) value.Value { return t.compare(m.Budget, v) })
}

// compare applies a test that is no function.
func (t Test) compare(b *budget.Budget, face value.Value) value.Value {
	if t.negated {
		return value.Not(t.matches(b, face))
	}
	return t.matches(b, face)
}

func (t Test) signed(b *budget.Budget, verdict lazy.Result) lazy.Result {
	if t.negated {
		return verdict.Not(b)
	}
	return verdict
}

func (t Test) matches(b *budget.Budget, face value.Value) value.Value {
	switch {
	case t.isTruth && face.Kind() != value.BoolKind && (face.Kind() != value.OpenKind || face.Span().Shape == value.Numeric):
		panic(advice.NoVerdict(face))
	case t.isTruth:
		return value.Compare(value.Equal, face, yes)
	case t.relation != 0:
		return value.Compare(t.relation, face, t.operand)
	case t.operand.Kind() != value.ListKind:
		return value.Compare(value.Equal, face, t.operand)
	case face.Kind() == value.ListKind:
		panic(advice.ListAsTest(t.operand))
	}
	none := yes
	for _, item := range t.operand.Items() {
		b.Charge(item.Cost())
		none = value.And(none, value.Compare(value.NotEqual, face, item))
	}
	return value.Not(none)
}

// passesCertainly is Passes where the test may not roll.
func (m Pools) passesCertainly(t Test, face value.Value, what string) (verdict value.Value) {
	var certain bool
	m.Exactly(func() { verdict, certain = m.Passes(t, face).Certain(m.Budget) })
	if !certain {
		panic(fault.Mistakef("the test for %s cannot roll dice", what).Hintf("write map(dice, x -> if … then d6 else x) to decide by a roll"))
	}
	return verdict
}
