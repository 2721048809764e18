package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// The notes that depend on what names stand for. Those on spelling alone come from package resolve.

// Notes returns the notes that the statement has earned so far.
func (m *Machine) Notes() []note.Note { return m.notes.All() }

// Note warns of a likely misunderstanding.
func (m *Machine) Note(kind note.Kind, format string, args ...any) {
	if !m.notes.Has(kind) {
		m.notes = m.notes.With(note.New(kind, format, args...))
	}
}

// WithoutNote runs work, and forgets any note of a kind that it gives.
func (m *Machine) WithoutNote(kind note.Kind, work func() lazy.Result) lazy.Result {
	outer := m.beginTrace()
	r := work()
	m.notes = m.notes.Without(kind)
	m.endTrace(outer)
	return r
}

func (m *Machine) noteFractions(n resolve.Node) {
	m.Note(note.Fractions, "%s divides exactly, so some outcomes are fractions; write // to round down, or ceil(…) to round up", syntax.Brief(n.Info().Span))
}

func (m *Machine) noteShared(n *resolve.Global) {
	m.Note(note.Reuse, "%s rolls its own %s, apart from the other here; for one roll, write def %[1]s(%[2]s) = … and begin with let %[2]s = %[2]s in",
		syntax.Brief(n.Span), n.Shares.Name)
}

func (m *Machine) noteReuse(n resolve.Node) {
	name := syntax.Brief(n.Info().Span)
	fixed, other := name, ""
	if field, ok := n.(*resolve.Field); ok {
		fixed = syntax.Brief(field.Key.Span)
	}
	root, _ := resolve.PathOf(n)
	if local, ok := root.(*resolve.Local); ok && m.calls > 0 && !local.Variable.Loops {
		other = ", or mark the parameter: (let " + syntax.Brief(local.Span) + ")"
		m.rerolled = local
	}
	m.Note(note.Reuse, "%s is rolled afresh at each use; for one roll, begin with let %s = %[1]s in%[3]s", name, fixed, other)
}

// noteIdleQuestion catches let x = d6 in P(x > 3), where nothing is left for the question to range over.
func (m *Machine) noteIdleQuestion(body resolve.Node, s *Scope) {
	question := m.QuestionAsked(body, s)
	if question == "" {
		return
	}
	asked := body.(*resolve.Call).Arguments[0]
	facts := asked.Info()
	isFree := func(v *resolve.Variable) bool { return s.find(v).origin != rolled }
	if !facts.HasDice && len(facts.Globals) == 0 && len(facts.Locals) > 0 && !slices.ContainsFunc(facts.Locals, isFree) {
		m.Note(note.IdleQuestion, "the let has fixed the roll before %s looks at it; write %[1]s(let … in %s)", question, resolve.Brief(asked))
	}
}

// noteRolledElement catches [mean(x) for x in rolls], where the list was rolled before the question looked. R is its argument.
func (c *Call) noteRolledElement(r lazy.Result) {
	c.NoteFixedField(0, r)
	if c.nodes != nil && !r.Has(lazy.Varies) && c.scope.reads(c.nodes[0], rolledList) && !c.scope.namesARoll(c.nodes[0]) {
		c.noteRolledList(c.Builtin.Name, resolve.Brief(c.nodes[0]))
	}
}

// NoteFixedField catches a field that a let has rolled, as the argument r of a question or of repeat.
func (c *Call) NoteFixedField(i int, r lazy.Result) {
	if c.nodes == nil || r.Has(lazy.Varies) || c.nodes[i].Info().HasCall || !c.scope.reads(c.nodes[i], rolledFields) {
		return
	}
	resolve.Visit(c.nodes[i], func(n resolve.Node) { c.noteFixedField(n, c.scope) })
}

// noteAddedField catches w.damage + w.damage, where a let has rolled w.
func (m *Machine) noteAddedField(n *resolve.Sum, i int, s *Scope) {
	const nearby = 8
	root, path := resolve.PathOf(n.Operands[i])
	if !s.reads(root, rolledFields) {
		return
	}
	for _, earlier := range n.Operands[max(i-nearby, 0):i] {
		if other, otherPath := resolve.PathOf(earlier); otherPath == path && resolve.NameOf(other) == resolve.NameOf(root) {
			m.noteFixedField(earlier, s)
		}
	}
}

func (m *Machine) noteFixedField(n resolve.Node, s *Scope) {
	if root, path := resolve.PathOf(n); path != "" && s.reads(root, rolledFields) {
		m.Note(note.FixedField, "%s is one roll here, since let has rolled every field; to roll it afresh, pass the record as a parameter without let", resolve.Brief(n))
	}
}

// noteLoneAdvantage looks at a term of a sum that rolls, after an earlier one without advantage, or nil. It returns the latest such.
func (m *Machine) noteLoneAdvantage(term, earlier resolve.Node) resolve.Node {
	advantage, ok := term.Info().Written.(*syntax.Advantage)
	if !ok {
		return term
	}
	if earlier != nil {
		word := "advantage"
		if advantage.Worse {
			word = "disadvantage"
		}
		m.Note(note.Advantage, "%s applies to %s alone; write %s %[1]s for the earlier term, or brackets for the whole sum",
			word, syntax.Brief(advantage.Roll.Span()), resolve.Brief(earlier))
	}
	return earlier
}

// noteWholeGroup catches {4d6}kh3, which has no more dice than it chooses.
func (m *Machine) noteWholeGroup(n *resolve.Select, number lazy.Result) {
	group, isGroup := n.Pool.Info().Written.(*syntax.Group)
	v, isFixed := number.Value()
	if chosen, small := v.Int64(); isGroup && isFixed && small && chosen >= int64(len(group.Elements)) {
		m.notes = m.notes.With(resolve.GroupNote(group))
	}
}

// NoteHidden warns of a loop variable that names and functions, which a node reads, cannot see.
func (m *Machine) NoteHidden(v *resolve.Variable, n resolve.Node, s *Scope) {
	names := s.globals.names
	if v == nil || names.Lookup(v.Name) == nil {
		return
	}
	for _, d := range names.Reachable(s.globals.Reads(n), true) {
		m.Budget.Charge(100)
		if d.Uses(v.Name) {
			m.Note(note.Hiding, "%s reads the global %s, not this for variable; pass %[2]s as an argument to vary it", d.Name, v.Name)
		}
	}
}

// notePercent looks at a percent literal, and at what it is compared with if that comes from a roll.
func (m *Machine) notePercent(operand, other resolve.Node, s *Scope, r lazy.Result) {
	literal, ok := operand.(*resolve.Literal)
	if !ok || !literal.Percent {
		return
	}
	v, isFixed := r.Value()
	_, isName := other.(*resolve.Local)
	// A die with fractional faces may well be compared with a percentage.
	if (!isFixed || isName && s.reads(other, rolled) && value.Order(v, value.Int(1)) > 0) && !r.HasFractions(m.Budget) {
		m.Note(note.Percent, "%s is the number %s, not a face; leave out the %% to compare with a roll", syntax.Brief(literal.Span), literal.Value.Brief())
	}
}

// noteCertainComparison catches 10d6 > 5 and 6d10>7, which count dice elsewhere. Left has not been added up.
func (m *Machine) noteCertainComparison(n *resolve.Comparison, left, right, verdict lazy.Result) {
	dice, isDice := left.Form().(*lazy.Dice)
	bound, isFixed := right.Value()
	// Where a loop or a parameter varies the comparison, some settings are bound to be certain.
	if !isDice || !isFixed || len(n.Locals) > 0 {
		return
	}
	size, known := dice.Pool.Size()
	effect := "so it is certain"
	if !verdict.Is(yes) && !verdict.Is(no) {
		if effect = "not each die"; !known || !looksLikeCounting(n, int64(size), bound) {
			return
		}
	} else if known && size < 2 || !slices.Contains(pool.Faces(m.Budget, dice.Pool), bound) {
		return
	}
	relation, face, count := n.Relations[0], bound.Brief(), resolve.Brief(n.Operands[0])+" cs"
	spelling := count + relation.String() + face
	switch relation {
	case value.Less, value.Greater:
		spelling = fmt.Sprintf("%s(%s %s), or %[1]s%[2]s=%[3]s to include %[3]s as Roll20 does", count, relation, face)
	case value.NotEqual:
		spelling = fmt.Sprintf("%s(!= %s)", count, face)
	}
	m.Note(note.Counting, "%s compares the total, %s; to count the dice that pass, write %s", syntax.Brief(n.Span), effect, spelling)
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
