package anydice

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

func (e *prefixed) evaluate(m *machine) datum {
	x := e.operand.evaluate(m)
	switch e.operator {
	case roll:
		m.at = &e.span
		return dieDatum(m.withFaces(x))
	case length:
		return intDatum(m.length(x))
	case not:
		return m.compared(value.Equal, m.summed(x), datum{})
	case minus:
		if x.die != nil {
			return dieDatum(m.negated(x.die))
		}
		return numberDatum(value.Neg(m.summed(x).number))
	}
	return x
}

// length counts elements, dice or digits.
func (m *machine) length(x datum) int {
	switch {
	case x.sequence != nil:
		return x.sequence.length()
	case x.die != nil:
		return x.die.count
	}
	return len(m.digits(x.number))
}

func (e *chain) evaluate(m *machine) datum {
	x := e.first.evaluate(m)
	m.budget.Charge(10 * len(e.links))
	for i := range e.links {
		l := &e.links[i]
		x = m.apply(l, x, l.operand.evaluate(m))
	}
	return x
}

// apply applies the operator of a link.
func (m *machine) apply(l *link, x, y datum) datum {
	if l.operator > position && x.isNumber() && y.isNumber() {
		return numberDatum(m.ofNumbers(l, x.number, y.number))
	}
	return m.applyToAny(l, x, y)
}

func (m *machine) applyToAny(l *link, x, y datum) datum {
	m.at = &l.span
	switch l.operator {
	case roll:
		return dieDatum(m.rolled(x, y))
	case position:
		return m.atPositions(x, y)
	case compare:
		if l.relation == value.LessOrEqual && x.die != nil && y.sequence != nil {
			m.noteComparison(l.span)
		}
		return m.compared(l.relation, x, y)
	}
	if x.isEmptyDie() || y.isEmptyDie() {
		return dieDatum(m.withEmptyDie(l, x, y))
	}
	if x.die != nil || y.die != nil {
		return dieDatum(m.ofDice(l, m.asDie(x), m.asDie(y)))
	}
	return numberDatum(m.ofNumbers(l, m.summed(x).number, m.summed(y).number))
}

// ofNumbers applies any operator but d and @ to two numbers that no die has rolled.
func (m *machine) ofNumbers(l *link, x, y value.Value) value.Value {
	if l.operator == power && x == zero && value.Order(y, zero) < 0 {
		panic(fault.Mistakef("0 has no negative power").At(l.span).Hintf("rule that case out with an if"))
	}
	return m.calculate(l, x, y)
}

func (m *machine) calculate(l *link, x, y value.Value) (z value.Value) {
	switch l.operator {
	case compare:
		return truth(l.relation.Holds(value.Order(x, y)))
	case and:
		return truth(x != zero && y != zero)
	case or:
		return truth(x != zero || y != zero)
	case plus:
		z = value.Add(x, y)
	case minus:
		z = value.Sub(x, y)
	case times:
		z = value.Mul(x, y)
	case divide:
		z = m.quotient(l, x, y)
	case power:
		z = m.power(l, x, y)
	}
	if z.Kind() != value.IntKind || x.Kind() != value.IntKind {
		m.budget.Charge(10 * (x.Cost() + z.Cost()))
		m.noteOverflow(l.span)
	}
	return z
}

// quotient cuts towards zero.
func (m *machine) quotient(l *link, x, y value.Value) value.Value {
	a, aSmall := x.Int64()
	b, bSmall := y.Int64()
	switch {
	case y == zero:
		m.noteDivision(l.span)
		return zero
	case aSmall && bSmall && a != math.MinInt64:
		return value.Int(a / b)
	}
	return value.BigInt(new(big.Int).Quo(x.Rat().Num(), y.Rat().Num()))
}

// power cuts towards zero too. Where a die makes it 0 to a negative power, AnyDice gives its least number.
func (m *machine) power(l *link, x, y value.Value) value.Value {
	switch {
	case value.Order(y, zero) >= 0:
		return value.Pow(x, y)
	case x == zero:
		m.noteZeroPower(l.span)
		return value.Int(math.MinInt64)
	case magnitude(x) == 1:
		return value.Pow(x, value.Neg(y))
	}
	return zero
}

// ofDice applies an arithmetic or logical operator to two dice, neither of them empty.
func (m *machine) ofDice(l *link, x, y *die) *die {
	switch l.operator {
	case plus:
		return m.added(x, y)
	case minus:
		return m.added(x, m.negated(y.single()))
	case and, or:
		x = m.compared(value.NotEqual, dieDatum(x), datum{}).die
		y = m.compared(value.NotEqual, dieDatum(y), datum{}).die
	}
	return m.remembered(byte(l.operator), dieDatum(x), dieDatum(y), func() *die {
		if l.operator == times {
			return m.dieOf(m.product(x, y))
		}
		f := func(a, b value.Value) value.Value { return m.calculate(l, a, b) }
		return m.dieOf(dist.Combine(m.budget, m.table(x), m.table(y), f))
	})
}

func (m *machine) product(x, y *die) *dist.Dist {
	switch {
	case len(x.sum.terms) == 0:
		return dist.Affine(m.budget, m.table(y), x.shift, zero)
	case len(y.sum.terms) == 0:
		return dist.Affine(m.budget, m.table(x), y.shift, zero)
	}
	return dist.Product(m.budget, m.table(x), m.table(y))
}

// withEmptyDie applies an arithmetic or logical operator to operands of which one at least is the empty die.
func (m *machine) withEmptyDie(l *link, x, y datum) *die {
	skips := l.operator == plus || l.operator == minus || l.operator == or
	if !skips || x.isEmptyDie() && y.isEmptyDie() || x.die == emptyPool || y.die == emptyPool {
		return emptyDie
	}
	other := y
	if y.isEmptyDie() {
		other = x
	}
	// The site hands on a sequence or a pool untouched.
	isMany := other.sequence != nil || other.die != nil && other.die.each != nil
	if y.sequence != nil || isMany && (l.operator == or || l.operator == minus && x.isEmptyDie()) {
		m.noteEmptyDie(l.span)
	}
	switch d := m.asDie(other); {
	case l.operator == or:
		return m.comparedDice(value.NotEqual, d, constantDie(zero))
	case l.operator == minus && x.isEmptyDie():
		return m.negated(d)
	default:
		return d
	}
}

func (m *machine) compared(relation value.Relation, x, y datum) datum {
	switch {
	case x.isEmptyDie() || y.isEmptyDie():
		return dieDatum(emptyDie)
	case x.die != nil || y.die != nil:
		return dieDatum(m.comparedDice(relation, m.asDie(x), m.asDie(y)))
	case x.sequence != nil && y.sequence != nil:
		m.budget.Charge(10 * x.sequence.length())
		return numberDatum(truth(relation.Holds(slices.CompareFunc(x.sequence.all(), y.sequence.all(), value.Order))))
	case x.sequence != nil:
		return intDatum(x.sequence.count(m, relation, y.number))
	case y.sequence != nil:
		return intDatum(y.sequence.count(m, mirrored(relation), x.number))
	}
	return numberDatum(truth(relation.Holds(value.Order(x.number, y.number))))
}

func (m *machine) comparedDice(relation value.Relation, x, y *die) *die {
	return m.remembered('0'+byte(relation), dieDatum(x), dieDatum(y), func() *die {
		verdicts := dist.Compare(m.budget, relation, m.table(x), m.table(y))
		return m.dieOf(dist.Map(m.budget, verdicts, value.Value.AsNumber))
	})
}

// mirrored returns the relation that holds when the operands change places.
func mirrored(r value.Relation) value.Relation {
	if r.Holds(-1) == r.Holds(1) {
		return r
	}
	return r ^ value.NotEqual
}
