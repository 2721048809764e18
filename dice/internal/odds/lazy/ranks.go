package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// ranks is a list that is made from sorted dice: some elements for each rank of one pool, or of two side by side.
// Since the dice alone decide it, totals and extremes of it are questions about them.
type ranks struct {
	pools      []*pool.Pool
	descending bool
	// elements returns the list that a rank gives, or an unknown value. It is nil for the die itself, of one pool.
	elements func(dice [2]value.Value) value.Value
	uneven   bool // not every rank gives one element
	// needsOrder is set if the list is not sorted at all, but only known as a pool. It is the detour for looking at its order.
	needsOrder *fault.Fault
	listed     *dist.Dist
}

// Sorted returns the list of r's dice in order.
func (r Result) Sorted(b *budget.Budget, descending bool) Result {
	return r.EachPool(b, func(p *pool.Pool) Result {
		sorted := &ranks{pools: []*pool.Pool{p}, descending: descending}
		if _, rolled := p.Rolled(); rolled {
			return FromTable(sorted.Outcomes(b))
		}
		return Of(sorted)
	})
}

// Zip returns the pairs of two sorted lists, if one of them is not fixed and both run the same way.
func Zip(b *budget.Budget, x, y Result) (Result, bool) {
	first, isSorted := x.sortedDice()
	if !isSorted {
		first, isSorted = y.sortedDice()
	}
	if !isSorted {
		return Result{}, false
	}
	pairs := &ranks{descending: first.descending, elements: pairOf}
	for _, list := range [...]Result{x, y} {
		p, ok := list.poolInOrder(b, first.descending)
		if !ok {
			return Result{}, false
		}
		pairs.pools = append(pairs.pools, p)
	}
	return Of(pairs), true
}

// pairOf returns the list whose one element is the pair.
func pairOf(dice [2]value.Value) value.Value {
	return value.List([]value.Value{value.List(slices.Clone(dice[:]))})
}

// sortedDice fails unless r is the sorted dice of one pool.
func (r Result) sortedDice() (*ranks, bool) {
	sorted, ok := r.form.(*ranks)
	return sorted, ok && sorted.elements == nil && sorted.needsOrder == nil
}

func (r Result) poolInOrder(b *budget.Budget, descending bool) (*pool.Pool, bool) {
	if sorted, ok := r.sortedDice(); ok {
		return sorted.pools[0], sorted.descending == descending
	}
	if r.form != nil || r.value.Kind() != value.ListKind || r.value.IsOpen() {
		return nil, false
	}
	p := pool.Of(b, r.value.Items())
	dice, _ := p.Rolled()
	return p, slices.Equal(inOrder(dice.Items(), descending), r.value.Items())
}

func inOrder(ascending []value.Value, descending bool) []value.Value {
	if !descending {
		return ascending
	}
	reversed := slices.Clone(ascending)
	slices.Reverse(reversed)
	return reversed
}

// Reversed returns sorted dice the other way round.
func (r Result) Reversed() (Result, bool) {
	sorted, ok := r.sortedDice()
	if !ok {
		return r, false
	}
	return Of(&ranks{pools: sorted.pools, descending: !sorted.descending}), true
}

// SortedLen returns the number of sorted dice, if r is such a list and that is certain.
func (r Result) SortedLen() (int, bool) {
	sorted, ok := r.sortedDice()
	if !ok {
		return 0, false
	}
	return sorted.pools[0].Size()
}

// IsSortedDice reports whether r is the list of a pool's dice, which has not been listed.
func (r Result) IsSortedDice() bool {
	_, ok := r.sortedDice()
	return ok
}

// DiceRolls returns about how many rolls there are of the held dice behind r, if it is dice or their sorted list.
func (r Result) DiceRolls() (float64, bool) {
	if sorted, ok := r.sortedDice(); ok {
		return sorted.pools[0].SourceRolls(), true
	}
	if dice, ok := r.form.(*Dice); ok {
		return dice.Pool.SourceRolls(), true
	}
	return 0, false
}

// SortedSlice returns those of such dice from one place up to, but not including, another.
func (r Result) SortedSlice(b *budget.Budget, from, to int) Result {
	sorted := r.form.(*ranks)
	return FromPool(sorted.between(b, from, to)).Sorted(b, sorted.descending)
}

func (r *ranks) between(b *budget.Budget, from, to int) *pool.Pool {
	upTo := pool.Select(b, r.pools[0], pool.Selection{Lowest: !r.descending, N: to})
	return pool.Select(b, upTo, pool.Selection{Drop: true, Lowest: !r.descending, N: from})
}

// SortedItem returns one die of a list that has a SortedLen. That is a keep, and needs no list of the rolls.
func (r Result) SortedItem(b *budget.Budget, place int) Result {
	return FromPool(r.form.(*ranks).between(b, place, place+1)).Total(b)
}

// Spread returns sorted dice that are held as the list of their ranks, and anything else as it is.
func (r Result) Spread(b *budget.Budget) Result {
	size, known := r.SortedLen()
	if !known || r.Has(Varies) {
		return r
	}
	budget.Elements(float64(size))
	items := make([]Result, size)
	for i := range items {
		items[i] = r.SortedItem(b, i)
	}
	return FromItems(items)
}

func (*ranks) Describe() string              { return "a list" }
func (r *ranks) Total(*budget.Budget) Result { return Of(r) }

func (r *ranks) Traits() (traits Traits) {
	for _, p := range r.pools {
		traits |= (&Dice{Pool: p}).Traits()
	}
	return traits
}

func (r *ranks) countCases(b *budget.Budget) float64 {
	cases := 1.0
	for _, p := range r.pools {
		cases *= (&Dice{Pool: p}).countCases(b)
	}
	return cases
}

func (r *ranks) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Table{r.Outcomes(b)}.Cases(b, f)
}

func (r *ranks) Outcomes(b *budget.Budget) *dist.Dist {
	if r.needsOrder != nil {
		panic(r.needsOrder)
	}
	if r.listed != nil {
		return r.listed
	}
	rolls := pool.Rolls(b, r.pools[0])
	if len(r.pools) == 1 {
		rolls = dist.Map(b, rolls, func(roll value.Value) value.Value { return r.list(b, roll, roll) })
	} else {
		others := pool.Rolls(b, r.pools[1])
		pairs := float64(rolls.Size()) * float64(others.Size())
		b.Listing(pairs, "pairs of rolls", 2000*pairs, 0, "go straight from the pairs to one number: sum([p[0] > p[1] for p in zip(a, b)])")
		rolls = dist.Combine(b, rolls, others, func(x, y value.Value) value.Value { return r.list(b, x, y) })
	}
	if r.Traits()&Held == 0 {
		r.listed = rolls
	}
	return rolls
}

// list returns the list for one roll of each pool.
func (r *ranks) list(b *budget.Budget, x, y value.Value) value.Value {
	if x.Kind() != value.PoolKind || y.Kind() != value.PoolKind {
		return value.Unknown(x.Doubt().And(y.Doubt()))
	}
	first := inOrder(x.Items(), r.descending)
	if r.elements == nil {
		return value.List(first)
	}
	second := inOrder(y.Items(), r.descending)
	var all []value.Value
	for i := range min(len(first), len(second)) {
		b.Charge(100)
		own := r.elements([2]value.Value{first[i], second[i]})
		if own.IsUnknown() {
			return own
		}
		all = append(all, own.Items()...)
	}
	return value.List(all)
}

// Paired returns arithmetic on two lists of sorted dice, rank by rank. It fails unless they have numbers, and run as far and the same way.
func Paired(b *budget.Budget, x, y Result, operate func(x, y value.Value) value.Value) (Result, bool) {
	length, isSorted := x.SortedLen()
	if other, known := y.SortedLen(); !isSorted || !known || other != length || !x.RollsNumbers(b) || !y.RollsNumbers(b) {
		return Result{}, false
	}
	pairs, ok := Zip(b, x, y)
	if ok {
		pairs.form.(*ranks).elements = func(dice [2]value.Value) value.Value { return value.List([]value.Value{operate(dice[0], dice[1])}) }
	}
	return pairs, ok
}
