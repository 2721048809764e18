package poly

import (
	"math/big"
	"math/bits"
)

// DivideExactly divides z, in place, by a d > 0 that leaves no remainder. The quotient is then z times
// the inverse of d modulo a power of two, which takes multiplications only, from the low word up.
func DivideExactly(z *big.Int, d uint) *big.Int {
	twos := uint(bits.TrailingZeros(d))
	d >>= twos
	inverse := d // right in 3 bits, and each of Newton's steps doubles that
	for range 5 {
		inverse *= 2 - d*inverse
	}
	words, negative := z.Bits(), z.Sign() < 0
	var borrow uint
	for i, word := range words {
		rest, under := bits.Sub(uint(word), borrow, 0)
		digit := rest * inverse
		high, _ := bits.Mul(digit, d)
		words[i], borrow = big.Word(digit), high+under
	}
	if z.SetBits(words); twos > 0 {
		z.Rsh(z, twos)
	}
	if negative {
		z.Neg(z)
	}
	return z
}
