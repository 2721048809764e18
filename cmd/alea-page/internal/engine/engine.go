// Package engine is what the page asks of alea, apart from any browser.
package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"
	"time"

	"github.com/alea-dice/alea/dice"
)

// No program can raise these limits.
const (
	// Memory is in bytes. A phone closes a tab that takes much more.
	Memory = 256 << 20
	// longest is the time for a whole request, and not for each statement.
	longest = time.Minute
)

// programName is what errors call the text in the editor.
const programName = "program"

// Engine keeps the last run, so that it can be redrawn, exported and completed in. The zero value is ready.
type Engine struct {
	files    fstest.MapFS
	session  *dice.Session
	last     *calculation
	outputs  []*dice.Output
	roller   *roller
	advise   func(string) // of the request that is being served
	progress func()
}

// SetFiles replaces the files that programs may read.
func (e *Engine) SetFiles(files map[string][]byte) {
	e.files, e.roller, e.last = fstest.MapFS{}, nil, nil
	for name, content := range files {
		e.files[name] = &fstest.MapFile{Data: content}
	}
}

var operations = map[string]func(*Engine, context.Context, Request, func(Reply)) error{
	"run":       (*Engine).run,
	"adjust":    (*Engine).adjust,
	"introduce": (*Engine).introduce,
	"redraw":    (*Engine).redraw,
	"export":    (*Engine).export,
	"roll":      (*Engine).roll,
	"chances":   (*Engine).chances,
	"complete":  (*Engine).complete,
	"inspect":   (*Engine).inspect,
	"help":      (*Engine).help,
}

// Serve answers a request, in as many replies as it takes.
func (e *Engine) Serve(request Request, send func(Reply)) {
	allowed := longest
	if request.Seconds > 0 && request.Seconds < longest.Seconds() {
		allowed = time.Duration(request.Seconds * float64(time.Second))
	}
	ctx, cancel := context.WithTimeout(context.Background(), allowed)
	defer cancel()

	hint := beyondThePage
	e.progress = func() {}
	e.advise = func(advice string) {
		hint = advice + "\nfailing that, " + beyondThePage
		if request.Op == "run" || request.Op == "adjust" {
			send(Reply{Advice: advice})
		}
	}
	err := fmt.Errorf("there is no operation called %q", request.Op)
	if operation, ok := operations[request.Op]; ok {
		err = operation(e, ctx, request, send)
	}
	send(Reply{Done: true, Problem: problemOf(err, allowed, hint)})
}

func (e *Engine) newSession(settings, inputs map[string]string) (*dice.Session, error) {
	return dice.New(dice.Options{
		Files:    e.files,
		Settings: settings,
		Inputs:   inputs,
		Progress: func(time.Duration) { e.progress() },
		Ceilings: map[string]string{"timeout": longest.String(), "memory": fmt.Sprint(Memory>>20, "MiB")},
		Slow:     func(advice string) { e.advise(advice) },
	})
}

func problemOf(err error, allowed time.Duration, lateHint string) *Problem {
	stop, ok := errors.AsType[*dice.Error](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return &Problem{Late: true, Message: fmt.Sprintf("this took longer than the page's limit of %v s", allowed.Seconds()), Hint: lateHint}
	case !ok:
		return &Problem{Message: err.Error()}
	}
	p := &Problem{Message: stop.Message, Hint: stop.Hint, Trace: stop.Stack}
	if p.Hint == "" && strings.HasPrefix(p.Message, "there is no file called") {
		p.Hint = "a link holds no tables: drop that file on the page, or press Add table under the program"
	}
	if stop.Name == programName && stop.Line > 0 {
		p.Place = &Place{stop.Line, stop.Column, stop.Length}
	}
	if _, calls, ok := strings.Cut(stop.Error(), "\n  reached from"); ok {
		p.Trace = "  reached from" + calls
	}
	return p
}

const beyondThePage = "use fewer or smaller dice, or run it with the alea command, which is faster and has higher limits"
