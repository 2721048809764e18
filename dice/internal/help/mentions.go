package help

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mention is a word, and what its place says of it: max and lowest are both modifiers and functions.
type Mention struct {
	Word               string
	IsModifier, IsCall bool
}

// MentionsAt returns what the cursor may be asking about, the likeliest first.
func MentionsAt(src string, cursor int) []Mention {
	end := len(src) - len(strings.TrimLeftFunc(src[cursor:], IsWordRune))
	line := LineBefore(src, end)
	if command, ok := CutCommand(line); ok {
		name, _, spaced := strings.Cut(command, " ")
		if !spaced {
			return []Mention{{Word: ":" + name}}
		}
		return []Mention{{Word: LastWord(line)}, {Word: ":" + name}}
	}
	mentions := []Mention{mentionEndingAt(src, end)}
	if bracket, ok := enclosingCall(src[:cursor]); ok {
		mentions = append(mentions, mentionEndingAt(src, bracket))
	}
	return mentions
}

func mentionEndingAt(src string, end int) Mention {
	line := LineBefore(src, end)
	if strings.HasSuffix(line, "!") {
		return Mention{Word: "!", IsModifier: true}
	}
	word := LastWord(line)
	if modifier, ok := CutDice(strings.TrimRight(word, "0123456789")); ok && modifier != "" {
		return Mention{Word: modifier, IsModifier: true}
	}
	if _, ok := CutDice(word); ok {
		return Mention{}
	}
	before := strings.TrimRight(strings.TrimSuffix(line, word), " \t")
	previous := LastWord(before)
	for _, verb := range []string{"keep", "drop"} {
		if (word == "highest" || word == "lowest") && strings.HasSuffix(previous, verb) {
			return Mention{Word: verb, IsModifier: true}
		}
	}
	if before != "" && strings.ContainsAny(before[len(before)-1:], "0123456789)]}!") {
		return Mention{Word: word, IsModifier: true}
	}
	return Mention{Word: word, IsCall: strings.HasPrefix(src[end:], "(")}
}

// enclosingCall returns the offset of the innermost open bracket that follows a word.
func enclosingCall(before string) (bracket int, ok bool) {
	depth := 0
	for i := len(before) - 1; i >= 0; i-- {
		switch {
		case before[i] == ')':
			depth++
		case before[i] == '(' && depth > 0:
			depth--
		case before[i] == '(' && LastWord(before[:i]) != "":
			return i, true
		}
	}
	return 0, false
}
func LineBefore(src string, cursor int) string {
	return src[strings.LastIndexAny(src[:cursor], "\r\n")+1 : cursor]
}

func FirstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, IsWordRune))]
}

func LastWord(line string) string { return line[len(strings.TrimRightFunc(line, IsWordRune)):] }

func IsWordRune(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.M) }

// CutCommand returns what follows the : or % that starts a command.
func CutCommand(line string) (command string, ok bool) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	if line == "" || line[0] != ':' && line[0] != '%' {
		return "", false
	}
	first, _ := utf8.DecodeRuneInString(line[1:])
	return line[1:], len(line) == 1 || unicode.IsLetter(first)
}

// CutDice returns the letters at the end of a word that starts as dice or a number do, such as 4d6dr.
func CutDice(word string) (modifier string, ok bool) {
	if rest := strings.TrimPrefix(word, "d"); rest == "" || rest[0] < '0' || rest[0] > '9' {
		return "", false
	}
	return word[strings.LastIndexAny(word, "0123456789")+1:], true
}
