package chart

import (
	"os"
	"path/filepath"
	"runtime"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// fonts finds the shapes of letters. The built-in font has Latin, Greek and Cyrillic. For other letters the
// system's fonts are read, each only once those before it have failed. The zero value has read nothing.
type fonts struct {
	loaded []*sfnt.Font
	unread []string
	buffer sfnt.Buffer
}

// systemFonts lists the usual places of fonts with symbols, Chinese, Japanese and Korean.
func systemFonts() (paths []string) {
	var patterns []string
	switch runtime.GOOS {
	case "js":
	case "windows":
		for _, name := range []string{"seguisym.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf"} {
			patterns = append(patterns, filepath.Join(os.Getenv("WINDIR"), "Fonts", name))
		}
	case "darwin":
		patterns = []string{"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", "/System/Library/Fonts/Hiragino Sans GB.ttc"}
	default:
		for _, name := range []string{"DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "DroidSansFallback*.ttf"} {
			patterns = append(patterns, "/usr/share/fonts/*/"+name, "/usr/share/fonts/*/*/"+name)
		}
	}
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern) // a bad pattern only finds nothing
		paths = append(paths, found...)
	}
	return paths
}

func (f *fonts) load(file []byte) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return
	}
	if first, err := collection.Font(0); err == nil {
		f.loaded = append(f.loaded, first)
	}
}

// unitsPerEm is the size at which glyphs are read, large enough that rounding to 1/64 does not show.
const unitsPerEm = 256

// glyph returns the curves of a letter, which last until the next call, and how far it moves the pen.
func (f *fonts) glyph(letter rune) (curves sfnt.Segments, advance fixed.Int26_6, ok bool) {
	if f.loaded == nil {
		f.load(goregular.TTF)
		f.unread = systemFonts()
	}
	for i := 0; i < len(f.loaded); i++ {
		face := f.loaded[i]
		if index, err := face.GlyphIndex(&f.buffer, letter); err == nil && index != 0 {
			advance, _ = face.GlyphAdvance(&f.buffer, index, fixed.I(unitsPerEm), font.HintingNone)
			curves, err = face.LoadGlyph(&f.buffer, index, fixed.I(unitsPerEm), nil)
			if err == nil {
				return curves, advance, true
			}
		}
		for i == len(f.loaded)-1 && len(f.unread) > 0 {
			if file, err := os.ReadFile(f.unread[0]); err == nil {
				f.load(file)
			}
			f.unread = f.unread[1:]
		}
	}
	return nil, 0, false
}

// standsAlone reports whether a letter can be drawn after the last without joining or reordering, unlike Arabic or Hindi.
func standsAlone(letter rune) bool {
	return unicode.In(letter, unicode.Latin, unicode.Common, unicode.Inherited, unicode.Greek, unicode.Cyrillic,
		unicode.Armenian, unicode.Georgian, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// outlines returns the shapes of a text whose baseline starts at the origin, and its length.
func (f *fonts) outlines(words string, size float64) (outlines [][]xy, length float64) {
	scale := size / float64(fixed.I(unitsPerEm))
	for _, letter := range norm.NFC.String(words) {
		if unicode.In(letter, unicode.Variation_Selector, unicode.Cf) {
			continue
		}
		curves, advance, found := f.glyph(letter)
		if !found || !standsAlone(letter) {
			panic(fault.Mistakef(`PNG cannot draw the %c of "%s"`, letter, source.Shorten(words, 40)).
				Hintf("write SVG or HTML, which can show any text, or change the label"))
		}
		for _, curve := range curves {
			var points [3]xy
			for i, p := range curve.Args {
				points[i] = xy{length + scale*float64(p.X), scale * float64(p.Y)}
			}
			if curve.Op == sfnt.SegmentOpMoveTo {
				outlines = append(outlines, []xy{points[0]})
				continue
			}
			last := &outlines[len(outlines)-1]
			*last = appendCurve(*last, points[:curve.Op]) // a line, a quadratic and a cubic are numbered by their degree
		}
		length += scale * float64(advance)
	}
	return outlines, length
}

// appendCurve follows a Bézier curve from the last corner, by de Casteljau's construction.
func appendCurve(corners, controls []xy) []xy {
	start, steps := corners[len(corners)-1], 4*len(controls)-3
	for step := 1; step <= steps; step++ {
		t, points := float64(step)/float64(steps), append([]xy{start}, controls...)
		for n := len(controls); n > 0; n-- {
			for i := range n {
				points[i] = xy{points[i].x + t*(points[i+1].x-points[i].x), points[i].y + t*(points[i+1].y-points[i].y)}
			}
		}
		corners = append(corners, points[0])
	}
	return corners
}
