package compile

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// A sample is played in batches, each with a stream of its own. So it does not depend on which goroutine plays which.
const batchPlays = 1024

// Sampling says how to play.
type Sampling struct {
	Plays   int
	Seed    uint64
	Workers int
	Want    Want
	// NoTables draws every die, and NoCompiling leaves each play to the walk.
	NoTables, NoCompiling bool
	// Progress is told how many plays are done. Like the host, it is called by one goroutine at a time.
	Progress func(plays int)
}

// shared lets the programs of one sample take turns at the walk.
type shared struct {
	mutex  sync.Mutex
	holder atomic.Pointer[Program]

	nextBatch, firstFailed atomic.Int64
	played                 int
}

func (s *shared) lock(p *Program) {
	s.mutex.Lock()
	s.holder.Store(p)
}

func (s *shared) unlock() {
	s.holder.Store(nil)
	s.mutex.Unlock()
}

// player is a program for one rule, and the tally of its plays.
type player struct {
	*Program
	rule     *body
	inputs   []word
	outcomes index
	counts   []int64
	batch    int64
	stopped  *fault.Fault
	bug      *fault.Bug
}

func newPlayer(b *budget.Budget, host Host, rule Closure, want Want, t *tables) *player {
	p := &player{Program: New(b, host)}
	p.dice = rand.NewPCG(0, 0)
	if t != nil {
		p.adopt(t)
	}
	p.rule = p.codeOf(namedNode{rule.Node, rule.Names}).body(want)
	for _, local := range rule.Locals {
		p.inputs = append(p.inputs, p.keep(p.fromThing(local)))
	}
	return p
}

// seed starts a stream. Hashing keeps those of neighbouring batches unrelated.
func (p *player) seed(seed uint64, batch int64) {
	var key [16]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(batch))
	sum := sha256.Sum256(key[:])
	p.dice.Seed(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}

func (p *player) playOnce() word {
	p.release(heapMark{})
	if p.rule.only != nil {
		p.spend(2)
		return p.rule.only.draw(p.Program)
	}
	copy(p.root.next().slots[:], p.inputs)
	return p.root.invoke(p.rule, nil)
}

// Sample plays a rule so many times, and returns how often it came to each outcome.
func Sample(b *budget.Budget, host Host, rule Closure, how Sampling) *dist.Dist {
	if _, isFunction := rule.Node.(*resolve.Lambda); isFunction {
		host.Play(rule, nil, Total, nil)
	}
	var t *tables
	if !how.NoTables && !how.NoCompiling {
		t = learnTables(b, host, rule, how)
	}
	batches := int64((how.Plays + batchPlays - 1) / batchPlays)
	s, players := &shared{}, make([]*player, max(min(int64(how.Workers), batches), 1))
	s.firstFailed.Store(batches)
	for i := range players {
		players[i] = newPlayer(b, host, rule, how.Want, t)
		players[i].shared, players[i].isWalked = s, how.NoCompiling
	}
	var all sync.WaitGroup
	for _, p := range players {
		all.Go(func() { p.playBatches(how) })
	}
	all.Wait()
	slices.SortFunc(players, func(p, q *player) int { return cmp.Compare(p.batch, q.batch) })
	for _, p := range players {
		if p.bug != nil {
			panic(p.bug)
		}
		if p.stopped != nil {
			panic(p.stopped)
		}
	}
	seen := dist.NewBuilder(b)
	for _, p := range players {
		p.shared = nil
		for id, count := range p.counts {
			p.release(heapMark{})
			w, _ := p.fromKey(p.outcomes.key(id))
			seen.Add(p.toValue(w), big.NewInt(count))
		}
	}
	return seen.Dist()
}

// learnTables makes some plays that do not count.
func learnTables(b *budget.Budget, host Host, rule Closure, how Sampling) *tables {
	const mostPlays, mostWork = 3000, 2e7
	t := &tables{learning: true, allowance: min(1000*float64(how.Plays), 5e8)}
	p, plays := newPlayer(b, host, rule, how.Want, t), min(how.Plays/30, mostPlays)
	p.seed(how.Seed, -1)
	// Whether a table pays is judged by the second half, once most have been made.
	for half := 1; half <= 2; half++ {
		for _, made := range t.made {
			made.body.credit = 0
		}
		for i := 0; i < plays/2 && p.work < half*mostWork/2; i++ {
			p.playOnce()
		}
	}
	t.finish()
	return t
}

// playBatches stops at a play that fails. Earlier batches are still played, so the fault that is reported is always the same.
func (p *player) playBatches(how Sampling) {
	s := p.shared
	defer func() {
		if thrown := recover(); thrown != nil {
			p.bug, _ = thrown.(*fault.Bug)
		}
		for first := s.firstFailed.Load(); (p.stopped != nil || p.bug != nil) && p.batch < first && !s.firstFailed.CompareAndSwap(first, p.batch); {
			first = s.firstFailed.Load()
		}
	}()
	p.stopped = fault.Catch(func() {
		for p.batch = s.nextBatch.Add(1) - 1; p.batch < s.firstFailed.Load(); p.batch = s.nextBatch.Add(1) - 1 {
			plays := min(batchPlays, how.Plays-int(p.batch)*batchPlays)
			p.seed(how.Seed, p.batch)
			for i := 0; i < plays && p.batch < s.firstFailed.Load(); i++ {
				p.tally(p.playOnce())
			}
			p.withWalk(func() {
				s.played += plays
				how.Progress(s.played)
			})
		}
	})
}

func (p *player) tally(w word) {
	p.key = p.appendKey(p.key[:0], w)
	id := p.outcomes.find(p.key)
	if id < 0 {
		budget.Outcomes(float64(len(p.counts)))
		id, p.counts = p.outcomes.add(p.key), append(p.counts, 0)
	}
	p.counts[id]++
}
