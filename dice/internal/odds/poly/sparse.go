package poly

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// monomial is a nonzero coefficient and its exponent.
type monomial struct {
	at     int
	factor *big.Int
}

func termsOf(p Poly) []monomial {
	var terms []monomial
	for i := range p {
		if p[i].Sign() != 0 {
			terms = append(terms, monomial{i, &p[i]})
		}
	}
	return terms
}

var one, minusOne = big.NewInt(1), big.NewInt(-1)

// oneMinusX is the divisor that turns differences back into running sums.
var oneMinusX = []monomial{{0, one}, {1, minusOne}}

// differences returns the terms of p·(1−x), or nil if there would be limit or more.
func differences(p Poly, limit int) []monomial {
	changes := 0
	for i := 1; i < len(p) && changes < limit; i++ {
		if p[i].Cmp(&p[i-1]) != 0 {
			changes++
		}
	}
	if changes >= limit {
		return nil
	}
	var terms []monomial
	previous := new(big.Int)
	for i := 0; i <= len(p); i++ {
		current := new(big.Int)
		if i < len(p) {
			current = &p[i]
		}
		if current.Cmp(previous) != 0 {
			if terms = append(terms, monomial{i, new(big.Int).Sub(current, previous)}); len(terms) >= limit {
				return nil
			}
		}
		previous = current
	}
	return terms
}

// Multiplier is a polynomial written as a quotient with few terms, so that
// multiplying by it takes few steps per coefficient. A uniform die is
// (1−xˢ)/(1−x), a sliding window; an exploding die repeats itself at a smaller scale.
type Multiplier struct {
	degree      int
	words       int
	over, under []monomial
}

// NewMultiplier returns p in the cheapest form that it finds.
func NewMultiplier(p Poly) *Multiplier {
	m := &Multiplier{degree: len(p) - 1, words: p.Words(), under: []monomial{{0, one}}}
	nonzero := 0
	for i := range p {
		nonzero += p[i].Sign() * p[i].Sign()
	}
	if steps := differences(p, nonzero-1); steps != nil {
		m.over, m.under = steps, oneMinusX
	} else {
		m.over = termsOf(p)
	}
	if len(m.over) > 12 {
		m.tryGeometric(p)
	}
	return m
}

// tryGeometric looks for a period after which p is r times smaller; then p·(r − x^period) is short.
func (m *Multiplier) tryGeometric(p Poly) {
	probes := [...]int{m.over[len(m.over)/4].at, m.over[len(m.over)/2].at - 1, m.over[len(m.over)/2].at}
	anchor := probes[2]
	if p[anchor].Sign() == 0 {
		anchor = probes[1]
	}
	var ratio, rest, scaled big.Int
	for period, tries := 1, 3; tries > 0 && probes[2]+period < len(p) && period < 4096; period++ {
		next := &p[anchor+period]
		if next.Sign() == 0 || next.Cmp(&p[anchor]) >= 0 {
			continue
		}
		ratio.QuoRem(&p[anchor], next, &rest)
		repeats := rest.Sign() == 0
		for _, at := range probes {
			repeats = repeats && scaled.Mul(&p[at+period], &ratio).Cmp(&p[at]) == 0
		}
		if !repeats {
			continue
		}
		tries--
		product, divisor := make(Poly, len(p)+period), make(Poly, period+1)
		for i := range p {
			product[i].Add(&product[i], scaled.Mul(&p[i], &ratio))
			product[i+period].Neg(&p[i])
		}
		divisor[0].Set(&ratio)
		divisor[period].SetInt64(-1)
		if steps := differences(product, len(m.over)-4); steps != nil {
			m.over, m.under = steps, differences(divisor, 5)
			return
		}
	}
}

// cost returns the work per coefficient of a product with numbers of that many words.
func (m *Multiplier) cost(words int) int {
	return (len(m.over) + len(m.under) - 1) * (stepCost + words*m.words)
}

// apply sets out, which may be shorter than the whole product, to in·m.
func (m *Multiplier) apply(b *budget.Budget, out, in Poly) {
	var scratch, rest big.Int
	first := 0
	for k := range out {
		sum := out[k].SetInt64(0)
		for first < len(m.over) && m.over[first].at <= k-len(in) {
			first++
		}
		for _, t := range m.over[first:] {
			if t.at > k {
				break
			}
			accumulate(sum, &in[k-t.at], t.factor, 1, &scratch)
		}
		for _, t := range m.under[1:] {
			if t.at <= k {
				accumulate(sum, &out[k-t.at], t.factor, -1, &scratch)
			}
		}
		if lead := m.under[0].factor; len(lead.Bits()) > 1 {
			sum.QuoRem(sum, lead, &rest)
		} else if lead != one {
			DivideExactly(sum, uint(lead.Bits()[0]))
		}
		b.Charge(m.cost(len(sum.Bits())))
	}
}

// accumulate adds sign·x·factor to sum.
func accumulate(sum, x, factor *big.Int, sign int, scratch *big.Int) {
	if words := factor.Bits(); len(words) == 1 && words[0] == 1 {
		sign *= factor.Sign()
	} else if sum.Sign() >= 0 && sign*x.Sign()*factor.Sign() >= 0 {
		AddMul(sum, x, factor)
		return
	} else {
		x = scratch.Mul(x, factor)
	}
	if sign > 0 {
		sum.Add(sum, x)
	} else {
		sum.Sub(sum, x)
	}
}
