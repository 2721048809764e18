package files

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// maxScript is the most bytes of a program.
const maxScript = 4 << 20

// Decode reads a program as editors and shells save it.
func Decode(name, raw string) (*source.File, *fault.Fault) {
	called := cmp.Or(name, "this program")
	if len(raw) > maxScript {
		return nil, fault.New(fault.Limit, "%s is longer than the source limit of 4 MiB", called).
			Hintf("split it into several files, or write what repeats with for or def")
	}
	text, f := decodeText(called, raw, "save it as plain text in UTF-8")
	return &source.File{Name: name, Text: text}, f
}

// decodeText takes UTF-8, and UTF-16 that has its mark.
func decodeText(name, raw, advice string) (string, *fault.Fault) {
	text, _, err := transform.String(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	if before, _, hasZero := strings.Cut(text, "\x00"); err != nil || hasZero {
		return "", fault.Mistakef("%s is not text in UTF-8, from line %d on", name, 1+strings.Count(before, "\n")).Hintf("%s", advice)
	}
	return strings.TrimSuffix(text, "\x1a"), nil // DOS tools end a file with Ctrl-Z
}
