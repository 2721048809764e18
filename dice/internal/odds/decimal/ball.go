package decimal

import (
	"cmp"
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Ball is a number that lies within Radius of Mid.
//
// Products are converted explicitly, which keeps the compiler from fusing them on some machines and not on others.
type Ball struct{ Mid, Radius float64 }

const (
	// Unit bounds the relative error of one operation. Its spare 8% covers the errors of errors.
	Unit = 1.2e-16
	// Tiny bounds what underflow can lose in one term, and keeps radii clear of the slow subnormal numbers.
	Tiny = 1e-305
	// small is the size below which a sum may have lost something that way.
	small = 1e-280
)

// BallOf returns a number, or 1 or 0 for true or false. Of anything else it knows nothing.
func BallOf(v value.Value) Ball {
	if n, isSmall := v.Int64(); isSmall && -1<<53 < n && n < 1<<53 {
		return Ball{Mid: float64(n)}
	}
	if !v.IsNumber() || v.IsEstimate() || v.Span().Lo == nil || v.Span().Hi == nil {
		return Ball{Radius: math.Inf(1)}
	}
	lo, _ := v.Span().Lo.Float64()
	hi, _ := v.Span().Hi.Float64()
	return Ball{(lo + hi) / 2, (hi-lo)/2 + 2*Unit*max(-lo, hi) + Tiny}
}

// Share returns weight/total to within Unit, or Tiny if it is less.
func Share(weight, total *big.Int) float64 {
	share, _ := new(big.Float).SetPrec(64).Quo(new(big.Float).SetInt(weight), new(big.Float).SetInt(total)).Float64()
	return max(share, Tiny)
}

// size bounds the absolute value.
func (x Ball) size() float64 { return math.Abs(x.Mid) + x.Radius }

func (x Ball) isFinite() bool { return x.size() < math.MaxFloat64 }

// Compare returns the order of two numbers, if their bounds show it.
func (x Ball) Compare(y Ball) (order int, isSure bool) {
	reach := x.Radius + y.Radius
	return cmp.Compare(x.Mid, y.Mid), reach == 0 || math.Abs(x.Mid-y.Mid) > 1.01*reach
}

// Value returns x as a number of the language.
func (x Ball) Value() value.Value {
	if !x.isFinite() {
		panic(Unsolved)
	}
	mid, radius := new(big.Rat).SetFloat64(x.Mid), new(big.Rat).SetFloat64(1.01*x.Radius)
	if x.Radius == 0 {
		return value.Rat(mid)
	}
	return value.Between(new(big.Rat).Sub(mid, radius), mid.Add(mid, radius))
}

// weighted returns the sum of some values, each times its factor, and the sum of the sizes of those terms.
func weighted(r *Rule, factors []float64, targets []Node, values []Ball) (sum Ball, size float64) {
	factors = factors[:len(targets)]
	for i, target := range targets {
		x, factor := values[target], factors[i]
		term := float64(factor * x.Mid)
		sum.Mid += term
		size += math.Abs(term)
		sum.Radius += float64(math.Abs(factor) * x.Radius)
	}
	sum.Radius += float64((float64(len(targets))*Unit + r.Error) * (size + sum.Radius))
	if size < small || r.Slack > 0 {
		for _, target := range targets {
			if x := values[target]; x != (Ball{}) {
				sum.Radius += Tiny + float64(r.Slack*x.size())
			}
		}
	}
	return sum, size
}

// best returns the greatest of some values if sense is 1, and the least if it is -1.
func best(sense float64, targets []Node, values []Ball) Ball {
	x := values[targets[0]]
	for _, target := range targets[1:] {
		x = better(sense, x, values[target])
	}
	return x
}

func better(sense float64, x, y Ball) Ball {
	if sense*(y.Mid-x.Mid) > 0 {
		x, y = y, x
	}
	x.Radius = max(x.Radius, y.Radius-0.99*math.Abs(x.Mid-y.Mid))
	return x
}

// sense is that of best, and 0 for a rule that does not choose.
func (k Kind) sense() float64 {
	switch k {
	case Greatest:
		return 1
	case Least:
		return -1
	}
	return 0
}
