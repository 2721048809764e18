package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Follower watches some whole sums grow face by face, and keeps of them only what it will need.
// With many sums that makes far fewer states than keeping them all.
type Follower struct {
	Sums []Query
	// Move is told what one face has done to each sum, once for each different list of gains,
	// and returns how that changes a state. The first state is 0.
	Move func(gains []Gain) func(state int) int
}

// Gain is what a face has added to a sum, and bounds on all that later faces will add.
type Gain struct{ Now, Least, Most int }

func (f *Follower) sums() []Query {
	if f == nil {
		return nil
	}
	return f.Sums
}

// following is the tracker of a Follower.
type following struct {
	*Follower
	machine *machine
	inputs  []followed
	gains   []Gain
	key     []int
	known   vectors // the lists of gains that have been met
	moves   []func(state int) int
	steps   grid // by state and list of gains: the next state, plus 1
}

// followed is one pool of one sum.
type followed struct {
	sum, node int
	gains     []Gain // by face; Now is for one die
}

func (m *machine) follow(follower *Follower) {
	f := &following{Follower: follower, machine: m, gains: make([]Gain, len(follower.Sums))}
	var pools []*Pool
	for i, q := range follower.Sums {
		for j, scores := range newCarriedSums(q, m.layout.faces).scores {
			gains, least, most := make([]Gain, len(scores)), 0, 0
			for at, score := range slices.Backward(scores) {
				gains[at] = Gain{score, least * q.pools[j].most, most * q.pools[j].most}
				least, most = min(least, score), max(most, score)
			}
			f.inputs = append(f.inputs, followed{sum: i, gains: gains})
		}
		pools = append(pools, q.pools...)
	}
	for i, node := range m.addReader(f, pools) {
		f.inputs[i].node = node
	}
}

func (f *following) step(state, at int, _ value.Value, tallies []tally) (int, bool) {
	clear(f.gains)
	for i, input := range f.inputs {
		all, own := &f.gains[input.sum], input.gains[at]
		all.Now += own.Now * tallies[i].count
		if !f.machine.over[input.node] {
			all.Least += own.Least
			all.Most += own.Most
		}
	}
	f.key = f.key[:0]
	for _, gain := range f.gains {
		f.key = append(f.key, gain.Now, gain.Least, gain.Most)
	}
	move := f.known.id(f.key)
	if move == len(f.moves) {
		f.moves = append(f.moves, f.Move(f.gains))
	}
	slot := f.steps.at(state, move)
	if *slot == 0 {
		*slot = int32(f.moves[move](state) + 1)
	}
	return int(*slot) - 1, true
}

func (*following) result(state int) value.Value { return value.Int(int64(state)) }
