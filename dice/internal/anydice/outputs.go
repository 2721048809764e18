package anydice

import (
	"fmt"
	"math"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

const maxOutputs = 10_000

// shown is what one output statement has given.
type shown struct {
	die    *die
	result report.Result
	named  bool
}

func (s *output) execute(m *machine) bool {
	d := s.value.evaluate(m)
	m.at = &s.span
	if len(m.outputs) == maxOutputs {
		panic(fault.New(fault.Limit, "this program has more outputs than the limit of 10,000").Hintf("loop over fewer values"))
	}
	o := shown{named: s.label != nil}
	if d.sequence != nil {
		o.die = m.withFaces(d)
	} else {
		o.die = m.asDie(d)
	}
	o.result = m.resultOf(o.die)
	o.result.Label = m.label(s)
	if !o.die.isEmpty() {
		least, greatest := o.die.extremes()
		if least.Kind() != value.IntKind || greatest.Kind() != value.IntKind {
			m.noteOverflow(s.span)
		}
	}
	m.outputs = append(m.outputs, o)
	return false
}

// resultOf returns a value or a table. A sum that is too large for a table still has its summary.
func (m *machine) resultOf(d *die) report.Result {
	if d.isEmpty() {
		return report.Result{Odds: report.OddsOf(m.budget, nil)}
	}
	var table *dist.Dist
	if m.budget.Try(math.MaxFloat64, func() { table = m.table(d) }) {
		return report.ResultOf(m.budget, table)
	}
	m.budget.Poll() // running out of time is not a matter of size
	moments, _ := dist.SumMoments(m.budget, d.sum.terms)
	moments.Mean = value.Add(moments.Mean, d.shift)
	least, greatest := d.extremes()
	odds := &report.Odds{Stats: report.Stats{Min: &least, Max: &greatest}}
	odds.Stats.SetMoments(moments, true, true)
	return report.Result{Odds: odds}
}

// label returns an output's name, or else its text with the values of the loops around it.
func (m *machine) label(s *output) string {
	var label strings.Builder
	for _, p := range s.label {
		label.WriteString(p.text)
		if p.variable != nil {
			label.WriteString(m.spell(p.variable.evaluate(m)))
		}
		m.budget.Reserve(float64(label.Len()))
	}
	if s.label == nil {
		label.WriteString(oneLine(s.span.Text()))
		var settings []string
		for _, l := range m.loops {
			settings = append(settings, l.name.text+"="+m.spell(m.variables[l.name.slot].datum))
		}
		if settings != nil {
			label.WriteString(" (" + strings.Join(settings, ", ") + ")")
		}
	}
	m.budget.Charge(10 * label.Len())
	return label.String()
}

// comparison returns the outputs as one report. Those without a name that would read alike get their numbers.
func (m *machine) comparison() *report.Report {
	const workOfPairs = 2e9
	uses := map[string]int{}
	for _, o := range m.outputs {
		uses[o.result.Label]++
	}
	labels, results := make([]string, len(m.outputs)), make([]report.Result, len(m.outputs))
	for i, o := range m.outputs {
		if o.result.Label == "" {
			o.result.Label = fmt.Sprintf("output %d", i+1)
		} else if !o.named && uses[o.result.Label] > 1 {
			o.result.Label = fmt.Sprintf("output %d: %s", i+1, o.result.Label)
		}
		labels[i], results[i] = o.result.Label, o.result
	}
	r := report.New(labels, nil, results)
	r.Notes = m.notes.all()
	m.budget.Try(workOfPairs, func() { r.Pairs = report.PairsOf(m.budget, r, nil) })
	return r
}
