package anydice

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Keywords returns the words of its statements.
func Keywords() []string { return slices.Clone(keywords) }

var keywords = []string{"output", "named", "function", "result", "if", "else", "loop", "over", "set", "to"}

// Complete returns the unfinished word at the end of some text, and the words that may stand there.
// It knows what the interpreter has defined, and what the text itself has so far.
func (in *Interpreter) Complete(before string) (typed string, words []string) {
	typed = before[len(strings.TrimRightFunc(before, isCapital)):]
	if typed == "" {
		typed = before[len(strings.TrimRightFunc(before, isSmall)):]
	}
	o := outlineOf(before[:len(before)-len(typed)])
	variables := append(o.variables, in.variableNames()...)
	switch {
	case o.unclosed != "":
		return completeText(o, typed, variables)
	case typed != "" && isCapital(rune(typed[0])):
		return typed, variables
	case len(o.calls) == 0:
		return typed, append(variables, keywords...)
	}
	said := o.calls[len(o.calls)-1]
	for _, f := range in.functions {
		if f != nil {
			o.phrases = append(o.phrases, wordsOf(f.phrase.text))
		}
	}
	for _, phrase := range o.phrases {
		if len(phrase) > len(said) && slices.Equal(phrase[:len(said)], said) {
			words = append(words, phrase[len(said)])
		}
	}
	return typed, words
}

// completeText completes a setting, its value, or a variable in a label.
func completeText(o outline, word string, variables []string) (typed string, words []string) {
	inside, isText := strings.CutPrefix(o.unclosed, `"`)
	switch {
	case !isText:
	case o.last == "set":
		return inside + word, settingNames
	case o.last == "to":
		return inside + word, []string{highestFirst, lowestFirst}
	case strings.HasSuffix(inside, "["):
		return word, variables
	}
	return "", nil
}

// Explain returns the definitions that go by a word, and calls of the library's functions that do.
func (in *Interpreter) Explain(word string) (texts []string) {
	for _, d := range in.Definitions() {
		if d.Name == word || isSmall(rune(word[0])) && slices.Contains(strings.Fields(strings.Trim(d.Name, "[]")), word) {
			texts = append(texts, d.Source)
		}
	}
	if isLibraryWord(word) {
		texts = append(texts, exampleOf(word))
	}
	return texts
}

func (s *state) variableNames() (names []string) {
	for name := range s.defined {
		if isCapital(rune(name[0])) {
			names = append(names, name)
		}
	}
	return names
}

// wordsOf returns a phrase without its parameters.
func wordsOf(phrase string) []string {
	return slices.DeleteFunc(strings.Fields(phrase), func(word string) bool { return word == "?" })
}

// outline is what the tokens of unfinished text show, whether or not they parse.
type outline struct {
	variables []string
	phrases   [][]string // the words of each function that it defines
	calls     [][]string // the words so far of each call that is open
	last      string     // token
	unclosed  string     // the comment or text in which it ends, with its opening mark
}

func outlineOf(text string) (o outline) {
	s := scanner{file: &source.File{Text: text}}
	inHeading, beforeLast := false, ""
	stopped := fault.Catch(func() {
		for t := s.scan(0); t.kind != endToken; t = s.scan(t.end) {
			isKind := o.last == ":" && beforeLast != "function" && len(t.text) == 1
			switch {
			case t.kind == variableToken:
				o.variables = append(o.variables, t.text)
			case t.text == "[":
				o.calls = append(o.calls, nil)
			case t.text == "]" && len(o.calls) > 0:
				o.calls = o.calls[:len(o.calls)-1]
			case t.text == ":" && o.last == "function":
				o.phrases, inHeading = append(o.phrases, nil), true
			case t.text == "{":
				inHeading = false
			case t.kind != wordToken || t.text == "d" || isKind:
			case len(o.calls) > 0:
				o.calls[len(o.calls)-1] = append(o.calls[len(o.calls)-1], t.text)
			case inHeading:
				o.phrases[len(o.phrases)-1] = append(o.phrases[len(o.phrases)-1], t.text)
			}
			beforeLast, o.last = o.last, t.text
		}
	})
	if stopped != nil {
		o.unclosed = text[stopped.Span.Start:]
	}
	return o
}
