package chart

import (
	"fmt"
	"strings"
)

// Die draws the face of a six-sided die, from 1 to 6. A discarded die is faded and struck through, and a success is green.
func Die(face int, discarded, success bool) string {
	// Pips are numbered 0 to 8, row by row, on a grid of three by three.
	pips := [...][]int{{4}, {2, 6}, {2, 4, 6}, {0, 2, 6, 8}, {0, 2, 4, 6, 8}, {0, 2, 3, 5, 6, 8}}[face-1]
	var dots strings.Builder
	for _, pip := range pips {
		fmt.Fprintf(&dots, "M%d %dh0", 8+6*(pip%3), 8+6*(pip/3))
	}
	opacity, strike := "1", ""
	if discarded {
		opacity, strike = ".5", fmt.Sprintf(`<path d="M2 2L26 26" stroke="%s" stroke-width="1.5"/>`, SeriesColour(4))
	}
	ground, pip := Colour(0xfbfaf5), ink
	if success {
		ground, pip = Success, white
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 28 28"><g opacity="%s">`+
		`<rect x="1" y="1" width="26" height="26" rx="5" fill="%s" stroke="#7a7a7a"/>`+
		`<path d="%s" stroke="%s" stroke-width="4.8" stroke-linecap="round"/></g>%s</svg>`, opacity, ground, dots.String(), pip, strike)
}
