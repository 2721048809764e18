// Package languages tells which language some text is in, and gives a session its statements.
package languages

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Language is all that a session knows of a way to write programs. It keeps its own definitions.
type Language interface {
	// Parse returns the statements before the first fault, and that fault, whose
	// kind is Incomplete if more text could put it right. It changes nothing.
	Parse(file *source.File) ([]Statement, *fault.Fault)
	// Complete returns the unfinished word at the end of some text, and the words that may stand there.
	Complete(before string) (typed string, words []string)
	// Definitions returns the user's names, in the order in which they were made.
	Definitions() []Definition
	// Forget drops every definition.
	Forget()
}

// Statement is either a command, which the session obeys, or work for the language that parsed it.
type Statement struct {
	Span    source.Span
	Command *CommandLine
	Run     Action
	IsInput bool
	// Estimate, unless nil, plays the statement for a moment. It returns what that shows, or nil, and how to ask for it.
	Estimate func(*budget.Budget) (shown *report.Report, spelling string)
}

// Action calls emit with each thing to show. If it fails, the definitions stay as they were.
type Action func(b *budget.Budget, emit func(*report.Report)) *fault.Fault

// CommandLine is a command as it was written, such as :set rows 20.
type CommandLine struct {
	Name, Argument string
	Span           source.Span
}

// Definition is a name and the statement that gave it its meaning.
type Definition struct{ name, Source string }
