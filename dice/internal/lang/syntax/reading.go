package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// reading is one answer to each question on which rollers differ. The zero value is Roll20's, but for highlights.
type reading struct {
	rerollsOnce bool // r
	strict      bool // < and >
	highlights  bool // cs and cf colour a die, and leave the total alone
	total       bool // the last test is on the total
	order       order
}

// order says what a reroll or an explosion applies to, when it follows another modifier.
type order uint8

const (
	dieFirst        order = iota // every die, as in alea
	compoundedFirst              // the same, with each extra roll added into its die
	inTurn                       // the dice that lie there by then
)

var (
	roll20Reading  = reading{highlights: true}
	foundryReading = reading{rerollsOnce: true, strict: true, order: inTurn}
)

// spelling is alea's text for a roll. If it is loose it needs brackets inside other text.
type spelling struct {
	text  string
	loose bool
}

func (s spelling) tight() string {
	if s.loose {
		return "(" + s.text + ")"
	}
	return s.text
}

// spell returns the empty spelling if the notation cannot be read that way.
func (n notation) spell(r reading) spelling {
	if r.total {
		return n.spellComparison(r)
	}
	modifiers := slices.DeleteFunc(slices.Clone(n.modifiers), func(m writtenModifier) bool {
		return m.role() == sorts || r.highlights && (m.word == "cs" || m.word == "cf")
	})
	if n.has("!p") {
		return n.spellPenetrating(modifiers)
	}
	// Counting comes last in every reading: nobody means to add the face of an extra die to a count.
	rank := func(m writtenModifier) role {
		switch {
		case m.role() >= counts, m.changesDie() && r.order != inTurn:
			return m.role()
		}
		return selects
	}
	slices.SortStableFunc(modifiers, func(a, b writtenModifier) int { return cmp.Compare(rank(a), rank(b)) })

	pool := spelling{text: n.count + n.die}
	for i, m := range modifiers {
		switch {
		case m.role() >= counts:
			return r.counted(pool, modifiers[i:])
		case m.role() == rerolls && m.number == "" && n.highestFace() == "":
			return spelling{} // it is for the lowest face, which need not be 1
		case !m.changesDie():
			pool = spelling{text: pool.tight() + plainModifier(m, pool)}
		case i == 0, r.order != inTurn && r.joins(m, modifiers[i-1]):
			pool.text += r.dieModifier(m)
		case r.order == inTurn:
			pool = n.changedInTurn(pool, m, r)
		default:
			return spelling{}
		}
		// Foundry's later modifiers would see the face that was rolled, and not the bound.
		if pool.text == "" || m.role() == bounds && (m.number == "" || r.order == inTurn && i < len(modifiers)-1) {
			return spelling{}
		}
	}
	return pool
}

// spellComparison reads the test at the end as one on the total.
func (n notation) spellComparison(r reading) spelling {
	last, rest := n.last(), n
	relation := last.relation
	rest.modifiers = slices.Clone(n.modifiers[:len(n.modifiers)-1])
	switch {
	case last.word == "!" && relation == value.Equal:
		relation = value.NotEqual
	case (last.word == "!" || last.word == "!!") && relation != 0:
		rest.modifiers = append(rest.modifiers, writtenModifier{word: last.word})
	case last.word != "":
		return spelling{}
	}
	r.total = false
	total := rest.spell(r)
	if total.text == "" {
		return spelling{}
	}
	return spelling{fmt.Sprintf("%s %s %s", total.tight(), relation, last.number), true}
}

// spellPenetrating lowers every roll by one, and gives that back to the first of each die.
func (n notation) spellPenetrating(modifiers []writtenModifier) spelling {
	sides, err := strconv.Atoi(n.highestFace())
	count := cmp.Or(strings.TrimSpace(n.count), "1")
	if err != nil || len(modifiers) > 1 || modifiers[0].number != "" || strings.TrimFunc(count, isDigit) != "" {
		return spelling{}
	}
	return spelling{fmt.Sprintf("%sd{0..%d}!! + %s", n.count, sides-1, count), true}
}

// joins reports whether alea takes m straight after a modifier of the die.
func (r reading) joins(m, before writtenModifier) bool {
	return before.role() == rerolls && (m.role() == explodes || r.rerollWord(m) == r.rerollWord(before))
}

func (r reading) rerollWord(m writtenModifier) string {
	if m.word == "ro" || m.word == "r" && r.rerollsOnce {
		return "ro"
	}
	return "rr"
}

func (r reading) relation(m writtenModifier) value.Relation {
	switch {
	case m.relation == value.Less && !r.strict:
		return value.LessOrEqual
	case m.relation == value.Greater && !r.strict:
		return value.GreaterOrEqual
	}
	return cmp.Or(m.relation, value.Equal)
}

// test spells m's test as an argument. Without a number, it is for the usual face.
func (r reading) test(m writtenModifier, usual string) string {
	if r.relation(m) == value.Equal {
		return cmp.Or(m.number, usual)
	}
	return fmt.Sprintf("%s %s", r.relation(m), m.number)
}

// attachedTest spells m's test for after a modifier's word.
func (r reading) attachedTest(m writtenModifier, usual string) string {
	switch relation := r.relation(m); {
	case relation == value.Equal:
		return r.test(m, usual)
	case relation == value.Less, relation == value.Greater, m.role() == explodes:
		return "(" + r.test(m, usual) + ")"
	}
	return fmt.Sprintf("%s%s", r.relation(m), m.number)
}

func (r reading) dieModifier(m writtenModifier) string {
	switch {
	case m.role() == rerolls:
		return r.rerollWord(m) + r.attachedTest(m, "1")
	case m.word == "xo":
		return "!" + r.attachedTest(m, "") + " once"
	case m.word == "!!", r.order == compoundedFirst:
		return "!!" + r.attachedTest(m, "")
	}
	return "!" + r.attachedTest(m, "")
}

// plainModifier spells a keep, a drop or a bound.
func plainModifier(m writtenModifier, pool spelling) string {
	word := m.word
	if word == "d" {
		word = "dl"
	} else if word == "k" && m.number == "" {
		word = "kh"
	}
	return gapAfter(pool) + word + m.number
}

func gapAfter(pool spelling) string {
	if strings.HasSuffix(pool.tight(), " once") {
		return " "
	}
	return ""
}

// changedInTurn rerolls or explodes the dice of a pool, and brings in dice that no earlier modifier touches.
func (n notation) changedInTurn(pool spelling, m writtenModifier, r reading) spelling {
	usual := n.highestFace()
	if usual == "" {
		return spelling{}
	}
	again := n.die + r.dieModifier(m)
	if m.word == "xo" || m.role() == rerolls && r.rerollWord(m) == "ro" {
		again = n.die
	}
	switch {
	case m.role() == rerolls && strings.Contains(pool.text, "!"):
		// Mapping would list every roll of a pool that has no greatest size.
		others := r.relation(m) ^ (value.Less | value.Equal | value.Greater)
		return spelling{fmt.Sprintf("let p = %s in pool(filter(p, %s %s), (count(p, %s))%s)",
			pool.tight(), others, cmp.Or(m.number, "1"), r.test(m, "1"), again), true}
	case m.role() == rerolls:
		usual = "1"
	case m.word == "!!":
		again = "x + " + again
	default:
		return spelling{fmt.Sprintf("let p = %s in pool(p, (count(p, %s))%s)", pool.tight(), r.test(m, usual), again), true}
	}
	return spelling{text: fmt.Sprintf("map(%s, x -> if x %s %s then %s else x)", pool.text, r.relation(m), cmp.Or(m.number, usual), again)}
}

// counted spells one count of successes, perhaps less one of failures.
func (r reading) counted(pool spelling, modifiers []writtenModifier) spelling {
	m := modifiers[0]
	switch {
	case len(modifiers) == 1 && m.word == "even":
		return spelling{text: "count(" + pool.text + ", x -> x % 2 == 0)"}
	case len(modifiers) == 1 && m.word == "odd":
		return spelling{text: "count(" + pool.text + ", x -> x % 2 == 1)"}
	case m.role() != counts || m.number == "":
		return spelling{}
	case len(modifiers) == 1:
		return spelling{text: pool.tight() + gapAfter(pool) + "cs" + r.attachedTest(m, "")}
	}
	failures := modifiers[1]
	if len(modifiers) > 2 || m.word == "cf" || failures.role() != deducts || failures.number == "" {
		return spelling{}
	}
	return spelling{fmt.Sprintf("let p = %s in count(p, %s) - count(p, %s)", pool.tight(), r.test(m, ""), r.test(failures, "")), true}
}
