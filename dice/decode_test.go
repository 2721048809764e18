package dice

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEncodings(t *testing.T) {
	const script = "# dés à six faces\r\ndégâts\u00a0= 2d6 – 1\r\ndégâts >= 6 as “œil à 5 €”\r\n"
	want := rendered(t, outputs(t, newSession(t, Options{}), script)[1], Style{Format: JSON})
	wantIn(t, want, "7/12", "œil à 5 €")
	for name, e := range map[string]encoding.Encoding{
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		raw, err := e.NewEncoder().String(script)
		if err != nil {
			t.Fatal(err)
		}
		inFolder(t, map[string]string{"saved.dice": raw})
		for _, src := range []string{raw, ":load saved.dice"} {
			var got string
			for _, o := range outputs(t, newSession(t, Options{AllowFiles: true}), src) {
				got += rendered(t, o, Style{Format: JSON})
			}
			if got != want {
				t.Errorf("%s: got %s", name, got)
			}
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for src, line := range map[string]string{
		"\xff\xfe\x00\x001\x00\x00\x00": "line 1",
		"2\x00d\x006\x00":               "line 1",
		"d6 as \"é\"\nd6 as \"\xe9\"":   "line 2",
		"\ufeffd6 as \"\xec\xe5\xf7\"":  "line 1",
	} {
		wantIn(t, failure(t, newSession(t, Options{}), src).Error(), line, "save it as plain text in UTF-8")
	}
}

func TestEndOfFileMarkIsSkipped(t *testing.T) {
	wantIn(t, shown(t, newSession(t, Options{}), "2d6 >= 7\r\n\x1a"), "7/12")
}
