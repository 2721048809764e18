package unbounded

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// Look is what a judge knows at one depth, and what it has seen at those before.
type Look struct {
	Budget *budget.Budget
	Depth  int
	digits int

	approach

	// Growth, unless nil, bounds the roll that is being judged.
	Growth func() growth.Size
	size   *growth.Size // what that has given, once it proves something
	// Unbounded is set when no depth will give a mean, a variance or an entropy, and NoVariance when none will give that.
	Unbounded, NoVariance bool
}

// approach tells whether depth is closing in on a test that it will decide, as with d6! > 100.
type approach struct {
	goal    float64 // how far an open bound had yet to move
	stalls  int     // looks in a row at which that did not shrink
	vague   bool    // some bounds do not narrow at all
	closing bool
}

// Watch must be shown the roll's table at each depth. It reports whether depth is closing in on a test.
func (l *Look) Watch(d *dist.Dist) (closing bool) {
	doubt, hopeless := d.Doubt()
	if doubt.Goal < l.goal || l.goal == 0 {
		l.stalls = 0
	} else {
		l.stalls++
	}
	l.goal, l.vague = doubt.Goal, doubt.Vague
	l.closing = doubt.Goal > 0 && l.stalls < 2 && !hopeless
	return l.closing
}

// CanReach reports whether there is hope of looking so many times as deep.
func (l *Look) CanReach(times float64) bool { return times*float64(l.Depth) <= 2*deepest }

// Chance judges the chance that a yes/no roll, which has been watched, is true.
func (l *Look) Chance(d *dist.Dist) (value.Value, Quality) {
	lo, hi := d.Chance()
	if len(d.Open()) == 0 {
		return value.Rat(lo), Exact
	}
	// The chance against is shown too, so it needs its digits as well.
	chance := value.Approx(lo, hi)
	against := l.grade(value.Sub(value.Int(1), chance))
	return chance, min(l.grade(chance), max(against, Passable))
}

// grade says how good an approximate number is.
func (l *Look) grade(v value.Value) Quality {
	switch {
	case v.Holds(l.digits):
		return Holds
	case v.IsNearZero(2*l.digits) && !l.closing:
		return Passable
	}
	return Unsettled
}
