package dice

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/languages"
)

func TestEveryExampleRuns(t *testing.T) {
	var examples []string
	for _, topic := range topics() {
		if len(topic.Examples) == 0 {
			t.Errorf("%s has no example", topic.Name())
		}
		examples = append(examples, topic.Examples...)
	}
	for _, example := range Examples() {
		examples = append(examples, example.Program)
	}
	var wholeTour string
	for _, example := range help.TourExamples {
		wholeTour += example[0] + "\n"
	}
	for _, example := range append(examples, wholeTour) {
		inFolder(t, map[string]string{"rules.dice": "sword = 2d6"})
		s := newSession(t, Options{AllowFiles: true})
		for _, entry := range languages.Entries(example) {
			if err := s.Run(t.Context(), "", entry, nil); err != nil && !errors.Is(err, ErrQuit) {
				t.Errorf("%s\n%v", example, err)
			}
		}
	}
}

func TestEveryWordHasHelp(t *testing.T) {
	s := newSession(t, Options{})
	for _, word := range slices.Concat(syntax.Keywords(), syntax.ModifierWords(), topicNames()) {
		if shown(t, s, ":help "+word) == "" {
			t.Errorf("the help on %s is empty", word)
		}
	}
}

func TestHelpShowsAnswersAndLeavesTheSessionAlone(t *testing.T) {
	s := newSession(t, Options{})
	wantIn(t, shown(t, s, ":help def"), "alea> def hits", "alea> hits(5, 15)\n", "11/20")
	for _, asked := range []string{"drop", "drop lowest", "dl1", "DROP"} {
		wantIn(t, shown(t, s, ":help "+asked), "15869/1296")
	}
	wantIn(t, shown(t, s, ":help 3d6"), "so many sides")
	wantIn(t, shown(t, s, ":help max"), "max5", "max(")
	wantIn(t, shown(t, s, ":help modifiers"), "keep drop")
	wantIn(t, shown(t, s, ":help digits\n:help roll\n:vars\n:rolls\n:set digits"), "nothing is defined", "nothing has been rolled", "digits is 2")
}

func TestMessagesFitTheScreen(t *testing.T) {
	for _, width := range []int{60, 80} {
		for _, command := range []string{":help", ":help topics", ":set"} {
			text := rendered(t, outputs(t, newSession(t, Options{}), command)[0], Style{Width: width})
			lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
			if command == ":help" && len(lines) > 22 || slices.ContainsFunc(lines, func(line string) bool { return uniseg.StringWidth(line) > width }) {
				t.Errorf("%s does not fit %d columns:\n%s", command, width, text)
			}
		}
	}
}

// atCursor takes the | out of text and returns its place.
func atCursor(text string) (string, int) {
	return strings.Replace(text, "|", "", 1), strings.Index(text, "|")
}

func TestComplete(t *testing.T) {
	inFolder(t, map[string]string{"rules/core.dice": "", "rules/.hidden": ""})
	s := newSession(t, Options{AllowFiles: true})
	outputs(t, s, "dégâts = 2d6\ndef mend(x) = x")
	for text, want := range map[string]string{
		"1 + dé|":                          "dégâts",
		"me|(d6)":                          "mean median mend",
		"d20 disadv|":                      "disadvantage",
		"4d6 drop l|":                      "lowest",
		"4d6dr|":                           "drop",
		"d6\nas|":                          "as ascending assert",
		"me|n(":                            "mean median",
		"def f(heroes, let heft) =\n  he|": "heft heroes",
		"map(d6, face -> fac|":             "face",
		"mend(x|":                          "x",
		"4d6|":                             "",
		`d6 as "me|`:                       "",
		"d6 # me|":                         "",
		`"#" == med|`:                      "median",
		":r|":                              "reset rolls",
		"d6\n %sa|":                        "save save!",
		":set ti|":                         "timeout",
		":set curve at|":                   "at-least at-most",
		":set wrong |":                     "",
		":help explode|":                   "explode",
		":load rules/|":                    "core.dice",
		":load missing/|":                  "",
	} {
		src, cursor := atCursor(text)
		start, words := s.Complete(src, cursor)
		if strings.Join(words, " ") != want || len(words) > 0 && !strings.HasPrefix(words[0], src[start:cursor]) {
			t.Errorf("%s: got %q from %d, want %s", text, words, start, want)
		}
	}
}

func TestHelpKnowsEverydayWords(t *testing.T) {
	s := newSession(t, Options{AllowFiles: true})
	for words, want := range map[string]string{
		"average": "mean(", "probability": "P(", "at least": ">=", "loops": "for n in", "Plot": ":set chart", "spreadsheet": "read(",
	} {
		wantIn(t, shown(t, s, ":help "+words), want)
	}
	for topics := range help.EverydayWords {
		for name := range strings.FieldsSeq(topics) {
			if len(topicsNamed(name)) == 0 {
				t.Errorf("there is no topic called %s", name)
			}
		}
	}
}

func TestHelpListsNoCommandThatIsTurnedOff(t *testing.T) {
	if got := shown(t, newSession(t, Options{}), ":help\n:help topics\n:help commands\n:help spreadsheet"); strings.Contains(got, ":load") || strings.Contains(got, ":save") {
		t.Errorf("got\n%s", got)
	}
}

func TestInspect(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "dégâts = 2d6\ndef abs(x) = 0")
	for text, want := range map[string]string{
		"1 + dé|gâts":            "dégâts = 2d6",
		"abs|(1)":                "def abs(x) = 0",
		"quantile(max(1, 2), |":  "quantile(",
		"quantile((d6 + 1|), 1)": "quantile(",
		"4d6k|h3":                "keep highest",
		"2d|6":                   "so many sides",
		"3d6!|":                  "Rolls again",
		":sa|ve a.txt":           ":save FILE",
		":set ro|ws 9":           ":set rows",
	} {
		wantIn(t, s.Inspect(atCursor(text)), want)
	}
	for _, text := range []string{"|", "unkn|own", "1|2", "1 + |"} {
		if got := s.Inspect(atCursor(text)); got != "" {
			t.Errorf("%s gave %s", text, got)
		}
	}
}

func TestInspectTellsModifiersFromFunctions(t *testing.T) {
	s := newSession(t, Options{})
	for text, want := range map[string]string{
		"4d6 drop low|est":     "dl1 ",
		"4d6 drop lowest|":     "dl1 ",
		"4d6 dr|op lowest":     "dl1 ",
		"4d6 keep high|est 3":  "kh3 ",
		"4d6kh(|":              "kh3 ",
		"low|est(4d6)":         "lowest(p",
		"max(|":                "max(a",
		"max(d6, |d8)":         "max(a",
		"1 + ma|x(d6, d8)":     "max(a",
		"2d6ma|x5":             "min3 ",
		"2d6 max(|5)":          "min3 ",
		"d20 advan|tage":       "advantage   adv",
		"advantage(|d20)":      "advantage(x)",
		"max(4d6 drop lowest|": "dl1 ",
	} {
		got := s.Inspect(atCursor(text))
		if !strings.HasPrefix(got, want) || strings.Contains(got, "\nlowest(p") || strings.Contains(got, "\nmax(a") {
			t.Errorf("%s gave\n%s\nwant only %s…", text, got, want)
		}
	}
}

func FuzzEditing(f *testing.F) {
	for _, src := range []string{"", ":", "%", ":set  ", "é(\xff", "4d6dr", ":help \"", "d\r%é !"} {
		for cursor := -1; cursor <= len(src)+1; cursor++ {
			f.Add(src, cursor)
		}
	}
	f.Fuzz(func(t *testing.T, src string, cursor int) {
		s := newSession(t, Options{})
		s.Inspect(src, cursor)
		if start, _ := s.Complete(src, cursor); start < 0 || start > min(max(cursor, 0), len(src)) {
			t.Errorf("the word starts at %d", start)
		}
	})
}
