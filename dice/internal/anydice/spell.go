package anydice

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// sides returns how many a die has, if it is fair and numbered from 1.
func sides(table *dist.Dist) (int, bool) {
	if table.First() != one || table.Last() != value.Int(int64(table.Size())) {
		return 0, false
	}
	faces := 0
	var first *big.Int
	for _, weight := range table.Settled() {
		if first == nil {
			first = weight
		}
		if weight.Cmp(first) == 0 {
			faces++
		}
	}
	return faces, faces == table.Size()
}

// spellPlain returns dice such as 2d6 + d4 + 3, which read the same in both languages, if d is so simple.
func spellPlain(d *die) (string, bool) {
	return spellSum(d, nil, noBraces)
}

func noBraces(*dist.Dist) (string, bool) { return "", false }

// madeAs returns a die that the library has made of others, and notes how alea would, so that a real roll can show those.
func (m *machine) madeAs(d *die, spell func(dice []string) string, from ...*die) *die {
	const mostNoted, longest = 1000, 200
	if len(m.calls) > 1 || len(m.made) > mostNoted || len(d.sum.terms) != 1 {
		return d
	}
	dice := make([]string, len(from))
	for i, part := range from {
		if dice[i], _ = spellSum(part, m.made, noBraces); dice[i] == "" || len(dice[i]) > longest {
			return d
		}
	}
	if m.made == nil {
		m.made = map[*dist.Dist]string{}
	}
	m.made[d.sum.terms[0].Dist] = spell(dice)
	return d
}

// spellSum returns the total of d in alea's language. Braces spells the faces of a die that is not plainly numbered.
func spellSum(d *die, made map[*dist.Dist]string, braces func(*dist.Dist) (string, bool)) (string, bool) {
	var terms []string
	for _, t := range d.sum.terms {
		n, isPlain := sides(t.Dist)
		faces := strconv.Itoa(n)
		if own := made[t.Dist]; own != "" && !isPlain && t.N <= 20 {
			terms = append(terms, slices.Repeat([]string{own}, t.N)...)
			continue
		} else if !isPlain {
			spelled, ok := braces(t.Dist)
			if !ok {
				return "", false
			}
			faces = spelled
		}
		terms = append(terms, spellCount(t.N)+"d"+faces)
	}
	if d.shift != zero || terms == nil {
		terms = append(terms, d.shift.Plain())
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- "), true
}

func spellCount(dice int) string {
	if dice == 1 {
		return ""
	}
	return strconv.Itoa(dice)
}

// spellDie returns a die that is not empty for a label: as it would be written, or else by its extremes.
func (m *machine) spellDie(d *die) string {
	for _, t := range d.sum.terms {
		m.budget.Charge(10 * t.Dist.Size())
	}
	if plain, ok := spellPlain(d); ok {
		return plain
	}
	least, greatest := d.one().extremes()
	return fmt.Sprintf("%sd{%s…%s}", spellCount(d.count), least.Brief(), greatest.Brief())
}

// spellExploding returns alea's way to explode d, or a d6 if d has no short spelling.
func (m *machine) spellExploding(d *die) string {
	plain, ok := spellPlain(d)
	switch {
	case !ok || len(d.sum.terms) == 0:
		return "a die with !, such as d6!,"
	case plain[0] == 'd' && !strings.Contains(plain, " "):
		return plain + "!"
	}
	return "d{" + plain + "}!"
}

// spellForAlea returns an expression of alea's that rolls as d does, or "" if d is empty or that would be too long.
func spellForAlea(d *die, made map[*dist.Dist]string) string {
	const longest = 1 << 20
	if d.isEmpty() {
		return ""
	}
	room := float64(longest)
	spelled, _ := spellSum(d, made, func(table *dist.Dist) (string, bool) {
		room -= float64(table.Size()) * float64(10+table.Total().BitLen()/3+max(table.First().Cost(), table.Last().Cost())/2)
		if room < 0 {
			return "", false
		}
		var faces []string
		for face, weight := range table.Settled() {
			faces = append(faces, face.Plain()+": "+weight.String())
		}
		return "{" + strings.Join(faces, ", ") + "}", true
	})
	return spelled
}
