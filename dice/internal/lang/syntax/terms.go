package syntax

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// term = conditional | let | (dice | operand [dice]) {modifier | label}
func (p *parser) term(start int) Expr {
	outer := p.depth
	var e Expr
	switch {
	case p.take(start, "if"):
		return p.conditional(start)
	case p.take(start, "let"):
		return p.let(start)
	case p.startsDie(start, false):
		e = p.dice(start, start, nil)
	default:
		e = p.operand(start)
		if at := p.onLine(p.pos); p.startsDie(at, at == p.pos) && canCount(e) {
			e = p.dice(start, at, e)
		}
	}
	modified := p.modifiers(e)
	if group, ok := modified.(*Group); ok {
		panic(p.bareGroup(group))
	}
	if _, isRecord := e.(*Record); isRecord && modified != e {
		panic(p.mistake(start, p.pos, "these braces make a record, which takes no modifier").
			Hintf("write {d6, d8}kh1 for a pool, [] for an empty list, or 0d6 for no dice"))
	}
	p.refuseFieldOfDice(modified)
	p.depth = outer
	return modified
}

func (p *parser) bareGroup(group *Group) *fault.Fault {
	inside := p.brief(group.span.Start+1, group.span.End-1)
	first := p.anywhere(group.span.Start + 1)
	word := p.wordAt(first)
	if _, assigns := p.is(p.onLine(first+len(word)), "="); assigns && word != "" {
		return fault.Mistakef("a field is given with a colon").At(group.span).Hintf("write {%s: …}", Brief(p.tokenAt(first)))
	}
	var sum string
	if len(group.Elements) <= mostModifiers && DiceOf(group.Elements[0]) != nil {
		for _, element := range group.Elements {
			sum += " + " + Brief(element.Span())
		}
		sum = sum[len(" + "):] + " for their total, "
	}
	return fault.Mistakef("braces alone make a pool, which needs a modifier such as kh1 after it").At(group.span).
		Hintf("write %sd{%s} for a die with these faces, or [%[2]s] for a list", sum, inside)
}

func canCount(e Expr) bool {
	switch e.(type) {
	case *Name, *Call, *Bracket, *Index, *Field:
		return true
	}
	return isNumber(e)
}

func (p *parser) startsOperand(at int) bool {
	r, word := p.runeAt(at), p.wordAt(at)
	switch word {
	case "if", "let", "not", "true", "false":
		return true
	case "":
		return isDigit(r) || strings.ContainsRune("([{", r) || closers(r) != "" || r == '.' && isDigit(p.runeAt(at+1))
	}
	return !isKeyword(word) && !p.startsTitle(at)
}

// operand = number | text | "true" | "false" | group | (name | bracket | list | record) {call | index | field | with}
func (p *parser) operand(start int) Expr {
	r, word := p.runeAt(start), p.wordAt(start)
	var e Expr
	switch {
	case !p.startsOperand(start) || word == "not":
		panic(p.unexpected(start, "a number, dice or a name"))
	case word == "true" || word == "false":
		p.pos = start + len(word)
		return &Literal{at: p.since(start), Value: value.Bool(word == "true")}
	case word != "":
		e = p.name(start)
	case closers(r) != "":
		text := normalized(p.quotedText("").Text())
		p.texts = append(p.texts, text)
		return &Literal{at: p.since(start), Value: value.Text(text)}
	case p.take(start, "{"):
		e = p.braces(start)
		if _, isGroup := e.(*Group); isGroup {
			return e
		}
	case p.take(start, "("):
		e = p.bracket(start)
	case p.take(start, "["):
		e = p.list(start)
	default:
		return p.percent(p.number(start))
	}
	for {
		switch open := p.onLine(p.pos); {
		case p.take(open, "("):
			e = p.call(e, open)
		case isSumOfDice(e) && p.runeAt(open) == '[':
			p.skipLabel(e, open)
		case p.take(open, "["):
			e = p.index(e, open)
		case p.startsField(p.pos):
			e = p.field(e)
		case p.startsWith():
			e = p.with(e)
		default:
			return e
		}
		p.nest()
	}
}

// isSumOfDice reports whether e is plain dice and numbers in brackets, which can have a label and no index.
func isSumOfDice(e Expr) bool {
	_, isSum := Unbracketed(e).(*Arithmetic)
	return isSum && !Contains(e, func(part Expr) bool {
		switch part := part.(type) {
		case *Arithmetic, *Bracket, *Negation, *Select:
			return false
		case *Dice:
			return part.Faces != nil
		}
		return !isNumber(part)
	})
}

// index = "[" expression "]"
func (p *parser) index(list Expr, open int) Expr {
	outer, outerStart := p.indexed, p.indexStart
	p.indexed, p.indexStart = list, p.anywhere(p.pos)
	p.open++
	if dots := p.anywhere(p.pos); p.take(dots, "..") {
		panic(p.mistake(dots, p.pos, "a range needs both its ends").Hintf("write %s[0..2] for the first three: a range includes its end", Brief(list.Span())))
	}
	position := p.expression()
	p.open--
	p.indexed, p.indexStart = outer, outerStart
	if colon := p.anywhere(p.pos); p.runeAt(colon) == ':' {
		panic(p.mistake(colon, colon+1, "a slice is a range of places").Hintf("write %s[0..2] for the first three: a range includes its end", Brief(list.Span())))
	}
	p.expect("]", open, "close it with ]")
	if rest, ok := position.(*Range); ok && rest.To == nil {
		return &Index{p.since(list.Span().Start), list, rest.From, true}
	}
	return &Index{p.since(list.Span().Start), list, position, false}
}

func (p *parser) name(start int) *Name {
	word := p.wordAt(start)
	p.pos = start + len(word)
	return &Name{at: p.since(start), Name: normalized(word)}
}

func (p *parser) bracket(open int) Expr {
	inner := p.enclosed(open, ")")
	return &Bracket{p.since(open), inner}
}

// maxDigits keeps reading a literal, which takes quadratic time, quick.
const maxDigits = 70_000

// number = digits ["." digits] | "." digits
func (p *parser) number(start int) *Literal {
	p.pos = p.while(start, isDigit)
	if p.runeAt(p.pos) == '.' && isDigit(p.runeAt(p.pos+1)) {
		p.pos = p.while(p.pos+1, isDigit)
	}
	digits := p.text[start:p.pos]
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return &Literal{at: p.since(start), Value: value.Int(n)}
	}
	if len(digits) > maxDigits {
		panic(fault.New(fault.Limit, "this number is longer than the limit of 70,000 digits").At(p.span(start, p.pos)).
			Hintf("write it with a power, as in 10^100000"))
	}
	whole, decimals, _ := strings.Cut(digits, ".")
	numerator, _ := new(big.Int).SetString(whole+decimals, 10)
	denominator := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(decimals))), nil)
	return &Literal{at: p.since(start), Value: value.Rat(new(big.Rat).SetFrac(numerator, denominator))}
}

// percent reads an attached % that no operand follows.
func (p *parser) percent(number *Literal) *Literal {
	if p.runeAt(p.pos) != '%' {
		return number
	}
	after := p.onLine(p.pos + 1)
	if p.startsOperand(after) && p.wordAt(after) != "if" {
		return number
	}
	if digits, minus := p.is(after, "-"); minus && !strings.Contains(number.span.Text(), ".") {
		if end := p.while(digits, isDigit); end > digits && !strings.ContainsRune("%./dD", p.runeAt(end)) {
			left, right := Brief(number.span), p.brief(digits, end)
			panic(p.mistake(number.span.Start, end, "this could be a remainder, or a percentage less %s", right).
				Hintf("write %s %% -%s for the remainder, or %s%% - %s to subtract", left, right, left, right))
		}
	}
	p.pos++
	number.span.End, number.Percent, number.Value = p.pos, true, value.Div(number.Value, value.Int(100))
	return number
}

// list = "[" [element {"," element} | element clauses] "]"
// element = expression [":" expression]
func (p *parser) list(open int) Expr {
	p.refuseAnyDiceCall(open)
	var elements, repeats []Expr
	var clauses []Clause
	outer := p.depth
	p.separated(open, "]", func() {
		if clauses != nil {
			panic(p.unexpected(p.anywhere(p.pos), "]").Hintf("write another loop as [… for a in xs for b in ys]"))
		}
		elements = append(elements, p.expression())
		repeats = append(repeats, p.repeats(elements[len(elements)-1]))
		if len(elements) == 1 {
			clauses = p.clauses()
		}
	})
	if p.depth = outer; clauses != nil {
		if count := repeats[0]; count != nil {
			copies := &List{at{count.Span()}, []Expr{&Literal{at: at{count.Span()}}}, repeats}
			clauses = append(clauses, Clause{Name: copyName, NameSpan: count.Span(), List: copies})
		}
		return &Comprehension{p.since(open), elements[0], clauses}
	}
	if !slices.ContainsFunc(repeats, func(e Expr) bool { return e != nil }) {
		repeats = nil
	}
	return &List{p.since(open), elements, repeats}
}

// repeats reads how often an element stands in its list, if that is given.
func (p *parser) repeats(element Expr) Expr {
	if !p.accept(":") {
		return nil
	}
	p.refuseDashedRange(element)
	return p.expression()
}

// clauses = ["for" loop {"for" loop | "if" expression}]
func (p *parser) clauses() (clauses []Clause) {
	for {
		if p.accept("for") {
			clauses = append(clauses, p.loop())
		} else if clauses != nil && p.accept("if") {
			clauses = append(clauses, Clause{List: p.expression()})
		} else {
			return clauses
		}
		p.nest()
	}
}

// faces = face {"," face} | face clauses
// face = expression [":" expression]
func (p *parser) faces(dice *Dice, open int) {
	p.separated(open, "}", func() {
		if dice.Paired {
			panic(p.unexpected(p.anywhere(p.pos), "}").Hintf("a die with a loop has one face: d{k: weight(k) for k in 3..18}"))
		}
		face := Face{Value: p.expression()}
		p.refuseDashedRange(face.Value)
		if p.accept(":") {
			face.Weight = p.expression()
		}
		if dice.Faces == nil {
			start, weight := face.Value.Span().Start, face.Weight
			if weight == nil {
				weight = &Literal{at: at{face.Value.Span()}, Value: value.Int(1)}
			}
			pair := &List{at: p.since(start), Elements: []Expr{face.Value, weight}}
			if clauses := p.clauses(); clauses != nil {
				dice.Sides, dice.Paired = &Comprehension{p.since(start), pair, clauses}, true
				return
			}
		}
		dice.Faces = append(dice.Faces, face)
	})
}

// group = "{" expression {"," expression} "}"
func (p *parser) group(open int) Expr {
	elements := p.expressions(open, "}")
	if len(elements) == 1 {
		var terms []string
		if sum, ok := Unbracketed(elements[0]).(*Arithmetic); ok && sum.IsSum() {
			for _, operand := range sum.Operands {
				if DiceOf(operand) != nil && len(terms) < 4 {
					terms = append(terms, Brief(operand.Span()))
				}
			}
		}
		if len(terms) > 1 {
			listed, modifiers := strings.Join(terms, ", "), p.brief(p.pos, p.while(p.pos, isWordPart))
			panic(p.mistake(open, p.pos, "this could be a pool of all those dice, or of one die worth their total").
				Hintf("write pool(%s)%s for all the dice, or {%s}%s for one die per total", listed, modifiers, listed, cmp.Or(modifiers, "kh1")))
		}
	}
	return &Group{p.since(open), elements}
}

// startsDie reports whether the d of a dice term stands at an offset. Glued to a count, dF may run on into a modifier.
func (p *parser) startsDie(at int, glued bool) bool {
	if r := p.runeAt(at); r != 'd' && r != 'D' {
		return false
	}
	second := p.runeAt(at + 1)
	if second != 'f' && second != 'F' {
		return isDigit(second) || !isWordPart(second)
	}
	return !isWordPart(p.runeAt(at+2)) || (glued || second == 'F') && p.modifierAt(at+2) != ""
}

// dice = "d" (digits | "%" | "F" | path | bracket | "{" faces "}")
func (p *parser) dice(start, d int, count Expr) *Dice {
	dice := &Dice{Count: count}
	open := p.onLine(d + 1)
	word := p.wordAt(open)
	switch r := p.runeAt(open); {
	case isDigit(r):
		dice.Sides = p.number(open)
	case p.take(open, "%"):
		dice.Sides = &Literal{at: p.since(open), Value: value.Int(100)}
	case open == d+1 && word != "", (word == "F" || word == "f") && !p.defined[word] && !p.startsField(open+1):
		if p.pos = open + 1; open > d+1 {
			dice.SpacedFate = word
		}
		for n := int64(-1); n <= 1; n++ {
			dice.Faces = append(dice.Faces, Face{Value: &Literal{at: p.since(open), Value: value.Int(n)}})
		}
	case p.take(open, "("):
		dice.Sides = p.bracket(open)
	case p.take(open, "{"):
		if p.faces(dice, open); len(dice.Faces) == 0 && !dice.Paired {
			panic(p.mistake(d, p.pos, "a die needs at least one face").Hintf("list them: d{1, 1, 2}"))
		}
	case word != "" && !isKeyword(word) && !p.startsDie(open, false):
		dice.Sides = p.path(open)
		word = Brief(dice.Sides.Span())
		if after := p.onLine(p.pos); p.runeAt(after) == '[' || p.runeAt(after) == '(' {
			panic(p.mistake(open, after+1, "this bracket could belong to %s, or to the dice", word).
				Hintf("write d(%s[i]) or d(%s(x)) for the sides, or d(%s)[label] for a label", word, word, word))
		}
	case r == '[':
		panic(p.mistake(d, open+1, "a die's faces go in braces").Hintf("write d{1, 1, 2}"))
	default:
		panic(p.mistake(start, d+1, "these dice have no sides").
			Hintf("say how many after the d, as in %s6", p.brief(start, d+1)))
	}
	dice.at, p.lastDice = p.since(start), dicePlace{start, d, p.pos}
	return dice
}
