package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// unfixed is a roll that a let, or a let parameter, is to fix.
type unfixed struct {
	variable *resolve.Variable
	roll     lazy.Result
}

func needsFixing(r lazy.Result) bool {
	if test, ok := r.Form().(*lazy.HalfComparison); ok {
		r = test.Operand
	}
	return r.Has(lazy.Varies | lazy.Unrolled)
}

// wantOf adds up dice before they are fixed, if nothing will look at them. A real roll shows them all the same.
func (m *Machine) wantOf(v *resolve.Variable) Want {
	return Want(v.OnlyTotal && v.IsRead && !m.IsReal)
}

// bindFixed binds a variable to something that leaves nothing to chance.
func (m *Machine) bindFixed(r lazy.Result) Binding {
	if v, ok := r.Value(); ok {
		m.roller.Fix(v)
	}
	return bindResult(r)
}

// fixAll rolls each once, and goes on with body, which must not keep its slice. A pool stays a pool.
func (m *Machine) fixAll(rolls []unfixed, body func([]Binding) lazy.Result) lazy.Result {
	return m.fixTogether(rolls, func(fixed []Binding, _ *holding) lazy.Result { return body(fixed) })
}

// holding is a let that holds its rolls, and those that it works within.
type holding struct {
	*lazy.Holding
	outer *holding
	slots map[*resolve.Binding]*lazy.Slot
}

// fixTogether is fixAll whose body is also told the holding that has the rolls, or nil if they are being listed.
func (m *Machine) fixTogether(rolls []unfixed, body func([]Binding, *holding) lazy.Result) lazy.Result {
	cases, isWorthHolding := m.countCases(rolls)
	var r lazy.Result
	if isWorthHolding {
		ok := false
		m.Pace.Doing(&advice.HoldingRolls, 0, func(*advice.Task) { r, ok = m.hold(rolls, body) })
		if ok {
			return r
		}
	}
	if cases == 0 {
		return m.listCases(rolls, make([]Binding, 0, len(rolls)), body)
	}
	watch := listingWatch{cases: cases}
	m.Pace.Doing(&advice.ListingRolls, cases, func(*advice.Task) {
		r = m.listCases(rolls, make([]Binding, 0, len(rolls)), func(fixed []Binding, _ *holding) lazy.Result {
			watch.count(m.Budget)
			return body(fixed, nil)
		})
	})
	return r
}

// Below these numbers of cases, the questions of a program would hardly have fewer answers.
const fewRolls, fewTotals = 64, 4096

// countCases returns about how many cases listing the rolls would have, or 0 if they are few, and whether that is too many.
func (m *Machine) countCases(rolls []unfixed) (cases float64, isWorthHolding bool) {
	cases, totals := 1.0, 0
	for _, u := range rolls {
		if u.roll.Has(lazy.Unrolled) {
			return 0, false
		}
		cases *= u.roll.CountCases(m.Budget)
		if isOneTotal(u.roll) {
			totals++
		}
	}
	switch {
	case m.shortcuts.Holding != ByCost:
		return 0, m.shortcuts.Holding == Always && len(rolls) > 0
	case cases <= fewRolls || totals == len(rolls) && cases <= fewTotals:
		return 0, false
	}
	return cases, len(rolls) > 1 || totals == 0
}

// isOneTotal reports whether there is no more to fixing r than choosing one row of a table.
func isOneTotal(r lazy.Result) bool {
	switch f := r.Form().(type) {
	case *lazy.Dice:
		size, known := f.Pool.Size()
		return known && size == 1 && !r.Has(lazy.Held)
	case lazy.Table:
		return true
	case *lazy.Record:
		return false
	}
	return !r.Has(lazy.Plural | lazy.Held)
}

// hold fails if the rolls had better be listed.
func (m *Machine) hold(rolls []unfixed, body func([]Binding, *holding) lazy.Result) (lazy.Result, bool) {
	outer, depth := m.holding, 0
	if outer != nil {
		depth = outer.World.Depth() + 1
	}
	if m.NoCaches {
		m.answers.Forget()
	}
	slots, fixed := make([]lazy.Slot, len(rolls)), make([]Binding, len(rolls))
	own := &holding{outer: outer}
	return lazy.Hold(m.Budget, &m.answers, depth, m.Catch, func(h *lazy.Holding) lazy.Result {
		own.Holding, m.holding = h, own
		for i, u := range rolls {
			fixed[i] = bindResult(h.Fix(&slots[i], u.roll)).from(rolled)
		}
		r := body(fixed, own)
		m.holding = outer
		return r
	})
}

// slot names the roll of one of the let's later bindings.
func (h *holding) slot(b *resolve.Binding) *lazy.Slot {
	if slot := h.slots[b]; slot != nil {
		return slot
	}
	return Put(&h.slots, b, &lazy.Slot{})
}

// hasOpenAnswer reports whether any of the holdings has been given an answer beyond the depth followed.
func (h *holding) hasOpenAnswer() bool {
	return h != nil && (h.World.HasOpenAnswer() || h.outer.hasOpenAnswer())
}

// listCases goes through each case of the rolls after those that are fixed.
func (m *Machine) listCases(rolls []unfixed, fixed []Binding, body func([]Binding, *holding) lazy.Result) lazy.Result {
	if len(fixed) == len(rolls) {
		return body(fixed, nil)
	}
	next := func(b Binding) lazy.Result { return m.listCases(rolls, append(fixed, b), body) }
	each := func(v value.Value) lazy.Result { return next(Bind(v).from(rolled)) }
	r := rolls[len(fixed)].roll
	switch test, isTest := r.Form().(*lazy.HalfComparison); {
	case r.Has(lazy.Unrolled):
		return m.fixFields(r, next)
	case isTest:
		return test.Operand.Bind(m.Budget, func(v value.Value) lazy.Result {
			return next(bindResult(lazy.Of(&lazy.HalfComparison{Relation: test.Relation, Operand: lazy.Fixed(v)})))
		})
	}
	return lazy.EachOutcome(m.Budget, r.Outcomes(m.Budget), each)
}

// listingWatch refuses a listing as soon as its pace shows that it has no hope.
type listingWatch struct {
	cases, done    float64
	since, spentAt float64 // the cases done and the work spent at the last look
}

func (w *listingWatch) count(b *budget.Budget) {
	// The first cases may fill caches for the others, so they do not count.
	const warmUp, sample = 1000, 3e8
	w.done++
	if w.done > warmUp && b.Spent()-w.spentAt < sample {
		return
	}
	if w.done > warmUp {
		b.AtThisPace(w.cases, "cases of the rolls that it fixes", (b.Spent()-w.spentAt)/(w.done-w.since)*(w.cases-w.done), advice.ListingRolls.Advice)
	}
	w.since, w.spentAt = w.done, b.Spent()
}

// Fixing goes on with a shuffled deck as a let would fix it, so that its places can be read one by one. Anything else is passed on as it is.
func (m *Machine) Fixing(list lazy.Result, body func(lazy.Result) lazy.Result) lazy.Result {
	if _, isDeck := list.Form().(lazy.Deck); !isDeck || !list.Has(lazy.Varies) {
		return body(list)
	}
	return m.fixAll([]unfixed{{roll: list}}, func(fixed []Binding) lazy.Result { return body(fixed[0].result) })
}

// IsHolding reports whether a let is holding its rolls.
func (m *Machine) IsHolding() bool { return m.holding != nil }
