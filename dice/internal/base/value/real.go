package value

import (
	"math"
	"math/big"

	"github.com/ALTree/bigfloat"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// workingBits leaves bigfloat's rounding errors far below the precision that is kept.
const workingBits = 512

func toFloat(r *big.Rat) *big.Float { return new(big.Float).SetPrec(workingBits).SetRat(r) }

// fromFloat returns the approximate number that f stands for.
func fromFloat(f *big.Float) Value {
	margin := new(big.Float).SetMantExp(f, -precision)
	short := func(mode big.RoundingMode) *big.Float { return new(big.Float).SetPrec(precision).SetMode(mode) }
	lo, hi := short(big.ToNegativeInf).Sub(f, margin.Abs(margin)), short(big.ToPositiveInf).Add(f, margin)
	return approx(Dyadic(lo), Dyadic(short(big.ToNearestEven).Set(f)), Dyadic(hi))
}

// needSign refuses a v that is not in the relation r to zero. It returns false while that is undecided.
func needSign(v Value, r Relation, complaint string) (Value, bool) {
	verdict := Compare(r, v, Int(0))
	if verdict == Bool(false) {
		panic(fault.Mistakef("%s, and this can be %s", complaint, v.Brief()).
			Hintf("rule that out first: let x = … in if x %s 0 then … else …", r))
	}
	if verdict.IsOpen() {
		return verdict.Blur(), false
	}
	return v, true
}

// increasing is monotone for a function whose values may be approximate.
func increasing(name string, v Value, f func(*big.Rat) Value) Value {
	if v.IsEstimate() {
		return estimated(func(v, _ Value) Value { return monotone(v, f) }, v, v)
	}
	return made(monotone(v, f), func() identity { return v.identity().through(name) })
}

// Sqrt returns the square root, which is exact for a perfect square.
func Sqrt(v Value) Value {
	NeedNumber(v, "sqrt")
	if open, ok := needSign(v, GreaterOrEqual, "a negative number has no square root"); !ok {
		return open
	}
	return increasing("sqrt", v, func(r *big.Rat) Value {
		if root, ok := exactRoot(r, 2); ok {
			return Rat(root)
		}
		x := toFloat(r)
		return fromFloat(x.Sqrt(x))
	})
}

// Exp returns e to the power v.
func Exp(v Value) Value {
	NeedNumber(v, "exp")
	result := increasing("exp", v, func(r *big.Rat) Value {
		if r.Sign() == 0 {
			return Int(1)
		}
		size, _ := r.Float64()
		checkSize(math.Abs(size)*math.Log2E, 1)
		// bigfloat.Exp is wrong for some negative arguments.
		power := expOfPositive(toFloat(new(big.Rat).Abs(r)))
		if r.Sign() < 0 {
			power.Quo(big.NewFloat(1), power)
		}
		return fromFloat(power)
	})
	if result.Kind() == OpenKind && result.box.span.Lo == nil && !result.IsUnknown() {
		result.box.span.Lo = new(big.Rat) // not shared yet
	}
	return result
}

// expOfPositive halves x until it is small, and squares the power as often. Left to do that itself, bigfloat
// would add precision until it rewrote its cache of π, which every goroutine reads without a lock.
func expOfPositive(x *big.Float) *big.Float {
	const smallBits = 9 // e^512 fits a float64, which is bigfloat's test
	halvings := max(x.MantExp(nil)-smallBits, 0)
	power := bigfloat.Exp(new(big.Float).SetMantExp(x, -halvings))
	for range halvings {
		power.Mul(power, power)
	}
	return power
}

// Log returns the natural logarithm.
func Log(v Value) Value {
	NeedNumber(v, "log")
	if open, ok := needSign(v, Greater, "only a positive number has a logarithm"); !ok {
		return open
	}
	return increasing("log", v, func(r *big.Rat) Value {
		// Next to 1 the argument would lose its digits to rounding; there x/(1+x) ≤ log(1+x) ≤ x is tight.
		x := new(big.Rat).Sub(r, big.NewRat(1, 1))
		if x.Sign() == 0 {
			return Int(0)
		}
		if x.Denom().BitLen()-x.Num().BitLen() > precision*3/4 {
			return Approx(new(big.Rat).Quo(x, r), x)
		}
		return fromFloat(bigfloat.Log(toFloat(r)))
	})
}

// LogBase returns the logarithm to a base, which is exact when it is a simple fraction.
func LogBase(v, base Value) Value {
	divisor := Log(base)
	if divisor == Int(0) {
		panic(fault.Mistakef("there are no logarithms to base 1").Hintf("use another base, as in log(x, 2)"))
	}
	result := Div(Log(v), divisor)
	if result.Kind() != ApproxKind || !v.IsExact() || !base.IsExact() {
		return result
	}
	// If v is base^(p/q) then base is a perfect q-th power, so q is at most its length.
	for q := int64(1); q <= min(int64(bitLength(base.Rat())), 4096); q++ {
		scaled := Mul(result, Int(q))
		p := Round(Rat(scaled.Rat()))
		if !scaled.Span().Overlaps(p.Span()) {
			continue
		}
		if root, ok := exactRoot(base.Rat(), q); ok && compareExact(Pow(Rat(root), p), v) == 0 {
			return Div(p, Int(q))
		}
	}
	return result
}

func bitLength(r *big.Rat) int { return max(r.Num().BitLen(), r.Denom().BitLen()) }

// Pow returns a to the power b.
func Pow(a, b Value) Value {
	switch {
	case !a.IsNumber() || !b.IsNumber():
		return elementwise(a, b, Pow)
	case b.IsExact() && b.IsWhole():
		return wholePower(a, b.Rat().Num())
	case b.Kind() == OpenKind:
		return openPower(a, b)
	case a.isSmall() && a.n == 0:
		if Compare(Greater, b, Int(0)).IsTrue() {
			return Int(0)
		}
		return Div(Int(1), a)
	}
	if open, ok := needSign(a, Greater, "a negative number has no fractional power"); !ok {
		return open
	}
	if a.IsExact() && b.IsExact() && b.Rat().Denom().IsInt64() {
		if root, ok := exactRoot(a.Rat(), b.Rat().Denom().Int64()); ok {
			return wholePower(Rat(root), b.Rat().Num())
		}
	}
	return Exp(Mul(b, Log(a)))
}

func openPower(a, exponent Value) Value {
	if !Compare(Greater, a, Int(0)).IsTrue() {
		return exponent.Blur()
	}
	if !a.IsExact() {
		return Exp(Mul(exponent, Log(a)))
	}
	switch compareExact(a, Int(1)) {
	case 0:
		return Int(1)
	case -1:
		a, exponent = inverse(a), Neg(exponent)
	}
	power := monotone(exponent, func(r *big.Rat) Value { return Pow(a, Rat(r)) })
	if power.Kind() == OpenKind && power.box.span.Lo == nil && !power.IsUnknown() {
		power.box.span.Lo = new(big.Rat) // not shared yet
	}
	return power
}

func wholePower(a Value, n *big.Int) Value {
	switch {
	case n.Sign() < 0:
		return Div(Int(1), wholePower(a, new(big.Int).Neg(n)))
	case n.Sign() == 0:
		return Int(1)
	case a.IsExact():
		return Rat(ratPower(a.Rat(), n))
	case n.Bit(0) == 0:
		a = Abs(a)
	}
	checkSize(float64(n.BitLen())*maxIntegerBits/64, 1)
	power := a
	for bit := n.BitLen() - 2; bit >= 0; bit-- {
		if power = Mul(power, power); n.Bit(bit) == 1 {
			power = Mul(power, a)
		}
	}
	return power
}

func ratPower(r *big.Rat, n *big.Int) *big.Rat {
	if bitLength(r) <= 1 { // 0, 1 or -1
		n = big.NewInt(2 - int64(n.Bit(0)))
	}
	times, _ := n.Float64()
	checkSize(Log2(r.Num())*times, Log2(r.Denom())*times)
	power := new(big.Rat).SetInt(new(big.Int).Exp(r.Num(), n, nil))
	// Powers of a reduced fraction are reduced; setting the denominator in place skips the GCD.
	power.Denom().Exp(r.Denom(), n, nil)
	return power
}

// Log2 returns about log₂|n|, and 0 for 0.
func Log2(n *big.Int) float64 {
	if n.IsInt64() {
		return math.Log2(max(math.Abs(float64(n.Int64())), 1))
	}
	shift := n.BitLen() - 60
	return float64(shift) + Log2(new(big.Int).Rsh(n, uint(shift)))
}

// exactRoot returns the q-th root of r ≥ 0 if it is rational.
func exactRoot(r *big.Rat, q int64) (*big.Rat, bool) {
	num, ok := wholeRoot(r.Num(), q)
	if !ok {
		return nil, false
	}
	den, ok := wholeRoot(r.Denom(), q)
	if !ok {
		return nil, false
	}
	return new(big.Rat).SetFrac(num, den), true
}

// wholeRoot uses Newton's method, from a floating-point estimate just above the root.
func wholeRoot(n *big.Int, q int64) (*big.Int, bool) {
	if n.BitLen() <= 1 || q == 1 {
		return n, true
	}
	if int64(n.BitLen()) <= q {
		return nil, false
	}
	size := Log2(n) / float64(q)
	shift := max(int(size)-40, 0)
	root := big.NewInt(int64(math.Exp2(size-float64(shift))*(1+1e-8)) + 1)
	root.Lsh(root, uint(shift))
	for {
		power := new(big.Int).Exp(root, big.NewInt(q-1), nil)
		next, rest := new(big.Int).QuoRem(n, power, new(big.Int))
		if next.Cmp(root) >= 0 {
			return root, next.Cmp(root) == 0 && rest.Sign() == 0
		}
		root = next.Quo(next.Add(next, new(big.Int).Mul(root, big.NewInt(q-1))), big.NewInt(q))
	}
}
