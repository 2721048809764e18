package anydice

import (
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// machine runs one program, on a copy of the interpreter's state.
//
// Scope is dynamic, so each variable has one slot. A call saves the slots that it can change, and puts them back.
type machine struct {
	made map[*dist.Dist]string // see madeAs
	state
	interpreter *Interpreter
	budget      *budget.Budget

	saved     []binding // the slots to put back, for all calls under way
	arguments []datum   // of all calls under way
	calls     []*call   // under way, outermost first
	nesting   int       // of their bodies together
	result    datum     // of the function that has just reached one
	at        *source.Span

	cache   cache
	callees map[*function]*callee
	// cutOff is the chance that the innermost run has come to a call that was too deep.
	cutOff float64

	loops   []*loop // under way outside any function
	outputs []shown
	notes   notes
}

// binding is what a variable stands for.
type binding struct {
	datum
	status status
	held   *heldRoll // of an undecided one; of a stale one, any roll of the call that made it so
}

type status uint8

const (
	undefined status = iota
	undecided        // a parameter whose die has not been rolled
	stale            // may still hold what an earlier run left in it
	passed           // a parameter, as it was given
	assigned
)

func (e *literal) evaluate(*machine) datum { return e.datum }

func (e *variable) evaluate(m *machine) datum {
	b := &m.variables[e.name.slot]
	switch {
	case b.status >= passed:
		return b.datum
	case b.status == undecided:
		return b.decide()
	case b.status == stale:
		panic(&b.held.runs.entangled)
	}
	panic(m.undefinedVariable(e))
}

func (e *braces) evaluate(m *machine) datum {
	var items []value.Value
	for i := range e.parts {
		p := &e.parts[i]
		first := p.first.evaluate(m)
		if len(e.parts) == 1 && first.sequence != nil && p.last == nil && p.times == nil {
			return first
		}
		start := len(items)
		switch {
		case p.last != nil:
			items = m.appendRange(items, p, m.needNumber(first, p), m.needNumber(p.last.evaluate(m), p))
		case first.sequence != nil:
			items = append(m.grown(items, p, float64(first.sequence.length())), first.sequence.all()...)
		case first.die != nil:
			totals := m.totals(first.die)
			items = append(m.grown(items, p, float64(len(totals))), totals...)
		default:
			items = append(slices.Grow(items, len(e.parts)-i), first.number)
		}
		if p.times != nil {
			items = m.repeatFrom(items, start, p, m.needNumber(p.times.evaluate(m), p))
		}
	}
	m.budget.Charge(40 + 10*len(e.parts))
	return sequenceDatum(items)
}

func (m *machine) needNumber(d datum, p *part) value.Value {
	if d.die != nil {
		panic(fault.Mistakef("the ends of a range and the number of repeats must be numbers, and this has %s", d.describe()).At(p.span).
			Hintf("to use each total of a die, pass it to a function's parameter such as N:n"))
	}
	return m.summed(d).number
}

// grown makes room for more elements, within the limits.
func (m *machine) grown(items []value.Value, p *part, more float64) []value.Value {
	const bytesEach = 16
	m.at = &p.span
	budget.Elements(float64(len(items)) + more)
	m.budget.Reserve(bytesEach * more)
	m.budget.Charge(5 * int(more))
	return slices.Grow(items, int(more))
}

func (m *machine) appendRange(items []value.Value, p *part, first, last value.Value) []value.Value {
	if value.Order(first, last) > 0 {
		return items
	}
	n := magnitude(value.Sub(last, first)) + 1
	items = m.grown(items, p, n)
	for i := range int64(n) {
		items = append(items, value.Add(first, value.Int(i)))
		m.budget.Charge(first.Cost())
	}
	return items
}

// repeatFrom makes the elements from start on stand there so many times.
func (m *machine) repeatFrom(items []value.Value, start int, p *part, times value.Value) []value.Value {
	end := len(items)
	if start == end || value.Order(times, zero) <= 0 {
		return items[:start]
	}
	more := magnitude(times) - 1
	items = m.grown(items, p, more*float64(end-start))
	for range int(more) {
		items = append(items, items[start:end]...)
	}
	return items
}

func (b block) execute(m *machine) bool {
	m.budget.Charge(10 + 10*len(b))
	for _, s := range b {
		if s.execute(m) {
			return true
		}
	}
	return false
}

func (s *assignment) execute(m *machine) bool {
	m.assign(s.name, s.value.evaluate(m), &s.span)
	return false
}

func (m *machine) assign(target *name, d datum, statement *source.Span) {
	b := &m.variables[target.slot]
	b.datum, b.status = d, assigned
	if len(m.calls) == 0 {
		m.define(target.text, target.text, *statement)
	}
}

func (s *conditional) execute(m *machine) bool {
	for i := range s.branches {
		b := &s.branches[i]
		if b.condition == nil {
			return b.body.execute(m)
		}
		verdict := b.condition.evaluate(m)
		if !verdict.isNumber() {
			panic(m.notACondition(b, verdict))
		}
		if verdict.number != zero {
			return b.body.execute(m)
		}
	}
	return false
}

func (m *machine) notACondition(b *branch, d datum) *fault.Fault {
	f := fault.Mistakef("an if needs a number, and this is %s", d.describe()).At(b.span)
	switch {
	case d.sequence != nil:
		return f.Hintf("compare it with a number, as in ROLL >= 5, which counts the elements that pass")
	case d.isEmptyDie() && len(m.calls) >= m.settings.functionDepth:
		return f.Hintf(`a call that is too deep gives the empty die; allow more with set "maximum function depth" to %d`, 2*m.settings.functionDepth)
	}
	return f.Hintf("pass the die to a parameter marked :n, which takes each total in turn:\n" +
		"function: check ROLL:n { if ROLL > 3 { result: 1 } result: 0 }  output [check d6]")
}

func (s *loop) execute(m *machine) bool {
	over := s.over.evaluate(m)
	if over.sequence == nil {
		panic(fault.Mistakef("a loop goes over a sequence, and this is %s", over.describe()).At(s.span).
			Hintf("write {1..6} for a range, or {2d6} for each total of some dice"))
	}
	if len(m.calls) == 0 {
		m.loops = append(m.loops, s)
		defer func() { m.loops = m.loops[:len(m.loops)-1] }()
	}
	for _, item := range over.sequence.all() {
		m.assign(s.name, numberDatum(item), &s.span)
		if s.body.execute(m) {
			return true
		}
	}
	return false
}

func (s *result) execute(m *machine) bool {
	m.result = s.value.evaluate(m)
	return true
}

func (f *function) execute(m *machine) bool {
	if m.functions[f.phrase.slot] != f {
		m.functions[f.phrase.slot] = f
		m.forget()
	}
	m.define("["+f.phrase.text, f.title, f.span)
	return false
}

// settings are what set changes.
type settings struct {
	lowestFirst                 bool
	explodeDepth, functionDepth int
}

const (
	positionOrder = "position order"
	explodeDepth  = "explode depth"
	functionDepth = "maximum function depth"
	highestFirst  = "highest first"
	lowestFirst   = "lowest first"
)

var settingNames = []string{positionOrder, explodeDepth, functionDepth}

func (s *setting) execute(m *machine) bool {
	switch key := s.key.Text(); key {
	case explodeDepth:
		m.settings.explodeDepth = s.depth(m)
	case functionDepth:
		m.settings.functionDepth = s.depth(m)
	case positionOrder:
		if s.text != highestFirst && s.text != lowestFirst {
			panic(fault.Mistakef("there is no such position order").At(s.span).Hintf("write %q or %q", highestFirst, lowestFirst))
		}
		m.settings.lowestFirst = s.text == lowestFirst
	default:
		f := fault.Mistakef(`there is no setting called "%s"`, brief(key)).At(s.key)
		if near := source.Suggest(key, settingNames); near != "" {
			panic(f.Hintf("did you mean %q?", near))
		}
		panic(f.Hintf("write %q, %q or %q", positionOrder, explodeDepth, functionDepth))
	}
	m.forget()
	quoted := strconv.Quote(s.key.Text())
	m.define(quoted, quoted, s.span)
	return false
}

func (s *setting) depth(m *machine) int {
	const beyondReach = 1e9
	var d datum
	if s.value != nil {
		d = s.value.evaluate(m)
	}
	if !d.isNumber() || value.Order(d.number, zero) <= 0 {
		panic(fault.Mistakef("the %s must be a number, 1 or more", s.key.Text()).At(s.span).
			Hintf("write set %q to 5", s.key.Text()))
	}
	return int(min(magnitude(d.number), beyondReach))
}
