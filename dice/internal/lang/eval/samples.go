package eval

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// A sample is no roll. Where one turns up, the question or item around it is worked out again for each of its outcomes,
// which makes another sample. So every use of it there is the same play.

// Sampling is what a statement needs in order to simulate.
type Sampling struct {
	// Seed returns that of the next sample.
	Seed func() uint64
	// Plays, unless 0, is how often each outermost question or item that rolls is played, in place of being counted.
	Plays int
}

// DefaultPlays is the size of a sample that is given none.
const DefaultPlays = 100_000

// sampled is a sample, and those that have been made of it by nodes that read no variable.
type sampled struct {
	seen    *dist.Dist
	derived map[resolve.Node]*dist.Dist
}

// replay is one outcome of a sample, as something is worked out from it.
type replay struct {
	sample  *sampled
	outcome value.Value
	uses    int
	same    []resolve.Node // the mentions that plainly mean the same play
}

var usesSample = fault.New(fault.Detour, "this is worked out from a sample")

var rejectsPlay = fault.New(fault.Detour, "a given leaves this play out")

// MixesSample refuses to treat a sample, or a figure from one, as part of a roll.
func MixesSample() *fault.Fault {
	return fault.Mistakef("a sample is what was seen, and cannot be combined with another roll or used as several").
		Hintf("put the whole inside: simulate(a + b), and not simulate(a) + b")
}

// MisusedSample returns the mistake that a fault stands for if a sample has turned up where none can be used, and else the fault.
func MisusedSample(stopped *fault.Fault) *fault.Fault {
	if stopped != usesSample {
		return stopped
	}
	return fault.Mistakef("a sample cannot be used here").Hintf("show it, or ask about it, as in mean(simulate(…)); roll and labels take only such figures")
}

// Simulate plays the first argument so many times, once for this place and these variables.
func (c *Call) Simulate(plays int) lazy.Result {
	if c.nodes == nil {
		panic(fault.Mistakef("simulate cannot be passed as a function").Hintf("write x -> simulate(…)"))
	}
	if c.isPlaying {
		panic(fault.Mistakef("simulate cannot be played within a play").Hintf("play it first, under a name: s = simulate(…); a question such as mean(s) may then be used anywhere"))
	}
	names, key := c.scope.globals.names, string(c.scope.appendAll(fmt.Append(nil, c.nodes[0].Info().ID, plays)))
	s := names.samples[key]
	if s == nil {
		s = Put(&names.samples, key, &sampled{seen: c.play(c.nodes[0], c.scope, plays, compile.Total)})
	}
	c.Effects |= calls.UsedSample
	switch {
	case c.replay == nil:
		c.wanted = s
		panic(usesSample)
	case c.replay.sample != s:
		panic(MixesSample())
	}
	c.replay.uses++
	return lazy.Fixed(c.replay.outcome)
}

// appendAll spells every variable in scope, in a way that no cache has a part in.
func (s *Scope) appendAll(key []byte) []byte {
	for ; s.variable != nil; s = s.parent {
		key = s.Binding.appendContent(append(key, idMark))
	}
	return key
}

func (b *Binding) appendContent(key []byte) []byte {
	if b.recipe != nil {
		return b.recipe.scope.appendAll(fmt.Append(key, b.recipe.node.Info().ID))
	}
	if f, ok := b.result.Callee().(*closure); ok {
		return f.scope.appendAll(fmt.Append(key, f.ID))
	}
	switch f := b.result.Form().(type) {
	case nil:
		return b.result.Rolled().AppendKey(key)
	case *record:
		for i := range f.fields {
			key = f.fields[i].appendContent(append(key, f.Fields.Names()[i]...))
		}
	case *lazy.List:
		for _, item := range f.Items {
			key = new(bindResult(item)).appendContent(append(key, recordMark))
		}
	case *lazy.HalfComparison:
		return new(bindResult(f.Operand)).appendContent(append(key, byte(f.Relation)))
	case *lazy.Function:
		return append(key, f.Usage()...)
	}
	return append(key, recordMark)
}

// playForNotes comes before compiled code is run, since only the walk gives notes.
func (m *Machine) playForNotes(n resolve.Node, s *Scope, seed uint64) {
	m.TryQuietly(unbounded.GlanceWork, func() {
		m.Rolling(roller.From(m.Budget, rand.NewPCG(seed, 0)), func() { m.Walk(n, s, AsTotal) })
	})
}

// play makes a sample.
func (m *Machine) play(n resolve.Node, s *Scope, plays int, w compile.Want) *dist.Dist {
	rule, seed, outer := *m.closureOf(n, s), m.Seed(), m.state
	m.isPlaying, m.replay, m.holding, m.probing = true, nil, nil, false
	m.playForNotes(n, s, seed)
	var seen *dist.Dist
	m.Pace.Doing(&advice.Playing, 0, func(t *advice.Task) {
		seen = compile.Sample(m.Budget, host{m}, rule, compile.Sampling{
			Plays: plays, Seed: seed, Want: w, Workers: cmp.Or(m.shortcuts.Workers, runtime.GOMAXPROCS(0)),
			NoTables: m.shortcuts.NoTables, NoCompiling: m.shortcuts.NoCompiling, Progress: func(played int) { t.Count = float64(played) },
		})
	})
	outer.State = outer.Answered(m.State)
	m.state = outer
	m.Effects |= calls.UsedSample
	if seen.First().Plays() > 0 {
		panic(MixesSample())
	}
	return seen
}

// Sampled runs exact work on a node, and returns nil. If the node is worked out from a sample, or is to be played, it returns its sample instead.
func (m *Machine) Sampled(n resolve.Node, s *Scope, w Want, work func()) (seen *dist.Dist) {
	outer := m.replay
	m.replay = nil
	defer func() { m.replay = outer }()
	isPlayed := false
	if !m.Attempt(usesSample, func() {
		if isPlayed = m.Plays > 0 && !m.isPlaying && m.rolls(n, s); !isPlayed {
			work()
		}
	}) {
		return m.derived(m.wanted, n, s)
	}
	switch {
	case isPlayed && w == AsTotal:
		return m.play(n, s, m.Plays, compile.Total)
	case isPlayed:
		return m.play(n, s, m.Plays, compile.Fixed)
	}
	return nil
}

// withoutDice evaluates a node's total as a real roll would, and fails if that comes to a die.
func (m *Machine) withoutDice(n resolve.Node, s *Scope) (r lazy.Result, ok bool) {
	outer := m.state
	ok = m.Attempt(reachedDice, func() {
		m.setRoller(m.idleRoller())
		m.probing = true
		r = m.Shown(n, s)
	})
	outer.State = outer.Answered(m.State)
	m.state = outer
	return r, ok
}

func (m *Machine) idleRoller() *roller.Roller {
	if m.idle == nil {
		m.idle = roller.From(m.Budget, rand.NewPCG(0, 0))
	}
	return m.idle
}

// rolls reports whether a node has dice outside its questions, which stay exact for this.
func (m *Machine) rolls(n resolve.Node, s *Scope) bool {
	if len(n.Info().Locals) == 0 && !compile.MayRoll(n, s.globals) {
		return false
	}
	outer := m.isPlaying
	defer func() { m.isPlaying = outer }()
	m.isPlaying = compile.MayRoll(n, s.globals) && !s.globals.names.Simulates(s.globals.Reads(n))
	_, isFixed := m.withoutDice(n, s)
	return !isFixed
}

// derived works a node out for each outcome of a sample.
func (m *Machine) derived(from *sampled, n resolve.Node, s *Scope) *dist.Dist {
	m.Effects |= calls.UsedSample
	if known := from.derived[n]; known != nil {
		return known
	}
	results, isEmpty := dist.NewBuilder(m.Budget), true
	for outcome, count := range from.seen.All() {
		m.replay = &replay{sample: from, outcome: outcome}
		var r lazy.Result
		var isFixed bool
		if !m.Attempt(rejectsPlay, func() { r, isFixed = m.withoutDice(n, s) }) {
			continue
		}
		if isEmpty = false; !isFixed || m.replay.uses > max(len(m.replay.same), 1) || r.Rolled().Plays() > 0 {
			panic(MixesSample().At(resolve.Place(n)))
		}
		results.Add(r.Rolled(), count)
	}
	if isEmpty {
		panic(fault.Mistakef("this condition held in none of the plays").At(resolve.Place(n)).Hintf("put it inside, where it plays again: simulate(let … given … in …)"))
	}
	seen := results.Dist()
	if len(n.Info().Locals) == 0 && m.Nesting == 0 {
		Put(&from.derived, n, seen)
	}
	return seen
}

// mentioned notes a use of a name that stands for the sample, and that its author means to be the same play as another.
func (r *replay) mentioned(name resolve.Node) {
	if r != nil && !slices.Contains(r.same, name) {
		r.same = append(r.same, name)
	}
}

// HoldsSample reports whether a definition's recipe may play one.
func (d *Definition) HoldsSample() bool { return d.landmarks&simulates != 0 }

// Named plays what a definition simulates. It returns the sample that the definition is, or nil.
func (m *Machine) Named(d *Definition, work func()) *dist.Dist {
	m.Begin(d.recipe.scope, nil, d.Root)
	return m.Sampled(d.Root, d.recipe.scope, AsTotal, work)
}

// Simulates reports whether some global names lead to simulate.
func (n *Names) Simulates(names []string) bool { return n.landmarksOf(names)&simulates != 0 }
