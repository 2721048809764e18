package render

import (
	"fmt"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// contender is a result as a verdict knows it.
type contender struct {
	*report.Result
	name    string
	listing *report.Listing
}

// verdict says which roll is better, or where that changes. A roll that is at least as
// likely to reach every target has the highest mean, so only that one needs to be tried.
func (p *presenter) verdict(contenders []contender) string {
	if slices.ContainsFunc(contenders, func(c contender) bool {
		return c.listing == nil || !c.listing.Numeric(p.budget) || c.Stats().Mean == nil
	}) {
		return ""
	}
	byMean := slices.Clone(contenders)
	slices.SortStableFunc(byMean, func(x, y contender) int { return value.Order(*y.Stats().Mean, *x.Stats().Mean) })

	if slices.ContainsFunc(contenders, func(c contender) bool { return c.Plays > 0 }) {
		return verdictOfSamples(byMean)
	}
	best, level, partial := byMean[0], true, false
	for _, rival := range byMean[1:] {
		race := report.RaceOf(p.budget, best.listing, rival.listing)
		if !race.FirstNeverTrails() {
			return upset(race, byMean, rival)
		}
		level, partial = level && len(race.Leads) == 0, partial || race.Partial
	}

	where, others := "every target", "any of the others"
	if partial {
		where = "every listed target"
	}
	if len(contenders) == 2 {
		others = byMean[1].name
	}
	if level {
		return "They have the same chance of reaching " + where + "."
	}
	return fmt.Sprintf("%s is at least as likely as %s to reach %s.", best.name, others, where)
}

// upset says where a rival leads the roll with the highest mean, and for a pair also where it trails.
func upset(race report.Race, byMean []contender, challenger contender) string {
	best, rival := byMean[0].name, challenger.name
	if race.Crossings() == 0 {
		return "" // only what the tables leave out can explain the mean
	}
	if len(byMean) > 2 {
		verb := "has"
		if value.Order(*byMean[0].Stats().Mean, *byMean[1].Stats().Mean) == 0 {
			verb = "shares"
		}
		return fmt.Sprintf("None is best at every target: %s %s the highest mean, but %s is likelier to reach %s.",
			best, verb, rival, targets(race, false))
	}
	early, late, earlyIsBest := best, rival, race.Leads[0].First
	if !earlyIsBest {
		early, late = rival, best
	}
	text := fmt.Sprintf("Neither is better at every target: %s is likelier to reach %s, and %s to reach %s",
		early, targets(race, earlyIsBest), late, targets(race, !earlyIsBest))
	if race.Partial {
		text += ", as far as the tables go"
	}
	return text + "."
}

// targets lists the stretches on which the first roll, or else the second, leads.
func targets(race report.Race, first bool) string {
	const mostNamed = 4
	var spans []string
	for _, lead := range race.Leads {
		if lead.First != first {
			continue
		}
		if len(spans) == mostNamed {
			return listed(append(spans, "some higher targets"))
		}
		span := outcome(lead.From)
		if value.Order(lead.From, lead.To) != 0 {
			span += " to " + outcome(lead.To)
		}
		spans = append(spans, span)
	}
	return listed(spans)
}
