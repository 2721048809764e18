package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// mostPairs is the most pairs of faces for which a rule is worked out beforehand.
const mostPairs = 100_000

// faces returns those of each pool. With one pool, a die is its own partner.
func (r *ranks) faces(b *budget.Budget) (first, second []value.Value) {
	if len(r.pools) == 1 {
		return pool.Faces(b, r.pools[0]), make([]value.Value, 1)
	}
	return pool.Faces(b, r.pools[0]), pool.Faces(b, r.pools[1])
}

func (r *ranks) elementsAt(first, second value.Value) value.Value {
	if r.elements == nil {
		return value.List([]value.Value{first})
	}
	return r.elements([2]value.Value{first, second})
}

// expand asks f about each face, or pair of faces, once. It fails if there are fewer rolls than that.
func (r *ranks) expand(b *budget.Budget, f Expansion) (Result, bool) {
	first, second := r.faces(b)
	if pairs := float64(len(first) * len(second)); len(r.pools) > 1 && pairs > min(mostPairs, r.rolls()) {
		return Result{}, false
	}
	expanded := &ranks{pools: r.pools, descending: r.descending, needsOrder: r.needsOrder}
	var places [2]value.Index
	lists := make([]value.Value, 0, len(first)*len(second))
	for _, x := range first {
		places[0].Of(x)
		for _, y := range second {
			places[1].Of(y)
			own, _ := Fixed(r.elementsAt(x, y)).Expand(b, f)
			if own.Has(Varies) {
				return r.expandRolling(b, f)
			}
			list, certain := own.Certain(b)
			if !certain {
				return Result{}, false
			}
			expanded.uneven = expanded.uneven || list.Width() != 1
			lists = append(lists, list)
		}
	}
	isAlone := len(r.pools) == 1
	expanded.elements = func(dice [2]value.Value) value.Value {
		x, knowsFirst := places[0].Find(dice[0])
		y, knowsSecond := places[1].Find(dice[1])
		switch {
		case knowsFirst && isAlone:
			return lists[x]
		case knowsFirst && knowsSecond:
			return lists[x*len(second)+y]
		}
		// A walk has joined open faces into one that the pool does not have.
		return value.Unknown(dice[0].Doubt().And(dice[1].Doubt())).Blur()
	}
	return Of(expanded), true
}

// expandRolling is expand for a function that rolls.
func (r *ranks) expandRolling(b *budget.Budget, f Expansion) (Result, bool) {
	expanded := &rerolled{dice: &ranks{pools: r.pools, descending: r.descending, needsOrder: r.needsOrder}}
	isPaired := len(r.pools) > 1
	if isPaired {
		expanded.dice.elements = pairOf
	}
	first, second := r.faces(b)
	for _, x := range first {
		for _, y := range second {
			list, _ := Fixed(r.elementsAt(x, y)).Expand(b, f)
			expanded.faces.Of(expanded.dice.elementsAt(x, y).Items()[0])
			expanded.lists, expanded.traits = append(expanded.lists, list), expanded.traits|list.Traits()
		}
	}
	// The held dice of one pool are better spread, which leaves each die's roll an expression.
	isSuited := expanded.traits&(Unrolled|Held) == 0 && (isPaired || r.Traits()&Held == 0)
	expanded.traits |= r.Traits()
	return Of(expanded), isSuited
}

// reduce asks for the total or an extreme of what each element is worth.
func (r *ranks) reduce(b *budget.Budget, reduction pool.Reduction, none value.Value, worth scoring) Result {
	join := [...]func(x, y value.Value) value.Value{pool.Total: value.Add, pool.Greatest: value.Max, pool.Least: value.Min}[reduction]
	first, second := r.faces(b)
	question, pools := pool.Pairing{LowestFirst: !r.descending, Reduction: reduction, None: none, Gain: func(x, y int) (gain value.Value, gains bool) {
		list := r.elementsAt(first[x], second[y])
		if list.IsUnknown() {
			return list, true
		}
		for _, element := range list.Items() {
			b.Charge(element.Cost())
			if gains {
				gain = join(gain, worth(element))
			} else {
				gain, gains = worth(element).AsNumber(), true
			}
		}
		return gain, gains
	}}.Query(b, r.pools...)
	return answer(b, question, pools...)
}

// RanksRolls returns about how many rolls there are of the sorted dice that r is made from, or 0 if it is no such list.
func (r Result) RanksRolls() float64 {
	if list, ok := r.form.(*ranks); ok {
		return list.rolls()
	}
	return 0
}

func (r *ranks) rolls() float64 {
	rolls := 1.0
	for _, p := range r.pools {
		rolls *= p.RollCount()
	}
	return rolls
}

// FirstElements returns so many elements of a list, or all if it has fewer. It fails unless that is far less work than the whole list.
func (r Result) FirstElements(b *budget.Budget, n int) (Result, bool) {
	const few = 4
	list, ok := r.form.(*ranks)
	if !ok || n > few || list.elements == nil || list.needsOrder != nil || r.Has(Open) {
		return r, false
	}
	first, second := list.faces(b)
	if len(first)*len(second) > mostPairs {
		return r, false
	}
	question, pools := pool.Pairing{LowestFirst: !list.descending, Reduction: pool.First, Length: n, None: emptyList.value, Gain: func(x, y int) (value.Value, bool) {
		own := list.elementsAt(first[x], second[y])
		ok = ok && !own.IsOpen() && !own.NeedsAligning()
		return own, own.Width() > 0
	}}.Query(b, list.pools...)
	if !ok {
		return r, false
	}
	return answer(b, question, pools...), true
}

// BestDie returns the highest die of a map of held dice, or the lowest, or 0 if there is none. Keeping it would list them.
// It fails for anything else.
func (r Result) BestDie(b *budget.Budget, lowest bool) (Result, bool) {
	dice, isDice := r.form.(*Dice)
	if !isDice {
		return r, false
	}
	beneath, worth, ok := dice.Pool.Shuffled()
	if !ok {
		return r, false
	}
	reduction := pool.Greatest
	if lowest {
		reduction = pool.Least
	}
	return (&ranks{pools: []*pool.Pool{beneath}, descending: true}).reduce(b, reduction, zero, worth), true
}

func itself(v value.Value) value.Value { return v }

func (r *ranks) score(b *budget.Budget, score scoring) Result {
	if score == nil {
		score = itself
	}
	if len(r.pools) == 1 {
		// A total splits over independent dice, if a die without an element can count as 0.
		isNumeric := true
		total := scorePool(b, r.pools[0], func(face value.Value) (sum value.Value) {
			list := r.elementsAt(face, face)
			if list.IsUnknown() {
				return list
			}
			for _, element := range list.Items() {
				worth := score(element)
				isNumeric = isNumeric && worth.IsNumber()
				if isNumeric {
					sum = value.Add(sum, worth)
				}
			}
			return sum
		})
		if isNumeric {
			return total
		}
	}
	return r.reduce(b, pool.Total, zero, score)
}

// extreme fails if the list may be empty and there is no floor, or if it holds anything but numbers.
func (r *ranks) extreme(b *budget.Budget, floor *value.Value, lesser bool) (Result, bool) {
	first, second := r.faces(b)
	isExact := r.Traits()&(Held|Open) == 0
	for _, x := range first {
		for _, y := range second {
			if list := r.elementsAt(x, y); !list.IsUnknown() && slices.ContainsFunc(list.Items(), func(v value.Value) bool { return !v.IsNumber() }) {
				return Result{}, false
			}
			isExact = isExact && !slices.ContainsFunc(r.elementsAt(x, y).Items(), func(v value.Value) bool { return !v.IsExact() })
		}
	}
	if floor == nil {
		if r.uneven || slices.ContainsFunc(r.pools, (*pool.Pool).MayBeEmpty) {
			return Result{}, false
		}
		floor = new(value.Value)
	}
	if r.elements == nil && !r.pools[0].MayBeEmpty() {
		return scorePool(b, pool.Select(b, r.pools[0], pool.Selection{Lowest: lesser, N: 1}), value.Value.AsNumber), true
	}
	extreme := &rankExtreme{list: r, reduction: pool.Greatest, floor: *floor}
	if lesser {
		extreme.reduction = pool.Least
	}
	if !isExact || !floor.IsExact() {
		return extreme.of(b, itself), true
	}
	return Of(extreme), true
}

// rankExtreme is the greatest or least element of a list of ranks. To compare it takes far less than its table, since fewer faces differ.
type rankExtreme struct {
	list      *ranks
	reduction pool.Reduction
	floor     value.Value
	listed    *dist.Dist
}

func (*rankExtreme) Describe() string              { return "a total" }
func (*rankExtreme) Traits() Traits                { return Varies }
func (e *rankExtreme) Total(*budget.Budget) Result { return Of(e) }

func (e *rankExtreme) Outcomes(b *budget.Budget) *dist.Dist {
	if e.listed == nil {
		e.listed = e.of(b, itself).Table(b)
	}
	return e.listed
}

// of returns a function of it that never falls as it rises.
func (e *rankExtreme) of(b *budget.Budget, rising scoring) Result {
	return e.list.reduce(b, e.reduction, rising(e.floor), rising)
}

func (e *rankExtreme) compare(b *budget.Budget, r value.Relation, y value.Value) Result {
	// Where a tie counts as one side does, it need not be told from that side.
	tie := 0
	if r.Holds(0) == r.Holds(1) {
		tie = 1
	} else if r.Holds(0) == r.Holds(-1) {
		tie = -1
	}
	side := e.of(b, func(v value.Value) value.Value {
		if value.Compare(value.Equal, v, y).IsTrue() {
			return value.Int(int64(tie))
		}
		return value.Int(int64(value.Order(v.AsNumber(), y.AsNumber())))
	})
	return Compare(b, r, side, Fixed(zero))
}

// asPool fails for two pools, and if a die gives several elements.
func (r *ranks) asPool(b *budget.Budget) (*pool.Pool, bool) {
	if r.elements == nil {
		return r.pools[0], true
	}
	isPlain := func(face value.Value) bool {
		return r.elementsAt(face, face).Kind() == value.ListKind && r.elementsAt(face, face).Width() <= 1
	}
	if len(r.pools) > 1 || slices.ContainsFunc(pool.Faces(b, r.pools[0]), func(face value.Value) bool { return !isPlain(face) }) {
		return nil, false
	}
	return poolOfLists(b, pool.Map(b, r.pools[0], func(face value.Value) value.Value { return r.elementsAt(face, face) }), r.uneven), true
}

// poolOfLists returns the elements of dice whose faces are lists of one, or of none if uneven.
func poolOfLists(b *budget.Budget, p *pool.Pool, uneven bool) *pool.Pool {
	if uneven {
		p = pool.Filter(b, p, func(list value.Value) value.Value { return value.Bool(list.Width() == 1) })
	}
	return pool.Map(b, p, func(list value.Value) value.Value {
		if list.Width() == 0 {
			return zero // of a face that the filter has taken out
		}
		return list.Items()[0]
	})
}
