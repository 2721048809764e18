package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Source is one roll of some dice that stays the same however often it is looked at, though it is not known.
type Source struct {
	ID     int // among those of its holder
	Holder Holder
	dice   *Pool
}

// Holder keeps sources, and sees to it that all answers about them are those of one roll.
type Holder interface {
	// Answer is given a query on its own sources, with no other dice.
	Answer(b *budget.Budget, q Query) value.Value
	// Depth is greater for a holder that works within another.
	Depth() int
}

// Hold returns p with all that it leaves to chance held. Adopt gives each new source its ID and Holder.
func Hold(p *Pool, adopt func(*Source)) *Pool {
	switch {
	case p.IsSettled():
		return p
	case p.kind == mappedKind || p.kind != dealKind && p.IsHeld():
		// A source is taken face by face, so a map, which may have shuffled them, stays outside.
		return p.withParts(func(part *Pool) *Pool { return Hold(part, adopt) })
	}
	source := &Source{dice: p}
	adopt(source)
	return &Pool{kind: heldKind, source: source, fewest: p.fewest, most: p.most, zero: p.zero}
}

func (p *Pool) withParts(f func(*Pool) *Pool) *Pool {
	changed := *p
	changed.parts, changed.faces = make([]*Pool, len(p.parts)), nil
	for i, part := range p.parts {
		changed.parts[i] = f(part)
	}
	return &changed
}

// IsHeld reports whether any of p's dice are held, or dealt after a hand that is.
func (p *Pool) IsHeld() bool {
	return p.kind == heldKind || slices.ContainsFunc(p.parts, (*Pool).IsHeld)
}

// IsSettled reports whether p leaves nothing to chance: its dice are rolled or held.
func (p *Pool) IsSettled() bool {
	switch p.kind {
	case fixedKind, heldKind:
		return true
	case diceKind:
		_, fixed := p.die.Fixed()
		return fixed
	case explodingKind, dealKind, listedKind:
		return false
	}
	return !slices.ContainsFunc(p.parts, func(part *Pool) bool { return !part.IsSettled() })
}

// eachSource visits each mention of a source, and of the hands that were dealt before one.
func (p *Pool) eachSource(visit func(*Source)) {
	if p.kind == heldKind {
		visit(p.source)
	}
	for _, part := range p.unheld().parts {
		part.eachSource(visit)
	}
}

// Holder returns the innermost holder of any of p's dice, or nil.
func (p *Pool) Holder() Holder { return innermost(p) }

func innermost(pools ...*Pool) (holder Holder) {
	for _, p := range pools {
		p.eachSource(func(s *Source) {
			if holder == nil || s.Holder.Depth() > holder.Depth() {
				holder = s.Holder
			}
		})
	}
	return holder
}

func (p *Pool) unheld() *Pool {
	if p.kind == heldKind {
		return p.source.dice
	}
	return p
}

// Sources returns the sources that p's dice depend on, each as often as it is mentioned.
func (p *Pool) Sources() (sources []*Source) {
	p.eachSource(func(s *Source) { sources = append(sources, s) })
	return sources
}

// Unheld returns dice that fall as p does when nothing is known of its sources.
// It fails if p mentions one twice, since each mention of plain dice is a roll of its own.
func (p *Pool) Unheld() (*Pool, bool) {
	seen, plain := map[*Source]bool{}, true
	var unhold func(p *Pool) *Pool
	unhold = func(p *Pool) *Pool {
		if p.kind == heldKind {
			plain = plain && !seen[p.source]
			seen[p.source] = true
			p = p.source.dice
		}
		if !p.IsHeld() {
			return p
		}
		plain = plain && p.kind != dealKind
		return p.withParts(unhold)
	}
	return unhold(p), plain
}

// revealed returns p with the dice of every holder but one, which may be nil, asked for and in their place.
func (p *Pool) revealed(b *budget.Budget, except Holder) *Pool {
	var ours, others bool
	p.eachSource(func(s *Source) {
		ours = ours || s.Holder == except
		others = others || s.Holder != except
	})
	switch {
	case !others:
		return p
	case p.kind == dealKind:
		return p.dealFromRest(b)
	case ours || !p.IsSettled():
		return p.withParts(func(part *Pool) *Pool { return part.revealed(b, except) })
	}
	// The bounds stay, since a selection around it has been worked out from them.
	return &Pool{kind: unionKind, parts: []*Pool{listed(b, p)}, fewest: p.fewest, most: p.most, zero: p.zero}
}

// Parted asks for the held dice of a union that has others beside them, so that those need not be listed. It fails for any other pool.
func (p *Pool) Parted(b *budget.Budget) (*Pool, bool) {
	isMixed := func(part *Pool) bool { return part.IsHeld() && !part.IsSettled() }
	if p.kind != unionKind || p.IsSettled() || p.IsOpen() || slices.ContainsFunc(p.parts, isMixed) {
		return p, false
	}
	return Union(b, p.withParts(func(part *Pool) *Pool {
		if part.IsHeld() {
			return listed(b, part)
		}
		return part
	}).parts...), true
}

// Pose returns a question on held dice as a query for their innermost holder. It fails if no held dice are left in it.
// Any other dice in the query are rolled for that query alone.
func Pose(b *budget.Budget, question Question, pools ...*Pool) (Query, Holder, bool) {
	holder := innermost(pools...)
	q := Query{question, slices.Clone(pools)}
	if holder == nil {
		return q, nil, false
	}
	for i, p := range pools {
		q.pools[i] = p.revealed(b, holder)
	}
	q = q.walkable(b)
	return q, holder, innermost(q.pools...) != nil
}

// Sources returns the sources that q reads, each once.
func (q Query) Sources() (sources []*Source) {
	for _, p := range q.pools {
		p.eachSource(func(s *Source) {
			if !slices.Contains(sources, s) {
				sources = append(sources, s)
			}
		})
	}
	return sources
}

// IsSettled reports whether q rolls no dice of its own.
func (q Query) IsSettled() bool {
	return !slices.ContainsFunc(q.pools, func(p *Pool) bool { return !p.IsSettled() })
}

// IsOpen reports whether the answer may depend on how deep unbounded dice were followed.
func (q Query) IsOpen() bool {
	return slices.ContainsFunc(q.pools, (*Pool).IsOpen) || slices.ContainsFunc(q.scores, (*faceMap).isOpen)
}

// IsWholeRoll reports whether q asks for all dice of one source.
func (q Query) IsWholeRoll() bool { return q.kind == rollsQuestion && q.pools[0].kind == heldKind }
