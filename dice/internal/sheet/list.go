package sheet

import (
	"regexp"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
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
