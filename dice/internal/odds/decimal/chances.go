package decimal

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// flow pushes chance from a node to the outcomes that it leads to.
type flow struct {
	*Graph
	order
	chances []Ball // by node: what has flowed into it
	places  []int32
}

func (g *Graph) flowFrom(root Node) *flow {
	f := &flow{Graph: g, order: g.orderFrom(root), chances: Grown(g.budget, []Ball(nil), len(g.nodes))}
	f.chances[root].Mid = 1
	return f
}

func (x *Ball) add(y Ball) {
	x.Mid += y.Mid
	x.Radius += y.Radius + float64(Unit*x.Mid)
}

// round takes all chance on until it is at an outcome, at a node that is waiting, or at the end of a round. It gives those to arrive.
func (f *flow) round(arrive func(n Node, kind Kind, chance Ball)) {
	for part, isCycle := range f.forwards {
		if isCycle {
			f.circulate(part)
		}
		for _, n := range part {
			chance := f.chances[n]
			r, targets := f.RuleOf(n)
			f.budget.Charge(10 + 3*len(targets))
			switch {
			case chance == Ball{}:
			case r.Kind > Round:
				panic(Unsolved)
			case r.Kind != Chance:
				arrive(n, r.Kind, chance)
			default:
				f.spread(r, targets, chance, isCycle)
			}
		}
		for _, n := range part {
			if f.chances[n] = (Ball{}); isCycle {
				f.places[n] = 0
			}
		}
	}
}

// spread leaves out the targets in a cycle that has been solved.
func (f *flow) spread(r *Rule, targets []Node, chance Ball, isCycle bool) {
	radius, floor := chance.Radius+float64((Unit+r.Error)*chance.size()), 0.0
	if chance.Mid*r.least < small || r.Slack > 0 {
		floor = Tiny + float64(r.Slack*chance.size())
	}
	for i, target := range targets {
		if !isCycle || f.places[target] == 0 {
			f.chances[target].add(Ball{float64(r.Factors[i] * chance.Mid), float64(r.Factors[i]*radius) + floor})
		}
	}
}

// circulate turns what has flowed into the nodes of a cycle into how often each is visited, and marks them in places.
func (f *flow) circulate(part []Node) {
	if f.places == nil {
		f.places = Grown(f.budget, f.places, len(f.nodes))
	}
	for _, n := range part {
		if r, _ := f.RuleOf(n); r.Kind != Chance {
			panic(Unsolved)
		}
	}
	s := &f.system
	s.gather(f.Graph, part, f.places, nil)
	for i, n := range part {
		s.rows[i].constant, s.rows[i].size = f.chances[n], f.chances[n].Mid
	}
	for i, visits := range s.solve() {
		f.chances[part[i]], f.places[part[i]] = visits, 1
	}
}

// Unexplored returns about the chance of coming from a node to one that is waiting.
func (g *Graph) Unexplored(root Node) (chance float64) {
	g.flowFrom(root).round(func(_ Node, kind Kind, own Ball) {
		if kind != outcome {
			chance += own.size()
		}
	})
	return chance
}

// Odds returns the chances of the outcomes of a node.
func (g *Graph) Odds(root Node) *Odds {
	var rows []row
	g.flowFrom(root).round(func(n Node, kind Kind, chance Ball) {
		v := value.Unknown(value.Doubt{Vague: true})
		if kind == outcome {
			v = g.outcomes[g.nodes[n].first]
		}
		rows = append(rows, row{v, chance})
	})
	return oddsOf(g.budget, rows)
}

// Negligible is the chance of going on at which a game is followed no further.
const Negligible = 1e-30

// Lengths returns the chances of the numbers of rounds from a node to an outcome.
func (g *Graph) Lengths(root Node) *Odds {
	g.Solve(root) // which finds a game that never ends
	var rows []row
	type arrival struct {
		Node
		Ball
	}
	var next []arrival
	for f, rounds := g.flowFrom(root), int64(0); ; rounds++ {
		var ended, live Ball
		next = next[:0]
		f.round(func(n Node, kind Kind, chance Ball) {
			if kind == Round {
				next = append(next, arrival{g.targets[g.nodes[n].first], chance})
				live.add(chance)
			} else if g.outcomes[g.nodes[n].first].IsOpen() {
				rows = append(rows, row{value.AtLeast(rounds), chance})
			} else {
				ended.add(chance)
			}
		})
		budget.Outcomes(float64(len(rows)))
		if rows = append(rows, row{value.Int(rounds), ended}); live.size() < Negligible {
			return oddsOf(g.budget, append(rows, row{value.AtLeast(rounds + 1), live}))
		}
		for _, a := range next {
			f.chances[a.Node].add(a.Ball)
		}
	}
}
