package value

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// A Scale puts words in order. A rank is text, of TextKind, with a place on one.
// Two scales with the same words in the same order are the same scale.
type Scale struct {
	ranks  []Value
	places map[string]int
	key    string
}

// NewScale returns the scale of those words, lowest first.
func NewScale(words []Value) *Scale {
	if len(words) == 0 {
		panic(fault.Mistakef("a scale needs at least one name").Hintf(`list them from lowest to highest: ["miss", "hit"]`))
	}
	s := &Scale{places: make(map[string]int, len(words))}
	var key strings.Builder
	for i, word := range words {
		if word.Kind() != TextKind {
			panic(fault.Mistakef("the names on a scale are text, not %s", word.Describe()).Hintf(`write each in quotes: "miss"`))
		}
		if _, repeated := s.places[word.Text()]; repeated {
			panic(fault.Mistakef("%s is on this scale twice", word.Brief()).Hintf("give each rank a name of its own"))
		}
		s.places[word.Text()] = i
		rank := &text{written: word.Text(), scale: s}
		s.ranks = append(s.ranks, Value{int64(i), &box{kind: TextKind, text: rank, traits: hasRank}})
		fmt.Fprintf(&key, "%q", word.Text())
	}
	s.key = key.String()
	return s
}

// Ranks returns the whole scale, lowest first.
func (s *Scale) Ranks() []Value { return s.ranks }

// Same reports whether both are the same scale, or both nil.
func (s *Scale) Same(t *Scale) bool { return s.identity() == t.identity() }

func (s *Scale) identity() string {
	if s == nil {
		return ""
	}
	return s.key
}

func (s *Scale) String() string { return source.Shorten(List(s.ranks).String(), 120) }

// Scale returns the scale of a rank, and nil for any other value.
func (v Value) Scale() *Scale {
	if v.Kind() != TextKind {
		return nil
	}
	return v.box.text.scale
}

// IsRank reports whether v is text with a place on a scale.
func (v Value) IsRank() bool { return v.Scale() != nil }

// Place returns how many ranks lie below the rank v.
func (v Value) Place() int { return int(v.n) }

// Find returns the rank that is spelled as some text, if there is one.
func (s *Scale) Find(word Value) (Value, bool) {
	place, found := s.places[word.Text()]
	return s.ranks[place], found
}

// Rank returns the rank that is spelled as v, which may come from another scale.
func (s *Scale) Rank(v Value) Value {
	if v.IsUnknown() {
		return v.WithoutFormula()
	}
	if v.Kind() != TextKind {
		panic(fault.Mistakef("%s is not on the scale %s", v.Describe(), s).
			Hintf(`a rank goes with the names on its scale, such as %s; bands(total, "miss", 7, "hit") turns a number into one`, s.ranks[0].Brief()))
	}
	if rank, found := s.Find(v); found {
		return rank
	}
	words := make([]string, len(s.ranks))
	for i, rank := range s.ranks {
		words[i] = rank.Text()
	}
	stray := fault.Mistakef("%s is not on the scale %s", v.Brief(), s)
	if near := source.Suggest(v.Text(), words); near != "" {
		panic(stray.Hintf(`did you mean "%s"?`, near))
	}
	panic(stray.Hintf("add it to the scale, or keep it apart from the rank in a record: {name: …, result: …}"))
}

// join is Rank for a value that merely meets the scale, so that a rank of another scale is refused.
func (s *Scale) join(v Value) Value {
	switch other := v.Scale(); {
	case other == nil:
		return s.Rank(v)
	case !s.Same(other):
		panic(fault.Mistakef("ranks of two scales meet here: %s and %s", s, other).
			Hintf("put both on one scale with ranked(x, […])"))
	}
	return v
}

// Band returns the rank of a number. Bounds ascend, and each is the least total of the rank after it.
func (s *Scale) Band(total Value, bounds []Value) Value {
	NeedNumber(total, "bands")
	reaches := func(i int) Value { return Compare(GreaterOrEqual, total, bounds[i]) }
	place := sort.Search(len(bounds), func(i int) bool { return !reaches(i).IsTrue() })
	if place < len(bounds) && reaches(place).IsOpen() {
		return Unknown(reaches(place).Doubt())
	}
	return s.ranks[place]
}

// onOneScale returns a and b, of which at least one is a rank, as ranks.
func onOneScale(a, b Value) (Value, Value) {
	scale := cmp.Or(a.Scale(), b.Scale())
	return scale.join(a), scale.join(b)
}

func compareRanks(r Relation, a, b Value) Value {
	a, b = onOneScale(a, b)
	return Bool(r.Holds(cmp.Compare(a.n, b.n)))
}

// mayBeRanks reports whether one value is a rank, or is unknown beside text and so may turn out to be one.
func mayBeRanks(a, b Value) bool {
	return a.IsRank() || b.IsRank() || a.IsUnknown() && b.Kind() == TextKind || b.IsUnknown() && a.Kind() == TextKind
}

// extremeRank returns whichever of a and b stands in the relation r to the other.
func extremeRank(r Relation, a, b Value) Value {
	if a.IsUnknown() || b.IsUnknown() {
		return Unknown(a.Doubt().And(b.Doubt()))
	}
	a, b = onOneScale(a, b)
	if r.Holds(cmp.Compare(a.n, b.n)) {
		return a
	}
	return b
}

// NeedOneScale refuses anything else beside a rank, where values are put in order or shown together.
func NeedOneScale(values []Value) {
	first := slices.IndexFunc(values, Value.IsRank)
	if first < 0 {
		return
	}
	scale := values[first].Scale()
	for _, v := range values {
		if scale.join(v); !v.IsRank() && !v.IsUnknown() {
			panic(fault.Mistakef("the text %s stands beside ranks, and the program does not show which scale it is on", v.Brief()).
				Hintf("write ranked(%s, %s)", v.Brief(), scale))
		}
	}
}

// Among returns a word as a rank if just one of the scales has it. If several do, it compares wherever they agree.
func Among(word Value, scales []*Scale) Value {
	scales = slices.DeleteFunc(slices.Clone(scales), func(s *Scale) bool { _, has := s.Find(word); return !has })
	switch len(scales) {
	case 0:
		return word
	case 1:
		rank, _ := scales[0].Find(word)
		return rank
	}
	shared := *word.box.text
	shared.among = scales
	return Value{word.n, &box{kind: TextKind, text: &shared}}
}

// IsShared reports whether v is a word of several scales.
func (v Value) IsShared() bool { return v.Kind() == TextKind && v.box.text.among != nil }

// compareShared fails unless the scales of a, a shared word, that also have b agree.
func compareShared(r Relation, a, b Value) (verdict Value, ok bool) {
	for _, scale := range a.box.text.among {
		if _, has := scale.Find(b); has {
			own := compareRanks(r, scale.Rank(a), b)
			if ok && own != verdict {
				return verdict, false
			}
			verdict, ok = own, true
		}
	}
	return verdict, ok
}
