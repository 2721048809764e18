package pool

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// joined is two independent sources taken through the faces together.
type joined struct {
	budget        *budget.Budget
	sides         [2]source
	states, shown pairs

	face   int
	cached [2]map[int][]move // each side's moves at that face
	buffer []move
	ways   []big.Int
}

func (j *joined) start() []move { return j.product(j.sides[0].start(), j.sides[1].start()) }

// moves returns a slice that is valid until the next call.
func (j *joined) moves(face, state int) []move {
	if j.cached[0] == nil || j.face != face {
		j.face, j.cached = face, [2]map[int][]move{{}, {}}
	}
	var each [2][]move
	for i, own := range j.states.list[state] {
		moves, known := j.cached[i][own]
		if !known {
			moves = j.sides[i].moves(face, own)
			if _, reused := j.sides[i].(*joined); !reused {
				j.cached[i][own] = moves
			}
		}
		each[i] = moves
	}
	return j.product(each[0], each[1])
}

func (j *joined) product(first, second []move) []move {
	n := len(first) * len(second)
	budget.Outcomes(float64(n))
	if len(j.ways) < n {
		j.ways = make([]big.Int, n)
	}
	j.buffer = j.buffer[:0]
	for _, x := range first {
		for _, y := range second {
			j.budget.Charge(30 + poly.MulCost(x.weight, y.weight))
			ways := j.ways[len(j.buffer)].Mul(x.weight, y.weight)
			j.buffer = append(j.buffer, move{j.shown.id(x.shown, y.shown), j.states.id(x.next, y.next), ways})
		}
	}
	return j.buffer
}

func (j *joined) rest(face, state int) *big.Int {
	own := j.states.list[state]
	return times(j.sides[0].rest(face, own[0]), j.sides[1].rest(face, own[1]))
}

func (j *joined) spent(state int) bool {
	own := j.states.list[state]
	return j.sides[0].spent(own[0]) && j.sides[1].spent(own[1])
}

func (j *joined) total() *big.Int { return times(j.sides[0].total(), j.sides[1].total()) }

// decode sets the code of each source's move, in the order in which they were joined.
func decode(s source, shown int, codes []int) {
	last := len(codes) - 1
	if j, ok := s.(*joined); ok {
		own := j.shown.list[shown]
		decode(j.sides[0], own[0], codes[:last])
		shown = own[1]
	}
	codes[last] = shown
}
