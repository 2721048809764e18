package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// keeper sums the first k of n equal dice, taken in the order of weights and scores.
//
// Fix the face t of the last die kept. The j < k dice before it are independent,
// so with A the polynomial of their scores less t's, the sum is
// x^(k·t) · Σⱼ C(n, j)·Aʲ·R(n−j), where R(m) counts the ways in which m dice, all at t
// or after, have at most n−k after it.
type keeper struct {
	budget         *budget.Budget
	n, k           int
	weights, later []big.Int
	scores         []int
	sum            poly.Window
}

// keptSum returns nil unless pools is one end of some equal dice, or of a few kinds that suit keepMixed.
func keptSum(b *budget.Budget, l *layout, s *carriedSum, pools []*Pool) *dist.Dist {
	p := pools[0].unheld()
	if len(pools) > 1 || p.kind != ranksKind || len(l.faces) == 0 || slices.Contains(l.places, -1) {
		return nil
	}
	dice := p.parts[0].unheld()
	kinds := []*Pool{dice}
	if dice.kind == unionKind && suitsMixedKeeper(dice.parts, p.n) {
		kinds = dice.parts
	}
	if kinds[0].kind != diceKind || p.skip > 0 && p.skip+p.n < dice.most {
		return nil
	}
	k, limit := p.n, poly.NoLimit
	lo, end, rest := k*slices.Min(s.scores), k*slices.Max(s.scores)+1, value.Value{}
	if slices.Contains(s.tails, true) {
		if slices.Contains(s.tails[1:], true) || !slices.IsSortedFunc(s.scores, func(x, y int) int { return y - x }) {
			return nil
		}
		// The tail stands at its lower bound, so sums are right until one can hold it.
		end = s.scores[0] + (k-1)*slices.Min(s.scores)
		rest = s.total(1, end)
		if p.skip == 0 {
			limit = end
		}
	}
	keepers, words := make([]*keeper, len(kinds)), 0.0
	for i, kind := range kinds {
		keepers[i] = newKeeper(b, l, s, kind, p)
		words += float64(kind.n) * value.Log2(kind.die.Total()) / 64
	}
	kp, length := keepers[0], float64(end-lo)
	budget.Outcomes(length)
	b.Reserve(3 * length * (poly.CoefficientSize + 8*words))
	steps, dropped := float64(k-1), 3*float64(dice.most-k)+20
	b.Expect(float64(len(s.scores)) * (min(steps, dropped)*length*(10+words)/4 + words*words/8))
	kp.sum.Limit = limit
	kp.sum.Cover(lo, end-1)
	switch {
	case len(kinds) > 1:
		keepMixed(keepers)
	case dropped < steps && !rest.IsOpen():
		kp.byDropped()
	default:
		kp.byKept()
	}
	total, counted := big.NewInt(1), true
	for _, kind := range kinds {
		total.Mul(total, poly.Pow(kind.die.Total(), kind.n))
		counted = counted && kind.die.Counted()
	}
	return dist.FromPoly(int64(lo)*s.unit, s.unit, kp.sum.Poly[:end-lo], total, rest).WithCounted(counted)
}

// newKeeper puts the faces of some equal dice in the order in which they are kept.
func newKeeper(b *budget.Budget, l *layout, s *carriedSum, dice, kept *Pool) *keeper {
	kp := &keeper{budget: b, n: dice.n, k: kept.n, weights: l.weights(dice.die), scores: slices.Clone(s.scores)}
	if kept.skip > 0 {
		slices.Reverse(kp.weights)
		slices.Reverse(kp.scores)
	}
	kp.later = later(kp.weights)
	return kp
}

// first returns the polynomial of the first n faces, up to a length, and its lowest score.
func (kp *keeper) first(n, length int) (poly.Poly, int) {
	lo := slices.Min(kp.scores[:n])
	p := make(poly.Poly, max(min(slices.Max(kp.scores[:n])-lo+1, length), 1))
	for i, score := range kp.scores[:n] {
		if at := score - lo; at < len(p) && p[at].Sign() == 0 {
			p[at] = kp.weights[i]
		} else if at < len(p) {
			p[at] = *new(big.Int).Add(&p[at], &kp.weights[i])
		}
	}
	kp.budget.Charge(20 * n)
	return p, lo
}

// byKept applies Horner's rule in A, with R(m) = (w+L)·R(m−1) − C(m−1, d)·L^(d+1)·w^(m−1−d)
// for a face of weight w with the weight L after it, and d dice dropped.
func (kp *keeper) byKept() {
	d := kp.n - kp.k
	choices := poly.Binomials(kp.n, kp.k-1, one)
	var horner poly.Window
	var upTo, small, rest big.Int
	for t, score := range kp.scores {
		if horner.Reset(kp.sum.Limit - kp.k*score); horner.Limit <= 0 {
			continue
		}
		var before *poly.Multiplier
		var lo int
		if t > 0 && kp.k > 1 {
			var a poly.Poly
			a, lo = kp.first(t, horner.Limit)
			before = poly.NewMultiplier(a)
		}
		w, after := &kp.weights[t], &kp.later[t]
		ways, overflow := poly.Pow(upTo.Add(w, after), d), poly.Pow(after, d+1)
		kp.budget.Charge(poly.MulCost(ways, ways))
		for j := kp.k - 1; j >= 0; j-- {
			m := kp.n - j
			kp.budget.Charge(4 * poly.MulCost(ways, &upTo))
			ways.Sub(ways.Mul(ways, &upTo), overflow)
			overflow.Mul(overflow.Mul(overflow, w), small.SetInt64(int64(m)))
			overflow.QuoRem(overflow, small.SetInt64(int64(m-d)), &rest)
			if before != nil {
				horner.Times(kp.budget, before, lo-score)
			}
			if before != nil || j == 0 {
				horner.AddMul(0, &choices[j], ways)
			}
		}
		kp.sum.AddScaled(kp.budget, &horner, one, kp.k*score)
	}
}

// byDropped works from the other end, in as many steps as there are dice dropped.
// The last die kept is at t when k or more dice are at t or before, but not k or more
// before t. So each prefix of the faces is added once and taken away once.
func (kp *keeper) byDropped() {
	d := kp.n - kp.k
	excess := poly.Window{Limit: poly.NoLimit}
	excess.Cover(kp.sum.Lo, kp.sum.Lo)
	for t, score := range kp.scores {
		a, lo := kp.first(t+1, poly.NoLimit)
		m, choices := poly.NewMultiplier(a), poly.Binomials(kp.n, d, &kp.later[t])
		power := poly.Window{Lo: kp.k * lo, Limit: poly.NoLimit}
		power.AddScaled(kp.budget, &poly.Window{Poly: poly.Product(kp.budget, []poly.Factor{{Poly: a, N: kp.k}}, poly.NoLimit)}, one, kp.k*lo)
		for extra := 0; extra <= d; extra++ {
			if extra > 0 {
				power.Times(kp.budget, m, lo)
			}
			kp.sum.AddScaled(kp.budget, &power, &choices[d-extra], -extra*score)
			if t+1 < len(kp.scores) {
				excess.AddScaled(kp.budget, &power, &choices[d-extra], -extra*kp.scores[t+1])
			}
		}
	}
	start := kp.k * slices.Min(kp.scores)
	kp.sum.Cover(excess.Lo, excess.Lo+len(excess.Poly)-1)
	for i := range excess.Poly {
		sum := &kp.sum.Poly[excess.Lo+i-kp.sum.Lo]
		sum.Sub(sum, &excess.Poly[i])
	}
	kp.sum.Poly = kp.sum.Poly[start-kp.sum.Lo:]
}
