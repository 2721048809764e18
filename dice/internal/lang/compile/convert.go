package compile

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Between words and the values of the walk.

// catalog numbers what words refer to.
type catalog struct {
	kept      []value.Value
	keptByKey map[string]word
	spellings map[string]int
	shapes    []*value.Fields
	shapeIDs  map[string]int
}

func (p *Program) box(v value.Value) word {
	p.boxes = append(p.boxes, v)
	p.work += v.Cost() / 2
	return word(len(p.boxes)-1)<<shift | boxedTag
}

// intern returns the same word for identical values.
func (p *Program) intern(v value.Value) word {
	key := string(v.AppendKey(nil)) + v.Provenance()
	p.work += 50 + len(key)
	w, known := p.keptByKey[key]
	if known {
		return w
	}
	w = word(len(p.kept))<<shift | keptTag
	if v.Kind() == value.TextKind && !v.IsRank() && !v.IsStray() && !v.IsSource() {
		if _, known := p.spellings[v.Text()]; !known {
			p.spellings[v.Text()] = len(p.spellings)
		}
		w = w&^tagMask | textTag | word(p.spellings[v.Text()])<<32
	}
	budget.Outcomes(float64(len(p.kept)))
	p.kept, p.keptByKey[key] = append(p.kept, v), w
	return w
}

// recordHeader fails for a shape that a word cannot name.
func (p *Program) recordHeader(fields *value.Fields) (word, bool) {
	id, known := p.shapeIDs[fields.Key()]
	if !known {
		if id = len(p.shapes); id == mostIDs || len(fields.Names()) > mostFields {
			return 0, false
		}
		p.shapes, p.shapeIDs[fields.Key()] = append(p.shapes, fields), id
	}
	return header(recordTag, id, len(fields.Names())), true
}

func (p *Program) fromValue(v value.Value) word {
	n, isWhole := v.Int64()
	switch kind := v.Kind(); {
	case kind == value.BoolKind:
		return truth(n == 1)
	case isWhole && fits(n):
		return whole(n)
	case kind == value.RatKind && !v.IsChance() && v.Rat().Num().IsInt64() && v.Rat().Denom().IsInt64():
		if w, ok := fraction(v.Rat().Num().Int64(), v.Rat().Denom().Int64()); ok {
			return w
		}
	case kind == value.TextKind:
		w, known := p.texts[v]
		if !known {
			if w = p.intern(v); len(p.texts) < 1<<16 {
				p.texts[v] = w
			}
		}
		return w
	case kind >= value.ListKind:
		return p.fromItems(v)
	}
	return p.box(v)
}

// longList is the length from which a list that the walk gives is converted only once.
const longList = 64

func (p *Program) fromItems(v value.Value) word {
	items, head := v.Items(), emptyList|word(len(v.Items()))<<7
	if len(items) >= longList {
		if w, known := p.longWords[v]; known {
			return w
		}
	}
	switch v.Kind() {
	case value.RecordKind:
		var ok bool
		if head, ok = p.recordHeader(v.Fields()); !ok {
			return p.box(v)
		}
	case value.PoolKind:
		if head = emptyPool | word(len(items))<<7; len(items) == 0 && !v.Zero().IsNumber() {
			head, items = head|hasSample, []value.Value{v.Zero()}
		}
	}
	mark := len(p.stack)
	for _, item := range items {
		if n, _ := item.Int64(); item.Kind() == value.IntKind && fits(n) {
			p.push(whole(n))
		} else {
			p.push(p.fromValue(item))
		}
	}
	w := p.compound(head, p.gathered(mark))
	if len(items) >= longList && p.dice == nil {
		w = p.keep(w)
		p.longWords[v], p.longValues[w] = w, v
	}
	return w
}

// toValue is for a word that holds no function, recipe or test.
func (p *Program) toValue(w word) value.Value {
	switch w.tag() {
	case wholeTag:
		return value.Int(w.int())
	case truthTag:
		return value.Bool(w == yes)
	case fractionTag:
		over, under, _ := w.ratio()
		return value.Rat(big.NewRat(over, under))
	case textTag, keptTag:
		return p.kept[uint32(w)>>shift]
	case boxedTag:
		return p.boxes[w>>shift]
	case unknownTag:
		return p.solver.valueOf(p.nodeOf(w))
	case counterTag:
		panic(p.solver.dropCounter(w.id()))
	}
	if w&lasting != 0 && w.stored() >= longList {
		if v, known := p.longValues[w]; known {
			return v
		}
	}
	items := make([]value.Value, w.stored())
	for i, part := range p.parts(w) {
		items[i] = p.toValue(part)
	}
	p.spend(20 + 5*len(items))
	switch w.tag() {
	case listTag:
		return value.List(items)
	case recordTag:
		return value.Record(p.shapes[w.id()], items)
	case poolTag:
		var zero value.Value
		if len(items) > 0 {
			zero = items[0].Zero()
		}
		if slices.ContainsFunc(items, value.Value.NeedsAligning) {
			value.Align(budget.Unlimited(), items)
		}
		return value.PoolOf(items[:w.len()], zero)
	}
	panic("compile: code is read as a value")
}

func (p *Program) fromThing(t Thing) word {
	gather := func(head word, things []Thing) word {
		mark := len(p.stack)
		for _, item := range things {
			p.push(p.fromThing(item))
		}
		return p.compound(head, p.gathered(mark))
	}
	switch {
	case t.Recipe != nil:
		return gather(p.codeOf(namedNode{t.Recipe.Node, t.Recipe.Names}).header(recipeTag), t.Recipe.Locals)
	case t.Function != nil:
		return gather(p.codeOf(namedNode{t.Function.Node, t.Function.Names}).header(functionTag), t.Function.Locals) &^ hasRecipe
	case t.Relation != 0:
		return gather(header(testTag|needsCare, int(t.Relation), 1), []Thing{{Value: t.Value}})
	case t.Fields != nil:
		head, ok := p.recordHeader(t.Fields)
		if !ok {
			panic(tooLarge())
		}
		return gather(head, t.Items)
	case t.Items != nil:
		return gather(listTag|word(len(t.Items))<<7, t.Items)
	}
	return p.fromValue(t.Value)
}

func (p *Program) toThings(words []word) []Thing {
	things := make([]Thing, len(words))
	for i, w := range words {
		things[i] = p.toThing(w)
	}
	return things
}

func (p *Program) toThing(w word) Thing {
	switch tag := w.tag(); {
	case w&needsCare == 0 || tag == poolTag:
		return Thing{Value: p.toValue(w)}
	case tag == testTag:
		return Thing{Relation: value.Relation(w.id()), Value: p.toValue(p.item(w, 0))}
	case tag == listTag:
		return Thing{Items: p.toThings(p.parts(w))}
	case tag == recordTag:
		return Thing{Items: p.toThings(p.parts(w)), Fields: p.shapes[w.id()]}
	}
	code := p.codes[w.id()]
	c := &Closure{code.Node, code.names, p.toThings(p.parts(w))}
	if w.tag() == recipeTag {
		return Thing{Recipe: c}
	}
	return Thing{Function: c}
}

func tooLarge() *fault.Fault {
	return fault.New(fault.Limit, "this rule has too many parts to be played").Hintf("keep fewer fields in a record, and fewer variables in a function")
}
