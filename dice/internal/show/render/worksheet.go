package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// worksheet is the medium of one sheet.
type worksheet struct {
	budget  *budget.Budget
	heading string
	rows    strings.Builder
	count   int
	widths  []int
	digits  int
}

// row writes cells. Those of a table widen their columns, and others may run on into the next.
func (s *worksheet) row(texts []string, styleOf func(column int) int) {
	if s.count++; s.count > sheetRows || len(texts) > sheetColumns {
		panic(fault.New(fault.Limit, "this result has more rows or columns than a spreadsheet can hold").Hintf("write it as CSV or JSON"))
	}
	fmt.Fprintf(&s.rows, `<row r="%d">`, s.count)
	for i, text := range texts {
		s.budget.Charge(10*outcomeWork + 20*len(text))
		s.budget.Reserve(float64(200 + 2*len(text)))
		c, style := unmarked(text), styleOf(i)
		if s.widths = append(s.widths, make([]int, max(i+1-len(s.widths), 0))...); len(texts) > 1 && c.kind == 0 {
			s.widths[i] = max(s.widths[i], displayWidth(c.text))
		}
		if c.text == "" {
			continue
		}
		fmt.Fprintf(&s.rows, `<c r="%s%d" `, columnName(i), s.count)
		// A number that a float would lose stays text.
		switch x, err := strconv.ParseFloat(c.text, 64); {
		case c.kind == 0 || err != nil || c.text != "0" && math.Abs(x) < 1e-307:
			fmt.Fprintf(&s.rows, `s="%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, style, escapeXML(source.Shorten(c.text, longestCell/2)))
			continue
		case c.kind == asChance && (x == 0 || x >= math.Pow10(-2-s.digits)):
			style = chanceStyle
		case c.kind == asChance:
			style = rareChanceStyle
		case len(c.text) > 8 && x != math.Trunc(x) && math.Abs(x) >= 0.1:
			style = decimalStyle
		}
		fmt.Fprintf(&s.rows, `s="%d"><v>%s</v></c>`, style, c.text)
	}
	s.rows.WriteString("</row>")
}

func columnName(index int) string {
	if index < 26 {
		return string(rune('A' + index))
	}
	return columnName(index/26-1) + columnName(index%26)
}

func (s *worksheet) line(style int, texts ...string) { s.row(texts, func(int) int { return style }) }

func (s *worksheet) title(label, words string) {
	s.heading = label
	s.line(boldStyle, label)
	s.sentence(words)
}

func (s *worksheet) facts(facts []fact) {
	for _, f := range facts {
		if _, err := strconv.Atoi(f.value); f.before == "" && err == nil { // a count
			f.value = marked(asNumber, f.value)
		}
		if f.before == "" {
			f.before, f.after = f.after, ""
		}
		texts := []string{f.before, f.value, f.after}
		if own := unmarked(f.value); own.low != "" {
			texts = append(texts[:2], "95% interval", marked(own.kind, own.low), marked(own.kind, own.high))
		}
		s.row(texts, func(column int) int { return rightStyle * (column % 2) })
	}
}

func (s *worksheet) table(t *grid) {
	addIntervals(t)
	if s.count > 0 {
		s.count++
	}
	if t.caption != "" {
		s.line(boldStyle, t.caption)
	}
	columns := withoutBars(t)
	texts := make([]string, len(columns))
	write := func(left, right int, textAt func(column int) string) {
		for i, at := range columns {
			texts[i] = textAt(at)
		}
		s.row(texts, func(i int) int {
			if t.columns[columns[i]].words {
				return left
			}
			return right
		})
	}
	write(boldStyle, boldRightStyle, func(at int) string { return t.columns[at].head })
	for _, row := range t.rows {
		write(plainStyle, rightStyle, func(at int) string { return row[at].text })
	}
}

func (s *worksheet) sentence(text string) {
	if text != "" {
		s.line(plainStyle, text)
	}
}

func (s *worksheet) footnote(text string) {
	s.count++
	s.sentence(text)
}

func (s *worksheet) note(text string) { s.footnote("Note: " + strings.Join(strings.Fields(text), " ")) }

// A plain presenter has tables for these.
func (*worksheet) answer(_, _, _ string) {}
func (*worksheet) figure(chart.Figure)   {}

func (s *worksheet) rolls(rolls []rollView) {
	s.count++
	bare := func(text string, _ *report.Die) string { return text }
	for _, roll := range rolls {
		s.sentence(strings.TrimSpace(roll.name + " " + spellPieces(roll.line, bare) + " = " + roll.total + roll.after() + "   " + roll.chance))
		for _, pieces := range roll.behind {
			s.sentence("    " + spellPieces(pieces, bare))
		}
	}
}
