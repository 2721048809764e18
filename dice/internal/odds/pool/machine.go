package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// machine takes the tallies of the sources at one face through the pools'
// operations to the questions. Its state is a few integers: what each selection
// has counted off, then what each question remembers.
type machine struct {
	budget    *budget.Budget
	layout    *layout
	way       direction
	sources   []source
	nodes     []node // each after its inputs
	known     map[*Source]int
	hands     int // the source of all cards; -1 until there is one
	lastFixed int // the last face of any fixed dice
	slots     int // of the state, for the selections
	readers   []reader
	carrier   carrier // the tracker whose sum the walk carries, or nil
	counted   bool    // every source counts equally likely rolls

	shown         []int // by source, the code of its move
	tallies, read []tally
	over          []bool // the node has no more dice to give
}

type node struct {
	kind         kind
	inputs       []int
	source, hand int // for a leaf, whose kind is diceKind or dealKind
	slot         int
	skip, take   int
	verdicts     []value.Value // by face
	copies       []int         // by face
	last         int           // the last face that has any
	share        int
	ahead        [][]int // by face
}

type reader struct {
	tracker tracker
	inputs  []int
}

// tellNeeds lets each source of dice know how many of them a keep leaves in sight.
func (m *machine) tellNeeds() {
	needs := make([]int, len(m.nodes))
	for _, r := range m.readers {
		for _, input := range r.inputs {
			needs[input] = unlimited
		}
	}
	for i, n := range slices.Backward(m.nodes) {
		need := unlimited
		switch n.kind {
		case diceKind:
			if dice, ok := m.sources[n.source].(*diceSource); ok {
				dice.needOnly(needs[i])
			}
		case unionKind:
			need = needs[i]
		case ranksKind:
			need = n.skip + n.take
		}
		for _, input := range n.inputs {
			needs[input] = max(needs[input], need)
		}
	}
}

// joinSources returns all sources as one, and makes the machine ready to step.
func (m *machine) joinSources() source {
	m.tallies, m.over = make([]tally, len(m.nodes)), make([]bool, len(m.nodes))
	if m.sources == nil {
		m.sources = []source{&listedSource{starts: []move{{weight: one}}, places: [][]int{nil}, rolls: one}}
	}
	m.shown = make([]int, len(m.sources))
	all := m.sources[0]
	for _, s := range m.sources[1:] {
		all = &joined{budget: m.budget, sides: [2]source{all, s}}
	}
	return all
}

// treatsFacesAlike reports whether a step does the same at every face.
func (m *machine) treatsFacesAlike() bool {
	looksAtFace := func(r reader) bool {
		fold, isFold := r.tracker.(*remembered)
		return r.tracker != largestSet{} && !(isFold && fold.sameAtEachFace)
	}
	return !slices.ContainsFunc(m.readers, looksAtFace) &&
		!slices.ContainsFunc(m.nodes, func(n node) bool { return n.kind == fixedKind || n.kind == filterKind || n.kind == shareKind }) &&
		!slices.ContainsFunc(m.layout.faces, func(f face) bool { return f.value.IsOpen() })
}

// outcome is what one step of the machine comes to.
type outcome uint8

const (
	goesOn   outcome = iota
	finished         // later faces can change nothing
	lost             // an open face or count leaves the answer unknown
)

// step advances state in place, from the moves in shown. Shift is what a carried sum gains.
func (m *machine) step(state []int, at int) (result outcome, shift int) {
	f := &m.layout.faces[at]
	for i := range m.nodes {
		if !m.stepNode(i, state, at) {
			return lost, 0
		}
	}
	result = finished
	for i, r := range m.readers {
		m.read = m.read[:0]
		for _, input := range r.inputs {
			m.read = append(m.read, m.tallies[input])
			if !m.over[input] {
				result = goesOn
			}
		}
		next, ok := r.tracker.step(state[m.slots+i], at, f.value, m.read)
		if !ok {
			m.lose(f.value.Blur().Doubt())
			return lost, 0
		}
		state[m.slots+i] = next
	}
	if m.carrier != nil {
		shift = m.carrier.gain()
	}
	return result, shift
}

func (m *machine) lose(why value.Doubt) bool {
	m.layout.lost = m.layout.lost.And(why)
	return false
}

func (m *machine) stepNode(i int, state []int, at int) bool {
	n := &m.nodes[i]
	switch n.kind {
	case diceKind:
		m.tallies[i] = tally{m.shown[n.source] / 2, m.shown[n.source]%2 == 1}
		return true
	case dealKind:
		m.tallies[i] = tally{count: m.sources[n.source].(*dealSource).shown.at(m.shown[n.source])[n.hand]}
		return true
	case fixedKind:
		m.tallies[i] = tally{count: n.copies[at]}
		m.over[i] = n.last <= at
		return true
	}
	t, over := m.tallies[n.inputs[0]], m.over[n.inputs[0]]
	// Dice in a tail may or may not equal each other.
	blurred := m.layout.faces[at].value.IsOpen()
	switch n.kind {
	case unionKind:
		for _, input := range n.inputs[1:] {
			t = tally{t.count + m.tallies[input].count, t.more || m.tallies[input].more}
			over = over && m.over[input]
		}
	case filterKind:
		if verdict := n.verdicts[at]; verdict.IsOpen() && !t.none() {
			return m.lose(verdict.Doubt())
		} else if !verdict.IsTrue() {
			t = tally{}
		}
	case uniqueKind:
		if t.more && t.count == 0 || blurred && t.count > 1 {
			return m.lose(value.Doubt{Vague: true})
		}
		t = tally{count: min(t.count, 1)}
	case cancelKind:
		other := m.tallies[n.inputs[1]]
		if !t.none() && !other.none() && blurred || t.more && other.more {
			return m.lose(value.Doubt{Vague: true})
		}
		if other.more && other.count < t.count || t.more && t.count < other.count {
			return m.lose(value.Doubt{Goal: float64(max(t.count-other.count, other.count-t.count))})
		}
		t.count = max(t.count-other.count, 0)
	case shareKind:
		seen, all := state[n.slot], 0
		for _, input := range n.inputs {
			all += m.tallies[input].count
		}
		state[n.slot] = min(seen+all, n.skip+n.take)
		for _, part := range n.ahead[at] {
			seen += m.tallies[n.inputs[part]].count
		}
		t = tally{count: n.taken(seen, m.tallies[n.inputs[n.share]].count)}
		over = state[n.slot] == n.skip+n.take
	case ranksKind:
		// Counting stops where it no longer matters, so that states merge.
		seen, end := state[n.slot], n.skip+n.take
		enough := end
		if n.take == unlimited {
			enough = n.skip
		}
		if t.more && seen+t.count < enough {
			return m.lose(value.Doubt{Goal: float64(enough - seen - t.count)})
		}
		state[n.slot] = min(seen+t.count, enough)
		t = tally{n.taken(seen, t.count), t.more && n.take == unlimited}
		over = over || state[n.slot] == end
	}
	m.tallies[i], m.over[i] = t, over
	return true
}

// taken returns how many dice a selection takes of a number that come after those seen.
func (n *node) taken(seen, count int) int {
	return max(min(seen+count, n.skip+n.take)-max(seen, n.skip), 0)
}

// answer returns what the questions say in a final state: a list, if there are several.
func (m *machine) answer(state []int, sum int) value.Value {
	answers := make([]value.Value, len(m.readers))
	for i, r := range m.readers {
		if carried, ok := r.tracker.(carrier); ok {
			answers[i] = carried.total(state[m.slots+i], sum)
		} else {
			answers[i] = r.tracker.result(state[m.slots+i])
		}
	}
	if len(answers) == 1 {
		return answers[0]
	}
	return value.List(answers)
}
