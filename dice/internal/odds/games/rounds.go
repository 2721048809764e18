package games

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

var one = big.NewInt(1)

// play is the exact chance of each state after some rounds.
//
// No weight exceeds the total, so each has a slot as wide as that, and adding to it needs no care.
// Along a track of integers most states step alike: each as the one before, but one square on. Their slots
// lie side by side, and so do those that they step to, so one long multiplication moves the whole stretch.
type play struct {
	*graph
	weights []big.Int // by state, in the words of now
	active  []int     // the states with weight
	total   *big.Int
	moves   int // how many weights have been moved

	now, next, stretch []big.Word
	slots              []int // by state: where its slot in next ends, or 0
	reached            []int
	likeBefore         []likeness // by state
}

// likeness says whether a state steps as the integer before it does.
type likeness uint8

const (
	unchecked likeness = iota
	alike
	unlike
)

// play starts with every weight times scale.
func (g *graph) play(scale *big.Int) *play {
	p := &play{graph: g, total: new(big.Int).Mul(g.start.total, scale)}
	p.reach(g.start.row)
	p.layOut()
	p.spread(g.start.row, scale.Bits(), 1, one)
	p.swap()
	return p
}

// reach notes the states to which r leads.
func (p *play) reach(r *row) {
	if missing := len(p.states) - len(p.slots); missing > 0 {
		p.slots = append(p.slots, make([]int, missing)...)
		p.likeBefore = append(p.likeBefore, make([]likeness, missing)...)
	}
	p.budget.Charge(2 * len(r.edges))
	for _, e := range r.edges {
		if p.slots[e.to] == 0 {
			p.slots[e.to], p.reached = 1, append(p.reached, e.to)
		}
	}
}

// layOut gives each state reached an empty slot.
func (p *play) layOut() {
	if !p.offTrack {
		slices.SortFunc(p.reached, func(x, y int) int { return cmp.Compare(p.square(x), p.square(y)) })
	}
	width := len(p.total.Bits())
	for i, id := range p.reached {
		p.slots[id] = (i + 1) * width
	}
	size := len(p.reached) * width
	if size > cap(p.next) {
		p.budget.Reserve(16 * float64(size))
		p.next = make([]big.Word, 2*size)
	}
	p.next = p.next[:size]
	clear(p.next)
}

func (p *play) square(id int) int64 {
	n, _ := p.index.Values[id].Int64()
	return n
}

// follows reports whether a live state is the next square after another, and steps as that does.
func (p *play) follows(id, before int) bool {
	if p.offTrack || p.states[id].over || p.square(id)-1 != p.square(before) {
		return false
	}
	if p.likeBefore[id] == unchecked {
		p.likeBefore[id] = unlike
		if slices.EqualFunc(p.states[id].edges, p.states[before].edges, func(e, f edge) bool {
			return p.square(e.to) > p.square(f.to) && p.square(e.to)-1 == p.square(f.to) && e.weight.Cmp(f.weight) == 0
		}) {
			p.likeBefore[id] = alike
		}
	}
	return p.likeBefore[id] == alike
}

// spread moves the weights of a stretch of n states, of which the first has the row r, each times share.
func (p *play) spread(r *row, weights []big.Word, n int, share *big.Int) {
	width := len(p.total.Bits())
	p.moves += n * len(r.edges)
	var scaled big.Int
	for _, e := range r.edges {
		factor := e.weight
		if share != one {
			factor = scaled.Mul(factor, share)
		}
		p.budget.Charge(12 + len(weights)*len(factor.Bits()))
		start := p.slots[e.to] - width
		poly.AddMulWords(p.next[start:start+n*width], weights, factor.Bits())
	}
}

// sideBySide returns the weights of some states, each in a slot.
func (p *play) sideBySide(ids []int) []big.Word {
	if len(ids) == 1 {
		return p.weights[ids[0]].Bits()
	}
	width := len(p.total.Bits())
	p.stretch = slices.Grow(p.stretch[:0], len(ids)*width)[:len(ids)*width]
	clear(p.stretch)
	for i, id := range ids {
		copy(p.stretch[i*width:], p.weights[id].Bits())
	}
	return p.stretch
}

func (p *play) swap() {
	p.weights = append(p.weights, make([]big.Int, len(p.slots)-len(p.weights))...)
	for _, id := range p.active {
		p.weights[id] = big.Int{}
	}
	width := len(p.total.Bits())
	for i, id := range p.reached {
		p.weights[id].SetBits(p.next[i*width : (i+1)*width])
		p.slots[id] = 0
	}
	p.now, p.next = p.next, p.now
	p.active, p.reached = p.reached, p.active[:0]
}

// round steps every state that is not over, and drops the others. It returns what the total was multiplied by.
func (p *play) round() *big.Int {
	common := one
	var quotient, rest big.Int
	for _, id := range p.active {
		if p.states[id].over {
			continue
		}
		r := p.row(id)
		p.reach(r)
		if r.total.Cmp(common) != 0 && rest.Rem(common, r.total).Sign() != 0 {
			missing, _ := poly.Cofactors(common, r.total)
			common = missing.Mul(missing, common)
		}
	}
	p.total.Mul(p.total, common)
	p.layOut()
	for first, end := 0, 1; first < len(p.active); first, end = end, end+1 {
		s := p.states[p.active[first]]
		if s.over {
			continue
		}
		for end < len(p.active) && p.follows(p.active[end], p.active[end-1]) {
			end++
		}
		share := one
		if s.total.Cmp(common) != 0 {
			share = quotient.Quo(common, s.total)
		}
		p.spread(s.row, p.sideBySide(p.active[first:end]), end-first, share)
	}
	p.swap()
	return common
}

// Iterate returns the state after n steps.
func Iterate(b *budget.Budget, start *dist.Dist, step func(value.Value) *dist.Dist, n int) *dist.Dist {
	p := newGraph(b, start, Rules{Step: step}).play(one)
	for round := 0; round < n && !p.isStill(); round++ {
		growth := value.Log2(p.round())
		// The weights lengthen with each round, so many rounds are quadratic.
		left := float64(n - round)
		b.Expect(left * float64(len(p.active)) * (10 + left*growth/256))
	}
	result := dist.NewBuilder(b)
	for _, id := range p.active {
		result.Add(p.index.Values[id], &p.weights[id])
	}
	return result.Dist()
}

// isStill reports whether every state only leads to itself.
func (p *play) isStill() bool {
	for _, id := range p.active {
		if edges := p.row(id).edges; len(edges) > 1 || edges[0].to != id {
			return false
		}
	}
	return true
}
