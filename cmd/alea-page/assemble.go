package main

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"text/template"

	"github.com/alea-dice/alea/dice"
)

//go:embed web
var embedded embed.FS

// parts are what web/page.html leaves open. Each goes in as it is.
type parts struct {
	Script, ScriptHash string
	Worker             string
	Data               string // a pageData as JSON
	Module             string // see pack
}

// pageData is what web/data.js reads.
type pageData struct {
	Examples      []dice.Example
	Alea, AnyDice string      // see dice.Highlighting
	Calculator    *calculator // or nil
}

func assemble(engine compiled, own *calculator) ([]byte, error) {
	web, err := fs.Sub(embedded, "web")
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFS(web, "page.html", "*.css", "icons.svg")
	if err != nil {
		return nil, err
	}
	script, scriptErr := bundle(web, "main")
	worker, workerErr := bundle(web, "worker")
	data, dataErr := json.Marshal(pageData{dice.Examples(), dice.Highlighting("alea"), dice.Highlighting("anydice"), own})
	module, moduleErr := pack(engine.module)
	if err := errors.Join(scriptErr, workerErr, dataErr, moduleErr); err != nil {
		return nil, err
	}
	worker = unixLines(engine.loader) + worker
	if inline := strings.ToLower(script + worker); strings.Contains(inline, "</script") || strings.Contains(inline, "<!--") {
		return nil, errors.New("a script holds text that would end its element")
	}

	hash := sha256.Sum256([]byte(script))
	var page bytes.Buffer
	err = layout.Execute(&page, parts{
		Script: script, ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
		Worker: worker, Data: string(data), Module: module,
	})
	return page.Bytes(), err
}
