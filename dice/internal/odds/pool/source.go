package pool

import "math/big"

// tally is how many dice show a face.
type tally struct {
	count int
	more  bool // that many or more: the dice exploded beyond the depth followed
}

func (t tally) code() int {
	if t.more {
		return 2*t.count + 1
	}
	return 2 * t.count
}

func (t tally) none() bool { return t == tally{} }

// move is one way in which a source can go through a face.
type move struct {
	shown  int // the code of a tally; of several, for joined sources
	next   int
	weight *big.Int
}

// source hands out dice face by face. Its states are small numbers, which say what is left.
type source interface {
	start() []move
	moves(face, state int) []move
	// rest returns the weight of all ways to go on after a face.
	rest(face, state int) *big.Int
	// spent reports that no more dice will come.
	spent(state int) bool
	// total is the denominator of a whole roll.
	total() *big.Int
}

var one = big.NewInt(1)
