package eval

import (
	"math"
	"slices"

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
	trace
}

// pinned is the order of a memo that must be neither dropped nor worked out again.
const pinned = math.MaxInt32

// solveGroup solves the pending calls from a place on, ends the trace of the first, and returns its result.
// It fails if they are only part of a group.
func (m *Machine) solveGroup(first int, outer trace) (lazy.Result, bool) {
	group := m.groupFrom(first)
	if oldest := group.Oldest(); oldest < first {
		m.await(oldest)
		return lazy.Result{}, false
	}
	m.refuseCertainReturns(first)
	t := &trial{first: first, end: len(m.pending), outgrown: fault.New(fault.Detour, "the group is larger")}
	for i := first; i < t.end; i++ {
		m.pending[i].trial = t
	}
	group.Run = func(call int, assume func(int) *dist.Dist) *dist.Dist { return m.runBody(t, call, assume, true) }
	group.Rerun = func(call int, assume func(int) *dist.Dist) *dist.Dist { return m.runBody(t, call, assume, false) }
	solved, enclosing := &solution{}, m.solving
	var failure *recursion.Failure
	m.solving = t
	isWhole := m.Attempt(t.outgrown, func() { solved.Solution, failure = group.Solve() })
	m.solving = enclosing
	switch {
	case !isWhole:
		for i := first; i < len(m.pending); i++ {
			m.pending[i].trial = nil
			m.pending[i].body = lazy.Fixed(value.Circular())
		}
		m.await(int(t.awaits) - 1)
		return lazy.Result{}, false
	case failure != nil:
		panic(m.refusal(first, failure))
	}
	m.awaits = 0
	solved.trace = m.endTrace(outer)
	return m.recordSolution(first, solved), true
}

func (m *Machine) groupFrom(first int) *recursion.Group {
	group := &recursion.Group{Budget: m.Budget, Depth: m.Depth(), First: first, AsksOfFixed: m.asksOfFixed}
	group.Attempt = func(work func()) bool { return m.Attempt(nil, work) }
	for _, p := range m.pending[first:] {
		if p.memo == nil {
			p.body = lazy.Fixed(value.Awaited(first))
		}
		group.Bodies = append(group.Bodies, m.RollFields(p.body, p.want).Outcomes(m.Budget))
	}
	return group
}

// runBody evaluates one of a group's bodies again.
func (m *Machine) runBody(t *trial, call int, assume func(int) *dist.Dist, admits bool) *dist.Dist {
	p := m.pending[t.first+call]
	if p.memo == nil {
		return assume(0) // a call that was left out stands for the first
	}
	t.assume, t.admits = assume, admits
	outer, running := m.beginTrace(), m.running
	m.running = t.first + call
	table := m.RollFields(m.invoke(p.f, renewed(p.parameters), p.want), p.want).Outcomes(m.Budget)
	own := m.trace
	// Notes on assumed results would mislead.
	m.trace, m.running = outer, running
	m.effects |= own.effects
	if own.awaits != 0 && int(own.awaits)-1 < t.first {
		t.awaits = own.awaits
		panic(t.outgrown)
	}
	return table
}

// renewed returns parameters for another evaluation, without what their recipes made of pending calls in the last.
func renewed(parameters []Scope) []Scope {
	parameters = slices.Clone(parameters)
	for i, p := range parameters {
		if p.recipe != nil && p.recipe.awaits {
			parameters[i].recipe = &recipe{code: p.recipe.code, awaits: true}
		}
	}
	return parameters
}

// recordSolution gives the calls of a group their answers, and returns that of the first.
func (m *Machine) recordSolution(first int, solved *solution) lazy.Result {
	root := m.pending[first]
	var answered []*memo
	for i, p := range m.pending[first:] {
		if p.memo != nil && solved.Has(i) {
			*p.memo = memo{cached{trace: solved.trace, precision: m.precision}, pinned, int32(i + 1), solved}
			p.memo.valid = !m.shortcuts.NoCaches && borrowedBy(p.parameters)&lazy.Open == 0
			answered = append(answered, p.memo)
		}
	}
	m.dropPending(first)
	// Pinned answers outlast a fault only as long as they are fresh.
	defer func() {
		for _, entry := range answered {
			m.finished++
			entry.order = m.finished
		}
	}()
	if !solved.Has(0) {
		return m.callAfresh(root.memo, root.f, renewed(root.parameters), root.want)
	}
	m.readSolution(root.memo)
	return m.recall(&root.memo.cached)
}

// readSolution works out the result of a solved call, when it is first wanted.
func (m *Machine) readSolution(entry *memo) {
	if entry.solution == nil {
		return
	}
	answer := entry.solution.Answer(int(entry.place) - 1)
	if answer.Moments != nil && answer.Moments.Variance != value.Int(0) {
		entry.result = lazy.Solved(*answer.Moments, answer.Deepens, answer.Table)
	} else {
		entry.result = lazy.FromTable(answer.Table(m.Budget))
	}
	entry.effects |= effectsOf(entry.result)
	entry.place, entry.solution = 0, nil
}
