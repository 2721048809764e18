package pool

import (
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// tracker follows one question from face to face. Its states are integers, from 0.
// A face that no die shows may be skipped once all dice have been seen.
type tracker interface {
	// step fails if an open face or count leaves the answer unknown.
	step(state, at int, face value.Value, tallies []tally) (next int, ok bool)
	result(state int) value.Value
}

// orMore returns n, or the tail from n on if the low bit of a state says so.
func orMore(n, state int) value.Value {
	if state&1 == 1 {
		return value.AtLeast(int64(n))
	}
	return value.Int(int64(n))
}

func (t tally) value() value.Value { return orMore(t.count, t.code()) }

// largestSet keeps the code of the greatest tally.
type largestSet struct{}

func (largestSet) step(state, _ int, face value.Value, tallies []tally) (int, bool) {
	t := tallies[0]
	return max(state, t.code()) | (state|t.code())&1, !face.IsOpen() || t.count <= max(state/2, 1) && !t.more
}

func (largestSet) result(state int) value.Value { return orMore(state/2, state) }

// longestRun keeps the longest run and, in the low bits, the one that goes on.
type longestRun struct {
	at      int // the face being looked at, plus 1
	face    value.Value
	follows bool
}

const runBits = bits.UintSize * 3 / 8

func (r *longestRun) step(state, at int, face value.Value, tallies []tally) (int, bool) {
	t := tallies[0]
	if face.Kind() == value.ApproxKind && !t.none() {
		value.Floor(face) // refuses digits that cannot say whether it is whole
	}
	if face.IsOpen() || !face.IsWhole() {
		return state, t.none() || !face.IsOpen()
	}
	if r.at != at+1 {
		r.follows = r.at > 0 && value.Abs(value.Sub(face, r.face)) == value.Int(1)
		r.at, r.face = at+1, face
	}
	longest, current := state>>runBits, 0
	if t.count > 0 {
		if current = 1; r.follows {
			current += state & (1<<runBits - 1)
		}
	}
	return max(longest, current)<<runBits | current, t.count > 0 || !t.more
}

func (*longestRun) result(state int) value.Value { return value.Int(int64(state >> runBits)) }

// collector keeps the dice themselves, as a chain of links.
type collector struct {
	budget *budget.Budget
	zero   value.Value
	links  []link
}

type link struct {
	previous, count int32
	face            value.Value
}

func (c *collector) step(state, _ int, face value.Value, tallies []tally) (int, bool) {
	t := tallies[0]
	if t.count == 0 || t.more {
		return state, !t.more
	}
	c.links = append(c.links, link{int32(state), int32(t.count), face})
	return len(c.links), true
}

func (c *collector) result(state int) value.Value {
	size := 0
	for at := state; at > 0; at = int(c.links[at-1].previous) {
		size += int(c.links[at-1].count)
	}
	dice := make([]value.Value, 0, size)
	for ; state > 0; state = int(c.links[state-1].previous) {
		for range c.links[state-1].count {
			dice = append(dice, c.links[state-1].face)
		}
	}
	return value.PoolOf(value.Sorted(c.budget, dice), c.zero)
}

// folder keeps any value. Its states are those of an index, plus 1; 0 is before the first die.
type folder struct {
	start value.Value
	// next is given started = false in place of the start value.
	next   func(state value.Value, started bool, at int, face value.Value, tallies []tally) (value.Value, bool)
	states value.Index
}

func (f *folder) step(state, at int, face value.Value, tallies []tally) (int, bool) {
	if !slices.ContainsFunc(tallies, func(t tally) bool { return !t.none() }) {
		return state, true
	}
	next, ok := f.next(f.result(state), state > 0, at, face, tallies)
	id, _ := f.states.Of(next)
	return id + 1, ok
}

func (f *folder) result(state int) value.Value {
	if state == 0 {
		return f.start
	}
	return f.states.Values[state-1]
}

// remembered spares a tracker the steps that it has taken before, which matters when they run a user's function.
type remembered struct {
	tracker
	sameAtEachFace bool
	at             int
	shown          vectors
	codes          []int
	steps          grid
}

func (r *remembered) step(state, at int, face value.Value, tallies []tally) (int, bool) {
	if face.IsOpen() {
		return r.tracker.step(state, at, face, tallies)
	}
	if at != r.at && !r.sameAtEachFace {
		r.at, r.steps = at, grid{}
	}
	r.codes = r.codes[:0]
	for _, t := range tallies {
		r.codes = append(r.codes, t.code())
	}
	slot := r.steps.at(state, r.shown.id(r.codes))
	if *slot == 0 {
		next, ok := r.tracker.step(state, at, face, tallies)
		if !ok {
			return 0, false
		}
		*slot = int32(next + 1)
	}
	return int(*slot) - 1, true
}
