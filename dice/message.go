package dice

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// block is a part of a command's message, laid out once the width is known.
type block interface {
	lines(b *budget.Budget, style Style) []string
}

type (
	paragraph string      // wrapped to the width; an empty one is a blank line
	code      string      // kept as written
	pairs     [][2]string // two columns, of which the second wraps
	answer    struct{ *Output }
)

func layOut(b *budget.Budget, message []block, style Style) string {
	var text strings.Builder
	for _, part := range message {
		for _, line := range part.lines(b, style) {
			b.Charge(20 * len(line))
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return text.String()
}

func (p paragraph) lines(_ *budget.Budget, style Style) []string {
	return wrap(string(p), style.Width)
}

func (c code) lines(*budget.Budget, Style) []string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(c)), "\n")
	for i, line := range lines {
		lines[i] = source.Printable(line)
	}
	return lines
}

func (p pairs) lines(_ *budget.Budget, style Style) []string {
	const gap, narrowest = 3, 20
	column := 0
	for _, pair := range p {
		column = max(column, uniseg.StringWidth(pair[0])+gap)
	}
	stacked := style.Width-column < narrowest
	if stacked {
		column = 2 * gap
	}
	var lines []string
	for _, pair := range p {
		left := pair[0]
		if stacked {
			lines, left = append(lines, left), ""
		}
		for _, right := range wrap(pair[1], style.Width-column) {
			lines = append(lines, left+strings.Repeat(" ", column-uniseg.StringWidth(left))+right)
			left = ""
		}
	}
	return lines
}

func (a answer) lines(b *budget.Budget, style Style) []string {
	return strings.Split(strings.TrimSuffix(a.text(b, style), "\n"), "\n")
}

// wrap breaks text at spaces. It returns at least one line.
func wrap(text string, width int) []string {
	lines, used := []string{""}, 0
	for word := range strings.FieldsSeq(source.Printable(text)) {
		size := uniseg.StringWidth(word)
		switch last := len(lines) - 1; {
		case used == 0:
			lines[last], used = word, size
		case used+1+size <= width:
			lines[last], used = lines[last]+" "+word, used+1+size
		default:
			lines, used = append(lines, word), size
		}
	}
	return lines
}

// oneOf joins choices as "a, b or c".
func oneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
