// Package sheet reads spreadsheets, JSON, deck lists and lists of numbers, as people save them.
// What could be read in two ways is refused, by a *fault.Fault that names the row.
package sheet

import (
	"fmt"
	"path"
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
	Typed Typed
	Notes []string
}

// Typed has, for each column with a second field, its different cells that have been read as numbers or dice.
type Typed map[string][]string

// TypedSuffix ends the name of that second field, which has each cell as text.
const TypedSuffix = "_text"

// reader holds what every step of reading one file needs.
type reader struct {
	*Table
	budget    *budget.Budget
	name      string
	delimiter rune                // or 0 if no cell can have been cut by mistake
	meanings  map[string]*meaning // by the text of a cell, since most tables repeat theirs
}

// Read returns the contents of a file's text, or of a workbook. Part, if not empty, names a sheet or an array. Messages call the file by that name.
func Read(b *budget.Budget, name, part, text string) *Table {
	r := &reader{Table: &Table{Dice: map[string]syntax.Expr{}, Typed: Typed{}}, budget: b, name: name, meanings: map[string]*meaning{}}
	defer budget.Instead("save only the rows and columns that you need")
	b.Reserve(8 * float64(len(text)))
	extension := strings.ToLower(path.Ext(name))
	switch {
	case IsWorkbook(text):
		r.grid(r.workbook(text, part))
		return r.Table
	case strings.HasPrefix(extension, ".json") || startsAsJSON(text):
		r.json(text, part)
		return r.Table
	case strings.HasPrefix(text, "<") && strings.Contains(text, "</"):
		panic(fault.Mistakef("%s is XML or a web page", name).Hintf("save the table as CSV UTF-8, or the deck as plain text"))
	case part != "":
		panic(fault.Mistakef("%s has no sheets", name).Hintf(`write read("%s")`, name))
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if r.Rows = r.numberList(text); r.Rows == nil && (extension == ".csv" || extension == ".tsv" || !r.deck(text)) {
		r.grid(r.split(text))
	}
	return r.Table
}

// grid takes rows as a spreadsheet has them, with its header somewhere among them.
func (r *reader) grid(rows []row) {
	if len(rows) == 0 {
		panic(fault.Mistakef("%s is empty", r.name).Hintf("save a header row and rows of data in it, or a list of numbers"))
	}
	at := headerAmong(rows)
	header := rows[at]
	r.checkHeader(header, rows[at+1:])
	body := slices.DeleteFunc(rows[at+1:], func(line row) bool { return slices.Equal(line.cells, header.cells) })
	r.records(r.columns(header, body), body)
}

func (r *reader) mistake(row int, format string, args ...any) *fault.Fault {
	return fault.Mistakef("row %d of %s: "+format, append([]any{row, r.name}, args...)...)
}

func (r *reader) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func quoted(cell string) string { return `"` + source.Shorten(cell, 40) + `"` }

// choose returns the place of the part that is asked for, or 0 if none is.
func (r *reader) choose(what, part string, names []string) int {
	at := slices.IndexFunc(names, func(name string) bool { return part == "" || strings.EqualFold(cleaned(name), cleaned(part)) })
	if at < 0 {
		panic(fault.Mistakef("%s has no %s called %s", r.name, what, quoted(part)).Hintf("it has %s", source.Shorten(strings.Join(names, ", "), 200)))
	}
	return at
}

func (r *reader) records(columns []*column, body []row) {
	r.budget.Reserve(float64(len(body)) * float64(100+16*len(columns)))
	body = r.withoutSummaries(columns, body)
	var names []string
	fileMarks := marks(0)
	for _, c := range columns {
		r.survey(c, body)
		names, fileMarks = append(names, c.name), fileMarks|c.marks
	}
	typed := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		r.budget.Charge(len(names))
		return c.typed == nil || slices.Contains(names, c.name+TypedSuffix)
	})
	for _, c := range typed {
		names, r.Typed[c.name] = append(names, c.name+TypedSuffix), c.typed
	}
	fields := value.NewFields(names)
	r.Rows = make([]value.Value, len(body))
	for i, line := range body {
		items := make([]value.Value, 0, len(names))
		for _, c := range columns {
			items = append(items, r.cell(c, line, fileMarks))
		}
		for _, c := range typed {
			items = append(items, value.TextCell(line.at(c.place), value.Cell{File: r.name, Column: c.name + TypedSuffix, Row: line.number, WhyText: c.whyTyped, IsTwin: true}))
		}
		r.Rows[i] = value.Record(fields, items)
	}
}
