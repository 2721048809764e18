package sheet

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

var jsonStart = pattern(`^\s*(\[\s*([{\]"]|[-\d.]+\s*,)|\{\s*")`)

func startsAsJSON(text string) bool { return jsonStart().MatchString(text[:min(len(text), maxCell)]) }

// member is a value in an object, or without a name in an array.
type member struct {
	name string
	raw  json.RawMessage
}

// members keeps the order of an object, which a map would lose. Raw has been checked.
func (r *reader) members(raw json.RawMessage) (all []member) {
	in := json.NewDecoder(bytes.NewReader(raw))
	_, _ = in.Token()
	for in.More() {
		var m member
		if raw[0] == '{' {
			name, _ := in.Token()
			m.name, _ = name.(string)
		}
		_ = in.Decode(&m.raw)
		r.budget.Charge(500 + 20*len(m.raw))
		all = append(all, m)
		budget.Elements(float64(len(all)))
	}
	return all
}

// json reads an array, one in an object, or objects that follow each other or stand under their names.
func (r *reader) json(text, part string) {
	var elements []member
	for in := json.NewDecoder(strings.NewReader(text)); ; {
		var m member
		err := in.Decode(&m.raw)
		if r.budget.Charge(500 + 20*len(m.raw)); err == io.EOF && elements != nil {
			break
		} else if err != nil {
			end := len(text)
			if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
				end = min(end, int(bad.Offset))
			}
			panic(fault.Mistakef("%s is not JSON, from line %d on", r.name, 1+strings.Count(text[:end], "\n")).
				Hintf(`%v; write [{"name": "axe", "damage": "d12"}]`, err))
		}
		elements = append(elements, m)
	}
	if only := elements[0].raw; len(elements) == 1 && only[0] == '{' {
		if elements = r.members(only); part != "" || slices.ContainsFunc(elements, func(m member) bool { return m.raw[0] != '{' }) {
			elements = r.members(r.arrayIn(only, part))
		}
	} else if part != "" {
		panic(fault.Mistakef("%s has no parts with names", r.name).Hintf(`write read("%s")`, r.name))
	} else if len(elements) == 1 && only[0] == '[' {
		elements = r.members(only)
	}

	header, body, places := row{}, []row{}, map[string]int{}
	for i, element := range elements {
		if number, isNumber := Number(string(element.raw)); isNumber && len(r.Rows) == i {
			r.Rows = append(r.Rows, number)
			continue
		} else if element.raw[0] != '{' || r.Rows != nil {
			panic(r.mistake(i+1, "the elements of the array must all be objects, or all numbers").Hintf(`write [{"name": "axe", "damage": "d12"}]`))
		}
		line := row{number: i + 1}
		put := func(name, cell string) {
			if _, isKnown := places[name]; !isKnown {
				places[name], header.cells = len(header.cells), append(header.cells, name)
			}
			missing := max(places[name]+1-len(line.cells), 0)
			r.budget.Charge(10 * missing)
			line.cells = append(line.cells, make([]string, missing)...)
			line.cells[places[name]] = cell
		}
		if element.name != "" { // unless it has one of its own
			put("name", cleaned(element.name))
		}
		r.flatten(member{raw: element.raw}, 0, put)
		body = append(body, line)
	}
	if r.Rows == nil {
		r.records(r.columns(header, body), body)
	}
}

// arrayIn returns the array of that name in an object, or its only array of objects.
func (r *reader) arrayIn(object json.RawMessage, part string) json.RawMessage {
	arrays := slices.DeleteFunc(r.members(object), func(m member) bool {
		return m.raw[0] != '[' || part == "" && bytes.TrimSpace(m.raw[1:])[0] != '{'
	})
	var names []string
	for _, array := range arrays {
		names = append(names, array.name)
	}
	if names == nil {
		panic(fault.Mistakef("%s has no array of objects", r.name).Hintf(`write [{"name": "axe", "damage": "d12"}]`))
	} else if part == "" && len(names) > 1 {
		panic(fault.Mistakef("%s has several arrays: %s", r.name, source.Shorten(strings.Join(names, ", "), 200)).Hintf(`choose one: read("%s", %s)`, r.name, quoted(names[0])))
	}
	return arrays[r.choose("array", part, names)].raw
}

// flatten gives each member of an object a cell. The elements of an array share one.
func (r *reader) flatten(m member, depth int, put func(name, cell string)) {
	const deepest = 8
	var text string
	switch {
	case m.raw[0] == '{' && depth < deepest:
		for _, inner := range r.members(m.raw) {
			inner.name = strings.TrimSpace(m.name + " " + inner.name)
			r.flatten(inner, depth+1, put)
		}
		return
	case m.raw[0] == '[' && depth < deepest:
		var parts []string
		for _, inner := range r.members(m.raw) {
			r.flatten(inner, depth+1, func(_, cell string) { parts = append(parts, cell) })
		}
		text = strings.Join(parts, ", ")
	case json.Unmarshal(m.raw, &text) == nil:
	default:
		text = r.stored(string(m.raw))
	}
	put(m.name, cleaned(text))
}

// stored returns the cell for a number that a program has written, whose point is then in no doubt. Other text stays as it is.
func (r *reader) stored(text string) string {
	// A float is good for the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
	if x, err := strconv.ParseFloat(text, 64); err == nil && !isDigits(strings.TrimPrefix(text, "-")) {
		text = strconv.FormatFloat(x, 'g', 15, 64)
	}
	if number, isNumber := Number(text); isNumber && r.meanings[text] == nil {
		r.meanings[text] = &meaning{kind: numberCell, value: number}
	}
	return text
}
