package syntax

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

const failuresHint = "write let p = 5d10 in count(p, >= 8) - count(p, 1) to take failures from successes"

// unexpected explains why what stands at an offset is not what was wanted.
func (p *parser) unexpected(at int, wanted string) *fault.Fault {
	if at >= len(p.text) {
		_, size := utf8.DecodeLastRuneInString(p.text[:p.pos])
		return fault.New(fault.Incomplete, "this stops where %s should follow", wanted).At(p.span(p.pos-size, p.pos)).
			Hintf("finish it, as in 2d6 + 3")
	}
	r, token := p.runeAt(at), p.tokenAt(at)
	symbol, _ := p.symbolAt(at)
	if r < ' ' && !isLineEnd(r) || symbol[0] > '~' && !isWordStart(r) && closers(r) == "" {
		return p.strange(at)
	}
	stopped := fault.Mistakef("expected %s, not %s", wanted, Brief(token)).At(token)
	if stopped.Hint = p.symbolHint(at); stopped.Hint == "" {
		stopped.Hint = p.wordHint(at)
	}
	return stopped
}

// strange explains a character that has no place in a program.
func (p *parser) strange(at int) *fault.Fault {
	r, size := utf8.DecodeRuneInString(p.text[at:])
	stopped := p.mistake(at, at+size, "the character %U has no meaning here", r).Hintf("remove it")
	if unicode.IsGraphic(r) {
		stopped.Message = "the character " + string(r) + " has no meaning here"
	}
	switch plain := norm.NFKC.String(string(r)); {
	case r == utf8.RuneError && size == 1, r == 0:
		stopped.Message, stopped.Hint = "this is not UTF-8 text", "save the file as UTF-8"
	case r == '\x1b':
		stopped.Hintf("it starts a terminal's colour code; save the text without colours")
	case lookAlikes[r] != "":
		stopped.Hintf("write %s", lookAlikes[r])
	case unicode.Is(unicode.Pd, r):
		stopped.Hintf("write - for minus")
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹", r):
		stopped.Hintf("write ^%s for a power", plain)
	case r == '…':
		stopped.Hintf("write 1..6 for a range")
	case plain != string(r):
		stopped.Hintf("write %s", strings.ReplaceAll(plain, "⁄", "/"))
	case unicode.IsDigit(r):
		stopped.Hintf("write numbers with the digits 0 to 9")
	}
	return stopped
}

// lookAlikes spells the signs that Unicode's compatibility forms leave as they are.
var lookAlikes = map[rune]string{
	'≧': ">=", '⩾': ">=", '≦': "<=", '⩽': "<=", '∗': "*", '∙': "*", '•': "*", '✕': "*", '✖': "*", '∕': "/", '⁄': "/",
	'√': "sqrt(x)", '∧': "and", '∨': "or", '¬': "not", '⇒': "->", '↦': "->", '、': ",",
}

func (p *parser) symbolHint(at int) string {
	symbol, end := p.symbolAt(at)
	before, _ := utf8.DecodeLastRuneInString(p.text[:at])
	switch symbol {
	case "=>":
		return "write >= to compare, or x -> … for a function"
	case "=<":
		return "write <="
	case "<>":
		return "write != for not equal"
	case "=", "==", ">=", "<=", "<", ">", "!=":
		return "a comparison has one operator and two sides, as in 2d6 >= 7; write _ >= 7 to use the last result"
	case "&&", "&":
		return "write and"
	case "||":
		return "write or"
	case "|":
		return "write or for either; " + conditionalHint
	case "`":
		return "leave out Markdown's backquotes; text goes in \"…\""
	case "*", "/", "^", "%", ":", ";":
		if symbol == "*" && before == '/' {
			return "start a comment with #"
		} else if at == p.start {
			return "a statement starts with a value, a comment with #, and a command with : and a letter"
		}
		return "put something on each side of an operator"
	case "!", "~":
		return "write not to negate; ! after dice explodes them"
	case "**":
		return "write ^ for a power"
	case "//":
		return "start a comment with #"
	case ":=":
		return "write name = …"
	case "+=", "-=":
		return "write x = x " + symbol[:1] + " …"
	case "$":
		return "names have no sign before them: x = 3"
	case "?":
		return "write if condition then a else b, or :help name to look something up"
	case "@":
		if !isDigit(before) && before != '}' {
			return "there is no character sheet: name the number first, as in bonus = 3, and write d20 + bonus"
		}
		return "write descending(3d6)[0] to pick one die, or (d4)d6 for a random number of dice"
	case "\\":
		return "start a comment with #; a line that ends in an operator goes on by itself"
	case ".":
		switch {
		case strings.HasSuffix(p.text[:at], "dF") && isDigit(p.runeAt(at+1)):
			return "write 4dF for the usual Fate dice, or 4d{-1, 0: 4, 1} for those with one plus and one minus"
		case isWordStart(p.runeAt(at + 1)):
			return "functions come first, as in mean(2d6)"
		}
		return "a decimal has digits after its dot, and a range has two dots"
	case ")", "]", "}":
		return "check that each bracket has its partner, with something between them"
	case "(":
		return "write * to multiply, as in 2 * (d6), or 2d6 for two dice\n" +
			"leave out a stat block's average, the 7 of 7 (2d6); a label is 2d6[fire], and a modifier has no brackets: d20 advantage"
	case ",":
		return p.commaHint(at, end, before)
	}
	return ""
}

func (p *parser) commaHint(at, end int, before rune) string {
	head := strings.TrimRightFunc(p.text[:at], isDigit)
	last, _ := utf8.DecodeLastRuneInString(head)
	decimals := p.text[end:p.while(end, isDigit)]
	if !isDigit(before) || decimals == "" || isWordPart(last) || isWordPart(p.runeAt(end+len(decimals))) {
		return "write a vs b to compare rolls, a; b to show both, or [a, b] for a list"
	}
	whole, decimals := p.brief(len(head), at), source.Shorten(decimals, 20)
	if len(decimals) == 3 {
		return "write " + whole + decimals + " without a separator, or " + whole + "." + decimals + " for a decimal"
	}
	return "write " + whole + "." + decimals + " for a decimal, or [" + whole + ", " + decimals + "] for a list"
}

// wordHint guesses what a word or number that follows a complete term was meant to do.
func (p *parser) wordHint(at int) string {
	word := Brief(p.tokenAt(at))
	head := strings.TrimRightFunc(p.text[:at], isBlank)
	previous := p.brief(len(strings.TrimRightFunc(head, isWordPart)), len(head))
	isCount := previous != "" && strings.TrimFunc(previous, isDigit) == ""
	letters := strings.ToLower(strings.TrimRightFunc(word, isDigit))
	digits := word[len(strings.TrimRightFunc(word, isDigit)):]
	after := p.onLine(p.tokenAt(at).End)
	switch {
	case strings.Contains(p.text[max(p.start, strings.LastIndexAny(head, "\r\n")):at], "//") && !isKeyword(word):
		return "// divides; start a comment with #"
	case ForeignWord(word) != "" && (word != "to" || isDigit(p.runeAt(after))):
		return ForeignWord(word)
	case word == "at" && (p.wordAt(after) == "least" || p.wordAt(after) == "most"):
		return "write >= for at least, and <= for at most"
	case isKeyword(strings.ToLower(previous)) && !isKeyword(previous) && !p.defined[previous]:
		return "keywords are lower case: " + strings.ToLower(previous)
	case previous == "roll":
		return "roll starts a statement, as in roll 2d6; a name holds the recipe, so write x = 2d6 and then roll x"
	case letters == "x" && !isCount && digits != "":
		return "write * " + digits + " to multiply, !" + digits + " to explode on " + digits + ", or repeat(" + digits + ", 4d6dl1) for separate rolls"
	case letters == "x":
		return "write * to multiply, or repeat(6, 4d6dl1) for separate rolls; ! explodes dice"
	case strings.EqualFold(previous, "dc") || strings.EqualFold(previous, "ac"):
		return "write d20 + 5 >= " + word + " for the chance of meeting it"
	case isCount && p.defined[word]:
		return "write " + previous + " * " + word + " to multiply one roll, or repeat(" + previous + ", " + word + ") for separate rolls"
	case isCount && strings.HasPrefix(letters, "x") && strings.HasSuffix(letters, "d") && digits != "":
		return "write " + previous + " * " + word[1:] + " to multiply, or repeat(" + previous + ", " + word[1:] + ") for separate rolls"
	case isCount && (letters == "dfudge" || letters == "dfate"):
		return "write " + previous + "dF"
	case isCount && len(head) == at && strings.EqualFold(word, "dc") && !p.defined["c"]:
		return "write " + previous + "d{0, 1} to toss coins; named sides need a space: " + previous + "d c"
	case isCount && digits != "" && slices.Contains([]string{"w", "t", "к", "д"}, letters):
		return "dice are written with d: " + previous + "d" + digits
	case isCount && digits != "" && letters == "k":
		return "write " + previous + "d10!!kh" + digits + " to roll and keep exploding d10s, or " + previous + "d" + digits + " for " + digits + "-sided dice"
	case isCount && letters == "e":
		return "write " + previous + " * 10^" + digits
	case isCount && (letters == "" || letters == "_"):
		return "put an operator between two numbers, and no spaces or separators inside one"
	case strings.ContainsFunc(word, func(r rune) bool { return unicode.IsDigit(r) && !isDigit(r) }):
		return "write numbers with the digits 0 to 9"
	case isCount && p.modifierAt(at) != "":
		return "a modifier follows dice, as in 4d6kh3 + 1, and not a number"
	case isCount && len(head) == at && strings.HasPrefix(letters, "d") && len(letters) > 1 && len(letters) < 7:
		return "leave a space before named sides: " + previous + "d " + word[1:]
	case !isCount && digits != "" && letters == "e":
		return "write !" + digits + " to explode on " + digits
	case !isCount && (letters == "h" || letters == "b" || letters == "l"):
		return "write kh" + digits + " to keep the highest, or kl" + digits + " to keep the lowest"
	case digits != "" && (letters == "f" || letters == "cf"):
		return failuresHint
	case letters == "even" || letters == "odd":
		return "write count(3d6, x -> x % 2 == 0) to count even dice, or == 1 for odd ones"
	case letters == "d" && digits != "" && strings.HasSuffix(head, "]"):
		return "a count that rolls goes in round brackets: (2d6)" + word
	case word == "in":
		return "write contains(list, x) to look for a value; in belongs to let and for"
	case word == "if":
		return "write if condition then a else b; to filter, put if after a loop: for x in list if condition"
	case word == "given":
		return conditionalHint
	case word == "for" && p.open > 0:
		return "write [x for x in list] in square brackets, as in sum([x for x in 1..6])"
	case word == "vs" || word == "as" || word == "for":
		return "vs, as, for and titled belong to a whole statement, in this order: a as \"label\" vs b for n in 1..6 titled \"title\""
	case word == "not":
		return "write (not x) in brackets, or != for not equal"
	case isKeyword(word):
		return ""
	case isKeyword(strings.ToLower(word)):
		return "keywords are lower case: " + strings.ToLower(word)
	case !isWordStart(p.runeAt(at)) && len(head) == p.start+len(previous) && !isCount && !p.startsDie(p.start, false):
		return "a function takes brackets, as in " + previous + "(2d6); otherwise put an operator such as + between the two"
	case !isWordStart(p.runeAt(at)):
		return "put an operator such as + between two terms, brackets around a function's arguments, or ; between statements"
	}
	if near := source.Suggest(letters, modifierWords[:9]); near != "" && near != letters {
		return "did you mean " + near + "?"
	}
	if isCount && len(head) == at {
		return "write " + previous + " * " + word + " to multiply"
	}
	// Offering a label here would have another roller's modifier silently ignored.
	if len(head) == at && previous != "" {
		if letters == "ms" {
			return "subtract the target for a margin of success: " + p.brief(p.start, at) + " - " + cmp.Or(strings.TrimLeft(p.brief(at, p.lineEnd(at)), "ms<>="), "10")
		}
		return word + " is not a modifier here; :help modifiers lists them"
	}
	return "write [" + word + "] after a term to label it, # " + word + " for a comment, or put an operator before it"
}

// diceAfterDice explains 4d6d1.
func (p *parser) diceAfterDice(start, d int) *fault.Fault {
	digits := p.onLine(d + 1)
	end := p.while(digits, isDigit)
	dice, n := strings.TrimRightFunc(p.brief(start, d), isBlank), p.brief(digits, end)
	if word := strings.ToLower(p.wordAt(d)); word == "df" && strings.ContainsRune("=<>", p.runeAt(d+2)) {
		return p.mistake(d, d+2, "there is no modifier that deducts failures").Hintf(failuresHint)
	}
	if n == "" {
		n = "1"
	}
	return p.mistake(d, max(end, d+1), "d after dice could drop some, or roll that many more").
		Hintf("write %sdl%s to drop the lowest, (%s)d%s to roll that many dice, or %s + d%s to add one", dice, n, dice, n, dice, n)
}
