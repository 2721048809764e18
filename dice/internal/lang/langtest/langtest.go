// Package langtest gives tests the programs of the known-answer cases.
package langtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// NoNames is a session without definitions.
type NoNames struct{}

func (NoNames) IsQuestion(string) bool          { return false }
func (NoNames) Origins(string) []resolve.Origin { return nil }

// Roots returns the resolved expressions of every case, to a test in a package beside this one.
func Roots(t *testing.T) (roots []resolve.Node) {
	paths, _ := filepath.Glob("../../../testdata/cases/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, titled := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			_, program, _ := strings.Cut(titled, "\n")
			program, _, _ = strings.Cut(program, "\n-->")
			statements, _ := syntax.Parse(&source.File{Text: program})
			for _, s := range statements {
				switch s := s.(type) {
				case *syntax.Assignment:
					roots = append(roots, resolve.Alone(s.Value, NoNames{}).Root)
				case *syntax.Show:
					roots = append(roots, resolve.Items(s, NoNames{}).Expressions()...)
				}
			}
		}
	}
	if len(roots) < 1000 {
		t.Fatalf("found only %d expressions", len(roots))
	}
	return roots
}

// Root resolves one expression.
func Root(t *testing.T, text string) resolve.Expression {
	statements, stopped := syntax.Parse(&source.File{Text: text})
	if stopped != nil {
		t.Fatal(stopped.Message)
	}
	return resolve.Alone(statements[0].(*syntax.Show).Items[0].Value, NoNames{})
}
