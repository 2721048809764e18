package syntax

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Advice on what is pasted from a virtual tabletop's chat: commands and macros.

var (
	// ?{Modifier|0}
	macroQuery = lazyPattern(`\?\{[^{}|]*(?:\|(-?\d+))?[^{}]*\}`)
	// {{attack=[[1d20]]}} or [[/r 2d6]]
	inlineRoll  = lazyPattern(`(?:\{\{([^{}=]+)=[^\[{}]*)?\[\[ *(?:/\w+ +)?((?:[^\[\]]|\[[^\[\]]*\])+)\]\]`)
	macroMark   = lazyPattern(`\?\{|&\{|\[\[ */|\{\{[^{}=]+=`)
	chatDice    = lazyPattern(`\b\d*([dD])(?:\d+|[F%])`)
	rollCommand = lazyPattern(`^(?:[bgps]?m?r|\w*roll)$`)
	keptFace    = lazyPattern(`\b(\d*d\d+)k(\d+)\b`)
	percentile  = lazyPattern(`\b(\d*)d%`)
	chatLabel   = lazyPattern(`^\pL[\pL'’-]*(?: [\pL\pN'’ -]*)?$`)
)

// chatCommand explains /roll, which ends at an offset.
func (p *parser) chatCommand(end int, isForAvrae bool) *fault.Fault {
	roll := p.text[end:p.lineEnd(end)]
	advice := chatAdvice(roll, "")
	if isForAvrae && len(roll) < longestAdvice {
		roll, _ = cutChatLabel(roll)
		if own, why := asAvraeReads(roll); why != nil && parses(own) {
			advice = "write roll " + own + ", if " + strings.Join(why, " and ") + ", as in Avrae\notherwise " + advice
		}
	}
	return p.mistake(p.start, end, "this is a chat command").Hintf("%s", advice)
}

// asAvraeReads respells what is legal here, but means something else there, and says what.
func asAvraeReads(roll string) (text string, why []string) {
	if found := keptFace().FindStringSubmatch(roll); found != nil {
		why = append(why, fmt.Sprintf("k%s keeps the dice that show %[1]s", found[2]))
	}
	if percentile().MatchString(roll) {
		why = append(why, "the percentile die shows 0 to 90")
	}
	text = percentile().ReplaceAllString(keptFace().ReplaceAllString(roll, "sum(filter($1, $2))"), "${1}d(range(0, 90, 10))")
	if !strings.Contains(strings.ReplaceAll(roll, "//", ""), "/") {
		return text, why
	}
	why = append(why, "the total loses its fraction")
	if strings.Contains(roll, "-") {
		return "let x = " + text + " in sign(x) * floor(abs(x))", why
	}
	return "floor(" + text + ")", why
}

// chatMacro explains a query, a template or an inline command, if the fault lies in one. If not, it returns nil.
func (p *parser) chatMacro(at source.Span) *fault.Fault {
	const longest = 1000
	line := p.text[p.start:min(p.lineEnd(p.start), p.start+longest)]
	for _, place := range macroMark().FindAllStringIndex(line, -1) {
		start, end := p.start+place[0], p.start+place[1]
		if at.Start < start || at.Start >= end {
			continue
		}
		var hints []string
		for _, found := range inlineRoll().FindAllStringSubmatch(line, mostOffers) {
			hints = append(hints, chatAdvice(found[2], found[1]))
		}
		if hints == nil {
			hints = append(hints, chatAdvice(strings.TrimPrefix(line, "roll "), ""))
		}
		return p.mistake(start, end, "this is a chat macro").Hintf("%s", strings.Join(hints, "\n"))
	}
	return nil
}

// chatAdvice says what to write for a roll from chat, so that it keeps its meaning.
func chatAdvice(roll, label string) string {
	const general = "write the roll alone, as in roll 1d20 + 5, with numbers in place of any parts of a macro"
	if len(roll) > 2*longestAdvice {
		return general
	}
	var lines []string
	if query := macroQuery().FindString(roll); query != "" {
		lines = append(lines, "alea asks no questions, so put a number or a name in place of "+source.Shorten(query, 40))
		roll = macroQuery().ReplaceAllStringFunc(roll, func(query string) string {
			found := macroQuery().FindStringSubmatch(query)
			return cmp.Or(found[1], "1")
		})
	}
	roll, comment := cutChatLabel(strings.NewReplacer("[[", "(", "]]", ")").Replace(roll))
	if label = strings.TrimSpace(cmp.Or(comment, label)); label != "" {
		label = " as " + Quote(label)
	}
	if roll == "" || macroMark().MatchString(roll) {
		return strings.Join(append(lines, general), "\n")
	}
	offers := chatOffers("roll " + roll)
	for _, o := range offers {
		lines = append(lines, "write "+o.text+label+o.when)
	}
	if offers == nil {
		lines = append(lines, "write roll in its place, as in roll 1d20 + 5")
		if _, inner := Parse(&source.File{Text: "roll " + roll}); inner != nil && inner.Kind == fault.Mistake {
			lines = append(lines, inner.Hint)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// cutChatLabel parts a roll from the words after it: any after Foundry's #, or those that alea cannot read.
func cutChatLabel(text string) (roll, label string) {
	roll, label, marked := strings.Cut(text, "#")
	roll = strings.TrimSpace(roll)
	if marked && strings.TrimFunc(roll, isDigit) == "" { // 6#4d6 repeats
		return strings.TrimSpace(text), ""
	}
	if marked || chatOffers("roll "+roll) != nil {
		return roll, label
	}
	for at, r := range roll {
		if !unicode.IsSpace(r) {
			continue
		}
		words := strings.TrimSpace(roll[at:])
		first, _, _ := strings.Cut(words, " ")
		if chatLabel().MatchString(words) && ForeignWord(first) == "" && chatOffers("roll "+roll[:at]) != nil {
			return roll[:at], words
		}
	}
	return roll, ""
}

// chatOffers returns the statements that a roll statement could mean in chat, or nil if it cannot be read.
func chatOffers(text string) (offers []offer) {
	p := newParser(&source.File{Text: text})
	if _, stopped := p.statements(); stopped != nil {
		advised := p.adviseOnRoll(stopped)
		if advised == nil || !strings.HasPrefix(advised.Hint, "write roll ") {
			return nil
		}
		for line := range strings.SplitSeq(advised.Hint, "\n") {
			line = strings.TrimPrefix(line, "write ")
			end := len(line)
			if place := offerEnd().FindStringIndex(line); place != nil {
				end = place[0]
			}
			offers = append(offers, offer{spelling{text: line[:end]}, line[end:]})
		}
		return offers
	}
	asWritten := spelling{text: text}
	inRoll20, tests := p.asRoll20Reads()
	switch {
	case inRoll20 == text || !parses(inRoll20):
		return []offer{{asWritten, " to roll it, or leave roll out to see the odds"}}
	case tests:
		return []offer{{spelling{text: inRoll20}, " to count the dice that pass, as Roll20 does"}, {asWritten, " to compare the total"}}
	}
	return []offer{{spelling{text: inRoll20}, ", if cs only highlights, as in Roll20"}, {asWritten, ", if cs counts dice, as in Foundry"}}
}

var offerEnd = lazyPattern(`, if | to | for separate`)

// asRoll20Reads respells each term that is legal here, but counts otherwise there. It reports whether one has a bare test.
func (p *parser) asRoll20Reads() (text string, tests bool) {
	done := 0
	for _, place := range chatDice().FindAllStringSubmatchIndex(p.text, -1) {
		n, ok := p.notationAt(dicePlace{place[0], place[2], place[1]})
		if !ok || place[0] < done || !n.has("", "cs") || !n.isKnownTo(roll20) {
			continue
		}
		if s := n.spell(roll20Reading); s.text != "" {
			text += p.text[done:place[0]] + s.tight()
			done, tests = n.end, tests || n.has("")
		}
	}
	return text + p.text[done:], tests
}

// Quote spells text as a label on one line.
func Quote(text string) string {
	safe := strings.NewReplacer("{", "{{", "}", "}}", `"`, "'", `\`, "/")
	return fmt.Sprintf(`"%s"`, safe.Replace(strings.Join(strings.Fields(source.Printable(text)), " ")))
}
