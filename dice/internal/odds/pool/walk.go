package pool

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// walk goes face by face, keeping for each pair (dice left, machine state) the
// number of ways to reach it. Rolls that agree in both have the same future, so
// the work grows with the states and not with the rolls (Liu, "Icepool", AIIDE 2022).
type walk struct {
	*machine
	source  source
	weigher *weigher

	now, next level
	// The machine's states are numbered anew at each face, and its steps forgotten, unless they are the same at every face.
	states, nextStates *vectors
	steps              grid // by state and tallies shown: an index into stepList, plus 1
	stepList           []step
	scratch            []int

	final     vectors
	finalRuns []run
	rests     []*big.Int // by source state, at this face
	ends      []bool     // by move: no dice come after it
}

// step is the remembered effect of some tallies on a machine state.
type step struct {
	shift       int
	next, final int32  // the state's number in the next level and among final states; -1 until needed
	state       uint32 // its place among those in scratch
	outcome     outcome
}

// run answers the machine's questions together.
func (m *machine) run() *dist.Dist {
	m.tellNeeds()
	w := &walk{machine: m, source: m.joinSources(), nextStates: &vectors{}}
	total := w.source.total()
	w.weigher = newWeigher(m.budget, total, m.carrier != nil)
	w.next = level{weigher: w.weigher}
	start := w.nextStates.id(make([]int, m.slots+len(m.readers)))
	unit := run{hi: 1, words: make([]big.Word, w.weigher.width)}
	unit.words[0] = 1
	for _, mv := range w.source.start() {
		m.budget.Charge(moveCost)
		w.next.add(mv.next, start, &unit, 0, mv.weight)
	}
	spent, isAlike := []float64{m.budget.Spent()}, m.treatsFacesAlike()
	for at := range m.layout.faces {
		w.now, w.next = w.next, level{weigher: w.weigher}
		w.states, w.rests = w.nextStates, w.rests[:0]
		if !isAlike {
			w.nextStates, w.steps, w.stepList, w.scratch = &vectors{}, grid{}, w.stepList[:0], w.scratch[:0]
		}
		for state, cells := range w.now.bySource {
			if len(cells.all) > 0 {
				w.advance(at, w.source.moves(at, state), cells.all)
			}
		}
		budget.Outcomes(float64(len(w.next.states) + len(w.finalRuns)))
		spent = append(spent, m.budget.Spent())
		m.expectRest(spent)
	}
	return w.collect(total)
}

// moveCost is the work of taking one cell through one move, but for long arithmetic.
const moveCost = 15

// expectRest refuses a walk whose pace shows that it has no hope. Spent is the work done by each face so far.
// The work grows as a power of the faces, until the states stop growing; one power less allows for that.
func (m *machine) expectRest(spent []float64) {
	const enough = 5e8
	faces := len(spent) - 1
	done, half := spent[faces]-spent[0], spent[(faces+1)/2]-spent[0]
	if done < enough || faces < 8 {
		return
	}
	power := max(math.Log2(done/half)-1, 1)
	all := done * math.Pow(float64(len(m.layout.faces))/float64(faces), min(power, 3))
	m.budget.Listing(float64(len(m.layout.faces)), "faces, each with every state of the question", all-done, 0,
		"use fewer dice or cards, or fewer different faces")
}

// advance takes the cells of one source state through a face.
func (w *walk) advance(at int, moves []move, cells []int32) {
	last := at == len(w.layout.faces)-1
	w.ends = w.ends[:0]
	for _, mv := range moves {
		w.ends = append(w.ends, last || at >= w.lastFixed && w.source.spent(mv.next))
	}
	var ending big.Int
	for _, cell := range cells {
		w.budget.Charge(moveCost * len(moves))
		state, from := int(w.now.states[cell]), w.now.weightsOf(int(cell))
		// Moves that end alike, as do all that fill a keep, are added up first and applied once.
		var end step
		flush := func() {
			if ending.Sign() != 0 {
				w.weigher.addRun(&w.finalRuns[end.final], &from, end.shift, &ending)
				ending.SetInt64(0)
			}
		}
		for i := range moves {
			mv := &moves[i]
			known := w.steps.at(state, mv.shown)
			if *known == 0 {
				*known = w.newStep(state, mv.shown, at) + 1
			}
			switch s := &w.stepList[*known-1]; {
			case s.outcome == lost:
			case s.outcome == finished || w.ends[i]:
				if s.final < 0 {
					s.final = w.finalID(s)
				}
				if s.final != end.final || s.shift != end.shift {
					flush()
					end = *s
				}
				rest := w.rest(at, mv.next)
				w.budget.Charge(poly.MulCost(mv.weight, rest))
				poly.AddMul(&ending, mv.weight, rest)
			default:
				if s.next < 0 {
					s.next = int32(w.nextStates.id(w.stateOf(s)))
				}
				w.next.add(mv.next, int(s.next), &from, s.shift, mv.weight)
			}
		}
		flush()
	}
}

func (w *walk) stateOf(s *step) []int {
	width := w.states.width
	return w.scratch[int(s.state)*width:][:width]
}

func (w *walk) newStep(state, shown, at int) int32 {
	w.budget.Charge(150)
	s := step{next: -1, final: -1, state: uint32(len(w.stepList))}
	w.scratch = append(w.scratch, w.states.at(state)...)
	decode(w.source, shown, w.shown)
	s.outcome, s.shift = w.step(w.stateOf(&s), at)
	w.stepList = append(w.stepList, s)
	return int32(s.state)
}

func (w *walk) finalID(s *step) int32 {
	state := slices.Clone(w.stateOf(s))
	clear(state[:w.slots])
	id := w.final.id(state)
	if id == len(w.finalRuns) {
		w.finalRuns = append(w.finalRuns, run{})
	}
	return int32(id)
}

func (w *walk) rest(at, state int) *big.Int {
	if state >= len(w.rests) {
		w.rests = append(w.rests, make([]*big.Int, state+1-len(w.rests))...)
	}
	if w.rests[state] == nil {
		w.rests[state] = w.source.rest(at, state)
	}
	return w.rests[state]
}

// collect turns the final runs into a distribution. Weight that was lost on the way is unknown.
func (w *walk) collect(total *big.Int) *dist.Dist {
	result := dist.NewBuilder(w.budget)
	missing := new(big.Int).Set(total)
	var weight big.Int
	width := w.weigher.width
	for id, c := range w.finalRuns {
		for sum := c.lo; sum < c.hi; sum++ {
			at := (sum - c.base) * width
			if weight.SetBits(c.words[at : at+width]); weight.Sign() != 0 {
				result.Add(w.answer(w.final.at(id), sum), &weight)
				missing.Sub(missing, &weight)
			}
		}
	}
	if missing.Sign() != 0 {
		result.Add(value.Unknown(w.layout.lost), missing)
	}
	return result.Dist().WithCounted(w.counted)
}
