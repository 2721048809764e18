package budget

import (
	"fmt"
	"math"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Listing refuses to go through so many cases, if their number, work or bytes pass a limit.
// What says what they are, as in "rolls of these dice"; instead is advice on how to do without them.
func (b *Budget) Listing(cases float64, what string, work, bytes float64, instead string) {
	stopped := fault.Catch(func() {
		if bytes > 0 {
			Outcomes(cases)
			b.Reserve(bytes)
		}
		b.Expect(work)
	})
	refuseListing(stopped, cases, what, instead)
	if long := 2e8; work > long && b.BeginListing != nil {
		b.BeginListing("it goes through "+Roughly(cases)+" "+what, instead, work)
	}
}

// AtThisPace is Listing for work that has been extrapolated from many cases. That is sure enough to go by this machine's own speed.
func (b *Budget) AtThisPace(cases float64, what string, work float64, instead string) {
	const margin = 2
	refuseListing(fault.Catch(func() {
		b.Expect(work)
		if elapsed := time.Since(b.start); b.limits.Timeout > 0 && elapsed > time.Second && work/b.Spent()*elapsed.Seconds() > margin*b.limits.Timeout.Seconds() {
			panic(b.tooSlow("this would take longer than"))
		}
	}), cases, what, instead)
}

func refuseListing(stopped *fault.Fault, cases float64, what, instead string) {
	if stopped == nil {
		return
	}
	if stopped.Kind == fault.Limit {
		stopped.Message += ": it goes through " + Roughly(cases) + " " + what
		stopped.Hint, stopped.IsGeneral = instead, false
	}
	panic(stopped)
}

// Roughly spells a count.
func Roughly(n float64) string {
	switch {
	case n < 1e6:
		return fmt.Sprintf("about %.0f", n)
	case n < 1e9:
		return fmt.Sprintf("about %.0f million", n/1e6)
	case math.IsInf(n, 0):
		return "more than 10^308"
	}
	return fmt.Sprintf("about 10^%.0f", math.Log10(n))
}

// Holding refuses to keep so many things, if their bytes pass the memory limit.
func (b *Budget) Holding(count float64, what string, bytes float64, instead string) {
	if b.limits.Memory > 0 && bytes > float64(b.limits.Memory) {
		refuseListing(b.tooLarge(), count, what, instead)
	}
}
