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
	for _, raw := range []string{weaponsCSV, "\ufeff" + weaponsCSV, strings.ReplaceAll(weaponsCSV, "é", "\xe9"), wide.String()} {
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
		"w.csv":  {Data: []byte("name,range,damage\nbow,24,d8\naxe,Melee,-\nsling,12,d4")},
		"w.xlsx": {Data: []byte("PK\x03\x04\x00")},
		"big":    {Data: make([]byte, files.MaxData+1)},
	}})
	wantIn(t, shown(t, s, "ws = read('w.csv'); len(ws)"), `"Melee" in row 3`)
	if again := shown(t, s, "len(ws)"); strings.Contains(again, "note") {
		t.Errorf("the note comes again:\n%s", again)
	}
	wantIn(t, failure(t, s, "ws[0].range == 24").Error(), "range in row 2 of w.csv", `"Melee" in row 3`)
	wantIn(t, failure(t, s, "ws[1].damage").Message, "damage in row 3 of w.csv is only a dash")
	wantIn(t, failure(t, s, "read('w.xlsx')").Hint, "CSV")
	wantIn(t, failure(t, s, "read('w.cvs')").Hint, "did you mean w.csv")
	if err := failure(t, s, "read('big')"); !errors.Is(err, ErrLimit) {
		t.Errorf("got %v, want a limit", err)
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
