package lazy

import (
	"encoding/binary"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// alike finds tables that are equal, since sums and pools can group equal rolls only if they are one table.
type alike struct {
	byTable   map[*dist.Dist]*dist.Dist
	byContent map[string]*dist.Dist
}

// first returns the first table that it has been shown with the outcomes and weights of d.
func (a *alike) first(b *budget.Budget, d *dist.Dist) *dist.Dist {
	const largest = 256 // beyond which comparing would cost more than it is likely to save
	if d.Size() > largest || len(d.Open()) > 0 {
		return d
	}
	if a.byTable == nil {
		a.byTable, a.byContent = map[*dist.Dist]*dist.Dist{}, map[string]*dist.Dist{}
	}
	if a.byTable[d] != nil {
		return a.byTable[d]
	}
	key := strconv.AppendBool(nil, d.Counted())
	for v, weight := range d.Settled() {
		key = binary.AppendUvarint(v.AppendKey(key), uint64(len(weight.Bits())))
		for _, word := range weight.Bits() {
			key = binary.AppendUvarint(key, uint64(word))
		}
	}
	b.Charge(200 + 5*len(key))
	if a.byContent[string(key)] == nil {
		a.byContent[string(key)] = d
	}
	a.byTable[d] = a.byContent[string(key)]
	return a.byTable[d]
}
