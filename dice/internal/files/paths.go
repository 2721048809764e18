package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// ReadScript reads just enough of a file to tell that it is too long, since a device may never end.
func ReadScript(path string) (string, fs.FileInfo, error) {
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
	src, err := io.ReadAll(io.LimitReader(file, maxScript+1))
	return string(src), info, err
}

// BesideScript returns the path as seen from the folder of a script, if there is such a file, and otherwise as it is.
func BesideScript(path, script string) string {
	beside := filepath.Join(filepath.Dir(script), path)
	if _, err := os.Stat(beside); err != nil || filepath.IsAbs(path) {
		return path
	}
	return beside
}

func ExpandHome(path string) string {
	if len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[1:])
		}
	}
	return path
}
func FileCandidates(path string) (typed string, names []string) {
	folder, typed := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(ExpandHome(folder)))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case typed == "" && strings.HasPrefix(name, "."), strings.ContainsFunc(name, unicode.IsControl):
		case entry.IsDir():
			names = append(names, name+string(filepath.Separator))
		default:
			names = append(names, name)
		}
	}
	return typed, names
}
