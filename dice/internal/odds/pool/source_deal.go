package pool

import (
	"math/big"
	"slices"
)

// dealSource is some hands of cards; its state is how many each has still to be dealt. Of the c copies of a face that
// earlier hands have left, a hand takes k in C(c, k) ways. Dealing a whole deck gives a fixed pool.
type dealSource struct {
	hands         []hand
	states, shown vectors // by hand
}

type hand struct {
	n, deck       int
	copies, later []int // by face
	after         []int // the hands that are dealt first, from the same deck
}

// add returns the place of a new hand.
func (s *dealSource) add(l *layout, p *Pool, after []int) int {
	h := hand{n: p.most, deck: len(p.rolled.Items()), copies: l.copies(p.rolled.Items()), later: make([]int, len(l.faces)), after: after}
	for i := len(h.copies) - 2; i >= 0; i-- {
		h.later[i] = h.later[i+1] + h.copies[i+1]
	}
	s.hands = append(s.hands, h)
	return len(s.hands) - 1
}

// less returns a number of cards without those that the earlier hands take.
func (h *hand) less(cards int, taken []int) int {
	for _, earlier := range h.after {
		cards -= taken[earlier]
	}
	return cards
}

func choose(n, k int) *big.Int {
	if k == 0 || k == n {
		return one
	}
	return new(big.Int).Binomial(int64(n), int64(k))
}

func (s *dealSource) sizes() []int {
	sizes := make([]int, len(s.hands))
	for i, h := range s.hands {
		sizes[i] = h.n
	}
	return sizes
}

func (s *dealSource) start() []move { return []move{{next: s.states.id(s.sizes()), weight: one}} }

func (s *dealSource) moves(face, state int) (moves []move) {
	left, taken := slices.Clone(s.states.at(state)), make([]int, len(s.hands))
	var deal func(i int, weight *big.Int)
	deal = func(i int, weight *big.Int) {
		if i == len(s.hands) {
			moves = append(moves, move{s.shown.id(taken), s.states.id(left), weight})
			return
		}
		h, wanted := &s.hands[i], left[i]
		copies := h.less(h.copies[face], taken)
		fewest := max(wanted-h.less(h.later[face], left), 0)
		ways := choose(copies, fewest)
		for c := fewest; c <= min(wanted, copies); c++ {
			taken[i], left[i] = c, wanted-c
			deal(i+1, times(weight, ways))
			ways = new(big.Int).Mul(ways, big.NewInt(int64(copies-c)))
			ways.Quo(ways, big.NewInt(int64(c+1)))
		}
		left[i] = wanted
	}
	deal(0, one)
	return moves
}

func (s *dealSource) rest(face, state int) *big.Int {
	left, ways := s.states.at(state), one
	for i, h := range s.hands {
		ways = times(ways, choose(h.less(h.later[face], left), left[i]))
	}
	return ways
}

func (s *dealSource) spent(state int) bool { return slices.Max(s.states.at(state)) == 0 }

func (s *dealSource) total() *big.Int {
	ways := one
	for _, h := range s.hands {
		ways = times(ways, choose(h.less(h.deck, s.sizes()), h.n))
	}
	return ways
}
