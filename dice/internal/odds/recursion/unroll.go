package recursion

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/games"
)

// Playing out a call that is added to is a game, whose state is the call under way and what will be done to its result.
// Cut off where that has grown past a reach, the game is finite, and is solved as until is. The cut goes by the amount and not
// by the number of calls, so where links only add, every total below the reach is exact and the rest is one tail.

// unrolling is that game. State 2i is at position i, and state 2i+1 has stopped there.
type unrolling struct {
	*added
	budget    *budget.Budget
	reach     int         // in doublings of the scale, and in units of the shift
	unit      value.Value // the greatest shift of a link
	index     value.Index
	positions []position
	met       []int // by call: how many positions it has
}

type position struct {
	call int
	affine
	cut bool
}

// table returns the roll of one call.
func (a *added) table(b *budget.Budget, call int) *dist.Dist {
	if a.plain && len(a.links) == 1 {
		return a.stops[0].WithCounted(false)
	}
	if a.byTotal == nil && !a.givesDice[call] {
		if s := a.asSeries(b); s != nil {
			a.byTotal = s.tables(a.depth)
		}
	}
	if a.byTotal != nil && !a.givesDice[call] {
		return a.byTotal[call].Reduced(b)
	}
	for _, links := range a.links {
		if slices.ContainsFunc(links, func(l link) bool { return l.shift.IsOpen() }) {
			return a.followed(b, call)
		}
	}
	return a.unrolled(b, call)
}

func (a *added) unrolled(b *budget.Budget, call int) *dist.Dist {
	reach := firstReach(a.depth)
	isTwoSided := !a.plain && a.isTwoSided(b)
	if isTwoSided {
		reach = 0
	}
	for {
		u := a.newUnrolling(b, reach)
		ends := games.Solve(b, dist.Constant(u.stateOf(call, unchanged)), games.Rules{Step: u.step, Done: u.done})
		cut := new(big.Int)
		for state, weight := range ends.Settled() {
			if _, stopped := u.at(state); !stopped {
				cut.Add(cut, weight)
			}
		}
		next, more := nextReach(reach, value.Log2(ends.Total())-value.Log2(cut), a.depth)
		switch {
		case cut.Sign() > 0 && isTwoSided:
			return a.followed(b, call)
		case cut.Sign() == 0 || !more:
			return u.roll(ends)
		}
		reach = next
	}
}

func firstReach(depth int) int { return depth / 4 }

// nextReach returns a reach that should leave about 2^-depth, given how often this one has halved what is left, unless it will do.
// As in steps, depth also bounds it, so that a question about the first few returns does not have to wait out a rare event.
func nextReach(reach int, halvings float64, depth int) (next int, more bool) {
	side := min(depth, 1<<10)
	farthest := side * side * side / 4
	growth := min(max(1.05*float64(depth)/halvings, 1.25), 8)
	return int(min(float64(reach)*growth+1, float64(farthest))), halvings < float64(depth) && reach < farthest
}

// isTwoSided reports whether the outcomes may go on both ways, so that no cut would make any of them exact.
func (a *added) isTwoSided(b *budget.Budget) bool {
	span := a.newUnrolling(b, 0).hull().Span()
	return span.Lo == nil && span.Hi == nil
}

// followed returns the roll of one call approximately, which takes no elimination.
func (a *added) followed(b *budget.Budget, call int) *dist.Dist {
	g := Group{Budget: b, Depth: a.depth, Run: func(call int, assume func(int) *dist.Dist) *dist.Dist { return a.body(b, call, assume) }}
	tables, _ := g.follow(call, false)
	return tables[call]
}

func (a *added) newUnrolling(b *budget.Budget, reach int) *unrolling {
	u := &unrolling{added: a, budget: b, reach: reach, met: make([]int, len(a.links))}
	for _, links := range a.links {
		for _, l := range links {
			b.Charge(l.shift.Cost())
			u.unit = value.Max(u.unit, value.Abs(l.shift))
		}
	}
	return u
}

func (u *unrolling) stateOf(call int, f affine) value.Value {
	u.budget.Charge(300 + 4*(f.scale.Cost()+f.shift.Cost()))
	id, isNew := u.index.Of(value.List([]value.Value{value.Int(int64(call)), f.scale, f.shift, value.Bool(f.isSum)}))
	if isNew {
		// A game with an end to its positions has at most three for each call: unchanged, and a sum of each sign. It is never cut.
		u.met[call]++
		u.positions = append(u.positions, position{call, f, u.met[call] > 3 && u.isBeyond(f)})
	}
	return value.Int(2 * int64(id))
}

func (u *unrolling) isBeyond(f affine) bool {
	scale := f.scale.Rat()
	if max(scale.Num().BitLen(), scale.Denom().BitLen()) > u.reach {
		return true
	}
	limit := value.Mul(value.Mul(u.unit, value.Int(int64(u.reach))), value.Abs(f.scale))
	return value.Order(value.Abs(f.shift), limit) > 0
}

func (u *unrolling) at(state value.Value) (p position, stopped bool) {
	n, _ := state.Int64()
	return u.positions[n/2], n%2 == 1
}

func (u *unrolling) done(state value.Value) value.Value {
	p, stopped := u.at(state)
	return value.Bool(stopped || p.cut)
}

func (u *unrolling) step(state value.Value) *dist.Dist {
	p, _ := u.at(state)
	next := dist.NewBuilder(u.budget)
	if u.stops[p.call] != nil {
		next.Add(value.Add(state, value.Int(1)), u.stopWeights[p.call])
	}
	for _, l := range u.links[p.call] {
		next.Add(u.stateOf(l.call, p.after(l.affine)), l.weight)
	}
	return next.Dist()
}

// roll turns the ends of the game into outcomes. All shifts of one stop at one scale are added to it at once.
func (u *unrolling) roll(ends *dist.Dist) *dist.Dist {
	var sources value.Index // of a call, a scale and isSum
	var shifts []*dist.Builder
	mixer, anything := dist.NewMixer(u.budget), value.Value{}
	for state, weight := range ends.Settled() {
		p, stopped := u.at(state)
		if !stopped {
			if !anything.IsOpen() {
				anything = u.hull()
			}
			mixer.AddValue(weight, p.of(anything))
			continue
		}
		source, isNew := sources.Of(value.List([]value.Value{value.Int(int64(p.call)), p.scale, value.Bool(p.isSum)}))
		if isNew {
			shifts = append(shifts, dist.NewBuilder(u.budget))
		}
		shifts[source].Add(p.shift, weight)
	}
	for i, source := range sources.Values {
		call, _ := source.Items()[0].Int64()
		scaled := affine{scale: source.Items()[1], isSum: source.Items()[2].IsTrue()}
		shift, stop := shifts[i].Dist(), scaled.onRoll(u.budget, u.stops[call])
		if scaled.isSum {
			stop = dist.Sum(u.budget, dist.Term{Dist: stop, N: 1}, dist.Term{Dist: shift.Reduced(u.budget), N: 1})
		}
		mixer.Add(shift.Total(), stop)
	}
	d := mixer.Dist(false)
	if len(d.Open()) == 0 || u.plain {
		return d
	}
	return d.BelowTail(u.budget).Reduced(u.budget)
}

// hull returns an open value that covers every outcome of every call: that
// of the stops, without its bound on each side where a link leads past it.
func (u *unrolling) hull() value.Value {
	var hull value.Value
	first := true
	for _, stop := range u.stops {
		if stop != nil && first {
			hull, first = stop.Totals(u.budget).Hull(), false
		} else if stop != nil {
			hull = value.Hull(hull, stop.Totals(u.budget).Hull())
		}
	}
	span := hull.Span()
	for range 2 { // a link that changes the sign carries one side to the other
		for _, links := range u.links {
			for _, l := range links {
				u.budget.Charge(3000)
				image := l.of(value.Open(span)).Span()
				if image.Lo == nil || span.Lo != nil && image.Lo.Cmp(span.Lo) < 0 {
					span.Lo = nil
				}
				if image.Hi == nil || span.Hi != nil && image.Hi.Cmp(span.Hi) > 0 {
					span.Hi = nil
				}
				span.Whole = span.Whole && image.Whole
			}
		}
	}
	if span.Shape == value.YesNo {
		span.Shape = value.Numeric
	}
	if span.Lo != nil && span.Hi != nil && span.Lo.Cmp(span.Hi) == 0 {
		span.Hi = nil // every link leaves the one stop as it is, and any open value covers that
	}
	return value.Open(span)
}
