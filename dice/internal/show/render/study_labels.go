package render

import (
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// A label such as "AC {ac}" or "{w[0]} with a shield" changes with the loops. What changes can name a loop's values,
// and what stays can name the item.

// readLabels names the loops' values by the labels where those do it better, and adds the dimension of the items.
func (s *study) readLabels() {
	items := dimension{}
	for i := range s.results {
		items.places = append(items.places, i%s.items)
	}
	for item := range min(s.items, len(s.results)) {
		items.names = append(items.names, s.nameItem(item))
	}
	s.dims = append(s.dims, items)

	item := slices.IndexFunc(span(0, len(items.names)), func(i int) bool { return s.results[i].LabelVaries() })
	if item < 0 {
		return
	}
	s.labelled = s.items == 1
	for loop, setting := range s.results[0].For {
		if setting.Label == "" {
			s.nameLoop(loop, item)
		}
	}
}

func (s *study) labelsOf(results []int) (labels []string) {
	for _, i := range results {
		s.budget.Charge(10 * longestLabel)
		labels = append(labels, label(s.results[i].Label))
	}
	return labels
}

// nameItem gives the span of an item's labels if they differ by numbers, as in "AC 10 to 20", and else what they share.
func (s *study) nameItem(item int) string {
	r := &s.results[item]
	if s.loops == 0 {
		return label(r.Label)
	}
	if !r.LabelVaries() {
		return label(r.Item)
	}
	start, middles, end := factor(s.labelsOf(s.ofItem(item)))
	first, last := middles[0], middles[len(middles)-1]
	if s.loops == 1 && strings.ContainsFunc(first, unicode.IsDigit) && strings.ContainsFunc(start+first+end, unicode.IsLetter) {
		return joinWords(start, first, "to", last, end)
	}
	if shared := joinWords(start, end); shared != "" {
		return shared
	}
	return label(r.Item)
}

// nameLoop takes the names of a loop's values from the labels of an item, if those tell the values apart, and either
// quote them or stand for lists and records, which make poor names.
func (s *study) nameLoop(loop, item int) {
	d := &s.dims[loop]
	groups := s.split(s.ofItem(item), []int{loop})
	names, whole := make([]string, len(groups)), s.items == 1
	for i, group := range groups {
		start, middles, end := factor(s.labelsOf(group))
		names[i] = joinWords(start, end)
		whole = whole && every(middles, func(middle *string) bool { return *middle == "" })
	}
	if !whole {
		_, names, _ = factor(names)
	}
	if slices.Contains(names, "") || hasRepeats(names) {
		return
	}
	for i, v := range d.values {
		isCompound := !v.IsNumber() && !d.isNamed && report.KnownAs(v).Kind() != value.TextKind || v.Kind() == value.TextKind && strings.IndexAny(v.Text(), "[{") == 0
		if !isCompound && !(whole && strings.Contains(names[i], d.names[i])) {
			return
		}
	}
	d.names, d.prefix = names, ""
	s.labelled = s.labelled && !whole
}

// factor splits texts into the words that all start with, those that differ, and those that all end with.
func factor(texts []string) (start string, middles []string, end string) {
	words := make([][]string, len(texts))
	for i, text := range texts {
		words[i] = strings.Fields(text)
	}
	first := words[0]
	lead, trail := len(first), len(first)
	for _, own := range words {
		lead = sharedRun(min(lead, len(own)), func(k int) bool { return own[k] == first[k] })
	}
	for _, own := range words {
		trail = sharedRun(min(trail, len(own)-lead, len(first)-lead), func(k int) bool { return own[len(own)-1-k] == first[len(first)-1-k] })
	}
	for _, own := range words {
		middles = append(middles, joinWords(own[lead:len(own)-trail]...))
	}
	return joinWords(first[:lead]...), middles, joinWords(first[len(first)-trail:]...)
}

// sharedRun counts how many places in a row, up to most, are the same.
func sharedRun(most int, same func(place int) bool) (n int) {
	for n < most && same(n) {
		n++
	}
	return n
}

func joinWords(words ...string) string {
	return strings.Trim(strings.Join(strings.Fields(strings.Join(words, " ")), " "), " ,:;")
}

func hasRepeats(names []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}
