package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// A row has at least one cell that is filled, and ends with one.
type row struct {
	number int // as a spreadsheet shows it
	cells  []string
	width  int // with the empty cells at its end
}

func (r row) at(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

const (
	// delimiters are in order of preference: text and numbers often hold commas, and seldom tabs.
	delimiters = "\t;,|"
	// oneColumn is a delimiter that no text holds.
	oneColumn = '\x1f'
	// So much of a file decides its delimiter and its header.
	sampleRows  = 100
	sampleBytes = 1 << 18
)

// split cuts text into rows and cells.
func (r *reader) split(text string) []row {
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == 5 && strings.HasPrefix(first, "sep=") && strings.Contains(delimiters, first[4:]) {
		r.delimiter, text = rune(first[4]), rest // Excel obeys this line, and does not count it
	} else {
		r.delimiter = r.guessDelimiter(text)
	}
	rows, err := r.scanForgiving(text, r.delimiter, math.MaxInt)
	if err != nil {
		panic(r.mistake(rows[len(rows)-1].number, "a cell starts with a quote, and does not end with one").
			Hintf(`close the quote; inside quotes, a quote is written twice: "24"" range"`))
	}
	return rows
}

// scanForgiving is scan, but allows spaces or words after a closing quote, and a quote inside a cell, as in a range of 24".
func (r *reader) scanForgiving(text string, delimiter rune, limit int) ([]row, error) {
	rows, err := r.scan(text, delimiter, false, limit)
	if errors.Is(err, csv.ErrQuote) {
		between := func(expression string) *regexp.Regexp {
			return regexp.MustCompile(strings.ReplaceAll(expression, "¦", regexp.QuoteMeta(string(delimiter))))
		}
		text = between(`" +(\n|$|¦)`).ReplaceAllString(text, `"$1`)
		text = between(`(?m)(^|¦)"[^"\n¦]+"[^"\n¦][^\n¦]*`).ReplaceAllStringFunc(text, func(cell string) string {
			start := strings.IndexByte(cell, '"')
			return cell[:start] + `"` + strings.ReplaceAll(cell[start:], `"`, `""`) + `"`
		})
		rows, err = r.scan(text, delimiter, false, limit)
	}
	if errors.Is(err, csv.ErrBareQuote) {
		return r.scan(text, delimiter, true, limit)
	}
	return rows, err
}

// scan returns up to limit rows. After an error, the last has no cells and tells where that was.
func (r *reader) scan(text string, delimiter rune, bareQuotes bool, limit int) (rows []row, err error) {
	// The library holds some tens of bytes for each cell of a row, before any limit could see them.
	const longestRow = 1 << 20
	rest := &io.LimitedReader{R: strings.NewReader(text)}
	in := csv.NewReader(rest)
	in.Comma, in.LazyQuotes, in.FieldsPerRecord = delimiter, bareQuotes, -1
	in.TrimLeadingSpace = delimiter != '\t'
	for breaks := 0; len(rows) < limit; { // breaks are the line ends inside cells so far
		rest.N = longestRow
		cells, err := in.Read()
		if rest.N == 0 && err == nil {
			panic(fault.New(fault.Limit, "%s has a row that is longer than the limit of 1 MiB", r.name).Hintf("save only the columns that you need"))
		}
		if err == io.EOF {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return append(rows, row{number: bad.StartLine - breaks}), err
		}
		line, _ := in.FieldPos(0)
		number := line - breaks
		for i, cell := range cells {
			r.budget.Charge(50 + len(cell))
			inside := strings.Count(cell, "\n")
			if inside > 0 && bareQuotes && strings.ContainsRune(cell, delimiter) {
				return append(rows, row{number: number}), csv.ErrQuote // it has swallowed the rows after it
			}
			breaks += inside
			cells[i] = cleaned(cell)
		}
		width := len(cells)
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if slices.ContainsFunc(cells, holdsData) {
			rows = append(rows, row{number, cells, width})
			budget.Elements(float64(len(rows)))
		}
	}
	return rows, nil
}

// holdsData is false for an empty cell, and for what Markdown draws around and across a table.
func holdsData(cell string) bool {
	return strings.Trim(cell, "-:") != "" && !strings.HasPrefix(cell, "```")
}

// cleaned returns a cell as it looks: on one line, and without what cannot be seen.
func cleaned(cell string) string {
	cell = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell)
	return norm.NFC.String(strings.TrimFunc(cell, func(r rune) bool { return r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) }))
}

// guessDelimiter returns the one that cuts the most rows.
func (r *reader) guessDelimiter(text string) rune {
	best, most := oneColumn, 0
	for _, delimiter := range delimiters {
		rows, _ := r.scanForgiving(text[:min(len(text), sampleBytes)], delimiter, sampleRows)
		first := slices.IndexFunc(rows, func(line row) bool { return len(line.cells) > 1 })
		if first < 0 {
			continue
		}
		if _, decimal := parseNumber(strings.Join(rows[first].cells, ","), ','); decimal && delimiter == ',' && first > 0 {
			continue // one column of numbers such as 3,5
		}
		cut := 0
		for _, line := range rows[first:] {
			if len(line.cells) > 1 {
				cut++
			}
		}
		if cut > most && (first == 0 || 2*cut > len(rows)-first) {
			best, most = delimiter, cut
		}
	}
	if most == 0 {
		return loneDelimiter(text)
	}
	return best
}

// loneDelimiter returns the delimiter of a table with one column, which shows only if it ends the first line.
func loneDelimiter(text string) rune {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if end := len(first) - 1; end >= 0 && strings.Contains(delimiters, first[end:]) {
		return rune(first[end])
	}
	return oneColumn
}
