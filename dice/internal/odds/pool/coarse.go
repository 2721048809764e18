package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Sums of scores over whole pools see a die only through its scores. So neighbouring faces that score alike
// in all of them are one face, with their weights added, and the walk takes that many fewer steps.

// scoresSeen returns the tables through which queries see the dice, or nil if any of them sees more.
func scoresSeen(queries []Query) (tables []*faceMap) {
	for _, q := range queries {
		if q.kind != sumQuestion || len(q.scores) != len(q.pools) || slices.Contains(q.scores, nil) ||
			slices.ContainsFunc(q.pools, func(p *Pool) bool { return !p.ignoresOrder() }) {
			return nil
		}
		tables = append(tables, q.scores...)
	}
	return tables
}

// ignoresOrder reports whether p is dice or cards just as they fell.
func (p *Pool) ignoresOrder() bool {
	p = p.unheld()
	if p.kind == unionKind {
		return !slices.ContainsFunc(p.parts, func(part *Pool) bool { return !part.ignoresOrder() })
	}
	return p.kind == diceKind || p.kind == dealKind
}

// mergeAlike joins the neighbouring faces that no table tells apart.
func (l *layout) mergeAlike(tables []*faceMap) {
	if tables == nil || len(l.faces) != len(l.members.Values) || slices.ContainsFunc(l.members.Values, value.Value.IsOpen) {
		return
	}
	areAlike := func(x, y face) bool {
		return !slices.ContainsFunc(tables, func(t *faceMap) bool {
			forX, hasX := t.lookup(x.value)
			forY, hasY := t.lookup(y.value)
			return hasX != hasY || forX != forY
		})
	}
	var merged []face
	for _, f := range l.faces {
		if last := len(merged) - 1; last >= 0 && areAlike(merged[last], f) {
			merged[last].members = append(merged[last].members, f.members...)
		} else {
			merged = append(merged, f)
		}
	}
	l.faces = merged
	l.placeMembers()
}
