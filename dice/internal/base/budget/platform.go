package budget

import "runtime"

const inWebAssembly = runtime.GOARCH == "wasm"

// unitsPerSecond is the speed by which work is refused unseen. Estimates are
// rough, so it is that of a machine far faster than most.
func unitsPerSecond() float64 {
	if inWebAssembly {
		return 4e8 // it has no carry flag and no wide product, which long arithmetic lives on
	}
	return 4e9
}

// shareThread lets timers and other goroutines run. WebAssembly has one thread and
// no preemption, so without this a context's deadline would pass unnoticed.
func shareThread() {
	if inWebAssembly {
		runtime.Gosched()
	}
}

// SpareStack is for a recursion that users can make deep, to call at each level. A browser's stack holds a few
// thousand calls, but WebAssembly keeps a goroutine's frames in its own memory, and yielding takes them off that stack.
func SpareStack(depth int) {
	if depth%32 == 0 {
		shareThread()
	}
}
