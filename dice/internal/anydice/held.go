package anydice

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// heldRoll is a sorted roll of equal dice, of which only so much is decided: how many dice
// lie in each of some bands of faces. A question that cuts through a band decides how its
// dice divide. So counting the 7s and up in 40d10 makes 41 cases, and not 2 billion.
type heldRoll struct {
	*ladder
	runs    *runs
	die     *die
	dice    int
	shift   value.Value // of each face
	total   *big.Int
	counted bool

	bands []band        // in position order; none is without dice
	items []value.Value // the whole roll, once it has been asked for

	// The weight is a product with a factor for each band. The next run mostly has the same first bands.
	factors  map[factor]*big.Int
	weighed  []band
	products []big.Int // of the factors up to each of weighed
}

// ladder is the totals of a sum in one order, as the faces of a die.
type ladder struct {
	faces      []dist.Entry
	descending bool
	before     []big.Int // the weight of the faces before each, and last of them all; nil until needed
}

// band says that so many dice show the faces from lo to before hi, and that at least leading of them show lo.
type band struct{ lo, hi, dice, leading int }

// factor is a band whose dice are chosen from among those of it and the later bands.
type factor struct {
	band
	among int
}

func (r *runs) hold(d *die) *heldRoll {
	m, each := r.m, d.one()
	table := m.multiplied(each.sum)
	h := &heldRoll{
		ladder: m.ladder(each.sum, !m.settings.lowestFirst && d.count > 1),
		runs:   r, die: d, dice: d.count, shift: each.shift, total: table.Total(), counted: table.Counted(),
	}
	h.bands, h.products = []band{{hi: len(h.faces), dice: d.count}}, make([]big.Int, 1)
	if d.count > 1 {
		budget.Elements(float64(d.count))
		value.CheckPower(h.total, d.count)
		h.total, h.factors = poly.Pow(h.total, d.count), map[factor]*big.Int{}
	}
	m.budget.Charge(500 + 100*len(h.total.Bits()))
	return h
}

// ladder keeps the ascending order on the sum, since every :n parameter uses it.
func (m *machine) ladder(s *sum, descending bool) *ladder {
	faces := m.outcomes(s)
	if !descending {
		return s.ascending
	}
	m.budget.Charge(10 * len(faces))
	faces = slices.Clone(faces)
	slices.Reverse(faces)
	return &ladder{faces: faces, descending: true}
}

// weightBetween returns the weight of the faces from start to before end. It may use room for that.
func (l *ladder) weightBetween(b *budget.Budget, start, end int, room *big.Int) *big.Int {
	if end == start+1 {
		return l.faces[start].Weight
	}
	if l.before == nil {
		before := make([]big.Int, len(l.faces)+1)
		for i, face := range l.faces {
			before[i+1].Add(&before[i], face.Weight)
			b.Charge(50 + len(before[i+1].Bits()))
		}
		l.before = before
	}
	b.Charge(len(l.before[end].Bits()))
	return room.Sub(&l.before[end], &l.before[start])
}

func (h *heldRoll) face(i int) value.Value { return value.Add(h.faces[i].Outcome, h.shift) }

// facesLeft returns how many faces the first die may still show.
func (h *heldRoll) facesLeft() int {
	if h.bands[0].isOneFace() {
		return 1
	}
	return h.bands[0].hi - h.bands[0].lo
}

// isUntouched reports whether nothing has been decided of a single die.
func (h *heldRoll) isUntouched() bool { return h.facesLeft() == len(h.faces) }

// split decides among ways to put two bands in the place of band i.
func (h *heldRoll) split(i, answers int, halves func(whole band, answer int) (band, band)) {
	whole, wereTwo := h.bands[i], false
	h.runs.decide(answers, func(answer int) {
		first, second := whole, band{}
		if answer != undo {
			first, second = halves(whole, answer)
		}
		if first.dice == 0 {
			first, second = second, band{}
		}
		h.bands[i], h.items = first, nil
		switch areTwo := second.dice > 0; {
		case areTwo && wereTwo:
			h.bands[i+1] = second
		case areTwo:
			h.bands = slices.Insert(h.bands, i+1, second)
		case wereTwo:
			h.bands = slices.Delete(h.bands, i+1, i+2)
		}
		wereTwo = second.dice > 0
	})
}

// cut decides how many dice of band i come before a face that lies within it.
func (h *heldRoll) cut(i, face int) {
	h.split(i, h.bands[i].dice-h.bands[i].leading+1, func(b band, answer int) (band, band) {
		early := b.leading + answer
		return band{b.lo, face, early, b.leading}, band{face, b.hi, b.dice - early, 0}
	})
}

// reveal decides the face of the first die of band i that is not known.
func (h *heldRoll) reveal(i int) {
	h.split(i, h.bands[i].hi-h.bands[i].lo, func(b band, answer int) (band, band) {
		if answer == 0 {
			return band{b.lo, b.hi, b.dice, b.leading + 1}, band{}
		}
		return band{b.lo, b.lo + 1, b.leading, 0}, band{b.lo + answer, b.hi, b.dice - b.leading, 1}
	})
}

// isOneFace reports whether all dice of b show its first face.
func (b band) isOneFace() bool { return b.hi == b.lo+1 || b.leading == b.dice }

// diceBefore returns how many dice show a face earlier than that one.
func (h *heldRoll) diceBefore(face int) int {
	dice := 0
	for i := 0; i < len(h.bands) && h.bands[i].lo < face; {
		if b := h.bands[i]; face < b.hi && !b.isOneFace() {
			h.cut(i, face)
			continue
		}
		dice += h.bands[i].dice
		i++
	}
	return dice
}

// find returns the place of the first face that does not come before n, and whether it is n.
func (h *heldRoll) find(n value.Value) (int, bool) {
	return slices.BinarySearchFunc(h.faces, value.Sub(n, h.shift), func(face dist.Entry, n value.Value) int {
		if h.descending {
			return value.Order(n, face.Outcome)
		}
		return value.Order(face.Outcome, n)
	})
}

// count returns how many dice stand in a relation to n.
func (h *heldRoll) count(relation value.Relation, n value.Value) int {
	h.runs.m.budget.Charge(50 + 5*len(h.bands))
	if h.descending {
		relation = mirrored(relation)
	}
	start, found := h.find(n)
	end := start
	if found {
		end++
	}
	switch relation {
	case value.Less:
		return h.diceBefore(start)
	case value.LessOrEqual:
		return h.diceBefore(end)
	case value.Greater:
		return h.dice - h.diceBefore(end)
	case value.GreaterOrEqual:
		return h.dice - h.diceBefore(start)
	}
	equal := h.diceBetween(start, end)
	if relation == value.Equal {
		return equal
	}
	return h.dice - equal
}

// diceBetween returns how many dice show the faces from start to before end.
func (h *heldRoll) diceBetween(start, end int) int {
	if start == end {
		return 0
	}
	early := h.diceBefore(start)
	return h.diceBefore(end) - early
}

// matches counts each die as often as its face is among the wanted. Neighbours that count alike stay in one band.
func (h *heldRoll) matches(wanted []value.Value) (matches int64) {
	h.runs.m.budget.Charge(5*len(h.faces) + 30*len(wanted))
	worth := make([]int64, len(h.faces))
	for _, n := range wanted {
		if face, found := h.find(n); found {
			worth[face]++
		}
	}
	for start, end := 0, 0; start < len(worth); start = end {
		for end < len(worth) && worth[end] == worth[start] {
			end++
		}
		if worth[start] > 0 {
			matches += worth[start] * int64(h.diceBetween(start, end))
		}
	}
	return matches
}

// at returns the face of the die at a position, from 1. It works towards it from the nearer end of its band.
func (h *heldRoll) at(position int) value.Value {
	h.runs.m.budget.Charge(5 * len(h.bands))
	for i := 0; ; {
		switch b := h.bands[i]; {
		case position > b.dice:
			position -= b.dice
			i++
		case position <= b.leading || b.isOneFace():
			return h.face(b.lo)
		case position-b.leading-1 <= b.dice-position:
			h.reveal(i)
		default:
			h.cut(i, b.hi-1)
		}
	}
}

// all decides the whole roll. Rolls that are decided by nothing else come in AnyDice's order.
func (h *heldRoll) all() []value.Value {
	if h.items != nil {
		return h.items
	}
	h.runs.m.budget.Charge(50 + 5*h.dice)
	items := make([]value.Value, 0, h.dice)
	for i := 0; i < len(h.bands); i++ {
		for !h.bands[i].isOneFace() {
			h.reveal(i)
		}
		for range h.bands[i].dice {
			items = append(items, h.face(h.bands[i].lo))
		}
	}
	h.items = items
	return items
}
