package files

import (
	"cmp"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// maxScript is the most bytes of a program.
const maxScript = 4 << 20

const saveAsUTF8 = "save it as plain text in UTF-8"

// Decode reads a program as editors and shells save it.
func Decode(name, raw string) (*source.File, *fault.Fault) {
	if len(raw) > maxScript {
		return nil, fault.New(fault.Limit, "%s is longer than the source limit of 4 MiB", cmp.Or(name, "this program")).
			Hintf("split it into several files, or write what repeats with for or def")
	}
	return decodeText(name, raw)
}

// decodeText is decode for text of any length.
func decodeText(name, raw string) (*source.File, *fault.Fault) {
	called, text := cmp.Or(name, "this program"), raw
	switch order := utf16Order(raw); {
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"), strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return nil, fault.Mistakef("%s is in UTF-32", called).Hintf(saveAsUTF8)
	case order != nil && len(raw)%2 != 0:
		return nil, fault.Mistakef("%s is in UTF-16, but ends in the middle of a character", called).Hintf(saveAsUTF8)
	case order != nil:
		text = fromUTF16([]byte(raw), order)
	}
	if strings.Contains(text, "\x00") {
		return nil, fault.Mistakef("%s is not text: it holds a zero byte", called).Hintf(saveAsUTF8)
	}
	if !utf8.ValidString(text) {
		// Reading UTF-8 as Windows-1252 would garble labels without a word.
		if stray, mixed := strayByte(text); mixed {
			file := &source.File{Name: name, Text: strings.ToValidUTF8(text, "\ufffd")}
			return nil, fault.Mistakef("%s mixes UTF-8 with another encoding", called).
				Hintf("type this character again, and " + saveAsUTF8).
				At(source.Span{File: file, Start: stray, End: stray + len("\ufffd")})
		}
		text = fromWindows1252(text)
	}
	// DOS tools end a file with Ctrl-Z.
	return &source.File{Name: name, Text: strings.TrimSuffix(strings.TrimPrefix(text, "\ufeff"), "\x1a")}, nil
}

// utf16Order returns the byte order of UTF-16 text, or nil for other text. Without a
// mark, UTF-16 shows in the zero high bytes of ASCII, which is most of any program.
func utf16Order(raw string) binary.ByteOrder {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return binary.LittleEndian
	case strings.HasPrefix(raw, "\xfe\xff"):
		return binary.BigEndian
	case len(raw) < 4 || !strings.Contains(raw, "\x00"):
		return nil
	}
	var zeros [2]int
	for i := range len(raw) {
		if raw[i] == 0 {
			zeros[i%2]++
		}
	}
	switch enough := max(2, len(raw)/8); {
	case zeros[1] >= enough && zeros[1] > 4*zeros[0]:
		return binary.LittleEndian
	case zeros[0] >= enough && zeros[0] > 4*zeros[1]:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(raw []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return string(utf16.Decode(units))
}

func fromWindows1252(raw string) string {
	var text strings.Builder
	for i := range len(raw) {
		text.WriteRune(charmap.Windows1252.DecodeByte(raw[i]))
	}
	return text.String()
}

// strayByte finds the first byte that is not UTF-8, and reports whether the text has UTF-8's mark or
// is UTF-8 at least as often as not. Windows-1252 forms a valid sequence only by rare chance.
func strayByte(text string) (offset int, mixed bool) {
	valid, stray := 0, 0
	for at, r := range text {
		switch {
		case r < utf8.RuneSelf:
		case r != utf8.RuneError || strings.HasPrefix(text[at:], "\ufffd"):
			valid++
		default:
			if stray++; stray == 1 {
				offset = at
			}
		}
	}
	return offset, valid >= stray || strings.HasPrefix(text, "\ufeff")
}
