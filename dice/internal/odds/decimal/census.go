package decimal

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// What random play shows of the size of a graph. No result is taken from it.

// Census plays a graph at random, expanding the nodes that it comes to. It returns how many nodes play is likely to reach at the least,
// by Chao's estimate from those that one play has seen and those that two have, and the share of the plays that have needed no new node.
func (g *Graph) Census(root Node) (nodes, known float64) {
	const mostOpened, mostPlays, mostSteps = 30_000, 20_000, 1_000_000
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
			n = targets[g.rules[g.nodes[n].rule].pick(random)]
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

func (r *Rule) pick(random *rand.Rand) (place int) {
	if r.Kind != Chance {
		return random.IntN(len(r.Factors))
	}
	for left := random.Float64() - r.Factors[0]; left > 0 && place < len(r.Factors)-1; left -= r.Factors[place] {
		place++
	}
	return place
}

// bits is about how much a rule lengthens a fraction.
func (r *Rule) bits() float64 {
	if len(r.Factors) == 0 {
		return 0
	}
	return min(-math.Log2(min(r.least, 1)), 1074)
}

// Cost says what the long fractions of a graph would take. A move counts once for each word of its own chance.
type Cost struct{ Bits, Moves float64 }

// AtLeast returns the greater of each part.
func (c Cost) AtLeast(other Cost) Cost {
	return Cost{max(c.Bits, other.Bits), max(c.Moves, other.Moves)}
}

// ExactCost estimates that from below, for a node that has been solved. Each roll along a path lengthens the fractions,
// and each cycle with a chance of leaving that no other has brings a new factor to them all.
func (g *Graph) ExactCost(root Node) (c Cost) {
	const paths, longest = 10, 20_000
	random := rand.New(rand.NewPCG(1, 1))
	for range paths {
		bits, seen := 0.0, map[Node]bool{}
		for n, steps := root, 0; steps < longest; steps++ {
			r, targets := g.RuleOf(n)
			if targets == nil {
				break
			}
			if !seen[n] {
				bits, seen[n] = bits+r.bits(), true
			}
			n = targets[r.pick(random)]
		}
		c.Bits = max(c.Bits, bits)
	}
	for _, bits := range slices.Sorted(maps.Values(g.cycleBits)) {
		c.Bits += bits
	}
	for _, n := range g.nodes {
		r := &g.rules[n.rule]
		c.Moves += float64(len(r.Factors)) * (1 + r.bits()/64)
	}
	return c
}

// noteCycle tells cycles apart by their rules, as far as that is quick.
func (g *Graph) noteCycle(part []Node) {
	const most = 1 << 14
	if len(g.cycleBits) == most {
		return
	}
	var key uint64
	for _, n := range part {
		key += uint64(g.nodes[n].rule) * uint64(g.nodes[n].rule+12345)
	}
	if _, known := g.cycleBits[key]; !known {
		for _, n := range part {
			g.cycleBits[key] += g.rules[g.nodes[n].rule].bits() * 0.8
		}
	}
}
