package eval

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// BeginThrow must come before anything is drawn.
func (m *Machine) BeginThrow() {
	if m.probing {
		panic(reachedDice)
	}
	m.Effects |= calls.UsedDice
}

// throwOutcome rolls for real what a built-in has returned as odds.
func (m *Machine) throwOutcome(r lazy.Result) lazy.Result {
	m.BeginThrow()
	var outcomes []value.Value
	var weights []*big.Int
	for v, weight := range r.Outcomes(m.Budget).All() {
		outcomes = append(outcomes, v)
		weights = append(weights, weight)
	}
	if slices.ContainsFunc(outcomes, value.Value.IsOpen) {
		panic("eval: a built-in with endless outcomes must roll them itself")
	}
	v := outcomes[m.roller.Weighted(weights)()]
	if v.Kind() == value.PoolKind {
		return lazy.Fixed(m.RecordPlain(slices.Clone(v.Items()), v.Zero()))
	}
	m.RecordPlain([]value.Value{v}, v.Zero())
	return lazy.Fixed(v)
}

// RecordPlain records a throw in which each face is one die, and returns its pool.
func (m *Machine) RecordPlain(faces []value.Value, zero value.Value) value.Value {
	thrown, ends := roller.Term{Span: m.at.Info().Span, Via: m.via}, make([]int, len(faces))
	for i, face := range faces {
		thrown.Dice = append(thrown.Dice, report.Die{Face: face, Kept: true})
		ends[i] = i + 1
	}
	return m.roller.Record(thrown, faces, ends, zero)
}
