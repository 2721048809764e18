package pool

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

func newMachine(b *budget.Budget, pools []*Pool, way direction) *machine {
	return &machine{budget: b, layout: newLayout(b, pools, way), way: way, known: map[*Source]int{}, hands: -1, counted: true}
}

// addReader has a tracker read some pools, and returns their nodes.
func (m *machine) addReader(t tracker, pools []*Pool) []int {
	if c, ok := t.(carrier); ok && m.carrier == nil && c.isDense() {
		m.carrier = c
	} else if ok {
		t = newStated(c)
	}
	r := reader{tracker: t}
	for _, p := range pools {
		r.inputs = append(r.inputs, m.compile(p))
	}
	m.readers = append(m.readers, r)
	return r.inputs
}

func (m *machine) add(n node) int {
	m.nodes = append(m.nodes, n)
	return len(m.nodes) - 1
}

func (m *machine) leaf(s source) int {
	m.sources = append(m.sources, s)
	return m.add(node{kind: diceKind, source: len(m.sources) - 1})
}

// compile adds the nodes of p. Each mention of a pool is a roll of its own, unless it is held.
func (m *machine) compile(p *Pool) int {
	n := node{kind: p.kind}
	switch p.kind {
	case heldKind:
		if _, done := m.known[p.source]; !done {
			m.known[p.source] = m.compile(p.source.dice)
		}
		return m.known[p.source]
	case fixedKind:
		n.copies = m.layout.copies(p.rolled.Items())
		for at, copies := range n.copies {
			if copies > 0 {
				n.last, m.lastFixed = at, max(m.lastFixed, at)
			}
		}
	case dealKind:
		return m.compileHand(p)
	case listedKind:
		m.counted = m.counted && p.die.Counted()
		return m.leaf(newListedSource(m.budget, m.layout, p.die))
	case diceKind, explodingKind:
		return m.compileUnion([]*Pool{p})
	case unionKind:
		return m.compileUnion(p.parts)
	case filterKind:
		for _, f := range m.layout.faces {
			n.verdicts = append(n.verdicts, p.table.at(f))
		}
	case uniqueKind, cancelKind:
		m.tellApart()
	case ranksKind, shareKind:
		n.skip, n.take, n.slot = p.skip, p.n, m.slots
		m.slots++
		if p.kind == shareKind {
			n.share, n.ahead = p.share, p.ahead(m.layout.faces)
		} else if p.fromLow != (m.way == ascending) {
			n.skip = p.parts[0].most - p.skip - p.n
		}
	}
	for _, part := range p.parts {
		n.inputs = append(n.inputs, m.compile(part))
	}
	return m.add(n)
}

// compileHand puts all hands in one source, since a later one may depend on an earlier.
func (m *machine) compileHand(p *Pool) int {
	var after []int
	for _, earlier := range p.parts {
		at := m.compile(earlier)
		after = append(after, m.nodes[at].hand)
	}
	if m.hands < 0 {
		m.hands = len(m.sources)
		m.sources = append(m.sources, &dealSource{})
	}
	return m.add(node{kind: dealKind, source: m.hands, hand: m.sources[m.hands].(*dealSource).add(m.layout, p, after)})
}

func (m *machine) compileUnion(parts []*Pool) int {
	union := node{kind: unionKind}
	var dice []*Pool
	for _, p := range parts {
		if p.kind != diceKind && p.kind != explodingKind {
			union.inputs = append(union.inputs, m.compile(p))
			continue
		}
		dice, m.counted = append(dice, p), m.counted && p.die.Counted() && p.kind == diceKind
		if p.kind == explodingKind {
			union.inputs = append(union.inputs, m.leaf(newBoomSource(m.budget, m.layout, p)))
		}
	}
	if len(dice) > 0 {
		union.inputs = append(union.inputs, m.leaf(newDiceSource(m.budget, m.layout, dice)))
	}
	if len(union.inputs) == 1 {
		return union.inputs[0]
	}
	return m.add(union)
}

// tellApart refuses approximate faces that may or may not be equal, where that matters.
func (m *machine) tellApart() {
	for i, face := range m.layout.faces {
		value.NeedSharp(face.value, "matching dice")
		if x, y := m.layout.faces[max(i-1, 0)].value, face.value; i == 0 {
			continue
		} else if x.Kind() == value.ApproxKind || y.Kind() == value.ApproxKind {
			m.budget.Charge(x.Cost() + y.Cost())
			value.Compare(value.Equal, x, y)
		}
	}
}
