package dist

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// denseBound keeps sums of dense outcomes clear of int64 overflow.
const denseBound = 1 << 60

var one = big.NewInt(1)

// Builder gathers outcomes in any order. The total is the sum of the weights.
type Builder struct {
	budget *budget.Budget
	filled int // how many places of the window have weight
	bools  [2]big.Int
	lo     int64     // the integer whose weight is window[0]
	window []big.Int // integers that lie close together
	index  value.Index
	others []big.Int // by index
}

// NewBuilder returns an empty Builder.
func NewBuilder(b *budget.Budget) *Builder { return &Builder{budget: b} }

// Add gives v more weight.
func (b *Builder) Add(v value.Value, weight *big.Int) { b.AddMul(v, weight, one) }

// AddMul gives v the further weight x·y.
func (b *Builder) AddMul(v value.Value, x, y *big.Int) {
	b.budget.Charge(v.Cost() + poly.MulCost(x, y))
	poly.AddMul(b.slot(v), x, y)
}

// AddAll adds every outcome of d, with its weight times scale.
func (b *Builder) AddAll(d *Dist, scale *big.Int) {
	if d.values == nil && len(d.weights) > 0 {
		b.cover(d.offset, d.last(), d.rows())
	}
	for v, weight := range d.All() {
		b.AddMul(v, weight, scale)
	}
}

func (b *Builder) slot(v value.Value) *big.Int {
	if n, ok := v.Int64(); v.Kind() == value.BoolKind {
		return &b.bools[n]
	} else if ok && b.cover(n, n, 1) {
		slot := &b.window[n-b.lo]
		b.filled += 1 - slot.Sign()
		return slot
	}
	id, isNew := b.index.Of(v)
	if isNew {
		budget.Outcomes(float64(id))
		b.budget.Charge(200)
		b.others = append(b.others, big.Int{})
	}
	return &b.others[id]
}

// cover extends the window over lo to hi, where so many weights are coming, unless that would leave it mostly empty.
func (b *Builder) cover(lo, hi int64, coming int) bool {
	if lo < -denseBound || hi > denseBound {
		return false
	}
	if b.window == nil {
		b.lo = lo
	}
	end := b.lo + int64(len(b.window))
	if lo >= b.lo && hi < end {
		return true
	}
	needed := max(hi+1, end) - min(lo, b.lo)
	if needed > min(8*int64(b.filled+len(b.others)+coming)+64, 2*budget.MaxOutcomes) {
		return false
	}
	size, start := needed+int64(len(b.window)/2)+3, min(lo, b.lo)
	if lo < b.lo {
		start -= size - needed
	}
	b.budget.Reserve(float64(size * poly.CoefficientSize))
	window := make([]big.Int, size)
	copy(window[b.lo-start:], b.window)
	b.lo, b.window = start, window
	return true
}

func (b *Builder) scale(factor *big.Int) {
	for _, weights := range [...][]big.Int{b.bools[:], b.window, b.others} {
		for i := range weights {
			b.budget.Charge(poly.MulCost(&weights[i], factor))
			weights[i].Mul(&weights[i], factor)
		}
	}
}

var falseTrue = []value.Value{value.Bool(false), value.Bool(true)}

// Dist returns the distribution, after which the Builder must not be used.
func (b *Builder) Dist() *Dist {
	if b.window == nil && b.others == nil && b.bools[0].Sign() != 0 && b.bools[1].Sign() != 0 {
		return (&Dist{values: falseTrue, weights: []big.Int{b.bools[0], b.bools[1]}}).withTotal()
	}
	entries, open := make([]Entry, 0, len(b.others)), []Entry(nil)
	for n := range b.bools {
		if weight := &b.bools[n]; weight.Sign() != 0 {
			entries = append(entries, Entry{falseTrue[n], weight})
		}
	}
	value.Align(b.budget, b.index.Values)
	for id, v := range b.index.Values {
		b.budget.Charge(20)
		if e := (Entry{v, &b.others[id]}); e.Weight.Sign() != 0 && v.IsOpen() {
			open = append(open, e)
		} else if e.Weight.Sign() != 0 {
			entries = append(entries, e)
		}
	}
	d := dense(b.lo, 1, b.window)
	if len(entries) > 0 {
		for v, weight := range d.Settled() {
			entries = append(entries, Entry{v, weight})
		}
		d = sparse(b.budget, entries)
	}
	d.open = mergeOpen(open)
	return d.withTotal()
}

func (d *Dist) withTotal() *Dist {
	d.total = poly.Poly(d.weights).Sum()
	for _, e := range d.open {
		d.total.Add(d.total, e.Weight)
	}
	return d
}

// mergeOpen joins open numbers that are alike, so that their count stays small.
func mergeOpen(entries []Entry) []Entry {
	type class struct {
		shape                                   value.Shape
		noLow, noHigh, vague, hasGoal, circular bool
	}
	var merged []Entry
	var places map[class]int
	for _, e := range entries {
		if e.Outcome.Kind() == value.OpenKind && !e.Outcome.IsFormula() {
			s := e.Outcome.Span()
			c := class{s.Shape, s.Lo == nil, s.Hi == nil, s.Vague, s.Goal > 0, s.Circular}
			if at, ok := places[c]; ok {
				hull := value.Hull(merged[at].Outcome, e.Outcome).Span()
				// Two bounded spans may close in on different numbers, so their hull need not narrow.
				hull.Vague = hull.Vague || !c.noLow && !c.noHigh && !c.hasGoal
				merged[at].Outcome = value.Open(hull)
				merged[at].Weight.Add(merged[at].Weight, e.Weight)
				continue
			}
			if places == nil {
				places = map[class]int{}
			}
			places[c] = len(merged)
		}
		merged = append(merged, e)
	}
	return merged
}
