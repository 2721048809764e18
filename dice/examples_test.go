package dice

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/help"
)

// Each answer was worked out by hand from the game's rules.
var recipeAnswers = map[string]string{
	"dnd":        "mean(per_round(builds[0], 16)) == 2 * (11/20 * 11 + 1/20 * 18)",
	"pathfinder": `P(check(9, 20) == "critical success") == 1/20 and P(check(9, 10) == "failure") == 1/20`,
	"blades":     `P(action(2) == "critical") == 1/36 and P(action(0) == "bad outcome") == 3/4`,
	"pbta":       `P(move(0) == "miss") == 15/36`,
	"savage":     `P(trait(4) >= "success") == 1 - 3/4 * 1/2 and P(trait(4) == "critical failure") == 1/24`,
	"shadowrun":  "P(glitch(3d6)) == 16/216 and P(critical(3d6)) == 10/216",
	"yearzero":   "P(attempt(1).success) == 1/6 + 4/6 * 1/6 and mean(attempt(1).banes) == 1/6 + 4/6 * 1/6",
	"cthulhu":    `P(level(45, 1) >= "regular") == (1 - 0.5^2) / 2 + (1 - 0.6^2) / 2 and P(level(45, 0) == "fumble") == 5%`,
	"genesys":    "mean(check.success) == 2 * 5/8 + 10/12 - 2 * 4/8",
	"wargame":    "mean(shoot(weapons[0], 3)) == 10 * 4/6 * 3/6 * 2/6",
	"cards":      "mean(count(hand(24), \"land\")) == 7 * 24/60",
	"party":      `P(hero({party: [1], orcs: [5]}, 0).orcs[0] <= 0) == 13/20 and P(orc({party: [0, 4], orcs: [1]}, 0).party[1] <= 0) == 11/20`,
	"deck":       "turn({deck: [0], hand: [3, 2, 1], lands: 1, spent: 1}) == {deck: [], hand: [3, 1], lands: 2, spent: 3}",
	"fair":       "misfit(seen) == 4 + 1 + 81 + 25 + 4 + 1",
	"which":      "P(die == 6) == 6^-6 / (6^-6 + 8^-6 + 12^-6 + 20^-6) and P(die == 4) == 0",
}

func TestRecipesAreRightAndEarnNoNote(t *testing.T) {
	if len(help.Recipes()) != len(recipeAnswers) {
		t.Errorf("%d recipes have %d answers", len(help.Recipes()), len(recipeAnswers))
	}
	for _, recipe := range help.Recipes() {
		for _, o := range outputs(t, newSession(t, Options{}), recipe.Program+"\nassert "+recipeAnswers[recipe.Name]) {
			if notes := o.Notes(); len(notes) > 0 {
				t.Errorf("%s: %q", recipe.Name, notes)
			}
		}
	}
}

func TestExamplesFindsAGame(t *testing.T) {
	s := newSession(t, Options{})
	wantIn(t, shown(t, s, ":examples"), "4d6 cs6", ":examples blades")
	for _, asked := range []string{"savage", "Savage Worlds", "wild card"} {
		wantIn(t, shown(t, s, ":examples "+asked), "def trait(")
	}
	wantIn(t, failure(t, s, ":examples blads").Hint, ":examples blades")
	wantIn(t, failure(t, s, ":examples chess").Hint, "dnd, pathfinder")
}

const recipesHead = `<!-- Generated from dice/internal/help/recipes.dice by: go test ./dice -run TestRecipesPage -update -->

# Recipes

A few lines for each of several games, to run as they are and then change. ` + "`:examples NAME`" + ` shows the same text at the
prompt. [Your own data](data.md) explains the records and ranks in them. The rules are summed up in the comments: check them
against your edition.
`

func TestRecipesPage(t *testing.T) {
	page := recipesHead
	for _, recipe := range help.Recipes() {
		page += fmt.Sprintf("\n## %s\n\n`:examples %s`\n\n```alea\n%s\n```\n", recipe.Title, recipe.Name, recipe.Program)
		for line := range strings.Lines(recipe.Program) {
			if len("    "+line) > len("\n")+80 {
				t.Errorf("%s has a line that is too long for a terminal: %s", recipe.Name, line)
			}
		}
	}
	checkGenerated(t, "../docs/recipes.md", page)
}
