// Package builtin is the table of built-in functions.
package builtin

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

const many = math.MaxInt

type catalog struct {
	rows   []eval.Builtin
	byName map[string]*eval.Builtin
}

// built is made on first use, since a program may need none of it.
var built = sync.OnceValue(func() *catalog {
	t := &catalog{byName: map[string]*eval.Builtin{}}
	t.add("Numbers", numberBuiltins())
	t.add("Questions", questionBuiltins())
	t.add("Making pools", makingBuiltins())
	t.add("Pool to pool", poolBuiltins())
	t.add("Pool to value", poolValueBuiltins())
	t.add("Lists", listBuiltins())
	t.add("Ranks and files", dataBuiltins())
	t.add("Any pool rule", foldBuiltins())
	t.add("Repeated play", slices.Concat(playBuiltins(), sampleBuiltins()))
	for i := range t.rows {
		t.rows[i].Link()
		t.byName[t.rows[i].Name] = &t.rows[i]
	}
	for name, estimator := range estimators() {
		t.byName[name].OfSample = estimator
	}
	for names, rule := range sizeRules() {
		for name := range strings.FieldsSeq(names) {
			t.byName[name].Size = rule
		}
	}
	t.byName["fold"].Measure = measureFold
	t.byName["until"].Measure = func(c *eval.Call) growth.Size { return measureGame(c, false) }
	t.byName["steps"].Measure = func(c *eval.Call) growth.Size { return measureGame(c, true) }
	for flow, names := range flows() {
		for name := range strings.FieldsSeq(names) {
			t.byName[name].Flow = flow
		}
	}
	return t
})

func (t *catalog) add(group string, rows []eval.Builtin) {
	for _, row := range rows {
		row.Group = group
		t.rows = append(t.rows, row)
	}
}

// All returns the table, group by group. Callers must not change it.
func All() []eval.Builtin { return built().rows }

// Named returns nil if there is no such built-in.
func Named(name string) *eval.Builtin { return built().byName[name] }

// run is the work of a built-in.
type run = func(*eval.Call) lazy.Result

// row builds a row of the table; the name is the start of the signature.
func row(signature string, fewest, most int, work run, summary string, examples ...string) eval.Builtin {
	name, _, _ := strings.Cut(signature, "(")
	return eval.Builtin{Name: name, Signature: signature, Summary: summary, Examples: examples, Fewest: fewest, Most: most, Run: work}
}
