package kernel

import (
	"fmt"
	"io"
	"net"

	"github.com/alea-dice/alea/kernel/internal/socket"
	"github.com/alea-dice/alea/kernel/internal/wire"
)

// maxWaiting is how many requests one channel queues before their senders have to wait.
const maxWaiting = 4096

// router is a socket that takes requests. Only those that are properly signed
// reach its inbox, so that junk neither runs nor takes a place in the queue.
type router struct {
	*socket.Router
	inbox chan *wire.Message
	moves chan struct{} // has a token once a widget has sent something

	codec   *wire.Codec
	log     *logger
	stopped <-chan struct{}
}

func (s *server) newRouter(listener net.Listener, config socket.Config) *router {
	r := &router{inbox: make(chan *wire.Message, maxWaiting), moves: make(chan struct{}, 1), codec: s.codec, log: s.log, stopped: s.life.Done()}
	r.Router = socket.NewRouter(listener, config, r)
	return r
}

func (r *router) Receive(frames [][]byte) {
	r.admit(r.codec.Decode(frames))
}

func (r *router) ReceiveOversized(before [][]byte, last io.Reader) {
	r.admit(r.codec.DecodeOversized(before, last))
}

func (r *router) admit(message wire.Message, err error) {
	if err != nil {
		r.log.report(fmt.Errorf("ignored a message: %w", err))
		return
	}
	if message.Type == "comm_msg" {
		select {
		case r.moves <- struct{}{}:
		default:
		}
	}
	select {
	case r.inbox <- &message:
	case <-r.stopped:
	}
}
