package unbounded

import (
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// Figures to which the open outcomes add something, within proven bounds.

// patience is the depth to which a bound is waited for, since one may need a roll to be followed far enough to close a test.
const patience = 64

// tailOf covers the open outcomes of a roll that has been watched: by their own bounds if they have any, and else by its growth.
func (l *Look) tailOf(d *dist.Dist) (size growth.Size, known bool) {
	for _, e := range d.Open() {
		size = size.Or(growth.Of(e.Outcome))
	}
	doubt, _ := d.Doubt()
	if size.Abs().IsKnown() || doubt.Circular || l.Growth == nil {
		return size, size.Abs().IsKnown()
	}
	if l.size == nil && FirstDepth < l.Depth && l.Depth < patience {
		return size, false
	}
	if l.size == nil {
		if whole := l.Growth(); whole.Abs().IsKnown() {
			l.size = &whole
		} else {
			l.Unbounded = !l.closing && l.Depth >= patience
			return whole, false
		}
	}
	return *l.size, true
}

// widened returns a sum over the settled outcomes, with what the open ones may take from it and add to it.
func widened(sum value.Value, d *dist.Dist, down, up growth.Bound) (value.Value, bool) {
	less, hasLess := down.Share(d.OpenWeight(), d.Total())
	more, hasMore := up.Share(d.OpenWeight(), d.Total())
	if !hasLess || !hasMore {
		return sum, false
	}
	return value.Add(sum, value.Approx(less.Neg(less), more)), true
}

// gradeFigure takes a figure that stays at zero for zero, since symmetric rolls are common.
func (l *Look) gradeFigure(v value.Value, isBounded bool) Quality {
	if !isBounded || l.grade(v) == Unsettled {
		return Unsettled
	}
	return Holds
}

// Moments judges the mean and the variance of a numeric roll that has been watched.
func (l *Look) Moments(d *dist.Dist) (moments dist.Moments, mean, variance Quality) {
	if known, ok := d.Moments(l.Budget); ok {
		return known, Exact, Exact
	}
	size, known := l.tailOf(d)
	if !known || d.First().IsOpen() {
		return moments, Unsettled, Unsettled
	}
	settled, squares := d.SettledMoments(l.Budget), size.Abs().Times(size.Abs())
	l.NoVariance = !squares.IsKnown()
	var hasMean, hasSquare bool
	moments.Mean, hasMean = widened(settled.Mean, d, size.Down, size.Up)
	moments.Variance, hasSquare = widened(value.Add(settled.Variance, value.Mul(settled.Mean, settled.Mean)), d, growth.Bound{}, squares)
	moments.Variance = value.Sub(moments.Variance, value.Mul(moments.Mean, moments.Mean))
	return moments, l.gradeFigure(moments.Mean, hasMean), l.gradeFigure(moments.Variance, hasMean && hasSquare)
}

// Entropy judges the entropy of a roll that has been watched.
//
// Whole numbers with the chance ε together, whose sizes add m to the mean, have at most ε·log(1/ε) + ε·log(2e·(1 + m/ε))
// of it, as geometric ones do. Where they fall on settled outcomes they take off less than 2ε.
func (l *Look) Entropy(d *dist.Dist) (value.Value, Quality) {
	bits := d.Entropy(l.Budget)
	if len(d.Open()) == 0 {
		return bits, Exact
	}
	size, known := l.tailOf(d)
	if known && (size.IsCompound || size.HasFractions) {
		l.Unbounded, known = !l.closing, false
	}
	if !known {
		return bits, Unsettled
	}
	m, isBounded := size.Abs().Plus(growth.AtMost(1)).Share(d.OpenWeight(), d.Total())
	if !isBounded {
		return bits, Unsettled
	}
	const words = 64 // bits, for which text it is
	rarity := value.Log2(d.Total()) - value.Log2(d.OpenWeight())
	bits, _ = widened(bits, d, growth.AtMost(2), growth.AtMost(2*rarity+value.Log2(m.Num())+3+words))
	return bits, l.gradeFigure(bits, true)
}
