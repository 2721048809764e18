package advice

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// NoSuchElement refuses a place that a list of that length does not have.
func NoSuchElement(position value.Value, length int, n *resolve.Index) *fault.Fault {
	value.NeedNoCell(position)
	const counting = "indexes are whole numbers that start at 0, and -1 is the last"
	stopped := fault.Mistakef("a list of %d has no element %s", length, position.Brief()).At(resolve.Place(n.Position)).Hintf(counting)
	at, isWhole := position.Int64()
	call, isCall := n.List.(*resolve.Call)
	if !isWhole || !isCall || len(call.Arguments) != 1 {
		return stopped
	}
	order := resolve.NameOf(call.Function)
	switch {
	case order != "ascending" && order != "descending":
		return stopped
	case at != 0 && at != -1:
		return stopped.Hintf("%s;\nif some rolls leave too few dice, write sum(%s[[%d]]), which is 0 for those", counting, resolve.Brief(call), at)
	}
	end := "lowest"
	if (order == "descending") == (at == 0) {
		end = "highest"
	}
	return stopped.Hintf("some rolls leave no dice; write %s(%s), which is 0 for those", end, resolve.Brief(call.Arguments[0]))
}

// NotAList refuses an index on something else.
func NotAList(what string, n *resolve.Index) *fault.Fault {
	stopped := fault.Mistakef("only a list has elements, and this comes to %s", what).At(resolve.Place(n.List))
	if what == "a record" {
		return stopped.Hintf("a field follows a dot, as in %s.name", resolve.Brief(n.List))
	}
	return stopped.Hintf("dice stand for their total: write descending(%s)[0] for the highest die", resolve.Brief(n.List))
}

// NoFields refuses a field of what is no record.
func NoFields(what string, isList bool, n *resolve.Field) *fault.Fault {
	name := syntax.Brief(n.Key.Span)
	stopped := fault.Mistakef("only a record has fields, and %s can be %s", resolve.Brief(n.Record), what).At(n.Key.Span)
	if isList {
		return stopped.Hintf("write %[1]s[0].%[2]s for one element's field, or [r.%[2]s for r in %[1]s] for them all", resolve.Brief(n.Record), name)
	}
	return stopped.Hintf("a function comes first, as in %s(%s); a record is written {%[1]s: …}", name, resolve.Brief(n.Record))
}

// NeverHolds refuses the condition of a let.
func NeverHolds(n *resolve.Let) *fault.Fault {
	return fault.Mistakef("this condition never holds").At(resolve.Place(n.Given)).Hintf("give one that the rolls before it can meet")
}

// MostCalls is how deeply calls may nest.
const MostCalls = 50_000

// CallsNestTooDeep is the message of TooDeep.
const CallsNestTooDeep = "calls nest deeper than the limit of 50,000"

// TooDeep refuses a call beyond that.
func TooDeep() *fault.Fault {
	return fault.New(fault.Limit, CallsNestTooDeep).
		Hintf("check that the function has a case in which it stops, or use iterate or until;\nfor a total with no bound, add to the call and do not pass the total on: 6 + boom(), not boom(total + 6);\nor cap a parameter where more would make no difference: f(min(n + 1, 3))")
}

// AddCall adds to a fault the next call outwards that led to it. Of a long recursion, the innermost and the outermost are enough.
func AddCall(stopped *fault.Fault, site resolve.Node) {
	const innermost = 2
	last := stopped.Span
	if n := len(stopped.Calls); n > 0 {
		last = stopped.Calls[n-1]
	}
	if site != nil && stopped.Kind != fault.Detour && !site.Info().Span.Contains(last) {
		stopped.Calls = append(slices.Clip(stopped.Calls[:min(len(stopped.Calls), innermost)]), site.Info().Span)
	}
}

// RangeToEnd explains xs[1..-1], whose range is empty. It returns nil for any other index.
func RangeToEnd(n *resolve.Index) *fault.Fault {
	places, isRange := n.Position.(*resolve.Range)
	if !isRange {
		return nil
	}
	_, fromEnd := places.From.(*resolve.Negation)
	to, ok := places.To.(*resolve.Negation)
	if !ok || to.Plus || fromEnd {
		return nil
	}
	return fault.Mistakef("a range runs upwards, so it cannot go from the start of a list to a place counted from its end").At(resolve.Place(places)).
		Hintf("write %[1]s[%[2]s..len(%[1]s) - %[3]s], or %[1]s[%[2]s..] for all the rest", resolve.Brief(n.List), resolve.Brief(places.From), resolve.Brief(to.Operand))
}

// NotYesNo refuses a condition. N is where it is written, or nil for what a function has returned.
func NotYesNo(example value.Value, n resolve.Node) *fault.Fault {
	stopped := fault.Mistakef("this must be true or false, and it can be %s", example.Describe())
	switch n.(type) {
	case nil:
		return stopped.Hintf("make the function return a comparison, as in x -> x >= 5")
	case *resolve.Literal:
		return stopped.At(resolve.Place(n)).Hintf("for one of several values, write contains([19, 20], d20)")
	}
	if place := resolve.Place(n); n.Info().HasDice && strings.HasPrefix(strings.TrimLeft(place.File.Text[place.End:], " "), "or ") {
		return stopped.At(place).Hintf("write vs to compare two rolls, or max(a, b) for the higher")
	}
	return stopped.At(resolve.Place(n)).Hintf("compare it, as in %s >= 1", resolve.Brief(n))
}

// NotThatLong refuses what a let cannot take apart.
func NotThatLong(what string, b *resolve.Binding) *fault.Fault {
	return fault.Mistakef("this can be %s, which is not a list of %d", what, len(b.Variables)).At(resolve.Place(b.Value)).
		Hintf("give one name per element; descending(dice) makes a list of dice")
}

// NotThoseParts refuses an element that a loop cannot take apart.
func NotThoseParts(what string, loop resolve.Clause) *fault.Fault {
	return fault.Mistakef("an element here is %s, which is not a list of %d", what, len(loop.Variables)).At(loop.NameSpan).
		Hintf("give one name for each part of an element")
}

// NoListToLoopOver refuses what a for is given.
func NoListToLoopOver(what string, loop resolve.Clause) *fault.Fault {
	return fault.Mistakef("for needs a list, not %s", what).At(resolve.Place(loop.List)).
		Hintf("write for %s in 1..6, or for %[1]s in [2, 4, 8]", syntax.Brief(loop.NameSpan))
}

// LoopOverDice refuses dice that a for is given.
func LoopOverDice(n resolve.Node) *fault.Fault {
	return fault.Mistakef("for needs a list, and dice stand for their total").At(resolve.Place(n)).
		Hintf("write ascending(%s) for the dice, or outcomes(%[1]s) for the possible totals", resolve.Brief(n))
}

// NoVerdict refuses an element that is to be its own test.
func NoVerdict(face value.Value) *fault.Fault {
	return fault.Mistakef("without a test, each element must be true or false, and one can be %s", face.Describe()).
		Hintf("give a test, as in all(3d6, >= 4)")
}

// ListAsTest refuses a list as the test for a face that is one.
func ListAsTest(list value.Value) *fault.Fault {
	return fault.Mistakef("on dice with list faces, a list as a test could mean that face, or one of its elements").
		Hintf("write == %s for that face, or a function such as f -> f[0] >= 1", list.Brief())
}

// NonePasses is the mistake of index.
func NonePasses() *fault.Fault {
	return fault.Mistakef("it can be that no element passes this test").Hintf("rule that out first: if any(list, test) then index(list, test) else …")
}

// DoneRolls refuses the last argument of until or steps.
func DoneRolls() *fault.Fault {
	return fault.Mistakef("done cannot roll dice").Hintf("roll in the step, keep the result in the state, and test that")
}
