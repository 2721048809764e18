package decimal

import "math/rand/v2"

// Census plays a graph at random, expanding the nodes that it comes to. It returns how many nodes play is likely to reach at the least,
// by Chao's estimate from those that one play has seen and those that two have, and the share of the plays that have needed no new node.
func (g *Graph) Census(root Node) (nodes, known float64) {
	const mostOpened, mostPlays, mostSteps = 30_000, 20_000, 3_000_000
	type sighting struct{ plays, last int }
	seen, random := map[Node]sighting{}, rand.New(rand.NewPCG(1, 1))
	opened, plays, steps := 0, 1, 0
	for ; opened < mostOpened && plays < mostPlays && steps < mostSteps; plays++ {
		before := opened
		for n := root; opened < mostOpened && steps < mostSteps; steps++ {
			if g.IsWaiting(n) {
				opened++
			}
			if s := seen[n]; s.last != plays {
				seen[n] = sighting{s.plays + 1, plays}
			}
			g.budget.Charge(100)
			targets := g.opened(n)
			if targets == nil {
				break
			}
			r, place := &g.rules[g.nodes[n].rule], random.IntN(len(targets))
			if r.Kind == Chance {
				place = 0
				for left := random.Float64() - r.Factors[0]; left > 0 && place < len(targets)-1; left -= r.Factors[place] {
					place++
				}
			}
			n = targets[place]
		}
		if opened == before {
			known++
		}
	}
	if plays < 30 {
		return 0, 0 // they are too long to tell
	}
	var once, twice float64
	for _, s := range seen {
		if s.plays == 1 {
			once++
		} else if s.plays == 2 {
			twice++
		}
	}
	return once * once / (2 * (twice + 10)), known / float64(plays)
}
