package render

import (
	"fmt"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// page is an article that is written whole or not at all.
type page struct {
	article
	title string
	body  strings.Builder
	held  Held
}

// NewHTML starts a complete page that needs no network.
func NewHTML(c Cover) Document {
	styled := func(b *budget.Budget, r *report.Report, o Options) string { return htmlOf(b, r, o, true) }
	return &page{article: article{render: styled, checksCaption: "<h3>" + checksHeld + "</h3>\n"}, title: escapeHTML(c.Title)}
}

func (p *page) Add(b *budget.Budget, r *report.Report, o Options) string {
	p.body.WriteString(p.held.Add(b, p.article.Add(b, r, o)))
	return ""
}

func (p *page) End() string {
	return pageHead + partsStyle() + "</style>\n<title>" + p.title + "</title>\n</head>\n<body>\n<h1>" + p.title + "</h1>\n" +
		p.body.String() + p.article.End() + "</body>\n</html>\n"
}

// partsStyle swaps a table for its parts in any window that is narrower than the table.
func partsStyle() string {
	const smallFont, font, margins, widestWithSmallFont = 12, 13, 32, 500
	var style strings.Builder
	for ems := narrowColumn + widthStep; ems <= wideColumn; ems += widthStep {
		pixels := ems*smallFont + margins
		if pixels > widestWithSmallFont {
			pixels = ems*font*21/20 + margins // the cells are padded more
		}
		fmt.Fprintf(&style, "@media (max-width: %dpx) { .from%d { display: none; } .from%[2]d + .parts { display: block; } }\n", pixels, ems)
	}
	return style.String()
}

// The style sheet supplies what a notebook's own would.
const pageHead = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, Helvetica, Arial, sans-serif; max-width: 920px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; }
h2 { font-size: 1.25em; margin: 1.2em 0 0.3em; }
h3 { font-size: 1em; }
h1, h2, code, pre { overflow-wrap: anywhere; }
pre { white-space: pre-wrap; }
.alea, .program { border-top: 1px solid #8884; padding: 1em 0; }
.program { margin-top: 1em; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 0.6em; text-align: right; }
th { vertical-align: bottom; }
thead { position: sticky; top: 0; background: Canvas; box-shadow: inset 0 -1px #888; }
tbody tr:nth-child(even) { background: #8881; }
summary { cursor: pointer; }
.parts { display: none; word-spacing: 1.5em; }
.parts table { display: inline-table; vertical-align: top; word-spacing: normal; }
@media (max-width: 500px) {
  table { font-size: 12px; }
  th, td { padding: 3px 0.5em; }
}
@media print {
  .alea div { max-height: none !important; overflow: visible !important; }
  .alea details::details-content { content-visibility: visible; }
  img, tr { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
  * { print-color-adjust: exact; }
}
`
