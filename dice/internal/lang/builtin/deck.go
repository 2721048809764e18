package builtin

import (
	"regexp"
	"sync"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// oneDie matches d52 and d{"A": 3, "B": 8}, on one line that is short enough to repeat.
var oneDie = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^1?[dD](?:(\d+)|\{([^{}\n]{1,200})\})$`)
})

// oneCard refuses to deal n cards from a deck of one, which is usually a die written for its faces.
func oneCard(deck string, n int) *fault.Fault {
	stopped := fault.Mistakef("a deck of 1 cannot deal %d cards", n)
	die := oneDie().FindStringSubmatch(deck)
	if die == nil {
		return stopped.Hintf(`a die or a total is one card; a deck is a list, as in deal(["A": 3, "B": 8], 5)`)
	}
	cards := "[" + die[2] + "]"
	if die[1] != "" {
		cards = "1.." + die[1]
	}
	return stopped.Hintf("a die is one card: write deal(%s, %d) to deal its faces, or repeat(%[2]d, %[3]s) to draw with replacement", cards, n, deck)
}
