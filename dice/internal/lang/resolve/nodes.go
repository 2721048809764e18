// Package resolve turns a tree into a program that is ready to run: each use of a name is tied to its
// variable or to a slot, and each expression knows what it reads. A program never changes once it is made.
package resolve

import (
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Node is one of the node types below. Each stands for the expression of the same name in package syntax.
type Node interface{ Info() *Facts }

// Facts are what is known of any node.
type Facts struct {
	ID      uint64      // no other node has it
	Number  int         // among the nodes of its program
	Written syntax.Expr // with any brackets around it
	Span    source.Span // without them
	Parts   []Node      // the nodes directly inside it

	Locals  []*Variable // those that it reads and does not bind, outermost first
	Globals []int       // the slots that it reads, ascending
	// Without dice or a call, a node can roll only through the names that it reads.
	HasDice, HasCall bool
	// MayRepeat is set if it may be evaluated many times with the same Locals, and could be worth keeping.
	MayRepeat bool
	Note      note.Note // on its spelling, for whoever evaluates it
	original  Node      // that it is a copy of, or stands for
}

// Info returns the facts.
func (f *Facts) Info() *Facts { return f }

// Brief returns a node's text, at a length that suits a message.
func Brief(n Node) string { return syntax.Brief(n.Info().Written.Span()) }

// Place returns where a node is written.
func Place(n Node) source.Span { return n.Info().Written.Span() }

// Variable is a name that a let, a parameter or a loop binds.
type Variable struct {
	Name string
	// OnlyTotal is set if no use of it could look at single dice.
	OnlyTotal bool
	IsRead    bool
	Loops     bool // a for binds it
	IsIndexed bool
	IsElement bool // it is bound to an element of a list
	Value     Node // what a let binds it to, unless it takes that apart
	Level     int  // how many variables are in scope around it
}

// Mention is what a use of a name has to do with the other uses on its path.
type Mention struct {
	// Reused is set when the name is used again, in a way that suggests one roll was meant.
	Reused bool
	// Shares is set when another name leads to the same named roll.
	Shares *Origin
}

type (
	Literal struct {
		Facts
		Value   value.Value
		Percent bool
	}

	// Local is a use of a variable.
	Local struct {
		Facts
		Mention
		Variable *Variable
	}

	// Global is a use of any other name.
	Global struct {
		Facts
		Mention
		Name string
		Slot int // in Program.Globals
	}

	Dice struct {
		Facts
		Count, Sides Node
		Faces        []Face
		Paired       bool
		Rerolls      []Node
		Forever      bool
		Explode      syntax.Explosion
		On, Depth    Node
		SpacedFate   string
		FateIsLocal  bool // a variable is spelled like SpacedFate
	}

	Group struct {
		Facts
		Elements []Node
	}

	Select struct {
		Facts
		Pool, N      Node
		Drop, Lowest bool
	}

	Bound struct {
		Facts
		Pool, Limit Node
		Upper       bool
	}

	Successes struct {
		Facts
		Pool, Test Node
	}

	Advantage struct {
		Facts
		Roll  Node
		Worse bool
	}

	// Sum is a run of + and -. Operators[i] follows Operands[i].
	Sum struct {
		Facts
		Operands  []Node
		Operators []syntax.Operator
	}

	// Product is a run of other operators.
	Product Sum

	Negation struct {
		Facts
		Operand Node
		Plus    bool
	}

	Range struct {
		Facts
		From, To Node
	}

	Comparison struct {
		Facts
		Operands  []Node
		Relations []value.Relation
	}

	HalfComparison struct {
		Facts
		Relation value.Relation
		Operand  Node
	}

	Logic struct {
		Facts
		Operands []Node
		Or       bool
	}

	Not struct {
		Facts
		Operand Node
	}

	If struct {
		Facts
		Conditions, Results []Node
	}

	// Let has the bindings of a let, and of each further let that is all of its body.
	Let struct {
		Facts
		Bindings    []*Binding
		Given, Body Node
	}

	Lambda struct {
		Facts
		Parameters []Parameter
		Body       Node
		Def        string
	}

	Call struct {
		Facts
		Function  Node
		Arguments []Node
		Named     []syntax.Key
		Equated   Node // the name in the first argument that is written name = …, or nil
	}

	Record struct {
		Facts
		*Shape
		Values []Node
	}

	Field struct {
		Facts
		Mention
		Record Node
		Key    syntax.Key
	}

	With struct {
		Facts
		Base, Position, Value Node
		Key                   syntax.Key
		Old                   *Variable // the part that is replaced, if Value reads it
	}

	Index struct {
		Facts
		List, Position Node
		ToEnd          bool
		Looped         Node // the name behind List, if a loop picks from it; see markLooped
	}

	List struct {
		Facts
		Elements []Node
		Repeats  []Node
	}

	Comprehension struct {
		Facts
		Element Node
		Clauses []Clause
	}
)

// Face is one entry of d{…}. Weight is nil for 1.
type Face struct{ Value, Weight Node }

// Binding is Variables[0] = Value, or [Variables…] = Value if Unpack.
type Binding struct {
	Variables []*Variable
	Unpack    bool
	Value     Node
	IsCount   bool // a plan has named a number of dice, which must not roll
}

// Parameter is rolled once per call if Let.
type Parameter struct {
	*Variable
	Let     bool
	Default Node
}

// Clause is "for Variables[0] in List", "for [Variables…] in List" if Unpack, or the filter "if List".
type Clause struct {
	Variables []*Variable
	Unpack    bool
	NameSpan  source.Span
	List      Node
}

// IsFilter reports whether the clause is "if List".
func (c Clause) IsFilter() bool { return c.Variables == nil }

// Shape is what the records that one expression or file makes have in common.
type Shape struct {
	Fields  *value.Fields
	Sources []Node // by field; nil for a file
}

// IsSpliced reports whether an element of a list or die is a bare range, which stands for its numbers.
func IsSpliced(element Node) bool {
	_, isRange := element.Info().Written.(*syntax.Range)
	return isRange
}

// MayPickList reports whether the term is one die that, if its faces are lists, chooses among them, and so is the list that it shows.
// Faces in braces that are all as long are symbols instead.
func (n *Dice) MayPickList() (picks bool) {
	if n.Count != nil || n.Paired || n.Explode != syntax.NoExplosion {
		return false
	}
	for _, face := range n.Faces {
		list, isWritten := face.Value.(*List)
		if !isWritten {
			return false
		}
		picks = picks || len(list.Elements) != len(n.Faces[0].Value.(*List).Elements)
	}
	return picks || n.Sides != nil
}
