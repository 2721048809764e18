package compile

import "encoding/binary"

// packer spells two words as a key of few bytes, since keys are most of what a state costs.
type packer struct {
	bytes   []byte
	words   []word
	depth   int
	isState bool
	met     met
}

// met is what a key has been found to hold.
type met struct {
	isOpen   bool
	counters uint64
	paid     int64 // what has been added to the counter that is asked about, which a state leaves out
}

// A byte below these is a small whole number. Each of them is followed by the low bytes of a word.
const (
	leastInByte = -16
	threeBytes  = 253
	fourBytes   = 254
	eightBytes  = 255
)

// keyOf returns a key that lasts until the next.
func (s *solver) keyOf(first, second word, isState bool) ([]word, met) {
	p := &s.packer
	p.isState, p.met, p.depth = isState, met{}, 0
	bytes := s.pack(s.pack(p.bytes[:0], first), second)
	length := len(bytes)
	p.bytes, p.words = append(bytes, 0, 0, 0, 0, 0, 0, 0), p.words[:0]
	for at := 0; at < length; at += 8 {
		p.words = append(p.words, word(binary.LittleEndian.Uint64(p.bytes[at:])))
	}
	return p.words, p.met
}

func (s *solver) pack(bytes []byte, w word) []byte {
	if n := uint64(w.int() - leastInByte); w&lowBits == 0 && n < threeBytes {
		return append(bytes, byte(n))
	}
	p, isCompound := &s.packer, w.isCompound()
	own := w
	switch {
	case isCompound:
		own = word(uint32(w))
	case w.tag() == boxedTag || w.tag() == keptTag:
		own = s.keep(w)
		p.met.isOpen = p.met.isOpen || s.toValue(own).IsOpen()
	}
	switch {
	case own < 1<<24:
		bytes = append(bytes, threeBytes, byte(own), byte(own>>8), byte(own>>16))
	case own < 1<<32:
		bytes = binary.LittleEndian.AppendUint32(append(bytes, fourBytes), uint32(own))
	default:
		bytes = binary.LittleEndian.AppendUint64(append(bytes, eightBytes), uint64(own))
	}
	if !isCompound {
		return bytes
	}
	if w.tag() == counterTag && p.isState {
		s.meetCounter(w)
		return append(bytes, -leastInByte)
	}
	// A call whose result is worked on further, or that is given a longer roll each time, nests without end.
	const deepest, longest = 100, 1 << 16
	if p.depth++; p.depth > deepest || len(bytes) > longest {
		panic(giveUp)
	}
	for _, part := range s.parts(w) {
		if n := uint64(part.int() - leastInByte); part&lowBits == 0 && n < threeBytes {
			bytes = append(bytes, byte(n))
		} else {
			bytes = s.pack(bytes, part)
		}
	}
	p.depth--
	return bytes
}

// fromPacked returns the two words of a key.
func (s *solver) fromPacked(key []word) (first, second word) {
	bytes := s.packer.bytes[:0]
	for _, w := range key {
		bytes = binary.LittleEndian.AppendUint64(bytes, uint64(w))
	}
	s.packer.bytes = bytes
	first, bytes = s.unpacked(bytes)
	second, _ = s.unpacked(bytes)
	return first, second
}

func (s *solver) unpacked(bytes []byte) (w word, rest []byte) {
	switch bytes[0] {
	case threeBytes:
		w, bytes = word(bytes[1])|word(bytes[2])<<8|word(bytes[3])<<16, bytes[4:]
	case fourBytes:
		w, bytes = word(binary.LittleEndian.Uint32(bytes[1:])), bytes[5:]
	case eightBytes:
		return word(binary.LittleEndian.Uint64(bytes[1:])), bytes[9:]
	default:
		return whole(int64(bytes[0]) + leastInByte), bytes[1:]
	}
	if !w.isCompound() {
		return w, bytes
	}
	address, _ := s.reserve(w.stored())
	for i := range w.stored() {
		var part word
		part, bytes = s.unpacked(bytes)
		s.heaps.heaps[0][address.address()+i] = part
	}
	return w | address, bytes
}
