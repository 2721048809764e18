package render

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Text returns r for a terminal, as whole lines.
func Text(b *budget.Budget, r *report.Report, o Options) string { return textOf(b, r, o, textRows) }

func textOf(b *budget.Budget, r *report.Report, o Options, rows int) string {
	if r.Kind == report.Message {
		return r.Text
	}
	p := newPresenter(b, r, o, rows)
	t := &terminal{Options: p.Options, budget: b, dropped: func(footnote string) { p.footnotef("%s", footnote) }}
	if r.Kind == report.Defined && len(r.Results) > 0 {
		summary := r.Results[0]
		if r.Summarize != nil {
			r.Summarize(b, &summary)
		}
		t.definition(p, &summary)
	}
	p.present(t)
	return t.out.String()
}

// terminal is the medium of plain text.
type terminal struct {
	Options
	budget  *budget.Budget
	dropped func(footnote string) // told when a column had no room
	out     strings.Builder
	apart   bool // a blank line is due before more prose
}

// SGR parameters. The sixteen basic colours are the ones that a user's theme keeps legible.
const (
	bold   = "1"
	faint  = "2"
	yellow = "33"
	green  = "32"
)

func seriesColour(series int) string {
	return [...]string{"34", "33", "32", "35", "31", "36"}[series%6]
}

func (t *terminal) paint(text, style string) string {
	if !t.Color || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (t *terminal) line(text string) {
	t.budget.Charge(outcomeWork + len(text))
	t.budget.Reserve(float64(len(text)))
	t.out.WriteString(strings.TrimRight(text, " "))
	t.out.WriteByte('\n')
}

func (t *terminal) blankLine() {
	t.apart = false
	if t.out.Len() > 0 {
		t.out.WriteByte('\n')
	}
}

// chunk is text that stays on one line, with its width before any colour.
type chunk struct {
	text  string
	width int
}

func (t *terminal) chunk(text, style string) chunk {
	text = source.Printable(text)
	c := chunk{text, displayWidth(text)}
	if style != "" {
		c.text = t.paint(text, style)
	}
	return c
}

func (t *terminal) words(text, style string) (chunks []chunk) {
	for word := range strings.FieldsSeq(text) {
		chunks = append(chunks, t.chunk(word, style))
	}
	return chunks
}

// flow fills lines with chunks, indenting all lines but the first.
func (t *terminal) flow(chunks []chunk, gap, indent string) {
	if t.apart {
		t.blankLine()
	}
	var line strings.Builder
	used := 0
	for i, c := range chunks {
		switch {
		case i == 0:
		case used+len(gap)+c.width > t.Width:
			t.line(line.String())
			line.Reset()
			used, _ = line.WriteString(indent)
		default:
			line.WriteString(gap)
			used += len(gap)
		}
		line.WriteString(c.text)
		used += c.width
	}
	if len(chunks) > 0 {
		t.line(line.String())
	}
}

func (t *terminal) title(label, words string) {
	t.flow(t.words(label, bold), " ", "")
	t.flow(t.words(words, faint), " ", "")
}

// relation returns what stands between a name and its value, which may carry its own sign.
func relation(name, value string) (sign, rest string) {
	if rest, approximate := strings.CutPrefix(value, "≈"); approximate {
		if name == "" {
			return "≈ ", rest
		}
		return " ≈ ", rest
	}
	if name == "" {
		return "", value
	}
	return " = ", value
}

func (t *terminal) answer(label, value, exact string) {
	sign, value := relation(label, value)
	text := source.Printable(label) + sign + t.paint(source.Printable(value), bold)
	if exact != "" {
		text += " (" + source.Printable(exact) + ")"
	}
	t.line(text)
}

func (t *terminal) facts(facts []fact) { t.flow(t.factChunks(facts), "   ", "") }

func (t *terminal) factChunks(facts []fact) (chunks []chunk) {
	for _, f := range facts {
		chunks = append(chunks, chunk{
			text:  f.spell(source.Printable, func(value string) string { return t.paint(value, bold) }),
			width: displayWidth(f.spell(source.Printable, strings.Clone)),
		})
	}
	return chunks
}

// definition answers an assignment in one line.
func (t *terminal) definition(p *presenter, result *report.Result) {
	name, facts := label(result.Label), []fact{{after: "defined"}}
	switch {
	case result.Value != nil:
		text, _ := spellWithin(*result.Value, t.Width/2, p.shortNumber)
		t.answer(name, text, "")
		return
	case result.Chance != nil:
		facts = p.chanceFacts(report.RatioOf(*result.Chance))
	case result.Odds != nil:
		facts = p.oddsFacts(result)
	}
	if result.Plays > 0 {
		facts = slices.Insert(facts, 1, fact{after: playsOf([]report.Result{*result})})
	}
	p.footnotes = nil
	head := t.chunk(shorten(name, t.Width/2)+":", "")
	var kept []string
	room := t.Width - head.width - 1
	for i, c := range t.factChunks(facts) {
		secondary := facts[i].before == "median" || facts[i].before == "mode" || facts[i].after == "rolls"
		if !secondary && (i == 0 || c.width <= room) {
			kept = append(kept, c.text)
			room = room - c.width - 3
		}
	}
	t.line(head.text + " " + strings.Join(kept, "   "))
}

func (t *terminal) rolls(rolls []rollView) {
	style := func(text string, die *report.Die) string {
		text = source.Printable(text)
		switch {
		case die != nil && !die.Kept:
			return t.paint(text, faint)
		case die != nil && die.Success:
			return t.paint(text, green)
		}
		return text
	}
	bare := func(text string, _ *report.Die) string { return source.Printable(text) }
	inWords := func(start string, pieces []piece) (chunks []chunk) {
		styled := strings.Split(start+spellPieces(pieces, style), " ")
		for i, word := range strings.Split(start+spellPieces(pieces, bare), " ") {
			chunks = append(chunks, chunk{text: styled[i], width: displayWidth(word)})
		}
		return chunks
	}
	for _, roll := range rolls {
		name := ""
		if roll.name != "" {
			name = source.Printable(roll.name) + ": "
		}
		total := source.Printable(roll.total)
		chunks := append(inWords(name, roll.line), chunk{text: "= " + t.paint(total, bold), width: displayWidth("= " + total)})
		chunks = append(chunks, t.words(roll.after(), "")...)
		if roll.chance != "" {
			chance := t.chunk(roll.chance, faint)
			const apart = "    "
			if width := displayWidth(name+spellPieces(roll.line, bare)+" = "+total+roll.after()+" "+apart) + chance.width; width <= t.Width {
				chance.text = apart + chance.text
			} else {
				chance.width = t.Width // on a line of its own
			}
			chunks = append(chunks, chance)
		}
		t.flow(chunks, " ", "  ")
		for _, pieces := range roll.behind {
			t.flow(inWords("  ", pieces), " ", "    ")
		}
	}
}

func (t *terminal) sentence(text string) {
	t.flow(t.words(text, ""), " ", "")
	t.apart = true
}

func (t *terminal) footnote(text string) { t.flow(t.words(text, faint), " ", "") }

// note keeps the line breaks and indents of its text, which may quote a program.
func (t *terminal) note(text string) {
	for i, line := range strings.Split(text, "\n") {
		switch {
		case i == 0:
			t.flow(append([]chunk{t.chunk("note:", yellow)}, t.words(line, "")...), " ", "  ")
		case strings.HasPrefix(line, " "):
			t.line("  " + source.Printable(line))
		default:
			t.flow(append([]chunk{{" ", 1}}, t.words(line, "")...), " ", "  ")
		}
	}
}
