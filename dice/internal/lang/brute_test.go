package lang

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// This file is the evaluator that the engine is checked against. It tries every
// face of every die, knows no fast path, and shares only the parser with the engine.

// thing is an outcome: a number (true and false are 1 and 0), a rank, a list, a pool, a record or a function.
type thing struct {
	number     *big.Rat
	items      []thing
	isPool     bool
	function   func(arguments []func() odds) odds
	rank       string // the name that goes with the number
	record     *bruteRecord
	parameters []*syntax.Parameter
}

func number(n int64) thing { return thing{number: big.NewRat(n, 1)} }

func truth(b bool) thing {
	if b {
		return number(1)
	}
	return number(0)
}

func poolOf(dice []thing) thing {
	return thing{items: slices.SortedFunc(slices.Values(dice), compareThings), isPool: true}
}

func compareThings(a, b thing) int {
	if a.record != nil || b.record != nil {
		return compareRecords(a, b)
	}
	if a.number != nil {
		return a.number.Cmp(b.number)
	}
	return slices.CompareFunc(a.items, b.items, compareThings)
}

func (t thing) int() int     { return int(t.total().number.Num().Int64()) }
func (t thing) isTrue() bool { return t.number.Sign() != 0 }

func (t thing) total() thing {
	if !t.isPool {
		return t
	}
	if len(t.items) == 1 {
		return t.items[0]
	}
	sum := number(0)
	for _, die := range t.items {
		sum = combine(syntax.Plus, sum, die)
	}
	return sum
}

func (t thing) String() string {
	switch {
	case t.record != nil:
		return t.record.key
	case t.rank != "":
		return `"` + t.rank + `"`
	case t.number != nil:
		return t.number.RatString()
	}
	items := make([]string, len(t.items))
	for i, item := range t.items {
		items[i] = item.String()
	}
	if t.isPool {
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// odds gives each outcome its chance. They add up to less than 1 where explosions were cut off.
type odds map[string]weighted

type weighted struct {
	thing
	chance *big.Rat
}

func certain(t thing) odds { return odds{t.String(): {t, big.NewRat(1, 1)}} }

func (o odds) add(t thing, chance *big.Rat) {
	key := t.String()
	if known, ok := o[key]; ok {
		chance = new(big.Rat).Add(chance, known.chance)
	}
	o[key] = weighted{t, chance}
}

// bruteSteps counts work, so that a generated program that is too large can be skipped.
var bruteSteps int

var tooLarge = fault.New(fault.Detour, "too large for brute force")

func (o odds) then(f func(thing) odds) odds {
	result := odds{}
	for _, first := range o {
		for _, second := range f(first.thing) {
			if bruteSteps--; bruteSteps == 0 {
				panic(tooLarge)
			}
			result.add(second.thing, new(big.Rat).Mul(first.chance, second.chance))
		}
	}
	return result
}

func (o odds) apply(f func(thing) thing) odds {
	return o.then(func(t thing) odds { return certain(f(t)) })
}

func (o odds) totals() odds { return o.then(rollFields).apply(thing.total) }

func (o odds) mass() *big.Rat {
	sum := new(big.Rat)
	for _, w := range o {
		sum.Add(sum, w.chance)
	}
	return sum
}

func (o odds) scaled(by *big.Rat) odds {
	result := odds{}
	for _, w := range o {
		result.add(w.thing, new(big.Rat).Mul(w.chance, by))
	}
	return result
}

// together rolls each once and hands f the outcomes.
func together(rolls []odds, f func([]thing) odds) odds {
	var next func(done []thing) odds
	next = func(done []thing) odds {
		if len(done) == len(rolls) {
			return f(done)
		}
		return rolls[len(done)].then(func(t thing) odds { return next(append(slices.Clip(done), t)) })
	}
	return next(nil)
}

// gather joins pools one at a time.
func gather(pools []odds) odds {
	all := certain(poolOf(nil))
	for _, p := range pools {
		all = together([]odds{all, p}, func(t []thing) odds { return certain(poolOf(slices.Concat(t[0].items, t[1].items))) })
	}
	return all
}

func oneDie(o odds) odds { return o.totals().apply(func(t thing) thing { return poolOf([]thing{t}) }) }

// names maps each name to a way of rolling it.
type names map[string]func() odds

func (n names) with(name string, roll func() odds) names {
	inner := maps.Clone(n)
	inner[name] = roll
	return inner
}

func always(t thing) func() odds { return func() odds { return certain(t) } }

func (t thing) call(arguments ...thing) odds {
	rolls := make([]func() odds, len(arguments))
	for i, a := range arguments {
		rolls[i] = always(a)
	}
	return t.function(rolls)
}

// passes applies a test.
func (t thing) passes(face thing) odds {
	switch {
	case t.function != nil:
		return t.call(face)
	case t.number != nil, t.record != nil:
		return rollFields(t).apply(func(t thing) thing { return truth(compareThings(t, face) == 0) })
	}
	return certain(truth(slices.ContainsFunc(t.items, func(item thing) bool { return compareThings(item, face) == 0 })))
}

func (n names) each(exprs ...syntax.Expr) (rolls []odds) {
	for _, e := range exprs {
		rolls = append(rolls, n.eval(e))
	}
	return rolls
}

func (n names) eval(e syntax.Expr) odds {
	switch e := e.(type) {
	case *syntax.Literal:
		if e.Value.Kind() == value.TextKind {
			return certain(rankOf(e.Value.Text()))
		}
		return certain(thing{number: e.Value.Rat()})
	case *syntax.Name:
		return n[e.Name]()
	case *syntax.Bracket:
		return n.eval(e.Inner)
	case *syntax.Dice:
		return n.dice(e)
	case *syntax.Group:
		var dice []odds
		for _, o := range n.each(e.Elements...) {
			dice = append(dice, oneDie(o))
		}
		return gather(dice)
	case *syntax.Select:
		return together(n.each(e.Pool, e.N), func(t []thing) odds { return certain(selectDice(t[0], t[1].int(), e.Drop, e.Lowest)) })
	case *syntax.Bound:
		return together(n.each(e.Pool, e.Limit), func(t []thing) odds {
			return mapDice(t[0], func(die thing) odds { return certain(pick(die, t[1].total(), e.Upper)) })
		})
	case *syntax.Successes:
		return together(n.each(e.Pool, e.Test), func(t []thing) odds { return mapDice(t[0], t[1].passes).totals() })
	case *syntax.Advantage:
		return together(n.each(e.Roll, e.Roll), func(t []thing) odds { return certain(pick(t[0].total(), t[1].total(), e.Worse)) })
	case *syntax.Arithmetic:
		left := n.eval(e.Operands[0]).totals()
		for i, op := range e.Operators {
			left = together([]odds{left, n.eval(e.Operands[i+1]).totals()}, func(t []thing) odds {
				return certain(combine(op, t[0], t[1]))
			})
		}
		return left
	case *syntax.Negation:
		return n.eval(e.Operand).apply(func(t thing) thing { return combine(syntax.Minus, number(0), t.total()) })
	case *syntax.Range:
		return together(n.each(e.From, e.To), func(t []thing) odds {
			var list thing
			for i := t[0].int(); i <= t[1].int(); i++ {
				list.items = append(list.items, number(int64(i)))
			}
			return certain(list)
		})
	case *syntax.Comparison:
		return together(n.each(e.Operands...), func(t []thing) odds {
			holds := true
			for i, r := range e.Relations {
				holds = holds && related(r, t[i], t[i+1])
			}
			return certain(truth(holds))
		})
	case *syntax.HalfComparison:
		return n.eval(e.Operand).apply(func(bound thing) thing {
			return thing{items: []thing{bound}, function: func(a []func() odds) odds {
				return a[0]().apply(func(face thing) thing { return truth(related(e.Relation, face, bound)) })
			}}
		})
	case *syntax.Logic:
		return together(n.each(e.Operands...), func(t []thing) odds {
			return certain(truth(slices.ContainsFunc(t, func(t thing) bool { return t.isTrue() == e.Or }) == e.Or))
		})
	case *syntax.Not:
		return n.eval(e.Operand).apply(func(t thing) thing { return truth(!t.isTrue()) })
	case *syntax.If:
		return n.branch(e, 0)
	case *syntax.Let:
		return n.let(e)
	case *syntax.Lambda:
		return certain(thing{parameters: e.Parameters, function: func(arguments []func() odds) odds { return n.invoke(e, 0, arguments) }})
	case *syntax.Call:
		var arguments []func() odds
		for _, a := range e.Arguments {
			arguments = append(arguments, func() odds { return n.eval(a) })
		}
		if name := e.Function.(*syntax.Name).Name; n[name] == nil {
			return bruteBuiltin(name, arguments)
		}
		return n.eval(e.Function).then(func(f thing) odds { return f.function(inOrder(f, e.Named, arguments)) })
	case *syntax.Index:
		return together(n.each(e.List, e.Position), func(t []thing) odds {
			if t[1].number == nil && !t[1].isPool {
				return certain(slice(t[0], t[1]))
			}
			return certain(t[0].items[(t[1].int()+len(t[0].items))%len(t[0].items)])
		})
	case *syntax.List:
		return listOf(n.each(repeated(e)...))
	case *syntax.Record:
		return certain(n.record(e))
	case *syntax.Field:
		return n.eval(e.Record).then(func(t thing) odds { return t.total().field(e.Key.Name) })
	case *syntax.Comprehension:
		return n.comprehension(e.Element, e.Clauses)
	}
	panic(fmt.Sprintf("no rule for %T", e))
}

func listOf(rolls []odds) odds {
	for i := range rolls {
		rolls[i] = rolls[i].apply(thing.total)
	}
	return together(rolls, func(t []thing) odds { return certain(thing{items: t}) })
}

func joinLists(lists []odds) odds {
	return together(lists, func(t []thing) odds {
		var all thing
		for _, list := range t {
			all.items = append(all.items, list.items...)
		}
		return certain(all)
	})
}

func (n names) comprehension(element syntax.Expr, clauses []syntax.Clause) odds {
	if len(clauses) == 0 {
		return listOf(n.each(element))
	}
	return n.eval(clauses[0].List).then(func(t thing) odds {
		var parts []odds
		if clauses[0].IsFilter() && t.isTrue() {
			return n.comprehension(element, clauses[1:])
		}
		for _, item := range t.items {
			inner := n.with(clauses[0].Name, always(item))
			for i, name := range clauses[0].Parts {
				inner = inner.with(name, always(item.items[i]))
			}
			parts = append(parts, inner.comprehension(element, clauses[1:]))
		}
		return joinLists(parts)
	})
}

func (n names) branch(e *syntax.If, i int) odds {
	if i == len(e.Conditions) {
		return n.eval(e.Results[i])
	}
	return n.eval(e.Conditions[i]).then(func(t thing) odds {
		if t.isTrue() {
			return n.eval(e.Results[i])
		}
		return n.branch(e, i+1)
	})
}

func (n names) let(e *syntax.Let) odds {
	var bind func(n names, bindings []*syntax.Binding) odds
	bind = func(n names, bindings []*syntax.Binding) odds {
		if len(bindings) == 0 && e.Given == nil {
			return n.eval(e.Body)
		} else if len(bindings) == 0 {
			return n.eval(e.Given).then(func(t thing) odds {
				if !t.isTrue() {
					return nil
				}
				return n.eval(e.Body)
			})
		}
		return n.eval(bindings[0].Value).then(fixFields).then(func(t thing) odds {
			inner := n.with(bindings[0].Names[0], always(t))
			for i := 0; i < len(bindings[0].Names) && bindings[0].Unpack; i++ {
				inner = inner.with(bindings[0].Names[i], always(t.items[i]))
			}
			return bind(inner, bindings[1:])
		})
	}
	kept := bind(n, e.Bindings)
	if e.Given == nil {
		return kept
	} else if len(kept) == 0 {
		panic(tooLarge) // never holds, which has a test of its own
	}
	return kept.scaled(new(big.Rat).Inv(kept.mass()))
}

// invoke binds the parameters from the ith on. An argument that is nil or missing takes its default.
func (n names) invoke(f *syntax.Lambda, i int, arguments []func() odds) odds {
	if i == len(f.Parameters) {
		return n.eval(f.Body)
	}
	p := f.Parameters[i]
	argument := func() odds { return n.eval(p.Default) }
	if i < len(arguments) && arguments[i] != nil {
		argument = arguments[i]
	}
	if p.Let {
		return argument().then(fixFields).then(func(t thing) odds { return n.with(p.Name, always(t)).invoke(f, i+1, arguments) })
	}
	return n.with(p.Name, argument).invoke(f, i+1, arguments)
}

func related(r value.Relation, a, b thing) bool {
	order := compareThings(a.total(), b.total())
	return map[string]bool{"<": order < 0, "<=": order <= 0, "==": order == 0, "!=": order != 0, ">=": order >= 0, ">": order > 0}[r.String()]
}

func pick(a, b thing, lesser bool) thing {
	if (compareThings(a, b) < 0) == lesser {
		return a
	}
	return b
}

func floorOf(r *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())) }

func calculate(op syntax.Operator, a, b *big.Rat) *big.Rat {
	switch z := new(big.Rat); op {
	case syntax.Plus:
		return z.Add(a, b)
	case syntax.Minus:
		return z.Sub(a, b)
	case syntax.Times:
		return z.Mul(a, b)
	case syntax.Divide:
		return z.Quo(a, b)
	case syntax.FloorDivide:
		return floorOf(z.Quo(a, b))
	case syntax.Modulo:
		return z.Sub(a, z.Mul(floorOf(z.Quo(a, b)), b))
	default:
		return z.SetFrac(new(big.Int).Exp(a.Num(), b.Num(), nil), new(big.Int).Exp(a.Denom(), b.Num(), nil))
	}
}

// bruteProgram returns the odds of a program's last statement, which shows one item.
func bruteProgram(statements []syntax.Statement) odds {
	n := names{}
	for _, s := range statements {
		if assignment, ok := s.(*syntax.Assignment); ok {
			n[assignment.Name] = func() odds { return n.eval(assignment.Value) }
		}
	}
	return n.eval(statements[len(statements)-1].(*syntax.Show).Items[0].Value).totals()
}
