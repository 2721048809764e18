package held

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Two totals are often used only through their margin, as in if t > u then t - u else 0. Adding the same number to both then
// changes nothing, so one can be taken as 0 and the other as the difference, which has far fewer outcomes than they have pairs.

// joinMargins does that for an expression of just two independent totals.
func (s *solver) joinMargins(x Expr) Expr {
	leaves, l := x.allLeaves(), links{}
	if len(leaves) != 2 || slices.ContainsFunc(leaves, func(l *leaf) bool { return l.node.open || l.node.shape != Number }) {
		return x
	}
	l.join(leaves[0])
	if l.join(leaves[1]); l.of(leaves[0]) == l.of(leaves[1]) || slopeOf(x, map[*node]float64{}) != 0 {
		return x
	}
	first, second := s.world.together(leaves[:1]), s.world.together(leaves[1:])
	if !first.IsExact() || !second.IsExact() {
		return x
	}
	margin := dist.Sum(s.budget, dist.Term{Dist: first, N: 1}, dist.Term{Dist: dist.Affine(s.budget, second, value.Int(-1), value.Int(0)), N: 1})
	return s.replaceLeaves(x, func(l *leaf) Expr {
		if l == leaves[0] {
			return s.world.Roll(margin)
		}
		return Expr{}
	})
}

// slopeOf returns how far x moves when every leaf moves by 1, or NaN if that depends on their values.
func slopeOf(x Expr, known map[*node]float64) (slope float64) {
	n := x.node
	switch slope, isKnown := known[n]; {
	case n == nil || isKnown:
		return slope
	case n.leaf != nil:
		return 1
	}
	common := func(args []Expr) float64 {
		first := slopeOf(args[0], known)
		if slices.ContainsFunc(args, func(arg Expr) bool { return slopeOf(arg, known) != first }) {
			return math.NaN()
		}
		return first
	}
	switch n.op {
	case sumOp:
		for _, arg := range n.args {
			slope += slopeOf(arg, known)
		}
	case scaleOp:
		slope = slopeOf(n.args[0], known) * n.args[1].bounds().least
	case maxOp, minOp:
		slope = common(n.args)
	case compareOp:
		slope = 0 * common(n.args)
	case ifOp:
		slope = 0*common([]Expr{{}, n.args[0]}) + common(n.args[1:])
	default:
		slope = common(append([]Expr{{}}, n.args...))
	}
	if math.Abs(slope) >= largestBound {
		slope = math.NaN()
	}
	known[n] = slope
	return slope
}
