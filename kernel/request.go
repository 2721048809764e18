package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/alea-dice/alea/kernel/internal/wire"
)

// request is a message and the socket on which to answer it.
type request struct {
	*wire.Message
	origin *router
}

// handler sends the reply to a request itself, unless it fails.
type handler func(context.Context, request) error

// outcome is the part that every reply has.
type outcome struct {
	Status string `json:"status"`
}

const statusOK = "ok"

type executionState struct {
	State string `json:"execution_state"`
}

// handle brackets a request with "busy" and "idle", for which clients wait whatever its type.
func (s *server) handle(ctx context.Context, r request, answer handler) {
	s.publish(r.Header, "status", executionState{"busy"})
	if err := survive(func() error { return answer(ctx, r) }); err != nil {
		s.reply(r, struct {
			outcome
			*failure
		}{outcome{"error"}, describe(err)})
	}
	s.publish(r.Header, "status", executionState{"idle"})
	if r.Type == "shutdown_request" {
		s.stop()
	}
}

func (s *server) answerShell(ctx context.Context, r request) error {
	switch r.Type {
	case "execute_request":
		s.execute(ctx, r)
	case "complete_request":
		return s.complete(r)
	case "inspect_request":
		return s.inspect(r)
	case "is_complete_request":
		return s.isComplete(r)
	case "history_request":
		return s.recall(r)
	case "comm_info_request":
		s.listComms(r)
	case "comm_open":
		s.refuseComm(r)
	case "comm_msg", "comm_close":
		s.receiveComm(r)
	default:
		return s.answerEither(r)
	}
	return nil
}

func (s *server) answerControl(_ context.Context, r request) error {
	if r.Type != "interrupt_request" {
		return s.answerEither(r)
	}
	s.interrupt()
	s.reply(r, outcome{statusOK})
	return nil
}

// answerEither answers what may come on shell or control, and ignores unknown types, as the protocol asks.
func (s *server) answerEither(r request) error {
	switch r.Type {
	case "kernel_info_request":
		s.reply(r, newKernelInfo(s.version))
	case "shutdown_request":
		// A restart is Jupyter's work: it starts a new process.
		var shutdown struct {
			outcome
			Restart bool `json:"restart"`
		}
		if err := r.decode(&shutdown); err != nil {
			return err
		}
		shutdown.Status = statusOK
		s.reply(r, shutdown)
		s.publish(r.Header, "shutdown_reply", shutdown)
	}
	return nil
}

func (s *server) reply(r request, content any) {
	replyType := strings.TrimSuffix(r.Type, "_request") + "_reply"
	if frames := s.encode(r.Route, replyType, r.Header, content); frames != nil {
		r.origin.Send(frames)
	}
}

// decode leaves alone the fields of content that the request does not mention.
func (r request) decode(content any) error {
	if r.Oversized {
		return errOversized
	}
	if err := json.Unmarshal(r.Content, content); err != nil {
		return fmt.Errorf("this %s does not follow the Jupyter protocol: %w", r.Type, err)
	}
	return nil
}
