package dice

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/files"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/render"
)

const scriptExtension = ".dice"

// file runs a script. From is the command that asked for it, if one did.
func (r *run) file(path string, from source.Span) error {
	src, info, err := files.ReadScript(path)
	if err != nil {
		f := fault.Mistakef("cannot read %s: %v", path, files.RootCause(err))
		if _, err := os.Stat(path + scriptExtension); err == nil {
			f.Hintf("did you mean %s?", path+scriptExtension)
		}
		return r.failAt(from, f)
	}
	if slices.ContainsFunc(r.loading, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return r.failAt(from, fault.Mistakef("%s loads itself", path).
			Hintf("remove this :load, or move what both files need into a third"))
	}
	r.loading = append(r.loading, info)
	defer func() { r.loading = r.loading[:len(r.loading)-1] }()
	return r.text(path, src)
}

func (r *run) load(c *languages.CommandLine) error {
	path, f := r.pathIn(c, "rules.dice")
	if f != nil {
		return r.failAt(c.Span, f)
	}
	path = files.BesideScript(path, c.Span.File.Name)
	// Reading a pipe or a terminal could wait for ever, beyond the reach of an interrupt.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return r.failAt(c.Span, fault.Mistakef("cannot read %s: it is not an ordinary file", path))
	}
	if err := r.file(path, c.Span); err != nil {
		return err
	}
	return r.confirm("loaded %s", path)
}

func (r *run) save(c *languages.CommandLine) error {
	if r.languages.Alea.Interpreter.Skimming != nil || r.isAgain && c.Name != "save!" {
		return nil
	}
	path, f := r.pathIn(c, "odds.svg")
	if f != nil {
		return r.failAt(c.Span, f)
	}
	if _, err := os.Lstat(path); err == nil && c.Name != "save!" {
		return r.failAt(c.Span, fault.Mistakef("%s already exists", path).
			Hintf("write :save! %s to replace it", c.Argument))
	}
	content, what, err := r.contentFor(path)
	if err == nil {
		err = WriteFile(path, content)
	}
	if known, ok := errors.AsType[*Error](err); ok {
		if known.reason != nil {
			return known
		}
		return r.failAt(c.Span, fault.Mistakef("%s", known.Message).Hintf("%s", known.Hint))
	}
	if err != nil {
		return r.failAt(c.Span, fault.Mistakef("%v", err))
	}
	return r.show(r.output(Message, help.Paragraph(fmt.Sprintf("saved %s in %s", what, path))))
}

// contentFor returns what belongs in a file of that name, and says what it is.
func (r *run) contentFor(path string) (content []byte, what string, err error) {
	extension := filepath.Ext(path)
	format, known := FormatOf(path)
	switch {
	case strings.EqualFold(extension, scriptExtension):
		return r.aleaScript()
	case strings.EqualFold(extension, languages.AnyDiceExtension):
		if len(r.languages.AnyDice.Definitions()) == 0 {
			return nil, "", r.fail(fault.Mistakef("there are no AnyDice definitions to save").Hintf("define something first, as in SWORD: 2d6"))
		}
		return []byte(r.languages.AnyDice.Script()), "the AnyDice programs that made the definitions", nil
	case !known:
		return nil, "", r.fail(fault.Mistakef("the name %s does not say what to save", path).
			Hintf("end it in %s for the last result, or in .dice for the definitions", source.OneOf(Extensions())))
	case r.last == nil:
		return nil, "", r.fail(fault.Mistakef("there is no result to save").Hintf("show one first, such as 2d6"))
	}
	var document bytes.Buffer
	w, err := NewWriter(&document, strings.TrimSuffix(filepath.Base(path), extension), Style{Format: format, ToFile: true})
	if err != nil {
		return nil, "", err
	}
	// The result keeps the look that it had on screen, where the shape of CSV played no part.
	last := *r.last
	last.display.CSV = r.settings.display.CSV
	if err := w.Add(r.ctx, &last); err != nil {
		return nil, "", err
	}
	err = w.Close()
	return document.Bytes(), "the last result, " + render.Subject(last.report) + ",", err
}

// aleaScript returns the definitions in alea's own language, and says so if there are others.
func (r *run) aleaScript() (content []byte, what string, err error) {
	const others = "end the name in " + languages.AnyDiceExtension + " to save those made in AnyDice's language"
	hasOwn, hasOthers := len(r.languages.Alea.Definitions()) > 0, len(r.languages.AnyDice.Definitions()) > 0
	switch {
	case hasOwn && hasOthers:
		return []byte(r.languages.Alea.Script()), "the definitions in alea's language (" + others + ")", nil
	case hasOwn:
		return []byte(r.languages.Alea.Script()), "the definitions", nil
	case hasOthers:
		return nil, "", r.fail(fault.Mistakef("there are no definitions in alea's language to save").Hintf(others))
	}
	return nil, "", r.fail(fault.Mistakef("there are no definitions to save").Hintf("define something first, as in sword = 2d6"))
}

// pathIn returns the file that a command names, if programs may use files.
func (r *run) pathIn(c *languages.CommandLine, example string) (string, *fault.Fault) {
	if !r.options.AllowFiles {
		return "", fault.Mistakef(":%s needs files, which are turned off here", c.Name)
	}
	path := unquote(c.Argument)
	if path == "" {
		return "", fault.Mistakef(":%s needs the name of a file", c.Name).Hintf("write :%s %s", c.Name, example)
	}
	return files.ExpandHome(path), nil
}

func unquote(text string) string {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"«", "»"}} {
		if inner, ok := strings.CutPrefix(text, quotes[0]); ok && strings.HasSuffix(inner, quotes[1]) {
			return strings.TrimSuffix(inner, quotes[1])
		}
	}
	return text
}

// WriteFile writes a file whole or not at all, as :save does: if anything fails, a full
// disk included, a file that was there is unchanged and no other is left behind. A replaced
// file keeps its permissions, and a link still leads to it. Errors are of type [*fs.PathError].
func WriteFile(path string, data []byte) error {
	if err := files.Replace(path, data); err != nil {
		return &fs.PathError{Op: "cannot write", Path: path, Err: files.RootCause(err)}
	}
	return nil
}
