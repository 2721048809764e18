package recursion

import (
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// ball is a number that lies within radius of hi + lo. Two floats hold about 32
// digits (Dekker, 1971), so that twelve are left after the errors of a long game.
//
// Products are converted explicitly, which keeps the compiler from fusing them on some machines and not on others.
type ball struct{ hi, lo, radius float64 }

// rounding bounds the relative error of one operation, with room to spare.
const rounding = 0x1p-100

// normal returns hi + lo with lo below the last digit of hi, by Knuth's exact sum.
func normal(hi, lo, radius float64) ball {
	sum := hi + lo
	part := sum - hi
	return ball{sum, hi - (sum - part) + (lo - part), radius}
}

func (x ball) plus(y ball) ball {
	sum := normal(x.hi, y.hi, 0)
	return normal(sum.hi, sum.lo+(x.lo+y.lo), x.radius+y.radius+float64(rounding*(math.Abs(x.hi)+math.Abs(y.hi))))
}

func (x ball) times(y ball) ball {
	hi := float64(x.hi * y.hi)
	lo := math.FMA(x.hi, y.hi, -hi) + (float64(x.hi*y.lo) + float64(x.lo*y.hi))
	return normal(hi, lo, float64(x.radius*y.size())+float64(y.radius*math.Abs(x.hi))+float64(rounding*math.Abs(hi)))
}

// size bounds the absolute value.
func (x ball) size() float64 { return math.Abs(x.hi) + x.radius }

// above returns about how far the centre of x is above that of y.
func (x ball) above(y ball) float64 { return (x.hi - y.hi) + (x.lo - y.lo) }

func ballOf(v value.Value) ball {
	const wholeBits = 53
	if n, small := v.Int64(); small && -1<<wholeBits < n && n < 1<<wholeBits {
		return ball{hi: float64(n)}
	}
	r := v.Rat()
	var x ball
	if r.Num().BitLen() <= wholeBits && r.Denom().BitLen() <= wholeBits {
		over, under := float64(r.Num().Int64()), float64(r.Denom().Int64())
		x.hi = over / under
		x.lo = math.FMA(-x.hi, under, over) / under
	} else {
		f := floatOf(r)
		x.hi, _ = f.Float64()
		if !math.IsInf(x.hi, 0) {
			x.lo, _ = f.Sub(f, big.NewFloat(x.hi)).Float64()
		}
	}
	if v.Kind() == value.ApproxKind {
		width := floatOf(v.Span().Hi)
		x.radius, _ = width.Sub(width, floatOf(v.Span().Lo)).Float64()
		x.radius /= 2
	}
	x.radius += float64(rounding * math.Abs(x.hi))
	return x
}

func floatOf(r *big.Rat) *big.Float {
	const bits = 128
	over, under := new(big.Float).SetPrec(bits).SetInt(r.Num()), new(big.Float).SetPrec(bits).SetInt(r.Denom())
	return over.Quo(over, under)
}

func (x ball) value() value.Value {
	end := func(mode big.RoundingMode, offset float64) *big.Rat {
		f := new(big.Float).SetPrec(120).SetMode(mode).SetFloat64(x.lo)
		return value.Dyadic(f.Add(f.Add(f, big.NewFloat(offset)), big.NewFloat(x.hi)))
	}
	return value.Approx(end(big.ToNegativeInf, -x.radius), end(big.ToPositiveInf, x.radius))
}
