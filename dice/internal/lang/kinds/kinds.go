// Package kinds finds which expressions of a statement can stand in each other's place: the branches of an if, the
// faces of a die, the elements of a list, the sides of a comparison, an argument and its parameter. Those are of one kind.
//
// This is the one place where a value takes anything from others, and it goes by the text alone, so that no let, table
// or real roll can change it:
//
//   - A word is a rank if just one of the scales of its kind has it.
//   - Words that are put in order, and have no scale of their kind, are on the statement's scale that has them all.
//     If that is in doubt, or their scale is not written out, they are refused.
//   - A field that a record lacks is 0, or false, if a record of its kind is written with a number, or a test, there.
//
// Kinds are found by unification (Steensgaard, 1996). Dice and lists are of the kind of their elements.
package kinds

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Names says what the global names of one program stand for.
type Names interface {
	// Definition returns the expression of a user's name, and what that sees. Both are nil for any other name.
	Definition(slot int) Expression
	// Flow returns that of a built-in, or "".
	Flow(slot int) Flow
}

// Expression is a node with the global names that it sees.
type Expression struct {
	resolve.Node
	Names Names
}

type traits uint8

const (
	words traits = 1 << iota
	truths
	numbers
	compounds // lists, records and functions
	cards     // elements of a list, as against numbered dice
	ordered   // something sorts them, or keeps the highest
	rows      // of a file
)

// kind is a set of expressions.
type kind struct {
	joined *kind // the larger kind that this has become part of
	traits traits
	scales []Expression // the calls that make its ranks
	parts  map[string]*kind
}

// The keys of parts. A parameter has its place, and its name after named.
const (
	returned = "->"
	named    = ":"
	record   = "{}" // which has the next two, before each field's name
	field    = "."
	written  = "="
)

func (k *kind) whole() *kind {
	for k.joined != nil {
		if next := k.joined.joined; next != nil {
			k.joined = next
		}
		k = k.joined
	}
	return k
}

func (k *kind) part(key string) *kind {
	k = k.whole()
	if k.parts == nil {
		k.parts = map[string]*kind{}
	}
	if k.parts[key] == nil {
		k.parts[key] = &kind{}
	}
	return k.parts[key].whole()
}

func (k *kind) parameter(place int) *kind { return k.part(strconv.Itoa(place)) }

func (k *kind) mark(t traits) { k.whole().traits |= t }

// join makes two kinds one, and their parts too.
func (k *kind) join(other *kind) {
	for pairs := [][2]*kind{{k, other}}; len(pairs) > 0; pairs = pairs[1:] {
		a, b := pairs[0][0].whole(), pairs[0][1].whole()
		if a == b {
			continue
		}
		if len(a.parts)+len(a.scales) < len(b.parts)+len(b.scales) {
			a, b = b, a
		}
		b.joined, a.traits, a.scales = a, a.traits|b.traits, append(a.scales, b.scales...)
		for key, part := range b.parts {
			pairs = append(pairs, [2]*kind{a.part(key), part})
		}
	}
}

// Kinds are those of one statement, and of the definitions that it reaches.
type Kinds struct {
	budget    *budget.Budget
	nodes     map[resolve.Node]*kind
	variables map[*resolve.Variable]*kind
	givens    map[*resolve.Variable][]Expression // what a let, a call or a default binds it to
	met       map[Expression]bool
	waiting   []Expression
	called    map[*resolve.Global]bool // built-ins that are called where they are named
	compared  map[resolve.Node]bool    // the operands of comparisons and tests, which meet a scale as they run
	scales    []Expression             // all the calls that make ranks
	texts     []resolve.Node           // literals and fields, in the order met
}

// Of returns the kinds of a statement. Its loops bind variables that its other expressions may read.
func Of(b *budget.Budget, names Names, loops []resolve.Clause, expressions []resolve.Node) *Kinds {
	ks := &Kinds{
		budget: b, nodes: map[resolve.Node]*kind{}, variables: map[*resolve.Variable]*kind{},
		givens: map[*resolve.Variable][]Expression{}, met: map[Expression]bool{}, called: map[*resolve.Global]bool{}, compared: map[resolve.Node]bool{},
	}
	ks.loops(loops)
	for _, loop := range loops {
		ks.meet(Expression{loop.List, names})
	}
	for _, n := range expressions {
		ks.meet(Expression{n, names})
	}
	for i := 0; i < len(ks.waiting); i++ {
		e := ks.waiting[i]
		resolve.Visit(e.Node, func(n resolve.Node) { ks.relate(n, e.Names) })
	}
	return ks
}

func (ks *Kinds) meet(e Expression) {
	if !ks.met[e] {
		ks.met[e], ks.waiting = true, append(ks.waiting, e)
	}
}

func kindIn[K comparable](all map[K]*kind, key K) *kind {
	if all[key] == nil {
		all[key] = &kind{}
	}
	return all[key].whole()
}

func (ks *Kinds) of(n resolve.Node) *kind { return kindIn(ks.nodes, n) }

// Missing returns what a field is where a record lacks it, unless that is a mistake.
// What is written in the field decides, and failing that its kind, which lists may have mixed with others.
func (ks *Kinds) Missing(owner resolve.Node, name string) (value.Value, bool) {
	fields := ks.of(owner).part(record)
	if fields.parts[written+name] == nil {
		return value.Value{}, false
	}
	t := cmp.Or(fields.part(written+name).traits, fields.part(field+name).traits)
	if t&(truths|numbers) == truths {
		return value.Bool(false), t&(words|compounds) == 0
	}
	return value.Int(0), t&(words|compounds) == 0
}

// MayBeCards reports whether dice that n comes to can have been taken from a list.
func (ks *Kinds) MayBeCards(n resolve.Node) bool { return ks.of(n).traits&cards != 0 }

// Words are the places where text of one kind comes into the statement: literals, and fields of a file's rows.
type Words struct {
	Places []resolve.Node
	Scales []Expression // the calls that make ranks of that kind
	// Sorted are the places whose words may be put in order.
	Sorted []resolve.Node
}

// Words returns the statement's text, kind by kind, and all the calls that make ranks.
func (ks *Kinds) Words() (all []*Words, scales []Expression) {
	byKind := map[*kind]*Words{}
	for _, n := range ks.texts {
		if f, isField := n.(*resolve.Field); isField && ks.of(f.Record).traits&rows == 0 {
			continue
		}
		k := ks.of(n)
		if byKind[k] == nil {
			byKind[k] = &Words{Scales: k.scales}
			all = append(all, byKind[k])
		}
		w := byKind[k]
		if w.Places = append(w.Places, n); k.traits&ordered != 0 && !ks.compared[n] {
			w.Sorted = append(w.Sorted, n)
		}
	}
	return all, ks.scales
}

// Sources follows a variable back to what it is bound to. It leaves out whatever else reads a variable.
func (ks *Kinds) Sources(e Expression) (found []Expression) {
	for all, i := []Expression{e}, 0; i < len(all); i++ {
		if local, ok := all[i].Node.(*resolve.Local); ok {
			for _, given := range ks.givens[local.Variable] {
				if !slices.Contains(all, given) {
					all = append(all, given)
				}
			}
		} else if len(all[i].Info().Locals) == 0 {
			found = append(found, all[i])
		}
	}
	return found
}
