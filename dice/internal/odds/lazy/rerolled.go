package lazy

import (
	"bytes"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// rerolled is sorted dice in which each die, or each pair, gives a list that rolls, anew for each.
type rerolled struct {
	dice   *ranks
	faces  value.Index
	lists  []Result // by face, or pair of faces
	traits Traits
}

func (*rerolled) Describe() string              { return "a list" }
func (r *rerolled) Traits() Traits              { return r.traits }
func (r *rerolled) Total(*budget.Budget) Result { return Of(r) }

func (r *rerolled) listOf(face value.Value) Result {
	if place, known := r.faces.Find(face); known {
		return r.lists[place]
	}
	return Fixed(face.Blur())
}

func (r *rerolled) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Of(r.dice).Cases(b, func(dice Result) Result {
		list, _ := dice.Expand(b, func(die Result) Result { return r.listOf(die.value) })
		return list.Cases(b, f)
	})
}

func (r *rerolled) Outcomes(b *budget.Budget) *dist.Dist {
	return r.Cases(b, func(list Result) Result { return FromTable(list.Outcomes(b)) }).Outcomes(b)
}

// score replaces each die by the score of its list, since a total does not depend on their order.
func (r *rerolled) score(b *budget.Budget, score scoring) Result {
	if score == nil && slices.ContainsFunc(r.lists, func(list Result) bool { return !list.holdsNumbers(b) }) {
		return r.Cases(b, func(list Result) Result { return list.Score(b, nil) })
	}
	scores := make([]Result, len(r.lists))
	for i, list := range r.lists {
		scores[i] = list.Score(b, score)
	}
	if len(r.dice.pools) > 1 {
		return r.scorePairs(b, scores)
	}
	return ReplaceDice(b, r.dice.pools[0], func(face value.Value) Result {
		if place, known := r.faces.Find(face); known {
			return scores[place]
		}
		return Fixed(face.Blur())
	}).Score(b, value.Value.AsNumber)
}

// scorePairs counts the pairs that make each kind of roll, beside the total of the scores that are certain, and then makes those rolls.
func (r *rerolled) scorePairs(b *budget.Budget, scores []Result) Result {
	const mostKinds = 8
	var kinds []*dist.Dist
	kindOf := make([]int, len(scores)) // 0 if it is certain, or else 1 more than its place in kinds
	isPlain := !Of(r.dice).Has(Open)
	for i, score := range scores {
		table := score.Table(b)
		isPlain = isPlain && table.IsNumeric()
		if score.IsFixed() && !score.Has(Open) || !isPlain || len(kinds) > mostKinds {
			continue
		}
		kindOf[i] = 1 + slices.IndexFunc(kinds, func(kind *dist.Dist) bool { return areSameTable(b, kind, table) })
		if kindOf[i] == 0 {
			kinds = append(kinds, table)
			kindOf[i] = len(kinds)
		}
	}
	if !isPlain || len(kinds) > mostKinds {
		return Of(r.dice).Cases(b, func(pairs Result) Result {
			list, _ := pairs.Expand(b, func(pair Result) Result {
				if place, known := r.faces.Find(pair.value); known {
					return FromItems([]Result{scores[place]})
				}
				return Fixed(pair.value.Blur())
			})
			return list.Score(b, value.Value.AsNumber)
		})
	}
	none := value.List(make([]value.Value, len(kinds)+1))
	counts := r.dice.reduce(b, pool.Total, none, func(pair value.Value) value.Value {
		place, _ := r.faces.Find(pair)
		gain := make([]value.Value, len(kinds)+1)
		gain[kindOf[place]] = value.Int(1)
		if kindOf[place] == 0 {
			gain[0] = scores[place].value.AsNumber()
		}
		return value.List(gain)
	})
	return counts.Bind(b, func(counted value.Value) Result {
		total := NewAdder(b)
		total.Add(Fixed(counted.Items()[0]), false)
		for i, kind := range kinds {
			n, _ := counted.Items()[i+1].Int64()
			total.Add(FromPool(pool.Dice(kind, int(n))).Total(b), false)
		}
		return total.Result()
	})
}

func areSameTable(b *budget.Budget, x, y *dist.Dist) bool {
	if x == y {
		return true
	}
	b.Charge(100 * x.Size())
	keyOf := func(d *dist.Dist) (key []byte) {
		for v, weight := range d.All() {
			key = append(weight.Append(v.AppendKey(key), 16), ' ')
		}
		return key
	}
	return x.Size() == y.Size() && bytes.Equal(keyOf(x), keyOf(y))
}

func (r *rerolled) expand(b *budget.Budget, f Expansion) (Result, bool) {
	expanded := &rerolled{dice: r.dice, faces: r.faces, traits: r.traits}
	for _, list := range r.lists {
		own := list.expandCases(b, f)
		expanded.lists, expanded.traits = append(expanded.lists, own), expanded.traits|own.Traits()
	}
	return Of(expanded), expanded.traits&Unrolled == 0
}
