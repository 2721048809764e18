// Package source keeps program text, so that an error can quote it long after
// the cell or script that held it has run.
package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// File is one script, cell or line of input.
type File struct {
	Name string // empty for text typed at a prompt
	Text string
	// Generated says that nobody wrote the text, so that its tables of faces are not worth quoting.
	Generated bool
}

// Span is the bytes [Start, End) of a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Text returns the spanned text as written.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.File, s.Start, last.End} }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Position returns the line and the column, in characters, at which s starts. Both count from 1.
func (s Span) Position() (line, column int) {
	before := s.File.Text[:s.Start]
	line = 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return line, 1 + utf8.RuneCountInString(s.lineBefore())
}

func (s Span) lineBefore() string {
	before := s.File.Text[:s.Start]
	return strings.TrimPrefix(before[strings.LastIndexAny(before, "\r\n")+1:], "\ufeff")
}

// Thousands spells a count with its digits in groups: 100,000.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}
