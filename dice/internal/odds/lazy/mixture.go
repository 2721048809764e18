package lazy

import (
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// mixture is one of several rolls, some of which are better left unlisted.
type mixture struct {
	parts  []part
	traits Traits
	total  once
	listed *dist.Dist
}

type part struct {
	weight *big.Int
	result Result
}

func (*mixture) Describe() string { return "a roll" }
func (x *mixture) Traits() Traits { return x.traits }

func (x *mixture) Total(b *budget.Budget) Result {
	return x.total.get(func() Result { return x.each(b, func(r Result) Result { return r.Total(b) }) })
}

func (x *mixture) Outcomes(b *budget.Budget) *dist.Dist {
	if x.listed == nil {
		mixer := dist.NewMixer(b)
		for _, p := range x.parts {
			mixer.Add(p.weight, p.result.Outcomes(b))
		}
		x.listed = mixer.Dist(false)
	}
	return x.listed
}

func (x *mixture) Cases(b *budget.Budget, f func(Result) Result) Result {
	return x.each(b, func(r Result) Result { return r.Cases(b, f) })
}

func (x *mixture) each(b *budget.Budget, f func(Result) Result) Result {
	mixer := Mixer{budget: b}
	for _, p := range x.parts {
		mixer.Add(p.weight, f(p.result))
	}
	return mixer.Result(false)
}

// Mixer gathers the results of the cases of a roll.
type Mixer struct {
	budget       *budget.Budget
	listed       dist.Mixer
	listedWeight tally
	unlisted     []part
	places       map[Form]int // in unlisted
	pools        *equalPools  // nil until there is one
	rejected     big.Int
	conditionals []part
}

// NewMixer returns a Mixer without cases.
func NewMixer(b *budget.Budget) *Mixer { return &Mixer{budget: b} }

// ErrFunctionByChance refuses a function or test that is the result of some cases of a roll.
var ErrFunctionByChance = fault.Mistakef("which function or test this is cannot depend on a roll").
	Hintf("move the roll outside: let r = … in if r > 3 then f(x) else g(x)")

// Add adds a case.
func (x *Mixer) Add(weight *big.Int, r Result) {
	_, isConditional := r.form.(*conditional)
	long, isChance := r.form.(longChance)
	switch table, isTable := r.form.(Table); {
	case isTable:
		x.list(weight).Add(weight, table.Dist)
	case isChance:
		x.list(weight).AddChance(weight, long.Chance)
	case r.form == nil:
		x.list(weight).AddValue(weight, r.value)
	case r == Rejected:
		x.rejected.Add(&x.rejected, weight)
	case isConditional:
		x.conditionals = append(x.conditionals, part{new(big.Int).Set(weight), r})
	case r.Has(Callable):
		panic(new(*ErrFunctionByChance))
	case r.Has(Bulky | Held):
		x.keep(weight, r)
	default:
		outcomes := r.Outcomes(x.budget)
		x.list(weight).Add(weight, outcomes)
	}
}

func (x *Mixer) list(weight *big.Int) *dist.Mixer {
	if !x.listedWeight.begun {
		x.listed = *dist.NewMixer(x.budget)
	}
	x.listedWeight.add(weight)
	return &x.listed
}

// tally adds up weights, and allocates nothing while they are small.
type tally struct {
	begun bool
	small uint64
	large big.Int
}

func (t *tally) add(weight *big.Int) {
	t.begun = true
	if weight.IsUint64() && weight.Uint64() <= math.MaxUint64-t.small {
		t.small += weight.Uint64()
	} else {
		t.large.Add(&t.large, weight)
	}
}

func (t *tally) sum() *big.Int {
	sum := new(big.Int).SetUint64(t.small)
	return sum.Add(sum, &t.large)
}

// equalPools makes one form of the pools that keep the same dice and roll the same again, as many cases of a roll do.
type equalPools struct {
	keys   pool.Keys
	firsts map[string]Result
}

func (e *equalPools) first(b *budget.Budget, dice *Dice) Result {
	key, ok := e.keys.OfRerolled(dice.Pool)
	b.Charge(50 + 5*len(key))
	if !ok {
		return Of(dice)
	}
	if _, known := e.firsts[key]; !known {
		e.firsts[key] = Of(dice)
	}
	return e.firsts[key]
}

func (x *Mixer) keep(weight *big.Int, r Result) {
	if dice, ok := r.form.(*Dice); ok {
		if x.pools == nil {
			x.pools = &equalPools{firsts: map[string]Result{}}
		}
		r = x.pools.first(x.budget, dice)
	}
	if at, known := x.places[r.form]; known {
		x.unlisted[at].weight.Add(x.unlisted[at].weight, weight)
		return
	}
	if x.places == nil {
		x.places = map[Form]int{}
	}
	x.places[r.form] = len(x.unlisted)
	x.unlisted = append(x.unlisted, part{new(big.Int).Set(weight), r})
}

func (x *Mixer) listedResult(counted bool) Result {
	d, long := x.listed.DistOrChance(counted)
	if long != nil {
		return Of(longChance{long})
	}
	return FromTable(d)
}

// Result returns the mixture. Counted says whether the weights count equally likely rolls.
func (x *Mixer) Result(counted bool) Result {
	parts := x.unlisted
	if x.listedWeight.begun {
		isAll := len(parts)+len(x.conditionals) == 0
		listed := x.listedResult(counted && isAll)
		if isAll && x.rejected.Sign() == 0 {
			return listed
		}
		parts = append(parts, part{x.listedWeight.sum(), listed})
	}
	if len(x.conditionals) > 0 || x.rejected.Sign() > 0 {
		return x.condition(append(parts, x.conditionals...))
	}
	if len(parts) == 1 {
		return parts[0].result
	}
	mixed := &mixture{parts: parts, traits: Varies | Bulky}
	for _, p := range parts {
		mixed.traits |= p.result.Traits()
	}
	return Of(mixed)
}
