package anydice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Mistakes of syntax. A misspelling explains itself wherever it stands; else the hint depends on what was wanted.

func isAlphanumeric(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// word returns the letters at the next token as a person reads them, whatever their case.
func (p *parser) word() source.Span {
	return p.span(p.next.start, max(p.next.end, p.while(p.next.start, unicode.IsLetter)))
}

// restOfLine returns what is written from the next token on, for a hint.
func (p *parser) restOfLine() string { return brief(p.file.Text[p.next.start:p.lineEnd(p.next.start)]) }

// followsOnLine reports whether the next token has another before it on its line.
func (p *parser) followsOnLine() bool {
	return p.previous.end > 0 && !strings.ContainsAny(p.file.Text[p.previous.end:p.next.start], "\r\n")
}

// unexpected returns the fault of finding the next token in the place of what is wanted.
func (p *parser) unexpected(wanted, hint string) *fault.Fault {
	if p.next.kind == endToken {
		return fault.New(fault.Incomplete, "expected %s, but the program ends", wanted).
			At(p.span(p.previous.end, p.previous.end)).Hintf("%s", hint)
	}
	if f := p.misspelling(); f != nil {
		return f
	}
	return fault.Mistakef("expected %s, but found %s", wanted, brief(p.word().Text())).At(p.word()).Hintf("%s", hint)
}

func (p *parser) expected(wanted, example string) *fault.Fault {
	return p.unexpected(wanted, "write "+example)
}

// misspelling knows the habits that people bring from other dice rollers and languages.
func (p *parser) misspelling() *fault.Fault {
	word, rest := p.word(), p.file.Text[p.next.start:]
	lower := strings.ToLower(word.Text())
	touches := p.previous.end == p.next.start && p.previous.end > 0
	afterNumber := touches && p.previous.kind == numberToken
	beforeDigit := p.while(word.End, isDigit) > word.End
	mistake := func(message, hint string) *fault.Fault {
		return fault.Mistakef("%s", message).At(word).Hintf("%s", hint)
	}
	switch text := p.next.text; {
	case lower != word.Text() && slices.Contains(keywords, lower):
		return mistake("keywords are in small letters", "write "+lower)
	case text == "D" && (afterNumber || beforeDigit), p.previous.text == "D" && touches && p.next.kind == numberToken:
		return mistake("dice are written with a small d", "write 2d6, not 2D6")
	case text == "." && p.while(p.next.end, isDigit) > p.next.end:
		return mistake("AnyDice has only whole numbers", "multiply and then divide: write X * 3 / 2 for X * 1.5")
	case strings.Contains("“”„«‘’'", text) && p.previous.kind == wordToken:
		return mistake("text needs straight double quotes", `write "like this"`)
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), p.previous.text == "/" && touches && (text == "/" || text == "*"),
		text == "#" && !p.followsOnLine():
		return mistake("this is not how a comment starts", `put it between backslashes: \ like this \`)
	case touches && text == p.previous.text && strings.Contains("=&|", text):
		return mistake("this operator is written once", "write "+text+", not "+text+text)
	case p.previous.text == "=" && (text == "<" || text == ">"):
		return mistake("the = comes second", "write "+text+"=")
	case text == "=" && strings.Contains("<>!", p.previous.text) && p.followsOnLine():
		return mistake("this operator has no space in it", "write "+p.previous.text+"=")
	case !p.followsOnLine():
	case word.Text() == "x", text == "X" && afterNumber, text == "×":
		return mistake("multiplication is written with *", "write 2 * 3d6, or 6d(3d6) for six rolls added up")
	case text == "%" && p.previous.text == "d":
		return mistake("AnyDice has no d%", "write d100")
	case text == "%":
		return mistake("AnyDice has no %", "write X - X / 3 * 3 for a remainder, or X * 50 / 100 for a percentage")
	case text == "!" && afterNumber:
		return mistake("AnyDice has no ! after dice", "write 3d[explode d6] for three exploding dice")
	case afterNumber && slices.Contains([]string{"k", "kh", "kl", "dl", "dh", "h", "l"}, lower), lower == "drop", lower == "keep":
		return mistake("AnyDice has no modifiers after dice", "write [highest 3 of 4d6] or [lowest 1 of 2d20]")
	case afterNumber && slices.Contains([]string{"r", "ro", "rr"}, lower):
		return mistake("AnyDice has no modifiers after dice", "list the faces that can stand: d{2..6} rerolls every 1")
	case afterNumber && (lower == "df" || lower == "dd"):
		return mistake("a die needs its sides or faces after the d", "write 4d6, or 4d{-1..1} for Fudge dice")
	case text == ";":
		return mistake("AnyDice has no semicolons", "leave it out: a space or a new line ends a statement")
	}
	return nil
}

func (p *parser) notAStatement() *fault.Fault {
	word := p.word().Text()
	after := p.while(p.while(p.next.start, isAlphanumeric), isBlank)
	following := p.file.Text[after:]
	name := brief(p.file.Text[p.next.start:after])
	mistake := func(message, hint string) *fault.Fault {
		return fault.Mistakef("%s", message).At(p.word()).Hintf("%s", hint)
	}
	isName := (p.next.kind == variableToken || p.next.kind == wordToken) && !slices.Contains(keywords, strings.ToLower(word))
	switch {
	case word == "output" || word == "function" || word == "set":
		return mistake(word+" cannot stand inside a function",
			"close the function with } first; it gives its answer with result: X")
	case word == "result":
		return mistake("result belongs inside a function", "write output X to show something")
	case word == "else":
		return mistake("this else follows no if", "write if X { … } else { … }; at a prompt, put else on the line of the }")
	case word == "named":
		return mistake("this named follows no output", `write output 3d6 named "strength"`)
	case word == "return":
		return mistake("a function ends with result", "write result: X")
	case isName && strings.HasPrefix(following, ":") && capitals(name) != "":
		return mistake("a variable's name has only capitals and _", "write "+capitals(name)+": …")
	case isName && strings.HasPrefix(following, "=") && capitals(name) != "" && !p.followsOnLine():
		return mistake("a variable is given its value with a colon",
			"write "+capitals(name)+": "+brief(p.file.Text[after+1:p.lineEnd(after)]))
	case strings.Contains(")]}", word):
		return mistake("this "+word+" closes nothing", "remove it, or open it earlier")
	}
	return p.unexpected("a statement", p.statementHint())
}

// capitals returns the nearest thing to a name that can be a variable.
func capitals(name string) string {
	return strings.Map(func(r rune) rune {
		if !isCapital(r) {
			return -1
		}
		return r
	}, strings.ToUpper(name))
}

func (p *parser) statementHint() string {
	opener := "output "
	if p.function != nil {
		opener = "result: "
	}
	word := strings.ToLower(p.word().Text())
	keyword := source.Suggest(word, keywords)
	switch {
	case p.next.text == "," && p.followsOnLine():
		return "give each result its own output, and write numbers without commas"
	case p.next.text == "(" && p.followsOnLine():
		return "put an operator before it: 2 * (3d6) doubles one roll, and 2d(3d6) adds two"
	case p.atOperand() && p.followsOnLine() && p.previous.text != "{" && p.previous.text != "}":
		return "put an operator such as + before it, or start another " + strings.TrimRight(opener, ": ")
	case p.next.kind == textToken:
		return "write named before it"
	case isLibraryWord(word) && !p.followsOnLine():
		return "write " + opener + "[" + strings.ToLower(p.restOfLine()) + "]"
	case isLibraryWord(word):
		return "a function is called in square brackets, as in " + exampleOf(word)
	case word == "and" || word == "or":
		return "write & for and, and | for or"
	case len(word) > 3 && keyword != "":
		return "did you mean " + keyword + "?"
	case p.atOperand() && p.word().End == p.next.end:
		return "write " + opener + p.restOfLine()
	}
	return `a statement starts with output, function, loop, if, set or X:, and a comment stands \ between backslashes \`
}

func (p *parser) notAValue() *fault.Fault {
	hint := "write a number, dice, a variable in capitals, a {sequence} or a [function]"
	word := strings.ToLower(p.word().Text())
	switch {
	case word == "legacy":
		return fault.Mistakef("legacy, the notation of AnyDice's first version, is not supported").At(p.word()).
			Hintf("write the dice as today's AnyDice has them, such as [highest 3 of 4d6]")
	case p.next.text == ":" && p.previous.text == "output":
		hint = "leave the colon out: output 3d6"
	case word == "output" && p.previous.text == ":":
		hint = "give the variable its value first, and then show it: X: 3d6 output X"
	case p.previous.text == "d":
		hint = "give the die its sides or faces: d6 or d{1, 1, 2}"
	case p.next.kind == endToken || slices.Contains(keywords, word):
		hint = "put a value after " + p.previous.text
	case isLibraryWord(word) && p.previous.text == "output":
		hint = "a function is called in square brackets: output [" + p.callOnLine() + "]"
	case isLibraryWord(word):
		hint = "a function is called in square brackets, as in " + exampleOf(word)
	case p.next.kind == wordToken:
		meant := strings.ToUpper(brief(word))
		if count, isDice := strings.CutSuffix(meant, "D"); isDice && len(count) == 1 {
			meant = count + "d6"
		}
		hint = "variables are in capitals, as in " + meant + ", and a function is called in square brackets"
	case p.next.kind == textToken:
		hint = `text can only name an output: output 3d6 named "strength"`
	case p.previous.text == ",":
		hint = "leave out the last comma"
	}
	return p.unexpected("a value", hint)
}

// callOnLine returns the rest of an output's line without its name.
func (p *parser) callOnLine() string {
	call, _, _ := strings.Cut(p.restOfLine(), " named")
	return strings.TrimRight(call, "]; ")
}

func (p *parser) afterResult() *fault.Fault {
	return p.unexpected("}", "a result is the last thing in its block: close that with }, or put the result in an if")
}

// unclosed returns the fault of a bracket whose closer is not next.
func (p *parser) unclosed(open token, closer string) *fault.Fault {
	if p.next.kind == endToken {
		return fault.New(fault.Incomplete, "this %s is never closed", open.text).At(p.span(open.start, open.end)).Hintf("close it with %s", closer)
	}
	hint := fmt.Sprintf("close the %s with %s first", open.text, closer)
	switch {
	case (p.next.text == "," || p.next.text == "..") && closer != "}":
		hint = "a sequence stands in braces, as in d{1, 1, 2} or [count {5..6} in 4d6]"
	case p.atOperand() && closer == "}":
		hint = "put a comma between the elements"
	case p.atOperand():
		hint = "put an operator such as + before it"
	}
	return p.unexpected(closer, hint)
}
