package poly

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// recurrence finds P = ∏ Aᵢ^nᵢ one coefficient at a time, at a cost that does not
// grow with the powers. The logarithmic derivative gives x·P′ = Σ nᵢ·(x·Aᵢ′)·Uᵢ
// with Uᵢ = P/Aᵢ, so k·P[k] follows from earlier Uᵢ, and Uᵢ[k] from P[k] by long
// division. Every division is exact. A uniform die is (1−xˢ)·(1−x)⁻¹: two terms each.
type recurrence struct {
	strands   []*strand
	first     *big.Int // P[0]
	degree    int
	windows   int // the power of 1/(1−x)
	lopsided  bool
	stepWords int // the sum over all terms of their length in words
}

// strand is one factor A and the last coefficients of U = P/A.
type strand struct {
	lead   *big.Int
	terms  []monomial // without the constant
	slopes []*big.Int // n·j·A[j] for each term
	ring   Poly
}

func newStrand(terms []monomial, n int) *strand {
	s := &strand{lead: terms[0].factor, terms: terms[1:]}
	for _, t := range s.terms {
		slope := big.NewInt(int64(n) * int64(t.at))
		s.slopes = append(s.slopes, slope.Mul(slope, t.factor))
	}
	return s
}

// include takes f into the product unless repeated squaring would be cheaper.
func (r *recurrence) include(f Factor) bool {
	m := NewMultiplier(f.Poly)
	if len(m.over)*m.words > packedCost {
		return false
	}
	r.add(f, m)
	return true
}

func (r *recurrence) add(f Factor, m *Multiplier) {
	if r.first == nil {
		r.first = big.NewInt(1)
	}
	r.first.Mul(r.first, Pow(&f.Poly[0], f.N))
	r.degree += f.N * m.degree
	r.lopsided = r.lopsided || !f.Poly.isPalindrome()
	terms := m.over
	if len(m.under) == len(oneMinusX) {
		r.windows += f.N
	} else {
		terms = termsOf(f.Poly)
	}
	r.strands = append(r.strands, newStrand(terms, f.N))
	r.stepWords += len(terms) * m.words
}

func (r *recurrence) product(b *budget.Budget, limit int) Poly {
	p := make(Poly, min(r.degree+1, limit))
	computed := len(p)
	if !r.lopsided {
		computed = min(computed, r.degree/2+1)
	}
	r.fill(b, p[:computed])
	for k := computed; k < len(p); k++ {
		p[k] = p[r.degree-k] // shares the digits
	}
	return p
}

func (r *recurrence) fill(b *budget.Budget, p Poly) {
	if r.windows > 0 {
		r.strands = append(r.strands, newStrand(oneMinusX, -r.windows))
	}
	for _, s := range r.strands {
		reach := 0
		if len(s.terms) > 0 {
			reach = s.terms[len(s.terms)-1].at
		}
		s.ring = make(Poly, min(reach+1, len(p)))
	}
	var slab Slab
	var next, scratch big.Int
	for k := range p {
		if k == 0 {
			next.Set(r.first)
		} else {
			next.SetInt64(0)
			for _, s := range r.strands {
				for i, t := range s.terms {
					if t.at > k {
						break
					}
					accumulate(&next, &s.ring[(k-t.at)%len(s.ring)], s.slopes[i], 1, &scratch)
				}
			}
			DivideExactly(&next, uint(k))
		}
		slab.Set(&p[k], &next)
		for _, s := range r.strands {
			s.divide(k, &next, &scratch)
		}
		b.Charge((r.stepWords + 4) * 2 * (stepCost + len(next.Bits())))
	}
}

// divide records U[k], given P[k].
func (s *strand) divide(k int, coefficient, scratch *big.Int) {
	u := s.ring[k%len(s.ring)].Set(coefficient)
	for _, t := range s.terms {
		if t.at > k {
			break
		}
		accumulate(u, &s.ring[(k-t.at)%len(s.ring)], t.factor, -1, scratch)
	}
	if words := s.lead.Bits(); len(words) > 1 || s.lead.Sign() < 0 {
		u.QuoRem(u, s.lead, scratch)
	} else if words[0] != 1 {
		DivideExactly(u, uint(words[0]))
	}
}
