package syntax

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// notation is a dice term as chat rollers write it, such as 6d10>=8!>=9. It is read only to give advice.
type notation struct {
	count, die string // "6" and "d10"
	modifiers  []writtenModifier
	end        int
}

// dicePlace is where a dice term stands, without its modifiers.
type dicePlace struct{ start, d, end int }

type writtenModifier struct {
	word     string         // in lower case; empty for a bare test, as in 3d6>4
	relation value.Relation // 0 if none is written
	number   string
}

// role is what a modifier does.
type role uint8

const (
	rerolls role = iota
	explodes
	selects
	bounds
	counts
	deducts
	sorts
)

// tools is a set of other rollers.
type tools uint8

const (
	roll20 tools = 1 << iota
	foundry
)

var foreignModifiers = map[string]struct {
	role    role
	knownTo tools
}{
	"r": {rerolls, roll20 | foundry}, "ro": {rerolls, roll20}, "rr": {rerolls, foundry},
	"!": {explodes, roll20}, "!!": {explodes, roll20}, "!p": {explodes, roll20},
	"x": {explodes, foundry}, "xo": {explodes, foundry}, "e": {explodes, 0},
	"k": {selects, roll20 | foundry}, "kh": {selects, roll20 | foundry}, "kl": {selects, roll20 | foundry},
	"d": {selects, roll20 | foundry}, "dh": {selects, roll20 | foundry}, "dl": {selects, roll20 | foundry},
	"min": {bounds, foundry}, "max": {bounds, foundry}, "mi": {bounds, 0}, "ma": {bounds, 0},
	"": {counts, roll20}, "cs": {counts, roll20 | foundry}, "cf": {counts, roll20 | foundry},
	"even": {counts, foundry}, "odd": {counts, foundry},
	"f": {deducts, roll20}, "df": {deducts, foundry},
	"s": {sorts, roll20}, "sa": {sorts, roll20}, "sd": {sorts, roll20},
}

// modifierWord has the longest first where one starts another.
var modifierWord = lazyPattern(`^(?i:even|odd|min?|max?|![!p]?|xo?|r[ro]?|k[hl]?|d[hlf]?|c[sf]|s[ad]?|[ef])`)

// Advice is for what a person types.
const (
	mostModifiers = 8
	longestAdvice = 100 // bytes of the text that is respelled
)

func (m writtenModifier) role() role { return foreignModifiers[m.word].role }

func (m writtenModifier) changesDie() bool { return m.role() == rerolls || m.role() == explodes }

// mayStandApart reports whether m is a modifier even after a blank, where others may be names, dice or comparisons.
func (m writtenModifier) mayStandApart() bool {
	if m.word == "xo" {
		return true
	}
	if m.word == "!" || m.word == "!!" {
		return m.relation != value.Equal
	}
	return m.number != "" && m.word != "d" && (m.role() == rerolls || m.role() == selects || m.word == "cs")
}

func (n notation) has(words ...string) bool {
	return slices.ContainsFunc(n.modifiers, func(m writtenModifier) bool { return slices.Contains(words, m.word) })
}

func (n notation) last() writtenModifier { return n.modifiers[len(n.modifiers)-1] }

func (n notation) isKnownTo(tool tools) bool {
	return !slices.ContainsFunc(n.modifiers, func(m writtenModifier) bool { return foreignModifiers[m.word].knownTo&tool == 0 })
}

// changesDieAfter reports whether a reroll or an explosion follows a modifier with that role.
func (n notation) changesDieAfter(r role) bool {
	first := slices.IndexFunc(n.modifiers, func(m writtenModifier) bool { return m.role() == r })
	return first >= 0 && slices.ContainsFunc(n.modifiers[first+1:], writtenModifier.changesDie)
}

func (n notation) explosions() (count int) {
	for _, m := range n.modifiers {
		if m.role() == explodes {
			count++
		}
	}
	return count
}

// highestFace returns "" unless the sides are in digits.
func (n notation) highestFace() string {
	sides := strings.Replace(strings.TrimSpace(n.die[1:]), "%", "100", 1)
	if strings.TrimFunc(sides, isDigit) != "" {
		return ""
	}
	return sides
}

// notationAt reads the modifiers after some dice. It fails unless it understands all of them.
func (p *parser) notationAt(dice dicePlace) (n notation, ok bool) {
	n = notation{count: p.text[dice.start:dice.d], die: p.text[dice.d:dice.end], end: dice.end}
	switch sides := strings.TrimSpace(n.die[1:]); {
	case sides == "f":
		n.die = "dF" // only so may a modifier follow at once
	case sides != "F" && isWordStart(p.runeAt(dice.end-len(sides))):
		n.die = "d(" + sides + ")"
	}
	for len(n.modifiers) <= mostModifiers {
		at := p.while(n.end, isBlank)
		m, end := p.writtenModifierAt(at)
		if end == at || at > n.end && !m.mayStandApart() {
			break
		}
		if relation, _ := p.relationAt(end); m.number == "" && (relation == value.NotEqual || relation != 0 && m.word == "k") {
			return n, false // that is its test
		}
		n.modifiers, n.end = append(n.modifiers, m), end
	}
	if len(n.modifiers) == 0 || len(n.modifiers) > mostModifiers || n.end-dice.start > longestAdvice || isWordPart(p.runeAt(n.end)) {
		return n, false
	}
	// The last one's test may be in brackets, or after a blank.
	next := p.onLine(n.end)
	relation, _ := p.relationAt(next)
	testFollows := isDigit(p.runeAt(next)) || p.runeAt(next) == '(' || relation != 0 && (next == n.end || n.last().role() != explodes)
	return n, n.last().number != "" || !testFollows
}

// writtenModifierAt returns at as the end if no modifier stands there.
func (p *parser) writtenModifierAt(at int) (m writtenModifier, end int) {
	m.word = strings.ToLower(modifierWord().FindString(p.text[at:min(at+len("even"), len(p.text))]))
	end = at + len(m.word)
	if m.role() == selects || m.role() == bounds || m.role() == sorts {
		m.number = p.text[end:p.while(end, isDigit)]
		return m, end + len(m.number)
	}
	relation, digits := p.relationAt(end)
	number := p.text[digits:p.while(digits, isDigit)]
	if number == "" || relation == value.NotEqual || m.word == "" && relation == 0 || m.word == "even" || m.word == "odd" {
		return m, end
	}
	m.relation, m.number = relation, number
	return m, digits + len(number)
}
