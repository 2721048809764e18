package render

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Lengths, in characters, beyond which things are too long to read in place.
const (
	longestFraction = 25
	longestOutcome  = 80
	longestLabel    = 200
	longestValue    = 4000 // of a result that stands alone
)

// Reducing takes quadratic time, and above this size seldom leaves a fraction that is short enough to show.
const mostBitsToReduce = 4096

// digitsOver reports whether n certainly has more than that many digits, without printing it.
func digitsOver(n *big.Int, digits int) bool { return float64(n.BitLen()-1)*0.30102 > float64(digits) }

// fraction spells r as it is, or returns "" if it is approximate, or the settings or its length hide it.
func (p *presenter) fraction(r report.Ratio, longest int) string {
	full := p.Fractions == FractionsFull
	if r.Approximate || p.Fractions == FractionsOff || !full && (digitsOver(r.Num, longest) || digitsOver(r.Den, longest)) {
		return ""
	}
	p.budget.Charge(printingWork(len(r.Num.Bits())) + printingWork(len(r.Den.Bits())))
	text := r.Num.String()
	if !isWhole(r) {
		text += "/" + r.Den.String()
	}
	if !full && len(text) > longest {
		return ""
	}
	p.budget.Reserve(float64(len(text)))
	return text
}

func isWhole(r report.Ratio) bool { return r.Den.BitLen() == 1 }

// fractionsOf returns the speller of l's chances: ways over rolls if those are
// equally likely, and otherwise lowest terms.
func (p *presenter) fractionsOf(l *report.Listing) func(report.Ratio) string {
	switch {
	case l.Approximate || p.Fractions == FractionsOff:
		return func(report.Ratio) string { return "" }
	case l.Counted || p.Fractions == FractionsAuto && l.Total.BitLen() > mostBitsToReduce:
		return func(r report.Ratio) string { return p.fraction(r, longestFraction) }
	}
	lowest := newReducer(p.budget, l.Total)
	return func(r report.Ratio) string {
		text := lowest.appendFraction(nil, r.Num)
		if p.Fractions == FractionsAuto && len(text) > longestFraction {
			return ""
		}
		p.budget.Reserve(float64(len(text)))
		return string(text)
	}
}

// hidesFraction reports whether r has an exact fraction that only its length keeps from being shown.
func (p *presenter) hidesFraction(r report.Ratio, shown string) bool {
	return shown == "" && !r.Approximate && p.Fractions == FractionsAuto
}

// number spells a statistic. It keeps trailing zeros, to line up in a column.
func (p *presenter) number(v value.Value) string {
	r := report.RatioOf(v)
	p.charge(r)
	if p.plain {
		return plainDecimal(kindOf(v), r)
	}
	if r.IsSampled() {
		return spellEstimate(r)
	}
	text, _ := decimal(r, p.Digits)
	return mark(r) + text
}

// shortNumber is for a number that stands alone: 7, not 7.00.
func (p *presenter) shortNumber(v value.Value) string {
	if v.IsWhole() || p.plain {
		return p.edge(v)
	}
	r := report.RatioOf(v)
	p.charge(r)
	if v.IsChance() {
		return shortPercent(r, p.Digits)
	}
	if r.IsSampled() {
		return spellEstimate(r)
	}
	return mark(r) + tidy(decimal(r, p.Digits))
}

// percent spells a chance for a column.
func (p *presenter) percent(chance report.Ratio) string {
	p.charge(chance)
	if p.plain {
		return plainDecimal(asChance, chance)
	}
	return percent(chance, p.Digits)
}

// densePercent spells a chance for a table full of them, where what cannot happen is a dot.
func (p *presenter) densePercent(chance report.Ratio) string {
	p.charge(chance)
	switch {
	case p.plain:
		return plainDecimal(asChance, chance)
	case chance.Num.Sign() == 0 && !chance.Approximate:
		return "·"
	case p.Fractions == FractionsFull && !chance.Approximate:
		return string(newReducer(p.budget, chance.Den).appendFraction(nil, chance.Num))
	}
	return boundedPercent(chance, p.Digits)
}

// chanceIn returns what a curve plots for a cell, marked if a remainder leaves it in doubt.
func (c Curve) chanceIn(cell report.Cell) report.Ratio {
	chance := c.on(cell)
	chance.Approximate = chance.Approximate || cell.Partial
	return chance
}

// outcome spells v for a table.
func (p *presenter) outcome(v value.Value) string {
	p.budget.Charge(outcomeWork + v.Cost())
	switch {
	case !p.plain:
		return outcome(v)
	case v.Kind() == value.BoolKind:
		return v.String()
	case v.IsEstimate():
		return plainDecimal(kindOf(v), report.RatioOf(v))
	case v.IsNumber():
		return marked(kindOf(v), plainNumber(p.budget, v))
	case v.Kind() == value.TextKind:
		return v.Text()
	}
	text, _ := spellWithin(v, math.MaxInt, func(item value.Value) string {
		if item.IsEstimate() {
			return item.String()
		}
		return p.outcome(item)
	})
	return text
}

// edge spells a fixed number, which reads best as a decimal.
func (p *presenter) edge(v value.Value) string {
	if p.plain {
		return p.outcome(v)
	}
	return edge(v)
}

func (p *presenter) rowLabel(row *report.Row) string {
	if p.plain && row.Kind == report.One {
		return p.outcome(row.Low)
	}
	p.budget.Charge(outcomeWork + row.Low.Cost())
	return rowLabel(row)
}

// speller returns how to spell fixed values so that they line up: integers get decimal places only if some other
// number needs them, and count as chances among chances.
func (p *presenter) speller(values []value.Value) func(value.Value) string {
	fractional := !every(values, func(v *value.Value) bool { return !v.IsNumber() || v.IsWhole() })
	chances := slices.ContainsFunc(values, value.Value.IsChance) && every(values, func(v *value.Value) bool {
		return !v.IsNumber() || v.IsChance() || *v == value.Int(0) || *v == value.Int(1)
	})
	return func(v value.Value) string {
		switch {
		case p.plain && chances && v.IsWhole() && v.Kind() != value.BoolKind:
			return p.percent(report.RatioOf(v))
		case v.Kind() == value.BoolKind || v.Kind() == value.TextKind || p.plain:
			return p.outcome(v)
		case !v.IsNumber():
			p.budget.Charge(v.Cost())
			text, _ := spellWithin(v, longestOutcome, p.shortNumber)
			return text
		case chances || v.IsChance():
			return p.percent(report.RatioOf(v))
		case fractional:
			return p.number(v)
		}
		return p.outcome(v)
	}
}

// resultSpeller is speller for results that are chances or fixed values.
func (p *presenter) resultSpeller(results []int) func(result int) string {
	var values []value.Value
	for _, i := range results {
		if r := &p.report.Results[i]; !r.IsChance() {
			values = append(values, *r.Value)
		}
	}
	spell := p.speller(values)
	return func(result int) string {
		r := &p.report.Results[result]
		if v, _ := r.Number(); r.IsChance() {
			return p.percent(report.RatioOf(v))
		}
		return spell(*r.Value)
	}
}

// charge accounts for the decimals of r. A far exponent costs a power of ten as long as r.
func (p *presenter) charge(r report.Ratio) {
	num, den := len(r.Num.Bits()), len(r.Den.Bits())
	p.budget.Charge(10*outcomeWork + 20*(num+den) + printingWork(max(num-den, den-num)))
}

// outcome spells v for a table, in a bounded length.
func outcome(v value.Value) string {
	if v.Kind() == value.TextKind {
		if v.Text() == "" {
			return `""`
		}
		return source.Shorten(v.Text(), longestOutcome)
	}
	text, _ := spellWithin(v, longestOutcome, exactNumber)
	return text
}

// exactNumber is Value.String, but rounds a long number.
func exactNumber(v value.Value) string {
	const places = 6
	if v.Kind() != value.RatKind {
		return v.String()
	}
	if r := report.RatioOf(v); digitsOver(r.Num, longestFraction) || digitsOver(r.Den, longestFraction) {
		return strings.Replace(tidy(decimal(r, places)), ".000000e", "e", 1)
	}
	return v.String()
}

// spellWithin is Value.String, but spells numbers its own way and cuts what is long. It reports whether it cut nothing.
func spellWithin(v value.Value, length int, number func(value.Value) string) (text string, whole bool) {
	switch {
	case v.IsNumber():
		return number(v), !v.IsWhole() || !digitsOver(v.Rat().Num(), longestFraction)
	case v.Kind() == value.TextKind:
		text = source.Shorten(v.Text(), length)
		if v.IsSource() {
			return text, text == v.Text()
		}
		return `"` + text + `"`, text == v.Text()
	case isHand(v):
		all := contents(v)
		text = source.Shorten(all, length)
		return text, text == all
	}
	var items []string
	whole = true
	for i, item := range v.Items() {
		if length <= 0 {
			items = append(items, "…")
			whole = false
			break
		}
		text, all := spellWithin(item, length-2, number)
		if v.Kind() == value.RecordKind {
			text = v.Fields().Names()[i] + ": " + text
		}
		items = append(items, text)
		whole = whole && all
		length = length - len(text) - 2
	}
	if v.Kind() == value.RecordKind {
		return "{" + strings.Join(items, ", ") + "}", whole
	}
	return "[" + strings.Join(items, ", ") + "]", whole
}

// isHand reports whether v is a pool with words in it, such as cards.
func isHand(v value.Value) bool {
	return v.Kind() == value.PoolKind && slices.ContainsFunc(v.Items(), value.Value.IsWorded)
}

// contents counts the cards of a hand: "2 land, 5 spell". Cards that all differ need no counts.
func contents(hand value.Value) string {
	var names, counted []string
	counts := map[string]int{}
	for _, card := range hand.Items() {
		name := outcome(report.KnownAs(card))
		if counts[name] == 0 {
			names = append(names, name)
		}
		counts[name]++
	}
	if len(names) == len(hand.Items()) {
		return strings.Join(names, ", ")
	}
	for _, name := range names {
		counted = append(counted, strconv.Itoa(counts[name])+" "+name)
	}
	return strings.Join(counted, ", ")
}

// symbols names what a record of counts holds: "1 failure, 3 advantage". It reports false for any other value.
func symbols(v value.Value) (string, bool) {
	if v.Kind() != value.RecordKind || !every(v.Items(), func(count *value.Value) bool { return count.Kind() == value.IntKind }) {
		return "", false
	}
	var counts []string
	for i, count := range v.Items() {
		if count != value.Int(0) {
			counts = append(counts, count.String()+" "+v.Fields().Names()[i])
		}
	}
	if counts == nil {
		return "blank", true
	}
	return label(strings.Join(counts, ", ")), true
}

// edge spells the end of a range, which reads best as a decimal.
func edge(v value.Value) string {
	const mostPlaces = 8
	if v.Kind() == value.RatKind && !v.IsWhole() {
		if text, exact := decimal(report.RatioOf(v), mostPlaces); exact {
			return tidy(text, exact)
		}
	}
	return outcome(v)
}

func rowLabel(row *report.Row) string {
	switch row.Kind {
	case report.Range:
		if low := edge(row.Low); row.Low.Kind() == value.IntKind && row.High.Kind() == value.IntKind && low[0] != '-' {
			return low + "–" + edge(row.High)
		}
		return edge(row.Low) + " to " + edge(row.High)
	case report.UpTo:
		return edge(row.Low) + " to <" + edge(row.High)
	case report.LessThan:
		return "less than " + edge(row.High)
	case report.MoreThan:
		return "more than " + edge(row.Low)
	case report.OrMore:
		return edge(row.Low) + " or more"
	case report.Others:
		return "all others"
	}
	if text, areSymbols := symbols(row.Low); areSymbols {
		return text
	}
	return outcome(row.Low)
}

// rangeOf spells the least and greatest outcomes, or returns "" if they are not numbers or not known.
func rangeOf(result *report.Result) string {
	switch s := result.Stats(); {
	case s.Min != nil && result.Plays > 0:
		return outcome(*s.Min) + " to " + outcome(*s.Max) + " seen"
	case s.Min != nil && s.Max != nil && value.Order(*s.Min, *s.Max) == 0:
		return outcome(*s.Min)
	case s.Min != nil && s.Max != nil:
		return outcome(*s.Min) + " to " + outcome(*s.Max)
	case s.Min != nil:
		return outcome(*s.Min) + " and up"
	case s.Max != nil:
		return outcome(*s.Max) + " and down"
	case s.Median != nil && goesOn(result.Odds.Below, -1) && goesOn(result.Odds.Above, 1):
		return "unbounded"
	}
	return ""
}

// goesOn reports whether a remainder leads away from zero, rather than crowding up to it as that of d6! / d6! does.
func goesOn(side *report.Remainder, sign int) bool {
	return side != nil && side.Bound.Rat().Sign() == sign
}

func settings(loops []report.Setting) string {
	parts := make([]string, len(loops))
	for i, setting := range loops {
		parts[i] = setting.Name + "=" + settingName(setting)
	}
	return strings.Join(parts, ", ")
}

func spellInputs(inputs []report.Setting) string {
	parts := make([]string, len(inputs))
	for i, input := range inputs {
		parts[i] = label(cmp.Or(input.Label, input.Name)) + " = " + edge(input.Known)
	}
	return strings.Join(parts, ", ")
}

func label(text string) string { return source.Shorten(text, longestLabel) }

// listed joins words as prose does: "a, b and c".
func listed(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// letter names the series of that index: A, B, …, Z, A2, B2, ….
func letter(index int) string {
	name := string(rune('A' + index%26))
	if index >= 26 {
		name += strconv.Itoa(index/26 + 1)
	}
	return name
}
