// Alea-page writes alea as a web page: one file that works from disk or from any static host.
//
// Usage, in a clone of the repository:
//
//	go run ./cmd/alea-page [-o FILE] [SCRIPT]
package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/alea-dice/alea/dice"
)

const usage = `Usage: go run ./cmd/alea-page [-o FILE] [SCRIPT]

Writes alea as one web page, which works from disk or from any static host.
With a script, the page opens as that calculator, and holds the tables that it names.

`

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(2)
	}
}

func run(arguments []string, out io.Writer) error {
	flags := pflag.NewFlagSet("alea-page", pflag.ContinueOnError)
	path := flags.StringP("output", "o", "alea.html", "the `FILE` to write")
	flags.Usage = func() { fmt.Fprint(out, usage, flags.FlagUsages()) }
	switch err := flags.Parse(arguments); {
	case errors.Is(err, pflag.ErrHelp):
		return nil
	case err != nil:
		return fmt.Errorf("%w; the only flag is -o FILE", err)
	case flags.NArg() > 1 || strings.HasSuffix(flags.Arg(0), ".html"):
		return fmt.Errorf("unexpected %[1]s; to name the file, write -o %[1]s", flags.Arg(flags.NArg()-1))
	case flags.NArg() == 1 && filepath.Clean(*path) == filepath.Clean(flags.Arg(0)):
		return errors.New("-o would replace the script; give the page another name")
	}
	var own *calculator
	if flags.NArg() == 1 {
		var err error
		if own, err = readCalculator(flags.Arg(0)); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(own.Tables)) {
			fmt.Fprintln(out, "including", name)
		}
	}

	engine, err := compileEngine()
	if err != nil {
		return err
	}
	page, err := assemble(engine, own)
	if err != nil {
		return err
	}
	if err := dice.WriteFile(*path, page); err != nil {
		return err
	}
	fmt.Fprintf(out, "wrote %s (%.1f MB); open it in a browser\n", *path, float64(len(page))/1e6)
	return nil
}
