package recursion

import (
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/games"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Most links add a small positive integer. The chance that a call comes to t then follows from the chances of
// lesser totals, so one pass upwards gives the tables of all the calls, as the series of a generating function would.
// A total has passed through only so many links, which gives a denominator at which every division is exact.

// series is a group in which every link adds a positive integer, and the stops are close integers.
type series struct {
	budget *budget.Budget
	calls  []seriesCall

	lo, hi, tail    int64 // of the stops: the least and greatest outcomes, and where the first tail begins
	least, greatest int64 // of the shifts
}

type seriesCall struct {
	stop              *dist.Dist // nil if it has none
	stopWeight, total *big.Int
	links             []link
}

// asSeries returns nil unless the group is of this kind, once the links that add nothing are taken out.
func (a *added) asSeries(b *budget.Budget) *series {
	const small, sparsest = 1 << 30, 64
	s := &series{budget: b, lo: small, hi: -small, tail: math.MaxInt64, least: small}
	size, addedTail := int64(0), int64(small)
	for call, links := range a.links {
		for _, l := range links {
			if start, isTail := startOfTail(l.shift); isTail && start > 0 && l.scale == value.Int(1) {
				addedTail = min(addedTail, start)
				continue
			}
			size++
			shift, isSmall := l.shift.Int64()
			if l.scale != value.Int(1) || !isSmall || shift < 0 || shift > small {
				return nil
			}
			if shift > 0 {
				s.least, s.greatest = min(s.least, shift), max(s.greatest, shift)
			}
		}
		if a.stops[call] == nil {
			continue
		}
		for v := range a.stops[call].Totals(b).All() {
			b.Charge(20)
			size++
			if n, isSmall := v.Int64(); isSmall && -small < n && n < small {
				s.lo, s.hi = min(s.lo, n), max(s.hi, n)
			} else if start, isTail := startOfTail(v); isTail {
				s.tail = min(s.tail, start)
			} else {
				return nil
			}
		}
	}
	s.tail = min(s.tail, s.lo+addedTail)
	if s.greatest == 0 || s.tail <= s.lo || s.lo > s.hi || max(s.hi-s.lo, s.greatest) > sparsest*size {
		return nil
	}
	for call := range a.links {
		s.calls = append(s.calls, a.withoutZeros(b, call))
	}
	return s
}

func startOfTail(v value.Value) (int64, bool) {
	if v.Kind() != value.OpenKind || !v.IsWhole() || v.Doubt() != (value.Doubt{}) || v.Span().Lo == nil || v.Span().Hi != nil {
		return 0, false
	}
	return value.Rat(v.Span().Lo).Int64()
}

// withoutZeros plays a call out until it stops or adds something. In that game a call is a state from 0 up, and an exit is one below.
func (a *added) withoutZeros(b *budget.Budget, from int) seriesCall {
	type exit struct {
		link
		stop *dist.Dist
	}
	var exits []exit
	leave := func(e exit) value.Value {
		exits = append(exits, e)
		return value.Int(-int64(len(exits)))
	}
	ends := games.Solve(b, dist.Constant(value.Int(int64(from))), games.Rules{
		Done: func(state value.Value) value.Value { return value.Compare(value.Less, state, value.Int(0)) },
		Step: func(state value.Value) *dist.Dist {
			call, _ := state.Int64()
			next := dist.NewBuilder(b)
			if a.stops[call] != nil {
				next.Add(leave(exit{stop: a.stops[call]}), a.stopWeights[call])
			}
			for _, l := range a.links[call] {
				if l.shift == value.Int(0) {
					next.Add(value.Int(int64(l.call)), l.weight)
				} else {
					next.Add(leave(exit{link: l}), l.weight)
				}
			}
			return next.Dist()
		},
	}).Reduced(b)
	c, stops := seriesCall{stopWeight: new(big.Int), total: ends.Total()}, dist.NewMixer(b)
	for state, weight := range ends.Settled() {
		n, _ := state.Int64()
		if e := exits[-n-1]; e.stop == nil {
			c.links = append(c.links, link{e.call, e.affine, weight})
		} else {
			stops.Add(weight, e.stop.Totals(b))
			c.stopWeight.Add(c.stopWeight, weight)
		}
	}
	if c.stopWeight.Sign() > 0 {
		c.stop = stops.Dist(false)
	}
	return c
}

// tables returns the roll of every call.
func (s *series) tables(depth int) []*dist.Dist {
	for reach := firstReach(depth); ; {
		end := min(s.hi+int64(reach)*s.greatest+1, s.tail)
		tables, halvings := s.below(end), math.Inf(1)
		for _, d := range tables {
			halvings = min(halvings, value.Log2(d.Total())-value.Log2(d.OpenWeight()))
		}
		next, more := nextReach(reach, halvings, depth)
		if !more || end == s.tail {
			return tables
		}
		reach = next
	}
}

// below returns the tables with every total from end on left to the tail.
func (s *series) below(end int64) []*dist.Dist {
	b, ofLinks, ofStops := s.budget, one, one
	for _, c := range s.calls {
		ofLinks = lcm(b, ofLinks, c.total)
		if c.stop != nil {
			ofStops = lcm(b, ofStops, c.stop.Total())
		}
	}
	budget.Outcomes(float64(end - s.lo))
	length := int(end - s.lo)
	value.CheckPower(ofLinks, length/int(s.least)+1)
	total := poly.Pow(ofLinks, length/int(s.least)+1)
	total.Mul(total, ofStops)
	b.Reserve(float64(length) * float64(len(s.calls)) * float64(poly.CoefficientSize+total.BitLen()/8))

	weights := make([]poly.Poly, len(s.calls))
	for i, c := range s.calls {
		weights[i] = make(poly.Poly, length)
		if c.stop == nil {
			continue
		}
		share := new(big.Int).Quo(total, c.stop.Total())
		share.Mul(share, c.stopWeight)
		for v, weight := range c.stop.Settled() {
			if n, _ := v.Int64(); n < end {
				b.Charge(poly.MulCost(weight, share))
				poly.AddMul(&weights[i][n-s.lo], weight, share)
			}
		}
	}
	for t := range int64(length) {
		for i, c := range s.calls {
			b.Charge((len(c.links) + 4) * poly.MulCost(total, c.total))
			for _, l := range c.links {
				if shift, settled := l.shift.Int64(); settled && shift <= t {
					poly.AddMul(&weights[i][t], &weights[l.call][t-shift], l.weight)
				}
			}
			weights[i][t].Quo(&weights[i][t], c.total)
		}
	}
	tables := make([]*dist.Dist, len(s.calls))
	for i := range tables {
		tables[i] = dist.FromPoly(s.lo, 1, weights[i], total, value.AtLeast(end))
	}
	return tables
}
