package render

import (
	"fmt"
	"strings"

	"github.com/alea-dice/alea/dice/internal/show/chart"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Beyond this many, dice are written as in a terminal: pictures would be too large to send or take in.
const mostDrawnDice = 150

func (h *fragment) rolls(rolls []rollView) {
	dice := 0
	for _, roll := range rolls {
		for _, pieces := range append([][]piece{roll.line}, roll.behind...) {
			for _, part := range pieces {
				dice += len(part.dice)
			}
		}
	}
	spell := drawPieces
	if dice > mostDrawnDice {
		spell = func(pieces []piece) string {
			return spellPieces(pieces, func(text string, _ *report.Die) string { return escapeHTML(text) })
		}
	}

	h.openFrame(len(rolls), len(rolls) > longestUnscrolled, "rolls")
	for _, roll := range rolls {
		markup := spell(roll.line) + " = " + boldHTML(escapeHTML(roll.total)) + escapeHTML(roll.after())
		if roll.name != "" {
			markup = boldHTML(escapeHTML(roll.name)) + ": " + markup
		}
		if roll.chance != "" {
			markup += "&emsp;<span " + muted + ">" + escapeHTML(roll.chance) + "</span>"
		}
		h.block(markup)
		for _, pieces := range roll.behind {
			h.line(`<div style="margin:4px 0 4px 24px">` + spell(pieces) + "</div>")
		}
	}
	h.line("</div>")
}

func drawPieces(pieces []piece) string {
	var out strings.Builder
	for _, part := range pieces {
		out.WriteString(escapeHTML(part.text))
		for _, die := range part.dice {
			out.WriteString(" " + drawDie(die, part.sides))
			if die.Exploded {
				out.WriteString("<b>!</b>")
			}
			if die.CountsAs != nil {
				out.WriteString(" as " + escapeHTML(outcome(*die.CountsAs)))
			}
			if die.Rerolled {
				out.WriteString(" →")
			}
		}
		if part.omitted > 0 {
			fmt.Fprintf(&out, " … %d more", part.omitted)
		}
	}
	return out.String()
}

// drawDie gives a six-sided die its pips and any other a numbered tile. One that does not count is faded and struck out,
// and a success is filled in.
func drawDie(die report.Die, sides int64) string {
	if face, ok := die.Face.Int64(); ok && sides == 6 && face >= 1 && face <= 6 {
		die.Exploded, die.CountsAs = false, nil // marked beside the picture
		return svgImage(chart.Die(int(face), !die.Kept, die.Success), spellDie(die), `width="28" height="28" style="vertical-align:middle"`)
	}
	const tile = "display:inline-block;min-width:16px;margin:1px 0;padding:3px 5px;text-align:center;border:1px solid #888888;border-radius:5px"
	face := escapeHTML(spellFace(die.Face))
	if !die.Kept {
		return `<s title="does not count" style="` + tile + `;opacity:0.5">` + face + "</s>"
	}
	if die.Success {
		return fmt.Sprintf(`<b title="success" style="%s;color:#ffffff;background-color:%s">%s</b>`, tile, chart.Success, face)
	}
	return `<span style="` + tile + `">` + face + "</span>"
}
