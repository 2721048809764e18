package dice

import (
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/files"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/languages"
)

// Complete returns, in order, the words that could replace src[start:cursor].
// Each begins with that text. Inside a word, if some also end with the rest of it, only those are returned, to replace it all. Offsets are in bytes.
func (s *Session) Complete(src string, cursor int) (start int, words []string) {
	cursor = min(max(cursor, 0), len(src))
	typed, candidates := s.candidates(src[:cursor])
	words = slices.DeleteFunc(slices.Clone(candidates), func(word string) bool { return !strings.HasPrefix(word, typed) })
	rest := help.FirstWord(src[cursor:])
	if whole := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasSuffix(word[len(typed):], rest) }); len(whole) > 0 {
		words = whole
	}
	slices.Sort(words)
	return cursor - len(typed), slices.Compact(words)
}

// candidates returns the unfinished word at the end of some text, and the words that may stand there.
func (s *Session) candidates(before string) (typed string, words []string) {
	if command, ok := help.CutCommand(help.LineBefore(before, len(before))); ok {
		return s.commandCandidates(command)
	}
	l, file, _ := s.languages.Choose(&source.File{Text: before})
	return l.Complete(file.Text)
}

func (s *Session) commandCandidates(command string) (typed string, words []string) {
	name, argument, spaced := strings.Cut(command, " ")
	argument = strings.TrimLeft(argument, " ")
	switch {
	case !spaced:
		return name, slices.DeleteFunc(commandNames(), func(name string) bool { return !s.offers(name) })
	case name == "help":
		return argument, slices.DeleteFunc(topicNames(), func(name string) bool { return !unicode.IsLetter(rune(name[0])) })
	case name == "examples":
		return argument, help.RecipeNames()
	case name == "rolls":
		return argument, []string{"clear"}
	case name == "set":
		setting, text, spaced := strings.Cut(argument, " ")
		if !spaced {
			return setting, settingNames()
		}
		row, _ := findSetting(setting)
		return strings.TrimLeft(text, " "), row.words
	case s.options.AllowFiles && (name == "load" || name == "save" || name == "save!"):
		return files.FileCandidates(argument)
	}
	return "", nil
}

// Highlighting returns a regular expression for the tokens in a line of a language, "alea" or "anydice". It is in JavaScript's
// syntax, for the flag u. A token that has a colour is in a group named comment, text, keyword, builtin, dice or number.
func Highlighting(language string) string { return languages.Highlighting(language == "anydice") }
