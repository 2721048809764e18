package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// aligned returns the pools with their faces aligned with each other's.
func aligned(b *budget.Budget, pools []*Pool) []*Pool {
	if len(pools) < 2 || !slices.ContainsFunc(pools, (*Pool).mayNeedAligning) {
		return pools
	}
	var faces value.Index
	for _, p := range pools {
		for _, face := range Faces(b, p) {
			faces.Of(face)
		}
		if p.zero.Kind() == value.RecordKind { // even no dice have their fields
			faces.Of(p.zero)
		}
	}
	changed := &faceMap{faces: &faces, results: slices.Clone(faces.Values)}
	value.NeedOneScale(changed.results)
	value.Align(b, changed.results)
	pools = slices.Clone(pools)
	for i, p := range pools {
		if slices.ContainsFunc(Faces(b, p), func(face value.Value) bool { return !face.Identical(changed.of(face)) }) {
			pools[i] = Map(b, p, changed.of)
		}
		if p.zero.Kind() == value.RecordKind && p.most == 0 {
			pools[i] = p.WithZero(changed.of(p.zero).Zero())
		}
	}
	return pools
}

// mayNeedAligning looks at few faces: those of one die are aligned already, and ranks and records sort last.
func (p *Pool) mayNeedAligning() bool {
	return p.zero.NeedsAligning() || p.rolled.NeedsAligning() || p.die != nil && p.die.Last().NeedsAligning() || p.kind == heldKind && p.unheld().mayNeedAligning() ||
		p.table != nil && slices.ContainsFunc(p.table.results, value.Value.NeedsAligning) || slices.ContainsFunc(p.parts, (*Pool).mayNeedAligning)
}
