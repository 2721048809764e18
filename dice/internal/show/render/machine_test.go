package render_test

import (
	"encoding/csv"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice"
)

func TestJSONLines(t *testing.T) {
	const half, one = `{"fraction":"1/2","decimal":0.5}`, `{"fraction":"1","decimal":1}`
	for program, want := range map[string]string{
		"2d6 >= 7":      `{"kind":"chance","label":"2d6 >= 7","probability":{"fraction":"7/12","decimal":0.5833333333333334},"notes":[]}`,
		"sqrt(2)":       `"value":{"fraction":null,"decimal":1.41421356237}`,
		"10^-400":       `0","decimal":null}`,
		`[1/2, "a", 2]`: `"value":[` + half + `,"a",2]`,
		"2^53 + d2 - 1": `"value":{"fraction":"9007199254740993","decimal":9.007199254740992e+15}`,
		"d2": `{"kind":"distribution","label":"d2","outcomes":[` +
			`{"value":1,"probability":` + half + `,"at_least":` + one + `,"at_most":` + half + `},` +
			`{"value":2,"probability":` + half + `,"at_least":` + half + `,"at_most":` + one + `}],` +
			`"remainder":null,"rolls":"2","stats":{"min":` + one + `,`,
		`d{"b", "a"}`:                  `"outcomes":[{"value":"b","probability":` + half + `},{"value":"a"`,
		`[{a: 1/2, b: d6}] titled "T"`: `"value":[{"fields":{"a":` + half + `,"b":"d6"}}],"title":"T","notes"`,
		`bands(d2, "z", 2, "a")`:       `{"value":"a","probability":` + half + `,"at_least":` + half + `,"at_most":` + one + `}]`,
		"d6!":                          `"remainder":{"below":null,"above":`,
		"1000000d6":                    `"outcomes":null`,
		"d2 vs 1":                      `"pairs":[{"a":0,"b":1,"greater":` + half + `,"equal":` + half + `,"less":{"fraction":"0","decimal":0}}]`,
		"d2 >= n for n in 1..2":        `"for":{"n":2},"probability":` + half + `}],"notes":[]}`,
		"roll 2d1kh1":                  `{"kind":"roll","label":"2d1kh1","value":1,"terms":[{"source":"2d1kh1","dice":[{"face":1,"kept":`,
	} {
		if got := show(t, program, dice.JSON); !strings.Contains(got, want) || !json.Valid([]byte(got)) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: want one line of JSON with %s, got %.1000s", program, want, got)
		}
	}
}

func TestEveryResultIsValidJSON(t *testing.T) {
	for _, o := range gallery(t) {
		var line struct {
			Kind  string
			Notes []string
		}
		text := styled(t, o, dice.Style{Format: dice.JSON})
		if err := json.Unmarshal([]byte(text), &line); err != nil || line.Kind == "" || line.Notes == nil {
			t.Errorf("%v in %.300s", err, text)
		}
	}
}

func TestCSVRows(t *testing.T) {
	for program, want := range map[string]string{
		"d4 == 4":           "d4 == 4,false,3/4,0.75,1,0.75,0\nd4 == 4,true,1/4,0.25,0.25,1,1\n",
		"d4 == 5":           "d4 == 5,false,1,1,1,1,0\nd4 == 5,true,0,0,0,1,1\n",
		"7/2":               "7/2,7/2,1,1,1,1,3.5\n",
		"[1, d2]":           "\"[1, d2]\",\"[1, 1]\",1/2,0.5,,,\n\"[1, d2]\",\"[1, 2]\",1/2,0.5,,,\n",
		"roll 3d1":          "3d1,3,,,,,3\n",
		`-d1 as "=A1+1"`:    "'=A1+1,-1,1,1,1,1,-1\n",
		`" @SUM(1)" as "x"`: "x,' @SUM(1),1,1,,,\n",
	} {
		if got := show(t, program, dice.CSV); got != want {
			t.Errorf("%s: got %q, want %q", program, got, want)
		}
	}
}

func TestCSVChancesAddUpWithTheirRemainders(t *testing.T) {
	for _, program := range []string{"450d6", "d6!", "d4! - d6!", "[d4!, d2]", `d{"a", 1, [2]}`} {
		rows, err := csv.NewReader(strings.NewReader(show(t, program, dice.CSV))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		sum := new(big.Rat)
		for _, row := range rows {
			chance, exact := new(big.Rat).SetString(row[2])
			shown, _ := new(big.Rat).SetString(row[3])
			if !exact {
				chance = shown
			}
			if quotient, _ := new(big.Rat).Quo(shown, chance).Float64(); quotient < 1-1e-15 || quotient > 1+1e-15 {
				t.Errorf("%s: %s is not %.40s", program, row[3], row[2])
			}
			sum.Add(sum, chance)
		}
		if rows[0][2] != "" && sum.RatString() != "1" || sum.FloatString(10) != "1.0000000000" {
			t.Errorf("%s: the chances add up to %s", program, sum.FloatString(20))
		}
	}
}
