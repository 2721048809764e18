package games

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// ending proves that a game ends, and how soon.
type ending struct {
	*outline
	length growth.Bound
	drift  // zero if the outline ends by itself
}

// drift is a counter that heads for a place where the game is done.
type drift struct {
	counter int     // among those of the outline
	away    int64   // the sign of a step away from that place
	tilt    float64 // by which that is weighted
}

// Measure bounds the number of steps of a game, and its last state.
func Measure(b *budget.Budget, start *dist.Dist, rules Rules) (length growth.Bound, end growth.Size) {
	g := newGraph(b, start, rules)
	g.explore(firstLook)
	e := g.proveEnding()
	if e == nil {
		return growth.None, growth.Unknown
	}
	return e.length, e.lastState()
}

// proveEnding returns nil if it cannot. The first states have been explored.
func (g *graph) proveEnding() *ending {
	var all, idle []int
	if g.explored < len(g.states) {
		all, idle = g.findCounters()
	}
	if len(all) > len(idle) {
		if e := g.outline(all).byDrift(); e != nil {
			return e
		}
	}
	if o := g.outline(idle); o != nil {
		if length := o.lengthBound(drift{}, 0); length.IsKnown() {
			return &ending{outline: o, length: length}
		}
	}
	return nil
}

// lengthBound weights each move by e^(tilt·shift), and finds a number of steps over which the weight of the games that go on
// shrinks, from any state. A game that goes on is at most distance nearer its end than at the start, so Markov's inequality bounds its chance.
func (o *outline) lengthBound(d drift, distance float64) growth.Bound {
	const mostWork = 3e7
	weights := make([][]float64, len(o.moves))
	for id, moves := range o.moves {
		for _, m := range moves {
			weight := m.chance
			if d.tilt > 0 {
				weight *= math.Exp(d.tilt*farthest(m.shifts[d.counter], d.away) + 1e-12)
			}
			weights[id] = append(weights[id], weight)
		}
	}
	best, now, next := growth.None, slices.Repeat([]float64{1}, len(o.moves)), make([]float64, len(o.moves))
	for steps := 1.0; steps < min(mostWork/float64(o.edges+1), 1e5); steps++ {
		o.game.budget.Charge(3 * o.edges)
		for id, moves := range o.moves {
			next[id] = 0
			for i, m := range moves {
				if o.moves[m.to] != nil {
					next[id] += weights[id][i] * now[m.to]
				}
			}
		}
		now, next = next, now
		switch most := slices.Max(now); {
		case most == 0 && d.tilt == 0:
			return growth.AtMost(steps)
		case most < 1:
			rate := -math.Log(max(most, 1e-200)) / steps
			best = growth.Geometric(steps+d.tilt*distance/rate, 1/rate)
			if most < 1e-6 && (d.tilt > 0 || steps > float64(len(o.moves)) || most < 1e-100) {
				return best
			}
		case !(most < 1e100):
			return best
		}
	}
	return best
}

// farthest returns how far a number can lie in a direction.
func farthest(v value.Value, direction int64) float64 {
	end := value.Mul(v, value.Int(direction)).Span().Hi
	if end == nil {
		return math.Inf(1)
	}
	x, _ := end.Float64()
	return x
}

// byDrift accepts a nil outline.
func (o *outline) byDrift() (best *ending) {
	for counter := 0; o != nil && counter < len(o.counters); counter++ {
		for _, away := range []int64{1, -1} {
			distance, longest, ok := o.barrier(drift{counter: counter, away: away})
			for tilt := 2 / longest; ok && tilt > 1e-4/longest; tilt /= 2 {
				d := drift{counter, away, tilt}
				if length := o.lengthBound(d, distance); length.IsKnown() && (best == nil || best.length.Lesser(length) == length) {
					best = &ending{o, length, d}
				}
			}
		}
	}
	return best
}

// barrier finds a place that a counter cannot pass while the game goes on. It returns how far that is from the start, and the longest step away.
func (o *outline) barrier(d drift) (distance, longest float64, ok bool) {
	g, place := o.game, o.counters[d.counter]
	nearest, start, stride, isWhole := math.Inf(1), math.Inf(-1), 0.0, true
	for _, e := range g.start.edges {
		v := numberAt(g.index.Values[e.to], place)
		nearest, start, isWhole = min(nearest, -farthest(v, -d.away)), max(start, farthest(v, d.away)), isWhole && v.IsWhole()
	}
	var stops value.Index
	areStopped := true // every move towards the end
	for _, moves := range o.moves {
		for _, m := range moves {
			shift := m.shifts[d.counter]
			isStopped := false
			for _, stop := range m.stops[d.counter] {
				if _, isNew := stops.Of(stop.at); isNew && (stop.at.IsOpen() || !o.isDoneAt(place, stop.at)) {
					return 0, 0, false
				}
				isStopped = isStopped || stop.isFloor == (d.away > 0)
			}
			areStopped = areStopped && (isStopped || farthest(shift, -d.away) <= 0)
			longest, stride, isWhole = max(longest, farthest(shift, d.away)), max(stride, farthest(shift, -d.away)), isWhole && shift.IsWhole()
		}
	}
	tried := map[float64]bool{}
	for id, s := range g.states {
		end := numberAt(g.index.Values[id], place)
		if !s.over || !end.IsExact() || farthest(end, d.away) > nearest || tried[farthest(end, d.away)] || len(tried) == 20 {
			continue
		}
		tried[farthest(end, d.away)] = true
		beyond := value.Mul(value.Open(value.Span{Hi: value.Mul(end, value.Int(d.away)).Rat(), Whole: isWhole}), value.Int(d.away))
		ok = areStopped && len(stops.Values) == 1 && stops.Values[0] == end || o.isDoneAt(place, beyond)
		if !ok && isWhole && stride < 64 { // a stretch that no step can clear
			ok = true
			for i := int64(0); ok && i < int64(stride); i++ {
				ok = o.isDoneAt(place, value.Sub(end, value.Int(i*d.away)))
			}
		}
		if ok {
			return start - farthest(end, d.away), max(longest, min(stride, 1)), stride > 0 && start+longest < math.Inf(1)
		}
	}
	return 0, 0, false
}

// isDoneAt reports whether the game is done in every state with that number at a place.
func (o *outline) isDoneAt(place int, number value.Value) bool {
	return o.game.rules.Attempt(func() {
		for _, state := range o.states.Values {
			if !o.game.rules.Done(withNumber(state, place, number)).IsTrue() {
				panic(new(*notCounted))
			}
		}
	})
}

// lastState covers every state of the outline, with each counter at its start plus its longest move at each step.
func (e *ending) lastState() (all growth.Size) {
	counters := make([]growth.Size, len(e.counters))
	for i, place := range e.counters {
		var first, shift growth.Size
		for _, edge := range e.game.start.edges {
			first = first.Or(growth.Of(numberAt(e.game.index.Values[edge.to], place)))
		}
		for _, moves := range e.moves {
			for _, m := range moves {
				shift = shift.Or(growth.Of(m.shifts[i]))
				for _, stop := range m.stops[i] {
					first = first.Or(growth.Of(stop.at))
				}
			}
		}
		counters[i] = first.Plus(shift.Repeated(e.length))
	}
	var sizeOf func(v value.Value) growth.Size
	sizeOf = func(v value.Value) growth.Size {
		if !v.IsOpen() || v.Kind() == value.PoolKind {
			return growth.Of(v)
		}
		if at := slices.IndexFunc(e.counters, func(place int) bool { return v.Identical(value.Placeholder(place)) }); at >= 0 {
			return counters[at]
		}
		return growth.OfEach(v, sizeOf)
	}
	all = sizeOf(e.states.Values[0])
	for _, state := range e.states.Values[1:] {
		e.game.budget.Charge(100 * state.Cost())
		all = all.Or(sizeOf(state))
	}
	return all
}

// cutGame returns the game up to where a drifting counter strays with a chance of about 2^-depth, or nil if that is not finite.
func (e *ending) cutGame(depth int) *Game {
	g, rules := e.game, e.game.rules
	place, limit := e.counters[e.counter], math.Inf(-1)
	for _, edge := range g.start.edges {
		limit = max(limit, farthest(numberAt(g.index.Values[edge.to], place), e.away))
	}
	limit += float64(max(depth, 96)) * math.Ln2 / e.tilt
	rules.Done = func(state value.Value) value.Value {
		verdict := g.rules.Done(state)
		if !verdict.IsOpen() && !verdict.IsTrue() && farthest(numberAt(state, place), e.away) > limit {
			return value.Undecided(value.Doubt{Vague: true})
		}
		return verdict
	}
	start := dist.NewBuilder(g.budget)
	for _, edge := range g.start.edges {
		start.Add(g.index.Values[edge.to], edge.weight)
	}
	cut := newGraph(g.budget, start.Dist(), rules)
	if !cut.explore(longLook) {
		return nil
	}
	game := cut.finiteGame()
	game.lengthBound = &e.length
	return game
}
