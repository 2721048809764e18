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
func read(text string) (spelled string) {
	f := fault.Catch(func() {
		t := Read(budget.Unlimited(), "w.csv", text)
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

func TestKindsOfFile(t *testing.T) {
	for text, want := range map[string]string{
		"6 1 4\n6\n\n2.5 -6":              "[6, 1, 4, 6, 5/2, -6]",
		"# Rolled: today\nroll\n3":        "[{roll: 3}]",
		"a,b\nx,1\nTotal:,1":              `[{a: "x", b: 1}]` + "\nrow 3 of w.csv is left out as a total; rename it if it is data",
		"1\n2\n":                          "[1, 2]",
		"a,b\n":                           "[]",
		"w\n3,5\n1,25":                    "[{w: 7/2}, {w: 5/4}]",
		"My rolls\n\nroll\n3\n4":          "[{roll: 3}, {roll: 4}]",
		"name\n\naxe\nsword, long\nbow":   `[{name: "axe"}, {name: "sword, long"}, {name: "bow"}]`,
		"roll,\n3,\n4,":                   "[{roll: 3}, {roll: 4}]",
		"a,b\nTRUE,1.500\nfalse,010":      "[{a: true, b: 3/2}, {a: false, b: 10}]",
		"a;b\n1,500;0,5":                  "[{a: 3/2, b: 1/2}]",
		"a,range\nx,24\"\ny,12\"":         `[{a: "x", range: "24""}, {a: "y", range: "12""}]`,
		"a,b,c\nx\ny,-,1":                 `[{a: "x", b: "", c: ""}, {a: "y", b: "-", c: 1}]`,
		"a,b\n\"x\ny\",1\nz,Melee\nw,2d6": `[{a: "x y", b: "1"}, {a: "z", b: "Melee"}, {a: "w", b: "2d6"}]` + "\n" + `in w.csv, the column b is text, because "Melee" in row 3 is not a number`,
	} {
		if got := read(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestDoubtfulFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \n,,\n":                     "w.csv is empty",
		"1 2\n3 4\n":                  "2 columns of numbers, and no header",
		"1,2,3":                       `row 1 of w.csv: the heading "1" cannot`,
		"3,5\n1,5":                    "put a row of headings above it",
		"1 2\n\n3 x":                  `row 3 of w.csv: "x" is not a number`,
		"Hit Bonus,hit-bonus\n1,2":    "both the field hit_bonus",
		"#,name\n1,axe":               `the heading "#"`,
		"a,b\n1,2\nsword, long,3":     `row 3 of w.csv: "3" is in column 3`,
		"a,,c\nx,y,z\nx,y,z":          `row 2 of w.csv: "y" is in column 2`,
		"a,b\nx,\"1,500\"":            "write 1500 for the whole number, or 1,5000 for",
		"a;b\nx;1.500":                "row 2 of w.csv: the mark in 1.500",
		"a;b;c\n1,5;1.5;1,500":        "the mark in 1,500",
		"a,b\n1,2\n\"x,1\ny,2":        "row 3 of w.csv: a cell starts with a quote",
		"a,b\n1,2\"\n\"x,1\ny,2\nz,3": "row 3 of w.csv: a cell starts with a quote",
	} {
		if got := read(text); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want an error with %s", text, got, want)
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
		"d{'a'}", "d6 for n in 1..2", "1d8 slashing", "3+", "1-6", "1+2", "01/02", "1/0", "1.2.3", "0x10", "1_000", "1e9999", "5.", "%",
	} {
		if meaningOf(cell).kind != textCell {
			t.Errorf("%s is not text", cell)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a;b\r\n1,5;\"x\"\"\"\n", "t\n\nw\n1e3", "1 2\n3", ",a\n0,2d6\n1,-", "sep=,\na,b\n1/2,12 %"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := read(text); strings.Contains(got, "%!") && !strings.Contains(text, "%") {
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
		Read(budget.Unlimited(), "w.csv", text.String())
	}
}
