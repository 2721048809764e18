package notation

import (
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Criterion evaluates the second argument, as a test for the dice of the first.
func (c Arguments) Criterion(operand lazy.Result) lazy.Result {
	r := c.call.Arg(1)
	if n := c.call.Node(1); n != nil {
		c.noteTotalAsTest(operand, r, n)
	}
	return r
}

// noteTotalAsTest catches contains(a, b) on two pools. In a list, as in contains([7, 11], 2d6), it is the total that is sought.
func (m Pools) noteTotalAsTest(operand, test lazy.Result, n resolve.Node) {
	if mostDice(test) > 1 && (mostDice(operand) > 0 || operand.IsSortedDice()) && !m.Noted.Has(note.TotalAsTest) {
		m.Note(note.TotalAsTest, "as a test, %s stands for its total; write ascending(%[1]s) to match any of its dice, or sum(%[1]s) if the total is meant", resolve.Brief(n))
	}
}

// mostDice returns how many dice r can have, or 0 if it is no pool.
func mostDice(r lazy.Result) (most int) {
	if dice, ok := r.Form().(*lazy.Dice); ok {
		most, _ = dice.Pool.Size()
	} else if v, ok := r.Value(); ok && v.Kind() == value.PoolKind {
		most = len(v.Items())
	}
	return most
}

// noteWholeGroup catches {4d6}kh3, which has no more dice than it chooses.
func (m Pools) noteWholeGroup(n *resolve.Select, number lazy.Result) {
	group, isGroup := n.Pool.Info().Written.(*syntax.Group)
	v, isFixed := number.Value()
	if chosen, small := v.Int64(); isGroup && isFixed && small && chosen >= int64(len(group.Elements)) {
		m.Noted = m.Noted.With(resolve.GroupNote(group))
	}
}
