// Package help is what alea says of itself: topics, examples and recipes, and their layout.
package help

import (
	"slices"
	"strings"
)

// The text of help, other than that of built-ins, commands and settings. Tests run every example.

var TourExamples = Pairs{
	{"  4d6 drop lowest", "every total and its odds"},
	{"  2d6 + 3 >= 10", "one chance"},
	{"  d20 advantage + 5", "roll twice, keep the best"},
	{"  3d6!", "sixes roll again"},
	{"  8d10 cs>=8", "count successes"},
	{"  2d6 vs d12", "side by side"},
	{"  d20 >= n for n in 5..15", "a table of chances"},
	{"  sword = 2d6 + 3", "rolls afresh at each use"},
	{"  let r = d20 in r + r", "one roll, used twice"},
	{"  def hit(ac) = d20 + 5 >= ac", "a function"},
	{"  simulate(sword > d12)", "play it, if counting is slow"},
	{"  roll sword", "roll it for real"},
}

// Tour is what a newcomer is told first.
func Tour(hasFiles bool) []Block {
	commands := Pairs{
		{"  :help keep", "a topic, with a worked example"},
		{"  :help topics", "all that there is help on"},
		{"  :examples", "longer questions from real games"},
		{"  :vars  :rolls", "your names; your last rolls"},
		{"  :set", "views, digits and limits"},
	}
	if hasFiles {
		commands = slices.Insert(commands, 4, [2]string{"  :load  :save", "scripts, tables and charts in files"})
	}
	return []Block{Paragraph("alea works out the exact odds of dice. Type a roll:"), Paragraph(""), TourExamples, Paragraph(""), commands}
}

// EverydayWords lead to the topics that alea calls otherwise.
var EverydayWords = map[string]string{
	"mean":              "average, avg, expected, expected value, expectation, ev",
	"P comparisons":     "probability, chance, odds, percent, percentage, likelihood",
	"comparisons curve": "at least, at most, or more, or less, cumulative, greater than, less than, target, dc",
	"for iterate":       "loop, each, table, grid",
	"until":             "while, game, markov",
	"chart view":        "plot, graph, histogram, picture, draw",
	"read save":         "spreadsheet, excel, xlsx, workbook, file, import, export, data, json",
	"sd variance":       "deviation, standard deviation, stdev, spread",
	"quantile":          "percentile",
	"deal shuffle":      "card, deck, hand",
	"simulate":          "monte carlo, simulation, sample, estimate, slow",
	"names let":         "variable",
	"given":             "conditional",
	"bands ranked":      "degree, degrees of success",
	"cs count":          "success, hit",
	"roll seed":         "random",
	"contains split":    "text, string, word",
}

// Meant returns the names of the topics that some everyday words stand for, or nil.
func Meant(words string) []string {
	for topics, known := range EverydayWords {
		if all := strings.Split(known, ", "); slices.Contains(all, words) || slices.Contains(all, strings.TrimSuffix(words, "s")) {
			return strings.Fields(topics)
		}
	}
	return nil
}

const (
	diceGroup      = "Dice"
	ModifierGroup  = "Modifiers"
	statementGroup = "Statements"
	operatorGroup  = "Expressions"
)

var NotationTopics = []Topic{
	{diceGroup, "dice d fudge fate", "3d6   n d6   (d4)d6   2d(s + 2)   d%   dF",
		"Rolls so many dice with so many sides and adds them up. The count may be a name, a call or a roll in brackets. d% runs from 1 to 100, and dF is -1, 0 or 1.",
		[]string{"3d6", "4dF >= 2"}},
	{diceGroup, "faces dF custom", "d{1, 1, 2}   d{1..4, 6}   d{0: 4, 1: 2}   d(list)",
		"A die with its own faces, each with an optional weight after a colon. A face may be a number, text, a list or a roll.",
		[]string{"3d{0: 4, 1: 2} >= 2", `d{"hit", "hit", "miss"} == "hit"`}},
	{diceGroup, "mixed", "{2d6, d12}kh1",
		"A pool with one die for each element, worth that element's total. It stands directly before a modifier; pool(a, b) mixes the single dice instead.",
		[]string{"{d8, d6}kh1"}},

	{ModifierGroup, "keep k kh kl highest lowest", "kh3   k3   keep 3   keep highest 3   kl2   keep lowest 2",
		"Keeps the highest or lowest dice of a pool. The number is 1 if left out after kh, kl, highest or lowest, and goes in brackets if it is computed: kh(n).",
		[]string{"4d6kh3", "2d20 keep lowest >= 11"}},
	{ModifierGroup, "drop dl dh", "dl1   drop lowest   dh1   drop highest 1",
		"Drops the lowest or highest dice of a pool, one if no number is given.",
		[]string{"4d6 drop lowest"}},
	{ModifierGroup, "reroll ro rr once forever", "ro1   ro<=2   reroll 1 once   rr1   reroll <= 2 forever",
		"ro rerolls each matching die once, and rr rerolls it until it no longer matches. They come directly after the dice.",
		[]string{"2d6ro<=2", "d6rr1"}},
	{ModifierGroup, "explode ! !! exploding compound once depth", "!   !5   !(>= 8)   !!   !!5   !!(>= 8)   ! once   !! depth 2",
		"Rolls again on the highest face, or on a test. With ! each extra roll is another die in the pool; with !! it is added into the die that exploded. There is no limit, unless once or depth says how often each die may explode.",
		[]string{"mean(d6!)", "5d10!!kh3 >= 30", "mean(d6! once)"}},
	{ModifierGroup, "cs successes", "cs6   cs>=8   cs<=t   cs(test)",
		"Counts the dice that match. A plain comparison never counts dice: 3d6 > 10 compares the total.",
		[]string{"8d10 cs>=8 >= 3"}},
	{ModifierGroup, "min max mi ma", "min3   max5   mi3   ma5",
		"After dice, raises or lowers each die to the bound.",
		[]string{"2d6min3"}},
	{ModifierGroup, "advantage disadvantage adv dis", "advantage   adv   disadvantage   dis",
		"After a term, rolls it twice and keeps the higher or the lower total. After a plain number it passes to the dice before that number.",
		[]string{"d20 + 5 advantage >= 15", "d20 disadvantage == 20"}},

	{statementGroup, "names name = _", "name = expr",
		"Names a recipe, which rolls afresh at each use: with x = d6, x + x is 2d6. _ is the last result that was shown alone.",
		[]string{"x = d6\nx + x == 7"}},
	{statementGroup, "def function functions default defaults arguments", "def f(a, let b, c = 5) = expr   f(1, 2, c: 7)",
		"Defines a function, which may call itself and others, even with the same arguments, as a rerolled tie does. A parameter rolls afresh at each use, unless it is marked let. It may have a default, and a call may name its last arguments.",
		[]string{"def hits(bonus, ac, die = d20) = die + bonus >= ac\nhits(5, 15)", "def hits(ac, bonus = 5) = d20 + bonus >= ac\nhits(15, bonus: 7)"}},
	{statementGroup, "input inputs slider sliders calculator parameter parameters", `input name = default   input name = default in choices as "label"`,
		"Names a value that the user may change: with -i name=value on the command line, and with a slider, menu, tick box or field in a notebook and on the page.",
		[]string{"input ac = 15 in 10..25 as \"Armour class\"\nd20 + 5 >= ac"}},
	{statementGroup, "vs compare", "a vs b vs c",
		"Shows results side by side, with the chance that each beats each other.",
		[]string{"2d6 vs d12"}},
	{statementGroup, "as label labels", `expr as "label {n}"`,
		"Labels a result. Braces in the label hold a fixed value.",
		[]string{`2d6 as "greatsword" vs d12 as "greataxe"`}},
	{statementGroup, "for in sweep", `item for n in list   for [a, b] in pairs   for n in list as "name" if condition`,
		"Shows a result for each element of a list. Numbers and chances make a table and a line chart, and two for make a grid. A loop can take each element apart, name its axis with as, and skip elements with if.",
		[]string{"n d6 cs6 >= 1 for n in 1..4", "mean(n d s) for [n, s] in [[1, 12], [2, 6], [3, 4]] if n > 1"}},
	{statementGroup, "titled title", `statement titled "text {n}"`,
		"Ends a statement with the title of its table or chart.",
		[]string{`2d6 vs d12 titled "Greatsword or greataxe?"`}},
	{statementGroup, "roll", "roll expr",
		"Rolls for real and shows every die, with dropped dice in brackets. It takes as and for too.",
		[]string{"roll 4d6 drop lowest + 2"}},
	{statementGroup, "assert", `assert expr   assert expr, "why"   assert expr, "why {n}" for n in list`,
		"Says nothing if the condition is certainly true. Otherwise it shows both sides and stops the script with status 1. With for it checks every step.",
		[]string{"assert mean(2d6) > mean(d12), \"the greatsword should be better\"\nmean(2d6) - mean(d12)"}},

	{operatorGroup, "let", "let a = expr, b = expr in expr   let [a, b] = list in expr",
		"Rolls once and names what came up. Nothing else fixes a roll.",
		[]string{"let r = d20 in r == 20 or r + 5 >= 22"}},
	{operatorGroup, "given", "let a = expr given condition in expr",
		"Rerolls the bindings of one let until the condition holds, which gives conditional odds.",
		[]string{"let a = d6, b = d6 given a + b >= 10 in a == 6"}},
	{operatorGroup, "if then else", "if condition then expr else expr",
		"Chooses by a yes/no condition, which may itself be a roll.",
		[]string{"if d20 >= 11 then 2d6 else 0"}},
	{operatorGroup, "comparisons == != < <= > >=", "==   !=   <   <=   >   >=",
		"Compare totals and give a chance. They chain, and a chain looks at one roll.",
		[]string{"6 <= 2d6 <= 8"}},
	{operatorGroup, "and or not true false", "a and b   a or b   not a   true   false",
		"Combine yes/no results. In arithmetic true is 1 and false is 0.",
		[]string{"d6 == 6 or d6 == 6"}},
	{operatorGroup, "arithmetic operators + - * / // % ^", "+   -   *   /   //   %   ^",
		"Exact arithmetic on totals: / gives a fraction, while // and % round down. Lists work element by element.",
		[]string{"8d6 // 2", "1 - (5/6)^4"}},
	{operatorGroup, "lists list slice slices ..", "[a, b]   a..b   [a: 3]   list[0]   list[0..2]   [e for x in list if condition]",
		"Lists, ranges of integers and lists built by a loop. A count after a colon repeats an element. Indexes start at 0, and -1 is the last; a list of them picks several, and skips any past the end.",
		[]string{"[n * n for n in 1..6 if n != 3]", "descending(3d6)[1]", `["land": 2, "spell": 3][1..9]`}},
	{operatorGroup, "records record field fields symbols . {}", `{name: "axe", damage: d12 + 3}   w.damage   d{{}, {success: 1}}`,
		"A record names its parts. A field rolls afresh at each use, until let fixes the record. Records of numbers add field by field, so they serve as the faces of symbol dice.",
		[]string{"axe = {damage: d12 + 3, bonus: 5}\nmean(axe.damage)", "let r = 2d{{}, {hit: 1}, {hit: 1, boon: 1}} in r.hit > r.boon"}},
	{operatorGroup, "with update change", "s with {hp: 3}   s with {foes[i]: 0, hero.hp: 3}   hps with {[i]: 0}",
		"The record or list with those parts changed. Each new value sees the old one, and a part that it lacks is an error.",
		[]string{"s = {hp: 10, turn: 0}\n(s with {hp: s.hp - d6}).hp"}},
	{operatorGroup, "lambda ->", "x -> expr   (a, b) -> expr",
		"A function without a name, to hand to a built-in.",
		[]string{"count(5d6, x -> x % 2 == 0) >= 4"}},
	{operatorGroup, "tests test", "6   [5, 6]   >= 8   x -> expr",
		"Where a built-in or a modifier takes a test, write a value, a list of values, half a comparison, or a function.",
		[]string{"count(6d6, [1, 5]) == 0", "count(6d10, >= 8) >= 2"}},
}

// AnyDiceTopic is the entry of help on running AnyDice's programs.
var AnyDiceTopic = Topic{
	Group: "Other languages", Names: "anydice output", Signature: "output DICE named \"LABEL\"",
	Summary: "An AnyDice program runs as it is, with exact chances, and with notes where AnyDice cuts a corner. " +
		"Text is taken for one by its look, by a first line %%anydice, or by the extension .anydice; :set language alea turns the guessing off. " +
		"Its variables, functions and settings last for the session, apart from alea's names.",
	Examples: []string{"output [highest 3 of 4d6] named \"ability\"\noutput [explode d6]"},
}

// Topic is one entry of help and of the reference page.
type Topic struct {
	Group     string
	Names     string // that find it, separated by spaces; the index lists the first
	Signature string
	Summary   string
	Examples  []string // whole programs
}

func (t Topic) Name() string {
	name, _, _ := strings.Cut(t.Names, " ")
	return name
}

func Index(listed []Topic) Pairs {
	var rows Pairs
	for _, t := range listed {
		i := slices.IndexFunc(rows, func(row [2]string) bool { return row[0] == t.Group })
		if i < 0 {
			i, rows = len(rows), append(rows, [2]string{t.Group})
		}
		rows[i][1] += " " + t.Name()
	}
	return rows
}
