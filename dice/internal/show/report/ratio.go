package report

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// ApproximateDigits is how many significant digits of an approximate number are right.
const ApproximateDigits = 12

// Ratio is a number that has not been reduced, which would cost more than
// showing it. Den is positive.
type Ratio struct {
	Num, Den    *big.Int
	Approximate bool
	Slack       *big.Int // how far out Num may be, beyond its twelve digits; nil for not at all
}

// Digits returns how many significant digits of an approximate ratio are right.
func (r Ratio) Digits() int {
	if r.Slack == nil {
		return ApproximateDigits
	}
	return min(int(float64(r.Num.BitLen()-r.Slack.BitLen()-2)*math.Log10(2)), ApproximateDigits)
}

// RatioOf returns an exact or approximate number as a ratio.
func RatioOf(v value.Value) Ratio {
	if v.IsNearZero(ApproximateDigits) {
		return Ratio{Num: new(big.Int), Den: big.NewInt(1), Approximate: true}
	}
	r := v.Rat()
	return Ratio{Num: r.Num(), Den: r.Denom(), Approximate: !v.IsExact()}
}

// Complement returns 1 - r.
func (r Ratio) Complement() Ratio {
	r.Num = new(big.Int).Sub(r.Den, r.Num)
	return r
}

// Inverse returns 1 / r, for a positive r.
func (r Ratio) Inverse() Ratio { return Ratio{Num: r.Den, Den: r.Num, Approximate: r.Approximate} }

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
