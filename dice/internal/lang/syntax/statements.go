package syntax

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Limits on the text of one file.
const (
	MaxSource  = 4 << 20
	maxNesting = 1000
)

type parser struct {
	scanner
	start   int // of the statement
	depth   int
	texts   []string
	defined map[string]bool // the names that this file has bound so far

	lastDice   dicePlace // for advice, should its modifiers fail
	indexStart int       // of what stands in its brackets
	indexed    Expr      // the list whose index is being read, for advice
}

// Parse returns the statements before the first fault, and that fault.
func Parse(file *source.File) (statements []Statement, stopped *fault.Fault) {
	if len(file.Text) > MaxSource {
		return nil, fault.New(fault.Limit, "this program is longer than the limit of 4 MiB").
			Hintf("split it into several files")
	}
	p := newParser(file)
	statements, stopped = p.statements()
	if stopped != nil && stopped.Kind == fault.Mistake {
		stopped = p.foreignStatement(cmp.Or(p.adviseOnRoll(stopped), stopped))
	}
	return statements, stopped
}

func newParser(file *source.File) *parser {
	return &parser{scanner: scanner{file: file, text: file.Text}, defined: map[string]bool{}}
}

func (p *parser) statements() (statements []Statement, stopped *fault.Fault) {
	stopped = fault.Catch(func() {
		for p.skipSeparators() {
			s := p.statement()
			s.finish(p.span(p.start, p.pos), p.texts)
			if at := p.onLine(p.pos); at < len(p.text) && !isLineEnd(p.runeAt(at)) && p.runeAt(at) != ';' {
				panic(p.adviseOnInput(s, p.unexpected(at, "the end of the statement")))
			}
			statements = append(statements, s)
		}
	})
	return statements, stopped
}

func (p *parser) skipSeparators() (more bool) {
	for p.pos = p.anywhere(p.pos); p.take(p.pos, ";"); p.pos = p.anywhere(p.pos) {
	}
	p.start = p.pos
	return p.pos < len(p.text)
}

// statement = command | "def" … | "assert" … | "input" … | name "=" expression | ["roll"] show
func (p *parser) statement() Statement {
	word := p.wordAt(p.pos)
	after := p.onLine(p.pos + len(word))
	_, assigns := p.is(after, "=")
	p.refuseRepeatPrefix()
	p.refusePartAssignment()
	switch {
	case p.isCommand(p.pos):
		return p.command()
	case word != "" && assigns && !(p.startsDie(p.pos, false) && awaitsTest(word)):
		name := p.newName(p.pos)
		if name == "_" {
			panic(p.mistake(p.start, p.pos, "_ is always the last result").Hintf("choose another name, or compare with _ == …"))
		}
		p.take(after, "=")
		return &Assignment{Name: name, Value: p.expression()}
	case p.take(p.pos, "def"):
		return p.definition()
	case word == "input" && p.startsInput(after):
		return p.input(after)
	case p.take(p.pos, "assert"):
		return p.assertion()
	case word == "roll" && p.startsOperand(after) && p.runeAt(p.pos+len(word)) != '[' && !p.modifiesRoll(after):
		p.pos = after
		p.refuseRepeatPrefix()
		return p.show(true)
	}
	return p.show(false)
}

// awaitsTest reports whether dice notation ends in a modifier whose test may start with =, as in d6ro=1.
func awaitsTest(word string) bool {
	return slices.ContainsFunc([]string{"r", "ro", "reroll", "cs", "x", "xo"}, func(modifier string) bool {
		return strings.HasSuffix(strings.ToLower(word), modifier)
	})
}

// modifiesRoll tells "roll drop lowest", which uses the name roll, from the statement "roll max(a, b)".
func (p *parser) modifiesRoll(at int) bool {
	modifier, word := p.modifierAt(at), p.wordAt(at)
	after := p.onLine(at + len(word))
	if modifier == "" || p.defined[word] || p.runeAt(after) == '(' || p.startsDie(after, false) {
		return false
	}
	return p.defined["roll"] || p.modifierAt(after) != "" && (modifier == "keep" || modifier == "drop")
}

// command = (":" | "%") word ["!"] the rest of the statement
func (p *parser) command() *Command {
	nameEnd := p.while(p.pos+1, func(r rune) bool { return isWordPart(r) || r == '!' })
	end := nameEnd
	for end < len(p.text) && !isLineEnd(p.runeAt(end)) && p.runeAt(end) != ';' {
		before, _ := utf8.DecodeLastRuneInString(p.text[:end])
		if p.runeAt(end) == '#' && isBlank(before) {
			break
		}
		end = p.unitEnd(end)
	}
	command := &Command{Name: p.text[p.pos+1 : nameEnd], Argument: strings.TrimFunc(p.text[nameEnd:end], isBlank)}
	p.pos = len(strings.TrimRightFunc(p.text[:end], isBlank))
	return command
}

// definition = "def" name "(" [["let"] name ["=" expression] {"," …}] ")" "=" expression
func (p *parser) definition() *Assignment {
	at := p.anywhere(p.pos)
	name := p.newName(at)
	if name == "roll" || name == "_" {
		panic(p.mistake(at, p.pos, "a function cannot be called %s", name).Hintf("choose another name, such as throw"))
	}
	open := p.anywhere(p.pos)
	if !p.take(open, "(") {
		panic(p.unexpected(open, "(").Hintf("write def %s(a, b) = … for a function, or %s = … for a name", name, name))
	}
	function := &Lambda{Def: name, Parameters: p.parameters(open, ")", true)}
	if equals := p.anywhere(p.pos); !p.take(equals, "=") {
		panic(p.unexpected(equals, "=").Hintf("write def %s(…) = expression", name))
	}
	function.Body = p.expression()
	function.at = p.since(at)
	return &Assignment{Name: name, Value: function}
}

func (p *parser) parameters(open int, closer string, defaults bool) (parameters []*Parameter) {
	seen := map[string]bool{}
	p.separated(open, closer, func() {
		fixed := p.accept("let")
		at := p.anywhere(p.pos)
		name := p.newName(at)
		if seen[name] && name != "_" {
			panic(p.mistake(at, p.pos, "the name %s is given twice", name).Hintf("give each its own name"))
		}
		seen[name] = true
		parameter := &Parameter{Name: name, Let: fixed}
		switch next := p.anywhere(p.pos); {
		case !defaults:
		case p.take(next, "="):
			parameter.Default = p.expression()
		case p.runeAt(next) == ':':
			panic(p.mistake(next, next+1, "a default is given with =").Hintf("write def f(%[1]s = 5) = …, and call it as f(%[1]s: 7)", name))
		case len(parameters) > 0 && parameters[len(parameters)-1].Default != nil && next < len(p.text):
			panic(p.mistake(at, p.pos, "%s has no default, but follows a parameter that has one", name).
				Hintf("put the parameters with defaults last"))
		}
		parameters = append(parameters, parameter)
	})
	return parameters
}

// parts reads the names that take a list apart, up to the bracket that closes the one at open.
func (p *parser) parts(open int) (names []string) {
	for _, parameter := range p.parameters(open, "]", false) {
		names = append(names, parameter.Name)
	}
	return names
}

// newName reads a name that is being given a meaning.
func (p *parser) newName(at int) string {
	word := p.wordAt(at)
	switch {
	case word == "":
		panic(p.unexpected(at, "a name").Hintf("a name starts with a letter; to take a list apart, write let [a, b] = list in …"))
	case isKeyword(word):
		panic(p.mistake(at, at+len(word), "%s is a keyword, so it cannot be a name", word).
			Hintf("choose another name, such as %s", strings.ToUpper(word)))
	case p.startsDie(at, false):
		panic(p.mistake(at, at+len(word), "%s is dice notation, so it cannot be a name", p.brief(at, at+len(word))).
			Hintf("choose a name such as die1, or use == to compare"))
	}
	p.pos, word = at+len(word), normalized(word)
	p.defined[word] = true
	return word
}

// show = item {"vs" item} {"for" loop ["as" label] {"if" expression}} ["titled" label]
// item = expression ["as" label]
func (p *parser) show(roll bool) *Show {
	show := &Show{Roll: roll}
	for more := true; more; more = p.accept("vs") {
		item := Item{Value: p.expression()}
		if p.accept("as") {
			item.Label = p.label()
		}
		show.Items = append(show.Items, item)
	}
	show.Loops = p.statementLoops()
	if at, newLine := p.next(); p.startsTitle(at) || !newLine && p.wordAt(at) == "titled" {
		p.pos = at + len("titled")
		show.Title = p.title()
	}
	if at := p.onLine(p.pos); show.Loops != nil && p.runeAt(at) == ',' {
		panic(p.unexpected(at, "the end of the statement").Hintf("write for a in [1, 2] for b in 1..6: a list has brackets, and each variable its own for"))
	}
	return show
}

func (p *parser) statementLoops() (loops []Clause) {
	for p.accept("for") {
		loop := p.loop()
		if p.accept("as") {
			loop.Label = p.label()
		}
		loops = append(loops, loop)
		for p.take(p.onLine(p.pos), "if") { // on a new line, if starts a statement
			loops = append(loops, Clause{List: p.expression()})
		}
	}
	return loops
}

// assertion = "assert" expression ["," label] {"for" loop {"if" expression}}
func (p *parser) assertion() *Assert {
	assertion := &Assert{Condition: p.expression()}
	if at := p.onLine(p.pos); p.take(at, ",") {
		// A message is there to explain a failure, so braces that hold no expression are only text.
		asLabel := *p
		assertion.Why = p.quotedText(`assert d6 <= 6, "why"`).Text()
		fault.Catch(func() { assertion.Filled = asLabel.label() })
	}
	assertion.Loops = p.statementLoops()
	return assertion
}

// startsTitle reports whether titled and text stand at an offset. Anywhere else the word is a name.
func (p *parser) startsTitle(at int) bool {
	end, ok := p.is(at, "titled")
	return ok && closers(p.runeAt(p.onLine(end))) != ""
}

func (p *parser) title() []Expr {
	if closers(p.runeAt(p.onLine(p.pos))) == "" {
		panic(p.mistake(p.pos-len("titled"), p.pos, "titled needs text in quotes").Hintf(`write 2d6 vs d12 titled "Swords and axes"`))
	}
	title := p.label()
	after := p.onLine(p.pos)
	if word := p.wordAt(after); word == "vs" || word == "as" || word == "for" {
		panic(p.mistake(after, after+len(word), "%s comes before the title", word).Hintf("put titled \"…\" at the end of the statement"))
	}
	return title
}

// loop = (name | "[" names "]") "in" expression
func (p *parser) loop() Clause {
	at := p.anywhere(p.pos)
	var clause Clause
	if p.take(at, "[") {
		clause.Parts = p.parts(at)
	} else {
		clause.Name = p.newName(at)
	}
	clause.NameSpan = p.span(at, p.pos)
	if clause.IsFilter() {
		panic(p.mistake(at, p.pos, "these brackets hold no names").Hintf("write for [n, t] in pairs"))
	}
	if in := p.anywhere(p.pos); p.runeAt(in) == ',' {
		panic(p.unexpected(in, "in").Hintf("write for [a, b] in pairs to take each element apart, or give each variable its own for"))
	} else if !p.take(in, "in") {
		panic(p.unexpected(in, "in").Hintf("write for %[1]s in 1..6, or for %[1]s in [2, 4, 8]", Brief(clause.NameSpan)))
	}
	clause.List = p.expression()
	return clause
}

// quotedText reads text in quotes and returns its inside.
func (p *parser) quotedText(example string) source.Span {
	at := p.anywhere(p.pos)
	if closers(p.runeAt(at)) == "" {
		panic(p.unexpected(at, "text in quotes").Hintf("write %s", example))
	}
	inside, end, closed := p.quoted(at)
	if !closed {
		mark, _ := utf8.DecodeRuneInString(closers(p.runeAt(at)))
		panic(p.mistake(at, end, "this text has no closing quote").Hintf("end it with %c on the same line", mark))
	}
	for i, r := range inside.Text() {
		switch at := inside.Start + i; {
		case r == '\\':
			panic(p.mistake(at, at+1, "text cannot hold a backslash").Hintf(`to put a quote in text, use the other kind around it: 'a "b" c'`))
		case r == utf8.RuneError && !strings.HasPrefix(p.text[at:], "\ufffd"), unicode.IsControl(r) && r != '\t':
			panic(p.strange(at))
		}
	}
	p.pos = end
	return inside
}

// label = quote {text | "{{" | "}}" | "{" expression "}"} quote
func (p *parser) label() []Expr {
	inside := p.quotedText(`2d6 as "sword"`)
	end, whole := p.pos, p.text
	var parts []Expr
	var plain strings.Builder
	flush := func() {
		parts = append(parts, &Literal{at: at{inside}, Value: value.Text(normalized(plain.String()))})
		plain.Reset()
	}
	for p.pos, p.text = inside.Start, whole[:inside.End]; p.pos < inside.End; {
		rest := p.text[p.pos:]
		switch open := p.pos; {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			plain.WriteByte(rest[0])
			p.pos += 2
		case rest[0] == '}':
			panic(p.mistake(open, open+1, "this } closes nothing").Hintf("write }} for a brace in a label"))
		case rest[0] == '{':
			flush()
			p.pos++
			if stopped := fault.Catch(func() { parts = append(parts, p.enclosed(open, "}")) }); stopped != nil {
				if stopped.Kind == fault.Incomplete {
					stopped.Kind, stopped.Hint = fault.Mistake, "write {name} for a value in a label, or {{ for a brace"
				}
				p.text = whole
				panic(stopped)
			}
		default:
			plain.WriteByte(rest[0])
			p.pos++
		}
	}
	flush()
	p.pos, p.text = end, whole
	return parts
}
