package repl

import (
	"fmt"
	"runtime/debug"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice"
)

// completer answers Tab as a shell does: it types what all the choices share, or else lists
// them. Readline gets one choice at most, since its menu divides by zero when a word is wider
// than the terminal, or when Ctrl-K follows a second Tab.
type completer struct {
	session *dice.Session
	show    func(text string) // under the line
	earlier func() string     // the lines of the entry before this one, which say what language it is in
}

// Do returns the text to insert at the cursor.
func (c completer) Do(line []rune, cursor int) (endings [][]rune, typedLength int) {
	// This is readline's goroutine, where a panic would end the process with the terminal raw.
	defer func() {
		if bug := recover(); bug != nil {
			c.show(fmt.Sprintf("error: internal error: %v\n  this is a bug in alea: please report it with the line\n\n%s", bug, debug.Stack()))
		}
	}()
	before := strings.ReplaceAll(string(line[:cursor]), string(lineEnd), "\n")
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune("  ")}, 0
	}
	before = c.earlier() + before
	after := string(line[cursor:])
	rest := strings.TrimSuffix(after, strings.TrimLeftFunc(after, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
	start, words := c.session.Complete(before+rest, len(before))
	if len(words) == 0 {
		return nil, 0
	}
	if len(words) == 1 && strings.HasSuffix(words[0][len(before)-start:], rest) { // readline can only insert
		words[0] = strings.TrimSuffix(words[0], rest)
	}
	typed := len([]rune(before[start:]))
	if shared := sharedStart(words[0], words[len(words)-1]); len(shared) > typed {
		return [][]rune{shared[typed:]}, typed
	}
	if len(words) > 1 {
		c.show(columns(words, width()))
	}
	return nil, 0
}

func sharedStart(first, last string) []rune {
	a, b := []rune(first), []rune(last)
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// columns lays words out in rows that fit a width.
func columns(words []string, width int) string {
	const most, gap = 120, 2
	shown := words[:min(len(words), most)]
	column := 0
	for _, word := range shown {
		column = max(column, uniseg.StringWidth(word)+gap)
	}
	perRow := max(1, width/column)
	var text strings.Builder
	for i, word := range shown {
		text.WriteString(word)
		if (i+1)%perRow == 0 || i == len(shown)-1 {
			text.WriteByte('\n')
		} else {
			text.WriteString(strings.Repeat(" ", column-uniseg.StringWidth(word)))
		}
	}
	if len(words) > most {
		fmt.Fprintf(&text, "and %d more\n", len(words)-most)
	}
	return text.String()
}
