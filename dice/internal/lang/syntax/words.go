package syntax

import (
	"fmt"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// InWords says what plain notation does, so that a reader can check it: "roll 4
// six-sided dice, drop the lowest, add them up". It returns "" for anything more involved.
func InWords(e Expr) string {
	sum, ok := e.(*Arithmetic)
	if !ok {
		return termInWords(e)
	}
	phrases := []string{termInWords(sum.Operands[0])}
	if !sum.IsSum() || len(sum.Operands) > 6 || phrases[0] == "" {
		return ""
	}
	for i, operand := range sum.Operands[1:] {
		verb := map[Operator]string{Plus: "add", Minus: "subtract"}[sum.Operators[i]]
		if n, ok := numberInWords(operand); ok {
			phrases = append(phrases, verb+" "+n)
		} else if dice, ok := operand.(*Dice); ok && diceInWords(dice) != "" && dice.Explode == NoExplosion && dice.Rerolls == nil {
			phrases = append(phrases, verb+" "+diceInWords(dice))
		} else if words := termInWords(operand); words != "" {
			phrases = append(phrases, verb+" ("+words+")")
		} else {
			return ""
		}
	}
	return strings.Join(phrases, ", then ")
}

func termInWords(e Expr) string {
	steps, several := stepsInWords(e)
	if several {
		steps = append(steps, "add them up")
	}
	for _, step := range steps {
		if step == "" {
			return ""
		}
	}
	return strings.Join(steps, ", ")
}

// stepsInWords also reports whether several dice are left to add. An empty step cannot be said.
func stepsInWords(e Expr) (steps []string, several bool) {
	if pool := ModifiedPool(e); pool != nil {
		steps, several = stepsInWords(pool)
	}
	switch e := e.(type) {
	case *Dice:
		count, _ := numberInWords(e.Count)
		steps = []string{phrase("roll %s", diceInWords(e))}
		for _, test := range e.Rerolls {
			steps = append(steps, phrase(map[bool]string{false: "reroll %s once", true: "reroll %s until none is left"}[e.Forever], testInWords(test)))
		}
		on := "its highest face"
		if e.On != nil {
			on = testInWords(e.On)
		} else if sides, ok := numberInWords(e.Sides); ok {
			on = sides
		}
		if limit, ok := numberInWords(e.Depth); ok && on != "" {
			on += " (at most " + map[bool]string{true: "once", false: limit + " times"}[limit == "1"] + " for each die)"
		} else if e.Depth != nil {
			on = ""
		}
		switch e.Explode {
		case Separate:
			steps = append(steps, phrase("roll another whenever one shows %s", on))
		case Compounded:
			steps = append(steps, phrase("roll again and add to any die that shows %s", on))
		}
		return steps, e.Count != nil && count != "1" || e.Explode == Separate
	case *Select:
		n, _ := numberInWords(e.N)
		step := map[bool]string{false: "keep", true: "drop"}[e.Drop] + " the " + map[bool]string{false: "highest", true: "lowest"}[e.Lowest]
		if n != "1" {
			step = phrase(step+" %s", n)
		}
		return append(steps, step), several && (e.Drop || n != "1")
	case *Bound:
		n, _ := numberInWords(e.Limit)
		return append(steps, phrase("count anything "+map[bool]string{false: "below", true: "above"}[e.Upper]+" %[1]s as %[1]s", n)), several
	case *Successes:
		return append(steps, phrase("count the dice that show %s", testInWords(e.Test))), false
	case *Advantage:
		if several {
			steps = append(steps, "add them up")
		}
		return append(steps, "do that twice and keep the "+map[bool]string{false: "higher", true: "lower"}[e.Worse]), false
	}
	return []string{""}, false
}

func phrase(format, part string) string {
	if part == "" {
		return ""
	}
	return fmt.Sprintf(format, part)
}

func numberInWords(e Expr) (string, bool) {
	literal, ok := e.(*Literal)
	if !ok || literal.Value.Kind() != value.IntKind {
		return "", false
	}
	return literal.Value.String(), true
}

func diceInWords(dice *Dice) string {
	kind := "Fate"
	if sides, ok := numberInWords(dice.Sides); ok {
		if name, known := sidesInWords[sides]; known {
			sides = name
		}
		kind = sides + "-sided"
	} else if len(dice.Faces) == 0 || !strings.EqualFold(dice.Faces[0].Value.Span().Text(), "f") || !isNumber(dice.Faces[0].Value) {
		return ""
	}
	count, _ := numberInWords(dice.Count)
	if dice.Count == nil || count == "1" {
		return "one " + kind + " die"
	}
	return phrase("%s "+kind+" dice", count)
}

var sidesInWords = map[string]string{
	"2": "two", "3": "three", "4": "four", "6": "six", "8": "eight", "10": "ten", "12": "twelve", "20": "twenty", "100": "hundred",
}

func testInWords(test Expr) string {
	relation := value.Equal
	if half, ok := Unbracketed(test).(*HalfComparison); ok {
		relation, test = half.Relation, half.Operand
	}
	n, _ := numberInWords(Unbracketed(test))
	return phrase([...]string{"", "less than %s", "%s", "%s or less", "more than %s", "anything but %s", "%s or more"}[relation], n)
}
