package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const ownModule = "github.com/alea-dice/alea/"

// coldPackages do none of the counting. Compiling them without inlining makes the page a twentieth smaller.
var coldPackages = []string{
	ownModule + "dice", ownModule + "dice/internal/lang/syntax", ownModule + "dice/internal/lang/resolve", ownModule + "dice/internal/sheet",
	ownModule + "dice/internal/lang", ownModule + "dice/internal/show/report", ownModule + "dice/internal/show/render", ownModule + "dice/internal/show/chart",
	"encoding/json", "regexp/...", "image/...", "golang.org/x/image/...",
}

// compiled is the engine as WebAssembly, with the script that loads it. Both must come from one release of Go.
type compiled struct {
	module []byte
	loader string
}

func compileEngine() (compiled, error) {
	folder, err := os.MkdirTemp("", "alea-page")
	if err != nil {
		return compiled{}, err
	}
	defer os.RemoveAll(folder)

	path := filepath.Join(folder, "engine.wasm")
	build := []string{"build", "-mod=readonly", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path}
	for _, cold := range coldPackages {
		build = append(build, "-gcflags="+cold+"=-l")
	}
	if _, err := goForWasm(append(build, ownModule+"cmd/alea-page/internal/wasm")...); err != nil {
		return compiled{}, err
	}
	module, err := os.ReadFile(path)
	if err != nil {
		return compiled{}, err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return compiled{}, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return compiled{module, string(loader)}, err
}

func goForWasm(arguments ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.Command("go", arguments...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s failed: %w\n%salea-page compiles alea, so run it in a clone of the repository, with go on PATH",
			arguments[0], err, &complaint)
	}
	return strings.TrimSpace(string(output)), nil
}
