package eval

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/recursion"
)

// refuseCertainReturns refuses a call that every play comes back to, even if its result goes unused.
// A number may do that, since it is solved for and not played.
func (m *Machine) refuseCertainReturns(first int) {
	for place := first; place < len(m.pending); place++ {
		p := &m.pending[place]
		if v, fixed := p.body.Value(); p.back != nil && p.back.certain && !(fixed && v.Doubt().Circular) {
			panic(m.refusal(place, &recursion.Failure{Reason: recursion.Endless}))
		}
	}
}

// refuseIdleRetry refuses a function that does nothing but test a parameter that rolls, and either answer or call itself
// again. The test and the answer are separate rolls, so going round changes nothing, and one roll must have been meant.
func (m *Machine) refuseIdleRetry(f *closure, parameters []Scope) {
	body, ok := f.Body.(*resolve.If)
	if !ok || len(body.Conditions) != 1 || !slices.Contains(body.Results, m.at) {
		return
	}
	for i, p := range f.Parameters {
		if parameters[i].recipe != nil && parameters[i].result.Has(lazy.Varies) && slices.Contains(body.Conditions[0].Info().Locals, p.Variable) {
			panic(fault.Mistakef("%s rolls afresh at each use, so going round %s → %[2]s cannot change the answer", p.Name, spellCall(f, parameters)).
				Hintf("to test and keep one roll, and otherwise try again, begin with let r = %s and use r in the test and the answer;\nto roll once for all the calls, write the parameter as let %[1]s", p.Name))
		}
	}
}

// refusal words the failure of the group from a place on.
func (m *Machine) refusal(first int, failure *recursion.Failure) *fault.Fault {
	cycle := make([]int, len(failure.Cycle))
	for i, call := range failure.Cycle {
		cycle[i] = first + call
	}
	if len(cycle) == 0 {
		cycle = m.wayBack(first)
	}
	trail, head := m.trail(cycle), &m.pending[cycle[0]]
	var stopped *fault.Fault
	switch failure.Reason {
	case recursion.Endless:
		stopped = fault.Mistakef("this never ends once it is in these calls: %s", trail).
			Hintf("give the function a case, which can happen, in which it returns without calling again")
	case recursion.Lingering:
		stopped = fault.Mistakef("this may never end: after %d rounds of %s it goes on with a chance of about %.2g", failure.Returns, trail, failure.Chance).
			Hintf("make the calls rarer, so that each leads to fewer than one more on average,\nor count them in a parameter and stop at a limit")
	case recursion.Ambiguous:
		stopped = fault.Mistakef("this has no single value: it may go round %s for ever, or be infinite", trail).
			Hintf("each way round needs a chance of ending, even one that is only tied for best;\nrule out moves that change nothing, or count the turns in a parameter and stop at a limit")
	case recursion.Opaque:
		stopped = fault.Mistakef("this may never end: nothing is known of %s until it has returned, in %s", spellCall(head.f, head.parameters), trail).
			Hintf("a roll needs a case in which it returns without calling again; a number may use itself only through\nmean, sums, constant multiples, min and max, so write max(a, b) for if a > b then a else b")
	}
	if head.back != nil {
		stopped.At(resolve.Place(head.back.site))
	} else {
		stopped.At(resolve.Place(head.site))
	}
	if site := m.pending[first].site; site != nil && !site.Info().Span.Contains(stopped.Span) {
		stopped.Calls = append(stopped.Calls, site.Info().Span)
	}
	return stopped
}

// wayBack returns the calls by which the one at a place came back to itself.
func (m *Machine) wayBack(place int) []int {
	var cycle []int
	if back := m.pending[place].back; back != nil {
		for at := back.caller; place < at && at < len(m.pending) && m.pending[at].caller < at; at = m.pending[at].caller {
			cycle = append(cycle, at)
		}
	}
	cycle = append(cycle, place)
	slices.Reverse(cycle)
	return cycle
}

// trail spells a cycle of calls: "a() → b() → a()".
func (m *Machine) trail(cycle []int) string {
	const shown = 4
	var calls []string
	for i, place := range append(slices.Clip(cycle), cycle[0]) {
		if i < shown || i >= len(cycle)-1 {
			calls = append(calls, spellCall(m.pending[place].f, m.pending[place].parameters))
		} else if i == shown {
			calls = append(calls, "…")
		}
	}
	return strings.Join(calls, " → ")
}

func heldInCycle(f *closure) *fault.Fault {
	return fault.Mistakef("%s comes back to the same call with a function or roll that reads the dice of a let", f.Def).
		Hintf("work out what it needs of those dice first, and pass that: let t = sum(dice) in …")
}
