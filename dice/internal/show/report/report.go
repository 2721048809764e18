// Package report says what a statement shows, before any format.
// It knows nothing of the syntax. No value in a report is open.
package report

import (
	"math/big"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Kind is the form of a report.
type Kind uint8

const (
	Single     Kind = iota // one result
	Comparison             // several results
	Sweep                  // results of a for that are all fixed numbers or chances
	Rolled                 // real rolls
	Defined                // a name or function was defined; only a prompt shows it
	Message                // Text is what a command has to say, already laid out
	// The rest are remarks, which only a document holds.
	Heading // Title heads what follows
	Held    // the assert with the condition Text, and the reason Title, held
	Program // Text is a program that was run, and Title its name
)

// Report is everything that one statement shows.
type Report struct {
	// InAlea is set if another language made the results. It spells them in alea's, or returns "".
	InAlea func() string
	// Exactly is set if some results are in decimals only because their fractions are long. It works those out, or returns nil at a limit.
	Exactly func(*budget.Budget) *Report

	Kind   Kind
	Title  string // the program's own, or empty
	Axes   []Axis // the loop variables, outermost first
	Text   string
	Notes  []string
	Inputs []Setting // that the results depend on; each Label is the input's own
	// Results are in loop order: the first for outermost, the items innermost.
	// A Defined report has one; if that has only a label, nothing more is known.
	Results []Result
	Items   int    // how many items the statement has
	Pairs   []Pair // of a comparison of up to 8 numeric results, each pair once with A < B
	Rolls   []Roll
	// Summarize, if set, fills in the result of a Defined report. Most of those are never shown.
	Summarize func(*budget.Budget, *Result)
}

// Axis is a loop variable of a statement.
type Axis struct {
	Name  string // of the variable
	Title string // what tables and charts call it instead, or empty
}

// Result is one item at one setting of the loop variables.
// Exactly one of Chance, Value and Odds is set.
type Result struct {
	Label string    // its own, or its source text with the loop values: "n d6 (n=3)"
	Item  string    // the item's name across the loop: its label if that never varies, or its source text
	Words string    // plain notation in words, or empty
	For   []Setting // the loop variables, outermost first
	// Statistic is the question that the item asks, such as "mean", if it is nothing but one.
	Statistic string
	Elements  []string // the source of each element, if the item is written as a list

	// Plays is how many the result rests on, if it is a sample or holds a figure from one; else 0.
	Plays int

	Chance *value.Value // of a yes/no result; exact or approximate
	Value  *value.Value // the only possible outcome
	Odds   *Odds
}

// Number returns the chance or fixed number that r is, if it is one.
func (r *Result) Number() (value.Value, bool) {
	switch {
	case r.Chance != nil:
		return *r.Chance, true
	case r.Value != nil && r.Value.IsNumber():
		return *r.Value, true
	}
	return value.Value{}, false
}

// IsChance reports whether r is a yes/no result, or a number that comes straight from P.
func (r *Result) IsChance() bool {
	return r.Chance != nil || r.Value != nil && r.Value.IsNumber() && (r.Statistic == "P" || r.Value.IsChance())
}

// LabelVaries reports whether r has a label of its own that changes with the loops.
func (r *Result) LabelVaries() bool {
	return len(r.For) > 0 && r.Label != r.Item && !strings.HasPrefix(r.Label, r.Item+" ("+r.For[0].Name+"=")
}

// Setting is the value of a loop variable. A recipe that rolls is given as its source text.
type Setting struct {
	Name  string
	Value value.Value
	Label string      // what the loop's own label calls this value, or empty
	Known value.Value // what stands for the value where people read it
}

// KnownAmong returns what stands for each of some values. Records without a name are known by their first text, if that tells them apart.
func KnownAmong(values []value.Value) []value.Value {
	named, worded, seen := make([]value.Value, len(values)), make([]value.Value, len(values)), map[string]bool{}
	for i, v := range values {
		if named[i] = KnownAs(v); named[i].Kind() != value.RecordKind {
			continue
		}
		if first := slices.IndexFunc(v.Items(), func(item value.Value) bool { return item.Kind() == value.TextKind && !item.IsSource() }); first >= 0 {
			worded[i] = v.Items()[first]
			seen[worded[i].Text()] = true
		}
	}
	if len(seen) == len(values) {
		return worded
	}
	return named
}

// KnownAs returns a record's name, if it has one, and any other value as it is.
func KnownAs(v value.Value) value.Value {
	if v.Kind() == value.RecordKind {
		if name, isNamed := v.Field("name"); isNamed {
			return name
		}
	}
	return v
}

// Odds is a distribution that is shown by its outcomes.
type Odds struct {
	// Table has the outcomes to list, or is nil when the roll is too large to
	// tabulate. Its weights and those of Below and Above add up to its total.
	Table *dist.Dist
	Empty bool // the die has no faces, and so no table
	// Approximate is set when each weight is right to twelve digits only.
	Approximate bool
	// Digits, unless 0, is how many are right instead, and Slack how far out any sum of weights may be besides.
	Digits       int
	Slack        *big.Int
	Below, Above *Remainder // nil where nothing lies beyond the table
	// Other is the weight of unlisted outcomes that lie on no one side, as with lists; or nil.
	Other *big.Int
	Stats Stats
	// TextOrder ranks text outcomes as the program first mentions them, which is how they are listed.
	TextOrder map[string]int
}

// Remainder is everything less, or more, than Bound.
type Remainder struct {
	Bound  value.Value
	Weight *big.Int
}

// Stats summarises numeric outcomes. Each is exact or approximate, or nil where
// it does not exist or is not known.
type Stats struct{ Min, Max, Mean, Variance, SD, Median, Mode *value.Value }

// Pair compares results A and B, rolled independently.
type Pair struct {
	A, B                 int
	Greater, Equal, Less value.Value // the chances that A is so
}

// Roll is one real roll of one item.
type Roll struct {
	Label  string
	Source string // the item as written, on one line
	For    []Setting
	Value  value.Value
	Terms  []Term // in the order rolled
	// Reasons are the few comparisons behind a true or false, each turned so that it holds: "2 < 3".
	Reasons []string
	// Chance is that of this value or more for a number, and of this very value
	// otherwise. It is nil when working it out is not quick.
	Chance *value.Value
}

// Term is one throw of dice.
type Term struct {
	Source string // "4d6 drop lowest"
	// Via is the innermost name or call through which the dice were reached, such as
	// "attack(7, 15)". It is empty for dice written in the item itself, and then
	// End is the byte offset in the roll's Source just past the term.
	Via   string
	End   int
	Sides int64 // of a plain numbered die, else 0
	Dice  []Die // in the order rolled
	// Repeats is the source of the roll that the term belongs to, if repeat made that more than a die. The last term of each has its Score.
	Repeats string
	Score   *value.Value
}

// Die is one face that came up.
type Die struct {
	Face     value.Value
	Kept     bool // false if dropped or rerolled
	Rerolled bool // the next die replaced it
	Exploded bool // it earned the next die
	Success  bool // it passed the test of a count
	// CountsAs is what min or max has made of it, or nil.
	CountsAs *value.Value
}
