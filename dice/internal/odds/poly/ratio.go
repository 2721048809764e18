package poly

import (
	"math/big"
	"math/bits"
)

// Cofactors returns the least u and v for which x·u = y·v, the least common multiple of positive x and y.
func Cofactors(x, y *big.Int) (u, v *big.Int) {
	if u, v, ok := smallCofactors(x.Bits(), y.Bits()); ok {
		return new(big.Int).SetUint64(uint64(u)), new(big.Int).SetUint64(uint64(v))
	}
	divisor := new(big.Int).GCD(nil, nil, x, y)
	return new(big.Int).Quo(y, divisor), divisor.Quo(x, divisor)
}

// smallCofactors spares the long divisions where x/y is a simple fraction, as it is for the totals of
// neighbouring positions in a game. The continued fraction of their leading words then comes to a remainder
// that rounding explains. Its convergent is in lowest terms, and one pass over the numbers checks it.
func smallCofactors(x, y []big.Word) (u, v uint, ok bool) {
	top := max(len(x), len(y)) - 1
	spare := bits.LeadingZeros(wordAt(x, top) | wordAt(y, top))
	leading := func(z []big.Word) uint { return wordAt(z, top)<<spare | wordAt(z, top-1)>>(bits.UintSize-spare) }
	a, b := leading(x), leading(y)
	u, v = 0, 1
	for earlierU, earlierV := uint(1), uint(0); b > max(u, v); {
		// Convergents never exceed the leading words, so nothing overflows.
		quotient := a / b
		a, b = b, a-quotient*b
		u, v, earlierU, earlierV = quotient*u+earlierU, quotient*v+earlierV, u, v
	}
	var xCarry, yCarry uint
	for i := 0; i <= top; i++ {
		xHigh, xLow := bits.Mul(wordAt(x, i), u)
		yHigh, yLow := bits.Mul(wordAt(y, i), v)
		xLow, xOver := bits.Add(xLow, xCarry, 0)
		yLow, yOver := bits.Add(yLow, yCarry, 0)
		if xCarry, yCarry = xHigh+xOver, yHigh+yOver; xLow != yLow {
			return 0, 0, false
		}
	}
	return u, v, xCarry == yCarry
}

func wordAt(z []big.Word, i int) uint {
	if i < 0 || i >= len(z) {
		return 0
	}
	return uint(z[i])
}
