// Package value holds the outcomes of rolls and the arithmetic on them.
// Values are immutable, and so is everything that their methods return.
// An operation that makes no sense panics with a *fault.Fault.
package value

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Kind tells the forms of Value apart.
type Kind uint8

const (
	IntKind    Kind = iota // an integer that fits int64
	BoolKind               // 1 or 0 in arithmetic
	RatKind                // any other exact number
	ApproxKind             // one number, known to lie in a narrow interval
	OpenKind               // the outcomes beyond the depth to which an unbounded roll was followed
	TextKind               // plain text, or a rank
	ListKind
	RecordKind
	PoolKind // dice that have been rolled, in ascending order
)

// Value is one outcome. The zero Value is the integer 0.
type Value struct {
	// Two words, so that the evaluator's results stay in registers.
	n   int64 // the integer; a rank's place; a mark on text or a fraction; for a pool, the length of its dice's list faces
	box *box  // nil for an integer
}

var boolBox = box{kind: BoolKind}

type box struct {
	items    []Value
	fields   *Fields // of a record; of a pool, the numeric fields of its dice's faces
	rat      *big.Rat
	text     *text
	span     *Span    // of an approximate or open value; of a list, record or pool, that of an open element
	identity identity // of an approximate number
	cost     int32    // of the items together
	depth    int16    // how deeply lists nest here
	kind     Kind
	traits   traits
}

// Int returns an integer.
func Int(n int64) Value { return Value{n: n} }

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{1, &boolBox}
	}
	return Value{0, &boolBox}
}

// Rat returns an exact number, and keeps r.
func Rat(r *big.Rat) Value {
	if r.IsInt() && r.Num().IsInt64() {
		return Int(r.Num().Int64())
	}
	return Value{box: &box{kind: RatKind, rat: r}}
}

// BigInt returns an integer of any size.
func BigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Rat(new(big.Rat).SetInt(n))
}

// Chance returns the number v, marked to be shown as a percentage. The mark has no effect
// on order or equality, and arithmetic drops it. An integer has no room for it.
func Chance(v Value) Value {
	if v.Kind() == RatKind || v.Kind() == ApproxKind {
		v.n = 1
	}
	return v
}

// IsChance reports whether v has the mark of Chance.
func (v Value) IsChance() bool { return (v.Kind() == RatKind || v.Kind() == ApproxKind) && v.n == 1 }

// List returns a list, and keeps items.
func List(items []Value) Value {
	return Value{box: boxItems(ListKind, items)}
}

// Sorted sorts items in place, and returns them.
func Sorted(b *budget.Budget, items []Value) []Value {
	slices.SortFunc(items, func(x, y Value) int {
		b.Charge(x.Cost())
		return Order(x, y)
	})
	return items
}

// NewPool returns the pool of some dice, which it aligns and sorts in place.
func NewPool(b *budget.Budget, dice []Value) Value {
	if len(dice) == 0 {
		return PoolOf(nil, Int(0))
	}
	NeedOneScale(dice)
	Align(b, dice)
	zero := dice[0].Zero()
	return PoolOf(Sorted(b, dice), zero)
}

// PoolOf returns rolled dice, which are in ascending order, and keeps them. Zero is their total if there are none; see [Value.Zero].
func PoolOf(dice []Value, zero Value) Value {
	pool := Value{n: int64(zero.Width()), box: boxItems(PoolKind, dice)}
	if zero.Kind() == RecordKind {
		pool.box.fields = zero.box.fields
	}
	return pool
}

// A list can hold itself twice over, so a short program can build one that no walk would finish.
const (
	maxListDepth = 1000
	maxListCost  = 400_000_000
)

// CheckListCost refuses a list whose elements would have that Cost together.
func CheckListCost(cost float64) {
	if cost > maxListCost {
		panic(fault.New(fault.Limit, "this list, with what is inside it, is larger than the limit of 10 million elements").
			Hintf("use a shorter list"))
	}
}

// TooDeep refuses lists within lists beyond the limit.
func TooDeep() *fault.Fault {
	return fault.New(fault.Limit, "lists nest deeper than the limit of 1,000").Hintf("join them with concat")
}

func boxItems(kind Kind, items []Value) *box {
	b, cost := &box{kind: kind, items: items}, 0
	for _, item := range items {
		cost += item.Cost()
		if item.isSmall() {
			continue
		}
		b.depth = max(b.depth, item.box.depth+1)
		b.traits |= item.traits()
		if b.span == nil && item.IsOpen() {
			b.span = item.box.span
		}
	}
	if b.depth > maxListDepth {
		panic(TooDeep())
	}
	CheckListCost(float64(cost))
	b.cost = int32(cost)
	return b
}

// Kind returns the form of v.
func (v Value) Kind() Kind {
	if v.box == nil {
		return IntKind
	}
	return v.box.kind
}

// isSmall reports whether v is all in n.
func (v Value) isSmall() bool { return v.box == nil || v.box == &boolBox }

// IsNumber reports whether v takes part in arithmetic as one number.
func (v Value) IsNumber() bool { return v.Kind() <= OpenKind }

// IsExact reports whether v is an exact number, true or false.
func (v Value) IsExact() bool { return v.Kind() <= RatKind }

// IsOpen reports whether v, or anything in it, is open.
func (v Value) IsOpen() bool { return v.box != nil && v.box.span != nil && v.box.kind != ApproxKind }

// IsWhole reports whether v is certainly an integer.
func (v Value) IsWhole() bool {
	return v.isSmall() || v.Kind() == RatKind && v.box.rat.IsInt() || v.Kind() == OpenKind && v.box.span.Whole
}

// Int64 returns v if it is a small integer, true or false.
func (v Value) Int64() (int64, bool) { return v.n, v.isSmall() }

// IsYesNo reports whether v is true or false, or will be one of them.
func (v Value) IsYesNo() bool {
	return v.box == &boolBox || v.Kind() == OpenKind && v.box.span.Shape == YesNo
}

// IsTrue reports whether v is the value true.
func (v Value) IsTrue() bool { return v.box == &boolBox && v.n == 1 }

// Rat returns an exact number, or the midpoint of an approximate one.
func (v Value) Rat() *big.Rat {
	if v.isSmall() {
		return new(big.Rat).SetInt64(v.n)
	}
	return v.box.rat
}

// Items returns the elements of a list, the fields of a record or the dice of a pool.
func (v Value) Items() []Value { return v.box.items }

// Width returns the length of a list, that of the list faces of a pool's dice, or 0.
func (v Value) Width() int {
	switch v.Kind() {
	case ListKind:
		return len(v.box.items)
	case PoolKind:
		return int(v.n)
	}
	return 0
}

// Zero returns the total of no dice with faces like v, or like the dice of the pool v:
// 0, a list of zeros, or a record with a 0 for each numeric field.
func (v Value) Zero() Value {
	switch {
	case v.Width() > 0:
		return List(make([]Value, v.Width()))
	case v.box == nil || v.box.fields == nil:
		return Int(0)
	}
	fields := v.box.fields
	if v.Kind() == RecordKind {
		var names []string
		for i, item := range v.box.items {
			if item.Kind() != TextKind {
				names = append(names, fields.names[i])
			}
		}
		if len(names) < len(fields.names) {
			fields = NewFields(names)
		}
	}
	return Record(fields, make([]Value, len(fields.names)))
}

// Total returns the sum of a pool's dice, a record with the dice in its fields added up, and any other value as it is.
func (v Value) Total(b *budget.Budget) Value {
	if v.HasDiceField() {
		return v.withFieldsAdded(b)
	}
	if v.Kind() != PoolKind {
		return v
	}
	if len(v.box.items) == 0 {
		return v.Zero()
	}
	return Sum(b, v.box.items)
}

// Sum adds items. One item is its own sum, so that a die may have text faces.
func Sum(b *budget.Budget, items []Value) Value {
	if len(items) == 0 {
		return Int(0)
	}
	sum := items[0]
	for _, item := range items[1:] {
		sum = Add(sum, item)
		b.Charge(sum.Cost())
	}
	return sum
}

// Cost estimates the work of one operation on v, in units of budget.
func (v Value) Cost() int {
	if v.isSmall() {
		return 10
	}
	return v.boxedCost()
}

func (v Value) boxedCost() int {
	switch v.Kind() {
	case RatKind:
		num, den := len(v.box.rat.Num().Bits()), len(v.box.rat.Denom().Bits())
		return 300 + (num+den)*(50+4*den)
	case ListKind, RecordKind, PoolKind:
		return 40 + int(v.box.cost)
	case TextKind:
		return 20 + len(v.box.text.written)
	}
	if v.IsFormula() {
		return formulaCost
	}
	return 5000
}
