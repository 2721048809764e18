package anydice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// atPositions adds up the elements, dice or digits of x at one position or several.
func (m *machine) atPositions(where, x datum) datum {
	positions := []value.Value{where.number}
	switch {
	case where.die != nil:
		panic(fault.Mistakef("a position must be a number or a sequence, and this is %s", where.describe()).At(*m.at).
			Hintf("positions come first, as in 1@3d6; to roll one, pass the die to a function's parameter such as P:n"))
	case where.sequence != nil:
		positions = where.sequence.all()
	}
	if x.die != nil {
		return dieDatum(m.ranked(positions, x.die))
	}
	if x.sequence == nil {
		x = sequenceDatum(m.digits(x.number))
	}
	total := zero
	for _, position := range positions {
		total = value.Add(total, x.sequence.at(position))
		m.budget.Charge(total.Cost())
	}
	return numberDatum(total)
}

// digits returns the digits of n in position order, each with the sign of n.
func (m *machine) digits(n value.Value) []value.Value {
	m.budget.Charge(20 * n.Cost())
	written, sign := n.Rat().Num().String(), int64(1)
	if written[0] == '-' {
		written, sign = written[1:], -1
	}
	digits := make([]value.Value, len(written))
	for i := range digits {
		digits[i] = value.Int(sign * int64(written[i]-'0'))
	}
	if m.settings.lowestFirst {
		slices.Reverse(digits)
	}
	return digits
}

// ranked adds up the dice at some positions of one sorted roll.
func (m *machine) ranked(positions []value.Value, d *die) *die {
	if d.count == 0 {
		return emptyDie
	}
	return m.remembered('@', sequenceDatum(slices.Clone(positions)), dieDatum(d), func() *die {
		var ranks []int // from 0 for the highest die
		for _, position := range positions {
			switch n, small := position.Int64(); {
			case !small || n < 1 || n > int64(d.count):
			case m.settings.lowestFirst:
				ranks = append(ranks, d.count-int(n))
			default:
				ranks = append(ranks, int(n)-1)
			}
		}
		slices.Sort(ranks)
		switch n := len(ranks); {
		case n == 0:
			return constantDie(zero)
		case ranks[n-1]-ranks[0] == n-1 && len(slices.Compact(slices.Clone(ranks))) == n:
			return m.kept(ranks[0], n, d)
		case d.isEmpty():
			return emptyDie
		}
		return m.dieOf(m.scattered(ranks, d))
	})
}

// kept leaves out the highest skip dice of some pools rolled together, and adds up the next n, for n > 0.
func (m *machine) kept(skip, n int, pools ...*die) *die {
	pools = slices.DeleteFunc(pools, (*die).isEmpty)
	switch {
	case len(pools) == 0:
		return emptyDie
	case len(pools) == 1 && skip == 0 && n >= pools[0].count:
		return pools[0].single()
	}
	parts, each := make([]*pool.Pool, len(pools)), make([]*die, len(pools))
	for i, d := range pools {
		parts[i], each[i] = pool.Dice(m.table(d.one()), d.count), d.one()
	}
	p := pool.Select(m.budget, pool.Union(m.budget, parts...), pool.Selection{Drop: true, N: skip})
	p = pool.Select(m.budget, p, pool.Selection{N: n})
	return m.madeAs(m.dieOf(dist.Sum(m.budget, pool.Terms(m.budget, p, nil, zero)...)), func(dice []string) string {
		all := 0
		for i, d := range pools {
			if all += d.count; strings.HasPrefix(dice[i], "d") && !strings.Contains(dice[i], " ") {
				dice[i] = spellCount(d.count) + dice[i]
			} else {
				dice[i] = fmt.Sprintf("repeat(%d, %s)", d.count, dice[i])
			}
		}
		if len(dice) > 1 {
			dice[0] = "pool(" + strings.Join(dice, ", ") + ")"
		}
		switch {
		case skip == 0:
			return fmt.Sprintf("%skh%d", dice[0], n)
		case skip+n == all:
			return fmt.Sprintf("%skl%d", dice[0], n)
		}
		return fmt.Sprintf("%sdh%dkh%d", dice[0], skip, n)
	}, each...)
}

// scattered adds up the dice at any ranks, which are sorted and may repeat. It goes
// through the faces with one number for its state: the total × base + the dice passed.
func (m *machine) scattered(ranks []int, d *die) *dist.Dist {
	needed := ranks[len(ranks)-1] + 1
	base := value.Int(int64(needed) + 1)
	below := func(rank value.Value) int64 {
		n, _ := rank.Int64()
		i, _ := slices.BinarySearch(ranks, int(n))
		return int64(i)
	}
	step := func(state, face value.Value, counts []value.Value) value.Value {
		passed := value.Mod(state, base)
		taken := value.Int(below(value.Add(passed, counts[0])) - below(passed))
		return value.Add(value.Add(state, counts[0]), value.Mul(value.Mul(face, taken), base))
	}
	p := pool.Select(m.budget, pool.Dice(m.table(d.one()), d.count), pool.Selection{N: needed})
	states := pool.Ask(m.budget, pool.Fold{Start: zero, Step: step}.Question(), p)
	return dist.Map(m.budget, states, func(state value.Value) value.Value { return value.FloorDiv(state, base) })
}
