// Package fault carries the reason why a statement stopped.
//
// Any inner loop can be interrupted or meet a limit, so below the public API a
// fault unwinds by panic, as in encoding/json, and Catch turns it back into a value.
package fault

import (
	"fmt"
	"runtime/debug"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Kind says whose fault it is, which decides the exit status.
type Kind uint8

const (
	Mistake     Kind = iota // the program is wrong
	Incomplete              // the text stops early, and more of it could be right
	Assertion               // an assert failed
	Limit                   // the work is too large
	Interrupted             // the context ended
	Detour                  // a shortcut does not apply; whoever took it catches this, and no user sees it
	Internal                // alea has a bug
)

// Fault is an error for the user. Message and Hint may quote users' text unescaped.
type Fault struct {
	Kind    Kind
	Message string        // what is wrong
	Hint    string        // what to write, on one line or several; may be empty
	Span    source.Span   // where; the engine leaves it for the evaluator to fill
	Calls   []source.Span // the calls and names that led there, innermost first
	// IsGeneral is set on a limit that any work can meet, until someone has looked for the work responsible.
	IsGeneral bool
	Stack     string // where alea went wrong, if the kind is Internal
}

func (f *Fault) Error() string { return f.Message }

// New returns a fault without a place or a hint.
func New(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Mistakef returns a fault of the kind Mistake.
func Mistakef(format string, args ...any) *Fault { return New(Mistake, format, args...) }

// Hintf sets what to write instead.
func (f *Fault) Hintf(format string, args ...any) *Fault {
	f.Hint = fmt.Sprintf(format, args...)
	return f
}

// At sets the place.
func (f *Fault) At(span source.Span) *Fault {
	f.Span = span
	return f
}

// Bug is a panic that is no fault, with the stack on which it happened.
type Bug struct {
	Value any
	Stack []byte
}

func (b *Bug) Error() string { return fmt.Sprintf("%v\n%s", b.Value, b.Stack) }

// Catch runs work and returns the fault that stopped it, or nil. Any other panic goes on as a *Bug.
func Catch(work func()) *Fault {
	stopped, bug := recovered(work)
	if bug != nil {
		// Not from the deferred call: there the stack is still whole, and passing through n catches would take time n².
		panic(bug)
	}
	return stopped
}

// OnNewStack runs work on a goroutine of its own, waits for it, and passes on its panic.
func OnNewStack(work func()) {
	var stopped *Fault
	var bug *Bug
	done := make(chan struct{})
	go func() {
		stopped, bug = recovered(work)
		close(done)
	}()
	<-done
	if bug != nil {
		panic(bug)
	}
	if stopped != nil {
		panic(stopped)
	}
}

func recovered(work func()) (stopped *Fault, bug *Bug) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *Fault:
			stopped = thrown
		case *Bug:
			bug = thrown
		default:
			bug = &Bug{thrown, debug.Stack()}
		}
	}()
	work()
	return nil, nil
}

// Guard returns the fault that stopped work. Any other panic is a bug, and becomes a fault too, since it must not cost the user the session.
func Guard(work func()) (f *Fault) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *Fault:
			f = thrown
		case *Bug:
			f = thrown.fault()
		default:
			f = (&Bug{thrown, debug.Stack()}).fault()
		}
	}()
	work()
	return nil
}

func (b *Bug) fault() *Fault {
	f := New(Internal, "internal error: %v", b.Value)
	f.Stack = string(b.Stack)
	return f.Hintf("this is a bug in alea, not in your program: please report it with the program")
}
