package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// List is a list of independent totals, not all fixed.
type List struct {
	Items  []Result
	traits Traits
	listed *dist.Dist
}

// FromItems returns the list of some totals, and keeps them.
func FromItems(items []Result) Result {
	if slices.ContainsFunc(items, func(item Result) bool { return item.form != nil }) {
		l := &List{Items: items, traits: Plural}
		for _, item := range items {
			l.traits |= item.Traits() & (Varies | Open | Held | Unrolled)
		}
		if len(items) > 3 || l.traits&Unrolled != 0 {
			l.traits |= Bulky
		}
		return Of(l)
	}
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = item.value
	}
	return Fixed(value.List(values))
}

func (*List) Describe() string              { return "a list" }
func (l *List) Traits() Traits              { return l.traits }
func (l *List) Total(*budget.Budget) Result { return Of(l) }

func (l *List) Outcomes(b *budget.Budget) *dist.Dist {
	if l.listed == nil {
		tables := make([]*dist.Dist, len(l.Items))
		lists := 1.0
		for i, item := range l.Items {
			tables[i] = item.Table(b)
			lists *= float64(tables[i].Size())
		}
		if lists > budget.MaxOutcomes {
			b.Listing(lists, "lists", 0, lists, "ask about the list without listing it: sum(list), max(list), count(list, >= 5), or descending(list)[1]")
		}
		l.listed = dist.Lists(b, tables)
	}
	return l.listed
}

// Items returns the elements of a list that is fixed, or whose elements are independent.
func (r Result) Items() ([]Result, bool) {
	if l, ok := r.form.(*List); ok {
		return l.Items, true
	}
	if r.form != nil || r.value.Kind() != value.ListKind {
		return nil, false
	}
	items := make([]Result, r.value.Width())
	for i, v := range r.value.Items() {
		items[i] = Fixed(v)
	}
	return items, true
}

// Len returns the number of elements of a list that has Items.
func (r Result) Len() int {
	if l, ok := r.form.(*List); ok {
		return len(l.Items)
	}
	return r.value.Width()
}

// Item returns one of the Items.
func (r Result) Item(i int) Result {
	if l, ok := r.form.(*List); ok {
		return l.Items[i]
	}
	return Fixed(r.value.Items()[i])
}

// ListBuilder joins elements and whole lists, and keeps independent elements apart for as long as it can.
type ListBuilder struct {
	budget *budget.Budget
	front  []Result // the lists before these elements, once a length depends on a roll
	cost   int      // of the fixed elements
	values []value.Value
	items  []Result // in place of values, once an element rolls

	wrapped Table
	element Result
}

// NewListBuilder returns an empty list with room for so many elements.
func NewListBuilder(b *budget.Budget, room int) ListBuilder {
	return ListBuilder{budget: b, values: make([]value.Value, 0, room)}
}

// Cost returns the Cost of the fixed elements that have been added one by one.
func (l *ListBuilder) Cost() int { return l.cost }

// Add appends a total.
func (l *ListBuilder) Add(element Result) {
	budget.Elements(float64(len(l.values) + len(l.items) + 1))
	if l.items == nil && element.form == nil {
		l.values = append(l.values, element.value)
		l.cost += element.value.Cost()
		value.CheckListCost(float64(l.cost))
		return
	}
	for _, v := range l.values {
		l.items = append(l.items, Fixed(v))
	}
	l.values = nil
	l.items = append(l.items, element)
}

// Splice appends the elements of a list.
func (l *ListBuilder) Splice(list Result) {
	if list.form == nil && list.value.Kind() == value.ListKind && l.items == nil {
		budget.Elements(float64(len(l.values) + list.value.Width()))
		l.budget.Charge(list.value.Width())
		l.values = append(l.values, list.value.Items()...)
		return
	}
	if items, ok := list.Items(); ok {
		for _, item := range items {
			l.Add(item)
		}
		return
	}
	if table, ok := list.form.(Table); ok && everyOutcome(table.Dist, isSingle) {
		l.Add(l.unwrapped(table))
		return
	}
	l.budget.Charge(100)
	l.front = l.segments()
	if other, ok := list.form.(*joinedLists); ok {
		l.front = append(l.front, other.segments...)
	} else {
		l.front = append(l.front, list)
	}
	l.cost, l.values, l.items = 0, nil, nil
}

func isSingle(list value.Value) bool {
	return list.Kind() == value.ListKind && list.Width() == 1 && !list.Items()[0].IsUnknown()
}

// unwrapped returns the roll of the one element of a list, and the same form for the same table as last time.
func (l *ListBuilder) unwrapped(table Table) Result {
	if table != l.wrapped {
		l.wrapped, l.element = table, Of(table).Map(l.budget, func(list value.Value) value.Value { return list.Items()[0] })
	}
	return l.element
}

func (l *ListBuilder) segments() []Result {
	if len(l.values)+len(l.items) == 0 {
		return l.front
	}
	return append(l.front, l.last())
}

func (l *ListBuilder) last() Result {
	if l.items != nil {
		return FromItems(l.items)
	}
	return Fixed(value.List(l.values))
}

// Result returns the list.
func (l *ListBuilder) Result() Result {
	if l.front == nil {
		return l.last()
	}
	return newChain(l.budget, l.segments())
}

func concatenated(b *budget.Budget, front, back Result) Result {
	if !front.Has(Unrolled) && !back.Has(Unrolled) {
		return Combine(b, front, back, concatenate)
	}
	return front.Cases(b, func(front Result) Result {
		return back.Cases(b, func(back Result) Result {
			if front.IsUnknown() || back.IsUnknown() {
				return Fixed(value.Unknown(front.value.Doubt().And(back.value.Doubt())))
			}
			first, _ := front.Items()
			second, _ := back.Items()
			b.Charge(20 * (len(first) + len(second)))
			return FromItems(slices.Concat(first, second))
		})
	})
}

func concatenate(a, b value.Value) value.Value {
	if a.IsUnknown() || b.IsUnknown() {
		return value.Unknown(a.Doubt().And(b.Doubt()))
	}
	budget.Elements(float64(a.Width() + b.Width()))
	return value.List(slices.Concat(a.Items(), b.Items()))
}
