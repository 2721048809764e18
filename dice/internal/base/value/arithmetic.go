package value

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// One operation of math/big cannot be interrupted, so numbers are kept to sizes
// at which each is quick. Reducing a fraction takes quadratic time, hence its lower bound.
const (
	maxIntegerBits  = 1 << 21
	maxFractionBits = 1 << 18
)

func checkSize(numeratorBits, denominatorBits float64) {
	if max(numeratorBits, denominatorBits) > maxIntegerBits || min(numeratorBits, denominatorBits) > maxFractionBits {
		panic(fault.New(fault.Limit, "this number passes the limit of 630,000 digits (78,000 in a fraction)").
			Hintf("use smaller numbers, or work with their logarithms"))
	}
}

// CheckPower refuses to go on if xⁿ would be too long a number.
func CheckPower(x *big.Int, n int) { checkSize(Log2(x)*float64(n), 1) }

// CheckFraction refuses to go on if a fraction with that denominator would be too long.
func CheckFraction(denominator *big.Int) {
	checkSize(float64(denominator.BitLen()), float64(denominator.BitLen()))
}

func checked(r *big.Rat) *big.Rat {
	checkSize(float64(r.Num().BitLen()), float64(r.Denom().BitLen()))
	return r
}

// checkUnreduced refuses a fraction before it is reduced, if that alone would take too long.
func checkUnreduced(numeratorBits, denominatorBits int) {
	checkSize(float64(numeratorBits)/2, float64(denominatorBits)/2)
}

// Add returns a + b.
func Add(a, b Value) Value {
	if a.isSmall() && b.isSmall() {
		if sum := a.n + b.n; (sum > a.n) == (b.n > 0) {
			return Int(sum)
		}
	}
	switch {
	case a.IsExact() && b.IsExact():
		x, y := a.Rat(), b.Rat()
		checkUnreduced(max(x.Num().BitLen()+y.Denom().BitLen(), y.Num().BitLen()+x.Denom().BitLen()), x.Denom().BitLen()+y.Denom().BitLen())
		return Rat(checked(addFractions(x, y)))
	case estimating(a, b):
		return estimated(Add, a, b)
	case a.IsNumber() && b.IsNumber():
		return made(addBounds(a, b), func() identity { return a.identity().plus(b.identity()) })
	case a.Kind() == RecordKind && b.Kind() == RecordKind:
		return fieldwise(a, b, Add)
	case a.Kind() == RecordKind && b == Int(0): // the sum of nothing
		return scaled(a, b, Add)
	case b.Kind() == RecordKind && a == Int(0):
		return scaled(b, a, Add)
	}
	return elementwise(a, b, Add)
}

// Sub returns a - b.
func Sub(a, b Value) Value { return Add(a, Neg(b)) }

// Neg returns -v.
func Neg(v Value) Value {
	if v.isSmall() && v.n != math.MinInt64 {
		return Int(-v.n)
	}
	return Mul(v, Int(-1))
}

// Mul returns a * b.
func Mul(a, b Value) Value {
	if a.isSmall() && b.isSmall() {
		if hi, lo := bits.Mul64(magnitude(a.n), magnitude(b.n)); hi == 0 && lo <= math.MaxInt64 {
			return Int(a.n * b.n)
		}
	}
	switch {
	case a.IsExact() && b.IsExact():
		x, y := a.Rat(), b.Rat()
		checkUnreduced(x.Num().BitLen()+y.Num().BitLen(), x.Denom().BitLen()+y.Denom().BitLen())
		return Rat(checked(mulFractions(x, y)))
	case estimating(a, b):
		return estimated(Mul, a, b)
	case a.IsNumber() && b.IsNumber():
		return made(mulBounds(a, b), func() identity { return a.identity().times(b.identity()) })
	case scalable(a, b):
		return scaled(a, b, Mul)
	case scalable(b, a):
		return scaled(b, a, Mul)
	}
	return elementwise(a, b, Mul)
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// Div returns a / b, exactly.
func Div(a, b Value) Value {
	switch {
	case scalable(a, b):
		return scaled(a, b, Div)
	case !a.IsNumber() || !b.IsNumber():
		return elementwise(a, b, Div)
	case b.isSmall() && b.n == 0:
		panic(fault.Mistakef("this can divide by zero").
			Hintf("rule zero out first: let x = … in if x == 0 then … else … / x"))
	case a.isSmall() && b.isSmall() && b.n > 0 && a.n%b.n == 0:
		return Int(a.n / b.n)
	case a.Kind() == RatKind && a.IsWhole() && b.IsExact() && b.IsWhole():
		if quotient, rest := new(big.Int).QuoRem(a.Rat().Num(), b.Rat().Num(), new(big.Int)); rest.Sign() == 0 {
			return BigInt(quotient)
		}
	}
	return Mul(a, inverse(b))
}

// FloorDiv returns a / b rounded down.
func FloorDiv(a, b Value) Value {
	switch {
	case a.isSmall() && b.isSmall() && b.n > 0:
		quotient := a.n / b.n
		if a.n%b.n < 0 {
			quotient--
		}
		return Int(quotient)
	case scalable(a, b):
		return scaled(a, b, FloorDiv)
	case !a.IsNumber() || !b.IsNumber():
		return elementwise(a, b, FloorDiv)
	case a.IsExact() && b.IsExact() && b.Rat().Sign() != 0:
		// The quotient need not be reduced to be rounded.
		x, y := a.Rat(), new(big.Rat).Inv(b.Rat())
		over := new(big.Int).Mul(x.Num(), y.Num())
		checkSize(float64(over.BitLen()), 1)
		return BigInt(over.Div(over, new(big.Int).Mul(x.Denom(), y.Denom())))
	}
	return Floor(Div(a, b))
}

// Mod returns what FloorDiv leaves, which has the sign of b.
func Mod(a, b Value) Value {
	if !a.IsNumber() || !b.IsNumber() {
		return elementwise(a, b, Mod)
	}
	quotient := FloorDiv(a, b)
	if quotient.Kind() != OpenKind || quotient.IsUnknown() {
		return Sub(a, Mul(quotient, b))
	}
	whole, far := a.IsWhole() && b.IsWhole(), b
	if whole {
		far = Sub(b, Int(int64(b.Span().high().sign())))
	}
	s := Hull(Int(0), far).Span()
	s.Whole, s.Doubt = whole, quotient.Doubt().And(Doubt{Vague: true})
	return Open(s)
}

// elementwise applies an arithmetic operator to operands that are not both numbers.
func elementwise(a, b Value, op func(a, b Value) Value) Value {
	if a.Kind() == TextKind || b.Kind() == TextKind {
		if a.Kind() != TextKind {
			a = b
		}
		NeedNoCell(a)
		if a.IsRank() {
			panic(fault.Mistakef("there is no arithmetic on ranks such as %s", a.Brief()).
				Hintf("compare it, as in x >= %[1]s, count such dice with count(dice, >= %[1]s), or take the best with max", a.Brief()))
		}
		panic(fault.Mistakef("there is no arithmetic on text such as %s", a.Brief()).
			Hintf("compare it with ==, count such dice with count(dice, %s), or list them with ascending(dice)", a.Brief()))
	}
	if a.IsUnknown() || b.IsUnknown() {
		return Unknown(a.Doubt().And(b.Doubt()))
	}
	if a.Kind() != ListKind && b.Kind() != ListKind {
		refuseRecord(a, b, "there is no such arithmetic between %s and %s")
	}
	if a.Kind() == ListKind && b.Kind() == ListKind && a.Width() != b.Width() {
		panic(fault.Mistakef("lists of %d and %d elements cannot be combined element by element", a.Width(), b.Width()).
			Hintf("give them the same length, or join them with concat(a, b)"))
	}
	element := func(v Value, i int) Value {
		if v.Kind() == ListKind {
			return v.box.items[i]
		}
		return v
	}
	items := make([]Value, max(a.Width(), b.Width()))
	for i := range items {
		items[i] = op(element(a, i), element(b, i))
	}
	return List(items)
}

// Metered returns op(x, y) for an arithmetic operator, and charges for each element of a list as it goes.
func Metered(b *budget.Budget, op func(x, y Value) Value, x, y Value) Value {
	if x.Kind() == ListKind || y.Kind() == ListKind {
		return elementwise(x, y, func(x, y Value) Value { return Metered(b, op, x, y) })
	}
	result := op(x, y)
	b.Charge(x.Cost() + result.Cost())
	return result
}

// NeedNumber refuses text, lists and records where the operation named wants a number.
func NeedNumber(v Value, operation string) {
	if v.IsNumber() {
		return
	}
	NeedNoCell(v)
	refusal := fault.Mistakef("%s needs a number, not %s", operation, v.Describe())
	if v.Kind() == RecordKind {
		panic(refusal.Hintf("take one field, as in (…).%[1]s, or choose a record by it: argmax(list, r -> r.%[1]s)", v.someField()))
	}
	panic(refusal.Hintf("turn it into one first: sum(list), list[0], or if x == \"text\" then 1 else 0"))
}

// Floor returns the greatest integer that is at most v.
func Floor(v Value) Value {
	NeedNumber(v, "rounding")
	floor := func(r *big.Rat) Value { return BigInt(new(big.Int).Div(r.Num(), r.Denom())) }
	switch v.Kind() {
	case IntKind, BoolKind:
		return Int(v.n)
	case RatKind:
		return floor(v.box.rat)
	}
	result := monotone(v, floor)
	switch result.Kind() {
	case ApproxKind:
		if v.IsEstimate() {
			panic(tooClose(v, floor(v.box.span.Hi)))
		}
		undecidable(v, v, "rounds up or down")
	case OpenKind:
		result.box.span.Whole = true // not shared yet
	}
	return result
}

// Ceil returns the least integer that is at least v.
func Ceil(v Value) Value {
	NeedNumber(v, "rounding")
	return Neg(Floor(Neg(v)))
}

// Round returns the nearest integer; halves go up.
func Round(v Value) Value {
	NeedNumber(v, "rounding")
	return Floor(Add(v, Rat(big.NewRat(1, 2))))
}

// Abs returns v without its sign.
func Abs(v Value) Value {
	NeedNumber(v, "abs")
	if v.IsExact() {
		return Max(v, Neg(v))
	}
	switch s := v.Span(); {
	case s.low().sign() >= 0:
		return v
	case s.high().sign() <= 0:
		return Neg(v)
	}
	return Max(Max(v, Int(0)), Max(Neg(v), Int(0)))
}

// Max returns the greater of two numbers or ranks.
func Max(a, b Value) Value {
	if a.isSmall() && b.isSmall() {
		return Int(max(a.n, b.n))
	}
	if mayBeRanks(a, b) {
		return extremeRank(Greater, a, b)
	}
	NeedNumber(a, "max")
	NeedNumber(b, "max")
	if extends(a, b) {
		return formula(Greatest, a, b)
	}
	if estimating(a, b) {
		return estimated(Max, a, b)
	}
	if a.IsExact() && b.IsExact() {
		if compareExact(a, b) < 0 {
			a = b
		}
		return a.AsNumber()
	}
	s, t := a.Span(), b.Span()
	switch {
	case s.low().cmp(t.high()) >= 0:
		return a.AsNumber()
	case t.low().cmp(s.high()) >= 0:
		return b.AsNumber()
	}
	result := fromBounds(greater(s.low(), t.low()).rat, greater(s.high(), t.high()).rat, s.Whole && t.Whole, a, b)
	if result.Kind() == OpenKind && (a.Kind() != OpenKind || b.Kind() != OpenKind) {
		result.box.span.Doubt = doubtBetween(a, b) // not shared yet
	}
	return made(result, func() identity {
		x, y := a.identity(), b.identity()
		if x == y {
			return x
		}
		return x.through("max").plus(y.through("max"))
	})
}

// Min returns the lesser of two numbers or ranks.
func Min(a, b Value) Value {
	if a.isSmall() && b.isSmall() {
		return Int(min(a.n, b.n))
	}
	if mayBeRanks(a, b) {
		return extremeRank(Less, a, b)
	}
	NeedNumber(a, "min")
	NeedNumber(b, "min")
	if extends(a, b) {
		return formula(Least, a, b)
	}
	return Neg(Max(Neg(a), Neg(b)))
}

// AsNumber returns 1 for true, 0 for false, and any other value as it is.
func (v Value) AsNumber() Value {
	switch {
	case v.box == &boolBox:
		return Int(v.n)
	case v.Kind() == OpenKind && v.box.span.Shape == YesNo:
		return Add(v, Int(0))
	}
	return v
}
