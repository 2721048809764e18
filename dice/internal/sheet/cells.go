package sheet

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

type cellKind uint8

const (
	blankCell  cellKind = iota
	numberCell          // or dice
	truthCell
	textCell
)

// marks is a set of decimal marks.
type marks uint8

const (
	decimalPoint marks = 1 << iota
	decimalComma
)

// A meaning is what the text of a cell can be, taken alone.
type meaning struct {
	kind  cellKind
	value value.Value
	dice  syntax.Expr
	needs marks // the decimal mark without which it is no number
	// An ambiguous number, such as 1,500, is value with a decimal point and withComma with a decimal comma.
	ambiguous bool
	withComma value.Value
}

func meaningOf(cell string) *meaning {
	switch strings.ToLower(cell) {
	case "", "-", "–", "—", "−":
		return &meaning{kind: blankCell}
	case "true", "false":
		return &meaning{kind: truthCell, value: value.Bool(len(cell) == len("true"))}
	}
	withPoint, point := parseNumber(cell, '.')
	withComma, comma := withPoint, point
	if strings.ContainsAny(cell, ".,") {
		withComma, comma = parseNumber(cell, ',')
	}
	switch {
	case point && comma:
		return &meaning{kind: numberCell, value: withPoint, withComma: withComma, ambiguous: value.Order(withPoint, withComma) != 0}
	case point:
		return &meaning{kind: numberCell, value: withPoint, needs: decimalPoint}
	case comma:
		return &meaning{kind: numberCell, value: withComma, needs: decimalComma}
	}
	if dice := parseDice(cell); dice != nil {
		return &meaning{kind: numberCell, value: value.Source(cell), dice: dice}
	}
	return &meaning{kind: textCell}
}

// startsAsDice spares most text the parser: the first letter of dice is a d that starts no word.
func startsAsDice(cell string) bool {
	letters := strings.TrimLeftFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(letters) > 1 && (letters[0] == 'd' || letters[0] == 'D') && strings.IndexByte("0123456789%Ff({ ", letters[1]) >= 0
}

// parseDice returns the tree of a cell that is dice notation and arithmetic alone: it can name and call nothing.
func parseDice(cell string) syntax.Expr {
	if len(cell) > maxCell || !startsAsDice(cell) {
		return nil
	}
	statements, stopped := syntax.Parse(&source.File{Name: "a cell", Text: cell})
	if stopped != nil || len(statements) != 1 {
		return nil
	}
	show, ok := statements[0].(*syntax.Show)
	if !ok || show.Span().Text() != cell || show.Roll || len(show.Items) > 1 || show.Items[0].Label != nil || show.Loops != nil || show.Title != nil {
		return nil
	}
	tree, rolls := show.Items[0].Value, false
	foreign := syntax.Contains(tree, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Dice:
			rolls = true
		case *syntax.Literal:
			return !e.Value.IsNumber()
		case *syntax.HalfComparison:
			return e == syntax.Unbracketed(tree)
		case *syntax.Arithmetic, *syntax.Negation, *syntax.Bracket, *syntax.Group:
		default:
			return syntax.ModifiedPool(e) == nil
		}
		return false
	})
	if foreign || !rolls {
		return nil
	}
	return tree
}

// A column has one kind of cell, and blanks.
type column struct {
	name  string
	place int
	kind  cellKind
	marks marks  // that its numbers need
	stray string // says which cell made it text, if most of them are not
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

// survey finds the kind of a column.
func (r *reader) survey(c *column, body []row) {
	var counts [textCell + 1]int
	for _, line := range body {
		r.budget.Charge(30)
		m := r.meaning(line.at(c.place))
		counts[m.kind]++
		c.marks |= m.needs
	}
	usual, word := numberCell, "a number"
	if counts[truthCell] > counts[numberCell] {
		usual, word = truthCell, "true or false"
	}
	others := len(body) - counts[blankCell] - counts[usual]
	if others == 0 {
		c.kind = usual
		return
	}
	c.kind = textCell
	for _, line := range body {
		if kind := r.meaning(line.at(c.place)).kind; others <= counts[usual] && kind != usual && kind != blankCell {
			c.stray = fmt.Sprintf("the column %s is text, because %s in row %d is not %s", c.name, quoted(line.at(c.place)), line.number, word)
			return
		}
	}
}

// cell returns a row's value in a column. The decimal marks that the file's numbers need settle an ambiguous one.
func (r *reader) cell(c *column, line row, fileMarks marks) value.Value {
	text := line.at(c.place)
	r.budget.Charge(100 + len(text))
	m, place := r.meaning(text), value.Cell{File: r.name, Column: c.name, Row: line.number, WhyText: c.stray}
	switch {
	case m.kind == blankCell:
		return value.BlankCell(text, place)
	case c.kind == textCell:
		return value.TextCell(text, place)
	case !m.ambiguous:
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
		Hintf("write %s for the whole number, or %s0 for the decimal", strings.NewReplacer(",", "", ".", "").Replace(text), strings.TrimRight(text, " %")))
}

// Formula returns the tree of some text that is a number or dice notation, as a cell may be, and else nil.
func Formula(text string) syntax.Expr {
	number, isNumber := Number(text)
	if !isNumber {
		return parseDice(text)
	}
	statements, _ := syntax.Parse(&source.File{Text: number.Rat().RatString()})
	return statements[0].(*syntax.Show).Items[0].Value
}

// Number returns what a cell with a decimal point comes to.
func Number(text string) (value.Value, bool) {
	number, isNumber := parseNumber(text, '.')
	return number, isNumber && !strings.Contains(text, ",")
}
