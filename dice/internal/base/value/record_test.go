package value

import (
	"bytes"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// record returns the record with those names, parted by spaces.
func record(names string, items ...Value) Value {
	return Record(NewFields(strings.Fields(names)), items)
}

func list(items ...Value) Value { return List(items) }

func scaleOf(words ...string) *Scale {
	texts := make([]Value, len(words))
	for i, word := range words {
		texts[i] = Text(word)
	}
	return NewScale(texts)
}

func aligned(values ...Value) Value {
	Align(budget.Unlimited(), values)
	return List(values)
}

func TestRecordsAndRanks(t *testing.T) {
	moves := scaleOf("miss", "partial", "hit")
	miss, partial, hit := moves.Ranks()[0], moves.Ranks()[1], moves.Ranks()[2]
	a, ab := record("a", Int(1)), record("b a", Int(2), Int(3))
	bounds := []Value{Int(7), Int(10)}
	for _, c := range []struct {
		got  Value
		want string
	}{
		{Add(a, ab), "{a: 4, b: 2}"},
		{Sub(ab, a), "{b: 2, a: 2}"},
		{Mul(Int(2), ab), "{b: 4, a: 6}"},
		{Div(ab, Int(2)), "{b: 1, a: 3/2}"},
		{FloorDiv(ab, Int(2)), "{b: 1, a: 1}"},
		{Compare(Equal, a, record("b a", Int(0), Bool(true))), "true"},
		{Compare(Equal, a, record("b a", Text(""), Int(1))), "false"},
		{Compare(Equal, a, record("a", AtLeast(2))), "false"},
		{Compare(Equal, a, record("a", AtLeast(1))), "…"},
		{record("name a", Text("axe"), Int(3)).Zero(), "{a: 0}"},
		{PoolOf(nil, ab.Zero()).Total(budget.Unlimited()), "{b: 0, a: 0}"},
		{aligned(record(""), a, record("c t", Bool(true), Text("x"))), `[{a: 0, c: false}, {a: 1, c: false}, {a: 0, c: true, t: "x"}]`},
		{aligned(list(a), list(ab, a)), "[[{a: 1, b: 0}], [{a: 3, b: 2}, {a: 1}]]"},
		{Compare(Less, partial, Text("hit")), "true"},
		{Compare(Equal, list(hit), list(Text("hit"))), "true"},
		{Compare(Equal, hit, scaleOf("miss", "partial", "hit").Ranks()[2]), "true"},
		{Max(miss, Text("hit")), `"hit"`},
		{Max(Unknown(Doubt{}), Text("hit")), "…"},
		{Min(hit, partial), `"partial"`},
		{list(moves.Band(Int(6), bounds), moves.Band(Int(7), bounds), moves.Band(AtLeast(10), bounds)), `["miss", "partial", "hit"]`},
		{moves.Band(AtLeast(9), bounds), "…"},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestRecordsRanksAndCellsRefuse(t *testing.T) {
	hit, a := scaleOf("miss", "hit").Ranks()[1], record("damage", Int(1))
	cell := Cell{File: "w.csv", Column: "range", Row: 4, WhyText: func() string { return "" }}
	for want, work := range map[string]func(){
		"no such arithmetic between the record {damage: 1} and the number 1": func() { Add(a, Int(1)) },
		"no such arithmetic between the record {damage: 1} and the record":   func() { Mul(a, a) },
		"their field name is text":    func() { Add(a, record("name", Text("axe"))) },
		"< has no meaning":            func() { Compare(Less, a, a) },
		"cannot be compared":          func() { Compare(Equal, a, Int(1)) },
		"argmax(list, r -> r.damage)": func() { Max(a, a) },
		"sort needs an order":         func() { NeedOrder(list(Int(1), a), "sort") },
		"did you mean damage?":        func() { panic(a.Fields().Missing("damge")) },
		`did you mean "miss"?`:        func() { Compare(Equal, hit, Text("mis")) },
		"two scales":                  func() { NeedOneScale([]Value{hit, scaleOf("hit").Ranks()[0]}) },
		"the number 1 is not on the":  func() { Compare(Equal, hit, Int(1)) },
		"no arithmetic on ranks":      func() { Add(hit, hit) },
		`write ranked("miss"`:         func() { NeedOneScale([]Value{hit, Text("miss")}) },
		"on this scale twice":         func() { scaleOf("a", "a") },
		"row 4 of w.csv is the text":  func() { Compare(Equal, Int(1), TextCell("Melee", cell)) },
		"row 4 of w.csv is empty":     func() { Add(TextCell("", cell), Int(1)) },
	} {
		if f := fault.Catch(work); f == nil || !strings.Contains(f.Message+"\n"+f.Hint, want) {
			t.Errorf("got %+v, want %q", f, want)
		}
	}
}

func TestAlignedValuesMergeExactlyWhenEqual(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ranks := scaleOf("z", "a").Ranks()
	pick := func(values ...Value) Value { return values[random.IntN(len(values))] }
	number := func() Value { return pick(Int(0), Int(1), Bool(false), Bool(true), fraction(1, 2)) }
	generate := func() Value {
		return list(
			pick(record(""), record("a", number()), record("b a", number(), number()), record("a b", number(), list(number()))),
			pick(ranks[0], ranks[1]))
	}
	equalPairs := 0
	for range 100 {
		written := make([]Value, 12)
		for i := range written {
			written[i] = generate()
		}
		values := aligned(slices.Clone(written)...).Items()
		for i, x := range values {
			for j, y := range values[:i] {
				want := Compare(Equal, written[i], written[j]).IsTrue()
				merged, same := Merge(x, y)
				if same != want || (Order(x, y) == 0) != want || Order(x, y) != -Order(y, x) || same && !Compare(Equal, merged, written[i]).IsTrue() {
					t.Fatalf("%v and %v: equal is %v, but order is %d and they merge to %v, %v", written[i], written[j], want, Order(x, y), merged, same)
				}
				if bytes.Equal(x.AppendKey(nil), y.AppendKey(nil)) != x.Identical(y) {
					t.Fatalf("the keys of %v and %v disagree with identical", x, y)
				}
				if want {
					equalPairs++
				}
			}
		}
	}
	if equalPairs < 100 {
		t.Errorf("only %d pairs were equal", equalPairs)
	}
}

func TestApproximateElementsAreAligned(t *testing.T) {
	near := Approx(big.NewRat(1999, 1000), big.NewRat(2002, 1000))
	lists := aligned(list(Int(2), Int(2)), list(Int(2), Int(3)), list(near, Int(2))).Items()
	if Order(lists[0], lists[2]) != 0 || lists[0].Items()[1] != Int(2) {
		t.Errorf("got %v", lists)
	}
}
