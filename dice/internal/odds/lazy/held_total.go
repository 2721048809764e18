package lazy

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// heldTotal is a number, or true or false, that depends on what a let is holding.
type heldTotal struct {
	world *held.World
	expr  held.Expr
}

// fromExpr returns an expression as a result. Only numbers and truths stay symbolic.
func fromExpr(w *held.World, x held.Expr) Result {
	if v, ok := w.Known(x); ok {
		return Fixed(v)
	}
	if x.Shape() == held.Other {
		return FromTable(w.OwnOdds(x))
	}
	return Of(&heldTotal{w, x})
}

func (h *heldTotal) Describe() string {
	if h.expr.Varies() {
		return "a total"
	}
	return h.world.Force(h.expr).Describe()
}

func (h *heldTotal) Traits() Traits {
	traits := Held
	if h.expr.Varies() {
		traits |= Varies
	}
	if h.expr.IsOpen() {
		traits |= Open
	}
	return traits
}

func (h *heldTotal) Total(*budget.Budget) Result        { return Of(h) }
func (h *heldTotal) Outcomes(*budget.Budget) *dist.Dist { return h.world.OwnOdds(h.expr) }

// IsHeldYesNo reports whether r depends on what is held, and is known to be true or false without asking.
func (r Result) IsHeldYesNo() bool {
	h, ok := r.form.(*heldTotal)
	return ok && h.expr.Shape() == held.YesNo
}

// IsHeldNumber reports whether r is a number that depends on what is held, and on no dice of its own.
func (r Result) IsHeldNumber() bool {
	h, ok := r.form.(*heldTotal)
	return ok && h.expr.Shape() == held.Number && !h.expr.Varies()
}

// Lifted returns a mixture of held totals as one, and anything else as it is.
func (r Result) Lifted(b *budget.Budget) Result {
	if lifted, ok := symbolic(b, func(_ *held.World, x []held.Expr) held.Expr { return x[0] }, r); ok {
		return lifted
	}
	return r
}

// mostBranches is the most parts of a mixture that become one expression.
const mostBranches = 256

// innermostWorld returns nil unless one of the totals is held, or a mixture of such.
func innermostWorld(totals ...Result) (w *held.World) {
	consider := func(other *held.World) {
		if other != nil && (w == nil || other.Depth() > w.Depth()) {
			w = other
		}
	}
	for _, r := range totals {
		switch f := r.form.(type) {
		case *heldTotal:
			consider(f.world)
		case *mixture:
			if f.traits&(Held|Plural|Unrolled) == Held && len(f.parts) <= mostBranches {
				for _, p := range f.parts {
					consider(innermostWorld(p.result))
				}
			}
		}
	}
	return w
}

// lift returns one use of a total as an expression of w. It fails for what is better handled as a value or a table.
func lift(b *budget.Budget, w *held.World, r Result) (held.Expr, bool) {
	switch f := r.form.(type) {
	case nil:
		return held.Const(r.value), r.value.IsNumber() && !r.value.IsOpen()
	case *heldTotal:
		if f.world == w {
			return w.Use(f.expr), true
		}
	case *mixture:
		if innermostWorld(r) == w {
			return liftMixture(b, w, f)
		}
	}
	if r.Has(Plural | Callable | Unrolled) {
		return held.Expr{}, false
	}
	d := r.Table(b)
	if v, ok := d.Fixed(); ok {
		return lift(b, w, Fixed(v))
	}
	x := w.Roll(d)
	return x, x.Shape() != held.Other && !d.HasFormulas()
}

func liftMixture(b *budget.Budget, w *held.World, x *mixture) (held.Expr, bool) {
	weights, branches := make([]*big.Int, len(x.parts)), make([]held.Expr, len(x.parts))
	for i, p := range x.parts {
		branch, ok := lift(b, w, p.result)
		if !ok {
			return branch, false
		}
		weights[i], branches[i] = p.weight, branch
	}
	picked := w.Pick(weights, branches)
	return picked, picked.Shape() != held.Other
}

// symbolic returns an operation on some totals as an expression, if one of them is held and all can be lifted.
func symbolic(b *budget.Budget, build func(w *held.World, operands []held.Expr) held.Expr, totals ...Result) (Result, bool) {
	w := innermostWorld(totals...)
	if w == nil {
		return Result{}, false
	}
	operands := make([]held.Expr, len(totals))
	for i, r := range totals {
		x, ok := lift(b, w, r)
		if !ok {
			return Result{}, false
		}
		operands[i] = x
	}
	return fromExpr(w, build(w, operands)), true
}

// Choose is Branch for a held condition, where both branches are known. It fails unless they are totals of one kind.
func Choose(b *budget.Budget, condition, then, otherwise Result) (Result, bool) {
	alike := true
	r, ok := symbolic(b, func(w *held.World, x []held.Expr) held.Expr {
		alike = x[1].Shape() == x[2].Shape()
		if !alike {
			return held.Expr{}
		}
		return w.If(x[0], x[1], x[2])
	}, condition, then, otherwise)
	return r, ok && alike
}

// answer returns the answer to a question about some pools, without asking their holder if they have one.
func answer(b *budget.Budget, question pool.Question, pools ...*pool.Pool) Result {
	q, holder, isHeld := pool.Pose(b, question, pools...)
	return answerTo(b, q, holder, isHeld)
}

func answerTo(b *budget.Budget, q pool.Query, holder pool.Holder, isHeld bool) Result {
	if !isHeld {
		return FromTable(q.Odds(b))
	}
	w := holder.(*held.World)
	return fromExpr(w, w.Ask(q))
}
