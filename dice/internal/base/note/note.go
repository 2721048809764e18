// Package note holds warnings that a legal program may not mean what it says.
package note

import (
	"fmt"
	"slices"
)

// Kind is the misunderstanding that a note is about. A statement gets at most one note of each kind.
type Kind uint8

const (
	Reuse Kind = iota
	Counting
	Fractions
	Explosion
	Advantage
	Group
	Percent
	Hiding
	D66
	KeepsAll
	IdleQuestion
	LoopOverTotal
	AddedRows
	SplitList
	Equated
	FixedField
	TotalAsTest
	ThinSample
)

// Note is one warning. The zero Note is none.
type Note struct {
	Kind Kind
	Text string
}

// New returns a note.
func New(kind Kind, format string, args ...any) Note { return Note{kind, fmt.Sprintf(format, args...)} }

// List is notes of different kinds. Its methods never change it, so a cache may keep one.
// It is one word, since the evaluator saves and restores one at every call.
type List struct{ notes *[]Note }

// All returns the notes in the order given.
func (l List) All() []Note {
	if l.notes == nil {
		return nil
	}
	return *l.notes
}

// Has reports whether l has a note of that kind.
func (l List) Has(kind Kind) bool {
	return slices.ContainsFunc(l.All(), func(n Note) bool { return n.Kind == kind })
}

// With returns l and those of the notes whose kinds are new.
func (l List) With(notes ...Note) List {
	for _, n := range notes {
		if n.Text != "" && !l.Has(n.Kind) {
			l = List{new(append(slices.Clip(l.All()), n))}
		}
	}
	return l
}

// Without returns l less any note of that kind.
func (l List) Without(kind Kind) List {
	if !l.Has(kind) {
		return l
	}
	return List{new(slices.DeleteFunc(slices.Clone(l.All()), func(n Note) bool { return n.Kind == kind }))}
}
