package dist

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Constant returns the distribution in which v is certain.
func Constant(v value.Value) *Dist {
	d := &Dist{total: one, counted: true}
	n, _ := v.Int64()
	switch {
	case v.IsOpen():
		d.open = []Entry{{v, one}}
	case v.Kind() == value.IntKind && -denseBound < n && n < denseBound:
		d.offset, d.stride, d.weights = n, 1, unitWeight
	default:
		d.values, d.weights = []value.Value{v}, unitWeight
	}
	return d
}

var unitWeight = []big.Int{*one}

// Uniform returns a fair die with the faces lo to hi.
func Uniform(b *budget.Budget, lo, hi int64) *Dist {
	sides := hi - lo + 1
	budget.Outcomes(float64(sides))
	b.Reserve(float64(sides * poly.CoefficientSize))
	b.Charge(int(sides))
	return &Dist{
		offset: lo, stride: 1, weights: slices.Repeat(unitWeight, int(sides)),
		total: big.NewInt(sides), counted: true,
	}
}

// FromPoly returns the distribution in which offset + i·stride has the weight p[i].
// What the weights leave of total goes to the open value rest.
func FromPoly(offset, stride int64, p poly.Poly, total *big.Int, rest value.Value) *Dist {
	return dense(offset, stride, p).withRest(total, rest)
}

func (d *Dist) withRest(total *big.Int, rest value.Value) *Dist {
	d.total = total
	if !rest.IsOpen() {
		return d
	}
	if left := new(big.Int).Sub(total, poly.Poly(d.weights).Sum()); left.Sign() > 0 {
		d.open = []Entry{{rest, left}}
	}
	return d
}

// WithCounted returns d with that answer to Counted.
func (d *Dist) WithCounted(counted bool) *Dist {
	marked := *d
	marked.counted = counted
	return &marked
}

// WithMoments returns d with its exact moments recorded.
func (d *Dist) WithMoments(m Moments) *Dist {
	marked := *d
	marked.moments = &m
	return &marked
}

// Fixed returns the only outcome, if there is just one.
func (d *Dist) Fixed() (value.Value, bool) {
	switch {
	case d.Size() != 1:
		return value.Value{}, false
	case len(d.open) == 1:
		return d.open[0].Outcome, true
	}
	return d.outcome(0), true
}

// First returns the least settled outcome, or an open one if there is no other.
func (d *Dist) First() value.Value {
	if len(d.weights) == 0 {
		return d.open[0].Outcome
	}
	return d.outcome(0)
}

// Last returns the greatest settled outcome, or an open one if there is no other.
// Outcomes sort by kind, so if this is a number, all settled ones are.
func (d *Dist) Last() value.Value {
	if len(d.weights) == 0 {
		return d.open[0].Outcome
	}
	return d.outcome(len(d.weights) - 1)
}

func (d *Dist) last() int64 { return d.offset + int64(len(d.weights)-1)*d.stride }

// IsNumeric reports whether every outcome is a number, true or false.
func (d *Dist) IsNumeric() bool {
	return d.Last().IsNumber() && !slices.ContainsFunc(d.open, func(e Entry) bool { return !e.Outcome.IsNumber() })
}

// IsYesNo reports whether every outcome is true or false.
func (d *Dist) IsYesNo() bool {
	for v := range d.All() {
		if v.Kind() != value.BoolKind && (v.Kind() != value.OpenKind || v.Span().Shape == value.Numeric) {
			return false
		}
	}
	return true
}

// IsExact reports whether every outcome is an exact number.
func (d *Dist) IsExact() bool {
	return len(d.open) == 0 && !slices.ContainsFunc(d.values, func(v value.Value) bool { return !v.IsExact() })
}

// Hull returns a number, open unless d is fixed, that covers all of a numeric d.
func (d *Dist) Hull() value.Value {
	hull := value.Hull(d.First(), d.Last())
	for _, e := range d.open {
		hull = value.Hull(hull, e.Outcome)
	}
	return hull
}

// Reduced returns d over the least total.
func (d *Dist) Reduced(b *budget.Budget) *Dist {
	common := new(big.Int).Set(d.total)
	for _, weight := range d.All() {
		b.Charge(100 + 4*poly.MulCost(common, weight))
		if common.GCD(nil, nil, common, weight).Cmp(one) == 0 {
			return d
		}
	}
	reduced := *d
	reduced.total, reduced.counted = new(big.Int).Quo(d.total, common), false
	reduced.weights, reduced.open = make([]big.Int, len(d.weights)), slices.Clone(d.open)
	for i := range d.weights {
		reduced.weights[i].Quo(&d.weights[i], common)
	}
	for i, e := range d.open {
		reduced.open[i].Weight = new(big.Int).Quo(e.Weight, common)
	}
	return &reduced
}

// dense returns a Dist without a total. It trims zeros and widens the stride where it can.
func dense(offset, stride int64, weights []big.Int) *Dist {
	first := slices.IndexFunc(weights, func(w big.Int) bool { return w.Sign() != 0 })
	if first < 0 {
		return &Dist{stride: 1}
	}
	last := len(weights) - 1
	for weights[last].Sign() == 0 {
		last--
	}
	weights = weights[first : last+1]
	gap := int64(len(weights) - 1)
	for i := 1; i < len(weights) && gap > 1; i++ {
		if weights[i].Sign() != 0 {
			gap = value.WordGCD(gap, int64(i))
		}
	}
	if gap > 1 {
		packed := make([]big.Int, int64(len(weights)-1)/gap+1)
		for i := range packed {
			packed[i] = weights[int64(i)*gap]
		}
		weights = packed
	}
	return &Dist{offset: offset + int64(first)*stride, stride: stride * max(gap, 1), weights: weights}
}

// sparse returns a Dist without a total, from settled entries in any order.
func sparse(b *budget.Budget, entries []Entry) *Dist {
	slices.SortFunc(entries, func(x, y Entry) int {
		b.Charge(x.Outcome.Cost())
		return value.Order(x.Outcome, y.Outcome)
	})
	d := &Dist{values: make([]value.Value, 0, len(entries)), weights: make([]big.Int, 0, len(entries))}
	for _, e := range entries {
		if last := len(d.values) - 1; last >= 0 {
			if same, ok := value.Merge(d.values[last], e.Outcome); ok {
				d.values[last], d.weights[last] = same, *new(big.Int).Add(&d.weights[last], e.Weight)
				continue
			}
		}
		d.values, d.weights = append(d.values, e.Outcome), append(d.weights, *e.Weight)
	}
	if stride, ok := d.lattice(); ok {
		lo, _ := d.values[0].Int64()
		if hi, _ := d.Last().Int64(); (hi-lo)/max(stride, 1) <= 4*int64(len(d.values)) {
			return dense(lo, max(stride, 1), d.spread(max(stride, 1)))
		}
	}
	return d
}

// lattice returns the greatest step that leads to all settled outcomes from the
// first, or 0 if there is one outcome. It fails unless they are small integers.
func (d *Dist) lattice() (stride int64, ok bool) {
	if d.values == nil {
		if len(d.weights) == 1 {
			return 0, true
		}
		return d.stride, len(d.weights) > 0
	}
	first, _ := d.values[0].Int64()
	for _, v := range d.values {
		n, _ := v.Int64()
		if v.Kind() != value.IntKind || n < -denseBound || n > denseBound {
			return 0, false
		}
		stride = value.WordGCD(stride, n-first)
	}
	return stride, true
}

// spread returns the settled weights at steps of stride, which divides the lattice.
func (d *Dist) spread(stride int64) poly.Poly {
	if d.values == nil && (stride == d.stride || len(d.weights) == 1) {
		return d.weights
	}
	lo, hi := d.ends()
	p := make(poly.Poly, (hi-lo)/stride+1)
	for v, weight := range d.Settled() {
		n, _ := v.Int64()
		p[(n-lo)/stride] = *weight
	}
	return p
}

// ends returns the first and last settled outcomes, which are small integers.
func (d *Dist) ends() (lo, hi int64) {
	lo, _ = d.First().Int64()
	hi, _ = d.Last().Int64()
	return lo, hi
}

// BelowTail leaves to the tail the outcomes that it could equal, if d has one tail that depth will move.
// Their weights would not be exact, and may be most of the table.
func (d *Dist) BelowTail(b *budget.Budget) *Dist {
	if len(d.open) != 1 || d.open[0].Outcome.Doubt().Vague || !d.IsNumeric() {
		return d
	}
	tail := d.open[0].Outcome
	return Map(b, d, func(v value.Value) value.Value {
		b.Charge(300)
		if v.IsOpen() || v.IsExact() && (v.IsWhole() || !tail.IsWhole()) && v.Span().Overlaps(tail.Span()) {
			return tail
		}
		return v
	})
}

// HasPools reports whether some outcome is rolled dice, or has them in a field.
func (d *Dist) HasPools() bool {
	hasDice := func(v value.Value) bool { return v.Kind() == value.PoolKind || v.HasDiceField() }
	return d.Last().Kind() >= value.RecordKind && slices.ContainsFunc(d.values, hasDice) ||
		slices.ContainsFunc(d.open, func(e Entry) bool { return hasDice(e.Outcome) })
}

// Totals returns d with its dice added up. Any moments that d has are those of its totals.
func (d *Dist) Totals(b *budget.Budget) *Dist {
	if !d.HasPools() {
		return d
	}
	totals := Map(b, d, func(v value.Value) value.Value { return v.Total(b) })
	totals.moments = d.moments
	return totals
}

func (d *Dist) isFalseTrue() bool { return len(d.values) == 2 && &d.values[0] == &falseTrue[0] }

// IsSimple reports whether d's form alone shows that its outcomes are integers, or false and true.
func (d *Dist) IsSimple() bool { return len(d.open) == 0 && (d.values == nil || d.isFalseTrue()) }

// HasTruths reports whether some outcome is true or false.
func (d *Dist) HasTruths() bool {
	return slices.ContainsFunc(d.values, value.Value.IsYesNo) || slices.ContainsFunc(d.open, func(e Entry) bool { return e.Outcome.IsYesNo() })
}

// NeedOneScale refuses anything else beside a rank.
func (d *Dist) NeedOneScale() {
	if d.Last().Kind() >= value.TextKind {
		value.NeedOneScale(d.values)
	}
}

// AsShown returns d for a result or a question: true and false are 1 and 0 if it has numbers too.
func (d *Dist) AsShown(b *budget.Budget) *Dist {
	d.NeedOneScale()
	if !d.HasTruths() {
		return d
	}
	for v := range d.All() {
		if v.IsNumber() && !v.IsYesNo() && !v.IsUnknown() {
			shown := Map(b, d, value.Value.AsNumber)
			shown.moments = d.moments
			return shown
		}
	}
	return d
}

// Blurred returns an outcome that may stand for several, if there is one.
func (d *Dist) Blurred() (value.Value, bool) {
	if at := slices.IndexFunc(d.values, value.Value.IsBlurred); at >= 0 {
		return d.values[at], true
	}
	return value.Value{}, false
}
