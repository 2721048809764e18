package dist

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// WithGrowth returns d with a way to bound the whole roll, open outcomes and all.
func (d *Dist) WithGrowth(size func(*budget.Budget) growth.Size) *Dist {
	marked := *d
	marked.growth = size
	return &marked
}

// Growth covers the whole roll.
func (d *Dist) Growth(b *budget.Budget) growth.Size {
	switch {
	case len(d.open) > 0 && d.growth != nil:
		return d.growth(b)
	case d.explosion != nil:
		return d.explosion.growth(b)
	}
	size := growth.Of(d.First()).Or(growth.Of(d.Last()))
	for _, v := range d.values {
		b.Charge(20 * v.Cost())
		size = size.Or(growth.Of(v))
	}
	for _, e := range d.open {
		size = size.Or(growth.Of(e.Outcome))
	}
	return size
}

// growth counts the explosions. Those of one die pass t/rate with a chance of e^-t at most; Chernoff's bound gives those of several.
func (e *explosion) growth(b *budget.Budget) growth.Size {
	stop, boom := e.stop.Growth(b), e.boom.Growth(b)
	rate := halvings(e.stop.total, e.boom.total) * math.Ln2
	extra := growth.Geometric(0, 1/rate)
	if e.n > 1 {
		const share = 0.9 // of the rate
		extra = growth.Geometric(-float64(e.n)*math.Log(1-share)/(share*rate), 1/(share*rate))
	}
	return growth.Together(stop.Repeated(growth.AtMost(float64(e.n))), boom.Repeated(extra))
}
