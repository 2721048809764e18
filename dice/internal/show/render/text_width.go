package render

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// displayWidth counts terminal columns. Most text is ASCII, which spares a walk over grapheme clusters.
func displayWidth(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// shorten cuts out the middle of a text that is too wide, since labels tend to differ at their ends.
func shorten(text string, width int) string {
	if displayWidth(text) <= width {
		return text
	}
	var clusters []string
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		clusters = append(clusters, graphemes.Str())
	}
	head, tail := 0, len(clusters)
	room := width - 1
	for tailRoom := room / 3; displayWidth(clusters[tail-1]) <= tailRoom; tail-- {
		tailRoom -= displayWidth(clusters[tail-1])
		room -= displayWidth(clusters[tail-1])
	}
	for ; head < tail && displayWidth(clusters[head]) <= room; head++ {
		room -= displayWidth(clusters[head])
	}
	return strings.Join(clusters[:head], "") + "…" + strings.Join(clusters[tail:], "")
}
