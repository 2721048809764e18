// Package poly multiplies polynomials whose coefficients are big integers.
// Adding independent rolls is multiplying the polynomials of their weights.
package poly

import (
	"math/big"
	"math/bits"
)

// Poly holds the coefficient of xⁱ at index i.
type Poly []big.Int

// Work, in units of budget, and memory, in bytes, of a coefficient apart from its digits.
const (
	stepCost        = 12
	CoefficientSize = 32
)

// Words returns the length in machine words of the longest coefficient.
func (p Poly) Words() int {
	longest := 1
	for i := range p {
		longest = max(longest, len(p[i].Bits()))
	}
	return longest
}

// Sum returns the sum of the coefficients.
func (p Poly) Sum() *big.Int {
	sum := new(big.Int)
	for i := range p {
		sum.Add(sum, &p[i])
	}
	return sum
}

func (p Poly) isPalindrome() bool {
	for i := range len(p) / 2 {
		if p[i].Cmp(&p[len(p)-1-i]) != 0 {
			return false
		}
	}
	return true
}

// Slab hands out the digits of many numbers from few allocations.
type Slab struct {
	free []big.Word
	used int
}

// Take returns n zeroed words.
func (s *Slab) Take(n int) []big.Word {
	if len(s.free) < n {
		s.free = make([]big.Word, max(n, min(s.used/2+16, 1<<17)))
	}
	words := s.free[:n:n]
	s.free, s.used = s.free[n:], s.used+n
	return words
}

// Set copies x ≥ 0 into z.
func (s *Slab) Set(z, x *big.Int) {
	words := s.Take(len(x.Bits()))
	copy(words, x.Bits())
	z.SetBits(words)
}

// AddMul adds x·y to z, where none is negative and z is neither of the others.
// It is the inner loop of the engine: one pass and no temporary, unlike Mul then Add.
func AddMul(z, x, y *big.Int) {
	long, short := x.Bits(), y.Bits()
	if len(long) < len(short) {
		long, short = short, long
	}
	if len(short) == 0 {
		return
	}
	if len(short) > 80 { // here Karatsuba wins
		z.Add(z, new(big.Int).Mul(x, y))
		return
	}
	sum := z.Bits()
	size := max(len(sum), len(long)+len(short)) + 1
	if cap(sum) < size {
		sum = append(make([]big.Word, 0, size+size/8), sum...)
	}
	clear(sum[len(sum):size])
	sum = sum[:size]
	AddMulWords(sum, long, short)
	z.SetBits(sum)
}

// AddMulWords adds x·y to z, all as little-endian words. The result must fit z.
func AddMulWords(z, x, y []big.Word) {
	for shift, word := range y {
		x = x[:min(len(x), len(z)-shift)] // what is cut off is zero
		var carry uint
		if len(x) < 6 {
			carry = addMulShort(z[shift:shift+len(x)], x, uint(word))
		} else {
			carry = uint(addMulLong(z[shift:shift+len(x)], x, word))
		}
		for i := shift + len(x); carry != 0; i++ {
			var sum uint
			sum, carry = bits.Add(uint(z[i]), carry, 0)
			z[i] = big.Word(sum)
		}
	}
}

// AppendMul is AddMulWords that lengthens z as it must. None of the numbers ends in a zero word, and x and y are positive.
func AppendMul(z, x, y []big.Word) []big.Word {
	z = append(z, make([]big.Word, max(len(x)+len(y)-len(z), 0)+1)...)
	AddMulWords(z, x, y)
	for z[len(z)-1] == 0 {
		z = z[:len(z)-1]
	}
	return z
}

// MulWord multiplies z by y in place, and lengthens it if it must.
func MulWord(z []big.Word, y uint) []big.Word {
	var carry uint
	for i, word := range z {
		high, low := bits.Mul(uint(word), y)
		low, over := bits.Add(low, carry, 0)
		z[i], carry = big.Word(low), high+over
	}
	if carry != 0 {
		z = append(z, big.Word(carry))
	}
	return z
}

// AddMulWord is AddMulWords where x is as long as z, and short.
func AddMulWord(z, x []big.Word, y big.Word) { addMulShort(z, x, uint(y)) }

// addMulShort adds x·y to z, which is as long as x, and returns the carry.
func addMulShort(z, x []big.Word, y uint) (carry uint) {
	z = z[:len(x)]
	for i := range x {
		hi, lo := bits.Mul(uint(x[i]), y)
		lo, c := bits.Add(lo, carry, 0)
		hi, _ = bits.Add(hi, 0, c)
		lo, c = bits.Add(lo, uint(z[i]), 0)
		carry, _ = bits.Add(hi, 0, c)
		z[i] = big.Word(lo)
	}
	return carry
}

// MulCost returns the work of multiplying x by y, in units of budget.
func MulCost(x, y *big.Int) int { return stepCost + len(x.Bits())*len(y.Bits()) }

// Pow returns xⁿ.
func Pow(x *big.Int, n int) *big.Int { return new(big.Int).Exp(x, big.NewInt(int64(n)), nil) }

// Binomials returns C(n, i)·xⁱ for i from 0 to last, which is at most n.
func Binomials(n, last int, x *big.Int) Poly {
	row := make(Poly, last+1)
	row[0].SetInt64(1)
	var slab Slab
	var product, quotient, small big.Int
	for i := 1; i <= last; i++ {
		if 2*i > n && x.Cmp(one) == 0 {
			row[i] = row[n-i] // shares the digits
			continue
		}
		DivideExactly(quotient.Mul(&row[i-1], small.SetInt64(int64(n-i+1))), uint(i))
		slab.Set(&row[i], product.Mul(&quotient, x))
	}
	return row
}
