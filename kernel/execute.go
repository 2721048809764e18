package kernel

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alea-dice/alea/dice"
)

// After an error, requests that keep arriving within stragglerGap of each other
// count as queued, for stragglerWait at most.
const (
	stragglerGap  = 100 * time.Millisecond
	stragglerWait = time.Second
)

type executeRequest struct {
	Code         string            `json:"code"`
	Silent       bool              `json:"silent"`
	StoreHistory bool              `json:"store_history"`
	StopOnError  bool              `json:"stop_on_error"`
	HasUser      bool              `json:"allow_stdin"` // false from a program that only converts the notebook
	Expressions  map[string]string `json:"user_expressions"`
}

type executeReply struct {
	outcome
	*failure
	Count       int                        `json:"execution_count"`
	Payload     [0]string                  `json:"payload"`
	Expressions map[string]expressionReply `json:"user_expressions"`
}

type expressionReply struct {
	outcome
	*failure
	*display
}

func (s *server) newExecuteReply(status string) executeReply {
	return executeReply{outcome: outcome{status}, Count: s.count, Expressions: map[string]expressionReply{}}
}

func (s *server) execute(ctx context.Context, r request) {
	cell := executeRequest{StoreHistory: true, StopOnError: true, HasUser: true}
	err := r.decode(&cell)
	if err == nil {
		err = s.runCell(ctx, r, cell)
	}
	if err == nil {
		reply := s.newExecuteReply(statusOK)
		for _, key := range slices.Sorted(maps.Keys(cell.Expressions)) {
			reply.Expressions[key] = s.evaluate(ctx, cell.Expressions[key])
		}
		s.reply(r, reply)
		return
	}
	if ctx.Err() != nil || errors.Is(err, dice.ErrLimit) {
		go debug.FreeOSMemory() // an idle process would keep the abandoned work's for minutes
	}
	reply := s.newExecuteReply("error")
	reply.failure = describe(err)
	if !cell.Silent {
		if cell.StopOnError {
			s.toAbort = s.awaitStragglers()
		}
		s.publish(r.Header, "error", reply.failure)
	}
	s.reply(r, reply)
}

func (s *server) runCell(ctx context.Context, r request, cell executeRequest) error {
	if cell.Silent {
		return survive(func() error { return s.session.Run(ctx, "", cell.Code, nil) })
	}
	name := ""
	if cell.StoreHistory {
		s.count++
		name = "In[" + strconv.Itoa(s.count) + "]"
	}
	s.publish(r.Header, "execute_input", struct {
		Code  string `json:"code"`
		Count int    `json:"execution_count"`
	}{cell.Code, s.count})

	area := newOutputArea(func(msgType string, content any) { s.publish(r.Header, msgType, content) })
	s.area = area
	calculator := s.session.Calculator(name, cell.Code)
	err := s.fill(ctx, area, func(emit func(*dice.Output) error) error {
		if cell.HasUser && (strings.Contains(cell.Code, "input") || strings.Contains(cell.Code, "load")) {
			return calculator.Run(ctx, nil, emit)
		}
		return s.session.Run(ctx, name, cell.Code, emit)
	})
	outputs := area.take()
	s.closePanel(cellID(r))
	if len(calculator.Inputs()) > 0 && err == nil {
		outputs = []output{s.openPanel(r, calculator, outputs)}
	}
	result := area.finish(outputs, s.count)
	if cell.StoreHistory {
		s.history.add(historyEntry{s.count, cell.Code, result.Text})
	}
	return err
}

// fill adds to an area what a notebook shows of a run: a definition needs no acknowledgement there.
func (s *server) fill(ctx context.Context, area *outputArea, run func(emit func(*dice.Output) error) error) error {
	limiter := outputLimiter{area: area}
	err := survive(func() error {
		return run(func(o *dice.Output) error {
			if o.Kind() == dice.Confirmation {
				return nil
			}
			return limiter.add(ctx, o)
		})
	})
	return cmp.Or(err, survive(func() error { return limiter.flush(ctx) }))
}

// evaluate answers one of a request's user_expressions.
func (s *server) evaluate(ctx context.Context, expression string) expressionReply {
	var shown *display
	// It stands within a sentence, as in Quarto, and so is plain text.
	err := survive(func() error {
		return s.session.Run(ctx, "", expression, func(o *dice.Output) error {
			text, err := renderText(ctx, o)
			if o.Kind() != dice.Confirmation {
				shown = &display{Data: bundle{Text: text}}
			}
			return err
		})
	})
	if err == nil && shown == nil {
		err = errors.New("this shows nothing; write an expression, such as 2d6")
	}
	if err != nil {
		return expressionReply{outcome: outcome{"error"}, failure: describe(err)}
	}
	return expressionReply{outcome: outcome{statusOK}, display: shown}
}

// awaitStragglers returns the number of requests queued behind a failed cell.
// A cell fails faster than "Run All" sends the next, so it waits for a lull. The
// error is announced afterwards, so that nothing sent in answer to it is counted.
func (s *server) awaitStragglers() int {
	deadline := time.Now().Add(stragglerWait)
	for {
		queued := len(s.shell.inbox)
		time.Sleep(stragglerGap)
		if now := len(s.shell.inbox); now == queued || time.Now().After(deadline) {
			return now
		}
	}
}

// abort gives no count, with which JupyterLab would number the cell as if it had run.
func (s *server) abort(_ context.Context, r request) error {
	s.reply(r, outcome{"aborted"})
	return nil
}
