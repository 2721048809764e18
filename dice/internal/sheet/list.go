package sheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// pattern compiles at the first use, which keeps it out of the time to start.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// numberList reads numbers without a header. It returns nil if the text does not start with a line of those.
func (r *reader) numberList(text string) (numbers []value.Value) {
	// Commas part numbers only if the first line cannot be one number, such as 3,5 or 1,250,000.
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if _, isOne := parseNumber(first, '.'); !isOne && strings.Count(first, ",") > 1 && !strings.ContainsAny(first, ";\t") && !strings.Contains(first, ",,") && first[0] != ',' {
		text = strings.ReplaceAll(text, ",", " ")
	} else if strings.Count(first, ";") > 1 && !strings.Contains(first, ";;") && first[0] != ';' {
		text = strings.ReplaceAll(text, ";", " ")
	}
	number, lines, width, regular := 0, 0, 0, true
	for line := range strings.Lines(text) {
		number++
		before := len(numbers)
		for word := range strings.FieldsSeq(line) {
			r.budget.Charge(100)
			budget.Elements(float64(len(numbers) + 1))
			if v, ok := Number(word); ok {
				numbers = append(numbers, v)
				continue
			}
			if lines == 0 {
				return nil
			}
			panic(r.mistake(number, "%s is not a number", quoted(word)).
				Hintf("a file without a header holds only numbers such as 6 or 2.5, parted by spaces or lines"))
		}
		if count := len(numbers) - before; count > 0 {
			regular = regular && (lines == 0 || count == width)
			lines, width = lines+1, count
		}
	}
	if regular && lines > 1 && width > 1 {
		panic(fault.Mistakef("%s has %d columns of numbers, and no header", r.name, width).
			Hintf("name the columns in a first row, parted by commas or tabs; for one list, put each number on its own line"))
	}
	return numbers
}

var (
	// A card may have the mark of the sideboard and a set before its name, and a set, a number and tags after it.
	cardLine    = pattern(`^(SB: *)?(\d{1,4})(?: ?[xX×] +|[xX×]?\s+)(?:\[[\w:]*\] *)?([\pL"'“+_¡].*?)(?: +(?:\([\w-]{2,6}\)|[\[<^]|\*\w+\*|#[!\pL]).*)?$`)
	sectionLine = pattern(`^(?:[/#=~*]+ *)?(\pL[\pL\d '&/-]*?)[ :=~*]*(?:[(\[]?\d+(?: cards)?[)\]]?:?)?$`)
)

// deck reads a deck list, and reports whether the text is one: most lines are a count and a name, and the rest are headings or comments.
func (r *reader) deck(text string) bool {
	var cards []row
	section, number, others, names := "Deck", 0, 0, map[string]bool{}
	for line := range strings.Lines(text) {
		r.budget.Charge(2000 + 100*len(line))
		number++
		if len(line) > maxCell {
			return false
		}
		line = cleaned(line)
		if card := cardLine().FindStringSubmatch(line); card != nil {
			own := section
			if card[1] != "" {
				own = "Sideboard"
			}
			cards, names[card[3]] = append(cards, row{number: number, cells: []string{card[2], card[3], own}}), true
			continue
		}
		heading := sectionLine().FindStringSubmatch(line)
		switch {
		case line == "" && len(cards) > 0 && cards[len(cards)-1].number == number-1:
			section += afterGap
		case line == "":
		case section == "About" && strings.HasPrefix(line, "Name "):
		case heading != nil:
			section = sectionName(heading[1])
			others++
		case strings.HasPrefix(line, "//"), strings.HasPrefix(line, "#"):
		case strings.ContainsAny(line, delimiters) || len(cards) < 2:
			return false
		default:
			panic(r.mistake(number, "%s is neither a card nor a section", quoted(line)).Hintf("write each card as 4 Old Bear"))
		}
	}
	if len(cards) < max(others, 1) || 2*len(names) <= len(cards) && len(names) < 4 {
		return false
	}
	r.nameGaps(cards)
	r.records([]*column{{name: "count"}, {name: "name", place: 1, isText: true}, {name: "section", place: 2, isText: true}}, cards)
	return true
}

// afterGap marks a section once for each empty line since its heading.
const afterGap = "\n"

// nameGaps takes the cards after the only empty line of a list for its sideboard, as some programs write it.
func (r *reader) nameGaps(cards []row) {
	var sections []string
	hasSideboard := cards[len(cards)-1].cells[2] == "Deck"+afterGap
	for _, card := range cards {
		if hasSideboard && card.cells[2] == "Deck"+afterGap {
			card.cells[2] = "Sideboard"
		}
		if card.cells[2] = strings.TrimRight(card.cells[2], afterGap); len(sections) < sampleRows && !slices.Contains(sections, card.cells[2]) {
			sections = append(sections, card.cells[2])
		}
	}
	if len(sections) > 1 {
		r.notef(`%s has cards in several sections (%s); keep one with if c.section == %s`, r.name, source.Shorten(strings.Join(sections, ", "), 100), quoted(sections[0]))
	}
}

func sectionName(heading string) string {
	switch strings.ToLower(heading) {
	case "deck", "main", "main deck", "maindeck", "mainboard":
		return "Deck"
	case "side", "side deck", "sideboard":
		return "Sideboard"
	}
	return heading
}
