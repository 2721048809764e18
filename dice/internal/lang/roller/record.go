package roller

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Term is one throw of dice.
type Term struct {
	Span  source.Span
	Via   string // the innermost name or call through which it was reached
	Sides int
	Dice  []report.Die
	// Repeats is the roll that the term belongs to, if repeat made that more than a die. The last term of each has its Score.
	Repeats source.Span
	Score   *value.Value
}

// thrownDie is a die of a pool, and the faces in the record that make it up.
type thrownDie struct {
	value value.Value
	faces []report.Die
	terms []Term // of a die that is the total of some throws
}

type fixedDice struct {
	dice      []thrownDie
	isCounted bool
}

// Record adds a term, and returns its pool. Die i is worth values[i], and is the term's faces up to ends[i].
// Zero is the total of no dice.
func (r *Roller) Record(term Term, values []value.Value, ends []int, zero value.Value) value.Value {
	dice, start := make([]thrownDie, len(values)), 0
	for i, v := range values {
		r.budget.Charge(20)
		dice[i] = thrownDie{value: v, faces: term.Dice[start:ends[i]]}
		start = ends[i]
	}
	r.Terms = append(r.Terms, term)
	rolled := value.PoolOf(value.Sorted(r.budget, values), zero)
	r.fresh[rolled] = dice
	return rolled
}

// Mark returns the place in the record of the next term.
func (r *Roller) Mark() int {
	if r == nil {
		return 0
	}
	return len(r.Terms)
}

// Hide leaves the terms since mark out of the record.
func (r *Roller) Hide(mark int) { r.Terms = r.Terms[:mark] }

// Forget is Hide for a throw that is void, as is all that came of it.
func (r *Roller) Forget(mark int) {
	r.Hide(mark)
	clear(r.fresh)
	clear(r.fixed)
	r.reasons = nil
}

// Fix notes that a pool may be looked at several times, so no one look decides which of its dice count.
func (r *Roller) Fix(v value.Value) {
	if r != nil && r.fresh[v] != nil {
		r.fixed[v] = &fixedDice{dice: r.fresh[v]}
		delete(r.fresh, v)
	}
}

// Extend shows a modifier as part of the term, thrown since mark, that it follows.
func (r *Roller) Extend(mark int, dice, modified source.Span) {
	for i := mark; i < len(r.Terms); i++ {
		if term := &r.Terms[i]; modified.Contains(term.Span) && term.Span.Contains(dice) {
			term.Span = modified
		}
	}
}

// Narrowed marks as dropped the dice of before that after has lost, and returns after.
func (r *Roller) Narrowed(before, after *pool.Pool) *pool.Pool {
	dice := r.take(before)
	if dice == nil {
		return after
	}
	// Among equal dice the later ones are dropped.
	kept := rolled(after).Items()
	taken := make([]int32, len(kept)) // at the first of each run of equal dice
	r.fresh[rolled(after)] = slices.DeleteFunc(dice, func(d thrownDie) bool {
		r.budget.Charge(20 * d.value.Cost())
		if first, found := slices.BinarySearchFunc(kept, d.value, value.Order); found {
			if at := first + int(taken[first]); at < len(kept) && value.Order(kept[at], d.value) == 0 {
				taken[first]++
				return false
			}
		}
		drop(d.faces)
		for _, term := range d.terms {
			drop(term.Dice)
		}
		return true
	})
	return after
}

// Bounded notes that min or max has applied f to each die of before, and returns after.
func (r *Roller) Bounded(before, after *pool.Pool, f func(value.Value) value.Value) *pool.Pool {
	dice := r.take(before)
	if dice == nil {
		return after
	}
	for i := range dice {
		die := &dice[i]
		die.value = f(die.value)
		if len(die.faces) == 0 || slices.ContainsFunc(die.faces[:len(die.faces)-1], func(d report.Die) bool { return d.Kept }) {
			continue
		}
		last := &die.faces[len(die.faces)-1]
		last.CountsAs = nil
		if value.Order(last.Face, die.value) != 0 {
			last.CountsAs = new(die.value)
		}
	}
	r.fresh[rolled(after)] = dice
	return after
}

// Joined notes that after holds the dice of all the parts, and returns it.
func (r *Roller) Joined(parts []*pool.Pool, after *pool.Pool) *pool.Pool {
	if r == nil {
		return after
	}
	var dice []thrownDie
	for _, p := range parts {
		own := r.take(p)
		if own == nil {
			for _, v := range rolled(p).Items() {
				own = append(own, thrownDie{value: v})
			}
		}
		dice = append(dice, own...)
	}
	r.fresh[rolled(after)] = dice
	return after
}

func rolled(p *pool.Pool) value.Value {
	dice, _ := p.Rolled()
	return dice
}

func (r *Roller) take(p *pool.Pool) []thrownDie {
	if r == nil {
		return nil
	}
	dice := r.fresh[rolled(p)]
	delete(r.fresh, rolled(p))
	return dice
}

func drop(faces []report.Die) {
	for i := range faces {
		faces[i].Kept = false
	}
}

// KeepOnly drops all of some throws but one, unless that has no dice. Throw i is the terms from marks[i] to marks[i+1].
func (r *Roller) KeepOnly(marks []int, kept int) {
	for i := marks[0]; marks[kept] < marks[kept+1] && i < min(marks[len(marks)-1], len(r.Terms)); i++ {
		if i < marks[kept] || i >= marks[kept+1] {
			drop(r.Terms[i].Dice)
		}
	}
}

// KeepOne drops one of two throws: the terms from start to middle, or those after.
func (r *Roller) KeepOne(start, middle int, first bool) {
	lost := r.Terms[start:middle]
	if first {
		lost = r.Terms[middle:]
	}
	for _, term := range lost {
		drop(term.Dice)
	}
	if middle == start+1 && len(r.Terms) == middle+1 && r.Terms[start].Span == r.Terms[middle].Span {
		r.Terms[start].Dice = append(r.Terms[start].Dice, r.Terms[middle].Dice...)
		r.Terms = r.Terms[:middle]
	}
}
