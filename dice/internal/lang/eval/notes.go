package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// The notes that depend on what names stand for. Those on spelling alone come from package resolve.

// Notes returns the notes that the statement has earned so far.
func (m *Machine) Notes() []note.Note { return m.Noted.All() }

// Note warns of a likely misunderstanding.
func (m *Machine) Note(kind note.Kind, format string, args ...any) {
	if !m.Noted.Has(kind) {
		m.Noted = m.Noted.With(note.New(kind, format, args...))
	}
}

// WithoutNote runs work, and forgets any note of a kind that it gives.
func (m *Machine) WithoutNote(kind note.Kind, work func() lazy.Result) lazy.Result {
	outer := m.BeginTrace()
	r := work()
	m.Noted = m.Noted.Without(kind)
	m.EndTrace(outer)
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
	if local, ok := root.(*resolve.Local); ok && m.Nesting > 0 && !local.Variable.Loops {
		other = ", or mark the parameter: (let " + syntax.Brief(local.Span) + ")"
		m.Pace.Rerolled = local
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
