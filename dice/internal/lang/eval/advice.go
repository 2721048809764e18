package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Notes and hints for dice that were rolled, or added up, at another time than the program's author thought.

// IsRolledList reports whether a function that is applied to the elements of r sees outcomes of rolls in place of the rolls.
func IsRolledList(r lazy.Result) bool { return r.Has(lazy.Varies) && !r.Has(lazy.Unrolled) }

func (m *Machine) noteRolledList(question, asked string) {
	m.Note(note.IdleQuestion, "the list is rolled before %s looks at %s; write the rolls in place, as in [mean(x) for x in [d6, 2d4]], "+
		"or keep each in a record, as in argmax([{roll: d6}, {roll: 2d4}], w -> mean(w.roll))", question, asked)
}

// namesARoll reports whether n has dice of its own, or reads a name that rolls. P(d6 > x) is a real question even where x makes it certain.
func (s *Scope) namesARoll(n resolve.Node) bool {
	facts := n.Info()
	return facts.HasDice ||
		slices.ContainsFunc(facts.Locals, func(v *resolve.Variable) bool { return s.find(v).recipe != nil }) ||
		slices.ContainsFunc(facts.Globals, func(slot int) bool { return len(s.globals.names.Origins(s.globals.Globals[slot])) > 0 })
}

// noteLoopedIndex catches [a[i] for i in 0..1], which takes each element from another roll of a. That is the same thing if they are independent.
func (m *Machine) noteLoopedIndex(n *resolve.Index, list lazy.Result, s *Scope) {
	if _, independent := list.Form().(*lazy.List); independent || !list.Has(lazy.Varies) || list.Has(lazy.Held) || m.Noted.Has(note.Reuse) {
		return
	}
	if named := m.Walk(n.Looped, s, AsPool); named.Has(lazy.Varies) && !named.Has(lazy.Held) {
		m.noteReuse(n.Looped)
	}
}

// NotAPool refuses r, which n has come to, where dice or a list are wanted. N may be nil.
func NotAPool(r lazy.Result, n resolve.Node, s *Scope) *fault.Fault {
	stopped := lazy.NotAPool(r)
	_, isElement := n.(*resolve.Index)
	if local, ok := n.(*resolve.Local); ok {
		isElement = local.Variable.IsElement || s.reads(n, rolledList)
	}
	if v, isFixed := r.Value(); isElement && (!isFixed || v.IsNumber()) {
		stopped.Hintf("a list […] adds up the dice of each element; give each pool a name of its own: let a = 3d6, b = 2d6 in …\n" +
			"or keep each in a record, as in map([{dice: 3d6}, {dice: 2d6}], r -> highest(r.dice))")
	}
	return stopped
}
