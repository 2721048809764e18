// Package files finds, reads and replaces the files that programs name.
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/sheet"
)

// MaxData is the most bytes of a file that read accepts.
const MaxData = 32 << 20

// Access is where programs may find files.
type Access struct {
	Hosted  fs.FS // searched first; may be nil
	HasDisk bool
}

// ReadData returns the text of a file that a script asks for, or the bytes of a workbook.
func (a Access) ReadData(path, script string) (string, *fault.Fault) {
	file, f := a.openData(path, script)
	if f != nil {
		return "", f
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, MaxData+1))
	switch text := string(raw); {
	case err != nil:
		return "", fault.Mistakef("cannot read %s: %v", path, RootCause(err))
	case len(text) > MaxData:
		return "", fault.New(fault.Limit, "%s is larger than the limit of 32 MiB", path).Hintf("save only the rows and columns that you need")
	case sheet.IsWorkbook(text):
		return text, nil
	case strings.HasPrefix(text, "\xd0\xcf\x11\xe0"):
		return "", fault.Mistakef("%s is an old workbook, or one with a password", path).Hintf("save it as .xlsx, without a password")
	default:
		return decodeText(path, text, "save it as CSV UTF-8, or give the workbook")
	}
}

// openData looks among the host's files, and then where :load does.
func (a Access) openData(path, script string) (fs.File, *fault.Fault) {
	hosted := a.Hosted
	if hosted != nil {
		if file, err := hosted.Open(strings.TrimPrefix(filepath.ToSlash(path), "./")); err == nil {
			return file, nil
		}
	}
	switch {
	case !a.HasDisk && hosted == nil:
		return nil, fault.Mistakef("read needs files, which are turned off here").Hintf(`write the rows as records: [{name: "axe", damage: d12}]`)
	case !a.HasDisk:
		if file, err := hosted.Open(path[strings.LastIndexAny(path, `/\`)+1:]); err == nil { // a browser knows no folders
			return file, nil
		}
		return nil, missingFile(path, hosted)
	}
	found := BesideScript(ExpandHome(path), script)
	info, err := os.Stat(found)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingFile(path, os.DirFS(filepath.Dir(found)))
	case err == nil && !info.Mode().IsRegular(): // a pipe could wait for ever
		return nil, fault.Mistakef("cannot read %s: it is not an ordinary file", path)
	}
	file, err := os.Open(found)
	if err != nil {
		return nil, fault.Mistakef("cannot read %s: %v", path, RootCause(err))
	}
	return file, nil
}

// missingFile names the tables that a folder does hold.
func missingFile(path string, folder fs.FS) *fault.Fault {
	missing := fault.Mistakef("there is no file called %s", path)
	entries, _ := fs.ReadDir(folder, ".")
	var tables []string
	for _, entry := range entries {
		switch strings.ToLower(filepath.Ext(entry.Name())) {
		case ".csv", ".tsv", ".txt", ".xlsx", ".json":
			tables = append(tables, entry.Name())
		}
	}
	if near := source.Suggest(filepath.Base(path), tables); near != "" {
		return missing.Hintf("did you mean %s?", near)
	}
	if tables == nil {
		return missing
	}
	return missing.Hintf("the tables here are %s", source.Shorten(strings.Join(tables, ", "), 200))
}
