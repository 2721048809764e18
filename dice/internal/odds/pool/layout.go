package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// face is one step of the walk: a value, or a tail together with the values that it overlaps.
type face struct {
	value   value.Value
	members []value.Value
}

// layout puts the faces of some pools in one order. Faces too vague to place are left out.
type layout struct {
	faces   []face
	members value.Index
	places  []int
	lost    value.Doubt
}

func newLayout(b *budget.Budget, pools []*Pool, way direction) *layout {
	l := &layout{}
	for _, p := range pools {
		p.eachFace(false, func(v value.Value) {
			b.Charge(50 + v.Cost())
			l.members.Of(v)
		})
	}
	var tails []value.Value
	for _, v := range l.members.Values {
		if v.IsOpen() && (v.Kind() != value.OpenKind || v.Doubt().Vague || v.Span().Shape == value.Anything) {
			l.lost = l.lost.And(v.Doubt())
			continue
		}
		l.faces = append(l.faces, face{v, []value.Value{v}})
		if v.IsOpen() {
			tails = append(tails, v)
		}
	}
	for _, tail := range tails {
		b.Charge(500 * len(l.faces))
		joined := face{value: tail}
		l.faces = slices.DeleteFunc(l.faces, func(f face) bool {
			overlaps := f.value.IsNumber() && f.value.Span().Overlaps(tail.Span())
			if overlaps {
				joined = face{value.Hull(joined.value, f.value), append(joined.members, f.members...)}
			}
			return overlaps
		})
		l.faces = append(l.faces, joined)
	}
	slices.SortFunc(l.faces, func(x, y face) int {
		b.Charge(20)
		if x.value.IsNumber() && y.value.IsNumber() && (x.value.IsOpen() || y.value.IsOpen()) {
			return orderApart(x.value, y.value)
		}
		return value.Order(x.value, y.value)
	})
	// True and 1 are the same face.
	for i := len(l.faces) - 1; i > 0; i-- {
		if value.Order(l.faces[i-1].value, l.faces[i].value) == 0 {
			l.faces[i-1].members = append(l.faces[i-1].members, l.faces[i].members...)
			l.faces = slices.Delete(l.faces, i, i+1)
		}
	}
	// Dice that are left after the last face are lost, so there must be a last face, even if no die shows it.
	if len(l.faces) == 0 {
		l.faces = []face{{}}
	}
	if way == descending {
		slices.Reverse(l.faces)
	}
	l.placeMembers()
	return l
}

func (l *layout) placeMembers() {
	l.places = slices.Repeat([]int{-1}, len(l.members.Values))
	for place, f := range l.faces {
		for _, member := range f.members {
			id, _ := l.members.Find(member)
			l.places[id] = place
		}
	}
}

// orderApart orders numbers whose bounds do not overlap.
func orderApart(x, y value.Value) int {
	if value.Compare(value.Less, x, y).IsTrue() {
		return -1
	}
	return 1
}

// place returns the index of the face that holds v, or -1.
func (l *layout) place(v value.Value) int {
	if id, known := l.members.Find(v); known {
		return l.places[id]
	}
	return slices.IndexFunc(l.faces, func(f face) bool { return value.Order(f.value, v) == 0 }) // true, where 1 stands for it
}

// weights returns the weight that die gives each face.
func (l *layout) weights(die *dist.Dist) []big.Int {
	weights := make([]big.Int, len(l.faces))
	for v, weight := range die.All() {
		if at := l.place(v); at >= 0 {
			weights[at].Add(&weights[at], weight)
		}
	}
	return weights
}

// copies returns how many of the dice show each face.
func (l *layout) copies(dice []value.Value) []int {
	copies := make([]int, len(l.faces))
	for _, die := range dice {
		if at := l.place(die); at >= 0 {
			copies[at]++
		}
	}
	return copies
}

// later returns, for each face, the sum of the weights after it.
func later(weights []big.Int) []big.Int {
	sums := make([]big.Int, len(weights))
	for i := len(weights) - 2; i >= 0; i-- {
		sums[i].Add(&sums[i+1], &weights[i+1])
	}
	return sums
}
