package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alea-dice/alea/dice"
)

// inputsOf returns what some scripts ask for. One that can be read only once, as a pipe, becomes text.
func (c *call) inputsOf(scripts []script) (inputs []dice.Input, err error) {
	session, err := c.newSession(false)
	if err != nil {
		return nil, err
	}
	ctx := context.Background()
	for i, s := range scripts {
		if s.path != "" {
			file, err := os.Open(s.path)
			if err != nil {
				return nil, s.run(ctx, session, nil) // which has the words for it
			}
			text, _ := io.ReadAll(io.LimitReader(file, dice.MaxSource+1))
			info, err := file.Stat()
			if file.Close(); err == nil && info.IsDir() {
				return nil, s.run(ctx, session, nil)
			}
			if s = (script{name: s.path, text: string(text)}); err != nil || !info.Mode().IsRegular() {
				scripts[i] = s
			}
		}
		outline, err := session.Skim(ctx, s.name, s.text)
		if inputs = append(inputs, outline.Inputs...); err != nil {
			return inputs, err
		}
	}
	return inputs, nil
}

// checkInputs refuses, before any result, a name that no script asks for and a value that does not fit.
func (c *call) checkInputs(scripts []script) error {
	if len(c.inputs) == 0 {
		return nil
	}
	inputs, err := c.inputsOf(scripts)
	if err != nil {
		return err
	}
	var names []string
	for _, input := range inputs {
		names = append(names, input.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.inputs)) {
		switch {
		case names == nil:
			return mistake(fmt.Sprintf("there is no input called %q", name), "the program has none; to make one, write input before its assignment")
		case !slices.Contains(names, name):
			return mistake(fmt.Sprintf("there is no input called %q", name), "the inputs are "+strings.Join(names, ", "))
		}
	}
	return nil
}

// helpOnScripts answers alea FILE --help.
func helpOnScripts(c *call) error {
	scripts, err := c.scripts()
	if err != nil {
		return err
	}
	inputs, err := c.inputsOf(scripts)
	if err != nil {
		return err
	}
	last := scripts[len(scripts)-1]
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if inputs == nil {
		fmt.Fprintf(out, "%s has no inputs.\n", cmp.Or(last.path, last.name))
	} else {
		fmt.Fprintf(out, "Usage: %s [-i NAME=VALUE]...\n\nInputs:\n", cmp.Or(last.path, last.name))
	}
	for _, input := range inputs {
		fmt.Fprintf(out, "  -i %s=VALUE\t%s\n", input.Name, input)
	}
	fmt.Fprintln(out, "\nalea --help lists the other flags.")
	return out.Flush()
}
