package recursion

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// added is a group of rolls, each of which either stops or goes on to one call, whose result it scales and shifts.
type added struct {
	group *Group // nil once solved, since answers outlive it
	depth int
	links [][]link     // by call
	stops []*dist.Dist // what each call comes to if it makes no other; nil if it always does
	plain bool         // every link returns its call's result as it is
	// stopWeights and the weights of the links are each call's shares, in lowest terms.
	stopWeights []*big.Int

	givesDice []bool       // by call
	byTotal   []*dist.Dist // the tables, once series has made them
}

type link struct {
	call int
	affine
	weight *big.Int
}

// affine is scale·x + shift.
type affine struct {
	scale, shift value.Value
	isSum        bool // unless it is, x is left as it is, and may be dice, true or anything else
}

var unchanged = affine{scale: value.Int(1)}

func (a affine) of(x value.Value) value.Value { return value.Add(value.Mul(a.scale, x), a.shift) }

// after returns the map that applies inner first.
func (a affine) after(inner affine) affine {
	return affine{value.Mul(a.scale, inner.scale), a.of(inner.shift), a.isSum || inner.isSum}
}

func (a affine) onRoll(b *budget.Budget, d *dist.Dist) *dist.Dist {
	if !a.isSum {
		return d
	}
	return dist.Affine(b, d.Totals(b), a.scale, a.shift)
}

// asAdded returns nil unless the group is of this kind.
func (g *Group) asAdded() *added {
	n := len(g.Bodies)
	a := &added{group: g, depth: g.Depth, links: make([][]link, n), stops: make([]*dist.Dist, n), stopWeights: make([]*big.Int, n), plain: true}
	for call, body := range g.Bodies {
		common := new(big.Int).Set(body.Total())
		for _, e := range body.Open() {
			if !isWaiting(e.Outcome) {
				continue
			}
			l, ok := linkOf(e.Outcome)
			if !ok {
				return nil
			}
			g.Budget.Charge(500 + 20*len(common.Bits()))
			l.call, l.weight = l.call-g.First, e.Weight
			a.links[call], a.plain = append(a.links[call], l), a.plain && !l.isSum
			common.GCD(nil, nil, common, e.Weight)
		}
		for i, l := range a.links[call] {
			a.links[call][i].weight = new(big.Int).Quo(l.weight, common)
		}
		if stop := body.WithoutFormulas(); stop != nil {
			a.stops[call], a.stopWeights[call] = stop, new(big.Int).Quo(stop.Total(), common)
		}
	}
	if !a.plain && !a.isNumeric() {
		return nil
	}
	return a
}

func (a *added) isNumeric() bool {
	return !slices.ContainsFunc(a.stops, func(stop *dist.Dist) bool { return stop != nil && !stop.Totals(a.group.Budget).IsNumeric() })
}

// linkOf fails unless v is an exact multiple of one call, plus an exact number or a tail.
func linkOf(v value.Value) (link, bool) {
	l := link{affine: unchanged}
	for v.IsFormula() && (v.Operation() == value.Added || v.Operation() == value.Scaled) {
		constant, inner := v.Items()[0], v.Items()[1]
		if constant.IsFormula() {
			constant, inner = inner, constant
		}
		switch {
		case constant.IsFormula() || constant.Kind() == value.ApproxKind:
			return l, false
		case v.Operation() == value.Added:
			l.shift = l.of(constant)
		default:
			l.scale = value.Mul(l.scale, constant)
		}
		v, l.isSum = inner, true
	}
	l.call = v.Call()
	return l, v.IsFormula() && v.Operation() == value.Returned
}

// leadTo returns which calls can come to a stop of some kind, by links of some kind.
func (a *added) leadTo(wanted func(stop *dist.Dist) bool, follows func(link) bool) []bool {
	callers, leads := make([][]int, len(a.links)), make([]bool, len(a.links))
	var found []int
	for call, links := range a.links {
		for _, l := range links {
			if follows(l) {
				callers[l.call] = append(callers[l.call], call)
			}
		}
		if wanted(a.stops[call]) {
			leads[call], found = true, append(found, call)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, caller := range callers[found[i]] {
			if !leads[caller] {
				leads[caller], found = true, append(found, caller)
			}
		}
	}
	return leads
}

// trapped returns a call from which no stop can be reached, or -1.
func (a *added) trapped() int {
	return slices.Index(a.leadTo(func(stop *dist.Dist) bool { return stop != nil }, func(link) bool { return true }), false)
}

// fitsBodies tries the links on a real outcome. A formula is fixed where a roll is not,
// so it does not show that 2d{f()} rolls twice, nor that a pool was added up.
func (a *added) fitsBodies() bool {
	b := a.group.Budget
	var lasts []value.Value
	for _, stop := range a.stops {
		if stop != nil {
			lasts = append(lasts, stop.Last())
		}
	}
	example := slices.MaxFunc(lasts, func(v, w value.Value) int {
		if v.IsOpen() && !w.IsOpen() {
			return -1
		}
		if w.IsOpen() && !v.IsOpen() {
			return 1
		}
		return value.Order(v, w)
	})
	trial := halfWaiting(b, dist.Constant(example))
	assume := func(int) *dist.Dist { return trial }
	for call := range a.links {
		if !sameSettled(b, a.group.Rerun(call, assume), a.body(b, call, assume)) {
			return false
		}
	}
	return true
}

// body is Run, by the links.
func (a *added) body(b *budget.Budget, call int, assume func(call int) *dist.Dist) *dist.Dist {
	mixer := dist.NewMixer(b)
	if a.stops[call] != nil {
		mixer.Add(a.stopWeights[call], a.stops[call])
	}
	for _, l := range a.links[call] {
		mixer.Add(l.weight, l.onRoll(b, assume(l.call)))
	}
	return mixer.Dist(false)
}

func (a *added) solve() Solution {
	deepens := !a.plain || slices.ContainsFunc(a.stops, func(stop *dist.Dist) bool { return stop != nil && len(stop.Open()) > 0 })
	var moments func(call int) dist.Moments
	if deepens && a.isNumeric() {
		moments = a.moments()
	}
	a.group = nil
	a.givesDice = a.leadTo(func(stop *dist.Dist) bool { return stop != nil && stop.HasPools() }, func(l link) bool { return !l.isSum })
	return Solution{
		Has: func(call int) bool { return call < len(a.links) },
		Answer: func(call int) Answer {
			answer := Answer{Deepens: deepens, Table: func(b *budget.Budget) *dist.Dist { return a.table(b, call) }}
			switch {
			case moments == nil:
			case a.givesDice[call]:
				answer.Table = func(b *budget.Budget) *dist.Dist { return a.table(b, call).WithMoments(moments(call)) }
			default:
				answer.Moments = new(moments(call))
			}
			return answer
		},
	}
}
