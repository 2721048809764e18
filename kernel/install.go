package kernel

import (
	_ "embed" // for the logos
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice"
	"github.com/alea-dice/alea/kernel/internal/wire"
)

var (
	//go:embed logo/logo-svg.svg
	logoSVG []byte
	//go:embed logo/logo-32x32.png
	logoSmall []byte
	//go:embed logo/logo-64x64.png
	logoLarge []byte
	//go:embed extension.js
	extensionScript string
)

// specName is the file whose presence makes a folder a kernel.
const specName = "kernel.json"

// spec is the content of that file.
type spec struct {
	Argv            []string `json:"argv"`
	DisplayName     string   `json:"display_name"`
	Language        string   `json:"language"`
	InterruptMode   string   `json:"interrupt_mode"`
	ProtocolVersion string   `json:"kernel_protocol_version"`
	Metadata        struct{} `json:"metadata"`
}

// Install registers the running program with Jupyter as the kernel "alea", with highlighting
// for JupyterLab, and returns the kernel's folder. The program must call [Serve] when started
// with the arguments "kernel --connection-file FILE".
//
// An empty prefix installs for the current user, any other under
// PREFIX/share/jupyter. On failure an earlier installation is left as it was.
func Install(prefix string) (dir string, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find the running program: %w", err)
	}
	if dir, err = specDir(prefix); err != nil {
		return "", err
	}
	if err := install(dir, program); err != nil {
		return "", fmt.Errorf("cannot install the kernel in %s (choose another place with --prefix DIR): %w", dir, err)
	}
	return dir, nil
}

// Uninstall removes what [Install] wrote for the same prefix, and returns the
// folder that it removed. It is an error if no kernel is installed there.
func Uninstall(prefix string) (dir string, err error) {
	if dir, err = specDir(prefix); err != nil {
		return "", err
	}
	// The spec goes first, so that Jupyter never offers a half-removed kernel.
	err = os.Remove(filepath.Join(dir, specName))
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("no kernel is installed in %s; if it was installed with --prefix, give the same prefix", dir)
	}
	if err == nil {
		err = errors.Join(os.RemoveAll(dir), os.RemoveAll(extensionDir(dir)))
	}
	if err != nil {
		return "", fmt.Errorf("cannot remove the kernel: %w", err)
	}
	return dir, nil
}

func install(dir, program string) error {
	files := []file{
		{"logo-svg.svg", logoSVG, 0o644},
		{"logo-32x32.png", logoSmall, 0o644},
		{"logo-64x64.png", logoLarge, 0o644},
	}
	if builtByGoRun(program) {
		binary, err := os.ReadFile(program)
		if err != nil {
			return err
		}
		files = append(files, file{filepath.Base(program), binary, 0o755})
		program = filepath.Join(dir, filepath.Base(program))
	}
	text, err := json.MarshalIndent(spec{
		Argv:            []string{program, "kernel", "--connection-file", "{connection_file}"},
		DisplayName:     "alea",
		Language:        "alea",
		InterruptMode:   interruptMode(runtime.GOOS),
		ProtocolVersion: wire.ProtocolVersion,
	}, "", "  ")
	if err != nil {
		return err
	}
	// The spec comes last, so that Jupyter sees it only when the rest is in place.
	if err := writeTogether(dir, append(files, file{specName, append(text, '\n'), 0o644})); err != nil {
		return err
	}
	return installExtension(extensionDir(dir))
}

const extensionName = "jupyterlab-alea"

// extensionDir lies beside the folder of all kernels.
func extensionDir(kernelDir string) string {
	return filepath.Join(kernelDir, "..", "..", "labextensions", extensionName)
}

// installExtension names the script by its content, since browsers keep it for a year.
func installExtension(dir string) error {
	pattern, _ := json.Marshal(dice.Highlighting("alea")) // text cannot fail
	style, _ := json.Marshal(dice.NotebookStyle())
	script := strings.NewReplacer("'TOKENS'", string(pattern), "'STYLE'", string(style)).Replace(extensionScript)
	name := fmt.Sprintf("extension.%x.js", crc32.ChecksumIEEE([]byte(script)))
	manifest := fmt.Sprintf(`{"name": %q, "version": "1.0.0", "jupyterlab": {"extension": true, "_build": {"load": %q, "extension": "./extension"}}}`+"\n", extensionName, name)
	earlier, _ := filepath.Glob(filepath.Join(dir, "extension.*.js"))
	if err := writeTogether(dir, []file{{name, []byte(script), 0o644}, {"package.json", []byte(manifest), 0o644}}); err != nil {
		return err
	}
	for _, path := range earlier {
		if filepath.Base(path) != name {
			os.Remove(path) // nothing names it any more
		}
	}
	return nil
}

// interruptMode asks for signals where they exist, since VS Code before late 2025
// sends an interrupt message on the shell channel, where it waits for the cell to end.
func interruptMode(goos string) string {
	if goos == "windows" {
		return "message"
	}
	return "signal"
}

// builtByGoRun reports whether the go command may delete the program. It keeps
// such programs in go-build123/b001/exe, or in its cache under SHA256-d.
func builtByGoRun(program string) bool {
	parent := filepath.Base(filepath.Dir(program))
	if hash, ok := strings.CutSuffix(parent, "-d"); ok && len(hash) == 64 {
		return true
	}
	workDir := filepath.Dir(filepath.Dir(filepath.Dir(program)))
	return parent == "exe" && strings.HasPrefix(filepath.Base(workDir), "go-build")
}

func specDir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		if data, err = userDataDir(runtime.GOOS); err != nil {
			return "", fmt.Errorf("cannot find Jupyter's folder (set JUPYTER_DATA_DIR, or give --prefix DIR): %w", err)
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels", "alea"))
}

// userDataDir follows jupyter_core.paths.jupyter_data_dir.
func userDataDir(goos string) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	variable, underHome := "XDG_DATA_HOME", ".local/share/jupyter"
	switch platformDirs := isSet("JUPYTER_PLATFORM_DIRS"); {
	case goos == "darwin" && platformDirs:
		underHome = "Library/Application Support/Jupyter"
	case goos == "darwin":
		variable, underHome = "", "Library/Jupyter"
	case goos == "windows" && platformDirs:
		variable, underHome = "LOCALAPPDATA", "AppData/Local/jupyter"
	case goos == "windows":
		variable, underHome = "APPDATA", ".jupyter/data"
	}
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, filepath.FromSlash(underHome)), err
}

// isSet reads a switch as Jupyter does, for which even an empty value means yes.
func isSet(variable string) bool {
	text, present := os.LookupEnv(variable)
	return present && !slices.Contains([]string{"no", "n", "false", "off", "0", "0.0"}, strings.ToLower(text))
}
