package dice

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var releases = []string{"release-1", "release-2"}

// replay is a program and what a release made of it: see testdata/release-1/README.md.
type replay struct {
	Title, Program string
	JSON, CSV      string
	Fails          bool
}

func readReplays(t *testing.T, path string) (replays []replay) {
	unpacked, err := gzip.NewReader(strings.NewReader(contents(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(unpacked); decoder.More(); {
		var r replay
		if err := decoder.Decode(&r); err != nil {
			t.Fatal(err)
		}
		replays = append(replays, r)
	}
	if len(replays) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return replays
}

func TestReleasedProgramsGiveWhatTheyGave(t *testing.T) {
	for _, release := range releases {
		for _, name := range []string{"answers", "rolls", "notebooks", "saved"} {
			t.Run(release+"/"+name, func(t *testing.T) {
				t.Chdir("testdata/" + release)
				for _, r := range readReplays(t, name+".jsonl.gz") {
					if strconv.IntSize == 32 && r.Title == "d(10^12)" {
						continue // above the limit there, where the release did not build
					}
					if err := r.check(t.Context()); err != nil {
						t.Errorf("%s\n%.600s\n%v", r.Title, r.Program, err)
					}
				}
			})
		}
	}
}

func (r replay) check(ctx context.Context) error {
	s, err := New(Options{AllowFiles: true, Settings: map[string]string{"timeout": "off"}})
	if err != nil {
		return err
	}
	var asJSON, asCSV strings.Builder
	toJSON, _ := NewWriter(&asJSON, "", Style{Format: JSON})
	toCSV, _ := NewWriter(&asCSV, "", Style{Format: CSV})
	err = s.Run(ctx, "replay", r.Program, func(o *Output) error {
		return cmp.Or(toJSON.Add(ctx, o), toCSV.Add(ctx, o))
	})
	switch {
	case r.Fails && !errors.Is(err, ErrAssert):
		return fmt.Errorf("got %v, want a failed assert", err)
	case !r.Fails && err != nil:
		return err
	}
	// A program that fails before any result writes no CSV header.
	if !r.Fails {
		if err := cmp.Or(toJSON.Close(), toCSV.Close()); err != nil {
			return err
		}
	}
	was, now := r.JSON, asJSON.String()
	if slices.Contains(nowExact, r.Title) {
		return nil
	}
	if strings.Contains(r.Program, "!!") { // the release marked the last roll of a compounded success, and not its first
		was, now = strings.ReplaceAll(was, `,"success":true`, ""), strings.ReplaceAll(now, `,"success":true`, "")
	}
	if slices.Contains(keptTooMuch, r.Title) || strings.Contains(r.Program, "max(") || strings.Contains(r.Program, "min(") {
		allKept := strings.NewReplacer(`"kept":false`, `"kept":true`)
		was, now = allKept.Replace(was), allKept.Replace(now)
	}
	return errors.Join(keepsJSON(was, now), keepsCSV(r.CSV, asCSV.String()))
}

// keptTooMuch lists the rolls in which the release called the dice of a dropped total kept, as it did those that max and min passed over.
var keptTooMuch = []string{"{2d6, d12}kh1", "{d4, d6, d8, 3}dl1", "highest(repeat(d4, 2d6))"}

// nowExact lists the answers that the release gave only in decimals. testdata/cases has their fractions.
var nowExact = []string{"unbounded/a game that counts its turns"}

// keepsJSON says how now differs from was, other than by added fields and by notes.
func keepsJSON(was, now string) error {
	var documents [2][]any
	for i, text := range []string{was, now} {
		for line := range strings.Lines(text) {
			decoder := json.NewDecoder(strings.NewReader(line))
			decoder.UseNumber()
			var value any
			if err := decoder.Decode(&value); err != nil {
				return err
			}
			documents[i] = append(documents[i], value)
		}
	}
	return keepsValue("JSON", documents[0], documents[1])
}

func keepsValue(path string, was, now any) error {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range was {
			field, present := fields[name]
			if !present {
				return fmt.Errorf("%s.%s is gone", path, name)
			}
			if _, isList := field.([]any); name == "notes" && isList {
				continue
			}
			if err := keepsValue(path+"."+name, value, field); err != nil {
				return err
			}
		}
		return nil
	case []any:
		elements, isList := now.([]any)
		if !isList || len(elements) != len(was) {
			return fmt.Errorf("%s has %d elements, and had %d", path, len(elements), len(was))
		}
		for i := range was {
			if err := keepsValue(fmt.Sprintf("%s[%d]", path, i), was[i], elements[i]); err != nil {
				return err
			}
		}
		return nil
	}
	if was != now {
		return fmt.Errorf("%s is %.200v, and was %.200v", path, fmt.Sprint(now), fmt.Sprint(was))
	}
	return nil
}

// keepsCSV says how now differs from was, other than by columns added at the end.
func keepsCSV(was, now string) error {
	before, after := csv.NewReader(strings.NewReader(was)), csv.NewReader(strings.NewReader(now))
	for line := 1; ; line++ {
		old, oldErr := before.Read()
		row, err := after.Read()
		if oldErr == io.EOF && err == io.EOF {
			return nil
		}
		if cmp.Or(oldErr, err) != nil || len(row) < len(old) || !slices.Equal(row[:len(old)], old) {
			return fmt.Errorf("CSV row %d is %.100q (%v), and was %.100q", line, row, err, old)
		}
	}
}

func TestOnlyAdditionsKeepARelease(t *testing.T) {
	const line, table = `{"a":[1,null],"notes":[]}` + "\n", "a,b\n1,2\n"
	if err := cmp.Or(keepsJSON(line, `{"b":1,"a":[1,null],"notes":["new"]}`), keepsCSV(table, "a,b,c\n1,2,3\n")); err != nil {
		t.Error(err)
	}
	for _, changed := range []string{
		"", line + line, `{"a":[1,null]}`, `{"a":[1,null],"notes":null}`, `{"a":[1],"notes":[]}`,
		`{"a":["1",null],"notes":[]}`, `{"a":[1.0,null],"notes":[]}`, `{"a":[1,{}],"notes":[]}`,
	} {
		if keepsJSON(line, changed) == nil {
			t.Errorf("this passed: %s", changed)
		}
	}
	for _, changed := range []string{"a,b\n", "a\n1\n", "a,b\n1,3\n", "c,a,b\n0,1,2\n", table + "3,4\n"} {
		if keepsCSV(table, changed) == nil {
			t.Errorf("this passed: %q", changed)
		}
	}
}

// TestReleasedAPIStands relies on TestExportedAPI to keep testdata/api.txt true.
func TestReleasedAPIStands(t *testing.T) {
	now := apiFacts(t, "testdata")
	for _, release := range releases {
		for _, fact := range apiFacts(t, "testdata/"+release) {
			if !slices.Contains(now, fact) {
				t.Errorf("the API has lost %s", fact)
			}
		}
	}
}

// apiFacts returns each line of a folder's api.txt with its package and enclosing declaration.
// A constant that iota numbers also has its position, which is its value.
func apiFacts(t *testing.T, folder string) (facts []string) {
	text, err := os.ReadFile(filepath.Join(folder, "api.txt"))
	if err != nil {
		t.Fatal(err)
	}
	var inPackage, inside, series string
	position := 0
	for line := range strings.Lines(string(text)) {
		code, _, _ := strings.Cut(line, "//")
		code = strings.Join(strings.Fields(code), " ")
		switch {
		case code == "":
			continue
		case strings.HasPrefix(code, "package "):
			inPackage = code
		case !strings.HasPrefix(line, "\t"):
			inside, series, position = code, "", 0
			facts = append(facts, inPackage+": "+code)
		default:
			if strings.Contains(code, "iota") {
				series = code
			}
			if series != "" {
				code = fmt.Sprintf("%s, number %d of %s", code, position, series)
			}
			position++
			facts = append(facts, inPackage+": "+inside+" "+code)
		}
	}
	return facts
}
