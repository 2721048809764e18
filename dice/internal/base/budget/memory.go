package budget

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Heap returns the bytes that the process holds in objects, live or not, and in stacks.
func Heap() int64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// Reserve refuses to go on if that many more bytes would pass the memory limit.
func (b *Budget) Reserve(bytes float64) {
	limit := float64(b.limits.Memory)
	if limit == 0 {
		return
	}
	if bytes > limit {
		panic(b.tooLarge())
	}
	if b.reserved += bytes; b.reserved > limit/64 {
		b.checkHeap(bytes)
	}
}

func (b *Budget) checkHeap(extra float64) {
	b.reserved = 0
	fits := func(share float64) bool {
		return float64(Heap()-b.limits.Baseline)+extra <= share*float64(b.limits.Memory)
	}
	if b.limits.Memory == 0 || fits(1) {
		return
	}
	// Going on with less than this to spare would mean collecting without pause.
	const workable = 0.9
	if runtime.GC(); fits(workable) {
		return
	}
	if b.Evict != nil {
		b.Evict()
		if runtime.GC(); fits(workable) {
			return
		}
	}
	stopped := b.tooLarge()
	stopped.IsGeneral = extra < float64(b.limits.Memory)/2
	panic(stopped)
}

func (b *Budget) tooLarge() *fault.Fault {
	f := fault.New(fault.Limit, "this needs more than the memory limit of %s", Size(b.limits.Memory))
	higher := 2 * b.limits.Memory
	if b.limits.MostMemory != 0 {
		higher = min(higher, b.limits.MostMemory)
	}
	if higher <= b.limits.Memory {
		return f.Hintf(fixedLimit)
	}
	return f.Hintf(raiseLimit, "memory "+Size(higher))
}

// Size spells a number of bytes as the memory setting takes it.
func Size(bytes int64) string {
	if bytes >= 1<<30 {
		return fmt.Sprintf("%.4gGiB", float64(bytes)/(1<<30))
	}
	return fmt.Sprintf("%.4gMiB", float64(bytes)/(1<<20))
}

// Instead is deferred by work that has no dice. It changes the advice of a limit on time or memory that stops it.
func Instead(advice string) {
	stopped := recover()
	if f, isFault := stopped.(*fault.Fault); isFault {
		f.Hint = strings.Replace(f.Hint, "use fewer or smaller dice", advice, 1)
	}
	if stopped != nil {
		panic(stopped)
	}
}
