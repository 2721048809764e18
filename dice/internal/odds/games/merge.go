package games

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// States have the same future if they can be put in classes such that those of one class step
// into each class with the same chance. The game on one state of each class is then the same game.
// One that rerolls most of its dice has a handful of states that way, not hundreds.

// mostRefinements bounds the search for the widest classes, which along a track takes a pass for each square.
const mostRefinements = 12

// classes gives each state the first state of its class.
type classes []int

// mergeAlike returns the game with one state for all those that have the same steps.
func (g *graph) mergeAlike() *graph {
	apart := make(classes, len(g.states))
	for id := range apart {
		apart[id] = id
	}
	return g.merged(g.regroup(apart, make(classes, len(g.states))))
}

// mergeByLength returns a game that lasts as long as g, without regard to how it ends.
// It starts from the live states as one class, and splits classes until their states agree.
func (g *graph) mergeByLength() *graph {
	current := make(classes, len(g.states))
	firstLive := slices.IndexFunc(g.states, func(s state) bool { return !s.over })
	firstDone := slices.IndexFunc(g.states, func(s state) bool { return s.over && !s.unknown.IsOpen() })
	for id, s := range g.states {
		switch {
		case !s.over:
			current[id] = firstLive
		case s.unknown.IsOpen():
			current[id] = id
		default:
			current[id] = firstDone
		}
	}
	for range mostRefinements {
		next := g.regroup(current, current)
		if slices.Equal(next, current) {
			return g.merged(current)
		}
		current = next
	}
	return g
}

// regroup puts live states together that share a class of within and step alike into the classes of targets.
func (g *graph) regroup(targets, within classes) classes {
	type source struct {
		class int
		row   *row
	}
	next := slices.Clone(targets)
	bySteps, bySource := map[string]int{}, map[source]int{}
	var key []byte
	for id, s := range g.states {
		if s.row == nil {
			continue
		}
		if first, known := bySource[source{within[id], s.row}]; known {
			next[id] = first
			continue
		}
		key = binary.AppendUvarint(key[:0], uint64(within[id]))
		for _, e := range g.into(s.row, targets).edges {
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(e.to)), uint64(len(e.weight.Bits())))
			for _, word := range e.weight.Bits() {
				key = binary.AppendUvarint(key, uint64(word))
			}
		}
		g.budget.Charge(100 + 4*len(key))
		first, known := bySteps[string(key)]
		if !known {
			first = id
			bySteps[string(key)] = id
		}
		next[id], bySource[source{within[id], s.row}] = first, first
	}
	return next
}

// merged returns a graph in which only the first state of each class is reached.
func (g *graph) merged(c classes) *graph {
	m := &graph{budget: g.budget, index: g.index, states: slices.Clone(g.states), offTrack: g.offTrack}
	m.start.row = g.into(g.start.row, c)
	for id, s := range g.states {
		m.states[id].row = nil
		if s.row != nil && c[id] == id {
			m.states[id].row = g.into(s.row, c)
		}
	}
	return m
}

// into returns r with one edge to each class, in their order.
func (g *graph) into(r *row, c classes) *row {
	g.budget.Charge(50 * len(r.edges))
	edges := make([]edge, len(r.edges))
	for i, e := range r.edges {
		edges[i] = edge{c[e.to], e.weight}
	}
	slices.SortFunc(edges, func(x, y edge) int { return x.to - y.to })
	joined := &row{edges: edges[:1], total: r.total}
	for _, e := range edges[1:] {
		if last := &joined.edges[len(joined.edges)-1]; last.to == e.to {
			last.weight = new(big.Int).Add(last.weight, e.weight)
		} else {
			joined.edges = append(joined.edges, e)
		}
	}
	if len(joined.edges) < len(edges) && r.total.IsInt64() {
		joined.reduce()
	}
	return joined
}

// reduce puts r over the least total, by which every round lengthens the weights.
func (r *row) reduce() {
	common := new(big.Int).Set(r.total)
	for _, e := range r.edges {
		if common.GCD(nil, nil, common, e.weight).Cmp(one) == 0 {
			return
		}
	}
	r.total = new(big.Int).Quo(r.total, common)
	for i, e := range r.edges {
		r.edges[i].weight = new(big.Int).Quo(e.weight, common)
	}
}
