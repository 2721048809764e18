package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Some work cannot tell beforehand how long it will take. When a statement is slow, the innermost
// listing, game or recursion that has done half of its work is responsible.

// Task is such work, while it is under way.
type Task struct {
	// Count is how far it has come, or how far it must go.
	Count float64
	kind  *TaskKind
	site  resolve.Node
	since float64 // the work done before it
	took  float64 // once it is over
	outer *Task
}

// TaskKind is what is said of a slow task.
type TaskKind struct {
	Doing  string // any %s is its count
	Advice string
}

var (
	listingRolls = TaskKind{"it goes through %s cases of the rolls that it fixes",
		"fix only what the rule needs, as in let best = highest(10d10), hits = 10d10 cs>=8;\nor write the rule face by face with fold"}
	holdingRolls = TaskKind{"it follows many questions about its rolls at once",
		"ask for one thing at a time, and fix only what that needs, as in let best = highest(10d10);\njoin dice that are used only together, as in let p = pool(5d6, 5d8); or write the rule face by face with fold"}
	recursing = TaskKind{"it has made %s different calls",
		"pass on only what the rule needs, and write equal positions alike:\nsort(list), or min(n, 3) if more than 3 makes no difference"}
	comingBack = TaskKind{"its calls come back to each other, and are being solved",
		"count the calls in a parameter and stop at a limit, as in def f(depth) = if depth == 8 then 1 else …"}
)

// Doing runs work as a task, for the node that is being evaluated.
func (m *Machine) Doing(kind *TaskKind, count float64, work func(*Task)) {
	t := &Task{Count: count, kind: kind, site: m.at, since: m.Budget.Spent(), outer: m.task}
	if last := m.lastTask; last != nil && last.site == t.site && last.kind == kind && last.outer == t.outer {
		t.since -= last.took // a deeper look does it all again
	}
	m.task = t
	work(t)
	t.took = m.Budget.Spent() - t.since
	m.task, m.lastTask = t.outer, t
}

// listing is a task of the engine's. Nobody says when it ends, since going through what it has listed is part of its cost.
type listing struct {
	*Task
	until float64 // the work done by which it is surely over
}

// BeginListing is for the budget to call.
func (m *Machine) BeginListing(doing, instead string, work float64) {
	const roughness = 10
	spent := m.Budget.Spent()
	if l := m.listing; spent >= l.until || l.site != m.at || l.kind.Advice != instead {
		m.listing.Task = &Task{site: m.at, since: spent}
	}
	m.listing.kind, m.listing.until = &TaskKind{doing, instead}, spent+roughness*work
}

// responsible returns nil if the work is spread over many tasks, or lies in none.
func (m *Machine) responsible() *Task {
	half := m.Budget.Spent() / 2
	t := m.task
	for t != nil && (t.since > half || t.site == nil) {
		t = t.outer
	}
	if l := m.listing; 2*half < l.until && l.since <= half && l.site != nil && (t == nil || t.since < l.since) {
		t = l.Task
	}
	for i, p := range slices.Backward(m.pending) {
		names := p.f.scope.globals.names
		if p.since > half || t != nil && p.since < t.since || p.nesting == 0 && p.trial == nil || !names.leadsToRecursion(names.Lookup(p.f.Def)) {
			continue
		}
		first := m.pending[slices.IndexFunc(m.pending[:i+1], func(earlier pending) bool { return earlier.f == p.f })]
		switch {
		case first.site == nil:
			return t
		case p.trial != nil:
			return &Task{kind: &comingBack, site: first.site}
		}
		return &Task{Count: float64(int(m.finished) + len(m.pending)), kind: &recursing, site: first.site}
	}
	return t
}

// adviceFor puts first a parameter that is rolled afresh, since a recursion on one may never find its last case.
func (m *Machine) adviceFor(t *Task) string {
	if t.kind == &recursing && m.rerolled != nil {
		return m.rerolledAdvice()
	}
	return t.kind.Advice
}

func (m *Machine) rerolledAdvice() string {
	return fmt.Sprintf("%s is rolled afresh at each use; for one roll, mark the parameter: (let %[1]s)", resolve.Brief(m.rerolled))
}

func (t *Task) doing() string { return strings.Replace(t.kind.Doing, "%s", budget.Roughly(t.Count), 1) }

// WhySlow names what is taking long and says what to write instead, or returns "".
func (m *Machine) WhySlow() string {
	t := m.responsible()
	if t == nil {
		return ""
	}
	return fmt.Sprintf("%s is slow: %s;\n%s", resolve.Brief(t.site), t.doing(), m.adviceFor(t))
}

// explainLimit moves a limit that any work can meet to the task responsible. It must be called before the machine is unwound.
func (m *Machine) explainLimit(stopped *fault.Fault) {
	stopped.IsGeneral = false
	if t := m.responsible(); t != nil {
		stopped.Message += ": " + t.doing()
		stopped.At(resolve.Place(t.site)).Hintf("%s;\nfailing that, %s", m.adviceFor(t), stopped.Hint)
		m.explained = stopped
	}
}

// AddLikelyCause tells of a parameter that is rolled afresh, at a limit that has not been explained.
func (m *Machine) AddLikelyCause(stopped *fault.Fault) {
	if stopped.Kind == fault.Limit && stopped != m.explained && m.rerolled != nil {
		stopped.Hintf("%s\nif that is not the cause, %s", m.rerolledAdvice(), stopped.Hint)
	}
}
