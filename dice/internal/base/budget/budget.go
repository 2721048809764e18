// Package budget stops work that is cancelled, too slow or too large.
//
// Loops report their work with Charge, in units of about a nanosecond: one per
// machine word of arithmetic, some tens per outcome. Every method that refuses
// work panics with a *fault.Fault. A Budget belongs to one goroutine at a time.
package budget

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"runtime/debug"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// MaxOutcomes is the most outcomes of one roll, and the most elements of one list.
const MaxOutcomes = 10_000_000

const (
	pollEvery        = 200_000 // units of work between looks at the clock
	progressAfter    = time.Second
	slowAfter        = 2 * time.Second
	progressInterval = 250 * time.Millisecond
	memoryInterval   = 5 * time.Millisecond
)

// Limits are what one statement may use. Zero means no limit.
type Limits struct {
	Timeout time.Duration
	Memory  int64 // bytes
	// MostTimeout and MostMemory are how far the user can raise those two, which advice must not pass.
	MostTimeout time.Duration
	MostMemory  int64
	// Baseline is the size of the heap that is not this session's; see Heap.
	Baseline int64
	// Progress, if set, is called a few times a second once work has lasted a second.
	Progress func(elapsed time.Duration)
	// Slow, if set, is called like Progress once work has lasted two seconds, until it returns true. Why is "" while the cause is not known.
	Slow func(why string) bool
}

// Budget meters one statement.
type Budget struct {
	// Evict, if set, drops caches. It is the last resort before the memory limit.
	Evict func()
	// WhySlow, if set, returns what Slow is to be told, or "" if it cannot say yet.
	WhySlow func() string
	// BeginListing, if set, is told of each long Listing that is not refused.
	BeginListing func(doing, instead string, work float64)

	ctx       context.Context
	limits    Limits
	start     time.Time
	untilPoll int
	spent     float64 // work up to the last poll
	ceiling   float64 // the value of spent at which the innermost Try gives up
	reserved  float64 // bytes announced since the heap was last measured

	nextProgress, nextSlow, nextMemory time.Duration
}

// New starts the clock.
func New(ctx context.Context, limits Limits) *Budget {
	return &Budget{
		ctx: ctx, limits: limits, start: time.Now(), untilPoll: pollEvery,
		ceiling: math.Inf(1), nextProgress: progressAfter, nextSlow: slowAfter, nextMemory: memoryInterval,
	}
}

// Unlimited returns a budget that only counts.
func Unlimited() *Budget { return New(context.Background(), Limits{}) }

// Charge records work that is done or about to be.
func (b *Budget) Charge(work int) {
	if b.untilPoll -= work; b.untilPoll < 0 {
		b.Poll()
	}
}

// Poll checks every limit now.
func (b *Budget) Poll() {
	b.spent += float64(pollEvery - b.untilPoll)
	b.untilPoll = pollEvery
	if b.ctx.Err() != nil {
		panic(fault.New(fault.Interrupted, "interrupted"))
	}
	elapsed := time.Since(b.start)
	if b.limits.Timeout > 0 && elapsed > b.limits.Timeout {
		stopped := b.tooSlow("this took longer than")
		stopped.IsGeneral = true
		panic(stopped)
	}
	if b.spent > b.ceiling {
		panic(notQuick())
	}
	if elapsed > b.nextMemory {
		b.nextMemory = elapsed + memoryInterval
		b.checkHeap(0)
		shareThread()
	}
	if b.limits.Slow != nil && b.WhySlow != nil && elapsed > b.nextSlow {
		b.nextSlow = elapsed + progressInterval
		if b.limits.Slow(b.WhySlow()) {
			b.nextSlow = math.MaxInt64
		}
	}
	if b.limits.Progress != nil && elapsed > b.nextProgress {
		b.nextProgress = elapsed + progressInterval
		b.limits.Progress(elapsed)
	}
}

// Expect refuses work that has no hope of finishing in time.
func (b *Budget) Expect(work float64) {
	if b.limits.Timeout > 0 && work > b.limits.Timeout.Seconds()*unitsPerSecond() {
		panic(b.tooSlow("this would take longer than"))
	}
	if b.spent+work > b.ceiling {
		panic(notQuick())
	}
}

// Try runs optional work and reports whether it finished within the allowance and
// every limit. The allowance is in units of work, not time, so that the answer is
// the same on every machine. Faults other than limits pass through.
func (b *Budget) Try(allowance float64, work func()) bool {
	b.Poll()
	outer := b.ceiling
	b.ceiling = min(outer, b.spent+allowance)
	defer func() { b.ceiling = outer }()
	stopped := fault.Catch(work)
	if stopped != nil && stopped.Kind != fault.Limit {
		panic(stopped)
	}
	return stopped == nil
}

// Outcomes refuses a roll with n outcomes, if that is too many.
func Outcomes(n float64) {
	if n > MaxOutcomes {
		panic(fault.New(fault.Limit, "this has more outcomes than the limit of 10 million").
			Hintf("ask for a chance, a total or a count instead of every outcome, or use fewer or smaller dice"))
	}
}

// Elements refuses a list or a fixed pool of n elements, if that is too many.
func Elements(n float64) {
	if n > MaxOutcomes {
		panic(fault.New(fault.Limit, "this has more elements than the limit of 10 million").
			Hintf("use a shorter list or fewer dice"))
	}
}

// MaxDice is the most dice in one term or pool, and the most of any other count. It keeps
// their arithmetic within an int, and so is 10^12 only where that has 64 bits, and else 10^8.
const MaxDice = 100_000_000 * (1 + 9_999*(bits.UintSize/64))

// Dice refuses a term or a pool of n dice, if that is too many.
func Dice(n float64) {
	if n > MaxDice {
		panic(TooMany("the number of dice").Hintf("use fewer dice"))
	}
}

// TooMany is the fault for a count above MaxDice.
func TooMany(what string) *fault.Fault {
	return fault.New(fault.Limit, "%s passes the limit of 10^%.0f", what, math.Log10(MaxDice))
}

func (b *Budget) tooSlow(how string) *fault.Fault {
	f := fault.New(fault.Limit, "%s the timeout limit of %v s", how, b.limits.Timeout.Seconds())
	switch most := b.limits.MostTimeout; {
	case most == 0:
		return f.Hintf(raiseLimit, "timeout SECONDS (or off)")
	case most > b.limits.Timeout:
		return f.Hintf(raiseLimit, fmt.Sprint("timeout ", most.Seconds()))
	}
	return f.Hintf(fixedLimit)
}

const (
	raiseLimit = "use fewer or smaller dice, or raise the limit with :set %s"
	fixedLimit = "use fewer or smaller dice: the limit cannot be raised here"
)

func notQuick() *fault.Fault { return fault.New(fault.Limit, "this optional work is not quick") }

// Spent returns the work charged so far.
func (b *Budget) Spent() float64 { return b.spent + float64(pollEvery-b.untilPoll) }

// Await runs work that cannot be interrupted on another goroutine, and keeps watch meanwhile.
// If a limit or an interrupt comes first the work is abandoned, so it must write to nothing but its result.
func Await[T any](b *Budget, work func() T) T {
	done, bugs := make(chan T, 1), make(chan *fault.Bug, 1)
	tick := time.NewTicker(memoryInterval)
	defer tick.Stop()
	go func() {
		// No session could recover from a panic on this goroutine.
		defer func() {
			if bug := recover(); bug != nil {
				bugs <- &fault.Bug{Value: bug, Stack: debug.Stack()}
			}
		}()
		done <- work()
	}()
	for {
		select {
		case result := <-done:
			return result
		case bug := <-bugs:
			panic(bug)
		case <-tick.C:
			b.Poll()
		}
	}
}
