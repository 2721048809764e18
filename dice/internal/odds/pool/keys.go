package pool

import (
	"encoding/binary"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Keys spells queries, such that those with one key ask the same of dice that fall alike. The zero Keys is ready for use.
type Keys struct {
	ids  map[*Pool]int // of dice that are left to chance
	dice map[*dist.Dist]int
	last int
}

// Forget lets go of the pools that have been seen. They get new keys.
func (k *Keys) Forget() { k.ids, k.dice = nil, nil }

// Of returns the key of a query.
func (k *Keys) Of(q Query) string {
	key := q.start.AppendKey(append(make([]byte, 0, 128), byte(q.kind)))
	key = append(appendInts(key, len(q.fold.Key), len(q.scores), len(q.pools)), q.fold.Key...)
	for _, scores := range q.scores {
		key = scores.appendKey(key)
	}
	if q.pairing != nil {
		key = q.pairing.appendKey(key)
	}
	for _, p := range q.pools {
		key = k.appendPool(key, p)
	}
	return string(key)
}

// OfRerolled returns a key for some rolled dice beside some that are not, which is the same for all that fall alike. It fails for other pools.
func (k *Keys) OfRerolled(p *Pool) (string, bool) {
	if p.kind != unionKind {
		return "", false
	}
	key := p.zero.AppendKey(make([]byte, 0, 64))
	for _, part := range p.parts {
		if part.kind != fixedKind && part.kind != diceKind {
			return "", false
		}
		if k.dice == nil {
			k.dice = map[*dist.Dist]int{}
		}
		if k.dice[part.die] == 0 {
			k.dice[part.die] = len(k.dice) + 1
		}
		key = part.rolled.AppendKey(appendInts(key, k.dice[part.die], part.n))
	}
	return string(key), true
}

func (k *Keys) appendPool(key []byte, p *Pool) []byte {
	key = p.zero.AppendKey(append(key, byte(p.kind)))
	switch p.kind {
	case heldKind:
		return k.appendPool(appendInts(key, p.source.ID), p.source.dice)
	case diceKind, explodingKind, listedKind:
		if k.ids[p] == 0 {
			if k.ids == nil {
				k.ids = map[*Pool]int{}
			}
			k.last++
			k.ids[p] = k.last
		}
		return appendInts(key, k.ids[p])
	}
	key = p.table.appendKey(p.rolled.AppendKey(key))
	key = strconv.AppendBool(appendInts(key, p.skip, p.n, p.share, p.fewest, p.most, len(p.parts), len(p.orders)), p.fromLow)
	for _, order := range p.orders {
		key = order.appendKey(key)
	}
	for _, part := range p.parts {
		key = k.appendPool(key, part)
	}
	return key
}

func (t *faceMap) appendKey(key []byte) []byte {
	if t == nil {
		return append(key, 0)
	}
	key = appendInts(key, len(t.results)+1)
	for _, result := range t.results {
		key = result.AppendKey(key)
	}
	return key
}

func appendInts(key []byte, numbers ...int) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}
