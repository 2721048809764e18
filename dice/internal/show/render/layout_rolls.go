package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// rollView is one roll, ready for a medium.
type rollView struct {
	name   string    // its own label or loop values, or empty
	line   []piece   // the source, with the dice after each term
	behind [][]piece // a line for each name, call or repeat through which dice were rolled
	total  string
	reason string // what the total comes from, where the dice do not show it at a glance
	chance string // or empty
}

// piece is some text, and perhaps a throw that follows it.
type piece struct {
	text    string
	dice    []report.Die
	omitted int // how many more dice there were
	sides   int64
}

// rollsLayout is real rolls, each with its dice.
type rollsLayout struct{}

func (rollsLayout) figure(*presenter) chart.Figure { return nil }

// sheet has a column for each loop and each name. The rolls may come from several statements.
func (rollsLayout) sheet(p *presenter) *grid {
	type place struct {
		isLoop bool
		head   string
		repeat int // of that name in one step
	}
	var loops, names []place
	var rows []map[place]string
	rolls, items := p.report.Rolls, p.study.items
	put := func(known *[]place, at place, text string) {
		if p.budget.Charge(outcomeWork + len(*known)); !slices.Contains(*known, at) {
			*known = append(*known, at)
		}
		rows[len(rows)-1][at] = text
	}
	for i, roll := range rolls {
		if i%items == 0 {
			rows = append(rows, map[place]string{})
		}
		for _, setting := range roll.For {
			put(&loops, place{isLoop: true, head: setting.Name}, p.outcome(setting.Known))
		}
		at, first, last := place{head: roll.Label}, rolls[i%items], rolls[len(rolls)-items+i%items]
		if len(roll.For) > 0 && (first.Source == last.Source && first.Label != last.Label || strings.HasPrefix(roll.Label, roll.Source+" (")) {
			at.head = roll.Source
		}
		for rows[len(rows)-1][at] != "" {
			at.repeat++
		}
		put(&names, at, p.outcome(roll.Value))
	}
	t := &grid{}
	for _, at := range append(loops, names...) {
		t.addColumn(column{head: at.head}, len(rows), func(row int) cell { return cell{text: rows[row][at]} })
	}
	return t
}

func (layout rollsLayout) show(p *presenter) {
	if p.plain {
		p.out.table(layout.sheet(p))
	}
	rolls := p.report.Rolls
	// A roll cannot be repeated, so even a terminal gets the longer allowance.
	room := max(p.Rows, scrollingRows)
	rolls = rolls[:p.shown(len(rolls), room, "rolls")]
	views := make([]rollView, len(rolls))
	for i := range rolls {
		const fewestDice = 12
		views[i] = p.viewRoll(&rolls[i], max(room/len(rolls), fewestDice))
	}
	p.out.rolls(views)
}

// viewRoll shows at most that many dice.
func (p *presenter) viewRoll(roll *report.Roll, room int) rollView {
	view := rollView{name: label(roll.Label)}
	if loops := settings(roll.For); roll.Label == roll.Source || len(roll.For) > 0 && strings.HasPrefix(roll.Label, roll.Source+" (") {
		view.name = loops
	} else if !every(roll.For, func(s *report.Setting) bool { return strings.Contains(roll.Label, settingName(*s)) }) {
		view.name += " (" + loops + ")"
	}
	view.total, view.reason = spellRolled(roll.Value), strings.Join(roll.Reasons, ", ")
	view.chance = p.rollChance(roll)

	type placed struct {
		piece
		end int
	}
	var inline []placed
	var via string
	scored := true // the last of the repeated rolls has had its score
	for _, term := range roll.Terms {
		if room <= 0 {
			p.footnotef(moreDice)
			break
		}
		shown := min(len(term.Dice), room)
		throw := piece{dice: term.Dice[:shown], omitted: len(term.Dice) - shown, sides: term.Sides}
		room -= max(shown, 1)
		if throw.omitted > 0 {
			p.footnotef(moreDice)
		}
		p.budget.Charge(outcomeWork * (1 + shown))
		const longestSource = 40
		throw.text = source.Shorten(term.Source, longestSource)
		switch {
		case term.Repeats != "":
			view.addRepeated(throw, term, scored)
			scored, via = term.Score != nil, ""
		case term.Via == "":
			inline = append(inline, placed{throw, min(max(term.End, 0), len(roll.Source))})
		case term.Via == via:
			throw.text = ", " + throw.text
			view.behind[len(view.behind)-1] = append(view.behind[len(view.behind)-1], throw)
		default:
			throw.text, via = label(term.Via)+": "+throw.text, term.Via
			view.behind = append(view.behind, []piece{throw})
		}
	}

	slices.SortStableFunc(inline, func(a, b placed) int { return cmp.Compare(a.end, b.end) })
	written := 0
	for _, throw := range inline {
		throw.text, written = label(roll.Source[written:throw.end]), throw.end
		view.line = append(view.line, throw.piece)
	}
	view.line = append(view.line, piece{text: label(roll.Source[written:])})
	return view
}

// addRepeated gives each of the rolls that repeat made a line, which ends in its score.
func (v *rollView) addRepeated(throw piece, term report.Term, first bool) {
	switch {
	case !first:
		throw.text = ", " + throw.text
	case term.Repeats != term.Source:
		throw.text = label(term.Repeats) + ": " + throw.text
	}
	if first {
		v.behind = append(v.behind, nil)
	}
	line := &v.behind[len(v.behind)-1]
	*line = append(*line, throw)
	if term.Score != nil {
		*line = append(*line, piece{text: " = " + label(spellRolled(*term.Score))})
	}
}

func spellRolled(v value.Value) string {
	text, areSymbols := symbols(v)
	if !areSymbols {
		text, _ = spellWithin(v, longestValue, exactNumber)
	}
	return text
}

// after returns what follows the total.
func (v rollView) after() string {
	if v.reason == "" {
		return ""
	}
	return " (" + v.reason + ")"
}

const moreDice = "Some dice are not shown; JSON holds them all, or :set rows higher."

func (p *presenter) rollChance(roll *report.Roll) string {
	if roll.Chance == nil || len(roll.Terms) == 0 {
		return ""
	}
	chance := report.RatioOf(*roll.Chance)
	p.charge(chance)
	if reachable(roll) {
		return fmt.Sprintf("chance of %s or more: %s", outcome(roll.Value), shortPercent(chance, p.Digits))
	}
	return "chance of that: " + shortPercent(chance, p.Digits)
}

// reachable reports whether the roll's chance is that of its value or more.
func reachable(roll *report.Roll) bool {
	return roll.Value.IsNumber() && roll.Value.Kind() != value.BoolKind
}

// spellPieces writes a line of a roll: dropped dice in brackets, rerolls with an arrow, explosions with "!",
// successes with a tick. Style dresses each stretch of text, and is told the die if it is one.
func spellPieces(pieces []piece, style func(text string, die *report.Die) string) string {
	var out strings.Builder
	for _, part := range pieces {
		out.WriteString(style(part.text, nil))
		if len(part.dice) == 0 {
			continue
		}
		out.WriteString(" (")
		for i, die := range part.dice {
			switch {
			case i > 0 && part.dice[i-1].Rerolled:
				out.WriteString("→")
			case i > 0:
				out.WriteString(", ")
			}
			out.WriteString(style(spellDie(die), &die))
		}
		if part.omitted > 0 {
			fmt.Fprintf(&out, ", … %d more", part.omitted)
		}
		out.WriteString(")")
	}
	return out.String()
}

// spellFace joins the symbols of one face with a plus, since commas part the dice.
func spellFace(face value.Value) string {
	if text, areSymbols := symbols(face); areSymbols {
		return strings.ReplaceAll(text, ", ", " + ")
	}
	return outcome(report.KnownAs(face))
}

func spellDie(die report.Die) string {
	text := spellFace(die.Face)
	if die.Exploded {
		text += "!"
	}
	if die.CountsAs != nil {
		text += " as " + outcome(*die.CountsAs)
	}
	if die.Success {
		text += "✓"
	}
	if !die.Kept {
		return "[" + text + "]"
	}
	return text
}
