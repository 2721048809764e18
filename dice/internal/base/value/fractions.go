package value

import "math/big"

// big.Rat reduces each result by a gcd of its whole length. Since the operands are in lowest terms,
// shorter ones do (Knuth, TAOCP 4.5.1), and where one operand is short they take no time at all.

// longFraction is the length of a denominator, in words, from which that pays.
const longFraction = 2

func areShort(x, y *big.Rat) bool {
	return max(len(x.Denom().Bits()), len(y.Denom().Bits())) < longFraction
}

// inLowestTerms returns over/under, which have no common divisor, where under is positive.
func inLowestTerms(over, under *big.Int) *big.Rat {
	r := new(big.Rat).SetInt(over)
	if over.Sign() != 0 {
		r.Denom().Set(under)
	}
	return r
}

var bigOne = big.NewInt(1)

// cancelled returns x and a positive y without their greatest common divisor, and that. None may be modified.
func cancelled(x, y *big.Int) (u, v, divisor *big.Int) {
	// The bounds of approximate numbers are all over powers of two.
	if twos := y.TrailingZeroBits(); int(twos) == y.BitLen()-1 && x.Sign() != 0 {
		twos = min(twos, x.TrailingZeroBits())
		if twos == 0 {
			return x, y, bigOne
		}
		return new(big.Int).Rsh(x, twos), new(big.Int).Rsh(y, twos), new(big.Int).Lsh(bigOne, twos)
	}
	divisor = new(big.Int).GCD(nil, nil, x, y)
	if divisor.BitLen() == 1 {
		return x, y, divisor
	}
	return new(big.Int).Quo(x, divisor), new(big.Int).Quo(y, divisor), divisor
}

func addFractions(x, y *big.Rat) *big.Rat {
	if areShort(x, y) {
		return new(big.Rat).Add(x, y)
	}
	xRest, yRest, shared := cancelled(x.Denom(), y.Denom())
	over := new(big.Int).Mul(x.Num(), yRest)
	over.Add(over, new(big.Int).Mul(y.Num(), xRest))
	over, shared, _ = cancelled(over, shared)
	under := new(big.Int).Mul(xRest, yRest)
	return inLowestTerms(over, under.Mul(under, shared))
}

func mulFractions(x, y *big.Rat) *big.Rat {
	if areShort(x, y) {
		return new(big.Rat).Mul(x, y)
	}
	xOver, yUnder, _ := cancelled(x.Num(), y.Denom())
	yOver, xUnder, _ := cancelled(y.Num(), x.Denom())
	return inLowestTerms(new(big.Int).Mul(xOver, yOver), new(big.Int).Mul(xUnder, yUnder))
}
