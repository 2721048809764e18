package advice

import (
	"fmt"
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
	ListingRolls = TaskKind{"it goes through %s cases of the rolls that it fixes",
		"fix only what the rule needs, as in let best = highest(10d10), hits = 10d10 cs>=8;\nor write the rule face by face with fold"}
	HoldingRolls = TaskKind{"it follows many questions about its rolls at once",
		"ask for one thing at a time, and fix only what that needs, as in let best = highest(10d10);\njoin dice that are used only together, as in let p = pool(5d6, 5d8); or write the rule face by face with fold"}
	Playing   = TaskKind{"it has made %s plays", "give simulate fewer plays, as in simulate(x, 10000); four times as many only halve the error"}
	recursing = TaskKind{"it has made %s different calls",
		"pass on only what the rule needs, and write equal positions alike:\nsort(list), or min(n, 3) if more than 3 makes no difference"}
	comingBack = TaskKind{"its calls come back to each other, and are being solved",
		"count the calls in a parameter and stop at a limit, as in def f(depth) = if depth == 8 then 1 else …"}
)

// Pace keeps track of the tasks of one statement.
type Pace struct {
	Budget *budget.Budget
	// Site returns the node that is being evaluated, and Recursion is calls.Table.Busiest.
	Site      func() resolve.Node
	Recursion func(after, before float64) (site resolve.Node, isSolving bool, calls int)

	Steps     int          // that games have taken
	Task      *Task        // the innermost; whoever catches a fault puts it back
	Explained *fault.Fault // a limit that has been moved to the task responsible
	Rerolled  resolve.Node // the latest parameter to earn a note for being rolled afresh; unlike the note, it outlasts a fault

	listing  listing // the latest long one
	lastTask *Task   // the latest to end
}

// Doing runs work as a task, for the node that is being evaluated.
func (p *Pace) Doing(kind *TaskKind, count float64, work func(*Task)) {
	t := &Task{Count: count, kind: kind, site: p.Site(), since: p.Budget.Spent(), outer: p.Task}
	if last := p.lastTask; last != nil && last.site == t.site && last.kind == kind && last.outer == t.outer {
		t.since -= last.took // a deeper look does it all again
	}
	p.Task = t
	work(t)
	t.took = p.Budget.Spent() - t.since
	p.Task, p.lastTask = t.outer, t
}

// listing is a task of the engine's. Nobody says when it ends, since going through what it has listed is part of its cost.
type listing struct {
	*Task
	until float64 // the work done by which it is surely over
}

// BeginListing is for the budget to call.
func (p *Pace) BeginListing(doing, instead string, work float64) {
	const roughness = 10
	spent := p.Budget.Spent()
	if l := p.listing; spent >= l.until || l.site != p.Site() || l.kind.Advice != instead {
		p.listing.Task = &Task{site: p.Site(), since: spent}
	}
	p.listing.kind, p.listing.until = &TaskKind{doing, instead}, spent+roughness*work
}

// responsible returns nil if the work is spread over many tasks, or lies in none.
func (p *Pace) responsible() *Task {
	half := p.Budget.Spent() / 2
	t := p.Task
	for t != nil && (t.since > half || t.site == nil) {
		t = t.outer
	}
	if l := p.listing; 2*half < l.until && l.since <= half && l.site != nil && (t == nil || t.since < l.since) {
		t = l.Task
	}
	since := 0.0
	if t != nil {
		since = t.since
	}
	switch site, isSolving, calls := p.Recursion(since, half); {
	case site != nil && isSolving:
		return &Task{kind: &comingBack, site: site}
	case site != nil:
		return &Task{Count: float64(calls), kind: &recursing, site: site}
	}
	return t
}

// adviceFor puts first a parameter that is rolled afresh, since a recursion on one may never find its last case.
func (p *Pace) adviceFor(t *Task) string {
	if t.kind == &recursing && p.Rerolled != nil {
		return p.rerolledAdvice()
	}
	return t.kind.Advice
}

func (p *Pace) rerolledAdvice() string {
	return fmt.Sprintf("%s is rolled afresh at each use; for one roll, mark the parameter: (let %[1]s)", resolve.Brief(p.Rerolled))
}

func (t *Task) doing() string {
	if t.Count == 0 && strings.Contains(t.kind.Doing, "%s") {
		return "it is still at its first steps"
	}
	return strings.Replace(t.kind.Doing, "%s", budget.Roughly(t.Count), 1)
}

// WhySlow names what is taking long and says what to write instead, or returns "".
func (p *Pace) WhySlow() string {
	t := p.responsible()
	if t == nil {
		return ""
	}
	return fmt.Sprintf("%s is slow: %s;\n%s", resolve.Brief(t.site), t.doing(), p.adviceFor(t))
}

// ExplainLimit moves a limit that any work can meet to the task responsible. It must be called before the machine is unwound.
func (p *Pace) ExplainLimit(stopped *fault.Fault) {
	stopped.IsGeneral = false
	if t := p.responsible(); t != nil {
		stopped.Message += ": " + t.doing()
		stopped.At(resolve.Place(t.site)).Hintf("%s;\nfailing that, %s", p.adviceFor(t), stopped.Hint)
		p.Explained = stopped
	}
}

// AddLikelyCause tells of a parameter that is rolled afresh, at a limit that has not been explained.
func (p *Pace) AddLikelyCause(stopped *fault.Fault) {
	if stopped.Kind == fault.Limit && stopped != p.Explained && p.Rerolled != nil {
		stopped.Hintf("%s\nif that is not the cause, %s", p.rerolledAdvice(), stopped.Hint)
	}
}
