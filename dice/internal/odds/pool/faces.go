package pool

import (
	"iter"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// groups yields each distinct value of sorted items and how often it occurs.
func groups(items []value.Value) iter.Seq2[value.Value, int] {
	return func(yield func(value.Value, int) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			for end < len(items) && value.Order(items[start], items[end]) == 0 {
				end++
			}
			if !yield(items[start], end-start) {
				return
			}
		}
	}
}

// sideBySide yields, highest first, each face of some fixed pools and how many dice show it in each.
func sideBySide(pools ...*Pool) iter.Seq2[value.Value, []tally] {
	return func(yield func(value.Value, []tally) bool) {
		rest, tallies := make([][]value.Value, len(pools)), make([]tally, len(pools))
		for i, p := range pools {
			rest[i] = p.rolled.Items()
		}
		for {
			var top value.Value
			found := false
			for _, dice := range rest {
				if n := len(dice); n > 0 && (!found || value.Order(dice[n-1], top) > 0) {
					top, found = dice[n-1], true
				}
			}
			for i, dice := range rest {
				n := len(dice)
				for n > 0 && value.Order(dice[n-1], top) == 0 {
					n--
				}
				rest[i], tallies[i] = dice[:n], tally{count: len(dice) - n}
			}
			if !found || !yield(top, tallies) {
				return
			}
		}
	}
}

func isApproximate(v value.Value) bool { return v.Kind() == value.ApproxKind }

// tellApart refuses fixed pools in which approximate numbers may or may not be equal.
func tellApart(b *budget.Budget, pools ...*Pool) {
	if !slices.ContainsFunc(pools, func(p *Pool) bool { return slices.ContainsFunc(p.rolled.Items(), isApproximate) }) {
		return
	}
	var above *value.Value
	for face := range sideBySide(pools...) {
		b.Charge(face.Cost())
		if above != nil {
			value.Compare(value.Equal, face, *above)
		}
		above = &face
	}
}

// Faces returns every value that a die of p might show, in ascending order.
func Faces(b *budget.Budget, p *Pool) []value.Value { return p.faceIndex(b).Values }

func (p *Pool) faceIndex(b *budget.Budget) *value.Index {
	p = p.unheld()
	if p.kind == ranksKind || p.kind == uniqueKind || p.kind == shareKind {
		return p.parts[p.share].faceIndex(b)
	}
	if p.faces == nil {
		var faces []value.Value
		p.eachFace(true, func(face value.Value) { faces = append(faces, face) })
		index := &value.Index{}
		for _, face := range value.Sorted(b, faces) {
			b.Charge(50 + face.Cost())
			index.Of(face)
		}
		p.faces = index
	}
	return p.faces
}

// eachFace visits faces, some more than once: those of p itself, or of all the dice behind it.
func (p *Pool) eachFace(ownOnly bool, visit func(value.Value)) {
	for _, die := range [...]*dist.Dist{p.die, p.boom} {
		if die == nil {
			continue
		}
		for v := range die.All() {
			if p.kind != listedKind {
				visit(v)
			} else if v.Kind() == value.PoolKind {
				for _, face := range v.Items() {
					visit(face)
				}
			}
		}
	}
	switch {
	case p.kind == fixedKind || p.kind == dealKind:
		for face := range groups(p.rolled.Items()) {
			visit(face)
		}
	case p.kind == heldKind:
		p.unheld().eachFace(ownOnly, visit)
	case p.kind == mappedKind:
		for _, result := range p.table.results {
			visit(result)
		}
	case p.kind == filterKind && ownOnly:
		for i, verdict := range p.table.results {
			if verdict != value.Bool(false) {
				visit(p.table.faces.Values[i])
			}
		}
	case (p.kind == cancelKind || p.kind == shareKind) && ownOnly:
		p.parts[p.share].eachFace(ownOnly, visit)
	default:
		for _, part := range p.parts {
			part.eachFace(ownOnly, visit)
		}
	}
}

// HasWords reports whether some die behind p may show anything but a number.
func (p *Pool) HasWords() bool {
	return p.die != nil && !p.die.IsNumeric() || p.kind == fixedKind && p.most > 0 && !p.rolled.Items()[p.most-1].IsNumber() || slices.ContainsFunc(p.parts, (*Pool).HasWords)
}
