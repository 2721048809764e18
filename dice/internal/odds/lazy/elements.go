package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// What can be done to a list element by element, without listing its outcomes.

// Expansion returns the list that is to stand in the place of an element, which does not vary.
type Expansion func(element Result) Result

// expander is a list that can be expanded without its outcomes.
type expander interface {
	expand(b *budget.Budget, f Expansion) (Result, bool)
}

// Expand replaces each element of a list by the elements of a list. It fails if that would take the outcomes of the whole list.
// F may be asked about an element that no outcome has, and is asked just once about equal rolls.
func (r Result) Expand(b *budget.Budget, f Expansion) (Result, bool) {
	if lazy, ok := r.form.(expander); ok {
		return lazy.expand(b, f)
	}
	items, isList := r.Items()
	if !isList {
		return r, r.IsUnknown()
	}
	l := NewListBuilder(b, len(items))
	expanded := perForm(func(item Result) Result {
		if !item.Has(Varies) {
			return f(item)
		}
		return item.Settled(b, f)
	})
	for _, item := range items {
		l.Splice(expanded(item))
	}
	return l.Result(), true
}

// expandCases is Expand that lists the outcomes if it must.
func (r Result) expandCases(b *budget.Budget, f Expansion) Result {
	if expanded, ok := r.Expand(b, f); ok {
		return expanded
	}
	return r.Cases(b, func(list Result) Result {
		expanded, _ := list.Expand(b, f)
		return expanded
	})
}

// IsLazyList reports whether r is a list that has more to offer than its outcomes.
func (r Result) IsLazyList() bool {
	_, isLazy := r.form.(expander)
	_, isList := r.form.(*List)
	return isLazy || isList
}

// perForm calls f once for a form that comes several times, so that equal rolls stay one form, and can be grouped.
// A result that leaves nothing to chance is not shared, since f may have thrown real dice for it.
func perForm(f func(Result) Result) func(Result) Result {
	var done map[Form]Result
	return func(r Result) Result {
		made, known := done[r.form]
		if known {
			return made
		}
		if made = f(r); r.form != nil && made.Has(Varies|Held) {
			if done == nil {
				done = map[Form]Result{}
			}
			done[r.form] = made
		}
		return made
	}
}

// extremer is a list whose greatest or least element can be had without its outcomes. Floor, unless nil, is for an empty one.
type extremer interface {
	extreme(b *budget.Budget, floor *value.Value, lesser bool) (Result, bool)
}

// ExtremeElement returns the greatest or least element of a list, if it is sure to have one and has a short way to it.
func (r Result) ExtremeElement(b *budget.Budget, lesser bool) (Result, bool) {
	if lazy, ok := r.form.(extremer); ok {
		return lazy.extreme(b, nil, lesser)
	}
	return r, false
}

// pooler is a list that can be taken as a pool without its outcomes.
type pooler interface {
	asPool(b *budget.Budget) (*pool.Pool, bool)
}

// score leaves held elements as they are, where a pool would need their values.
func (l *List) score(b *budget.Budget, score scoring) Result {
	if l.traits&Held == 0 || !Of(l).holdsNumbers(b) {
		return scorePool(b, PoolOfTotals(b, l.Items), score)
	}
	total := NewAdder(b)
	for _, item := range l.Items {
		if score != nil {
			item = item.Map(b, score)
		}
		total.Add(item, false)
	}
	return total.Result()
}

// equalElements compares two lists of numbers place by place. It fails unless they are as long as each other, and r is == or !=.
func equalElements(b *budget.Budget, r value.Relation, x, y Result) (same Result, ok bool) {
	if r != value.Equal && r != value.NotEqual || (x.Traits()|y.Traits())&(Open|Unrolled) != 0 {
		return same, false
	}
	xs, isList := x.Items()
	ys, isOtherList := y.Items()
	if !isList || !isOtherList || len(xs) != len(ys) || !x.holdsNumbers(b) || !y.holdsNumbers(b) {
		return same, false
	}
	same = Fixed(value.Bool(r == value.Equal))
	for i := range xs {
		same = Connect(b, same, Compare(b, r, xs[i], ys[i]), r == value.NotEqual)
	}
	return same, true
}
