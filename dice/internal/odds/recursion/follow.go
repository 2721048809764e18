package recursion

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Any body can be run over and over, each time on what the last run gave, starting from calls that have not
// returned. What has settled is then certain, and grows towards the limit. A body that calls twice squares
// its total, so chances are rounded down, and what that takes off counts as not having returned.

// spareBits keeps what rounding takes off far below the chance that is to be left.
const spareBits = 32

// follow returns the table of each call that one leads to, with under 2^-Depth unknown. If the calls may not end, it may fail.
func (g *Group) follow(from int, mayNotEnd bool) ([]*dist.Dist, *Failure) {
	tables, met := append(make([]*dist.Dist, from), waiting), []int{from}
	callees := map[int]int{} // one for each call
	var progress pace
	for returns := 1; ; returns++ {
		known, worst := len(met), math.Inf(-1)
		for _, call := range slices.Backward(met) {
			table, left := g.rounded(g.Run(call, func(callee int) *dist.Dist {
				for len(tables) <= callee {
					tables = append(tables, nil)
				}
				if tables[callee] == nil {
					tables[callee], met = waiting, append(met, callee)
				}
				callees[call] = callee + 1
				return tables[callee]
			}))
			tables[call], worst = table, max(worst, left)
		}
		if len(met) > known {
			progress = pace{start: returns}
			continue
		}
		if worst <= -float64(g.Depth) {
			break
		}
		if mayNotEnd && progress.hasStalled(returns, len(met), worst) {
			failure := &Failure{Reason: Lingering, Cycle: cycleFrom(from, func(call int) int { return callees[call] - 1 }), Returns: returns, Chance: math.Exp2(worst)}
			if worst == 0 {
				failure.Reason = Opaque
			}
			return nil, failure
		}
	}
	for _, call := range met {
		tables[call] = dist.Map(g.Budget, tables[call], func(v value.Value) value.Value {
			if isWaiting(v) {
				return value.Unknown(value.Doubt{Vague: true})
			}
			return v
		})
	}
	return tables, nil
}

// rounded returns d with short weights and one outcome for all that waits, and the logarithm of that one's chance.
func (g *Group) rounded(d *dist.Dist) (*dist.Dist, float64) {
	bits := uint(g.Depth + spareBits)
	isLong, total := uint(d.Total().BitLen()) > bits, d.Total()
	if isLong {
		total = new(big.Int).Lsh(one, bits)
	}
	table, left := dist.NewBuilder(g.Budget), new(big.Int).Set(total)
	var short big.Int
	for v, weight := range d.All() {
		if isWaiting(v) {
			continue
		}
		if isLong {
			g.Budget.Charge(50 + poly.MulCost(total, d.Total()))
			weight = short.Quo(short.Lsh(weight, bits), d.Total())
		}
		if weight.Sign() > 0 {
			table.Add(v, weight)
			left.Sub(left, weight)
		}
	}
	if left.Sign() == 0 {
		return table.Dist(), math.Inf(-1)
	}
	table.Add(value.Circular(), left)
	return table.Dist(), value.Log2(left) - value.Log2(total)
}

// pace watches the logarithm of the chance that is left, each time that the number of returns has doubled.
// If the chance shrinks geometrically, each fall is twice the last. If it has a floor, or only creeps towards 0, it is no more.
type pace struct {
	start      int // the returns before the watch began
	next       int
	last, fall float64
	strikes    int
}

func (p *pace) hasStalled(returns, calls int, left float64) bool {
	returns -= p.start
	if returns < max(p.next, 4+4*calls) {
		return false
	}
	fall := p.last - left
	p.strikes++
	if fall > 1.2*p.fall {
		p.strikes = 0
	}
	p.next, p.last, p.fall = 2*returns, left, fall
	return p.strikes == 3 || fall == 0
}
