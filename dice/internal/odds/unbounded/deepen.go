// Package unbounded follows unbounded dice ever deeper, until an answer is exact or its digits hold.
package unbounded

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// At depth n, unbounded dice are followed until about 2^-n of their chance is left open.
const (
	FirstDepth = 8
	// Without a goal in sight, these are how deep to go for an answer, and for a better one.
	deepest        = 4096
	deepestForMore = 1024
)

// Digits is how many must hold in an approximate answer, so that twelve are right after rounding.
const Digits = 13

// Allowances, in units of budget, for work that can be done without.
const (
	GlanceWork = 5e6
	QuickWork  = 5e7
	AmpleWork  = 2e9
)

// Quality is how good an answer is at the depth reached.
type Quality uint8

const (
	Unsettled Quality = iota
	Passable          // will do if going deeper proves too costly
	Holds             // approximate, and right to the digits wanted
	Exact
)

// Try runs optional work, and reports whether it was done within the allowance and the limits.
type Try func(allowance float64, work func()) bool

// search is one question on its way down.
type search[T any] struct {
	look    Look
	try     Try
	judge   func(*Look) (T, Quality)
	answer  T
	quality Quality
	// answeredAt is the work done when there first was an answer. What follows is optional.
	answeredAt float64
}

// Until has judge look at growing depths, and returns the first answer that going on would not better.
func Until[T any](b *budget.Budget, try Try, digits int, judge func(*Look) (T, Quality)) T {
	s := search[T]{look: Look{Budget: b, Depth: FirstDepth, digits: digits}, try: try, judge: judge}
	for s.lookDeeper() {
		if s.isDone() {
			break
		}
		if s.quality == Unsettled && !s.look.closing && s.look.Depth >= deepest {
			panic(fault.Mistakef("this does not settle on a value, however far the unbounded dice are followed").
				Hintf("it may be infinite, or a tie that no depth breaks; cap the roll, as in min(d6!, 100)"))
		}
		s.look.Depth = nextDepth(s.look.Depth)
	}
	return s.answer
}

// lookDeeper fails if there is an answer already, and a better one costs too much.
func (s *search[T]) lookDeeper() bool {
	round := func() {
		answer, quality := s.judge(&s.look)
		if quality >= s.quality || quality == Holds {
			s.answer, s.quality = answer, quality
		}
	}
	if s.quality == Unsettled {
		round()
		s.answeredAt = s.look.Budget.Spent()
		return true
	}
	allowance := AmpleWork / 4
	if s.look.closing {
		allowance = AmpleWork // an exact answer in sight is worth more than better digits
	}
	return s.try(allowance-(s.look.Budget.Spent()-s.answeredAt), round)
}

func (s *search[T]) isDone() bool {
	switch {
	case s.quality == Exact:
		return true
	case s.look.closing:
		return false
	}
	return s.quality == Holds || s.quality == Passable && s.look.vague && s.look.Depth >= deepestForMore
}

// nextDepth doubles at first, and from 32 on takes two steps to double.
func nextDepth(depth int) int {
	switch {
	case depth < 32:
		return 2 * depth
	case depth&(depth-1) == 0:
		return depth + depth/2
	}
	return depth / 3 * 4
}
