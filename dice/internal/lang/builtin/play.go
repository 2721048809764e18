package builtin

import (
	"fmt"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/games"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

func playBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("iterate(start, step, n)", 3, 3, playing(iterate), "The state after n steps.", "iterate(20, hp -> hp - d8, 4) <= 0"),
		row("reduce(list, start, step)", 3, 3, playing(reduce), "The state after state = step(state, element) for each element in turn. Steps may roll.",
			"reduce([4, 6, 8], 12, (hp, sides) -> max(0, hp - d sides)) == 0"),
		row("until(start, step, done)", 3, 3, playing(func(c *eval.Call, t *advice.Task) lazy.Result { return playToEnd(c, t, false) }),
			"The first state that is done; exact even where states recur.", "until(3, x -> x + d{-1, 1}, x -> x == 0 or x == 10)"),
		row("steps(start, step, done)", 3, 3, playing(func(c *eval.Call, t *advice.Task) lazy.Result { return playToEnd(c, t, true) }),
			"How many steps it takes to reach a state that is done.", "mean(steps(0, x -> d6, x -> x == 6))"),
	}
}

var playingGame = advice.TaskKind{Doing: "it has taken a step from %s states", Advice: games.FewerStates}

func playing(work func(*eval.Call, *advice.Task) lazy.Result) run {
	return func(c *eval.Call) (r lazy.Result) {
		c.Pace.Doing(&playingGame, 0, func(t *advice.Task) { r = work(c, t) })
		return r
	}
}

// play is a step that is taken over and over.
type play struct {
	*eval.Machine
	task *advice.Task
	step lazy.Result
	want eval.Want // of each state
}

// newPlay adds up states, which makes far fewer of them, if none of the functions looks at their dice.
func newPlay(c *eval.Call, t *advice.Task, atEnd eval.Want, functions ...lazy.Result) play {
	p := play{c.Machine, t, functions[0], atEnd}
	for _, function := range functions {
		if f, _ := eval.Closure(function); f == nil || len(f.Parameters) == 0 || !f.Parameters[0].OnlyTotal {
			p.want = eval.AsPool
		}
	}
	return p
}

func (p play) start(c *eval.Call, place int) lazy.Result {
	if p.want == eval.AsTotal {
		return c.Total(place)
	}
	return c.RollFields(c.Unrolled(place), eval.AsPool)
}

func (p play) next(state value.Value, element ...lazy.Result) lazy.Result {
	p.task.Count++
	p.Pace.Steps++
	p.Roller().Fix(state)
	if state.IsUnknown() && !state.IsPlaceholder() {
		return lazy.Fixed(state.WithoutFormula())
	}
	return p.ApplyTo(p.step, p.want, append([]lazy.Result{lazy.Fixed(state)}, element...)...)
}

func (p play) nextOutcomes(state value.Value) *dist.Dist { return p.next(state).Outcomes(p.Budget) }

func iterate(c *eval.Call, t *advice.Task) lazy.Result {
	p := newPlay(c, t, c.Want, c.Function(1))
	start := p.start(c, 0)
	return c.Total(2).BindCount(c.Budget, "the number of steps", func(n int) lazy.Result {
		state := start
		for ; n > 0 && state.IsFixed(); n-- {
			next := p.next(state.Rolled())
			if next == state && p.Roller() == nil {
				return state
			}
			p.Budget.Expect(50 * float64(n))
			state = next
		}
		if n == 0 {
			return state
		}
		return lazy.FromTable(games.Iterate(p.Budget, state.Outcomes(p.Budget), p.nextOutcomes, n))
	})
}

func reduce(c *eval.Call, t *advice.Task) lazy.Result {
	p := newPlay(c, t, c.Want, c.Function(2))
	eval.CheckArguments(p.step.Callee(), 2)
	list := listArgument(c, 0)
	start := p.start(c, 1)
	return withElements(c, list, func(elements []lazy.Result) lazy.Result {
		states := start
		for _, element := range elements {
			before := states.Outcomes(p.Budget)
			states = lazy.FromTable(element.Settled(p.Budget, func(element lazy.Result) lazy.Result {
				return lazy.EachOutcome(p.Budget, before, func(state value.Value) lazy.Result { return p.next(state, element) })
			}).Outcomes(p.Budget))
		}
		return states
	})
}

// toEnd returns the play of until or steps, its rules, and its third argument.
func toEnd(c *eval.Call, t *advice.Task, wantLength bool) (play, games.Rules, lazy.Result) {
	step, done := c.Function(1), c.Function(2)
	p := newPlay(c, t, c.Want || eval.Want(wantLength), step, done)
	rolls := c.At(2, advice.DoneRolls())
	rules := games.Rules{Step: p.nextOutcomes, Done: func(state value.Value) (verdict value.Value) {
		if state.IsUnknown() && !state.IsPlaceholder() {
			return state
		}
		var certain bool
		p.Exactly(func() { verdict, certain = p.YesNo(p.Apply(done, eval.AsTotal, state), nil).Certain(p.Budget) })
		if !certain {
			panic(new(*rolls))
		}
		return verdict
	}}
	rules.Attempt = func(work func()) bool { return p.TryQuietly(unbounded.AmpleWork, work) }
	return p, rules, done
}

func measureGame(c *eval.Call, wantLength bool) growth.Size {
	measure := func(ofTotals bool) (growth.Bound, growth.Size) {
		p, rules, _ := toEnd(c, &advice.Task{}, ofTotals)
		return games.Measure(p.Budget, p.start(c, 0).Outcomes(p.Budget), rules)
	}
	length, end := measure(wantLength)
	switch {
	case wantLength:
		return growth.Whole(length)
	case end.Abs().IsKnown():
		return end
	case !length.IsKnown():
		length, _ = measure(true)
	}
	return afterSteps(c.GrowthOf(0), c.GrowthOf(1), length)
}

func playToEnd(c *eval.Call, t *advice.Task, wantLength bool) lazy.Result {
	p, rules, done := toEnd(c, t, wantLength)
	start := p.start(c, 0)
	if p.Roller() != nil {
		return p.forReal(start, rules, wantLength)
	}
	return p.WithGame(p.key(start, done), func(game *games.Game) (*games.Game, lazy.Result) {
		if game == nil {
			game = games.Explore(p.Budget, start.Outcomes(p.Budget), rules, p.Depth())
		} else {
			game = game.Again(p.Depth())
		}
		if wantLength {
			return game, stepsOf(p.Budget, game, p.Depth())
		}
		return game, lazy.FromTable(game.End(p.Depth()))
	})
}

// key is the same for games that must go alike, and empty if that cannot be told.
func (p play) key(start, done lazy.Result) string {
	state, fixed := start.Value()
	stepKey, doneKey := p.FunctionKey(p.step), p.FunctionKey(done)
	if !fixed || stepKey == "" || doneKey == "" {
		return ""
	}
	return fmt.Sprintf("%q %q %v %s", stepKey, doneKey, p.want, state.AppendKey(nil))
}

func stepsOf(b *budget.Budget, game *games.Game, depth int) lazy.Result {
	if moments, known := game.LengthMoments(); known && moments.Variance != value.Int(0) {
		return lazy.Solved(moments, game.Recurs(), func(b *budget.Budget) *dist.Dist { return game.Length(b, depth) })
	}
	return lazy.FromTable(game.Length(b, depth))
}

// forReal rolls one game. One that goes on for long is looked at exactly, in case it never ends.
func (p play) forReal(start lazy.Result, rules games.Rules, wantLength bool) lazy.Result {
	const long = 10_000
	state, steps := realState(start), 0
	for ; !rules.Done(state).IsTrue(); steps++ {
		state = realState(p.next(state))
		if steps == long {
			p.Try(unbounded.AmpleWork, func() {
				p.Exactly(func() { games.Explore(p.Budget, dist.Constant(state), rules, unbounded.FirstDepth) })
			})
		}
	}
	if wantLength {
		return lazy.Fixed(value.Int(int64(steps)))
	}
	return lazy.Fixed(state)
}

// realState checks a state of a real roll, where only a function is not fixed.
func realState(state lazy.Result) value.Value {
	if !state.IsFixed() {
		panic(fault.Mistakef("a state must be a value, not %s", state.Describe()).Hintf("use a number, a list or dice"))
	}
	return state.Rolled()
}
