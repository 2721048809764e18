package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"golang.org/x/text/unicode/norm"
)

// headerAmong returns the place of the header: the first row that is no title.
// A title is much narrower than the table, or narrower and set apart.
func headerAmong(rows []row) int {
	rows = rows[:min(len(rows), sampleRows)]
	width, seen := 1, map[int]int{}
	for _, line := range rows {
		if filled := line.filled(); filled > 1 {
			seen[filled]++
			if seen[filled] > seen[width] {
				width = filled
			}
		}
	}
	for i, line := range rows[:len(rows)-1] {
		filled, apart := line.filled(), rows[i+1].number > line.number+1
		isTitle := 2*filled <= width || filled < width && (apart || strings.HasPrefix(line.cells[0], "# "))
		if width == 1 {
			isTitle = titlesOneColumn(rows[i:]) || strings.HasPrefix(line.cells[0], "# ") && !isNumeric(rows[i+1])
		}
		if !isTitle {
			return i
		}
	}
	return len(rows) - 1
}

func isNumeric(line row) bool { return meaningOf(line.cells[len(line.cells)-1]).kind == numberCell }

// titlesOneColumn reports whether the first row stands above an empty row, a heading and a number.
func titlesOneColumn(rows []row) bool {
	first := slices.IndexFunc(rows, isNumeric)
	return first >= 2 && first <= 5 && rows[first-1].number > rows[first-2].number+1 && rows[first].number == rows[first-1].number+1
}

// checkHeader refuses one whose cells are like those below them.
func (r *reader) checkHeader(header row, body []row) {
	body = slices.Clone(body[:min(len(body), sampleRows)])
	isRepeat := func(line row) bool { return slices.Equal(line.cells, header.cells) }
	copies := len(body) - len(slices.DeleteFunc(slices.Clone(body), isRepeat))
	body = slices.DeleteFunc(body, isRepeat)
	different := map[string]bool{}
	for _, line := range body {
		different[strings.Join(line.cells, "\n")] = true
	}
	var alike, unlike, other int
	var example string
	var numbers []value.Value
	for place, heading := range header.cells {
		m, counts, recurs, worded := r.meaning(heading), map[[2]bool]int{}, false, 0
		class := func(m *meaning) [2]bool { return [2]bool{m.kind == numberCell || m.kind == truthCell, m.dice != nil} }
		for _, line := range body {
			r.budget.Charge(100)
			if below := r.meaning(line.at(place)); below.kind != blankCell {
				if counts[class(below)]++; below.hasMore {
					worded++
				}
				recurs = recurs || line.at(place) == heading
			}
		}
		texts, all := counts[[2]bool{}], counts[[2]bool{}]+counts[[2]bool{true}]+counts[[2]bool{true, true}]
		switch {
		case heading == "":
		case recurs && !class(m)[0] && place == 0 && other == 0 && len(header.cells) > 1:
			other = body[slices.IndexFunc(body, func(line row) bool { return line.at(0) == heading })].number
			fallthrough
		case recurs || m.kind == blankCell && 2*texts < all || class(m)[0] && (2*counts[class(m)] > all && !(m.hasMore && worded == 0) || len(body) == 0):
			alike, example = alike+1, cmp.Or(example, heading)
			if m.kind == numberCell && m.dice == nil {
				numbers = append(numbers, m.value)
			}
		case 2*texts < all || texts < all && m.kind == textCell && len(header.cells) > 1 && unlike == 0:
			unlike++
		}
	}
	// Levels or years may head the columns.
	corner := fieldName(header.cells[0])
	areSteps := len(numbers) > 1 && len(numbers) == alike && slices.IsSortedFunc(numbers, value.Order) && (unlike > 0 || corner == "" && header.cells[0] == "" || corner == "name")
	switch {
	case other > 0 && unlike > 0:
		panic(r.mistake(other, "another table starts here").Hintf("give each table a file or a sheet of its own"))
	case unlike == 0 && alike == 0 && copies > 0 && len(different) < len(body): // cards without counts
		alike, example = 1, header.cells[0]
	case unlike == 0 && alike == 0 && len(body) > 0 && !HasWords(strings.Join(header.cells, " "), "name"):
		r.notef("row %d of %s is taken for its header, and starts with %s; if it is data, put a row of headings above it", header.number, r.name, quoted(header.cells[0]))
	}
	if alike > 0 && alike >= unlike && !areSteps {
		panic(r.mistake(header.number, "this is no header, since %s is like the cells below it", quoted(example)).
			Hintf(`put a row of headings above it; if it is the header, start its cells with words, as in "level 1"`))
	}
}

// columns names each that has a heading or a cell.
func (r *reader) columns(header row, body []row) (columns []*column) {
	isFilled := make([]bool, len(header.cells))
	for _, line := range body {
		if r.delimiter != 0 && len(line.cells) > header.width {
			panic(r.mistake(line.number, "%s is in column %d, which has no heading in row %d", quoted(line.cells[len(line.cells)-1]), len(line.cells), header.number).
				Hintf("give the column a heading, or put quotes around a cell that holds a comma or semicolon"))
		}
		isFilled = append(isFilled, make([]bool, max(len(line.cells)-len(isFilled), 0))...)
		r.budget.Charge(5 * len(line.cells))
		for place, cell := range line.cells {
			isFilled[place] = isFilled[place] || cell != ""
		}
	}
	taken := map[string]bool{}
	for place, hasCells := range isFilled {
		r.budget.Charge(500)
		heading := header.at(place)
		if heading == "" && (!hasCells || place == 0 && numbersTheRows(body)) {
			continue
		}
		name := cmp.Or(fieldName(heading), map[string]string{"#": "number", "%": "percent"}[heading], "column_"+strconv.Itoa(place+1))
		if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) {
			name = "_" + name
		}
		if earlier := name; taken[name] {
			for name += "_" + strconv.Itoa(place+1); taken[name]; {
				name += "_"
			}
			r.noteRow(header, fmt.Sprintf("an earlier column is the field %s, so %s is %s", earlier, quoted(heading), name))
		}
		taken[name], columns = true, append(columns, &column{name: name, place: place})
	}
	return columns
}

// numbersTheRows reports whether the first column counts from 0 or 1, as pandas and R write it.
func numbersTheRows(body []row) bool {
	for i, line := range body {
		if line.at(0) != strconv.Itoa(i) && line.at(0) != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// fieldName returns a heading in lower case, with one _ between its words.
func fieldName(heading string) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd, unicode.M) })
	return norm.NFC.String(strings.Join(words, "_"))
}
