package lang

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/sheet"
)

// watchCells refuses a statement that looks for the words of a cell in its number, as u.save == "3+" does. That would be false in silence.
func (in *Interpreter) watchCells(m *eval.Machine, s syntax.Statement) {
	const tablesKept = 20
	check := func() {
		var roots []resolve.Node
		switch s := s.(type) {
		case *syntax.Assignment:
			return // its uses are checked
		case *syntax.Show:
			show := resolve.Items(s, in.names)
			roots = show.Expressions()
			for _, loop := range show.Loops {
				roots = append(roots, loop.List)
			}
		case *syntax.Assert:
			roots = []resolve.Node{resolve.Alone(s.Condition, in.names).Root}
		}
		globals, _ := in.globalsOf(s)
		for _, d := range in.names.Reachable(globals, false) {
			roots = append(roots, d.Root)
		}
		in.checkCells(m, roots)
	}
	m.Typed = func(cells sheet.Typed) {
		if len(cells) > 0 {
			in.typed = append(in.typed[max(len(in.typed)-tablesKept, 0):], cells)
			check()
		}
	}
	if in.typed != nil {
		check()
	}
}

func (in *Interpreter) checkCells(m *eval.Machine, nodes []resolve.Node) {
	for _, n := range nodes {
		switch n := n.(type) {
		case nil:
			continue
		case *resolve.Comparison:
			in.checkCell(m, n.Operands[0], n.Operands[1], func(cell, text string) bool { return cell == text })
			in.checkCell(m, n.Operands[1], n.Operands[0], func(cell, text string) bool { return cell == text })
		case *resolve.Call:
			if resolve.NameOf(n.Function) == "contains" && len(n.Arguments) == 2 {
				in.checkCell(m, n.Arguments[0], n.Arguments[1], sheet.HasWords)
			}
		}
		in.checkCells(m, n.Info().Parts)
	}
}

func (in *Interpreter) checkCell(m *eval.Machine, cell, sought resolve.Node, matches func(cell, text string) bool) {
	field, isField := cell.(*resolve.Field)
	text, isLiteral := sought.(*resolve.Literal)
	if !isField || !isLiteral || text.Value.Kind() != value.TextKind {
		return
	}
	for _, table := range in.typed {
		cells := table[field.Key.Name]
		m.Budget.Charge(100 * len(cells))
		if at := slices.IndexFunc(cells, func(cell string) bool { return matches(cell, text.Value.Text()) }); at >= 0 {
			panic(fault.Mistakef("the cell %s has been read as a number or as dice, and so is no text", value.Text(cells[at]).Brief()).
				At(resolve.Place(field)).Hintf("write %s%s for the cell as it was typed", resolve.Brief(field), sheet.TypedSuffix))
		}
	}
}
