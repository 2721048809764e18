package decimal

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Odds is a table whose chances are each right to within a share Error of themselves, but for Slack in all.
// Its open outcomes stand for play that has not been followed.
type Odds struct {
	*dist.Dist
	Error float64
	Slack *big.Int // in units of weight; nil if the table is exact
}

// Digits is how many of a solved figure must be proven.
const Digits = 9

type row struct {
	outcome value.Value
	chance  Ball
}

func oddsOf(b *budget.Budget, rows []row) *Odds {
	const mostError, mostSlack, scale = 2e-10, 1e-20, 1100
	weight := func(chance float64) *big.Int {
		f := big.NewFloat(max(chance, Tiny))
		n, _ := f.SetMantExp(f, scale).Int(nil)
		return n
	}
	table, o, slack := dist.NewBuilder(b), &Odds{}, 0.0
	for _, r := range rows {
		switch x := r.chance; {
		case x == Ball{}:
			continue
		case x.Radius < mostError*x.Mid:
			o.Error = max(o.Error, 2.02*x.Radius/x.Mid) // the total is out by as much
		default:
			slack += 2.02*x.Radius + Tiny
		}
		b.Charge(500)
		table.Add(r.outcome, weight(r.chance.Mid))
	}
	if o.Dist, o.Slack = table.Dist(), weight(slack); !(slack < mostSlack) {
		panic(Unsolved)
	}
	return o
}

// Rule returns the chances, in the order of the outcomes, as those of a node.
func (o *Odds) Rule() Rule {
	r, weights := Rule{Kind: Chance, Error: Unit}, make([]*big.Int, 0, o.Size())
	for _, weight := range o.All() {
		r.Factors, weights = append(r.Factors, Share(weight, o.Total())), append(weights, weight)
	}
	if o.Slack == nil {
		r.Exact = func(place int) *big.Rat { return new(big.Rat).SetFrac(weights[place], o.Total()) }
		return r
	}
	r.Error, r.Slack = r.Error+o.Error, Share(o.Slack, o.Total())
	return r
}

// widened returns a mean that was taken by the table's weights, given the mean of the sizes of its terms, and the largest.
func (o *Odds) widened(mean, size, largest value.Value) value.Value {
	reach := value.Add(value.Mul(value.Rat(new(big.Rat).SetFloat64(o.Error)), size), value.Mul(largest, value.Rat(new(big.Rat).SetFrac(o.Slack, o.Total())))).Span().Hi
	return value.Add(mean, value.Between(new(big.Rat).Neg(reach), reach))
}

// Chance returns that of true.
func (o *Odds) Chance() value.Value {
	lo, hi := o.Dist.Chance()
	one, isLikely := value.Int(1), lo.Cmp(big.NewRat(1, 2)) > 0
	rare := value.Between(lo, hi)
	if isLikely { // the chance against keeps its digits
		rare = value.Sub(one, rare)
	}
	if rare = o.widened(rare, rare, one); isLikely {
		return value.Sub(one, rare)
	}
	return rare
}

// Moments fails unless every outcome is a known number.
func (o *Odds) Moments(b *budget.Budget) (m dist.Moments, ok bool) {
	if len(o.Open()) > 0 || !o.IsNumeric() {
		return m, false
	}
	m, _ = o.Dist.Moments(b)
	sizes, _ := dist.Map(b, o.Dist, value.Abs).Moments(b)
	largest := value.Max(value.Abs(o.First().AsNumber()), value.Abs(o.Last().AsNumber()))
	// The variance is a sum over pairs of outcomes, so each term has the errors of two chances.
	three := value.Int(3)
	return dist.Moments{
		Mean:     o.widened(m.Mean, sizes.Mean, largest),
		Variance: o.widened(m.Variance, value.Mul(three, m.Variance), value.Mul(value.Mul(three, largest), value.Mul(three, largest))),
	}, true
}

// Floor returns a table in which no weight is too high, and what is missing is of one open outcome.
func (o *Odds) Floor(b *budget.Budget) *dist.Dist {
	table, missing := dist.NewBuilder(b), new(big.Int).Set(o.Total())
	shift := uint(-math.Log2(max(o.Error, Unit))) - 1
	for v, weight := range o.Settled() {
		b.Charge(200)
		least := new(big.Int).Rsh(weight, shift)
		if least.Sub(least.Sub(weight, least), o.Slack).Sign() > 0 {
			table.Add(v, least)
			missing.Sub(missing, least)
		}
	}
	var outcomes []value.Value
	for v := range o.All() {
		outcomes = append(outcomes, v)
	}
	table.Add(cover(outcomes), missing)
	return table.Dist()
}

// cover returns an open value that any of some may be. Lists and records of one shape are covered part by part.
func cover(all []value.Value) value.Value {
	first, vague := all[0], value.Doubt{Vague: true}
	if !slices.ContainsFunc(all, func(v value.Value) bool { return !v.IsNumber() }) {
		hull := first
		for _, v := range all {
			hull = value.Hull(hull, v)
		}
		span := hull.Span()
		span.Doubt = vague
		return value.Open(span)
	}
	isRecord := first.Kind() == value.RecordKind
	if !isRecord && first.Kind() != value.ListKind || first.Width() == 0 || slices.ContainsFunc(all, func(v value.Value) bool {
		return v.Kind() != first.Kind() || v.Width() != first.Width() || isRecord && !v.Fields().Same(first.Fields())
	}) {
		return value.Unknown(vague)
	}
	parts, column := make([]value.Value, first.Width()), make([]value.Value, len(all))
	for place := range parts {
		for i, v := range all {
			column[i] = v.Items()[place]
		}
		parts[place] = cover(column)
	}
	if isRecord {
		return value.Record(first.Fields(), parts)
	}
	return value.List(parts)
}
