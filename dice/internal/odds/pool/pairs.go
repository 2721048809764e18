package pool

import (
	"math"
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Two sorted pools are paired rank by rank, but the walk goes face by face. At any face one pool is ahead, and its
// dice that have no partner yet wait in a queue for the next dice of the other. All that matters of a waiting die is
// what it would gain against each face that is still to come, so faces that agree in that share a class, and states
// merge. If only the higher die matters there is one class, and the queue is just a number.

// Reduction says how the gains of all pairs come to one answer.
type Reduction uint8

const (
	Total Reduction = iota
	Greatest
	Least
	First // the gains are lists, and the answer is the first Length of their elements
)

// Pairing is a rule for the dice of two sorted pools that have the same rank, or for each die of one pool.
type Pairing struct {
	LowestFirst bool
	Reduction   Reduction
	Length      int
	None        value.Value // the answer if nothing is gained
	// Gain is given the places of two faces in the Faces of their pools; with one pool, the second is 0. A pair may gain nothing.
	Gain func(first, second int) (gain value.Value, gains bool)
}

// pairing is a Pairing with its gains worked out.
type pairing struct {
	way       direction
	reduction Reduction
	length    int
	faces     [2]*value.Index
	gains     []pairGain // by the first face, then the second
}

type pairGain struct {
	value.Value
	exists bool
}

// Query returns the question for one pool or two, and the pools to ask it of.
func (rule Pairing) Query(b *budget.Budget, pools ...*Pool) (Question, []*Pool) {
	p := &pairing{way: descending, reduction: rule.Reduction, length: rule.Length, faces: [2]*value.Index{nil, {Values: make([]value.Value, 1)}}}
	if rule.LowestFirst {
		p.way = ascending
	}
	pairs := unlimited
	for i, pool := range pools {
		p.faces[i], pairs = pool.faceIndex(b), min(pairs, pool.most)
	}
	for first := range p.faces[0].Values {
		for second := range p.faces[1].Values {
			b.Charge(20)
			gain, exists := rule.Gain(first, second)
			if !exists {
				gain = value.Int(0)
			}
			p.gains = append(p.gains, pairGain{gain, exists})
		}
	}
	paired := make([]*Pool, len(pools))
	for i, pool := range pools {
		paired[i] = Select(b, pool, Selection{Lowest: rule.LowestFirst, N: pairs})
	}
	return Question{kind: pairsQuestion, start: rule.None, pairing: p}, paired
}

func (p *pairing) isNumeric() bool {
	return p.reduction != First && !slices.ContainsFunc(p.gains, func(g pairGain) bool { return !g.IsNumber() || g.Value != g.AsNumber() })
}

func (p *pairing) appendKey(key []byte) []byte {
	key = appendInts(key, int(p.way), int(p.reduction), p.length, len(p.faces[0].Values), len(p.faces[1].Values))
	for _, face := range slices.Concat(p.faces[0].Values, p.faces[1].Values) {
		key = face.AppendKey(key)
	}
	for _, gain := range p.gains {
		key = strconv.AppendBool(gain.AppendKey(key), gain.exists)
	}
	return key
}

// Places of a face of the layout among the faces of a pool.
const (
	notShown  = -1
	ambiguous = -2 // it joins several
)

// pairTracker is the tracker of a pairing.
type pairTracker struct {
	*pairing
	budget *budget.Budget
	none   value.Value
	places [2][]int // by side and face
	// whole is set if the gains are small integers to be added, so that the walk can carry their sum.
	whole   bool
	largest int
	digits  digits // nil unless those integers stand for lists
	// prepaid is what a die gains, by side and face, as soon as it starts to wait. If it is sure of a partner, that is
	// its gain against the last face, and then faces share a class even if their gains differ by a constant.
	prepaid [2][]int
	classes [2][][]int // by side, by the face just taken, and by the face of a waiting die: the first face of its class

	states  []pairState
	ids     map[string]int
	reduced value.Index
	now     pairState
	gained  int
	key     []byte
}

type pairState struct {
	side    int
	queue   []waiting
	reduced int // unless whole: the place of the answer so far, plus 1
}

type waiting struct{ face, count int }

func newPairs(b *budget.Budget, q Query, faces []face) tracker {
	p, fewest, most := &pairTracker{budget: b, none: q.start, states: make([]pairState, 1)}, unlimited, unlimited
	for _, pool := range q.pools {
		fewest, most = min(fewest, pool.fewest), min(most, pool.most)
	}
	p.pairing, p.digits = q.pairing.asDigits(fewest, most)
	p.ids = map[string]int{string(appendInts(nil, 0, 0)): 0}
	p.whole = p.reduction == Total && (q.start == value.Int(0) || p.digits != nil)
	for _, gain := range p.gains {
		n, _ := gain.Int64()
		p.whole = p.whole && gain.Kind() == value.IntKind && max(n, -n) <= largestScore && n != math.MinInt64
		p.largest = max(p.largest, int(n), int(-n))
	}
	for side := range q.pools {
		p.places[side] = placesIn(p.faces[side], faces)
	}
	if len(q.pools) == 1 {
		p.places[1] = make([]int, len(faces))
	} else {
		first, second := q.pools[0], q.pools[1]
		sureOfPartner := first.fewest == second.most && first.most == second.fewest
		p.classify(0, sureOfPartner)
		p.classify(1, sureOfPartner)
	}
	if p.whole {
		return wholePairs{p}
	}
	return p
}

func placesIn(own *value.Index, faces []face) []int {
	places := slices.Repeat([]int{notShown}, len(faces))
	for at, f := range faces {
		for _, member := range f.members {
			if place, found := own.Find(member); found && places[at] == notShown {
				places[at] = place
			} else if found {
				places[at] = ambiguous
			}
		}
	}
	return places
}

// against returns the gain of a die of one side, at a face, against a die of the other side.
func (p *pairTracker) against(side, own, other int) pairGain {
	first, second := p.places[side][own], p.places[1-side][other]
	if side == 1 {
		first, second = second, first
	}
	return p.gains[first*len(p.faces[1].Values)+second]
}

// owed is what a waiting die has yet to gain when it meets its partner.
func (p *pairTracker) owed(side, own, other int) pairGain {
	gain := p.against(side, own, other)
	if p.whole {
		return pairGain{value.Sub(gain.Value, value.Int(int64(p.prepaid[side][own]))), true}
	}
	return gain
}

// classify splits the classes of one side from the last face backwards: each face of the other side tells some apart.
func (p *pairTracker) classify(side int, sureOfPartner bool) {
	faces := len(p.places[side])
	p.prepaid[side], p.classes[side] = make([]int, faces), make([][]int, faces)
	classes := slices.Repeat([]int{slices.IndexFunc(p.places[side], func(place int) bool { return place >= 0 })}, faces)
	prepay := sureOfPartner && p.whole
	for other := faces - 1; other >= 0; other-- {
		p.classes[side][other] = classes
		if p.places[1-side][other] < 0 {
			continue
		}
		classes = slices.Clone(classes[:other])
		firsts := map[string]int{}
		for own, class := range classes {
			if p.places[side][own] < 0 {
				continue
			}
			if prepay {
				gain, _ := p.against(side, own, other).Int64()
				p.prepaid[side][own] = int(gain)
			}
			p.budget.Charge(100)
			owed := p.owed(side, own, other)
			key := string(strconv.AppendBool(owed.AppendKey(appendInts(nil, class)), owed.exists))
			if _, known := firsts[key]; !known {
				firsts[key] = own
			}
			classes[own] = firsts[key]
		}
		prepay = false
	}
}

func (p *pairTracker) step(state, at int, _ value.Value, tallies []tally) (int, bool) {
	var left [2]int
	for side, t := range tallies {
		if t.more || t.count > 0 && p.places[side][at] < 0 {
			return 0, false
		}
		left[side] = t.count
	}
	before := p.states[state]
	p.now = pairState{before.side, p.now.queue[:0], before.reduced}
	p.gained = 0
	p.budget.Charge(100 + 20*len(before.queue))
	if len(tallies) == 1 {
		left[1] = left[0]
	}
	for _, w := range before.queue {
		met := min(w.count, left[1-before.side])
		if met > 0 {
			p.add(p.owed(before.side, w.face, at), met)
		}
		left[1-before.side] -= met
		p.wait(at, w.face, w.count-met)
	}
	ties := min(left[0], left[1])
	if ties > 0 {
		p.add(p.against(0, at, at), ties)
	}
	for side, count := range left {
		if count > ties {
			p.now.side = side
			p.gained += p.prepaid[side][at] * (count - ties)
			p.wait(at, at, count-ties)
		}
	}
	if p.reduction == First {
		p.trimQueue(at)
	}
	return p.number(), true
}

func (p *pairTracker) wait(at, face, count int) {
	if count == 0 {
		return
	}
	class := p.classes[p.now.side][at][face]
	if last := len(p.now.queue) - 1; last >= 0 && p.now.queue[last].face == class {
		p.now.queue[last].count += count
		return
	}
	p.now.queue = append(p.now.queue, waiting{class, count})
}

func (p *pairTracker) add(gain pairGain, times int) {
	if !gain.exists {
		return
	}
	if p.whole {
		n, _ := gain.Int64()
		p.gained += int(n) * times
		return
	}
	if p.reduction == First {
		p.extend(gain.Value, times)
		return
	}
	v, reduce := gain.Value, [...]func(a, b value.Value) value.Value{Total: value.Add, Greatest: value.Max, Least: value.Min}[p.reduction]
	if p.reduction == Total && times > 1 {
		v = value.Mul(v, value.Int(int64(times)))
	}
	if p.now.reduced > 0 {
		v = reduce(p.reduced.Values[p.now.reduced-1], v)
	}
	p.budget.Charge(100 + 3*v.Cost())
	place, _ := p.reduced.Of(v)
	p.now.reduced = place + 1
}

// number returns the number of the state that a step has come to.
func (p *pairTracker) number() int {
	if len(p.now.queue) == 0 {
		p.now.side = 0
	}
	p.key = appendInts(p.key[:0], p.now.side, p.now.reduced)
	for _, w := range p.now.queue {
		p.key = appendInts(p.key, w.face, w.count)
	}
	id, known := p.ids[string(p.key)]
	if !known {
		id = len(p.states)
		p.ids[string(p.key)] = id
		p.states = append(p.states, pairState{p.now.side, slices.Clone(p.now.queue), p.now.reduced})
	}
	return id
}

func (p *pairTracker) result(state int) value.Value {
	if reduced := p.states[state].reduced; reduced > 0 {
		return p.reduced.Values[reduced-1]
	}
	return p.none
}

// wholePairs is pairTracker whose sum the walk can carry.
type wholePairs struct{ *pairTracker }

func (p wholePairs) gain() int     { return p.gained }
func (p wholePairs) isDense() bool { return isDense(p.largest, len(p.places[0])) }

func (p wholePairs) total(_, sum int) value.Value {
	if p.digits != nil {
		return p.digits.list(int64(sum))
	}
	return value.Int(int64(sum))
}
