package syntax

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

const conditionalHint = "write let x = d6 given x > 1 in … to roll on a condition"

// ForeignWord returns how to say what a word means in another roller or language, or "".
func ForeignWord(word string) string {
	switch strings.ToLower(word) {
	case "output":
		return "leave output out: every expression is shown, as in 3d6 as \"label\"\n" +
			"an AnyDice program runs as it is, in a script, cell or entry of its own"
	case "print", "show":
		return "leave " + word + " out: every expression is shown, as in 3d6 as \"label\""
	case "named":
		return "write as: 3d6 as \"label\""
	case "function", "fn", "func", "lambda", "return":
		return "write def name(a, b) = expression, or x -> expression"
	case "loop", "over":
		return "write n d6 for n in 1..5"
	case "explode", "exploding", "explodes":
		return "write d6! to explode a die, d6!(>= 5) for other faces, or d6! depth 2 to stop after two extra rolls"
	case "var", "const":
		return "leave " + word + " out: x = 2d6"
	case "plus", "minus":
		return "write + or -"
	case "is", "equals":
		return "write == to compare"
	case "where":
		return conditionalHint
	case "elif", "elseif":
		return "write else if"
	case "mod":
		return "write % for the remainder"
	case "with":
		return "write d20 with advantage, or (record) with {hp: 0} to change a part"
	case "versus", "v":
		return "write vs to compare"
	case "to":
		return "write 1..6 for a range"
	case "times":
		return "write * to multiply, or repeat(6, 4d6dl1) for separate rolls"
	}
	if len(word) >= len("ouput") && source.Suggest(word, []string{"output"}) != "" {
		return "did you mean output? It starts an AnyDice program; alea's own language shows every expression without it"
	}
	return ""
}

// foreignStatement replaces a fault by a better one if the statement starts as it would in another tool.
func (p *parser) foreignStatement(stopped *fault.Fault) *fault.Fault {
	word := p.wordAt(p.start)
	after := p.onLine(p.start + len(word))
	symbol, end := p.symbolAt(after)
	rest := p.brief(p.onLine(end), p.lineEnd(end))
	first := p.tokenAt(p.start)
	switch command, macro := p.wordAt(p.start+1), p.chatMacro(stopped.Span); {
	case word == "" && (symbol == "/" || symbol == "!" || symbol == ".") && rollCommand().MatchString(command):
		return p.chatCommand(end+len(command), symbol == "!")
	case macro != nil:
		return macro
	case word == "else":
		return fault.Mistakef("this else follows no if").At(first).
			Hintf("an else must be in the same entry as its if; in AnyDice's language, put it on the line of the }, as } else {")
	case word == "" && (symbol == "//" || strings.HasPrefix(p.text[p.start:], "/*") || strings.HasPrefix(p.text[p.start:], "-- ")):
		return p.mistake(p.start, p.start+2, "this is not how a comment starts").Hintf("start a comment with #")
	case p.defined[word] || word == "" || isKeyword(word):
		return stopped
	case symbol != ":" && (!p.startsOperand(after) || symbol == "("):
		return stopped // the word may well be a name from an earlier cell
	case ForeignWord(word) != "" && (symbol != ":" || word == "function"):
		return fault.Mistakef("%s is not a keyword here", word).At(first).Hintf("%s", ForeignWord(word))
	case symbol == ":" && !p.startsDie(p.start, false):
		return p.mistake(p.start, end, "a name is given with =").Hintf("write %s = %s", Brief(first), rest)
	case word != "roll" && strings.EqualFold(word, "roll"), isKeyword(strings.ToLower(word)):
		return fault.Mistakef("keywords are lower case").At(first).Hintf("write %s", strings.ToLower(word))
	}
	return stopped
}

// refuseAnyDiceCall explains AnyDice's built-in functions, which are phrases in square brackets.
func (p *parser) refuseAnyDiceCall(open int) {
	at := p.anywhere(p.pos)
	word := p.wordAt(at)
	after := p.onLine(at + len(word))
	if word == "" || p.defined[word] || after == at+len(word) || !p.startsOperand(after) || p.runeAt(after) == '(' || p.wordAt(after) == "if" {
		return
	}
	var hint string
	switch word {
	case "highest", "maximum":
		hint = "write 4d6kh3 or highest(4d6, 3) for the best dice, and max(a, b) for the greater total"
	case "lowest":
		hint = "write 4d6kl3 or lowest(4d6, 3) for the worst dice, and min(a, b) for the lesser total"
	case "middle":
		hint = "write 3d20dl1dh1 to drop dice at both ends"
	case "explode":
		hint = ForeignWord(word)
	case "count":
		hint = "write 5d6cs>=5 or count(5d6, [5, 6])"
	case "absolute":
		hint = "write abs(x)"
	case "sort", "reverse":
		hint = "write ascending(x) or descending(x)"
	default:
		return
	}
	// These can be names from an earlier cell, counting dice: [count d6, 3].
	if word == "count" && p.startsDie(after, false) {
		return
	}
	panic(p.mistake(open, at+len(word), "square brackets make a list, not a call as in AnyDice").
		Hintf("%s\nor put output before it, and it runs as an AnyDice program", hint))
}

// refuseRepeatPrefix explains 6#4d6, which chat rollers repeat, and which would be 6 and a comment.
func (p *parser) refuseRepeatPrefix() {
	mark := p.while(p.pos, isDigit)
	if mark == p.pos || p.runeAt(mark) != '#' {
		return
	}
	if p.startsDie(p.while(p.while(mark+1, isBlank), isDigit), true) {
		count, dice := p.brief(p.pos, mark), p.brief(p.while(mark+1, isBlank), p.lineEnd(mark))
		panic(p.mistake(p.pos, mark+1, "# starts a comment, and does not repeat a roll").
			Hintf("write repeat(%s, %s) for a pool of totals, or roll %s for i in 1..%s", count, dice, dice, count))
	}
}

// refuseDashedRange explains 5-6 where faces are wanted: rule books mean a range, and nobody means -1.
func (p *parser) refuseDashedRange(e Expr) {
	sum, ok := e.(*Arithmetic)
	if !ok || len(sum.Operators) != 1 || sum.Operators[0] != Minus || strings.ContainsFunc(sum.span.Text(), isBlank) {
		return
	}
	from, fromLiteral := sum.Operands[0].(*Literal)
	to, toLiteral := sum.Operands[1].(*Literal)
	if !fromLiteral || !toLiteral {
		return
	}
	low, lowWhole := from.Value.Int64()
	high, highWhole := to.Value.Int64()
	if lowWhole && highWhole && low < high {
		panic(fault.Mistakef("a dash subtracts, and does not make a range").At(sum.span).
			Hintf("write %d..%d for the range, or %d - %d to subtract", low, high, low, high))
	}
}

// refuseOrMore explains the war gamer's cs5+, which would swallow the next line.
func (p *parser) refuseOrMore(test Expr) {
	if isNumber(test) && p.runeAt(p.pos) == '+' && !p.startsOperand(p.onLine(p.pos+1)) {
		panic(p.mistake(test.Span().Start, p.pos+1, "a + after a number adds, and does not mean or more").
			Hintf("write cs>=%s, or leave a space before the + to add", Brief(test.Span())))
	}
}
