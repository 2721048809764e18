package dist

import (
	"math/big"
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Chance is a roll that can be true or false, as a recursion makes at each position of a game. Its total is kept as
// powers of primes, so that common totals take no arithmetic, and the weight of true is its only long number.
type Chance struct {
	yes     []big.Word
	total   powers
	counted bool
	// known divides the total. It is the nearest that this roll, or one of its parts, has had to multiply out.
	known *product
	table *Dist
}

// chanceOf fails unless d is false or true, with a short total that has only the primes.
func chanceOf(d *Dist) (*Chance, bool) {
	var total powers
	if !d.isFalseTrue() || len(d.open) > 0 || !d.total.IsUint64() || !total.times(d.total.Uint64()) {
		return nil, false
	}
	return &Chance{yes: d.weights[1].Bits(), total: total, counted: d.counted, known: unit, table: d}, true
}

func (c *Chance) rolls(b *budget.Budget) *big.Int {
	c.known = c.known.raisedTo(b, &c.total)
	return &c.known.number
}

// Table returns c as a distribution.
func (c *Chance) Table(b *budget.Budget) *Dist {
	if c.table == nil {
		total, weights := c.rolls(b), make([]big.Int, 2)
		weights[0].Sub(total, weights[1].SetBits(c.yes))
		c.table = &Dist{values: falseTrue, weights: weights, total: total, counted: c.counted}
	}
	return c.table
}

// Not returns the opposite of c.
func (c *Chance) Not(b *budget.Budget) *Chance {
	no := new(big.Int).Sub(c.rolls(b), new(big.Int).SetBits(c.yes))
	return &Chance{yes: no.Bits(), total: c.total, counted: c.counted, known: c.known}
}

// chanceMixer is the parts of a mixture, while each is a Chance or certain.
type chanceMixer struct {
	n       int
	first   [4]weightedChance // so that a few need no memory
	later   []weightedChance
	no, yes uint // the weights of the parts that are certain
	all     uint
}

type weightedChance struct {
	weight uint
	*Chance
}

func (x *chanceMixer) part(i int) weightedChance {
	if i < len(x.first) {
		return x.first[i]
	}
	return x.later[i-len(x.first)]
}

// admit counts a weight, and returns it, if there is room for one more part.
func (x *chanceMixer) admit(weight *big.Int) (uint, bool) {
	const mostParts = 1000
	if len(weight.Bits()) != 1 || x.n == mostParts {
		return 0, false
	}
	own := uint(weight.Bits()[0])
	all, carry := bits.Add(x.all, own, 0)
	if carry == 0 {
		x.all = all
	}
	return own, carry == 0
}

func (x *chanceMixer) add(weight *big.Int, c *Chance) bool {
	own, ok := x.admit(weight)
	switch {
	case !ok:
		return false
	case x.n < len(x.first):
		x.first[x.n] = weightedChance{own, c}
	default:
		x.later = append(x.later, weightedChance{own, c})
	}
	x.n++
	return true
}

func (x *chanceMixer) addCertain(weight *big.Int, holds bool) bool {
	own, ok := x.admit(weight)
	if ok && holds {
		x.yes += own
	} else if ok {
		x.no += own
	}
	return ok
}

// mix returns nil if all parts are certain, or the sum of their weights has some other prime.
func (x *chanceMixer) mix(b *budget.Budget) *Chance {
	if x.n == 0 {
		return nil
	}
	common, known, longest := x.first[0].total, unit, 0
	counted := x.no == 0 && x.yes == 0
	for i := range x.n {
		part := x.part(i)
		counted = counted && part.counted && part.total == common
		common.include(&part.total)
		longest = max(longest, len(part.yes))
		if len(part.known.number.Bits()) > len(known.number.Bits()) {
			known = part.known
		}
	}
	mixed := &Chance{total: common, counted: counted, known: known}
	if !mixed.total.times(uint64(x.all)) {
		return nil
	}
	var room [8]big.Word
	yes := make([]big.Word, 0, longest+2)
	const manyPrimes = 200
	all := common.count()
	for i := range x.n {
		part := x.part(i)
		var factor []big.Word
		if all > manyPrimes && 2*part.total.count() < all {
			// Multiplying up from 1 would take quadratic time at each step of a long game.
			mixed.known = mixed.known.raisedTo(b, &common)
			b.Charge(poly.MulCost(&mixed.known.number, part.rolls(b)))
			factor = poly.MulWord(new(big.Int).Quo(&mixed.known.number, part.rolls(b)).Bits(), part.weight)
		} else {
			factor = common.over(b, &part.total, part.weight, room[:])
		}
		b.Charge(30 + len(part.yes)*len(factor))
		yes = poly.AppendMul(yes, part.yes, factor)
	}
	if x.yes > 0 {
		mixed.known = mixed.known.raisedTo(b, &common)
		yes = poly.AppendMul(yes, mixed.known.number.Bits(), []big.Word{big.Word(x.yes)})
	}
	mixed.yes = yes
	return mixed
}
