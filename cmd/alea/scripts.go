package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"

	"github.com/alea-dice/alea/dice"
)

// script is a program to run: a file if it has a path, and otherwise its text.
type script struct {
	path       string
	name, text string
}

// scripts returns what the call asks to run, in order.
func (c *call) scripts() ([]script, error) {
	var scripts []script
	for _, program := range c.programs {
		scripts = append(scripts, script{text: program})
	}
	paths := c.words
	switch {
	case len(c.words) == 0 && len(scripts) == 0:
		paths = []string{"-"}
	case len(c.words) == 0:
	case c.words[0] == "run":
		if paths = c.words[1:]; len(paths) == 0 {
			return nil, mistake("alea run needs a file", "write alea run rules.dice, or alea run - for standard input")
		}
	case len(scripts) == 0 && len(c.words) == 2 && strings.TrimFunc(c.words[0], unicode.IsLetter) == "" && hasScriptExtension(c.words[1]) && isFile(c.words[1]):
		return nil, mistake(fmt.Sprintf("%s cannot be given a file", c.words[0]), "to run it, write alea "+c.words[1]+"; what is to be rolled or asked goes inside it")
	case c.words[0] != "-" && !namesScript(c.words[0]):
		scripts, paths = append(scripts, script{text: strings.Join(c.words, " ")}), nil
	}
	// Where there is more to see than one answer under one question, names tell errors apart and keep titles.
	if len(scripts)+len(paths) > 1 || c.output != "" {
		for i := range scripts {
			scripts[i].name = fmt.Sprint("program ", i+1)
		}
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && strings.Contains(path, "=") {
			return nil, mistake(fmt.Sprintf("there is no file called %q", path), "to give an input, write -i "+path)
		}
		if path != "-" {
			scripts = append(scripts, script{path: path})
			continue
		}
		// One byte too many is enough for the session to refuse it.
		text, err := io.ReadAll(io.LimitReader(os.Stdin, dice.MaxSource+1))
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script{name: "stdin", text: string(text)})
	}
	return scripts, nil
}

// namesScript tells a file from a program. A #! line hands over a path with a separator,
// whereas a file that happens to be called d6 must not change what alea d6 means.
func namesScript(word string) bool {
	if hasScriptExtension(word) {
		return true
	}
	if filepath.Base(word) == word && filepath.Ext(word) == "" {
		return false
	}
	return isFile(word)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func hasScriptExtension(word string) bool {
	extension := strings.ToLower(filepath.Ext(word))
	return (extension == ".dice" || extension == ".anydice") && !strings.HasPrefix(word, ":") && !strings.HasPrefix(word, "%")
}

func runScripts(c *call, scripts []script) error {
	delay := 30 * time.Millisecond
	if c.output != "" {
		delay = 0 // a sudden end could leave a temporary file behind
	}
	ctx := untilInterrupted(delay)
	err := writeResults(ctx, c, scripts)
	if ctx.Err() != nil {
		// Also if the work ended before it noticed.
		return errors.Join(err, context.Cause(ctx))
	}
	return err
}

func writeResults(ctx context.Context, c *call, scripts []script) error {
	session, err := c.newSession(true)
	if err != nil {
		return err
	}
	var document bytes.Buffer
	to, style := io.Writer(&document), dice.Style{Format: c.format, Color: c.color == "always", ToFile: c.output != "", AllLoops: true}
	if c.output == "" && (c.format == dice.PNG || c.format == dice.XLSX) && term.IsTerminal(int(os.Stdout.Fd())) {
		return mistake(strings.ToUpper(string(c.format))+" is not text for a terminal", "write it to a file with -o odds."+string(c.format))
	}
	if c.output == "" {
		to, style.Width, style.Color = os.Stdout, terminalWidth(), c.useColor()
	} else if err := checkOutput(c.output, scripts); err != nil {
		return err
	}
	results, err := dice.NewWriter(to, title(scripts), style)
	if err != nil {
		return err
	}
	// What commands say would spoil a file, or a format that a program reads.
	messages := results
	if c.format != dice.Text || c.output != "" {
		if messages, err = dice.NewWriter(os.Stderr, "", dice.Style{}); err != nil {
			return err
		}
	}

	shown := false
	emit := func(o *dice.Output) error {
		switch o.Kind() {
		case dice.Result:
			shown = true
			if !c.format.HoldsNotes() {
				for _, note := range o.Notes() {
					fmt.Fprintln(os.Stderr, "note:", note)
				}
			}
			return results.Add(ctx, o)
		case dice.Check:
			shown = shown || c.format == dice.HTML || c.format == dice.Markdown
			return results.Add(ctx, o)
		case dice.Remark:
			return results.Add(ctx, o)
		case dice.Message:
			return messages.Add(ctx, o)
		}
		return nil
	}
	for _, s := range scripts {
		if err := s.run(ctx, session, emit); err != nil {
			if shown {
				// Earlier results stand on standard output. The program's error matters more than a failure to write them.
				_ = results.Close()
			}
			return err
		}
	}
	if err := results.Close(); err != nil || c.output == "" {
		return err
	}
	if !shown {
		return mistake("the program shows no result to write to "+c.output, "end it with an expression, such as 2d6")
	}
	return dice.WriteFile(c.output, document.Bytes())
}

func (s script) run(ctx context.Context, session *dice.Session, emit func(*dice.Output) error) error {
	if s.path != "" {
		return session.RunFile(ctx, s.path, emit)
	}
	return session.Run(ctx, s.name, s.text, emit)
}

// checkOutput finds, before any long work, what would lose that work or the script itself.
func checkOutput(path string, scripts []script) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return mistake(fmt.Sprintf("cannot write %s: there is no folder %s", path, filepath.Dir(path)), "create it first")
	}
	existing, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, s := range scripts {
		if info, err := os.Stat(s.path); err == nil && os.SameFile(info, existing) {
			return mistake("-o would replace the script "+s.path, "give the output another name")
		}
	}
	return nil
}

// title names an HTML page after its last file.
func title(scripts []script) string {
	if path := scripts[len(scripts)-1].path; path != "" {
		return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return "Dice odds"
}
