package poly

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

const (
	packedCost = 120     // work per word of one huge product
	blockWords = 1 << 22 // the longest single product, which bounds what an interrupt leaves running
	fftMemory  = 12      // words for each word of a product, while it is made
)

// Mul returns the first limit coefficients of p·q. No coefficient may be negative.
func Mul(b *budget.Budget, p, q Poly, limit int) Poly {
	p, q = p[:min(len(p), limit)], q[:min(len(q), limit)]
	if len(p) < len(q) {
		p, q = q, p
	}
	pWords, qWords := p.Words(), q.Words()
	length := min(len(p)+len(q)-1, limit)
	b.Reserve(float64(length) * float64(CoefficientSize+8*(pWords+qWords+1)))
	product := make(Poly, length)

	m, other, words := NewMultiplier(q), p, pWords
	if m.cost(words) > 8*stepCost {
		if swapped := NewMultiplier(p); swapped.cost(qWords) < m.cost(words) {
			m, other, words = swapped, q, qWords
		}
	}
	slot := pWords + qWords + 1
	blocks := float64(1 + len(q)*slot*2/blockWords)
	stepwise, packed := float64(m.cost(words)), packedCost*float64(slot)*blocks
	b.Expect(float64(length) * min(stepwise, packed))

	var slab Slab
	for i := range product {
		product[i].SetBits(slab.Take(slot + 1)[:0])
		b.Charge(slot)
	}
	if stepwise <= packed {
		m.apply(b, product, other)
	} else {
		addPacked(b, product, p, q, slot, blockWords)
	}
	return product
}

// addPacked adds p·q to sum by Kronecker substitution: with each coefficient in
// a slot too wide to overflow, one integer product is the polynomial product.
// One of more than block words is made in parts.
func addPacked(b *budget.Budget, sum, p, q Poly, slot, block int) {
	if len(p) < len(q) {
		p, q = q, p
	}
	if (len(p)+len(q))*slot > block && len(p) > 1 {
		half := len(p) / 2
		addPacked(b, sum, p[:half], q, slot, block)
		if half < len(sum) {
			addPacked(b, sum[half:], p[half:], q, slot, block)
		}
		return
	}
	b.Charge((len(p) + len(q)) * slot * packedCost)
	b.Reserve(float64((len(p) + len(q)) * slot * 8 * fftMemory))
	words := budget.Await(b, func() *big.Int { return hugeProduct(pack(p, slot), pack(q, slot)) }).Bits()
	var coefficient big.Int
	for i := 0; i < len(sum) && i*slot < len(words); i++ {
		sum[i].Add(&sum[i], coefficient.SetBits(words[i*slot:min((i+1)*slot, len(words))]))
	}
}

func pack(p Poly, slot int) *big.Int {
	words := make([]big.Word, len(p)*slot)
	for i := range p {
		copy(words[i*slot:], p[i].Bits())
	}
	return new(big.Int).SetBits(words)
}

// power returns the first limit coefficients of pⁿ, for n ≥ 1, by repeated squaring.
func power(b *budget.Budget, p Poly, n, limit int) Poly {
	if n == 1 {
		return p[:min(len(p), limit)]
	}
	half := power(b, p, n/2, limit)
	result := Mul(b, half, half, limit)
	if n%2 == 1 {
		result = Mul(b, result, p, limit)
	}
	return result
}
