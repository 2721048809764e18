package lazy

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// weightedCase is a result and its chance.
type weightedCase struct {
	chance *big.Rat
	result Result
}

// mixByChance mixes results whose chances add up to 1.
//
// Where a table is that of some rolls given a condition, its total is mostly the weight of that condition, and so
// cancels against its chance. A Mixer would look for a common multiple of all those totals.
func mixByChance(b *budget.Budget, cases []weightedCase) Result {
	if len(cases) == 1 {
		return cases[0].result
	}
	shares, common := make([]*big.Rat, len(cases)), big.NewInt(1)
	var rest big.Int
	for i, c := range cases {
		shares[i] = c.chance
		if d, ok := c.closedTable(); ok {
			shares[i] = new(big.Rat).Quo(c.chance, new(big.Rat).SetInt(d.Total()))
		}
		b.Charge(1000 + 20*poly.MulCost(common, shares[i].Denom()))
		if rest.Rem(common, shares[i].Denom()).Sign() != 0 {
			common = LCM(common, shares[i].Denom())
		}
	}
	mixer, tables, isListed := NewMixer(b), dist.NewBuilder(b), false
	for i, c := range cases {
		weight := new(big.Int).Quo(common, shares[i].Denom())
		weight.Mul(weight, shares[i].Num())
		if d, ok := c.closedTable(); ok {
			tables.AddAll(d, weight)
			isListed = true
		} else {
			mixer.Add(weight, c.result)
		}
	}
	if isListed {
		d := tables.Dist()
		mixer.Add(d.Total(), FromTable(d))
	}
	return mixer.Result(false)
}

// closedTable leaves out an open table, whose moments only a Mixer keeps.
func (c weightedCase) closedTable() (*dist.Dist, bool) {
	table, ok := c.result.form.(Table)
	return table.Dist, ok && len(table.Open()) == 0
}

// counter is a Form that can tell about how many cases it has without listing them.
type counter interface {
	countCases(b *budget.Budget) float64
}

const manyCases = 1e12

// CountCases returns about how many cases there are to fixing r by listing them.
func (r Result) CountCases(b *budget.Budget) float64 {
	switch f := r.form.(type) {
	case nil:
		return 1
	case counter:
		return f.countCases(b)
	case Table:
		return float64(f.Size())
	}
	switch {
	case !r.Has(Varies):
		return 1
	case r.Has(Plural | Held | Unrolled):
		return manyCases
	}
	return float64(r.Outcomes(b).Size())
}

func productOfCases(b *budget.Budget, items []Result) float64 {
	cases := 1.0
	for _, item := range items {
		cases *= item.CountCases(b)
	}
	return cases
}

func (l *List) countCases(b *budget.Budget) float64           { return productOfCases(b, l.Items) }
func (r *Record) countCases(b *budget.Budget) float64         { return productOfCases(b, r.Items) }
func (c *HalfComparison) countCases(b *budget.Budget) float64 { return c.Operand.CountCases(b) }

func (d *Dice) countCases(*budget.Budget) float64 {
	if d.Pool.IsSettled() {
		return 1
	}
	return d.Pool.RollCount()
}

func (s *several) countCases(*budget.Budget) float64 {
	most, _ := s.count.Last().Int64()
	return float64(s.count.Size()) * s.pool(int(most)).RollCount()
}

// countCases allows for parts that fall alike, as those do that keep some dice and roll the others again.
func (x *mixture) countCases(b *budget.Budget) float64 {
	if x.traits&(Plural|Held|Unrolled) == 0 {
		return float64(x.Outcomes(b).Size())
	}
	var pools []*pool.Pool
	others, rolls := 0.0, 0.0
	for _, p := range x.parts {
		switch f := p.result.form.(type) {
		case nil, Table:
			others += p.result.CountCases(b)
		case *Dice:
			pools, rolls = append(pools, f.Pool), rolls+f.countCases(b)
		default:
			return manyCases
		}
	}
	if x.traits&(Held|Open) != 0 {
		return manyCases
	}
	return others + min(rolls, pool.RollsAmong(b, pools))
}
