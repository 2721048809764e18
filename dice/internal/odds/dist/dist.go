// Package dist holds exact, immutable probability distributions.
//
// A chance is a big-integer weight over the distribution's one total, and is
// never reduced here. Callers must not modify the integers that they are shown.
package dist

import (
	"iter"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// Dist gives each outcome its weight.
type Dist struct {
	// Outcome i is values[i], in ascending order. Where values is nil it is the
	// integer offset + i*stride, and a weight other than the first and last may be zero.
	values         []value.Value
	offset, stride int64
	weights        []big.Int

	open    []Entry // what lies beyond the depth to which unbounded rolls were followed
	total   *big.Int
	counted bool     // the total is the number of equally likely rolls
	moments *Moments // known without the table; only then exact for an open distribution

	explosion *explosion                       // set if this is a sum of exploding dice
	growth    func(*budget.Budget) growth.Size // set if its maker can bound what is open
}

// Entry is an outcome and its weight.
type Entry struct {
	Outcome value.Value
	Weight  *big.Int
}

// Total returns the denominator of every chance.
func (d *Dist) Total() *big.Int { return d.total }

// Counted reports whether the total is the number of equally likely rolls.
func (d *Dist) Counted() bool { return d.counted }

// Open returns the outcomes that depth has not settled.
func (d *Dist) Open() []Entry { return d.open }

// Size returns an upper bound on the number of outcomes.
func (d *Dist) Size() int { return len(d.weights) + len(d.open) }

// rows returns the number of settled outcomes that can happen.
func (d *Dist) rows() (n int) {
	for i := range d.weights {
		n += d.weights[i].Sign()
	}
	return n
}

func (d *Dist) outcome(i int) value.Value {
	if d.values != nil {
		return d.values[i]
	}
	return value.Int(d.offset + int64(i)*d.stride)
}

// Settled yields, in ascending order, each outcome that can happen and is not open.
func (d *Dist) Settled() iter.Seq2[value.Value, *big.Int] {
	return func(yield func(value.Value, *big.Int) bool) {
		for i := range d.weights {
			if d.weights[i].Sign() != 0 && !yield(d.outcome(i), &d.weights[i]) {
				return
			}
		}
	}
}

// All yields the settled outcomes, then the open ones.
func (d *Dist) All() iter.Seq2[value.Value, *big.Int] {
	return func(yield func(value.Value, *big.Int) bool) {
		for outcome, weight := range d.Settled() {
			if !yield(outcome, weight) {
				return
			}
		}
		for _, e := range d.open {
			if !yield(e.Outcome, e.Weight) {
				return
			}
		}
	}
}
