package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Advice on one modifier can lead to other odds, or to the next error. So a roll
// that fails is read again as a whole, in each way that a roller might read it.

// offer is a spelling, and the words that follow it to say when to choose it.
type offer struct {
	spelling
	when string
}

const mostOffers = 4

// adviseOnRoll returns a better fault than stopped if that lies in a roll of another notation, or else nil.
func (p *parser) adviseOnRoll(stopped *fault.Fault) *fault.Fault {
	if advised := p.adviseOnGroup(stopped.Span); advised != nil {
		return advised
	}
	dice := p.lastDice
	if dice.end <= p.start {
		return nil
	}
	n, ok := p.notationAt(dice)
	if !ok || stopped.Span.End <= dice.end || stopped.Span.Start >= n.end || parses(p.text[dice.start:n.end]) {
		return nil
	}
	offers, written := n.offers(), strings.TrimLeftFunc(p.text[dice.end:n.end], isBlank)
	switch len(offers) {
	case 0:
		return nil
	case 1:
		return p.offering(p.mistake(dice.end, n.end, "alea writes %s another way", written), dice.start, n.end, offers)
	}
	return p.offering(p.mistake(dice.end, n.end, "rollers disagree on what %s means", written), dice.start, n.end, offers)
}

// offering sets the hint. Each offer replaces the text from start to end, within its statement if that is then right.
func (p *parser) offering(stopped *fault.Fault, start, end int, offers []offer) *fault.Fault {
	before, after := p.text[p.start:start], p.text[end:p.lineEnd(end)]
	if cut := strings.IndexAny(after, "#;"); cut >= 0 {
		after = after[:cut]
	}
	after = strings.TrimRightFunc(after, isBlank)
	isShort := len(before)+len(after) <= longestAdvice && !strings.ContainsFunc(before, isLineEnd)
	var lines []string
	for _, o := range offers {
		text := o.text
		if whole := before + o.tight() + after; isShort && before+after != "" && parses(whole) {
			text = whole
		}
		lines = append(lines, "write "+text+o.when)
	}
	return stopped.Hintf("%s", strings.Join(lines, "\n"))
}

func parses(text string) bool {
	_, stopped := newParser(&source.File{Text: text}).statements()
	return stopped == nil
}

// offers returns the spellings that differ, with those of whole tools first.
func (n notation) offers() (offers []offer) {
	readings := n.readings()
	for _, r := range readings {
		s := n.spell(r)
		if s.text != "" && !slices.ContainsFunc(offers, func(o offer) bool { return o.spelling == s }) {
			offers = append(offers, offer{s, n.when(r, readings)})
		}
	}
	if m := n.last(); len(n.modifiers) == 1 && m.relation == 0 && m.number != "" {
		switch dice := n.count + n.die; m.word {
		case "x":
			offers[0].when = " to explode on " + m.number + ", as in Foundry"
			offers = append(offers, offer{spelling{text: dice + " * " + m.number}, " to multiply"},
				offer{spelling{text: "repeat(" + m.number + ", " + dice + ")"}, " for separate rolls"})
		case "d":
			offers[0].when = " to drop the lowest"
			offers = append(offers, offer{spelling{text: "(" + dice + ")d" + m.number}, " to roll that many dice"},
				offer{spelling{dice + " + d" + m.number, true}, " to add one"})
		}
	}
	return offers[:min(len(offers), mostOffers)]
}

// readings returns the ways in which someone could mean the notation.
func (n notation) readings() []reading {
	if n.has("x", "xo", "df", "even", "odd") {
		if n.has("") {
			return nil // in Foundry's x2>5, the 2 is a limit for the whole pool
		}
		return []reading{foundryReading}
	}
	var all []reading
	if n.isKnownTo(foundry) {
		all = append(all, foundryReading)
	}
	if n.isKnownTo(roll20) {
		all = append(all, roll20Reading)
	}
	orders := []order{dieFirst}
	switch {
	case n.explosions() > 1:
		return nil // one test can say it all
	case n.changesDieAfter(selects):
		orders = []order{dieFirst, compoundedFirst, inTurn}
	case n.changesDieAfter(explodes), n.has("ro") && n.has("rr"):
		orders = []order{dieFirst, inTurn}
	}
	for _, strict := range []bool{false, true} {
		for _, total := range []bool{false, true} {
			for _, once := range []bool{false, true} {
				for _, order := range orders {
					all = append(all, reading{rerollsOnce: once, strict: strict, total: total, order: order})
				}
			}
		}
	}
	return all
}

// when says what sets a reading apart: each answer that, if changed, gives another spelling.
func (n notation) when(r reading, all []reading) string {
	var conditions []string
	note := func(change func(*reading, reading), condition string) {
		matters := slices.ContainsFunc(all, func(other reading) bool {
			changed := r
			change(&changed, other)
			return n.spell(changed).text != "" && n.spell(changed) != n.spell(r)
		})
		if matters {
			conditions = append(conditions, condition)
		}
	}
	note(func(r *reading, to reading) { r.rerollsOnce = to.rerollsOnce }, either(r.rerollsOnce, "r rerolls once", "r rerolls forever"))
	note(func(r *reading, to reading) { r.strict = to.strict }, n.boundCondition(r))
	asAlea := r
	asAlea.order = dieFirst
	switch {
	case r.order == dieFirst:
		note(func(r *reading, to reading) { r.order = to.order }, n.dieFirstCondition())
	case n.spell(asAlea) != n.spell(r):
		conditions = append(conditions, either(r.order == inTurn, "modifiers apply in turn", "extra rolls add into their die"))
	}
	marker, highlights := either(n.has("cs"), "cs", "cf"), r.highlights && n.has("cs", "cf")
	if highlights {
		conditions = append(conditions, marker+" only highlights")
	} else if conditions == nil {
		note(func(r *reading, to reading) { r.highlights = to.highlights }, marker+" counts dice")
	}
	if r.total {
		conditions = append(conditions, "the total is compared")
	} else if conditions == nil {
		note(func(r *reading, to reading) { r.total = to.total }, "each die is tested")
	}
	isLate := n.changesDieAfter(counts) && !highlights
	if isLate {
		conditions = append(conditions, "the counting comes last")
	}
	if conditions == nil {
		return ""
	}
	tool := ""
	switch {
	case isLate:
	case r == foundryReading && n.isKnownTo(foundry):
		tool = ", as in Foundry"
	case r == roll20Reading && n.isKnownTo(roll20) && !n.changesDieAfter(selects) && !n.changesDieAfter(explodes):
		tool = ", as in Roll20"
	}
	return ", if " + strings.Join(conditions, " and ") + tool
}

func (n notation) dieFirstCondition() string {
	switch {
	case n.explosions() == 0 && n.changesDieAfter(selects):
		return "the reroll comes first"
	case n.explosions() == 0:
		return "they are one reroll"
	case n.changesDieAfter(selects) && n.has("!!"):
		return "the explosion comes first"
	case n.changesDieAfter(selects):
		return "extra dice join the pool first"
	}
	return "extra dice are rerolled too"
}

func (n notation) boundCondition(r reading) string {
	for _, m := range n.modifiers {
		if m.relation == value.Less || m.relation == value.Greater {
			return fmt.Sprintf("%s%s %s %s", m.relation, m.number, either(r.strict, "leaves out", "includes"), m.number)
		}
	}
	return ""
}

func either(choice bool, yes, no string) string {
	if choice {
		return yes
	}
	return no
}

// lazyPattern compiles on first use, since start-up is most of a short run.
func lazyPattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

const shortRoll = `\d*[dD]\d+[\w!]*`

var (
	// (1d4! 1d6!)k1
	bracketedRolls = lazyPattern(`\((` + shortRoll + `(?:[ ,]+` + shortRoll + `)+)\)((?:k[hl]?|d[hl])\d*)\b`)
	// 1d4! 1d6!, in which the second count looks like the face to explode on
	adjacentRolls = lazyPattern(`\b(` + shortRoll + `) +(\d+[dD]\d+[\w!]*)`)
	// {3d20+5}>21
	testedGroup  = lazyPattern(`\{([^{}]+)\}([<>]=?|=)(\d+)\b`)
	rollAndBonus = lazyPattern(`^ *(` + shortRoll + `) *(?:([-+]) *(\d+))? *$`)
)

// adviseOnGroup explains several rolls in one term, if the fault lies among them.
func (p *parser) adviseOnGroup(at source.Span) *fault.Fault {
	from := max(p.start, at.Start-longestAdvice)
	around := p.text[from:max(from, min(len(p.text), at.End+longestAdvice))]
	var start, end int
	find := func(pattern *regexp.Regexp) []string {
		for _, place := range pattern.FindAllStringIndex(around, -1) {
			if start, end = from+place[0], from+place[1]; start < at.End && at.Start < end {
				return pattern.FindStringSubmatch(p.text[start:end])
			}
		}
		return nil
	}
	var offers []offer
	message := "these rolls have no operator between them"
	if found := find(bracketedRolls()); found != nil {
		rolls := strings.Join(strings.Fields(strings.ReplaceAll(found[1], ",", " ")), ", ")
		modifier := either(found[2] == "k", "kh", found[2])
		message, offers = "round brackets do not make a pool", []offer{
			{spelling{text: "{" + rolls + "}" + modifier}, " to choose among the totals"},
			{spelling{text: "pool(" + rolls + ")" + modifier}, " to choose among the single dice"},
		}
	} else if found := find(adjacentRolls()); found != nil {
		offers = []offer{
			{spelling{found[1] + " + " + found[2], true}, " to add them"},
			{spelling{text: found[1] + " vs " + found[2]}, " to compare them"},
		}
	} else if found := find(testedGroup()); found != nil {
		message, offers = "a test after braces does not count successes", groupOffers(found[1], found[2], found[3])
	}
	offers = slices.DeleteFunc(offers, func(o offer) bool { return !parses(o.text) })
	if len(offers) == 0 {
		return nil
	}
	return p.offering(p.mistake(start, end, "%s", message), start, end, offers)
}

// groupOffers spells Roll20's count over a group: of totals if there are several, and else of single dice.
func groupOffers(inside, relation, number string) []offer {
	relation = either(relation == "=", "==", relation[:1]+"=")
	count := "cs" + strings.TrimPrefix(relation, "==") + number
	var text string
	switch roll := rollAndBonus().FindStringSubmatch(inside); {
	case strings.Contains(inside, ","):
		text = "{" + inside + "}" + count
	case roll == nil:
		return nil
	case roll[2] == "":
		text = roll[1] + count
	default:
		text = fmt.Sprintf("count(%s, x -> x %s %s %s %s)", roll[1], roll[2], roll[3], relation, number)
	}
	return []offer{{spelling{text: text}, " to count as Roll20 does"}}
}

var (
	explodeArguments = lazyPattern(`^\(\s*((?:[^(),{}\n]|\{[^{}\n]*\}){1,80}?)\s*(?:,\s*(depth\s*[:=]\s*)?(\w+)\s*)?\)`)
	plainDice        = lazyPattern(`^(\d*)[dD](?:\d+|%|\{[^{}]*\})$`)
)

// ExplodeCall spells explode(d6, 2), given a name that is not defined and the text after it. For other calls it returns "".
func ExplodeCall(name, after string) string {
	found := explodeArguments().FindStringSubmatch(after)
	if name != "explode" || found == nil {
		return ""
	}
	roll, named, n := found[1], found[2] != "", found[3]
	if strings.TrimFunc(n, isDigit) != "" {
		n = "(" + n + ")"
	}
	depth := either(n == "", "", " depth "+n)
	die := "d{" + roll + "}"
	lines := []string{"write " + die + "!" + depth + " to explode on the highest total"}
	switch dice := plainDice().FindStringSubmatch(roll); {
	case dice == nil:
	case dice[1] == "" || dice[1] == "1":
		die, lines[0] = roll, "write "+roll+"!"+depth+either(n == "", "", " to stop after that many extra rolls")
	default:
		die, lines = roll, append(lines, "write "+roll+"!"+depth+" to explode each die")
	}
	if n != "" && !named {
		lines = append(lines, "write "+die+"!"+n+" to explode on that face")
	}
	return strings.Join(lines, "\n")
}
