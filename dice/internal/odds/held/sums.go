package held

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// joinSums makes one leaf of the terms of a sum that are whole sums over the same rolls, since a walk carries
// one sum far more cheaply than several. Leaves that are also read elsewhere stay as they are.
func (s *solver) joinSums(x Expr, conditions []Expr) Expr {
	if countSums(x.allLeaves()) < 2 {
		return x
	}
	j := joiner{solver: s, uses: map[*node]int{}, done: map[*node]Expr{}}
	for _, root := range append(slices.Clip(conditions), x) {
		j.count(root)
	}
	return j.join(x)
}

type joiner struct {
	*solver
	uses map[*node]int
	done map[*node]Expr
}

func (j *joiner) count(x Expr) {
	if x.node == nil {
		return
	}
	j.uses[x.node]++
	if j.uses[x.node] == 1 {
		for _, arg := range x.node.args {
			j.count(arg)
		}
	}
}

func (j *joiner) join(x Expr) Expr {
	n := x.node
	if n == nil || len(n.args) == 0 {
		return x
	}
	if _, known := j.done[n]; !known {
		args := make([]Expr, len(n.args))
		for i, arg := range n.args {
			args[i] = j.join(arg)
		}
		if n.op == sumOp {
			args = j.joinTerms(args)
		}
		j.done[n] = j.make(n.rule, args...)
	}
	return j.done[n]
}

// multiple returns the leaf and the factor of a term that can be joined.
func (j *joiner) multiple(term Expr) (*leaf, int64, bool) {
	factor := int64(1)
	if term.is(scaleOp) && j.uses[term.node] <= 1 {
		factor, _ = term.node.args[1].value.Int64()
		term = term.node.args[0]
	}
	if !term.is(leafOp) || !term.node.leaf.isWhole || j.uses[term.node] > 1 || !term.node.leaf.query.IsSettled() {
		return nil, 0, false
	}
	return term.node.leaf, factor, true
}

func (j *joiner) joinTerms(terms []Expr) (joined []Expr) {
	l := links{}
	for _, term := range terms {
		if leaf, _, ok := j.multiple(term); ok {
			l.join(leaf)
		}
	}
	var roots []int
	byRoot := map[int][]Expr{}
	for _, term := range terms {
		leaf, _, ok := j.multiple(term)
		if !ok {
			joined = append(joined, term)
			continue
		}
		if byRoot[l.of(leaf)] == nil {
			roots = append(roots, l.of(leaf))
		}
		byRoot[l.of(leaf)] = append(byRoot[l.of(leaf)], term)
	}
	for _, root := range roots {
		joined = append(joined, j.asOne(byRoot[root])...)
	}
	return joined
}

func (j *joiner) asOne(terms []Expr) []Expr {
	if len(terms) == 1 {
		return terms
	}
	queries, factors := make([]pool.Query, len(terms)), make([]int64, len(terms))
	for i, term := range terms {
		var l *leaf
		l, factors[i], _ = j.multiple(term)
		queries[i] = l.query
	}
	q, isWhole := pool.JoinSums(queries, factors)
	if !isWhole {
		return terms
	}
	return []Expr{j.askAnew(q, j.world.cache.keys.Of(q))}
}

// overOneDivisor makes one quotient of a sum of several by whole constants, since whole numbers add up far faster than fractions.
func (s *solver) overOneDivisor(x Expr) Expr {
	divisorOf := func(term Expr) int64 {
		if term.IsApplied(Quotient) && term.node.args[1].node == nil {
			if c := term.node.args[1].bounds().least; c >= 1 && c < 1<<20 {
				return int64(c)
			}
		}
		return 0
	}
	if !x.is(sumOp) || x.IsOpen() {
		return x
	}
	common := int64(1)
	for _, term := range x.node.args {
		divisor := divisorOf(term)
		if divisor == 0 || common >= 1<<20 {
			return x
		}
		common *= big.NewRat(common, divisor).Denom().Int64()
	}
	terms := make([]Expr, len(x.node.args))
	for i, term := range x.node.args {
		terms[i] = s.make(rule{op: scaleOp}, term.node.args[0], Const(value.Int(common/divisorOf(term))))
	}
	return s.make(rule{op: applyOp, operator: Quotient}, s.make(rule{op: sumOp}, terms...), Const(value.Int(common)))
}
