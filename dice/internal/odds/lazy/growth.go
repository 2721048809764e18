package lazy

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Growth covers all that r can come to.
func (r Result) Growth(b *budget.Budget) growth.Size {
	var items []growth.Size
	switch f := r.form.(type) {
	case *List:
		for _, item := range f.Items {
			items = append(items, item.Growth(b))
		}
		return growth.Compound(nil, items)
	case *mixture:
		size := f.parts[0].result.Growth(b)
		for _, p := range f.parts[1:] {
			size = size.Or(p.result.Growth(b))
		}
		return size
	case *Dice:
		if most, _ := f.Pool.Size(); !r.Has(Open) {
			var face growth.Size
			for _, v := range pool.Faces(b, f.Pool) {
				face = face.Or(growth.Of(v))
			}
			return face.Repeated(growth.AtMost(float64(most)))
		}
		return growth.Unknown
	}
	size := r.Outcomes(b).Growth(b)
	if moments, known := r.Moments(b); known && !size.Abs().IsKnown() && !r.Has(Plural) {
		square := growth.Of(value.Add(moments.Variance, value.Mul(moments.Mean, moments.Mean)))
		if most, ok := square.Up.Most(); ok {
			norm := growth.OfNorm(math.Sqrt(most), 2)
			return growth.Size{Up: size.Up.Lesser(norm), Down: size.Down.Lesser(norm), Count: growth.AtMost(1), HasFractions: size.HasFractions}
		}
	}
	return size
}
