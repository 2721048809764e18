package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Holding is a let that holds its rolls; see package held.
type Holding struct {
	World  *held.World
	budget *budget.Budget
	kept   []kept
	// needsOrder is the detour of a list that is held as a pool, once something looks at its order. It is nil after that.
	needsOrder *fault.Fault
}

// kept is a roll that has been fixed. Later runs must get the very same one, since answers refer to it.
type kept struct {
	key   *Slot
	asked int // how many answers it may rest on
	cases float64
	renew renew
}

// renew returns a fixed roll for one run. What a form works out is true of one run only, so each gets new forms.
type renew func() Result

// Slot names one roll of a Holding, by its address.
type Slot struct{ _ byte }

// Hold runs body for each way in which it can tell apart the rolls that it fixes, and mixes what it returns.
// Catch runs work and returns its fault. Hold fails if the rolls had better be listed.
func Hold(b *budget.Budget, cache *held.Cache, depth int, catch func(func()) *fault.Fault, body func(*Holding) Result) (r Result, ok bool) {
	cache.AtWork++
	defer func() { cache.AtWork-- }()
	needsOrder := fault.New(fault.Detour, "the order of a list matters")
	for _, detour := range []*fault.Fault{needsOrder, nil} {
		h := &Holding{World: held.New(b, cache, depth), budget: b, needsOrder: detour}
		switch stopped := catch(func() { r = h.runAll(catch, body) }); stopped {
		case nil:
			return r, true
		case h.World.GiveUp:
			return r, false
		case needsOrder:
		default:
			panic(stopped)
		}
	}
	panic("lazy: a list that is held in order has asked for its order")
}

func (h *Holding) runAll(catch func(func()) *fault.Fault, body func(*Holding) Result) Result {
	var runs []weightedCase
	for more := true; more; {
		stopped := catch(func() {
			r := h.release(body(h))
			runs = append(runs, weightedCase{h.World.Chance(), r})
		})
		if stopped != nil && stopped != h.World.Unsettled {
			panic(stopped)
		}
		var unchanged int
		unchanged, more = h.World.Next()
		h.kept = slices.DeleteFunc(h.kept, func(k kept) bool { return k.asked > unchanged })
	}
	for _, lost := range h.World.Lost() {
		runs = append(runs, weightedCase{lost.Chance, Fixed(lost.Value)})
	}
	return mixByChance(h.budget, runs)
}

// Fixed returns the roll that an earlier run has fixed in a slot, if there is one.
func (h *Holding) Fixed(slot *Slot) (Result, bool) {
	for _, k := range h.kept {
		if k.key == slot {
			return k.renew(), true
		}
	}
	return Result{}, false
}

// Fix rolls r once. It must not be Unrolled.
func (h *Holding) Fix(slot *Slot, r Result) Result {
	if fixed, ok := h.Fixed(slot); ok {
		return fixed
	}
	return h.fixCounted(slot, r, r.CountCases(h.budget))
}

// fixCounted is Fix for a roll that multiplies the cases of a listing by so many.
func (h *Holding) fixCounted(slot *Slot, r Result, cases float64) Result {
	k := kept{key: slot, cases: cases, renew: h.fix(r)}
	k.asked = h.World.Asked()
	for _, earlier := range h.kept {
		cases *= earlier.cases
	}
	h.World.ExpectCases(cases)
	h.kept = append(h.kept, k)
	return k.renew()
}

// holdable is a Form that knows how to be held without going through its cases.
type holdable interface {
	hold(h *Holding) renew
}

func (h *Holding) fix(r Result) renew {
	if f, ok := r.form.(holdable); ok {
		if fixed := f.hold(h); fixed != nil {
			return fixed
		}
	}
	if r.form == nil {
		return func() Result { return r }
	}
	if _, isDice := r.form.(Choice); !r.Has(Plural) && (!isDice || r.Total(h.budget) == r || r.Has(Held)) {
		if x, ok := lift(h.budget, h.World, r); ok {
			x = h.World.Fix(x)
			return func() Result { return fromExpr(h.World, x) }
		}
	}
	return h.fixCase(r)
}

// fixCase asks which case of r it is, and holds that.
func (h *Holding) fixCase(r Result) renew {
	var cases []Result
	places := r.Cases(h.budget, func(c Result) Result {
		cases = append(cases, c)
		return Fixed(value.Int(int64(len(cases) - 1)))
	})
	if len(cases) == 1 && cases[0] == r {
		return h.fixCase(FromTable(r.Outcomes(h.budget)))
	}
	place, slots := h.World.Fix(h.World.Roll(numbered(h.budget, places.Table(h.budget), &cases))), make([]Slot, len(cases))
	return func() Result {
		at, _ := h.World.Force(place).Int64()
		if cases[at].form == nil {
			return cases[at]
		}
		if fixed, ok := h.Fixed(&slots[at]); ok {
			return fixed
		}
		return h.fixCounted(&slots[at], cases[at], 1) // its rolls are among those of r
	}
}

// numbered makes a case of each open outcome among some places.
func numbered(b *budget.Budget, places *dist.Dist, cases *[]Result) *dist.Dist {
	return dist.Map(b, places, func(v value.Value) value.Value {
		if !v.IsOpen() {
			return v
		}
		*cases = append(*cases, Fixed(v))
		return value.Int(int64(len(*cases) - 1))
	})
}

func (h *Holding) fixEach(items []Result, join func([]Result) Result) renew {
	fixed := make([]renew, len(items))
	for i, item := range items {
		fixed[i] = h.fix(item)
	}
	return func() Result {
		h.budget.Charge(50 * len(fixed))
		own := make([]Result, len(fixed))
		for i, item := range fixed {
			own[i] = item()
		}
		return join(own)
	}
}

func (d *Dice) hold(h *Holding) renew {
	p := h.World.Hold(d.Pool)
	return func() Result { return FromPool(p) }
}

// hold takes a list as a pool for as long as its order plays no part, since equal rolls are then grouped.
func (l *List) hold(h *Holding) renew {
	isNumber := func(item Result) bool { return !item.Has(Plural) && item.Table(h.budget).IsNumeric() }
	if h.needsOrder == nil || l.traits&Held != 0 || slices.ContainsFunc(l.Items, func(item Result) bool { return !isNumber(item) }) {
		return h.fixEach(l.Items, FromItems)
	}
	p := h.World.Hold(PoolOfTotals(h.budget, l.Items))
	return func() Result { return Of(&ranks{pools: []*pool.Pool{p}, needsOrder: h.needsOrder}) }
}

func (r *Record) hold(h *Holding) renew {
	return h.fixEach(r.Items, func(items []Result) Result { return FromFields(r.Fields, items) })
}

func (c *HalfComparison) hold(h *Holding) renew {
	return h.fixEach([]Result{c.Operand}, func(operand []Result) Result { return Of(&HalfComparison{c.Relation, operand[0]}) })
}

func (r *ranks) hold(h *Holding) renew {
	fixed := *r
	fixed.listed = nil // those are the odds of dice that are not held
	fixed.pools = make([]*pool.Pool, len(r.pools))
	for i, p := range r.pools {
		fixed.pools[i] = h.World.Hold(p)
	}
	return func() Result { return Of(new(fixed)) }
}

// release returns what a run comes to, in a form that depends on the world no more.
func (h *Holding) release(r Result) Result {
	b, w := h.budget, h.World
	if r.Has(Callable) {
		panic(new(*ErrFunctionByChance))
	}
	if !r.Has(Held) {
		return r
	}
	switch f := r.form.(type) {
	case *heldTotal:
		if f.world != w {
			return r
		}
		return FromTable(w.Odds(f.expr))
	case *conditional:
		return Of(&conditional{h.release(f.result), f.kept})
	case *mixture:
		return h.releaseAll(func() Result { return f.each(b, h.release) })
	case *Dice:
		return h.releaseDice(f.Pool)
	case *List:
		if listed, ok := h.releaseItems(f.Items); ok {
			return listed
		}
	case *Record:
		if listed, ok := h.releaseItems(f.Items); ok {
			return listed.Map(b, func(list value.Value) value.Value {
				if list.IsUnknown() {
					return list
				}
				return value.Record(f.Fields, list.Items())
			})
		}
	}
	return FromTable(r.Outcomes(b))
}

// releaseAll repeats work until it has asked nothing new: a later answer would have changed the odds of an earlier part.
func (h *Holding) releaseAll(work func() Result) Result {
	for {
		asked := h.World.Asked()
		r := work()
		if h.World.Asked() == asked {
			return r
		}
	}
}

func (h *Holding) releaseDice(p *pool.Pool) Result {
	if p.Holder() != pool.Holder(h.World) {
		return FromPool(p)
	}
	sources := p.Sources()
	isOurs := func(s *pool.Source) bool { return s.Holder == pool.Holder(h.World) }
	if plain, ok := p.Unheld(); ok && !h.World.Knows(sources) && !slices.ContainsFunc(sources, func(s *pool.Source) bool { return !isOurs(s) }) {
		return FromPool(plain)
	}
	if parted, ok := p.Parted(h.budget); ok {
		return FromPool(parted)
	}
	q, holder, isHeld := pool.Pose(h.budget, pool.Roll, p)
	if !isHeld || holder != pool.Holder(h.World) || q.IsWholeRoll() {
		return FromTable(pool.Rolls(h.budget, p))
	}
	p.ExpectRolls(h.budget)
	return FromTable(h.World.Odds(h.World.Ask(q)))
}

// releaseItems solves the elements of a list together.
func (h *Holding) releaseItems(items []Result) (Result, bool) {
	exprs := make([]held.Expr, len(items))
	for i, item := range items {
		x, ok := lift(h.budget, h.World, item)
		if !ok && item.form != nil {
			return Result{}, false
		}
		exprs[i] = x
	}
	return FromTable(h.World.Odds(h.World.List(exprs))), true
}
