package anydice

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// infix returns the operator that a token stands for between two values, and its precedence, or 0.
func infix(text string) (l link, precedence int) {
	switch text {
	case "&":
		return link{operator: and}, 1
	case "|":
		return link{operator: or}, 1
	case "=":
		return link{operator: compare, relation: value.Equal}, 2
	case "!=":
		return link{operator: compare, relation: value.NotEqual}, 2
	case "<":
		return link{operator: compare, relation: value.Less}, 2
	case "<=":
		return link{operator: compare, relation: value.LessOrEqual}, 2
	case ">":
		return link{operator: compare, relation: value.Greater}, 2
	case ">=":
		return link{operator: compare, relation: value.GreaterOrEqual}, 2
	case "+":
		return link{operator: plus}, 3
	case "-":
		return link{operator: minus}, 3
	case "*":
		return link{operator: times}, 4
	case "/":
		return link{operator: divide}, 4
	case "^":
		return link{operator: power}, 5
	case "@":
		return link{operator: position}, 6
	case "d":
		return link{operator: roll}, 7
	}
	return link{}, 0
}

var prefixes = map[string]operator{"#": length, "-": minus, "+": plus, "!": not, "d": roll}

func (p *parser) expression() expression { return p.tighterThan(0) }

// tighterThan reads operands, and those operators between them whose precedence is above a level.
// An operand has taken all that binds more tightly than its operator, so the rest apply in order.
func (p *parser) tighterThan(level int) expression {
	start, used := p.next.start, p.usage()
	first := p.operand()
	var links []link
	for compared := false; ; {
		l, precedence := infix(p.next.text)
		if precedence <= level {
			break
		}
		p.advance()
		l.operand = p.tighterThan(precedence)
		l.span = p.since(start)
		if l.operator == compare && !compared && p.function != nil {
			compared = true
			if e, hasAddends := p.comparison(chained(first, links), l, used); hasAddends {
				first, links = e, nil
				continue
			}
		}
		links = append(links, l)
	}
	return chained(first, links)
}

func chained(first expression, links []link) expression {
	if links == nil {
		return first
	}
	return &chain{first, links}
}

// operand = {"#" | "-" | "+" | "!" | "d"} (number | VARIABLE | "(" expression ")" | braces | call)
func (p *parser) operand() expression {
	first := p.next
	switch {
	case first.kind == numberToken:
		return &literal{numberDatum(p.number())}
	case first.kind == variableToken:
		return p.variable(p.since(p.advance().start))
	case !p.atOperand():
		panic(p.notAValue())
	}
	p.advance()
	p.enter()
	var e expression
	switch first.text {
	case "(":
		e = p.expression()
		p.close(first, ")")
	case "{":
		e = p.braces()
	case "[":
		e = p.call()
	default:
		operand := p.operand()
		e = &prefixed{p.since(first.start), prefixes[first.text], operand}
	}
	p.nesting--
	return e
}

func (p *parser) atOperand() bool {
	t := p.next
	return t.kind == numberToken || t.kind == variableToken || len(t.text) == 1 && strings.Contains("#-+!d({[", t.text)
}

func (p *parser) number() value.Value {
	const mostDigits = 100_000 // reading them takes quadratic time
	digits := p.advance()
	small, err := strconv.ParseInt(digits.text, 10, 64)
	if err == nil {
		return value.Int(small)
	}
	if len(digits.text) > mostDigits {
		panic(fault.New(fault.Limit, "this number is written with more than the limit of 100,000 digits").
			At(p.since(digits.start)).Hintf("write it as a power, such as 10^200000"))
	}
	large, _ := new(big.Int).SetString(digits.text, 10)
	return value.BigInt(large)
}

func (p *parser) variable(span source.Span) *variable {
	v := &variable{span, intern(p.program.variables, span.Text())}
	if p.function == nil {
		return v
	}
	if p.numbers[v.name] {
		p.mentions = append(p.mentions, v.name)
	}
	place, isLocal := p.locals[v.name]
	if !isLocal || p.assigned&(1<<place) == 0 {
		p.function.reads = append(p.function.reads, v.name)
	}
	return v
}

// braces = "{" [part {"," part}] "}"
// part = expression [".." expression] [":" expression]
func (p *parser) braces() expression {
	open := p.previous
	e := &braces{}
	for more := p.next.text != "}"; more; more = p.take(",") {
		start := p.next.start
		written := part{first: p.expression()}
		if p.take("..") {
			written.last = p.expression()
		}
		if p.take(":") {
			written.times = p.expression()
		}
		written.span = p.since(start)
		e.parts = append(e.parts, written)
	}
	p.close(open, "}")
	return e
}

// call = "[" {word | expression} "]"
func (p *parser) call() expression {
	open := p.previous
	e := &call{}
	var phrase []string
	for p.atOperand() || p.next.kind == wordToken {
		if p.atOperand() {
			phrase = append(phrase, "?")
			e.arguments = append(e.arguments, p.expression())
		} else {
			phrase = append(phrase, p.advance().text)
		}
	}
	p.close(open, "]")
	e.span, e.phrase = p.since(open.start), intern(p.program.phrases, strings.Join(phrase, " "))
	if p.function != nil {
		p.function.calls = append(p.function.calls, callSite{e.phrase, p.assigned})
	}
	return e
}

func (p *parser) close(open token, closer string) {
	if !p.take(closer) {
		panic(p.unclosed(open, closer))
	}
}
