package languages

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Choice is the language setting.
type Choice uint8

const (
	eitherLanguage Choice = iota
	onlyAlea
	onlyAnyDice
)

var ChoiceNames = []string{"auto", "alea", "anydice"}

// Set is the languages of one session.
type Set struct {
	Alea          *Alea
	AnyDice       *AnyDice
	Choice        Choice
	toldOfAnyDice bool
}

func NewSet() *Set {
	alea := newAlea()
	return &Set{Alea: alea, AnyDice: newAnyDice(alea.setLast)}
}

func (s *Set) Both() []Language { return []Language{s.Alea, s.AnyDice} }

const (
	AnyDiceExtension = ".anydice"
	anyDiceFirstLine = "%%anydice"
	readAsAnyDice    = "this was read as an AnyDice program; see :help anydice"
)

// Choose returns the language of some text, and the text without a first line that names it.
// It reports whether it had to tell AnyDice's by its look.
func (s *Set) Choose(file *source.File) (l Language, rest *source.File, guessed bool) {
	start := len(file.Text) - len(strings.TrimLeft(file.Text, " \t\r\n"))
	end := min(start+len(anyDiceFirstLine), len(file.Text))
	switch {
	case strings.EqualFold(file.Text[start:end], anyDiceFirstLine) && help.LastWord(file.Text[end:min(end+1, len(file.Text))]) == "":
		return s.AnyDice, BlankedBefore(file, end), false
	case strings.EqualFold(filepath.Ext(file.Name), AnyDiceExtension), s.Choice == onlyAnyDice:
		return s.AnyDice, file, false
	case s.Choice == eitherLanguage && s.looksLikeAnyDice(file):
		return s.AnyDice, file, true
	}
	return s.Alea, file, false
}

func (s *Set) looksLikeAnyDice(file *source.File) bool {
	reads, onlyAssigns := readsAsAnyDice(file)
	return reads && !slices.ContainsFunc(onlyAssigns, s.Alea.Defines) && !s.Alea.couldRun(file)
}

// BlankedBefore returns a file in which the text before an offset is space, so that the rest keeps its lines and columns.
func BlankedBefore(file *source.File, offset int) *source.File {
	blank := func(r rune) rune {
		if r == '\n' || r == '\r' {
			return r
		}
		return ' '
	}
	return &source.File{Name: file.Name, Text: strings.Map(blank, file.Text[:offset]) + file.Text[offset:]}
}

// Parse returns the statements of some text before its first fault, in whichever language it is, and that fault.
func (s *Set) Parse(file *source.File) (statements []Statement, f *fault.Fault) {
	written, guessed := file, false
	crash := fault.Guard(func() {
		var l Language
		l, file, guessed = s.Choose(file)
		statements, f = l.Parse(file)
	})
	if crash != nil {
		return nil, crash
	}
	if file != written && f == nil && strings.TrimSpace(file.Text) == "" {
		return nil, fault.New(fault.Incomplete, "%s has no program after it", anyDiceFirstLine).
			Hintf("write one on the next lines, or :set language anydice for all that follows")
	}
	if !guessed {
		return statements, f
	}
	for i := range statements {
		statements[i].Run = s.sayingAnyDice(statements[i].Run)
	}
	return statements, s.withGuess(f)
}

// sayingAnyDice adds a note to the first result for which the session has had to tell the language.
func (s *Set) sayingAnyDice(run Action) Action {
	return func(b *budget.Budget, emit func(*report.Report)) *fault.Fault {
		return s.withGuess(run(b, func(shown *report.Report) {
			if !s.toldOfAnyDice && shown.Kind != report.Defined {
				shown.Notes = slices.Insert(shown.Notes, 0, readAsAnyDice)
				s.toldOfAnyDice = true
			}
			emit(shown)
		}))
	}
}

// withGuess tells someone who may have meant alea's language why a mistake is explained in another.
func (s *Set) withGuess(f *fault.Fault) *fault.Fault {
	if f == nil || s.toldOfAnyDice || f.Kind != fault.Mistake && f.Kind != fault.Incomplete {
		return f
	}
	return f.Hintf("%s\n%s", f.Hint, readAsAnyDice)
}
