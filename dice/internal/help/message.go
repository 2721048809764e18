package help

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Block is a part of a command's message, laid out once the width is known.
type Block interface {
	Lines(b *budget.Budget, look Look) []string
}

// Look is what a terminal can show.
type Look struct {
	Width    int
	HasColor bool
}

type (
	Paragraph string      // wrapped to the width; an empty one is a blank line
	Code      string      // kept as written
	Pairs     [][2]string // two columns, of which the second wraps
)

func LayOut(b *budget.Budget, message []Block, look Look) string {
	var text strings.Builder
	for _, part := range message {
		for _, line := range part.Lines(b, look) {
			b.Charge(20 * len(line))
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return text.String()
}

func (p Paragraph) Lines(_ *budget.Budget, look Look) []string {
	return Wrap(string(p), look.Width)
}

func (c Code) Lines(*budget.Budget, Look) []string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(c)), "\n")
	for i, line := range lines {
		lines[i] = source.Printable(line)
	}
	return lines
}

func (p Pairs) Lines(_ *budget.Budget, look Look) []string {
	const gap, narrowest = 3, 20
	column := 0
	for _, pair := range p {
		column = max(column, uniseg.StringWidth(pair[0])+gap)
	}
	stacked := look.Width-column < narrowest
	if stacked {
		column = 2 * gap
	}
	var lines []string
	for _, pair := range p {
		left := pair[0]
		if stacked {
			lines, left = append(lines, left), ""
		}
		for _, right := range Wrap(pair[1], look.Width-column) {
			lines = append(lines, left+strings.Repeat(" ", column-uniseg.StringWidth(left))+right)
			left = ""
		}
	}
	return lines
}

// Wrap breaks text at spaces. It returns at least one line.
func Wrap(text string, width int) []string {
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
