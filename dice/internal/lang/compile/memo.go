package compile

// A body remembers what it came to for some inputs: one result if it drew no dice, and else perhaps a table to draw from.
// A result changes no play, so each program keeps those that pay. A table does, so all programs of a sample have the same ones.
type memo struct {
	keys    index
	entries []entry
	// credit is the work that it has saved, less what looking has cost. When that runs out, so many calls pause from looking.
	credit, pause, pauses int
	hasTables             bool
	failures              int         // to make a table
	only                  *aliasTable // of a body without inputs
	isConstant            bool        // such a body has its result
}

type entry struct {
	result word
	table  *aliasTable
	work   int
	visits int // while it has neither
}

// add keeps an entry if there is room.
func (m *memo) add(p *Program, key []word, e entry) {
	room := 1 << 20 // words
	if p.dice == nil {
		room = 1 << 26
	}
	if len(m.keys.words)+4*len(m.entries) < room && len(p.heaps.heaps[1]) < 4*room && len(p.kept) < room/8 && m.keys.find(key) < 0 {
		e.result = p.keep(e.result)
		m.keys.add(key)
		m.entries = append(m.entries, e)
	}
}

const (
	lookWork    = 12 // besides 2 for each word of the key
	firstCredit = 20_000
	mostWork    = 1 << 24
)

func (f *frame) inputKey(b *body) []word {
	key := f.key[:0]
	for _, w := range f.slots[:b.inputs] {
		key = f.appendKey(key, w)
	}
	if f.hasRolled {
		key = append(key, omitted)
	}
	f.key = key
	return key
}

// runOnce runs a body in its frame, unless it remembers.
func (f *frame) runOnce(b *body) word {
	key := f.inputKey(b)
	id, cost := b.keys.find(key), lookWork+2*len(key)
	f.work += cost
	if id >= 0 {
		switch e := &b.entries[id]; {
		case e.table != nil:
			b.credit = min(b.credit+e.work-cost, mostWork)
			return e.table.draw(f.Program)
		case e.visits == 0:
			b.credit, f.saved = min(b.credit+e.work-cost, mostWork), f.saved+e.work
			return e.result
		case f.tables.consider(f, b, id):
			return b.entries[id].table.draw(f.Program)
		}
	}
	mark, draws, work, saved := f.mark(), f.draws, f.work, f.saved
	w := b.step(f)
	e := entry{result: w, work: min(max(f.work-work+f.saved-saved, 0), mostWork)}
	if f.draws != draws {
		if e.result, e.visits = 0, 1; id >= 0 { // a first visit has work that is done only once
			b.entries[id].work = min(b.entries[id].work, e.work)
		}
	}
	if id < 0 && (e.visits == 0 && (e.work > 2*cost || b.inputs == 0) || e.visits == 1 && f.tables.isLearning()) {
		b.add(f.Program, f.inputKey(b), e)
		b.isConstant = b.inputs == 0 && e.visits == 0 && len(b.entries) == 1
	}
	if b.credit -= 2 * cost; b.credit < -firstCredit && !b.hasTables && !f.tables.isLearning() && b.pause == 0 {
		b.pauses = min(b.pauses+1, 12)
		b.credit, b.pause = 0, 4096<<b.pauses
	}
	if w.tag() < boxedTag {
		f.release(mark)
	}
	return w
}
