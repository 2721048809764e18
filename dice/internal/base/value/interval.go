package value

import (
	"encoding/binary"
	"math"
	"math/big"
	"sync/atomic"
)

// precision is the number of bits kept of an approximate number.
const precision = 256

// Approx returns the number that lies between lo and hi. It counts as equal to any other that is made from the same bounds.
func Approx(lo, hi *big.Rat) Value {
	return made(within(lo, hi), func() identity { return hashed(appendRat(appendRat(nil, lo), hi)) })
}

// Between is Approx for a number that is known to equal no other.
func Between(lo, hi *big.Rat) Value {
	return made(within(lo, hi), func() identity { return hashed(binary.AppendUvarint([]byte("between"), unequalled.Add(1))) })
}

var unequalled atomic.Uint64

// within is Approx without an identity.
func within(lo, hi *big.Rat) Value {
	lo, hi = rounded(lo, big.ToNegativeInf), rounded(hi, big.ToPositiveInf)
	return approx(lo, mulFractions(addFractions(lo, hi), oneHalf), hi)
}

var oneHalf = big.NewRat(1, 2)

func approx(lo, mid, hi *big.Rat) Value {
	return Value{box: &box{kind: ApproxKind, rat: checked(mid), span: &Span{Lo: lo, Hi: hi}}}
}

// Dyadic returns f as a fraction. It is in lowest terms as it stands, so the GCD that Float.Rat takes is skipped.
func Dyadic(f *big.Float) *big.Rat {
	shift := max(int(f.MinPrec())-f.MantExp(nil), 0)
	whole, _ := new(big.Float).SetMantExp(f, shift).Int(nil)
	r := new(big.Rat).SetInt(whole)
	r.Denom().Lsh(r.Denom(), uint(shift))
	return r
}

// rounded keeps bounds short: without it each operation would double their length.
func rounded(r *big.Rat, mode big.RoundingMode) *big.Rat {
	if r.Num().BitLen() <= precision && r.Denom().BitLen() <= precision {
		return r
	}
	return Dyadic(new(big.Float).SetPrec(precision).SetMode(mode).SetRat(r))
}

// Holds reports whether a number is known to that many significant digits.
func (v Value) Holds(digits int) bool {
	if v.IsExact() {
		return true
	}
	return v.scaledError(digits).Cmp(new(big.Float).Abs(toFloat(v.box.rat))) <= 0
}

// IsNearZero reports whether v is an approximate number that is zero to that many decimals.
func (v Value) IsNearZero(decimals int) bool {
	return v.Kind() == ApproxKind && !v.IsEstimate() && v.box.span.Lo.Sign() <= 0 && v.box.span.Hi.Sign() >= 0 &&
		v.scaledError(decimals).Cmp(big.NewFloat(1)) <= 0
}

func (v Value) scaledError(digits int) *big.Float {
	width := toFloat(v.box.span.Hi)
	return width.Mul(width.Sub(width, toFloat(v.box.span.Lo)), big.NewFloat(math.Pow10(digits)))
}

// fromBounds wraps the bounds of a result whose operands, a and b, are not both exact.
func fromBounds(lo, hi *big.Rat, whole bool, a, b Value) Value {
	if a.Kind() != OpenKind && b.Kind() != OpenKind {
		if lo.Cmp(hi) == 0 {
			return Rat(lo)
		}
		return within(lo, hi)
	}
	doubt := a.Doubt().And(b.Doubt())
	if a.IsUnknown() || b.IsUnknown() {
		return Unknown(doubt)
	}
	doubt.Vague = doubt.Vague || lo == nil && hi == nil
	return Open(Span{Lo: lo, Hi: hi, Whole: whole, Doubt: doubt})
}

func addBounds(a, b Value) Value {
	if extends(a, b) || addsTail(a, b) {
		return formula(Added, a, b)
	}
	s, t := a.Span(), b.Span()
	sum := func(x, y *big.Rat) *big.Rat {
		if x == nil || y == nil {
			return nil
		}
		return addFractions(x, y)
	}
	return fromBounds(sum(s.Lo, t.Lo), sum(s.Hi, t.Hi), s.Whole && t.Whole, a, b)
}

func mulBounds(a, b Value) Value {
	if a.Kind() > b.Kind() {
		a, b = b, a
	}
	switch {
	case b.IsFormula() && a.Kind() < OpenKind:
		return formula(Scaled, a, b)
	case b.Kind() == ApproxKind && a == Int(-1):
		s := b.box.span
		return approx(new(big.Rat).Neg(s.Hi), new(big.Rat).Neg(b.box.rat), new(big.Rat).Neg(s.Lo))
	}
	s, t := a.Span(), b.Span()
	lo := s.low().times(t.low())
	hi := lo
	for _, corner := range []bound{s.low().times(t.high()), s.high().times(t.low()), s.high().times(t.high())} {
		lo, hi = lesser(lo, corner), greater(hi, corner)
	}
	return fromBounds(lo.rat, hi.rat, s.Whole && t.Whole, a, b)
}

// inverse returns 1/v for a number that is not exactly zero.
func inverse(v Value) Value {
	s := v.Span()
	if s.low().sign() <= 0 && s.high().sign() >= 0 {
		return undecidable(v, Int(0), "is zero").Blur()
	}
	if v.IsEstimate() {
		return estimated(Div, Int(1), v)
	}
	invert := func(r *big.Rat) *big.Rat {
		if r == nil {
			return new(big.Rat)
		}
		return new(big.Rat).Inv(r)
	}
	return made(fromBounds(invert(s.Hi), invert(s.Lo), false, v, v), func() identity { return v.identity().inverse() })
}

// monotone applies an increasing function, given on exact numbers, to the bounds of v.
func monotone(v Value, f func(*big.Rat) Value) Value {
	if v.IsExact() {
		return f(v.Rat())
	}
	s := v.Span()
	var lo, hi *big.Rat
	if s.Lo != nil {
		lo = f(s.Lo).Span().Lo
	}
	if s.Hi != nil {
		hi = f(s.Hi).Span().Hi
	}
	return fromBounds(lo, hi, false, v, v)
}
