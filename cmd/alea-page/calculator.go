package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/alea-dice/alea/cmd/alea-page/internal/engine"
)

// calculator is a program that a page opens on, and its tables by name. The page decodes them all.
type calculator struct {
	Name    string
	Program []byte
	Tables  map[string][]byte
}

// Another value of an input may lead to another table, so each that the program names is taken, whether or not one run reads it.
var commentOrText = regexp.MustCompile(`#.*|"[^"\n]*"|'[^'\n]*'`)

// readCalculator also makes sure that the program runs with what the page will have.
func readCalculator(path string) (*calculator, error) {
	program, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no script called %[1]s; to name the page, write -o %[1]s", path)
	} else if err != nil {
		return nil, err
	}
	c := &calculator{strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), program, map[string][]byte{}}
	for _, token := range commentOrText.FindAllString(strings.ReplaceAll(string(program), "\x00", ""), -1) {
		name := strings.Trim(token, `"'`)
		if token[0] == '#' || filepath.Ext(name) == "" {
			continue
		}
		for _, place := range []string{filepath.Join(filepath.Dir(path), name), name} {
			if info, err := os.Stat(place); err != nil || !info.Mode().IsRegular() {
				continue
			}
			key := strings.TrimPrefix(name, "./")
			if !fs.ValidPath(key) {
				key = filepath.Base(name)
			}
			table, err := os.ReadFile(place)
			if err != nil {
				return nil, err
			} else if other, isTaken := c.Tables[key]; isTaken && !bytes.Equal(other, table) {
				return nil, fmt.Errorf("%s names two tables called %s, which a page could not tell apart; rename one", path, key)
			}
			c.Tables[key] = table
			break
		}
	}
	var e engine.Engine
	e.SetFiles(c.Tables)
	e.Serve(engine.Request{Op: "run", Text: string(program)}, func(reply engine.Reply) {
		if p := reply.Problem; p != nil && p.Place != nil {
			err = fmt.Errorf("on a page, line %d of %s would fail: %s\n  %s", p.Place.Line, path, p.Message, p.Hint)
		} else if p != nil {
			err = fmt.Errorf("on a page, %s would fail: %s\n  %s", path, p.Message, p.Hint)
		}
	})
	return c, err
}
