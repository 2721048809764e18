package anydice

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

// cause is a corner that AnyDice cuts in silence, or a bug of its own that alea leaves out.
type cause uint8

const (
	cutExplosion cause = iota
	cutRecursion
	divisionByZero
	powerOfZero
	noResult
	skippedResult
	leakedParameter
	overflow
	dieAgainstSequence
	emptyOperand
	causes
)

// notes has one text for each cause that a program has met. Of the cut-offs it tells the likeliest.
type notes struct {
	texts   [causes]string
	chances [causes]float64
}

// leastChance stands for any chance too small for a float64.
const leastChance = 1e-300

func (n *notes) all() (texts []string) {
	for _, text := range n.texts {
		if text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// note keeps the first text of a cause. It is called in inner loops, so its subject is spelled only then.
func (m *machine) note(c cause, format string, subject ...string) {
	if m.notes.texts[c] != "" {
		return
	}
	for _, text := range subject {
		format = strings.Replace(format, "%s", brief(text), 1)
	}
	m.notes.texts[c] = format
}

// likelier reports whether a cut-off is the likeliest of its cause so far, and if so records its chance.
func (n *notes) likelier(c cause, chance float64) bool {
	if chance <= n.chances[c] {
		return false
	}
	n.chances[c] = chance
	return true
}

// noteExplosion is given the chance that one roll of d explodes.
func (m *machine) noteExplosion(d *die, explodes float64) {
	depth := m.settings.explodeDepth
	chance := max(math.Pow(explodes, float64(depth)+1), leastChance)
	if !m.notes.likelier(cutExplosion, chance) {
		return
	}
	rolls := "rolls"
	if depth == 1 {
		rolls = "roll"
	}
	m.notes.texts[cutExplosion] = fmt.Sprintf("%s stops after %d extra %s, which cuts it short %s; in alea's own language %s never stops",
		brief(m.calls[len(m.calls)-1].span.Text()), depth, rolls, howOften(chance), m.spellExploding(d))
}

// noteCutOff is given the chance that a call from outside any function comes to one that is too deep.
func (m *machine) noteCutOff(f *function, chance float64) {
	if m.notes.likelier(cutRecursion, chance) {
		m.notes.texts[cutRecursion] = fmt.Sprintf("%s is cut off at the %s of %d %s; alea's own functions have no such depth, "+
			"as in def again() = let x = d6 in if x == 6 then x + again() else x",
			brief(f.title), functionDepth, m.settings.functionDepth, howOften(chance))
	}
}

func howOften(chance float64) string {
	switch {
	case chance > 1-1e-9:
		return "every time"
	case chance < 1e-15:
		return "less than once in 10^15 times"
	case chance < 1e-4:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(1/chance, 'g', 2, 64), 64)
		return "about once in " + grouped(rounded) + " times"
	case chance > 0.999:
		return "nearly every time"
	}
	return "≈" + strconv.FormatFloat(100*chance, 'g', 3, 64) + "% of the time"
}

func grouped(n float64) string {
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for end := len(digits) - 3; end > 0; end -= 3 {
		digits = digits[:end] + "," + digits[end:]
	}
	return digits
}

func (m *machine) noteDivision(at source.Span) {
	m.note(divisionByZero, "%s divides by zero, which AnyDice takes to give 0", at.Text())
}

func (m *machine) noteZeroPower(at source.Span) {
	m.note(powerOfZero, "%s raises 0 to a negative power, which AnyDice takes to give -2^63", at.Text())
}

func (m *machine) noteNoResult(f *function) {
	m.note(noResult, "%s can end without a result; AnyDice leaves those cases out, and scales up the chances of the rest", f.title)
}

func (m *machine) noteSkipped(f *function) {
	m.note(skippedResult, "%s can end in a call that was given the empty die; those cases are left out and the rest rescaled, "+
		"where the site shows chances that add up to less than 100%", f.title)
}

func (m *machine) noteLeak(f *function, p parameter) {
	m.note(leakedParameter, "%s changes its parameter %s; here each roll starts afresh, "+
		"but a bug on the site carries the change into the next, so its figures may differ", f.title, p.name.text)
}

func (m *machine) noteOverflow(at source.Span) {
	m.note(overflow, "%s passes 2^63; it is exact here, but the site overflows and shows other figures", at.Text())
}

func (m *machine) noteComparison(at source.Span) {
	m.note(dieAgainstSequence, "%s compares a die with the sum of a sequence; the site has a bug in that <=, and shows other figures", at.Text())
}

func (m *machine) noteEmptyDie(at source.Span) {
	m.note(emptyOperand, "%s takes the empty die as 0; the site has a bug there, and may show other figures", at.Text())
}
