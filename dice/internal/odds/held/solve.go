package held

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// solver works out the distribution of one expression.
type solver struct {
	algebra // what is left of the expression as rolls become known
	world   *World
}

// solve returns the distribution of x given the facts of this run. Where a roll is too open to tell
// whether it meets them, its outcome is unknown, so every other weight is a lower bound.
func (w *World) solve(x Expr) *dist.Dist {
	if x.node == nil {
		return dist.Constant(x.value)
	}
	before := w.budget.Spent()
	s := solver{newAlgebra(w.budget, w.lastID), w}
	var facts []fact
	for _, q := range w.path {
		if q.isNews {
			facts = append(facts, q.fact)
		}
	}
	d := s.odds(x, facts)
	w.addOverhead(w.budget.Spent() - before)
	return d
}

// odds takes x apart as far as its parts are independent, since tables combine far faster than expressions.
func (s *solver) odds(x Expr, facts []fact) *dist.Dist {
	x = s.overOneDivisor(x)
	n := x.node
	if n == nil || n.op == failedOp {
		return dist.Constant(s.valueOf(x))
	}
	if n.leaf != nil {
		return s.eliminate(x, facts)
	}
	parts := s.independentParts(n.args, facts)
	open := slices.IndexFunc(n.args, func(arg Expr) bool { return arg.node != nil })
	switch {
	case n.op >= sumOp && n.op <= orOp && len(parts) > 1:
		return s.combineParts(n, parts, facts)
	case len(parts) == 1 && len(parts[0]) == 1:
		args := slices.Clone(n.args)
		return dist.Map(s.budget, s.odds(n.args[open], facts), func(v value.Value) value.Value {
			args[open] = Const(v)
			return s.valueOf(s.make(n.rule, args...))
		})
	case len(parts) == 2 && n.op == compareOp:
		return dist.Compare(s.budget, n.relation, s.odds(n.args[0], facts), s.odds(n.args[1], facts))
	case len(parts) == 2 && n.op == applyOp:
		first, second := s.odds(n.args[0], facts), s.odds(n.args[1], facts)
		if n.operator == times {
			return dist.Product(s.budget, first, second)
		}
		return dist.Combine(s.budget, first, second, n.operator.Apply)
	}
	return s.eliminate(x, facts)
}

// valueOf returns a constant's value, and raises a mistake that nothing has led away from.
func (s *solver) valueOf(x Expr) value.Value {
	if x.is(failedOp) {
		panic(x.node.fault)
	}
	return x.value
}

func (s *solver) combineParts(n *node, parts [][]Expr, facts []fact) *dist.Dist {
	var terms []dist.Term
	for _, arg := range n.args {
		if arg.node == nil {
			terms = append(terms, dist.Term{Dist: dist.Constant(arg.value), N: 1})
		}
	}
	for _, part := range parts {
		d := s.odds(s.make(n.rule, part...), facts)
		if last := len(terms) - 1; last >= 0 && terms[last].Dist == d && n.op == sumOp {
			terms[last].N++
		} else {
			terms = append(terms, dist.Term{Dist: d, N: 1})
		}
	}
	if n.op == sumOp {
		return dist.Sum(s.budget, terms...)
	}
	all := terms[0].Dist
	for _, next := range terms[1:] {
		switch n.op {
		case maxOp:
			all = dist.Max(s.budget, all, next.Dist)
		case minOp:
			all = dist.Min(s.budget, all, next.Dist)
		default:
			all = dist.Combine(s.budget, all, next.Dist, func(x, y value.Value) value.Value { return s.make(n.rule, Const(x), Const(y)).value })
		}
	}
	return all
}

// links joins the rolls that depend on each other, by union and find.
type links map[int]int

func (l links) root(roll int) int {
	for {
		parent, linked := l[roll]
		if !linked {
			return roll
		}
		if grandparent, linked := l[parent]; linked {
			l[roll] = grandparent
		}
		roll = parent
	}
}

func (l links) join(leaves ...*leaf) {
	for _, other := range leaves {
		for _, roll := range other.rolls {
			if from, to := l.root(roll), l.of(leaves[0]); from != to {
				l[from] = to
			}
		}
	}
}

func (l links) of(leaf *leaf) int { return l.root(leaf.rolls[0]) }

// linked joins the rolls of each expression, and of each fact.
func (s *solver) linked(exprs []Expr, facts []fact) links {
	l := links{}
	for _, x := range exprs {
		s.budget.Charge(50 * len(x.allLeaves()))
		l.join(x.allLeaves()...)
	}
	for _, f := range facts {
		s.budget.Charge(50 * len(f.condition.allLeaves()))
		l.join(f.condition.allLeaves()...)
	}
	return l
}

// independentParts groups the arguments that are not constants.
func (s *solver) independentParts(args []Expr, facts []fact) (parts [][]Expr) {
	l, places := s.linked(args, facts), map[int]int{}
	for _, arg := range args {
		if arg.is(failedOp) {
			return nil
		}
		if arg.node == nil {
			continue
		}
		root := l.of(arg.allLeaves()[0])
		if _, known := places[root]; !known {
			places[root] = len(parts)
			parts = append(parts, nil)
		}
		parts[places[root]] = append(parts[places[root]], arg)
	}
	return parts
}

// relevant returns the facts that bear on x.
func (s *solver) relevant(x Expr, facts []fact) []fact {
	l := s.linked([]Expr{x}, facts)
	root := l.of(x.allLeaves()[0])
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool {
		leaves := f.condition.allLeaves()
		return len(leaves) == 0 || l.of(leaves[0]) != root
	})
}
