package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// Judge says what a roll comes to at one depth, and how good that answer is.
type Judge[T any] func(r lazy.Result, look *unbounded.Look) (T, unbounded.Quality)

// Settle evaluates a roll exactly, at growing depths, until judge has an answer that going on would not better.
// The answer depends on no die, and on no depth but its own.
func Settle[T any](m *Machine, roll func() lazy.Result, judge Judge[T]) T {
	outer := m.state
	m.setRoller(nil)
	answer := unbounded.Until(m.Budget, m.Try, int(m.Digits), func(look *unbounded.Look) (T, unbounded.Quality) {
		m.Precision.Depth = int32(look.Depth)
		return judge(roll(), look)
	})
	outer.State = outer.Answered(m.State)
	m.state = outer
	return answer
}

// Chance settles the chance that a yes/no roll is true.
func (m *Machine) Chance(roll func() lazy.Result) value.Value {
	return Settle(m, roll, func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		d := r.Table(m.Budget)
		look.Watch(d)
		return look.Chance(d)
	})
}

// MoreDigits makes approximate answers twice as sharp from now on, unless they are as sharp as they get.
func (m *Machine) MoreDigits() bool {
	m.Digits *= 2
	return m.Digits <= 64
}

// Question ranges over the dice in the first argument. Judge is given its total.
func (c *Call) Question(judge Judge[value.Value]) lazy.Result {
	c.Budget.Charge(500)
	if c.ReadsOpen() {
		return c.openQuestion(judge)
	}
	var inner calls.Effects
	answer := Settle(c.Machine, func() lazy.Result {
		r := c.Total(0)
		c.noteRolledElement(r)
		inner |= c.Effects
		return r
	}, func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		look.Growth = func() growth.Size { return c.GrowthOf(0) }
		answer, quality := judge(r, look)
		if quality != unbounded.Exact && c.ReadsOpen() {
			return stillOpen(r.Table(c.Budget)), unbounded.Exact
		}
		if !c.Awaits() || quality == unbounded.Exact {
			return answer, quality
		}
		return awaitedAnswer(r.Table(c.Budget), answer, quality)
	})
	if !answer.IsExact() && (!answer.IsFormula() || inner&calls.UsedPrecision != 0) {
		c.Effects |= calls.UsedPrecision
	}
	return lazy.Fixed(answer)
}

// awaitedAnswer corrects an answer that is not exact, on a roll that may await a pending call.
// No depth tells more of such a call, though depth may close the other outcomes and so give a formula.
func awaitedAnswer(d *dist.Dist, answer value.Value, quality unbounded.Quality) (value.Value, unbounded.Quality) {
	isLost := func(e dist.Entry) bool { return e.Outcome.Doubt().Circular && !e.Outcome.IsFormula() }
	switch {
	case slices.ContainsFunc(d.Open(), isLost) || d.HasFormulas() && !d.IsUnbounded():
		return value.Circular(), unbounded.Exact
	case d.HasFormulas():
		return answer, unbounded.Unsettled
	}
	return answer, quality
}

// ReadsOpen reports whether the first argument reads something that an outer let has left open.
func (c *Call) ReadsOpen() bool {
	if c.nodes == nil {
		return c.values[0].Has(lazy.Open)
	}
	inherited := c.scope.inherited(c.nodes[0])
	return inherited&lazy.Open != 0 || inherited&lazy.Held != 0 && c.holding.hasOpenAnswer()
}

// openQuestion takes one look. What a let has left open stays so however deep a question inside it goes,
// so unless the answer is exact already it is open too, and the outer depth will grow.
func (c *Call) openQuestion(judge Judge[value.Value]) lazy.Result {
	var answer value.Value
	outer := c.Effects
	c.Exactly(func() {
		r := c.Total(0)
		var quality unbounded.Quality
		answer, quality = judge(r, &unbounded.Look{Budget: c.Budget, Depth: c.Depth()})
		if quality != unbounded.Exact {
			answer = stillOpen(r.Table(c.Budget))
		}
	})
	c.table.AsksOfFixed = c.table.AsksOfFixed || answer.IsFormula()
	c.Effects = outer
	return lazy.Fixed(answer)
}

func stillOpen(d *dist.Dist) value.Value {
	doubt, _ := d.Doubt()
	return value.Unknown(doubt).Blur()
}

// QuestionAsked returns the name of the question that n is a call of, or "".
func (m *Machine) QuestionAsked(n resolve.Node, s *Scope) string {
	call, ok := n.(*resolve.Call)
	if !ok || len(call.Arguments) == 0 {
		return ""
	}
	if f := s.globals.builtinOf(call); f != nil && f.IsQuestion {
		return f.Name
	}
	return ""
}

// builtinOf returns nil unless the call names a built-in.
func (l *linkage) builtinOf(call *resolve.Call) *Builtin {
	name, ok := call.Function.(*resolve.Global)
	if !ok {
		return nil
	}
	builtin, _ := l.calleeAt(name.Slot).(*Builtin)
	return builtin
}
