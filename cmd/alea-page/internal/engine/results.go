package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice"
)

// calculation is the last program that was run.
type calculation struct {
	*dice.Calculator
	text  string
	curve string // that the user has switched to since, or ""
}

// run runs a program in a new session, and sends each thing that it shows.
func (e *Engine) run(ctx context.Context, request Request, send func(Reply)) (err error) {
	e.session, err = e.newSession(map[string]string{"curve": cmp.Or(request.Curve, "exactly")}, nil)
	if err != nil {
		return err
	}
	e.last = &calculation{Calculator: e.session.Calculator(programName, request.Text), text: request.Text}
	return e.adjust(ctx, request, send)
}

// adjust is run for the same program with other values. It keeps what they cannot affect.
func (e *Engine) adjust(ctx context.Context, request Request, send func(Reply)) error {
	if e.last == nil || e.last.text != request.Text {
		return e.run(ctx, request, send)
	}
	e.outputs = nil
	sendInputs := func() { send(Reply{Inputs: append([]dice.Input{}, e.last.Inputs()...)}) }
	e.progress = sync.OnceFunc(sendInputs)
	defer sendInputs()
	s := screen{columns: request.Columns, send: send}
	return e.last.Run(ctx, request.Values, func(o *dice.Output) (err error) {
		if o.Kind() != dice.Result && o.Kind() != dice.Message {
			return nil
		}
		if o, err = o.WithCurve(cmp.Or(e.last.curve, o.Curve())); err != nil {
			return err
		}
		e.outputs = append(e.outputs, o)
		return s.show(ctx, o)
	})
}

// redraw sends the last run's outputs again, with another curve.
func (e *Engine) redraw(ctx context.Context, request Request, send func(Reply)) error {
	for i, o := range e.outputs {
		changed, err := o.WithCurve(request.Curve)
		if err != nil {
			return err
		}
		e.outputs[i] = changed
	}
	if e.last != nil {
		e.last.curve = request.Curve
	}
	s := screen{columns: request.Columns, send: send}
	for _, o := range e.outputs {
		if err := s.show(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

// export sends the last run as the file that the command would write.
func (e *Engine) export(ctx context.Context, request Request, send func(Reply)) error {
	var file bytes.Buffer
	w, err := dice.NewWriter(&file, "alea", dice.Style{Format: dice.Format(request.Format), ToFile: true, AllLoops: true})
	if err != nil {
		return err
	}
	for _, o := range e.outputs {
		if o.Kind() != dice.Result {
			continue
		}
		if err := w.Add(ctx, o); err != nil {
			return err
		}
		if file.Len() > Memory/4 {
			return errors.New("this file is too large for the page; the alea command can write it")
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	send(Reply{File: file.Bytes()})
	return nil
}

// A browser lays out a page on the thread that serves the user, so there must not be much more than this.
const (
	mostBytes    = 4 << 20
	mostElements = 60_000 // tags of HTML, and lines of text
	tooMuch      = "The rest is too much to show here. The downloads hold it all."
)

// screen sends outputs until the page is full.
type screen struct {
	columns         int
	send            func(Reply)
	bytes, elements int
}

func (s *screen) full() bool { return s.bytes > mostBytes || s.elements > mostElements }

func (s *screen) show(ctx context.Context, o *dice.Output) (err error) {
	if s.full() {
		return nil
	}
	var reply Reply
	if o.Kind() == dice.Result {
		reply.Curve = o.Curve()
		reply.HTML, err = markup(ctx, o)
	} else {
		reply.Text, err = o.Render(ctx, dice.Style{Width: s.columns})
	}
	if err != nil || reply.HTML+reply.Text == "" {
		return err
	}
	const overhead = 20 // of a reply, as elements
	s.bytes += len(reply.HTML) + len(reply.Text)
	s.elements += overhead + strings.Count(reply.HTML, "<") + strings.Count(reply.Text, "\n")
	if s.full() {
		reply = Reply{Text: tooMuch}
	}
	s.send(reply)
	return nil
}

// markup returns a result as a report has it. Unlike a notebook's fragment, that
// holds each wide table in narrow parts too, for the page to choose between.
func markup(ctx context.Context, o *dice.Output) (string, error) {
	var report strings.Builder
	w, err := dice.NewWriter(&report, "", dice.Style{Format: dice.HTML})
	if err != nil {
		return "", err
	}
	if err := w.Add(ctx, o); err != nil {
		return "", err
	}
	err = w.Close()
	_, body, _ := strings.Cut(report.String(), "</h1>\n")
	body, _, _ = strings.Cut(body, "</body>")
	return body, err
}
