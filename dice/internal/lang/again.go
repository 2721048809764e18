package lang

import (
	"math/rand/v2"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// A program with inputs is run again whenever one of them changes. A statement that the change cannot affect is then not.

// Memory is what a statement read and what it came to, the last time that it ran. The zero value has nothing.
type Memory struct {
	text          string
	input         string // its value and label, which may follow names that the statement no longer reads
	method        Method
	read          []*eval.Definition
	before, after *rand.ChaCha8
	defined       *eval.Definition // or nil
	shown         *report.Report
}

// globalsOf returns the names that a statement reads, and the one that it may define.
func (in *Interpreter) globalsOf(s syntax.Statement) (read []string, defined string) {
	switch s := s.(type) {
	case *syntax.Assignment:
		if f, isLambda := s.Value.(*syntax.Lambda); isLambda && f.Def != "" {
			return nil, s.Name
		}
		return resolve.Alone(s.Value, in.names).Globals, s.Name
	case *syntax.Show:
		return resolve.Items(s, in.names).Globals, lastResult
	}
	return resolve.Assertion(s.(*syntax.Assert), in.names).Globals, ""
}

func sameStream(a, b *rand.ChaCha8) bool { return a == b || a != nil && b != nil && *a == *b }

// remembering runs a statement, unless all that it depends on is as it was.
func (in *Interpreter) remembering(memory *Memory, s syntax.Statement, input *report.Setting, run func() (*report.Report, *fault.Fault)) (*report.Report, *fault.Fault) {
	if memory == nil {
		return run()
	}
	globals, name := in.globalsOf(s)
	now := Memory{text: s.Span().Text(), method: in.Method, read: in.names.Reachable(globals, false), before: in.seeded}
	if input != nil {
		now.input = input.Known.String() + "\n" + input.Label
	}
	hasDrawn := !sameStream(memory.before, memory.after)
	if now.text == memory.text && now.input == memory.input && now.method == memory.method && slices.Equal(now.read, memory.read) && (!hasDrawn || sameStream(now.before, memory.before)) {
		if memory.defined != nil {
			in.names.Restore(name, memory.defined)
		}
		if hasDrawn {
			in.seeded = memory.after
		}
		return memory.shown, nil
	}
	earlier := in.names.Lookup(name)
	shown, stopped := run()
	if now.shown, now.after = shown, in.seeded; in.names.Lookup(name) != earlier {
		now.defined = in.names.Lookup(name)
	}
	if stopped == nil {
		*memory = now
	}
	return shown, stopped
}

// Mark is a point in a program to go back to.
type Mark struct {
	method  Method
	seeded  *rand.ChaCha8
	before  map[string]*eval.Definition
	changed []string
}

// Mark returns the present point.
func (in *Interpreter) Mark() *Mark {
	return &Mark{method: in.Method, seeded: in.seeded, before: in.names.Snapshot()}
}

// EndRun tells a mark which names have been defined since.
func (in *Interpreter) EndRun(mark *Mark) {
	for name, d := range in.names.Snapshot() {
		if d != mark.before[name] {
			mark.changed = append(mark.changed, name)
		}
	}
}

// GoBack takes back what was defined after a mark, and has its method and its dice until resume is called.
func (in *Interpreter) GoBack(mark *Mark) (resume func()) {
	for _, name := range mark.changed {
		in.names.Restore(name, mark.before[name])
	}
	mark.before, mark.changed = in.names.Snapshot(), nil
	method, seeded := in.Method, in.seeded
	in.Method, in.seeded = mark.method, mark.seeded
	return func() { in.Method, in.seeded = method, seeded }
}
