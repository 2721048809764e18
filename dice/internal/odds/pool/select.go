package pool

import (
	"cmp"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Selection says which dice of a sorted pool remain.
type Selection struct {
	Drop   bool // the N dice go, and the others stay
	Lowest bool // they are counted from the low end
	N      int
}

// Select keeps or drops dice. Asking for more than there are means all.
func Select(b *budget.Budget, p *Pool, s Selection) *Pool {
	s.N = min(s.N, p.most)
	asked := s
	if size, known := p.Size(); known && s.Lowest {
		s = Selection{Drop: !s.Drop, N: size - s.N}
	}
	skip, take := 0, s.N
	if s.Drop {
		skip, take = s.N, unlimited
	}
	fewest, most := min(max(p.fewest-skip, 0), take), min(p.most-skip, take)
	if p.most == unlimited && s.Drop {
		most = unlimited
	}
	selected := &Pool{kind: ranksKind, skip: skip, n: most, fromLow: s.Lowest, fewest: fewest, most: most, zero: p.zero}
	switch {
	case most == p.most && skip == 0:
		return p
	case most == 0:
		return p.with(nil)
	case p.kind == fixedKind:
		return p.with(p.rolled.Items()[p.most-skip-most : p.most-skip])
	case p.kind == mappedKind && p.table.isIncreasing():
		return Map(b, Select(b, p.parts[0], s), p.table.of)
	case p.hasMappedParts() && p.IsSettled() && !p.IsOpen() && keepOrderTogether(b, p.parts):
		return shares(b, p, selected)
	case p.hasMappedParts() && !asked.Drop:
		// The parts will be listed, and none can give more dice than are kept.
		p = p.withParts(func(part *Pool) *Pool { return Select(b, part, asked) })
		return Select(b, unmapped(b, p), asked)
	}
	p = unmapped(b, p)
	if p.kind == ranksKind && p.fromLow == s.Lowest {
		selected.skip += p.skip
		p = p.parts[0]
	}
	selected.parts = []*Pool{p}
	if selected.directions() == 0 {
		selected.parts[0] = listed(b, p)
	}
	return selected
}

// Held dice cannot take on new faces, so their maps stay apart, even in a union. If all its maps keep the order of the
// faces beneath, also from one part to another, the union is in order but for ties at one such face. A selection can
// then be made on the dice beneath, and each part's share of it mapped afterwards.

// beneath returns a part's dice without its map, and that map.
func beneath(b *budget.Budget, part *Pool) (*Pool, *faceMap) {
	if part.kind == mappedKind {
		return part.parts[0], part.table
	}
	return part, tabulate(b, part, func(face value.Value) value.Value { return face })
}

func keepOrderTogether(b *budget.Budget, parts []*Pool) bool {
	var all [][2]value.Value // a face, and what it becomes
	for _, part := range parts {
		_, results := beneath(b, part)
		for i, result := range results.results {
			all = append(all, [2]value.Value{results.faces.Values[i], result})
		}
	}
	b.Charge(200 * len(all))
	slices.SortFunc(all, func(x, y [2]value.Value) int { return slices.CompareFunc(x[:], y[:], value.Order) })
	return slices.IsSortedFunc(all, func(x, y [2]value.Value) int { return value.Order(x[1], y[1]) })
}

// shares returns a selection from a union whose parts keepOrderTogether.
func shares(b *budget.Budget, union, selected *Pool) *Pool {
	common := *selected
	common.kind, common.fewest = shareKind, 0
	for _, part := range union.parts {
		dice, order := beneath(b, part)
		common.parts, common.orders = append(common.parts, dice), append(common.orders, order)
	}
	if common.directions() == 0 {
		selected.parts = []*Pool{listed(b, union)}
		return selected
	}
	joined := &Pool{kind: unionKind, fewest: selected.fewest, most: selected.most, zero: union.zero}
	for i, order := range common.orders {
		own := common
		own.share, own.zero = i, common.parts[i].zero
		joined.parts = append(joined.parts, Map(b, &own, order.of))
	}
	return joined
}

// ahead returns, for each face, the parts whose dice a selection comes to before those of p's share.
func (p *Pool) ahead(faces []face) [][]int {
	ahead := make([][]int, len(faces))
	for at, f := range faces {
		own := p.orders[p.share].at(f)
		for i, order := range p.orders {
			if first := cmp.Or(value.Order(order.at(f), own), i-p.share); i != p.share && first < 0 == p.fromLow {
				ahead[at] = append(ahead[at], i)
			}
		}
	}
	return ahead
}
