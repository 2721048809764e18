package anydice

import (
	"fmt"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// datum is a sequence, a die, or else a whole number of any size.
type datum struct {
	number   value.Value
	sequence *sequence
	die      *die
}

func numberDatum(n value.Value) datum { return datum{number: n} }

func intDatum(n int) datum { return datum{number: value.Int(int64(n))} }

func dieDatum(d *die) datum { return datum{die: d} }

func sequenceDatum(items []value.Value) datum { return datum{sequence: &sequence{items: items}} }

func (d datum) isNumber() bool { return d.sequence == nil && d.die == nil }

func (d datum) isEmptyDie() bool { return d.die != nil && d.die.isEmpty() }

var zero, one = value.Int(0), value.Int(1)

func truth(holds bool) value.Value {
	if holds {
		return one
	}
	return zero
}

// sequence is numbers in order. Its methods ask no more of a held roll than they need.
type sequence struct {
	items []value.Value // or else
	held  *heldRoll
}

func (s *sequence) length() int {
	if s.held != nil {
		return s.held.dice
	}
	return len(s.items)
}

// at returns the element at a position, from 1, or 0 if there is none.
func (s *sequence) at(position value.Value) value.Value {
	i, small := position.Int64()
	switch {
	case !small || i < 1 || i > int64(s.length()):
		return zero
	case s.held != nil:
		return s.held.at(int(i))
	}
	return s.items[i-1]
}

// count returns how many elements stand in a relation to n.
func (s *sequence) count(m *machine, relation value.Relation, n value.Value) int {
	if s.held != nil {
		return s.held.count(relation, n)
	}
	passed, cost := 0, n.Cost()
	for _, item := range s.items {
		m.budget.Charge(cost)
		if relation.Holds(value.Order(item, n)) {
			passed++
		}
	}
	return passed
}

// all returns the elements, which the caller must not change.
func (s *sequence) all() []value.Value {
	if s.held != nil {
		return s.held.all()
	}
	return s.items
}

// summed returns a sequence as its sum, and anything else as it is.
func (m *machine) summed(d datum) datum {
	if d.sequence == nil {
		return d
	}
	return numberDatum(value.Sum(m.budget, d.sequence.all()))
}

// describe names the type of d for a message.
func (d datum) describe() string {
	switch {
	case d.isEmptyDie():
		return "the empty die"
	case d.die != nil:
		return "a die"
	case d.sequence != nil:
		return "a sequence"
	}
	return "a number"
}

// spell returns d for a label. Faces and elements that would make it long are left out.
func (m *machine) spell(d datum) string {
	switch {
	case d.isEmptyDie():
		return "d{}"
	case d.die != nil:
		return m.spellDie(d.die)
	case d.sequence != nil:
		m.budget.Charge(10 * d.sequence.length())
		return spellItems(d.sequence.all())
	}
	m.budget.Charge(10 * d.number.Cost())
	return d.number.Plain()
}

func spellItems(items []value.Value) string {
	const mostListed = 8
	if len(items) > 2 && isRange(items) {
		return fmt.Sprintf("{%s..%s}", items[0].Brief(), items[len(items)-1].Brief())
	}
	var spelled []string
	for _, item := range items[:min(len(items), mostListed)] {
		spelled = append(spelled, item.Brief())
	}
	if len(items) > mostListed {
		spelled = append(spelled, "…")
	}
	return "{" + strings.Join(spelled, ", ") + "}"
}

func isRange(items []value.Value) bool {
	for i := 1; i < len(items); i++ {
		if value.Sub(items[i], items[i-1]) != one {
			return false
		}
	}
	return true
}
