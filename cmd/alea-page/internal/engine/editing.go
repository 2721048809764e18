package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice"
)

// lastSession knows the names of the last run, if there was one.
func (e *Engine) lastSession() (*dice.Session, error) {
	if e.session != nil {
		return e.session, nil
	}
	return e.newSession(nil, nil)
}

// complete sends the unfinished word before the cursor, and the words that could replace it.
func (e *Engine) complete(_ context.Context, request Request, send func(Reply)) error {
	session, err := e.lastSession()
	if err != nil {
		return err
	}
	start, words := session.Complete(request.Text+request.After, len(request.Text))
	send(Reply{Text: request.Text[start:], Words: words})
	return nil
}

// inspect sends help on what is at the cursor.
func (e *Engine) inspect(_ context.Context, request Request, send func(Reply)) error {
	session, err := e.lastSession()
	if err != nil {
		return err
	}
	send(Reply{Text: session.Inspect(request.Text+request.After, len(request.Text))})
	return nil
}

// help sends what :help says of a topic.
func (e *Engine) help(ctx context.Context, request Request, send func(Reply)) error {
	session, err := e.newSession(nil, nil)
	if err != nil {
		return err
	}
	s := screen{columns: request.Columns, send: send}
	topic := strings.Join(strings.Fields(request.Text), " ")
	return session.Run(ctx, "", ":help "+topic, func(o *dice.Output) error { return s.show(ctx, o) })
}

// introduce sends a program that shows a table, and asks a question of it if one suits.
func (e *Engine) introduce(ctx context.Context, request Request, send func(Reply)) error {
	session, err := e.newSession(nil, nil)
	if err != nil {
		return err
	}
	program := `rows = read("` + request.Text + "\")\n"
	runs := func(text string) bool { return session.Run(ctx, "", text, nil) == nil }
	var ofDice, ofNumbers []string
	if runs(program + "first = rows[0]") {
		_, fields := session.Complete("first.", len("first."))
		for _, field := range fields {
			question := "mean(r." + field + ") for r in rows[0..19]"
			if runs("assert variance(first." + field + ") > 0") {
				ofDice = append(ofDice, question, question+" if r."+field+` != ""`)
			} else {
				ofNumbers = append(ofNumbers, question)
			}
		}
	}
	const opening = "contains(deal([c.name for c in rows if c.section == rows[0].section for i in 1..c.count], 7), rows[0].name)\n  as \"{rows[0].name} among seven cards\""
	questions := slices.Concat([]string{opening}, ofDice, ofNumbers, []string{"d(rows) + 0"})
	if at := slices.IndexFunc(questions, runs); at >= 0 {
		send(Reply{Text: program + "rows\n" + strings.TrimSuffix(questions[at], " + 0")})
	} else {
		send(Reply{Text: program + "rows"})
	}
	return nil
}
