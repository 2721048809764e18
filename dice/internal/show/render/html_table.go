package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/show/chart"
)

// Bars take whatever room is left, and words wrap. If the numbers would still not fit a phone, a page also holds the table
// in narrow parts, and its style sheet shows whichever fits. A notebook may lose its style sheet, so there the table scrolls instead.

// Estimates, in ems of a table's font.
const (
	letterWidth  = 0.63
	boldWidening = 1.11
	cellPadding  = 1.05
	narrowColumn = 24 // a page on a small phone
	middleColumn = 46 // a tablet, or the results beside an editor
	wideColumn   = 70
	widthStep    = 2 // between the widths that a page's style sheet tells apart
	longestBars  = 11
)

// extent is the room that a column's content needs at least, and takes at most.
type extent struct{ least, most float64 }

func measure(t *grid, at int) (e extent) {
	const longestUnwrapped, longestHead = 16, 4.5
	c := t.columns[at]
	if c.bar {
		return extent{0, longestBars}
	}
	include := func(text string, bold, swatch bool, unwrapped float64) {
		scale, before := 1.0, 0.0
		if bold {
			scale = boldWidening
		}
		if swatch {
			before = 1.3
		}
		for word := range strings.FieldsSeq(text) {
			e.least = max(e.least, before+scale*min(emsOf(word), letterWidth*longestUnbroken))
		}
		e.most = max(e.most, e.least, min(before+scale*emsOf(text), unwrapped))
	}
	include(c.head, true, c.band > 0, longestHead)
	for _, row := range t.rows {
		include(row[at].text, row[at].strong, row[at].swatch > 0, longestUnwrapped)
	}
	return e
}

// emsOf errs on the wide side, for the widest of the usual fonts.
func emsOf(text string) float64 {
	narrow := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" (),./:fijlrt", r):
			narrow++
		case strings.ContainsRune("%<>≈mwMW", r):
			narrow--
		}
	}
	return letterWidth * (float64(displayWidth(text)) - 0.45*float64(narrow))
}

func (h *fragment) table(t *grid) {
	switch {
	case t.details:
		h.line(`<details style="margin:6px 0"><summary>` + escapeHTML(t.caption) + "</summary>")
	case t.caption != "":
		h.block(escapeHTML(t.caption))
	}
	const longestWhole = 100
	h.openFrame(len(t.rows), len(t.rows) > longestWhole || t.scrolls && len(t.rows) > longestUnscrolled, "rows")
	extents := make([]extent, len(t.columns))
	for i := range extents {
		extents[i] = measure(t, i)
	}
	for _, columns := range splitColumns(t, span(0, len(t.columns)), extents, wideColumn) {
		h.fitted(t, columns, extents)
	}
	h.line("</div>")
	if t.details {
		h.line("</details>")
	}
}

func widthNeeded(columns []int, extents []extent) (width float64) {
	for _, i := range columns {
		width += extents[i].least + cellPadding
	}
	return width
}

// fitted writes some columns, which a wide window has room for, so that they fit a narrow one too.
func (h *fragment) fitted(t *grid, columns []int, extents []extent) {
	needed, parts := widthNeeded(columns, extents), splitColumns(t, columns, extents, narrowColumn)
	switch {
	case len(parts) == 1 && h.styled || needed <= narrowColumn:
		h.columns(t, columns, nil)
	case h.styled:
		h.ifRoom(t, [][]int{columns}, extents)
		if halves := splitColumns(t, columns, extents, middleColumn); len(halves) > 1 && len(halves) < len(parts) {
			h.ifRoom(t, halves, extents)
			defer h.line("</div>")
		}
		h.narrowParts(t, columns, extents)
		h.line("</div>")
	default:
		h.needsStyle = true
		h.line(`<div class="wide"><div class="more" style="display:none"><span>more →</span></div>`)
		h.columns(t, columns, extents)
		h.line("</div>")
	}
}

// ifRoom writes parts for a window that they fit, and opens the box of what a narrower one shows instead.
func (h *fragment) ifRoom(t *grid, parts [][]int, extents []extent) {
	needed := float64(narrowColumn + widthStep)
	for _, part := range parts {
		needed = max(needed, widthNeeded(part, extents))
	}
	h.line(fmt.Sprintf(`<div class="from%.0f">`, min(widthStep*math.Ceil(needed/widthStep), wideColumn)))
	for _, part := range parts {
		h.columns(t, part, nil)
	}
	h.line(`</div><div class="parts">`)
}

// narrowParts writes some columns for a phone. The names in a grid's corner go above it, if that saves a part.
func (h *fragment) narrowParts(t *grid, columns []int, extents []extent) {
	parts, corner := splitColumns(t, columns, extents, narrowColumn), max(t.keys-1, 0)
	if down, across, isGrid := strings.Cut(t.columns[corner].head, cornerMark); isGrid && t.keys == 1 {
		bare, narrower := *t, slices.Clone(extents)
		bare.columns = slices.Clone(t.columns)
		bare.columns[corner].head = ""
		narrower[corner] = measure(&bare, corner)
		if fewer := splitColumns(&bare, columns, narrower, narrowColumn); len(fewer) < len(parts) {
			h.line(`<div style="word-spacing:normal">` + escapeHTML(down+" down, "+across+" across") + "</div>")
			t, parts = &bare, fewer
		}
	}
	for _, part := range parts {
		h.columns(t, part, nil)
	}
}

// cornerMark stands between the names of a grid's rows and of its columns.
const cornerMark = ` \ `

// evenOut hands columns on to later parts while that makes them more alike, so that the last is not left with one.
func evenOut(t *grid, parts [][]int, extents []extent) {
	for i := len(parts) - 1; i > 0; i-- {
		earlier := parts[i-1]
		last := len(earlier) - 1
		longer := slices.Insert(slices.Clone(parts[i]), t.keys, earlier[last])
		if last > t.keys && len(longer) < len(earlier) && !t.columns[earlier[last]].bar && widthNeeded(longer, extents) < widthNeeded(earlier, extents) {
			parts[i-1], parts[i] = earlier[:last], longer
			i = len(parts)
		}
	}
}

// splitColumns returns as few parts as fit the room, of like widths, each starting with the keys.
func splitColumns(t *grid, columns []int, extents []extent, room float64) [][]int {
	within := func(room float64) [][]int {
		parts := [][]int{slices.Clone(columns[:t.keys])}
		for _, i := range columns[t.keys:] {
			last := parts[len(parts)-1]
			if len(last) > t.keys && !t.columns[i].bar && widthNeeded(append(last, i), extents) > room {
				parts = append(parts, slices.Clone(columns[:t.keys]))
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], i)
		}
		return parts
	}
	// A bar stays with its numbers, so its room is set aside.
	if t.columns[columns[len(columns)-1]].bar && widthNeeded(columns, extents) > room {
		room -= cellPadding
	}
	parts := within(room)
	for ; len(parts) > 1 && room > 0 && len(within(room-1)) == len(parts); room-- {
		parts = within(room - 1)
	}
	evenOut(t, parts, extents)
	return parts
}

// columns writes some columns of a table. Given their extents, it fixes the keys at the left.
func (h *fragment) columns(t *grid, shown []int, extents []extent) {
	// JupyterLab centres a table unless told otherwise.
	style := "margin-left:0;margin-bottom:6px"
	if !h.styled {
		style += ";font-size:12px"
	}
	h.line(`<table style="` + style + `">`)
	styles := columnStyles(t, extents)
	classOf := func(column int) string {
		if extents != nil && column < t.keys {
			return ` class="key"`
		}
		return ""
	}
	var row strings.Builder
	for _, i := range shown {
		head := escapeHTML(t.columns[i].head)
		if band := t.columns[i].band; band > 0 {
			head = square("■", t.bandColours()[band-1]) + head
		}
		style := styles[i] + breaking(t.columns[i].head)
		if t.columns[i].bar {
			style += fmt.Sprintf("width:%dem", longestBars)
		}
		tag := "th"
		if head == "" { // a screen reader would announce an empty heading
			tag = "td"
		}
		row.WriteString("<" + tag + classOf(i) + styleAttribute(style) + ">" + head + "</" + tag + ">")
	}
	h.line("<thead><tr>" + row.String() + "</tr></thead><tbody>")
	for _, cells := range t.rows {
		row.Reset()
		for _, i := range shown {
			row.WriteString(htmlCell(t.columns[i], cells[i], classOf(i), styles[i]))
		}
		h.line("<tr>" + row.String() + "</tr>")
	}
	h.line("</tbody></table>")
}

// openFrame starts the box around rows. One that scrolls says how many there are, since paper cannot show that.
func (h *fragment) openFrame(rows int, scrolls bool, what string) {
	if !scrolls {
		h.line(`<div style="overflow:auto">`)
		return
	}
	if !*h.isCut {
		h.footnote(fmt.Sprintf("%d %s in all", rows, what))
	}
	// In JupyterLab this ends in the middle of a row, which shows that there is more.
	h.line(`<div style="max-height:526px;overflow:auto">`)
}

// columnStyles returns the declarations that all cells of each column share.
func columnStyles(t *grid, extents []extent) (styles []string) {
	for i, c := range t.columns {
		style := ""
		if extents != nil && i < t.keys {
			style = fmt.Sprintf("left:%.1fem;", widthNeeded(span(0, i), extents))
		}
		if extents != nil && i < t.keys-1 {
			style += fmt.Sprintf("min-width:%.1fem;", extents[i].least)
		}
		if c.words {
			style += "text-align:left;"
		}
		styles = append(styles, style)
	}
	return styles
}

// breaking returns the declaration that lets a very long word break.
func breaking(text string) string {
	for word := range strings.FieldsSeq(text) {
		if displayWidth(word) > longestUnbroken && !isFraction(word) {
			return "word-break:break-word;"
		}
	}
	return ""
}

// longestUnbroken is the most characters of a word that a narrow page keeps on one line.
const longestUnbroken = 18

func styleAttribute(declarations string) string {
	if declarations == "" {
		return ""
	}
	return ` style="` + strings.TrimSuffix(declarations, ";") + `"`
}

func square(shape string, colour chart.Colour) string {
	return fmt.Sprintf(`<span style="color:%s">%s</span>&nbsp;`, colour, shape)
}

func htmlCell(col column, c cell, class, style string) string {
	markup := unbroken(c.text)
	style += breaking(c.text)
	if c.strong {
		markup = boldHTML(markup)
	}
	if c.swatch > 0 {
		shape := "■"
		if c.swatch > chart.MaxSeries/2 { // these repeat a colour, and their lines are dashed
			shape = "□"
		}
		markup = square(shape, chart.SeriesColour(c.swatch-1)) + markup
	}
	// A translucent ground leaves the theme's own text legible, light or dark.
	const deepestShade, wordShade = 0.6, 0.35
	switch {
	case col.bands != nil:
		for band, share := range c.bands {
			if share > 0 {
				markup += fmt.Sprintf(`<div style="float:left;width:%.1f%%;height:12px;background-color:%s"></div>`, 99.4*share, col.bands[band])
			}
		}
	case col.bar && c.share > 0:
		markup += fmt.Sprintf(`<div style="width:%d%%;height:10px;background-color:%s"></div>`, max(nearest(c.share, 101), 1), chart.SeriesColour(col.series))
	case c.ground != 0:
		style += "background-color:" + c.ground.Translucent(wordShade)
	case col.shaded && c.text != "" && c.share != unshaded:
		style += "background-color:" + chart.SeriesColour(0).Translucent(c.share*deepestShade)
	}
	return "<td" + class + styleAttribute(style) + ">" + markup + "</td>"
}
