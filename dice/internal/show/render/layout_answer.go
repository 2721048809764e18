package render

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// answerLayout is one chance or one fixed value.
type answerLayout struct{}

func (layout answerLayout) show(p *presenter) {
	if p.plain {
		p.out.table(layout.sheet(p))
		return
	}
	result := &p.report.Results[0]
	if result.Value != nil {
		p.fixedValue(p.study.fullName(0), result)
		return
	}
	p.title(p.study.fullName(0), result.Words)
	p.out.facts(p.chanceFacts(report.RatioOf(*result.Chance)))
}

func (answerLayout) figure(*presenter) chart.Figure { return nil }

func (answerLayout) sheet(p *presenter) *grid { return fixedLayout{}.sheet(p) }

// A fraction has a line to itself here, so it may be longer than in a table.
const longestLoneFraction = 60

func (p *presenter) fixedValue(name string, result *report.Result) {
	var text, exact string
	switch v := *result.Value; {
	case v.IsWhole() && !result.IsChance() && (p.Fractions == FractionsFull || !digitsOver(v.Rat().Num(), longestValue)):
		p.budget.Charge(printingWork(len(v.Rat().Num().Bits())))
		text = v.String()
	case v.IsEstimate() && result.IsChance():
		text = spellShare(report.RatioOf(v))
	case v.IsEstimate():
		text = v.String()
	case v.IsNumber():
		const leastPlaces = 6
		r := report.RatioOf(v)
		p.charge(r)
		text = mark(r) + tidy(decimal(r, max(p.Digits, leastPlaces)))
		if result.IsChance() {
			text = shortPercent(r, p.Digits)
		}
		exact = p.fraction(r, longestLoneFraction)
		if p.hidesFraction(r, exact) {
			p.footnotef("The exact number is long; :set fractions full shows it.")
		}
	default:
		text, exact = p.compoundValue(v, p.Width-displayWidth(name))
	}
	if bare := strings.ReplaceAll(name, " ", ""); bare == strings.ReplaceAll(exact, " ", "") {
		exact = ""
	} else if bare == strings.ReplaceAll(text, " ", "") {
		name = ""
	}
	p.out.answer(name, text, exact)
}

// compoundValue spells text, a list or a record with decimals, and again with fractions if there is room.
func (p *presenter) compoundValue(v value.Value, room int) (text, exact string) {
	text, whole := spellWithin(v, longestValue, p.shortNumber)
	if !whole {
		p.footnotef("This is shortened; CSV and JSON hold it all.")
		return text, ""
	}
	exact, _ = spellWithin(v, longestValue, exactNumber)
	if exact == text || strings.ContainsAny(exact, "≈±") || p.Fractions == FractionsOff ||
		p.Fractions == FractionsAuto && len(text)+len(exact)+len(" =  ()") > room {
		return text, ""
	}
	return text, exact
}

func (p *presenter) chanceFacts(chance report.Ratio) []fact {
	p.charge(chance)
	facts := []fact{{value: shortPercent(chance, p.Digits)}}
	against := chance.Complement()
	switch {
	case chance.IsSampled() || chance.Num.Sign() == 0 && chance.Approximate:
		return facts
	case chance.Num.Sign() == 0:
		return append(facts, fact{after: "never"})
	case against.Num.Sign() == 0 && !chance.Approximate:
		return append(facts, fact{after: "always"})
	}
	exact := p.fraction(chance, longestLoneFraction)
	if exact != "" {
		facts = append(facts, fact{after: exact})
	} else if p.hidesFraction(chance, exact) {
		p.footnotef("The exact fraction is long; :set fractions full shows it.")
	}
	facts = append(facts, fact{after: "1 in " + oneIn(chance)})
	// Near certainty, the telling figure is how rare a failure is.
	const nearlyCertain = 0.99
	if !chance.Approximate && chance.Float() >= nearlyCertain {
		facts[len(facts)-1].after = "fails 1 in " + oneIn(against)
	}
	const longestOdds = 11
	if exact != "" && len(exact) <= longestOdds {
		facts = append(facts, fact{after: bettingOdds(chance, against)})
	}
	return facts
}

func bettingOdds(chance, against report.Ratio) string {
	switch chance.Num.Cmp(against.Num) {
	case 0:
		return "even odds"
	case 1:
		return "odds " + chance.Num.String() + " to " + against.Num.String() + " in favour"
	}
	return "odds " + against.Num.String() + " to " + chance.Num.String() + " against"
}
