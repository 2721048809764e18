// Package wire turns Jupyter messages into signed ZeroMQ frames and back. It opens no connections.
package wire

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
)

// ProtocolVersion is the version of the Jupyter messaging protocol spoken here.
const ProtocolVersion = "5.5"

// A message is: routing frames, the delimiter, then these frames, then any buffers.
const (
	signatureFrame = iota
	headerFrame
	parentFrame
	metadataFrame
	contentFrame
	frameCount
)

const delimiter = "<IDS|MSG>"

// The reasons for which frames are not accepted as a message.
var (
	ErrMalformed = errors.New("not a Jupyter message")
	ErrSignature = errors.New("wrong signature")
	ErrReplayed  = errors.New("replayed signature")
)

// Message is a message whose signature has been checked.
type Message struct {
	Route [][]byte // the frames before the delimiter: identities, or a topic
	Type  string
	// Header is kept as it was sent, since answers must quote fields unknown to us.
	Header   json.RawMessage
	Parent   json.RawMessage
	Metadata json.RawMessage
	Content  json.RawMessage // not yet known to be valid
	// Oversized means that the content was too large to keep.
	Oversized bool
}

// Versioned is content whose message names, in its metadata, the version of the protocol that it follows.
type Versioned interface{ Version() string }

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// Codec encodes and decodes the messages of one session. It is safe for concurrent use.
type Codec struct {
	signer  *signer
	session string
	sent    atomic.Uint64
}

// NewCodec takes the key and scheme of a connection file. With an empty key nothing is signed.
func NewCodec(scheme, key string) (*Codec, error) {
	signer, err := newSigner(scheme, key)
	if err != nil {
		return nil, err
	}
	return &Codec{signer: signer, session: rand.Text()}, nil
}

// Encode returns the frames of a new message. Parent is the header of the request that caused it, or nil.
func (c *Codec) Encode(route [][]byte, msgType string, parent json.RawMessage, content any) ([][]byte, error) {
	head, err := marshal(header{
		ID:       c.session + "_" + strconv.FormatUint(c.sent.Add(1), 10),
		Type:     msgType,
		Session:  c.session,
		Username: "alea",
		Date:     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		Version:  ProtocolVersion,
	})
	if err != nil {
		return nil, err
	}
	body, err := marshal(content)
	if err != nil {
		return nil, err
	}
	// Clients fail on null where they expect an object.
	metadata := []byte("{}")
	if versioned, ok := content.(Versioned); ok {
		metadata = fmt.Appendf(nil, `{"version":%q}`, versioned.Version())
	}
	if parent == nil {
		parent = []byte("{}")
	}
	signature := c.signer.sign(head, parent, metadata, body)
	return slices.Concat(route, [][]byte{[]byte(delimiter), signature, head, parent, metadata, body}), nil
}

// Decode checks frames and returns their message. It accepts each signature once.
func (c *Codec) Decode(frames [][]byte) (Message, error) {
	route, parts := split(frames)
	if len(parts) < frameCount {
		return Message{}, fmt.Errorf("%w: frames are missing", ErrMalformed)
	}
	message, err := c.open(route, parts, bytes.NewReader(parts[contentFrame]))
	if err != nil {
		return Message{}, err
	}
	message.Content = parts[contentFrame]
	return message, nil
}

// DecodeOversized checks a message whose content frame is too large to hold,
// given the frames before it, so that a genuine sender can be told of the limit.
func (c *Codec) DecodeOversized(before [][]byte, content io.Reader) (Message, error) {
	route, parts := split(before)
	if len(parts) != contentFrame {
		return Message{}, fmt.Errorf("%w: it is over the size limit", ErrMalformed)
	}
	message, err := c.open(route, parts, content)
	if err != nil {
		return Message{}, err
	}
	message.Oversized = true
	return message, nil
}

// open parses nothing until the signature has vouched for it.
func (c *Codec) open(route, parts [][]byte, content io.Reader) (Message, error) {
	if err := c.signer.verify(parts[signatureFrame], parts[headerFrame:contentFrame], content); err != nil {
		return Message{}, err
	}
	var head struct {
		Type string `json:"msg_type"`
	}
	if err := json.Unmarshal(parts[headerFrame], &head); err != nil || head.Type == "" {
		return Message{}, fmt.Errorf("%w: its header gives no msg_type", ErrMalformed)
	}
	return Message{Route: route, Type: head.Type, Header: parts[headerFrame], Parent: parts[parentFrame], Metadata: parts[metadataFrame]}, nil
}

func split(frames [][]byte) (route, parts [][]byte) {
	for i, frame := range frames {
		if string(frame) == delimiter {
			return frames[:i], frames[i+1:]
		}
	}
	return frames, nil
}

func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // escaping would nearly double the size of a table
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}
