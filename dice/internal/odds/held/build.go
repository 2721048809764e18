package held

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// The operations on expressions. Each use of an expression rolls its own dice afresh, so it goes through Use first.

// Use returns x with new dice in place of any that are its own.
func (w *World) Use(x Expr) Expr { return w.copyPrivate(x, true) }

// Fix returns x with its own dice held too.
func (w *World) Fix(x Expr) Expr { return w.copyPrivate(x, false) }

func (w *World) copyPrivate(x Expr, private bool) Expr {
	if !x.Varies() {
		return x
	}
	return w.replaceLeaves(x, func(l *leaf) Expr {
		if !l.private {
			return Expr{node: l.node}
		}
		return w.newLeaf(l.origin, private, *l.node)
	})
}

// Roll returns a roll of a table.
func (w *World) Roll(d *dist.Dist) Expr {
	if v, ok := d.Fixed(); ok {
		return Const(v)
	}
	model := node{shape: shapeOf(d.First()), interval: anything, open: len(d.Open()) > 0}
	if !d.IsNumeric() || d.HasTruths() && !d.IsYesNo() {
		model.shape = Other
	} else if !model.open {
		model.interval = interval{Const(d.First()).bounds().least, Const(d.Last()).bounds().most}
	}
	return w.newLeaf(&origin{table: d}, true, model)
}

// Ask returns the answer to a query that has been posed to this world.
func (w *World) Ask(q pool.Query) Expr {
	key := w.cache.keys.Of(q)
	w.budget.Charge(300 + 10*len(key))
	asked, known := w.asked[key]
	if !known {
		asked = w.askAnew(q, key)
		w.asked[key] = asked
	}
	return w.Use(asked)
}

func (a *algebra) askAnew(q pool.Query, key string) Expr {
	least, most, isNumber := q.Range()
	model := node{shape: Other, interval: between(least, most), open: q.IsOpen()}
	if model.least == model.most {
		return Const(value.Int(int64(least)))
	}
	if isNumber {
		model.shape = Number
	}
	return a.newLeaf(&origin{query: q, key: key, sources: q.Sources(), isWhole: q.CanBeFollowed()}, !q.IsSettled(), model)
}

// Sum adds numbers.
func (w *World) Sum(terms ...Expr) Expr { return w.make(rule{op: sumOp}, terms...) }

// Extreme returns the greatest of some numbers, or the least.
func (w *World) Extreme(lesser bool, numbers ...Expr) Expr {
	if lesser {
		return w.make(rule{op: minOp}, numbers...)
	}
	return w.make(rule{op: maxOp}, numbers...)
}

var times = &Operator{Name: "*", Apply: value.Mul}

// Quotient divides exactly.
var Quotient = &Operator{Name: "/", Apply: value.Div}

// Multiply returns the product of two numbers.
func (w *World) Multiply(x, y Expr) Expr {
	if x.node == nil {
		x, y = y, x
	}
	factor := y.bounds()
	switch {
	case y.node != nil || factor == anything || factor.least == 0:
		return w.Apply(times, x, y)
	case factor.least == 1:
		return w.Sum(x)
	case !x.is(sumOp):
		return w.make(rule{op: scaleOp}, x, y)
	}
	// Within one sum, the multiples of all parts of a roll can be added up together.
	terms := make([]Expr, len(x.node.args))
	for i, term := range x.node.args {
		terms[i] = w.make(rule{op: scaleOp}, term, y)
	}
	return w.Sum(terms...)
}

// Apply returns a function of one value or two.
func (w *World) Apply(operator *Operator, args ...Expr) Expr {
	return w.make(rule{op: applyOp, operator: operator}, args...)
}

// Compare returns whether x stands in that relation to y.
func (w *World) Compare(r value.Relation, x, y Expr) Expr {
	return w.make(rule{op: compareOp, relation: r}, x, y)
}

// Connect returns x and y, or x or y.
func (w *World) Connect(or bool, x, y Expr) Expr {
	if or {
		return w.make(rule{op: orOp}, x, y)
	}
	return w.make(rule{op: andOp}, x, y)
}

// Not negates a yes/no value.
func (w *World) Not(x Expr) Expr { return w.make(rule{op: notOp}, x) }

// If returns one of two values, by a yes/no condition.
func (w *World) If(condition, then, otherwise Expr) Expr {
	return w.make(rule{op: ifOp}, condition, then, otherwise)
}

// List returns a list of one element or more.
func (w *World) List(items []Expr) Expr { return w.make(rule{op: listOp}, items...) }

// Pick returns one of some values by chance, each as often as its weight says.
func (w *World) Pick(weights []*big.Int, branches []Expr) Expr {
	places := dist.NewBuilder(w.budget)
	for i, weight := range weights {
		places.Add(value.Int(int64(i)), weight)
	}
	choice := w.Roll(places.Dist())
	if choice.node != nil {
		choice.node.leaf.isChoice = true
	}
	return w.make(rule{op: pickOp}, append([]Expr{choice}, branches...)...)
}
