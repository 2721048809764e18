package dist

import (
	"math/big"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

func dieOf(faces ...value.Value) *Dist {
	b := NewBuilder(budget.Unlimited())
	for _, face := range faces {
		b.Add(face, one)
	}
	return b.Dist()
}

func symbols(n int64, names ...string) value.Value {
	items := make([]value.Value, len(names))
	for i := range items {
		items[i] = value.Int(n + int64(i))
	}
	return value.Record(value.NewFields(names), items)
}

func TestEqualOutcomesAreOne(t *testing.T) {
	inList := func(v value.Value) value.Value { return value.List([]value.Value{v}) }
	for want, faces := range map[string][]value.Value{
		"[1]":    {inList(value.Bool(true)), inList(value.Int(1))},
		"{a: 0}": {symbols(0), symbols(0, "a")},
		"[≈2]":   {inList(value.Int(2)), inList(value.Pow(value.Pow(value.Int(2), value.Rat(big.NewRat(1, 2))), value.Int(2)))},
	} {
		if got, fixed := dieOf(faces...).Fixed(); !fixed || got.String() != want {
			t.Errorf("%v: got %v, %v, want only %s", faces, got, fixed, want)
		}
	}
}

func TestRecordsAreSummedAsLists(t *testing.T) {
	good := dieOf(symbols(0), symbols(1, "hit"), symbols(1, "edge", "hit"))
	bad := dieOf(symbols(-1, "hit"), symbols(2, "doom"))
	terms := []Term{{good, 3}, {bad, 2}}
	fast := encodedSum(budget.Unlimited(), terms)
	if fast == nil {
		t.Fatal("records missed the fast path")
	}
	got, want := plainOf(fast), plainOf(pairwiseSum(budget.Unlimited(), terms))
	for outcome, row := range want {
		if len(got) != len(want) || got[outcome].chance == nil || got[outcome].chance.Cmp(row.chance) != 0 {
			t.Fatalf("%s: got %v, want %v", outcome, got[outcome].chance, row.chance)
		}
	}
}
