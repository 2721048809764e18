package calls

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/recursion"
)

// trial is a group of pending calls whose bodies a solver is running on results that it assumes.
type trial struct {
	first, end int
	assume     func(call int) *dist.Dist
	admits     bool // other calls may join the group
	// outgrown stops the solver when a body turns out to await a call older than the group.
	outgrown *fault.Fault
	awaits   int32
}

// solution is the answers of a group, and what their calls have depended on.
type solution struct {
	recursion.Solution
	trace Trace
}

// pinned is the order of a memo that must be neither dropped nor worked out again.
const pinned = math.MaxInt32

// solveGroup solves the pending calls from a place on, ends the trace of the first, and returns its result.
// It fails if they are only part of a group.
func (t *Table) solveGroup(first int, outer Trace) (lazy.Result, bool) {
	group := t.groupFrom(first)
	if oldest := group.Oldest(); oldest < first {
		t.await(oldest)
		return lazy.Result{}, false
	}
	t.refuseCertainReturns(first)
	solver := &trial{first: first, end: len(t.pending), outgrown: fault.New(fault.Detour, "the group is larger")}
	for i := first; i < solver.end; i++ {
		t.pending[i].trial = solver
	}
	group.Run = func(call int, assume func(int) *dist.Dist) *dist.Dist { return t.runBody(solver, call, assume, true) }
	group.Rerun = func(call int, assume func(int) *dist.Dist) *dist.Dist { return t.runBody(solver, call, assume, false) }
	solved, enclosing := &solution{}, t.solving
	var failure *recursion.Failure
	t.solving = solver
	isWhole := t.walk.Attempt(solver.outgrown, func() { solved.Solution, failure = group.Solve() })
	t.solving = enclosing
	switch {
	case !isWhole:
		for i := first; i < len(t.pending); i++ {
			t.pending[i].trial = nil
			t.pending[i].body = lazy.Fixed(value.Circular())
		}
		t.await(int(solver.awaits) - 1)
		return lazy.Result{}, false
	case failure != nil:
		panic(t.refusal(first, failure))
	}
	t.awaits = 0
	solved.trace = t.EndTrace(outer)
	return t.recordSolution(first, solved), true
}

func (t *Table) groupFrom(first int) *recursion.Group {
	group := &recursion.Group{Budget: t.budget, Depth: int(t.Depth), First: first, AsksOfFixed: t.AsksOfFixed}
	group.Attempt = func(work func()) bool { return t.walk.Attempt(nil, work) }
	for _, p := range t.pending[first:] {
		if p.memo == nil {
			p.body = lazy.Fixed(value.Awaited(first))
		}
		group.Bodies = append(group.Bodies, p.Outcomes(p.body))
	}
	return group
}

// runBody evaluates one of a group's bodies again.
func (t *Table) runBody(solver *trial, call int, assume func(int) *dist.Dist, admits bool) *dist.Dist {
	p := t.pending[solver.first+call]
	if p.memo == nil {
		return assume(0) // a call that was left out stands for the first
	}
	solver.assume, solver.admits = assume, admits
	outer, running := t.BeginTrace(), t.running
	t.running = solver.first + call
	table := p.Outcomes(p.Renewed().Evaluate())
	own := t.Trace
	// Notes on assumed results would mislead.
	t.Trace, t.running = outer, running
	t.Effects |= own.Effects
	if own.awaits != 0 && int(own.awaits)-1 < solver.first {
		solver.awaits = own.awaits
		panic(solver.outgrown)
	}
	return table
}

// recordSolution gives the calls of a group their answers, and returns that of the first.
func (t *Table) recordSolution(first int, solved *solution) lazy.Result {
	root := t.pending[first]
	var answered []*memo
	for i, p := range t.pending[first:] {
		if p.memo != nil && solved.Has(i) {
			*p.memo = memo{Cached{trace: solved.trace, precision: t.Precision}, pinned, int32(i + 1), solved}
			p.memo.valid = !t.NoCaches && solved.trace.Effects&UsedSample == 0 && p.Borrowed()&lazy.Open == 0
			answered = append(answered, p.memo)
		}
	}
	t.dropPending(first)
	// Pinned answers outlast a fault only as long as they are fresh.
	defer func() {
		for _, entry := range answered {
			t.finish(entry)
		}
	}()
	if !solved.Has(0) {
		return t.callAfresh(root.memo, root.Renewed())
	}
	t.readSolution(root.memo)
	return t.Recall(&root.memo.Cached)
}

// readSolution works out the result of a solved call, when it is first wanted.
func (t *Table) readSolution(entry *memo) {
	if entry.solution == nil {
		return
	}
	answer := entry.solution.Answer(int(entry.place) - 1)
	if answer.Moments != nil && answer.Moments.Variance != value.Int(0) {
		entry.result = lazy.Solved(*answer.Moments, answer.Deepens, answer.Table)
	} else {
		entry.result = lazy.FromTable(answer.Table(t.budget))
	}
	entry.trace.Effects |= effectsOf(entry.result)
	entry.place, entry.solution = 0, nil
}
