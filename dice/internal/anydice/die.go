package anydice

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// die is a pool of equal dice, or a single one. Its total is a sum plus a shift,
// so that dice which differ by a number share one table.
type die struct {
	sum   *sum // nil for the empty die
	shift value.Value
	count int
	each  *die // of a pool: one of its dice
}

// sum is independent rolls that are multiplied out only when their table is needed.
type sum struct {
	id        uint64 // stands for it in the keys of the cache
	terms     []dist.Term
	table     *dist.Dist
	ascending *ladder
}

var (
	emptyDie = &die{}
	// emptyPool is what a die makes of the empty die, as in d2d{}. It counts as one die, and never as 0.
	emptyPool = &die{count: 1}
	// skippedCall is the empty die as the result of a call that had no rolls to run for.
	skippedCall = &die{}

	noRolls = &sum{table: dist.Constant(zero), ascending: &ladder{faces: []dist.Entry{{Outcome: zero, Weight: big.NewInt(1)}}}}
)

func (d *die) isEmpty() bool { return d.sum == nil }

func constantDie(n value.Value) *die { return &die{sum: noRolls, shift: n, count: 1} }

// shifted returns one die that rolls the total of d, plus n.
func (d *die) shifted(n value.Value) *die {
	return &die{sum: d.sum, shift: value.Add(d.shift, n), count: 1}
}

// single returns one die that rolls the total of d.
func (d *die) single() *die {
	if d.each == nil {
		return d
	}
	return d.shifted(zero)
}

// one returns one of the dice of d.
func (d *die) one() *die {
	if d.each == nil {
		return d
	}
	return d.each
}

// asDie returns a number, or the sum of a sequence, as a die that always rolls it.
func (m *machine) asDie(d datum) *die {
	if d.die != nil {
		return d.die
	}
	return constantDie(m.summed(d).number)
}

func (m *machine) newSum(terms []dist.Term) *sum {
	m.interpreter.sums++
	return &sum{id: m.interpreter.sums, terms: terms}
}

// dieOf returns the die that has a table.
func (m *machine) dieOf(table *dist.Dist) *die {
	if n, fixed := table.Fixed(); fixed {
		return constantDie(n)
	}
	s := m.newSum([]dist.Term{{Dist: table, N: 1}})
	m.setTable(s, table)
	return &die{sum: s, count: 1}
}

func (m *machine) setTable(s *sum, table *dist.Dist) {
	s.table = table
	m.cache.bytes += float64(table.Size()) * float64(poly.CoefficientSize+table.Total().BitLen()/8)
}

func (m *machine) multiplied(s *sum) *dist.Dist {
	if s.table == nil {
		m.setTable(s, dist.Sum(m.budget, s.terms...))
	}
	return s.table
}

// table returns the odds of the total of d, which is not empty.
func (m *machine) table(d *die) *dist.Dist {
	if d.shift == zero {
		return m.multiplied(d.sum)
	}
	return dist.Affine(m.budget, m.multiplied(d.sum), one, d.shift)
}

// outcomes returns the totals of a sum in ascending order, with their weights.
func (m *machine) outcomes(s *sum) []dist.Entry {
	if s.ascending != nil {
		return s.ascending.faces
	}
	table := m.multiplied(s)
	m.budget.Reserve(float64(table.Size()) * poly.CoefficientSize)
	m.budget.Charge(10 * table.Size())
	outcomes := make([]dist.Entry, 0, table.Size())
	for outcome, weight := range table.Settled() {
		outcomes = append(outcomes, dist.Entry{Outcome: outcome, Weight: weight})
	}
	s.ascending = &ladder{faces: outcomes}
	return outcomes
}

// totals returns each total that d can roll, in ascending order.
func (m *machine) totals(d *die) []value.Value {
	if d.isEmpty() {
		return nil
	}
	outcomes := m.outcomes(d.sum)
	totals := make([]value.Value, len(outcomes))
	for i, e := range outcomes {
		totals[i] = value.Add(e.Outcome, d.shift)
		m.budget.Charge(totals[i].Cost())
	}
	return totals
}

// extremes returns the least and the greatest total of d, which is not empty, without its table.
func (d *die) extremes() (least, greatest value.Value) {
	least, greatest = d.shift, d.shift
	for _, t := range d.sum.terms {
		n := value.Int(int64(t.N))
		least = value.Add(least, value.Mul(n, t.Dist.First()))
		greatest = value.Add(greatest, value.Mul(n, t.Dist.Last()))
	}
	return least, greatest
}

// withFaces returns the die d6 or d{1, 2, 2}. A die stays as it is.
func (m *machine) withFaces(faces datum) *die {
	if faces.die != nil {
		return faces.die
	}
	if faces.sequence != nil {
		faces = sequenceDatum(faces.sequence.all())
	}
	return m.remembered('d', faces, datum{}, func() *die {
		if faces.sequence == nil {
			return m.numbered(faces.number)
		}
		if len(faces.sequence.items) == 0 {
			return emptyDie
		}
		builder, once := dist.NewBuilder(m.budget), big.NewInt(1)
		for _, face := range faces.sequence.items {
			builder.Add(face, once)
		}
		return m.dieOf(builder.Dist().WithCounted(true))
	})
}

// numbered returns the die from 1 to sides, or from sides to -1, or the die that rolls 0.
func (m *machine) numbered(sides value.Value) *die {
	budget.Outcomes(magnitude(sides))
	switch n, _ := sides.Int64(); {
	case n > 0:
		return m.dieOf(dist.Uniform(m.budget, 1, n))
	case n < 0:
		return m.dieOf(dist.Uniform(m.budget, n, -1))
	}
	return constantDie(zero)
}

// magnitude returns the size of a number, roughly, for comparing with a limit.
func magnitude(n value.Value) float64 {
	if small, ok := n.Int64(); ok {
		return math.Abs(float64(small))
	}
	return math.Inf(1)
}

// diceCount refuses more dice than one term can hold.
func diceCount(n float64) int {
	if n > math.MaxInt {
		n = math.Inf(1)
	}
	budget.Dice(n)
	return int(n)
}

// rolled returns the pool (count)d(faces).
func (m *machine) rolled(count, faces datum) *die {
	each := m.withFaces(faces)
	count = m.summed(count)
	switch {
	case count.die != nil && (count.die.isEmpty() || each.isEmpty()):
		return emptyPool
	case count.die != nil:
		return m.remembered('c', count, dieDatum(each), func() *die { return m.compound(count.die, each) })
	case count.number == one && (each.each != nil || each == emptyPool):
		return each
	case each.isEmpty():
		return emptyDie
	case count.number == zero:
		return constantDie(zero)
	case value.Order(count.number, zero) < 0:
		each = m.negated(each)
	}
	return m.poolOf(diceCount(magnitude(count.number)), each.single())
}

// poolOf returns n of a single die.
func (m *machine) poolOf(n int, each *die) *die {
	if n == 1 {
		return &die{sum: each.sum, shift: each.shift, count: 1, each: each}
	}
	return m.remembered('p', intDatum(n), dieDatum(each), func() *die {
		terms := slices.Clone(each.sum.terms)
		for i, t := range terms {
			terms[i].N = diceCount(float64(t.N) * float64(n))
		}
		return &die{sum: m.newSum(terms), shift: value.Mul(each.shift, value.Int(int64(n))), count: n, each: each}
	})
}

// compound returns the total of a random number of dice. A negative number of them subtracts.
func (m *machine) compound(count, each *die) *die {
	least, greatest := count.extremes()
	diceCount(max(magnitude(least), magnitude(greatest)))
	if value.Order(least, zero) >= 0 {
		return m.dieOf(dist.Compound(m.budget, m.table(count), m.table(each)))
	}
	mixer := dist.NewMixer(m.budget)
	for n, weight := range m.table(count).Settled() {
		mixer.Add(weight, m.table(m.rolled(numberDatum(n), dieDatum(each.single()))))
	}
	return m.dieOf(mixer.Dist(false))
}

// negated returns d with the sign of each face changed.
func (m *machine) negated(d *die) *die {
	switch {
	case d.isEmpty():
		return emptyDie
	case d.each != nil:
		return m.poolOf(d.count, m.negated(d.each))
	}
	opposite := m.remembered('-', dieDatum(&die{sum: d.sum}), datum{}, func() *die {
		terms := slices.Clone(d.sum.termsToAdd())
		for i, t := range terms {
			terms[i].Dist = dist.Affine(m.budget, t.Dist, value.Int(-1), zero)
		}
		return &die{sum: m.newSum(terms), count: 1}
	})
	return opposite.shifted(value.Neg(d.shift))
}

// added returns the total of two dice, neither of them empty.
func (m *machine) added(x, y *die) *die {
	switch {
	case len(x.sum.terms) == 0:
		return y.shifted(x.shift)
	case len(y.sum.terms) == 0:
		return x.shifted(y.shift)
	}
	both := m.remembered('+', dieDatum(&die{sum: x.sum}), dieDatum(&die{sum: y.sum}), func() *die {
		const mostTerms = 16
		terms := slices.Clone(x.sum.termsToAdd())
		for _, t := range y.sum.termsToAdd() {
			same := slices.IndexFunc(terms, func(u dist.Term) bool { return u.Dist == t.Dist })
			if same < 0 {
				terms = append(terms, t)
			} else {
				terms[same].N = diceCount(float64(terms[same].N) + float64(t.N))
			}
		}
		if len(terms) > mostTerms {
			return m.dieOf(dist.Sum(m.budget, terms...))
		}
		return &die{sum: m.newSum(terms), count: 1}
	})
	return both.shifted(value.Add(x.shift, y.shift))
}

// termsToAdd returns the cheapest terms on which to build a longer sum.
func (s *sum) termsToAdd() []dist.Term {
	if s.table != nil && len(s.terms) > 1 {
		return []dist.Term{{Dist: s.table, N: 1}}
	}
	return s.terms
}
