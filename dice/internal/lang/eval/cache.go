package eval

import (
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Shortcuts are ways to save work that never change an answer. Tests turn them off, or force them, to show it.
type Shortcuts struct {
	NoCaches    bool
	NoCompiling bool
	NoTables    bool // a sample draws every die
	NoFractions bool // a graph of states stays in decimals, however small
	Workers     int  // of a sample; 0 for one on each core
	Holding     When // a let holds its rolls; if Never, it does not regroup them either
}

// When says when a shortcut is taken.
type When uint8

const (
	ByCost When = iota
	Always
	Never
)

// caches hold results that could be worked out again.
type caches struct {
	shortcuts Shortcuts
	PlainDice map[[2]int]lazy.Result // by number and sides
	FairDice  map[int]*dist.Dist     // by sides
	answers   held.Cache
	games     map[string]*endlessGame
	keys
}

// Evict drops the caches, but for the latest calls.
func (m *Machine) Evict() {
	m.table.Evict()
	clear(m.frames[len(m.frames):cap(m.frames)])
	m.PlainDice, m.FairDice, m.games = nil, nil, nil
	m.answers.Forget()
	m.ForgetCode()
	m.keys.forget()
}

// Put makes a map when its first entry comes, since most statements need few of them.
func Put[K comparable, V any](in *map[K]V, key K, v V) V {
	if *in == nil {
		*in = map[K]V{}
	}
	(*in)[key] = v
	return v
}
