package value

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

type text struct {
	written, sortKey string
	scale            *Scale   // of a rank
	among            []*Scale // of a word that is on several
	cell             *Cell    // where in a file the text stood
}

// A Cell is a place in a table that was read from a file.
type Cell struct {
	File, Column string
	Row          int           // as a spreadsheet numbers it
	WhyText      func() string // advice if it looks like a number, or ""
	IsStray      bool          // its column is meant to be numbers, so that it has no order
	IsTwin       bool          // of a field that has the cell's number or dice
}

func (c Cell) String() string { return fmt.Sprintf("%s in row %d of %s", c.Column, c.Row, c.File) }

// program is the n of text that is the source of something that is not one value. That of other text that is no rank is 0.
const program = -1

// Text returns a text outcome.
func Text(s string) Value {
	return Value{box: &box{kind: TextKind, text: &text{written: s, sortKey: strings.ToLower(norm.NFD.String(s))}}}
}

// TextCell returns text from a file. It differs from other text only in that comparing it with a number is an error.
func TextCell(s string, cell Cell) Value {
	v := Text(s)
	if v.box.text.cell = &cell; cell.IsStray {
		v.box.traits = hasStray
	}
	return v
}

// Source returns program text that stands in a table for what is not one value, such as a field that rolls.
func Source(s string) Value { return Value{program, Text(s).box} }

// IsSource reports whether v came from Source, and is to be shown without quotes.
func (v Value) IsSource() bool { return v.Kind() == TextKind && v.n == program }

// Text returns the characters of a text outcome.
func (v Value) Text() string { return v.box.text.written }

// IsStray reports whether v is a cell of text among numbers.
func (v Value) IsStray() bool { return v.isTextCell() && v.box.text.cell.IsStray }

// IsTwin reports whether v is a cell as it was typed, beside a field that has it as a number or dice.
func (v Value) IsTwin() bool { return v.isTextCell() && v.box.text.cell.IsTwin }

func (v Value) isTextCell() bool { return v.Kind() == TextKind && v.box.text.cell != nil }

// NeedNoCell stops the use as a number of text from a file.
func NeedNoCell(v Value) {
	if !v.isTextCell() {
		return
	}
	cell, state := v.box.text.cell, "the text "+v.Brief()
	if v.Text() == "" {
		state = "empty"
	}
	leaveOut := fmt.Sprintf("put the cell right, or leave such rows out: filter(rows, r -> r.%s != %s)", cell.Column, v.Brief())
	panic(fault.Mistakef("%s is %s, not a number", cell, state).Hintf("%s", cmp.Or(cell.WhyText(), leaveOut)))
}

// orderText puts plain text first, alphabetically, and then each scale's ranks in their order.
func orderText(a, b Value) int {
	s, t := a.box.text, b.box.text
	if s.scale != nil || t.scale != nil {
		return cmp.Or(strings.Compare(s.scale.identity(), t.scale.identity()), cmp.Compare(a.n, b.n))
	}
	return cmp.Or(strings.Compare(s.sortKey, t.sortKey), strings.Compare(s.written, t.written), cmp.Compare(a.n, b.n))
}

// Provenance spells what sets some text apart from other text that is identical: its cell, or the scales that share it.
func (v Value) Provenance() (spelled string) {
	if v.Kind() != TextKind {
		return ""
	}
	for _, scale := range v.box.text.among {
		spelled += scale.key + " "
	}
	if cell := v.box.text.cell; cell != nil {
		spelled += cell.String()
	}
	return spelled
}
