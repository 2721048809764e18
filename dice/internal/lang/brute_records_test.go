package lang

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// bruteRecord has a way of rolling each field. Once those are rolled, it has their values too.
type bruteRecord struct {
	rolls  names
	values map[string]thing
	key    string // the same for equal rolled records, and for no two others
}

var bruteRecords int

func (n names) record(e *syntax.Record) thing {
	bruteRecords++
	record := &bruteRecord{rolls: names{}, key: "record " + strconv.Itoa(bruteRecords)}
	for i, key := range e.Keys {
		record.rolls[key.Name] = func() odds { return n.eval(e.Values[i]) }
	}
	return thing{record: record}
}

func recordOf(values map[string]thing) thing {
	record := &bruteRecord{rolls: names{}, values: values}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		record.rolls[name] = always(values[name])
		if text := values[name].String(); text != "0" {
			record.key += name + ": " + text + "; "
		}
	}
	record.key = "{" + record.key + "}"
	return thing{record: record}
}

// field is 0 where it is missing, as on the faces of a symbol die or in the total of none.
func (t thing) field(name string) odds {
	if t.record == nil || t.record.rolls[name] == nil {
		return certain(number(0))
	}
	return t.record.rolls[name]()
}

// fixFields rolls each field of the records in t once, as let does. RollFields also adds up their dice.
func fixFields(t thing) odds  { return eachField(t, func(o odds) odds { return o.then(fixFields) }) }
func rollFields(t thing) odds { return eachField(t, odds.totals) }

func eachField(t thing, roll func(odds) odds) odds {
	var rolls []odds
	if t.record != nil {
		keys := slices.Sorted(maps.Keys(t.record.rolls))
		for _, name := range keys {
			rolls = append(rolls, roll(t.field(name)))
		}
		return together(rolls, func(rolled []thing) odds {
			values := map[string]thing{}
			for i, name := range keys {
				values[name] = rolled[i]
			}
			return certain(recordOf(values))
		})
	}
	if t.isPool || !slices.ContainsFunc(t.items, func(item thing) bool { return item.record != nil }) {
		return certain(t)
	}
	for _, item := range t.items {
		rolls = append(rolls, roll(certain(item)))
	}
	return together(rolls, func(items []thing) odds { return certain(thing{items: items}) })
}

// fieldOf is field for a record that has been rolled. A number is the same in every field.
func (t thing) fieldOf(name string) thing {
	if t.record == nil {
		return t
	}
	if v, ok := t.record.values[name]; ok {
		return v
	}
	return number(0)
}

func fieldNames(a, b thing) (all []string) {
	for _, t := range []thing{a, b} {
		if t.record != nil {
			all = slices.AppendSeq(all, maps.Keys(t.record.rolls))
		}
	}
	slices.Sort(all)
	return all
}

func compareRecords(a, b thing) int {
	for _, name := range fieldNames(a, b) {
		if order := compareThings(a.fieldOf(name), b.fieldOf(name)); order != 0 {
			return order
		}
	}
	return 0
}

// combine is arithmetic on numbers, and part by part on lists and rolled records.
func combine(op syntax.Operator, a, b thing) (result thing) {
	if length := max(len(a.items), len(b.items)); length > 0 {
		element := func(t thing, i int) thing {
			if t.number != nil {
				return t
			}
			return t.items[i]
		}
		for i := range length {
			result.items = append(result.items, combine(op, element(a, i), element(b, i)))
		}
		return result
	}
	if a.record == nil && b.record == nil {
		return thing{number: calculate(op, a.number, b.number)}
	}
	values := map[string]thing{}
	for _, name := range fieldNames(a, b) {
		values[name] = combine(op, a.fieldOf(name), b.fieldOf(name))
	}
	return recordOf(values)
}

// rankOf knows the one scale that generated programs use.
func rankOf(name string) thing {
	return thing{number: big.NewRat(int64(slices.Index([]string{"low", "mid", "high"}, name)), 1), rank: name}
}

// inOrder puts named arguments in the places of their parameters.
func inOrder(f thing, named []syntax.Key, arguments []func() odds) []func() odds {
	positional := len(arguments) - len(named)
	ordered := make([]func() odds, max(len(f.parameters), len(arguments)))
	copy(ordered, arguments[:positional])
	for i, key := range named {
		ordered[slices.IndexFunc(f.parameters, func(p *syntax.Parameter) bool { return p.Name == key.Name })] = arguments[positional+i]
	}
	return ordered
}

// repeated writes out the elements of a list whose counts are literals.
func repeated(list *syntax.List) (elements []syntax.Expr) {
	for i, element := range list.Elements {
		times := int64(1)
		if list.Repeats != nil && list.Repeats[i] != nil {
			times, _ = list.Repeats[i].(*syntax.Literal).Value.Int64()
		}
		elements = append(elements, slices.Repeat([]syntax.Expr{element}, int(times))...)
	}
	return elements
}

func slice(list, places thing) (chosen thing) {
	for _, place := range places.items {
		if i, n := place.int(), len(list.items); -n <= i && i < n {
			chosen.items = append(chosen.items, list.items[(i+n)%n])
		}
	}
	return chosen
}

func callEach(f thing, items []thing) (results []odds) {
	for _, item := range items {
		results = append(results, f.call(item))
	}
	return results
}

func bruteOnData(name string, t []thing) odds {
	x := t[0]
	switch name {
	case "sign":
		return certain(number(int64(x.total().number.Sign())))
	case "round":
		unit := calculate(syntax.Power, big.NewRat(10, 1), t[1].number)
		scaled := new(big.Rat).Mul(x.total().number, unit)
		return certain(thing{number: new(big.Rat).Quo(floorOf(scaled.Add(scaled, big.NewRat(1, 2))), unit)})
	case "range":
		var list thing
		for i := x.int(); i <= t[1].int(); i += t[2].int() {
			list.items = append(list.items, number(int64(i)))
		}
		return certain(list)
	case "reverse":
		return certain(thing{items: reversed(x.items)})
	case "all", "any":
		test := append(t, number(1))[1]
		return mapDice(x, test.passes).apply(func(passed thing) thing {
			return truth(name == "any" && passed.int() > 0 || name == "all" && passed.int() == len(x.items))
		})
	case "bands":
		rank := t[1]
		for i := 2; i < len(t) && compareThings(x.total(), t[i]) >= 0; i += 2 {
			rank = t[i+1]
		}
		return certain(rank)
	case "ranked":
		return certain(x.total())
	}
	keys := certain(x)
	if len(t) > 1 {
		keys = listOf(callEach(t[1], x.items))
	}
	return keys.apply(func(keys thing) thing { return sortedBy(x.items, keys.items, name) })
}

// sortedBy takes the first element with the least key, or the greatest for argmax, until sort has them all.
func sortedBy(items, keys []thing, name string) (sorted thing) {
	items, keys = slices.Clone(items), slices.Clone(keys)
	for len(items) > 0 {
		best := 0
		for i := range keys {
			if order := compareThings(keys[i], keys[best]); order != 0 && (order > 0) == (name == "argmax") {
				best = i
			}
		}
		if name != "sort" {
			return items[best]
		}
		sorted.items = append(sorted.items, items[best])
		items, keys = slices.Delete(items, best, best+1), slices.Delete(keys, best, best+1)
	}
	return sorted
}
