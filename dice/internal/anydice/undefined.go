package anydice

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// libraryExamples has a call of each function of the library.
var libraryExamples = []string{
	"[highest 3 of 4d6]", "[highest of d6 and d8]", "[lowest 1 of 2d20]", "[lowest of d6 and d8]", "[middle 1 of 3d20]",
	"[count {5, 6} in 4d6]", "[4d6 contains 6]", "[explode d6]", "[absolute d6 - d6]", "[maximum of 2d6]",
	"[reverse {1, 2, 3}]", "[sort {2, 3, 1}]",
}

// exampleOf returns calls of the library's functions that go by a word, or "".
func exampleOf(word string) string {
	if len(word) < len("sort") {
		return ""
	}
	var examples []string
	for _, example := range libraryExamples {
		if slices.Contains(strings.Fields(example[1:]), word) {
			examples = append(examples, example)
		}
	}
	return strings.Join(examples, " or ")
}

func isLibraryWord(word string) bool { return exampleOf(word) != "" }

func (m *machine) undefinedVariable(v *variable) *fault.Fault {
	f := fault.Mistakef("there is no variable called %s", brief(v.name.text)).At(v.span)
	s := scanner{file: v.span.File}
	word := s.span(v.span.Start, s.while(v.span.Start, unicode.IsLetter))
	var known []string
	for name, slot := range m.interpreter.variableSlots {
		if m.variables[slot].status != undefined {
			known = append(known, name)
		}
	}
	slices.Sort(known)
	switch near := source.Suggest(v.name.text, known); {
	case word.End > v.span.End && s.while(v.span.End, isSmall) > v.span.End+len("d"):
		return f.At(word).Hintf("the words of a function are in small letters: write %s", brief(strings.ToLower(word.Text())))
	case v.name.text == "F" && strings.HasSuffix(s.file.Text[:v.span.Start], "d"):
		return f.Hintf("write 4d{-1..1} for Fudge dice")
	case v.name.text == "D" && s.while(v.span.End, isDigit) > v.span.End:
		return f.Hintf("dice are written with a small d: 2d6, not 2D6")
	case isLibraryWord(strings.ToLower(v.name.text)):
		return f.Hintf("the words of a function are in small letters, as in %s", exampleOf(strings.ToLower(v.name.text)))
	case near != "" && len(near) > 1:
		return f.Hintf("did you mean %s?", near)
	}
	return f.Hintf("give it a value first, as in %s: 3", brief(v.name.text))
}

func (m *machine) undefinedFunction(c *call) *fault.Fault {
	f := fault.Mistakef("there is no function [%s]", brief(c.phrase.text)).At(c.span)
	words := wordsOf(c.phrase.text)
	if len(words) == 0 {
		return f.Hintf("square brackets call a function; write ( ) to group, and { } for a sequence")
	}
	hint := cmp.Or(m.likeliestCall(words), "define it first, with function: "+brief(strings.Join(words, " "))+" … { result: … }")
	if strings.Count(c.phrase.text, "and") > 1 {
		hint += "; for more values, put one call inside another"
	}
	return f.Hintf("%s", hint)
}

// likeliestCall suggests the functions that share a call's first telling word, or nearly.
func (m *machine) likeliestCall(words []string) string {
	var vocabulary []string
	for _, f := range m.functions {
		if f != nil {
			vocabulary = append(vocabulary, wordsOf(f.phrase.text)...)
		}
	}
	const mostTried = 5
	for _, word := range words[:min(len(words), mostTried)] {
		if !slices.Contains(vocabulary, word) {
			word = source.Suggest(word, vocabulary)
		}
		for _, f := range m.functions {
			if f == nil || f.span.File == nil || !slices.Contains(wordsOf(f.phrase.text), word) {
				continue
			}
			return "did you mean " + brief(f.title) + "? Brackets keep its arguments apart: 3 (d6) is two, and 3 d6 is one"
		}
		if isLibraryWord(word) {
			return "write " + exampleOf(word)
		}
	}
	return ""
}
