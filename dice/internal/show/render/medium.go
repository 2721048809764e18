package render

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/show/chart"
)

// medium is a format for people. The presenter decides what to say, and a
// medium how it looks. Every string is plain text, which the medium escapes.
type medium interface {
	title(label, words string)
	answer(label, value, exact string) // a fixed value; its label or exact fraction may be empty
	facts(facts []fact)
	table(t *grid)
	figure(f chart.Figure) // which may be nil where the medium has no pictures
	rolls(rolls []rollView)
	sentence(text string) // a finding
	footnote(text string) // what the display left out
	note(text string)     // a doubt about the program
}

// fact is one figure of a summary: "mean 7", "36 rolls".
type fact struct{ before, value, after string }

// grid is rows of cells under headings.
type grid struct {
	caption string
	columns []column
	rows    [][]cell
	keys    int  // how many leading columns name the row, and repeat if the table is split
	scrolls bool // its rows are outcomes, which a chart sums up, so a medium may show a few at a time
	details bool // of secondary interest, so a medium may fold it away
}

type column struct {
	head   string
	words  bool // aligned left, and shortened when room is scarce
	bar    bool // a bar follows the text, as long as the cell's share
	shaded bool // the cell is as dark as its share
	series int  // which colour the bar has
	// bands are the colours of a column of stacked bars. The column of one of them has that band's number, from 1.
	bands []chart.Colour
	band  int
	// spare ranks the columns that a narrow terminal may drop, highest first. Zero is never dropped.
	spare   int
	dropped string // the footnote to give then
}

type cell struct {
	text   string
	share  float64 // from 0 to 1, or unshaded
	strong bool
	swatch int          // the series whose colour goes beside the text, plus one
	bands  []float64    // the shares of a stacked bar
	ground chart.Colour // stands for the cell's word, if it is not zero
}

// unshaded is the share of a cell that stands apart from the rest of a shaded column.
const unshaded = -1

// addColumn appends a column whose cells come from the row index.
func (t *grid) addColumn(c column, rows int, cellAt func(row int) cell) {
	if t.rows == nil {
		const usualColumns = 6
		t.rows = make([][]cell, rows)
		cells := make([]cell, rows*usualColumns)
		for i := range t.rows {
			t.rows[i] = cells[i*usualColumns:][:0:usualColumns]
		}
	}
	t.columns = append(t.columns, c)
	for i := range t.rows {
		t.rows[i] = append(t.rows[i], cellAt(i))
	}
}

// addTexts appends a column of plain cells, unless all are empty.
func (t *grid) addTexts(c column, rows int, textAt func(row int) string) {
	texts, empty := make([]string, rows), true
	for i := range texts {
		texts[i] = textAt(i)
		empty = empty && texts[i] == ""
	}
	if !empty {
		t.addColumn(c, rows, func(row int) cell { return cell{text: texts[row]} })
	}
}

// spell joins the parts of a fact, given how to escape text and how to stress the escaped value.
func (f fact) spell(escape, stress func(string) string) string {
	parts := []string{escape(f.before), "", escape(f.after)}
	if f.value != "" {
		parts[1] = stress(escape(f.value))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// bandColours returns the colours of the table's stacked bars, if it has any.
func (t *grid) bandColours() []chart.Colour { return t.columns[len(t.columns)-1].bands }

// bandGlyph tells the bands of a stacked bar apart without colour. A few are as far apart in shade as they can be.
func bandGlyph(band, bands int) string {
	switch bands {
	case 2:
		return [...]string{"░", "█"}[band]
	case 3:
		return [...]string{"░", "▒", "█"}[band]
	}
	return [chart.MaxSeries]string{"░", "▒", "▓", "█", "▚", "▄", "▀", "=", "#", "+", "x", "o"}[band]
}

// stackedBar fills that many columns with the glyphs of the bands. Style dresses each stretch.
func stackedBar(shares []float64, width int, style func(glyphs string, band int) string) string {
	var bar strings.Builder
	sum, filled := 0.0, 0
	for band, share := range shares {
		sum += share
		end := nearest(sum, width+1)
		bar.WriteString(style(strings.Repeat(bandGlyph(band, len(shares)), end-filled), band))
		filled = end
	}
	return bar.String() + strings.Repeat(" ", width-filled)
}
