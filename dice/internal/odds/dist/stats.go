package dist

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Each statistic here also reports whether it is certain whatever the open outcomes turn out to be.

// Doubt returns why d is open, and whether some of it is beyond any depth.
func (d *Dist) Doubt() (doubt value.Doubt, hopeless bool) {
	for _, e := range d.open {
		doubt, hopeless = doubt.And(e.Outcome.Doubt()), hopeless || e.Outcome.Doubt().Hopeless()
	}
	return doubt, hopeless
}

// OpenWeight returns the weight of the open outcomes together.
func (d *Dist) OpenWeight() *big.Int { return d.openWeight(func(value.Value) bool { return true }) }

func (d *Dist) openWeight(counts func(value.Value) bool) *big.Int {
	sum := new(big.Int)
	for _, e := range d.open {
		if counts(e.Outcome) {
			sum.Add(sum, e.Weight)
		}
	}
	return sum
}

// couldBe reports whether the open value might stand in the relation r to v.
func couldBe(open value.Value, r value.Relation, v value.Value) bool {
	if open.IsUnknown() {
		return true
	}
	if open.IsNumber() != v.IsNumber() {
		return false
	}
	return value.Compare(r, open, v) != value.Bool(false)
}

// Chance returns bounds on the chance that a yes/no roll is true. They are equal unless d is open.
func (d *Dist) Chance() (lo, hi *big.Rat) {
	yes := new(big.Int)
	if d.Last().IsTrue() {
		yes = &d.weights[len(d.weights)-1]
	}
	lo = new(big.Rat).SetFrac(yes, d.total)
	if len(d.open) == 0 {
		return lo, lo
	}
	return lo, new(big.Rat).SetFrac(new(big.Int).Add(yes, d.OpenWeight()), d.total)
}

// Extreme returns the least outcome of a numeric d for value.Less, and the greatest for value.Greater.
func (d *Dist) Extreme(side value.Relation) (value.Value, bool) {
	v := d.First()
	if side == value.Greater {
		v = d.Last()
	}
	beyond := d.openWeight(func(open value.Value) bool { return couldBe(open, side, v) })
	return v.AsNumber(), !v.IsOpen() && beyond.Sign() == 0
}

// Quantile returns the least outcome of a numeric d whose at-most chance reaches q.
func (d *Dist) Quantile(b *budget.Budget, q *big.Rat) (value.Value, bool) {
	needed, rest := new(big.Int).QuoRem(new(big.Int).Mul(d.total, q.Num()), q.Denom(), new(big.Int))
	if rest.Sign() != 0 || needed.Sign() == 0 {
		needed.Add(needed, one)
	}
	v, _, certain := d.ranked(b, needed)
	return v, certain
}

// Median returns the middle of a numeric d: the midpoint when exactly half lies on each side.
func (d *Dist) Median(b *budget.Budget) (value.Value, bool) {
	half := new(big.Int).Rsh(d.total, 1)
	upper, before, certain := d.ranked(b, new(big.Int).Add(half, one))
	if !certain || d.total.Bit(0) == 1 || before.Cmp(half) < 0 {
		return upper, certain
	}
	lower, _, certain := d.ranked(b, half)
	return value.Div(value.Add(lower, upper), value.Int(2)), certain
}

// ranked returns the outcome at which the running weight reaches rank, and the most that can lie before it.
func (d *Dist) ranked(b *budget.Budget, rank *big.Int) (value.Value, *big.Int, bool) {
	running := new(big.Int)
	for v, weight := range d.Settled() {
		b.Charge(20 + len(running.Bits()))
		running.Add(running, weight)
		least := running
		if len(d.open) > 0 {
			least = d.openWeight(func(open value.Value) bool { return !couldBe(open, value.Greater, v) })
			least.Add(least, running)
			b.Charge(1000)
		}
		if least.Cmp(rank) >= 0 {
			before := d.openWeight(func(open value.Value) bool { return couldBe(open, value.Less, v) })
			before.Sub(before.Add(before, running), weight)
			return v.AsNumber(), before, before.Cmp(rank) < 0
		}
	}
	return value.Value{}, running, false
}

// Mode returns the likeliest outcome, the least of them if there are several.
func (d *Dist) Mode(b *budget.Budget) (value.Value, bool) {
	var mode value.Value
	most := new(big.Int)
	for v, weight := range d.Settled() {
		if b.Charge(10); weight.Cmp(most) > 0 {
			mode, most = v, weight
		}
	}
	if _, blurred := d.Blurred(); blurred || len(d.open) == 0 {
		return mode, !blurred
	}
	anyOpen, rival := d.OpenWeight(), new(big.Int)
	for v, weight := range d.Settled() {
		b.Charge(20 + len(weight.Bits()))
		if weight == most || rival.Add(weight, anyOpen).Cmp(most) < 0 {
			continue
		}
		if d.openWeight(func(open value.Value) bool { return couldBe(open, value.Equal, v) }).Sign() > 0 {
			return mode, false
		}
	}
	return mode, anyOpen.Cmp(most) < 0
}

// Entropy returns the entropy in bits of the settled outcomes.
func (d *Dist) Entropy(b *budget.Budget) value.Value {
	sum := value.NewEntropy(d.total)
	for _, weight := range d.Settled() {
		b.Charge(sum.Add(weight))
	}
	return sum.Bits()
}
