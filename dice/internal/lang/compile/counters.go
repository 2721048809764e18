package compile

import (
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// A game that counts its rounds, or its damage, has a state for each total. But if a number is only added to, the game goes the same way
// whatever it is: it can be left out of the state, and if its mean is asked for, each step pays what it adds. Every whole number at the top
// of the first state is guessed to be such a counter. Any other use of one proves that wrong.

// counterKey is a place in the states of a game.
type counterKey struct {
	game  resolve.Node
	place int
}

type counter struct {
	counterKey
	question resolve.Node // whose mean the game is played for, or nil
	isPaid   bool
}

// withCounters returns the first state of a game, with counters for its numbers if the game is the outermost.
func (f *frame) withCounters(game resolve.Node, state, then word) word {
	const mostPlaces, mostCounters = 16, 64
	s := f.solver
	if s.expanding > 0 || state.tag() != listTag && state.tag() != recordTag || state.stored() > mostPlaces {
		return state
	}
	var question resolve.Node
	if end := s.lastOf(then); end.kind == meanEnd {
		question = end.owner
	}
	state = f.copied(state)
	for place := range state.stored() {
		key, w := counterKey{resolve.Original(game), place}, f.item(state, place)
		id := slices.IndexFunc(s.counters, func(c *counter) bool { return c.counterKey == key && c.question == question })
		if w.tag() != wholeTag || s.uncounted[key] || id < 0 && len(s.counters) == mostCounters {
			continue
		}
		if id < 0 {
			id, s.counters = len(s.counters), append(s.counters, &counter{key, question, question != nil && s.paid[question] == key})
		}
		own := f.compound(header(counterTag, id, 1), []word{w})
		f.parts(state)[place] = own
	}
	return state
}

func (s *solver) dropCounter(id int) *fault.Fault { return s.drop(s.counters[id].counterKey) }

func (s *solver) drop(key counterKey) *fault.Fault {
	s.uncounted[key] = true
	maps.DeleteFunc(s.paid, func(_ resolve.Node, paid counterKey) bool { return paid == key })
	return startAgain
}

func (f *frame) addToCounter(op syntax.Operator, a, b word) (word, bool) {
	if op == syntax.Plus && a.isWhole() {
		a, b = b, a
	}
	if op > syntax.Minus || !b.isWhole() {
		return 0, false
	}
	added := f.operate(op, f.item(a, 0), b, nil, false)
	return f.compound(word(uint32(a)), []word{added}), added.tag() == wholeTag
}

// meetCounter is told of each that is left out of a state.
func (s *solver) meetCounter(w word) {
	met := &s.packer.met
	if met.counters>>w.id()&1 != 0 {
		panic(s.dropCounter(w.id())) // two copies may have had different amounts added
	}
	if met.counters |= 1 << w.id(); s.counters[w.id()].isPaid {
		met.paid, met.paidTo = s.item(w, 0).int(), s.counters[w.id()].question
	}
}

// paidOut returns what is left to pay of the last result of a question. If some play ends in a counter, all must end in that one.
func (s *solver) paidOut(question resolve.Node, w word) word {
	paid, isPaying := s.paid[question]
	switch isCounter := w.tag() == counterTag; {
	case isCounter && s.counters[w.id()].isPaid && s.counters[w.id()].question == question:
		return s.item(w, 0)
	case isPaying:
		panic(s.drop(paid))
	case isCounter:
		s.paid[question] = s.counters[w.id()].counterKey
		panic(startAgain)
	}
	return w
}
