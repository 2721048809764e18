package pool

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// carrier is a tracker of a whole number that the walk may carry itself, as a run of weights, and not in the state.
type carrier interface {
	tracker
	// gain returns what the last step added.
	gain() int
	// isDense reports whether the sums lie so close together that few weights of a run would be zero.
	isDense() bool
	total(state, sum int) value.Value
}

func isDense(largest, faces int) bool { return largest <= 16*faces }

// stated keeps the sum of a carrier in the state, since the walk can carry only one.
type stated struct {
	carrier carrier
	states  vectors
}

func newStated(c carrier) *stated {
	s := &stated{carrier: c}
	s.states.id([]int{0, 0})
	return s
}

func (s *stated) step(state, at int, face value.Value, tallies []tally) (int, bool) {
	before := s.states.at(state)
	next, ok := s.carrier.step(before[0], at, face, tallies)
	return s.states.id([]int{next, before[1] + s.carrier.gain()}), ok
}

func (s *stated) result(state int) value.Value {
	last := s.states.at(state)
	return s.carrier.total(last[0], last[1])
}

// carriedSum adds integer scores. Its state says only whether the sum is a lower bound.
type carriedSum struct {
	unit   int64
	scores []int // by face, in units; for a tail, its lower bound
	tails  []bool
	doubt  value.Doubt
	gained int
}

// newCarriedSum fails unless every score is a small integer or an upper tail, and they lie close together.
func newCarriedSum(scores []value.Value) (*carriedSum, bool) {
	s := &carriedSum{scores: make([]int, len(scores)), tails: make([]bool, len(scores))}
	unit, largest := new(big.Int), int64(0)
	for i, score := range scores {
		if score.Kind() == value.OpenKind && score.IsWhole() && score.Span().Lo != nil && score.Span().Hi == nil {
			s.tails[i], s.doubt = true, s.doubt.And(score.Doubt())
			score = value.Rat(score.Span().Lo)
		}
		n, _ := score.Int64()
		if score.Kind() != value.IntKind || n < -1<<30 || n > 1<<30 {
			return nil, false
		}
		s.scores[i], largest = int(n), max(largest, n, -n)
		if unit.Cmp(one) != 0 {
			unit.GCD(nil, nil, unit, big.NewInt(n))
		}
	}
	s.unit = max(unit.Int64(), 1)
	for i := range s.scores {
		s.scores[i] /= int(s.unit)
	}
	return s, isDense(int(largest/s.unit), len(scores))
}

func (s *carriedSum) step(state, at int, _ value.Value, tallies []tally) (int, bool) {
	t := tallies[0]
	if s.tails[at] && !t.none() || t.more && s.scores[at] > 0 {
		state = 1
	}
	s.gained = s.scores[at] * t.count
	return state, !t.more || s.scores[at] >= 0
}

func (s *carriedSum) gain() int                    { return s.gained }
func (s *carriedSum) isDense() bool                { return true }
func (s *carriedSum) result(state int) value.Value { return s.total(state, 0) }

func (s *carriedSum) total(state, sum int) value.Value {
	n := int64(sum) * s.unit
	if state == 0 {
		return value.Int(n)
	}
	return value.Open(value.Span{Lo: big.NewRat(n, 1), Whole: true, Doubt: s.doubt})
}

// carriedSums adds the whole scores of several pools.
type carriedSums struct {
	scores  [][]int // by pool and face
	largest int
	gained  int
}

func newCarriedSums(q Query, faces []face) *carriedSums {
	s := &carriedSums{scores: make([][]int, len(q.pools))}
	for i := range q.pools {
		for _, score := range q.scoresOf(i, faces) {
			n, _ := score.Int64()
			s.scores[i] = append(s.scores[i], int(n))
			s.largest = max(s.largest, int(n), int(-n))
		}
	}
	return s
}

func (s *carriedSums) step(_, at int, _ value.Value, tallies []tally) (int, bool) {
	s.gained = 0
	for i, t := range tallies {
		s.gained += s.scores[i][at] * t.count
	}
	return 0, true
}

func (s *carriedSums) gain() int                  { return s.gained }
func (s *carriedSums) isDense() bool              { return isDense(s.largest/len(s.scores), len(s.scores[0])) }
func (*carriedSums) result(int) value.Value       { return value.Int(0) }
func (*carriedSums) total(_, sum int) value.Value { return value.Int(int64(sum)) }
