package dice

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

const scriptExtension = ".dice"

// file runs a script. From is the command that asked for it, if one did.
func (r *run) file(path string, from source.Span) error {
	src, info, err := readScript(path)
	if err != nil {
		f := fault.Mistakef("cannot read %s: %v", path, rootCause(err))
		if _, err := os.Stat(path + scriptExtension); err == nil {
			f.Hintf("did you mean %s?", path+scriptExtension)
		}
		return r.failAt(from, f)
	}
	if slices.ContainsFunc(r.loading, func(outer script) bool { return os.SameFile(outer.info, info) }) {
		return r.failAt(from, fault.Mistakef("%s loads itself", path).
			Hintf("remove this :load, or move what both files need into a third"))
	}
	r.loading = append(r.loading, script{path, info})
	defer func() { r.loading = r.loading[:len(r.loading)-1] }()
	return r.text(path, src)
}

// readScript reads just enough of a file to tell that it is too long, since a device may never end.
func readScript(path string) (string, fs.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", nil, err
	}
	if info.IsDir() {
		return "", nil, errors.New("it is a folder")
	}
	src, err := io.ReadAll(io.LimitReader(file, MaxSource+1))
	return string(src), info, err
}

func (r *run) load(c *commandLine) error {
	path, f := r.pathIn(c, "rules.dice")
	if f != nil {
		return r.failAt(c.span, f)
	}
	if len(r.loading) > 0 {
		path = besideScript(path, r.loading[len(r.loading)-1].path)
	}
	// Reading a pipe or a terminal could wait for ever, beyond the reach of an interrupt.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return r.failAt(c.span, fault.Mistakef("cannot read %s: it is not an ordinary file", path))
	}
	if err := r.file(path, c.span); err != nil {
		return err
	}
	return r.confirm("loaded %s", path)
}

// besideScript returns the path as seen from the folder of a script, if there is such a file, and otherwise as it is.
func besideScript(path, script string) string {
	beside := filepath.Join(filepath.Dir(script), path)
	if _, err := os.Stat(beside); err != nil || filepath.IsAbs(path) {
		return path
	}
	return beside
}

func (r *run) save(c *commandLine) error {
	path, f := r.pathIn(c, "odds.svg")
	if f != nil {
		return r.failAt(c.span, f)
	}
	if _, err := os.Lstat(path); err == nil && c.name != "save!" {
		return r.failAt(c.span, fault.Mistakef("%s already exists", path).
			Hintf("write :save! %s to replace it", c.argument))
	}
	content, what, err := r.contentFor(path)
	if err == nil {
		err = WriteFile(path, content)
	}
	if known, ok := errors.AsType[*Error](err); ok {
		if known.reason != nil {
			return known
		}
		return r.failAt(c.span, fault.Mistakef("%s", known.Message).Hintf("%s", known.Hint))
	}
	if err != nil {
		return r.failAt(c.span, fault.Mistakef("%v", err))
	}
	return r.show(r.output(Message, paragraph(fmt.Sprintf("saved %s in %s", what, path))))
}

// contentFor returns what belongs in a file of that name, and says what it is.
func (r *run) contentFor(path string) (content []byte, what string, err error) {
	extension := filepath.Ext(path)
	format, known := FormatOf(path)
	switch {
	case strings.EqualFold(extension, scriptExtension):
		return r.aleaScript()
	case strings.EqualFold(extension, anyDiceExtension):
		if len(r.anyDice.definitions()) == 0 {
			return nil, "", r.fail(fault.Mistakef("there are no AnyDice definitions to save").Hintf("define something first, as in SWORD: 2d6"))
		}
		return []byte(r.anyDice.script()), "the AnyDice programs that made the definitions", nil
	case !known:
		return nil, "", r.fail(fault.Mistakef("the name %s does not say what to save", path).
			Hintf("end it in %s for the last result, or in .dice for the definitions", oneOf(Extensions())))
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
	return document.Bytes(), "the last result", err
}

// aleaScript returns the definitions in alea's own language, and says so if there are others.
func (r *run) aleaScript() (content []byte, what string, err error) {
	const others = "end the name in " + anyDiceExtension + " to save those made in AnyDice's language"
	hasOwn, hasOthers := len(r.alea.definitions()) > 0, len(r.anyDice.definitions()) > 0
	switch {
	case hasOwn && hasOthers:
		return []byte(r.alea.script()), "the definitions in alea's language (" + others + ")", nil
	case hasOwn:
		return []byte(r.alea.script()), "the definitions", nil
	case hasOthers:
		return nil, "", r.fail(fault.Mistakef("there are no definitions in alea's language to save").Hintf(others))
	}
	return nil, "", r.fail(fault.Mistakef("there are no definitions to save").Hintf("define something first, as in sword = 2d6"))
}

// pathIn returns the file that a command names, if programs may use files.
func (r *run) pathIn(c *commandLine, example string) (string, *fault.Fault) {
	if !r.options.AllowFiles {
		return "", fault.Mistakef(":%s needs files, which are turned off here", c.name)
	}
	path := unquote(c.argument)
	if path == "" {
		return "", fault.Mistakef(":%s needs the name of a file", c.name).Hintf("write :%s %s", c.name, example)
	}
	return expandHome(path), nil
}

func unquote(text string) string {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"«", "»"}} {
		if inner, ok := strings.CutPrefix(text, quotes[0]); ok && strings.HasSuffix(inner, quotes[1]) {
			return strings.TrimSuffix(inner, quotes[1])
		}
	}
	return text
}

func expandHome(path string) string {
	if len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[1:])
		}
	}
	return path
}
