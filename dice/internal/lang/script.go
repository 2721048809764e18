package lang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Script returns a program that makes the same definitions. It repeats earlier
// meanings that recipes still rely on, and gives a name to each _ that they used.
func (in *Interpreter) Script() string {
	needed := in.names.Reachable(in.standing(), true)
	aliases, prefix, showLast := map[*eval.Definition]string{}, "last_", false
	for _, d := range needed {
		for strings.Contains(d.Statement.Span().Text(), prefix) {
			prefix += "_"
		}
		showLast = showLast || d.IsFunction() && d.Uses(lastResult)
	}
	var script strings.Builder
	for _, d := range needed {
		if d.Name != lastResult {
			script.WriteString(spell(d, d.Statement.Span(), aliases) + "\n")
			continue
		}
		alias := prefix + strconv.Itoa(len(aliases)+1)
		aliases[d] = alias
		script.WriteString(alias + " = " + spell(d, resolve.Place(d.Root), aliases) + "\n")
		if showLast {
			script.WriteString(alias + "\n") // a function reads _ itself, and only showing a result sets it
		}
	}
	return script.String()
}

// spell returns a part of a definition's text, with _ replaced by its alias.
func spell(d *eval.Definition, span source.Span, aliases map[*eval.Definition]string) string {
	if d.IsFunction() || d.Captured().Lookup(lastResult) == nil {
		return span.Text()
	}
	var starts []int
	resolve.Visit(d.Root, func(n resolve.Node) {
		if name, ok := n.(*resolve.Global); ok && name.Name == lastResult {
			starts = append(starts, name.Span.Start)
		}
	})
	slices.Sort(starts)
	var text strings.Builder
	for _, start := range starts {
		text.WriteString(span.File.Text[span.Start:start] + aliases[d.Captured().Lookup(lastResult)])
		span.Start = start + len(lastResult)
	}
	return text.String() + span.Text()
}
