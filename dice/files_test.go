package dice

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// inFolder makes a new working directory that holds these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestNoFileIsTouchedUnlessAllowed(t *testing.T) {
	inFolder(t, map[string]string{"secret.dice": "x = 1", "outer.dice": ":load secret.dice"})
	s := newSession(t, Options{})
	outputs(t, s, "y = 2d6\ny")
	for _, src := range []string{":load secret.dice", ":load missing.dice", ":save a.txt", "%save b.dice", ":save! secret.dice"} {
		wantIn(t, failure(t, s, src).Message, "turned off")
	}
	if err := s.RunFile(t.Context(), "outer.dice", nil); err == nil {
		t.Error("a file that the host ran could load another")
	}
	if _, words := s.Complete(":load s", 7); len(words) > 0 {
		t.Errorf("completion revealed %q", words)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 2 || contents(t, "secret.dice") != "x = 1" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLoad(t *testing.T) {
	inFolder(t, map[string]string{
		"my rules/main.dice": ":load lib.dice\n:load lib.dice\n:load top.dice\nx * y",
		"my rules/lib.dice":  "x = 111",
		"lib.dice":           "x = 0",
		"top.dice":           "y = 7",
		"a.dice":             ":load b.dice",
		"b.dice":             "\n:load ./a.dice",
		"wrong.dice":         "\n\n  1 + nothing",
		"quits.dice":         ":quit",
		"huge.dice":          strings.Repeat("#", MaxSource+1),
	})
	s := newSession(t, Options{AllowFiles: true})
	all := outputs(t, s, `:load "my rules/main.dice"`)
	if len(all) != 2 {
		t.Fatalf("got %d outputs, want the result and one confirmation", len(all))
	}
	wantIn(t, rendered(t, all[0], Style{}), "777")
	for src, want := range map[string]string{
		":load a.dice":     "a.dice loads itself\n  at b.dice:2:1",
		":load wrong.dice": "at wrong.dice:3:7",
		":load lib":        "did you mean lib.dice?",
		":load my rules":   "it is a folder",
		":load huge.dice":  "4 MiB",
	} {
		wantIn(t, failure(t, s, src).Error(), want)
	}
	if errors.Is(failure(t, s, ":load quits.dice"), ErrQuit) {
		t.Error("a loaded file could close the prompt")
	}
}

func TestSaveByExtension(t *testing.T) {
	inFolder(t, nil)
	s := newSession(t, Options{AllowFiles: true})
	outputs(t, s, "d20\n2d6\nx = 1\n:vars")
	for name, want := range map[string]string{
		"a.txt": "6/36", "a.CSV": "at_most,value\n2d6,2,1/36,", "a.json": `"kind":"distribution"`,
		"a.md": "|", "a.html": "</html>", "a.svg": "</svg>",
	} {
		wantIn(t, shown(t, s, ":save "+name), "saved the last result, 2d6, in "+name)
		wantIn(t, contents(t, name), want, "2d6")
	}
}

func TestSaveReplacesOnlyWhenTold(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": "old", "a.svg": "old"})
	s := newSession(t, Options{AllowFiles: true})
	wantIn(t, failure(t, s, "111 * 7\n:save a.txt").Hint, ":save! a.txt")
	wantIn(t, failure(t, s, ":save! a.svg").Message, "no chart")
	wantIn(t, failure(t, s, ":save missing/a.txt").Message, "cannot write missing/a.txt")
	if contents(t, "a.txt")+contents(t, "a.svg") != "oldold" {
		t.Error("a refused save changed a file")
	}
	outputs(t, s, ":save! a.txt")
	wantIn(t, contents(t, "a.txt"), "777")
}

func TestSavedDefinitionsLoadBack(t *testing.T) {
	for program, questions := range map[string]string{
		"x = d6\nx = x + d6\nx = x * 2":                                          "x",
		"a = d4\nb = a + 1\na = d8":                                              "a; b",
		"def f(n) = n + k\nk = 1\nb = f(d4)\nk = 10\ndef f(n) = n * k":           "b; f(d4)",
		"def even(n) = n == 0 or odd(n - 1)\ndef odd(n) = n > 0 and even(n - 1)": "even(d6)",
		"def twice() = _ + _\n2d4\nboth = twice()\nd6":                           "both",
		"3d6\nbest = max(_, 10)\nd4":                                             "best",
		"dégâts = 2d6 # two dice\n  + 3\ng = x -> x + dégâts\ndégâts = 0":        "g(1); dégâts",
	} {
		inFolder(t, nil)
		first, second := newSession(t, Options{AllowFiles: true}), newSession(t, Options{AllowFiles: true})
		outputs(t, first, program+"\n:save rules.dice")
		outputs(t, second, ":load rules.dice")
		if want, got := shown(t, first, questions), shown(t, second, questions); got != want {
			t.Errorf("%s\nwas saved as\n%s\nand gives\n%s\ninstead of\n%s", program, contents(t, "rules.dice"), got, want)
		}
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges, and permissions differ")
	}
	inFolder(t, map[string]string{"target": "old"})
	if err := errors.Join(os.Chmod("target", 0o640), os.Symlink("target", "link"), WriteFile("link", []byte("new"))); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat("target")
	if entries, _ := os.ReadDir("."); err != nil || info.Mode().Perm() != 0o640 || contents(t, "target") != "new" || len(entries) != 2 {
		t.Errorf("the target is %v, %v, in a folder of %v", info, err, entries)
	}
}

func TestSaveTakesTheShapeOfCSVFromTheSettingInForce(t *testing.T) {
	t.Chdir(t.TempDir())
	s, err := New(Options{AllowFiles: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Run(t.Context(), "", "n / 2 as \"half\" for n in 1..2\n:set csv wide\n:save a.csv", nil); err != nil {
		t.Fatal(err)
	}
	if got := contents(t, "a.csv"); got != "\ufeffn,half\n1,0.5\n2,1\n" {
		t.Errorf("got %q", got)
	}
}
