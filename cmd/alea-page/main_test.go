package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestWrongCalls(t *testing.T) {
	for call, want := range map[string]string{"page.html": "write -o page.html", "none.dice": "there is no script", "--minify": "the only flag is -o FILE", "-o": "-o FILE"} {
		if err := run([]string{call}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", call, err, want)
		}
	}
}

func TestOutsideTheRepository(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := run(nil, io.Discard); err == nil || !strings.Contains(err.Error(), "in a clone of the repository") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAssembleFillsEveryPart(t *testing.T) {
	page, err := assemble(compiled{module: []byte("module"), loader: "// loader\r\n"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"default-src 'none'; script-src 'sha256-", "// loader\n", "const mainModule", `"Program":"4d6 cs6`} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if _, err := assemble(compiled{loader: "'</SCRIPT>'"}, nil); err == nil {
		t.Error("a script that ends its own element was accepted")
	}
}

func TestACalculatorHoldsOnlyTheTablesThatItNames(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("sub", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"a.csv": "x\n1", "b.csv": "x\n2", "private.csv": "x\n3", "loads.dice": "d6\n:load own.dice",
		"sub/a.csv": "x\n4", "sub/twins.dice": "read('a.csv') vs read('../a.csv')",
		"own.dice": "# not \"private.csv\"\ninput file = 'a.csv' in ['a.csv', 'b.csv']\nread(file)",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if c, err := readCalculator("own.dice"); err != nil || len(c.Tables) != 2 || string(c.Tables["b.csv"]) != "x\n2" {
		t.Errorf("got %v and %v", c, err)
	}
	if _, err := readCalculator("sub/twins.dice"); err == nil || !strings.Contains(err.Error(), "two tables called a.csv") {
		t.Errorf("got %v", err)
	}
	if _, err := readCalculator("loads.dice"); err == nil || !strings.Contains(err.Error(), "line 2 of loads.dice") {
		t.Errorf("got %v", err)
	}
}

func TestSevenBits(t *testing.T) {
	for data, want := range map[string]string{
		"":                             "",
		"\xff":                         "\x7f@",
		"\x00\x35\xe0":                 "\u0100\u010d\u013c\u0100",
		"\xff\xff\xff\xff\xff\xff\xff": strings.Repeat("\x7f", 8),
	} {
		if got := sevenBits([]byte(data)); got != want {
			t.Errorf("%x is spelled %q, want %q", data, got, want)
		}
	}
}

func TestBundle(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"a":    "import { x } from './b.js';\r\nimport { y } from './c.js';\r\n",
		"b":    "import { y } from './c.js';\nexport const x = y;\n",
		"c":    "export function y() {}\n",
		"loop": "import { z } from './loop.js';\n",
		"odd":  "export default 1;\n",
	} {
		files[name+".js"] = &fstest.MapFile{Data: []byte(text)}
	}
	want := "'use strict';\n" +
		"const cModule = (() => {\nfunction y() {}\nreturn { y };\n})();\n" +
		"const bModule = (() => {\nconst { y } = cModule;\nconst x = y;\nreturn { x };\n})();\n" +
		"const aModule = (() => {\nconst { x } = bModule;\nconst { y } = cModule;\nreturn {  };\n})();\n"
	if got, err := bundle(files, "a"); got != want || err != nil {
		t.Errorf("got %v and\n%s", err, got)
	}
	for _, wrong := range []string{"loop", "odd", "missing"} {
		if _, err := bundle(files, wrong); err == nil {
			t.Errorf("%s.js was bundled", wrong)
		}
	}
}

// TestInBrowsers builds the page, and runs testdata/*.test.cjs on it.
func TestInBrowsers(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err == nil {
		err = exec.Command("node", "-e", "require.resolve('playwright-core'); require.resolve('axe-core')").Run()
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("needs Chromium and Node's packages; see docs/page.md")
	} else if err != nil {
		t.Fatalf("CI is set, but Chromium or Node's packages are missing (%v); .ci/run installs them", err)
	}

	page := filepath.Join(t.TempDir(), "alea.html")
	if err := run([]string{"-o", page}, io.Discard); err != nil {
		t.Fatal(err)
	}
	calculator, command := filepath.Join(t.TempDir(), "sword.html"), filepath.Join(t.TempDir(), "alea")
	if err := errors.Join(run([]string{"-o", calculator, "../../docs/sword.dice"}, io.Discard), exec.Command("go", "build", "-o", command, "../alea").Run()); err != nil {
		t.Fatal(err)
	}
	scripts, _ := filepath.Glob("testdata/*.test.cjs")
	if len(scripts) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".test.cjs"), func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), "node", "--test-reporter=spec", script)
			cmd.Env = append(os.Environ(), "CHROMIUM="+chromium, "ALEA_PAGE="+page, "ALEA_CALCULATOR="+calculator, "ALEA="+command)
			output, err := cmd.CombinedOutput()
			t.Logf("%s", output)
			if err != nil {
				t.Error(err)
			}
		})
	}
}
