package dist

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Listing is a distribution cut to a table: outcomes are listed until less than 10⁻¹² is left.
type Listing struct {
	Table *Dist
	// Below and Above are the weight beyond the table, with the last outcome listed on that side.
	Below, Above *Entry
	Other        *big.Int // the weight of unlisted outcomes that lie on no one side

	Exact bool // nothing open could add to a listed weight
	// Shortfall is about how many times as far the tail would have to lie for the weights to be exact.
	Shortfall float64
	Holds     bool // every weight is right to thirteen digits at least
}

var trillion, hundredTrillion = big.NewInt(1e12), big.NewInt(1e14)

// List cuts d to a table.
func (d *Dist) List(b *budget.Budget) Listing {
	switch {
	case len(d.open) == 0:
		return Listing{Table: d, Exact: true, Holds: true}
	case len(d.weights) == 0:
		return Listing{}
	}
	negligible := new(big.Int).Quo(new(big.Int).Sub(d.total, one), trillion)
	if d.OpenWeight().Cmp(negligible) > 0 {
		return Listing{}
	}
	var l Listing
	var slack *big.Int
	if d.First().Kind() == value.ListKind || d.First().Kind() == value.RecordKind || slices.ContainsFunc(d.open, func(e Entry) bool { return !e.Outcome.IsNumber() }) {
		l, slack = d.listLikeliest(b, negligible)
	} else {
		l, slack = d.listBetweenTails(b, negligible)
	}
	if slack.Sign() > 0 {
		l.leaveOut(b, new(big.Int).Mul(slack, hundredTrillion), negligible)
	}
	l.Table.total, l.Exact, l.Holds = d.total, slack.Sign() == 0, true
	slack.Mul(slack, hundredTrillion)
	for _, weight := range l.Table.Settled() {
		l.Holds = l.Holds && weight.Cmp(slack) >= 0
	}
	for _, weight := range l.remainders() {
		l.Holds = l.Holds && weight.Cmp(slack) >= 0
	}
	return l
}

// leaveOut moves rows that are too light to have their digits to Other, if there is room left in what is negligible.
func (l *Listing) leaveOut(b *budget.Budget, lightest, negligible *big.Int) {
	var heavy []Entry
	light, unlisted := new(big.Int), new(big.Int)
	for v, weight := range l.Table.Settled() {
		if b.Charge(20); weight.Cmp(lightest) < 0 {
			light.Add(light, weight)
		} else {
			heavy = append(heavy, Entry{v, weight})
		}
	}
	for _, e := range l.remainders() {
		unlisted.Add(unlisted, e)
	}
	if light.Sign() == 0 || unlisted.Add(unlisted, light).Cmp(negligible) > 0 {
		return
	}
	if l.Other != nil {
		light.Add(light, l.Other)
	}
	l.Table, l.Other = sparse(b, heavy), light
}

func (l *Listing) remainders() (weights []*big.Int) {
	for _, e := range [...]*Entry{l.Below, l.Above, {Weight: l.Other}} {
		if e != nil && e.Weight != nil {
			weights = append(weights, e.Weight)
		}
	}
	return weights
}

// listBetweenTails trims the numbers on each side where they go on. It also
// returns the open weight that could belong to a listed outcome.
func (d *Dist) listBetweenTails(b *budget.Budget, negligible *big.Int) (Listing, *big.Int) {
	numbers := len(d.weights)
	for numbers > 0 && !d.outcome(numbers-1).IsNumber() {
		numbers--
	}
	if numbers == 0 {
		return Listing{Table: &Dist{values: d.values, weights: d.weights}}, d.OpenWeight()
	}
	first, last := 0, numbers-1
	goesOn := func(side value.Relation, end int) bool {
		return d.openWeight(func(open value.Value) bool { return couldBe(open, side, d.outcome(end)) }).Sign() > 0
	}
	down, up := goesOn(value.Less, first), goesOn(value.Greater, last)
	room := new(big.Int).Sub(negligible, d.OpenWeight())
	if down && up {
		room.Rsh(room, 1)
	}
	trim := func(end *int, step int) *big.Int {
		cut, more := new(big.Int), new(big.Int)
		for ; first < last && more.Add(cut, &d.weights[*end]).Cmp(room) <= 0; *end += step {
			b.Charge(20 + len(more.Bits()))
			cut.Set(more)
		}
		return cut
	}
	var l Listing
	slack := d.OpenWeight()
	remainder := func(end *int, step int, inward value.Relation) *Entry {
		cut, bound := trim(end, step), d.outcome(*end)
		beyond := d.openWeight(func(open value.Value) bool { return !couldBe(open, inward, bound) })
		slack.Sub(slack, beyond)
		if cut.Add(cut, beyond).Sign() == 0 {
			return nil
		}
		return &Entry{bound, cut}
	}
	if down {
		l.Below = remainder(&first, 1, value.GreaterOrEqual)
	}
	if up {
		l.Above = remainder(&last, -1, value.LessOrEqual)
		l.Shortfall = d.shortfall(d.outcome(first), d.outcome(last))
	}
	if d.values == nil {
		l.Table = dense(d.offset+int64(first)*d.stride, d.stride, d.weights[first:last+1])
	} else {
		l.Table = &Dist{
			values:  slices.Concat(d.values[first:last+1], d.values[numbers:]),
			weights: slices.Concat(d.weights[first:last+1], d.weights[numbers:]),
		}
	}
	return l, slack
}

// shortfall returns how many times the way from first to the start of an upper tail goes into that from first to last.
func (d *Dist) shortfall(first, last value.Value) (most float64) {
	for _, e := range d.open {
		if tail := e.Outcome.Span(); tail.Lo != nil && tail.Hi == nil && tail.Lo.Cmp(first.Rat()) > 0 {
			times, _ := value.Div(value.Sub(last, first), value.Sub(value.Rat(tail.Lo), value.Rat(first.Rat()))).Rat().Float64()
			most = max(most, times)
		}
	}
	return most
}

// listLikeliest leaves out the least likely outcomes, for lists have no one tail.
func (d *Dist) listLikeliest(b *budget.Budget, negligible *big.Int) (Listing, *big.Int) {
	var entries []Entry
	for v, weight := range d.Settled() {
		entries = append(entries, Entry{v, weight})
	}
	slices.SortStableFunc(entries, func(x, y Entry) int {
		b.Charge(20)
		return y.Weight.Cmp(x.Weight)
	})
	other, more := d.OpenWeight(), new(big.Int)
	for ; more.Add(other, entries[len(entries)-1].Weight).Cmp(negligible) <= 0; entries = entries[:len(entries)-1] {
		other.Set(more)
	}
	within := bounds(b, entries)
	slack := d.openWeight(func(open value.Value) bool {
		return within(open) && slices.ContainsFunc(entries, func(e Entry) bool {
			b.Charge(500)
			return couldBe(open, value.Equal, e.Outcome)
		})
	})
	if other.Cmp(slack) == 0 {
		other = nil // nothing is known to be unlisted
	}
	return Listing{Table: sparse(b, entries), Other: other}, slack
}

// bounds returns a test that fails for most open lists, sparing them a look at every entry:
// those with an element beyond all the numbers that the entries have in its place.
func bounds(b *budget.Budget, entries []Entry) func(open value.Value) bool {
	var least, greatest []value.Value
	for _, e := range entries {
		if b.Charge(e.Outcome.Cost()); e.Outcome.Kind() != value.ListKind {
			continue
		}
		for i, item := range e.Outcome.Items() {
			if i == len(least) {
				least, greatest = append(least, item), append(greatest, item)
			} else if value.Order(item, least[i]) < 0 {
				least[i] = item
			} else if value.Order(item, greatest[i]) > 0 {
				greatest[i] = item
			}
		}
	}
	return func(open value.Value) bool {
		b.Charge(500)
		if open.Kind() != value.ListKind {
			return true
		}
		for i, item := range open.Items()[:min(len(open.Items()), len(least))] {
			if item.IsNumber() && least[i].IsExact() && greatest[i].IsExact() &&
				!(couldBe(item, value.GreaterOrEqual, least[i]) && couldBe(item, value.LessOrEqual, greatest[i])) {
				return false
			}
		}
		return true
	}
}

// WithoutOpen returns the settled outcomes of d, over the same total.
func (d *Dist) WithoutOpen() *Dist {
	settled := *d
	settled.open = nil
	return &settled
}
