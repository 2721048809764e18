package chart

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

const (
	boldWidening = 1.08
	rounding     = 1e-6 // keeps a text that was measured for a place from missing it
	longestText  = 400  // more characters than any place on a chart can hold
)

// legible removes what XML forbids, even escaped.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		if r == 0xFFFE || r == 0xFFFF {
			return utf8.RuneError
		}
		return r
	}, source.Printable(source.Shorten(text, longestText)))
}

// textWidth estimates pixels from Helvetica's proportions, erring on the wide side.
func textWidth(text string, size float64) float64 {
	hundredths := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" !'(),-./:;I[]fijlrt|{}", r):
			hundredths += 34
		case strings.ContainsRune("%@MWmw…—ЖШЩЮжшщюм", r):
			hundredths += 98
		case strings.ContainsRune("#+<=>^~", r): // these and digits are far wider in the fonts that stand in for it
			hundredths += 84
		case r >= '0' && r <= '9':
			hundredths += 63
		case r >= 'A' && r <= 'Z':
			hundredths += 76
		case r < utf8.RuneSelf:
			hundredths += 58
		default:
			hundredths += 35 + 40*uniseg.StringWidth(string(r))
		}
	}
	return float64(hundredths) * size / 100
}

func widest(texts []string) (width float64) {
	for _, text := range texts {
		width = max(width, textWidth(legible(text), fontSize))
	}
	return width
}

// fit cuts out the middle of a text that is too wide, since labels tend to differ at their ends.
func fit(text string, width, size float64) string {
	text = legible(text)
	if textWidth(text, size) <= width+rounding {
		return text
	}
	runes := []rune(text)
	for keep := min(len(runes)-1, int(3*width/size)); keep > 0; keep-- {
		short := string(runes[:keep-keep/3]) + "…" + string(runes[len(runes)-keep/3:])
		if textWidth(short, size) <= width {
			return short
		}
	}
	return "…"
}

// wrap breaks text into at most that many lines: at spaces, and between the letters of scripts that have none.
func wrap(text string, width, size float64, most int) []string {
	var lines []string
	for rest, state := strings.Join(strings.Fields(legible(text)), " "), -1; rest != ""; {
		var word string
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		last := len(lines) - 1
		if last >= 0 && (len(lines) == most || textWidth(strings.TrimSpace(lines[last]+word), size) <= width+rounding) {
			lines[last] += word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = fit(strings.TrimSpace(line), width, size)
	}
	return lines
}
