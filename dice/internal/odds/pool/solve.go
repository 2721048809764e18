package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Together returns the distribution of the answers to queries on the same roll of their sources: a list, if there
// are several. With a follower, its last state is the first answer.
// It fails if the queries cannot take the faces in one order.
func Together(b *budget.Budget, follower *Follower, queries ...Query) (*dist.Dist, bool) {
	if follower == nil && len(queries) == 1 && len(queries[0].pools) == 1 {
		// One question alone may have a shorter way.
		if p, plain := queries[0].pools[0].Unheld(); plain {
			return queries[0].on(b, p), true
		}
	}
	d := solve(b, follower, queries...)
	return d, d != nil
}

// on returns the distribution of the answer for dice that are not held.
func (q Query) on(b *budget.Budget, p *Pool) *dist.Dist {
	switch {
	case q.kind == sumQuestion:
		return dist.Sum(b, Terms(b, p, q.scores[0].of, q.start)...)
	case q.kind == rollsQuestion:
		return Rolls(b, p)
	case p.kind == mappedKind:
		p = Map(b, p.parts[0], p.table.of)
	}
	return Ask(b, q.Question, p)
}

// solve is Together by the walk, or by a formula that stands in for it. It returns nil if it fails.
func solve(b *budget.Budget, follower *Follower, queries ...Query) *dist.Dist {
	all := slices.Concat(queries, follower.sums())
	way := commonWay(all, follower.sums())
	if way == 0 {
		return nil
	}
	var pools []*Pool
	for _, q := range all {
		pools = append(pools, q.inputs(way)...)
	}
	isAlone := follower == nil && len(pools) == 1
	if isAlone {
		if d := askFairDice(b, queries[0].kind, pools[0]); d != nil {
			return d
		}
	}
	m := newMachine(b, pools, way)
	if follower != nil {
		m.follow(follower)
	} else {
		m.layout.mergeAlike(scoresSeen(queries))
	}
	for _, q := range queries {
		t := m.trackerOf(q)
		if sum, ok := t.(*carriedSum); ok && isAlone {
			if d := keptSum(b, m.layout, sum, pools); d != nil {
				return d
			}
		}
		m.addReader(t, q.inputs(way))
	}
	if dice := onlyPresence(queries); dice != nil && follower == nil && len(m.sources) == 1 && dice.fairFaces() == len(m.layout.faces) {
		m.sources[0] = newPresenceSource(b, dice.n, len(m.layout.faces))
	}
	return m.run()
}

// commonWay returns an order of the faces that suits all queries, if need be with some asked late, or 0. Those followed cannot be.
func commonWay(queries, followed []Query) direction {
	suits := func(way direction, mayBeLate bool) bool {
		isAgainst := func(q Query) bool { return q.directions()&way == 0 }
		return !slices.ContainsFunc(followed, isAgainst) &&
			!slices.ContainsFunc(queries, func(q Query) bool { return isAgainst(q) && !(mayBeLate && q.isLate(way)) })
	}
	for _, mayBeLate := range [...]bool{false, true} {
		for _, way := range [...]direction{descending, ascending} {
			if suits(way, mayBeLate) {
				return way
			}
		}
	}
	return 0
}

func askFairDice(b *budget.Budget, kind questionKind, p *Pool) *dist.Dist {
	const many = 9 // below this the walk is as quick
	switch faces := p.fairFaces(); {
	case faces == 0 || p.n < many:
	case kind == largestSetQuestion:
		return fairLargestSet(b, p.n, faces).WithCounted(p.die.Counted())
	case kind == setsQuestion:
		return fairSets(b, p.n, faces).WithCounted(p.die.Counted())
	}
	return nil
}

// trackerOf returns the best way to follow a query.
func (m *machine) trackerOf(q Query) tracker {
	faces := m.layout.faces
	switch {
	case q.pools[0].kind == mappedKind:
		return mappedTracker(m.budget, q, faces)
	case q.isLate(m.way):
		return lateTracker(m.budget, q, faces)
	case q.kind == pairsQuestion:
		return newPairs(m.budget, q, faces)
	case q.kind == sumQuestion && len(q.pools) > 1:
		return newCarriedSums(q, faces)
	case q.kind == sumQuestion:
		if sum, ok := newCarriedSum(q.scoresOf(0, faces)); ok {
			return sum
		}
	case q.kind != rollsQuestion:
		m.tellApart()
	}
	t := q.tracker(m.budget, &m.layout.faces)
	if q.kind == foldQuestion {
		return &remembered{tracker: t, sameAtEachFace: q.fold.IgnoresFace}
	}
	return t
}

// onlyPresence returns the dice behind the queries, if none of them cares how often a face shows.
func onlyPresence(queries []Query) (dice *Pool) {
	for _, q := range queries {
		indifferent := q.kind == longestRunQuestion
		for dice = q.pools[0].unheld(); len(dice.parts) == 1; dice = dice.parts[0].unheld() {
			indifferent = dice.kind == uniqueKind || indifferent && dice.kind == filterKind
		}
		if !indifferent || len(q.pools) > 1 {
			return nil
		}
	}
	return dice
}
