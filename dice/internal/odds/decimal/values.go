package decimal

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Solve returns the mean outcome of a node, after expanding all that it leads to.
func (g *Graph) Solve(root Node) Ball {
	if int(root) < len(g.search.marks) && g.search.marks[root] == done {
		return g.values[root]
	}
	g.search.eachPart(g, root, g.opened, func(part []Node, isCycle bool) {
		if missing := len(g.nodes) - len(g.values); missing > 0 {
			g.values = Grown(g.budget, g.values, missing)
		}
		if !isCycle {
			g.values[part[0]] = g.valueOf(part[0])
			return
		}
		g.system.gather(g, part, g.search.marks, g.values)
		for i, x := range g.system.solve() {
			g.values[part[i]] = x
		}
	})
	return g.values[root]
}

// Explore expands all that a node leads to, and nothing else.
func (g *Graph) Explore(root Node) { new(search).eachPart(g, root, g.opened, func([]Node, bool) {}) }

func (g *Graph) opened(n Node) []Node {
	g.Open(n)
	r, targets := g.RuleOf(n)
	if r.Kind == busy {
		panic(Unsolved) // it would depend on its own value
	}
	return targets
}

// valueOf is for a node whose targets have their values.
func (g *Graph) valueOf(n Node) Ball {
	r, targets := g.RuleOf(n)
	switch {
	case r.Kind == outcome:
		return BallOf(g.outcomes[g.nodes[n].first])
	case r.Kind.sense() != 0:
		return best(r.Kind.sense(), targets, g.values)
	}
	// What is certain stays exact, so that two sure wins are known to tie.
	first := g.values[targets[0]]
	if r.Kind != Sum && (len(targets) == 1 || first.Radius == 0 && !slices.ContainsFunc(targets, func(t Node) bool { return g.values[t] != first })) {
		return first
	}
	sum, _ := weighted(r, r.Factors, targets, g.values)
	return sum
}

// Certain returns the outcome that a node only stands for, if there is one.
func (g *Graph) Certain(n Node) (v value.Value, ok bool) {
	for range len(g.nodes) {
		if g.nodes[n].rule != Same {
			break
		}
		n = g.targets[g.nodes[n].first]
	}
	if g.nodes[n].rule != RuleID(outcome) {
		return v, false
	}
	return g.outcomes[g.nodes[n].first], true
}
