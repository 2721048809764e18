package decimal

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Many large graphs have short fractions. Those are worked out exactly, and the attempt ends at the first that is long.

const (
	longestBits = 256
	exactWork   = 5e8
)

var tooLong = fault.New(fault.Limit, "these fractions are long")

// fractions is a number for each node, of which nil is 0.
type fractions struct {
	*Graph
	order
	numbers []*big.Rat
	factors map[RuleID][]*big.Rat
}

// tryFractions reports whether work kept to short ones.
func (g *Graph) tryFractions(root Node, work func(*fractions)) bool {
	const mostNodes = 1 << 20
	return len(g.nodes) < mostNodes && len(g.targets) < 4*mostNodes && g.budget.Try(exactWork, func() {
		work(&fractions{g, g.orderFrom(root), make([]*big.Rat, len(g.nodes)), map[RuleID][]*big.Rat{}})
	})
}

func (f *fractions) factorsOf(n Node) []*big.Rat {
	id, r := f.nodes[n].rule, &f.rules[f.nodes[n].rule]
	if r.Exact == nil || r.Kind == Round {
		panic(tooLong)
	}
	for place := len(f.factors[id]); place < len(r.Factors); place++ {
		f.budget.Charge(1000)
		f.factors[id] = append(f.factors[id], r.Exact(place))
	}
	return f.factors[id]
}

// plus returns sum + x·y, and changes none of them.
func (f *fractions) plus(sum, x, y *big.Rat) *big.Rat {
	if x == nil || y == nil || x.Sign() == 0 || y.Sign() == 0 {
		return sum
	}
	f.budget.Charge(600)
	term := new(big.Rat).Mul(x, y)
	if sum != nil {
		term.Add(term, sum)
	}
	if max(term.Num().BitLen(), term.Denom().BitLen()) > longestBits {
		panic(tooLong)
	}
	return term
}

// ExactValue is Solve for a node that has been solved, if its fractions are short.
func (g *Graph) ExactValue(root Node) (v value.Value, ok bool) {
	ok = g.tryFractions(root, func(f *fractions) {
		for end := 0; end < len(f.all); {
			part, isCycle := f.all[end:end+1], len(f.cycles) > 0 && int(f.cycles[0][0]) == end
			if isCycle {
				part, f.cycles = f.all[end:f.cycles[0][1]], f.cycles[1:]
			}
			end += len(part)
			constants := make([]*big.Rat, len(part))
			for i, n := range part {
				constants[i] = f.valueOf(n)
			}
			f.settle(part, constants, isCycle, false)
		}
		v = value.Rat(f.numbers[root])
	})
	return v, ok
}

// valueOf takes the targets that have no number yet as 0.
func (f *fractions) valueOf(n Node) *big.Rat {
	sum := new(big.Rat)
	switch r, targets := f.RuleOf(n); {
	case r.Kind == outcome && f.outcomes[f.nodes[n].first].IsExact():
		return f.outcomes[f.nodes[n].first].Rat()
	case r.Kind.sense() != 0:
		for i, target := range targets {
			if f.numbers[target] == nil {
				panic(tooLong)
			}
			if f.budget.Charge(100); i == 0 || f.numbers[target].Cmp(sum) == int(r.Kind.sense()) {
				sum = f.numbers[target]
			}
		}
	default:
		for i, factor := range f.factorsOf(n) {
			sum = f.plus(sum, factor, f.numbers[targets[i]])
		}
	}
	return sum
}

// ExactOdds is Odds, if its fractions are short.
func (g *Graph) ExactOdds(root Node) (odds *Odds, ok bool) {
	ok = g.tryFractions(root, func(f *fractions) {
		var ends []Node
		total := big.NewInt(1)
		f.numbers[root] = big.NewRat(1, 1)
		for part, isCycle := range f.forwards {
			if n := part[0]; g.nodes[n].rule == RuleID(outcome) && !g.outcomes[g.nodes[n].first].IsOpen() {
				missing, _ := poly.Cofactors(total, f.numbers[n].Denom())
				ends, total = append(ends, n), missing.Mul(missing, total)
				continue
			}
			visits := make([]*big.Rat, len(part))
			for i, n := range part {
				visits[i] = f.numbers[n]
			}
			f.settle(part, visits, isCycle, true)
			for i, n := range part {
				_, targets := g.RuleOf(n)
				for place, factor := range f.factorsOf(n) {
					f.numbers[targets[place]] = f.plus(f.numbers[targets[place]], factor, visits[i])
				}
			}
		}
		table := dist.NewBuilder(g.budget)
		for _, n := range ends {
			table.AddMul(g.outcomes[g.nodes[n].first], f.numbers[n].Num(), new(big.Int).Quo(total, f.numbers[n].Denom()))
		}
		odds = &Odds{Dist: table.Dist()}
	})
	return odds, ok
}

// settle gives the nodes of a part their numbers, from the constants of their equations, by Gauss and Jordan.
func (f *fractions) settle(part []Node, constants []*big.Rat, isCycle, isForward bool) {
	if len(part) > smallCycle {
		panic(tooLong)
	}
	if isCycle {
		rows, last := make([][]*big.Rat, len(part)), len(part)
		for i := range rows {
			rows[i] = append(make([]*big.Rat, last), constants[i])
		}
		one := big.NewRat(1, 1)
		for i, n := range part {
			_, targets := f.RuleOf(n)
			for place, factor := range f.factorsOf(n) {
				if j := slices.Index(part, targets[place]); j >= 0 && isForward {
					rows[j][i] = f.plus(rows[j][i], factor, one)
				} else if j >= 0 {
					rows[i][j] = f.plus(rows[i][j], factor, one)
				}
			}
		}
		for k, pivot := range rows {
			leaves := new(big.Rat).Sub(one, cmp.Or(pivot[k], new(big.Rat)))
			if pivot[k] = nil; leaves.Sign() == 0 {
				panic(tooLong)
			}
			leaves.Inv(leaves)
			for j := range pivot {
				pivot[j] = f.plus(nil, pivot[j], leaves)
			}
			for _, row := range rows {
				for j := range row {
					row[j] = f.plus(row[j], row[k], pivot[j])
				}
				row[k] = nil
			}
		}
		for i, row := range rows {
			constants[i] = cmp.Or(row[last], new(big.Rat))
		}
	}
	for i, n := range part {
		f.numbers[n] = constants[i]
	}
}
