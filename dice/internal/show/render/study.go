package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// study places a report's results along its dimensions, and names them. Results are known by their indexes.
type study struct {
	budget  *budget.Budget
	results []report.Result
	items   int
	loops   int         // how many of the dimensions are loops
	dims    []dimension // the loops, outermost first, and then the items
	// labelled is set if the only item's labels say something that the loops' names do not.
	labelled bool
}

// dimension is a loop variable, or the items.
type dimension struct {
	title   string
	prefix  string        // goes before a name that stands alone: "n="
	values  []value.Value // of a loop
	names   []string      // of each value or item
	isNamed bool          // each value says what it is without the variable
	places  []int         // which of them each result has
}

func (d *dimension) isNumeric() bool {
	return d.values != nil && every(d.values, func(v *value.Value) bool { return v.IsNumber() && v.Kind() != value.BoolKind })
}

func newStudy(b *budget.Budget, r *report.Report) *study {
	s := &study{budget: b, results: r.Results, items: max(r.Items, 1)}
	if len(r.Results) == 0 {
		return s
	}
	s.loops = len(r.Results[0].For)
	for loop, setting := range r.Results[0].For {
		d := dimension{title: setting.Name, prefix: setting.Name + "=", isNamed: true}
		if loop < len(r.Axes) && r.Axes[loop].Title != "" {
			d.title = label(r.Axes[loop].Title)
			d.prefix = d.title + " "
		}
		var values value.Index
		for _, result := range r.Results {
			b.Charge(outcomeWork + result.For[loop].Value.Cost())
			place, isNew := values.Of(result.For[loop].Value)
			d.places = append(d.places, place)
			if isNew {
				d.names = append(d.names, settingName(result.For[loop]))
				d.isNamed = d.isNamed && result.For[loop].Known.Kind() == value.TextKind
			}
		}
		d.values = values.Values
		if d.isNamed || setting.Label != "" {
			d.prefix = ""
		}
		s.dims = append(s.dims, d)
	}
	s.readLabels()
	return s
}

func settingName(setting report.Setting) string {
	return cmp.Or(label(setting.Label), edge(setting.Known))
}

// all returns the index of every result.
func (s *study) all() []int { return s.stride(0, 1) }

// ofItem returns one item's results. Those of item 0 stand for the steps of the loops.
func (s *study) ofItem(item int) []int { return s.stride(item, s.items) }

func (s *study) stride(first, step int) (results []int) {
	for i := first; i < len(s.results); i += step {
		results = append(results, i)
	}
	return results
}

func (s *study) itemNames() []string { return s.dims[s.loops].names }

// span returns the indexes of the dimensions from first to just before end.
func span(first, end int) (dims []int) {
	for d := first; d < end; d++ {
		dims = append(dims, d)
	}
	return dims
}

// varying returns the dimensions along which results differ: the loops, and the items if there are several.
func (s *study) varying() []int {
	if s.items == 1 && s.loops > 0 {
		return span(0, s.loops)
	}
	return span(0, s.loops+1)
}

// split groups results that agree along some dimensions, in the order in which they come.
func (s *study) split(results, dims []int) (groups [][]int) {
	var keys value.Index
	for _, i := range results {
		s.budget.Charge(outcomeWork * (5 + len(dims)))
		key := make([]value.Value, len(dims))
		for k, d := range dims {
			key[k] = value.Int(int64(s.dims[d].places[i]))
		}
		at, isNew := keys.Of(value.List(key))
		if isNew {
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// isDense reports whether the loops take more than half of all combinations of their values.
func (s *study) isDense() bool {
	combinations := 1.0
	for _, d := range s.dims {
		combinations *= float64(len(d.names))
	}
	return float64(2*len(s.results)) > combinations
}

// isGrid reports whether one item fills a table with the innermost loop across it.
func (s *study) isGrid() bool { return s.items == 1 && s.loops >= 2 && s.isDense() && !s.labelled }

// numberLoop returns the loop over the most numbers, or -1 if no loop is over several.
func (s *study) numberLoop() int {
	best, most := -1, 2
	for loop, d := range s.dims[:s.loops] {
		if d.isNumeric() && len(d.values) >= most {
			best, most = loop, len(d.values)
		}
	}
	return best
}

// value returns the bare name that a result has along a dimension.
func (s *study) value(result, dim int) string { return s.dims[dim].names[s.dims[dim].places[result]] }

// describe says where a result lies along some dimensions: "axe, ac=15".
func (s *study) describe(result int, dims []int) string {
	var parts []string
	for _, d := range dims {
		parts = append(parts, s.dims[d].prefix+s.value(result, d))
	}
	return strings.Join(parts, ", ")
}

// rowName is describe for a row of a chart, and also returns what the rows are headed by.
func (s *study) rowName(result int, dims []int) (name, title string) {
	switch {
	case s.labelled && len(dims) == s.loops:
		return s.shortName(result), ""
	case len(dims) == 1:
		return s.value(result, dims[0]), s.dims[dims[0]].title
	}
	return s.describe(result, dims), ""
}

// fullName tells a result from all others, wherever it stands.
func (s *study) fullName(result int) string {
	r := &s.results[result]
	if s.loops == 0 {
		return label(r.Label)
	}
	name := label(r.Item)
	if r.LabelVaries() {
		name = label(r.Label)
	}
	unsaid := slices.DeleteFunc(span(0, s.loops), func(loop int) bool {
		return r.LabelVaries() && strings.Contains(name, s.value(result, loop))
	})
	if len(unsaid) == 0 {
		return name
	}
	return name + " (" + s.describe(result, unsaid) + ")"
}

// shortName is fullName under a title that names the only item.
func (s *study) shortName(result int) string {
	if s.items == 1 && s.loops > 0 && !s.labelled {
		return s.describe(result, span(0, s.loops))
	}
	return s.fullName(result)
}

// subject names the only item of a loop, or returns "".
func (s *study) subject() string {
	if s.items > 1 || s.loops == 0 {
		return ""
	}
	return cmp.Or(s.results[0].Item, s.results[0].Label)
}
