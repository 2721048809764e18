// Package plain compiles an expression that cannot roll into closures on bare values. Most of the time of a
// recursion, a fold or a listing goes to such arithmetic, which needs none of the care that the walk takes over dice.
//
// Code has no effects, and gives up wherever the walk might do more than return a value: at a mistake, a note, a
// fraction or a long number. The walk then starts afresh, so it alone defines the language.
package plain

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Code is a compiled expression.
type Code struct {
	// Slots is the size of its frame. The first hold the Locals of its node, and the next its Globals.
	Slots int
	// Globals are the slots, in the program, of the global names whose values it reads.
	Globals []int
	cost    int
	root    step
}

// Frame is where code keeps its inputs and its own variables.
type Frame struct {
	Budget *budget.Budget
	Slots  []value.Value
}

// Function is a built-in on values, which it must not keep. Like code, it may give up.
type Function func(b *budget.Budget, arguments []value.Value) (v value.Value, ok bool)

// Builtins returns the Function that a call names, or nil.
type Builtins func(*resolve.Call) Function

// step evaluates one node.
type step func(*Frame) (v value.Value, ok bool)

// Suits reports whether code may be given v.
func Suits(v value.Value) bool { return !v.IsOpen() && !v.HasDiceField() }

// Run returns what the walk would, unless it gives up.
func (c *Code) Run(f *Frame) (value.Value, bool) {
	f.Budget.Charge(c.cost)
	v, ok := c.root(f)
	// Whether dice are added up depends on who asks.
	return v, ok && v.Kind() != value.PoolKind
}

// Whole returns a total that is a whole number, true or false, and so small that no one operation on it can overflow.
func Whole(b *budget.Budget, v value.Value) (int64, bool) {
	if n, ok := v.Int64(); ok {
		return n, n == int64(int32(n))
	}
	return wholePool(b, v)
}

func wholePool(b *budget.Budget, v value.Value) (int64, bool) {
	if v.Kind() != value.PoolKind || len(v.Items()) == 0 {
		return 0, false
	}
	sum, ok := Sum(b, v.Items())
	return sum, ok && sum == int64(int32(sum))
}

// LongestList is the most items that code goes through. The walk may have the result for a longer list in a cache.
const LongestList = 64

// Sum adds up items that are all small whole numbers, true or false.
func Sum(b *budget.Budget, items []value.Value) (sum int64, ok bool) {
	if len(items) > LongestList {
		return 0, false
	}
	b.Charge(len(items))
	for _, item := range items {
		n, ok := item.Int64()
		if !ok || n != int64(int32(n)) {
			return 0, false
		}
		sum += n
	}
	return sum, true
}
