package dice

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Reasons why a program stops, for use with [errors.Is]. An interrupted program
// matches its context's error instead, and a plain mistake matches nothing.
var (
	// ErrLimit means that the work was too large or too slow.
	ErrLimit = errors.New("a limit was reached")
	// ErrAssert means that an assert statement failed.
	ErrAssert = errors.New("an assert failed")
	// ErrQuit means that the program said :quit. A prompt obeys it; anywhere else it is a mistake.
	ErrQuit = errors.New("asked to quit")
	// ErrInternal means that alea has a bug. The [Error] holds a stack for the report.
	ErrInternal = errors.New("a bug in alea")
)

// Error says why a program stopped, and where. Its texts are safe to print on a terminal.
type Error struct {
	Name         string // of the script or cell; may be empty
	Line, Column int    // from 1, the column in characters; 0 if the error has no place
	Length       int    // of the place, in characters
	Message      string // what is wrong, on one line
	Hint         string // what to write instead; may be empty, or several lines
	Stack        string // where alea went wrong, if the error matches [ErrInternal]; else empty

	quote  string
	calls  []string
	reason error
}

// Error returns the whole diagnostic, on several lines: the message, the place,
// the quoted line with carets, the hint, and the calls that led there.
func (e *Error) Error() string {
	lines := []string{"error: " + e.Message}
	if e.Name != "" && e.Line > 0 {
		lines = append(lines, fmt.Sprintf("  at %s:%d:%d", e.Name, e.Line, e.Column))
	}
	if e.quote != "" {
		lines = append(lines, e.quote)
	}
	for line := range strings.Lines(e.Hint) {
		lines = append(lines, "  "+strings.TrimSuffix(line, "\n"))
	}
	return strings.Join(append(lines, e.calls...), "\n")
}

// Unwrap returns [ErrLimit], [ErrAssert], [ErrQuit], [ErrInternal], a context's error, or nil.
func (e *Error) Unwrap() error { return e.reason }

// Messages quote users' text, of which there may be megabytes.
const longestMessage = 1000

// errorFrom turns a fault of work done under ctx into the public error.
func errorFrom(ctx context.Context, f *fault.Fault) *Error {
	e := &Error{Message: source.Printable(source.Shorten(f.Message, longestMessage))}
	var hints []string
	for line := range strings.Lines(f.Hint) {
		hints = append(hints, source.Printable(source.Shorten(strings.TrimSuffix(line, "\n"), longestMessage)))
	}
	e.Hint = strings.Join(hints, "\n")
	if f.Span.File != nil {
		e.Name = source.Printable(f.Span.File.Name)
		e.Line, e.Column = f.Span.Position()
		e.Length = utf8.RuneCountInString(f.Span.Text())
		e.quote = f.Span.Quote()
	}
	switch f.Kind {
	case fault.Limit:
		e.reason = ErrLimit
	case fault.Assertion:
		e.reason = ErrAssert
	case fault.Internal:
		e.reason, e.Stack = ErrInternal, f.Stack
	case fault.Interrupted:
		// Where the work happened to be tells the user nothing.
		return &Error{Message: e.Message, Hint: e.Hint, reason: ctx.Err()}
	}
	e.calls = describeCalls(f.Span, f.Calls)
	return e
}

// describeCalls quotes the innermost calls and the outermost, which is in the statement that ran.
func describeCalls(place source.Span, calls []source.Span) []string {
	const innermost = 2
	var distinct []source.Span
	for _, call := range calls {
		if call.File != nil && call != place {
			distinct, place = append(distinct, call), call
		}
	}
	var lines []string
	for i, call := range distinct {
		switch {
		case i < innermost || i == len(distinct)-1:
			lines = append(lines, "  reached from"+placeName(call), call.Quote())
		case i == innermost:
			lines = append(lines, "  …")
		}
	}
	return lines
}

func placeName(span source.Span) string {
	if span.File.Name == "" {
		return ""
	}
	line, column := span.Position()
	return fmt.Sprintf(" %s:%d:%d", source.Printable(span.File.Name), line, column)
}
