package chart

import (
	"math"
	"slices"
)

// Heat is a shaded table.
type Heat struct {
	Heading
	RowTitle, ColumnTitle string
	Rows, Columns         []string
	Cells                 [][]Tile // by row
	ShortIsPercent        bool
}

// Tile is one cell. One without a label is left out.
type Tile struct {
	Label string
	Short string  // stands in for the label where tiles are narrow
	Shade float64 // from 0 to 1
	// Colour, if it is not zero, takes the place of the shade.
	Colour Colour
	Margin bool // it is a sum of the others, and has no shade
}

func (h *Heat) kind() string { return "Shaded table" }

func (h *Heat) draw(c *canvas) {
	n := c.names("", append(slices.Clip(h.Rows), h.RowTitle), 0.3)
	n.extra = c.stretch / float64(len(h.Rows))
	width := min((c.right-n.start)/float64(len(h.Columns)), 110)
	h.drawHeads(c, n, width)

	label, size, caption := h.lettering(width)
	for i, row := range h.Cells {
		middle, height := c.row(n, i, 24)
		for j, tile := range row {
			if tile.Label == "" {
				continue
			}
			x, ground := n.start+float64(j)*width, tile.Colour
			if ground == 0 {
				ground = tint(tile.Shade)
			}
			letters := ground.lettering()
			if tile.Margin {
				letters = 0
			} else {
				c.box(x, middle-height/2, width-1, height-1, ground)
			}
			if label != nil {
				c.add(text{x: x + width/2, y: middle + 3.5, words: label(tile), size: size, anchor: atMiddle, colour: letters})
			}
		}
	}
	c.caption(caption)
}

// drawHeads writes the titles, and the names of the columns: each on up to three lines, or else only some of them.
func (h *Heat) drawHeads(c *canvas, n names, width float64) {
	span := width * float64(len(h.Columns))
	if h.ColumnTitle != "" {
		c.y += lineHeight
		c.add(text{x: n.start + span/2, y: c.y - 4, words: fit(h.ColumnTitle, span, fontSize*boldWidening), size: fontSize, anchor: atMiddle, bold: true})
	}
	every := int(math.Ceil(min(widest(h.Columns)+4, 40) / width))
	title := wrap(h.RowTitle, n.end-c.left+margin/2, fontSize*boldWidening, 3)
	heads, tallest := make([][]string, len(h.Columns)), max(len(title), 1)
	middleOf := func(column int) float64 { return n.start + (float64(column)+0.5)*width }
	// The last column is always named, since it may be a margin.
	for i := (len(heads) - 1) % every; i < len(heads); i += every {
		room := min(width*float64(every)-3, 2*(middleOf(i)-n.start+6), 2*(c.right+margin-middleOf(i)))
		heads[i] = wrap(h.Columns[i], room, fontSize, 3)
		tallest = max(tallest, len(heads[i]))
	}
	c.y += nameLeading*float64(tallest) + 2
	for i, line := range title {
		c.add(text{x: n.end, y: c.y - nameLeading*float64(len(title)-1-i), words: line, size: fontSize, anchor: atEnd, bold: true})
	}
	for column, lines := range heads {
		for i, line := range lines {
			c.text(middleOf(column), c.y-nameLeading*float64(len(lines)-1-i), line, atMiddle)
		}
	}
	c.y += 6
}

// lettering returns the fullest text, and the largest font, that fit every tile, and how to read them.
func (h *Heat) lettering(width float64) (label func(Tile) string, size float64, caption string) {
	const smallestLegible = 9
	tiles := slices.DeleteFunc(slices.Concat(h.Cells...), func(t Tile) bool { return t.Label == "" })
	fits := func(label func(Tile) string, size float64) bool {
		return !slices.ContainsFunc(tiles, func(t Tile) bool { return textWidth(label(t), size) > width-2 })
	}
	full, short := func(t Tile) string { return legible(t.Label) }, func(t Tile) string { return t.Short }
	if fits(full, smallSize) {
		return full, smallSize, ""
	}
	if slices.ContainsFunc(tiles, func(t Tile) bool { return t.Short == "" }) { // words have no short form
		return func(t Tile) string { return fit(t.Label, width-2, smallestLegible+1) }, smallestLegible + 1, ""
	}
	caption = "Rounded."
	if h.ShortIsPercent {
		caption = "In percent, rounded."
	}
	for size = smallSize; size >= smallestLegible; size-- {
		if fits(short, size) {
			return short, size, caption
		}
	}
	lowest, highest := Tile{Shade: 2}, Tile{Shade: -1}
	for _, t := range tiles {
		if !t.Margin && t.Shade < lowest.Shade {
			lowest = t
		}
		if !t.Margin && t.Shade > highest.Shade {
			highest = t
		}
	}
	return nil, 0, "The palest is " + lowest.Label + " and the deepest " + highest.Label + "."
}
