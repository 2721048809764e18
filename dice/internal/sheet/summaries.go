package sheet

import (
	"math"
	"slices"
	"strings"
)

// Words for a row that sums others up. The weak ones count only below such a row, since Max may be a name.
var (
	meanWords    = strings.Fields("average averages avg mean mittelwert durchschnitt moyenne promedio")
	summaryWords = append(strings.Fields("total totals sum subtotal summe gesamt somme totaal totale suma"), meanWords...)
	weakWords    = strings.Fields("min max minimum maximum median count")
)

// tally adds up the numbers of each column.
type tally struct {
	sums   []float64
	counts []int
}

// withoutSummaries leaves out each row that is called a total or an average, if it stands at the end or its numbers bear that out.
// So it does a last row without a label that is a sum.
func (r *reader) withoutSummaries(columns []*column, body []row) []row {
	if len(columns) < 2 || columns[1].isText {
		return body
	}
	labelOf := func(line row) string {
		if at := slices.IndexFunc(line.cells, func(cell string) bool { return r.meaning(cell).kind == textCell }); at >= 0 && len(line.cells[at]) < 40 {
			return line.cells[at]
		}
		return ""
	}
	end := len(body)
	for i := len(body) - 1; i > 0; i-- {
		name := strings.TrimPrefix(fieldName(labelOf(body[i])), "grand_")
		if slices.Contains(summaryWords, name) && body[i].filled() > 1 {
			end = i
		} else if !slices.Contains(weakWords, name) && body[i].filled() > 1 {
			break
		}
	}

	var kept []row
	all, group := newTally(len(columns)), newTally(len(columns))
	for i, line := range body {
		numbers, label := r.numbersIn(columns, line), labelOf(line)
		if i == end && slices.Contains(meanWords, fieldName(label)) && all.contradictsMean(numbers) { // it may be a grade, between easy and hard
			end++
		}
		isLast := i == len(body)-1 && label == "" && all.matches(numbers, false) && i > 1
		switch {
		case i >= end, hasSummaryWord(label) && (group.matches(numbers, true) || all.matches(numbers, true)):
			r.noteRow(line, quoted(label)+" is left out as a summary; rename it if it is data")
			group = newTally(len(columns))
			continue
		case isLast && labelOf(body[i-1]) != "":
			r.noteRow(line, "it is left out, as it has no name and is the sum of the others; name it if it is data")
			continue
		case isLast:
			r.notef("row %d of %s is the sum of the others; delete it if it is a total", line.number, r.name)
		}
		all.add(numbers)
		group.add(numbers)
		kept = append(kept, line)
	}
	return kept
}

func (r *reader) noteRow(line row, why string) {
	const mostNotes = 5
	if len(r.Notes) < mostNotes {
		r.notef("row %d of %s: %s", line.number, r.name, why)
	} else if len(r.Notes) == mostNotes {
		r.notef("there are more such notes on %s", r.name)
	}
}

func hasSummaryWord(label string) bool {
	label = strings.ToLower(label)
	return slices.ContainsFunc(summaryWords, func(word string) bool { return strings.Contains(label, word) && HasWords(label, word) })
}

// numbersIn has NaN for a cell that is no number.
func (r *reader) numbersIn(columns []*column, line row) []float64 {
	numbers := make([]float64, len(columns))
	for i, c := range columns {
		r.budget.Charge(100)
		m := r.meaning(line.at(c.place))
		if n, isSmall := m.value.Int64(); m.kind != numberCell || m.dice != nil {
			numbers[i] = math.NaN()
		} else if numbers[i] = float64(n); !isSmall {
			numbers[i], _ = m.value.Rat().Float64()
		}
	}
	return numbers
}

func newTally(columns int) tally { return tally{make([]float64, columns), make([]int, columns)} }

func (t tally) add(numbers []float64) {
	for i, x := range numbers {
		if !math.IsNaN(x) {
			t.sums[i] += x
			t.counts[i]++
		}
	}
}

// matches reports whether most of a row's numbers are sums of the rows so far, or perhaps their means.
func (t tally) matches(numbers []float64, orMeans bool) bool {
	votes := 0
	for i, x := range numbers {
		near := func(y float64) bool { return math.Abs(x-y) <= 0.006 }
		if t.counts[i] > 0 && x != 0 && (near(t.sums[i]) || orMeans && near(t.sums[i]/float64(t.counts[i])) && t.counts[i] > 2 && x != math.Round(x)) {
			votes++
		} else if !math.IsNaN(x) && x != 0 {
			votes--
		}
	}
	return votes > 0
}

// contradictsMean reports whether a row has numbers below others, and none of them is their mean, however it was rounded.
func (t tally) contradictsMean(numbers []float64) (contradicts bool) {
	for i, x := range numbers {
		if t.counts[i] > 0 && math.Abs(x-t.sums[i]/float64(t.counts[i])) < 1 {
			return false
		}
		contradicts = contradicts || t.counts[i] > 0 && !math.IsNaN(x)
	}
	return contradicts
}
