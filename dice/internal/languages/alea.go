package languages

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/lang"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Alea is alea's own language. No other file of this package knows its tree or its interpreter.
type Alea struct {
	Interpreter *lang.Interpreter
	// last spells the last result, if another language showed it and the interpreter has not been told.
	last func() string
	// Remembers is set while statements are run that may be run again.
	Remembers bool
	usesLast  bool // some statement has mentioned _
}

func newAlea() *Alea { return &Alea{Interpreter: lang.New()} }

func (a *Alea) Parse(file *source.File) ([]Statement, *fault.Fault) {
	trees, f := syntax.Parse(file)
	var statements []Statement
	end := 0
	for _, tree := range trees {
		statements = append(statements, headings(source.Span{File: file, Start: end, End: tree.Span().Start})...)
		statements = append(statements, a.statement(tree))
		end = tree.Span().End
	}
	if f == nil {
		statements = append(statements, headings(source.Span{File: file, Start: end, End: len(file.Text)})...)
	}
	return statements, f
}

// headings returns a statement for each line between two others that starts with "## ".
func headings(between source.Span) (statements []Statement) {
	lines := strings.FieldsFunc("."+between.Text(), func(r rune) bool { return r == '\n' || r == '\r' })
	if between.Start == 0 { // the first line is whole, and not the end of a statement's
		lines[0] = lines[0][1:]
	}
	for _, line := range lines {
		title, isHeading := strings.CutPrefix(strings.TrimSpace(line), "## ")
		if title = strings.TrimSpace(title); isHeading {
			statements = append(statements, Statement{Span: between, Run: func(_ *budget.Budget, emit func(*report.Report)) *fault.Fault {
				emit(&report.Report{Kind: report.Heading, Title: title})
				return nil
			}})
		}
	}
	return statements
}

func (a *Alea) statement(tree syntax.Statement) Statement {
	if c, ok := tree.(*syntax.Command); ok {
		return Statement{Span: c.Span(), Command: &CommandLine{c.Name, c.Argument, c.Span()}}
	}
	estimate := func(b *budget.Budget) (*report.Report, string) { return a.Interpreter.Estimate(b, tree) }
	_, isInput := tree.(*syntax.Input)
	var memory *lang.Memory
	return Statement{Span: tree.Span(), IsInput: isInput, Estimate: estimate, Run: func(b *budget.Budget, emit func(*report.Report)) *fault.Fault {
		if f := a.catchUp(b, tree); f != nil {
			return f
		}
		if a.Remembers && memory == nil {
			memory = &lang.Memory{}
		}
		shown, f := a.Interpreter.ExecuteWith(b, tree, memory)
		if show, ok := tree.(*syntax.Show); ok && f == nil && len(show.Items) == 1 && len(show.Loops) == 0 {
			a.last = nil
		}
		if check, isAssert := tree.(*syntax.Assert); isAssert && f == nil {
			shown = &report.Report{Kind: report.Held, Title: check.Why, Text: syntax.OneLine(check.Condition.Span())}
		}
		if shown != nil {
			emit(shown)
		}
		return f
	}}
}

// setLast makes _ the roll that spell returns, or nothing usable if it returns "".
func (a *Alea) setLast(spell func() string) { a.last = spell }

// catchUp gives _ the meaning that setLast promised, if a statement could need it.
func (a *Alea) catchUp(b *budget.Budget, next syntax.Statement) *fault.Fault {
	mentions := slices.Contains(wordsIn(next.Span().Text()), "_")
	a.usesLast = a.usesLast || mentions
	if a.last == nil || !a.usesLast {
		return nil
	}
	trees, _ := syntax.Parse(&source.File{Text: a.last(), Generated: true})
	if len(trees) == 0 {
		if !mentions && !a.mayCallReaderOfLast(next) {
			return nil
		}
		return fault.Mistakef("_ cannot stand for the last result, which is several outputs, the empty die or too large a table").
			Hintf("go on with it in AnyDice's language, or show one result alone first")
	}
	_, f := a.Interpreter.Execute(b, trees[0])
	if f == nil {
		a.last = nil
	}
	return f
}

// mayCallReaderOfLast reports whether a statement names a function, while some function mentions _.
func (a *Alea) mayCallReaderOfLast(next syntax.Statement) bool {
	words, calls, reads := wordsIn(next.Span().Text()), false, false
	for _, d := range a.Interpreter.Definitions() {
		calls = calls || d.Function && slices.Contains(words, d.Name)
		reads = reads || d.Function && slices.Contains(wordsIn(d.Source), "_")
	}
	return calls && reads
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !help.IsWordRune(r) })
}

// couldRun reports whether text parses, and starts no statement with output, or output2d6, unless that may be a name.
func (a *Alea) couldRun(file *source.File) bool {
	trees, f := syntax.Parse(file)
	if f != nil && (f.Kind != fault.Incomplete || !a.Defines("output")) {
		return false
	}
	assigned := map[string]bool{}
	for _, tree := range trees {
		words := append(wordsIn(tree.Span().Text()), "")
		switch tree := tree.(type) {
		case *syntax.Command:
			if tree.Name == "load" {
				return true
			}
		case *syntax.Assignment:
			assigned[tree.Name] = true
		case *syntax.Input:
			assigned[tree.Name] = true
		default:
			first := words[0]
			isBound := assigned[first] || a.Defines(first) || strings.Contains(strings.Join(words, " "), " for "+first+" in ")
			if strings.HasPrefix(first, "output") && !isBound {
				return false
			}
		}
	}
	return true
}

func (a *Alea) Complete(before string) (typed string, words []string) {
	line := help.LineBefore(before, len(before))
	if inTextOrComment(line) {
		return "", nil
	}
	typed = help.LastWord(line)
	if owner, dotted := strings.CutSuffix(strings.TrimSuffix(line, typed), "."); dotted && hasFields(owner) {
		return typed, a.fields(help.LastWord(owner), before)
	}
	if modifier, ok := help.CutDice(typed); ok {
		if modifier == "" {
			return "", nil
		}
		return modifier, syntax.ModifierWords()
	}
	previous := help.LastWord(strings.TrimRight(strings.TrimSuffix(line, typed), " "))
	if (strings.HasSuffix(previous, "keep") || strings.HasSuffix(previous, "drop")) && !a.Defines(previous) {
		return typed, []string{"highest", "lowest"}
	}
	words = slices.Concat(syntax.Keywords(), syntax.ModifierWords(), syntax.SoftKeywords())
	for _, builtin := range lang.Builtins() {
		words = append(words, builtin.Name)
	}
	for _, d := range a.Definitions() {
		words = append(words, d.name)
	}
	if mentions := help.MentionsAt(before, len(before)); len(mentions) > 1 { // a call may name its arguments
		d, _ := a.Lookup(mentions[1].Word)
		words = append(words, namesBoundIn(defHeading().FindString(d.Source))...)
	}
	return typed, append(words, namesBoundIn(strings.TrimSuffix(before, typed))...)
}

var (
	defHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bdef +[^\s(]*\([^)]*\)`) })
	binding    = sync.OnceValue(func() *regexp.Regexp {
		const name = `[\pL_][\pL\pN_]*`
		return regexp.MustCompile(defHeading().String() + `|(?:\([^()]*\)|` + name + `) *->|\b(?:for|let) +(?:\[[^\]]*\]|` + name + `)|` + name + ` *=[^=]`)
	})
)

// namesBoundIn finds the parameters, variables and definitions in some text, which need not parse.
func namesBoundIn(text string) []string {
	const longest = 20_000
	words := wordsIn(strings.Join(binding().FindAllString(text[max(len(text)-longest, 0):], -1), " "))
	return slices.DeleteFunc(words, func(word string) bool {
		_, isDice := help.CutDice(word)
		return isDice || unicode.IsDigit(rune(word[0]))
	})
}

// hasFields reports whether a dot after some text starts a field, and not a decimal or the rest of a range.
func hasFields(before string) bool {
	first, _ := utf8.DecodeRuneInString(help.LastWord(before))
	return first == '_' || unicode.IsLetter(first) || strings.HasSuffix(before, ")") || strings.HasSuffix(before, "]") || strings.HasSuffix(before, "}")
}

// fields returns those of the record with that name. Any other, such as a loop's, may have any field that has been written so far.
func (a *Alea) fields(name, before string) []string {
	if d, ok := a.Interpreter.Lookup(name); ok && d.Fields != nil {
		return d.Fields
	}
	all := syntax.FieldsIn(before)
	for _, d := range a.Interpreter.Definitions() {
		all = slices.Concat(all, d.Fields, syntax.FieldsIn(d.Source))
	}
	return all
}

func inTextOrComment(line string) bool {
	closers := map[rune]rune{'"': '"', '\'': '\'', '“': '”', '«': '»'}
	var awaited rune
	for _, r := range line {
		switch {
		case awaited == 0 && r == '#':
			return true
		case awaited == 0:
			awaited = closers[r]
		case r == awaited:
			awaited = 0
		}
	}
	return awaited != 0
}

func (a *Alea) Definitions() (all []Definition) {
	for _, d := range a.Interpreter.Definitions() {
		all = append(all, Definition{d.Name, d.Source})
	}
	return all
}

func (a *Alea) Forget() {
	a.Interpreter.Reset()
	a.last, a.usesLast = nil, false
}

// Lookup finds one definition, which may be that of _.
func (a *Alea) Lookup(name string) (Definition, bool) {
	d, ok := a.Interpreter.Lookup(name)
	return Definition{d.Name, d.Source}, ok
}

func (a *Alea) Defines(name string) bool {
	_, ok := a.Lookup(name)
	return ok
}

// Script returns a program that makes the same definitions.
func (a *Alea) Script() string { return a.Interpreter.Script() }

func (a *Alea) Seed(seed uint64) { a.Interpreter.Seed(seed) }

func (a *Alea) Unseed() { a.Interpreter.Unseed() }

func BuiltinTopics() (all []help.Topic) {
	for _, builtin := range lang.Builtins() {
		all = append(all, help.Topic{Group: builtin.Group, Names: builtin.Name, Signature: builtin.Signature, Summary: builtin.Summary, Examples: builtin.Examples})
	}
	return all
}

// Entries cuts a program at each line on which a statement starts.
func Entries(program string) []string {
	statements, _ := newAlea().Parse(&source.File{Text: program})
	var cut []string
	start := 0
	for _, statement := range statements {
		if end := strings.LastIndexByte(program[:statement.Span.Start], '\n'); end >= start {
			cut, start = append(cut, program[start:end]), end+1
		}
	}
	return append(cut, program[start:])
}

// What a session needs to know of inputs.
type (
	Input    = lang.Input
	Mark     = lang.Mark
	Skimming = lang.Skimming
)

// SpellChoices lists those of an input.
func SpellChoices(choices []string) string { return lang.SpellChoices(choices) }
