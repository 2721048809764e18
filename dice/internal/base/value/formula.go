package value

import "math"

// A formula is an unknown value that remembers how it follows from calls that have yet to return.
// Sums, constant multiples, Max, Min and MeanOf extend it. To everything else it is Unknown,
// and whatever comes of it that way has a Circular doubt.

// Operation is the last step of a formula. Its operands are the formula's Items.
type Operation int64

const (
	Returned Operation = iota // what a call returns, with no operands
	Added
	Scaled // a number, then a formula
	Greatest
	Least
	Averaged
)

var formulaSpan = Span{Shape: Anything, Doubt: Doubt{Vague: true, Circular: true}}

// Awaited returns the formula for what a call will return. Calls are numbered from 0.
func Awaited(call int) Value {
	return Value{n: int64(call), box: &box{kind: OpenKind, span: &formulaSpan}}
}

// No call has a number from firstPlaceholder on.
const firstPlaceholder = 1 << 30

// Placeholder returns a formula for any number at all. What a rule makes of it shows how the rule uses that number.
func Placeholder(i int) Value { return Awaited(firstPlaceholder + i) }

// IsPlaceholder reports whether v is a formula of nothing but placeholders.
func (v Value) IsPlaceholder() bool { return v.IsFormula() && v.OldestCall() >= firstPlaceholder }

// Circular returns a value of which nothing is known until some call returns.
func Circular() Value { return circular }

var circular = Open(formulaSpan)

// IsFormula reports whether v is a formula.
func (v Value) IsFormula() bool {
	return v.box != nil && v.box.span == &formulaSpan && v.box.kind == OpenKind
}

// Operation returns the last step of a formula.
func (v Value) Operation() Operation { return Operation(max(-v.n, 0)) }

// Call returns the number of the call that a formula of the operation Returned stands for.
func (v Value) Call() int { return int(v.n) }

// Steps returns how many operands a formula has, with all of theirs.
func (v Value) Steps() int { return int(v.box.cost) }

// OldestCall returns the least number of a call in a formula.
func (v Value) OldestCall() int {
	oldest := math.MaxInt
	if v.Operation() == Returned {
		oldest = v.Call()
	}
	for _, operand := range v.box.items {
		if operand.IsFormula() {
			oldest = min(oldest, operand.OldestCall())
		}
	}
	return oldest
}

// WithoutFormula returns what is known of something that is made from an unknown value v in a way that no formula follows.
func (v Value) WithoutFormula() Value {
	if v.IsFormula() {
		return Circular()
	}
	return v
}

// MeanOf returns the mean of a value that is fixed but for the rolls of the calls in it.
func MeanOf(v Value) Value {
	if !v.IsFormula() {
		return v
	}
	return formula(Averaged, v)
}

// extends reports whether an operation on two numbers makes a formula.
func extends(a, b Value) bool {
	return a.IsFormula() && (b.IsFormula() || b.Kind() < OpenKind) || b.IsFormula() && a.Kind() < OpenKind
}

// addsTail reports whether one of two numbers is a formula, and the other the tail of an unbounded roll.
func addsTail(a, b Value) bool {
	isTail := func(v Value) bool { return v.Kind() == OpenKind && v.box.span.Shape == Numeric && !v.box.span.Circular }
	return a.IsFormula() && isTail(b) || b.IsFormula() && isTail(a)
}

// HasTail reports whether a formula adds the tail of an unbounded roll, and so is open for that reason too.
func (v Value) HasTail() bool { return v.box.depth > 0 }

// A formula can hold another twice over, so a short program can build one that no walk would finish.
const maxSteps = 2_000_000

func formula(op Operation, operands ...Value) Value {
	steps, tails := len(operands), int16(0)
	for _, operand := range operands {
		if operand.IsFormula() {
			steps, tails = steps+operand.Steps(), max(tails, operand.box.depth)
		} else if operand.IsOpen() {
			tails = 1
		}
	}
	if steps > maxSteps {
		return Circular()
	}
	return Value{n: -int64(op), box: &box{kind: OpenKind, span: &formulaSpan, items: operands, cost: int32(steps), depth: tails}}
}

// formulaCost is the Cost of a step of a formula.
const formulaCost = 50
