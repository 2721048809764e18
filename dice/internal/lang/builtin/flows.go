package builtin

import "github.com/alea-dice/alea/dice/internal/lang/kinds"

// flows gives each kinds.Flow, and the built-ins that have it. Those that only ever return numbers need none.
func flows() map[kinds.Flow]string {
	return map[kinds.Flow]string{
		"a… : a":          "min max clamp advantage disadvantage mean median mode outcomes pool unique cancel sum subsets zip concat reverse shuffle enumerate product",
		"a < : a":         "ascending descending",
		"a _ < : a":       "highest lowest",
		"a _ : a":         "quantile deal simulate",
		"_ a : a":         "repeat",
		"a a? : a":        "filter",
		"a a?":            "count index",
		"a a? : yes/no":   "contains any all",
		"a a>b : b":       "map",
		"a a>k < : a":     "sort argmin argmax",
		"a… s sa>s < : s": "fold",
		"a s sa>s : s":    "reduce",
		"s s>s _ : s":     "iterate",
		"s s>s s>_ : s":   "until",
		"s s>s s>_":       "steps",
		"_ : rank":        "bands ranked",
		"_ : rows":        "read split",
	}
}
