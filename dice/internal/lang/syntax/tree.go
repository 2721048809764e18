// Package syntax turns text into trees, and tells text that is incomplete from text that is wrong.
package syntax

import (
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Statement is one of the statement types below.
type Statement interface {
	Span() source.Span
	// Texts returns the text outcomes that the file has mentioned by the end of the statement, in order.
	Texts() []string
	finish(source.Span, []string)
}

type statement struct {
	span  source.Span
	texts []string
}

func (s *statement) Span() source.Span { return s.span }
func (s *statement) Texts() []string   { return s.texts }

func (s *statement) finish(span source.Span, texts []string) { s.span, s.texts = span, texts }

type (
	// Command is a line that starts with : or %. The session runs it.
	Command struct {
		statement
		Name     string // with its !, as in "save!"
		Argument string // the rest of the statement, trimmed
	}

	// Assignment is name = Value, or def name(…) = … when Value is a Lambda with a Def.
	Assignment struct {
		statement
		Name  string
		Value Expr
	}

	// Input is input Name = Value in Choices as Label. The last two may be nil.
	Input struct {
		Assignment
		Choices Expr
		Label   []Expr
	}

	// Show shows or rolls its items, once for each setting of the loops.
	Show struct {
		statement
		Roll  bool
		Items []Item
		Loops []Clause // the first is no filter
		Title []Expr   // to be spelled and joined; nil if there is none
	}

	// Assert fails unless its condition is certain.
	Assert struct {
		statement
		Condition Expr
		Why       string
		Filled    []Expr // Why as a label; nil if it is none
		Loops     []Clause
	}
)

// Item is an expression and its label, which is nil if it has none.
type Item struct {
	Value Expr
	Label []Expr // to be spelled and joined
}

// Clause is "for Name in List", "for [Parts…] in List", or the filter "if List".
type Clause struct {
	Name     string
	Parts    []string
	NameSpan source.Span // of the name, or of the parts in their brackets
	List     Expr
	Label    []Expr // from "as", in a statement's loop; nil if there is none
}

// Names returns the names that the clause binds.
func (c Clause) Names() []string {
	if c.Name != "" {
		return []string{c.Name}
	}
	return c.Parts
}

// IsFilter reports whether the clause is "if List".
func (c Clause) IsFilter() bool { return c.Name == "" && c.Parts == nil }

// Key is the name of a field or of a named argument.
type Key struct {
	Name string
	Span source.Span
}

// Expr is one of the expression types below.
type Expr interface{ Span() source.Span }

type at struct{ span source.Span }

func (a *at) Span() source.Span { return a.span }

type (
	// Literal is a number, text, true or false.
	Literal struct {
		at
		Value   value.Value
		Percent bool
	}

	// Name is a use of a name.
	Name struct {
		at
		Name string
	}

	// Bracket is (Inner).
	Bracket struct {
		at
		Inner Expr
	}

	// Dice is a dice term with the modifiers that change its die.
	Dice struct {
		at
		Count   Expr   // nil for one
		Sides   Expr   // a number, or a list of faces; nil if there are Faces
		Faces   []Face // of d{…} and dF
		Paired  bool   // Sides is a list of [face, weight]
		Rerolls []Expr // tests; a die that passes any is rerolled
		Forever bool
		Explode Explosion
		On      Expr // the test for exploding; nil for the highest face
		Depth   Expr // how often each die may explode; nil for no limit
		// SpacedFate is the letter of "d f" or "d F", which is doubtful if a name is spelled so.
		SpacedFate string
	}

	// Group is {a, b}: a pool with one die per element.
	Group struct {
		at
		Elements []Expr
	}

	// Select keeps or drops dice.
	Select struct {
		at
		Pool, N      Expr
		Drop, Lowest bool
	}

	// Bound raises each die to Limit, or lowers it if Upper.
	Bound struct {
		at
		Pool, Limit Expr
		Upper       bool
	}

	// Successes counts the dice that pass Test.
	Successes struct {
		at
		Pool, Test Expr
	}

	// Advantage rolls twice and keeps the higher total, or the lower if Worse.
	Advantage struct {
		at
		Roll  Expr
		Worse bool
	}

	// Arithmetic is a run of operators of one level. Operators[i] follows Operands[i].
	Arithmetic struct {
		at
		Operands  []Expr
		Operators []Operator
	}

	// Negation is -Operand, or +Operand if Plus.
	Negation struct {
		at
		Operand Expr
		Plus    bool
	}

	// Range is From..To.
	Range struct {
		at
		From, To Expr
	}

	// Comparison is a chain. Relations[i] follows Operands[i].
	Comparison struct {
		at
		Operands  []Expr
		Relations []value.Relation
	}

	// HalfComparison is a test such as >= 8.
	HalfComparison struct {
		at
		Relation value.Relation
		Operand  Expr
	}

	// Logic is a run of "and", or of "or".
	Logic struct {
		at
		Operands []Expr
		Or       bool
	}

	// Not is not Operand.
	Not struct {
		at
		Operand Expr
	}

	// If is a chain of else-ifs. Results has one more element than Conditions.
	If struct {
		at
		Conditions, Results []Expr
	}

	// Let fixes rolls. Given may be nil.
	Let struct {
		at
		Bindings    []*Binding
		Given, Body Expr
	}

	// Lambda is a function.
	Lambda struct {
		at
		Parameters []*Parameter
		Body       Expr
		Def        string // its name, if def made it
	}

	// Call is Function(Arguments…).
	Call struct {
		at
		Function  Expr
		Arguments []Expr
		Named     []Key // of the last so many arguments
	}

	// Record is {Keys[0]: Values[0], …}.
	Record struct {
		at
		Keys   []Key
		Values []Expr
	}

	// Field is Record.Key.
	Field struct {
		at
		Record Expr
		Key    Key
	}

	// With is Base with its field Key, or its element at Position, changed to Value. There the name OldPart is what it replaces.
	With struct {
		at
		Base, Position, Value Expr
		Key                   Key
	}

	// Index is List[Position], or List[Position..] if ToEnd.
	Index struct {
		at
		List, Position Expr
		ToEnd          bool
	}

	// List is [Elements…], where an element that is a Range is spliced.
	List struct {
		at
		Elements []Expr
		Repeats  []Expr // nil, or for each element how often it stands, which is nil for once
	}

	// Comprehension is [Element Clauses…].
	Comprehension struct {
		at
		Element Expr
		Clauses []Clause
	}
)

// Face is one entry of d{…}. A Range gives each of its numbers the weight, which is nil for 1.
type Face struct{ Value, Weight Expr }

// Explosion says what becomes of a die's extra rolls.
type Explosion uint8

const (
	NoExplosion Explosion = iota
	Separate              // !
	Compounded            // !!
)

// Operator is an arithmetic operator.
type Operator uint8

const (
	Plus Operator = iota
	Minus
	Times
	Divide
	FloorDivide
	Modulo
	Power
)

// IsSum reports whether the operators are + and -.
func (a *Arithmetic) IsSum() bool { return a.Operators[0] <= Minus }

// Binding is Names[0] = Value, or [Names…] = Value if Unpack.
type Binding struct {
	Names  []string
	Unpack bool
	Value  Expr
}

// Parameter is rolled once per call if Let.
type Parameter struct {
	Name    string
	Let     bool
	Default Expr // nil if there is none; it sees the parameters before this one
}

// Unbracketed returns e without the brackets around it.
func Unbracketed(e Expr) Expr {
	for {
		bracket, ok := e.(*Bracket)
		if !ok {
			return e
		}
		e = bracket.Inner
	}
}

// ModifiedPool returns the pool beneath a modifier, or nil if e is not one.
func ModifiedPool(e Expr) Expr {
	switch e := e.(type) {
	case *Select:
		return e.Pool
	case *Bound:
		return e.Pool
	case *Successes:
		return e.Pool
	case *Advantage:
		return e.Roll
	}
	return nil
}

// DiceOf returns the dice term that e is, with any modifiers, or nil.
func DiceOf(e Expr) *Dice {
	for ModifiedPool(e) != nil {
		e = ModifiedPool(e)
	}
	dice, _ := e.(*Dice)
	return dice
}

// OldPart and copyName are names that no program can spell.
const OldPart, copyName = "the part", "the copy"
