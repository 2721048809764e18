package render_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice"
)

// squeezed makes each run of spaces one, so that a test can quote a row.
func squeezed(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

const moves = `def move(m) = let r = 2d6 + m in if r <= 6 then "miss" else if r <= 9 then "partial" else "hit"` + "\n"

const symbols = "good = d{{}, {hit: 1}, {edge: 1}}\n"

func TestTheShapeOfTheResultsChoosesTheLayout(t *testing.T) {
	for _, test := range []struct{ program, want, absent string }{
		{moves + "move(m) for m in -1..40", "\n1 27.78% 44.44% 27.78% ░", "first"},
		{":set chart stacked\nn d2 for n in 1..2", "2 · 25.00% 50.00% 25.00% ▒", "mean"},
		{":set chart heat\n:set curve at-least\nn d2 for n in 1..2", "2 100% █ 100% █ 75.00% ▓ 25.00% ░", "mean"},
		{"let a = d2 in [a, a + d2]", "2 · 25.00% █ 25.00% █ 50.00%\nany 25.00% 50.00% 25.00%", "[1, 2]"},
		{":set fractions full\n[d2, d{1, 2, 2}]", "1 1/6 ▒ 1/3 █ 1/2", "%"},
		{"[d100, d2]", "1–5 2.50% █ 2.50% █ 5.00%", "all others"},
		{"[d4!, d2]", "1 ≈12.50% █ ≈12.50% █ ≈25.00%", "mean"},
		{"[d2, d4, d6 > 4]", "d4 2.50 5/2 ≈1.12 2.5 1 (4 tie) 1 to 4\nd6 > 4 33.33% 1/3", "any"},
		{`if a > b then "hit" else "run" for a in 1..2 for b in 0..2`, "a \\ b 0 1 2\n1 hit run run\n2 hit hit run", "="},
		{`if a > 1 then "hit" else "run" for a in 1..2`, "1 run\n2 hit", "="},
		{`d6 + ac as "plain" vs d8 + ac as "big" for ac in 10..20`, "ac plain sd big sd\n10 13.50 ≈1.71 14.50 ≈2.29", "A:"},
		{"a + b + c for a in 1..2 for b in 1..2 for c in 1..3", "a b \\ c 1 2 3\n1 1 3", "(a="},
		{"P(d6 > n) vs mean(n d6) for n in 1..2", "1 83.33% 3.50", "0.83"},
		{`deal(["land", "land", "spell", "spell"], 3)`, "2 land, 1 spell 2/4", "["},
		{`2d6 + b as "sword" for b in 1..3`, "sword\n\nb mean exact mean sd median mode range\n1 8.00", "sword 8"},
		{`d20 >= ac as "AC {ac}" for ac in 10..11`, "AC 11 50.00%", "AC ac"},
		{`d20 >= ac for ac in 10..11 as "AC {ac}"`, "AC 11 50.00%", "AC ac"},
		{`n as "{n * 2} dice" for n in 1..2`, "2 4 dice 2", "n * 2"},
		{`n as "{n}d6" vs 2 * n as "{n}d8" for n in 1..3`, "n 1d6 to 3d6 1d8 to 3d8", "nd"},
		{`w[1] + b as "{w[0]}" for w in [["sword", 2], ["axe", 1]] for b in 1..2`, "axe 2", `"axe"`},
		{`w[1] as "{w[0]} plain" vs 2 * w[1] as "{w[0]} doubled" for w in [["sword", 2], ["axe", 1]]`, "w plain doubled\nsword 2 4", "["},
		{`mean(n d6) for n in 1..2 as "Dice" titled "Up to {1 + 1}"`, "Up to 2\n\nDice mean", "d6"},
		{"d12 + 3 vs 2d6 + 3", "4 (12 tie)", "10 ("},
		{"P(2d6 >= 7)", "58.33% (7/12)", "0.58"},
		{"P(2d6 >= 7) * 2", "1.166667 (7/6)", "%"},
		{"[mean(d6), P(d4 > 1)]", "[3.5, 75%] ([7/2, 3/4])", "0.75"},
		{`bands(2d6 + m, "miss", 7, "partial", 10, "hit") for m in 0..1`, "or better\nm partial hit\n0 58.33% 16.67%", "likeliest"},
		{`bands(2d6 + 5, "miss", 7, "partial", 10, "hit")`, "or better\nmiss 0/36 0% 100%\npartial 6/36 16.67% 6 100%", "at least"},
		{`bands(d2, "miss", 2, "hit") vs "miss"`, "\"miss\" 100% ·", "miss ░ miss"},
		{symbols + "2d{good}", "hit \\ edge 0 1 2 any\n0 11.11% ▒ 22.22% █ 11.11% ▒ 44.44%", "{hit"},
		{symbols + "n d{good} for n in 1..2", "mean hit mean edge likeliest\n1 0.33 0.33 blank (33.33%, tied)", "{hit"},
		{`{name: "axe", hit: d2}`, "name axe\n", "{name"},
		{"{b: d2, a: d2, c: d2}", "b a c exact chance 1 in\n1 1 1 1/8 12.50% 8", "{b"},
		{`[{name: "axe", damage: d12 + 3, ok: P(d4 > 1)}, {name: "net", ok: P(d4 > 4), cost: 1/2}]`,
			"name damage ok cost\naxe d12 + 3 75.00%\nnet 0% 0.50", "0.75"},
		{"{n: n, half: n / 2} for n in 1..2", "n n half\n1 1 0.50", "{"},
		{`mean(w.damage) for w in [{name: "axe", damage: d12}, {name: "club", damage: d4}]`, "axe 6.50", "d12"},
		{`(d2 + 1)d{"a"}`, "3 a", "["},
		{`deal([{name: "elf", hp: d2}, {name: "orc", hp: 1}], 2)`, "elf, orc 1 100%", "50"},
		{`def hand(n) = deal(["a": 3], n); if d2 > 1 then hand(2) else hand(3)`, "3 a", "["},
		{"n for n in 1..66", "\n66 66", "first"},
		{`t as "the first of them" vs t as "the second of them" vs t as "the third of them" vs ` +
			`t as "the fourth of them" vs t as "the fifth of them" vs t as "the sixth of them" for t in 1..2`, "the sixth\nt of them", "A"},
	} {
		got := squeezed(show(t, test.program, dice.Text))
		if !strings.Contains(got, test.want) || strings.Contains(got[strings.Index(got, "\n")+1:], test.absent) {
			t.Errorf("%s: want %q without %q in\n%.3000s", test.program, test.want, test.absent, got)
		}
	}
}

func TestEveryResultOfAComparisonCanBeRead(t *testing.T) {
	var items []string
	for n := range 40 {
		items = append(items, fmt.Sprintf(`d4 + %d as "hero %[1]d"`, n))
	}
	program := strings.Join(items, " vs ")
	if got := squeezed(show(t, program, dice.Text)); strings.Count(got, "hero 39") != 3 || !strings.Contains(got, "hero 39 41.50") {
		t.Errorf("want the last result in the summary, a caption and a heading:\n%s", got)
	}
	if got := show(t, program, dice.SVG); !strings.Contains(got, ">hero 39<") {
		t.Errorf("the chart lacks the last result: %s", got)
	}
}

func TestCharts(t *testing.T) {
	for _, test := range []struct{ program, want, absent string }{
		{moves + `move(m) for m in 0..1 as "Bonus" titled "A move"`, "Stacked bar chart of A move", "move(m)"},
		{moves + "move(m) for m in 0..1", ">44%<", "44.44"},
		{"[d2, d4]", "Shaded table of [d2, d4]", "Bar"},
		{"[d2, d4, d6]", "Chart of means and ranges", "Bar"},
		{"n d6 for n in 1..20", "one sd above and below", "n=1"},
		{":set chart lines\nn d6 for n in 1..20", ">n=19 to n=20<", "one sd"},
		{`k * ac + level for level in [1, 5] as "Level" for k in 1..2 for ac in 10..20`, ">Level 5<", "Shaded"},
		{":set chart lines\na * b for a in 1..2 for b in 1..3", "Line chart", "Shaded"},
		{":set chart bars\na * a for a in 1..3", "Bar chart", "Line"},
		{":set chart heat\na vs 2 * a for a in 1..3", "Shaded table", "Line"},
		{"P(d6 > n) vs mean(n d6) for n in 1..5", ">80%<", ">1000%<"},
	} {
		if got := show(t, test.program, dice.SVG); !strings.Contains(got, test.want) || strings.Contains(got, test.absent) {
			t.Errorf("%s: want %q without %q in\n%.3000s", test.program, test.want, test.absent, got)
		}
	}
}

func TestASeriesKeepsItsColourInEveryPanel(t *testing.T) {
	// The second panel has no curve for k = 1.
	got := show(t, "a + k * x for a in 1..2 for k in a..3 for x in 1..5", dice.SVG)
	if blue, green := strings.Count(got, `stroke="#2b7fc3"`), strings.Count(got, `stroke="#009e73"`); blue != 2 || green != 3 {
		t.Errorf("with the legend there are %d blue lines and %d green ones", blue, green)
	}
}

func TestRollsExplainThemselves(t *testing.T) {
	for program, want := range map[string]string{
		"roll pool(2d{9}, d{3}) cs>=8":                       "2d{9} (9✓, 9✓), d{3} (3)) cs>=8 = 2",
		"roll count(2d{4}, x -> x > 3)":                      "(4✓, 4✓)",
		"roll {d{5}, 2d{1} + 1}kh1":                          "{d{5} (5), 2d{1} ([1], [1]) + 1}kh1 = 5",
		"roll repeat(2, 3d{2}dl1)":                           "= 8 chance of 8 or more: 100%\n3d{2}dl1 (2, 2, [2]) = 4\n3d{2}dl1 (2, 2, [2]) = 4",
		"roll repeat(1, d{2} + 5)":                           "d{2} + 5: d{2} (2) = 7",
		"roll 2d{9} cs>=8 >= 3":                              "= false (2 < 3)",
		"roll let r = d{5} in r == 20 or r + 5 > 9":          "= true (5 != 20, 10 > 9)",
		"roll 2d{{hit: 1, edge: 2, crit: 0}}":                "(1 hit + 2 edge, 1 hit + 2 edge) = 2 hit, 4 edge",
		`roll deal([{name: "elf", cost: 1}: 2], 2)`:          "(elf, elf) = 2 elf",
		"roll if d2 > 1 then {a: 1, b: 2} else {b: 2, a: 1}": "chance of that: 100%",
		`def hand() = deal(["a": 3], 2); roll hand()`:        "= 2 a chance of that: 100%",
		`roll d{2} as "x" for i in 1..2`:                     "x (i=2): ",
	} {
		if got := squeezed(show(t, program, dice.Text)); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", program, want, got)
		}
	}
	if got := show(t, "roll 2d{9} cs>=8", dice.JSON); !strings.Contains(got, `{"face":9,"kept":true,"success":true}`) {
		t.Errorf("got %s", got)
	}
}

// document returns the file that a program makes.
func document(t *testing.T, program string, style dice.Style) string {
	t.Helper()
	var file bytes.Buffer
	session, err := dice.New(dice.Options{Remarks: true})
	if err != nil {
		t.Fatal(err)
	}
	w, err := dice.NewWriter(&file, "Title", style)
	if err != nil {
		t.Fatal(err)
	}
	if err := session.Run(t.Context(), "folder/rules.dice", program, func(o *dice.Output) error { return w.Add(t.Context(), o) }); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestCSVHasAColumnForEachLoopVariableOfTheRun(t *testing.T) {
	got := document(t, `1/4; n / 4 for n in [-1]; n as "{m}" for m in ["=x"] for n in [1/2]; roll d1 for k in [2]`, dice.Style{Format: dice.CSV, AllLoops: true})
	const want = `label,outcome,fraction,probability,at_least,at_most,value,for_n,for_m,for_k
1/4,1/4,1,1,1,1,0.25,,,
n / 4 (n=-1),-1/4,1,1,1,1,-0.25,-1,,
'=x,1/2,1,1,1,1,0.5,0.5,'=x,
d1 (k=2),1,,,,,1,,,2
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWideCSV(t *testing.T) {
	for program, want := range map[string]string{
		`mean(n d6) as "a, b" vs P(d4 > n) as "=c" for n in 1..2 as "Dice"`: "Dice,\"a, b\",'=c\n1,3.5,0.75\n2,7,0.5\n",
		"-sqrt(n) for n in [2]":                  "n,'-sqrt(n)\n2,-1.41421356237\n",
		"a / b for a in [1, 1/2] for b in 1..2":  "a \\ b,1,2\n1,1,0.5\n0.5,0.5,0.25\n",
		"d2":                                     "total,chance,at least,at most\n1,0.5,1,0.5\n2,0.5,0.5,1\n",
		"d2 vs d{2, 3}":                          "total,d2,\"d{2, 3}\"\n1,0.5,0\n2,0.5,0.5\n3,0,0.5\n",
		"d2 + n for n in 1..2":                   "n,mean,sd,median,min,max\n1,2.5,0.5,2.5,2,3\n2,3.5,0.5,3.5,3,4\n",
		"d2 * n vs d1 * n for n in [2]":          "n,d2 * n mean,d2 * n sd,d1 * n mean,d1 * n sd\n2,3,1,2,0\n",
		`d{"a": n, "b"} for n in [1, 3]`:         "n,a,b\n1,0.5,0.5\n3,0.75,0.25\n",
		"[d2, d{0, 5}]":                          "\"d2 \\ d{0, 5}\",0,5,any\n1,0.25,0.25,0.5\n2,0.25,0.25,0.5\nany,0.5,0.5,\n",
		"mean({a: d2, b: d4})":                   "a,b\n1.5,2.5\n",
		"[1/2, true]":                            "label,value\n\"[1/2, true]\",\"[0.5, true]\"\n",
		"7/2; d4 > 1":                            "label,value\n7/2,3.5\n\nlabel,chance\nd4 > 1,0.75\n",
		`roll d1 as "one" vs 2d1 for n in [1/2]`: "n,one,2d1\n0.5,1,2\n",
	} {
		if got := document(t, ":set csv wide\n"+program, dice.Style{Format: dice.CSV}); got != want {
			t.Errorf("%s: got %q, want %q", program, got, want)
		}
	}
	got := document(t, ":set csv wide\n:set rows 5\nn vs -n for n in 1..2000", dice.Style{Format: dice.CSV, ToFile: true})
	rows, err := csv.NewReader(strings.NewReader(got)).ReadAll()
	if err != nil || len(rows) != 2001 || rows[0][0] != "\ufeffn" || rows[2000][2] != "-2000" {
		t.Errorf("got %d rows, %v, from %.40q", len(rows), err, got)
	}
}

func TestAReportHasHeadingsChecksAndItsProgram(t *testing.T) {
	const program = "## First <b>\n# no heading\nd2 ## nor this\n  ## Second\nassert d2 < 3, \"small\"\nassert d2 > 0\n##\n"
	for format, parts := range map[dice.Format][]string{
		dice.HTML: {"<h2>First &lt;b&gt;</h2>", "<table", "<h2>Second</h2>", "Checks that held", "small", "d2 &lt; 3", "d2 &gt; 0",
			"<summary>The program: rules.dice", "\n# no heading\n"},
		dice.Markdown: {`## First \<b\>`, "| total", "## Second", "Checks that held", `small (d2 \< 3)`, `d2 \> 0`,
			"<summary>The program: rules.dice", "\n    # no heading\n"},
	} {
		whole := document(t, program, dice.Style{Format: format})
		rest, found := whole, false
		for _, part := range parts {
			_, rest, found = strings.Cut(rest, part)
			if !found {
				t.Fatalf("%s lacks %q, or has it too early:\n%s", format, part, whole)
			}
		}
		if strings.Count(whole, "nor this") != 1 || strings.Count(whole, "Checks") != 1 || strings.Contains(whole, "folder") {
			t.Errorf("%s says too much:\n%s", format, whole)
		}
	}
	for _, format := range []dice.Format{dice.Text, dice.JSON, dice.CSV, dice.SVG} {
		if got := document(t, program, dice.Style{Format: format}); strings.Contains(got, "First") || strings.Contains(got, "small") {
			t.Errorf("%s holds a remark: %s", format, got)
		}
	}
}

func TestPNGStacksTheCharts(t *testing.T) {
	one, err := png.Decode(strings.NewReader(show(t, "d4", dice.PNG)))
	if err != nil {
		t.Fatal(err)
	}
	two, err := png.Decode(strings.NewReader(document(t, "d4; 7; d4", dice.Style{Format: dice.PNG})))
	if err != nil || two.Bounds().Dx() != 1360 || two.Bounds().Dy() != 2*one.Bounds().Dy() {
		t.Errorf("one chart is %v, and two are %v: %v", one.Bounds(), two.Bounds(), err)
	}
}

func TestALongTableSaysHowManyRowsItHas(t *testing.T) {
	if got := show(t, "n for n in 1..66", dice.HTML); strings.Contains(got, "max-height") {
		t.Error("a sweep of 66 rows scrolls")
	}
	if got := show(t, "d66", dice.HTML); !strings.Contains(got, "66 rows in all") {
		t.Error("a table that scrolls has no count")
	}
}

// TestEveryShapeUnderEverySetting crosses awkward results with the settings that choose among layouts.
func TestEveryShapeUnderEverySetting(t *testing.T) {
	items := []string{
		"a", "a * 0", "10^400 * a", "a / 10^400", "d2 > a", "P(d2 > a) vs a", `d{"x": a, ""}`, `"{a}" vs a`, "[a]", "[d2, d2 + a]", "[d2, a, d2]",
		"d4! * a", "d{10^400, a}", "10^9 d6 + a", `a as "{a}" vs d2 as "x {a}"`, `if a > 1 then "w" else d2`, "sqrt(a + d2)", "d2 > a vs d3",
		"{x: d2, y: d2 + a}", "{x: a} vs {}", "[{x: a}, {y: d2}]", "{x: d2!, y: a, z: d2 > 1}", `bands(d4!, "p", a + 1, "q") vs "p"`, `a d{"x", "y"}`,
	}
	loops := []string{
		"for a in [1]", "for a in [1, 1, 2]", "for a in 1..14", "for b in [0, 1] for a in 1..2 + b", "for b in 1..3 for a in [b]",
		`for c in ["p", "q"] for b in [len([c])] for a in b..3`,
	}
	turn := 0
	for _, item := range items {
		for _, loop := range loops {
			turn++
			for i, chart := range []string{"auto", "lines", "bars", "stacked", "heat"} {
				program := ":set chart " + chart +
					"\n:set view " + []string{"auto", "chart", "table", "summary"}[(turn+i)%4] +
					"\n:set curve " + []string{"exactly", "exactly", "at-least"}[(turn+i)%3] +
					"\n:set csv wide\n" + item + " " + loop
				t.Run("", func(t *testing.T) {
					t.Log(program)
					o := results(t, program)[0]
					for _, format := range []dice.Format{dice.Text, dice.SVG, []dice.Format{dice.HTML, dice.Markdown, dice.CSV}[(turn/3+i)%3]} {
						if got := styled(t, o, dice.Style{Format: format}); strings.Contains(got, "NaN") || got == "" && format != dice.SVG {
							t.Errorf("%s is %.2000q", format, got)
						}
					}
				})
			}
		}
	}
}
