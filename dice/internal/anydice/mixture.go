package anydice

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// dieMixer gathers the results of runs by weight, and leaves out the empty die.
// Many runs give the same die, so its weights are added up before its table is mixed in.
type dieMixer struct {
	m       *machine
	mixer   *dist.Mixer
	filled  bool
	waiting []weightedDie
	places  map[die]int
}

type weightedDie struct {
	die    *die
	weight *big.Int
}

// add takes a number or a die.
func (x *dieMixer) add(d datum, weight *big.Int) {
	const mostWaiting = 1000
	if d.isEmptyDie() {
		return
	}
	x.filled = true
	if d.die == nil {
		x.mixer.AddValue(weight, d.number)
		return
	}
	total := die{sum: d.die.sum, shift: d.die.shift}
	if place, waits := x.places[total]; waits {
		x.waiting[place].weight.Add(x.waiting[place].weight, weight)
		return
	}
	if len(x.waiting) == mostWaiting {
		x.mixWaiting()
	}
	if x.places == nil {
		x.places = map[die]int{}
	}
	x.places[total] = len(x.waiting)
	x.waiting = append(x.waiting, weightedDie{d.die, new(big.Int).Set(weight)})
}

func (x *dieMixer) mixWaiting() {
	for _, w := range x.waiting {
		x.mixer.Add(w.weight, x.m.table(w.die))
	}
	x.waiting = x.waiting[:0]
	clear(x.places)
}

// die returns the mixture. Counted says whether the weights count equally likely rolls.
func (x *dieMixer) die(counted bool) *die {
	if !x.filled {
		return emptyDie
	}
	x.mixWaiting()
	return x.m.dieOf(x.m.reduced(x.mixer.Dist(counted)))
}

// reduced returns a table over its least total, if that is long enough to matter and short enough to be quick.
// A factor that is left in is raised to a power by every sum or recursion that builds on the table.
func (m *machine) reduced(table *dist.Dist) *dist.Dist {
	const shortest, longest = 64, 1 << 16
	if bits := table.Total().BitLen(); bits < shortest || bits > longest {
		return table
	}
	return table.Reduced(m.budget)
}
