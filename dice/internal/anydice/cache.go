package anydice

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// A function's changes end with its call, so its answer depends only on its arguments, the
// depth left, the settings, the functions, and those of the caller's variables that it can
// read. Answers are kept under all of that, and so are the results of operators on dice.

type cache struct {
	answers map[string]answer
	key     []byte  // room in which to build one
	bytes   float64 // roughly, of the answers and of all tables made since it was last emptied
}

// callee is what has been learnt about a function since a function or a setting last changed.
type callee struct {
	id        int
	costly    bool  // some call of it has been worth keeping
	entangled bool  // its runs have read each other's variables
	sees      []int // the slots of the caller's variables that it can read; nil until needed
}

func (c *cache) empty() { c.answers, c.bytes = nil, 0 }

func (c *cache) keep(key string, a answer) {
	const mostBytes, bytesOfEntry = 256 << 20, 200
	if c.bytes > mostBytes {
		c.empty()
	}
	if c.answers == nil {
		c.answers = map[string]answer{}
	}
	c.answers[key] = a
	c.bytes += float64(bytesOfEntry + len(key))
	if a.sequence != nil {
		c.bytes += float64(16 * len(a.sequence.items))
	}
}

// forget drops what depends on the functions and settings.
func (m *machine) forget() {
	m.cache.empty()
	m.callees = nil
}

func (m *machine) callee(f *function) *callee {
	known := m.callees[f]
	if known == nil {
		known = &callee{id: len(m.callees)}
		if m.callees == nil {
			m.callees = map[*function]*callee{}
		}
		m.callees[f] = known
	}
	return known
}

// remembered returns the die that work makes of two operands, neither of them a held roll.
func (m *machine) remembered(operation byte, x, y datum, work func() *die) *die {
	if m.interpreter.plain {
		return work()
	}
	m.cache.key = appendDatum(appendDatum(append(m.cache.key[:0], operation), x), y)
	m.budget.Charge(50 + 2*len(m.cache.key))
	if a, known := m.cache.answers[string(m.cache.key)]; known {
		return a.die
	}
	key := string(m.cache.key)
	d := work()
	m.cache.keep(key, answer{datum: dieDatum(d)})
	return d
}

// answer returns what a call gives. Only functions that have proved costly are looked up.
func (m *machine) answer(c *call, f *function, arguments []datum) answer {
	const costlyWork = 1000
	if m.interpreter.plain {
		return m.invoke(c, f, arguments)
	}
	known := m.callee(f)
	if known.costly && m.keyOfCall(f, known, arguments) {
		if a, found := m.cache.answers[string(m.cache.key)]; found {
			return a
		}
	}
	// The call converts its arguments where they lie, and the key needs them as they were given.
	m.arguments = append(m.arguments, arguments...)
	start := m.budget.Spent()
	a := m.invoke(c, f, m.arguments[len(m.arguments)-len(arguments):])
	if m.budget.Spent()-start >= costlyWork && m.keyOfCall(f, known, arguments) {
		known.costly = true
		m.cache.keep(string(m.cache.key), a)
	}
	return a
}

// keyOfCall builds the key of a call, unless the function can see a held roll, which has no one value.
func (m *machine) keyOfCall(f *function, known *callee, arguments []datum) bool {
	if slices.ContainsFunc(arguments, datum.isHeld) {
		return false
	}
	if known.sees == nil {
		m.findSeen(f)
	}
	key := binary.AppendUvarint(append(m.cache.key[:0], '['), uint64(known.id))
	key = binary.AppendUvarint(key, uint64(len(m.calls)))
	for _, argument := range arguments {
		key = appendDatum(key, argument)
	}
	for _, slot := range known.sees {
		switch b := &m.variables[slot]; {
		case b.status == undefined || b.status == stale:
			key = append(key, '?') // a call that read it would not have finished
		case b.status == undecided:
			key = appendDatum(key, b.decide())
		case b.isHeld():
			return false
		default:
			key = appendDatum(key, b.datum)
		}
	}
	m.cache.key = key
	m.budget.Charge(50 + 2*len(key))
	return true
}

func (d datum) isHeld() bool { return d.sequence != nil && d.sequence.held != nil }

// appendDatum spells d so that no other datum's spelling starts the same way.
func appendDatum(key []byte, d datum) []byte {
	switch {
	case d.sequence != nil:
		key = binary.AppendUvarint(append(key, '{'), uint64(len(d.sequence.items)))
		for _, item := range d.sequence.items {
			key = appendNumber(key, item)
		}
		return key
	case d.die == nil:
		return appendNumber(key, d.number)
	case d.die == skippedCall:
		return append(key, 's')
	case d.die.isEmpty():
		return append(key, 'e', byte(d.die.count))
	case d.die.each != nil:
		key = binary.AppendUvarint(append(key, 'p'), uint64(d.die.count))
	}
	each := d.die.one()
	return appendNumber(binary.AppendUvarint(append(key, 'd'), each.sum.id), each.shift)
}

func appendNumber(key []byte, n value.Value) []byte {
	if small, ok := n.Int64(); ok {
		return binary.AppendVarint(append(key, 'n'), small)
	}
	return append(n.Rat().Num().Append(append(key, 'N'), 16), ';')
}

// findSeen works out which of the caller's variables f can read, and the same for all that it calls.
// What a function can read, so can its callers, unless they have assigned it by the time of the call.
func (m *machine) findSeen(f *function) {
	type caller struct {
		function *function
		assigned localSet
	}
	type reading struct {
		function *function
		slot     int
	}
	var pending []reading
	callers, seen := map[*function][]caller{}, map[*function]map[int]bool{f: {}}
	for reached := []*function{f}; len(reached) > 0; reached = reached[1:] {
		g := reached[0]
		m.budget.Charge(200 + 50*(len(g.reads)+len(g.calls)))
		for _, read := range g.reads {
			pending = append(pending, reading{g, read.slot})
		}
		for _, site := range g.calls {
			called := m.functions[site.phrase.slot]
			callers[called] = append(callers[called], caller{g, site.assigned})
			if called != nil && seen[called] == nil {
				seen[called] = map[int]bool{}
				reached = append(reached, called)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		r := pending[0]
		if seen[r.function][r.slot] {
			continue
		}
		seen[r.function][r.slot] = true
		for _, c := range callers[r.function] {
			m.budget.Charge(100 + len(c.function.locals))
			place := slices.IndexFunc(c.function.locals, func(local *name) bool { return local.slot == r.slot })
			if place < 0 || c.assigned&(1<<place) == 0 {
				pending = append(pending, reading{c.function, r.slot})
			}
		}
	}
	for g, slots := range seen {
		sees := slices.AppendSeq([]int{}, maps.Keys(slots))
		slices.Sort(sees)
		m.callee(g).sees = sees
	}
}
