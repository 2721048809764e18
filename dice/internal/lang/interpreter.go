// Package lang runs the statements of alea's own language, and says what they show.
package lang

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/builtin"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/measure"
	"github.com/alea-dice/alea/dice/internal/lang/notation"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/sheet"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Interpreter holds the names of one session.
type Interpreter struct {
	// Open is how read finds its files.
	Open     eval.Opener
	Method   Method
	User     User
	Skimming *Skimming // nil for a real run

	names     *eval.Names
	seeded    *rand.ChaCha8 // nil for crypto/rand
	shortcuts eval.Shortcuts
	typed     []sheet.Typed          // of the tables that have been read
	asked     []string               // the names of inputs, in the order in which they last came
	assigned  map[scriptInput]string // what was typed for them, which their own definitions have replaced
	untold    []string               // notes on files, which wait for a result because a script shows no definitions
}

// Method says how statements are answered.
type Method uint8

const (
	Auto     Method = iota
	Decimal         // spend nothing on long fractions
	Simulate        // play whatever would be counted
	counting        // never solve in decimals
)

// New returns an interpreter without names.
func New() *Interpreter {
	in := &Interpreter{}
	in.Reset()
	return in
}

// Builtins returns the table of built-ins, group by group. Callers must not change it.
func Builtins() []eval.Builtin { return builtin.All() }

// Reset forgets every name.
func (in *Interpreter) Reset() {
	in.names, in.assigned = eval.NewNames(builtin.All(), builtin.Named), nil
}

// Seed makes the rolls that follow repeatable.
func (in *Interpreter) Seed(seed uint64) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	in.seeded = rand.NewChaCha8(key)
}

// Unseed takes rolls from crypto/rand again.
func (in *Interpreter) Unseed() { in.seeded = nil }

// Execute runs a statement other than a command. One that fails changes nothing.
// An assert that holds has no report.
func (in *Interpreter) Execute(b *budget.Budget, s syntax.Statement) (*report.Report, *fault.Fault) {
	return in.ExecuteWith(b, s, nil)
}

// ExecuteWith is Execute for a statement that may be run again. Memory may be nil.
func (in *Interpreter) ExecuteWith(b *budget.Budget, s syntax.Statement, memory *Memory) (*report.Report, *fault.Fault) {
	var input *report.Setting
	if written, isInput := s.(*syntax.Input); isInput {
		if _, stopped := in.guarded(b, s, func(m *eval.Machine) *report.Report { s, input = in.choose(m, written); return nil }); stopped != nil {
			return nil, stopped
		}
		in.asked = append(slices.DeleteFunc(in.asked, func(name string) bool { return name == written.Name }), written.Name)
	}
	return in.remembering(memory, s, input, func() (*report.Report, *fault.Fault) {
		return in.guarded(b, s, func(m *eval.Machine) *report.Report { return in.execute(m, s, input) })
	})
}

func (in *Interpreter) guarded(b *budget.Budget, s syntax.Statement, work func(*eval.Machine) *report.Report) (shown *report.Report, stopped *fault.Fault) {
	m, seeded := in.machine(b), in.seeded
	if seeded != nil { // the stream moves on only if the whole statement succeeds
		in.seeded = new(*seeded)
	}
	b.Evict = func() {
		m.Evict()
		in.names.Evict()
	}
	b.WhySlow, b.BeginListing = m.Pace.WhySlow, m.Pace.BeginListing
	stopped = m.Catch(func() {
		b.Poll()
		shown = work(m)
	})
	m.ForgetCode()
	b.Evict, b.WhySlow, b.BeginListing = in.names.Evict, nil, nil
	if stopped != nil {
		in.seeded = seeded
		if stopped = eval.MisusedSample(stopped); stopped.Span.File == nil {
			stopped.Span = s.Span()
		}
		m.Pace.AddLikelyCause(stopped)
		return nil, stopped
	}
	in.untold = append(in.untold, m.FileNotes...)
	if shown != nil && shown.Kind == report.Defined {
		shown.Notes = m.FileNotes
	} else if shown != nil {
		shown.Notes = append(shown.Notes, in.untold...)
		in.untold = nil
	}
	if shown != nil {
		for _, n := range m.Notes() {
			shown.Notes = append(shown.Notes, n.Text)
		}
	}
	return shown, nil
}

func (in *Interpreter) machine(b *budget.Budget) *eval.Machine {
	m := eval.New(b, in.names, in.shortcuts)
	m.Open, m.Notation, m.Growth = in.Open, notation.Evaluate, measure.Growth
	m.Typed = func(sheet.Typed) {}
	m.Seed = func() uint64 {
		if in.seeded == nil {
			return rand.Uint64()
		}
		return in.seeded.Uint64()
	}
	return m
}

func (in *Interpreter) execute(m *eval.Machine, s syntax.Statement, input *report.Setting) *report.Report {
	if in.Skimming != nil {
		in.skim(m, s)
		return nil
	}
	in.watchCells(m, s)
	switch s := s.(type) {
	case *syntax.Assignment:
		return in.assign(m, s, input)
	case *syntax.Show:
		if in.Method == Simulate && !s.Roll {
			m.Plays = eval.DefaultPlays
		}
		return in.show(m, s)
	case *syntax.Assert:
		if in.Method == Simulate {
			m.Plays = eval.DefaultPlays
		}
		in.assert(m, s)
		return nil
	}
	panic(fmt.Sprintf("lang: no rule for %T", s))
}
