package dice

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// An Example is a program that runs as it is, in an empty session and without files.
type Example struct {
	Name    string // of a game's recipe, as in :examples blades; empty for a general question
	Title   string // the game, or the question
	Program string
}

// Examples returns what :examples shows: some general questions, and then a recipe for each of several games.
func Examples() []Example { return slices.Concat(gallery, recipes()) }

// gallery holds questions, and the programs that answer them.
var gallery = []Example{
	{"", "At least one six in four throws?", "4d6 cs6 >= 1"},
	{"", "Which way of rolling ability scores is best?", "3d6 vs 4d6 drop lowest vs 2d6 + 6"},
	{"", "What is advantage worth against each target?", "d20 >= t vs d20 advantage >= t for t in 2..20"},
	{"", "How much does rerolling 1s and 2s add to a greatsword?", "mean(2d6ro<=2) - mean(2d6)"},
	{"", "What does an attack deal, with double dice on a 20?",
		"let r = d20 in\n  if r == 20 then 4d6 + 3\n  else if r + 5 >= 15 then 2d6 + 3\n  else 0"},
	{"", "How often does an exploding d6 reach 10?", "d6! >= 10"},
	{"", "A full house in one throw of five dice?", "sets(5d6) == [3, 2]"},
	{"", "At least one ace in a hand of five cards?", "contains(deal([c % 13 for c in 1..52], 5), 1)"},
	{"", "How many blows of d8 fell a foe with 20 hit points?", "steps(20, hp -> hp - d8, hp -> hp <= 0)"},
	{"", "Six ability scores, rolled for real:", "roll 4d6 drop lowest for n in 1..6"},
}

// recipeText has each recipe under a line "## name: Title". docs/recipes.md is made from it.
//
//go:embed recipes.dice
var recipeText string

func recipes() (all []Example) {
	for _, recipe := range strings.Split("\n"+strings.ReplaceAll(recipeText, "\r\n", "\n"), "\n## ")[1:] {
		heading, program, _ := strings.Cut(recipe, "\n")
		name, title, _ := strings.Cut(heading, ": ")
		all = append(all, Example{name, title, strings.TrimSpace(program)})
	}
	return all
}

func recipeNames() (names []string) {
	for _, recipe := range recipes() {
		names = append(names, recipe.Name)
	}
	return names
}

func (e Example) blocks() []block {
	return []block{paragraph(e.Title), code("    " + strings.ReplaceAll(e.Program, "\n", "\n    "))}
}

func (r *run) examples(c *commandLine) error {
	if c.argument == "" {
		return r.say(galleryMessage()...)
	}
	// People ask for a game by any part of its title: "D&D", "savage worlds".
	asked := strings.ToLower(c.argument)
	for _, matches := range []func(Example) bool{
		func(e Example) bool { return e.Name == asked },
		func(e Example) bool { return strings.Contains(" "+strings.ToLower(e.Title), " "+asked) },
	} {
		if i := slices.IndexFunc(recipes(), matches); i >= 0 {
			return r.say(recipes()[i].blocks()...)
		}
	}
	f := fault.Mistakef("there is no recipe for %s", c.argument).Hintf("the recipes are %s", strings.Join(recipeNames(), ", "))
	if near := source.Suggest(asked, recipeNames()); near != "" {
		f.Hintf("did you mean :examples %s?", near)
	}
	return r.failAt(c.span, f)
}

func galleryMessage() (message []block) {
	for _, example := range gallery {
		message = append(message, example.blocks()...)
	}
	var games pairs
	for _, recipe := range recipes() {
		games = append(games, [2]string{"  :examples " + recipe.Name, recipe.Title})
	}
	return append(message, paragraph(""), paragraph("Recipes by game:"), games)
}
