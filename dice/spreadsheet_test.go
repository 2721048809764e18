package dice

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// written returns the document of a program's results.
func written(t *testing.T, program string, style Style) string {
	t.Helper()
	var file strings.Builder
	w, err := NewWriter(&file, "", style)
	for _, o := range outputs(t, newSession(t, Options{}), program) {
		if o.Kind() == Result {
			err = errors.Join(err, w.Add(t.Context(), o))
		}
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestCSVSaysWhatItHolds(t *testing.T) {
	const wide = ":set csv wide\n"
	for program, want := range map[string]string{
		wide + ":set curve at-least\nbands(d4 + m, 'a', 3, 'b') for m in 0..1": "m,a,b,a (or better),b (or better)\n0,0.5,0.5,1,0.5\n1,0.25,0.75,1,0.75\n",
		wide + ":set curve at-most\nd2 vs d1":                                  "total,d2 (at most),d1 (at most)\n1,0.5,1\n2,1,1\n",
		wide + "roll 2d1 for n in 1..2\nroll 5d1\n:rolls":                      "n,2d1,5d1\n1,2,\n2,2,\n,,5\n",
		wide + "roll d1 vs d1 as 'mine'":                                       "d1,mine\n1,1\n",
		"roll d1 for n in 1..1\nroll 5d1\n:rolls":                              "d1 (n=1),1,,,,,1,1\n5d1,5,,,,,5,\n",
		"[{name: '=x', hit: 1/4}, {name: 'bow', damage: d8}]":                  "name,hit,damage\n'=x,0.25,\nbow,,d8\n",
	} {
		if got := written(t, program, Style{Format: CSV, AllLoops: true}); !strings.HasSuffix(got, want) {
			t.Errorf("%q: got\n%swant\n%s", program, got, want)
		}
	}
}

func TestAWorkbookReadsBack(t *testing.T) {
	book := written(t, `[{name: "=1+1 <é>", cost: 1/8}, {name: "_x0001_", cost: 10^6}] titled "A/B"; d2`, Style{Format: XLSX})
	s := newSession(t, Options{Files: fstest.MapFS{"w.xlsx": {Data: []byte(book)}}})
	outputs(t, s, `assert read("w.xlsx", "A B") == [{name: "=1+1 <é>", cost: 1/8}, {name: "_x0001_", cost: 10^6}]`)
}

func TestADocumentKeepsToTheMemoryLimit(t *testing.T) {
	for _, format := range []Format{HTML, SVG, CSV, JSON} {
		s := newSession(t, Options{Settings: map[string]string{"memory": "16MiB"}})
		o := outputs(t, s, "d300")[0]
		w, err := NewWriter(new(strings.Builder), "", Style{Format: format, ToFile: true, AllLoops: true})
		for i := 0; err == nil && i < 2000; i++ {
			err = w.Add(t.Context(), o)
		}
		if !errors.Is(err, ErrLimit) {
			t.Errorf("%s: got %v, want a limit", format, err)
		}
	}
}

// libreOffice converts a file in the working directory, as a user of that locale would.
func libreOffice(t *testing.T, locale string, arguments ...string) {
	t.Helper()
	profile, _ := filepath.Abs(locale)
	settings := `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
		<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>` + locale + `</value></prop></item></oor:items>`
	if err := errors.Join(os.MkdirAll(profile+"/user", 0o777), os.WriteFile(profile+"/user/registrymodifications.xcu", []byte(settings), 0o666)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "soffice", append([]string{"-env:UserInstallation=file://" + profile, "--headless"}, arguments...)...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestWithLibreOffice(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("takes a while, so it runs where CI is set; .ci/run installs LibreOffice")
	}
	for locale, mark := range map[string]string{"en-US": ".", "de-DE": ","} {
		t.Run(locale, func(t *testing.T) {
			inFolder(t, map[string]string{
				"odds.xlsx": written(t, `3d2 as "odds"; d12 == 1 as "1/12" vs d8 == 1 as "=1+1" titled "labels"`, Style{Format: XLSX}),
				"typed.csv": strings.ReplaceAll("Waffen\n\nname;damage;weight;hit;cr\nÉpée;1d8 slashing;1¦125;12%;2\nAxt;2d6;0¦1;5%;2024-01-04\nSumme;;=C4+C5;;\n", "¦", mark),
			})
			libreOffice(t, locale, "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,true,true,true,false,false,-1", "odds.xlsx")
			for sheet, wants := range map[string][]string{"odds": {`"mean";4¦5;`, `3;"1/8";12¦50%;100¦00%`}, "labels": {`"1/12";8¦33%;"1/12"`, `"=1+1";12¦50%`}} {
				shown, err := os.ReadFile(fmt.Sprintf("odds-%s.csv", sheet))
				if err != nil {
					t.Fatal(err)
				}
				for _, want := range wants {
					wantIn(t, string(shown), strings.ReplaceAll(want, "¦", mark))
				}
			}

			libreOffice(t, locale, "--infilter=Text - txt - csv (StarCalc):59,34,76,1,,0,false,true,false,false,false,0,true", "--convert-to", "xlsx", "typed.csv")
			s := newSession(t, Options{AllowFiles: true})
			wantIn(t, shown(t, s, `ws = read("typed.xlsx"); len(ws)`), "Summe", "turned into")
			outputs(t, s, `assert [[w.name, mean(w.damage), w.weight, w.hit] for w in ws] == [["Épée", 4.5, 9/8, 12%], ["Axt", 7, 1/10, 5%]]`)
		})
	}
}
