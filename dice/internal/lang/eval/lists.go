package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

const valueSize = 16

func (m *Machine) rangeList(from, to value.Value) value.Value {
	for _, end := range [...]value.Value{from, to} {
		if end.IsOpen() {
			return end.Blur()
		}
		if !end.IsWhole() {
			value.NeedNoCell(end)
			panic(fault.Mistakef("a range runs between whole numbers, not from or to %s", end.Describe()).
				Hintf("write 1..6, or [n / 2 for n in 1..6] for other steps"))
		}
	}
	length, _ := value.Max(value.Add(value.Sub(to, from), value.Int(1)), value.Int(0)).Rat().Float64()
	budget.Elements(length)
	m.Budget.Reserve(length * float64(from.Cost()+valueSize))
	items := make([]value.Value, int(length))
	for i := range items {
		m.Budget.Charge(from.Cost())
		items[i] = value.Add(from, value.Int(int64(i)))
	}
	return value.List(items)
}

func (m *Machine) list(n *resolve.List, s *Scope) lazy.Result {
	l := lazy.NewListBuilder(m.Budget, len(n.Elements))
	for i, element := range n.Elements {
		times, count := m.repeats(n, i, s)
		switch {
		case count.IsOpen():
			return lazy.Fixed(count.Blur())
		case times == 0:
		case resolve.IsSpliced(element):
			l.Splice(m.repeatedRange(m.Total(element, s), times))
		default:
			budget.Elements(float64(times))
			r := m.evalAs(element, s, AsTotal)
			l.Add(r)
			for range times - 1 {
				m.Budget.Charge(20)
				if m.IsReal {
					r = m.evalAs(element, s, AsTotal)
				}
				l.Add(r)
			}
		}
	}
	return l.Result()
}

// repeats returns how often an element stands in its list. If that is open, only count says so.
func (m *Machine) repeats(n *resolve.List, i int, s *Scope) (times int, count value.Value) {
	if len(n.Repeats) == 0 || n.Repeats[i] == nil {
		return 1, count
	}
	m.Exactly(func() {
		count = m.FixedPart(n.Repeats[i], s, "the count of an element", "roll it first: let n = %s in […: n]")
	})
	outer := m.at
	m.at = n.Repeats[i]
	times, _ = lazy.Count(count, "the count of an element")
	m.at = outer
	return times, count
}

// repeatedRange has each number of a range so many times.
func (m *Machine) repeatedRange(numbers lazy.Result, times int) lazy.Result {
	if times == 1 {
		return numbers
	}
	return numbers.Map(m.Budget, func(list value.Value) value.Value {
		if list.IsUnknown() {
			return list.WithoutFormula()
		}
		budget.Elements(float64(list.Width()) * float64(times))
		var repeated []value.Value
		for _, v := range list.Items() {
			m.Budget.Charge(10 * times)
			repeated = append(repeated, slices.Repeat([]value.Value{v}, times)...)
		}
		return value.List(repeated)
	})
}

// FixedPart evaluates a part of a die that may not roll. The hint is given the part's text.
func (m *Machine) FixedPart(n resolve.Node, s *Scope, what, hint string) value.Value {
	return m.NeedFixed(m.Total(n, s), n, what, hint)
}

// NeedFixed is FixedPart for a result.
func (m *Machine) NeedFixed(r lazy.Result, n resolve.Node, what, hint string) value.Value {
	v, ok := r.Certain(m.Budget)
	if !ok {
		panic(fault.Mistakef("%s must be fixed, and this rolls", what).At(resolve.Place(n)).Hintf(hint, syntax.Brief(n.Info().Span)))
	}
	return v
}
