package dice

import (
	"go/ast"
	"go/build"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/alea-dice/alea/"

// TestExportedAPI pins what stays compatible for good: lines may be added, but never changed or removed.
func TestExportedAPI(t *testing.T) {
	var api strings.Builder
	for _, name := range []string{"dice", "repl", "kernel"} {
		found, err := build.ImportDir(filepath.Join("..", name), 0)
		if err != nil {
			t.Fatal(err)
		}
		var declarations []string
		for _, file := range found.GoFiles {
			declarations = append(declarations, exported(t, filepath.Join(found.Dir, file))...)
		}
		slices.Sort(declarations)
		api.WriteString("package " + name + "\n\n" + strings.Join(declarations, "\n") + "\n\n")
	}
	checkGenerated(t, "testdata/api.txt", api.String())
}

func exported(t *testing.T, path string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.FileExports(file)
	var declarations []string
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			if function.Body = nil; function.Recv != nil && !isExportedType(function.Recv.List[0].Type) {
				continue
			}
		}
		var text strings.Builder
		if err := format.Node(&text, token.NewFileSet(), declaration); err != nil {
			t.Fatal(err)
		}
		for _, imported := range importsOf(t, path) {
			if strings.Contains(imported, "/internal/") && strings.Contains(text.String(), filepath.Base(imported)+".") {
				t.Errorf("%s exposes %s:\n%s", path, imported, &text)
			}
		}
		declarations = append(declarations, text.String())
	}
	return declarations
}

func isExportedType(receiver ast.Expr) bool {
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	name, ok := receiver.(*ast.Ident)
	return ok && name.IsExported()
}

func importsOf(t *testing.T, path string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

// TestImportDirections keeps data going one way: text, tree, distribution, report, format.
func TestImportDirections(t *testing.T) {
	const base = "source fault budget value "
	mayImport := map[string]string{
		"source":    "",
		"fault":     "source",
		"budget":    "fault",
		"value":     "source fault budget",
		"syntax":    base,
		"sheet":     base + "syntax",
		"poly":      base,
		"dist":      base + "poly growth",
		"pool":      base + "poly dist",
		"linear":    base + "poly",
		"games":     base + "growth poly dist linear",
		"recursion": base + "growth poly dist linear games",
		"decimal":   base + "poly dist",
		"report":    base + "dist sample decimal",
		"note":      "",
		"resolve":   base + "syntax note",
		"kinds":     base + "resolve",
		"sample":    base + "dist",
		"growth":    base,
		"plan":      base + "resolve",
		"advice":    base + "syntax note resolve kinds pool lazy",
		"calls":     base + "note resolve dist lazy recursion",
		"notation":  base + "syntax note resolve advice calls dist pool lazy unbounded roller report eval",
		"measure":   base + "syntax resolve growth lazy unbounded eval",
		"compile":   base + "syntax resolve kinds advice dist lazy decimal games",
		"held":      base + "poly dist pool",
		"lazy":      base + "growth poly dist pool held",
		"unbounded": base + "growth dist",
		"roller":    base + "pool report",
		"eval":      base + "decimal kinds growth games recursion sheet syntax note resolve plan advice compile calls dist pool held lazy unbounded roller report",
		"builtin":   base + "sheet kinds growth note resolve advice notation sample dist pool games lazy unbounded eval",
		"lang":      base + "sheet decimal compile growth syntax resolve dist pool lazy unbounded roller eval notation measure builtin advice sample report",
		"chart":     base,
		"render":    base + "sheet dist report chart",
		"langtest":  base + "syntax resolve",
		"files":     base + "sheet",
		"help":      base,
		"languages": base + "syntax lang anydice report help",
		"dice":      base + "files help languages report render",
		"repl":      "dice",
		"wire":      "",
		"socket":    "",
		"kernel":    "dice wire socket",
		"alea":      "dice repl kernel",

		"anydice": base + "poly dist pool report",

		"engine":    "dice",
		"wasm":      "engine",
		"alea-page": "dice engine",
	}
	for _, top := range []string{"cmd", "dice", "kernel", "repl"} {
		err := filepath.WalkDir(filepath.Join("..", top), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			allowed, known := mayImport[filepath.Base(filepath.Dir(path))]
			if !known {
				t.Errorf("%s is in a package that this test does not place", path)
			}
			for _, imported := range importsOf(t, path) {
				if strings.HasPrefix(imported, module) && !slices.Contains(strings.Fields(allowed), filepath.Base(imported)) {
					t.Errorf("%s must not import %s", path, imported)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
