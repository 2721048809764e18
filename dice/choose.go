package dice

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// languageChoice is the language setting.
type languageChoice uint8

const (
	eitherLanguage languageChoice = iota
	onlyAlea
	onlyAnyDice
)

var languageNames = []string{"auto", "alea", "anydice"}

const (
	anyDiceExtension = ".anydice"
	anyDiceFirstLine = "%%anydice"
	readAsAnyDice    = "this was read as an AnyDice program; see :help anydice"
)

// choose returns the language of some text, and the text without a first line that names it.
// It reports whether it had to tell AnyDice's by its look.
func (s *Session) choose(file *source.File) (l language, rest *source.File, guessed bool) {
	start := len(file.Text) - len(strings.TrimLeft(file.Text, " \t\r\n"))
	end := min(start+len(anyDiceFirstLine), len(file.Text))
	switch {
	case strings.EqualFold(file.Text[start:end], anyDiceFirstLine) && lastWord(file.Text[end:min(end+1, len(file.Text))]) == "":
		return s.anyDice, blankedBefore(file, end), false
	case strings.EqualFold(filepath.Ext(file.Name), anyDiceExtension), s.settings.language == onlyAnyDice:
		return s.anyDice, file, false
	case s.settings.language == eitherLanguage && s.looksLikeAnyDice(file):
		return s.anyDice, file, true
	}
	return s.alea, file, false
}

func (s *Session) looksLikeAnyDice(file *source.File) bool {
	reads, onlyAssigns := readsAsAnyDice(file)
	return reads && !slices.ContainsFunc(onlyAssigns, s.alea.defines) && !s.alea.couldRun(file)
}

// blankedBefore returns a file in which the text before an offset is space, so that the rest keeps its lines and columns.
func blankedBefore(file *source.File, offset int) *source.File {
	blank := func(r rune) rune {
		if r == '\n' || r == '\r' {
			return r
		}
		return ' '
	}
	return &source.File{Name: file.Name, Text: strings.Map(blank, file.Text[:offset]) + file.Text[offset:]}
}

// parse returns the statements of some text before its first fault, in whichever language it is, and that fault.
func (s *Session) parse(file *source.File) (statements []statement, f *fault.Fault) {
	written, guessed := file, false
	crash := guard(func() {
		var l language
		l, file, guessed = s.choose(file)
		statements, f = l.parse(file)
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
		statements[i].run = s.sayingAnyDice(statements[i].run)
	}
	return statements, s.withGuess(f)
}

// sayingAnyDice adds a note to the first result for which the session has had to tell the language.
func (s *Session) sayingAnyDice(run action) action {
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
func (s *Session) withGuess(f *fault.Fault) *fault.Fault {
	if f == nil || s.toldOfAnyDice || f.Kind != fault.Mistake && f.Kind != fault.Incomplete {
		return f
	}
	return f.Hintf("%s\n%s", f.Hint, readAsAnyDice)
}
