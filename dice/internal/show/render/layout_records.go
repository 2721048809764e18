package render

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/sheet"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// recordsLayout is a list of records, or several results that are records: a column for each field.
type recordsLayout struct{}

func isRecord(v *value.Value) bool {
	return v != nil && v.Kind() == value.RecordKind && len(v.Items()) > 0
}

func areRecords(results []report.Result) bool {
	if len(results) > 1 {
		return every(results, func(r *report.Result) bool { return isRecord(r.Value) })
	}
	list := results[0].Value
	return list != nil && list.Kind() == value.ListKind && len(list.Items()) > 0 && every(list.Items(), isRecord)
}

func (layout recordsLayout) show(p *presenter) {
	if s := p.study; len(s.results) == 1 {
		p.title(s.fullName(0), "")
	} else {
		p.title(s.subject(), "")
	}
	p.out.table(layout.sheet(p))
}

func (recordsLayout) figure(*presenter) chart.Figure { return nil }

func (recordsLayout) sheet(p *presenter) *grid {
	s := p.study
	var records []value.Value
	for _, r := range s.results {
		records = append(records, *r.Value)
	}
	if !isRecord(&records[0]) {
		records = records[0].Items()
	}
	width := len(records[0].Items())
	records = records[:p.shown(len(records), p.room(scrollingRows, min(width, p.mostAcross())), "rows")]

	t := &grid{}
	if len(s.results) > 1 {
		t = p.keyedTable(span(0, len(records)), s.varying())
	}
	names, typed := p.fieldNames(records), map[string]bool{}
	// People see a cell as it was typed, and a spreadsheet gets its number too.
	all := slices.Clone(names)
	names = slices.DeleteFunc(names, func(name string) bool {
		own, isTyped := strings.CutSuffix(name, sheet.TypedSuffix)
		typed[own] = isTyped && !p.plain && slices.Contains(all, own) && areTwins(records, name)
		return typed[own]
	})
	for _, name := range names[:p.shown(len(names), p.mostAcross(), "fields")] {
		var values []value.Value
		for _, record := range records {
			if v, has := record.Field(name); has {
				values = append(values, v)
			}
		}
		spell, isKey := p.speller(values), len(t.columns) == 0
		words := !slices.ContainsFunc(values, func(v value.Value) bool { return v.IsNumber() || v.IsSource() })
		t.addColumn(column{head: label(name), words: words}, len(records), func(row int) cell {
			v, has := records[row].Field(name)
			if typed[name] {
				v, _ = records[row].Field(name + sheet.TypedSuffix)
			}
			if has && (v.Kind() != value.TextKind || v.Text() != "") {
				return cell{text: spell(v), strong: isKey && words}
			}
			return cell{}
		})
	}
	t.keys = max(t.keys, 1)
	return t
}

// areTwins reports whether a field is a cell as it was typed in every record.
func areTwins(records []value.Value, field string) bool {
	return every(records, func(record *value.Value) bool {
		v, has := record.Field(field)
		return has && v.IsTwin()
	})
}

// fieldNames returns the fields that any of the records has, in the order in which they come.
func (p *presenter) fieldNames(records []value.Value) (names []string) {
	seen := map[string]bool{}
	for _, record := range records {
		for _, name := range record.Fields().Names() {
			p.budget.Charge(outcomeWork)
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}
