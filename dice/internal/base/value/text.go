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
	Row          int    // as a spreadsheet numbers it
	WhyText      string // which cell made the column text, if most are not
}

func (c Cell) String() string { return fmt.Sprintf("%s in row %d of %s", c.Column, c.Row, c.File) }

// The n of text that is no rank is 0, or one of these.
const (
	blank   = -1 // a cell that holds nothing
	program = -2 // the source of something that is not one value
)

// Text returns a text outcome.
func Text(s string) Value {
	return Value{box: &box{kind: TextKind, text: &text{written: s, sortKey: strings.ToLower(norm.NFD.String(s))}}}
}

// TextCell returns text from a file. It differs from other text only in that comparing it with a number is an error.
func TextCell(s string, cell Cell) Value {
	v := Text(s)
	v.box.text.cell = &cell
	return v
}

// BlankCell returns a cell that is empty or a dash. A record may hold it, but NeedFilled refuses it.
func BlankCell(s string, cell Cell) Value { return Value{blank, TextCell(s, cell).box} }

// Source returns program text that stands in a table for what is not one value, such as a field that rolls.
func Source(s string) Value { return Value{program, Text(s).box} }

// IsSource reports whether v came from Source, and is to be shown without quotes.
func (v Value) IsSource() bool { return v.Kind() == TextKind && v.n == program }

// Text returns the characters of a text outcome.
func (v Value) Text() string { return v.box.text.written }

func (v Value) isTextCell() bool { return v.Kind() == TextKind && v.box.text.cell != nil }

// IsBlank reports whether v is a BlankCell.
func (v Value) IsBlank() bool { return v.Kind() == TextKind && v.n == blank }

// NeedFilled refuses a BlankCell.
func NeedFilled(v Value) {
	if !v.IsBlank() {
		return
	}
	state := "empty"
	if v.Text() != "" {
		state = "only a dash, which counts as empty"
	}
	panic(fault.Mistakef("%s is %s", v.box.text.cell, state).
		Hintf("fill the cell in, with 0 if that is what it means, or leave the row out with filter"))
}

// refuseTextCell stops the use as a number of text from a file, which is most likely a slip in that file.
func refuseTextCell(v Value) {
	if !v.isTextCell() {
		return
	}
	NeedFilled(v)
	panic(fault.Mistakef("%s is the text %s, not a number", v.box.text.cell, v.Brief()).
		Hintf("%s", cmp.Or(v.box.text.cell.WhyText, "a column holds numbers only if all its cells are numbers or dice, such as 5, 12% or 2d6+3")))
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
