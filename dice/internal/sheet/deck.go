package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

var (
	// A card may have the mark of the sideboard and a set before its name, and a set, a number and tags after it.
	cardLine    = pattern(`^(SB: *)?(\d{1,3})(?: ?[xX×] +|[xX×]? +|[x×](\p{Lu}))(?:\[[\w:]*\] *)?(.*?)(?: +(?:\([\w-]{2,6}\)|[\[<^]|\*\w+\*|#[!\pL]).*)?$`)
	countLast   = pattern(`^(\pL.*) [xX×] ?(\d{1,3})$`)
	headingLine = pattern(`^([/#!=~*]+ *)?(?:\d+ +)?(\pL[\pL\d '&/-]*?)([ :=~*]*(?:[(\[]?\d+(?: cards)?[)\]]?:?)?)$`)
	// kindsOfCard head a part of a section, or count its cards.
	kindsOfCard = pattern(`(?i)^((lands?|creatures?|instants?|sorc\w*\.?|spells?|artifacts?|enchantments?|planeswalkers?|other|and|&|cards|total|monsters?|traps?|pok[eé]mon|trainers?|energy) *)+$`)
)

const mainSection, sideSection = "Deck", "Sideboard"

// knownSection returns "" for a heading that sites do not write.
func knownSection(heading string) string {
	switch strings.ToLower(heading) {
	case "deck", "main", "main deck", "maindeck", "mainboard":
		return mainSection
	case "side", "side deck", "sideboard":
		return sideSection
	case "about", "commander", "companion", "maybeboard", "extra", "extra deck":
		return heading
	}
	return ""
}

// deck reads a deck list, and reports whether the text is one: most lines are a count and a name, and the rest are headings or comments.
func (r *reader) deck(text string) bool {
	var cards []row
	var gaps []int // the numbers of cards before each empty line that no heading follows
	var stray row
	section, number, others, isApart, names := mainSection, 0, 0, true, map[string]bool{}
	for line := range strings.Lines(text) {
		r.budget.Charge(3000 + 100*len(line))
		if number++; len(line) > maxCell {
			return false
		}
		line = countLast().ReplaceAllString(cleaned(line), "$2 $1")
		card, heading := cardLine().FindStringSubmatch(line), append(headingLine().FindStringSubmatch(line), "", "", "", "")
		switch {
		case line == "", section == "About" && strings.HasPrefix(line, "Name "), kindsOfCard().MatchString(heading[2]):
		case knownSection(heading[2]) != "":
			section = knownSection(heading[2])
		case card != nil && strings.ContainsFunc(card[4], unicode.IsLetter) && strings.IndexAny(card[3]+card[4], "(0123456789") != 0:
			if isApart && len(cards) > 0 {
				gaps = append(gaps, len(cards))
			}
			own := section
			if card[1] != "" {
				own = sideSection
			}
			cards, names[card[3]+card[4]] = append(cards, row{number: number, cells: []string{card[2], card[3] + card[4], own}}), true
		case strings.HasPrefix(line, "//"), strings.HasPrefix(line, "#"):
		case heading[3] != "" && strings.ContainsAny(heading[3], ":(["):
			section = heading[2]
		case len(cards) == 0 && strings.ContainsAny(line, delimiters):
			return false
		case len(cards) == 0: // a title
			others++
		default:
			stray.number, stray.cells, others = cmp.Or(stray.number, number), append(stray.cells[:min(len(stray.cells), 1)], line), others+1
		}
		isApart = line == ""
	}
	if len(cards) <= others || others > 0 && len(names) == 1 {
		return false
	} else if stray.cells != nil {
		panic(r.mistake(stray.number, "%s is neither a card nor a heading", quoted(stray.cells[0])).Hintf("give a card its count, as in 1 Old Bear, and end a heading with a colon"))
	}
	r.nameSections(cards, gaps)
	r.records([]*column{{name: "count"}, {name: "name", place: 1, isText: true}, {name: "section", place: 2, isText: true}}, cards)
	return true
}

// nameSections takes a few cards after the only empty line of a list for its sideboard, as some programs write it. It notes several sections.
func (r *reader) nameSections(cards []row, gaps []int) {
	const largestSideboard = 15
	if len(gaps) == 1 && !slices.ContainsFunc(cards, func(card row) bool { return card.cells[2] != mainSection }) {
		size := 0
		for _, card := range cards[gaps[0]:] {
			count, _ := strconv.Atoi(card.cells[0])
			size += count
		}
		for i := gaps[0]; i < len(cards) && size <= largestSideboard; i++ {
			cards[i].cells[2] = sideSection
		}
	}
	var sections []string
	for _, card := range cards {
		if len(sections) < sampleRows && !slices.Contains(sections, card.cells[2]) {
			sections = append(sections, card.cells[2])
		}
	}
	if len(sections) > 1 {
		r.notef(`%s has cards in several sections (%s); keep one with if c.section == %s`,
			r.name, source.Shorten(strings.Join(sections, ", "), 100), quoted(sections[max(slices.Index(sections, mainSection), 0)]))
	}
}
