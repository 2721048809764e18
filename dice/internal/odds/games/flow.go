package games

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/odds/linear"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// flow pushes chance through the parts of a game in order. Before its part is
// solved a state holds what has flowed into it; afterwards, its visits over its row's total.
//
// All amounts share a denominator, which grows in epochs. An amount is brought up
// to date only when it is touched, so growth costs nothing for the others.
type flow struct {
	*graph
	amounts      []big.Int
	epochs       []int
	denominators []*big.Int // by epoch
	factors      []*big.Int // from each epoch to the next
	catchUp      map[int]*big.Int
}

func (g *graph) startFlow() *flow {
	f := &flow{graph: g, amounts: make([]big.Int, len(g.states)), epochs: make([]int, len(g.states)), denominators: []*big.Int{g.start.total}}
	for _, e := range g.start.edges {
		f.amounts[e.to].Add(&f.amounts[e.to], e.weight)
	}
	return f
}

func (f *flow) denominator() *big.Int { return f.denominators[len(f.factors)] }

func (f *flow) current(id int) *big.Int {
	amount, epoch, now := &f.amounts[id], f.epochs[id], len(f.factors)
	f.epochs[id] = now
	if epoch == now || amount.Sign() == 0 {
		return amount
	}
	factor := f.factors[epoch]
	if epoch < now-1 {
		if f.catchUp[epoch] == nil {
			f.catchUp[epoch] = new(big.Int).Quo(f.denominator(), f.denominators[epoch])
		}
		factor = f.catchUp[epoch]
	}
	f.budget.Charge(2 * poly.MulCost(amount, factor))
	return amount.Mul(amount, factor)
}

func (f *flow) grow(factor *big.Int) {
	f.denominators = append(f.denominators, new(big.Int).Mul(f.denominator(), factor))
	f.factors, f.catchUp = append(f.factors, factor), map[int]*big.Int{}
}

func (f *flow) run(parts [][]int) {
	place := make([]int, len(f.states)) // within the part being solved, plus 1
	for _, part := range parts {
		for i, id := range part {
			place[id] = i + 1
		}
		f.solve(part, place)
		for _, id := range part {
			for _, e := range f.states[id].edges {
				if place[e.to] == 0 {
					f.budget.Charge(poly.MulCost(&f.amounts[id], e.weight))
					poly.AddMul(f.current(e.to), &f.amounts[id], e.weight)
				}
			}
		}
		for _, id := range part {
			place[id] = 0
		}
	}
}

// solve balances each state of a part: total·y − (what y sends to it within the part) = inflow.
func (f *flow) solve(part, place []int) {
	equations := make([]linear.Equation, len(part))
	for i, id := range part {
		equations[i].Factor(i).Set(f.states[id].total)
		equations[i].Constant.Set(f.current(id))
	}
	for i, id := range part {
		f.budget.Charge(50 * len(f.states[id].edges))
		for _, e := range f.states[id].edges {
			if to := place[e.to] - 1; to >= 0 {
				factor := equations[to].Factor(i)
				factor.Sub(factor, e.weight)
			}
		}
	}
	if len(part) == 1 {
		visits, total := &equations[0].Constant, equations[0].Factor(0)
		common := new(big.Int).GCD(nil, nil, visits, total)
		f.settle(part, []big.Int{*visits.Quo(visits, common)}, total.Quo(total, common))
		return
	}
	visits, denominator, _ := linear.Solve(f.budget, equations) // it cannot fail, since the part has an exit
	f.settle(part, visits, denominator)
}

func (f *flow) settle(part []int, visits []big.Int, denominator *big.Int) {
	if denominator.Cmp(one) != 0 {
		f.grow(denominator)
	}
	for i, id := range part {
		f.amounts[id], f.epochs[id] = visits[i], len(f.factors)
	}
}
