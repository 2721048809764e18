package dice

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/alea-dice/alea/dice/internal/files"
)

const weaponsCSV = "name,damage,hit bonus\naxe,d12+3,5\népée,2d6+3,+6\n"

func TestReadDecodesAsEditorsSave(t *testing.T) {
	var wide strings.Builder
	for _, r := range "\ufeff" + strings.ReplaceAll(weaponsCSV, ",", "\t") {
		wide.Write([]byte{byte(r), byte(r >> 8)})
	}
	for _, raw := range []string{weaponsCSV, "\ufeff" + weaponsCSV, wide.String()} {
		s := newSession(t, Options{Files: fstest.MapFS{"w.csv": {Data: []byte(raw)}}})
		outputs(t, s, `assert [[w.name, 2 * mean(w.damage) + w.hit_bonus] for w in read("w.csv")] == [["axe", 24], ["épée", 26]]`)
	}
}

func TestReadNeedsPermission(t *testing.T) {
	inFolder(t, map[string]string{"w.csv": weaponsCSV})
	wantIn(t, failure(t, newSession(t, Options{}), `read("w.csv")`).Message, "turned off")
	hosted := newSession(t, Options{Files: fstest.MapFS{"spells.csv": {}}})
	wantIn(t, failure(t, hosted, `read("w.csv")`).Error(), "no file called w.csv", "spells.csv")
	wantIn(t, shown(t, newSession(t, Options{AllowFiles: true}), `read("w.csv")`), "épée", "2d6+3")
}

func TestReadLooksBesideItsScript(t *testing.T) {
	inFolder(t, map[string]string{"rules/core.dice": `def rows() = read("w.csv")`, "rules/w.csv": "a\n1", "w.csv": "a\n2"})
	outputs(t, newSession(t, Options{AllowFiles: true}), ":load rules/core.dice\nassert rows()[0].a == 1\nassert read('w.csv')[0].a == 2")
}

func TestANameKeepsTheFileAsItWasRead(t *testing.T) {
	inFolder(t, map[string]string{"w.csv": "damage\nd1"})
	s := newSession(t, Options{AllowFiles: true})
	outputs(t, s, "ws = read('w.csv')\ndamage = read('w.csv')[0].damage\ndef now() = read('w.csv')[0].damage\nnow()")
	if err := os.WriteFile("w.csv", []byte("damage\n2d1"), 0o666); err != nil {
		t.Fatal(err)
	}
	outputs(t, s, "assert ws[0].damage == 1 and damage == 1 and _ == 1 and now() == 2")
	wantIn(t, shown(t, s, "roll 10 * damage"), "= 10")
	wantIn(t, shown(t, s, ":save rules.dice\n:reset\n:load rules.dice\n:vars\nassert damage == 2"), "ws = read('w.csv')")
}

func TestReadNamesTheCause(t *testing.T) {
	s := newSession(t, Options{Files: fstest.MapFS{
		"w.csv":   {Data: []byte("name,range,damage,cost\nbow,24,d8 piercing,1 gp\naxe,Melee,,5 sp\nsling,12,d0,2 gp\nTotal,36")},
		"w.xlsx":  {Data: []byte("PK\x03\x04\x00")},
		"old.csv": {Data: []byte("name\n\xec\xe5\xf7")},
		"big":     {Data: make([]byte, files.MaxData+1)},
	}})
	wantIn(t, shown(t, s, "ws = read('tables/w.csv'); len(ws)"), `row 5 of tables/w.csv: "Total" is left out`)
	if again := shown(t, s, "len(ws)"); strings.Contains(again, "note") {
		t.Errorf("the note comes again:\n%s", again)
	}
	for program, want := range map[string]string{
		"ws[1].range == 24":                  `range in row 3 of tables/w.csv is the text "Melee"|filter(rows, r -> r.range != "Melee")`,
		"mean(ws[1].damage)":                 `damage in row 3 of tables/w.csv is empty|r.damage != ""`,
		"sum([w.range for w in ws])":         "range in row 3",
		"max([w.range for w in ws])":         "range in row 3",
		"argmax(ws, w -> w.range)":           "range in row 3",
		"sort(ws, w -> w.range)":             "range in row 3",
		"descending([w.range for w in ws])":  "range in row 3",
		"highest([w.range for w in ws])":     "range in row 3",
		"ws[1].range d6":                     "range in row 3",
		"d(ws[1].range)":                     "range in row 3",
		"1..ws[1].range":                     "range in row 3",
		"if ws[1].damage then 1 else 0":      "damage in row 3",
		"ws[2].damage":                       "damage in row 4",
		"ws[0].cost + 1":                     "row 2|mixes the units gp and sp",
		`ws[0].range == "24"`:                "ws[0].range_text",
		`contains(ws[0].damage, "Piercing")`: "ws[0].damage_text",
		"read('w.xlsx')":                     "not a whole .xlsx",
		"read('old.csv')":                    "line 2|save it as CSV UTF-8, or give the workbook",
		"read('w.cvs')":                      "did you mean w.csv",
	} {
		wantIn(t, failure(t, s, program).Error(), strings.Split(want, "|")...)
	}
	if err := failure(t, s, "read('big')"); !errors.Is(err, ErrLimit) {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestCellsKeepTheirWords(t *testing.T) {
	s := newSession(t, Options{Files: fstest.MapFS{"w.csv": {Data: []byte("Weapon,damage,save,range\nbow,1d8 piercing,3+,20/60\nnet,,N/A,5/15\naxe,1d12! Slashing,5+,")}}})
	outputs(t, s, `ws = read("w.csv")
assert [w.weapon for w in ws if w.damage != ""] == ["bow", "axe"]
assert len(filter(ws, w -> w.damage != "" and w.save != "N/A")) == 2
assert count(ws, w -> contains(w.damage_text, "slashing")) == 1
assert split(ws[0].range, "/") == [20, 60] and split(ws[0].damage_text)[1] == "piercing"
assert mean(split("1d8 / 1d10", "/")[1]) == 5.5
assert mean(simulate(len([w for w in ws if w.damage != ""]) + d1, 1000)) > 2`)
	wantIn(t, shown(t, s, `roll len(filter(ws, w -> w.damage != ""))`), "= 2")
	wantIn(t, shown(t, s, `mean(w.damage) for w in ws if w.damage != ""`), "\nbow ", "\naxe ")
	if table := shown(t, s, "ws"); !strings.Contains(table, "1d8 piercing    3+") || strings.Contains(table, "_text") {
		t.Errorf("the table is not as it was typed:\n%s", table)
	}
}

func TestCompleteFields(t *testing.T) {
	s := newSession(t, Options{Files: fstest.MapFS{"w.csv": {Data: []byte(weaponsCSV)}}})
	outputs(t, s, "ws = read('w.csv')\nhero = {hp: 3d6, home: 1}\ngood = 2d{{}, {boon: 1}}\ndef f(a) = {hurt: a}\nlow = 1")
	for text, want := range map[string]string{
		"hero.|":                    "home hp",
		"good.|":                    "boon",
		"mean(w.h|) for w in ws":    "hit_bonus home hp hurt",
		"ws[0].da|":                 "damage",
		"let r = {zest: 1} in r.z|": "zest",
		"d{zest: 1} + r.z|":         "",
		"1..lo|":                    "log longest_run low lowest",
		":examples p|":              "party pathfinder pbta",
	} {
		if _, words := s.Complete(atCursor(text)); strings.Join(words, " ") != want {
			t.Errorf("%s: got %q, want %s", text, words, want)
		}
	}
}

func TestValuesOfRecordsAndRanks(t *testing.T) {
	var got []string
	for outcome := range evaluate(t, `{move: bands(d2, "miss", 2, "hit"), root: sqrt(2)}`).All() {
		for name, field := range outcome.Fields() {
			place, isRank := field.Rank()
			got = append(got, fmt.Sprint(name, " ", place, isRank, outcome.Exact()))
		}
	}
	const want = "move 0 true false, root 0 false false, move 1 true false, root 0 false false"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func BenchmarkSymbolPool(b *testing.B) {
	for name, program := range map[string]string{
		"lists":   "12d{[0, 0], [1, 0]: 2, [2, 0], [0, 1]: 2, [1, 1], [0, 2]} + 12d{[0, 0], [-1, 0], [0, -1]: 3, [-1, -1]}",
		"records": "12d{{}, {s: 1}: 2, {s: 2}, {a: 1}: 2, {s: 1, a: 1}, {a: 2}} + 12d{{}, {s: -1}, {a: -1}: 3, {s: -1, a: -1}}",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Eval(b.Context(), program); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
