package held

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// interval bounds a number by whole numbers that a float holds exactly, or by infinities.
type interval struct{ least, most float64 }

var (
	anything = interval{math.Inf(-1), math.Inf(1)}
	yesOrNo  = interval{0, 1}
)

const largestBound = 1 << 52

// between widens bounds that may have been rounded.
func between(least, most float64) interval {
	if !(math.Abs(least) < largestBound) {
		least = anything.least
	}
	if !(math.Abs(most) < largestBound) {
		most = anything.most
	}
	return interval{least, most}
}

func (x Expr) bounds() interval {
	if x.node != nil {
		return x.node.interval
	}
	if n, small := x.value.Int64(); small {
		return between(float64(n), float64(n))
	}
	return anything
}

func (i interval) hull(j interval) interval {
	return interval{min(i.least, j.least), max(i.most, j.most)}
}

// orders returns the ways in which a number within i can stand to one within j.
func (i interval) orders(j interval) (possible value.Relation) {
	if i.least < j.most {
		possible |= value.Less
	}
	if i.most > j.least {
		possible |= value.Greater
	}
	if i.least <= j.most && j.least <= i.most {
		possible |= value.Equal
	}
	return possible
}

// describe works out the shape and the bounds of an operation from those of its arguments.
func (r rule) describe(args []Expr) (Shape, interval) {
	switch r.op {
	case sumOp, maxOp, minOp:
		all := args[0].bounds()
		for _, arg := range args[1:] {
			switch next := arg.bounds(); r.op {
			case sumOp:
				all = between(all.least+next.least, all.most+next.most)
			case maxOp:
				all = interval{max(all.least, next.least), max(all.most, next.most)}
			default:
				all = interval{min(all.least, next.least), min(all.most, next.most)}
			}
		}
		return Number, all
	case scaleOp:
		own, factor := args[0].bounds(), args[1].bounds().least
		if factor < 0 {
			own.least, own.most = own.most, own.least
		}
		return Number, between(own.least*factor, own.most*factor)
	case andOp, orOp, compareOp, notOp:
		return YesNo, yesOrNo
	case applyOp:
		return r.operator.Shape, anything
	case ifOp, pickOp:
		shape, all := args[1].Shape(), args[1].bounds()
		for _, arg := range args[2:] {
			if arg.Shape() != shape {
				shape = Other
			}
			all = all.hull(arg.bounds())
		}
		return shape, all
	}
	return Other, anything
}
