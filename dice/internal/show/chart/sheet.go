package chart

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// Sheet is drawings painted on white, each below the last. The zero value is empty.
// It compresses each as it comes, where package png would need the pixels of all at once.
type Sheet struct {
	packed bytes.Buffer
	packer *zlib.Writer
	height int
	fonts  fonts
}

const sheetWidth, pixelBytes = density * Width, 4

// Add paints a drawing. It panics with a fault, and adds nothing, if no font can write its text.
func (s *Sheet) Add(b *budget.Budget, d *Drawing) {
	const stride = sheetWidth * pixelBytes
	height := density * int(d.height)
	b.Reserve(float64(4*s.packed.Len() + height*stride))
	b.Charge(10 * height * stride)
	pixels := slices.Repeat([]byte{0xff}, height*stride)
	r := &raster{budget: b, image: &image.RGBA{Pix: pixels, Stride: stride, Rect: image.Rect(0, 0, sheetWidth, height)}, fonts: &s.fonts}
	for _, m := range d.marks {
		m.paintOn(r)
	}
	if s.packer == nil {
		s.packer = zlib.NewWriter(&s.packed)
	}
	var line []byte
	for row := range slices.Chunk(pixels, stride) {
		line = append(line[:0], 0) // no filter
		for at := 0; at < stride; at += pixelBytes {
			line = append(line, row[at], row[at+1], row[at+2])
		}
		_, _ = s.packer.Write(line) // a bytes.Buffer does not fail
	}
	s.height += height
}

// PNG ends the sheet and returns it as a file, or returns "" if it is empty.
func (s *Sheet) PNG() string {
	if s.packer == nil {
		return ""
	}
	_ = s.packer.Close()
	order, file := binary.BigEndian, []byte("\x89PNG\r\n\x1a\n")
	chunk := func(name string, data []byte) {
		file = append(append(order.AppendUint32(file, uint32(len(data))), name...), data...)
		file = order.AppendUint32(file, crc32.ChecksumIEEE(file[len(file)-len(data)-len(name):]))
	}
	const eightBits, rgb = 8, 2
	chunk("IHDR", append(order.AppendUint32(order.AppendUint32(nil, sheetWidth), uint32(s.height)), eightBits, rgb, 0, 0, 0))
	chunk("IDAT", s.packed.Bytes())
	chunk("IEND", nil)
	return string(file)
}
