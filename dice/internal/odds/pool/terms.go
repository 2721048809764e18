package pool

import (
	"math"
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Terms returns independent rolls that add up to the total of p's dice, each
// scored by a function, or as it stands if that is nil. Zero is the total of no dice.
// A total splits over independent dice, so most need no walk, and no table yet.
func Terms(b *budget.Budget, p *Pool, score func(value.Value) value.Value, zero value.Value) []dist.Term {
	terms, held := Split(b, p, score, zero)
	for _, q := range held {
		terms = append(terms, dist.Term{Dist: Ask(b, q.Question, q.pools...), N: 1})
	}
	return terms
}

// Split is Terms, but leaves what is held as queries that have yet to be posed.
func Split(b *budget.Budget, p *Pool, score func(value.Value) value.Value, zero value.Value) (terms []dist.Term, held []Query) {
	scored := func(die *dist.Dist) *dist.Dist {
		if score == nil {
			return die
		}
		return dist.Map(b, die, score)
	}
	scoreOf := func(face value.Value) value.Value {
		if score == nil {
			return face
		}
		return score(face)
	}
	switch p.kind {
	case diceKind:
		return []dist.Term{{Dist: scored(p.die), N: p.n}}, nil
	case explodingKind:
		stop, boom := scored(p.die), scored(p.boom)
		if gain, fixed := boom.Fixed(); !fixed || gain != value.Int(0) {
			stop = dist.Explode(b, stop, boom, 1, p.depth)
		}
		return []dist.Term{{Dist: stop, N: p.n}}, nil
	case unionKind:
		for _, part := range p.parts {
			ownTerms, ownHeld := Split(b, part, score, zero)
			terms, held = append(terms, ownTerms...), append(held, ownHeld...)
		}
		return terms, held
	case mappedKind:
		return Split(b, p.parts[0], func(face value.Value) value.Value { return scoreOf(p.table.of(face)) }, zero)
	case filterKind:
		return Split(b, p.parts[0], func(face value.Value) value.Value {
			switch verdict := p.table.of(face); {
			case verdict.IsTrue():
				return scoreOf(face)
			case verdict.IsOpen():
				return value.Mul(verdict, scoreOf(face))
			}
			return zero
		}, zero)
	}
	sum := Question{kind: sumQuestion, start: zero}
	if score != nil || p.IsHeld() {
		sum.scores = []*faceMap{tabulate(b, p, scoreOf)}
	}
	if p.IsHeld() {
		return nil, []Query{{sum, []*Pool{p}}}
	}
	return []dist.Term{{Dist: Ask(b, sum, p), N: 1}}, nil
}

// Pose is the function Pose for a query that Split has returned.
func (q Query) Pose(b *budget.Budget) (Query, Holder, bool) { return Pose(b, q.Question, q.pools...) }

// score returns what a die of one of the pools is worth at a face.
func (q Question) score(pool int, f face) value.Value {
	if q.scores == nil {
		return f.value
	}
	return q.scores[pool].at(f)
}

func (q Question) scoresOf(pool int, faces []face) []value.Value {
	scores := make([]value.Value, len(faces))
	for i, f := range faces {
		scores[i] = q.score(pool, f)
	}
	return scores
}

// largestScore keeps sums of scores, even over millions of dice, within a machine integer.
const largestScore = 1 << (bits.UintSize * 3 / 8)

// isWholeSum reports whether q adds up small whole numbers over a bounded number of dice.
func (q Query) isWholeSum() bool {
	isLarge := func(v value.Value) bool {
		n, _ := v.Int64()
		return v.Kind() != value.IntKind || n < -largestScore || n > largestScore
	}
	for i, scores := range q.scores {
		if q.pools[i].most > largestScore/64 || slices.ContainsFunc(scores.results, isLarge) {
			return false
		}
	}
	return q.scores != nil && q.start == value.Int(0) && !q.IsOpen()
}

// CanBeFollowed reports whether q is a whole sum that takes the faces highest first, as most do. Only such sums are joined or followed.
func (q Query) CanBeFollowed() bool { return q.isWholeSum() && q.directions()&descending != 0 }

// JoinSums returns the sum of multiples of some whole sums as one query, if that is whole too.
func JoinSums(sums []Query, factors []int64) (Query, bool) {
	joined, isWhole := Query{Question: Question{kind: sumQuestion}}, true
	for i, q := range sums {
		isWhole = isWhole && max(factors[i], -factors[i]) <= largestScore
		for j, p := range q.pools {
			at := slices.IndexFunc(joined.pools, func(other *Pool) bool { return other == p && p.IsSettled() })
			if at < 0 {
				at = len(joined.pools)
				joined.pools = append(joined.pools, p)
				joined.scores = append(joined.scores, &faceMap{q.scores[j].faces, make([]value.Value, len(q.scores[j].results))})
			}
			for face, score := range q.scores[j].results {
				results := joined.scores[at].results
				results[face] = value.Add(results[face], value.Mul(score, value.Int(factors[i])))
			}
		}
	}
	return joined, isWhole && joined.isWholeSum()
}

// Range returns bounds on the answer, which are infinite if none are known. It fails unless the answer is surely a number.
func (q Query) Range() (least, most float64, isNumber bool) {
	switch {
	case q.isWholeSum():
		for i, p := range q.pools {
			if scores := q.scores[i].results; len(scores) > 0 {
				lo, _ := slices.MinFunc(scores, value.Order).Int64()
				hi, _ := slices.MaxFunc(scores, value.Order).Int64()
				least += float64(min(lo*int64(p.fewest), lo*int64(p.most)))
				most += float64(max(hi*int64(p.fewest), hi*int64(p.most)))
			}
		}
		return least, most, true
	case q.kind == sumQuestion:
		// One die with true for a face is its own total.
		isNumber = q.start.IsNumber() && !slices.ContainsFunc(q.scores[0].results, func(v value.Value) bool { return !v.IsNumber() || v != v.AsNumber() })
	case q.kind == pairsQuestion:
		isNumber = q.pairing.isNumeric()
	case q.kind == largestSetQuestion || q.kind == longestRunQuestion:
		isNumber = true
	}
	return math.Inf(-1), math.Inf(1), isNumber
}
