package recursion

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/linear"
)

// A body that makes at most one call of its group on each path is linear in the chances of their outcomes, whatever
// it asks of them. So it is run with every call waiting, and again with one call at one outcome: what more has settled is
// that outcome's column. Outcomes that turn up are tried in their turn. If they come to an end, the system is solved,
// and the bodies are run on the solution, half of it withheld, which shows that it is one and that they are linear.

const (
	mostNewOutcomes = 2000   // of one call, beyond those that it has without making another
	costliestNew    = 20_000 // the Cost of a new outcome, beyond that of those
)

// finite is the calls met from the first on. Each outcome of each is an unknown: its chance.
type finite struct {
	*Group
	calls    []*finiteCall // by call; nil if not met
	met      []*finiteCall
	unknowns []outcome
	trials   []trial // to be made
}

type finiteCall struct {
	number   int
	alone    *dist.Dist // with every call waiting
	callers  []*finiteCall
	outcomes value.Index
	unknowns []int // by outcome
	columns  []column
}

type outcome struct {
	call  *finiteCall
	value value.Value
}

type trial struct {
	caller  *finiteCall
	unknown int
}

type column struct {
	unknown int
	settled *dist.Dist
}

// solveFinite returns the table of each call that the first leads to, or nil if the method does not apply.
func (g *Group) solveFinite() []*dist.Dist {
	f := &finite{Group: g}
	f.meet(0)
	for i := 0; i < len(f.met); i++ {
		c := f.met[i]
		c.alone = g.Run(c.number, func(number int) *dist.Dist {
			callee := f.meet(number)
			if last := len(callee.callers) - 1; last < 0 || callee.callers[last] != c {
				callee.callers = append(callee.callers, c)
			}
			return waiting
		})
	}
	costliest := 0
	for _, c := range f.met {
		for v := range c.alone.Settled() {
			f.unknownOf(c, v)
			costliest = max(costliest, v.Cost())
		}
	}
	most := len(f.unknowns) + mostNewOutcomes
	for i := 0; i < len(f.trials); i++ {
		t := f.trials[i]
		if f.unknowns[t.unknown].value.Cost() > costliest+costliestNew || len(t.caller.unknowns) > most || !f.try(t) {
			return nil
		}
	}
	tables := f.solve()
	if tables == nil || !f.fits(tables) {
		return nil
	}
	return tables
}

func (f *finite) meet(number int) *finiteCall {
	for len(f.calls) <= number {
		f.calls = append(f.calls, nil)
	}
	if f.calls[number] == nil {
		f.calls[number] = &finiteCall{number: number}
		f.met = append(f.met, f.calls[number])
	}
	return f.calls[number]
}

func (f *finite) unknownOf(c *finiteCall, v value.Value) int {
	f.Budget.Charge(50 + v.Cost())
	id, isNew := c.outcomes.Of(v)
	if isNew {
		for _, caller := range c.callers {
			f.trials = append(f.trials, trial{caller, len(f.unknowns)})
		}
		c.unknowns, f.unknowns = append(c.unknowns, len(f.unknowns)), append(f.unknowns, outcome{c, v})
	}
	return c.unknowns[id]
}

// try finds a column. It fails on what no finite solution can have.
func (f *finite) try(t trial) bool {
	tried := f.unknowns[t.unknown]
	run := func(result *dist.Dist) *dist.Dist {
		return f.Run(t.caller.number, func(number int) *dist.Dist {
			if number == tried.call.number {
				return result
			}
			return waiting
		})
	}
	certain := dist.Constant(tried.value)
	settled := run(certain)
	for _, e := range settled.Open() {
		if !isWaiting(e.Outcome) {
			return false
		}
	}
	// Most bodies that are not linear show it at once.
	if len(t.caller.columns) == 0 && !f.isMidway(run(halfWaiting(f.Budget, certain)), t.caller.alone, settled) {
		return false
	}
	for v := range settled.Settled() {
		f.unknownOf(t.caller, v)
	}
	t.caller.columns = append(t.caller.columns, column{t.unknown, settled})
	return true
}

func (f *finite) isMidway(d, x, y *dist.Dist) bool {
	mixer := dist.NewMixer(f.Budget)
	mixer.Add(one, x)
	mixer.Add(one, y)
	return sameSettled(f.Budget, d, mixer.Dist(false))
}

// solve returns nil unless the chances of each call add up to 1.
func (f *finite) solve() []*dist.Dist {
	if len(f.unknowns) == 0 {
		return nil
	}
	equations := make([]linear.Equation, len(f.unknowns))
	for _, c := range f.met {
		total := c.alone.Total()
		for _, col := range c.columns {
			total = lcm(f.Budget, total, col.settled.Total())
		}
		each := func(d *dist.Dist, use func(e *linear.Equation, weight *big.Int)) {
			share := new(big.Int).Quo(total, d.Total())
			for v, weight := range d.Settled() {
				use(&equations[f.unknownOf(c, v)], new(big.Int).Mul(weight, share))
			}
		}
		for _, unknown := range c.unknowns {
			equations[unknown].Factor(unknown).Set(total)
		}
		each(c.alone, func(e *linear.Equation, weight *big.Int) { e.Constant.Set(weight) })
		for _, col := range c.columns {
			each(col.settled, func(e *linear.Equation, weight *big.Int) { e.Factor(col.unknown).Sub(e.Factor(col.unknown), weight) })
			each(c.alone, func(e *linear.Equation, weight *big.Int) { e.Factor(col.unknown).Add(e.Factor(col.unknown), weight) })
		}
	}
	chances, whole, ok := linear.Solve(f.Budget, equations)
	if !ok {
		return nil
	}
	tables := make([]*dist.Dist, len(f.calls))
	for _, c := range f.met {
		table, sum := dist.NewBuilder(f.Budget), new(big.Int)
		for id, unknown := range c.unknowns {
			if chances[unknown].Sign() < 0 {
				return nil
			}
			table.Add(c.outcomes.Values[id], &chances[unknown])
			sum.Add(sum, &chances[unknown])
		}
		if sum.Cmp(whole) != 0 {
			return nil
		}
		tables[c.number] = table.Dist().Reduced(f.Budget)
	}
	return tables
}

func (f *finite) fits(tables []*dist.Dist) bool {
	halves := make([]*dist.Dist, len(tables))
	for _, c := range f.met {
		halves[c.number] = halfWaiting(f.Budget, tables[c.number])
	}
	for _, c := range f.met {
		got := f.Run(c.number, func(number int) *dist.Dist { return orWaiting(halves, number) })
		if !f.isMidway(got, c.alone, tables[c.number]) {
			return false
		}
	}
	return true
}

func orWaiting(tables []*dist.Dist, call int) *dist.Dist {
	if call >= len(tables) || tables[call] == nil {
		return waiting
	}
	return tables[call]
}
