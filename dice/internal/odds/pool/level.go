package pool

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// level is the walk between two faces: the weights of each pair of a source state and a machine state, which is a cell.
type level struct {
	*weigher
	states   []int32 // of the machine, by cell
	bySource []cells

	runs []run      // by cell, unless the weights are flat
	flat []big.Word // the one weight of each cell
}

// cells are those of one source state. Few of the machine's states go with each, so a table by state would be mostly gaps.
type cells struct {
	all   []int32 // in the order met, which keeps related states close in memory
	slots []int32 // an open hash table by the machine's state, of cells plus 1
}

// run holds the weights of the carried sums lo, lo+1, … as one run of words, so
// that multiplying them all is one pass. Without a carried sum there is one weight.
type run struct {
	lo, hi int // the sums in use; hi is past the end
	base   int // the sum whose weight starts words
	words  []big.Word
}

// weigher does the arithmetic of one walk.
type weigher struct {
	budget *budget.Budget
	width  int // words in one weight
	// isFlat is set if a cell has one short weight. Adding to it is then so quick that only finding it counts.
	isFlat bool
	slab   poly.Slab
}

func newWeigher(b *budget.Budget, total *big.Int, carriesSum bool) *weigher {
	const short = 6
	width := len(total.Bits())
	return &weigher{budget: b, width: width, isFlat: !carriesSum && width < short}
}

func (l *level) weightsOf(cell int) run {
	if l.isFlat {
		return run{hi: 1, words: l.flat[cell*l.width:][:l.width]}
	}
	return l.runs[cell]
}

// add is addRun into a cell.
func (l *level) add(sourceState, state int, from *run, shift int, weight *big.Int) {
	cell := -1
	if sourceState < len(l.bySource) && l.bySource[sourceState].slots != nil {
		cell = int(*l.slot(l.bySource[sourceState].slots, int32(state))) - 1
	}
	if cell < 0 {
		cell = l.newCell(sourceState, int32(state))
	}
	if !l.isFlat {
		l.addRun(&l.runs[cell], from, shift, weight)
		return
	}
	to, factor := l.flat[cell*l.width:][:l.width], weight.Bits()
	if len(factor) == 1 {
		poly.AddMulWord(to, from.words, factor[0])
	} else {
		poly.AddMulWords(to, from.words, factor)
	}
}

// slot returns the place of a state's cell, or the free one where it belongs.
func (l *level) slot(slots []int32, state int32) *int32 {
	for at := uint64(state) * goldenRatio >> 32; ; at++ {
		if slot := &slots[at&uint64(len(slots)-1)]; *slot == 0 || l.states[*slot-1] == state {
			return slot
		}
	}
}

func (l *level) newCell(sourceState int, state int32) int {
	if sourceState >= len(l.bySource) {
		l.bySource = append(l.bySource, make([]cells, sourceState+1-len(l.bySource))...)
	}
	own, cell := &l.bySource[sourceState], len(l.states)
	if 3*len(own.all) >= len(own.slots) {
		grown := make([]int32, max(2*len(own.slots), 4))
		for _, earlier := range own.all {
			l.budget.Charge(10)
			*l.slot(grown, l.states[earlier]) = earlier + 1
		}
		own.slots = grown
	}
	l.states = append(l.states, state)
	*l.slot(own.slots, state) = int32(cell + 1)
	own.all = append(own.all, int32(cell))
	if l.isFlat {
		l.budget.Charge(50)
		l.flat = append(l.flat, make([]big.Word, l.width)...)
	} else {
		l.runs = append(l.runs, run{})
	}
	return cell
}

// addRun adds to one run the weights of another, times weight and moved up by shift.
// No weight exceeds the total, so none overflows into its neighbour.
func (w *weigher) addRun(to, from *run, shift int, weight *big.Int) {
	lo, hi := from.lo+shift, from.hi+shift
	if to.words == nil || lo < to.lo || hi > to.hi {
		w.extend(to, lo, hi)
	}
	x := from.words[(from.lo-from.base)*w.width : (from.hi-from.base)*w.width]
	for len(x) > 0 && x[len(x)-1] == 0 {
		x = x[:len(x)-1]
	}
	w.budget.Charge(len(x) * len(weight.Bits()))
	poly.AddMulWords(to.words[(lo-to.base)*w.width:(hi-to.base)*w.width], x, weight.Bits())
}

func (w *weigher) extend(r *run, lo, hi int) {
	if r.words == nil {
		w.budget.Charge(100 + 8*(hi-lo)*w.width)
		r.lo, r.hi, r.base, r.words = lo, hi, lo, w.slab.Take((hi-lo)*w.width)
		return
	}
	lo, hi = min(lo, r.lo), max(hi, r.hi)
	if base, end := r.base, r.base+len(r.words)/w.width; lo < base || hi > end {
		slack := (hi - lo) / 2
		if lo < base {
			base = lo - slack
		}
		if hi > end {
			end = hi + slack
		}
		w.budget.Reserve(float64(8 * (end - base) * w.width))
		w.budget.Charge(8 * (end - base) * w.width)
		words := w.slab.Take((end - base) * w.width)
		copy(words[(r.base-base)*w.width:], r.words)
		r.base, r.words = base, words
	}
	r.lo, r.hi = lo, hi
}
