// Package sheet reads spreadsheets and lists of numbers, as people save them.
// What could be read in two ways is refused, by a *fault.Fault that names the row.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Table is what a file holds.
type Table struct {
	// Rows are all numbers, or all records. A cell of dice is a value.Source, whose text is a key of Dice.
	Rows  []value.Value
	Dice  map[string]syntax.Expr
	Notes []string
}

// reader holds what every step of reading one file needs.
type reader struct {
	budget    *budget.Budget
	name      string
	delimiter rune
	meanings  map[string]*meaning // by the text of a cell, since most tables repeat theirs
}

// Read returns the contents of a file's text. Messages call the file by that name.
func Read(b *budget.Budget, name, text string) *Table {
	r := &reader{budget: b, name: name, meanings: map[string]*meaning{}}
	b.Reserve(8 * float64(len(text)))
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if numbers := r.numberList(text); numbers != nil {
		return &Table{Rows: numbers}
	}
	rows := r.split(text)
	if len(rows) == 0 {
		panic(fault.Mistakef("%s is empty", name).Hintf("save a header row and rows of data in it, or a list of numbers"))
	}
	header := headerAmong(rows)
	body := slices.DeleteFunc(rows[header+1:], func(line row) bool { return slices.Equal(line.cells, rows[header].cells) })
	var notes []string
	if last := len(body) - 1; last > 0 && isTotal(body[last]) {
		notes = append(notes, fmt.Sprintf("row %d of %s is left out as a total; rename it if it is data", body[last].number, name))
		body = body[:last]
	}
	t := r.records(r.columns(rows[header], body), body)
	t.Notes = append(t.Notes, notes...)
	return t
}

func (r *reader) mistake(row int, format string, args ...any) *fault.Fault {
	return fault.Mistakef("row %d of %s: "+format, append([]any{row, r.name}, args...)...)
}

func quoted(cell string) string { return `"` + source.Shorten(cell, 40) + `"` }

// numberList reads numbers parted by white space. It returns nil if the text does not start with a line of those.
func (r *reader) numberList(text string) (numbers []value.Value) {
	number, lines, width, regular := 0, 0, 0, true
	for line := range strings.Lines(text) {
		number++
		before := len(numbers)
		for word := range strings.FieldsSeq(line) {
			r.budget.Charge(100)
			v, ok := parseNumber(word, '.')
			if ok && !strings.Contains(word, ",") {
				numbers = append(numbers, v)
				continue
			}
			if lines == 0 {
				return nil
			}
			panic(r.mistake(number, "%s is not a number", quoted(word)).
				Hintf("a file without a header holds only numbers such as 6 or 2.5, parted by spaces or lines"))
		}
		budget.Elements(float64(len(numbers)))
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

func (r *reader) records(columns []*column, body []row) *Table {
	t := &Table{Rows: make([]value.Value, len(body)), Dice: map[string]syntax.Expr{}}
	names, fileMarks := make([]string, len(columns)), marks(0)
	for i, c := range columns {
		names[i] = c.name
		r.survey(c, body)
		if c.kind == numberCell {
			fileMarks |= c.marks
		}
		if c.stray != "" {
			t.Notes = append(t.Notes, "in "+r.name+", "+c.stray)
		}
	}
	fields := value.NewFields(names)
	r.budget.Reserve(float64(len(body)) * float64(100+16*len(columns)))
	for i, line := range body {
		items := make([]value.Value, len(columns))
		for k, c := range columns {
			items[k] = r.cell(c, line, fileMarks)
			if items[k].IsSource() {
				t.Dice[items[k].Text()] = r.meanings[items[k].Text()].dice
			}
		}
		t.Rows[i] = value.Record(fields, items)
	}
	return t
}
