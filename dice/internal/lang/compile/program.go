package compile

import (
	"math/rand/v2"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Program is compiled code and all that it works on. It belongs to one goroutine.
type Program struct {
	heaps
	dice *rand.PCG // nil if there are none
	// solver, unless nil, takes every outcome of each roll. Code that comes to a die of its own then stops.
	solver *solver
	// work counts steps, of about two nanoseconds each.
	work, nextPoll, charged int
	saved                   int    // by remembering
	draws                   uint64 // how often dice have been drawn
	root                    *frame
	nesting                 int // of the key being made
	key                     []word

	host   Host
	budget *budget.Budget
	shared *shared // nil unless other goroutines have programs for the same host
	catalog
	codes    []*code
	byNode   map[namedNode]*code
	reaches  map[namedNode]reach
	wrappers map[wrapperKey]*resolve.Lambda
	tables   *tables // nil unless dice are drawn from tables

	texts      map[value.Value]word
	longWords  map[value.Value]word
	longValues map[word]value.Value
	recent     [4]converted // by Run
	// hasRolled is set while an input of Run is one outcome of a roll, which earns notes that only the walk gives.
	hasRolled bool
	isWalked  bool
}

// New returns a program that has no dice.
func New(b *budget.Budget, host Host) *Program {
	p := &Program{
		host: host, budget: b, catalog: catalog{keptByKey: map[string]word{}, spellings: map[string]int{}, shapeIDs: map[string]int{}},
		byNode: map[namedNode]*code{}, reaches: map[namedNode]reach{}, wrappers: map[wrapperKey]*resolve.Lambda{},
		texts: map[value.Value]word{}, longWords: map[value.Value]word{}, longValues: map[word]value.Value{},
	}
	p.root = &frame{Program: p}
	return p
}

const mostSlots = 128

// frame holds the variables of one call.
type frame struct {
	*Program
	slots          [mostSlots]word
	caller, callee *frame
	site           resolve.Node // of the call that it is making
	depth          int
}

// slot is the place of a variable in its frame.
type slot uint8

func (f *frame) get(s slot) word    { return f.slots[s%mostSlots] }
func (f *frame) set(s slot, w word) { f.slots[s%mostSlots] = w }

// next returns the frame for a call from f.
func (f *frame) next() *frame {
	if f.callee == nil {
		f.deepen()
	}
	return f.callee
}

// MostDepth is how deep code that is not playing nests its calls, before it leaves them to the walk.
const MostDepth = 5000

func (f *frame) deepen() {
	if (f.dice == nil || f.solver != nil) && f.depth == MostDepth {
		panic(giveUp)
	}
	if f.depth == advice.MostCalls {
		f.fail(f.caller.site, advice.TooDeep())
	}
	f.callee = &frame{Program: f.Program, caller: f, depth: f.depth + 1}
}

// spend counts some work, and now and then looks at the limits.
func (p *Program) spend(work int) {
	if p.work += work; p.work > p.nextPoll {
		p.poll()
	}
}

func (p *Program) poll() {
	const pollEvery = 100_000
	work := p.work - p.charged
	if p.dice != nil && p.work > 1<<30 {
		p.work = 0
	}
	p.charged, p.nextPoll = p.work, p.work+pollEvery
	p.withWalk(func() { p.budget.Charge(2 * min(work, 1<<29)) })
}

// withWalk runs work that touches the host or the budget.
func (p *Program) withWalk(work func()) {
	if s := p.shared; s != nil && s.holder.Load() != p {
		s.lock(p)
		defer s.unlock()
	}
	work()
}

// giveUp is how code without dice leaves a node to the walk.
var giveUp = fault.New(fault.Detour, "only the walk can do this")

// fail stops a play with a fault of a node, and the calls that led there.
func (f *frame) fail(n resolve.Node, stopped *fault.Fault) {
	if stopped.Kind == fault.Interrupted || stopped.Kind == fault.Detour || stopped.IsGeneral {
		panic(stopped)
	}
	if f.dice == nil {
		panic(giveUp)
	}
	if stopped = new(*stopped); stopped.Span.File == nil {
		stopped.Span = n.Info().Span
	}
	for at := f.caller; at != nil; at = at.caller {
		advice.AddCall(stopped, at.site)
	}
	panic(stopped)
}

// try does some arithmetic of package value for a node.
func (f *frame) try(n resolve.Node, work func() value.Value) word {
	var v value.Value
	if stopped := fault.Catch(func() { v = work() }); stopped != nil {
		f.fail(n, stopped)
	}
	f.spend(v.Cost() / 2)
	return f.fromValue(v)
}

// settle does to a word that needs care what is wanted of it.
func (f *frame) settle(w word, want Want, n resolve.Node) word {
	switch w.tag() {
	case recipeTag:
		return f.force(w, want, n)
	case poolTag:
		if want&AddedUp != 0 {
			return f.total(w, n)
		}
	case functionTag, testTag:
		if want == Total {
			// The walk has the words for this.
			f.ask(Closure{Node: &resolve.Literal{Facts: resolve.Facts{Written: n.Info().Written, Span: n.Info().Span}}}, w)
		}
	default:
		if fields := want.ofFields(); fields == Total || fields == Fixed && w&hasRecipe != 0 {
			mark := len(f.stack)
			for _, part := range f.parts(w) {
				if part&needsCare != 0 {
					part = f.settle(part, fields, n)
				}
				f.push(part)
			}
			return f.compound(word(uint32(w))&^(needsCare|hasRecipe), f.gathered(mark))
		}
	}
	return w
}

// settled is settle for any word.
func (f *frame) settled(w word, want Want, n resolve.Node) word {
	if w&needsCare == 0 {
		return w
	}
	return f.settle(w, want, n)
}
