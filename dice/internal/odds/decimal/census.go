package decimal

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// What random play shows of the size of a graph. No result is taken from it.

// Forecast tells how large a graph will grow, from how slowly it has come to cover what is played.
type Forecast struct {
	looks []look
	// Idle is how many times in a row the graph has doubled, although no play has needed more of it.
	Idle int
}

type look struct{ nodes, known float64 }

// Nodes is to be called each time that the graph has doubled. It errs on the low side, and returns 0 if it cannot tell or the end is near.
func (f *Forecast) Nodes(g *Graph, root Node) float64 {
	const near, whole, steepest, caution = 0.6, 0.9, 5, 2
	now := look{nodes: float64(g.Len())}
	now.known = max(g.census(root, g.Len()), 0.001)
	if f.Idle++; g.Len() > int(now.nodes) {
		f.Idle = 0
	}
	if f.looks = append(f.looks, now); len(f.looks) < 3 || now.known > near {
		return 0
	}
	before := f.looks[len(f.looks)-3]
	power := math.Log(now.nodes/before.nodes) / math.Log(max(now.known/before.known, 1.01))
	return now.nodes * math.Pow(whole/now.known, min(max(power, 1), steepest)) / caution
}

// census plays a graph at random, expanding the nodes that it comes to. Of those that only one play has seen, it returns the share
// that were among the first so many, or 1 if such nodes are few.
func (g *Graph) census(root Node, first int) (known float64) {
	const mostAdded, mostPlays, mostSteps, few = 60_000, 5_000, 100_000, 500
	type sighting struct{ plays, last int }
	seen, random := map[Node]sighting{}, rand.New(rand.NewPCG(1, uint64(first)))
	plays, steps := 1, 0
	for ; g.Len() < first+mostAdded && plays < mostPlays && steps < mostSteps; plays++ {
		for n := root; g.Len() < first+mostAdded && steps < mostSteps; steps++ {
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
	}
	once := 0.0
	for n, s := range seen {
		if s.plays == 1 {
			if once++; int(n) < first {
				known++
			}
		}
	}
	if plays < 20 || once < few {
		return 1
	}
	return known / once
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

// HasCycles reports whether any that has been solved has one.
func (g *Graph) HasCycles() bool { return len(g.cycleBits) > 0 }
