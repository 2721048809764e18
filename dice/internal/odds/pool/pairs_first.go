package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// The first elements of a list of pairs are known as soon as enough pairs have given any, as in a tie that goes to
// the next die. A waiting die that gives one against every face to come is as good as paired, so no die behind
// enough of those can matter, and the queue stays short.

// extend adds a gain, which is a list, to the first elements so far.
func (p *pairTracker) extend(gain value.Value, times int) {
	elements := p.firstElements()
	for ; times > 0 && len(elements) < p.length; times-- {
		p.budget.Charge(100 + gain.Cost())
		elements = slices.Concat(elements, gain.Items())
	}
	place, _ := p.reduced.Of(value.List(elements[:min(len(elements), p.length)]))
	p.now.reduced = place + 1
}

func (p *pairTracker) firstElements() []value.Value {
	if p.now.reduced == 0 {
		return nil
	}
	return p.reduced.Values[p.now.reduced-1].Items()
}

// trimQueue leaves out the waiting dice that cannot be among the first, after a face.
func (p *pairTracker) trimQueue(at int) {
	needed := p.length - len(p.firstElements())
	for i := range p.now.queue {
		w := &p.now.queue[i]
		if needed == 0 {
			p.now.queue = p.now.queue[:i]
			return
		}
		if p.isSureToGain(w.face, at) {
			w.count = min(w.count, needed)
			needed -= w.count
		}
	}
}

func (p *pairTracker) isSureToGain(own, at int) bool {
	others := p.places[1-p.now.side]
	p.budget.Charge(5 * (len(others) - at))
	for other := at + 1; other < len(others); other++ {
		if others[other] >= 0 && !p.against(p.now.side, own, other).exists {
			return false
		}
	}
	return true
}
