package pool

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// boomSource is the dice that exploded. Given the r dice met so far, counting one
// for each that stops, the next exploding face has a negative binomial count.
type boomSource struct {
	budget          *budget.Budget
	n, last         int // how many dice stop, and the last face that explodes
	weights, before []big.Int
	length          []int      // how many counts are told apart at each face
	denominators    []*big.Int // of each face's moves
	// The chance that no die explodes on a face too vague to place is clear / unclear. Any other roll is lost.
	clear, unclear *big.Int
}

// The states of a boomSource. From the last on, they count the explosions so far.
const (
	noMoreBooms = iota
	cutOff      // a count passed the depth
	noBoomsYet
)

func newBoomSource(b *budget.Budget, l *layout, p *Pool) *boomSource {
	s := &boomSource{budget: b, n: p.n, weights: l.weights(p.boom), before: make([]big.Int, len(l.faces))}
	met, most := new(big.Int).Add(p.die.Total(), p.boom.Total()), p.n
	met.Sub(met, poly.Poly(s.weights).Sum())
	s.clear, s.unclear = one, one
	if met.Cmp(p.die.Total()) != 0 {
		s.clear, s.unclear = poly.Pow(p.die.Total(), p.n), poly.Pow(new(big.Int).Set(met), p.n)
	}
	for face := range s.weights {
		length, denominator := 0, one
		if weight := &s.weights[face]; weight.Sign() != 0 {
			s.before[face].Set(met)
			s.last = face
			length = dist.Explosions(b, met, weight, p.n, p.depth).Size()
			most += length
			denominator = poly.Pow(met.Add(met, weight), most)
		}
		s.length, s.denominators = append(s.length, length), append(s.denominators, denominator)
	}
	return s
}

func (s *boomSource) start() []move { return []move{{next: noBoomsYet, weight: s.clear}} }

func (s *boomSource) moves(face, state int) []move {
	if s.length[face] == 0 {
		return []move{{next: state, weight: one}}
	}
	after := func(state int) int {
		if face == s.last {
			return noMoreBooms
		}
		return state
	}
	if state == cutOff {
		return []move{{tally{more: true}.code(), after(cutOff), s.denominators[face]}}
	}
	weights, total := dist.NegativeBinomial(s.budget, &s.before[face], &s.weights[face], s.n+state-noBoomsYet, s.length[face])
	scale := new(big.Int).Quo(s.denominators[face], total)
	moves := []move{{tally{len(weights), true}.code(), after(cutOff), times(scale, total.Sub(total, weights.Sum()))}}
	for c := range weights {
		moves = append(moves, move{tally{count: c}.code(), after(state + c), times(scale, &weights[c])})
	}
	return moves
}

func (s *boomSource) rest(face, _ int) *big.Int {
	ways := one
	for _, denominator := range s.denominators[face+1:] {
		ways = times(ways, denominator)
	}
	return ways
}

func (s *boomSource) spent(state int) bool { return state == noMoreBooms }
func (s *boomSource) total() *big.Int      { return times(s.unclear, s.rest(-1, 0)) }
