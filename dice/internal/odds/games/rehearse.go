package games

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

const (
	mostRehearse = 10_000_000 // steps of one state to another
	longSilence  = 2000       // rounds in which no game ends
)

// rehearsal is play in floating point, only to see whether a game dies out. No result is taken from it.
type rehearsal struct {
	*graph
	chances []float64 // by state
	active  []int     // the states with a chance, in the order reached
	shares  map[*row][]float64
	met     []bool // by state

	steps, reached, bulk int
}

// rehearse returns 0 once the game goes on with a chance under 2^-depth. If it gives up first, it returns that chance.
// It also says how many states it has reached, and whether the chance has all but stopped shrinking.
func (g *graph) rehearse(depth int) (round, reached int, live float64, isStalled bool) {
	var lives []float64 // by round
	r := rehearsal{graph: g, shares: map[*row][]float64{}}
	r.spread(g.start.row, 1)
	negligible, lastEnding := math.Exp2(-float64(min(depth, 900))), -1
	for ; ; round++ {
		var rows []*row
		byRow := make(map[*row]float64, len(r.active))
		live = 0
		for _, id := range r.active {
			chance := r.chances[id]
			r.chances[id] = 0
			if g.states[id].over {
				lastEnding = round
				continue
			}
			live += chance
			if chance > negligible*1e-20 {
				from := g.row(id)
				if byRow[from] == 0 {
					rows = append(rows, from)
				}
				byRow[from] += chance
			}
		}
		if live < negligible {
			return round, r.reached, 0, false
		}
		r.active, lives = r.active[:0], append(lives, live)
		for _, from := range rows {
			r.spread(from, byRow[from])
		}
		if r.steps > mostRehearse || r.reached > mostStates || r.bulk > 1000*mostStates || lastEnding >= 0 && round > lastEnding+longSilence {
			return round, r.reached, live, live > 0.99*lives[round/2]
		}
	}
}

func (r *rehearsal) spread(from *row, chance float64) {
	shares := r.shares[from]
	if shares == nil {
		for _, e := range from.edges {
			shares = append(shares, math.Exp2(value.Log2(e.weight)-value.Log2(from.total)))
		}
		r.shares[from] = shares
	}
	r.chances = append(r.chances, make([]float64, len(r.states)-len(r.chances))...)
	r.met = append(r.met, make([]bool, len(r.states)-len(r.met))...)
	for i, e := range from.edges {
		if !r.met[e.to] {
			r.met[e.to], r.reached, r.bulk = true, r.reached+1, r.bulk+r.index.Values[e.to].Cost()
		}
		if r.chances[e.to] == 0 {
			r.active = append(r.active, e.to)
		}
		r.chances[e.to] += max(chance*shares[i], math.SmallestNonzeroFloat64)
	}
	r.steps += len(from.edges)
	r.budget.Charge(30 * len(from.edges))
}
