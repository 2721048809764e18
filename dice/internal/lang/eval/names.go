package eval

import (
	"cmp"
	"maps"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/plan"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Definition is what one statement made of a name: a recipe, or else a function.
type Definition struct {
	resolve.Expression
	Name       string
	Order      int // among all that a session has made
	Statement  syntax.Statement
	Fields     []string        // of the records that it comes to, as far as is known
	Input      *report.Setting // the value that it stands for, if an input made it
	IsTyped    bool            // it was made outside any script
	reads      []string
	mayRecurse bool      // of a recipe; see leadsToRecursion
	landmarks  landmarks // of a recipe
	recipe     *recipe
}

// Names are the global names that a statement sees, or those that a recipe saw when it was named.
type Names struct {
	defined   map[string]*Definition
	builtin   func(name string) *Builtin
	builtins  []Builtin
	functions map[*Definition]*closure // each def, seeing these names
	files     map[filePlace]*file      // that the recipe, or the latest statement, has read
	samples   map[string]*sampled      // likewise
	recursive map[*Definition]bool     // see leadsToRecursion
	count     int
}

// NewNames returns nothing but some built-ins.
func NewNames(builtins []Builtin, named func(string) *Builtin) *Names {
	return &Names{defined: map[string]*Definition{}, builtins: builtins, builtin: named}
}

// Prepare returns a definition that is not in force yet. A recipe captures only the
// names that it can reach, so that others can be freed.
func (n *Names) Prepare(b *budget.Budget, name string, e resolve.Expression, s syntax.Statement) *Definition {
	d := &Definition{Expression: e, Name: name, Order: n.count, Statement: s, reads: e.Reads(e.Root)}
	if d.IsFunction() {
		return d
	}
	captured := NewNames(n.builtins, n.builtin)
	captured.files, captured.samples = maps.Clone(n.files), maps.Clone(n.samples)
	for _, seen := range n.Reachable(d.reads, false) {
		b.Charge(200)
		captured.defined[seen.Name] = seen
	}
	d.mayRecurse = slices.ContainsFunc(d.reads, func(name string) bool { return captured.leadsToRecursion(captured.defined[name]) })
	d.landmarks = captured.landmarksOf(d.reads)
	d.recipe = &recipe{code: code{node: e.Root, scope: captured.Scope(e.Program)}, named: true}
	return d
}

// Define puts a definition in force.
func (n *Names) Define(d *Definition) {
	n.defined[d.Name] = d
	n.functions, n.recursive = nil, nil
	n.count++
}

// Lookup returns nil unless the user has defined the name.
func (n *Names) Lookup(name string) *Definition { return n.defined[name] }

// All returns the names that the user has defined, in no order.
func (n *Names) All() []string { return slices.Collect(maps.Keys(n.defined)) }

// IsQuestion reports whether a built-in of that name ranges over the dice in its argument.
func (n *Names) IsQuestion(name string) bool {
	builtin := n.builtin(name)
	return builtin != nil && builtin.IsQuestion
}

// Origins returns the named rolls that a use of the name makes.
func (n *Names) Origins(name string) []resolve.Origin {
	if d := n.defined[name]; d != nil && !d.IsFunction() {
		return d.Origins
	}
	return nil
}

// Reachable returns the definitions of some names and all that they lead to, in the order in which they
// were made. Unless intoRecipes is set it follows functions only, as they stand now.
func (n *Names) Reachable(names []string, intoRecipes bool) (found []*Definition) {
	seen := map[*Definition]bool{}
	add := func(d *Definition) {
		if d != nil && !seen[d] {
			seen[d] = true
			found = append(found, d)
		}
	}
	for _, name := range names {
		add(n.defined[name])
	}
	for i := 0; i < len(found); i++ {
		switch d := found[i]; {
		case d.IsFunction() && n.defined[d.Name] == d:
			for _, name := range d.reads {
				add(n.defined[name])
			}
		case !d.IsFunction() && intoRecipes:
			for _, captured := range d.Captured().defined {
				add(captured)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Definition) int { return cmp.Compare(a.Order, b.Order) })
	return found
}

// landmarks are built-ins whose presence changes how a whole statement is run.
type landmarks uint8

const (
	makesRanks landmarks = 1 << iota
	simulates
	plays
)

var landmarkNamed = map[string]landmarks{
	"ranked": makesRanks, "bands": makesRanks, "simulate": simulates, "iterate": plays, "reduce": plays, "until": plays, "steps": plays,
}

// landmarksOf returns those that some global names lead to.
func (n *Names) landmarksOf(names []string) (all landmarks) {
	add := func(names []string) {
		for _, name := range names {
			if n.defined[name] == nil {
				all |= landmarkNamed[name]
			}
		}
	}
	add(names)
	for _, d := range n.Reachable(names, false) {
		if all |= d.landmarks; d.IsFunction() {
			add(d.reads)
		}
	}
	return all
}

// Evict drops the odds that recipes have cached.
func (n *Names) Evict() {
	for _, d := range n.Reachable(n.All(), true) {
		if d.recipe != nil {
			d.recipe.asPool, d.recipe.asTotal = calls.Cached{}, calls.Cached{}
		}
	}
}

// IsFunction reports whether def made it.
func (d *Definition) IsFunction() bool {
	f, ok := d.Root.(*resolve.Lambda)
	return ok && f.Def != ""
}

// Usage spells a call of a function.
func (d *Definition) Usage() string { return d.Root.(*resolve.Lambda).Usage() }

// Uses reports whether its text reads a global name.
func (d *Definition) Uses(name string) bool { return slices.Contains(d.reads, name) }

// Captured returns the names that a recipe sees.
func (d *Definition) Captured() *Names { return d.recipe.scope.globals.names }

// linkage ties the slots of a program to some names. Each is looked up once, when it is first used.
type linkage struct {
	id       uint64
	names    *Names
	slots    []link
	compiled []compiled // by the number of the node, for the statement under way
	plans    map[*resolve.Let][]plan.Plan
	*resolve.Program
}

// link is what a global name stands for: a recipe, or else a function.
type link struct {
	definition *Definition
	function   *lazy.Function
}

// Scope returns the outermost scope of a program that sees these names.
func (n *Names) Scope(p *resolve.Program) *Scope {
	return &Scope{globals: &linkage{id: lastID.Add(1), names: n, Program: p, slots: make([]link, len(p.Globals))}}
}

// link returns the zero link for a name that is not defined.
func (l *linkage) link(slot int) link {
	if l.slots[slot] == (link{}) {
		l.slots[slot] = l.names.link(l.Globals[slot])
	}
	return l.slots[slot]
}

func (l *linkage) plansOf(n *resolve.Let) []plan.Plan {
	if plans, known := l.plans[n]; known || len(n.Bindings) == 1 && !n.Body.Info().HasDice {
		return plans
	}
	return Put(&l.plans, n, plan.Of(n))
}

// calleeAt returns nil unless the name is that of a function.
func (l *linkage) calleeAt(slot int) lazy.Callee {
	f := l.slots[slot].function
	if f == nil {
		f = l.link(slot).function
	}
	if f == nil {
		return nil
	}
	return f.Callee
}

func (n *Names) link(name string) link {
	d := n.defined[name]
	switch {
	case d != nil && d.IsFunction():
		f := n.functions[d]
		if f == nil {
			f = Put(&n.functions, d, newClosure(code{node: d.Root, scope: n.Scope(d.Program)}))
		}
		return link{d, &f.function}
	case d != nil:
		return link{definition: d}
	}
	if builtin := n.builtin(name); builtin != nil {
		return link{function: &builtin.function}
	}
	return link{}
}

// Fork returns the same names without their caches, so that another machine can use them while one is at work on these.
func (n *Names) Fork() *Names { return n.fork(map[*Definition]*Definition{}) }

func (n *Names) fork(forked map[*Definition]*Definition) *Names {
	own := NewNames(n.builtins, n.builtin)
	own.files, own.samples, own.count = maps.Clone(n.files), maps.Clone(n.samples), n.count
	for name, d := range n.defined {
		if forked[d] == nil {
			forked[d] = new(*d)
			if !d.IsFunction() {
				forked[d].recipe = &recipe{code: code{node: d.Root, scope: d.Captured().fork(forked).Scope(d.Program)}, named: true}
			}
		}
		own.defined[name] = forked[d]
	}
	return own
}

// Snapshot returns the definitions that are in force.
func (n *Names) Snapshot() map[string]*Definition { return maps.Clone(n.defined) }

// Restore gives a name an earlier definition again, or none if that is nil.
func (n *Names) Restore(name string, d *Definition) {
	if n.defined[name], n.functions, n.recursive = d, nil, nil; d == nil {
		delete(n.defined, name)
	}
}
