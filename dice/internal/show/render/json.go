package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// JSON returns r as one line, or as one line per roll. No display setting changes it.
//
// It is written directly, not marshalled from a tree: a result can run to
// hundreds of megabytes, and the writing must be metered and interruptible.
func JSON(b *budget.Budget, r *report.Report, _ Options) string {
	w := &jsonWriter{budget: b}
	switch {
	case !hasResults(r):
	case r.Kind == report.Rolled:
		for i := range r.Rolls {
			w.roll(&r.Rolls[i])
			w.endLine(r)
		}
	case r.Kind == report.Single:
		w.result(&r.Results[0])
		w.endLine(r)
	default:
		w.several(r)
		w.endLine(r)
	}
	return w.out.String()
}

// jsonWriter's methods for results and rolls leave their object open for more fields.
type jsonWriter struct {
	budget  *budget.Budget
	out     strings.Builder
	scratch []byte
}

func (w *jsonWriter) raw(text string) { w.out.WriteString(text) }

func (w *jsonWriter) array(n int, element func(i int)) {
	w.raw("[")
	for i := range n {
		w.budget.Charge(outcomeWork)
		if i > 0 {
			w.raw(",")
		}
		element(i)
	}
	w.raw("]")
}

// text also escapes the controls that JSON allows but a terminal would obey.
func (w *jsonWriter) text(text string) {
	w.budget.Charge(10 * len(text))
	w.raw(`"`)
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			w.raw(`\` + string(r))
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&w.out, `\u%04x`, r)
		default:
			w.out.WriteRune(r)
		}
	}
	w.raw(`"`)
}

func (w *jsonWriter) endLine(r *report.Report) {
	if r.Title != "" {
		w.raw(`,"title":`)
		w.text(r.Title)
	}
	w.settings("inputs", r.Inputs)
	w.raw(`,"notes":`)
	w.array(len(r.Notes), func(i int) { w.text(r.Notes[i]) })
	w.raw("}\n")
}

// ratio writes a number object, given its reduced fraction if it is exact.
func (w *jsonWriter) ratio(r report.Ratio, fraction []byte) {
	if r.Approximate {
		w.raw(`{"fraction":null,"decimal":`)
	} else {
		w.raw(`{"fraction":"`)
		w.out.Write(fraction)
		w.raw(`","decimal":`)
	}
	if text, ok := machineDecimal(r); ok {
		w.raw(text)
	} else {
		w.raw("null")
	}
	if r.IsSampled() {
		low, high := intervalText(r)
		w.raw(`,"low":` + low + `,"high":` + high)
	}
	w.raw("}")
}

func (w *jsonWriter) number(v *value.Value) {
	if v == nil {
		w.raw("null")
		return
	}
	w.scratch = w.scratch[:0]
	if v.IsExact() {
		w.scratch = spellWhole(w.budget, w.scratch, v.AsNumber())
	}
	w.ratio(report.RatioOf(*v), w.scratch)
}

func (w *jsonWriter) chance(lowest *reducer, r report.Ratio) {
	w.scratch = w.scratch[:0]
	if !r.Approximate {
		w.scratch = lowest.appendFraction(w.scratch, r.Num)
	}
	w.ratio(r, w.scratch)
}

func (w *jsonWriter) outcome(v value.Value) {
	const safeInJavaScript = 1 << 53
	n, _ := v.Int64()
	switch kind := v.Kind(); {
	case kind == value.BoolKind, kind == value.IntKind && -safeInJavaScript <= n && n <= safeInJavaScript:
		w.raw(v.String())
	case v.IsNumber():
		w.number(&v)
	case kind == value.TextKind:
		w.text(v.Text())
	case kind == value.RecordKind:
		w.raw(`{"fields":{`)
		for i, name := range v.Fields().Names() {
			if i > 0 {
				w.raw(",")
			}
			w.text(name)
			w.raw(":")
			w.outcome(v.Items()[i])
		}
		w.raw("}}")
	default:
		w.array(len(v.Items()), func(i int) { w.outcome(v.Items()[i]) })
	}
}

func (w *jsonWriter) open(kind, label string, loops []report.Setting) {
	w.raw(`{"kind":"` + kind + `","label":`)
	w.text(label)
	w.settings("for", loops)
}

func (w *jsonWriter) settings(key string, all []report.Setting) {
	if len(all) == 0 {
		return
	}
	separator := `,"` + key + `":{`
	for _, setting := range all {
		w.raw(separator)
		w.text(setting.Name)
		w.raw(":")
		w.outcome(setting.Value)
		separator = ","
	}
	w.raw("}")
}

func (w *jsonWriter) result(r *report.Result) {
	switch {
	case r.Chance != nil:
		w.open("chance", r.Label, r.For)
		w.raw(`,"probability":`)
		w.number(r.Chance)
	case r.Value != nil:
		w.open("value", r.Label, r.For)
		w.raw(`,"value":`)
		if r.Value.IsNumber() {
			w.number(r.Value)
		} else {
			w.outcome(*r.Value)
		}
	default:
		w.open("distribution", r.Label, r.For)
		if l := r.Listing(); l != nil {
			w.listing(l)
		} else if r.Odds.Empty {
			w.raw(`,"outcomes":[],"remainder":null,"rolls":null`)
		} else {
			w.raw(`,"outcomes":null,"remainder":null,"rolls":null`)
		}
		w.stats(r.Odds.Stats)
	}
	if r.Plays > 0 {
		w.raw(`,"plays":` + strconv.Itoa(r.Plays))
	}
}

func (w *jsonWriter) listing(l *report.Listing) {
	const punctuation = 240
	reserveOutcomes(w.budget, &w.out, l, 3, punctuation)
	lowest, separator := newReducer(w.budget, l.Total), ""
	w.raw(`,"outcomes":[`)
	eachOutcome(w.budget, l, func(r outcomeRow) {
		w.raw(separator)
		w.raw(`{"value":`)
		w.outcome(r.outcome)
		w.raw(`,"probability":`)
		w.chance(lowest, r.exactly)
		if r.isCumulative() {
			w.raw(`,"at_least":`)
			w.chance(lowest, r.atLeast)
			w.raw(`,"at_most":`)
			w.chance(lowest, r.atMost)
		}
		w.raw("}")
		separator = ","
	})

	w.raw(`],"remainder":`)
	if l.HasRemainder() {
		w.raw(`{"below":`)
		w.bound(l.Below)
		w.raw(`,"above":`)
		w.bound(l.Above)
		w.raw(`,"probability":`)
		w.chance(lowest, l.Chance(l.Unlisted()))
		w.raw("}")
	} else {
		w.raw("null")
	}
	w.raw(`,"rolls":`)
	if l.Counted {
		w.text(l.Total.String())
	} else {
		w.raw("null")
	}
}

func (w *jsonWriter) bound(r *report.Remainder) {
	if r == nil {
		w.raw("null")
		return
	}
	w.outcome(r.Bound)
}

type namedNumber struct {
	name   string
	number *value.Value
}

func (w *jsonWriter) numbers(opening string, fields ...namedNumber) {
	for _, field := range fields {
		w.raw(opening + `"` + field.name + `":`)
		w.number(field.number)
		opening = ","
	}
	w.raw("}")
}

func (w *jsonWriter) stats(s report.Stats) {
	w.numbers(`,"stats":{`, []namedNumber{
		{"min", s.Min}, {"max", s.Max}, {"mean", s.Mean}, {"variance", s.Variance},
		{"sd", s.SD}, {"median", s.Median}, {"mode", s.Mode},
	}...)
}

func (w *jsonWriter) several(r *report.Report) {
	kind := "comparison"
	if r.Kind == report.Sweep {
		kind = "sweep"
	}
	w.raw(`{"kind":"` + kind + `","results":`)
	w.array(len(r.Results), func(i int) {
		w.result(&r.Results[i])
		w.raw("}")
	})
	if r.Kind == report.Sweep {
		return
	}
	w.raw(`,"pairs":`)
	w.array(len(r.Pairs), func(i int) {
		pair := &r.Pairs[i]
		w.numbers(fmt.Sprintf(`{"a":%d,"b":%d,`, pair.A, pair.B),
			[]namedNumber{{"greater", &pair.Greater}, {"equal", &pair.Equal}, {"less", &pair.Less}}...)
	})
}

func (w *jsonWriter) roll(r *report.Roll) {
	w.open("roll", r.Label, r.For)
	w.raw(`,"value":`)
	w.outcome(r.Value)
	w.raw(`,"terms":`)
	w.array(len(r.Terms), func(i int) {
		term := &r.Terms[i]
		w.raw(`{"source":`)
		w.text(term.Source)
		w.raw(`,"dice":`)
		w.array(len(term.Dice), func(i int) {
			w.raw(`{"face":`)
			w.outcome(term.Dice[i].Face)
			w.raw(`,"kept":` + strconv.FormatBool(term.Dice[i].Kept))
			if term.Dice[i].Success {
				w.raw(`,"success":true`)
			}
			w.raw("}")
		})
		w.raw("}")
	})
}
