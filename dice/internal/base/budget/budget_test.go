package budget

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Tests of time run under synctest, whose clock moves only when they sleep.

func wantStop(t *testing.T, kind fault.Kind, text string, work func()) {
	t.Helper()
	stopped := fault.Catch(work)
	if stopped == nil || stopped.Kind != kind || !strings.Contains(stopped.Message+"\n"+stopped.Hint, text) {
		t.Errorf("got %+v, want a fault of kind %d with %q", stopped, kind, text)
	}
}

func wantNoStop(t *testing.T, work func()) {
	t.Helper()
	if stopped := fault.Catch(work); stopped != nil {
		t.Errorf("it stopped: %v", stopped)
	}
}

func TestChargesAddUpToAPoll(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := New(ctx, Limits{})
	for range 1000 {
		b.Charge(777)
	}
	if b.Spent() != 777_000 {
		t.Errorf("%v units are spent", b.Spent())
	}
	b.Poll()
	cancel()
	wantNoStop(t, func() { b.Charge(pollEvery) })
	wantStop(t, fault.Interrupted, "interrupted", func() { b.Charge(1) })
}

func TestTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited, endless := New(t.Context(), Limits{Timeout: 2 * time.Second}), Unlimited()
		time.Sleep(2 * time.Second)
		wantNoStop(t, limited.Poll)
		time.Sleep(time.Millisecond)
		wantStop(t, fault.Limit, "took longer than the timeout limit of 2 s", limited.Poll)
		time.Sleep(time.Hour)
		wantNoStop(t, endless.Poll)
	})
}

func TestHopelessWorkIsRefusedUnseen(t *testing.T) {
	b := New(t.Context(), Limits{Timeout: time.Hour})
	wantNoStop(t, func() { b.Expect(3600 * unitsPerSecond()) })
	wantStop(t, fault.Limit, "would take longer", func() { b.Expect(3601 * unitsPerSecond()) })
	wantNoStop(t, func() { Unlimited().Expect(1e300) })
}

func TestAdviceStaysWithinTheCeilings(t *testing.T) {
	for most, want := range map[time.Duration]string{0: ":set timeout SECONDS", time.Hour: ":set timeout 3600", time.Minute: "cannot be raised"} {
		wantStop(t, fault.Limit, want, func() { New(t.Context(), Limits{Timeout: time.Minute, MostTimeout: most}).Expect(1e30) })
	}
	for most, want := range map[int64]string{0: ":set memory 2GiB", 8 << 30: ":set memory 2GiB", 3 << 29: ":set memory 1.5GiB", 1 << 30: "cannot be raised"} {
		wantStop(t, fault.Limit, want, func() { New(t.Context(), Limits{Memory: 1 << 30, MostMemory: most}).Reserve(1e30) })
	}
}

func TestProgressStartsAfterASecondAndKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reported []int64
		b := New(t.Context(), Limits{Progress: func(elapsed time.Duration) { reported = append(reported, elapsed.Milliseconds()) }})
		for range 20 {
			time.Sleep(100 * time.Millisecond)
			b.Poll()
		}
		if want := []int64{1100, 1400, 1700, 2000}; !slices.Equal(reported, want) {
			t.Errorf("progress came at %v ms, want %v", reported, want)
		}
	})
}

func TestSlowWorkIsToldOfUntilItsCauseIsKnown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []string
		b := New(t.Context(), Limits{Slow: func(why string) bool {
			told = append(told, why)
			return why != ""
		}})
		causes := []string{"", "the first", "the second"}
		b.WhySlow = func() (why string) {
			why, causes = causes[0], causes[1:]
			return why
		}
		for second := range 6 {
			b.Poll()
			if second <= 2 && told != nil {
				t.Errorf("it was told after %d s", second)
			}
			time.Sleep(time.Second)
		}
		if !slices.Equal(told, []string{"", "the first"}) {
			t.Errorf("it was told %q", told)
		}
	})
}

func TestAListingIsJudgedByThePaceSoFar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(t.Context(), Limits{Timeout: 10 * time.Second})
		b.Charge(2e8)
		wantNoStop(t, func() { b.AtThisPace(99, "cases", 3e9, "") })
		time.Sleep(2 * time.Second)
		wantNoStop(t, func() { b.AtThisPace(99, "cases", 1.9e9, "") })
		wantStop(t, fault.Limit, "about 99 cases\nlist less", func() { b.AtThisPace(99, "cases", 2.1e9, "list less") })
	})
}

func TestTryGivesUpByWorkAndThenForgetsItsAllowance(t *testing.T) {
	b := Unlimited()
	spend := func(work int) func() { return func() { b.Charge(work) } }
	if !b.Try(1e6, spend(1e6)) || b.Try(1e6, spend(1e6+1)) || b.Try(1e6, func() { b.Expect(1e6 + 1) }) {
		t.Error("the allowance is not a million units")
	}
	inner := true
	b.Try(1e6, func() { inner = b.Try(1e9, spend(2e6)) })
	if inner {
		t.Error("an inner allowance passed the outer one")
	}
	if !b.Try(1e7, func() { b.Try(1, spend(1e6)); b.Charge(1e6) }) {
		t.Error("an inner allowance outlived its work")
	}
	wantNoStop(t, spend(1e9))
}

func TestTryHidesOnlyLimits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := New(ctx, Limits{})
	if b.Try(1e9, func() { Outcomes(MaxOutcomes + 1) }) {
		t.Error("work that met a limit counts as done")
	}
	wantStop(t, fault.Mistake, "wrong", func() { b.Try(1e9, func() { panic(fault.Mistakef("wrong")) }) })
	wantStop(t, fault.Interrupted, "interrupted", func() { b.Try(1e9, func() { cancel(); b.Poll() }) })
}

func TestFixedLimits(t *testing.T) {
	wantNoStop(t, func() { Outcomes(MaxOutcomes); Elements(MaxOutcomes); Dice(MaxDice) })
	wantStop(t, fault.Limit, "outcomes", func() { Outcomes(MaxOutcomes + 1) })
	wantStop(t, fault.Limit, "elements", func() { Elements(MaxOutcomes + 1) })
	wantStop(t, fault.Limit, "dice", func() { Dice(MaxDice + 1) })
}

func TestMemoryCountsWhatIsLiveAndEvictsLast(t *testing.T) {
	const unit = 4 << 20
	runtime.GC()
	b := New(t.Context(), Limits{Memory: 10 * unit, Baseline: Heap()})
	var cache []byte
	evictions := 0
	b.Evict = func() { cache, evictions = nil, evictions+1 }

	cache = make([]byte, 6*unit)
	wantNoStop(t, func() { b.Reserve(2 * unit) })
	cache = nil
	wantNoStop(t, func() { b.Reserve(6 * unit) })
	if evictions != 0 {
		t.Error("caches were dropped while there was room, or only garbage")
	}

	cache = make([]byte, 6*unit)
	wantNoStop(t, func() { b.Reserve(6 * unit) })
	if evictions != 1 || cache != nil {
		t.Errorf("caches were dropped %d times, want once", evictions)
	}

	held := make([]byte, 6*unit)
	wantStop(t, fault.Limit, "memory limit of 40MiB", func() { b.Reserve(6 * unit) })
	runtime.KeepAlive(held)
	wantNoStop(t, func() { Unlimited().Reserve(1e30) })
}

func TestPollFindsMemoryThatNobodyReserved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runtime.GC()
		b := New(t.Context(), Limits{Memory: 4 << 20, Baseline: Heap()})
		held := make([]byte, 8<<20)
		time.Sleep(2 * memoryInterval)
		wantStop(t, fault.Limit, "memory limit", b.Poll)
		runtime.KeepAlive(held)
	})
}

func TestAwait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(t.Context(), Limits{Timeout: 10 * time.Second})
		slow := func() int { time.Sleep(6 * time.Second); return 7 }
		if got := Await(b, slow); got != 7 {
			t.Errorf("got %d", got)
		}
		wantStop(t, fault.Limit, "timeout", func() { Await(b, slow) })
		time.Sleep(time.Minute) // synctest fails if the abandoned work cannot end
	})
}

func TestABugInAwaitedWorkReachesTheCaller(t *testing.T) {
	defer func() {
		if bug := fmt.Sprint(recover()); !strings.Contains(bug, "oops") {
			t.Errorf("recovered %s", bug)
		}
	}()
	Await(Unlimited(), func() int { panic("oops") })
}
