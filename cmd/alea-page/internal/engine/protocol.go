package engine

import (
	"encoding/json"

	"github.com/alea-dice/alea/dice"
)

// The types in this file are the messages between the page and its worker. web/protocol.js is their other half.

// Request is one thing that the page asks.
type Request struct {
	Op      string // a key of operations
	Text    string // the program, or the part of it before the cursor, or a topic of help, or the name of a table
	After   string // the part of the program after the cursor
	Curve   string
	Values  map[string]string // of inputs
	Format  string            // of an export
	Columns int               // of text
	Seconds float64           // after which to give up
}

// Reply is part of an answer. The last one is Done.
type Reply struct {
	Done    bool         `json:"done,omitempty"`
	Problem *Problem     `json:"problem,omitempty"`
	HTML    string       `json:"html,omitempty"`
	Text    string       `json:"text,omitempty"`
	Advice  string       `json:"advice,omitempty"` // on a statement that is slow, and goes on
	Curve   string       `json:"curve,omitempty"`
	Words   []string     `json:"words,omitempty"`
	Rolls   []Roll       `json:"rolls,omitempty"`
	Inputs  []dice.Input `json:"inputs,omitzero"`
	Rolling string       `json:"rolling,omitempty"` // the expression that the roller has chosen
	File    []byte       `json:"-"`
}

// Problem says why a request stopped.
type Problem struct {
	Late    bool   `json:"late,omitempty"` // it used up its Seconds
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	Trace   string `json:"trace,omitempty"` // the calls that led there, or the stack of a bug
	Place   *Place `json:"place,omitempty"`
}

// Place is a stretch of the program, in characters. Lines and columns count from 1.
type Place struct {
	Line   int `json:"line"`
	Column int `json:"column"`
	Length int `json:"length"`
}

// Roll is a roll as alea's JSON has it, cut to what the page can draw, and with its chance in words.
type Roll struct {
	Label  string          `json:"label"`
	Value  json.RawMessage `json:"value"`
	Terms  []Term          `json:"terms"`
	Unseen int             `json:"unseen"` // how many dice were cut
	Chance string          `json:"chance"`
}

// Term is the dice of one throw.
type Term struct {
	Source string            `json:"source"`
	Dice   []json.RawMessage `json:"dice"`
}
