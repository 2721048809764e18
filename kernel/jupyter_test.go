package kernel

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// requireTool skips the test if a probe for something fails, except under CI, which installs everything.
func requireTool(t *testing.T, what string, probe ...string) {
	t.Helper()
	if exec.Command(probe[0], probe[1:]...).Run() == nil {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("CI is set, but %s is missing; .ci/run installs it", what)
	}
	t.Skipf("needs %s; see docs/notebooks.md", what)
}

// jupyter is a real Jupyter that has a fresh alea and none of the user's files or settings.
type jupyter struct {
	t   *testing.T
	env []string
}

func newJupyter(t *testing.T, modules ...string) jupyter {
	t.Helper()
	for _, module := range modules {
		requireTool(t, "a python3 on PATH that has "+module, "python3", "-c", "import "+module)
	}
	j := jupyter{t, append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1", "JUPYTER_PREFER_ENV_PATH=0", "JUPYTER_PATH=", "ENDLESS_CELL="+endlessCell)}
	for _, variable := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"} {
		j.env = append(j.env, variable+"="+t.TempDir())
	}
	j.run(builtProgram(t), "kernel", "install")
	return j
}

func (j jupyter) run(program string, args ...string) string {
	j.t.Helper()
	ctx, cancel := context.WithTimeout(j.t.Context(), 3*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.WaitDelay = j.env, 10*time.Second
	return mustRun(j.t, cmd)
}

func TestWithJupyterClient(t *testing.T) {
	t.Log(newJupyter(t, "jupyter_client").run("python3", "testdata/client.py"))
}

func TestWithJupyterKernelTest(t *testing.T) {
	t.Log(newJupyter(t, "jupyter_kernel_test").run("python3", "testdata/conformance.py"))
}

func TestNotebooksRunThroughNbconvert(t *testing.T) {
	j := newJupyter(t, "nbconvert")
	// A copy, since a notebook may load or save files beside it.
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("../notebooks")))
	notebooks, _ := filepath.Glob(filepath.Join(dir, "*.ipynb"))
	if len(notebooks) == 0 {
		t.Fatal("there are no notebooks")
	}
	nbconvert := func(args ...string) {
		j.run("python3", append(append([]string{"-m", "nbconvert"}, args...), notebooks...)...)
	}
	nbconvert("--clear-output")
	nbconvert("--execute", "--inplace", "--ExecutePreprocessor.startup_timeout=120")
	nbconvert("--to", "html")
	for _, notebook := range notebooks {
		t.Run(filepath.Base(notebook), func(t *testing.T) {
			results := htmlResults(t, notebook)
			expectContains(t, results, "<table", "data:image/svg+xml;base64,")
			page, err := os.ReadFile(strings.TrimSuffix(notebook, ".ipynb") + ".html")
			check(t, err)
			// The page has tables and images of its own, so look for more than a mention.
			for _, mark := range []string{"<table", `src="data:image/svg+xml;base64,`} {
				if got, want := strings.Count(string(page), mark), strings.Count(results, mark); got < want {
					t.Errorf("the page has %d of the %d %s", got, want, mark)
				}
			}
		})
	}
}

func TestPapermillSetsParameters(t *testing.T) {
	j := newJupyter(t, "papermill")
	ran := filepath.Join(t.TempDir(), "ran.ipynb")
	j.run("python3", "-m", "papermill", "--start-timeout=120", "-l", "python",
		"-p", "target", "12", "-p", "weapon", "axe", "testdata/parameters.ipynb", ran)
	expectContains(t, htmlResults(t, ran), "axe", "1/36")
}

// htmlResults joins the HTML of all outputs of a notebook.
func htmlResults(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	check(t, err)
	var notebook struct {
		Cells []struct {
			Outputs []struct{ Data map[string][]string }
		}
	}
	check(t, json.Unmarshal(text, &notebook))
	var html strings.Builder
	for _, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			html.WriteString(strings.Join(output.Data["text/html"], ""))
		}
	}
	return html.String()
}

func TestInJupyterLab(t *testing.T) {
	requireTool(t, "chromium on PATH", "chromium", "--version")
	requireTool(t, "node, with playwright-core on NODE_PATH", "node", "-e", "require.resolve('playwright-core')")
	j := newJupyter(t, "jupyterlab", "jupyterlab_widgets", "nbconvert")
	chromium, err := exec.LookPath("chromium")
	check(t, err)
	t.Log(j.run("node", "testdata/browser.cjs", chromium, t.TempDir()))
}
