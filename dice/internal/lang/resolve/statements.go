package resolve

import (
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Program is what the nodes of one statement share.
type Program struct {
	Globals []string // by slot
	Nodes   int      // more than any Number; 0 is that of the nodes that are made later
}

// Reads returns the global names that a node uses.
func (p *Program) Reads(n Node) []string {
	names := make([]string, len(n.Info().Globals))
	for i, slot := range n.Info().Globals {
		names[i] = p.Globals[slot]
	}
	return names
}

// Names says what a statement's global names stand for.
type Names interface {
	IsQuestion(name string) bool
	// Origins returns the named rolls that a use of the name makes, its own among them.
	Origins(name string) []Origin
}

// Expression is the one expression of an assignment or a def.
type Expression struct {
	*Program
	Root    Node
	Origins []Origin // the named rolls that it makes
}

// Alone resolves an expression that is in the scope of no variable.
func Alone(e syntax.Expr, names Names) Expression {
	r := newResolver()
	root := r.expr(e)
	return Expression{r.program, root, markReuse(root, names)}
}

// Show is a statement that shows or rolls its items.
type Show struct {
	*Program
	Written *syntax.Show
	Loops   []Clause
	Items   []Item
	Title   []Node
	// Captions holds the label of each loop variable that has one. Like the title, it can see all the variables.
	Captions map[string][]Node
}

// Item is an expression and its label, which is nil if it has none.
type Item struct {
	Value Node
	Label []Node
}

// Items resolves a statement that shows or rolls.
func Items(s *syntax.Show, names Names) *Show {
	r := newResolver()
	show := &Show{Program: r.program, Written: s, Loops: r.clauses(s.Loops)}
	for _, written := range s.Items {
		item := Item{Value: r.expr(written.Value)}
		if written.Label != nil {
			item.Label = each(r.total, written.Label)
		}
		markReuse(item.Value, names)
		show.Items = append(show.Items, item)
	}
	show.Title, show.Captions = each(r.total, s.Title), map[string][]Node{}
	for _, loop := range s.Loops {
		if loop.Label != nil {
			show.Captions[loop.Names()[0]] = each(r.total, loop.Label)
		}
	}
	return show
}

// Assertion resolves an assert as a statement with one item, whose label is its message.
func Assertion(s *syntax.Assert, names Names) *Show {
	return Items(&syntax.Show{Items: []syntax.Item{{Value: s.Condition, Label: s.Filled}}, Loops: s.Loops}, names)
}

// Expressions returns all that the statement evaluates, but for its loops.
func (s *Show) Expressions() []Node {
	all := slices.Clone(s.Title)
	for _, item := range s.Items {
		all = append(append(all, item.Value), item.Label...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Captions)) {
		all = append(all, s.Captions[name]...)
	}
	return all
}

// Visit calls visit with n and every node inside it.
func Visit(n Node, visit func(Node)) {
	visit(n)
	for _, part := range n.Info().Parts {
		Visit(part, visit)
	}
}
