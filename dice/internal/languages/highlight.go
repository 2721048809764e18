package languages

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/anydice"
	"github.com/alea-dice/alea/dice/internal/lang"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// Highlighting returns a regular expression, as JavaScript writes them, for the tokens of a language. The name of its group says what each is.
func Highlighting(isAnyDice bool) string {
	const name, text, number = `[\p{L}_][\p{L}\p{N}_]*`, `"[^"]*"?`, `(?<number>\d+(?:\.\d+)?%?)`
	anyOf := func(words ...[]string) string {
		return `(?:` + strings.Join(slices.Concat(words...), "|") + `)(?![\p{L}\p{N}_])`
	}
	if isAnyDice {
		return `(?<comment>\\[^\\]*\\?)|(?<text>` + text + `)|(?<keyword>` + anyOf(anydice.Keywords()) + `|^\s*%%\w+)|(?<dice>\d*d(?:\d+|(?=[({A-Z])))|` + number + `|[a-z]+|[A-Z_]+`
	}
	var builtins []string
	for _, builtin := range lang.Builtins() {
		builtins = append(builtins, builtin.Name)
	}
	// A word of one or two letters is as likely to be a name.
	modifiers := slices.DeleteFunc(syntax.ModifierWords(), func(word string) bool { return len(word) < 3 })
	return strings.Join([]string{
		`(?<comment>#(?:[ #].*|$)|^\s*#.*)`,
		`(?<text>` + text + `|'[^']*'?|“[^”]*”?)`,
		`(?<builtin>` + anyOf(builtins) + `(?=\())`,
		`(?<keyword>` + anyOf(syntax.Keywords(), syntax.SoftKeywords()) + `|^\s*[:%]+[a-z]+)`,
		`(?<dice>\d*d(?:[\d%F][\w!%]*|(?=[({]))|` + anyOf(modifiers, []string{`cs\d*`}) + `)`,
		number, name,
	}, "|")
}
