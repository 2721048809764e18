package kernel

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/alea-dice/alea/dice"
	"github.com/alea-dice/alea/kernel/internal/socket"
	"github.com/alea-dice/alea/kernel/internal/wire"
)

const (
	maxMessage   = 32 << 20
	maxHeartbeat = 64 << 10
	// subscriberWait is how long requests wait for a first subscriber, who would otherwise miss their output.
	subscriberWait = 2 * time.Second
	// shutdownWait is how long a cancelled cell gets to send its reply.
	shutdownWait = 2 * time.Second
)

// interpreter is what the kernel needs of a [dice.Session].
type interpreter interface {
	Run(ctx context.Context, name, src string, emit func(*dice.Output) error) error
	Calculator(name, src string) *dice.Calculator
	Check(src string) (incomplete bool, err error)
	Complete(src string, cursor int) (start int, words []string)
	Inspect(src string, cursor int) string
}

// server is a running kernel.
type server struct {
	life    context.Context
	stop    context.CancelFunc
	version string
	log     *logger
	codec   *wire.Codec

	shell, control, stdin *router
	iopub                 *socket.Publisher
	heartbeat             *socket.Echo

	// These belong to the shell goroutine.
	session interpreter
	area    *outputArea // of the latest cell, if any
	count   int         // of cells run
	history history
	models  map[string]*model
	panels  map[string]*panel // by the id of their cell, where clients give one
	moved   []*panel          // whose results are for other values
	toAbort int               // how many of the waiting requests were queued behind a failed cell

	mu            sync.Mutex
	cancelRequest context.CancelFunc // of the latest shell request; harmless once that is over
}

// newServer takes over the listeners, even if it fails.
func newServer(ctx context.Context, c connection, all listeners, session interpreter, options Options) (*server, error) {
	codec, err := wire.NewCodec(c.SignatureScheme, c.Key)
	if err != nil {
		all.close()
		return nil, err
	}
	s := &server{
		version: options.Version, log: &logger{out: options.Log}, codec: codec,
		session: session, cancelRequest: func() {}, models: map[string]*model{}, panels: map[string]*panel{},
	}
	s.life, s.stop = context.WithCancel(ctx)
	config := socket.Config{
		MaxMessage: maxMessage,
		MaxQueued:  32 << 20,
		MaxPeers:   128,
		Handshake:  10 * time.Second,
		Flush:      time.Second,
		Report:     s.log.report,
	}
	s.shell = s.newRouter(all[shellChannel], config)
	s.control = s.newRouter(all[controlChannel], config)
	s.stdin = s.newRouter(all[stdinChannel], config)
	s.iopub = socket.NewPublisher(all[iopubChannel], config, s.welcome)
	config.MaxMessage = maxHeartbeat
	s.heartbeat = socket.NewEcho(all[heartbeatChannel], config)
	return s, nil
}

// run answers control requests itself, so that they never wait for a cell.
func (s *server) run(interrupts <-chan os.Signal) {
	shellDone := make(chan struct{})
	go func() {
		defer close(shellDone)
		s.serveShell()
	}()
	for s.life.Err() == nil {
		select {
		case message := <-s.control.inbox:
			s.handle(s.life, request{message, s.control}, s.answerControl)
		case <-s.stdin.inbox: // alea never asks for input
		case <-interrupts:
			s.interrupt()
		case <-s.life.Done():
		}
	}
	select {
	case <-shellDone:
	case <-time.After(shutdownWait):
	}
	var closing sync.WaitGroup
	for _, closeSocket := range []func(){s.shell.Close, s.control.Close, s.stdin.Close, s.iopub.Close, s.heartbeat.Close} {
		closing.Go(closeSocket)
	}
	closing.Wait()
}

func (s *server) serveShell() {
	select {
	case <-s.iopub.Subscribed():
	case <-time.After(subscriberWait):
	case <-s.life.Done():
	}
	s.publish(nil, "status", executionState{"starting"})
	for s.life.Err() == nil {
		if len(s.moved) > 0 && len(s.shell.inbox) == 0 {
			s.redraw()
			continue
		}
		select {
		case message := <-s.shell.inbox:
			for message.Type == "execute_request" && len(s.moved) > 0 && s.life.Err() == nil { // the cell must see the new values
				s.redraw()
			}
			s.handleShell(request{message, s.shell})
		case <-s.life.Done():
		}
	}
}

// beginRequest returns the context that an interrupt ends. It comes before "busy", on seeing which a client may interrupt.
func (s *server) beginRequest() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(s.life)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancelRequest = cancel
	return ctx, cancel
}

func (s *server) handleShell(r request) {
	ctx, cancel := s.beginRequest()
	defer cancel()

	answer := s.answerShell
	if s.toAbort > 0 {
		s.toAbort--
		if r.Type == "execute_request" {
			answer = s.abort
		}
	}
	s.handle(ctx, r, answer)
}

func (s *server) interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancelRequest()
}

// publish sends a message to every subscriber.
func (s *server) publish(parent json.RawMessage, msgType string, content any) {
	if frames := s.encode([][]byte{[]byte(msgType)}, msgType, parent, content); frames != nil {
		s.iopub.Send(frames)
	}
}

func (s *server) welcome(topic string) [][]byte {
	return s.encode([][]byte{[]byte(topic)}, "iopub_welcome", nil, struct {
		Subscription string `json:"subscription"`
	}{topic})
}

func (s *server) encode(route [][]byte, msgType string, parent json.RawMessage, content any) [][]byte {
	frames, err := s.codec.Encode(route, msgType, parent, content)
	if err != nil {
		s.log.report(err)
	}
	return frames
}
