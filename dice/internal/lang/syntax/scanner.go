package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// scanner reads characters for the parser. There is no separate stream of tokens,
// because where a word ends depends on what is expected: 4d6droplowest is one run of letters.
type scanner struct {
	file *source.File
	text string // the file's text, or as much of it as a label's braces allow
	pos  int    // just past what has been read
	open int    // how many brackets, ifs and lets are unfinished; within them lines do not end

	// These two keep scanning linear where the same stretch is asked about many times.
	gap      gap
	unclosed int // the end of the last line on which a quote was left open
}

// gap is an answer of next, which every level of precedence and of nesting asks for.
type gap struct {
	from, to, limit int
	open, newLine   bool
}

// Keywords returns the words that cannot be names.
func Keywords() []string { return slices.Clone(keywords) }

// SoftKeywords returns the words that are special in some places, and free as names.
func SoftKeywords() []string { return []string{"roll", "titled", "with", "input"} }

var keywords = []string{"def", "let", "in", "given", "if", "then", "else", "and", "or", "not", "true", "false", "for", "vs", "as", "assert"}

func isKeyword(word string) bool { return slices.Contains(keywords, word) }

func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isLineEnd(r rune) bool   { return r == '\n' || r == '\r' }
func isWordStart(r rune) bool { return r == '_' || unicode.IsLetter(r) }
func isWordPart(r rune) bool {
	return isWordStart(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

func isBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || r == '\t' || r == '\v' || r == '\f'
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}

// runeAt returns the character at an offset, or 0 at the end.
func (s *scanner) runeAt(at int) rune {
	if at >= len(s.text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(s.text[at:])
	return r
}

// while returns the offset at which a run of characters ends.
func (s *scanner) while(at int, matches func(rune) bool) int {
	for i, r := range s.text[at:] {
		if !matches(r) {
			return at + i
		}
	}
	return len(s.text)
}

func (s *scanner) lineEnd(at int) int { return s.while(at, func(r rune) bool { return !isLineEnd(r) }) }

// onLine returns the offset of whatever comes next on the same line, or of the line's end.
func (s *scanner) onLine(at int) int {
	// Editors show U+2028 and U+2029 as line breaks, so a comment must not hide what follows one.
	inComment := func(r rune) bool { return !isLineEnd(r) && r != '\u2028' && r != '\u2029' }
	for at = s.while(at, isBlank); s.runeAt(at) == '#'; {
		at = s.while(s.while(at, inComment), isBlank)
	}
	return at
}

// anywhere returns the offset of whatever comes next, on any line.
func (s *scanner) anywhere(at int) int {
	for at = s.onLine(at); isLineEnd(s.runeAt(at)); at = s.onLine(at + 1) {
	}
	return at
}

// next returns where something that goes on with the statement could start, and
// whether that is on a new line of a statement that is already complete.
func (s *scanner) next() (at int, newLine bool) {
	if g := &s.gap; g.from != s.pos || g.limit != len(s.text) || g.open != (s.open > 0) {
		*g = gap{from: s.pos, limit: len(s.text), open: s.open > 0}
		g.to, g.newLine = s.findNext()
	}
	return s.gap.to, s.gap.newLine
}

func (s *scanner) findNext() (at int, newLine bool) {
	if s.open > 0 {
		return s.anywhere(s.pos), false
	}
	for at = s.onLine(s.pos); isLineEnd(s.runeAt(at)); newLine = true {
		start := at + 1
		if strings.HasPrefix(s.text[at:], "\r\n") {
			start++
		}
		if start = s.while(start, isBlank); isLineEnd(s.runeAt(start)) || s.isCommand(start) {
			break
		}
		at = s.onLine(start)
	}
	return at, newLine
}

func (s *scanner) isCommand(at int) bool {
	return (s.runeAt(at) == ':' || s.runeAt(at) == '%') && unicode.IsLetter(s.runeAt(at+1))
}

// wordAt returns the word that starts at an offset, or "".
func (s *scanner) wordAt(at int) string {
	if !isWordStart(s.runeAt(at)) {
		return ""
	}
	return s.text[at:s.while(at, isWordPart)]
}

// symbolAt returns the operator or other character at an offset, in its ASCII spelling, and its end.
func (s *scanner) symbolAt(at int) (symbol string, end int) {
	if at >= len(s.text) {
		return "", len(s.text)
	}
	switch two := s.text[at:min(at+2, len(s.text))]; two {
	case "==", "!=", "<=", ">=", "->", "..", "//", "=>", "=<", "<>", "&&", "||", "**", ":=", "+=", "-=":
		return two, at + 2
	}
	r, size := utf8.DecodeRuneInString(s.text[at:])
	switch symbol = s.text[at : at+size]; r {
	case '−', '–':
		if symbol = "-"; s.runeAt(at+size) == '>' {
			return "->", at + size + 1
		}
	case '×', '·', '⋅':
		symbol = "*"
	case '÷':
		symbol = "/"
	case '≥':
		symbol = ">="
	case '≤':
		symbol = "<="
	case '≠':
		symbol = "!="
	case '→':
		symbol = "->"
	}
	return symbol, at + size
}

// is reports whether a symbol or word stands at an offset, and where it ends.
func (s *scanner) is(at int, token string) (end int, ok bool) {
	if isWordStart(rune(token[0])) {
		end = at + len(token)
		return end, strings.HasPrefix(s.text[at:], token) && !isWordPart(s.runeAt(end))
	}
	symbol, end := s.symbolAt(at)
	return end, symbol == token
}

// take reads the symbol or word if it stands at an offset.
func (s *scanner) take(at int, token string) bool {
	end, ok := s.is(at, token)
	if ok {
		s.pos = end
	}
	return ok
}

// accept reads the symbol or word if the statement goes on with it.
func (s *scanner) accept(token string) bool {
	at, _ := s.next()
	return s.take(at, token)
}

func (s *scanner) span(start, end int) source.Span {
	return source.Span{File: s.file, Start: start, End: end}
}

func (s *scanner) since(start int) at { return at{s.span(start, s.pos)} }

// tokenAt returns the span of the word, number or symbol at an offset.
func (s *scanner) tokenAt(at int) source.Span {
	end := s.while(at, isWordPart)
	if end == at {
		_, end = s.symbolAt(at)
	}
	return s.span(at, end)
}

// mistake returns a fault for the text from start to end.
func (s *scanner) mistake(start, end int, format string, args ...any) *fault.Fault {
	return fault.Mistakef(format, args...).At(s.span(start, end))
}

// brief returns the text from start to end, on one line and short enough for a hint.
func (s *scanner) brief(start, end int) string { return Brief(s.span(start, end)) }

// Brief returns spanned text on one line, short enough for a message.
func Brief(span source.Span) string {
	span.End = min(span.End, span.Start+1000)
	return source.Shorten(OneLine(span), 40)
}

// OneLine returns spanned text with each line break, and the comment and blanks around it, as one space.
func OneLine(span source.Span) string {
	text := span.Text()
	if !strings.ContainsAny(text, "\r\n") {
		return text
	}
	s := scanner{text: text}
	var out strings.Builder
	for at := 0; at < len(text); {
		end := s.anywhere(at)
		if end > at && strings.ContainsAny(text[at:end], "\r\n") {
			out.WriteByte(' ')
		} else {
			if end == at {
				end = s.unitEnd(at)
			}
			out.WriteString(text[at:end])
		}
		at = end
	}
	return out.String()
}

// unitEnd returns the end of the quoted text, or else of the one character, at an offset.
func (s *scanner) unitEnd(at int) int {
	if at >= s.unclosed {
		_, end, closed := s.quoted(at)
		if closed {
			return end
		}
		s.unclosed = end
	}
	_, size := utf8.DecodeRuneInString(s.text[at:])
	return at + size
}

// closers returns the marks that can end text opened by r, or "" if r opens none.
func closers(r rune) string {
	switch r {
	case '"':
		return `"`
	case '\'':
		return "'"
	case '“', '”':
		return "”"
	case '„':
		return "“”"
	case '‘':
		return "’"
	case '«':
		return "»"
	}
	return ""
}

// quoted returns the inside of the text that starts at an offset, and its end.
func (s *scanner) quoted(at int) (inside source.Span, end int, closed bool) {
	marks := closers(s.runeAt(at))
	if marks == "" {
		return inside, at, false
	}
	start := at + utf8.RuneLen(s.runeAt(at))
	end = s.while(start, func(r rune) bool { return !isLineEnd(r) && !strings.ContainsRune(marks, r) })
	if end == len(s.text) || isLineEnd(s.runeAt(end)) {
		return inside, end, false
	}
	return s.span(start, end), end + utf8.RuneLen(s.runeAt(end)), true
}

func normalized(text string) string { return norm.NFC.String(text) }
