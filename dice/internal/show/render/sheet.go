package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// A spreadsheet must tell the number 5 from the label "5". So a plain presenter sets each number between marks that no text holds,
// with its kind before it and the ends of its interval after it.
const (
	numberMark = "\x00"
	asNumber   = '#'
	asChance   = '%'
)

func marked(kind byte, number string) string { return numberMark + string(kind) + number + numberMark }

// plainDecimal spells a number for a sheet.
func plainDecimal(kind byte, r report.Ratio) string {
	if !r.IsSampled() {
		return marked(kind, csvDecimal(r))
	}
	low, high := intervalText(r)
	return marked(kind, csvDecimal(r)+" "+low+" "+high)
}

// sheetCell is a cell without its marks.
type sheetCell struct {
	text, low, high string
	kind            byte // 0 for text
}

func unmarked(text string) sheetCell {
	parts := strings.Split(text, numberMark)
	if len(parts) == 3 && parts[0]+parts[2] == "" {
		number, interval, _ := strings.Cut(parts[1][1:], " ")
		low, high, _ := strings.Cut(interval, " ")
		return sheetCell{number, low, high, parts[1][0]}
	}
	for i := 1; i < len(parts); i += 2 {
		parts[i] = parts[i][min(1, len(parts[i])):]
	}
	return sheetCell{text: strings.Join(parts, "")}
}

func newPlainPresenter(b *budget.Budget, r *report.Report, o Options) *presenter {
	p := newPresenter(b, r, o, 0)
	p.plain = true
	return p
}

// addIntervals gives the intervals in a table's cells columns at its end.
func addIntervals(t *grid) {
	for at, c := range t.columns {
		for _, end := range []string{"low", "high"} {
			t.addTexts(column{head: c.head + " " + end}, len(t.rows), func(row int) string {
				switch own := unmarked(t.rows[row][at].text); {
				case own.low == "":
					return ""
				case end == "low":
					return marked(own.kind, own.low)
				default:
					return marked(own.kind, own.high)
				}
			})
		}
	}
}

// addSources adds columns for what a table alone would not say: its number of plays, and its inputs.
func (p *presenter) addSources(t *grid) {
	plays := strings.ReplaceAll(strings.TrimSuffix(playsOf(p.report.Results), " plays"), ",", "")
	t.addTexts(column{head: "plays"}, len(t.rows), func(int) string { return plays })
	for _, input := range p.report.Inputs {
		t.addTexts(column{head: cmp.Or(input.Label, input.Name)}, len(t.rows), func(int) string { return plainSetting(p.budget, input.Known) })
	}
}

// withoutBars leaves out the columns that hold only a picture.
func withoutBars(t *grid) (columns []int) {
	return slices.DeleteFunc(span(0, len(t.columns)), func(at int) bool { return t.columns[at].bar && t.columns[at].head == "" })
}

func kindOf(v value.Value) byte {
	if v.IsChance() {
		return asChance
	}
	return asNumber
}
