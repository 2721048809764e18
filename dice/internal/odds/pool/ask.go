package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Question is something to ask of a pool's dice.
type Question struct {
	kind    questionKind
	start   value.Value
	scores  []*faceMap // of a sum, for each pool; nil for the faces of one pool themselves
	fold    Fold
	pairing *pairing
}

type questionKind uint8

const (
	sumQuestion questionKind = iota
	largestSetQuestion
	longestRunQuestion
	setsQuestion
	foldQuestion
	pairsQuestion
	rollsQuestion
)

// The questions that need no arguments.
var (
	LargestSet = Question{kind: largestSetQuestion}
	LongestRun = Question{kind: longestRunQuestion}
	Sets       = Question{kind: setsQuestion}  // the sizes of equal groups, descending
	Roll       = Question{kind: rollsQuestion} // the dice themselves, as a pool value
)

// Fold is a rule that goes through the faces shown, highest first.
type Fold struct {
	Start value.Value
	// Step is given how many dice show the face in each pool. It must not keep counts.
	Step        func(state, face value.Value, counts []value.Value) value.Value
	IgnoresFace bool
	// Key is the same for folds with the same Step. It is empty if that cannot be told.
	Key string
}

// Question returns the question that the fold asks.
func (f Fold) Question() Question { return Question{kind: foldQuestion, start: f.Start, fold: f} }

// Query is a question and the pools that it reads.
type Query struct {
	Question
	pools []*Pool
}

// Ask returns the distribution of the answer. What is held is asked of its holder.
func Ask(b *budget.Budget, question Question, pools ...*Pool) *dist.Dist {
	if question.kind == foldQuestion {
		pools = aligned(b, pools)
	}
	q, holder, isHeld := Pose(b, question, pools...)
	if isHeld && q.IsSettled() && (q.kind != foldQuestion || q.fold.Key != "") {
		return dist.Constant(holder.Answer(b, q))
	}
	return q.Odds(b)
}

// Odds returns the distribution of the answer, after asking for any held dice themselves.
func (q Query) Odds(b *budget.Budget) *dist.Dist {
	q.pools = slices.Clone(q.pools)
	for i, p := range q.pools {
		q.pools[i] = p.revealed(b, nil)
	}
	q = q.walkable(b)
	if q.kind != pairsQuestion && len(q.scores) <= 1 && !slices.ContainsFunc(q.pools, func(p *Pool) bool { return p.kind != fixedKind }) {
		return dist.Constant(q.answerRolled(b))
	}
	return solve(b, nil, q)
}

// walkable returns q such that the faces of its pools can be taken in one order. It changes q's pools.
func (q Query) walkable(b *budget.Budget) Query {
	if q.isMapped() {
		return q
	}
	for i, p := range q.pools {
		q.pools[i] = unmapped(b, p)
	}
	if q.directions() != 0 {
		return q
	}
	way := descending
	if q.ownDirections() == ascending {
		way = ascending
	}
	for i, p := range q.pools {
		q.pools[i] = p.inOrder(b, way)
	}
	return q
}

// isMapped reports whether q is about held dice that a map has taken out of order; see mappedTracker.
func (q Query) isMapped() bool {
	p := q.pools[0]
	return len(q.pools) == 1 && p.kind == mappedKind && q.kind != pairsQuestion && p.IsHeld() && p.IsSettled() && p.directions() != 0
}

// inOrder returns p such that its faces can be taken that way.
func (p *Pool) inOrder(b *budget.Budget, way direction) *Pool {
	switch {
	case p.directions()&way != 0:
		return p
	case p.directions() != 0:
		return listed(b, p)
	}
	return p.withParts(func(part *Pool) *Pool { return part.inOrder(b, way) })
}

// inputs returns the dice that a walk has to go through.
func (q Query) inputs(way direction) []*Pool {
	if q.pools[0].kind == mappedKind || q.isLate(way) {
		return q.pools[0].parts
	}
	return q.pools
}

func (q Query) ownDirections() direction {
	switch {
	case q.pools[0].kind == mappedKind:
	case q.kind == foldQuestion:
		return descending
	case q.kind == pairsQuestion && (len(q.pools) > 1 || q.pairing.reduction == First):
		return q.pairing.way
	}
	return descending | ascending
}

func (q Query) directions() direction {
	possible := q.ownDirections()
	for _, p := range q.pools {
		possible &= p.directions()
	}
	return possible
}

func (q Query) answerRolled(b *budget.Budget) value.Value {
	if q.kind != sumQuestion && q.kind != rollsQuestion {
		tellApart(b, q.pools...)
	}
	var faces []face
	t, state, at := q.tracker(b, &faces), 0, 0
	for v, tallies := range sideBySide(q.pools...) {
		b.Charge(50 + 10*tallies[0].count)
		faces = append(faces, face{v, []value.Value{v}})
		state, _ = t.step(state, at, v, tallies)
		at++
	}
	return t.result(state)
}

// tracker returns the plain way to follow a question.
func (q Query) tracker(b *budget.Budget, faces *[]face) tracker {
	switch q.kind {
	case largestSetQuestion:
		return largestSet{}
	case longestRunQuestion:
		return &longestRun{}
	case rollsQuestion:
		return &collector{budget: b, zero: q.pools[0].zero}
	case setsQuestion:
		return &folder{start: value.List(nil), next: addSet}
	case sumQuestion:
		return &folder{start: q.start, next: func(sum value.Value, started bool, at int, _ value.Value, tallies []tally) (value.Value, bool) {
			gain := q.score(0, (*faces)[at])
			if tallies[0] != (tally{count: 1}) {
				gain = value.Mul(gain, tallies[0].value())
			}
			if started {
				gain = value.Add(sum, gain)
			}
			return gain, true
		}}
	}
	counts := make([]value.Value, len(q.pools))
	return &folder{start: q.start, next: func(state value.Value, _ bool, _ int, face value.Value, tallies []tally) (value.Value, bool) {
		shown := 0
		for i, t := range tallies {
			counts[i], shown = t.value(), shown+t.count
		}
		// Dice in a tail may show one face or several, and a count cut off at 0 may be none at all.
		if shown == 0 || shown > 1 && face.IsOpen() {
			return state, false
		}
		return q.fold.Step(state, face, counts), true
	}}
}

func addSet(sizes value.Value, _ bool, _ int, face value.Value, tallies []tally) (value.Value, bool) {
	t := tallies[0]
	size := value.Int(int64(t.count))
	at, _ := slices.BinarySearchFunc(sizes.Items(), size, func(x, y value.Value) int { return value.Order(y, x) })
	return value.List(slices.Insert(slices.Clone(sizes.Items()), at, size)), !t.more && (t.count == 1 || !face.IsOpen())
}
