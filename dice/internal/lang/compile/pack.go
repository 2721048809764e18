package compile

import "github.com/alea-dice/alea/dice/internal/lang/resolve"

// packer spells two words as a key of few bytes, since keys are most of what a state costs.
type packer struct {
	words   []word
	depth   int
	isState bool
	met     met
}

// met is what a key has been found to hold.
type met struct {
	isOpen   bool
	counters uint64
	paidTo   resolve.Node
	paid     int64 // what has been added to the counter that is asked about, which a state leaves out
}

// A byte below these is a small whole number. Each of them is followed by so many of the low bytes of a word.
const (
	leastInByte = -16
	threeBytes  = 253
	fourBytes   = 254
	eightBytes  = 255
)

// tail is the bits of a key that do not fill a word yet.
type tail struct {
	bits word
	n    uint
}

// put adds n bits, which are fewer than a word has.
func (p *packer) put(t tail, bits word, n uint) tail {
	if t.n+n < 64 {
		return tail{t.bits | bits<<(t.n%64), t.n + n}
	}
	p.words = append(p.words, t.bits|bits<<(t.n%64))
	return tail{bits >> ((64 - t.n) % 64), t.n + n - 64}
}

// keyOf returns a key that lasts until the next.
func (s *solver) keyOf(first, second word, isState bool) ([]word, met) {
	p := &s.packer
	p.words, p.isState, p.met, p.depth = p.words[:0], isState, met{}, 0
	if t := s.pack(tail{}, []word{first, second}); t.n > 0 {
		p.words = append(p.words, t.bits)
	}
	return p.words, p.met
}

func (s *solver) pack(t tail, items []word) tail {
	p := &s.packer
	for _, w := range items {
		if n := word(w.int() - leastInByte); w&lowBits == 0 && n < threeBytes {
			t = p.put(t, n, 8)
			continue
		}
		own := w
		if w.isCompound() {
			own = word(uint32(w))
		} else if w.tag() >= keptTag {
			own = s.keep(w)
			p.met.isOpen = p.met.isOpen || s.toValue(own).IsOpen()
		}
		switch {
		case own < 1<<24:
			t = p.put(t, own<<8|threeBytes, 32)
		case own < 1<<32:
			t = p.put(t, own<<8|fourBytes, 40)
		default:
			t = p.put(p.put(t, word(uint32(own))<<8|eightBytes, 40), own>>32, 32)
		}
		// A call whose result is worked on further, or that is given a longer roll each time, nests without end.
		const deepest, longest = 100, 1 << 13
		switch {
		case !w.isCompound():
		case w.tag() == counterTag && p.isState:
			s.meetCounter(w)
			t = p.put(t, -leastInByte, 8)
		case p.depth == deepest || len(p.words) > longest:
			panic(giveUp)
		default:
			if w.tag() == counterTag {
				p.met.counters |= 1 << w.id()
			}
			p.depth++
			t = s.pack(t, s.parts(w))
			p.depth--
		}
	}
	return t
}

// unpacker reads a key.
type unpacker struct {
	words []word
	at    uint
}

func (u *unpacker) take(n uint) word {
	bits := u.words[u.at/64] >> (u.at % 64)
	if u.at%64+n > 64 {
		bits |= u.words[u.at/64+1] << (64 - u.at%64)
	}
	u.at += n
	return bits & (1<<n - 1)
}

func (s *solver) unpacked(u *unpacker) (w word) {
	switch first := u.take(8); first {
	case threeBytes:
		w = u.take(24)
	case fourBytes:
		w = u.take(32)
	case eightBytes:
		return u.take(32) | u.take(32)<<32
	default:
		return whole(int64(first) + leastInByte)
	}
	if !w.isCompound() {
		return w
	}
	address, _ := s.reserve(w.stored())
	for i := range w.stored() {
		part := s.unpacked(u)
		s.heaps.heaps[0][address.address()+i] = part
	}
	return w | address
}
