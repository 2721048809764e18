package repl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice"
)

func (l *loop) report(failure *dice.Error) {
	if errors.Is(failure, context.Canceled) {
		fmt.Fprint(os.Stderr, "\r", strings.TrimPrefix(failure.Error(), "error: "), "\n\n") // over the ^C that the terminal echoed
		return
	}
	fmt.Fprint(os.Stderr, describe(failure, l.color), "\n\n")
}

// describe fits a diagnostic to the terminal.
func describe(failure *dice.Error, color bool) string {
	lines := strings.Split(failure.Error(), "\n")
	hints := strings.Split(failure.Hint, "\n")
	for i, line := range lines {
		if i == 0 || slices.Contains(hints, strings.TrimPrefix(line, "  ")) {
			lines[i] = fold(line, width())
		} else if isCarets(line) {
			lines[i-1], lines[i] = clip(lines[i-1], line, width())
		}
	}
	text := strings.Join(lines, "\n")
	if color {
		text = strings.Replace(text, "error:", "\x1b[1;31merror:\x1b[0m", 1)
	}
	if failure.Stack != "" {
		text += "\n\n" + strings.TrimSpace(failure.Stack)
	}
	return text
}

// fold breaks a line at spaces, where a terminal would break it in the middle of a word.
func fold(line string, width int) string {
	const indent = "  "
	var folded strings.Builder
	used := 0
	for i, word := range strings.Split(line, " ") {
		size := uniseg.StringWidth(word)
		switch {
		case i == 0:
		case used > len(indent) && used+1+size > width:
			folded.WriteString("\n" + indent)
			used = len(indent)
		default:
			folded.WriteByte(' ')
			used++
		}
		folded.WriteString(word)
		used += size
	}
	return folded.String()
}

func isCarets(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), "| ")
	return ok && strings.HasSuffix(rest, "^")
}

// clip cuts a quoted line and its carets to the same columns, since wrapping would part them.
func clip(quoted, carets string, width int) (string, string) {
	gutter := strings.Index(carets, "| ") + len("| ")
	room := width - gutter
	if uniseg.StringWidth(quoted) <= width || room < 10 {
		return quoted, carets
	}
	text, marks := quoted[gutter:], carets[gutter:]
	place, length := strings.IndexByte(marks, '^'), uniseg.StringWidth(text)
	from := max(min(place-room/3, length-room), 0)
	var kept strings.Builder
	for column, cluster := 0, uniseg.NewGraphemes(text); cluster.Next(); column += cluster.Width() {
		switch end := column + cluster.Width(); {
		case end <= from:
		case column <= from && from > 0:
			kept.WriteString("…" + strings.Repeat(" ", end-from-1))
		case end < from+room || length == from+room:
			kept.WriteString(cluster.Str())
		case column < from+room:
			kept.WriteString("…")
		}
	}
	return quoted[:gutter] + kept.String(), carets[:gutter] + marks[from:min(len(marks), from+room)]
}
