package report

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/sample"
)

// ApproximateDigits is how many significant digits of an approximate number are right.
const ApproximateDigits = 12

// Ratio is a number that has not been reduced, which would cost more than
// showing it. Den is positive.
type Ratio struct {
	Num, Den    *big.Int
	Approximate bool
	Slack       *big.Int     // how far out Num may be, beyond its twelve digits; nil for not at all
	digits      int          // unless 0, how many are right in place of twelve
	Plays       int          // if it is the share of so many
	estimate    *value.Value // if it is any other figure from a sample
}

// Digits returns how many significant digits of an approximate ratio are right.
func (r Ratio) Digits() int {
	most := min(cmp.Or(r.digits, ApproximateDigits), ApproximateDigits)
	if r.Slack == nil {
		return most
	}
	return min(int(float64(r.Num.BitLen()-r.Slack.BitLen()-2)*math.Log10(2)), most)
}

// RatioOf returns an exact or approximate number as a ratio.
func RatioOf(v value.Value) Ratio {
	if v.IsNearZero(ApproximateDigits) {
		return Ratio{Num: new(big.Int), Den: big.NewInt(1), Approximate: true}
	}
	r := v.Rat()
	if v.IsEstimate() {
		return Ratio{Num: r.Num(), Den: r.Denom(), Approximate: true, estimate: &v}
	}
	if v.IsExact() {
		return Ratio{Num: r.Num(), Den: r.Denom()}
	}
	radius := new(big.Rat).Sub(v.Span().Hi, r)
	return Ratio{
		Num: new(big.Int).Mul(r.Num(), radius.Denom()), Den: new(big.Int).Mul(r.Denom(), radius.Denom()),
		Approximate: true, Slack: new(big.Int).Mul(radius.Num(), r.Denom()),
	}
}

// IsSampled reports whether r comes from a sample, and so has an Interval.
func (r Ratio) IsSampled() bool { return r.Plays > 0 || r.estimate != nil }

// Interval returns the 95% interval of a figure from a sample.
func (r Ratio) Interval() (low, high *big.Rat) {
	if r.estimate != nil {
		return r.estimate.Interval()
	}
	below, above := sample.Interval(r.Float(), r.Plays)
	return new(big.Rat).SetFloat64(below), new(big.Rat).SetFloat64(above)
}

// Reach returns how far below and above r that interval goes, or zeros if r has none.
func (r Ratio) Reach() (below, above float64) {
	if !r.IsSampled() {
		return 0, 0
	}
	low, high := r.Interval()
	below, _ = low.Float64()
	above, _ = high.Float64()
	return max(r.Float()-below, 0), max(above-r.Float(), 0)
}

// Complement returns 1 - r.
func (r Ratio) Complement() Ratio {
	if r.estimate != nil {
		return RatioOf(value.Sub(value.Int(1), *r.estimate))
	}
	r.Num = new(big.Int).Sub(r.Den, r.Num)
	return r
}

// Inverse returns 1 / r, for a positive r.
func (r Ratio) Inverse() Ratio {
	return Ratio{Num: r.Den, Den: r.Num, Approximate: r.Approximate, digits: max(r.Digits(), 1)}
}

// Float returns r to about fifteen digits, in constant time. It is for layout, not for display.
func (r Ratio) Float() float64 {
	return float64(r.Num.Sign()) * magnitudeOf(r.Num).over(magnitudeOf(r.Den)).float()
}

// magnitude is the leading bits of a number: fraction × 2^exponent.
type magnitude struct {
	fraction float64
	exponent int
}

func magnitudeOf(n *big.Int) magnitude {
	words := n.Bits()
	if len(words) == 1 {
		return magnitude{float64(words[0]), 0}
	}
	skipped := max(len(words)-128/bits.UintSize, 0)
	var fraction float64
	for i := len(words) - 1; i >= skipped; i-- {
		fraction = fraction*(1<<bits.UintSize) + float64(words[i])
	}
	return magnitude{fraction, skipped * bits.UintSize}
}

func (m magnitude) over(n magnitude) magnitude {
	return magnitude{m.fraction / n.fraction, m.exponent - n.exponent}
}

func (m magnitude) float() float64 {
	if m.exponent == 0 {
		return m.fraction
	}
	return math.Ldexp(m.fraction, m.exponent)
}
