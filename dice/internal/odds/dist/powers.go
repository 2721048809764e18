package dist

import (
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// primes are those of the number of rolls of all common dice.
var primes = [...]uint{2, 3, 5, 7, 11, 13, 17, 19}

// powers is a number as the power of each of the primes. The zero value is 1.
type powers [len(primes)]int32

// times multiplies p by n, which is positive, unless n has some other prime.
func (p *powers) times(n uint64) bool {
	twos := bits.TrailingZeros64(n)
	p[0], n = p[0]+int32(twos), n>>twos
	for i := 1; n > 1 && i < len(primes); i++ {
		for prime := uint64(primes[i]); n%prime == 0; n /= prime {
			p[i]++
		}
	}
	return n == 1
}

// include makes p the least common multiple of itself and q.
func (p *powers) include(q *powers) {
	for i := range p {
		p[i] = max(p[i], q[i])
	}
}

// count returns how many primes make up p.
func (p *powers) count() (n int) {
	for _, power := range p {
		n += int(power)
	}
	return n
}

// over returns the words of weight·p/q, where q divides p, in room if they fit there.
func (p *powers) over(b *budget.Budget, q *powers, weight uint, room []big.Word) []big.Word {
	words, factor := append(room[:0], 1), weight
	for i, prime := range primes {
		for range p[i] - q[i] {
			high, low := bits.Mul(factor, prime)
			if high != 0 {
				b.Charge(50 + len(words))
				words, low = poly.MulWord(words, factor), prime
			}
			factor = low
		}
	}
	return poly.MulWord(words, factor)
}

// product is some powers multiplied out.
type product struct {
	powers
	number big.Int
}

var unit = &product{number: *one}

// raisedTo returns the product of a multiple of x's powers.
func (x *product) raisedTo(b *budget.Budget, p *powers) *product {
	if x.powers == *p {
		return x
	}
	raised := &product{powers: *p}
	raised.number.SetBits(p.over(b, &x.powers, 1, nil))
	b.Charge(poly.MulCost(&raised.number, &x.number))
	raised.number.Mul(&raised.number, &x.number)
	return raised
}
