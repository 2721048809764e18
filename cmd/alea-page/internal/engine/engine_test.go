package engine

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice"
)

// answer is all the replies to one request, joined.
type answer Reply

func ask(t *testing.T, e *Engine, request Request) (a answer) {
	t.Helper()
	e.Serve(request, func(reply Reply) {
		if a.Done {
			t.Error("a reply came after the last")
		}
		if reply.Inputs == nil {
			reply.Inputs = a.Inputs
		}
		a = answer{
			Done: reply.Done, Problem: reply.Problem, HTML: a.HTML + reply.HTML, Text: a.Text + reply.Text, Curve: a.Curve + reply.Curve,
			Inputs: append(a.Inputs[:0], reply.Inputs...), Rolling: a.Rolling + reply.Rolling,
			Words: append(a.Words, reply.Words...), Rolls: append(a.Rolls, reply.Rolls...), File: append(a.File, reply.File...),
		}
	})
	if !a.Done {
		t.Error("no reply was the last")
	}
	return a
}

func mustAsk(t *testing.T, e *Engine, request Request) answer {
	t.Helper()
	a := ask(t, e, request)
	if a.Problem != nil {
		t.Fatalf("%+v: %+v", request, a.Problem)
	}
	return a
}

func expectIn(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%.600s", want, text)
		}
	}
}

func TestRunShowsResultsAndMessages(t *testing.T) {
	a := mustAsk(t, &Engine{}, Request{Op: "run", Text: "x = 4d6 drop lowest\nx\n:vars"})
	expectIn(t, a.HTML, "172/1296", "<img")
	if a.Text != "x = 4d6 drop lowest\n" {
		t.Errorf("the messages are %q", a.Text)
	}
}

func TestWideTablesComeInPartsToo(t *testing.T) {
	a := mustAsk(t, &Engine{}, Request{Op: "run", Text: "3d6 vs 4d6 drop lowest"})
	expectIn(t, a.HTML, `<div class="from`, `<div class="parts">`)
	if !strings.HasPrefix(a.HTML, "<div") || !strings.HasSuffix(a.HTML, "</div>\n") {
		t.Errorf("this is more than a fragment:\n%s", a.HTML)
	}
}

func TestEachRunStartsAfresh(t *testing.T) {
	var e Engine
	mustAsk(t, &e, Request{Op: "run", Text: "sword = d8"})
	if ask(t, &e, Request{Op: "run", Text: "sword"}).Problem == nil {
		t.Error("a name outlived the line that defined it")
	}
}

func TestProblemHasItsPlaceAndCalls(t *testing.T) {
	a := ask(t, &Engine{}, Request{Op: "run", Text: "d4\ndef f(n) = n + swrd\nf(1)"})
	expectIn(t, a.HTML, "1/4")
	if a.Problem == nil || a.Problem.Place == nil || *a.Problem.Place != (Place{2, 16, 4}) {
		t.Fatalf("the problem is %+v", a.Problem)
	}
	expectIn(t, a.Problem.Trace, "program:3:1", "f(1)")
}

func TestProgramsCannotRaiseTheLimits(t *testing.T) {
	a := mustAsk(t, &Engine{}, Request{Op: "run", Text: ":set timeout off\n:set memory 8GiB\n:set timeout\n:set memory"})
	expectIn(t, a.Text, "timeout is 60s", "memory is 256MiB")
	for _, program := range []string{":load engine.go", "d6\n:save odds.txt", `read("engine.go")`} {
		if ask(t, &Engine{}, Request{Op: "run", Text: program}).Problem == nil {
			t.Errorf("%q reached the disk", program)
		}
	}
}

func TestSlowRunIsLate(t *testing.T) {
	a := ask(t, &Engine{}, Request{Op: "run", Text: "longest_run(1000d1000)", Seconds: 0.02})
	if a.Problem == nil || !a.Problem.Late {
		t.Errorf("the problem is %+v", a.Problem)
	}
}

func TestTooMuchIsLeftToTheDownloads(t *testing.T) {
	var e Engine
	a := mustAsk(t, &e, Request{Op: "run", Text: "d4\n:set rows 100000\nd20000\nd6"})
	if a.Text != tooMuch || strings.Contains(a.HTML, "d20000") {
		t.Errorf("sent %d bytes and %q", len(a.HTML), a.Text)
	}
	expectIn(t, string(mustAsk(t, &e, Request{Op: "export", Format: "csv"}).File), "d20000,20000,", "d6,6,")
}

func TestRedrawChangesTheCurveAndKeepsTheRolls(t *testing.T) {
	var e Engine
	mustAsk(t, &e, Request{Op: "run", Text: "2d6 vs d12"})
	redrawn := mustAsk(t, &e, Request{Op: "redraw", Curve: "at-most"})
	fresh := mustAsk(t, &e, Request{Op: "run", Text: ":set curve at-most\n2d6 vs d12"})
	if redrawn.HTML != fresh.HTML || redrawn.Curve != "at-most" || fresh.Curve != "at-most" {
		t.Errorf("redrawing gave the curve %q and the program %q, or other pictures", redrawn.Curve, fresh.Curve)
	}
	rolled := mustAsk(t, &e, Request{Op: "run", Text: "roll 20d100"})
	if again := mustAsk(t, &e, Request{Op: "redraw", Curve: "at-least"}); again.HTML != rolled.HTML {
		t.Error("redrawing rolled again")
	}
}

func TestExport(t *testing.T) {
	var e Engine
	mustAsk(t, &e, Request{Op: "run", Text: "2d6"})
	for format, want := range map[string]string{"text": "6/36", "csv": "2d6,7,1/6,", "svg": "<svg", "png": "\x89PNG", "xlsx": "xl/workbook.xml"} {
		expectIn(t, string(mustAsk(t, &e, Request{Op: "export", Format: format}).File), want)
	}
	mustAsk(t, &e, Request{Op: "run", Text: "1 + 1"})
	if ask(t, &e, Request{Op: "export", Format: "svg"}).Problem == nil {
		t.Error("a number was exported as a chart")
	}
}

func TestEditingAids(t *testing.T) {
	var e Engine
	mustAsk(t, &e, Request{Op: "run", Text: "quarrel = d6"})
	a := mustAsk(t, &e, Request{Op: "complete", Text: `"é" + qua`, After: " + 1"})
	if a.Text != "qua" || !slices.Equal(a.Words, []string{"quantile", "quarrel"}) {
		t.Errorf("%q completes to %q", a.Text, a.Words)
	}
	expectIn(t, mustAsk(t, &e, Request{Op: "inspect", Text: "quan", After: "tile(d6, 0.5)"}).Text, "quantile(")
	expectIn(t, mustAsk(t, &e, Request{Op: "help", Text: "drop\nlowest"}).Text, "dl1")
}

func TestWhatIsRolled(t *testing.T) {
	for program, want := range map[string]string{
		"roll 3d6\n":                                "3d6",
		"d4\n2d6 vs d12\n# the end":                 "2d6 vs d12",
		"x = d6; x + x; 1 + 1":                      "x + x",
		"d20\nassert true\n:vars\n ":                "d20",
		"input n = 2\nmean(n d6) vs P(d4 > n)":      "n d6 vs d4 > n",
		"output d20":                                `d20 as "d20"`,
		"output [highest 3 of 4d6] + 1 named \"a\"": `4d6kh3 + 1 as "a"`,
	} {
		if got := mustAsk(t, &Engine{}, Request{Op: "chances", Text: program}).Rolling; got != want {
			t.Errorf("%q rolls %q, want %q", program, got, want)
		}
	}
}

func TestEveryRecipeHasInputsAndRollsDice(t *testing.T) {
	for _, recipe := range dice.Examples() {
		if recipe.Name == "" {
			continue
		}
		var e Engine
		if len(mustAsk(t, &e, Request{Op: "run", Text: recipe.Program}).Inputs) == 0 {
			t.Errorf("%s has no inputs", recipe.Name)
		}
		if rolls := mustAsk(t, &e, Request{Op: "roll", Text: recipe.Program}).Rolls; len(rolls) != 1 || len(rolls[0].Terms) == 0 {
			t.Errorf("%s rolls %+v", recipe.Name, rolls)
		}
	}
}

func TestAdjustKeepsWhatAValueCannotAffect(t *testing.T) {
	var e Engine
	request := Request{Op: "run", Text: "input n = 1 in 1..3\nroll 20d100\nn d4"}
	rolled, _, _ := strings.Cut(mustAsk(t, &e, request).HTML, "n d4")
	mustAsk(t, &e, Request{Op: "redraw", Curve: "at-most"})
	request.Op, request.Values = "adjust", map[string]string{"n": "2"}
	a := mustAsk(t, &e, request)
	if !strings.HasPrefix(a.HTML, rolled) || a.Inputs[0].Value != "2" || a.Curve != "at-mostat-most" {
		t.Errorf("it rolled again, or has the inputs %v and the curves %s", a.Inputs, a.Curve)
	}
	expectIn(t, a.HTML, "4/16", "For n = 2.")
	request.Values["n"] = "read('x')"
	if a := ask(t, &e, request); a.Problem == nil || len(a.Inputs) != 1 {
		t.Errorf("a value that is code gave %+v and the inputs %v", a.Problem, a.Inputs)
	}
}

func TestATableIsIntroduced(t *testing.T) {
	for content, want := range map[string]string{
		"name,cost,damage\naxe,3,d12\nnet,1,": `mean(r.damage) for r in rows[0..19] if r.damage != ""`,
		"name,cost\naxe,3":                    "mean(r.cost) for r in rows[0..19]",
		"4 Spark\n20 Forest":                  `among seven cards"`,
		"1 5 3":                               "\nd(rows)",
		"name\naxe":                           "\nrows",
	} {
		var e Engine
		e.SetFiles(map[string][]byte{"my.txt": []byte(content)})
		program := mustAsk(t, &e, Request{Op: "introduce", Text: "my.txt"}).Text
		if mustAsk(t, &e, Request{Op: "run", Text: program}); !strings.HasSuffix(program, want) {
			t.Errorf("%q is introduced by\n%s", content, program)
		}
	}
}

func TestRollShowsEachDie(t *testing.T) {
	var e Engine
	request := Request{Op: "roll", Text: "bonus = 2\n4d6 drop lowest + bonus"}
	roll := mustAsk(t, &e, request).Rolls[0]
	sum, kept := 2, 0
	for _, raw := range roll.Terms[0].Dice {
		var die struct {
			Face int
			Kept bool
		}
		if err := json.Unmarshal(raw, &die); err != nil {
			t.Fatal(err)
		}
		if die.Kept {
			sum += die.Face
			kept++
		}
	}
	var total int
	if err := json.Unmarshal(roll.Value, &total); err != nil || total != sum || kept != 3 || len(roll.Terms[0].Dice) != 4 {
		t.Errorf("the roll is %s", roll.Terms)
	}
	expectIn(t, roll.Chance, "chance of "+string(roll.Value)+" or more: ")
	request.Op = "chances"
	expectIn(t, mustAsk(t, &e, request).HTML, "172/1296")
}

func TestHugeRollIsCut(t *testing.T) {
	roll := mustAsk(t, &Engine{}, Request{Op: "roll", Text: "600d6 + 7d8"}).Rolls[0]
	if len(roll.Terms) != 1 || len(roll.Terms[0].Dice) != mostDice || roll.Unseen != 107 {
		t.Errorf("%d terms, and %d dice unseen", len(roll.Terms), roll.Unseen)
	}
}

func TestSeedDoesNotLoadTheRoller(t *testing.T) {
	request := Request{Op: "roll", Text: ":set seed 1\nd1000000000000"}
	first, second := mustAsk(t, &Engine{}, request), mustAsk(t, &Engine{}, request)
	if slices.Equal(first.Rolls[0].Value, second.Rolls[0].Value) {
		t.Errorf("both rolls were %s", first.Rolls[0].Value)
	}
}

func TestRollInAnyDicesLanguage(t *testing.T) {
	for _, first := range []string{"", "%%anydice\n", ":set language anydice\n"} {
		program := first + "\\ a remark\nd8 \\\nN: 3\noutput 1 +\n  Nd6\n  named \"best\"\n"
		roll := mustAsk(t, &Engine{}, Request{Op: "roll", Text: program}).Rolls[0]
		if len(roll.Terms) != 1 || len(roll.Terms[0].Dice) != 3 {
			t.Errorf("after %q it rolled %s", first, roll.Terms)
		}
	}
}

func TestFilesAreRead(t *testing.T) {
	var e Engine
	for _, damage := range []string{"11", "22"} {
		e.SetFiles(map[string][]byte{"My arms.csv": []byte("name,damage\naxe," + damage)})
		program := `read("My arms.csv")[0].damage`
		expectIn(t, mustAsk(t, &e, Request{Op: "run", Text: program}).HTML, ">"+damage+"<")
		expectIn(t, string(mustAsk(t, &e, Request{Op: "roll", Text: program + " * d1"}).Rolls[0].Value), damage)
	}
}

func TestNothingToRoll(t *testing.T) {
	a := ask(t, &Engine{}, Request{Op: "roll", Text: "sword = d8"})
	if a.Problem == nil || !strings.Contains(a.Problem.Message, "nothing to roll") {
		t.Errorf("the problem is %+v", a.Problem)
	}
}

func TestEachOutputOfAnyDiceIsRolled(t *testing.T) {
	program := `loop N over {2..3} { output Nd6 named "[N] dice" } output 1@3d6`
	var got []string
	for _, roll := range mustAsk(t, &Engine{}, Request{Op: "roll", Text: program}).Rolls {
		got = append(got, roll.Label)
	}
	if want := []string{"2 dice", "3 dice", "1@3d6"}; !slices.Equal(got, want) {
		t.Errorf("rolled %q, want %q", got, want)
	}
}

func TestWideGridsAreSplitSparingly(t *testing.T) {
	for program, want := range map[string]int{
		"d20 + b >= ac for b in 0..8 for ac in 10..22": 1 + 2 + 4, // whole, in halves, and for a phone
		"let p = 3d6 in [highest(p), lowest(p)]":       1 + 2,
	} {
		html := mustAsk(t, &Engine{}, Request{Op: "run", Text: program}).HTML
		if got := strings.Count(html[strings.LastIndex(html, `<div style="overflow`):], "<table"); got != want {
			t.Errorf("%s has %d tables, want %d", program, got, want)
		}
	}
}
