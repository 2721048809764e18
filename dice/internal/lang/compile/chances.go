package compile

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
)

// chances is the table of a roll.
type chances struct {
	outcomes []word
	settled  int // how many come before the open ones
	rule     decimal.RuleID
	// family is the same for tables whose outcomes start alike, as the hits of larger and smaller armies do.
	family word
}

func (f *frame) chancesOf(odds *decimal.Odds, want Want, n resolve.Node) *chances {
	t, isRun := &chances{rule: f.solver.AddRule(odds.Rule()), settled: odds.Size() - len(odds.Open())}, true
	mark := f.mark()
	for v := range odds.All() {
		f.spend(100)
		w := f.fromValue(v)
		if !v.IsOpen() {
			w = f.settled(w, want, n)
		} else if w.isCompound() {
			w = emptyList
		}
		t.outcomes = append(t.outcomes, f.keep(w))
		isRun = isRun && w.tag() == wholeTag && w == t.outcomes[0]+whole(int64(len(t.outcomes)-1))
	}
	f.release(mark)
	if t.family = t.outcomes[0]; !isRun {
		t.family = whole(int64(t.rule)) | truthTag
	}
	return t
}

// tableOf returns a way to the table of a node, which the walk makes once for each value of the parts that do not roll.
// That gives nil if the walk cannot. An optional table is also left unmade if it would seldom be used again, or is no smaller than its parts.
func (c *compiler) tableOf(n resolve.Node, want Want, isOptional bool) func(*frame) *chances {
	const optionalWork, trialWork, fewCompounds, mostRows = 2e7, 5e7, 64, 5000
	rest, inputsOf := c.abstracted(n, map[resolve.Node]resolve.Node{})
	inputs, names, isOff := inputsOf(rest), c.names, holdsRetry(n)
	var keys index
	var tables []*chances
	var only *chances
	hits, spent := 0, 0.0
	return func(f *frame) *chances {
		if only != nil || isOff {
			return only
		}
		mark := len(f.stack)
		for _, input := range inputs {
			f.push(input.get(f))
		}
		given := f.gathered(mark)
		key := given
		if marksAndTags(given) != 0 {
			if isOptional && slices.ContainsFunc(given, word.isCompound) {
				isOff = true
				return nil
			}
			key = f.key[:0]
			for _, w := range given {
				key = f.appendKey(key, w)
			}
			f.key = key
		}
		f.work += lookWork + 2*len(key)
		if id := keys.find(key); id >= 0 {
			hits++
			return tables[id]
		}
		key, before, allowance := slices.Clone(key), f.budget.Spent(), math.MaxFloat64
		if isOptional {
			allowance = optionalWork
		}
		var t *chances
		roll := Closure{rest, names, f.toThings(slices.Clone(given))}
		if !isOptional && len(inputs) == 0 && want == Total {
			if solved := f.solver.solvedApart(roll); solved != nil {
				only = f.chancesOf(solved, want, n)
				return only
			}
		}
		odds := f.host.Odds(roll, want, allowance)
		spent += f.budget.Spent() - before
		if isOptional && (odds == nil || odds.Size() > mostRows || odds.Size() > fewCompounds && !odds.First().IsNumber()) {
			isOff = true
			return nil
		}
		if odds != nil {
			t = f.chancesOf(&decimal.Odds{Dist: odds}, want, n)
		}
		if len(inputs) == 0 {
			only = t
		}
		keys.add(key)
		tables = append(tables, t)
		isOff = isOptional && hits < len(tables) && (spent > trialWork || len(tables) > 1000)
		return t
	}
}

// drawing is the flow of a table. Otherwise may be nil.
func drawing(table func(*frame) *chances, otherwise flow) flow {
	site := &drawSite{}
	return func(f *frame, then word) decimal.Node {
		if t := table(f); t != nil {
			return f.drawFrom(site, t, then)
		}
		if otherwise == nil {
			panic(giveUp)
		}
		return otherwise(f, then)
	}
}

// rows are where the outcomes of a family lead, for each continuation.
type rows struct {
	index
	all    []row
	others nodeIndex // by row and rule, for all tables but the first
}

type row struct {
	decimal.Row
	filled, room int32
	rule         decimal.RuleID
	node         decimal.Node
}

// drawSite counts how often the continuations of one roll have been met again.
type drawSite struct{ hits, misses int }

// drawFrom returns the node that gives each outcome of a table to a continuation.
func (f *frame) drawFrom(site *drawSite, t *chances, then word) decimal.Node {
	s := f.solver
	if len(t.outcomes) == 1 && t.settled == 1 {
		return f.resume(then, t.outcomes[0])
	}
	// The first roll of a state is made once for each, so if they do not merge there is no harm in not looking.
	isLooking := s.drawing > 0 || site.misses < 2000+8*site.hits
	id, length := -1, int32(len(t.outcomes))
	var own row
	var key []word
	if isLooking {
		key, _ = s.keyOf(then, t.family, false)
		f.spend(30 + 5*len(key))
		if id = s.rows.find(key); id < 0 {
			site.misses++
		} else if site.hits, own = site.hits+1, s.rows.all[id]; own.rule == t.rule {
			return own.node
		} else if other := s.rows.others.find([]word{word(id)<<32 | word(t.rule)}); other >= 0 {
			return s.rows.others.nodes[other]
		}
	}
	if own.room < length {
		old := own.Row
		own.room = max(length, 2*own.room)
		own.Row = s.AddRow(int(own.room))
		copy(s.Targets(own.Row, int(own.filled)), s.Targets(old, int(own.filled)))
	}
	if s.expanding == 0 {
		const many = 50_000
		if s.listed += int(length - own.filled); s.listed > many {
			s.pause()
		}
	}
	s.drawing++
	for mark := f.mark(); own.filled < length; own.filled++ {
		var target decimal.Node
		if int(own.filled) < t.settled {
			target = f.resume(then, t.outcomes[own.filled])
		} else {
			target = f.resumeOpen(then, t.outcomes[own.filled])
		}
		s.Targets(own.Row, int(length))[own.filled] = target
		f.release(mark)
		f.spend(5)
	}
	s.drawing--
	n := s.AddNode(t.rule, own.Row)
	switch {
	case !isLooking:
		s.unused = n
	case id >= 0:
		s.rows.all[id] = own
		s.rows.others.put(s.budget, []word{word(id)<<32 | word(t.rule)}, n)
	default:
		if key, _ = s.keyOf(then, t.family, false); s.rows.find(key) < 0 {
			s.rows.makeRoom(s.budget, len(key))
			s.rows.add(key)
			s.rows.all = decimal.Grown(s.budget, s.rows.all, 1)
			own.rule, own.node = t.rule, n
			s.rows.all[len(s.rows.all)-1] = own
		}
	}
	return n
}
