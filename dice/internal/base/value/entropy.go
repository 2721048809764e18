package value

import (
	"math/big"

	"github.com/ALTree/bigfloat"
)

// Entropy sums −p·log₂ p over chances with one denominator.
type Entropy struct {
	total, sum *big.Float
	terms      map[string]*big.Float // by weight: most tables repeat theirs
}

// entropyBits is less than workingBits, because there is one logarithm per outcome.
const entropyBits = 192

func entropyFloat(n *big.Int) *big.Float { return new(big.Float).SetPrec(entropyBits).SetInt(n) }

// NewEntropy returns an empty sum.
func NewEntropy(total *big.Int) *Entropy {
	return &Entropy{entropyFloat(total), entropyFloat(new(big.Int)), map[string]*big.Float{}}
}

// Add counts one outcome, and returns the work that it took.
func (e *Entropy) Add(weight *big.Int) (work int) {
	key := string(weight.Bytes())
	work = 200 + len(key)
	term, known := e.terms[key]
	if !known {
		p := entropyFloat(weight)
		p.Quo(p, e.total)
		term = p.Mul(p, bigfloat.Log(p))
		e.terms[key], work = term, work+50_000
	}
	e.sum.Sub(e.sum, term)
	return work
}

// Bits returns the sum.
func (e *Entropy) Bits() Value {
	nats, _ := e.sum.Rat(nil)
	margin := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), entropyBits-40))
	return Div(Approx(new(big.Rat).Sub(nats, margin), new(big.Rat).Add(nats, margin)), Log(Int(2)))
}
