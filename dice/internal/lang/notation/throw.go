package notation

import (
	"math/big"
	"slices"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// thrownDieSize is the memory that a die takes in the record and in its pool.
const thrownDieSize = 160

// throw rolls n of a term's dice for real.
func (m Pools) throw(t diceTerm, n int) lazy.Result {
	m.BeginThrow()
	budget.Elements(float64(n))
	m.Budget.Reserve(float64(n) * thrownDieSize)
	rerolls, explodes, draw := m.rerollTest(t), m.explodeTest(t), m.alignedDrawer(t.die)

	record := make([]report.Die, 0, n)
	ends := make([]int, 0, n) // in the record, of each die of the pool
	values := make([]value.Value, 0, n)
	for range n {
		var sum value.Value
		for parts, again := 0, true; again; parts++ {
			face := draw()
			for tries := 0; (tries == 0 || t.Forever) && rerolls(face).IsTrue(); tries++ {
				record = append(record, report.Die{Face: face, Rerolled: true})
				face = draw()
				m.checkStops(t, len(record))
			}
			again = (t.Depth == nil || parts < t.limit) && explodes(face).IsTrue()
			record = append(record, report.Die{Face: face, Kept: true, Exploded: again})
			m.checkStops(t, len(record))
			if parts > 0 && t.Explode == syntax.Compounded {
				face = value.Add(sum, face)
			}
			sum = face
			if !again || t.Explode == syntax.Separate {
				values = append(values, sum)
				ends = append(ends, len(record))
			}
		}
	}
	var zero value.Value
	if len(values) > 0 {
		zero = values[0].Zero()
	} else if t.sides == 0 {
		m.Exactly(func() { zero = m.faces(t.die).First().Zero() })
	}
	return lazy.Fixed(m.Roller().Record(roller.Term{Span: t.Span, Via: m.Via(), Sides: t.sides, Dice: record}, values, ends, zero))
}

// checkStops looks at the exact die once a throw has gone on for long, to refuse one that never stops.
func (m Pools) checkStops(t diceTerm, faces int) {
	const long = 1000
	m.Budget.Charge(100)
	budget.Elements(float64(faces))
	if faces == long {
		m.Try(unbounded.QuickWork, func() { m.Exactly(func() { m.changedDie(t) }) })
	}
}

// drawer returns a function that throws the die once.
func (m Pools) drawer(d die) func() value.Value {
	r := m.Roller()
	if d.sides > 0 {
		return func() value.Value { return value.Int(1 + int64(r.Below(d.sides))) }
	}
	weights := make([]*big.Int, len(d.faces))
	for i, f := range d.faces {
		weights[i] = f.weight
	}
	pick := r.Weighted(weights)
	return func() value.Value {
		f := d.faces[pick()]
		// The face is shown as one die, without the dice that decide it.
		mark := r.Mark()
		v := m.rollFace(f, d.scope).Rolled()
		r.Hide(mark)
		return v
	}
}

// ThrowCards draws n cards from a deck for real.
func (m Pools) ThrowCards(deck value.Value, n int) lazy.Result {
	m.BeginThrow()
	return lazy.Fixed(m.RecordPlain(m.drawCards(deck.Items(), n), deck.Zero()))
}

// Shuffle puts some cards in random order for real.
func (m Pools) Shuffle(cards []value.Value) []value.Value {
	m.BeginThrow()
	cards = m.drawCards(cards, len(cards))
	m.Roller().Fix(m.RecordPlain(slices.Clone(cards), value.Int(0)))
	return cards
}

func (m Pools) drawCards(deck []value.Value, n int) []value.Value {
	cards := slices.Clone(deck)
	for i := range n {
		m.Budget.Charge(100)
		j := i + m.Roller().Below(len(cards)-i)
		cards[i], cards[j] = cards[j], cards[i]
	}
	return cards[:n:n]
}

// alignedDrawer is drawer, but a record is shown with the fields of the die's other faces, if their odds are quick.
func (m Pools) alignedDrawer(d die) func() value.Value {
	draw := m.drawer(d)
	sample := sync.OnceValue(func() (last value.Value) {
		outer := m.Trace
		m.TryQuietly(unbounded.QuickWork, func() { m.Exactly(func() { last = m.faces(d).Last() }) })
		m.Trace = outer
		return last
	})
	return func() value.Value {
		face := draw()
		if !face.NeedsAligning() {
			return face
		}
		return face.AlignedWith(m.Budget, sample())
	}
}
