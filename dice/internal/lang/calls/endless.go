package calls

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/recursion"
)

// refuseCertainReturns refuses a call that every play comes back to, even if its result goes unused.
// A number may do that, since it is solved for and not played.
func (t *Table) refuseCertainReturns(first int) {
	for place := first; place < len(t.pending); place++ {
		p := &t.pending[place]
		if v, fixed := p.body.Value(); p.back != nil && p.back.certain && !(fixed && v.Doubt().Circular) {
			panic(t.refusal(place, &recursion.Failure{Reason: recursion.Endless}))
		}
	}
}

// refusal words the failure of the group from a place on.
func (t *Table) refusal(first int, failure *recursion.Failure) *fault.Fault {
	cycle := make([]int, len(failure.Cycle))
	for i, call := range failure.Cycle {
		cycle[i] = first + call
	}
	if len(cycle) == 0 {
		cycle = t.wayBack(first)
	}
	trail, head := t.trail(cycle), &t.pending[cycle[0]]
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
		stopped = fault.Mistakef("this may never end: nothing is known of %s until it has returned, in %s", head.Spell(), trail).
			Hintf("a roll needs a case in which it returns without calling again; a number may use itself only through\nmean, sums, constant multiples, min and max, so write max(a, b) for if a > b then a else b")
	}
	if head.back != nil {
		stopped.At(resolve.Place(head.back.site))
	} else {
		stopped.At(resolve.Place(head.site))
	}
	if site := t.pending[first].site; site != nil && !site.Info().Span.Contains(stopped.Span) {
		stopped.Calls = append(stopped.Calls, site.Info().Span)
	}
	return stopped
}

// wayBack returns the calls by which the one at a place came back to itself.
func (t *Table) wayBack(place int) []int {
	var cycle []int
	if back := t.pending[place].back; back != nil {
		for at := back.caller; place < at && at < len(t.pending) && t.pending[at].caller < at; at = t.pending[at].caller {
			cycle = append(cycle, at)
		}
	}
	cycle = append(cycle, place)
	slices.Reverse(cycle)
	return cycle
}

// trail spells a cycle of calls: "a() → b() → a()".
func (t *Table) trail(cycle []int) string {
	const shown = 4
	var calls []string
	for i, place := range append(slices.Clip(cycle), cycle[0]) {
		if i < shown || i >= len(cycle)-1 {
			calls = append(calls, t.pending[place].Spell())
		} else if i == shown {
			calls = append(calls, "…")
		}
	}
	return strings.Join(calls, " → ")
}
