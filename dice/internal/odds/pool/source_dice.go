package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// diceSource is independent dice of one or more kinds. Its state is how many of
// each have yet to show a face. Of r dice, c show a face of weight w in C(r, c)·wᶜ ways.
// Once a d12 is past 11 it is a d10, so kinds merge and the states stay few.
type diceSource struct {
	budget *budget.Budget
	kinds  []diceOfKind
	states vectors
	rolls  *big.Int
	pascal map[int]poly.Poly // rows for faces of weight 1
	spare  int               // how many of the last dice nobody looks at

	face  int
	rests map[int]*big.Int // by state, at that face
}

type diceOfKind struct {
	n              int
	weights, later []big.Int
	heir           []int // after each face, the first kind with the same faces left
}

func newDiceSource(b *budget.Budget, l *layout, parts []*Pool) *diceSource {
	s := &diceSource{budget: b, rolls: big.NewInt(1), pascal: map[int]poly.Poly{}}
	for i, p := range parts {
		value.CheckPower(p.die.Total(), p.n)
		weights := l.weights(p.die)
		k := diceOfKind{p.n, weights, later(weights), slices.Repeat([]int{i}, len(weights))}
		for j := i - 1; j >= 0; j-- {
			b.Charge(10 * len(weights))
			for face := len(weights) - 1; face >= 0; face-- {
				if k.heir[face] = j; weights[face].Cmp(&s.kinds[j].weights[face]) != 0 {
					break
				}
			}
		}
		s.kinds = append(s.kinds, k)
		s.rolls.Mul(s.rolls, poly.Pow(p.die.Total(), p.n))
	}
	return s
}

// needOnly says how many dice, at most, anyone looks at.
func (s *diceSource) needOnly(needed int) {
	dice := 0
	for _, k := range s.kinds {
		dice += k.n
	}
	s.spare = max(dice-needed, 0)
	s.budget.Reserve(float64(min(dice, needed)) * float64(s.rolls.BitLen()) / 8)
}

func (s *diceSource) start() []move {
	left := make([]int, len(s.kinds))
	for i, k := range s.kinds {
		left[i] = k.n
	}
	return []move{{next: s.states.id(left), weight: one}}
}

func (s *diceSource) moves(face, state int) []move {
	left := slices.Clone(s.states.at(state))
	rows, after := make([]poly.Poly, len(left)), make([]int, len(left))
	// Where most dice are spare, all moves that show enough are one move, and are not listed.
	enough := -s.spare
	for _, r := range left {
		enough += r
	}
	if enough = max(enough, 0); enough >= s.spare {
		enough = unlimited
	}
	moves := make([]move, 0, min(slices.Max(left), enough)+1)
	var choose func(kind, shown int, weight *big.Int)
	choose = func(kind, shown int, weight *big.Int) {
		if kind == len(left) {
			s.budget.Charge(100 + 20*len(weight.Bits()))
			moves = append(moves, move{tally{count: shown}.code(), s.states.id(after), weight})
			return
		}
		k, r := &s.kinds[kind], left[kind]
		fewest, most := 0, r
		switch {
		case k.weights[face].Sign() == 0:
			most = 0
		case k.later[face].Sign() == 0:
			fewest = r
		case rows[kind] == nil:
			rows[kind] = s.binomials(r, min(r, enough), &k.weights[face])
		}
		for c := fewest; c <= most && shown+c < enough; c++ {
			ways := weight
			if rows[kind] != nil {
				ways = times(weight, &rows[kind][c])
			} else if c > 0 && k.weights[face].Cmp(one) != 0 {
				ways = times(weight, poly.Pow(&k.weights[face], c))
			}
			after[k.heir[face]] += r - c
			choose(kind+1, shown+c, ways)
			after[k.heir[face]] -= r - c
		}
	}
	if choose(0, 0, one); enough == unlimited {
		return moves
	}
	if others := s.others(face, left, moves); others.Sign() > 0 {
		moves = append(moves, move{tally{count: enough}.code(), s.states.id(after), others})
	}
	return moves
}

// others returns the weight of all ways in which the dice that are left can go on, except by those moves.
func (s *diceSource) others(face int, left []int, moves []move) *big.Int {
	all, listed := one, new(big.Int)
	for i, k := range s.kinds {
		all = times(all, poly.Pow(new(big.Int).Add(&k.weights[face], &k.later[face]), left[i]))
	}
	for _, mv := range moves {
		s.budget.Charge(poly.MulCost(mv.weight, all))
		poly.AddMul(listed, mv.weight, s.rest(face, mv.next))
	}
	return listed.Sub(all, listed)
}

func (s *diceSource) binomials(n, last int, weight *big.Int) poly.Poly {
	const longestKept = 500
	if weight.Cmp(one) != 0 || n > longestKept {
		return poly.Binomials(n, last, weight)
	}
	if s.pascal[n] == nil {
		s.pascal[n] = poly.Binomials(n, n, one)
	}
	return s.pascal[n]
}

func times(x, y *big.Int) *big.Int {
	switch one {
	case x:
		return y
	case y:
		return x
	}
	return new(big.Int).Mul(x, y)
}

func (s *diceSource) rest(face, state int) *big.Int {
	if s.rests == nil || s.face != face {
		s.face, s.rests = face, map[int]*big.Int{}
	}
	if s.rests[state] == nil {
		ways := one
		for i, left := range s.states.at(state) {
			if left > 0 {
				ways = times(ways, poly.Pow(&s.kinds[i].later[face], left))
			}
		}
		s.budget.Charge(poly.MulCost(ways, ways) / 4)
		s.rests[state] = ways
	}
	return s.rests[state]
}

func (s *diceSource) spent(state int) bool { return slices.Max(s.states.at(state)) == 0 }
func (s *diceSource) total() *big.Int      { return s.rolls }
