package anydice

import (
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Program is statements that run as one, or else a command of alea's that stands between two such.
// It may be run by one interpreter only, which writes its slots into the names.
type Program struct {
	Span    source.Span
	Command *Command

	body      block
	variables map[string]*name
	phrases   map[string]*name
}

// Command is a line such as :set rows 20.
type Command struct{ Name, Argument string }

// name is a variable, or the phrase of a function with ? for each parameter: "highest ? of ?".
type name struct {
	text string
	slot int
}

type expression interface {
	evaluate(m *machine) datum
}

type (
	literal struct{ datum datum }

	variable struct {
		span source.Span
		name *name
	}

	prefixed struct {
		span     source.Span
		operator operator
		operand  expression
	}

	// chain is operators of one precedence, which apply from left to right.
	chain struct {
		first expression
		links []link
	}

	link struct {
		span     source.Span // from the start of the chain
		operator operator
		relation value.Relation // of a comparison
		operand  expression
	}

	// braces is a sequence as written.
	braces struct{ parts []part }

	// part is first..last:times, of which only first must be there.
	part struct {
		span               source.Span
		first, last, times expression
	}

	call struct {
		span      source.Span
		phrase    *name
		arguments []expression
	}
)

type operator uint8

const (
	roll operator = iota
	position
	power
	times
	divide
	plus
	minus
	compare
	and
	or
	not
	length
)

type statement interface {
	// execute reports whether the function that it is in has its result.
	execute(m *machine) (done bool)
}

type block []statement

type (
	assignment struct {
		span  source.Span
		name  *name
		value expression
	}

	// conditional runs the first branch that holds. An else is a branch without a condition.
	conditional struct{ branches []branch }

	branch struct {
		span      source.Span // of the condition
		condition expression
		body      block
	}

	loop struct {
		span source.Span // of its first line
		name *name
		over expression
		body block
	}

	result struct{ value expression }

	output struct {
		span  source.Span // of the value
		value expression
		label []labelPart // nil without named
	}

	// labelPart is text, and then a variable unless the label ends.
	labelPart struct {
		text     string
		variable *variable
	}

	setting struct {
		span, key source.Span
		text      string // or else
		value     expression
	}
)

// function is a definition, and the statement that makes it.
type function struct {
	span       source.Span
	title      string // "[highest N of DICE]"
	phrase     *name
	parameters []parameter
	body       block
	nesting    int // how deeply its brackets go

	// locals are the variables that a call changes. The first of them are the parameters.
	locals, written []*name // written are the others
	// reads and calls are how a call can come to see its caller's variables.
	reads []*name
	calls []callSite
}

type parameter struct {
	name     *name
	kind     kind
	repeated bool // an earlier parameter has the name, and keeps it
}

// kind is what a parameter makes of its argument.
type kind byte

const (
	anyKind      kind = '?'
	numberKind   kind = 'n'
	sequenceKind kind = 's'
	dieKind      kind = 'd'
)

// localSet has a bit for each of a function's first 64 locals. The others count as never in it.
type localSet uint64

type callSite struct {
	phrase   *name
	assigned localSet // for certain, by the time of the call
}
