package anydice

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// A call runs its body for each roll of the dice that its parameters take apart. Most rolls
// need not be told apart, so a roll is decided only as far as the body asks about it. A question
// that is still open takes its first answer, and the next run starts from the next answer to the
// last such question. Each run so stands for a set of rolls, and the sets cover every roll once.
//
// That is sound unless a run reads what an earlier one wrote. If one tries to, the call starts
// again, and decides each roll whole before the body runs, in AnyDice's order.

// runs is one call that takes dice apart.
type runs struct {
	m         *machine
	function  *function
	arguments []datum
	unknowns  []unknown
	decisions []decision // made so far, earliest first
	// entangled stops a run that reads what an earlier one may have written. It never reaches the user.
	entangled fault.Fault
}

// unknown is an argument that varies from run to run. For a :n parameter its roll is of one die.
type unknown struct {
	*heldRoll
	parameter
	place int // among the parameters
}

// decision is a question with several answers. Take(undo) leaves it open again.
type decision struct {
	taken, answers int
	take           func(answer int)
}

const undo = -1

// expand runs a function whose call has saved its locals.
func (m *machine) expand(f *function, arguments []datum) (a answer) {
	known := m.callee(f)
	if m.interpreter.plain || known.entangled {
		return m.newRuns(f, arguments).inOrder()
	}
	r, start := m.newRuns(f, arguments), m.mark()
	if len(f.written) == 0 {
		return r.asAsked()
	}
	stopped := fault.Catch(func() { a = r.asAsked() })
	if stopped == nil {
		return a
	}
	if stopped != &r.entangled {
		panic(stopped)
	}
	m.abandon(start)
	m.restore(f, start.saved-len(f.locals))
	known.entangled = true
	return m.newRuns(f, arguments).inOrder()
}

func (m *machine) newRuns(f *function, arguments []datum) *runs {
	r := &runs{m: m, function: f, arguments: slices.Clone(arguments)}
	for i, p := range f.parameters {
		if !p.takesApart(arguments[i]) {
			continue
		}
		d := arguments[i].die
		if p.kind == numberKind {
			d = d.single()
		}
		u := unknown{r.hold(d), p, i}
		r.arguments[i] = datum{sequence: &sequence{held: u.heldRoll}}
		r.unknowns = append(r.unknowns, u)
	}
	return r
}

// asAsked makes one run for each set of rolls that the body does not tell apart.
func (r *runs) asAsked() answer {
	m, f := r.m, r.function
	return r.each(func() {
		for _, local := range f.written {
			b := &m.variables[local.slot]
			b.status, b.held = stale, r.unknowns[0].heldRoll
		}
		m.bind(f, r.arguments)
		for i := range r.unknowns {
			if u := &r.unknowns[i]; u.kind == numberKind && !u.repeated {
				b := &m.variables[u.name.slot]
				b.status, b.held = undecided, u.heldRoll
			}
		}
	})
}

// inOrder makes one run for each roll. The first parameter varies fastest.
func (r *runs) inOrder() answer {
	const leastWorkOfRun = 100
	logRuns := 0.0
	for _, u := range r.unknowns {
		logRuns += dist.LogMultisets(float64(len(u.faces)), float64(u.dice))
	}
	r.m.budget.Expect(leastWorkOfRun * math.Exp(logRuns))
	return r.each(func() {
		for _, u := range slices.Backward(r.unknowns) {
			if u.kind == numberKind {
				r.arguments[u.place] = numberDatum(u.at(1))
			} else {
				r.arguments[u.place] = sequenceDatum(u.all())
			}
		}
		r.m.bind(r.function, r.arguments)
	})
}

// decide rolls the die of an undecided parameter.
func (b *binding) decide() datum {
	b.datum, b.status = numberDatum(b.held.at(1)), passed
	return b.datum
}

// decide takes the first answer to a question, and leaves the others to later runs.
func (r *runs) decide(answers int, take func(answer int)) {
	r.m.budget.Charge(100)
	r.decisions = append(r.decisions, decision{answers: answers, take: take})
	take(0)
}

// advance moves on to the next set of rolls, if there is one.
func (r *runs) advance() bool {
	for len(r.decisions) > 0 {
		last := &r.decisions[len(r.decisions)-1]
		last.taken++
		if last.taken < last.answers {
			last.take(last.taken)
			return true
		}
		last.take(undo)
		r.decisions = r.decisions[:len(r.decisions)-1]
	}
	return false
}

// each runs the body, after prepare, until every roll is covered, and mixes the results.
func (r *runs) each(prepare func()) answer {
	m := r.m
	total, counted := big.NewInt(1), true
	for _, u := range r.unknowns {
		m.budget.Charge(poly.MulCost(total, u.total))
		total.Mul(total, u.total)
		counted = counted && u.counted
	}
	results := dieMixer{m: m, mixer: dist.NewMixer(m.budget)}
	cutOff, weight := 0.0, new(big.Int)
	for more := true; more; more = r.advance() {
		m.budget.Charge(30 + 10*len(r.function.locals))
		prepare()
		a := m.runBody(r.function)
		if a.die == skippedCall {
			m.noteSkipped(r.function)
		}
		r.noteChangedParameters()
		outcome := m.summed(a.datum) // before weighing, since it may decide more
		r.weigh(weight, total.IsUint64())
		results.add(outcome, weight)
		if a.cutOff > 0 {
			cutOff += max(a.cutOff*ratio(weight, total), leastChance)
		}
	}
	return answer{dieDatum(results.die(counted)), cutOff}
}

// weigh sets weight to that of the rolls that this run stands for.
func (r *runs) weigh(weight *big.Int, fitsWord bool) {
	if fitsWord {
		product := uint64(1)
		for i := range r.unknowns {
			product *= r.unknowns[i].weight().Uint64()
		}
		weight.SetUint64(product)
		return
	}
	weight.Set(r.unknowns[0].weight())
	for _, u := range r.unknowns[1:] {
		factor := u.weight()
		r.m.budget.Charge(poly.MulCost(weight, factor))
		weight.Mul(weight, factor)
	}
}

// noteChangedParameters looks for a change that the site would carry into a later run. It renews
// only the parameter that varies fastest, and a sequence only until its rolls come round again.
func (r *runs) noteChangedParameters() {
	fastest := &r.unknowns[0]
	for i, p := range r.function.parameters {
		if r.m.variables[p.name.slot].status != assigned || p.repeated || len(fastest.faces) == 1 {
			continue
		}
		if i != fastest.place || p.kind == sequenceKind && len(r.unknowns) > 1 {
			r.m.noteLeak(r.function, p)
		}
	}
}

// ratio returns x/y roughly.
func ratio(x, y *big.Int) float64 {
	if x.IsUint64() && y.IsUint64() {
		return float64(x.Uint64()) / float64(y.Uint64())
	}
	return math.Exp2(value.Log2(x) - value.Log2(y))
}
