package compile

import (
	"math/bits"
	"slices"
)

// index numbers distinct keys from 0, in the order in which it meets them. It holds no pointers, so the collector skips it.
type index struct {
	slots []uint64 // the high half of a key's hash, and 1 more than its number; 0 if free
	ends  []uint32 // of each key in words
	words []word
}

func hashOf(key []word) uint64 {
	hash := uint64(len(key))
	for _, w := range key {
		hi, lo := bits.Mul64(hash^uint64(w)^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
		hash = hi ^ lo
	}
	return hash
}

func (x *index) len() int { return len(x.ends) }

func (x *index) key(id int) []word {
	if id == 0 {
		return x.words[:x.ends[0]]
	}
	return x.words[x.ends[id-1]:x.ends[id]]
}

// find returns the number of a key, or -1.
func (x *index) find(key []word) int {
	if x.slots == nil {
		return -1
	}
	hash, mask := hashOf(key)>>32, uint64(len(x.slots)-1)
	for at := hash & mask; x.slots[at] != 0; at = (at + 1) & mask {
		if id := int(uint32(x.slots[at])) - 1; x.slots[at]>>32 == hash && slices.Equal(x.key(id), key) {
			return id
		}
	}
	return -1
}

// add numbers a key that is new.
func (x *index) add(key []word) int {
	if 2*len(x.ends) >= len(x.slots) {
		old := x.slots
		x.slots = make([]uint64, max(2*len(old), 16))
		for _, slot := range old {
			if slot != 0 {
				x.place(slot)
			}
		}
	}
	x.words = append(x.words, key...)
	x.ends = append(x.ends, uint32(len(x.words)))
	x.place(hashOf(key)>>32<<32 | uint64(len(x.ends)))
	return len(x.ends) - 1
}

func (x *index) place(slot uint64) {
	mask := uint64(len(x.slots) - 1)
	at := slot >> 32 & mask
	for x.slots[at] != 0 {
		at = (at + 1) & mask
	}
	x.slots[at] = slot
}
