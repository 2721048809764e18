package files

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

func Replace(path string, data []byte) error {
	// Renaming needs no right to write the old file, so opening it is what asks.
	var old fs.FileInfo
	if existing, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		if old, err = existing.Stat(); err == nil && !old.Mode().IsRegular() {
			// A device or a pipe cannot be replaced.
			_, err = existing.Write(data)
			return cmp.Or(err, existing.Close())
		}
		if err := cmp.Or(err, existing.Close()); err != nil {
			return err
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	// os.CreateTemp would make the file private, whatever the umask says.
	name := filepath.Join(filepath.Dir(path), ".alea-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(draft, data, old), draft.Close()); err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}

func fill(draft *os.File, data []byte, old fs.FileInfo) error {
	if old != nil {
		// Some file systems have no permissions to set, which is no reason to lose the file.
		_ = draft.Chmod(old.Mode().Perm())
	}
	if _, err := draft.Write(data); err != nil {
		return err
	}
	return draft.Sync()
}

// RootCause drops the system call and the path that the os package wraps an error in.
func RootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
