package render

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// CSV returns the rows of r without the header, or its wide table with one.
func CSV(b *budget.Budget, r *report.Report, o Options) string {
	switch {
	case !hasResults(r):
		return ""
	case o.CSV == Wide || isTable(r):
		return wideCSV(b, r, o)
	}
	return longCSV(b, r, columnsOf(r, nil))
}

// estimateColumns stand among the loop variables, whose names they cannot be.
var estimateColumns = []string{"±low", "±high", "±plays"}

// inputMark starts the column of an input, in the same way.
const inputMark = "="

// columnsOf appends the loop variables of r, and the columns of its inputs and estimates, that are not among the names yet.
func columnsOf(r *report.Report, names []string) []string {
	var loops []report.Setting
	for _, roll := range r.Rolls { // those of :rolls come from several statements
		loops = append(loops, roll.For...)
	}
	if len(r.Results) > 0 {
		loops = r.Results[0].For
	}
	for _, setting := range loops {
		if !slices.Contains(names, setting.Name) {
			names = append(names, setting.Name)
		}
	}
	for _, input := range r.Inputs {
		if !slices.Contains(names, inputMark+input.Name) {
			names = append(names, inputMark+input.Name)
		}
	}
	if playsOf(r.Results) != "" && !slices.Contains(names, estimateColumns[0]) {
		names = append(names, estimateColumns...)
	}
	return names
}

// longCSV returns a row for each outcome, with a column for each of those loop variables. No display setting changes them.
func longCSV(b *budget.Budget, r *report.Report, loops []string) string {
	w := &csvWriter{budget: b, names: loops, settings: make([]string, len(loops))}
	w.rows = csv.NewWriter(&w.out)
	var unsaid []report.Setting
	for _, input := range r.Inputs {
		if column := slices.Index(loops, inputMark+input.Name); column >= 0 {
			w.settings[column] = inertUnlessNumber(plainSetting(b, input.Known))
		} else {
			unsaid = append(unsaid, input)
		}
	}
	for i := range r.Results {
		result := &r.Results[i]
		label := result.Label
		// Rows can be told apart by their labels alone.
		if label == result.Item && len(r.Results) > r.Items {
			label += " (" + settings(result.For) + ")"
		}
		if result.Plays > 0 && !slices.Contains(loops, estimateColumns[0]) {
			label += " (estimated from " + strconv.Itoa(result.Plays) + " plays)"
		}
		if unsaid != nil {
			label += " (" + spellInputs(unsaid) + ")"
		}
		w.set(result.For)
		w.result(inert(label), result)
	}
	for i, roll := range r.Rolls {
		for _, other := range r.Rolls[max(i-1, 0)].For {
			w.set([]report.Setting{{Name: other.Name, Known: value.Text("")}})
		}
		w.set(roll.For)
		w.row(inert(roll.Label), w.outcome(roll.Value), "", "", "", "", w.value(roll.Value))
	}
	w.rows.Flush()
	return w.out.String()
}

type csvWriter struct {
	budget          *budget.Budget
	names, settings []string // of the loop variables
	out             strings.Builder
	rows            *csv.Writer
}

// set fills in the loop variables for the rows that follow.
func (w *csvWriter) set(loops []report.Setting) {
	for _, setting := range loops {
		if column := slices.Index(w.names, setting.Name); column >= 0 {
			w.settings[column] = inertUnlessNumber(plainSetting(w.budget, setting.Known))
		}
	}
}

func (w *csvWriter) row(fields ...string) {
	w.budget.Charge(outcomeWork + len(fields[0]))
	_ = w.rows.Write(append(fields, w.settings...)) // a strings.Builder does not fail
}

// plainSetting spells a loop's value for a spreadsheet.
func plainSetting(b *budget.Budget, v value.Value) string {
	switch {
	case v.Kind() == value.TextKind:
		return v.Text()
	case v.IsNumber() && v.Kind() != value.BoolKind:
		return plainNumber(b, v)
	}
	return string(spellWhole(b, nil, v))
}

// plainNumber spells a number as a decimal.
func plainNumber(b *budget.Budget, v value.Value) string {
	if n, small := v.Int64(); small {
		return strconv.FormatInt(n, 10)
	}
	b.Charge(v.Cost())
	return csvDecimal(report.RatioOf(v))
}

// value returns an outcome as a decimal, if it is a number. True is 1 and false 0, as in arithmetic.
func (w *csvWriter) value(v value.Value) string {
	if !v.IsNumber() {
		return ""
	}
	return plainNumber(w.budget, v)
}

// inert keeps a spreadsheet from running users' text as a formula.
func inert(text string) string {
	text = source.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func (w *csvWriter) outcome(v value.Value) string {
	if v.Kind() == value.TextKind {
		return inert(v.Text())
	}
	return source.Printable(string(spellWhole(w.budget, nil, v)))
}

// csvDecimal goes on where a float cannot, since a CSV field has no null.
func csvDecimal(r report.Ratio) string {
	const floatDigits = 17
	if r.Num == nil || r.Approximate && r.Digits() < 1 {
		return ""
	}
	if text, ok := machineDecimal(r); ok {
		return text
	}
	return scientific(r, floatDigits)
}

// setEstimate fills in the interval of a row's chance, or of its value if that is the estimate.
func (w *csvWriter) setEstimate(fields []string, result *report.Result, row outcomeRow) {
	figure := row.exactly
	if row.outcome.IsEstimate() {
		figure = report.RatioOf(row.outcome)
	}
	clear(fields[:len(estimateColumns)])
	if figure.IsSampled() {
		fields[0], fields[1] = intervalText(figure)
	}
	if result.Plays > 0 {
		fields[2] = strconv.Itoa(result.Plays)
	}
}

func (w *csvWriter) result(label string, result *report.Result) {
	r := result
	l := r.Listing()
	if l == nil {
		w.row(label, "", "", "", "", "", "")
		return
	}
	const punctuation = 100
	reserveOutcomes(w.budget, &w.out, l, 1, punctuation+len(label)+len(strings.Join(w.settings, ",")))
	lowest := newReducer(w.budget, l.Total)
	write := func(outcome, number string, r outcomeRow) {
		var fraction []byte
		if !l.Approximate {
			fraction = lowest.appendFraction(nil, r.exactly.Num)
		}
		if at := slices.Index(w.names, estimateColumns[0]); at >= 0 {
			w.setEstimate(w.settings[at:], result, r)
		}
		w.row(label, outcome, string(fraction), csvDecimal(r.exactly), csvDecimal(r.atLeast), csvDecimal(r.atMost), number)
	}
	certain := l.Chance(l.Total)
	if r.Chance != nil { // both rows, even if one never happens
		yes := report.RatioOf(*r.Chance)
		write("false", "0", outcomeRow{exactly: yes.Complement(), atLeast: certain, atMost: yes.Complement()})
		write("true", "1", outcomeRow{exactly: yes, atLeast: yes, atMost: certain})
		return
	}

	tail := func(side *report.Remainder) (r outcomeRow) {
		r.exactly = l.Chance(side.Weight)
		if l.Numeric(w.budget) {
			r.atLeast, r.atMost = r.exactly, certain
			if side == l.Below {
				r.atLeast, r.atMost = certain, r.exactly
			}
		}
		return r
	}
	if l.Below != nil {
		write("less than "+l.Below.Bound.String(), "", tail(l.Below))
	}
	eachOutcome(w.budget, l, func(r outcomeRow) { write(w.outcome(r.outcome), w.value(r.outcome), r) })
	if l.Above != nil {
		write("more than "+l.Above.Bound.String(), "", tail(l.Above))
	}
	if l.Other != nil {
		write("all others", "", outcomeRow{exactly: l.Chance(l.Other)})
	}
}
