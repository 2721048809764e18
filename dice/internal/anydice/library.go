package anydice

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// builtin is the body of a function of the library. Its parameters have the first slots, which no variable can name.
type builtin func(m *machine, arguments [builtinSlots]datum) datum

const builtinSlots = 4

// library returns AnyDice's own functions. Where one has a quicker way with dice than
// to run for each roll, its parameter has no kind, and takes them whole.
var library = sync.OnceValue(func() []*function {
	return []*function{
		declare("absolute NUMBER:n", absolute),
		declare("SEQUENCE contains NUMBER:n", contains),
		declare("count VALUES:s in SEQUENCE", count),
		declare("explode DIE:d", explode),
		declare("highest NUMBER:n of DICE:d", keeping(false)),
		declare("lowest NUMBER:n of DICE:d", keeping(true)),
		declare("middle NUMBER:n of DICE:d", middle),
		declare("highest of A and B", choosing("max", value.Max, dist.Max)),
		declare("lowest of A and B", choosing("min", value.Min, dist.Min)),
		declare("highest NUMBER:n of A:d and B:d", keeping(false)),
		declare("lowest NUMBER:n of A:d and B:d", keeping(true)),
		declare("highest NUMBER:n of A:d and B:d and C:d", keeping(false)),
		declare("lowest NUMBER:n of A:d and B:d and C:d", keeping(true)),
		declare("maximum of DIE:d", maximum),
		declare("reverse SEQUENCE", reverse),
		declare("sort SEQUENCE", sorted),
	}
})

func declare(signature string, body builtin) *function {
	f := &function{body: block{body}}
	var phrase, title []string
	for word := range strings.FieldsSeq(signature) {
		word, marked, _ := strings.Cut(word, ":")
		title = append(title, word)
		if isSmall(rune(word[0])) {
			phrase = append(phrase, word)
			continue
		}
		phrase = append(phrase, "?")
		f.locals = append(f.locals, &name{word, len(f.locals)})
		f.parameters = append(f.parameters, parameter{name: f.locals[len(f.locals)-1], kind: kind((marked + "?")[0])})
	}
	f.phrase, f.title = &name{text: strings.Join(phrase, " ")}, "["+strings.Join(title, " ")+"]"
	return f
}

func (body builtin) execute(m *machine) bool {
	var arguments [builtinSlots]datum
	for i := range m.calls[len(m.calls)-1].arguments {
		if m.variables[i].status == undecided {
			m.variables[i].decide()
		}
		arguments[i] = m.variables[i].datum
	}
	m.result = body(m, arguments)
	return true
}

func absolute(_ *machine, arguments [builtinSlots]datum) datum {
	return numberDatum(value.Abs(arguments[0].number))
}

func contains(m *machine, arguments [builtinSlots]datum) datum {
	return m.compared(value.Greater, m.matches([]value.Value{arguments[1].number}, arguments[0]), datum{})
}

func count(m *machine, arguments [builtinSlots]datum) datum {
	return m.matches(arguments[0].sequence.all(), arguments[1])
}

// matches counts each element or die of x as often as it is among the wanted.
func (m *machine) matches(wanted []value.Value, x datum) datum {
	x = m.converted(x, sequenceKind)
	switch {
	case x.isEmptyDie():
		return dieDatum(skippedCall)
	case x.isHeld():
		return numberDatum(value.Int(x.sequence.held.matches(wanted)))
	case x.sequence != nil:
		var matches int64
		for _, n := range wanted {
			matches += int64(x.sequence.count(m, value.Equal, n))
		}
		return numberDatum(value.Int(matches))
	}
	each := m.remembered('#', sequenceDatum(slices.Clone(wanted)), dieDatum(x.die.one()), func() *die {
		inOrder := value.Sorted(m.budget, slices.Clone(wanted))
		before := func(n value.Value) int {
			place, _ := slices.BinarySearchFunc(inOrder, n, value.Order)
			return place
		}
		worth := func(face value.Value) value.Value {
			return value.Int(int64(before(value.Add(face, one)) - before(face)))
		}
		return m.dieOf(m.reduced(dist.Map(m.budget, m.table(x.die.one()), worth)))
	})
	return dieDatum(m.poolOf(x.die.count, each).single())
}

// explode rolls again on the greatest total, and adds. The last roll allowed stands as it is.
func explode(m *machine, arguments [builtinSlots]datum) datum {
	d, depth := arguments[0].die, m.settings.explodeDepth
	if d.isEmpty() {
		return dieDatum(emptyDie)
	}
	table := m.table(d)
	outcomes := m.outcomes(d.sum)
	greatest, again := table.Last(), outcomes[len(outcomes)-1].Weight
	m.noteExplosion(d, ratio(again, table.Total()))
	if len(outcomes) == 1 {
		return dieDatum(constantDie(value.Mul(greatest, value.Int(int64(depth)+1))))
	}
	value.CheckPower(table.Total(), depth)
	size := float64(depth+1) * float64(len(outcomes))
	budget.Outcomes(size)
	m.budget.Reserve(size * (poly.CoefficientSize + float64(depth)*value.Log2(table.Total())/16))

	// After n explosions a roll has the weight againⁿ × total^(depth-n) × its own.
	builder, scale := dist.NewBuilder(m.budget), new(big.Int).Set(poly.Pow(table.Total(), depth))
	for n := 0; n <= depth; n++ {
		gained := value.Mul(greatest, value.Int(int64(n)))
		for outcome, weight := range table.Settled() {
			if n == depth || value.Order(outcome, greatest) < 0 {
				builder.AddMul(value.Add(gained, outcome), weight, scale)
			}
		}
		m.budget.Charge(4 * poly.MulCost(scale, table.Total()))
		scale.Quo(scale, table.Total())
		scale.Mul(scale, again)
	}
	return dieDatum(m.madeAs(m.dieOf(builder.Dist()), func(dice []string) string {
		if _, err := strconv.Atoi(dice[0][1:]); err != nil || dice[0][0] != 'd' {
			dice[0] = "d{" + dice[0] + "}"
		}
		return fmt.Sprintf("(%s!! depth %d)", dice[0], depth)
	}, d))
}

// keeping returns the body that adds up the highest or lowest dice of some pools rolled together.
func keeping(lowest bool) builtin {
	return func(m *machine, arguments [builtinSlots]datum) datum {
		var pools []*die
		dice := 0.0
		for _, argument := range arguments[1:] {
			if argument.die != nil && !argument.die.isEmpty() {
				pools = append(pools, argument.die)
				dice += float64(argument.die.count)
			}
		}
		if value.Order(arguments[0].number, zero) <= 0 {
			return dieDatum(constantDie(zero))
		}
		n, skip := diceCount(min(magnitude(arguments[0].number), dice)), 0
		if lowest {
			skip = diceCount(dice) - n
		}
		return dieDatum(m.kept(skip, n, pools...))
	}
}

// middle drops one more low die than high, if it cannot drop as many.
func middle(m *machine, arguments [builtinSlots]datum) datum {
	d := arguments[1].die
	if d.count > 0 && value.Order(arguments[0].number, zero) <= 0 {
		return dieDatum(constantDie(zero))
	}
	n := int(min(magnitude(arguments[0].number), float64(d.count)))
	return dieDatum(m.kept((d.count-n)/2, n, d))
}

// choosing returns the body that takes one of two totals.
func choosing(name string, ofNumbers func(x, y value.Value) value.Value, ofDice func(b *budget.Budget, x, y *dist.Dist) *dist.Dist) builtin {
	return func(m *machine, arguments [builtinSlots]datum) datum {
		x, y := arguments[0], arguments[1]
		switch {
		case x.isNumber() && y.isNumber():
			return numberDatum(ofNumbers(x.number, y.number))
		case x.isEmptyDie() || y.isEmptyDie():
			return dieDatum(skippedCall)
		}
		chosen := m.dieOf(ofDice(m.budget, m.table(m.asDie(x)), m.table(m.asDie(y))))
		return dieDatum(m.madeAs(chosen, func(dice []string) string { return name + "(" + dice[0] + ", " + dice[1] + ")" }, m.asDie(x), m.asDie(y)))
	}
}

func maximum(_ *machine, arguments [builtinSlots]datum) datum {
	if arguments[0].isEmptyDie() {
		return datum{}
	}
	_, greatest := arguments[0].die.extremes()
	return numberDatum(greatest)
}

// reverse gives 0 for the empty sequence, as AnyDice does.
func reverse(m *machine, arguments [builtinSlots]datum) datum {
	x := m.converted(arguments[0], sequenceKind)
	switch {
	case x.die != nil:
		return inAnyOrder(x.die)
	case x.sequence.length() == 0:
		return datum{}
	}
	m.budget.Charge(5 * x.sequence.length())
	items := slices.Clone(x.sequence.all())
	slices.Reverse(items)
	return sequenceDatum(items)
}

func sorted(m *machine, arguments [builtinSlots]datum) datum {
	x := m.converted(arguments[0], sequenceKind)
	switch {
	case x.die != nil:
		return inAnyOrder(x.die)
	case x.isHeld():
		return x
	}
	items := value.Sorted(m.budget, slices.Clone(x.sequence.items))
	if !m.settings.lowestFirst {
		slices.Reverse(items)
	}
	return sequenceDatum(items)
}

// inAnyOrder is the result of rearranging each roll of some dice: the sequence of each run counts as its sum.
func inAnyOrder(d *die) datum {
	if d.isEmpty() {
		return dieDatum(skippedCall)
	}
	return dieDatum(d.single())
}
