package kinds

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// relate joins the kind of one node to those of its parts.
func (ks *Kinds) relate(n resolve.Node, names Names) {
	ks.budget.Charge(300)
	own := ks.of(n)
	is := func(parts ...resolve.Node) {
		for _, part := range parts {
			if part != nil {
				own.join(ks.of(part))
			}
		}
	}
	own.mark(traitsOf(n) &^ numbers)
	switch n := n.(type) {
	case *resolve.Literal:
		if n.Value.Kind() == value.TextKind {
			ks.texts = append(ks.texts, n)
		}
	case *resolve.Local:
		own.join(kindIn(ks.variables, n.Variable))
	case *resolve.Global:
		if e := names.Definition(n.Slot); e.Node != nil {
			ks.meet(e)
			is(e.Node)
		} else if !ks.called[n] {
			ks.passedOn(n, names)
		}
	case *resolve.Dice:
		ks.dice(n)
	case *resolve.Group:
		is(n.Elements...)
	case *resolve.Select:
		is(n.Pool)
		own.mark(ordered)
	case *resolve.Bound:
		is(n.Pool, n.Limit)
	case *resolve.Advantage:
		is(n.Roll)
	case *resolve.Successes:
		ks.test(n.Test, ks.of(n.Pool))
	case *resolve.Sum, *resolve.Product, *resolve.Negation:
		for _, operand := range n.Info().Parts {
			own.part(record).join(ks.of(operand).part(record))
		}
	case *resolve.Comparison:
		for _, operand := range n.Operands {
			ks.of(operand).join(ks.of(n.Operands[0]))
			ks.compared[operand] = true
		}
	case *resolve.HalfComparison:
		is(n.Operand)
		ks.compared[n.Operand] = true
	case *resolve.If:
		is(n.Results...)
	case *resolve.Let:
		for _, b := range n.Bindings {
			for _, v := range b.Variables {
				kindIn(ks.variables, v).join(ks.of(b.Value))
			}
			if !b.Unpack {
				ks.give(b.Variables[0], b.Value, names)
			}
		}
		is(n.Body)
	case *resolve.Lambda:
		ks.function(n, names)
	case *resolve.Call:
		ks.call(n, names)
	case *resolve.Record:
		ks.record(n)
	case *resolve.Field:
		own.join(ks.of(n.Record).part(record).part(field + n.Key.Name))
		ks.texts = append(ks.texts, n)
	case *resolve.With:
		ks.with(n)
	case *resolve.Index:
		is(n.List)
	case *resolve.List:
		is(n.Elements...)
	case *resolve.Comprehension:
		ks.loops(n.Clauses)
		is(n.Element)
	}
}

// traitsOf returns what the form of a node says of its values, if anything.
func traitsOf(n resolve.Node) traits {
	switch n := n.(type) {
	case *resolve.Literal:
		switch n.Value.Kind() {
		case value.TextKind:
			return words
		case value.BoolKind:
			return truths
		}
		return numbers
	case *resolve.Sum, *resolve.Product, *resolve.Negation, *resolve.Successes:
		return numbers
	case *resolve.Dice:
		if _, isNumbered := n.Sides.(*resolve.Literal); isNumbered {
			return numbers
		}
	case *resolve.Comparison, *resolve.Logic, *resolve.Not:
		return truths
	case *resolve.List, *resolve.Comprehension, *resolve.Range:
		return cards
	case *resolve.Record, *resolve.Lambda:
		return compounds
	}
	return 0
}

func (ks *Kinds) give(v *resolve.Variable, n resolve.Node, names Names) {
	ks.givens[v] = append(ks.givens[v], Expression{n, names})
}

func (ks *Kinds) loops(clauses []resolve.Clause) {
	for _, c := range clauses {
		for _, v := range c.Variables {
			kindIn(ks.variables, v).join(ks.of(c.List))
		}
	}
}

// test relates what picks out dice, by a function or by a value, to those dice.
func (ks *Kinds) test(criterion resolve.Node, dice *kind) {
	ks.of(criterion).parameter(0).join(dice)
	ks.of(criterion).join(dice)
	ks.compared[criterion] = true
}

func (ks *Kinds) dice(n *resolve.Dice) {
	own := ks.of(n)
	if n.Sides != nil {
		own.join(ks.of(n.Sides))
	}
	for _, face := range n.Faces {
		own.join(ks.of(face.Value))
	}
	for _, criterion := range append(slices.Clip(n.Rerolls), n.On) {
		if criterion != nil {
			ks.test(criterion, own)
		}
	}
}

func (ks *Kinds) record(n *resolve.Record) {
	fields := ks.of(n).part(record)
	for i, name := range n.Fields.Names() {
		given := n.Values[i]
		fields.part(field + name).join(ks.of(given))
		t := traitsOf(given)
		if t == cards {
			t = compounds
		}
		fields.part(written + name).mark(t)
	}
}

func (ks *Kinds) with(n *resolve.With) {
	part := ks.of(n)
	if part.join(ks.of(n.Base)); n.Position == nil {
		part = part.part(record).part(field + n.Key.Name)
	}
	part.join(ks.of(n.Value))
	if n.Old != nil {
		part.join(kindIn(ks.variables, n.Old))
	}
}

func (ks *Kinds) function(n *resolve.Lambda, names Names) {
	own := ks.of(n)
	for i, p := range n.Parameters {
		k := kindIn(ks.variables, p.Variable)
		own.parameter(i).join(k)
		own.part(named + p.Name).join(k)
		if p.Default != nil {
			k.join(ks.of(p.Default))
			ks.give(p.Variable, p.Default, names)
		}
	}
	own.part(returned).join(ks.of(n.Body))
}

func (ks *Kinds) call(n *resolve.Call, names Names) {
	var parameters []resolve.Parameter
	if name, ok := n.Function.(*resolve.Global); ok {
		e := names.Definition(name.Slot)
		if e.Node == nil {
			ks.called[name] = true
			ks.builtin(n, names.Flow(name.Slot), names)
			return
		}
		if f, ok := e.Node.(*resolve.Lambda); ok {
			parameters = f.Parameters
		}
	}
	f, positional := ks.of(n.Function), len(n.Arguments)-len(n.Named)
	for i, argument := range n.Arguments {
		place := i
		if i < positional {
			f.parameter(i).join(ks.of(argument))
		} else {
			name := n.Named[i-positional].Name
			f.part(named + name).join(ks.of(argument))
			place = slices.IndexFunc(parameters, func(p resolve.Parameter) bool { return p.Name == name })
		}
		if 0 <= place && place < len(parameters) {
			ks.give(parameters[place].Variable, argument, names)
		}
	}
	f.part(returned).join(ks.of(n))
}

// Flow says which arguments of a built-in are of one kind with each other or with its result, as in "a a>b : b" for map.
// A letter is a kind, and _ one of no concern; ab>c is a function, a? a test on a, and a… any number of arguments.
// A last < says that it puts a, or the key k, in order. The result may also be yes/no, a rank or rows. A built-in without a flow returns a number.
type Flow string

func (ks *Kinds) builtin(n *resolve.Call, flow Flow, names Names) {
	letters := map[rune]*kind{}
	kindFor := func(letter rune) *kind {
		if letter == '_' {
			return &kind{}
		}
		return kindIn(letters, letter)
	}
	taken, result, _ := strings.Cut(string(flow), " : ")
	patterns := strings.Fields(strings.TrimSuffix(taken, "<"))
	if at := slices.IndexFunc(patterns, func(p string) bool { return strings.HasSuffix(p, "…") }); at >= 0 {
		patterns = slices.Insert(patterns, at, slices.Repeat(patterns[at:at+1], max(len(n.Arguments)-len(patterns), 0))...)
	}
	for i, pattern := range patterns[:min(len(patterns), len(n.Arguments))] {
		argument, first := ks.of(n.Arguments[i]), kindFor(rune(pattern[0]))
		switch from, to, isFunction := strings.Cut(pattern, ">"); {
		case isFunction:
			for place, letter := range from {
				argument.parameter(place).join(kindFor(letter))
			}
			argument.part(returned).join(kindFor(rune(to[0])))
		case strings.HasSuffix(pattern, "?"):
			ks.test(n.Arguments[i], first)
		default:
			argument.join(first)
		}
	}
	if strings.HasSuffix(taken, "<") { // its key, if it is given one
		if at := len(n.Arguments) - 1; at == 1 && len(patterns) > 1 && strings.Contains(patterns[at], ">") {
			kindFor('k').mark(ordered)
		} else {
			kindFor('a').mark(ordered)
		}
	}
	switch own := ks.of(n); result {
	case "":
	case "yes/no":
		own.mark(truths)
	case "rank":
		ks.rank(own, Expression{n, names})
	case "rows":
		own.mark(rows | cards)
	default:
		own.join(kindFor(rune(result[0])))
	}
}

func (ks *Kinds) rank(k *kind, maker Expression) {
	k.traits, k.scales, ks.scales = k.traits|words, append(k.scales, maker), append(ks.scales, maker)
}

// passedOn relates a built-in that is not called where it is named.
func (ks *Kinds) passedOn(n *resolve.Global, names Names) {
	own, flow := ks.of(n), string(names.Flow(n.Slot))
	if strings.HasSuffix(flow, "rank") {
		ks.rank(own.part(returned), Expression{n, names})
		return
	}
	own.part(returned).join(own.parameter(0))
	if strings.Contains(flow, "<") {
		own.parameter(0).mark(ordered)
	}
}
