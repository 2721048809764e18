package chart

// names is the column of names to the left of a chart that has a row for each.
type names struct {
	lines [][]string // of each name
	end   float64    // where the names end
	start float64    // where the rows begin
	extra float64    // each row's share of the stretch
}

// names wraps the names into at most that share of the width, and writes their title if they have one.
func (c *canvas) names(title string, all []string, share float64) names {
	width := min(max(widest(all), boldWidening*widest([]string{title})), share*c.width())
	n := names{end: c.left + width, start: c.left + width + 8, extra: c.stretch / float64(max(len(all), 1))}
	for _, name := range all {
		n.lines = append(n.lines, wrap(name, width, fontSize, 3))
	}
	if title != "" {
		c.y += lineHeight
		at := text{x: n.end, y: c.y - 4, words: fit(title, c.width(), fontSize*boldWidening), size: fontSize, anchor: atEnd, bold: true}
		if boldWidening*textWidth(at.words, fontSize) > width {
			at.x, at.anchor = c.left, atStart
		}
		c.add(at)
	}
	return n
}

// row writes a name, moves on past its row, which is at least that high, and returns the row's middle and height.
func (c *canvas) row(n names, index int, least float64) (middle, height float64) {
	height = max(least, nameLeading*float64(len(n.lines[index]))+4) + n.extra
	middle = c.y + height/2
	c.lines(n.end, middle, n.lines[index])
	c.y += height
	return middle, height
}
