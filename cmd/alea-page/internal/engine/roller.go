package engine

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"strings"

	"github.com/alea-dice/alea/dice"
)

// roller is a session that is ready to roll the last statement of a program that has dice.
type roller struct {
	request    Request
	session    *dice.Session
	expression string
}

func (e *Engine) rollerFor(ctx context.Context, request Request) (*roller, error) {
	if e.roller != nil && e.roller.request.Text == request.Text && maps.Equal(e.roller.request.Values, request.Values) {
		return e.roller, nil
	}
	e.roller = nil
	session, err := e.newSession(nil, request.Values)
	if err != nil {
		return nil, err
	}
	outline, err := session.Skim(ctx, programName, request.Text)
	if err != nil {
		return nil, err
	}
	// A seed in a stranger's link would load the dice.
	if err := session.Run(ctx, "", ":set language alea\n:set seed off", nil); err != nil {
		return nil, err
	}
	if outline.Roll == "" {
		return nil, errors.New("the program has nothing to roll; end it with a roll such as 2d6 + 3, or give a program for AnyDice an output")
	}
	e.roller = &roller{request, session, outline.Roll}
	return e.roller, nil
}

// chances sends the odds of what roll would roll.
func (e *Engine) chances(ctx context.Context, request Request, send func(Reply)) error {
	r, err := e.rollerFor(ctx, request)
	if err != nil {
		return err
	}
	send(Reply{Rolling: r.expression})
	s := screen{columns: request.Columns, send: send}
	return r.session.Run(ctx, "", r.expression, func(o *dice.Output) error { return s.show(ctx, o) })
}

// roll rolls for real.
func (e *Engine) roll(ctx context.Context, request Request, send func(Reply)) error {
	r, err := e.rollerFor(ctx, request)
	if err != nil {
		return err
	}
	return r.session.Run(ctx, "", "roll "+r.expression, func(o *dice.Output) error {
		rolls, err := rollsOf(ctx, o)
		if err == nil {
			send(Reply{Rolls: rolls})
		}
		return err
	})
}

const mostRolls, mostDice = 100, 500

// JSON has no place for the chance of a roll, which text puts at the end of its line.
var chanceInText = regexp.MustCompile(`(?m)  (chance of .*%)$`)

func rollsOf(ctx context.Context, o *dice.Output) ([]Roll, error) {
	lines, err := o.Render(ctx, dice.Style{Format: dice.JSON})
	if err != nil {
		return nil, err
	}
	count := strings.Count(lines, "\n")
	if count > mostRolls {
		return nil, errors.New("this is more than 100 rolls, which the roller has no room for; write roll before it in the program")
	}
	text, err := o.Render(ctx, dice.Style{Width: 1 << 16})
	if err != nil {
		return nil, err
	}
	chances := chanceInText.FindAllStringSubmatch(text, -1)

	var rolls []Roll
	for line := range strings.Lines(lines) {
		var roll Roll
		if err := json.Unmarshal([]byte(line), &roll); err != nil {
			return nil, err
		}
		if len(chances) == count {
			roll.Chance = chances[len(rolls)][1]
		}
		roll.cutTo(mostDice / count)
		rolls = append(rolls, roll)
	}
	return rolls, nil
}

func (r *Roll) cutTo(room int) {
	terms := []Term{}
	for _, term := range r.Terms {
		shown := min(len(term.Dice), room)
		room -= shown
		r.Unseen += len(term.Dice) - shown
		if shown > 0 {
			terms = append(terms, Term{term.Source, term.Dice[:shown]})
		}
	}
	r.Terms = terms
}
