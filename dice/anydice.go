package dice

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/anydice"
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// anyDiceTopic is the entry of help on running AnyDice's programs.
var anyDiceTopic = topic{
	group: "Other languages", names: "anydice output", signature: "output DICE named \"LABEL\"",
	summary: "An AnyDice program runs as it is, with exact chances, and with notes where AnyDice cuts a corner. " +
		"Text is taken for one by its look, by a first line %%anydice, or by the extension .anydice; :set language alea turns the guessing off. " +
		"Its variables, functions and settings last for the session, apart from alea's names.",
	examples: []string{"output [highest 3 of 4d6] named \"ability\"\noutput [explode d6]"},
}

// anyDiceLanguage is the language of anydice.com. All statements up to the next command run as one.
type anyDiceLanguage struct {
	interpreter *anydice.Interpreter
	defining    []source.Span // the programs that made the definitions
	// showed is told when a program has had outputs, and how to spell the only one in alea's language.
	showed func(spell func() string)
}

func newAnyDiceLanguage(showed func(spell func() string)) *anyDiceLanguage {
	return &anyDiceLanguage{interpreter: anydice.New(), showed: showed}
}

func (a *anyDiceLanguage) parse(file *source.File) ([]statement, *fault.Fault) {
	programs, f := anydice.Parse(file)
	statements := make([]statement, len(programs))
	for i, p := range programs {
		statements[i] = a.statement(p)
	}
	return statements, f
}

func (a *anyDiceLanguage) statement(p *anydice.Program) statement {
	if c := p.Command; c != nil {
		return statement{span: p.Span, command: &commandLine{c.Name, c.Argument, p.Span}}
	}
	return statement{span: p.Span, run: func(b *budget.Budget, emit func(*report.Report)) *fault.Fault {
		outcome, f := a.interpreter.Run(b, p)
		if outcome.Defines {
			a.defining = append(a.defining, p.Span)
		}
		if outcome.Spell != nil {
			a.showed(func() string {
				if len(outcome.Report.Results) > 1 {
					return ""
				}
				return outcome.Spell(0)
			})
			outcome.Report.InAlea = func() string { return comparisonInAlea(outcome.Report.Results, outcome.Spell) }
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

// InAlea spells the outputs of an AnyDice program in alea's language, as one statement that roll
// can stand before. It leaves out an empty die or a huge table, and returns "" for any other output.
func (o *Output) InAlea() string {
	if o.report == nil || o.report.InAlea == nil {
		return ""
	}
	return o.report.InAlea()
}

func (a *anyDiceLanguage) complete(before string) (typed string, words []string) {
	return a.interpreter.Complete(before)
}

// explain returns help on the word at a cursor, or nil.
func (a *anyDiceLanguage) explain(src string, cursor int) (message []block) {
	for _, word := range []string{lettersAround(src, cursor, 'a', 'z'), lettersAround(src, cursor, 'A', '_')} {
		if word == "" {
			continue
		}
		for _, text := range a.interpreter.Explain(word) {
			message = append(message, code(text))
		}
	}
	return message
}

func lettersAround(src string, cursor int, first, last rune) string {
	isLetter := func(r rune) bool { return first <= r && r <= last && isWordRune(r) }
	return src[len(strings.TrimRightFunc(src[:cursor], isLetter)) : len(src)-len(strings.TrimLeftFunc(src[cursor:], isLetter))]
}

func (a *anyDiceLanguage) definitions() (all []definition) {
	for _, d := range a.interpreter.Definitions() {
		all = append(all, definition{d.Name, d.Source})
	}
	return all
}

// claimName gives a better hint if alea's language has missed a name that is one of the variables here.
func (a *anyDiceLanguage) claimName(f *fault.Fault) *fault.Fault {
	for _, d := range a.interpreter.Definitions() {
		if f.Message == d.Name+" is not defined" {
			return f.Hintf("AnyDice's variables are apart from alea's names: write output %s, and then _ stands for it, as in mean(_)", d.Name)
		}
	}
	return f
}

func (a *anyDiceLanguage) forget() { a.interpreter, a.defining = anydice.New(), nil }

// script repeats whole programs, since a variable may owe its value to any of their statements.
func (a *anyDiceLanguage) script() string {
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
