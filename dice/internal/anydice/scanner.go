package anydice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

type tokenKind uint8

const (
	endToken      tokenKind = iota
	numberToken             // digits
	variableToken           // capitals and underscores
	wordToken               // small letters
	textToken               // with its quotes
	symbolToken             // an operator, or any other character
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// scanner reads one token ahead. A token ends where its kind of character does, so XdY is three.
type scanner struct {
	file           *source.File
	next, previous token
}

func isDigit(r rune) bool   { return '0' <= r && r <= '9' }
func isSmall(r rune) bool   { return 'a' <= r && r <= 'z' }
func isCapital(r rune) bool { return 'A' <= r && r <= 'Z' || r == '_' }

// isBlank includes what comes along with text copied from a web page.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// advance returns the next token, and moves past it.
func (s *scanner) advance() token {
	s.previous = s.next
	s.next = s.scan(s.next.end)
	return s.previous
}

// take moves past the next token if it is that word or symbol.
func (s *scanner) take(text string) bool {
	if s.next.text != text {
		return false
	}
	s.advance()
	return true
}

// scan returns the first token at or after an offset.
func (s *scanner) scan(start int) token {
	text := s.file.Text
	for start = s.while(start, isBlank); strings.HasPrefix(text[start:], `\`); {
		start = s.while(s.closed(start, "comment"), isBlank)
	}
	first, size := utf8.DecodeRuneInString(text[start:])
	kind, end := symbolToken, start+size
	switch {
	case size == 0:
		kind = endToken
	case isDigit(first):
		kind, end = numberToken, s.while(start, isDigit)
	case isCapital(first):
		kind, end = variableToken, s.while(start, isCapital)
	case isSmall(first):
		kind, end = wordToken, s.while(start, isSmall)
	case first == '"':
		kind, end = textToken, s.closed(start, "text")
	case strings.ContainsRune("<>!", first) && strings.HasPrefix(text[end:], "="):
		end++
	case first == '.' && strings.HasPrefix(text[s.while(end, isBlank):], "."):
		return token{symbolToken, "..", start, s.while(end, isBlank) + 1}
	}
	return token{kind, text[start:end], start, end}
}

// while returns the end of the characters at an offset that pass a test.
func (s *scanner) while(start int, test func(rune) bool) int {
	return len(s.file.Text) - len(strings.TrimLeftFunc(s.file.Text[start:], test))
}

// closed returns the end of a comment or text, which is closed by the mark that opens it.
func (s *scanner) closed(start int, what string) int {
	mark := s.file.Text[start]
	inside := strings.IndexByte(s.file.Text[start+1:], mark)
	if inside < 0 {
		panic(fault.New(fault.Incomplete, "this %s never ends", what).At(s.span(start, start+1)).
			Hintf("put a %c at each end of it", mark))
	}
	return start + inside + 2
}

func (s *scanner) span(start, end int) source.Span {
	return source.Span{File: s.file, Start: start, End: end}
}

// since returns the span from an offset to the end of the last token taken.
func (s *scanner) since(start int) source.Span { return s.span(start, s.previous.end) }

// lineEnd returns the end of the line that holds an offset.
func (s *scanner) lineEnd(at int) int {
	return s.while(at, func(r rune) bool { return r != '\n' && r != '\r' })
}

// brief returns text on one line, short enough to quote in a message.
func brief(text string) string {
	const longest = 60
	return source.Shorten(oneLine(text[:min(len(text), 40*longest)]), longest)
}

// oneLine returns code without its comments and line breaks.
func oneLine(code string) string {
	var words []string
	for i, piece := range strings.Split(code, `\`) {
		if i%2 == 0 {
			words = append(words, strings.FieldsFunc(piece, isBlank)...)
		}
	}
	return strings.Join(words, " ")
}
