package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

// isTotal reports whether a row is named as one that adds up the others.
func isTotal(line row) bool {
	return len(line.cells) > 1 && slices.Contains([]string{"total", "totals", "grand_total", "sum"}, fieldName(line.cells[0]))
}

// titlesOneColumn reports whether the first row stands above an empty row, a heading and a number.
func titlesOneColumn(rows []row) bool {
	first := slices.IndexFunc(rows, isNumeric)
	return first >= 2 && first <= 5 && rows[first-1].number > rows[first-2].number+1 && rows[first].number == rows[first-1].number+1
}

// columns returns those that have a heading, and refuses cells in any other.
func (r *reader) columns(header row, body []row) (columns []*column) {
	headings := map[string]string{}
	for place, heading := range header.cells {
		if heading == "" {
			continue
		}
		name := fieldName(heading)
		if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) {
			panic(r.mistake(header.number, "the heading %s cannot be the name of a field", quoted(heading)).
				Hintf("start each heading with a letter, as in \"level 1\"; if this row is data, put a row of headings above it"))
		}
		if earlier, repeated := headings[name]; repeated {
			panic(r.mistake(header.number, "the headings %s and %s are both the field %s", quoted(earlier), quoted(heading), name).
				Hintf("rename one of them"))
		}
		headings[name] = heading
		columns = append(columns, &column{name: name, place: place})
	}
	numbered := header.cells[0] == "" && numbersTheRows(body)
	for _, line := range body {
		for place, cell := range line.cells {
			if cell != "" && header.at(place) == "" && (place > 0 || !numbered) {
				panic(r.mistake(line.number, "%s is in column %d, which has no heading in row %d", quoted(cell), place+1, header.number).
					Hintf("give the column a heading, or put quotes around a cell that holds a comma or semicolon"))
			}
		}
	}
	return columns
}

// numbersTheRows reports whether the first column counts from 0 or 1, as pandas and R write it.
func numbersTheRows(body []row) bool {
	for i, line := range body {
		if line.cells[0] != strconv.Itoa(i) && line.cells[0] != strconv.Itoa(i+1) {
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
