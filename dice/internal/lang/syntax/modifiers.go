package syntax

import (
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// modifierWords are longest first where one starts another. The lone r is there to be refused.
var modifierWords = []string{
	"disadvantage", "advantage", "highest", "forever", "lowest", "reroll", "keep", "drop", "once",
	"adv", "dis", "min", "max", "kh", "kl", "dh", "dl", "ro", "rr", "cs", "mi", "ma", "k", "r",
}

// ModifierWords returns the words that modifiers are made of.
func ModifierWords() []string {
	return append([]string{"depth"}, modifierWords[:len(modifierWords)-1]...)
}

// modifierAt returns the modifier word at an offset, in any case, if the letters there are all modifier words.
func (p *parser) modifierAt(at int) (first string) {
	// Looking a few words ahead is enough to tell a name, and keeps a long run linear.
	for range 4 {
		word := ""
		for _, w := range modifierWords {
			if len(p.text)-at >= len(w) && strings.EqualFold(p.text[at:at+len(w)], w) {
				word = w
				break
			}
		}
		if word == "" {
			return ""
		}
		if first == "" {
			first = word
		}
		if at += len(word); !isWordStart(p.runeAt(at)) {
			break
		}
	}
	return first
}

// takeWord reads one of some modifier words, if it comes next on the line.
func (p *parser) takeWord(words ...string) string {
	at := p.onLine(p.pos)
	found := p.modifierAt(at)
	for _, word := range words {
		if word == found {
			p.pos = at + len(word)
			return word
		}
	}
	return ""
}

// goesOnWithModifier reports whether a new line starts with a spelled-out modifier, and not with a name like one.
func (p *parser) goesOnWithModifier(at int, word string) bool {
	after := p.onLine(at + len(word))
	next, _ := p.symbolAt(after)
	if p.defined[p.wordAt(at)] && p.modifierAt(after) == "" && !isDigit(p.runeAt(after)) {
		return false
	}
	switch word {
	case "keep", "drop":
		return p.modifierAt(after) != "" || isDigit(p.runeAt(after)) || next == "("
	case "reroll":
		return isDigit(p.runeAt(after)) || next == "<=" || next == ">=" || next == "("
	case "advantage", "disadvantage":
		return next != "(" && next != "=" && !isWordPart(p.runeAt(at+len(word)))
	}
	return false
}

// modifiers reads whatever modifies e.
func (p *parser) modifiers(e Expr) Expr {
	start := e.Span().Start
	for {
		at, newLine := p.next()
		sameLine := at == p.onLine(p.pos)
		if end, ok := p.is(at, "with"); ok && sameLine && strings.HasSuffix(p.modifierAt(p.onLine(end)), "advantage") {
			p.pos, at = p.onLine(end), p.onLine(end)
		}
		word := p.modifierAt(at)
		switch symbol, _ := p.symbolAt(at); {
		case newLine && !p.goesOnWithModifier(at, word):
			return e
		case symbol == "[" && sameLine && (DiceOf(e) != nil || isNumber(e)):
			p.skipLabel(e, at)
			continue
		case symbol == "!", symbol == "!=" && p.runeAt(p.pos) == '!' && isDiceTerm(e) && DiceOf(e).Explode == NoExplosion:
			p.explosion(e, at)
			continue
		case sameLine && p.startsDie(at, false) && DiceOf(e) != nil:
			panic(p.diceAfterDice(start, at))
		case sameLine && p.startsDepth(at) && DiceOf(e) != nil:
			panic(p.mistake(at, at+len("depth"), "depth is out of place here").Hintf("it comes straight after the explosion: 4d6! depth 2 kh3"))
		case word == "" || isNumber(e) && !strings.HasPrefix(word, "adv") && !strings.HasPrefix(word, "dis"):
			return e
		}
		p.pos = at + len(word)
		switch word {
		case "advantage", "adv", "disadvantage", "dis":
			e = &Advantage{p.since(start), e, word[0] == 'd'}
		case "ro", "rr", "reroll", "r":
			p.reroll(e, at, word)
			continue
		case "min", "mi", "max", "ma":
			limit := p.amount(at, nil)
			e = &Bound{p.since(start), e, limit, word[1] == 'a'}
		case "cs":
			test := p.test(start, p.brief(start, p.pos))
			p.refuseOrMore(test)
			e = &Successes{p.since(start), e, test}
		case "highest", "lowest", "once", "forever":
			panic(p.mistake(at, p.pos, "%s is out of place here", word).
				Hintf("write keep highest 3, drop lowest 1, reroll 1 once, reroll 1 forever or d6! once"))
		default:
			e = p.selection(e, at, word)
		}
		p.nest()
	}
}

func isDiceTerm(e Expr) bool {
	_, ok := e.(*Dice)
	return ok
}

// label = "[" anything but "]" "]"
func (p *parser) skipLabel(e Expr, open int) {
	end := p.while(open, func(r rune) bool { return r != ']' && !isLineEnd(r) })
	if p.runeAt(end) != ']' {
		panic(p.mistake(open, end, "this label has no closing ]").Hintf("write 2d6[fire]"))
	}
	if !strings.ContainsFunc(p.text[open:end], unicode.IsLetter) && strings.ContainsFunc(p.text[open:end], isDigit) {
		panic(p.mistake(open, end+1, "brackets after dice or a number are a label, not an index").
			Hintf("write ascending(%s)%s or descending(…) to pick one die", Brief(e.Span()), p.brief(open, end+1)))
	}
	p.pos = end + 1
}

// selection = ("kh" | "kl" | "dh" | "dl") [amount] | ("k" | "keep") amount | ("keep" | "drop") ("highest" | "lowest") [amount]
func (p *parser) selection(pool Expr, at int, word string) Expr {
	s := &Select{Pool: pool, Drop: word[0] == 'd', Lowest: word == "kl" || word == "dl"}
	var fallback Expr = &Literal{at: p.since(at), Value: value.Int(1)}
	if relation, end := p.relationAt(p.pos); word == "k" && relation != 0 {
		panic(p.mistake(at, end, "k keeps a number of dice, and takes no test").
			Hintf("write filter(%s, %s %s) to keep the dice that pass", Brief(pool.Span()), relation, p.boundAt(p.onLine(end))))
	}
	if len(word) != 2 {
		end := p.takeWord("highest", "lowest")
		if s.Lowest = end == "lowest"; end == "" && s.Drop {
			panic(p.mistake(at, p.pos, "drop does not say from which end").Hintf("write drop lowest 1 or drop highest 1"))
		} else if end == "" {
			fallback = nil
		}
	}
	s.N = p.amount(at, fallback)
	s.at = p.since(pool.Span().Start)
	return s
}

var endSynonyms = map[string]string{"best": "highest", "top": "highest", "high": "highest", "worst": "lowest", "bottom": "lowest", "low": "lowest"}

// amount = number | bracket
func (p *parser) amount(modifier int, fallback Expr) Expr {
	at, written := p.onLine(p.pos), p.brief(modifier, p.pos)
	word := p.wordAt(at)
	switch {
	case isDigit(p.runeAt(at)):
		return p.number(at)
	case p.take(at, "("):
		return p.bracket(at)
	case endSynonyms[strings.ToLower(word)] != "" && !p.defined[word] && strings.EqualFold(written, "keep"):
		panic(p.mistake(modifier, at+len(word), "the ends of a pool are highest and lowest").
			Hintf("write keep %s 3", endSynonyms[strings.ToLower(word)]))
	case word != "" && !isKeyword(word) && !p.startsTitle(at) && (p.modifierAt(at) == "" || p.defined[word]):
		panic(p.mistake(modifier, p.pathEnd(at), "the number after %s must be in digits or in brackets", written).
			Hintf("write %s 2, or %s(%s) if that is a name", written, written, p.brief(at, p.pathEnd(at))))
	case fallback == nil:
		panic(p.mistake(modifier, p.pos, "%s needs a number", written).
			Hintf("write %s 3, or put anything else in brackets: %s(n - 1)", written, written))
	}
	return fallback
}

// test = number | bracket | ("=" | "<=" | ">=") (number | path | bracket)
//
// Hints spell the term up to the test as before.
func (p *parser) test(term int, before string) Expr {
	start := p.onLine(p.pos)
	relation, end := p.relationAt(start)
	at := p.onLine(end)
	var operand Expr
	switch word := p.wordAt(at); {
	case isDigit(p.runeAt(at)):
		operand = p.number(at)
	case p.take(at, "("):
		operand = p.bracket(at)
		p.refuseDashedRange(Unbracketed(operand))
	case relation != 0 && word != "" && !isKeyword(word) && !p.startsDie(at, false):
		operand = p.path(at)
		word = Brief(operand.Span())
		if symbol, _ := p.symbolAt(p.pos); symbol != "" && strings.Contains("+-*//%^([", symbol) {
			panic(p.mistake(at, p.pos+1, "it is not clear where this test ends").
				Hintf("put all of it in brackets, as in %s(%s %s + 1), or leave a space after %s", before, relation, word, word))
		}
	default:
		panic(p.mistake(term, max(end, p.pos), "%s needs a test", p.brief(term, p.pos)).
			Hintf("write %s1, %s<=2, %s>=5, or any test in brackets: %s(>= -1)", before, before, before, before))
	}
	switch bound := Brief(operand.Span()); relation {
	case 0:
		return operand
	case value.Less, value.Greater:
		panic(p.mistake(start, p.pos, "rollers disagree on whether %s includes %s itself", relation, bound).
			Hintf("write %s%s=%s to include it, or %s(%s %s) to leave it out", before, relation, bound, before, relation, bound))
	case value.NotEqual:
		panic(p.mistake(start, p.pos, "this test needs brackets").Hintf("write %s(!= %s)", before, bound))
	}
	return &HalfComparison{p.since(start), relation, operand}
}

// changedDie returns the dice term that a reroll or explosion from at to p.pos belongs to.
// PerDie spells what it would make of a d6 that shows x.
func (p *parser) changedDie(e Expr, at int, perDie func() string) *Dice {
	dice, written := DiceOf(e), p.brief(at, p.pos)
	switch {
	case isDiceTerm(e):
		return dice
	case dice != nil:
		panic(p.mistake(at, p.pos, "%s changes the die, so it comes before keep, drop and counting", written).
			Hintf("write %s%s%s", Brief(dice.span), written, p.brief(dice.span.End, e.Span().End)))
	case isNumber(e):
		panic(p.mistake(at, p.pos, "%s must follow dice, not a number", written).
			Hintf("write it straight after the dice, as in 2d6%s + 3; there is no factorial", written))
	}
	operand := Brief(Unbracketed(e).Span())
	stopped := p.mistake(at, p.pos, "%s must follow a dice term", written).
		Hintf("write it where the dice are, as in 2d6%s, or d{%s}%[1]s to treat the total as one die", written, operand)
	switch Unbracketed(e).(type) {
	case *Name, *Field, *Call:
		stopped.Hintf("%s;\nif it is a pool of d6, write map(%s, x -> %s) to treat each die", stopped.Hint, operand, perDie())
	}
	panic(stopped)
}

// spellTest spells whether x passes the test of a reroll.
func spellTest(test Expr) string {
	switch test := Unbracketed(test).(type) {
	case *HalfComparison:
		return "x " + test.Relation.String() + " " + Brief(test.Operand.Span())
	case *Literal:
		return "x == " + Brief(test.Span())
	}
	return "contains([x], " + Brief(test.Span()) + ")"
}

// reroll = ("ro" | "rr") test | "reroll" test ("once" | "forever")
func (p *parser) reroll(e Expr, at int, word string) {
	start, testStart := e.Span().Start, p.onLine(p.pos)
	if word == "r" {
		panic(p.loneReroll(start, at))
	}
	test := p.test(start, p.brief(start, p.pos))
	if word == "reroll" {
		written := p.brief(testStart, p.pos)
		if word = p.takeWord("once", "forever"); word == "" {
			panic(p.mistake(at, p.pos, "rollers disagree on whether this rerolls once or forever").
				Hintf("write reroll %s once (ro%s), or reroll %s forever (rr%s)", written, written, written, written))
		}
	}
	forever := word == "rr" || word == "forever"
	dice := p.changedDie(e, at, func() string {
		if forever {
			return "if " + spellTest(test) + " then d6 " + p.brief(at, p.pos) + " else x"
		}
		return "if " + spellTest(test) + " then d6 else x"
	})
	switch {
	case dice.Explode != NoExplosion:
		panic(p.mistake(at, p.pos, "a reroll comes before the explosion").Hintf("write it as in d6ro1!, where extra dice are rerolled too"))
	case len(dice.Rerolls) > 0 && forever != dice.Forever:
		panic(p.mistake(at, p.pos, "rollers disagree on how ro and rr combine").
			Hintf("use one kind, or say which comes first: d{d6rr1}ro2"))
	}
	dice.Rerolls, dice.Forever, dice.span.End = append(dice.Rerolls, test), forever, p.pos
}

// loneReroll explains r1, and r<2, which is doubtful twice over.
func (p *parser) loneReroll(start, at int) *fault.Fault {
	dice, testStart := p.brief(start, at), p.onLine(p.pos)
	if stopped := fault.Catch(func() { p.test(start, dice+"ro") }); stopped != nil {
		return stopped.Hintf("%s\nro rerolls once; write rr instead to reroll until it no longer matches", stopped.Hint)
	}
	written, withRest := p.brief(testStart, p.pos), p.brief(testStart, p.while(p.pos, isWordPart))
	return p.mistake(at, p.pos, "rollers disagree on whether %s rerolls once or forever", p.brief(at, p.pos)).
		Hintf("write %sro%s to reroll once, or %srr%s to reroll until it is not %s", dice, withRest, dice, withRest, written)
}

// explosion = ("!" | "!!") [number | bracket] ["once" | "depth" amount]
func (p *parser) explosion(e Expr, at int) {
	start, kind := e.Span().Start, Separate
	if p.pos = at + 1; p.runeAt(p.pos) == '!' {
		p.pos, kind = p.pos+1, Compounded
	}
	exploded := p.brief(start, p.pos)
	if relation, end := p.relationAt(p.pos); relation != 0 {
		bound := p.boundAt(p.onLine(end))
		stopped := p.mistake(at, end, "this could explode on a test, or compare the total").
			Hintf("write %s(%s %s) to explode on it, or %s %s %s to compare", exploded, relation, bound, exploded, relation, bound)
		if relation == value.Less || relation == value.Greater {
			stopped.Hintf("%s\nwrite %s(%s= %s), if %s includes %s, as in Roll20", stopped.Hint, exploded, relation, bound, relation, bound)
		}
		if p.text[at:end] == "!=" {
			stopped.Hintf("write %s%s to explode on %s, or %s != %s for not equal", exploded, bound, bound, p.brief(start, at), bound)
		}
		panic(stopped)
	}
	if r := p.runeAt(p.pos); (r == 'p' || r == 'P') && !isWordStart(p.runeAt(p.pos+1)) {
		panic(p.mistake(at, p.pos+1, "there is no notation for penetrating dice").
			Hintf("each extra roll counts one less, so for d6!p write d{0..5}!! + 1, and for 3d6!p write 3d{0..5}!! + 3"))
	}
	var on Expr
	if next := p.onLine(p.pos); isDigit(p.runeAt(next)) {
		on = p.number(next)
	} else if p.take(next, "(") {
		on = p.bracket(next)
	}
	dice := p.changedDie(e, at, func() string { return "if x == 6 then x + d6! else x" })
	if dice.Explode != NoExplosion {
		panic(p.mistake(at, p.pos, "these dice already explode").Hintf("give one test, such as !(>= 5) or !([1, 6])"))
	}
	dice.Explode, dice.On, dice.Depth = kind, on, p.explosionDepth()
	dice.span.End = p.pos
}

// boundAt returns the operand at an offset for a hint, or an example if there is none.
func (p *parser) boundAt(at int) string {
	bound := "5"
	if p.startsOperand(at) {
		fault.Catch(func() { bound = Brief(p.operand(at).Span()) })
	}
	return bound
}

// explosionDepth reads a limit on an explosion, if there is one. On a new line, its words are names.
func (p *parser) explosionDepth() Expr {
	switch at, newLine := p.next(); {
	case newLine:
	case p.modifierAt(at) == "once":
		p.pos = at + len("once")
		return &Literal{at: p.since(at), Value: value.Int(1)}
	case p.startsDepth(at):
		p.pos = at + len("depth")
		return p.amount(at, nil)
	}
	return nil
}

// startsDepth reports whether the word depth, in any case, stands at an offset. Digits may follow at once.
func (p *parser) startsDepth(at int) bool {
	end := at + len("depth")
	return end <= len(p.text) && strings.EqualFold(p.text[at:end], "depth") && !isWordStart(p.runeAt(end))
}
