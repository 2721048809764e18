package dist

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Map returns the distribution of f(outcome).
func Map(b *budget.Budget, d *Dist, f func(value.Value) value.Value) *Dist {
	if last := d.Last(); d.Size() > 10_000 && last.IsExact() {
		b.Reserve(float64(d.Size()) * float64(f(last).Cost()) / 20) // powers can be huge
	}
	builder := Builder{budget: b}
	for v, weight := range d.All() {
		builder.Add(f(v), weight)
	}
	mapped := builder.Dist()
	mapped.counted = d.counted
	return mapped
}

// Combine returns the distribution of f(x, y) for independent x and y, by trying every pair.
func Combine(b *budget.Budget, x, y *Dist, f func(x, y value.Value) value.Value) *Dist {
	b.Expect(float64(x.Size()) * float64(y.Size()) * float64(60+poly.MulCost(x.total, y.total)))
	builder := Builder{budget: b}
	for u, uWeight := range x.All() {
		for v, vWeight := range y.All() {
			builder.AddMul(f(u, v), uWeight, vWeight)
		}
	}
	combined := builder.Dist()
	combined.counted = x.counted && y.counted
	return combined
}

// Product returns the distribution of x·y.
func Product(b *budget.Budget, x, y *Dist) *Dist {
	if product := smallProduct(b, x, y); product != nil {
		return product
	}
	product := productBelowTail(b, x, y)
	if product == nil {
		product = Combine(b, x, y, value.Mul)
	}
	if len(product.open) == 0 {
		return product
	}
	xMoments, xKnown := x.Moments(b)
	yMoments, yKnown := y.Moments(b)
	if xKnown && yKnown {
		// E[(XY)ᵏ] = E[Xᵏ]·E[Yᵏ] for independent rolls.
		s, t := xMoments.sums(), yMoments.sums()
		return product.WithMoments(powerSums{value.Mul(s[0], t[0]), value.Mul(s[1], t[1])}.moments())
	}
	return product
}

// productBelowTail leaves to the tail the products that it could equal, where they add next to nothing to it.
// At a great depth only exact rows are still sought, so it leaves them all: n·log n pairs remain, not n².
func productBelowTail(b *budget.Budget, x, y *Dist) *Dist {
	const greatDepth = 256
	for _, d := range [...]*Dist{x, y} {
		if len(d.weights) == 0 || len(d.open) != 1 || !d.IsNumeric() {
			return nil
		}
		tail := d.open[0].Outcome
		if _, small := d.lattice(); !small || tail.Doubt().Vague || tail.Span().Hi != nil || couldBe(d.Hull(), value.Less, value.Int(1)) {
			return nil
		}
	}
	tail := value.Hull(value.Mul(x.open[0].Outcome, y.Hull()), value.Mul(y.open[0].Outcome, x.Hull()))
	start, builder := value.Ceil(value.Rat(tail.Span().Lo)), Builder{budget: b}
	total := new(big.Int).Mul(x.total, y.total)
	rarity := min(x.total.BitLen()-x.open[0].Weight.BitLen(), y.total.BitLen()-y.open[0].Weight.BitLen())
	lightest := total.BitLen() - rarity - bits.Len(uint(len(x.weights)+len(y.weights)))
	if x.values == nil && y.values == nil && min(x.total.BitLen(), y.total.BitLen()) >= greatDepth {
		lightest = math.MaxInt
	}
	// heaviest[j] is the length of the longest of y's weights from j on.
	heaviest := make([]int, len(y.weights)+1)
	for j := len(y.weights) - 1; j >= 0; j-- {
		heaviest[j] = max(heaviest[j+1], y.weights[j].BitLen())
	}
	for u, uWeight := range x.Settled() {
		for j := range y.weights {
			b.Charge(10)
			product, vWeight := value.Mul(u, y.outcome(j)), &y.weights[j]
			isInTail := value.Order(product, start) >= 0
			if isInTail && uWeight.BitLen()+heaviest[j] < lightest {
				break
			}
			if vWeight.Sign() != 0 && (!isInTail || uWeight.BitLen()+vWeight.BitLen() >= lightest) {
				builder.AddMul(product, uWeight, vWeight)
			}
		}
	}
	return builder.Dist().withRest(total, tail)
}

// smallProduct counts pairs in an array of machine words, if outcomes and weights are small enough.
func smallProduct(b *budget.Budget, x, y *Dist) *Dist {
	total := new(big.Int).Mul(x.total, y.total)
	if x.values != nil || y.values != nil || len(x.open)+len(y.open) > 0 || total.BitLen() > 32 ||
		max(-x.offset, x.last(), -y.offset, y.last()) > 1<<30 {
		return nil
	}
	corners := [...]int64{x.offset * y.offset, x.offset * y.last(), x.last() * y.offset, x.last() * y.last()}
	lo, hi := min(corners[0], corners[1], corners[2], corners[3]), max(corners[0], corners[1], corners[2], corners[3])
	if hi-lo > min(8*int64(x.Size())*int64(y.Size()), 16*budget.MaxOutcomes) {
		return nil
	}
	b.Reserve(float64(4 * (hi - lo)))
	ways, yWays := make([]uint32, hi-lo+1), make([]uint32, len(y.weights))
	for j := range y.weights {
		yWays[j] = uint32(y.weights[j].Uint64())
	}
	for i := range x.weights {
		u, uWays := x.offset+int64(i)*x.stride, uint32(x.weights[i].Uint64())
		at, step := u*y.offset-lo, u*y.stride
		for _, vWays := range yWays {
			ways[at] += uWays * vWays
			at += step
		}
		b.Charge(4 * len(yWays))
	}
	outcomes := 0
	for _, n := range ways {
		outcomes += int(min(n, 1))
	}
	budget.Outcomes(float64(outcomes))
	b.Reserve(float64(outcomes) * 2 * poly.CoefficientSize)
	d := &Dist{values: make([]value.Value, outcomes), weights: make([]big.Int, outcomes), total: total, counted: x.counted && y.counted}
	words, i := make([]big.Word, outcomes), 0
	for at, n := range ways {
		if n != 0 {
			words[i], d.values[i] = big.Word(n), value.Int(lo+int64(at))
			d.weights[i].SetBits(words[i : i+1 : i+1])
			i++
			b.Charge(20)
		}
	}
	return d
}

// Affine returns the distribution of scale·outcome + shift.
func Affine(b *budget.Budget, d *Dist, scale, shift value.Value) *Dist {
	f := func(v value.Value) value.Value { return value.Add(value.Mul(v, scale), shift) }
	var result *Dist
	lo, hi := f(d.First()), f(d.Last())
	k, small := scale.Int64()
	if d.values == nil && len(d.weights) > 1 && small && k != 0 && isDenseOutcome(lo) && isDenseOutcome(hi) {
		result = &Dist{weights: d.weights, stride: d.stride * max(k, -k), total: d.total, counted: d.counted}
		if k < 0 {
			lo, result.weights = hi, make([]big.Int, len(d.weights))
			for i := range d.weights {
				result.weights[len(d.weights)-1-i] = d.weights[i]
			}
			b.Charge(len(d.weights))
		}
		result.offset, _ = lo.Int64()
		for _, e := range d.open {
			result.open = append(result.open, Entry{f(e.Outcome), e.Weight})
		}
	} else {
		result = Map(b, d, f)
	}
	if d.moments != nil && scale.IsNumber() && shift.IsNumber() && !scale.IsOpen() && !isUnbounded(shift) {
		scaled := Moments{value.Mul(d.moments.Mean, scale), value.Mul(d.moments.Variance, value.Mul(scale, scale))}
		scaled = scaled.Plus(fixedMoments(shift))
		result.moments = &scaled
	}
	return result
}

func isDenseOutcome(v value.Value) bool {
	n, _ := v.Int64()
	return v.Kind() == value.IntKind && -denseBound < n && n < denseBound
}
