package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Some pools cannot hand out their dice face by face: a map has moved them, or a selection counts from the end
// that the walk comes to last. These trackers read the dice beneath, and ask their question late.

// gathered keeps the dice that matter as a roll, and asks its question at the end.
// A hand of cards has far fewer sets of ranks, or of suits, than of cards.
type gathered struct {
	folder
	answer func(roll value.Value) value.Value
}

// newGathered is given the die for each face, and a function that leaves out the dice that cannot matter.
func newGathered(b *budget.Budget, zero value.Value, dice []value.Value, trim func([]value.Value) []value.Value, answer func(*Pool) value.Value) tracker {
	gather := func(roll value.Value, _ bool, at int, _ value.Value, tallies []tally) (value.Value, bool) {
		b.Charge(200 + roll.Cost())
		all := value.Sorted(b, slices.Concat(roll.Items(), slices.Repeat(dice[at:at+1], tallies[0].count)))
		return value.PoolOf(trim(all), zero), !tallies[0].more && !dice[at].IsOpen()
	}
	return &remembered{tracker: &gathered{folder{start: value.PoolOf(nil, zero), next: gather}, func(roll value.Value) value.Value { return answer(Fixed(roll)) }}}
}

func (g *gathered) result(state int) value.Value { return g.answer(g.folder.result(state)) }

// mappedTracker follows a query on a mapped pool.
func mappedTracker(b *budget.Budget, q Query, faces []face) tracker {
	mapped := q.pools[0]
	dice := mapped.table.along(faces)
	if q.isAboutGroups() && !mapped.IsOpen() && !slices.ContainsFunc(dice, isApproximate) && isMonotone(dice) {
		r := &regrouped{dice: dice, inner: q.tracker(b, nil)}
		r.states.id([]int{0, 0, 0})
		return r
	}
	trim := func(all []value.Value) []value.Value { return all }
	if q.kind == longestRunQuestion {
		trim = func(all []value.Value) []value.Value {
			return slices.CompactFunc(all, func(x, y value.Value) bool { return value.Order(x, y) == 0 })
		}
	}
	return newGathered(b, mapped.zero, dice, trim, func(roll *Pool) value.Value { return Query{q.Question, []*Pool{roll}}.answerRolled(b) })
}

// isAboutGroups reports whether q looks at sets or runs, in either direction.
func (q Query) isAboutGroups() bool {
	return q.kind == largestSetQuestion || q.kind == longestRunQuestion || q.kind == setsQuestion
}

func isMonotone(dice []value.Value) bool {
	return slices.IsSortedFunc(dice, value.Order) || slices.IsSortedFunc(dice, func(x, y value.Value) int { return value.Order(y, x) })
}

// regrouped follows a map that keeps the order of the faces, and so only joins neighbours.
// Its state is that of the question, the dice so far of a face that is not complete, and the state if no more come.
type regrouped struct {
	dice   []value.Value // by face
	inner  tracker
	states vectors
	first  int // the place of the first of the faces that are being joined
}

func (r *regrouped) step(state, at int, _ value.Value, tallies []tally) (int, bool) {
	if value.Order(r.dice[at], r.dice[r.first]) != 0 {
		r.first = at
	}
	before := r.states.at(state)
	count := before[1] + tallies[0].count
	next, ok := r.inner.step(before[0], r.first, r.dice[at], []tally{{count: count}})
	if at+1 < len(r.dice) && value.Order(r.dice[at], r.dice[at+1]) == 0 {
		return r.states.id([]int{before[0], count, next}), ok
	}
	return r.states.id([]int{next, 0, next}), ok
}

func (r *regrouped) result(state int) value.Value { return r.inner.result(r.states.at(state)[2]) }

// isLate reports whether q is about a few dice at the far end of a pool whose size is not known.
func (q Query) isLate(way direction) bool {
	const few = 4
	p := q.pools[0]
	return len(q.pools) == 1 && q.kind != pairsQuestion && p.kind == ranksKind && p.directions()&way == 0 && p.parts[0].directions()&way != 0 &&
		p.skip+p.n <= few && !q.IsOpen()
}

// lateTracker keeps the last dice that it has met.
func lateTracker(b *budget.Budget, q Query, faces []face) tracker {
	p := q.pools[0]
	dice := make([]value.Value, len(faces))
	for at, f := range faces {
		dice[at] = f.value
	}
	trim := func(all []value.Value) []value.Value {
		kept := min(p.skip+p.n, len(all))
		if p.fromLow {
			return all[:kept]
		}
		return all[len(all)-kept:]
	}
	return newGathered(b, p.zero, dice, trim, func(roll *Pool) value.Value {
		return Query{q.Question, []*Pool{Select(b, roll, Selection{Drop: true, Lowest: p.fromLow, N: p.skip})}}.answerRolled(b)
	})
}
