package value

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// AppendKey appends bytes that only v, and values identical to it, give.
func (v Value) AppendKey(key []byte) []byte {
	const withFields = 0x80
	start := len(key)
	key = binary.AppendVarint(append(key, byte(v.Kind())), v.n)
	switch v.Kind() {
	case RatKind:
		key = appendRat(key, v.box.rat)
	case ApproxKind, OpenKind:
		if v.IsFormula() {
			key[start] |= withFields
			for _, operand := range v.box.items {
				key = operand.AppendKey(key)
			}
			break
		}
		s := v.box.span
		key = appendRat(appendRat(key, s.Lo), s.Hi)
		key = strconv.AppendBool(strconv.AppendBool(append(key, byte(s.Shape)), s.Whole), s.Vague)
		key = strconv.AppendBool(key, s.Circular)
		key = binary.AppendUvarint(binary.AppendUvarint(key, math.Float64bits(s.Goal)), uint64(v.box.identity))
	case TextKind:
		key = appendString(appendString(key, v.Text()), v.Scale().identity())
	case ListKind, RecordKind, PoolKind:
		if v.box.fields != nil {
			key[start] |= withFields
			key = appendString(key, v.box.fields.key)
		}
		key = binary.AppendUvarint(key, uint64(len(v.box.items)))
		for _, item := range v.box.items {
			key = item.AppendKey(key)
		}
	}
	return key
}

func appendString(key []byte, s string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(s))), s...)
}

func appendRat(key []byte, r *big.Rat) []byte {
	if r == nil {
		return append(key, 3)
	}
	key = append(key, byte(r.Sign()+1))
	for _, part := range []*big.Int{r.Num(), r.Denom()} {
		key = binary.AppendUvarint(key, uint64(len(part.Bits())))
		for _, word := range part.Bits() {
			key = binary.AppendUvarint(key, uint64(word))
		}
	}
	return key
}

// MostPacked is the most items that Pack takes.
const MostPacked = 7

// Pack puts a few integers into 59 bits, if they are small enough, and their number into 3 more. A word is the quickest key.
func Pack(items []Value) (key uint64, ok bool) {
	if len(items) > MostPacked {
		return 0, false
	}
	width := [...]uint8{0, 59, 29, 19, 14, 11, 9, 8}[len(items)] & 63
	for _, v := range items {
		raised := uint64(v.n + 1<<width/2)
		if v.box != nil || raised>>width != 0 {
			return 0, false
		}
		key = key<<width | raised
	}
	return key | uint64(len(items))<<59, true
}

func (v Value) packed() (uint64, bool) {
	if v.Kind() != ListKind {
		return 0, false
	}
	return Pack(v.box.items)
}

// Index numbers distinct values from 0, in the order in which it meets them.
type Index struct {
	Values []Value
	ints   map[int64]int32
	lists  map[uint64]int32 // that can be packed
	others map[string]int32
	key    []byte
}

// Of returns the number of v, and whether v is new.
func (x *Index) Of(v Value) (id int, isNew bool) {
	if id, known := x.Find(v); known {
		return id, false
	}
	id, x.Values = len(x.Values), append(x.Values, v)
	switch {
	case x.ints != nil:
		x.record(id)
	case id == fewValues:
		x.ints, x.lists, x.others = map[int64]int32{}, map[uint64]int32{}, map[string]int32{}
		for earlier := range x.Values {
			x.record(earlier)
		}
	}
	return id, true
}

// fewValues is how many values are searched one by one, which spares small tables their maps.
const fewValues = 8

func (x *Index) record(id int) {
	if v := x.Values[id]; v.box == nil {
		x.ints[v.n] = int32(id)
	} else if key, ok := v.packed(); ok {
		x.lists[key] = int32(id)
	} else {
		x.key = v.AppendKey(x.key[:0])
		x.others[string(x.key)] = int32(id)
	}
}

// Find returns the number of v, if it has one.
func (x *Index) Find(v Value) (id int, known bool) {
	if x.ints == nil {
		id = slices.IndexFunc(x.Values, v.Identical)
		return id, id >= 0
	}
	if v.box == nil {
		found, known := x.ints[v.n]
		return int(found), known
	}
	if key, ok := v.packed(); ok {
		found, known := x.lists[key]
		return int(found), known
	}
	x.key = v.AppendKey(x.key[:0])
	found, known := x.others[string(x.key)]
	return int(found), known
}

// Identical reports whether v and w have the same key.
func (v Value) Identical(w Value) bool {
	switch {
	case v == w:
		return true
	case v.Kind() != w.Kind() || v.n != w.n:
		return false
	case v.Kind() == RatKind:
		return v.box.rat.Num().Cmp(w.box.rat.Num()) == 0 && v.box.rat.Denom().Cmp(w.box.rat.Denom()) == 0
	case v.IsFormula() && w.IsFormula():
		return slices.EqualFunc(v.box.items, w.box.items, Value.Identical)
	case v.Kind() == TextKind:
		return v.Text() == w.Text() && v.Scale().Same(w.Scale())
	case v.Kind() >= ListKind:
		return v.box.fields.Same(w.box.fields) && slices.EqualFunc(v.box.items, w.box.items, Value.Identical)
	}
	return bytes.Equal(v.AppendKey(nil), w.AppendKey(nil))
}
