package held

import (
	"encoding/binary"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// algebra makes expressions, each in its simplest form. That is what merges states: once some rolls are known,
// two histories are alike exactly if the same expression is left.
type algebra struct {
	budget *budget.Budget
	lastID *int
	nodes  map[string]*node
	key    []byte
	stack  []Expr // the arguments of the nodes that are being rewritten
	flat   []Expr
}

func newAlgebra(b *budget.Budget, lastID *int) algebra {
	return algebra{budget: b, lastID: lastID, nodes: map[string]*node{}}
}

func (a *algebra) newID() int {
	*a.lastID++
	return *a.lastID
}

var no, yes = Const(value.Bool(false)), Const(value.Bool(true))

// make returns an operation on some arguments. It does not keep their slice.
func (a *algebra) make(r rule, args ...Expr) Expr {
	a.budget.Charge(20 + 10*len(args))
	switch r.op {
	case ifOp, pickOp, givenOp:
		return a.branch(r, args)
	case andOp, orOp:
		return a.connect(r, args)
	}
	constant := true
	for _, arg := range args {
		if arg.is(failedOp) {
			return arg
		}
		constant = constant && arg.node == nil
	}
	switch {
	case r.op == sumOp || r.op == maxOp || r.op == minOp:
		return a.gather(r, args)
	case constant:
		return a.evaluate(r, args)
	case r.op == compareOp && args[0].Shape() != Other && args[1].Shape() != Other:
		if possible := args[0].bounds().orders(args[1].bounds()); possible&r.relation == 0 || possible&r.relation == possible {
			return Const(value.Bool(possible&r.relation != 0))
		}
	}
	return a.intern(r, args)
}

// evaluate carries out an operation on constants.
func (a *algebra) evaluate(r rule, args []Expr) (result Expr) {
	x, y := args[0].value, args[len(args)-1].value
	switch {
	case r.op == notOp:
		return Const(value.Not(x))
	case r.op == scaleOp && x.Kind() <= value.BoolKind:
		return Const(value.Mul(x, y))
	case r.op == compareOp && x.IsExact() && y.IsExact():
		return Const(value.Compare(r.relation, x, y))
	case r.op == listOp:
		items := make([]value.Value, len(args))
		for i, arg := range args {
			items[i] = arg.value
		}
		return Const(value.List(items))
	}
	a.budget.Charge(x.Cost() + y.Cost())
	stopped := fault.Catch(func() {
		switch r.op {
		case scaleOp:
			result = Const(value.Mul(x, y))
		case compareOp:
			result = Const(value.Compare(r.relation, x, y))
		default:
			result = Const(r.operator.Apply(x, y))
		}
	})
	if stopped == nil {
		return result
	}
	if stopped.Kind != fault.Mistake {
		panic(stopped)
	}
	return Expr{node: &node{rule: rule{op: failedOp}, fault: stopped, id: a.newID(), shape: Other, interval: anything}}
}

// gather makes a sum, a max or a min, whose arguments can be taken in any order and grouping.
func (a *algebra) gather(r rule, args []Expr) Expr {
	combine := value.Add
	if r.op == maxOp {
		combine = value.Max
	} else if r.op == minOp {
		combine = value.Min
	}
	var constant Expr
	rest, hasConstant := append(a.flat[:0], Expr{}), false
	for i := range args {
		parts := args[i : i+1]
		if args[i].is(r.op) {
			parts = args[i].node.args
		}
		for _, part := range parts {
			switch {
			case part.node != nil:
				rest = append(rest, part)
			case hasConstant:
				constant.value = combine(constant.value, part.value)
			default:
				constant.value, hasConstant = part.value.AsNumber(), true
			}
		}
	}
	a.flat = rest
	a.budget.Charge(10*len(rest) + constant.value.Cost())
	if r.op != sumOp && hasConstant {
		rest = rest[:1+len(undominated(r.op, constant, rest[1:]))]
	}
	if len(rest) == 1 {
		return constant
	}
	slices.SortFunc(rest[1:], func(x, y Expr) int { return x.node.id - y.node.id })
	rest[0] = constant
	if !hasConstant || r.op == sumOp && constant == (Expr{}) {
		rest = rest[1:]
	}
	if len(rest) == 1 && rest[0].Shape() == Number {
		return rest[0]
	}
	return a.intern(r, rest)
}

// undominated moves to the front, and returns, the arguments of a max or min that could pass a constant.
func undominated(op operation, constant Expr, args []Expr) []Expr {
	passes, bound := value.Greater, constant.bounds()
	if op == minOp {
		passes = value.Less
	}
	return slices.DeleteFunc(args, func(x Expr) bool { return x.bounds().orders(bound)&passes == 0 })
}

// connect makes an and or an or. Its arguments keep their order, since an earlier one may guard a later.
func (a *algebra) connect(r rule, args []Expr) Expr {
	decisive, idle := no, yes
	if r.op == orOp {
		decisive, idle = yes, no
	}
	var doubt value.Doubt
	rest, undecided := a.flat[:0], false
	for _, arg := range args {
		switch {
		case arg == decisive || arg.is(failedOp) && len(rest) == 0:
			return arg
		case arg.is(r.op):
			rest = append(rest, arg.node.args...)
		case arg.node != nil:
			rest = append(rest, arg)
		case arg != idle:
			doubt, undecided = doubt.And(arg.value.Doubt()), true
		}
	}
	if undecided {
		rest = append(rest, Const(value.Undecided(doubt)))
	}
	a.flat = rest
	switch len(rest) {
	case 0:
		return idle
	case 1:
		return rest[0]
	}
	return a.intern(r, rest)
}

// branch makes an operation whose first argument decides which other one counts.
func (a *algebra) branch(r rule, args []Expr) Expr {
	switch choice := args[0]; {
	case choice.is(failedOp):
		return choice
	case choice.node != nil && r.op == ifOp && args[1] == args[2]:
		return args[1]
	case choice.node != nil:
		return a.intern(r, args)
	case choice.value.IsOpen():
		return Const(value.Unknown(choice.value.Doubt()))
	case r.op == givenOp && choice == no:
		return a.intern(rule{op: excludeOp}, nil)
	}
	return args[r.chosen(args[0].value)]
}

// chosen returns the place of the argument that a settled choice selects.
func (r rule) chosen(choice value.Value) int {
	n, _ := choice.Int64()
	if r.op == pickOp {
		return 1 + int(n)
	}
	return 2 - int(n)
}

// sharedSize is the size of tree from which a node is worth rewriting once for all its uses.
const sharedSize = 4

func (a *algebra) intern(r rule, args []Expr) Expr {
	key := append(a.key[:0], byte(r.op), byte(r.relation))
	if r.operator != nil {
		key = append(append(key, r.operator.Name...), 0)
	}
	for _, arg := range args {
		if arg.node != nil {
			key = binary.AppendUvarint(append(key, 0xff), uint64(arg.node.id))
		} else {
			key = arg.value.AppendKey(key)
		}
	}
	a.key = key
	a.budget.Charge(40 + 2*len(key))
	if known := a.nodes[string(key)]; known != nil {
		return Expr{node: known}
	}
	a.budget.Charge(300)
	n := &node{rule: r, args: slices.Clone(args), id: a.newID(), size: 1}
	n.shape, n.interval = r.describe(args)
	for _, arg := range args {
		n.open = n.open || arg.IsOpen()
		if arg.node != nil {
			n.private = n.private || arg.node.private
			n.mask |= arg.node.mask
			n.size = min(n.size+arg.node.size, sharedSize)
		}
	}
	a.nodes[string(key)] = n
	return Expr{node: n}
}

// newLeaf returns a leaf that is no other, with the shape and bounds of a model.
func (a *algebra) newLeaf(o *origin, private bool, model node) Expr {
	n := &node{id: a.newID(), shape: model.shape, interval: model.interval, open: model.open, private: private}
	n.leaf = &leaf{origin: o, node: n, private: private}
	n.mask = n.leaf.bit()
	for _, source := range o.sources {
		n.leaf.rolls = append(n.leaf.rolls, -source.ID)
	}
	if o.table != nil || !o.query.IsSettled() {
		n.leaf.rolls = append(n.leaf.rolls, n.id)
	}
	return Expr{node: n}
}
