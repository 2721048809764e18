package compile

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// aliasTable draws one of its outcomes in one step, by Walker's alias method.
type aliasTable struct{ columns []column }

// column is drawn as often as any other. It gives its own outcome for the draws below its share.
type column struct {
	share      uint64
	own, alias word
}

func newTable(outcomes []word, weights []float64) *aliasTable {
	t, total := &aliasTable{make([]column, len(outcomes))}, 0.0
	for _, weight := range weights {
		total += weight
	}
	shares := make([]float64, len(weights))
	var short, tall []int
	for i, weight := range weights {
		t.columns[i] = column{math.MaxUint64, outcomes[i], outcomes[i]}
		if shares[i] = weight / total * float64(len(weights)); shares[i] < 1 {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}
	for len(short) > 0 && len(tall) > 0 {
		low, high := short[len(short)-1], tall[len(tall)-1]
		short = short[:len(short)-1]
		t.columns[low].share, t.columns[low].alias = uint64(shares[low]*(1<<63))<<1, outcomes[high]
		if shares[high] -= 1 - shares[low]; shares[high] < 1 {
			short, tall = append(short, high), tall[:len(tall)-1]
		}
	}
	return t
}

func (t *aliasTable) draw(p *Program) word {
	p.draw()
	at, rest := bits.Mul64(p.dice.Uint64(), uint64(len(t.columns)))
	c := &t.columns[at]
	if rest < c.share {
		return c.own
	}
	return c.alias
}

func (p *Program) tableOf(d *dist.Dist) *aliasTable {
	var outcomes []word
	var weights []float64
	for v, weight := range d.All() {
		chance, _ := new(big.Float).Quo(new(big.Float).SetInt(weight), new(big.Float).SetInt(d.Total())).Float64()
		outcomes, weights = append(outcomes, p.keep(p.fromValue(v))), append(weights, chance)
	}
	return newTable(outcomes, weights)
}

// tables are the exact odds of parts of a rule. Some plays that do not count find the parts that are worth it.
type tables struct {
	learning  bool
	allowance float64 // of work that the walk may still spend on them
	made      []madeTable
}

// madeTable is a table in terms that any program can take in.
type madeTable struct {
	namedNode
	want   Want
	inputs []Thing
	odds   *dist.Dist
	work   int
	body   *body // in the program that has learnt it
}

func (t *tables) isLearning() bool { return t != nil && t.learning }

// consider makes a table for the inputs of a frame once they have come up a few times, and reports whether it has.
func (t *tables) consider(f *frame, b *body, id int) bool {
	const worthWork, mostRows, mostFailures = 8, 5000, 3
	e := &b.entries[id]
	if !t.isLearning() || t.allowance <= 0 || b.failures >= mostFailures || e.work < worthWork+lookWork*min(b.inputs, 1) {
		return false
	}
	if e.visits++; e.visits != 3 {
		return false
	}
	made := madeTable{namedNode: b.code.namedNode, want: b.want, inputs: f.toThings(f.slots[:b.inputs]), work: e.work, body: b}
	variables, root := b.code.inputs()
	whole := Closure{Node: root, Names: b.code.names}
	for _, v := range root.Info().Locals {
		whole.Locals = append(whole.Locals, made.inputs[slices.Index(variables, v)])
	}
	before := f.budget.Spent()
	made.odds = f.host.Odds(whole, b.want, t.allowance/8)
	t.allowance -= f.budget.Spent() - before
	if made.odds == nil || made.odds.Size() > mostRows || len(made.odds.Open()) > 0 || made.odds.HasPools() && b.want&AddedUp != 0 {
		b.failures++
		return false
	}
	t.made, e.table = append(t.made, made), f.tableOf(made.odds)
	return true
}

// finish keeps the tables of the bodies for which looking them up has paid.
func (t *tables) finish() {
	t.learning = false
	t.made = slices.DeleteFunc(t.made, func(made madeTable) bool { return made.body.inputs > 0 && made.body.credit < 0 })
}

// adopt takes in the tables that another program has made.
func (p *Program) adopt(t *tables) {
	p.tables = t
	for _, made := range t.made {
		b := p.codeOf(made.namedNode).body(made.want)
		var key []word
		for _, input := range made.inputs {
			key = p.appendKey(key, p.fromThing(input))
		}
		if b.hasTables = true; b.keys.find(key) < 0 {
			b.keys.add(key)
			b.entries = append(b.entries, entry{table: p.tableOf(made.odds), work: made.work})
		}
		if b.inputs == 0 {
			b.only = b.entries[0].table
		}
	}
}
