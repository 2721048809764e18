package lang

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// lastResult is the name of the last result shown alone.
const lastResult = "_"

// trialWork is how long a recipe is tried when it is named, for the sake of its mistakes.
const trialWork = 2e8

const summaryWork = unbounded.QuickWork / 10

func (in *Interpreter) prepare(m *eval.Machine, s *syntax.Assignment) *eval.Definition {
	d := in.names.Prepare(m.Budget, s.Name, resolve.Alone(s.Value, in.names), s)
	d.IsTyped = !in.User.IsInScript
	return d
}

func (in *Interpreter) assign(m *eval.Machine, s *syntax.Assignment, input *report.Setting) *report.Report {
	d := in.prepare(m, s)
	if old := in.names.Lookup(s.Name); old != nil && old.IsTyped && !d.IsTyped && input == nil && !d.IsFunction() && !d.Uses(s.Name) {
		m.FileNotes = append(m.FileNotes, fmt.Sprintf("%s sets %s again, in place of yours; to let it be given, write input %[2]s = … there", filepath.Base(s.Span().File.Name), s.Name))
	}
	d.Input = input
	summary := report.Result{Label: s.Name, Item: s.Name}
	shown := &report.Report{Kind: report.Defined, Items: 1}
	var r lazy.Result
	allowance := trialWork
	if d.MayBeGame() {
		allowance, _ = in.Method.turns()
	}
	if d.IsRead() {
		allowance = math.MaxFloat64 // a file is read when its statement runs, however long it is
	}
	if d.IsFunction() {
		summary.Label = d.Usage()
	} else if d.HoldsSample() { // which is played now, however long that takes
		if seen := m.Named(d, func() { r = m.Evaluate(d) }); seen != nil {
			summary = report.SampleOf(m.Budget, seen)
			summary.Label, summary.Item, r = s.Name, s.Name, lazy.Fixed(seen.Last())
			d.Origins = append(slices.Clip(d.Origins), resolve.Origin{Name: d.Name, Version: d.Order + 1})
		} else if v, isFixed := r.Value(); isFixed {
			summary.Value = &v
		}
	} else if m.Try(allowance, func() { r = m.Evaluate(d) }) {
		m.TryQuietly(summaryWork, func() {
			if written, ok := m.AsWritten(r); ok {
				summary.Value = &written
			} else {
				shown.Summarize = summarizeLater(m.RollFields(r, eval.AsTotal))
			}
		})
	}
	d.Fields = eval.FieldNames(r)
	if summary.Plays == 0 {
		d.Origins = origins(d, r)
	}
	in.names.Define(d)
	shown.Results = []report.Result{summary}
	return shown
}

// summarizeLater says nothing of a roll that takes long, or has no total, as dice with text faces have not.
func summarizeLater(r lazy.Result) func(*budget.Budget, *report.Result) {
	return func(b *budget.Budget, summary *report.Result) {
		stopped := fault.Catch(func() { b.Try(summaryWork, func() { summarize(b, r, summary) }) })
		if stopped != nil && stopped.Kind != fault.Mistake {
			panic(stopped)
		}
	}
}

// origins returns the named rolls that a use of d makes: only the earliest few, or a long chain of names would be quadratic.
func origins(d *eval.Definition, r lazy.Result) []resolve.Origin {
	const most = 8
	if !r.Has(lazy.Varies) {
		return nil
	}
	return append(slices.Clone(d.Origins[:min(len(d.Origins), most)]), resolve.Origin{Name: d.Name, Version: d.Order + 1})
}

// Definition is a name and the statement that gave it its meaning.
type Definition struct {
	Name, Source string
	Function     bool
	Fields       []string // of the records that it comes to, as far as is known
}

func public(d *eval.Definition) Definition {
	return Definition{d.Name, d.Statement.Span().Text(), d.IsFunction(), d.Fields}
}

// Lookup returns the definition of a user's name.
func (in *Interpreter) Lookup(name string) (Definition, bool) {
	if d := in.names.Lookup(name); d != nil {
		return public(d), true
	}
	return Definition{}, false
}

// standing returns the names that are defined, without the last result.
func (in *Interpreter) standing() []string {
	return slices.DeleteFunc(in.names.All(), func(name string) bool { return name == lastResult })
}

// Definitions returns the user's names in the order in which they were made.
func (in *Interpreter) Definitions() (definitions []Definition) {
	for _, d := range in.names.Reachable(in.standing(), false) {
		if d.Name != lastResult {
			definitions = append(definitions, public(d))
		}
	}
	return definitions
}

// textOrder ranks text by where it is first mentioned: in the files of the definitions that s uses, then in its own.
func (in *Interpreter) textOrder(s syntax.Statement, reads []string) map[string]int {
	ranks, done := map[string]int{}, map[*source.File]int{}
	rank := func(s syntax.Statement) {
		texts, file := s.Texts(), s.Span().File
		for _, text := range texts[min(done[file], len(texts)):] {
			if _, known := ranks[text]; !known {
				ranks[text] = len(ranks)
			}
		}
		done[file] = max(done[file], len(texts))
	}
	for _, d := range in.names.Reachable(reads, true) {
		rank(d.Statement)
	}
	rank(s)
	return ranks
}
