package dist

import (
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Mixer builds the roll that first picks a part by weight, then rolls that part.
type Mixer struct {
	budget  *budget.Budget
	chances chanceMixer   // the parts wait here for as long as it suits them all
	all     *generalMixer // nil until then
}

// NewMixer returns a Mixer with no parts.
func NewMixer(b *budget.Budget) *Mixer { return &Mixer{budget: b} }

// AddValue adds a part whose outcome is certain.
func (m *Mixer) AddValue(weight *big.Int, v value.Value) {
	if isUnbounded(v) {
		m.Add(weight, Constant(v))
		return
	}
	if v.Kind() != value.BoolKind || m.all != nil || !m.chances.addCertain(weight, v.IsTrue()) {
		m.mixture().addValue(weight, v)
	}
}

// Add adds a part.
func (m *Mixer) Add(weight *big.Int, d *Dist) {
	if m.all == nil {
		if c, ok := chanceOf(d); ok {
			m.AddChance(weight, c)
			return
		}
	}
	m.mixture().add(weight, d)
}

// AddChance adds a part.
func (m *Mixer) AddChance(weight *big.Int, c *Chance) {
	if m.all != nil || !m.chances.add(weight, c) {
		m.mixture().add(weight, c.Table(m.budget))
	}
}

// Dist returns the mixture. Counted says whether the weights count equally likely rolls.
func (m *Mixer) Dist(counted bool) *Dist {
	d, long := m.DistOrChance(counted)
	if long != nil {
		return long.Table(m.budget)
	}
	return d
}

// DistOrChance is Dist, but returns a Chance in its place if that is long.
func (m *Mixer) DistOrChance(counted bool) (d *Dist, long *Chance) {
	if m.all == nil {
		long = m.chances.mix(m.budget)
	}
	if long != nil {
		long.counted = long.counted && counted
		if len(long.yes)*bits.UintSize > 64 || !long.rolls(m.budget).IsInt64() {
			return nil, long
		}
		d = long.Table(m.budget)
	}
	if d == nil {
		d = m.mixture().dist()
	}
	d.counted = d.counted && counted
	if !d.counted && d.total.IsInt64() {
		return d.Reduced(m.budget), nil
	}
	return d, nil
}

// generalMixer returns the general one, with the parts that have waited.
func (m *Mixer) mixture() *generalMixer {
	if m.all != nil {
		return m.all
	}
	m.all = &generalMixer{builder: Builder{budget: m.budget}}
	asBig := func(weight uint) *big.Int { return new(big.Int).SetUint64(uint64(weight)) }
	for i := range m.chances.n {
		part := m.chances.part(i)
		m.all.add(asBig(part.weight), part.Table(m.budget))
	}
	for i, weight := range [...]uint{m.chances.no, m.chances.yes} {
		if weight > 0 {
			m.all.addValue(asBig(weight), falseTrue[i])
		}
	}
	return m.all
}

// generalMixer is any parts, added up as they come.
type generalMixer struct {
	builder Builder
	common  *big.Int // a multiple of every part's total
	uneven  bool     // the parts do not all have the same number of equally likely rolls
	scale   big.Int

	// The open parts, whose moments the table alone cannot give.
	unbounded []weighted
}

type weighted struct {
	weight *big.Int
	dist   *Dist
}

func (m *generalMixer) addValue(weight *big.Int, v value.Value) {
	m.builder.AddMul(v, weight, m.share(one))
}

func (m *generalMixer) add(weight *big.Int, d *Dist) {
	m.uneven = m.uneven || !d.counted
	m.builder.AddAll(d, m.scale.Mul(weight, m.share(d.total)))
	if n := len(m.unbounded); d.IsUnbounded() && (n == 0 || m.unbounded[n-1].dist.moments != nil) {
		m.unbounded = append(m.unbounded, weighted{new(big.Int).Set(weight), d})
	}
}

// share returns common/total, after making common a multiple of total.
func (m *generalMixer) share(total *big.Int) *big.Int {
	if m.common == nil {
		m.common = total
	}
	if m.common.Cmp(total) == 0 {
		return one
	}
	m.uneven = true
	if total == one {
		return m.common
	}
	missing, share := poly.Cofactors(m.common, total)
	m.builder.budget.Charge(4 * (poly.MulCost(total, missing) + poly.MulCost(total, share)))
	if missing.Cmp(one) == 0 {
		return share
	}
	m.builder.scale(missing)
	if share.Cmp(one) == 0 {
		m.common = total
	} else {
		m.common = missing.Mul(missing, m.common)
	}
	return share
}

func (m *generalMixer) dist() *Dist {
	d := m.builder.Dist()
	d.counted = !m.uneven
	if n := len(m.unbounded); n > 0 && m.unbounded[n-1].dist.moments != nil && d.IsNumeric() {
		d.moments = m.moments(d)
	}
	return d
}

// moments adds to the power sums of the table what each open part holds beyond its own table.
func (m *generalMixer) moments(d *Dist) *Moments {
	b := m.builder.budget
	sums := d.listedSums(b)
	weights := value.BigInt(new(big.Int).Quo(d.total, m.common))
	for _, part := range m.unbounded {
		chance := value.Div(value.BigInt(part.weight), weights)
		whole, listed := part.dist.moments.sums(), part.dist.listedSums(b)
		for i := range sums {
			sums[i] = value.Add(sums[i], value.Mul(chance, value.Sub(whole[i], listed[i])))
		}
	}
	moments := sums.moments()
	return &moments
}
