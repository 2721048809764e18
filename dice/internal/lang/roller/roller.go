// Package roller draws the numbers of a real roll, and keeps the record of its dice.
package roller

import (
	"bufio"
	cryptorand "crypto/rand"
	"encoding/binary"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Roller is one statement's real rolls. The methods that exact evaluation also reaches accept a nil Roller.
type Roller struct {
	Terms []Term // in the order thrown

	budget  *budget.Budget
	random  io.Reader
	numbers *rand.Rand // draws on random
	// fresh leads from a pool that has just been thrown to its dice in the record, so that a keep can mark them.
	fresh map[value.Value][]thrownDie
	// fixed has those that a let holds. Any number of looks may be taken at them, and only the first count marks them.
	fixed   map[value.Value]*fixedDice
	reasons []string
}

// New draws on seeded, or on crypto/rand if that is nil.
func New(b *budget.Budget, seeded *rand.ChaCha8) *Roller {
	var random io.Reader = seeded
	if seeded == nil {
		random = bufio.NewReaderSize(cryptorand.Reader, 512)
	}
	return &Roller{budget: b, random: random, numbers: rand.New(&byteSource{Reader: random}), fresh: map[value.Value][]thrownDie{}, fixed: map[value.Value]*fixedDice{}}
}

// From draws on a stream of words.
func From(b *budget.Budget, source rand.Source) *Roller {
	return &Roller{budget: b, random: wordReader{source}, numbers: rand.New(source), fresh: map[value.Value][]thrownDie{}, fixed: map[value.Value]*fixedDice{}}
}

type wordReader struct{ rand.Source }

func (r wordReader) Read(bytes []byte) (int, error) {
	for i := range bytes {
		bytes[i] = byte(r.Uint64())
	}
	return len(bytes), nil
}

// byteSource turns random bytes into the words from which math/rand/v2 draws without modulo bias.
type byteSource struct {
	io.Reader
	word [8]byte
}

func (s *byteSource) Uint64() uint64 {
	fill(s.Reader, s.word[:])
	return binary.LittleEndian.Uint64(s.word[:])
}

func fill(random io.Reader, bytes []byte) {
	if _, err := io.ReadFull(random, bytes); err != nil {
		panic(err) // neither crypto/rand nor ChaCha8 can fail
	}
}

// Below returns each number from 0 to n-1 with equal chance.
func (r *Roller) Below(n int) int { return int(r.numbers.Int64N(int64(n))) }

// Weighted returns a function that picks a place in weights, each as often as its weight says.
func (r *Roller) Weighted(weights []*big.Int) func() int {
	upTo, total := make([]*big.Int, len(weights)), new(big.Int)
	for i, weight := range weights {
		total = new(big.Int).Add(total, weight)
		upTo[i] = total
	}
	return func() int {
		drawn := r.bigBelow(total)
		place, _ := slices.BinarySearchFunc(upTo, drawn.Add(drawn, big.NewInt(1)), (*big.Int).Cmp)
		return place
	}
}

// bigBelow is Below for a number of any size, by rejection.
func (r *Roller) bigBelow(n *big.Int) *big.Int {
	if n.IsUint64() {
		return new(big.Int).SetUint64(r.numbers.Uint64N(n.Uint64()))
	}
	bytes, drawn := make([]byte, (n.BitLen()+7)/8), new(big.Int)
	for {
		fill(r.random, bytes)
		drawn.SetBytes(bytes).Rsh(drawn, uint(8*len(bytes)-n.BitLen()))
		if drawn.Cmp(n) < 0 {
			return drawn
		}
	}
}
