package value

import (
	"cmp"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Relation is a comparison operator: the set of orderings in which it holds.
type Relation uint8

const (
	Less Relation = 1 << iota
	Equal
	Greater
	LessOrEqual    = Less | Equal
	GreaterOrEqual = Greater | Equal
	NotEqual       = Less | Greater
)

func (r Relation) String() string { return [...]string{"", "<", "==", "<=", ">", "!=", ">="}[r] }

// Holds reports whether r is true of operands whose three-way comparison gave order.
func (r Relation) Holds(order int) bool { return r&(1<<(cmp.Compare(order, 0)+1)) != 0 }

// Compare returns true, false, or an open value when depth has not decided it yet.
func Compare(r Relation, a, b Value) Value {
	switch {
	case a.IsExact() && b.IsExact():
		return Bool(r.Holds(compareExact(a, b)))
	case a.IsUnknown() || b.IsUnknown():
		return Undecided(a.Doubt().And(b.Doubt()))
	case a.IsNumber() && b.IsNumber():
		return compareBounds(r, a, b)
	case a.IsRank() || b.IsRank():
		return compareRanks(r, a, b)
	case a.Kind() == RecordKind && b.IsNumber(), b.Kind() == RecordKind && a.IsNumber():
		refuseRecord(a, b, "%s cannot be compared with %s")
	case a.isTextCell() && b.IsNumber():
		NeedNoCell(a)
	case b.isTextCell() && a.IsNumber():
		NeedNoCell(b)
	case a.Kind() == ListKind && b.IsNumber(), b.Kind() == ListKind && a.IsNumber():
		panic(fault.Mistakef("%s cannot be compared with %s", a.Describe(), b.Describe()).
			Hintf("dice stand for their total: compare the dice themselves with ascending(3d6) == [1, 2, 4];\nwrite contains([1, 2], d6) for one of several values, or sum(list) to add a list up;\nleave out the [[ ]] of an inline roll"))
	case r == Equal:
		return equal(a, b)
	case r == NotEqual:
		return Not(equal(a, b))
	case a.Kind() == RecordKind || b.Kind() == RecordKind:
		refuseRecord(a, b, r.String()+" has no meaning between %s and %s")
	case a.IsShared() && b.Kind() == TextKind:
		if verdict, ok := compareShared(r, a, b); ok {
			return verdict
		}
	case startsWithNumber(a) && startsWithNumber(b):
		panic(fault.Mistakef("%s has no meaning between %s and %s", r, a.Describe(), b.Describe()).
			Hintf("lists have only == and !=; to compare the highest dice, and on a tie the next highest, write\nlet a = 3d6kh2, b = 2d6 in highest(cancel(a, b)) %s highest(cancel(b, a))", r))
	}
	panic(fault.Mistakef("%s has no meaning between %s and %s", r, a.Describe(), b.Describe()).
		Hintf(`text and lists have only == and !=; ranked(x, ["miss", "hit"]) gives text an order`))
}

func startsWithNumber(list Value) bool {
	return list.Kind() == ListKind && (len(list.Items()) == 0 || list.Items()[0].IsNumber())
}

func equal(a, b Value) Value {
	switch {
	case a.IsNumber() && b.IsNumber(), a.IsUnknown(), b.IsUnknown():
		return Compare(Equal, a, b)
	case a.Kind() != b.Kind():
		return Bool(false)
	case a.IsRank() || b.IsRank():
		return compareRanks(Equal, a, b)
	case a.Kind() == TextKind:
		return Bool(a.Text() == b.Text() && a.n == b.n)
	case a.Kind() == RecordKind:
		return equalRecords(a, b)
	}
	all := Bool(a.Width() == b.Width())
	for i := 0; i < a.Width() && all != Bool(false); i++ {
		all = And(all, equal(a.box.items[i], b.box.items[i]))
	}
	return all
}

func compareExact(a, b Value) int {
	if a.isSmall() && b.isSmall() {
		return cmp.Compare(a.n, b.n)
	}
	return a.Rat().Cmp(b.Rat())
}

func compareBounds(r Relation, a, b Value) Value {
	s, t := a.Span(), b.Span()
	var possible Relation
	if s.low().cmp(t.high()) < 0 {
		possible |= Less
	}
	if s.high().cmp(t.low()) > 0 {
		possible |= Greater
	}
	if s.Overlaps(t) {
		possible |= Equal
	}
	if possible&r == 0 || possible&r == possible {
		return Bool(possible&r != 0)
	}
	return undecidable(a, b, "is less, equal or greater")
}

// undecidable answers a test that bounds do not settle. Depth may yet settle an
// open value, but nothing will settle an approximate one.
func undecidable(a, b Value, whether string) Value {
	if a.Kind() == OpenKind || b.Kind() == OpenKind {
		return Undecided(doubtBetween(a, b))
	}
	if estimating(a, b) {
		panic(tooClose(a, b))
	}
	if a.IsExact() {
		a = b
	}
	panic(fault.Mistakef("the approximate value %s is too close to tell whether it %s", a.Brief(), whether).
		Hintf("keep to exact numbers, such as variance for sd, or allow a margin: abs(a - b) < 10^-9"))
}

// And combines two values that are true, false or undecided.
func And(a, b Value) Value {
	switch {
	case a.IsTrue() || b == Bool(false):
		return b
	case b.IsTrue() || a == Bool(false):
		return a
	}
	return Undecided(a.Doubt().And(b.Doubt()))
}

// Not negates a value that is true, false or undecided.
func Not(v Value) Value {
	if v.box == &boolBox {
		return Bool(v.n == 0)
	}
	return v
}

// Order sorts outcomes: numbers, then text alphabetically, then ranks by their scale, then lists element by
// element, then records by their fields taken alphabetically, then pools. A tail sorts beyond the numbers on its side.
func Order(a, b Value) int {
	if a.isSmall() && b.isSmall() {
		return cmp.Compare(a.n, b.n)
	}
	if byKind := cmp.Compare(a.sortingKind(), b.sortingKind()); byKind != 0 {
		return byKind
	}
	switch a.Kind() {
	case OpenKind:
		s, t := a.Span(), b.Span()
		return cmp.Or(s.low().cmp(t.low()), s.high().cmp(t.high()))
	case TextKind:
		return orderText(a, b)
	case RecordKind:
		return orderRecords(a, b)
	case ListKind, PoolKind:
		return slices.CompareFunc(a.box.items, b.box.items, Order)
	}
	order := compareExact(a, b)
	if order == 0 && max(a.Kind(), b.Kind()) == ApproxKind { // the same bounds do not make the same number
		return cmp.Compare(a.identity(), b.identity())
	}
	return order
}

func (v Value) sortingKind() Kind {
	switch {
	case v.Kind() < OpenKind:
		return ApproxKind
	case v.Kind() == OpenKind && v.box.span.Lo == nil:
		return IntKind
	}
	return v.Kind()
}
