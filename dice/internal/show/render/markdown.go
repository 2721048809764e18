package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// documentWidth stands for the terminal's width in formats that reflow.
const documentWidth = 120

// Markdown returns r as GitHub-flavoured Markdown. Each block ends in a blank line,
// so results can simply be joined.
func Markdown(b *budget.Budget, r *report.Report, o Options) string {
	m := &markdown{budget: b}
	switch r.Kind {
	case report.Heading:
		m.line("## " + escapeMarkdown(r.Title) + "\n")
	case report.Held:
		m.check(r.Title, r.Text)
	case report.Program:
		m.program(r.Title, r.Text)
	case report.Defined, report.Message:
	default:
		o.Width = documentWidth
		newPresenter(b, r, o, textRows).present(m)
	}
	return m.out.String()
}

// NewMarkdown starts an article in Markdown.
func NewMarkdown(Cover) Document {
	return &article{render: Markdown, checksCaption: "### " + checksHeld + "\n\n"}
}

type markdown struct {
	budget *budget.Budget
	out    strings.Builder
}

// escapeMarkdown leaves nothing that starts emphasis, code, a link, a tag, maths or a new cell.
func escapeMarkdown(text string) string {
	var out strings.Builder
	text = source.Printable(text)
	for i, r := range text {
		rest := text[i:]
		if strings.ContainsRune("\\`*_[]<>|~$&#", r) || strings.HasPrefix(rest, "://") ||
			r == '.' && strings.HasSuffix(strings.ToLower(text[max(i-3, 0):i]), "www") {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	// GitHub finds addresses and mentions after it has read the backslashes, but not in code.
	return atSigns.ReplaceAllString(out.String(), "`$0`")
}

var atSigns = regexp.MustCompile(`@+`)

// escapeOpening keeps the start of a line from being read as a list, a rule or code.
func escapeOpening(line string) string {
	line = strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(line, "0123456789")
	digits := line[:len(line)-len(rest)]
	if digits == "" && strings.IndexAny(rest, "-+=") == 0 ||
		digits != "" && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return digits + `\` + rest
	}
	return line
}

func strong(escaped string) string {
	escaped = strings.TrimSpace(escaped)
	if escaped == "" {
		return ""
	}
	return "**" + escaped + "**"
}

func (m *markdown) line(text string) {
	m.budget.Charge(outcomeWork + 10*len(text))
	m.budget.Reserve(float64(len(text)))
	m.out.WriteString(text + "\n")
}

func (m *markdown) paragraph(escaped string) { m.line(escapeOpening(escaped) + "\n") }

func (m *markdown) title(label, words string) {
	m.line("### " + escapeMarkdown(label) + "\n")
	if words != "" {
		m.paragraph(escapeMarkdown(words))
	}
}

func (m *markdown) answer(label, value, exact string) {
	sign, value := relation(label, value)
	text := escapeMarkdown(label) + sign + strong(escapeMarkdown(value))
	if exact != "" {
		text += " (" + escapeMarkdown(exact) + ")"
	}
	m.paragraph(text)
}

func (m *markdown) facts(facts []fact) {
	parts := make([]string, len(facts))
	for i, f := range facts {
		parts[i] = f.spell(escapeMarkdown, strong)
	}
	m.paragraph(strings.Join(parts, " · "))
}

func (m *markdown) table(t *grid) {
	if t.caption != "" {
		m.paragraph(strong(escapeMarkdown(t.caption)))
	}
	var heads, rules []string
	bars := 0
	for _, c := range t.columns {
		if c.bar {
			bars++
		}
	}
	const allBars = 24
	// A bar after a number gets a column of its own, to start in the same place on every row.
	hasText := make([]bool, len(t.columns))
	for i, c := range t.columns {
		hasText[i] = !c.bar || slices.ContainsFunc(t.rows, func(row []cell) bool { return row[i].text != "" })
		if c.band > 0 {
			c.head = bandGlyph(c.band-1, len(t.bandColours())) + " " + c.head
		}
		switch {
		case c.words:
			heads = append(heads, escapeMarkdown(c.head))
			rules = append(rules, ":--")
		case hasText[i]:
			heads = append(heads, escapeMarkdown(c.head))
			rules = append(rules, "--:")
		}
		if c.bar {
			heads = append(heads, "")
			rules = append(rules, ":--")
		}
	}
	m.row(heads)
	m.row(rules)
	for _, row := range t.rows {
		var cells []string
		for i, c := range t.columns {
			if hasText[i] {
				cells = append(cells, escapeMarkdown(row[i].text))
			}
			if c.bands != nil {
				cells = append(cells, stackedBar(row[i].bands, allBars, func(glyphs string, _ int) string { return escapeMarkdown(glyphs) }))
			} else if c.bar {
				cells = append(cells, blockBar(row[i].share, max(allBars/bars, 3)))
			}
		}
		m.row(cells)
	}
	m.line("")
}

func (m *markdown) row(cells []string) { m.line("| " + strings.Join(cells, " | ") + " |") }

// figure draws nothing: the places where Markdown is pasted do not show embedded images.
func (m *markdown) figure(chart.Figure) {}

func (m *markdown) rolls(rolls []rollView) {
	style := func(text string, _ *report.Die) string { return escapeMarkdown(text) }
	for _, roll := range rolls {
		text := spellPieces(roll.line, style) + " = " + strong(escapeMarkdown(roll.total)) + escapeMarkdown(roll.after())
		if roll.name != "" {
			text = escapeMarkdown(roll.name) + ": " + text
		}
		if roll.chance != "" {
			text += " · " + escapeMarkdown(roll.chance)
		}
		m.line("- " + escapeOpening(text))
		for _, pieces := range roll.behind {
			m.line("  - " + escapeOpening(spellPieces(pieces, style)))
		}
	}
	m.line("")
}

func (m *markdown) sentence(text string) { m.paragraph(escapeMarkdown(text)) }

func (m *markdown) footnote(text string) {
	m.paragraph("*" + strings.TrimSpace(escapeMarkdown(text)) + "*")
}

func (m *markdown) note(text string) { m.paragraph("> **Note:** " + escapeMarkdown(text)) }

func (m *markdown) check(why, condition string) {
	text := escapeMarkdown(condition)
	if why != "" {
		text = escapeMarkdown(why) + " (" + text + ")"
	}
	m.line("- ✓ " + text + "\n")
}

// program is indented as code, since no text can end that early, as it could a fence.
func (m *markdown) program(name, text string) {
	m.line("<details><summary>" + escapeHTML(programCaption(name)) + "</summary>\n")
	for _, line := range programLines(text) {
		m.line(strings.TrimRight("    "+line, " "))
	}
	m.line("\n</details>\n")
}
