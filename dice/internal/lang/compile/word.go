package compile

import "github.com/alea-dice/alea/dice/internal/base/value"

// word is a value. Its lowest four bits are its tag, and the next two its marks.
//
//	whole, truth   the number, above those six
//	fraction       26 bits of denominator, then 32 of numerator
//	text           its place in kept, then a number that equal words share
//	kept, boxed    its place among those values
//	list, pool     a bit for hasSample, 25 bits of length, then the address of its items
//	the others     a spare bit, 10 bits of length, 15 of shape, code or relation, then that address
type word uint64

const (
	wholeTag word = iota
	truthTag
	fractionTag
	textTag
	keptTag  // any other value, for as long as the program lasts
	boxedTag // the same, until the scratch heap is emptied
	listTag
	poolTag
	recordTag
	functionTag // its items are the variables that it reads, as are those of a recipe
	recipeTag
	testTag
	unknownTag // a number that a solver has yet to find; its item is a node of the graph
	counterTag // a number that is only added to; its item is what has been added

	tagMask word = 15
	shift        = 6
	lowBits word = 1<<shift - 1

	needsCare word = 1 << 4 // it is, or holds, something that is not yet a total
	hasRecipe word = 1 << 5
	// hasSample is set on a pool of no dice that has a face for its one item, since that decides its total.
	hasSample word = 1 << 6
	lasting   word = 1 << 63 // its items are in the heap that is never emptied

	no, yes = truthTag, truthTag | 1<<shift

	mostFields, mostIDs = 1<<10 - 1, 1 << 15
	// omitted stands for an argument that is left to its default.
	omitted = tagMask
)

func whole(n int64) word { return word(n << shift) }

func fits(n int64) bool { return n<<shift>>shift == n }

func truth(holds bool) word {
	if holds {
		return yes
	}
	return no
}

func (w word) tag() word { return w & tagMask }

// isWhole reports whether w is a whole number, true or false. Several words can be tested at once, joined by |.
func (w word) isWhole() bool { return w&(lowBits&^truthTag) == 0 }

func (w word) int() int64 { return int64(w) >> shift }

// number returns 1 for true and 0 for false.
func (w word) number() word { return w &^ truthTag }

func (w word) isCompound() bool { return w.tag() >= listTag }

// isPlural reports whether w is dice or a list.
func (w word) isPlural() bool { return w.tag()&^1 == listTag }

// len is that of a list or pool.
func (w word) len() int { return int(uint32(w) >> 7) }

func (w word) id() int { return int(uint32(w) >> 17) }

func (w word) address() int { return int(w << 1 >> 33) }

// stored returns how many items any compound has in the heap.
func (w word) stored() int {
	if w.isPlural() {
		return w.len() + int(w&hasSample>>6)
	}
	return w.len() & mostFields
}

// slice returns some of a list or pool, without copying.
func (w word) slice(from, to int) word {
	if w.tag() == poolTag && from == to {
		if w.stored() == 0 {
			return w
		}
		return w&^(1<<32-1<<7) | hasSample
	}
	return (w&^(1<<32-1<<7) | word(to-from)<<7) + word(from)<<32
}

const emptyList, emptyPool = listTag, poolTag | needsCare

// header returns a word without its items' address, for anything but a list or pool.
func header(tag word, id, length int) word { return tag | word(length)<<7 | word(id)<<17 }

// ratio returns the parts of a fraction or a short whole number.
func (w word) ratio() (over, under int64, ok bool) {
	if w.tag() == fractionTag {
		return int64(w) >> 32, int64(uint32(w) >> shift), true
	}
	return w.int(), 1, w.isWhole() && w.int() == int64(int32(w.int()))
}

// fraction returns over/under in lowest terms, if that fits a word. Under is positive.
func fraction(over, under int64) (word, bool) {
	common := value.WordGCD(over, under)
	if over, under = over/common, under/common; under == 1 {
		return whole(over), fits(over)
	}
	return word(over<<32|under<<shift) | fractionTag, over == int64(int32(over)) && under < 1<<(32-shift)
}
