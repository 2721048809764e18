package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

func (m *Machine) index(n *resolve.Index, s *Scope) lazy.Result {
	refuse(advice.RangeToEnd(n))
	list, position := m.evalAs(n.List, s, AsTotal), m.Total(n.Position, s)
	m.refuseHand(list, n.List, s)
	if n.ToEnd {
		return position.Bind(m.Budget, func(from value.Value) lazy.Result { return m.rest(list, from, n) })
	}
	if list.IsFixed() {
		return m.element(list, position, n)
	}
	if n.Looped != nil {
		m.noteLoopedIndex(n, list, s)
	}
	return list.EachPart(m.Budget, func(part lazy.Result) lazy.Result {
		if !part.IsSortedDice() {
			return m.element(m.shortened(part, position), position, n)
		}
		return position.Bind(m.Budget, func(at value.Value) lazy.Result { return m.rankedDice(part, at, n) })
	})
}

// rest returns the elements from a place on.
func (m *Machine) rest(lists lazy.Result, from value.Value, n *resolve.Index) lazy.Result {
	if from.IsOpen() {
		return lazy.Fixed(from.Blur())
	}
	cut := func(list lazy.Result, length int) lazy.Result {
		from, last := from, value.Int(int64(length-1))
		if from.IsWhole() && value.Order(from, value.Int(0)) < 0 {
			from, last = value.Max(from, value.Int(int64(-length))), value.Int(-1)
		}
		return m.element(list, lazy.Fixed(m.rangeList(from, last)), n)
	}
	return lists.EachPart(m.Budget, func(list lazy.Result) lazy.Result {
		if deck, ok := list.Form().(lazy.Deck); ok {
			return cut(list, deck.Len())
		}
		return list.Spread(m.Budget).Cases(m.Budget, func(list lazy.Result) lazy.Result { return cut(list, list.Len()) })
	})
}

// shortened returns a list without the elements after some fixed places, if that spares listing it.
func (m *Machine) shortened(list, position lazy.Result) lazy.Result {
	const fewRolls = 5000
	if at, isFixed := position.Value(); isFixed && (m.shortcuts.Holding == Always || list.RanksRolls() > fewRolls) {
		if _, last, _ := spanOfPlaces(at); last >= 0 {
			list, _ = list.FirstElements(m.Budget, last+1)
		}
	}
	return list
}

// rankedDice picks from sorted dice, as far as possible without listing their rolls.
func (m *Machine) rankedDice(sorted lazy.Result, at value.Value, n *resolve.Index) lazy.Result {
	if size, known := sorted.SortedLen(); known && at.IsExact() {
		return sorted.SortedItem(m.Budget, place(at, size, n))
	}
	first, last, isRun := spanOfPlaces(at)
	switch {
	case isRun:
		return sorted.SortedSlice(m.Budget, first, last+1)
	case last >= 0:
		sorted = sorted.SortedSlice(m.Budget, 0, last+1)
	}
	return m.element(sorted.Spread(m.Budget), lazy.Fixed(at), n)
}

// spanOfPlaces returns the least and the greatest of a place or a list of places, and whether a list is just those
// between them. The greatest is -1 unless all count from the start.
func spanOfPlaces(places value.Value) (first, last int, isRun bool) {
	items := []value.Value{places}
	if places.Kind() == value.ListKind {
		items = places.Items()
	}
	last, isRun = -1, places.Kind() == value.ListKind && len(items) > 0
	for i, place := range items {
		at, _ := place.Int64()
		if place.Kind() != value.IntKind || at < 0 || at > budget.MaxOutcomes {
			return 0, -1, false
		}
		if i == 0 {
			first = int(at)
		}
		last, isRun = max(last, int(at)), isRun && int(at) == first+i
	}
	return first, last, isRun
}

func (m *Machine) element(list, position lazy.Result, n *resolve.Index) lazy.Result {
	v, isFixed := list.Value()
	if at, ok := position.Value(); ok && isFixed {
		return lazy.Fixed(elementOf(v, at, n))
	}
	if deck, ok := list.Form().(lazy.Deck); ok {
		return position.Bind(m.Budget, func(at value.Value) lazy.Result {
			switch {
			case at.IsOpen():
				return lazy.Fixed(at.Blur())
			case at.Kind() == value.ListKind:
				return deck.Cards(m.Budget, places(at, deck.Len(), n))
			}
			return deck.Card(m.Budget, place(at, deck.Len(), n))
		})
	}
	independent, ok := list.Form().(*lazy.List)
	switch {
	case ok:
		return position.Bind(m.Budget, func(at value.Value) lazy.Result { return m.independentElement(independent, at, n) })
	case !list.Has(lazy.Unrolled):
		return lazy.Combine(m.Budget, list, position, func(list, at value.Value) value.Value { return elementOf(list, at, n) })
	case !list.Has(lazy.Varies):
		panic(advice.NotAList("a record", n))
	}
	return list.EachPart(m.Budget, func(part lazy.Result) lazy.Result { return m.element(part.Shallow(m.Budget), position, n) })
}

func (m *Machine) independentElement(list *lazy.List, at value.Value, n *resolve.Index) lazy.Result {
	switch {
	case at.IsOpen():
		return lazy.Fixed(at.Blur())
	case at.Kind() != value.ListKind:
		return list.Items[place(at, len(list.Items), n)]
	}
	chosen := places(at, len(list.Items), n)
	pick := func(whole lazy.Result) lazy.Result {
		m.Budget.Charge(20 * len(chosen))
		items := make([]lazy.Result, len(chosen))
		for i, place := range chosen {
			items[i] = whole.Item(place)
		}
		return lazy.FromItems(items)
	}
	// An element that is taken twice is one roll.
	if len(slices.Compact(slices.Sorted(slices.Values(chosen)))) < len(chosen) {
		return lazy.Of(list).Settled(m.Budget, pick)
	}
	return pick(lazy.Of(list))
}

// places returns those of a list of places that a list of that length has.
func places(positions value.Value, length int, n *resolve.Index) (chosen []int) {
	for _, position := range positions.Items() {
		at, small := position.Int64()
		switch {
		case position.Kind() == value.BoolKind:
			panic(fault.Mistakef("a list of places holds whole numbers, not true or false").At(resolve.Place(n.Position)).
				Hintf("write filter(list, test) to keep some elements"))
		case !position.IsWhole() || small && at < int64(length) && at >= -int64(length):
			chosen = append(chosen, place(position, length, n))
		}
	}
	return chosen
}

func elementOf(list, position value.Value, n *resolve.Index) value.Value {
	switch {
	case list.IsUnknown():
		return list.WithoutFormula()
	case list.IsNumber():
		panic(advice.NotAList("a number", n))
	case list.Kind() == value.RecordKind:
		panic(advice.NotAList("a record", n))
	case list.Kind() != value.ListKind:
		panic(advice.NotAList("text", n))
	case position.IsOpen():
		return position.Blur()
	case position.Kind() == value.ListKind:
		var items []value.Value
		for _, place := range places(position, list.Width(), n) {
			items = append(items, list.Items()[place])
		}
		return value.List(items)
	}
	return list.Items()[place(position, list.Width(), n)]
}

func place(position value.Value, length int, n *resolve.Index) int {
	at, ok := position.Int64()
	if !ok || at >= int64(length) || at < -int64(length) {
		panic(advice.NoSuchElement(position, length, n))
	}
	if at < 0 {
		at += int64(length)
	}
	return int(at)
}
