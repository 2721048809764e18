package held

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Expr is a constant, or a value that depends on held rolls. The zero Expr is the constant 0.
type Expr struct {
	node  *node
	value value.Value
}

// Const returns a constant.
func Const(v value.Value) Expr { return Expr{value: v} }

// Shape is what is sure of all values of an expression.
type Shape uint8

const (
	Number Shape = iota // but never true or false
	YesNo
	Other
)

// Shape returns what is sure of x's values.
func (x Expr) Shape() Shape {
	if x.node != nil {
		return x.node.shape
	}
	return shapeOf(x.value)
}

func shapeOf(v value.Value) Shape {
	switch {
	case v.Kind() == value.BoolKind || v.Kind() == value.OpenKind && v.Span().Shape == value.YesNo:
		return YesNo
	case v.IsNumber():
		return Number
	}
	return Other
}

// Varies reports whether x rolls dice of its own, besides those that are held.
func (x Expr) Varies() bool { return x.node != nil && x.node.private }

// IsOpen reports whether x may depend on how deep unbounded dice were followed.
func (x Expr) IsOpen() bool {
	if x.node != nil {
		return x.node.open
	}
	return x.value.IsOpen()
}

// Bound returns a whole number that x never passes on one side, value.Less or value.Greater, if one is known.
func (x Expr) Bound(side value.Relation) (value.Value, bool) {
	end := x.bounds().least
	if side == value.Greater {
		end = x.bounds().most
	}
	if math.IsInf(end, 0) {
		return value.Value{}, false
	}
	return value.Int(int64(end)), true
}

// IsApplied reports whether x is a call of that operator.
func (x Expr) IsApplied(operator *Operator) bool { return x.is(applyOp) && x.node.operator == operator }

type operation uint8

const (
	leafOp operation = iota
	sumOp            // of any number of arguments, like the next four
	maxOp
	minOp
	andOp
	orOp
	scaleOp   // a number times a whole constant
	compareOp // by relation
	notOp
	applyOp // of operator
	listOp
	ifOp      // a condition and two branches
	pickOp    // a place, and the branches that it chooses from
	givenOp   // a condition, and what comes of the rolls that meet it
	failedOp  // a mistake, which counts only if no condition leads away from it
	excludeOp // a roll that does not meet the condition of a givenOp
)

// Operator is a function on one value or two that the algebra knows nothing more about.
type Operator struct {
	Name  string // the same for equal functions
	Shape Shape  // of what it returns
	Apply func(x, y value.Value) value.Value
}

// rule is all of a node but its arguments.
type rule struct {
	op       operation
	relation value.Relation
	operator *Operator
}

// node is an operation that has not been carried out. Nodes never change, and equal ones are one, so == compares them.
type node struct {
	rule
	args  []Expr
	leaf  *leaf
	fault *fault.Fault

	id            int
	shape         Shape
	private, open bool
	interval
	size   int    // of its tree, up to sharedSize
	mask   uint64 // has the bit of each of its leaves
	leaves []*leaf
}

// leaf is the answer to a query, or else a roll of one table.
type leaf struct {
	*origin
	node *node
	// private is set if it rolls dice that are not held. Then each use of its expression gets a new leaf.
	private bool
	// rolls name what it depends on: its sources, and itself if it has dice of its own. Leaves that share none are independent.
	rolls []int
}

// origin is what the copies of a leaf have in common.
type origin struct {
	table    *dist.Dist
	query    pool.Query
	key      string
	sources  []*pool.Source
	isChoice bool // it picks among the branches of a mixture
	isWhole  bool // the query is a sum that can be followed
}

func (l *leaf) bit() uint64 { return 1 << (l.node.id % 64) }

// allLeaves returns the leaves beneath x, by id.
func (x Expr) allLeaves() []*leaf {
	n := x.node
	switch {
	case n == nil:
		return nil
	case n.leaves != nil:
	case n.leaf != nil:
		n.leaves = []*leaf{n.leaf}
	default:
		for _, arg := range n.args {
			n.leaves = append(n.leaves, arg.allLeaves()...)
		}
		n.leaves = distinct(n.leaves)
	}
	return n.leaves
}

func distinct(leaves []*leaf) []*leaf {
	slices.SortFunc(leaves, func(a, b *leaf) int { return a.node.id - b.node.id })
	return slices.Compact(leaves)
}

func (x Expr) is(op operation) bool { return x.node != nil && x.node.op == op }
