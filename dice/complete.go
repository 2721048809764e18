package dice

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Complete returns, in order, the words that could replace src[start:cursor].
// Each begins with that text. Offsets are in bytes.
func (s *Session) Complete(src string, cursor int) (start int, words []string) {
	cursor = min(max(cursor, 0), len(src))
	typed, candidates := s.candidates(src[:cursor])
	words = slices.DeleteFunc(slices.Clone(candidates), func(word string) bool { return !strings.HasPrefix(word, typed) })
	slices.Sort(words)
	return cursor - len(typed), slices.Compact(words)
}

// candidates returns the unfinished word at the end of some text, and the words that may stand there.
func (s *Session) candidates(before string) (typed string, words []string) {
	if command, ok := cutCommand(lineBefore(before, len(before))); ok {
		return s.commandCandidates(command)
	}
	l, file, _ := s.choose(&source.File{Text: before})
	return l.complete(file.Text)
}

func (s *Session) commandCandidates(command string) (typed string, words []string) {
	name, argument, spaced := strings.Cut(command, " ")
	argument = strings.TrimLeft(argument, " ")
	switch {
	case !spaced:
		return name, commandNames()
	case name == "help":
		return argument, slices.DeleteFunc(topicNames(), func(name string) bool { return !unicode.IsLetter(rune(name[0])) })
	case name == "examples":
		return argument, recipeNames()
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
		return fileCandidates(argument)
	}
	return "", nil
}

func fileCandidates(path string) (typed string, names []string) {
	folder, typed := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(expandHome(folder)))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case typed == "" && strings.HasPrefix(name, "."), strings.ContainsFunc(name, unicode.IsControl):
		case entry.IsDir():
			names = append(names, name+string(filepath.Separator))
		default:
			names = append(names, name)
		}
	}
	return typed, names
}

func lineBefore(src string, cursor int) string {
	return src[strings.LastIndexAny(src[:cursor], "\r\n")+1 : cursor]
}

func lastWord(line string) string { return line[len(strings.TrimRightFunc(line, isWordRune)):] }

func isWordRune(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.M) }

// cutCommand returns what follows the : or % that starts a command.
func cutCommand(line string) (command string, ok bool) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	if line == "" || line[0] != ':' && line[0] != '%' {
		return "", false
	}
	first, _ := utf8.DecodeRuneInString(line[1:])
	return line[1:], len(line) == 1 || unicode.IsLetter(first)
}

// cutDice returns the letters at the end of a word that starts as dice or a number do, such as 4d6dr.
func cutDice(word string) (modifier string, ok bool) {
	if rest := strings.TrimPrefix(word, "d"); rest == "" || rest[0] < '0' || rest[0] > '9' {
		return "", false
	}
	return word[strings.LastIndexAny(word, "0123456789")+1:], true
}
