package resolve

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// spellingNote returns the note that an expression earns whatever its names stand for.
func spellingNote(e syntax.Expr) note.Note {
	switch e := e.(type) {
	case *syntax.Dice:
		if isLiteral(e.Sides, 66) {
			return note.New(note.D66, "d66 is one die with 66 sides; the two-digit die is 10 * d6 + d6")
		}
	case *syntax.Select:
		if dice := syntax.DiceOf(e.Pool); dice != nil && dice.Explode == syntax.Separate {
			return note.New(note.Explosion, "with ! each extra roll is kept or dropped as a die of its own; write !! to add it to the die that exploded")
		}
	case *syntax.Successes:
		if group, ok := e.Pool.(*syntax.Group); ok && len(group.Elements) == 1 {
			return GroupNote(group)
		}
	case *syntax.Advantage:
		return advantageNote(e)
	case *syntax.List:
		return inlineRollNote(e)
	}
	return note.Note{}
}

// GroupNote is for a group whose elements were probably meant to keep their dice.
func GroupNote(group *syntax.Group) note.Note {
	inside := group.Span()
	inside.Start, inside.End = inside.Start+1, inside.End-1
	return note.New(note.Group, "%s has one die per element, worth its total; write pool(%s) for the dice themselves",
		syntax.Brief(group.Span()), syntax.Brief(inside))
}

// advantageNote catches two habits from Dungeons & Dragons.
func advantageNote(e *syntax.Advantage) note.Note {
	switch inner := e.Roll.(type) {
	case *syntax.Advantage:
		if inner.Worse != e.Worse {
			return note.New(note.Advantage, "advantage and disadvantage do not cancel: the second applies to the result of the first; write %s to cancel them",
				syntax.Brief(inner.Roll.Span()))
		}
	case *syntax.Dice:
		if isLiteral(inner.Count, 2) && isLiteral(inner.Sides, 20) {
			return note.New(note.Advantage, "%s adds two d20, and does that twice; write d20 for the better or worse of two dice", syntax.Brief(e.Span()))
		}
	}
	return note.Note{}
}

// inlineRollNote catches Roll20's [[1d20+5]].
func inlineRollNote(e *syntax.List) note.Note {
	if len(e.Elements) != 1 || !strings.HasPrefix(e.Span().Text(), "[[") {
		return note.Note{}
	}
	isDice := func(e syntax.Expr) bool {
		_, ok := e.(*syntax.Dice)
		return ok
	}
	inner, isList := e.Elements[0].(*syntax.List)
	if !isList || len(inner.Elements) != 1 || inner.Repeats != nil {
		return note.Note{}
	}
	if _, nests := inner.Elements[0].(*syntax.List); nests || !syntax.Contains(inner, isDice) {
		return note.Note{}
	}
	return note.New(note.Group, "%s is a list within a list, not an inline roll; write (%s) for the roll itself",
		syntax.Brief(e.Span()), syntax.Brief(inner.Elements[0].Span()))
}

func isLiteral(e syntax.Expr, n int64) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Value == value.Int(n)
}
