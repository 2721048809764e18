package chart

import "fmt"

// Colour is red, green and blue, a byte each.
type Colour uint32

// String spells the colour as CSS does.
func (c Colour) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

const (
	ink   Colour = 0x222222 // of text and rules; a dark page swaps it for a light one
	black Colour = 0x111111 // of text on a coloured ground, on any page
	white Colour = 0xffffff
)

// Success is the ground of a die that counts as one. White reads on it.
const Success Colour = 0x007a59

// MaxSeries is how many series can be told apart.
const MaxSeries = 2 * colours

const colours = 6

// SeriesColour returns the colour of a series. The palette is Okabe and Ito's for
// colour-blind readers, without black and yellow, and with a lighter blue.
func SeriesColour(series int) Colour {
	return [colours]Colour{0x2b7fc3, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9}[series%colours]
}

// BandColours returns the colours of n bands of a bar. A few with an order run from red through sand to
// blue, as from failure to success. More would blur, and so run from light to dark through several hues.
func BandColours(n int, ordered bool) []Colour {
	ramp := []Colour{0xc4492d, 0xeb9a4d, 0xeedca6, 0x86bde0, 0x2a6fb0}
	if n > len(ramp)+1 {
		ramp = []Colour{0xf7eba6, 0xa3d68c, 0x3cb5a6, 0x2b7fc3, 0x5b4bb0, 0x9c2f86}
	}
	bands := make([]Colour, n)
	for i := range bands {
		switch {
		case ordered && n > 1:
			at := float64(i*(len(ramp)-1)) / float64(n-1)
			below := min(int(at), len(ramp)-2)
			bands[i] = mix(ramp[below], ramp[below+1], at-float64(below))
		case i < colours:
			bands[i] = SeriesColour(i)
		default:
			bands[i] = mix(SeriesColour(i), white, 0.6)
		}
	}
	return bands
}

// Translucent spells the colour for CSS with an opacity below 1.
func (c Colour) Translucent(opacity float64) string {
	rgb := c.channels()
	return fmt.Sprintf("rgba(%g,%g,%g,0.%02d)", rgb[0], rgb[1], rgb[2], int(100*opacity+0.500001))
}

func (c Colour) channels() [3]float64 {
	return [3]float64{float64(c >> 16 & 0xff), float64(c >> 8 & 0xff), float64(c & 0xff)}
}

func mix(from, to Colour, share float64) (mixed Colour) {
	for i, start := range from.channels() {
		mixed = mixed<<8 | Colour(start+(to.channels()[i]-start)*share+0.500001)
	}
	return mixed
}

// lettering returns the colour of text on this ground.
func (c Colour) lettering() Colour {
	const darkestForBlack = 118
	if rgb := c.channels(); 0.3*rgb[0]+0.59*rgb[1]+0.11*rgb[2] < darkestForBlack {
		return white
	}
	return black
}

// tint is light enough at every shade for dark text.
func tint(shade float64) Colour { return mix(0xeef5fb, 0x3f92d2, shade) }
