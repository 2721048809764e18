package source

import "strings"

// Suggest returns the candidate that word most likely misspells, or "".
// Among equally near candidates the first wins.
func Suggest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	if len(typed) > 64 {
		return ""
	}
	best, nearest := "", min(len(typed)/3, 2)+1
	for _, candidate := range candidates {
		known := []rune(strings.ToLower(candidate))
		if gap := len(known) - len(typed); gap >= nearest || -gap >= nearest {
			continue
		}
		if d := editDistance(typed, known); d < nearest {
			best, nearest = candidate, d
		}
	}
	return best
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			replace := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			rows[i][j] = min(replace, rows[i-1][j]+1, rows[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}

// OneOf joins choices as "a, b or c".
func OneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
