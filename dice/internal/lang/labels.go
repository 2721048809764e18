package lang

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// label returns the cell's own label, or its source text with the loop values.
func (s *showing) label(c cell) string {
	if c.item.Label != nil {
		return s.spell(c.item.Label, c)
	}
	label := syntax.OneLine(resolve.Place(c.item.Value))
	if len(c.settings) > 0 {
		label += " (" + spellSettings(c) + ")"
	}
	s.Budget.Charge(len(label))
	return label
}

func spellSettings(c cell) string {
	settings := make([]string, len(c.settings))
	for i, setting := range c.settings {
		settings[i] = setting.Name + "=" + setting.Known.Plain()
	}
	return strings.Join(settings, ", ")
}

func (s *showing) spell(parts []resolve.Node, c cell) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(report.KnownAs(s.labelPart(part, c)).Plain())
	}
	return text.String()
}

// changing returns the first part of a label that reads a loop variable, or nil.
func changing(parts []resolve.Node) resolve.Node {
	for _, part := range parts {
		if len(part.Info().Locals) > 0 {
			return part
		}
	}
	return nil
}

// title returns the statement's own title, or "".
func (s *showing) title() string {
	if part := changing(s.Title); part != nil {
		panic(fault.Mistakef("a title stands over the whole loop, so it cannot use %s", part.Info().Locals[0].Name).At(resolve.Place(part)).
			Hintf(`put that in a label: … as "{%s}" for …`, resolve.Brief(part)))
	}
	return s.spell(s.Title, s.cells[0])
}

// axes describes the loop variables. A loop's label names its axis, unless it changes, and so names each value.
func (s *showing) axes() (axes []report.Axis) {
	for _, setting := range s.cells[0].settings {
		axis := report.Axis{Name: setting.Name}
		if caption := s.Captions[setting.Name]; changing(caption) == nil {
			axis.Title = s.spell(caption, s.cells[0])
		}
		axes = append(axes, axis)
	}
	return axes
}

// settings returns the cell's loop values, with what the loops' labels call them.
func (s *showing) settings(c cell) []report.Setting {
	settings := slices.Clone(c.settings)
	for i := range settings {
		if caption := s.Captions[settings[i].Name]; changing(caption) != nil {
			settings[i].Label = s.spell(caption, c)
		}
	}
	return settings
}

// elements returns the source of each element of an item that ends in a list.
func elements(n resolve.Node) (sources []string) {
	switch n := n.(type) {
	case *resolve.Let:
		return elements(n.Body)
	case *resolve.List:
		if slices.ContainsFunc(n.Elements, resolve.IsSpliced) {
			return nil
		}
		for _, element := range n.Elements {
			sources = append(sources, resolve.Brief(element))
		}
	}
	return sources
}

// labelPart spells a loop variable that is a recipe by its source text.
func (s *showing) labelPart(n resolve.Node, c cell) value.Value {
	if name, ok := n.(*resolve.Local); ok {
		for _, setting := range slices.Backward(c.settings) {
			if setting.Name == name.Variable.Name {
				return setting.Known
			}
		}
	}
	v, isFixed := s.Total(n, c.scope).Value()
	if !isFixed || v.IsOpen() {
		panic(fault.Mistakef("a label can hold only a fixed value, and this rolls").At(resolve.Place(n)).
			Hintf("write {mean(%s)}, or {{ and }} for plain braces", resolve.Brief(n)))
	}
	s.Budget.Charge(10 * v.Cost())
	return v
}

// itemNames names each item for all settings of the loops: by its label, if that is the same all through, or by its source.
func (s *showing) itemNames(results []report.Result) []string {
	names := make([]string, len(s.Items))
	for first, item := range s.Items {
		same := item.Label != nil || len(s.Loops) == 0
		for i := first; i < len(results); i += len(s.Items) {
			same = same && results[i].Label == results[first].Label
		}
		names[first] = results[first].Label
		if !same {
			names[first] = syntax.OneLine(resolve.Place(item.Value))
		}
	}
	return names
}
