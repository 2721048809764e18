package lang

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Skimming is a run that works nothing out, but for the choices of inputs.
type Skimming struct {
	// Roll is the last statement that has dice, or the first after the inputs if there are any. It is spelled so that roll can stand before it, or "".
	Roll   string
	read   []*eval.Definition
	inputs int // that came before it
}

// skim takes a statement in passing.
func (in *Interpreter) skim(m *eval.Machine, s syntax.Statement) {
	switch s := s.(type) {
	case *syntax.Assignment:
		in.names.Define(in.prepare(m, s))
	case *syntax.Show:
		show := resolve.Items(s, in.names)
		if text := in.rollable(show, in.names.Scope(show.Program)); text != "" && (in.asked == nil || in.Skimming.inputs < len(in.asked)) {
			*in.Skimming = Skimming{text, in.names.Reachable(show.Globals, false), len(in.asked)}
		}
		if len(s.Items) == 1 && len(s.Loops) == 0 {
			in.defineLast(m, show)
		}
	}
}

// rollable spells a statement without any question or simulate around its items. It returns "" if one of them then has no dice.
func (in *Interpreter) rollable(show *resolve.Show, scope *eval.Scope) string {
	whole := show.Written.Span()
	var text strings.Builder
	from := show.Written.Items[0].Value.Span().Start
	for i, item := range show.Items {
		roll, written := item.Value, show.Written.Items[i].Value.Span()
		for call, isCall := roll.(*resolve.Call); isCall && len(call.Arguments) > 0; call, isCall = roll.(*resolve.Call) {
			if name := resolve.NameOf(call.Function); in.names.Lookup(name) != nil || name != "simulate" && !in.names.IsQuestion(name) {
				break
			}
			roll = call.Arguments[0]
		}
		if !eval.MayRoll(roll, scope) || in.names.Simulates(show.Reads(roll)) {
			return ""
		}
		text.WriteString(whole.File.Text[from:written.Start])
		if from = written.Start; roll != item.Value {
			text.WriteString(resolve.Place(roll).Text())
			from = written.End
		}
	}
	return text.String() + whole.File.Text[from:whole.End]
}

// EndSkimming gives the names that its roll reads the meanings that they had there.
func (in *Interpreter) EndSkimming() {
	for _, d := range in.Skimming.read {
		in.names.Restore(d.Name, d)
	}
	in.Skimming = nil
}
