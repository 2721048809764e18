package resolve

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// resolver makes the nodes of one statement.
type resolver struct {
	program *Program
	slots   map[string]int
	scope   []*Variable            // innermost last
	named   map[string][]*Variable // the same, by name
	parts   []Node                 // of the nodes that are being made
}

var lastID atomic.Uint64

func newResolver() *resolver {
	return &resolver{program: &Program{Nodes: 1}, slots: map[string]int{}, named: map[string][]*Variable{}}
}

// bind brings a variable into scope, until the node that is being made is done.
func (r *resolver) bind(name string) *Variable {
	v := &Variable{Name: name, OnlyTotal: true, Level: len(r.scope)}
	r.scope = append(r.scope, v)
	r.named[name] = append(r.named[name], v)
	return v
}

func (r *resolver) unbindFrom(level int) {
	for _, v := range r.scope[level:] {
		r.named[v.Name] = r.named[v.Name][:len(r.named[v.Name])-1]
	}
	r.scope = r.scope[:level]
}

func (r *resolver) variable(name string) *Variable {
	if all := r.named[name]; len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// total resolves a part whose dice, if it has any, are added up. A part that is absent stays nil.
func (r *resolver) total(e syntax.Expr) Node {
	if e == nil {
		return nil
	}
	level, first := len(r.scope), len(r.parts)
	inner := syntax.Unbracketed(e)
	n := r.node(inner)
	r.unbindFrom(level)

	f := n.Info()
	f.ID, f.Written, f.Span = lastID.Add(1), e, inner.Span()
	f.Number = r.program.Nodes
	r.program.Nodes++
	f.Note = spellingNote(inner)
	f.gather(slices.Clone(r.parts[first:]), level)
	_, isFunction := n.(*Lambda)
	f.MayRepeat = level > 0 && len(f.Locals) == 0 && len(f.Parts) > 0 && !isFunction
	markRepeats(f.Parts)
	r.parts = append(r.parts[:first], n)
	return n
}

// markRepeats marks each part that rolls or calls, and leaves out a variable that another reads.
func markRepeats(parts []Node) {
	if len(parts) < 2 {
		return
	}
	var all Facts
	all.gather(parts, everyLevel)
	for _, part := range parts {
		_, isFunction := part.(*Lambda)
		if f := part.Info(); (f.HasDice || f.HasCall) && !isFunction && len(f.Locals) < len(all.Locals) {
			f.MayRepeat = true
		}
	}
}

// expr resolves a part whose dice may be looked at.
func (r *resolver) expr(e syntax.Expr) Node {
	n := r.total(e)
	if local, ok := n.(*Local); ok {
		local.Variable.OnlyTotal = false
	}
	return n
}

func each[E any](resolve func(E) Node, exprs []E) []Node {
	nodes := make([]Node, len(exprs))
	for i, e := range exprs {
		nodes[i] = resolve(e)
	}
	return nodes
}

const everyLevel = math.MaxInt

// gather sets what a node takes over from its parts. Variables from that level on are its own.
func (f *Facts) gather(parts []Node, level int) {
	f.Parts = parts
	for _, part := range parts {
		inner := part.Info()
		f.HasDice = f.HasDice || inner.HasDice
		f.HasCall = f.HasCall || inner.HasCall
		f.Globals = append(f.Globals, inner.Globals...)
		for _, v := range inner.Locals {
			if v.Level < level {
				f.Locals = append(f.Locals, v)
			}
		}
	}
	slices.Sort(f.Globals)
	slices.SortFunc(f.Locals, func(a, b *Variable) int { return cmp.Compare(a.Level, b.Level) })
	f.Globals, f.Locals = slices.Compact(f.Globals), slices.Compact(f.Locals)
}

// Without returns facts for a copy of a node that lacks one part, or none. No cache takes the copy for the node.
func (f *Facts) Without(part Node) Facts {
	rest := Facts{ID: lastID.Add(1), Written: f.Written, Span: f.Span, HasDice: true}
	rest.gather(slices.DeleteFunc(slices.Clone(f.Parts), func(n Node) bool { return n == part }), everyLevel)
	rest.Locals = slices.DeleteFunc(rest.Locals, func(v *Variable) bool { return !f.Reads(v) })
	return rest
}

// Reads reports whether the node uses a variable that is bound outside it.
func (f *Facts) Reads(v *Variable) bool {
	at, found := slices.BinarySearchFunc(f.Locals, v.Level, func(local *Variable, level int) int { return cmp.Compare(local.Level, level) })
	return found && f.Locals[at] == v
}

func (r *resolver) node(e syntax.Expr) Node {
	switch e := e.(type) {
	case *syntax.Literal:
		return &Literal{Value: e.Value, Percent: e.Percent}
	case *syntax.Name:
		return r.name(e.Name)
	case *syntax.Dice:
		return r.dice(e)
	case *syntax.Group:
		return &Group{Elements: each(r.total, e.Elements)}
	case *syntax.Select:
		return &Select{Pool: r.expr(e.Pool), N: r.total(e.N), Drop: e.Drop, Lowest: e.Lowest}
	case *syntax.Bound:
		return &Bound{Pool: r.expr(e.Pool), Limit: r.total(e.Limit), Upper: e.Upper}
	case *syntax.Successes:
		return &Successes{Pool: r.expr(e.Pool), Test: r.total(e.Test)}
	case *syntax.Advantage:
		return &Advantage{Roll: r.total(e.Roll), Worse: e.Worse}
	case *syntax.Arithmetic:
		if e.IsSum() {
			return &Sum{Operands: each(r.total, e.Operands), Operators: e.Operators}
		}
		return &Product{Operands: each(r.total, e.Operands), Operators: e.Operators}
	case *syntax.Negation:
		return &Negation{Operand: r.total(e.Operand), Plus: e.Plus}
	case *syntax.Range:
		return &Range{From: r.total(e.From), To: r.total(e.To)}
	case *syntax.Comparison:
		return &Comparison{Operands: each(r.total, e.Operands), Relations: e.Relations}
	case *syntax.HalfComparison:
		return &HalfComparison{Relation: e.Relation, Operand: r.total(e.Operand)}
	case *syntax.Logic:
		return &Logic{Operands: each(r.total, e.Operands), Or: e.Or}
	case *syntax.Not:
		return &Not{Operand: r.total(e.Operand)}
	case *syntax.If:
		return &If{Conditions: each(r.total, e.Conditions), Results: each(r.expr, e.Results)}
	case *syntax.Let:
		return r.let(e)
	case *syntax.Lambda:
		return r.lambda(e)
	case *syntax.Call:
		return r.call(e)
	case *syntax.Record:
		return r.record(e)
	case *syntax.Field:
		return &Field{Record: r.expr(e.Record), Key: e.Key}
	case *syntax.With:
		return r.with(e)
	case *syntax.Index:
		n := &Index{List: r.total(e.List), Position: r.total(e.Position), ToEnd: e.ToEnd}
		if local, ok := n.List.(*Local); ok {
			local.Variable.IsIndexed = true
		}
		return n
	case *syntax.List:
		// A loop takes the elements of a list that is written in place as they are, dice and all.
		return &List{Elements: each(r.expr, e.Elements), Repeats: each(r.total, e.Repeats)}
	case *syntax.Comprehension:
		return &Comprehension{Clauses: r.clauses(e.Clauses), Element: r.total(e.Element)}
	}
	panic(fmt.Sprintf("resolve: no rule for %T", e))
}

func (r *resolver) name(name string) Node {
	if v := r.variable(name); v != nil {
		v.IsRead = true
		return &Local{Facts: Facts{Locals: []*Variable{v}}, Variable: v}
	}
	slot, known := r.slots[name]
	if !known {
		slot = len(r.program.Globals)
		r.slots[name] = slot
		r.program.Globals = append(r.program.Globals, name)
	}
	return &Global{Facts: Facts{Globals: []int{slot}}, Name: name, Slot: slot}
}

func (r *resolver) dice(e *syntax.Dice) *Dice {
	d := &Dice{
		Facts: Facts{HasDice: true}, Count: r.total(e.Count), Sides: r.expr(e.Sides),
		Paired: e.Paired, Forever: e.Forever, Explode: e.Explode, SpacedFate: e.SpacedFate, FateIsLocal: r.variable(e.SpacedFate) != nil,
	}
	for _, face := range e.Faces {
		d.Faces = append(d.Faces, Face{r.total(face.Value), r.total(face.Weight)})
	}
	d.Rerolls = each(r.total, e.Rerolls)
	d.On = r.total(e.On)
	d.Depth = r.total(e.Depth)
	return d
}

func (r *resolver) call(e *syntax.Call) *Call {
	call := &Call{Facts: Facts{HasCall: true}, Function: r.expr(e.Function), Arguments: each(r.expr, e.Arguments), Named: e.Named}
	for _, argument := range slices.Backward(call.Arguments[:len(call.Arguments)-len(call.Named)]) {
		if c, ok := argument.Info().Written.(*syntax.Comparison); ok && NameOf(argument.Info().Parts[0]) != "" {
			between := c.Span().File.Text[c.Operands[0].Span().End:c.Operands[1].Span().Start]
			if strings.TrimSpace(between) == "=" {
				call.Equated = argument.Info().Parts[0]
			}
		}
	}
	return call
}

func (r *resolver) record(e *syntax.Record) *Record {
	names := make([]string, len(e.Keys))
	for i, key := range e.Keys {
		names[i] = key.Name
	}
	record := &Record{Shape: &Shape{Fields: value.NewFields(names)}, Values: each(r.expr, e.Values)}
	record.Sources = record.Values
	return record
}

func (r *resolver) with(e *syntax.With) *With {
	n := &With{Base: r.expr(e.Base), Position: r.total(e.Position), Key: e.Key}
	old := r.bind(syntax.OldPart)
	if n.Value = r.expr(e.Value); old.IsRead {
		n.Old = old
	}
	return n
}

func (r *resolver) let(e *syntax.Let) *Let {
	let := &Let{}
	for {
		for _, written := range e.Bindings {
			b := &Binding{Unpack: written.Unpack, Value: r.expr(written.Value)}
			for _, name := range written.Names {
				v := r.bind(name)
				_, isIndexed := b.Value.(*Index)
				v.IsElement = b.Unpack || isIndexed
				if !b.Unpack {
					v.Value = b.Value
				}
				b.Variables = append(b.Variables, v)
			}
			let.Bindings = append(let.Bindings, b)
		}
		// A condition rerolls the bindings of its own let only.
		next, isLet := e.Body.(*syntax.Let)
		if !isLet || e.Given != nil || next.Given != nil {
			break
		}
		e = next
	}
	let.Given = r.total(e.Given)
	let.Body = r.expr(e.Body)
	return let
}

func (r *resolver) lambda(e *syntax.Lambda) *Lambda {
	f := &Lambda{Def: e.Def}
	for _, p := range e.Parameters {
		fallback := r.expr(p.Default)
		f.Parameters = append(f.Parameters, Parameter{r.bind(p.Name), p.Let, fallback})
	}
	f.Body = r.expr(e.Body)
	return f
}

func (r *resolver) clauses(written []syntax.Clause) []Clause {
	clauses := make([]Clause, len(written))
	for i, c := range written {
		clauses[i] = Clause{Unpack: c.Parts != nil, NameSpan: c.NameSpan, List: r.expr(c.List)}
		for _, name := range c.Names() {
			v := r.bind(name)
			v.Loops = true
			clauses[i].Variables = append(clauses[i].Variables, v)
		}
	}
	return clauses
}

// Made returns facts for a new node, which stands where another is written, has those parts and binds those variables.
func Made(place Node, parts []Node, binds ...*Variable) Facts {
	f := Facts{ID: lastID.Add(1), Written: place.Info().Written, Span: place.Info().Span}
	f.gather(parts, everyLevel)
	f.Locals = slices.DeleteFunc(f.Locals, func(v *Variable) bool { return slices.Contains(binds, v) })
	return f
}
