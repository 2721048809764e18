// Package decimal solves a graph of states in floating point, with a proven bound on every error.
//
// A game, a recursion and a question about best play all become one kind of graph, in which each node is an outcome,
// or follows from other nodes by a rule. Values go backwards through it and chances go forwards, one strongly connected part at a time.
package decimal

import (
	"math"
	"math/big"
	"unsafe"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Node is a place in a graph.
type Node int32

// Kind is how a node follows from its targets.
type Kind uint8

const (
	waiting Kind = iota // for its rule
	busy                // its rule is being worked out
	outcome
	Chance // one of them, with factors that add up to 1
	Round  // its one target, a round later
	Sum    // of multiples
	Greatest
	Least
)

// Rule is what nodes with the same factors share.
type Rule struct {
	Kind    Kind
	Factors []float64 // one for each target
	// Each factor is right to within a share Error of itself, but for Slack.
	Error, Slack float64
	// Exact returns a factor. It is nil if they are not known exactly.
	Exact func(place int) *big.Rat

	least float64 // of the factors' sizes
}

// RuleID is the place of a rule in a graph.
type RuleID int32

// Same is the rule of a node that only stands for its one target, and NextRound the same after a round.
const Same, NextRound RuleID = 3, 4

// Graph holds nodes, and the values of those that have been solved. Its arrays hold no pointers.
type Graph struct {
	budget   *budget.Budget
	nodes    []node
	targets  []Node
	rules    []Rule
	outcomes []value.Value

	// Expand must Define a node that was waiting.
	Expand func(n Node, state int)

	values    []Ball
	search    search
	system    system
	cycleBits map[uint64]float64
}

type node struct {
	rule  RuleID
	first uint32 // of its targets, or the number of its outcome or state
}

// New returns a graph without nodes.
func New(b *budget.Budget) *Graph {
	g := &Graph{budget: b, cycleBits: map[uint64]float64{}, rules: []Rule{{Kind: waiting}, {Kind: busy}, {Kind: outcome}}}
	for _, kind := range []Kind{Chance, Round} {
		g.AddRule(Rule{Kind: kind, Factors: []float64{1}, Exact: func(int) *big.Rat { return big.NewRat(1, 1) }})
	}
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// AddRule keeps a rule. A factor too small for a float must be given as Tiny.
func (g *Graph) AddRule(r Rule) RuleID {
	r.least = math.Inf(1)
	for _, factor := range r.Factors {
		r.least = min(r.least, math.Abs(factor))
	}
	if r.least <= Tiny {
		r.Slack += Tiny
	}
	g.rules = append(g.rules, r)
	return RuleID(len(g.rules) - 1)
}

// Grown returns a slice with n more zero elements, if the memory limit has room for them.
func Grown[T any](b *budget.Budget, s []T, n int) []T {
	if size := len(s) + n; size > cap(s) {
		if size > math.MaxInt32 {
			panic(fault.New(fault.Limit, "this game has more moves than the limit of 2 billion"))
		}
		size += min(size, max(size/4, 1<<22))
		b.Reserve(float64(size) * float64(unsafe.Sizeof(s[0])))
		s = append(make([]T, 0, size), s...)
	}
	return s[:len(s)+n]
}

func (g *Graph) add(n node) Node {
	g.nodes = Grown(g.budget, g.nodes, 1)
	g.nodes[len(g.nodes)-1] = n
	return Node(len(g.nodes) - 1)
}

// AddWaiting returns a node for Expand to define, which will be told that number.
func (g *Graph) AddWaiting(state int) Node { return g.add(node{first: uint32(state)}) }

// AddOutcome returns a node that comes to v. An open value stands for all that is not followed further.
func (g *Graph) AddOutcome(v value.Value) Node {
	g.outcomes = append(g.outcomes, v)
	return g.add(node{RuleID(outcome), uint32(len(g.outcomes) - 1)})
}

// Row is the place of some targets, which several nodes may share.
type Row uint32

// AddRow returns room for n targets.
func (g *Graph) AddRow(n int) Row {
	g.targets = Grown(g.budget, g.targets, n)
	return Row(len(g.targets) - n)
}

// Targets returns the first n of a row, for as long as no other is added.
func (g *Graph) Targets(r Row, n int) []Node { return g.targets[r : int(r)+n] }

// AddNode returns a node whose targets are the first of a row.
func (g *Graph) AddNode(rule RuleID, r Row) Node { return g.add(node{rule, uint32(r)}) }

// Add is AddNode with a row of its own.
func (g *Graph) Add(rule RuleID, targets ...Node) Node {
	r := g.AddRow(len(targets))
	copy(g.targets[r:], targets)
	return g.AddNode(rule, r)
}

// Define makes a node that was waiting stand for another. If that is the latest, and nothing else refers to it, it can take its place.
func (g *Graph) Define(n, as Node, isUnused bool) {
	if !isUnused || int(as) != len(g.nodes)-1 {
		as = g.Add(Same, as)
	}
	g.nodes[n], g.nodes = g.nodes[as], g.nodes[:as]
}

// IsWaiting reports whether a node has yet to be expanded.
func (g *Graph) IsWaiting(n Node) bool { return g.nodes[n].rule == RuleID(waiting) }

// Open expands a node, if it is waiting.
func (g *Graph) Open(n Node) {
	if g.IsWaiting(n) {
		g.nodes[n].rule = RuleID(busy)
		g.Expand(n, int(g.nodes[n].first))
	}
}

// RuleOf returns the rule of a node, and its targets.
func (g *Graph) RuleOf(n Node) (*Rule, []Node) {
	r := &g.rules[g.nodes[n].rule]
	if r.Kind <= outcome {
		return r, nil
	}
	return r, g.Targets(Row(g.nodes[n].first), len(r.Factors))
}

// Unsolved is the detour of a graph that has no solution here. Exact odds may have one, or else the words for why not.
var Unsolved = fault.New(fault.Detour, "this cannot be solved in decimals")

// Endless is the same for a graph with a part that cannot be left.
var Endless = fault.New(fault.Detour, "this game may never end")
