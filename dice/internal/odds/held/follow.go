package held

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Many sums over one roll have nearly as many joint outcomes as it has rolls. But a sum is what the faces so far have
// added, plus a rest within known bounds. So the expression itself goes through the faces, and is simplified after each:
// the state of the walk is what is left of it.

const fewSums = 3

// isWorthFollowing reports whether some leaves of one group have too many outcomes to list.
func isWorthFollowing(leaves []*leaf) bool {
	const fewOutcomes = 3000
	return countSums(leaves) >= fewSums && estimateOutcomes(leaves) > fewOutcomes
}

// countSums returns how many of the leaves can be followed.
func countSums(leaves []*leaf) (sums int) {
	for _, l := range leaves {
		if l.node.open {
			return 0
		}
		if l.isWhole {
			sums++
		}
	}
	return sums
}

func estimateOutcomes(leaves []*leaf) float64 {
	rolls, combinations := 1.0, 1.0
	var seen []*pool.Source
	for _, l := range leaves {
		combinations *= l.node.most - l.node.least + 1
		for _, source := range l.sources {
			if !slices.Contains(seen, source) {
				seen = append(seen, source)
				rolls *= source.RollCount()
			}
		}
	}
	return min(rolls, combinations)
}

// joinFollowed makes one group of two that have too many outcomes to try each pair, as when their ranks are compared.
func joinFollowed(groups []*group) []*group {
	const fewPairs = 100_000
	var large []int
	for i, g := range groups {
		if countSums(g.leaves) >= fewSums {
			large = append(large, i)
		}
	}
	if len(large) != 2 {
		return groups
	}
	first, second := groups[large[0]], groups[large[1]]
	if estimateOutcomes(first.leaves)*estimateOutcomes(second.leaves) <= fewPairs {
		return groups
	}
	first.leaves, first.pins = distinct(append(first.leaves, second.leaves...)), append(first.pins, second.pins...)
	return slices.Delete(groups, large[1], large[1]+1)
}

// follower takes one expression through the faces.
type follower struct {
	*solver
	sums    map[*leaf]int // for a followed sum, and for each rest of it, its place
	rests   map[[3]int]Expr
	bases   []Expr
	places  map[*node]int
	values  value.Index
	ofValue []int // by place in values, the base
	states  []shifted
	numbers map[shifted]int
}

// shifted is a base plus a whole number. A move does the same to a base whatever is added to it.
type shifted struct {
	base  int
	shift int64
}

// follow returns what is left of x after the leaves of one group, and the weight of all their rolls.
func (s *solver) follow(x Expr, leaves []*leaf, pins []fact) (*remains, *big.Int) {
	conditions := []Expr{yes}
	for _, pin := range pins {
		conditions = append(conditions, pin.condition)
	}
	f := follower{solver: s, sums: map[*leaf]int{}, rests: map[[3]int]Expr{}, places: map[*node]int{}, numbers: map[shifted]int{}}
	f.number(f.split(s.make(rule{op: givenOp}, s.make(rule{op: andOp}, conditions...), x)))
	walk := &pool.Follower{Move: f.move}
	var others []*leaf
	for _, l := range withPins(leaves, pins) {
		if !l.isWhole {
			others = append(others, l)
			continue
		}
		f.sums[l] = len(walk.Sums)
		walk.Sums = append(walk.Sums, l.query)
	}
	d := s.world.walk(walk, others)

	var values []value.Value
	last := rewriter{algebra: &s.algebra, mask: allLeaves, replace: func(l *leaf) Expr {
		if _, isRest := f.sums[l]; isRest {
			return Const(value.Int(0))
		}
		if at := slices.Index(others, l); at >= 0 {
			return Const(values[1+at])
		}
		return Expr{node: l.node}
	}}
	left := &remains{counted: d.Counted()}
	for v, weight := range d.All() {
		values = valuesOf(v, 1+len(others))
		state, _ := values[0].Int64()
		clear(last.done)
		rest := last.rewrite(f.bases[f.states[state].base])
		if shift := f.states[state].shift; shift != 0 {
			rest = s.make(rule{op: sumOp}, rest, Const(value.Int(shift)))
		}
		s.add(left, rest, weight, one)
	}
	return left, d.Total()
}

func (f *follower) move(gains []pool.Gain) func(state int) int {
	sofar := make([]Expr, len(gains))
	for i, gain := range gains {
		sofar[i] = f.make(rule{op: sumOp}, Const(value.Int(int64(gain.Now))), f.rest(i, gain))
	}
	r := &rewriter{algebra: &f.algebra, mask: allLeaves, replace: func(l *leaf) Expr {
		if at, isFollowed := f.sums[l]; isFollowed {
			return sofar[at]
		}
		return Expr{node: l.node}
	}}
	last, moved := -1, shifted{}
	return func(state int) int {
		from := f.states[state]
		if from.base != last {
			last, moved = from.base, f.split(r.rewrite(f.bases[from.base]))
		}
		f.budget.Charge(30)
		return f.number(shifted{moved.base, moved.shift + from.shift})
	}
}

// split takes a small whole constant out of a sum.
func (f *follower) split(x Expr) shifted {
	if x.is(sumOp) && x.node.args[0].node == nil {
		if c := x.node.args[0].bounds(); math.Abs(c.least) < 1<<40 {
			return shifted{f.baseOf(f.make(x.node.rule, x.node.args[1:]...)), int64(c.least)}
		}
	}
	return shifted{base: f.baseOf(x)}
}

func (f *follower) number(state shifted) int {
	n, known := f.numbers[state]
	if !known {
		n = len(f.states)
		f.states, f.numbers[state] = append(f.states, state), n
	}
	return n
}

// rest returns what later faces will add to a sum.
func (f *follower) rest(sum int, gain pool.Gain) Expr {
	key := [3]int{sum, gain.Least, gain.Most}
	if _, known := f.rests[key]; !known && gain.Least != gain.Most {
		n := &node{id: f.newID(), interval: between(float64(gain.Least), float64(gain.Most))}
		n.leaf = &leaf{node: n}
		n.mask = n.leaf.bit()
		f.rests[key], f.sums[n.leaf] = Expr{node: n}, sum
	}
	return f.rests[key]
}

func (f *follower) baseOf(x Expr) int {
	if x.node == nil {
		place, isNew := f.values.Of(x.value)
		if isNew {
			f.ofValue, f.bases = append(f.ofValue, len(f.bases)), append(f.bases, x)
		}
		return f.ofValue[place]
	}
	if _, known := f.places[x.node]; !known {
		f.places[x.node] = len(f.bases)
		f.bases = append(f.bases, x)
	}
	return f.places[x.node]
}
