package render

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// HTML returns r as a fragment for a notebook cell.
//
// It reads rightly with what JupyterLab leaves of an untrusted notebook: no style sheet,
// script or inline SVG. It sets no text colour, and so follows the theme.
func HTML(b *budget.Budget, r *report.Report, o Options) string { return htmlOf(b, r, o, false) }

func htmlOf(b *budget.Budget, r *report.Report, o Options, styled bool) string {
	h := &fragment{budget: b, styled: styled}
	switch r.Kind {
	case report.Heading:
		return "<h2>" + escapeHTML(r.Title) + "</h2>\n"
	case report.Held:
		h.check(r.Title, r.Text)
		return h.out.String()
	case report.Program:
		h.program(r.Title, r.Text)
		return h.out.String()
	case report.Defined, report.Message:
		return ""
	}
	o.Width = documentWidth
	p := newPresenter(b, r, o, scrollingRows)
	p.graphical, h.isCut = true, &p.isCut
	if p.present(h); h.needsStyle && !styled {
		h.line("<style>" + NotebookStyle + "</style>")
	}
	// The classes keep MathJax from reading "$5 or $6" as a formula.
	return "<div class=\"alea tex2jax_ignore mathjax_ignore\">\n" + h.out.String() + "</div>\n"
}

// NotebookStyle keeps the names of a wide table's rows in view, and says that there is more until its end hides that. It also has charts follow
// the theme of an exported page, and not that of the system.
const NotebookStyle = `.alea .wide{width:fit-content;min-width:min-content}` +
	`.alea .wide .key{position:sticky;z-index:1;background:linear-gradient(#8881,#8881) var(--jp-layout-color0,Canvas)}` +
	`.alea .more{display:flex!important;justify-content:end;position:relative;font-size:12px}.alea .more span{position:sticky;right:0}` +
	`.alea .more::after{content:"";position:absolute;right:0;width:5em;height:100%;background:var(--jp-layout-color0,Canvas)}` +
	`:where([data-jp-theme-light=true],.rendered_html,.quarto-light) .alea{color-scheme:light}[data-jp-theme-light=false] .alea{color-scheme:dark}`

// fragment is the medium of HTML.
type fragment struct {
	budget     *budget.Budget
	styled     bool // it is for a page with our own style sheet
	isCut      *bool
	needsStyle bool
	out        strings.Builder
}

const (
	muted     = `style="opacity:0.7"`
	blockOpen = `<div style="margin:6px 0;word-break:break-word">`
)

func escapeHTML(text string) string { return html.EscapeString(source.Printable(text)) }

// unbroken is escapeHTML, but gives a long fraction a better place to break than among its digits.
func unbroken(text string) string {
	if isFraction(text) && len(text) > longestUnbroken {
		return strings.Replace(text, "/", "/<wbr>", 1)
	}
	return escapeHTML(text)
}

func isFraction(text string) bool { return strings.Trim(text, "-()0123456789") == "/" }

func boldHTML(escaped string) string { return "<b>" + escaped + "</b>" }

func (h *fragment) line(markup string) {
	h.budget.Charge(outcomeWork + 5*len(markup))
	h.budget.Reserve(float64(len(markup)))
	h.out.WriteString(markup + "\n")
}

func (h *fragment) block(markup string) { h.line(blockOpen + markup + "</div>") }

func (h *fragment) title(label, words string) {
	markup := boldHTML(escapeHTML(label))
	if words != "" {
		markup += "&emsp;<span " + muted + ">" + escapeHTML(words) + "</span>"
	}
	h.block(markup)
}

func (h *fragment) answer(label, value, exact string) {
	sign, value := relation(label, value)
	markup := escapeHTML(label) + sign + boldHTML(escapeHTML(value))
	if exact != "" {
		markup += " (" + unbroken(exact) + ")"
	}
	h.block(markup)
}

func (h *fragment) facts(facts []fact) {
	var markup strings.Builder
	for _, f := range facts {
		markup.WriteString(`<span style="display:inline-block;margin-right:18px">` + f.spell(unbroken, boldHTML) + "</span> ")
	}
	h.block(markup.String())
}

func svgImage(svg, description, attributes string) string {
	return fmt.Sprintf(`<img alt="%s" %s src="data:image/svg+xml;base64,%s">`,
		escapeHTML(description), attributes, base64.StdEncoding.EncodeToString([]byte(svg)))
}

// figure fixes the height of a picture that lays itself out for its width, which would otherwise shrink with it.
func (h *fragment) figure(f chart.Figure) {
	var markup strings.Builder
	h.needsStyle = true
	for _, picture := range chart.Pictures(f) {
		style := fmt.Sprintf("display:block;height:%dpx", picture.Height)
		if picture.Flows {
			style = "vertical-align:top"
		}
		markup.WriteString(svgImage(picture.SVG, picture.Description, fmt.Sprintf(`width="%d" style="max-width:100%%;%s"`, picture.Width, style)))
	}
	h.block(markup.String())
}

func (h *fragment) check(why, condition string) {
	markup := "<code " + muted + ">" + escapeHTML(condition) + "</code>"
	if why != "" {
		markup = escapeHTML(why) + "<br>" + markup
	}
	h.line(fmt.Sprintf(`<div style="margin:6px 0;padding-left:1.4em;text-indent:-1.4em">%s %s</div>`, square("✓", chart.SeriesColour(2)), markup))
}

func (h *fragment) program(name, text string) {
	h.line(`<details class="program"><summary>` + escapeHTML(programCaption(name)) + "</summary><pre>")
	for _, line := range programLines(text) {
		h.line(html.EscapeString(line))
	}
	h.line("</pre></details>")
}

func (h *fragment) sentence(text string) { h.block(escapeHTML(text)) }

func (h *fragment) footnote(text string) {
	h.line("<div " + muted + "><small>" + escapeHTML(text) + "</small></div>")
}

func (h *fragment) note(text string) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escapeHTML(line)
	}
	h.line(fmt.Sprintf(`<div style="margin:8px 0;padding:4px 10px;border-left:4px solid %s"><b>Note:</b> %s</div>`,
		chart.SeriesColour(1), strings.Join(lines, "<br>")))
}
