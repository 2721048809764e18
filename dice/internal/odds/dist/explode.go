package dist

import (
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// explosion remembers how a distribution came about, so that many of it can be summed at once.
type explosion struct {
	stop, boom *Dist
	n, depth   int
}

// Explode returns the sum of n dice, each rolled again for as long as it shows a
// face of boom. The totals of stop and boom are their shares of one die. All but
// about 2^-depth of the chance is settled.
func Explode(b *budget.Budget, stop, boom *Dist, n, depth int) *Dist {
	sum := seriesExplode(b, stop, boom, n, depth)
	if sum == nil {
		// Each die stops once; the explosions in between are independent of how.
		extra := Compound(b, Explosions(b, stop.total, boom.total, n, depth), boom)
		sum = Sum(b, Term{stop, n}, Term{extra, 1})
	}
	marked := sum.WithCounted(false)
	marked.explosion = &explosion{stop, boom, n, depth}
	return marked
}

// ExplodedMoments returns the moments of one exploding die, if those of its faces are known.
func ExplodedMoments(b *budget.Budget, stop, boom *Dist) (Moments, bool) {
	last, stopKnown := stop.Moments(b)
	x, boomKnown := boom.Moments(b)
	if !stopKnown || !boomKnown {
		return Moments{}, false
	}
	return last.Plus(x.Repeated(explosionMoments(stop.total, boom.total))), true
}

func explosionMoments(stop, boom *big.Int) Moments {
	odds := value.Div(value.BigInt(boom), value.BigInt(stop))
	return Moments{odds, value.Mul(odds, value.Add(odds, value.Int(1)))}
}

// reach returns a total that a sum with those moments passes with a chance of
// about 2^-depth, if its tail halves every so many points.
func reach(m Moments, depth int, pointsPerHalving float64) float64 {
	mean, _ := m.Mean.Rat().Float64()
	variance, _ := m.Variance.Rat().Float64()
	return mean + math.Sqrt(float64(depth)*variance) + float64(depth)*pointsPerHalving
}

// halvings returns how many times one explosion halves the chance.
func halvings(stop, boom *big.Int) float64 {
	odds, _ := new(big.Rat).SetFrac(stop, boom).Float64()
	return math.Log1p(odds) / math.Ln2
}

// Explosions returns how often n dice explode in all: a negative binomial distribution.
func Explosions(b *budget.Budget, stop, boom *big.Int, n, depth int) *Dist {
	moments := explosionMoments(stop, boom).Times(value.Int(int64(n)))
	most := reach(moments, depth, 1/halvings(stop, boom))
	budget.Outcomes(most)
	weights, total := NegativeBinomial(b, stop, boom, n, int(most)+1)
	return FromPoly(0, 1, weights, total, value.AtLeast(int64(len(weights)))).WithMoments(moments)
}

// NegativeBinomial returns the weights of 0 to length-1 explosions among n dice, and their denominator.
func NegativeBinomial(b *budget.Budget, stop, boom *big.Int, n, length int) (poly.Poly, *big.Int) {
	under := make(poly.Poly, 2)
	under[0].Add(stop, boom)
	under[1].Neg(boom)
	return poly.Quotient(b, poly.Poly{*stop}, under, n, length, length), poly.Pow(&under[0], n+length)
}

// seriesExplode expands the generating function (stop/(total − boom))ⁿ, cut by total.
// It returns nil unless the faces are close integers, and exploding ones only add.
func seriesExplode(b *budget.Budget, stop, boom *Dist, n, depth int) *Dist {
	stopStep, stopOK := stop.lattice()
	boomStep, boomOK := boom.lattice()
	if !stopOK || !boomOK || len(stop.open)+len(boom.open) > 0 {
		return nil
	}
	stopLo, stopHi := stop.ends()
	boomLo, boomHi := boom.ends()
	stride := value.WordGCD(stopStep, value.WordGCD(boomStep, boomLo))
	if boomLo < 0 || boomHi == 0 || max(stopHi-stopLo, boomHi)/stride > 64*int64(stop.Size()+boom.Size()) ||
		float64(n)*float64(max(-stopLo, stopHi, boomHi)) > denseBound>>20 {
		return nil
	}
	each, _ := ExplodedMoments(b, stop, boom)
	moments, offset := each.Times(value.Int(int64(n))), stopLo*int64(n)
	cut := reach(moments, depth, float64(boomHi)/halvings(stop.total, boom.total)) + float64(stopHi-stopLo)
	budget.Outcomes((cut - float64(offset)) / float64(stride))
	length := int((int64(cut)-offset)/stride) + 1

	under, least := make(poly.Poly, boomHi/stride+1), int64(0)
	under[0].Add(stop.total, boom.total)
	for v, weight := range boom.Settled() {
		face, _ := v.Int64()
		under[face/stride].Sub(&under[face/stride], weight)
		if least == 0 {
			least = face / stride
		}
	}
	extra := length/int(least) + 1
	series := poly.Quotient(b, stop.spread(stride), under, n, extra, length)
	tail := value.AtLeast(offset + int64(length)*stride)
	return FromPoly(offset, stride, series, poly.Pow(&under[0], n+extra), tail).WithMoments(moments)
}
