package render_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

// results runs a program and returns what it shows.
func results(t testing.TB, program string) (outputs []*dice.Output) {
	t.Helper()
	session, err := dice.New(dice.Options{Settings: map[string]string{"timeout": "off", "seed": "1"}})
	if err != nil {
		t.Fatal(err)
	}
	err = session.Run(t.Context(), "", program, func(o *dice.Output) error {
		if o.Kind() == dice.Result {
			outputs = append(outputs, o)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}

func styled(t testing.TB, o *dice.Output, style dice.Style) string {
	t.Helper()
	text, err := o.Render(t.Context(), style)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// show returns all that a program shows in one format.
func show(t testing.TB, program string, format dice.Format) string {
	t.Helper()
	var out strings.Builder
	for _, o := range results(t, program) {
		out.WriteString(styled(t, o, dice.Style{Format: format}))
	}
	return out.String()
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func gallery(t *testing.T) []*dice.Output { return results(t, read(t, "testdata/gallery.dice")) }

func TestSnapshots(t *testing.T) {
	outputs := gallery(t)
	for path, format := range map[string]dice.Format{"testdata/gallery.txt": dice.Text, "testdata/gallery.md": dice.Markdown} {
		var parts []string
		for _, o := range outputs {
			parts = append(parts, styled(t, o, dice.Style{Format: format}))
		}
		if *update {
			if err := os.WriteFile(path, []byte(strings.Join(parts, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		rest := read(t, path)
		for _, part := range parts {
			var found bool
			rest, found = strings.CutPrefix(rest, part)
			if !found {
				t.Fatalf("%s differs; if this is better, run go test with -update:\n%s", path, part)
			}
			rest = strings.TrimPrefix(rest, "\n")
		}
	}
}

func TestTextFitsTheTerminal(t *testing.T) {
	wide := results(t, `n d6 as "骰子の合計 {n}" for n in 1..12; d20 + a >= b for a in 1..3 for b in 1..30`)
	for _, o := range append(gallery(t), wide...) {
		for _, width := range []int{50, 60, 80, 160} {
			for line := range strings.Lines(styled(t, o, dice.Style{Width: width})) {
				// A long number is left whole, so that it can be copied.
				if uniseg.StringWidth(line) > width && !strings.HasPrefix(line, "2^200") {
					t.Errorf("wider than %d: %s", width, line)
				}
			}
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9]+m")
	for _, o := range append(gallery(t), results(t, "roll 4d6ro1dl1 + 2")...) {
		plain, coloured := styled(t, o, dice.Style{}), styled(t, o, dice.Style{Color: true})
		if coloured == plain || escapes.ReplaceAllString(coloured, "") != plain {
			t.Errorf("plain:\n%s\ncoloured:\n%s", plain, coloured)
		}
	}
}

func TestOneResultNeverFloodsANotebook(t *testing.T) {
	const most = 250_000
	for _, program := range []string{
		"d100000", "400d6", "d300 * d300", "d400", "repeat(2, d{1..200}) / 7", "[d100, d100]", "[x for x in 1..100000]",
		"n d40 for n in 1..12", "d6 + n for n in 1..3000", "n / 7 vs n / 9 for n in 1..4000", "a * b for a in 1..100 for b in 1..100",
		"roll 100000d6", "roll 150d6", "roll 20d6 for i in 1..2000",
	} {
		size := 0
		for _, format := range []dice.Format{dice.Text, dice.HTML, dice.SVG} {
			size += len(show(t, program, format))
		}
		if size > most {
			t.Errorf("%s takes %d bytes", program, size)
		}
	}
}

func TestSettingsChooseWhatIsShown(t *testing.T) {
	for _, test := range []struct {
		program      string
		format       dice.Format
		want, absent string
	}{
		{":set view summary\n2d6", dice.Text, "mean 7", "total "},
		{":set view table\n2d6", dice.Text, "6/36", "█"},
		{":set view chart\n2d6", dice.Text, "█", "6/36"},
		{":set view table\n2d6", dice.HTML, "at most", "<img"},
		{":set view chart\n2d6", dice.HTML, "<img", "<table"},
		{":set curve at-most\n2d6", dice.Text, "at most", "at least"},
		{":set curve at-least\n2d6", dice.SVG, "chance of at least", "likeliest"},
		{":set fractions off\n2d6 >= 7; 2d6", dice.Text, "58.33%", "/"},
		{":set fractions full\n:set rows 200\n30d6", dice.Text, " 1/221073919720733357899776 ", "left out"},
		{"20d6", dice.HTML, "<summary>All 101 rows", "grouped"},
		{"100d6", dice.HTML, "<summary>In more detail", "All "},
		{"3d6", dice.Text, "mode 10 (2 tie)", "mode 11"},
		{"2d6", dice.Text, "mode 7", "tie"},
		{`d{"a", 1} vs d{"a", "a", 1}`, dice.Text, "1 (50%, tied)", "66.67%, tied"},
		{"roll 3d{1}min3", dice.Text, "(1 as 3, 1 as 3, 1 as 3) = 9", "["},
		{"roll 2d{2}min3max2", dice.Text, "(2, 2) = 4", " as "},
		{`roll 2d{"hit"}`, dice.Text, "= 2 hit", "error"},
		{`roll deal(["A", "K"], 2)`, dice.Text, "= A, K", "error"},
		{"def f(let r) = r * d{2}\nroll f(d{3})", dice.Text, "f(3): ", "[3]"},
		{`mean(n d6) as "{n} plain" vs mean(n d6!) as "{n}" for n in 1..3`, dice.Text, "1 to 3 plain  mean(n d6!)", "mean(n d6) "},
		{"mean(n d6) for n in 1..3", dice.SVG, ">mean</text>", "chance"},
		{"d20 + b >= ac for b in 0..12 for ac in 5..30", dice.SVG, ">55</text>", "columns are drawn"},
		{"a * 10.5 + b * 2 for a in [1] for b in 0..29", dice.SVG, `"#111111">11<`, `"#111111">10<`},
		{"a * b * 1000 for a in 1..3 for b in 1..30", dice.SVG, "the deepest 90000", ">1000</text>"},
		{`d2 >= t as "hit" for t in 1..2`, dice.CSV, "hit (t=2),true,1/2", "hit,"},
		{`d6 as "` + strings.Repeat("long ", 20) + `old" vs d8 as "` + strings.Repeat("long ", 20) + `new"`, dice.Text, "B is at least as likely as A", "… is"},
		{"d6!", dice.HTML, "more than", "<details"},
		{"d6! % 2", dice.Text, " 100%", ">99"},
		{"d4! - d4!", dice.Text, "range unbounded", ">99"},
		{":set digits 5\n2d6", dice.Text, "16.66667%", "16.67%"},
		{":set rows 10\nd100", dice.Text, "91–100", "1–2 "},
		{":set rows 5001\n1000d6", dice.Text, "7.06e-777%", "folded"},
	} {
		if got := show(t, test.program, test.format); !strings.Contains(got, test.want) || strings.Contains(got, test.absent) {
			t.Errorf("%q as %s: want %q without %q in\n%.2000s", test.program, test.format, test.want, test.absent, got)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for program, want := range map[string]string{
		"d6 vs 7 - d6":                 "They have the same chance of reaching every target.",
		"d6 vs d6!":                    "d6! is at least as likely as d6 to reach every target.",
		"d6! vs d6! + 1":               "to reach every listed target.",
		"d4 vs d8 vs d6":               "d8 is at least as likely as any of the others to reach every target.",
		"2d6 vs d13 vs 7":              "2d6 shares the highest mean, but d13 is likelier to reach 8 to 13.",
		"2 * d20 vs 2 * d20 + d{-1,1}": "2, 4, 6, 8 and some higher targets",
	} {
		if got := show(t, program, dice.HTML); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in %.1500s", program, want, got)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	for _, test := range []struct {
		program string
		format  dice.Format
	}{
		{"2d6", dice.Text}, {"1000d6", dice.Text}, {"10000d6", dice.Text}, {"1000d100", dice.Text},
		{"d1000 * d1000", dice.Text}, {"d1000000", dice.Text}, {"2d6", dice.HTML}, {"1000d6", dice.JSON},
	} {
		b.Run(test.program+"/"+string(test.format), func(b *testing.B) {
			o := results(b, test.program)[0]
			for b.Loop() {
				styled(b, o, dice.Style{Format: test.format})
			}
		})
	}
}
