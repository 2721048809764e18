package render

import (
	"context"
	"encoding/json"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

type format func(*budget.Budget, *report.Report, Options) string

func formats() map[string]format {
	whole := func(start func(Cover) Document, shape CSVShape) format {
		return func(b *budget.Budget, r *report.Report, o Options) string {
			o.CSV = shape
			d := start(Cover{})
			return d.Add(b, r, o) + d.End()
		}
	}
	return map[string]format{
		"text": Text, "markdown": Markdown, "html": HTML, "svg": SVG, "json": JSON,
		"csv": whole(NewCSV, Long), "wide csv": whole(NewCSV, Wide),
	}
}

// reportsSaying returns a report of each kind, with text in every place that a user can fill.
func reportsSaying(text string) []*report.Report {
	b, word := budget.Unlimited(), value.Text(text)
	faces := dist.NewBuilder(b)
	faces.Add(word, big.NewInt(2))
	faces.Add(value.List([]value.Value{word}), big.NewInt(1))
	named := func(r report.Result, loops ...value.Value) report.Result {
		r.Label, r.Item, r.Words = text, text, text
		for _, v := range loops {
			r.For = append(r.For, report.Setting{Name: text, Value: v})
		}
		return r
	}
	one, two := value.Int(1), value.Int(2)
	words := named(report.Result{Odds: &report.Odds{Table: faces.Dist()}})
	die := named(report.Result{Odds: &report.Odds{Table: dist.Uniform(b, 1, 3), Stats: report.Stats{Mean: &two}}})
	fixed := func(loops ...value.Value) report.Result { return named(report.Result{Value: &one}, loops...) }
	dice := []report.Die{{Face: word}, {Face: word, Kept: true}, {Face: word, Kept: true, Success: true}}
	said := func(v value.Value, loops ...value.Value) report.Result {
		return named(report.Result{Value: &v}, loops...)
	}
	record := func(items ...value.Value) value.Value {
		return value.Record(value.NewFields([]string{text, text + "2", text + "3"}[:len(items)]), items)
	}
	hand := func(cards ...value.Value) value.Value { return value.PoolOf(cards, value.Int(0)) }
	rolling := func(outcomes ...value.Value) report.Result {
		weights := dist.NewBuilder(b)
		for _, v := range outcomes {
			weights.Add(v, big.NewInt(1))
		}
		return named(report.Result{Odds: report.OddsOf(b, weights.Dist())})
	}
	rank := value.NewScale([]value.Value{word, value.Text("a"), value.Text("b")}).Ranks()[0]

	reports := []*report.Report{
		{Kind: report.Single, Items: 1, Results: []report.Result{words}},
		{Kind: report.Single, Items: 1, Results: []report.Result{die}},
		{Kind: report.Single, Items: 1, Results: []report.Result{named(report.Result{Value: &word})}},
		{Kind: report.Defined, Results: []report.Result{named(report.Result{Value: &word})}},
		{Kind: report.Comparison, Items: 2, Results: []report.Result{words, die}},
		{Kind: report.Comparison, Items: 2, Results: []report.Result{die, fixed()}, Pairs: []report.Pair{{B: 1, Greater: one}}},
		{Kind: report.Comparison, Items: 2, Results: []report.Result{fixed(), fixed()}},
		{Kind: report.Sweep, Items: 1, Results: []report.Result{fixed(word), fixed(one)}},
		{Kind: report.Sweep, Items: 1, Results: []report.Result{fixed(word, word), fixed(one, one)}},
		{Kind: report.Sweep, Items: 2, Results: []report.Result{fixed(one), fixed(one), fixed(two), fixed(two)}},
		{Kind: report.Sweep, Items: 1, Results: []report.Result{fixed(word, word, one), fixed(word, word, two), fixed(one, word, one)}},
		{Kind: report.Comparison, Items: 1, Results: []report.Result{said(word, one), said(word, two)}},
		{Kind: report.Comparison, Items: 2, Results: []report.Result{said(record(word)), said(record(one))}},
		{Kind: report.Comparison, Items: 2, Results: []report.Result{rolling(rank), rolling(rank)}},
		{Kind: report.Comparison, Items: 1, Results: slices.Repeat([]report.Result{named(die, word)}, 20)},
		{Kind: report.Single, Items: 1, Results: []report.Result{said(value.List([]value.Value{record(word, value.Source(text))}))}},
		{Kind: report.Single, Items: 1, Results: []report.Result{said(value.List([]value.Value{word, value.Div(one, two)}))}},
		{Kind: report.Single, Items: 1, Results: []report.Result{rolling(record(word, one), record(value.Text(""), two))}},
		{Kind: report.Single, Items: 1, Results: []report.Result{rolling(record(one, one, one), record(two, two, two))}},
		{Kind: report.Single, Items: 1, Results: []report.Result{rolling(hand(word, word), hand(word))}},
		{Kind: report.Heading},
		{Kind: report.Held, Text: text},
		{Kind: report.Program, Text: text},
		{Kind: report.Rolled, Rolls: []report.Roll{{Source: text, Value: record(one), Reasons: []string{text}, Terms: []report.Term{
			{Dice: dice, Repeats: text, Score: &word},
		}}}},
		{Kind: report.Rolled, Rolls: []report.Roll{{Label: text + "!", Source: text, Value: word, Terms: []report.Term{
			{Source: text, End: len(text), Dice: dice}, {Source: text, Via: text, Dice: dice},
		}}}},
	}
	for _, r := range reports {
		titled := *r
		titled.Notes, titled.Title = []string{text}, text
		titled.Axes = slices.Repeat([]report.Axis{{Name: text, Title: text}}, 3)
		reports = append(reports, &titled)
	}
	return reports
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "=<script>\x1b[2J\u009b\u202e\xff\r\n# \"&| *b* [l](u) $m$"
	live := map[string][]string{
		"html": {"<script", `"&|`}, "svg": {"<script", `"&|`},
		"markdown": {"=<script", "&| ", " *b", " [l]", " $m"},
		"csv":      {"\n=", ",=", "\n\"=", ",\"="},
	}
	live["wide csv"] = live["csv"]
	for name, render := range formats() {
		for i, r := range reportsSaying(text) {
			got := ""
			for style := range Heat + 1 {
				got += render(budget.Unlimited(), r, Options{Chart: style})
			}
			if name == "markdown" && r.Kind == report.Program { // its name is HTML, and its text indented as code
				got = regexp.MustCompile(`(?m)^    .*|<summary>[^<]*`).ReplaceAllString(got, "")
			}
			obeyed := func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }
			if strings.ContainsFunc(got, obeyed) || !utf8.ValidString(got) || strings.Contains(got, "\n# ") && name != "text" && name != "html" {
				t.Errorf("%s of report %d lets a control through: %q", name, i, got)
			}
			for _, markup := range live[name] {
				if strings.Contains("\n"+got, markup) {
					t.Errorf("%s of report %d holds %q: %s", name, i, markup, got)
				}
			}
		}
	}
	if page := NewHTML(Cover{Title: text}).End(); strings.Contains(page, "<script") {
		t.Errorf("the title is live in %s", page)
	}
}

func TestJSONKeepsTextWhole(t *testing.T) {
	const text = "\"\\\x1b\u009b\u202e\n dégâts 🎲"
	var line struct{ Label, Value string }
	if err := json.Unmarshal([]byte(JSON(budget.Unlimited(), reportsSaying(text)[2], Options{})), &line); err != nil || line.Label != text || line.Value != text {
		t.Errorf("got %+v, %v", line, err)
	}
}

func TestMarkdownLinesStartNothing(t *testing.T) {
	for text, want := range map[string]string{
		"- 1": `\- 1`, "    +1": `\+1`, "1. x": `1\. x`, "1.5": "1.5", "see www.a.b": `see www\.a.b`, "a://b": `a\://b`,
		"a@b.com": "a`@`b.com", "@@me": "`@@`me", "`@`": "\\``@`\\`",
	} {
		if got := escapeOpening(escapeMarkdown(text)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHTMLKeepsToWhatAnUntrustedNotebookAllows(t *testing.T) {
	for _, r := range reportsSaying("text") {
		got := strings.Replace(HTML(budget.Unlimited(), r, Options{}), "<style>"+NotebookStyle+"</style>", "", 1)
		for _, stripped := range []string{"<svg", "<style", "<script", "var(", "currentColor", "http"} {
			if strings.Contains(got, stripped) {
				t.Errorf("%s in %.300s", stripped, got)
			}
		}
	}
}

func largeReport(outcomes int64) *report.Report {
	odds := &report.Odds{Table: dist.Uniform(budget.Unlimited(), 1, outcomes)}
	return &report.Report{Kind: report.Single, Items: 1, Results: []report.Result{{Odds: odds}}}
}

func TestEveryFormatCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := largeReport(100_000)
	for name, render := range formats() {
		if f := fault.Catch(func() { render(budget.New(ctx, budget.Limits{}), r, Options{}) }); f == nil || f.Kind != fault.Interrupted {
			t.Errorf("%s ended with %v", name, f)
		}
	}
}

func TestOutputTooLargeForMemoryIsRefused(t *testing.T) {
	r := largeReport(200_000)
	for _, name := range []string{"json", "csv", "text"} {
		b := budget.New(t.Context(), budget.Limits{Memory: 8 << 20, Baseline: budget.Heap()})
		if f := fault.Catch(func() { formats()[name](b, r, Options{Rows: 1 << 30}) }); f == nil || f.Kind != fault.Limit {
			t.Errorf("%s ended with %v", name, f)
		}
	}
}
