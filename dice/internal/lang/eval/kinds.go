package eval

import (
	"fmt"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/kinds"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// What a statement's text decides about its words and records; see package kinds.

// statement is the expressions that the machine is to evaluate.
type statement struct {
	Kinds  func() *kinds.Kinds             // found when first wanted, since few statements need them
	scales map[resolve.Node][]*value.Scale // of each literal, or field of a file, that may be a rank; nil if that is in doubt
	sorted map[resolve.Node]bool           // those whose words are put in order
	// ranking spells the scales of those that are in definitions. What a recipe has cached holds for one ranking.
	ranking string
}

// Begin must be given a statement's loops and its other expressions before any is evaluated.
func (m *Machine) Begin(s *Scope, loops []resolve.Clause, expressions ...resolve.Node) {
	var found *kinds.Kinds
	m.Kinds = func() *kinds.Kinds {
		if found == nil {
			found = kinds.Of(m.Budget, s.globals, loops, expressions)
		}
		return found
	}
	if s.globals.names.landmarksOf(s.globals.Globals)&makesRanks == 0 {
		return
	}
	own := map[resolve.Node]bool{}
	for _, n := range expressions {
		resolve.Visit(n, func(n resolve.Node) { own[n] = true })
	}
	scales, ranking := map[resolve.Node][]*value.Scale{}, []byte(nil)
	all, calls := m.Kinds().Words()
	byCall := map[kinds.Expression][]*value.Scale{}
	for _, call := range calls {
		byCall[call] = m.scalesOf(call)
	}
	for _, words := range all {
		found, isDoubtful := m.scalesFor(words, calls, byCall)
		for _, n := range words.Sorted {
			Put(&m.sorted, n, true)
		}
		for _, n := range words.Places {
			if isDoubtful && m.sorted[n] {
				scales[n] = nil
			} else if found != nil {
				scales[n] = found
			}
			if found, has := scales[n]; has && !own[n] {
				ranking = fmt.Append(ranking, n.Info().ID, m.sorted[n])
				for _, scale := range found {
					ranking = fmt.Append(ranking, scale.Ranks())
				}
			}
		}
	}
	if len(scales) > 0 {
		m.scales, m.ranking, m.caches = scales, string(ranking), caches{shortcuts: m.shortcuts}
		m.newTable()
		m.ForgetCode()
	}
}

// scalesFor returns the scales that some words can be on. They are doubtful if they are put in order, and that does not show which.
func (m *Machine) scalesFor(words *kinds.Words, calls []kinds.Expression, byCall map[kinds.Expression][]*value.Scale) (found []*value.Scale, isDoubtful bool) {
	isOwn := words.Scales != nil
	if isOwn || words.Sorted == nil {
		calls = words.Scales
	}
	for _, call := range calls {
		isDoubtful = isDoubtful || isOwn && byCall[call] == nil
		for _, scale := range byCall[call] {
			m.Budget.Charge(20 * len(words.Places))
			lacks := func(n resolve.Node) bool {
				literal, ok := n.(*resolve.Literal)
				if ok {
					_, ok = scale.Find(literal.Value)
				}
				return !ok
			}
			if !slices.ContainsFunc(found, scale.Same) && (isOwn || !slices.ContainsFunc(words.Sorted, lacks)) {
				found = append(found, scale)
			}
		}
	}
	return found, isDoubtful
}

// scalesOf returns those that a call of ranked or bands can make, as far as their names are written out.
func (m *Machine) scalesOf(e kinds.Expression) (scales []*value.Scale) {
	call, isCall := e.Node.(*resolve.Call)
	if !isCall {
		return nil
	}
	m.TryQuietly(unbounded.QuickWork, func() {
		var names []value.Value
		for i := 1; i < len(call.Arguments); i += 2 {
			sources := m.Kinds().Sources(kinds.Expression{Node: call.Arguments[i], Names: e.Names})
			for _, source := range sources {
				v, _ := m.Total(source.Node, &Scope{globals: source.Names.(*linkage)}).Certain(m.Budget)
				if v.Kind() == value.ListKind {
					scales = append(scales, value.NewScale(v.Items()))
				} else if len(sources) == 1 {
					names = append(names, v)
				}
			}
		}
		if len(names) == len(call.Arguments)/2 {
			scales = append(scales, value.NewScale(names))
		}
	})
	m.Trace = calls.Trace{}
	return scales
}

// ranked returns what a literal or a field comes to, as a rank if it is one.
func (m *Machine) ranked(n resolve.Node, v value.Value) value.Value {
	if m.scales == nil || v.Kind() != value.TextKind || v.IsRank() {
		return v
	}
	n = resolve.Original(n)
	scales, mayBeRank := m.scales[n]
	word := value.Among(v, scales)
	if mayBeRank && (scales == nil || word.IsShared() && m.sorted[n]) {
		panic(fault.Mistakef("the text %s is put in order, and the program does not show which scale it is on", v.Brief()).At(resolve.Place(n)).
			Hintf("write ranked(%s, […]) with its scale", v.Brief()))
	}
	return word
}

// missingField returns the field that a record lacks.
func (m *Machine) missingField(fields *value.Fields, record resolve.Node, key syntax.Key) value.Value {
	v, ok := m.Kinds().Missing(resolve.Original(record), key.Name)
	if !ok {
		panic(fields.Missing(key.Name).At(key.Span))
	}
	return v
}

func (l *linkage) Definition(slot int) (e kinds.Expression) {
	switch target := l.link(slot); {
	case target.definition == nil:
		return e
	case target.function != nil:
		return kinds.Expression{Node: target.definition.Root, Names: target.function.Callee.(*closure).scope.globals}
	default:
		return kinds.Expression{Node: target.definition.Root, Names: target.definition.recipe.scope.globals}
	}
}

func (l *linkage) Flow(slot int) kinds.Flow {
	if builtin, ok := l.calleeAt(slot).(*Builtin); ok {
		return builtin.Flow
	}
	return ""
}
