package anydice

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

const maxNesting = 1000

type parser struct {
	scanner
	program *Program
	nesting int

	// Within a function:
	function *function
	locals   map[*name]int  // their places in function.locals
	numbers  map[*name]bool // which of them are :n parameters
	assigned localSet       // for certain, at this point
	mentions []*name        // each time that one of its :n parameters is read
}

// Parse returns the programs and commands before the first fault, and that fault.
// Text without commands is one program, or none if it has no statement.
func Parse(file *source.File) (programs []*Program, stopped *fault.Fault) {
	p := &parser{scanner: scanner{file: file}}
	stopped = fault.Catch(func() {
		p.advance()
		for p.next.kind != endToken {
			if p.atCommand() {
				programs = append(programs, p.command())
			} else {
				programs = append(programs, p.statements())
			}
		}
	})
	return programs, stopped
}

func (p *parser) atCommand() bool {
	return (p.next.text == ":" || p.next.text == "%") && p.while(p.next.end, isSmall) > p.next.end && !p.followsOnLine()
}

// command = (":" | "%") word the rest of the line
func (p *parser) command() *Program {
	start, end := p.next.start, p.lineEnd(p.next.start)
	nameEnd := p.while(start+1, func(r rune) bool { return isSmall(r) || r == '!' })
	argument, _, _ := strings.Cut(p.file.Text[nameEnd:end], " #")
	p.next.end = end
	p.advance()
	return &Program{Span: p.span(start, end), Command: &Command{p.file.Text[start+1 : nameEnd], strings.TrimSpace(argument)}}
}

func (p *parser) statements() *Program {
	p.program = &Program{variables: map[string]*name{}, phrases: map[string]*name{}}
	start := p.next.start
	for p.next.kind != endToken && !p.atCommand() {
		p.program.body = append(p.program.body, p.statement())
	}
	p.program.Span = p.since(start)
	return p.program
}

func intern(names map[string]*name, text string) *name {
	if names[text] == nil {
		names[text] = &name{text: text}
	}
	return names[text]
}

func (p *parser) statement() statement {
	first := p.next
	if first.kind == variableToken && p.scan(first.end).text == ":" {
		return p.assignment()
	}
	var parse func() statement
	switch inFunction := p.function != nil; {
	case first.text == "if":
		parse = p.conditional
	case first.text == "loop":
		parse = p.loop
	case first.text == "result" && inFunction:
		parse = p.result
	case first.text == "output" && !inFunction:
		parse = p.output
	case first.text == "function" && !inFunction:
		parse = p.definition
	case first.text == "set" && !inFunction:
		parse = p.setting
	default:
		panic(p.notAStatement())
	}
	p.advance()
	return parse()
}

// assignment = VARIABLE ":" expression
func (p *parser) assignment() statement {
	target := p.advance()
	p.advance()
	s := &assignment{name: intern(p.program.variables, target.text), value: p.expression()}
	s.span = p.since(target.start)
	p.assign(s.name)
	return s
}

// block = "{" {statement} "}"
func (p *parser) block(example string) (body block) {
	open := p.next
	p.need("{", example)
	p.enter()
	for !p.take("}") {
		if p.next.kind == endToken {
			panic(p.unclosed(open, "}"))
		}
		body = append(body, p.statement())
	}
	p.nesting--
	return body
}

// conditional = "if" expression block ["else" (conditional | block)]
func (p *parser) conditional() statement {
	const example = "if X > 3 { … } else { … }"
	s := &conditional{}
	before, inAll := p.assigned, ^localSet(0)
	for more := true; more; more = p.take("if") {
		start := p.next.start
		condition := p.expression()
		s.branches = append(s.branches, branch{span: p.since(start), condition: condition})
		s.branches[len(s.branches)-1].body = p.block(example)
		inAll &= p.assigned
		p.assigned = before
		if !p.take("else") {
			return s
		}
	}
	s.branches = append(s.branches, branch{body: p.block(example)})
	p.assigned &= inAll
	return s
}

// loop = "loop" VARIABLE "over" expression block
func (p *parser) loop() statement {
	const example = "loop N over {1..6} { … }"
	start := p.previous.start
	if p.next.kind != variableToken {
		panic(p.expected("a variable in capitals", example))
	}
	s := &loop{name: intern(p.program.variables, p.advance().text)}
	p.need("over", example)
	s.over = p.expression()
	s.span = p.since(start)
	before := p.assigned
	p.assign(s.name)
	s.body = p.block(example)
	p.assigned = before
	return s
}

// result = "result" ":" expression, at the end of a block
func (p *parser) result() statement {
	p.need(":", "result: X")
	start := p.usage()
	s := &result{p.expression()}
	for _, a := range p.addendsOf(&s.value, start) {
		*a.place = wholeDie{a.variable}
	}
	if p.next.text != "}" && p.next.kind != endToken {
		panic(p.afterResult())
	}
	p.assigned = ^localSet(0) // nothing that follows is reached from here
	return s
}

// output = "output" expression ["named" text]
func (p *parser) output() statement {
	start := p.next.start
	s := &output{value: p.expression()}
	s.span = p.since(start)
	if p.take("named") {
		s.label = p.label(p.quoted(`output 3d6 named "strength"`))
	}
	return s
}

// quoted reads text in quotes, and returns its inside.
func (p *parser) quoted(example string) source.Span {
	if p.next.kind != textToken {
		panic(p.expected("text in double quotes", example))
	}
	text := p.advance()
	return p.span(text.start+1, text.end-1)
}

// label finds each [VARIABLE] in some text. Other brackets stand for themselves.
func (p *parser) label(text source.Span) (parts []labelPart) {
	done := text.Start
	for at := done; at < text.End; at++ {
		if p.file.Text[at] != '[' {
			continue
		}
		end := p.while(at+1, isCapital)
		if end > at+1 && p.file.Text[end] == ']' {
			parts = append(parts, labelPart{p.file.Text[done:at], p.variable(p.span(at+1, end))})
			done = end + 1
		}
	}
	return append(parts, labelPart{text: p.file.Text[done:text.End]})
}

// setting = "set" text "to" (text | expression)
func (p *parser) setting() statement {
	const example = `set "explode depth" to 5`
	start := p.previous.start
	s := &setting{key: p.quoted(example)}
	p.need("to", example)
	if p.next.kind == textToken {
		s.text = p.quoted(example).Text()
	} else {
		s.value = p.expression()
	}
	s.span = p.since(start)
	return s
}

// definition = "function" ":" {word | parameter} block
func (p *parser) definition() statement {
	const example = "function: double X:n { result: 2 * X }"
	start := p.previous.start
	p.need(":", example)
	f := &function{}
	p.function, p.locals, p.assigned, p.mentions = f, map[*name]int{}, 0, nil
	p.numbers = map[*name]bool{}
	var phrase, title []string
	for p.next.kind == wordToken || p.next.kind == variableToken {
		title = append(title, p.next.text)
		if p.next.kind == wordToken {
			phrase = append(phrase, p.advance().text)
		} else {
			phrase = append(phrase, "?")
			f.parameters = append(f.parameters, p.parameter())
		}
	}
	f.phrase = intern(p.program.phrases, strings.Join(phrase, " "))
	f.title = "[" + strings.Join(title, " ") + "]"
	parameters := len(f.locals)
	f.body = p.block(example)
	f.span, f.written = p.since(start), f.locals[parameters:]
	p.function = nil
	return f
}

// parameter = VARIABLE [":" ("n" | "s" | "d" | "?")]
func (p *parser) parameter() parameter {
	declared := parameter{name: intern(p.program.variables, p.advance().text), kind: anyKind}
	_, declared.repeated = p.locals[declared.name]
	p.assign(declared.name)
	if !p.take(":") {
		return declared
	}
	if p.next.kind == endToken || !strings.Contains("nsd?", p.next.text[:1]) {
		panic(p.expected("n, s or d", declared.name.text+":n for a number, :s for a sequence or :d for dice"))
	}
	declared.kind = kind(p.next.text[0])
	p.numbers[declared.name] = p.numbers[declared.name] || declared.kind == numberKind && !declared.repeated
	p.next.end = p.next.start + 1 // a word may follow without a space
	p.advance()
	return declared
}

// assign records that the function being read gives a variable a value.
func (p *parser) assign(target *name) {
	if p.function == nil {
		return
	}
	if _, known := p.locals[target]; !known {
		p.locals[target] = len(p.function.locals)
		p.function.locals = append(p.function.locals, target)
	}
	p.assigned |= 1 << p.locals[target]
}

func (p *parser) need(text, example string) {
	if !p.take(text) {
		panic(p.expected(text, example))
	}
}

// enter goes one bracket deeper.
func (p *parser) enter() {
	p.nesting++
	budget.SpareStack(p.nesting)
	if p.nesting > maxNesting {
		panic(fault.New(fault.Limit, "this nests deeper than the limit of 1,000").At(p.since(p.previous.start)).
			Hintf("put some of its parts in variables"))
	}
	if p.function != nil {
		p.function.nesting = max(p.function.nesting, p.nesting)
	}
}
