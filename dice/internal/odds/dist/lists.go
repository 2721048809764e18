package dist

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Lists returns the distribution of the list of one independent roll of each element.
// Counting through the elements' outcomes gives each list once, in order, so nothing is hashed or sorted.
func Lists(b *budget.Budget, elements []*Dist) *Dist {
	d := &Dist{total: big.NewInt(1), counted: true}
	choices, combinations := make([][]Entry, len(elements)), 1.0
	for i, element := range elements {
		for v, weight := range element.All() {
			choices[i] = append(choices[i], Entry{v, weight})
		}
		b.Charge(20 * element.Size())
		combinations *= float64(len(choices[i]))
		budget.Outcomes(combinations)
		d.total, d.counted = d.total.Mul(d.total, element.total), d.counted && element.counted
	}
	b.Reserve(combinations * float64(120+16*len(elements)+8*len(d.total.Bits())))
	d.values, d.weights = make([]value.Value, 0, int(combinations)), make([]big.Int, 0, int(combinations))

	var slab poly.Slab
	list, picks := make([]value.Value, len(elements)), make([]int, len(elements))
	products := make([]big.Int, len(elements)+1) // of the weights before each element
	products[0].SetInt64(1)
	for changed := 0; changed >= 0; {
		for i := changed; i < len(elements); i++ {
			list[i] = choices[i][picks[i]].Outcome
			products[i+1].Mul(&products[i], choices[i][picks[i]].Weight)
		}
		v, weight := value.List(slices.Clone(list)), &products[len(elements)]
		if b.Charge(50 + v.Cost() + len(weight.Bits())); v.IsOpen() {
			d.open = append(d.open, Entry{v, new(big.Int).Set(weight)})
		} else {
			d.values, d.weights = append(d.values, v), append(d.weights, big.Int{})
			slab.Set(&d.weights[len(d.weights)-1], weight)
		}
		for changed = len(elements) - 1; changed >= 0; changed-- {
			if picks[changed]++; picks[changed] < len(choices[changed]) {
				break
			}
			picks[changed] = 0
		}
	}
	if len(d.values) == 0 {
		d.values, d.stride = nil, 1
	}
	return d
}
