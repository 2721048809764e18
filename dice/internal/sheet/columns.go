package sheet

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// A column has one usual kind of cell. Any other cell in it is text.
type column struct {
	name     string
	place    int
	isText   bool // whatever its cells are
	kind     cellKind
	unit     string
	hasUnits bool     // that differ
	hasPairs bool     // its slashes make no fractions
	marks    marks    // that its numbers need
	whyText  string   // if it looks like numbers
	typed    []string // see Typed
}

func (r *reader) meaning(cell string) *meaning {
	m, known := r.meanings[cell]
	if !known {
		r.budget.Charge(1000 + 10*len(cell))
		m = meaningOf(cell)
		r.meanings[cell] = m
	}
	return m
}

var (
	slashed = pattern(`^[-+]?(\d+)/(\d+)`)
	date    = pattern(`(?i)^(\d{1,4}[-./]\d\d?[-./]\d{2,4}([ T].*)?|\d\d?[-./ ]+` + month + `|` + month + `[-./ ]+\d\d?|\d+月\d+日)$`)
)

const month = `(jan|feb|fév|m[aä]r|mrz|a[pbv]r|ma[iy]|jui?n|jui?l|a[uo][gû]|ago|ene|sep|o[ck]t|nov|d[eéi][cz])\pL?\.?`

// arePairs reports whether the slashes in some cells part two numbers, as in 20/60. Fractions are in lowest terms, or share one denominator.
func arePairs(cells []string) bool {
	var count, reduced int
	denominators := map[string]bool{}
	for _, cell := range cells {
		if !strings.Contains(cell, "/") {
			continue
		}
		if parts := slashed().FindStringSubmatch(cell); parts != nil {
			count++
			denominators[parts[2]] = true
			if v, isNumber := Number(parts[0]); isNumber && strings.HasSuffix(v.String(), parts[1]+"/"+parts[2]) {
				reduced++
			}
		}
	}
	return reduced < count && (count == 1 || len(denominators) > 1 || denominators["1"])
}

// kindOf returns what a cell is in this column.
func (c *column) kindOf(cell string, m *meaning) cellKind {
	if m.kind == numberCell && m.dice == nil && (c.hasPairs && slashed().MatchString(cell) || m.unit != "" && m.unit != c.unit) {
		return textCell
	}
	return m.kind
}

// survey finds the usual kind of a column. A word that recurs, such as N/A, counts against the numbers only once.
func (r *reader) survey(c *column, body []row) {
	if c.kind = textCell; c.isText {
		return
	}
	var cells []string // that differ
	times, units := map[string]int{}, map[string]int{}
	for _, line := range body {
		r.budget.Charge(60)
		cell := line.at(c.place)
		if times[cell]++; times[cell] == 1 {
			cells = append(cells, cell)
		}
		if m := r.meaning(cell); m.kind == numberCell {
			if units[m.unit]++; units[m.unit] > units[c.unit] || units[m.unit] == units[c.unit] && c.unit == "" {
				c.unit = m.unit
			}
		}
	}
	c.hasPairs = arePairs(cells)
	var counts [textCell + 1]int
	var otherUnit, firstDate string
	for _, cell := range cells {
		r.budget.Charge(100)
		m := r.meaning(cell)
		kind := c.kindOf(cell, m)
		if counts[kind]++; kind != textCell {
			counts[kind] += times[cell] - 1
		} else if len(cell) < 30 && len(units) > 0 && date().MatchString(cell) {
			firstDate = cmp.Or(firstDate, cell)
		} else if m.unit != "" && c.unit != "" && m.unit != c.unit {
			otherUnit = cmp.Or(otherUnit, m.unit)
		}
	}
	if units[""] > 0 && (c.unit == "k" || c.unit == "m") { // which may be thousands or millions
		otherUnit = "none"
	}
	if firstDate != "" {
		r.notef("in %s, %s in the column %s %s", r.name, quoted(firstDate), c.name, turnedIntoDate)
	}
	switch {
	case otherUnit != "":
		c.hasUnits, c.whyText = true, fmt.Sprintf("the column mixes the units %s and %s; write it in one, or take each cell apart with split(r.%s)", c.unit, otherUnit, c.name)
	case counts[truthCell] > counts[numberCell] && counts[truthCell] >= counts[numberCell]+counts[textCell]:
		c.kind = truthCell
	case counts[numberCell] >= counts[truthCell]+counts[textCell]:
		c.kind = numberCell
		r.surveyNumbers(c, cells, counts[truthCell]+counts[textCell] > 0)
	case counts[numberCell] > 0:
		c.whyText = fmt.Sprintf("most of the column is text, so all of it is; split(r.%s)[0] takes the number from a cell", c.name)
	}
}

const turnedIntoDate = "may be a number such as 1/4 or 1-2 that a spreadsheet has turned into a date; format the column as text, and type it again"

// surveyNumbers finds their decimal marks, and whether the column needs a second field for its words.
func (r *reader) surveyNumbers(c *column, cells []string, hasWords bool) {
	var numbers []string
	for _, cell := range cells {
		if m := r.meaning(cell); c.kindOf(cell, m) == numberCell {
			c.marks, hasWords, numbers = c.marks|m.needs, hasWords || m.hasMore, append(numbers, cell)
		}
	}
	if hasWords {
		c.typed = numbers
	}
}

// whyIsText returns advice on a cell that looks like a number or dice, or "".
func (c *column) whyIsText(cell string) string {
	switch first := strings.IndexAny(cell, "0123456789"); {
	case first < 0 || len(cell) > 40:
		return ""
	case date().MatchString(cell):
		return "it " + turnedIntoDate
	case first < 2 && strings.Contains(cell, "/"):
		return fmt.Sprintf(`a slash parts two things here; take the first with split(r.%s, "/")[0]`, c.name+strings.Repeat(TypedSuffix, min(len(c.typed), 1)))
	}
	return c.whyText
}

func (c *column) whyTyped() string { return "the number is in the field " + c.name }

// cell returns a row's value in a column. The decimal marks that the file's numbers need settle an ambiguous one.
func (r *reader) cell(c *column, line row, fileMarks marks) value.Value {
	text := line.at(c.place)
	r.budget.Charge(100 + len(text))
	place := value.Cell{File: r.name, Column: c.name, Row: line.number}
	if c.kind == textCell || c.kindOf(text, r.meaning(text)) != c.kind {
		place.WhyText, place.IsStray = func() string { return c.whyIsText(text) }, c.kind == numberCell || c.hasUnits
		return value.TextCell(text, place)
	}
	m := r.meaning(text)
	if m.dice != nil && r.Dice[m.value.Text()] == nil {
		m.dice.Span().File.Name = place.String()
		r.Dice[m.value.Text()] = m.dice
	}
	if !m.ambiguous {
		return m.value
	}
	settled := cmp.Or(c.marks, fileMarks)
	// A point is a decimal point, as in a program, unless semicolons show that the file may come from where it is not.
	if settled == 0 && r.delimiter != ';' && !strings.Contains(text, ",") {
		settled = decimalPoint
	}
	switch settled {
	case decimalPoint:
		return m.value
	case decimalComma:
		return m.withComma
	}
	panic(r.mistake(line.number, "the mark in %s, in the column %s, could part thousands or decimals", text, c.name).
		Hintf("write %s for the whole number, or %s for the decimal", strings.NewReplacer(",", "", ".", "").Replace(text), lastDigit().ReplaceAllString(text, "${1}0$2")))
}

var lastDigit = pattern(`(\d)(\D*)$`)
