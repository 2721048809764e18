package compile

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// flow evaluates a node that may roll, and gives each result to a continuation. It returns the node of the graph for all that follows.
type flow func(f *frame, then word) decimal.Node

// stage is the code of some continuations. One that holds nothing is its number. Any other is a compound whose last item is the next one.
type stage struct {
	run func(f *frame, held []word, self, given word) decimal.Node
	// isState is set if play can come back here. Then it is run later, and once for all that are alike.
	isState bool
	end     endKey
}

func (s *solver) addStage(own stage, held int) (header word) {
	if len(s.stages) == mostIDs || held >= mostFields {
		panic(giveUp)
	}
	s.stages = append(s.stages, own)
	return functionTag | word(held+1)<<7 | word(len(s.stages)-1)<<17
}

// continuation holds some values, and then the next one.
func (f *frame) continuation(header word, held []word, then word) word {
	address, room := f.reserve(len(held) + 1)
	room[copy(room, held)] = then
	return header | address
}

// resume gives a result to a continuation.
func (f *frame) resume(k, given word) decimal.Node {
	if k.tag() == wholeTag {
		return f.solver.stages[k.int()].run(f, nil, k, given)
	}
	own := &f.solver.stages[k.id()]
	if own.isState {
		return f.stateNode(k, given)
	}
	return own.run(f, f.parts(k), k, given)
}

// nodeIndex finds the node of a key.
type nodeIndex struct {
	index
	nodes []decimal.Node
}

func (x *nodeIndex) put(b *budget.Budget, key []word, n decimal.Node) {
	x.makeRoom(b, len(key))
	x.add(key)
	x.nodes = decimal.Grown(b, x.nodes, 1)
	x.nodes[len(x.nodes)-1] = n
}

// makeRoom lets the limit on memory refuse a key before it is added.
func (x *index) makeRoom(b *budget.Budget, words int) {
	x.words = decimal.Grown(b, x.words, words)[:len(x.words)]
	x.ends = decimal.Grown(b, x.ends, 1)[:len(x.ends)]
	if 2*len(x.ends) >= len(x.slots) {
		b.Reserve(16 * float64(len(x.slots)))
	}
}

// stateNode returns the node of a state, which may have yet to be expanded.
func (f *frame) stateNode(k, given word) decimal.Node {
	s := f.solver
	key, met := s.keyOf(k, given, true)
	if met.isOpen {
		return f.followOpen(k, given)
	}
	f.spend(30 + 5*len(key))
	var n decimal.Node
	if id := s.states.find(key); id >= 0 {
		n = s.states.nodes[id]
	} else {
		if n = s.AddWaiting(s.states.len()); s.states.len() == 0 || k.id() == s.outermost.stage {
			s.outermost.stage, s.outermost.states = k.id(), s.outermost.states+1
		}
		s.states.put(s.budget, key, n)
	}
	if met.paid != 0 && s.lastOf(k) == (endKey{meanEnd, met.paidTo}) {
		return f.sumOf([]addend{{s.outcomeOf(whole(met.paid)), whole(1)}, {n, whole(1)}})
	}
	return n
}

func (s *solver) expand(n decimal.Node, state int) {
	// A rule that needs a number waits while other states are expanded, so those get frames of their own.
	if s.expanding == len(s.frames) {
		if s.expanding == MostDepth {
			panic(giveUp)
		}
		s.frames, s.scratch = append(s.frames, &frame{Program: s.Program}), append(s.scratch, scratch{})
	}
	if s.expanded++; s.expanded%256 == 0 {
		if s.Progress(s.states.len()); s.budget.Spent()-s.start > s.PauseAfter {
			s.pause()
		}
	}
	f, mark, outer := s.frames[s.expanding], s.mark(), scratch{s.stack, s.key, s.sums.at}
	own := s.scratch[s.expanding]
	s.stack, s.key, s.sums.at = own.stack[:0], own.key, own.addends
	s.expanding++
	budget.SpareStack(8 * s.expanding)
	key := unpacker{words: s.states.key(state)}
	k, given := s.unpacked(&key), s.unpacked(&key)
	s.unused = -1
	result := s.stages[k.id()].run(f, s.parts(k), k, given)
	s.Define(n, result, result == s.unused)
	s.release(mark)
	s.unused = -1
	s.expanding--
	s.scratch[s.expanding], s.stack, s.key, s.sums.at = scratch{s.stack, s.key, s.sums.at}, outer.stack, outer.key, outer.addends
}

// scratch is what a rule that waits may be in the middle of using.
type scratch struct {
	stack, key []word
	addends    []addend
}

// endKind is what becomes of the last result of all.
type endKind uint8

const (
	outcomeEnd endKind = iota + 1 // it is an outcome
	chanceEnd                     // the same, if it is true or false
	meanEnd                       // only its mean matters
	numberEnd                     // it is what a function comes to
	lengthEnd                     // it is the last of some rounds
)

type endKey struct {
	kind  endKind
	owner resolve.Node // the question or function, where that matters
}

func (s *solver) end(kind endKind, owner resolve.Node) word {
	key := endKey{kind, owner}
	if _, known := s.ends[key]; !known {
		run := func(f *frame, _ []word, _, given word) decimal.Node { return f.finish(key, given) }
		s.ends[key] = whole(int64(s.addStage(stage{run: run, end: key}, 0).id()))
	}
	return s.ends[key]
}

// endOf returns the zero key unless a continuation is an end.
func (s *solver) endOf(k word) endKey {
	if k.tag() != wholeTag {
		return endKey{}
	}
	return s.stages[k.int()].end
}

func (s *solver) lastOf(k word) endKey {
	for k.tag() != wholeTag {
		k = s.item(k, k.stored()-1)
	}
	return s.endOf(k)
}

func (f *frame) finish(end endKey, w word) decimal.Node {
	s := f.solver
	switch end.kind {
	case chanceEnd:
		if w.tag() != truthTag {
			panic(giveUp)
		}
	case meanEnd, numberEnd:
		if end.owner != nil && end.kind == meanEnd {
			w = s.paidOut(end.owner, w)
		}
		if w.tag() == unknownTag {
			return s.nodeOf(w)
		}
		if !f.isNumber(w) || end.kind == numberEnd && w.tag() == truthTag {
			if s.noNumbers[end.owner] {
				panic(giveUp)
			}
			s.noNumbers[end.owner] = true
			panic(startAgain)
		}
	}
	return s.outcomeOf(w)
}

func (p *Program) isNumber(w word) bool {
	return w.tag() <= fractionTag || (w.tag() == keptTag || w.tag() == boxedTag) && p.toValue(w).IsNumber()
}

func (s *solver) outcomeOf(w word) decimal.Node {
	key, _ := s.keyOf(w, 0, false)
	s.spend(20)
	if id := s.outcomes.find(key); id >= 0 {
		return s.outcomes.nodes[id]
	}
	budget.Outcomes(float64(s.outcomes.len()))
	key = slices.Clone(key) // its value may have to be solved for
	n := s.AddOutcome(s.toValue(w))
	s.outcomes.put(s.budget, key, n)
	return n
}

// followOpen takes a state that holds the tail of an unbounded roll a little further, since the game is likely to end there.
func (f *frame) followOpen(k, given word) decimal.Node {
	const mostOpen = 4
	s := f.solver
	if s.open == 0 || s.open == mostOpen {
		panic(giveUp)
	}
	s.open++
	n := s.stages[k.id()].run(f, f.parts(k), k, given)
	s.open--
	return n
}

// resumeOpen is resume for such a tail. Where a rule cannot place it, its outcome is unknown.
func (f *frame) resumeOpen(k, given word) (n decimal.Node) {
	s, stack := f.solver, len(f.stack)
	if s.open == 0 && !given.isCompound() {
		expanding, drawing := s.expanding, s.drawing
		s.open = 1
		stopped := fault.Catch(func() { n = f.resume(k, given) })
		if s.open, s.drawing, f.stack = 0, drawing, f.stack[:stack]; stopped == nil {
			return n
		} else if stopped != giveUp && stopped.Kind != fault.Mistake || s.expanding != expanding {
			panic(stopped)
		}
	}
	lost := value.Undecided(value.Doubt{Vague: true})
	if kind := s.lastOf(k).kind; kind != chanceEnd && kind != lengthEnd {
		lost = value.Unknown(value.Doubt{Vague: true})
	}
	return s.outcomeOf(f.fromValue(lost))
}
