package kernel

import (
	"encoding/json"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"github.com/alea-dice/alea/kernel/internal/wire"
)

// patience bounds every wait. It is only ever used up by a test that fails.
const patience = 2 * time.Minute

// object is the content of a request.
type object map[string]any

// message is what a kernel sends, with the fields of every type.
type message struct {
	wire.Message `json:"-"`

	Status       string
	State        string `json:"execution_state"`
	Count        int    `json:"execution_count"`
	Data         texts
	Text         string
	Ename        string
	Evalue       string
	Traceback    []string
	Expressions  map[string]message `json:"user_expressions"`
	Transient    map[string]string
	Wait         bool
	Matches      []string
	Start        int `json:"cursor_start"`
	End          int `json:"cursor_end"`
	Found        bool
	Restart      bool
	History      json.RawMessage
	CommID       string `json:"comm_id"`
	Subscription *string
}

// texts has each member of an object as its text, or else as JSON.
type texts map[string]string

func (t *texts) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	err := json.Unmarshal(data, &members)
	*t = texts{}
	for key, raw := range members {
		text := string(raw)
		_ = json.Unmarshal(raw, &text)
		(*t)[key] = text
	}
	return err
}

// link is a client's end of one socket.
type link struct {
	t     testing.TB
	conn  net.Conn
	zmq   *zmq4.Conn
	codec *wire.Codec
}

// dial retries, since a kernel in another process may not be listening yet.
func dial(t testing.TB, c connection, ch channel) net.Conn {
	t.Helper()
	network, address := c.address(c.ports()[ch])
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		conn, err := net.Dial(network, address)
		if err == nil {
			t.Cleanup(func() { conn.Close() })
			conn.SetDeadline(time.Now().Add(patience))
			return conn
		}
		if time.Since(start) > patience {
			t.Fatal(err)
		}
	}
}

func openLink(t testing.TB, c connection, ch channel, identity string) *link {
	t.Helper()
	socketType := zmq4.Dealer
	switch ch {
	case iopubChannel:
		socketType = zmq4.Sub
	case heartbeatChannel:
		socketType = zmq4.Req
	}
	conn := dial(t, c, ch)
	zmq, err := zmq4.Open(conn, null.Security(), socketType, zmq4.SocketIdentity(identity), false, nil)
	check(t, err)
	codec, err := wire.NewCodec(c.SignatureScheme, c.Key)
	check(t, err)
	return &link{t, conn, zmq, codec}
}

func subscribe(t testing.TB, c connection) *link {
	t.Helper()
	l := openLink(t, c, iopubChannel, "")
	l.sendFrames([][]byte{{1}})
	if m := l.receive(); m.Type != "iopub_welcome" || m.Subscription == nil || *m.Subscription != "" {
		t.Fatalf("the first message is %s %s", m.Type, m.Content)
	}
	return l
}

func (l *link) encode(msgType string, content any) [][]byte {
	frames, err := l.codec.Encode(nil, msgType, nil, content)
	check(l.t, err)
	return frames
}

func (l *link) sendFrames(frames [][]byte) {
	l.t.Helper()
	l.conn.SetDeadline(time.Now().Add(patience))
	check(l.t, l.zmq.SendMsg(zmq4.NewMsgFrom(frames...)))
}

// send returns the request's header, which its answers have as their parent.
func (l *link) send(msgType string, content any) (header string) {
	l.t.Helper()
	frames := l.encode(msgType, content)
	l.sendFrames(frames)
	return string(frames[2])
}

func (l *link) receive() message {
	l.t.Helper()
	l.conn.SetDeadline(time.Now().Add(patience))
	received, err := l.zmq.RecvMsg()
	check(l.t, err)
	var m message
	m.Message, err = l.codec.Decode(received.Frames)
	check(l.t, err)
	check(l.t, json.Unmarshal(m.Content, &m))
	return m
}

// reply insists that the next message answers the given request.
func (l *link) reply(header string) message {
	l.t.Helper()
	m := l.receive()
	if string(m.Parent) != header {
		l.t.Fatalf("got %s %.200s for %s, want the reply to %s", m.Type, m.Content, m.Parent, header)
	}
	return m
}

func (l *link) ask(msgType string, content any) message {
	l.t.Helper()
	return l.reply(l.send(msgType, content))
}

// next skips what is published for other requests.
func (l *link) next(header string) message {
	l.t.Helper()
	for {
		if m := l.receive(); string(m.Parent) == header {
			return m
		}
	}
}

func (l *link) awaitBusy(header string) {
	l.t.Helper()
	if m := l.next(header); m.State != "busy" {
		l.t.Fatalf("got %s %s, want busy", m.Type, m.Content)
	}
}

func (l *link) untilIdle(header string) (published []message) {
	l.t.Helper()
	for m := l.next(header); m.State != "idle"; m = l.next(header) {
		published = append(published, m)
	}
	return published
}

// published returns what comes between a request's busy and idle.
func (l *link) published(header string) []message {
	l.t.Helper()
	l.awaitBusy(header)
	return l.untilIdle(header)
}

// client is a front end.
type client struct {
	t                     testing.TB
	shell, control, iopub *link
}

func connect(t testing.TB, c connection) *client {
	t.Helper()
	return &client{t, openLink(t, c, shellChannel, ""), openLink(t, c, controlChannel, ""), subscribe(t, c)}
}

func (c *client) call(msgType string, content any) (reply message, published []message) {
	c.t.Helper()
	header := c.shell.send(msgType, content)
	published = c.iopub.published(header)
	return c.shell.reply(header), published
}

// execute returns a cell's outputs as they stand when it is over.
func (c *client) execute(code string) (reply message, outputs []message) {
	c.t.Helper()
	reply, published := c.call("execute_request", object{"code": code})
	return reply, lasting(published)
}

// result runs a cell that must succeed with one output.
func (c *client) result(code string) map[string]string {
	c.t.Helper()
	reply, outputs := c.execute(code)
	if reply.Status != "ok" {
		c.t.Fatalf("%s: %s", code, reply.Content)
	}
	expectTypes(c.t, outputs, "execute_result")
	return outputs[0].Data
}

// lasting leaves out the echo of the code, and progress on a machine slow enough to show it.
func lasting(published []message) (outputs []message) {
	for _, m := range published {
		outputs = append(outputs, m)
		if m.Type == "execute_input" || m.Type == "clear_output" {
			outputs = nil
		}
	}
	return outputs
}

func expectTypes(t testing.TB, messages []message, want ...string) {
	t.Helper()
	var got []string
	for _, m := range messages {
		got = append(got, m.Type)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got messages %v, want %v", got, want)
	}
}
