package held

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Where the parts of an expression share rolls, it is solved one group of rolls at a time. Each outcome of the group is
// put into each expression that is left, and equal expressions add their weights. So the work grows with the number of
// different things that are left to compute, and not with the number of rolls.

// group is leaves that depend on each other, and on no others.
type group struct {
	leaves []*leaf
	pins   []fact
}

// remains is the expressions that are left, each with its weight.
type remains struct {
	exprs     []Expr
	weights   []big.Int
	places    map[*node]int
	constants *dist.Builder // the values of those that need no more rolls; nil until there is one
	counted   bool
}

// outcomes is a distribution of what some leaves come to together.
type outcomes struct {
	rows    []row
	total   *big.Int // of all rows, also those that a pin has ruled out
	counted bool
}

type row struct {
	values []value.Value // by leaf
	weight *big.Int
}

func (s *solver) eliminate(x Expr, facts []fact) *dist.Dist {
	facts = s.relevant(x, facts)
	var pins []fact
	var conditions []Expr
	for _, f := range facts {
		if f.pinned != nil {
			pins = append(pins, f)
		} else {
			conditions = append(conditions, f.condition)
		}
	}
	if x = s.joinSums(x, conditions); len(facts) == 0 {
		x = s.joinMargins(x)
	}
	if x.node == nil {
		return dist.Constant(x.value)
	}
	if x.is(leafOp) && len(facts) == 0 {
		return s.world.together([]*leaf{x.node.leaf})
	}
	left := &remains{counted: len(facts) == 0}
	s.add(left, s.make(rule{op: givenOp}, s.make(rule{op: andOp}, conditions...), x), one, one)
	groups := s.groups(x, conditions, pins)
	for _, g := range groups {
		left = s.takeGroup(left, g)
	}
	return left.constants.Dist().WithCounted(left.counted)
}

var one = big.NewInt(1)

// add gives an expression the further weight x·y.
func (s *solver) add(to *remains, left Expr, x, y *big.Int) {
	switch {
	case left.is(excludeOp):
	case left.node == nil || left.is(failedOp):
		if to.constants == nil {
			to.constants = dist.NewBuilder(s.budget)
		}
		to.constants.AddMul(s.valueOf(left), x, y)
	default:
		place, known := to.places[left.node]
		if !known {
			if to.places == nil {
				to.places = map[*node]int{}
			}
			place = len(to.exprs)
			to.places[left.node] = place
			to.exprs, to.weights = append(to.exprs, left), append(to.weights, big.Int{})
		}
		s.budget.Charge(30 + poly.MulCost(x, y))
		poly.AddMul(&to.weights[place], x, y)
	}
}

// groups parts the leaves of x and its conditions, in the order in which they are best taken: first the choices among
// branches, which leave fewer leaves, then those that are followed face by face, while few expressions are left.
func (s *solver) groups(x Expr, conditions []Expr, pins []fact) []*group {
	leaves := slices.Clone(x.allLeaves())
	for _, condition := range conditions {
		leaves = append(leaves, condition.allLeaves()...)
	}
	l := links{}
	for _, pin := range pins {
		l.join(pin.pinned)
	}
	for _, leaf := range leaves {
		l.join(leaf)
	}
	var groups []*group
	byRoot := map[int]*group{}
	for _, leaf := range distinct(leaves) {
		if byRoot[l.of(leaf)] == nil {
			byRoot[l.of(leaf)] = &group{}
			groups = append(groups, byRoot[l.of(leaf)])
		}
		byRoot[l.of(leaf)].leaves = append(byRoot[l.of(leaf)].leaves, leaf)
	}
	for _, pin := range pins {
		if g := byRoot[l.of(pin.pinned)]; g != nil {
			g.pins = append(g.pins, pin)
		}
	}
	groups = joinFollowed(groups)
	turn := func(g *group) int {
		if g.leaves[0].isChoice {
			return 0
		}
		if isWorthFollowing(g.leaves) {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return turn(a) - turn(b) })
	return groups
}

// batch is the expressions that read the same leaves of a group, and the outcomes of those.
type batch struct {
	leaves []*leaf
	places []int // in the remains
	outcomes
	followed []*remains // in place of rows: what is left of each expression
}

// takeGroup puts each outcome of a group into each expression.
func (s *solver) takeGroup(before *remains, g *group) *remains {
	batches := s.batches(before, g)
	// The batches have different totals, and a pin may rule out a share of each, which must be the same share.
	whole := &batch{}
	if before.constants != nil {
		batches = append(batches, whole)
	}
	common := one
	for _, b := range batches {
		s.findOutcomes(b, before, g)
		if common == one {
			common = b.total
		} else if common.Cmp(b.total) != 0 {
			missing, _ := poly.Cofactors(common, b.total)
			common = new(big.Int).Mul(common, missing)
		}
	}
	after := &remains{counted: before.counted}
	for _, b := range batches {
		scale := new(big.Int).Quo(common, b.total)
		after.counted = after.counted && b.counted && (len(b.leaves) == 0 || scale.Cmp(one) == 0)
		if b == whole {
			s.carryConstants(before, after, b, scale)
		} else {
			s.putIn(before, after, b, scale)
		}
	}
	return after
}

func (s *solver) batches(left *remains, g *group) (batches []*batch) {
	byKey, inGroup := map[string]*batch{}, map[*leaf]bool{}
	for _, l := range g.leaves {
		inGroup[l] = true
	}
	var key []byte
	var own []*leaf
	for place, x := range left.exprs {
		key, own = key[:0], own[:0]
		s.budget.Charge(100 + 20*len(x.allLeaves()))
		for _, l := range x.allLeaves() {
			if inGroup[l] {
				key, own = binary.AppendUvarint(key, uint64(l.node.id)), append(own, l)
			}
		}
		if byKey[string(key)] == nil {
			byKey[string(key)] = &batch{leaves: slices.Clone(own)}
			batches = append(batches, byKey[string(key)])
		}
		byKey[string(key)].places = append(byKey[string(key)].places, place)
	}
	return batches
}

func (s *solver) findOutcomes(b *batch, left *remains, g *group) {
	const mostWalks = 8
	if !isWorthFollowing(b.leaves) || len(b.places) > mostWalks {
		b.outcomes = s.world.outcomes(b.leaves, g.pins)
		return
	}
	for _, place := range b.places {
		var followed *remains
		followed, b.total = s.follow(left.exprs[place], b.leaves, g.pins)
		b.followed, b.counted = append(b.followed, followed), followed.counted
	}
}

func (s *solver) carryConstants(before, after *remains, b *batch, scale *big.Int) {
	weight := new(big.Int)
	for _, r := range b.rows {
		weight.Add(weight, r.weight)
	}
	s.addConstants(after, before.constants, weight.Mul(weight, scale))
}

func (s *solver) addConstants(to *remains, constants *dist.Builder, scale *big.Int) {
	if to.constants == nil {
		to.constants = dist.NewBuilder(s.budget)
	}
	to.constants.AddAll(constants.Dist(), scale)
}

func (s *solver) putIn(before, after *remains, b *batch, scale *big.Int) {
	for i, place := range b.places {
		weight := &before.weights[place]
		weight.Mul(weight, scale)
		if b.followed == nil {
			continue
		}
		for j, x := range b.followed[i].exprs {
			s.add(after, x, weight, &b.followed[i].weights[j])
		}
		if constants := b.followed[i].constants; constants != nil {
			s.addConstants(after, constants, weight)
		}
	}
	pairs := float64(len(b.rows)) * float64(len(b.places))
	s.budget.Listing(pairs, "combinations of the rolls that it fixes", 200*pairs, 0,
		"fix fewer rolls at once, or smaller ones: combine those that are used only together,\nas in let total = 9d6 + 9d8, or let p = pool(5d6, 5d8)")
	var values []value.Value
	r := rewriter{algebra: &s.algebra, mask: maskOf(b.leaves), replace: func(l *leaf) Expr {
		if at := slices.Index(b.leaves, l); at >= 0 {
			return Const(values[at])
		}
		return Expr{node: l.node}
	}}
	for _, row := range b.rows {
		values = row.values
		clear(r.done)
		for _, place := range b.places {
			s.add(after, r.rewrite(before.exprs[place]), &before.weights[place], row.weight)
		}
	}
}
