package dist

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// An outcome may be a formula in calls that have yet to return. Such outcomes are open, but
// are never joined, and the mean of the roll is a formula too. Its variance is not known.

// HasFormulas reports whether some outcome is a formula.
func (d *Dist) HasFormulas() bool {
	return slices.ContainsFunc(d.open, func(e Entry) bool { return e.Outcome.IsFormula() })
}

// IsUnbounded reports whether some outcome is open for any reason other than the calls in a formula.
func (d *Dist) IsUnbounded() bool {
	return slices.ContainsFunc(d.open, func(e Entry) bool { return isUnbounded(e.Outcome) })
}

func isUnbounded(v value.Value) bool { return v.IsOpen() && (!v.IsFormula() || v.HasTail()) }

// fixedMoments returns the moments of a number or a formula.
func fixedMoments(v value.Value) Moments {
	if v.IsFormula() {
		return Moments{value.MeanOf(v), value.Circular()}
	}
	if v.IsBlurred() {
		spread := value.Sub(v, v)
		return Moments{v, value.Mul(spread, spread)}
	}
	return Moments{Mean: v}
}

// listedSums is settledSums with the formulas too.
func (d *Dist) listedSums(b *budget.Budget) powerSums {
	if !d.HasFormulas() {
		return d.settledSums(b)
	}
	var sum value.Value
	for v, weight := range d.All() {
		if isUnbounded(v) {
			continue
		}
		b.Charge(200 + v.Cost())
		if weight.Cmp(one) != 0 {
			v = value.Mul(value.BigInt(weight), v)
		}
		if sum != value.Int(0) {
			v = value.Add(sum, v)
		}
		sum = v
	}
	return powerSums{value.MeanOf(value.Div(sum, value.BigInt(d.total))), value.Circular()}
}

// WithoutFormulas returns d given that its outcome is not a formula, or nil if it always is.
func (d *Dist) WithoutFormulas() *Dist {
	rest := &Dist{values: d.values, offset: d.offset, stride: d.stride, weights: d.weights}
	rest.open = slices.DeleteFunc(slices.Clone(d.open), func(e Entry) bool { return e.Outcome.IsFormula() })
	if rest.Size() == 0 {
		return nil
	}
	return rest.withTotal()
}
