package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// joinedLists is some independent lists end to end, where the length of one depends on a roll.
// What does not depend on the order of the elements is worked out for each list alone.
type joinedLists struct {
	segments []Result
	traits   Traits
	listed   *dist.Dist
}

func newChain(b *budget.Budget, segments []Result) Result {
	c := &joinedLists{segments: segments, traits: Plural}
	for _, segment := range segments {
		c.traits |= segment.Traits() & (Varies | Open | Held | Unrolled | Bulky)
	}
	if len(segments) == 1 || c.traits&Unrolled != 0 || c.traits&(Varies|Held) == 0 {
		return c.joined(b)
	}
	if len(segments) > 3 {
		c.traits |= Bulky
	}
	return Of(c)
}

func (c *joinedLists) joined(b *budget.Budget) Result {
	all := c.segments[0]
	for _, segment := range c.segments[1:] {
		all = concatenated(b, all, segment)
	}
	return all
}

func (*joinedLists) Describe() string                      { return "a list" }
func (c *joinedLists) Traits() Traits                      { return c.traits }
func (c *joinedLists) Total(*budget.Budget) Result         { return Of(c) }
func (c *joinedLists) countCases(b *budget.Budget) float64 { return productOfCases(b, c.segments) }

func (c *joinedLists) Outcomes(b *budget.Budget) *dist.Dist {
	if c.traits&Held != 0 {
		return c.joined(b).Outcomes(b)
	}
	if c.listed == nil {
		c.listed = c.joined(b).Outcomes(b)
	}
	return c.listed
}

func (c *joinedLists) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Table{c.Outcomes(b)}.Cases(b, f)
}

func (c *joinedLists) expand(b *budget.Budget, f Expansion) (Result, bool) {
	l := NewListBuilder(b, 0)
	expanded := perForm(func(segment Result) Result { return segment.expandCases(b, f) })
	for _, segment := range c.segments {
		l.Splice(expanded(segment))
	}
	return l.Result(), true
}

func (c *joinedLists) score(b *budget.Budget, score scoring) Result {
	// The sum of no elements is 0, which cannot be added to a list.
	if score == nil && !Of(c).holdsNumbers(b) {
		return FromTable(c.Outcomes(b)).Score(b, nil)
	}
	total := NewAdder(b)
	scored := perForm(func(segment Result) Result { return segment.Score(b, score) })
	for _, segment := range c.segments {
		total.Add(scored(segment), false)
	}
	return total.Result()
}

// RollsNumbers reports whether r is dice, or a list that is not fixed, with nothing but exact numbers for faces.
func (r Result) RollsNumbers(b *budget.Budget) bool {
	if r.form == nil || r.Has(Unrolled|Open) {
		return false
	}
	if dice, ok := r.form.(*Dice); ok {
		return !slices.ContainsFunc(pool.Faces(b, dice.Pool), func(face value.Value) bool { return !face.IsExact() })
	}
	return r.IsLazyList() && r.holdsNumbers(b)
}

// holdsNumbers reports whether a list is known to hold nothing else.
func (r Result) holdsNumbers(b *budget.Budget) bool {
	isNumbers := func(list value.Value) bool {
		return list.IsUnknown() || !slices.ContainsFunc(list.Items(), func(v value.Value) bool { return !v.IsNumber() })
	}
	switch f := r.form.(type) {
	case nil:
		return isNumbers(r.value)
	case *optional:
		return f.list.holdsNumbers(b)
	case *joinedLists:
		return !slices.ContainsFunc(f.segments, func(segment Result) bool { return !segment.holdsNumbers(b) })
	case *List:
		return !slices.ContainsFunc(f.Items, func(item Result) bool {
			_, isHeld := item.form.(*heldTotal)
			return !isHeld && (item.Has(Plural) || !item.Table(b).IsNumeric())
		})
	case *ranks:
		first, second := f.faces(b)
		return !slices.ContainsFunc(first, func(x value.Value) bool {
			return slices.ContainsFunc(second, func(y value.Value) bool { return !isNumbers(f.elementsAt(x, y)) })
		})
	case Table:
		for list := range f.All() {
			if !isNumbers(list) {
				return false
			}
		}
		return true
	}
	return false
}

// extreme takes a bound on the elements that are sure to be there as the floor of the others.
func (c *joinedLists) extreme(b *budget.Budget, floor *value.Value, lesser bool) (Result, bool) {
	var sure, others []Result
	for _, segment := range c.segments {
		if !segment.holdsNumbers(b) {
			return Result{}, false
		}
		if items, ok := segment.Items(); ok {
			sure = append(sure, items...)
		} else {
			others = append(others, segment)
		}
	}
	if len(sure) > 0 {
		bound, known := sure[0].bound(b, lesser)
		if !known {
			return Result{}, false
		}
		floor = &bound
	}
	if floor == nil {
		return Result{}, false
	}
	for _, segment := range others {
		sure = append(sure, segment.extremeOr(b, *floor, lesser))
	}
	return Extremes(b, sure, lesser), true
}

// bound returns a number that a total is never below, or never above.
func (r Result) bound(b *budget.Budget, above bool) (value.Value, bool) {
	side := value.Less
	if above {
		side = value.Greater
	}
	if h, ok := r.form.(*heldTotal); ok {
		return h.expr.Bound(side)
	}
	return r.Table(b).Extreme(side)
}

// extremeOr returns the greatest or least of a list of numbers, or floor if it is empty.
func (r Result) extremeOr(b *budget.Budget, floor value.Value, lesser bool) Result {
	if f, ok := r.form.(extremer); ok {
		if extreme, ok := f.extreme(b, &floor, lesser); ok {
			return extreme
		}
	}
	return r.Cases(b, func(list Result) Result {
		items, _ := list.Items()
		if list.IsUnknown() {
			return list
		}
		return Extremes(b, append(slices.Clip(items), Fixed(floor)), lesser)
	})
}

// asPool takes each list of at most one element as a die.
func (c *joinedLists) asPool(b *budget.Budget) (*pool.Pool, bool) {
	if c.traits&(Held|Open) != 0 {
		return nil, false
	}
	wrap := perForm(func(item Result) Result { return FromTable(FromItems([]Result{item}).Outcomes(b)) })
	var dice []Result
	for _, segment := range c.segments {
		items, isList := segment.Items()
		for _, item := range items {
			dice = append(dice, wrap(item))
		}
		if isList {
			continue
		}
		table, isTable := segment.form.(Table)
		if !isTable || !everyOutcome(table.Dist, func(list value.Value) bool { return list.Width() <= 1 }) {
			return nil, false
		}
		dice = append(dice, segment)
	}
	return poolOfLists(b, PoolOfTotals(b, dice), true), true
}

func everyOutcome(d *dist.Dist, test func(value.Value) bool) bool {
	for v := range d.All() {
		if !test(v) {
			return false
		}
	}
	return true
}

// optional is a list where a held condition holds, and the empty list elsewhere.
type optional struct{ condition, list Result }

// Optional returns a list if a condition that IsHeldYesNo holds, and else the empty list.
func Optional(condition, list Result) Result { return Of(&optional{condition, list}) }

var emptyList = Fixed(value.List(nil))

func (*optional) Describe() string              { return "a list" }
func (o *optional) Traits() Traits              { return o.condition.Traits() | o.list.Traits() | Plural }
func (o *optional) Total(*budget.Budget) Result { return Of(o) }

func (o *optional) Outcomes(b *budget.Budget) *dist.Dist { return o.decided(b).Outcomes(b) }

func (o *optional) Cases(b *budget.Budget, f func(Result) Result) Result {
	return o.decided(b).Cases(b, f)
}

func (o *optional) decided(b *budget.Budget) Result {
	return Branch(b, o.condition, func() Result { return o.list }, func() Result { return emptyList })
}

func (o *optional) expand(b *budget.Budget, f Expansion) (Result, bool) {
	expanded, ok := o.list.Expand(b, f)
	return Optional(o.condition, expanded), ok && !expanded.Has(Unrolled)
}

func (o *optional) score(b *budget.Budget, score scoring) Result {
	if score != nil || o.list.holdsNumbers(b) {
		if chosen, ok := Choose(b, o.condition, o.list.Score(b, score).Scaled(b, one), Fixed(zero)); ok {
			return chosen
		}
	}
	return o.decided(b).Score(b, score)
}

func (o *optional) extreme(b *budget.Budget, floor *value.Value, lesser bool) (Result, bool) {
	if floor == nil || !o.list.holdsNumbers(b) {
		return Result{}, false
	}
	return Choose(b, o.condition, o.list.extremeOr(b, *floor, lesser), Fixed(*floor))
}
