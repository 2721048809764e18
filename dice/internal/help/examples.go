package help

import (
	_ "embed"
	"strings"
)

// Example is a program under a title. Only a recipe has a name.
type Example struct{ Name, Title, Program string }

// Gallery holds questions, and the programs that answer them.
var Gallery = []Example{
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

// Recipes returns one program for each of several games.
func Recipes() (all []Example) {
	for _, recipe := range strings.Split("\n"+strings.ReplaceAll(recipeText, "\r\n", "\n"), "\n## ")[1:] {
		heading, program, _ := strings.Cut(recipe, "\n")
		name, title, _ := strings.Cut(heading, ": ")
		all = append(all, Example{name, title, strings.TrimSpace(program)})
	}
	return all
}

func RecipeNames() (names []string) {
	for _, recipe := range Recipes() {
		names = append(names, recipe.Name)
	}
	return names
}

func (e Example) Blocks() []Block {
	return []Block{Paragraph(e.Title), Code("    " + strings.ReplaceAll(e.Program, "\n", "\n    "))}
}

func GalleryMessage() (message []Block) {
	for _, question := range Gallery {
		message = append(message, question.Blocks()...)
	}
	var games Pairs
	for _, recipe := range Recipes() {
		games = append(games, [2]string{"  :examples " + recipe.Name, recipe.Title})
	}
	return append(message, Paragraph(""), Paragraph("Recipes by game:"), games)
}
