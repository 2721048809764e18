package render

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

const (
	columnGap     = 2
	shortestWords = 14
	longestBar    = 50
)

// slot is a column with the room that it gets.
type slot struct {
	column
	index     int
	text, bar int      // widths
	heads     []string // the lines of the heading
}

func (s slot) width() int {
	width := s.text + s.bar
	if s.text > 0 && s.bar > 0 {
		width++
	}
	for _, line := range s.heads {
		width = max(width, displayWidth(line))
	}
	return width
}

// wrapHead breaks a long heading into at most three lines, as narrow as they can be.
func (s *slot) wrapHead() {
	const mostLines, shortest = 3, 10
	for width := max(s.text, shortest); ; width++ {
		s.heads = nil
		for word := range strings.FieldsSeq(s.head) {
			if last := len(s.heads) - 1; last >= 0 && displayWidth(s.heads[last]+" "+word) <= width {
				s.heads[last] += " " + word
			} else {
				s.heads = append(s.heads, word)
			}
		}
		if len(s.heads) <= mostLines {
			return
		}
	}
}

func widthOf(slots []slot) int {
	width := -columnGap
	for _, s := range slots {
		if own := s.width(); own > 0 {
			width += own + columnGap
		}
	}
	return width
}

func (t *terminal) table(tab *grid) {
	slots := make([]slot, len(tab.columns))
	for i, c := range tab.columns {
		c.head = source.Printable(c.head)
		if c.band > 0 {
			c.head = bandGlyph(c.band-1, len(tab.bandColours())) + " " + c.head
		}
		slots[i] = slot{column: c, index: i, heads: []string{c.head}}
		for _, row := range tab.rows {
			t.budget.Charge(outcomeWork + len(row[i].text))
			row[i].text = source.Printable(row[i].text)
			slots[i].text = max(slots[i].text, displayWidth(row[i].text))
		}
	}
	t.shade(tab, slots)
	t.blankLine()
	if tab.caption != "" {
		t.flow(t.words(tab.caption, bold), " ", "")
	}
	for i, part := range t.split(t.fit(slots), tab.keys) {
		if i > 0 {
			t.blankLine()
		}
		t.writeRows(tab, part)
	}
	t.apart = true
}

// shade puts a block after each shaded cell, unless the table fits in one piece only without them.
func (t *terminal) shade(tab *grid, slots []slot) {
	const blockWidth = 2
	shaded := slices.Clone(slots)
	for i := range shaded {
		if shaded[i].shaded {
			shaded[i].text += blockWidth
		}
	}
	if widthOf(slots) <= t.Width && widthOf(shaded) > t.Width {
		for i := range slots {
			slots[i].shaded = false
		}
		return
	}
	copy(slots, shaded)
	for i, s := range slots {
		for _, row := range tab.rows {
			if s.shaded && row[i].text != "" {
				row[i].text += " " + shadeBlock(row[i].share)
			}
		}
	}
}

// fit gives up, in this order, until the table is narrow enough: headings on one line, the ends of
// very long labels, spare columns, most of every label, and bars. What room is left goes to the bars.
func (t *terminal) fit(slots []slot) []slot {
	bars := 0
	for _, s := range slots {
		if s.column.bar {
			bars++
		}
	}
	setBars := func(width int) {
		for i := range slots {
			if slots[i].column.bar {
				slots[i].bar = width
			}
		}
	}
	squeezeWords := func(least int) {
		for widthOf(slots) > t.Width {
			widest := -1
			for i, s := range slots {
				if s.words && s.text > least && (widest < 0 || s.text > slots[widest].text) {
					widest = i
				}
			}
			if widest < 0 {
				return
			}
			slots[widest].text--
		}
	}

	shortestBar := max(12/max(bars, 1), 3)
	setBars(shortestBar)
	if widthOf(slots) > t.Width {
		for i := range slots {
			slots[i].wrapHead()
			for line, head := range slots[i].heads {
				slots[i].heads[line] = shorten(head, t.Width*2/5)
			}
		}
	}
	squeezeWords(t.Width * 2 / 5)
	for widthOf(slots) > t.Width {
		sparest := slices.MaxFunc(slots, func(a, b slot) int { return a.spare - b.spare })
		if sparest.spare == 0 {
			break
		}
		if sparest.dropped != "" {
			t.dropped(sparest.dropped)
		}
		slots = slices.DeleteFunc(slots, func(s slot) bool { return s.index == sparest.index })
	}
	squeezeWords(shortestWords)

	for width := longestBar; width >= shortestBar && bars > 0; width-- {
		setBars(width)
		if widthOf(slots) <= t.Width {
			return slots
		}
	}
	setBars(0)
	return slices.DeleteFunc(slots, func(s slot) bool { return s.width() == 0 })
}

// split breaks a table that is still too wide into parts that each start with its keys.
// Full fractions are the exception: they are left to wrap, so that each row can be copied whole.
func (t *terminal) split(slots []slot, keys int) (parts [][]slot) {
	if t.Fractions == FractionsFull {
		return [][]slot{slots}
	}
	part := slices.Clone(slots[:keys])
	for _, s := range slots[keys:] {
		if len(part) > keys && widthOf(part)+columnGap+s.width() > t.Width {
			parts = append(parts, part)
			part = slices.Clone(slots[:keys])
		}
		part = append(part, s)
	}
	return append(parts, part)
}

func (t *terminal) writeRows(tab *grid, slots []slot) {
	gap := strings.Repeat(" ", columnGap)
	// Growing later would copy a huge table in one step that cannot be interrupted. A block of a bar takes 3 bytes.
	room := len(tab.rows) * 3 * widthOf(slots)
	t.budget.Reserve(float64(room))
	t.out.Grow(room)
	cells := make([]string, len(slots))
	tallest := len(slices.MaxFunc(slots, func(a, b slot) int { return len(a.heads) - len(b.heads) }).heads)
	for fromLast := tallest; fromLast > 0; fromLast-- {
		for i, s := range slots {
			cells[i] = t.head(s, len(s.heads)-fromLast)
		}
		if heads := strings.Join(cells, gap); strings.TrimSpace(heads) != "" {
			t.line(heads)
		}
	}
	for _, row := range tab.rows {
		for i, s := range slots {
			cells[i] = t.cell(s, row[s.index])
		}
		t.line(strings.Join(cells, gap))
	}
}

// head returns a line of a heading, which is blank before the first.
func (t *terminal) head(s slot, line int) string {
	text, style, after := "", faint, 0
	if line >= 0 {
		text = s.heads[line]
	}
	missing := s.width() - displayWidth(text)
	switch {
	case s.shaded:
		after = min(missing, 2) // over the number, not its shade
	case s.band > 0:
		style = seriesColour(s.band - 1)
	case s.column.bar:
		style = seriesColour(s.series)
	}
	return pad(pad(t.paint(text, style), after, true), missing-after, s.words || s.bar > 0)
}

func (t *terminal) cell(s slot, c cell) string {
	if s.bands != nil {
		return stackedBar(c.bands, s.bar, func(glyphs string, band int) string { return t.paint(glyphs, seriesColour(band)) })
	}
	text := shorten(c.text, s.text)
	missing := s.text - displayWidth(text)
	switch {
	case c.swatch > 0:
		text = t.paint(text, seriesColour(c.swatch-1))
	case s.shaded && text != "" && c.share != unshaded:
		block := shadeBlock(c.share)
		text = strings.TrimSuffix(text, block) + t.paint(block, seriesColour(0))
	}
	text = pad(text, missing, s.words)
	if s.bar == 0 {
		return pad(text, s.width()-s.text, s.words)
	}
	if s.text > 0 {
		text += " "
	}
	blocks := blockBar(c.share, s.bar)
	return pad(text+t.paint(blocks, seriesColour(s.series)), s.width()-min(s.text, 1)-s.text-utf8.RuneCountInString(blocks), true)
}

func pad(text string, missing int, left bool) string {
	spaces := strings.Repeat(" ", max(missing, 0))
	if left {
		return text + spaces
	}
	return spaces + text
}

// blockBar draws a share of that many columns to an eighth of one. Whatever can happen stays visible.
func blockBar(share float64, width int) string {
	if share <= 0 {
		return ""
	}
	eighths := max(int(math.Floor(share*float64(8*width)+0.500001)), 1)
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func shadeBlock(share float64) string {
	if share == unshaded {
		return " "
	}
	return [...]string{"·", "░", "▒", "▓", "█"}[int(share*4+0.500001)]
}
