package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// deferred is a total whose moments follow from those of independent parts, and are far cheaper than its table.
type deferred struct {
	moments      func(*budget.Budget) dist.Moments
	least, most  value.Value
	hasFractions bool
	table        func(*budget.Budget) *dist.Dist
	listed       *dist.Dist
}

func (*deferred) Describe() string                                { return "a total" }
func (*deferred) Traits() Traits                                  { return Varies }
func (d *deferred) Total(*budget.Budget) Result                   { return Of(d) }
func (d *deferred) Moments(b *budget.Budget) (dist.Moments, bool) { return d.moments(b), true }

func (d *deferred) Extreme(side value.Relation) (value.Value, bool) {
	if side == value.Less {
		return d.least, true
	}
	return d.most, true
}

func (d *deferred) Outcomes(b *budget.Budget) *dist.Dist {
	if d.listed == nil {
		d.listed = d.table(b)
	}
	return d.listed
}

// IsProduct reports whether r is a deferred product. Unlike a sum, it may well fit under a higher limit, so it is refused and not summarised.
func (r Result) IsProduct() bool {
	_, ok := r.form.(*deferred)
	return ok
}

// summaryOf fails unless r is a total with a finite number of outcomes, all exact numbers.
func summaryOf(b *budget.Budget, r Result) (*deferred, bool) {
	if d, ok := r.form.(*deferred); ok {
		return d, true
	}
	if r.Has(Open | Held | Plural) {
		return nil, false
	}
	d := r.Table(b)
	if !d.IsExact() {
		return nil, false
	}
	moments := func(b *budget.Budget) dist.Moments {
		known, _ := d.Moments(b)
		return known
	}
	return &deferred{moments: moments, least: d.First().AsNumber(), most: d.Last().AsNumber(), hasFractions: r.HasFractions(b), listed: d}, true
}

// isWorthDeferring reports whether trying each pair of outcomes would take long.
func isWorthDeferring(x, y *deferred) bool {
	const fewPairs = 10_000
	return x.listed == nil || y.listed == nil || x.listed.Size()*y.listed.Size() > fewPairs
}

// deferProduct uses E[xy] = E[x]·E[y] and E[(xy)²] = E[x²]·E[y²]. Table lists the product.
func deferProduct(x, y *deferred, table func(*budget.Budget) *dist.Dist) *deferred {
	product := &deferred{table: table, hasFractions: x.hasFractions || y.hasFractions, moments: func(b *budget.Budget) dist.Moments {
		square := func(m dist.Moments) value.Value { return value.Add(m.Variance, value.Mul(m.Mean, m.Mean)) }
		first, second := x.moments(b), y.moments(b)
		mean := value.Mul(first.Mean, second.Mean)
		b.Charge(10 * (first.Variance.Cost() + second.Variance.Cost()))
		return dist.Moments{Mean: mean, Variance: value.Sub(value.Mul(square(first), square(second)), value.Mul(mean, mean))}
	}}
	corners := []value.Value{value.Mul(x.least, y.least), value.Mul(x.least, y.most), value.Mul(x.most, y.least), value.Mul(x.most, y.most)}
	product.least, product.most = slices.MinFunc(corners, value.Order), slices.MaxFunc(corners, value.Order)
	return product
}

// deferAll returns a total plus multiples of others, if all have a summary.
func deferAll(b *budget.Budget, first Result, others []multiple) (Result, bool) {
	sum, ok := summaryOf(b, first)
	for _, m := range others {
		term, isExact := summaryOf(b, m.total)
		if !ok || !isExact {
			return Result{}, false
		}
		scale, _ := summaryOf(b, Fixed(m.scale))
		sum = deferSum(sum, deferProduct(term, scale, func(b *budget.Budget) *dist.Dist { return dist.Affine(b, term.Outcomes(b), m.scale, zero) }))
	}
	return Of(sum), true
}

func deferSum(x, y *deferred) *deferred {
	return &deferred{
		moments: func(b *budget.Budget) dist.Moments { return x.moments(b).Plus(y.moments(b)) },
		least:   value.Add(x.least, y.least), most: value.Add(x.most, y.most), hasFractions: x.hasFractions || y.hasFractions,
		table: func(b *budget.Budget) *dist.Dist {
			return dist.Sum(b, dist.Term{Dist: x.Outcomes(b), N: 1}, dist.Term{Dist: y.Outcomes(b), N: 1})
		},
	}
}

// multiplyRolls returns x * y, where one is no scale.
func multiplyRolls(b *budget.Budget, x, y Result) Result {
	table := func(b *budget.Budget) *dist.Dist { return dist.Product(b, x.Table(b), y.Table(b)) }
	if first, ok := summaryOf(b, x); ok {
		if second, ok := summaryOf(b, y); ok && isWorthDeferring(first, second) {
			return Of(deferProduct(first, second, table))
		}
	}
	return FromTable(table(b))
}

// divideRolls returns x / y, where y rolls.
func divideRolls(b *budget.Budget, x, y Result) Result {
	first, isExact := summaryOf(b, x)
	if second, ok := summaryOf(b, y); !ok || !isExact || !isWorthDeferring(first, second) {
		return Arithmetic(b, x, y, Quotient)
	}
	inverse, _ := summaryOf(b, y.Map(b, func(v value.Value) value.Value { return value.Div(one, v) }))
	return Of(deferProduct(first, inverse, func(b *budget.Budget) *dist.Dist { return Arithmetic(b, x, y, Quotient).Table(b) }))
}
