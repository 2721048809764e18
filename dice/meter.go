package dice

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/render"
)

func (s *Session) limits() budget.Limits {
	return budget.Limits{
		Timeout: s.settings.timeout, MostTimeout: s.ceilings.timeout,
		Memory: s.settings.memory, MostMemory: s.ceilings.memory, Baseline: s.baseline,
	}
}

// watched does a statement's work, and leaves nobody who has waited for it with nothing.
// While it is slow they get its estimate and some advice, and so they do in the fault if it is stopped.
func (r *run) watched(s languages.Statement, work func(*budget.Budget) *fault.Fault) *fault.Fault {
	const width = 72
	limits, estimate, advice := r.limits(), sync.OnceValue(func() string { return r.estimate(s) }), ""
	if r.options.Slow != nil {
		limits.Slow = func(why string) bool {
			lines := help.Wrap(strings.ReplaceAll(why, "\n", " "), width)
			if why == "" {
				lines = nil
			}
			if text := estimate(); text != "" {
				lines = append([]string{"provisional " + text}, lines...)
			}
			if text := strings.Join(lines, "\n"); text != advice {
				advice = text
				r.options.Slow(advice)
			}
			return why != ""
		}
	}
	f := r.meteredWith(r.ctx, limits, work)
	switch {
	case f == nil:
	case f.Kind == fault.Interrupted:
		f.Hint = advice
	case f.Kind == fault.Limit && estimate() != "":
		f.Hint = estimate() + "\n" + f.Hint
	}
	return f
}

// Estimate says what some plays of a statement show, or returns "".
func (r *run) estimate(s languages.Statement) (text string) {
	const longest = 3 * time.Second
	limits := r.limits()
	limits.Timeout = min(cmp.Or(limits.Timeout, longest), longest)
	if s.Estimate == nil {
		return ""
	}
	// Whatever stops it, the statement itself has the last word.
	fault.Guard(func() {
		b := budget.New(r.ctx, limits)
		shown, spelling := s.Estimate(b)
		if shown == nil {
			return
		}
		lines, plays := render.InBrief(b, shown)
		gap := " "
		if len(lines) > 1 {
			gap = "\n  "
		}
		text = fmt.Sprintf("estimate from %s:%s%s\nto ask for an estimate, write %s", plays, gap, strings.Join(lines, gap), spelling)
	})
	return text
}

// metered does work under a fresh budget.
func (s *Session) metered(ctx context.Context, work func(*budget.Budget) *fault.Fault) *fault.Fault {
	return s.meteredWith(ctx, s.limits(), work)
}

func (s *Session) meteredWith(ctx context.Context, limits budget.Limits, work func(*budget.Budget) *fault.Fault) (f *fault.Fault) {
	slow := false
	if s.options.Progress != nil {
		limits.Progress = func(elapsed time.Duration) {
			slow = true
			s.options.Progress(elapsed)
		}
	}
	if thrown := fault.Guard(func() { f = work(budget.New(ctx, limits)) }); thrown != nil {
		f = thrown
	}
	if slow && s.options.ProgressDone != nil {
		s.options.ProgressDone()
	}
	return f
}
