package games

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// A game has no end to its states if it counts something, or walks along a line. Such a counter is a number in the state
// that a step only adds to, as a placeholder shows. With placeholders for its counters, the game may be finite: its outline.

// outline is that game. Where done depends on a counter, it goes on.
type outline struct {
	game     *graph
	states   value.Index
	counters []int    // their places among the numbers of a state
	moves    [][]move // by state; none if it is done
	edges    int
}

// move is an edge of an outline, and what it adds to each counter.
type move struct {
	state  value.Value
	to     int
	chance float64
	shifts []value.Value
	stops  [][]stop // where it may be put instead
}

// stop is a number that max, or min, keeps a counter from passing.
type stop struct {
	at      value.Value
	isFloor bool
}

// mapNumbers replaces each number of a state, given its place among them. Dice are left as they are.
func mapNumbers(state value.Value, f func(place int, number value.Value) value.Value) value.Value {
	place := -1
	var visit func(v value.Value) value.Value
	visit = func(v value.Value) value.Value {
		if v.IsNumber() {
			place++
			return f(place, v)
		}
		if v.Kind() != value.ListKind && v.Kind() != value.RecordKind {
			return v
		}
		items := make([]value.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = visit(item)
		}
		if v.Kind() == value.ListKind {
			return value.List(items)
		}
		return value.Record(v.Fields(), items)
	}
	return visit(state)
}

func numberAt(state value.Value, place int) (number value.Value) {
	mapNumbers(state, func(at int, v value.Value) value.Value {
		if at == place {
			number = v
		}
		return v
	})
	return number
}

func withNumber(state value.Value, place int, number value.Value) value.Value {
	return mapNumbers(state, func(at int, v value.Value) value.Value {
		if at == place {
			return number
		}
		return v
	})
}

func withPlaceholders(state value.Value, counters []int) value.Value {
	for _, place := range counters {
		state = withNumber(state, place, value.Placeholder(place))
	}
	return state
}

// shiftOf returns what has been added to a placeholder, and the numbers that min or max may put in its place, if that is all that v is.
func shiftOf(v, placeholder value.Value) (shift value.Value, stops []stop, ok bool) {
	for v.IsFormula() && slices.Contains([]value.Operation{value.Added, value.Greatest, value.Least}, v.Operation()) {
		constant, inner := v.Items()[0], v.Items()[1]
		if constant.IsFormula() {
			constant, inner = inner, constant
		}
		if constant.IsFormula() {
			return shift, nil, false
		}
		if v.Operation() == value.Added {
			shift = value.Add(shift, constant)
		} else {
			stops = append(stops, stop{value.Add(shift, constant), v.Operation() == value.Greatest})
		}
		v = inner
	}
	return shift, stops, v.Identical(placeholder)
}

var notCounted = fault.Mistakef("a step does more to this number than add to it")

// movesFrom takes a step from a state with placeholders.
func movesFrom(state value.Value, counters []int, rules Rules) (moves []move) {
	next := rules.Step(state)
	for v, weight := range next.All() {
		m := move{chance: chanceOf(weight, next.Total())}
		for _, place := range counters {
			shift, stops, ok := shiftOf(numberAt(v, place), value.Placeholder(place))
			if !ok {
				panic(new(*notCounted))
			}
			v, m.shifts, m.stops = withNumber(v, place, value.Int(0)), append(m.shifts, shift), append(m.stops, stops)
		}
		if v.Doubt().Circular || v.IsUnknown() {
			panic(new(*notCounted))
		}
		m.state = withPlaceholders(v, counters)
		moves = append(moves, m)
	}
	return moves
}

// chanceOf is never too low.
func chanceOf(weight, total *big.Int) float64 {
	return max(math.Exp2(value.Log2(weight)-value.Log2(total))*(1+1e-10), 1e-300)
}

// findCounters returns the numbers that the first steps only add to, and those of them that done does not look at either.
func (g *graph) findCounters() (all, idle []int) {
	const mostNumbers, mostTried = 32, 20
	numbers := 0
	mapNumbers(g.index.Values[0], func(_ int, v value.Value) value.Value { numbers++; return v })
	for place := range min(numbers, mostNumbers) {
		isIdle, changes := true, false
		isCounter := g.rules.Attempt(func() {
			for id, s := range g.states[:min(len(g.states), mostTried)] {
				if state := withPlaceholders(g.index.Values[id], []int{place}); !s.over {
					moves := movesFrom(state, []int{place}, g.rules)
					changes = changes || slices.ContainsFunc(moves, func(m move) bool { return m.shifts[0] != value.Int(0) || m.stops[0] != nil })
					isIdle = isIdle && !g.rules.Done(state).IsOpen()
				}
			}
		})
		if isCounter && changes {
			all = append(all, place)
		}
		if isCounter && changes && isIdle {
			idle = append(idle, place)
		}
	}
	return all, idle
}

// outline returns nil unless the game is finite but for those counters.
func (g *graph) outline(counters []int) *outline {
	o := &outline{game: g, counters: counters}
	isFinite := g.rules.Attempt(func() {
		for _, e := range g.start.edges {
			o.states.Of(withPlaceholders(g.index.Values[e.to], counters))
		}
		for id := 0; id < len(o.states.Values); id++ {
			state := o.states.Values[id]
			verdict := g.rules.Done(state)
			// An open state that may or may not be done would have to be followed both ways.
			if id > 2*longLook || verdict.IsOpen() && !verdict.Doubt().Circular {
				panic(new(*notCounted))
			}
			var moves []move
			if !verdict.IsTrue() {
				moves = movesFrom(state, counters, g.rules)
			}
			for i := range moves {
				g.budget.Charge(500)
				moves[i].to, _ = o.states.Of(moves[i].state)
			}
			o.moves, o.edges = append(o.moves, moves), o.edges+len(moves)
		}
	})
	if !isFinite {
		return nil
	}
	return o
}
