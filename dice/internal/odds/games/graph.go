// Package games plays a step over and over: so many times, or until the game is done.
package games

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Rules are the moves of a game. Each is asked once per state.
type Rules struct {
	Step func(state value.Value) *dist.Dist
	// Done returns true, false, or an open value if the state is too open to tell. Nil means never.
	Done func(state value.Value) value.Value
	// Attempt runs work that tries the rules on states that may not occur, and reports whether it was quick and no mistake.
	Attempt func(work func()) bool
}

// graph is the states met so far and the steps between them.
type graph struct {
	budget   *budget.Budget
	rules    Rules
	index    value.Index
	states   []state
	start    state
	explored int  // every state before this has been expanded
	bulk     int  // the cost of the states themselves
	offTrack bool // some state is not a small integer
	rows     map[*dist.Dist]*row
	parts    [][]int // nil until asked for
}

type state struct {
	*row // nil until expanded, and for ever if the game is over
	over bool
	// unknown is open if it could not be told whether the game is over.
	unknown value.Value
}

// row is where a step can lead. States with the same row have the same future.
type row struct {
	edges []edge
	total *big.Int
}

type edge struct {
	to     int
	weight *big.Int
}

func newGraph(b *budget.Budget, start *dist.Dist, rules Rules) *graph {
	g := &graph{budget: b, rules: rules, rows: map[*dist.Dist]*row{}}
	g.start.row = g.rowOf(start)
	return g
}

func (g *graph) rowOf(d *dist.Dist) *row {
	if known := g.rows[d]; known != nil {
		return known
	}
	r := &row{total: d.Total(), edges: make([]edge, 0, d.Size())}
	for v, weight := range d.All() {
		g.budget.Charge(40 + v.Cost())
		id, isNew := g.index.Of(v)
		if isNew {
			budget.Outcomes(float64(id))
			g.states, g.bulk = append(g.states, g.judge(v)), g.bulk+v.Cost()
			g.offTrack = g.offTrack || v.Kind() != value.IntKind
		}
		r.edges = append(r.edges, edge{id, weight})
	}
	// Steps that ignore the state give the same distribution again. Keeping all would hold their outcomes twice.
	if len(r.edges) > 32 && len(g.rows) < 1000 {
		g.rows[d] = r
	}
	return r
}

func (g *graph) judge(v value.Value) state {
	if g.rules.Done == nil {
		return state{}
	}
	done := g.rules.Done(v)
	if done.IsOpen() {
		return state{over: true, unknown: value.Unknown(done.Doubt())}
	}
	return state{over: done.IsTrue()}
}

// row returns the steps from a state that is not over.
func (g *graph) row(id int) *row {
	if g.states[id].row == nil {
		r := g.rowOf(g.rules.Step(g.index.Values[id]))
		g.states[id].row = r
	}
	return g.states[id].row
}

// explore reports whether there are at most that many states, and if so expands them all.
func (g *graph) explore(limit int) bool {
	for ; len(g.states) <= limit && g.bulk/1000 <= limit; g.explored++ {
		if g.explored == len(g.states) {
			return true
		}
		if !g.states[g.explored].over {
			g.row(g.explored)
		}
	}
	return false
}

// components returns the strongly connected parts of the live states that the start
// can reach, each before any that it leads to. It is Tarjan's algorithm, without recursion.
func (g *graph) components() [][]int {
	if g.parts != nil {
		return g.parts
	}
	type frame struct{ id, edge int }
	const finished = 1 << 30
	order, low := make([]int, len(g.states)), make([]int, len(g.states))
	var parts [][]int
	var open []int
	var path []frame
	count := 0
	enter := func(id int) {
		count++
		order[id], low[id] = count, count
		open, path = append(open, id), append(path, frame{id, 0})
	}
	for _, root := range g.start.edges {
		if order[root.to] == 0 && !g.states[root.to].over {
			enter(root.to)
		}
		for len(path) > 0 {
			g.budget.Charge(10)
			top := &path[len(path)-1]
			if edges := g.states[top.id].edges; top.edge < len(edges) {
				if to := edges[top.edge].to; g.states[to].over {
					top.edge++
				} else if order[to] == 0 {
					enter(to)
				} else {
					low[top.id] = min(low[top.id], low[to])
					top.edge++
				}
				continue
			}
			id := top.id
			path = path[:len(path)-1]
			if low[id] == order[id] {
				at := len(open) - 1
				for open[at] != id {
					at--
				}
				part := append([]int(nil), open[at:]...)
				for _, member := range part {
					low[member] = finished
				}
				parts, open = append(parts, part), open[:at]
			}
		}
	}
	slices.Reverse(parts)
	g.parts = parts
	return parts
}
