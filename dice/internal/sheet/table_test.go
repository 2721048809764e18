package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// read spells what a file holds and its notes, or its fault.
func read(text string) string { return readAs("w.csv", "", text) }

func readAs(name, part, text string) (spelled string) {
	f := fault.Catch(func() {
		t := Read(budget.Unlimited(), name, part, text)
		spelled = strings.Join(append([]string{value.List(t.Rows).String()}, t.Notes...), "\n")
	})
	if f != nil {
		return "error: " + f.Message + "\n" + f.Hint
	}
	return spelled
}

func TestOneTableHoweverItIsSaved(t *testing.T) {
	const want = `[{name: "axe", damage: d12+3, hit_bonus: 5, weight: 7/2}, {name: "épée", damage: 2D6, hit_bonus: -1, weight: 1500}]`
	for name, text := range map[string]string{
		"plain":            "name,damage,hit_bonus,weight\naxe,d12+3,5,3.5\népée,2D6,-1,1500\n",
		"old Mac":          "name,damage,hit_bonus,weight\raxe,d12+3,5,3.5\re\u0301pe\u0301e,2D6,−1,1.5E+03",
		"European":         "Armes, du nord;;;\r\n;;;\r\nName;Damage;Hit Bonus (+);Weight\r\naxe;d12+3;+5;3,5\r\n;;;\r\népée; 2D6 ;-1;1.500\r\n",
		"tabs":             "Name\tDamage\t\tHit-Bonus\tWeight\naxe\td12+3\t\t5\t350%\népée\t2D6\t\t-1\t1\u00a0500\n",
		"quotes":           "\"name\", \"damage\" ,\"hit\nbonus\",weight\n\"axe\" ,d12+3,5,3.5\népée,2D6,-1,\"1,500\"\n",
		"Excel's hint":     "sep=;\nname;damage;hit bonus;weight\naxe;d12+3;5;7/2\népée;2D6;-1;1500\n",
		"titles":           "Weapons\nExported:,today\n\nname,damage,hit bonus,weight,,\naxe,d12+3,5,3.5,,\népée,2D6,-1,1500,,\n",
		"pandas":           ",name,damage,hit_bonus,weight\n0,axe,d12+3,5.0,3.5\n1,épée,2D6,-1.0,1500.0\n",
		"indented":         ",,name,damage,hit_bonus,weight\n,,axe\u200b,d12+3,5,3.5\n,,épée,2D6,-1,1500\n",
		"Markdown":         "```\n| name | damage | hit bonus | weight |\n|---|:-:|---|---|\n| axe | d12+3 | ５ | 3.5 |\n| épée | 2D6 | -1 | 1500 |\n```\n",
		"two files joined": "name|damage|hit_bonus|weight\naxe|d12+3|5|3.5\nname|damage|hit_bonus|weight\népée|2D6|-1|1500\n",
	} {
		if got := read(text); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func leftOut(row int, label string) string {
	return fmt.Sprintf("\nrow %d of w.csv: %q is left out as a summary; rename it if it is data", row, label)
}

func TestColumns(t *testing.T) {
	for cells, want := range map[string]string{
		"3+|5++|4":                         "3 5 4",
		"1d8 slashing|2d6 (Cold)|D3":       "1d8 2d6 D3",
		"7 (2d6)|1d4 (2)|5 (1d6 + 2) fire": "2d6 1d4 1d6 + 2",
		"15 (natural armor)|18 (+4)":       "15 18",
		"½|1½|2 1/4|1/8":                   "1/2 3/2 9/4 1/8",
		"$30|$1,500.50|-$2":                "30 3001/2 -2",
		"2 lb.|10 lbs|1/4 lb.|0|-":         `2 10 1/4 0 "-"`,
		"6\"|8”":                           "6 8",
		"1 sp|25 gp|10 gp":                 `"1 sp" "25 gp" "10 gp"`,
		"5k|500|2k":                        `"5k" "500" "2k"`,
		"5|10|2 miles":                     `5 10 "2 miles"`,
		"20/60|150/600|1/3":                `"20/60" "150/600" "1/3"`,
		"5|5|20/60":                        `5 5 "20/60"`,
		"1/1|2/3":                          `"1/1" "2/3"`,
		"2/6|3/6":                          "1/3 1/2",
		"Melee|Melee|Melee|30":             `"Melee" "Melee" "Melee" 30`,
		"axe|maul|1984":                    `"axe" "maul" "1984"`,
		"true|N/A|FALSE":                   `true "N/A" false`,
	} {
		var got []string
		for _, row := range Read(budget.Unlimited(), "w.tsv", "", "a\tb\nx\t"+strings.ReplaceAll(cells, "|", "\nx\t")).Rows {
			got = append(got, row.Items()[1].String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func TestAFractionThatBecameADate(t *testing.T) {
	for _, cell := range []string{"4-Jan", "Jan-04", "01. Apr", "1/4/2024", "01.04.24", "2024-01-04 00:00", "1月4日"} {
		if got := read("a,cr\nx,2\ny," + cell); !strings.Contains(got, "turned into a date") {
			t.Errorf("%s: got %s", cell, got)
		}
	}
}

func TestJSON(t *testing.T) {
	for text, want := range map[string]string{
		`[{"b": "2d6", "a": 1.125}, {"a": 0.30000000000000004, "c": null}]`:  `[{b: 2d6, a: 9/8, c: ""}, {b: "", a: 3/10, c: ""}]`,
		`{"v": 1, "foes": [{"hp": {"Hit Dice": "d8"}, "tags": ["x", "y"]}]}`: `[{hp_hit_dice: d8, tags: "x, y"}]`,
		"{\"a\": true}\n{\"a\": false}":                                      "[{a: true}, {a: false}]",
		`{"axe": {"damage": "d12"}}`:                                         `[{name: "axe", damage: d12}]`,
		"[1, 2.5]":                                                           "[1, 5/2]",
		"[]":                                                                 "[]",
		`{"a": [{}], "b": [{}]}`:                                             "error: w.json has several arrays: a, b",
		`{"a": 1}`:                                                           "error: w.json has no array of objects",
		`[{"a": 1}, 2]`:                                                      "error: row 2 of w.json: the elements",
		"[{\"a\": 1},\n{\"a\": 2},]":                                         "error: w.json is not JSON, from line 2 on",
		"":                                                                   "error: w.json is not JSON",
	} {
		if got := readAs("w.json", "", text); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if got := readAs("w.txt", "B", `{"a": [{"x": 1}], "b": [{"x": 2}]}`); got != "[{x: 2}]" {
		t.Errorf("the array b is %s", got)
	}
}

func TestOneDeckHoweverItIsExported(t *testing.T) {
	const want = `[{count: 4, name: "Wight, the Drowned", section: "Deck"}, {count: 12, name: "Old Bear", section: "Deck"}, {count: 3, name: "Calm", section: "Sideboard"}]`
	for _, text := range []string{
		"About\nName Mine\n\nDeck\n4 Wight, the Drowned (ABC) 107\n12 Old Bear (XY2) 3 *F*\n\nSideboard\n3 Calm (ABC) 98\n",
		"4 Wight, the Drowned\r\n12 Old Bear\r\n\r\n3 Calm\r\n\r\n",
		"4x Wight, the Drowned (abc) 1 [Ramp]\n12x Old Bear [XYZ]\n\nSIDEBOARD:\n3x Calm",
		"// made today, by me\n4 [ABC] Wight, the Drowned\n12\tOld Bear\nSB: 3 Calm",
		"2024 Worlds\n4 CREATURES\nWight, the Drowned x4\n\n12 OTHER SPELLS\n12xOld Bear\n16 cards\n3 SIDEBOARD\n3 Calm",
		"Main deck (16)\n4 x Wight, the Drowned\n\n12 x Old Bear\n// Sideboard: 3\n3 x Calm",
	} {
		if got, _, _ := strings.Cut(readAs("w.txt", "", text), "\nw.txt has cards in several sections"); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
	if got := readAs("w.txt", "", "4 Spark\n9 Forest\nOld Bear\n2 Calm"); !strings.Contains(got, `row 3 of w.txt: "Old Bear" is neither`) {
		t.Errorf("a card without a count gave %s", got)
	}
	if got := readAs("w.txt", "", "weight\n2 kg\n3 kg"); !strings.HasPrefix(got, "[{weight: 2,") {
		t.Errorf("a column with a unit is %s", got)
	}
}

func TestHasWords(t *testing.T) {
	for _, c := range []struct {
		text, words string
		want        bool
	}{
		{"Artifact Creature", "creature", true}, {"Artifact", "Art", false}, {"noncreature, creature", "creature", true},
		{"{2}{R}", "{R}", true}, {"two-handed", "Two-Handed", true}, {"火焰伤害", "火焰", true}, {"épée", "p", false}, {"a", "", false},
	} {
		if HasWords(c.text, c.words) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestKindsOfFile(t *testing.T) {
	for text, want := range map[string]string{
		"6 1 4\n6\n\n2.5 -6":                "[6, 1, 4, 6, 5/2, -6]",
		"# Rolled: today\nroll\n3":          "[{roll: 3}]",
		"a,b\nx,1\nTotal:,1":                `[{a: "x", b: 1}]` + leftOut(3, "Total:"),
		"1\n2\n":                            "[1, 2]",
		"a,b\n":                             "[]",
		"w\n3,5\n1,25":                      "[{w: 7/2}, {w: 5/4}]",
		"My rolls\n\nroll\n3\n4":            "[{roll: 3}, {roll: 4}]",
		"name\n\naxe\nsword, long\nbow":     `[{name: "axe"}, {name: "sword, long"}, {name: "bow"}]`,
		"roll,\n3,\n4,":                     "[{roll: 3}, {roll: 4}]",
		"a,b\nTRUE,1.500\nfalse,010":        "[{a: true, b: 3/2}, {a: false, b: 10}]",
		"a;b\n1,500;0,5":                    "[{a: 3/2, b: 1/2}]",
		"a,b,c\nx\ny,-,1":                   `[{a: "x", b: "", c: ""}, {a: "y", b: "-", c: 1}]`,
		"a,b\n\"x\ny\",1\nz,Melee\nw,2d6":   `[{a: "x y", b: 1, b_text: "1"}, {a: "z", b: "Melee", b_text: "Melee"}, {a: "w", b: 2d6, b_text: "2d6"}]`,
		"3,5,1\n6, 2":                       "[3, 5, 1, 6, 2]",
		"#,2H,,%\n1,no,x,5":                 `[{number: 1, _2h: "no", column_3: "x", percent: 5}]`,
		"arm,2+,3+\naxe,5,6":                `[{arm: "axe", _2: 5, _3: 6}]`,
		"Goblin,Small\nOgre,Large":          `[{goblin: "Ogre", small: "Large"}]` + "\n" + `row 1 of w.csv is taken for its header, and starts with "Goblin"; if it is data, put a row of headings above it`,
		"a,b\nEasy,10\nHard,20\nAverage,12": `[{a: "Easy", b: 10}, {a: "Hard", b: 20}, {a: "Average", b: 12}]`,
		"name,1,2\naxe,5,6":                 `[{name: "axe", _1: 5, _2: 6}]`,
		"d6,foe\n1,rat\n2,bat":              `[{d6: 1, foe: "rat"}, {d6: 2, foe: "bat"}]`,
		"a,A\n1,2":                          "[{a: 1, a_2: 2}]\n" + `row 1 of w.csv: an earlier column is the field a, so "A" is a_2`,
		"a,b\n\"Big\" Bertha,1\n\"x,y\",2":  `[{a: ""Big" Bertha", b: 1}, {a: "x,y", b: 2}]`,
		"a,b\nx,3\ny,2\nTotal,5\nAverage,2.5\nMax,3\nby me": `[{a: "x", b: 3}, {a: "y", b: 2}]` + leftOut(4, "Total") + leftOut(5, "Average") + leftOut(6, "Max") + leftOut(7, "by me"),
		"a,b\nx,3\ny,2\nMelee total,5\nz,1":                 `[{a: "x", b: 3}, {a: "y", b: 2}, {a: "z", b: 1}]` + leftOut(4, "Melee total"),
		"a,b\nEasy,5\nAverage,10\nHard,15":                  `[{a: "Easy", b: 5}, {a: "Average", b: 10}, {a: "Hard", b: 15}]`,
		"a,b\nx,3\ny,2\n,5":                                 `[{a: "x", b: 3}, {a: "y", b: 2}]` + "\nrow 4 of w.csv: it is left out, as it has no name and is the sum of the others; name it if it is data",
		"a,b\n1,3\n1,2\n2,5":                                "[{a: 1, b: 3}, {a: 1, b: 2}, {a: 2, b: 5}]\nrow 4 of w.csv is the sum of the others; delete it if it is a total",
	} {
		if got := read(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestDoubtfulFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \n,,\n":                                "w.csv is empty",
		"1 2\n3 4\n":                             "2 columns of numbers, and no header",
		"axe,d12\nmaul,2d6":                      `row 1 of w.csv: this is no header, since "d12" is like`,
		"Net,-,-\nSword,2d6,4":                   "this is no header",
		"Sol Ring\nIsland\nIsland\nSol Ring":     "this is no header",
		"name,x\naxe,3\nbow,4\n\nname,y\nrat,10": "row 5 of w.csv: another table starts here",
		"axe,1,2\nmaul,3,4":                      "this is no header",
		"axe,heavy\nmaul,heavy":                  "this is no header",
		"a,b\n" + strings.Repeat(",", 2<<20):     "longer than the limit of 1 MiB",
		"3,5\n1,5":                               "put a row of headings above it",
		"1 2\n\n3 x":                             `row 3 of w.csv: "x" is not a number`,
		"a,b\n1,2\nsword, long,3":                `row 3 of w.csv: "3" is in column 3`,
		"a,b\nx,\"1,500\"":                       "write 1500 for the whole number, or 1,5000 for",
		"a;b\nx;1.500":                           "row 2 of w.csv: the mark in 1.500",
		"a;b;c\n1,5;1.5;1,500":                   "the mark in 1,500",
		"a,b\n1,2\n\"x,1\ny,2":                   "row 3 of w.csv: a cell starts with a quote",
		"a,b\n1,2\"\n\"x,1\ny,2\nz,3":            "row 3 of w.csv: a cell starts with a quote",
	} {
		if got := read(text); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, want) {
			t.Errorf("%.80q: got %s, want an error with %s", text, got, want)
		}
	}
}

func TestOnlyNotationIsDice(t *testing.T) {
	for _, cell := range []string{"D3", "2d6 + 3", "4d6kh3", "d%", "4dF", "(d4)d6!(>= 5) once", "2d6[fire]", "d8 * 2"} {
		if meaningOf(cell).dice == nil {
			t.Errorf("%s is not dice", cell)
		}
	}
	for _, cell := range []string{
		"mean(d12)", "n d6", "d6 + x", "d6 > 3", "(>= d6)", "roll d6", "x = d6", "d6; d6", "d6 # more", "d6 vs d8", "d6 as 'a'", ":load d6",
		"d{'a'}", "d6 for n in 1..2", "1d8/1d10", "1d8/19-20", "4d6 drop worst", "1d8 + Str", "2d6 per level", "1d8 (1d10)", "2 (3d6)", "1-6", "1+2", "01/02", "1/0", "1.2.3", "0x10", "1_000", "1e9999", "5.", "%",
	} {
		if meaningOf(cell).kind != textCell {
			t.Errorf("%s is not text", cell)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a;b\r\n1,5;\"x\"\"\"\n", "t\n\nw\n1e3", "1 2\n3", ",a\n0,2d6\n1,-", "sep=,\na,b\n1/2,12 %", `[{"a":{"b":[1]}}]`, "a,b\n7 (2d6),$1½"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := readAs("w.txt", "", text); strings.Contains(got, "%!") && !strings.Contains(text, "%") {
			t.Errorf("a broken message: %s", got)
		}
	})
}

func BenchmarkRead100000Rows(b *testing.B) {
	var text strings.Builder
	text.WriteString("name,damage,hit bonus,weight,magic\n")
	for i := range 100_000 {
		fmt.Fprintf(&text, "sword %d,%dd6+%d,+%d,%d.%d,false\n", i, 1+i%4, i%7, i%11, i%1000, i%97)
	}
	for b.Loop() {
		Read(budget.Unlimited(), "w.csv", "", text.String())
	}
}
