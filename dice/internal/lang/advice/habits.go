package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Notes on habits from other rollers.

// CertainComparison catches 10d6 > 5 and 6d10>7, which count dice elsewhere. Left has not been added up.
func CertainComparison(b *budget.Budget, n *resolve.Comparison, left, right, verdict lazy.Result) (none note.Note) {
	dice, isDice := left.Form().(*lazy.Dice)
	bound, isFixed := right.Value()
	// Where a loop or a parameter varies the comparison, some settings are bound to be certain.
	if !isDice || !isFixed || len(n.Locals) > 0 {
		return none
	}
	size, known := dice.Pool.Size()
	effect := "so it is certain"
	if !verdict.Is(value.Bool(true)) && !verdict.Is(value.Bool(false)) {
		if effect = "not each die"; !known || !looksLikeCounting(n, int64(size), bound) {
			return none
		}
	} else if known && size < 2 || !slices.Contains(pool.Faces(b, dice.Pool), bound) {
		return none
	}
	relation, face, count := n.Relations[0], bound.Brief(), resolve.Brief(n.Operands[0])+" cs"
	spelling := count + relation.String() + face
	switch relation {
	case value.Less, value.Greater:
		spelling = fmt.Sprintf("%s(%s %s), or %[1]s%[2]s=%[3]s to include %[3]s as Roll20 does", count, relation, face)
	case value.NotEqual:
		spelling = fmt.Sprintf("%s(!= %s)", count, face)
	}
	return note.New(note.Counting, "%s compares the total, %s; to count the dice that pass, write %s", syntax.Brief(n.Span), effect, spelling)
}

// looksLikeCounting reports whether numbered dice are compared with one of their faces, and are so many that the total
// is all but sure to exceed it. Three are enough if the test is glued to them, as chat rollers have it.
func looksLikeCounting(n *resolve.Comparison, size int64, bound value.Value) bool {
	dice := syntax.DiceOf(n.Operands[0].Info().Written)
	if size < 3 || dice == nil || dice.Faces != nil {
		return false
	}
	sides, isLiteral := dice.Sides.(*syntax.Literal)
	face, isWhole := bound.Int64()
	if !isLiteral || !isWhole || face < 1 || value.Order(bound, sides.Value) > 0 {
		return false
	}
	glued := !strings.Contains(n.Span.Text(), " ") && !strings.Contains(n.Span.Text(), "==")
	return n.Relations[0] != value.NotEqual && (glued || size > 3 && n.Relations[0] != value.Equal)
}

// LoneAdvantage looks at a term of a sum that rolls, after an earlier one without advantage, or nil. It also returns the latest such.
func LoneAdvantage(term, earlier resolve.Node) (found note.Note, plain resolve.Node) {
	advantage, ok := term.Info().Written.(*syntax.Advantage)
	if !ok {
		return found, term
	}
	if earlier != nil {
		word := "advantage"
		if advantage.Worse {
			word = "disadvantage"
		}
		found = note.New(note.Advantage, "%s applies to %s alone; write %s %[1]s for the earlier term, or brackets for the whole sum",
			word, syntax.Brief(advantage.Roll.Span()), resolve.Brief(earlier))
	}
	return found, earlier
}

// ThinSample is for a mean that a few plays decide.
func ThinSample() note.Note {
	return note.New(note.ThinSample, "this mean rests on a handful of plays, and rarer ones may be unseen; play more, or ask for a chance or a median")
}
