package languages

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/anydice"
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// AnyDice is the language of anydice.com. All statements up to the next command run as one.
type AnyDice struct {
	interpreter *anydice.Interpreter
	defining    []source.Span // the programs that made the definitions
	// showed is told when a program has had outputs, and how to spell the only one in alea's language.
	showed func(spell func() string)
}

func newAnyDice(showed func(spell func() string)) *AnyDice {
	return &AnyDice{interpreter: anydice.New(), showed: showed}
}

func (a *AnyDice) Parse(file *source.File) ([]Statement, *fault.Fault) {
	programs, f := anydice.Parse(file)
	statements := make([]Statement, len(programs))
	for i, p := range programs {
		statements[i] = a.statement(p)
	}
	return statements, f
}

func (a *AnyDice) statement(p *anydice.Program) Statement {
	if c := p.Command; c != nil {
		return Statement{Span: p.Span, Command: &CommandLine{c.Name, c.Argument, p.Span}}
	}
	return Statement{Span: p.Span, Run: func(b *budget.Budget, emit func(*report.Report)) *fault.Fault {
		outcome, f := a.interpreter.Run(b, p)
		if outcome.Defines {
			a.defining = append(a.defining, p.Span)
		}
		if outcome.Spell != nil {
			a.showed(func() string {
				if len(outcome.Report.Results) > 1 {
					return ""
				}
				return outcome.Spell(0, false)
			})
			outcome.Report.InAlea = func() string {
				return comparisonInAlea(outcome.Report.Results, func(output int) string { return outcome.Spell(output, true) })
			}
		}
		if outcome.Report != nil {
			emit(outcome.Report)
		}
		return f
	}}
}

// comparisonInAlea joins the results that can be spelled, each under its label. It returns "" if that is too long to parse.
func comparisonInAlea(results []report.Result, spell func(output int) string) string {
	var items []string
	length := 0
	for i, result := range results {
		if roll := spell(i); roll != "" {
			items = append(items, roll+" as "+syntax.Quote(result.Label))
			length += len(items[len(items)-1])
		}
		if length > syntax.MaxSource/2 {
			return ""
		}
	}
	return strings.Join(items, " vs ")
}

func (a *AnyDice) Complete(before string) (typed string, words []string) {
	return a.interpreter.Complete(before)
}

// Explain returns help on the word at a cursor, or nil.
func (a *AnyDice) Explain(src string, cursor int) (message []help.Block) {
	for _, word := range []string{lettersAround(src, cursor, 'a', 'z'), lettersAround(src, cursor, 'A', '_')} {
		if word == "" {
			continue
		}
		for _, text := range a.interpreter.Explain(word) {
			message = append(message, help.Code(text))
		}
	}
	return message
}

func lettersAround(src string, cursor int, first, last rune) string {
	isLetter := func(r rune) bool { return first <= r && r <= last && help.IsWordRune(r) }
	return src[len(strings.TrimRightFunc(src[:cursor], isLetter)) : len(src)-len(strings.TrimLeftFunc(src[cursor:], isLetter))]
}

func (a *AnyDice) Definitions() (all []Definition) {
	for _, d := range a.interpreter.Definitions() {
		all = append(all, Definition{d.Name, d.Source})
	}
	return all
}

// ClaimName gives a better hint if alea's language has missed a name that is one of the variables here.
func (a *AnyDice) ClaimName(f *fault.Fault) *fault.Fault {
	for _, d := range a.interpreter.Definitions() {
		if f.Message == d.Name+" is not defined" {
			return f.Hintf("AnyDice's variables are apart from alea's names: write output %s, and then _ stands for it, as in mean(_)", d.Name)
		}
	}
	return f
}

func (a *AnyDice) Forget() { a.interpreter, a.defining = anydice.New(), nil }

// Script repeats whole programs, since a variable may owe its value to any of their statements.
func (a *AnyDice) Script() string {
	var script strings.Builder
	for _, program := range a.defining {
		script.WriteString(program.Text() + "\n")
	}
	return script.String()
}

// readsAsAnyDice reports whether text parses as AnyDice's or resembles it. If all
// that it does is to assign, it returns the variables too.
func readsAsAnyDice(file *source.File) (reads bool, onlyAssigns []string) {
	programs, f := anydice.Parse(file)
	for _, p := range programs {
		if p.Command == nil && f == nil {
			return true, p.OnlyAssigns()
		}
	}
	return anydice.Resembles(file.Text), nil
}
