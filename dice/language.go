package dice

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// language is all that a session knows of a way to write programs. It keeps its own definitions.
type language interface {
	// parse returns the statements before the first fault, and that fault, whose
	// kind is Incomplete if more text could put it right. It changes nothing.
	parse(file *source.File) ([]statement, *fault.Fault)
	// complete returns the unfinished word at the end of some text, and the words that may stand there.
	complete(before string) (typed string, words []string)
	// definitions returns the user's names, in the order in which they were made.
	definitions() []definition
	// forget drops every definition.
	forget()
}

// statement is either a command, which the session obeys, or work for the language that parsed it.
type statement struct {
	span    source.Span
	command *commandLine
	run     action
	// estimate, unless nil, plays the statement for a moment. It returns what that shows, or nil, and how to ask for it.
	estimate func(*budget.Budget) (shown *report.Report, spelling string)
}

// action calls emit with each thing to show. If it fails, the definitions stay as they were.
type action func(b *budget.Budget, emit func(*report.Report)) *fault.Fault

// commandLine is a command as it was written, such as :set rows 20.
type commandLine struct {
	name, argument string
	span           source.Span
}

// definition is a name and the statement that gave it its meaning.
type definition struct{ name, source string }

// parse is the language's, with a bug in it turned into a fault.
func parse(l language, file *source.File) (statements []statement, f *fault.Fault) {
	if crash := guard(func() { statements, f = l.parse(file) }); crash != nil {
		return nil, crash
	}
	return statements, f
}
