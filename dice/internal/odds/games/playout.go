package games

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// horizon says when to leave the games that are still going: when their chance is
// under 2^-depth, or after so many rounds. Zero means never.
type horizon struct{ depth, rounds int }

func (h horizon) isReached(round int, live, total *big.Int) bool {
	return live.Sign() == 0 || h.depth > 0 && total.BitLen()-live.BitLen() > h.depth || h.rounds > 0 && round >= h.rounds
}

// endings returns the games that are over in this round, and the weight of the others.
func (p *play) endings(round int, outcome func(id, round int) value.Value) (ended []dist.Entry, live *big.Int) {
	live = new(big.Int)
	for _, id := range p.active {
		weight := &p.weights[id]
		if !p.states[id].over {
			live.Add(live, weight)
		} else if v, last := outcome(id, round), len(ended)-1; last >= 0 && ended[last].Outcome == v {
			ended[last].Weight.Add(ended[last].Weight, weight)
		} else {
			ended = append(ended, dist.Entry{Outcome: v, Weight: new(big.Int).Set(weight)})
		}
	}
	return ended, live
}

// playOut gives each ending and its round to outcome. The games still going at the horizon get rest.
func (g *graph) playOut(until horizon, outcome func(id, round int) value.Value, rest func(round int) value.Value) *dist.Dist {
	var endings [][]dist.Entry
	var growth []*big.Int
	count := 0
	p := g.play(one)
	for round := 0; ; round++ {
		ended, live := p.endings(round, outcome)
		count += len(ended)
		if until.isReached(round, live, p.total) {
			endings = append(endings, append(ended, dist.Entry{Outcome: rest(round), Weight: live}))
			break
		}
		endings, growth = append(endings, ended), append(growth, p.round())
	}
	// Early endings have yet to be brought to the last total, each by a product of two long numbers.
	// With few states, it is cheaper to play again at that total from the start.
	isLong := func(n *big.Int) bool { return len(n.Bits()) > 1 }
	if 32*float64(p.moves) < float64(count)*float64(len(p.total.Bits())) && !slices.ContainsFunc(growth, isLong) {
		return g.replay(p.total.Quo(p.total, g.start.total), len(growth), outcome, rest)
	}
	result, scale := dist.NewBuilder(g.budget), big.NewInt(1)
	for round, ended := range slices.Backward(endings) {
		for _, e := range ended {
			result.AddMul(e.Outcome, e.Weight, scale)
		}
		if round > 0 {
			scale.Mul(scale, growth[round-1])
		}
	}
	return result.Dist()
}

// replay is playOut for a known number of rounds. Scale is the product of their growth, which each divides out again.
func (g *graph) replay(scale *big.Int, rounds int, outcome func(id, round int) value.Value, rest func(round int) value.Value) *dist.Dist {
	g.budget.Reserve(float64(rounds) * float64(scale.BitLen()) / 8)
	p, result := g.play(scale), dist.NewBuilder(g.budget)
	for round := 0; ; round++ {
		live := new(big.Int)
		for _, id := range p.active {
			if g.states[id].over {
				result.Add(outcome(id, round), &p.weights[id])
			} else if round == rounds {
				live.Add(live, &p.weights[id])
			}
		}
		if round == rounds {
			result.Add(rest(round), live)
			return result.Dist()
		}
		growth := uint(p.round().Uint64())
		poly.DivideExactly(p.total, growth)
		for _, id := range p.active {
			g.budget.Charge(4 * len(scale.Bits()))
			poly.DivideExactly(&p.weights[id], growth)
		}
	}
}
