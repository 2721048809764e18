package compile

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// heaps hold the items of compounds. The first is scratch, which each play empties, and the second is lasting.
type heaps struct {
	heaps [2][]word
	boxes []value.Value // of the scratch heap
	stack []word        // items that are being gathered
}

// items returns the elements of a list or the dice of a pool. Nothing that a word refers to ever changes.
func (h *heaps) items(w word) []word {
	at := w.address()
	return h.heaps[w>>63][at : at+w.len()]
}

// parts is items for any compound.
func (h *heaps) parts(w word) []word {
	at := w.address()
	return h.heaps[w>>63][at : at+w.stored()]
}

func (h *heaps) item(w word, place int) word { return h.heaps[w>>63][w.address()+place] }

// reserve returns the address of room for n items, which must be filled before anything else is reserved.
func (p *Program) reserve(n int) (word, []word) {
	scratch := &p.heaps.heaps[0]
	at := len(*scratch)
	if at+n > cap(*scratch) {
		p.makeRoom(scratch, n)
	}
	*scratch = (*scratch)[:at+n]
	p.work += n
	return word(at) << 32, (*scratch)[at:]
}

func (p *Program) makeRoom(heap *[]word, n int) {
	const mostWords = 1 << 28
	if budget.Elements(float64(n)); len(*heap)+n > mostWords {
		panic(fault.New(fault.Limit, "this play makes more lists and records than memory holds").Hintf("write it with until or iterate, which keep only the latest state"))
	}
	if len(*heap)+n > 1<<16 {
		p.withWalk(func() { p.budget.Reserve(16 * float64(len(*heap)+n)) })
	}
	*heap = slices.Grow(*heap, max(n, len(*heap), 256))
}

func marksOf(items []word) word { return marksAndTags(items) & (needsCare | hasRecipe) }

// compound copies some items, and takes on their marks.
func (p *Program) compound(header word, items []word) word {
	address, room := p.reserve(len(items))
	var marks word
	for i, item := range items {
		room[i], marks = item, marks|item
	}
	return header | address | marks&(needsCare|hasRecipe)
}

func (p *Program) list(items []word) word { return p.compound(listTag|word(len(items))<<7, items) }

// push adds an item to those that are being gathered.
func (p *Program) push(w word) { p.stack = append(p.stack, w) }

// gathered takes the items from a mark on off the stack. They last until the next push.
func (p *Program) gathered(mark int) []word {
	items := p.stack[mark:]
	p.stack = p.stack[:mark]
	return items
}

// keep returns w in the lasting heap.
func (p *Program) keep(w word) word {
	switch {
	case w.tag() == boxedTag:
		return p.intern(p.boxes[w>>shift])
	case !w.isCompound() || w&lasting != 0:
		return w
	}
	parts, heap := p.parts(w), &p.heaps.heaps[1]
	at := len(*heap)
	if at+len(parts) > cap(*heap) {
		p.makeRoom(heap, len(parts))
	}
	*heap = append(*heap, parts...)
	for i, part := range parts {
		kept := p.keep(part)
		(*heap)[at+i] = kept
	}
	p.work += len(parts)
	return word(uint32(w)) | word(at)<<32 | lasting
}

// heapMark is how full the scratch heap is.
type heapMark struct{ words, boxes int }

func (h *heaps) mark() heapMark { return heapMark{len(h.heaps[0]), len(h.boxes)} }

func (h *heaps) release(m heapMark) { h.heaps[0], h.boxes = h.heaps[0][:m.words], h.boxes[:m.boxes] }

// isCrowded reports whether a loop has left much behind since a mark.
func (h *heaps) isCrowded(m heapMark) bool {
	return len(h.heaps[0])-m.words+16*(len(h.boxes)-m.boxes) > 1<<18
}

// keepOnly frees all that has been made since a mark, but for w.
func (p *Program) keepOnly(m heapMark, w word) word {
	old := heaps{heaps: [2][]word{slices.Clone(p.heaps.heaps[0][m.words:])}, boxes: slices.Clone(p.boxes[m.boxes:])}
	p.release(m)
	moved := map[word]word{}
	var move func(w word) word
	move = func(w word) word {
		switch {
		case w.tag() == boxedTag && int(w>>shift) >= m.boxes:
			return p.box(old.boxes[int(w>>shift)-m.boxes])
		case !w.isCompound() || w&lasting != 0 || w.address() < m.words:
			return w
		}
		if _, known := moved[w]; !known {
			parts := slices.Clone(old.parts(w - word(m.words)<<32))
			for i, part := range parts {
				parts[i] = move(part)
			}
			moved[w] = p.compound(word(uint32(w)), parts)
		}
		return moved[w]
	}
	return move(w)
}

// appendKey appends words that only w, and values identical to it, give.
func (p *Program) appendKey(key []word, w word) []word {
	if w.tag() < boxedTag {
		return append(key, w)
	}
	return p.appendLongKey(key, w)
}

func (p *Program) appendLongKey(key []word, w word) []word {
	if w.tag() == boxedTag {
		return append(key, p.keep(w))
	}
	key = append(key, word(uint32(w)))
	p.nesting++
	if p.nesting > 1000 {
		panic(value.TooDeep())
	}
	for _, part := range p.parts(w) {
		key = p.appendKey(key, part)
	}
	p.nesting--
	if len(key) > budget.MaxOutcomes {
		budget.Elements(float64(len(key)))
	}
	return key
}

// fromKey returns the value at the start of a key, and the rest.
func (p *Program) fromKey(key []word) (word, []word) {
	w, key := key[0], key[1:]
	if !w.isCompound() {
		return w, key
	}
	address, _ := p.reserve(w.stored())
	for i := range w.stored() {
		var part word
		part, key = p.fromKey(key)
		p.heaps.heaps[0][address.address()+i] = part
	}
	return w | address, key
}

// tidily frees what a step has made if it comes to a plain value. Otherwise a recursion would hold the lists of every call under way.
func tidily(s step) step {
	return func(f *frame) word {
		mark := f.mark()
		w := s(f)
		if w.tag() < boxedTag {
			f.release(mark)
		}
		return w
	}
}
