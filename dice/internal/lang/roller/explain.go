package roller

import (
	"cmp"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// What the record says beyond the faces: which dice counted, and what was made of them.

// Totals makes n dice, each the total of some throws, so that a keep can mark those. If they are all one roll,
// repeats is its place.
func (r *Roller) Totals(n int, repeats source.Span, total func(i int) value.Value) *pool.Pool {
	totals, dice := make([]value.Value, n), make([]thrownDie, n)
	for i := range totals {
		r.budget.Charge(50)
		mark := r.Mark()
		totals[i] = total(i)
		own := r.Terms[min(mark, len(r.Terms)):]
		dice[i] = thrownDie{value: totals[i], terms: own}
		isOneDie := len(own) == 1 && len(own[0].Dice) == 1 && value.Order(own[0].Dice[0].Face, totals[i]) == 0
		switch {
		case isOneDie:
			dice[i] = thrownDie{value: totals[i], faces: own[0].Dice}
		case repeats.File != nil && len(own) > 0:
			for t := range own {
				own[t].Repeats, own[t].Score = repeats, nil
			}
			own[len(own)-1].Score = new(totals[i])
		}
	}
	all := pool.Of(r.budget, totals)
	r.fresh[rolled(all)] = dice
	return all
}

// Counted marks as successes those dice of a rolled pool that have the passing values, each of which stands for one die.
func (r *Roller) Counted(dice value.Value, passing []value.Value) {
	var values value.Index
	var left []int
	for _, v := range passing {
		at, isNew := values.Of(v)
		if isNew {
			left = append(left, 0)
		}
		left[at]++
	}
	own := cmp.Or(r.fixed[dice], &fixedDice{dice: r.fresh[dice]})
	delete(r.fresh, dice)
	for _, die := range own.dice {
		r.budget.Charge(5 * die.value.Cost())
		at, passes := values.Find(die.value)
		if !passes || left[at] == 0 || len(die.faces) == 0 {
			continue
		}
		if left[at]--; !own.isCounted {
			die.mark().Success = true
		}
	}
	own.isCounted = true
}

// mark returns the face that stands for a die: the first that counts, to which any others were added.
func (d thrownDie) mark() *report.Die {
	return &d.faces[max(slices.IndexFunc(d.faces, func(face report.Die) bool { return face.Kept }), 0)]
}

// mostReasons is how many comparisons a reader can take in.
const mostReasons = 3

// Compared notes what the sides of a comparison came to, under the relation that holds between them.
func (r *Roller) Compared(left value.Value, relation value.Relation, right value.Value) {
	if len(r.reasons) > mostReasons {
		return
	}
	if !value.Compare(relation, left, right).IsTrue() {
		relation ^= value.Less | value.Equal | value.Greater
	}
	if reason := left.Brief() + " " + relation.String() + " " + right.Brief(); !slices.Contains(r.reasons, reason) {
		r.reasons = append(r.reasons, reason)
	}
}

// Reasons returns the comparisons of the roll, unless there were too many to explain anything.
func (r *Roller) Reasons() []string {
	if len(r.reasons) > mostReasons {
		return nil
	}
	return r.reasons
}
