package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// How many characters of a long line are quoted around, and of, the place itself.
const (
	contextLength = 60
	markedLength  = 60
)

// Quote returns two lines: the one on which s starts, and carets under s.
func (s Span) Quote() string {
	rest := s.File.Text[s.Start:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	cut := min(s.End-s.Start, len(rest))
	before := Printable(shortenLeft(s.lineBefore(), contextLength))
	marked := Printable(Shorten(rest[:cut], markedLength))
	after := Printable(Shorten(rest[cut:], contextLength))

	line, _ := s.Position()
	number := strconv.Itoa(line)
	return fmt.Sprintf("  %s | %s\n  %s | %s%s", number, before+marked+after,
		strings.Repeat(" ", len(number)), strings.Repeat(" ", uniseg.StringWidth(before)),
		strings.Repeat("^", max(1, uniseg.StringWidth(marked))))
}

// Shorten returns the first n characters of text, and an ellipsis if there were more.
func Shorten(text string, n int) string {
	for at := range text {
		if n--; n < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

func shortenLeft(text string, n int) string {
	at := len(text)
	for ; at > 0 && n > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	if at == 0 {
		return text
	}
	return "…" + text[at:]
}

// Printable returns text on one line, with nothing that a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}
