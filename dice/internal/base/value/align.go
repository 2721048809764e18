package value

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// Equal outcomes can be written differently: {a: 1} and {b: 0, a: 1}, or [true] and [1].
// Where values meet as the outcomes of one roll or the dice of one pool, Align gives them one form, after which
// Order ties exactly the equal ones, and Merge joins those. That is only layout: no program can tell; see package kinds.

// traits say what a value holds, at any depth, that may need aligning or adding up.
type traits uint8

const (
	hasRecord traits = 1 << iota
	hasRank
	hasStray // a cell of text where numbers are meant
	hasApprox
	hasDiceField
)

func (v Value) traits() traits {
	switch v.Kind() {
	case IntKind:
		return 0
	case ApproxKind:
		return hasApprox
	}
	return v.box.traits
}

// NeedsAligning reports whether Align could change v or the values that it meets.
func (v Value) NeedsAligning() bool { return !v.IsNumber() && v.traits() != 0 }

// Align rewrites values in place. Records get every numeric field that any of them has, in one order. So it goes for
// each place inside lists and records too, where also numbers that no digit tells apart become one.
func Align(b *budget.Budget, values []Value) {
	if !slices.ContainsFunc(values, Value.NeedsAligning) {
		return
	}
	for kind, align := range [...]func(*budget.Budget, []Value){ListKind: alignLists, RecordKind: alignRecords, PoolKind: alignPools} {
		if align == nil {
			continue
		}
		var places []int
		var alike []Value
		for i, v := range values {
			if v.Kind() == Kind(kind) {
				b.Charge(v.Cost())
				places, alike = append(places, i), append(alike, v)
			}
		}
		if len(alike) > 1 {
			align(b, alike)
		}
		for i, place := range places {
			values[place] = alike[i]
		}
	}
}

// AlignedWith returns v as it would stand in a table with another.
func (v Value) AlignedWith(b *budget.Budget, other Value) Value {
	both := []Value{other, v}
	Align(b, both)
	return both[1]
}

// alignColumn aligns the values at one place inside lists or records, and reports whether it changed any.
func alignColumn(b *budget.Budget, column []Value) bool {
	if !slices.ContainsFunc(column, func(v Value) bool { return v.traits() != 0 }) {
		return false
	}
	before := slices.Clone(column)
	Align(b, column)
	alignApproximate(b, column)
	return !slices.Equal(before, column)
}

func alignApproximate(b *budget.Budget, column []Value) {
	if !slices.ContainsFunc(column, func(v Value) bool { return v.Kind() == ApproxKind && !v.IsEstimate() }) {
		return
	}
	var places []int
	for i, v := range column {
		if v.Kind() < OpenKind {
			places = append(places, i)
		}
	}
	slices.SortFunc(places, func(i, j int) int {
		b.Charge(column[i].Cost())
		return Order(column[i], column[j])
	})
	for len(places) > 0 {
		joined, n := column[places[0]], 1
		for ; n < len(places); n++ {
			wider, same := Merge(joined, column[places[n]])
			if !same {
				break
			}
			joined = wider
		}
		if joined.Kind() == ApproxKind {
			for _, place := range places[:n] {
				column[place] = joined
			}
		}
		places = places[n:]
	}
}

func alignLists(b *budget.Budget, lists []Value) {
	changed := make([][]Value, len(lists))
	longer := make([]int, len(lists)) // the lists that reach the place
	for i := range longer {
		longer[i] = i
	}
	for place := 0; len(longer) > 1; place++ {
		longer = slices.DeleteFunc(longer, func(i int) bool { return lists[i].Width() <= place })
		column := make([]Value, len(longer))
		for k, i := range longer {
			column[k] = lists[i].box.items[place]
		}
		if !alignColumn(b, column) {
			continue
		}
		for k, i := range longer {
			if changed[i] == nil {
				changed[i] = slices.Clone(lists[i].box.items)
			}
			changed[i][place] = column[k]
		}
	}
	for i, items := range changed {
		if items != nil {
			lists[i] = List(items)
		}
	}
}

func alignPools(b *budget.Budget, pools []Value) {
	var dice []Value
	for _, pool := range pools {
		dice = append(dice, pool.box.items...)
	}
	before := slices.Clone(dice)
	Align(b, dice)
	if slices.Equal(before, dice) {
		return
	}
	for i, pool := range pools {
		n := len(pool.box.items)
		pools[i] = PoolOf(Sorted(b, dice[:n:n]), pool.Zero())
		dice = dice[n:]
	}
}

func alignRecords(b *budget.Budget, records []Value) {
	all, changed := records[0].box.fields, false
	for _, record := range records {
		if !all.Same(record.box.fields) {
			b.Charge(50 * len(all.names))
			all, changed = all.union(record.box.fields), true
		}
	}
	holdsMore := func(record Value) bool {
		return slices.ContainsFunc(record.box.items, func(item Value) bool { return item.traits() != 0 })
	}
	if !changed && !slices.ContainsFunc(records, holdsMore) {
		return
	}
	b.Reserve(40 * float64(len(all.names)) * float64(len(records)))
	columns := make([]fieldColumn, len(all.names))
	for place, name := range all.names {
		b.Charge(20 * len(records))
		columns[place] = columnOf(records, name)
		changed = alignColumn(b, columns[place].values) || changed
	}
	if !changed {
		return
	}
	for i := range records {
		names, items := make([]string, 0, len(columns)), make([]Value, 0, len(columns))
		for place := range columns {
			if column := &columns[place]; len(column.holders) > 0 && column.holders[0] == i {
				names, items = append(names, all.names[place]), append(items, column.values[0])
				column.holders, column.values = column.holders[1:], column.values[1:]
			}
		}
		fields := all
		if len(names) < len(all.names) {
			fields = NewFields(names)
		}
		records[i] = Record(fields, items)
	}
}

// A fieldColumn is one field of several records.
type fieldColumn struct {
	holders []int // the records that have it
	values  []Value
}

// columnOf gathers a field. If it is always a number, or always true or false, a record without it gets 0 or false.
func columnOf(records []Value, name string) fieldColumn {
	numeric, missing := true, Bool(false)
	for _, record := range records {
		item, found := record.Field(name)
		numeric = numeric && item.IsNumber()
		if found && item.Kind() != BoolKind {
			missing = Int(0)
		}
	}
	var column fieldColumn
	for i, record := range records {
		item, found := record.Field(name)
		if !found {
			item = missing
		}
		if found || numeric {
			column.holders, column.values = append(column.holders, i), append(column.values, item)
		}
	}
	return column
}

// Merge returns the one outcome that two aligned values are, if they are equal or no digit tells them apart.
// Neither is open. Where one has true or false and the other a number, the number stays.
func Merge(a, b Value) (Value, bool) {
	switch {
	case a == b:
		return a, true
	case a.IsNumber() && b.IsNumber() && max(a.Kind(), b.Kind()) == ApproxKind:
		if !a.Span().Overlaps(b.Span()) {
			return a, false
		}
		if estimating(a, b) {
			panic(tooClose(a, b))
		}
		hull := Hull(a, b).Span()
		return made(within(hull.Lo, hull.Hi), func() (same identity) {
			if a.identity() == b.identity() {
				same = a.identity()
			}
			return same
		}), true
	case Order(a, b) != 0:
		return a, false
	case a.IsNumber():
		return a.AsNumber(), true
	case a.Kind() == TextKind || a.Identical(b) || !a.box.fields.Same(b.box.fields):
		return a, true
	}
	merged := *a.box
	merged.items = make([]Value, len(a.box.items))
	for i, item := range a.box.items {
		merged.items[i], _ = Merge(item, b.box.items[i])
	}
	return Value{a.n, &merged}, true
}
