package held

import (
	"encoding/binary"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Cache keeps what has been worked out about queries, for all worlds of a statement. The zero Cache is ready for use.
type Cache struct {
	keys    pool.Keys
	answers map[string]*answers // by the keys of the queries
	// speculating is the least depth of a world that may give new answers.
	speculating int
	// AtWork is how many worlds are under way.
	AtWork int
}

// Forget drops all that is kept, but for the keys while a world is at work: it would take its own questions for new ones.
func (c *Cache) Forget() {
	if c.answers = nil; c.AtWork == 0 {
		c.keys.Forget()
	}
}

// answers is the distribution of the answers to some queries on one roll.
type answers struct {
	*dist.Dist
	byPins map[string]map[string][]row // by the places of the pinned leaves, and then by their values
}

// together returns the distribution of the list of some leaves of one group, or of one leaf.
func (w *World) together(leaves []*leaf) *dist.Dist { return w.answersOf(leaves).Dist }

func (w *World) answersOf(leaves []*leaf) *answers {
	if leaves[0].table != nil {
		return &answers{Dist: leaves[0].table}
	}
	var key []byte
	for _, l := range leaves {
		key = append(binary.AppendUvarint(key, uint64(len(l.key))), l.key...)
	}
	w.budget.Charge(100 + len(key))
	if known := w.cache.answers[string(key)]; known != nil {
		return known
	}
	made := &answers{Dist: w.walk(nil, leaves)}
	if w.cache.answers == nil {
		w.cache.answers = map[string]*answers{}
	}
	w.cache.answers[string(key)] = made
	return made
}

// walk gives up if the queries cannot go through the faces together.
func (w *World) walk(follower *pool.Follower, leaves []*leaf) *dist.Dist {
	queries := make([]pool.Query, len(leaves))
	for i, l := range leaves {
		queries[i] = l.query
	}
	d, possible := pool.Together(w.budget, follower, queries...)
	if !possible {
		panic(w.GiveUp)
	}
	return d
}

// withPins returns some leaves and the pinned ones, by id.
func withPins(leaves []*leaf, pins []fact) []*leaf {
	all := slices.Clone(leaves)
	for _, pin := range pins {
		all = append(all, pin.pinned)
	}
	return distinct(all)
}

// outcomes returns those of some leaves of one group that agree with its pins.
func (w *World) outcomes(leaves []*leaf, pins []fact) outcomes {
	all := withPins(leaves, pins)
	if len(all) == 0 {
		return outcomes{[]row{{nil, one}}, one, true}
	}
	found := w.answersOf(all)
	var places, wanted []byte
	for _, pin := range pins {
		places = binary.AppendUvarint(places, uint64(slices.Index(all, pin.pinned)))
		wanted = pinKey(wanted, pin.value)
	}
	byValues := found.byPins[string(places)]
	if byValues == nil {
		byValues = w.index(found.Dist, all, pins)
		if found.byPins == nil {
			found.byPins = map[string]map[string][]row{}
		}
		found.byPins[string(places)] = byValues
	}
	rows := byValues[string(wanted)]
	if !slices.Equal(all, leaves) {
		rows = w.project(rows, all, leaves)
	}
	return outcomes{rows, found.Total(), found.Counted()}
}

// pinKey does not tell true from 1, as a table that has numbers too does not.
func pinKey(key []byte, v value.Value) []byte { return v.AsNumber().AppendKey(key) }

func (w *World) index(d *dist.Dist, leaves []*leaf, pins []fact) map[string][]row {
	byValues := map[string][]row{}
	var key []byte
	for v, weight := range d.All() {
		w.budget.Charge(100 + v.Cost())
		values := valuesOf(v, len(leaves))
		key = key[:0]
		for _, pin := range pins {
			key = pinKey(key, values[slices.Index(leaves, pin.pinned)])
		}
		byValues[string(key)] = append(byValues[string(key)], row{values, weight})
	}
	return byValues
}

// valuesOf takes apart the answers to so many queries. Of a roll that was lost, each is unknown.
func valuesOf(answers value.Value, n int) []value.Value {
	if n == 1 || answers.IsUnknown() {
		return slices.Repeat([]value.Value{answers}, n)
	}
	return answers.Items()
}

// project leaves out the values of the leaves that are only pinned.
func (w *World) project(rows []row, all, leaves []*leaf) []row {
	w.budget.Charge(len(rows) * (30 + 10*len(all)))
	projected, values := make([]row, len(rows)), make([]value.Value, 0, len(rows)*len(leaves))
	for i, r := range rows {
		for at, l := range all {
			if slices.Contains(leaves, l) {
				values = append(values, r.values[at])
			}
		}
		projected[i] = row{values[i*len(leaves):], r.weight}
	}
	return projected
}
