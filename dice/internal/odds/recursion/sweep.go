package recursion

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// estimate is value iteration: each sweep sets every unknown to its best option at the values so far.
type estimate struct {
	budget *budget.Budget
	system system[ball]
	order  []int
	terms  int
	values []ball // their radius is 0 until bound has run
}

// tiny covers what underflow can lose.
const tiny = 1e-290

func newEstimate(b *budget.Budget, s system[ball]) *estimate {
	e := &estimate{budget: b, system: s, order: s.calleesFirst(), values: make([]ball, len(s))}
	for _, u := range s {
		for _, o := range u.options {
			e.terms += 1 + len(o.terms)
		}
	}
	return e
}

// at returns an option at the centres of the values, and the sum of the sizes of its terms.
func (e *estimate) at(o *option[ball]) (sum ball, scale float64) {
	sum, scale = o.constant, math.Abs(o.constant.hi)
	for _, t := range o.terms {
		x := e.values[t.unknown]
		x.radius = 0
		x = x.times(t.factor)
		sum, scale = sum.plus(x), scale+math.Abs(x.hi)
	}
	return sum, scale
}

func (e *estimate) best(i int) (choice int, best ball, scale float64) {
	u := &e.system[i]
	for k := range u.options {
		if x, size := e.at(&u.options[k]); k == 0 || float64(u.sense)*x.above(best) > 0 {
			choice, best, scale = k, x, size
		}
	}
	return choice, best, scale
}

// patience allows so many sweeps. If it lasts, it allows more for as long as what a sweep changes keeps shrinking.
type patience struct {
	sweeps int
	lasts  bool

	done   int
	change float64 // halfway to the next look
}

func (p *patience) allows(change float64) bool {
	p.done++
	if p.lasts && p.done == p.sweeps && change < 0.99*p.change {
		p.sweeps *= 2
	}
	if p.done == p.sweeps/2 {
		p.change = change
	}
	return p.done <= p.sweeps
}

// sweep reports whether the values came to rest in time.
func (e *estimate) sweep(p patience) bool {
	const rest = 0x1p-86
	for change := 0.0; p.allows(change); {
		e.budget.Charge(15 * e.terms)
		still := true
		change = 0
		for _, i := range e.order {
			_, x, scale := e.best(i)
			if math.IsNaN(x.hi) || math.IsInf(x.hi, 0) {
				return false
			}
			still = still && math.Abs(x.above(e.values[i])) <= float64(rest*scale)+tiny
			change += math.Abs(x.above(e.values[i]))
			e.values[i] = ball{hi: x.hi, lo: x.lo}
		}
		if still {
			return true
		}
	}
	return false
}

func (e *estimate) choices() []int {
	choices := make([]int, len(e.system))
	for i := range choices {
		choices[i], _, _ = e.best(i)
	}
	return choices
}

// leeway is how far an option can carry its unknown from the centre, apart from what the radii of its terms add.
type leeway struct {
	slack  float64 // from rounding, approximate constants, and sweeps that were stopped
	behind float64 // how much worse than the best it is
}

func (e *estimate) leeways() [][]leeway {
	all := make([][]leeway, len(e.system))
	for i, u := range e.system {
		_, best, _ := e.best(i)
		for k := range u.options {
			x, _ := e.at(&u.options[k])
			all[i] = append(all[i], leeway{x.radius + math.Abs(best.above(e.values[i])) + tiny, math.Abs(best.above(x))})
		}
	}
	return all
}

// widest returns the option that can carry an unknown farthest, and how far.
func (e *estimate) widest(i int, leeways []leeway) (widest *option[ball], radius float64) {
	const margin = 1 + 0x1p-30
	for k, l := range leeways {
		o, reach := &e.system[i].options[k], l.slack
		for _, t := range o.terms {
			reach += float64(t.factor.size() * e.values[t.unknown].radius)
		}
		if reach = float64(margin*reach) - l.behind; k == 0 || reach > radius {
			widest, radius = o, reach
		}
	}
	return widest, radius
}

// bound widens the values until no option can carry any of them outside its radius, and reports whether that came about.
// The system then maps those balls into themselves, so it has a solution there. It does so with a margin, so the
// weight of the calls dies out under every option that may be best. Where it does not, the radii grow without end.
func (e *estimate) bound(p patience) bool {
	const rest = 1 + 0x1p-32
	leeways := e.leeways()
	for change := 0.0; p.allows(change); {
		e.budget.Charge(3 * e.terms)
		still := true
		change = 0
		for _, i := range e.order {
			_, radius := e.widest(i, leeways[i])
			if !(radius < 1e290) {
				return false
			}
			still = still && radius <= rest*e.values[i].radius
			change += max(radius-e.values[i].radius, 0)
			e.values[i].radius = max(radius, e.values[i].radius)
		}
		if still {
			return true
		}
	}
	return false
}

// hasRival reports whether sweeps from far above or below come to another solution that is as good.
// If no option weighs more than 1, the solutions are connected, and one that is isolated is the only one.
func (e *estimate) hasRival(values func(call int) value.Value, most int) bool {
	far, heavy := 1.0, false
	for _, u := range e.system {
		for _, o := range u.options {
			weight := 0.0
			for _, t := range o.terms {
				weight += math.Abs(t.factor.hi)
			}
			far, heavy = max(far, o.constant.size()), heavy || weight > 1+0x1p-40
		}
	}
	if !heavy || !e.system.hasChoices() {
		return false
	}
	found := ballOf(values(0))
	return slices.ContainsFunc([]float64{-1000 * far, 1000 * far}, func(start float64) bool {
		rival := *e
		rival.values = slices.Repeat([]ball{{hi: start}}, len(e.values))
		return rival.sweep(patience{sweeps: most / 10}) && rival.bound(patience{sweeps: most / 10}) && math.Abs(rival.values[0].above(found)) > 2*(rival.values[0].radius+found.radius)
	})
}

// mayGoRound reports whether some unknowns each have an option whose whole weight, 1 or more, stays among them,
// or some option weighs more than 1. If neither, the weight of the calls dies out, however slowly.
func (e *estimate) mayGoRound() bool {
	left := make([]bool, len(e.system))
	for changed := true; changed; {
		e.budget.Charge(5 * e.terms)
		changed = false
		for _, i := range e.order {
			stays := false
			for _, o := range e.system[i].options {
				var within, all ball
				for _, t := range o.terms {
					weight := t.factor
					if weight.hi < 0 {
						weight.hi, weight.lo = -weight.hi, -weight.lo
					}
					if all = all.plus(weight); !left[t.unknown] {
						within = within.plus(weight)
					}
				}
				if all.above(ball{hi: 1}) > all.radius {
					return true
				}
				stays = stays || within.above(ball{hi: 1}) >= -within.radius
			}
			changed, left[i] = changed || !stays && !left[i], left[i] || !stays
		}
	}
	return slices.Contains(left, false)
}

// blame returns the calls along which errors grow fastest. The first so many unknowns are calls.
func (e *estimate) blame(calls int) []int {
	if slices.ContainsFunc(e.values, func(x ball) bool { return !(x.size() < 1e100) }) {
		clear(e.values) // too near overflow to show anything
		e.sweep(patience{sweeps: firstSweeps})
	}
	e.bound(patience{sweeps: firstSweeps})
	leeways, worst := e.leeways(), 0
	for i := range calls {
		if e.values[i].radius > e.values[worst].radius {
			worst = i
		}
	}
	cycle := cycleFrom(worst, func(i int) int {
		o, _ := e.widest(i, leeways[i])
		next, heaviest := -1, -1.0
		for _, t := range o.terms {
			if weight := t.factor.size() * e.values[t.unknown].radius; !(weight <= heaviest) {
				next, heaviest = t.unknown, weight
			}
		}
		return next
	})
	return slices.DeleteFunc(cycle, func(i int) bool { return i >= calls })
}
