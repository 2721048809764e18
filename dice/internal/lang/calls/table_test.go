package calls

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// testCall is known by its name. Its methods for solving are never reached.
type testCall struct {
	Call
	name string
	body func() lazy.Result
}

func (c testCall) Key() []byte           { return []byte(c.name) }
func (c testCall) Evaluate() lazy.Result { return c.body() }

type testWalk struct{ Walk }

func (testWalk) Site() resolve.Node { return nil }

func newTestTable() *Table { return NewTable(budget.Unlimited(), testWalk{}, &State{}) }

func TestAResultStandsOnlyWhileWhatItUsedDoes(t *testing.T) {
	for _, c := range []struct {
		name   string
		used   Effects
		change func(*Table)
		runs   int
	}{
		{"nothing changes", UsedDice | UsedPrecision, func(*Table) {}, 1},
		{"a real roll of a constant", UsedPrecision, func(t *Table) { t.IsReal = true }, 1},
		{"a real roll of dice", UsedDice, func(t *Table) { t.IsReal = true }, 2},
		{"a deeper look at finite dice", UsedDice, func(t *Table) { t.Depth++ }, 1},
		{"a deeper look at endless dice", UsedPrecision, func(t *Table) { t.Depth++ }, 2},
		{"a sample", UsedSample, func(*Table) {}, 2},
	} {
		table, runs := newTestTable(), 0
		inner := testCall{name: "inner", body: func() lazy.Result {
			runs, table.Effects = runs+1, table.Effects|c.used
			return lazy.Fixed(value.Int(7))
		}}
		outer := testCall{name: "outer", body: func() lazy.Result { return table.Once(inner) }}
		table.Once(outer)
		table.Effects = 0
		c.change(table)
		if got := table.Once(outer); got != lazy.Fixed(value.Int(7)) || runs != c.runs || table.Effects != c.used {
			t.Errorf("%s: %d runs left the effects %b, want %d and %b", c.name, runs, table.Effects, c.runs, c.used)
		}
	}
}

func TestAFaultLeavesNoCallPending(t *testing.T) {
	table, fails := newTestTable(), true
	call := testCall{name: "f", body: func() lazy.Result {
		if fails {
			panic(fault.Mistakef("no"))
		}
		return lazy.Fixed(value.Int(1))
	}}
	saved, mark := *table.State, table.Mark()
	fault.Catch(func() { table.Once(call) })
	*table.State, fails = saved, false
	table.Unwind(mark)
	if got := table.Once(call); got != lazy.Fixed(value.Int(1)) || len(table.pending) != 0 {
		t.Errorf("got %v, with %d calls pending", got, len(table.pending))
	}
}

func TestEvictionKeepsTheLatestCallsAndThoseUnderWay(t *testing.T) {
	table := newTestTable()
	table.Once(testCall{name: "outer", body: func() lazy.Result {
		for i := range 8 {
			table.Once(testCall{name: strconv.Itoa(i), body: func() lazy.Result { return lazy.Result{} }})
		}
		table.Evict()
		return lazy.Result{}
	}})
	if got := slices.Sorted(maps.Keys(table.byKey)); !slices.Equal(got, []string{"6", "7", "outer"}) {
		t.Errorf("kept %v", got)
	}
}
