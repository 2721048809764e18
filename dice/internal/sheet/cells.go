package sheet

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

type cellKind uint8

const (
	blankCell  cellKind = iota // or a dash
	numberCell                 // or dice
	truthCell
	textCell
)

// marks is a set of decimal marks.
type marks uint8

const (
	decimalPoint marks = 1 << iota
	decimalComma
)

// A meaning is what the text of a cell can be, taken alone.
type meaning struct {
	kind    cellKind
	value   value.Value
	dice    syntax.Expr
	unit    string
	hasMore bool  // than its number or dice
	needs   marks // the decimal mark without which it is no number
	// An ambiguous number, such as 1,500, is value with a decimal point and withComma with a decimal comma.
	ambiguous bool
	withComma value.Value
}

func meaningOf(cell string) *meaning {
	switch strings.ToLower(cell) {
	case "", "-", "–", "—", "−":
		return &meaning{kind: blankCell}
	case "true", "false":
		return &meaning{kind: truthCell, value: value.Bool(len(cell) == len("true"))}
	}
	if m := bareMeaning(cell); m != nil {
		return m
	}
	if first, _ := utf8.DecodeRuneInString(cell); len(cell) <= maxCell && (!unicode.IsLetter(first) || startsAsDice(cell)) {
		if m := wordedMeaning(cell); m != nil {
			m.hasMore = true
			return m
		}
	}
	return &meaning{kind: textCell}
}

// bareMeaning returns nil unless a cell is just a number or dice.
func bareMeaning(cell string) *meaning {
	withPoint, point := parseNumber(cell, '.')
	withComma, comma := withPoint, point
	if strings.ContainsAny(cell, ".,") {
		withComma, comma = parseNumber(cell, ',')
	}
	switch {
	case point && comma:
		return &meaning{kind: numberCell, value: withPoint, withComma: withComma, ambiguous: value.Order(withPoint, withComma) != 0, hasMore: strings.ContainsFunc(cell, isVulgar)}
	case point:
		return &meaning{kind: numberCell, value: withPoint, needs: decimalPoint}
	case comma:
		return &meaning{kind: numberCell, value: withComma, needs: decimalComma}
	}
	// In a table a slash mostly parts alternatives, as in 1d8/1d10.
	if dice := parseDice(cell); dice != nil && !strings.Contains(smallDivisor().ReplaceAllString(cell, ""), "/") {
		return &meaning{kind: numberCell, value: value.Source(cell), dice: dice}
	}
	return nil
}

var (
	smallDivisor = pattern(`//? *[2-9]$`)
	withRemark   = pattern(`^(.+?) *\(([^()]+)\)((?: \pL+)*)$`)
	withUnit     = pattern(`^([-−]?)(\p{Sc}?) ?([-+−–]?[\d.,\p{No}](?:[\d.,'/ \p{No}]*[\d\p{No}])?%?) ?(\+*|["”″'’′°\p{Sc}]|''|\pL{1,12}\.?)$`)
	withWords    = pattern(`^(.*[\d)!%F])((?:[ ,]+\pL+\.?){1,3})$`)
	// changesDice finds words that may be part of the roll.
	changesDice = pattern(`(?i)\b(plus|minus|less|per|times|x|each|twice|half|halved|doubled?|mod|bonus|max|min|(drop|keep|explod|re-?roll|(dis)?adv|high|low|best|worst)\w*)\b`)
	simpleDice  = pattern(`^(\d*)[dD](\d+)(?:([-+−–])(\d+))?$`)
)

// wordedMeaning reads a number with a unit, dice with words, and either with a remark in brackets. It returns nil for other text.
func wordedMeaning(cell string) *meaning {
	if parts := withRemark().FindStringSubmatch(cell); parts != nil && !changesDice().MatchString(parts[2]+parts[3]) {
		outer, inner := meaningOf(parts[1]), meaningOf(parts[2])
		switch {
		case outer.kind != numberCell:
		case isAverage(outer, inner):
			return inner
		case isAverage(inner, outer):
			return outer
		case outer.dice == nil && inner.dice == nil && !isDigits(parts[2]), !strings.ContainsAny(parts[2], "0123456789"):
			return outer
		}
		return nil
	}
	if parts := withUnit().FindStringSubmatch(cell); parts != nil {
		if m := bareMeaning(parts[1] + parts[3]); m != nil && m.dice == nil {
			unit := strings.NewReplacer("”", `"`, "″", `"`, "''", `"`, "’", "'", "′", "'", ".", "", "+", "").Replace(strings.ToLower(parts[4]))
			if len(unit) > len("cs") {
				unit = strings.TrimSuffix(unit, "s")
			}
			m.unit = parts[2] + unit
			return m
		}
	}
	if parts := withWords().FindStringSubmatch(cell); parts != nil && !changesDice().MatchString(parts[2]) {
		if m := bareMeaning(parts[1]); m != nil && m.dice != nil {
			return m
		}
	}
	return nil
}

// isAverage reports whether a number is the mean of some dice, rounded either way.
func isAverage(number, dice *meaning) bool {
	if number.kind != numberCell || number.dice != nil || dice.dice == nil {
		return false
	}
	parts := simpleDice().FindStringSubmatch(strings.ReplaceAll(dice.value.Text(), " ", ""))
	if parts == nil {
		return false
	}
	at := func(i int) float64 { x, _ := strconv.ParseFloat(parts[i], 64); return x }
	bonus := at(4)
	if parts[3] != "+" {
		bonus = -bonus
	}
	stated, _ := number.value.Rat().Float64()
	return math.Abs(max(max(at(1), 1)*(at(2)+1)/2+bonus, 1)-stated) < 1
}

// startsAsDice spares most text the parser: the first letter of dice is a d that starts no word.
func startsAsDice(cell string) bool {
	letters := strings.TrimLeftFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(letters) > 1 && (letters[0] == 'd' || letters[0] == 'D') && strings.IndexByte("0123456789%Ff({ ", letters[1]) >= 0
}

// parseDice returns the tree of a cell that is dice notation and arithmetic alone: it can name and call nothing.
func parseDice(cell string) syntax.Expr {
	if len(cell) > maxCell || !startsAsDice(cell) {
		return nil
	}
	statements, stopped := syntax.Parse(&source.File{Name: "a cell", Text: cell})
	if stopped != nil || len(statements) != 1 {
		return nil
	}
	show, ok := statements[0].(*syntax.Show)
	if !ok || show.Span().Text() != cell || show.Roll || len(show.Items) > 1 || show.Items[0].Label != nil || show.Loops != nil || show.Title != nil {
		return nil
	}
	tree, rolls := show.Items[0].Value, false
	foreign := syntax.Contains(tree, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Dice:
			rolls = true
		case *syntax.Literal:
			return !e.Value.IsNumber()
		case *syntax.HalfComparison:
			return e == syntax.Unbracketed(tree)
		case *syntax.Arithmetic, *syntax.Negation, *syntax.Bracket, *syntax.Group:
		default:
			return syntax.ModifiedPool(e) == nil
		}
		return false
	})
	if foreign || !rolls {
		return nil
	}
	return tree
}

// Formula returns the tree of some text that is a number or dice notation, as a cell may be, and else nil.
func Formula(text string) syntax.Expr {
	number, isNumber := Number(text)
	if !isNumber {
		return parseDice(text)
	}
	statements, _ := syntax.Parse(&source.File{Text: number.Rat().RatString()})
	return statements[0].(*syntax.Show).Items[0].Value
}

// Number returns what a cell with a decimal point comes to.
func Number(text string) (value.Value, bool) {
	number, isNumber := parseNumber(text, '.')
	return number, isNumber && !strings.Contains(text, ",")
}

// HasWords reports whether some words stand in a text, in any case, and are not just part of a longer word.
func HasWords(text, words string) bool {
	text, words = strings.ToLower(text), strings.ToLower(words)
	joins := func(before, after string) bool {
		last, _ := utf8.DecodeLastRuneInString(before)
		first, _ := utf8.DecodeRuneInString(after)
		return unicode.In(last, unicode.Ll, unicode.Nd) && unicode.In(first, unicode.Ll, unicode.Nd)
	}
	for from := 0; words != ""; from++ {
		at := strings.Index(text[from:], words)
		if from += at; at < 0 {
			return false
		} else if !joins(text[:from], words) && !joins(words, text[from+len(words):]) {
			return true
		}
	}
	return text == ""
}
