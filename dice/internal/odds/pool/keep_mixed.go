package pool

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Keeping a few of several kinds of dice goes as for one kind. Fix the face of the last die kept, and how many
// dice of each kind come before it. Those are independent, so the sum is a polynomial in each kind's A, and Horner's
// rule applies to one kind inside another. Unlike a walk, that never multiplies a whole table by a long number.

// suitsMixedKeeper reports whether the dice have long weights, as exploding ones do, and so few are kept that
// there are not many ways to share them among the kinds. With short weights the walk does better, as its kinds merge.
func suitsMixedKeeper(kinds []*Pool, k int) bool {
	const mostShares = 1000
	return !slices.ContainsFunc(kinds, func(p *Pool) bool { return p.kind != diceKind }) &&
		slices.ContainsFunc(kinds, func(p *Pool) bool { return p.die.Total().BitLen() > 16 }) &&
		dist.LogMultisets(float64(len(kinds)+1), float64(k-1)) < math.Log(mostShares)
}

// mixedKeeper is the work at one face. The first of the kinds holds the sum.
type mixedKeeper struct {
	kinds  []*keeper
	face   int
	limit  int
	before []*poly.Multiplier // by kind; nil if none of its dice can come before the face
	shifts []int
}

func keepMixed(kinds []*keeper) {
	all := kinds[0]
	for t, score := range all.scores {
		m := mixedKeeper{kinds: kinds, face: t, limit: all.sum.Limit - all.k*score}
		if m.limit <= 0 {
			continue
		}
		for _, kp := range kinds {
			var before *poly.Multiplier
			var lo int
			if all.k > 1 && poly.Poly(kp.weights[:t]).Sum().Sign() > 0 {
				var a poly.Poly
				a, lo = kp.first(t, m.limit)
				if a.Sum().Sign() > 0 {
					before = poly.NewMultiplier(a)
				}
			}
			m.before, m.shifts = append(m.before, before), append(m.shifts, lo-score)
		}
		none := make(poly.Poly, all.k)
		none[0].SetInt64(1)
		all.sum.AddScaled(all.budget, m.horner(0, one, none), one, all.k*score)
	}
}

// horner sums over how many dice of each kind, from this one on, come before the face. The other dice of the earlier
// kinds can fall in so many ways, and in exactly[c] of them c show the face. As many as len(exactly) are yet to be kept.
func (m *mixedKeeper) horner(kind int, ways *big.Int, exactly poly.Poly) *poly.Window {
	sum := &poly.Window{Limit: m.limit}
	if kind == len(m.kinds) {
		sum.AddMul(0, new(big.Int).Sub(ways, exactly.Sum()), one)
		return sum
	}
	kp := m.kinds[kind]
	most := min(kp.n, len(exactly)-1)
	if m.before[kind] == nil {
		most = 0
	}
	choices := poly.Binomials(kp.n, most, one)
	for j := most; j >= 0; j-- {
		sum.Times(kp.budget, m.before[kind], m.shifts[kind])
		all, shown := kp.atOrAfter(m.face, kp.n-j, len(exactly)-j)
		inner := m.horner(kind+1, all.Mul(all, ways), poly.Mul(kp.budget, exactly, shown, len(shown)))
		sum.AddScaled(kp.budget, inner, &choices[j], 0)
	}
	return sum
}

// atOrAfter returns the ways in which n dice show face t or a later one, and those in which exactly 0 to length-1 show t.
func (kp *keeper) atOrAfter(t, n, length int) (all *big.Int, exactly poly.Poly) {
	w, after := &kp.weights[t], &kp.later[t]
	all, exactly = poly.Pow(new(big.Int).Add(w, after), n), make(poly.Poly, length)
	last := min(n, length-1)
	shown, rest := poly.Binomials(n, last, w), poly.Pow(after, n-last)
	for c := last; c >= 0; c-- {
		kp.budget.Charge(poly.MulCost(all, all))
		exactly[c].Mul(&shown[c], rest)
		rest.Mul(rest, after)
	}
	return all, exactly
}
