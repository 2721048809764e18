package lang

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// generator writes small random programs from a grammar. In a rule, <kind> is
// a further part, and <kind+kind> is one that may use a new name, $, of the second kind.
type generator struct {
	*rand.Rand
	unbounded bool
	names     map[string][]string
	count     int
}

// The rules of each kind: those before "|" have no parts that could go on growing.
var grammar = map[string][]string{
	"small": {"0", "1", "1", "2", "2", "3", "|", "d2", "(d3 - 1)"},
	"face":  {"1", "2", "3", "4", "|"},
	"test":  {"<face>", ">= <face>", "<= <face>", "!= <face>", "[1, 3]", "x -> x % 2 == 0", "|", "> <number>", "x -> x > d3"},
	"die": {"d2", "d3", "d4", "d4", "d6", "dF", "d{1, 1, 2, 5}", "d{0: 2, 3: 1, -2}", "d{1/2, 2, 3}", "d{10, 20, 40}",
		"d{2d2}", "d{1, 1000}", parity, parity, "d4ro1", "d4rr<=2", "d3ro(>= 2)", "|"},
	"limited": {"d3! once", "d3!! once", "d2! depth 2", "d4!(>= 3) depth(d2)", "d3!! depth 2", "d3ro1! once", "d{0, 2}!(>= 0) once", "|"},
	// A block is a record with the number x and the pool p, either of which may roll.
	"block": {"{x: 1, p: 2d2}", "{p: d3, x: d2}", "|", "{x: <number>, p: <pool>}", "{x: <number>, p: <pool>, f: x -> x}", "concat(<blocks>, [<block>])[0]",
		"(if <condition> then <block> else <block>)", "(let $ = <pool> in {x: <number+pool> + d2, p: $})", "(let $ = <block> in <block+block>)",
		"{inner: <block>}.inner", "scaled(<block>)", "scaled(by: <small>, b: <block>)"},
	"blocks": {"concat([{x: 1, p: 2d2}, {p: d3, x: d2}])", "|", "concat([<block>, <block>])", "concat([<block>: 2])", "reverse(<blocks>)", "<blocks>[1..2]",
		"<blocks>[[0, 0]]", "map(<blocks>, $ -> <block+block>)", "[<block+block> for $ in <blocks>]", "filter(<blocks>, b -> d2 == 1)"},
	"symbols": {"2d{{}, {a: 1}, {b: 1, a: 1}}", "d{{b: -1}, {a: 2, b: 0}}", "|", "(<small>)d{{a: 1}, {b: d2}}", "pool(<symbols>, <symbols>)",
		"filter(<symbols>, s -> s.a >= 1)", "unique(<symbols>)", "cancel(<symbols>, <symbols>)", "deal([{a: 1}: 2, {b: 1}, {}], <small>)",
		"repeat(2, {a: <number>, b: 1})"},
	"rank": {`bands(d4, "low", 2, "mid", 4, "high")`, `ranked(d{"high", "low"}, ["low", "mid", "high"])`, "|", `bands(<number>, "low", 2, "mid", 4, "high")`,
		"max(<rank>, <rank>)", `min(<rank>, "mid")`, `highest(pool(<rank>, "mid", <rank>))`, "lowest(repeat(2, <rank>))", "sort([<rank>, <rank>])[0]",
		`highest(repeat(2, if d3 == 1 then "high" else if d2 == 1 then "low" else <rank>))`},
	"exploding": {"d3!", "d4!", "d3!!", "d4!!", "d4!(>= 3)", "d4!!([1, 4])", "d3!1", "d4ro1!", "d{0, 1, 2}!!", "dF!(!= 0)", "d{1/2, 2}!", "|"},
	"pool": {"<die>", "2<die>", "3<die>", "4<die>", "5d2", "2<limited>", "deal([1, 1, 2, 3, 3, 3, 5], <face>)", "|",
		"(<small>)<die>", "(<pool>)kh(<small>)", "(<pool>)kl(<small>)", "(<pool>)dh(<small>)", "(<pool>)dl(<small>)",
		"(<pool>)min2", "(<pool>)max3", "highest(<pool>)", "lowest(<pool>, 2)", "pool(<pool>, <pool>)", "pool(<pool>, <number> + 0)",
		"filter(<pool>, <test>)", "map(<pool>, $ -> <number+number>)", "map(<pool>, x -> x % 3)", "unique(<pool>)",
		"cancel(<pool>, <pool>)", "repeat(<small>, <number>)", "{<number>, <number>, <number>}kh2",
		"(if <condition> then <pool> else <pool>)", "(let $ = <pool> in <pool+pool>)", "pool(<list>)", "(<small>)<limited>", "<block>.p",
		"(let $ = <pool> in pool(filter($, highest($)), (len($) - count($, highest($)))d3))"},
	"list": {"[1, 2]", "[d2, d3]", "|", "[<number>, <number>]", "ascending(<pool>)", "descending(<pool>)", "sets(<pool>)",
		"[<number+number> for $ in 1..<small>]", "[$ for $ in ascending(<pool>) if <condition+number>]", "concat(<list>, <list>)",
		"[<number>: 2, 1: 0]", "<list>[1..2]", "<list>[[-1, 0, 0]]", "descending(<pool>)[0..1]", "reverse(<list>)", "sort(<list>)", "sort(<list>, x -> x % 2)",
		"range(<small>, 4, d2)", "[<number+block> for $ in <blocks>]", "[a * b for [a, b] in zip(<list>, <list>)]"},
	"number": {"1", "2", "5", "-1", "<die>", "2<die>", "|",
		"<pool>", "(<number> + <number>)", "(<number> - <number> + <number>)", "(<number> * <number>)", "(3 * <number>)", "(-<number>)",
		"(<number> / 2)", "(<number> // d2)", "(<number> % 3)", "(<number>)^2", "abs(<number>)", "max(<number>, <number>)", "min(<number>, <number>)",
		"clamp(<number>, 1, 4)", "((d2 + <number>) advantage)", "((d2 + <number>) dis)", "((<pool>)cs>=2)", "count(<pool>, <test>)",
		"count(<list>, <test>)", "sum(<list>)", "len(<pool>)", "largest_set(<pool>)", "longest_run(<pool>)", "max(concat([0], <list>))",
		"concat(<list>, [7])[0]", "fold(<pool>, 0, (s, f, c) -> s * 2 + f * c)", "fold(<pool>, <pool>, 1, (s, f, a, b) -> max(s + a - b, 0))",
		"fold(<pool>, 0, (s, f, c) -> s + c * d2)", "(if <condition> then <number> else if <condition> then <number> else <number>)",
		"(let $ = <number> in <number+number>)", "(let $ = <pool> in <number+pool>)", "(let $ = <pool> in <number+pool> + <number+pool>)",
		"(let $ = <pool> in if <condition+pool> then <number+pool> else <number+pool>)",
		"(let $ = <pool>, $b = <pool> in <number+pool> + count($b, > highest($)))",
		"(let $ = <pool> in let $b = <pool> in <number+pool> + sum(cancel($, $b)) - len($b))",
		"(let $ = <pool>, $b = <pool>, $c = pool($, $b) in highest($c, 2) * <number+pool>)", "duel(<pool>, <number>, <pool>)",
		"(let $ = <pool> in largest_set(map($, x -> x > 2)) + longest_run(map($, x -> x % 2)) * <number+pool>)",
		"(let [$, _] = [<number>, d2] in <number+number>)", "twice(<number>)", "both(<pool>)", "iterate(<number>, $ -> <number+number>, <small>)",
		"<block>.x", "(let $ = <block> in <number+block> + $.x)", "(let $ = <blocks> in sum([b.x * len(b.p) for b in concat($, $)]))", "fixed(<block>)",
		"(let $ = <symbols> + 2 * <symbols> - {a: 0, b: 1} in $.a * 3 + $.b)", "count(<symbols>, {a: 1})", "largest_set(<symbols>)", `count([<rank>, "low"], >= "mid")`,
		"argmax(concat(<list>, [1]), x -> x % 3)", "sign(<number>)", "round(<number> / 3, 1)", "defaults(<number>)", "defaults(1, c: <number>)",
		"iterate({x: <number>, p: 2d2}, s -> {x: s.x + highest(s.p), p: pool(lowest(s.p), d2)}, 2).x"},
	// These are the spellings that have methods of their own, and the names and functions that caches keep.
	"natural": {"|", "named", "(named + named * d2)", "again(<small>, <number>)", "walk(<small>, x -> x + <die>)", "(let $ = <number> in walk(2, x -> x + $))",
		"sum([(p[0] > p[1]) - (p[0] < p[1]) for p in zip(descending(<pool>), descending(<pool>))])",
		"sum([max(p[0] - p[1], 0) for p in zip(ascending(<pool>), ascending(<pool>)) if p[0] != 2])",
		"sum([if a > b then <number> else b for [a, b] in zip(descending(<pool>), descending(<pool>))])",
		"(let $ = <pool> in count([a + d2 > b for [a, b] in zip(ascending($), ascending(<pool>)) if a != 2], true) + <number+pool>)",
		"sum([a - b for [a, b] in zip(descending(<pool>), descending(<pool>)) if a != b][0..<bit>]) * 3",
		"(let $ = [a * 2 + b for [a, b] in zip(ascending(<pool>), ascending(<pool>)) if a + b != 4] in if len($) > 1 then $[1] else len($))",
		"(let $ = <pool>, $b = (min(count($, <test>) + count($, 1), 3))d3, $c = (count($b, 2))d2 cs2 in ($c + count($b, 3))d2 + <number>)",
		"(let $ = <pool> in (min(len($), 2) + <small>)<die> cs>=2 > (count($, <test>) % 2)d2)",
		"(let $ = <pool> in highest(map(filter($, <test>), x -> x % 3 - 1)) * 5 + lowest(map($, x -> 2 - x % 4)) + <number+pool>)",
		"(let $ = <pool>, $b = min(count($, <test>), 2), $c = count($, 1) % 2, $e = count(($b + $c)d3, >= 2) in sum((($e + $c)d2)d2))",
		"sum([x for x in descending(<pool>) if x != 2][[0, 2]])", "sum(map(ascending(<pool>), x -> x * 2)[[<bit>]])", "ahead(descending(3<die>), descending(3<die>), 0)",
		"max(concat([0], [a * b for [a, b] in zip(descending(<pool>), descending(<pool>))]))",
		"sum(concat([[0, 0]], [[p[0] > p[1] + 1, p[1]] for p in zip(descending(<pool>), [3, 2, 2])]))[<bit>]",
		"(let $ = <pool>, $b = <pool> in count([p[0] >= p[1] for p in zip(descending($), descending($b))], true) + <number+pool>)",
		"sum([$ + <number+number> for $ in descending(<pool>) if $ > d2])", "(let $ = <pool> in lowest(filter($, <test>), 2) * 10 + highest(filter($, <test>)))",
		"(let $ = <pool> in longest_run(map($, x -> x // 2)) + 3 * largest_set(map($, x -> -(x // 3))) + len(sets(map($, x -> x % 2))))",
		"(let $ = descending(3<die>) in $[0] * 2 - $[-1] + ($[1] > <number>))", "(let [$, $b] = ascending((2<die>)kh2) in $b - <number+number>)",
		"(let $ = [<number>, <die>, <die>] in max($) - min($) + count($, <test>))", "(let $ = [<die>, <number>] in $[0] * sum($) + highest($))",
		"(let $ = [<die> for i in 1..3] in len([x for x in $ if x > $[0]]) + sum(filter($, <test>)))",
		"len([$ for $ in [<number> for i in 1..3] if <condition+number>])", "highest(filter([<number>, d3, d3], <test>), 2)",
		"(let $ = <number>, $b = <number>, $c = <number+number> in if $ > $b then $c - $ else if <condition+number> then d2 else 6 // ($b - $ + 1))",
		"(let $a = <small>, $b = $a d2, $ = $b d2 cs2 + $a, $c = <number+number> in $c + <number>)",
		"(let $ = <pool> in max(concat([count($, 1)], [2 * f for f in 2..4 if contains($, f)])) + <number+pool>)",
		"(let $ = <pool> in map($, x -> if x < 2 then d3 else x) cs>=2 + <number+pool>)", "(let $ = <pool> in highest(pool($, <die>), 2) - <number+pool>)",
		"(let $ = <pool>, $b = <pool> in highest(pool(map($, x -> x + <bit>), map($b, x -> 2 * x)), 2) + <number+pool>)",
		"(let $ = <pool>, $b = <pool> in count(lowest(pool(map(cancel($, $b), x -> [x, 1]), map($b, x -> [x, 0])), 2), x -> x[1] == 1))",
		"(let $ = deal([1, 1, 2, 3, 3, 5], 2), $b = deal(cancel([1, 1, 2, 3, 3, 5], $), <small>) in highest($b) * 10 + <number+pool>)",
		"(let $ = deal(1..5, 2), $b = deal(cancel(1..5, $), 1) in <number+pool> + (deal(cancel(1..5, pool($, $b)), 1) > $b))"},
	"bit": {"0", "1", "|"},
	"bounded": {"|", "mean(<number>)", "P(<condition>)", "argmin(concat(<blocks>, [<block>]), b -> mean(b.x)).x", "sum([mean(b.p) for b in <blocks>])",
		"count(<blocks>, b -> mean(b.x) > 1)", "(let $ = <pool> given <condition+pool> in <number+pool>)",
		"(let a = d3, $ = a d2 given $ + a > <face> in <number+pool>)"},
	"game": {"|", "until(<face>, x -> x + d3 - 1, x -> x >= 5)", "steps(<face>, x -> x + d{-1, 1, 2}, x -> x <= 0 or x >= 4)",
		"until(2d3, p -> map(p, x -> if x == 3 then x else d3), p -> count(p, 3) >= 1)"},
	"condition": {"true", "d2 == 1", "|", "<number> >= <number>", "<number> == <number>", "<number> < <face>", "<number> != <face>",
		"1 <= <number> < <number>", "contains(<pool>, <test>)", "(<condition> and <condition>)", "(<condition> or <condition>)", "(not <condition>)",
		"all(<pool>, <test>)", "any([<condition>, <condition>])", "all([<condition>, <condition>])", `<rank> >= "mid"`, "<rank> < <rank>", "<symbols> + {} == <symbols> + {}"},
}

// parity is a finite die that falls like the unbounded roll d6! % 2.
const parity = "d{0: 2, 1: 3}"

const prelude = "named = d2 + d3\ndef again(let n, x) = if n <= 0 then 0 else x + again(n - 1, x)\n" +
	"def walk(let n, step) = if n <= 0 then 1 else step(walk(n - 1, x -> step(x) - 1))\n" +
	"def scaled(b, by = 2) = {x: by * b.x, p: b.p}\ndef fixed(let b) = b.x * b.x + count(b.p, 1) - len(b.p)\n" +
	"def defaults(a, let b = a + d2, c = b) = a + b * c\n" +
	"def ahead(a, b, i) = if i == len(a) then 0 else if a[i] != b[i] then a[i] - b[i] else ahead(a, b, i + 1)\n" +
	"def twice(x) = x + x\ndef both(let p) = highest(p) - count(p, 1)\n" +
	"def duel(let p, let t, let q) = count(q, > lowest(p) + t) + fold(p, q, 0, (s, f, a, b) -> max(s + a - b, 0))\n\n"

func (g *generator) program() string {
	g.names = map[string][]string{}
	return prelude + g.part([...]string{"number", "number", "pool", "condition", "list"}[g.IntN(5)], 1+g.IntN(3))
}

func (g *generator) part(kind string, depth int) string {
	known := g.names[kind]
	if kind == "number" {
		known = slices.Concat(known, g.names["pool"])
	}
	switch {
	case len(known) > 0 && g.IntN(1+depth) == 0:
		return known[g.IntN(len(known))]
	case kind == "die" && g.unbounded && g.IntN(2) == 0:
		kind = "exploding"
	case kind == "number" && depth > 0 && g.IntN(12) == 0:
		kind = map[bool]string{true: "game", false: "bounded"}[g.unbounded]
	}
	if kind == "number" && depth > 0 && g.IntN(4) == 0 {
		kind = "natural"
	}
	rules := grammar[kind]
	bar := slices.Index(rules, "|")
	if depth <= 0 || bar == len(rules)-1 || bar > 0 && g.IntN(6) == 0 {
		rules = rules[:bar]
	} else {
		rules = rules[bar+1:]
	}
	g.count++
	name := "v" + strconv.Itoa(g.count)
	return g.fill(strings.ReplaceAll(rules[g.IntN(len(rules))], "$", name), name, depth)
}

func (g *generator) fill(rule, name string, depth int) string {
	for at := range rule {
		inside, rest, _ := strings.Cut(rule[at+1:], ">")
		kind, bound, _ := strings.Cut(inside, "+")
		if rule[at] != '<' || grammar[kind] == nil {
			continue
		}
		outer, inner := g.names[bound], depth-1
		g.names[bound] = append(slices.Clip(outer), name)
		if bound != "" {
			inner = max(inner, 1-g.count/12) // a name is of no use unless something asks about it
		}
		part := g.part(kind, inner)
		g.names[bound] = outer
		return rule[:at] + part + g.fill(rest, name, depth)
	}
	return rule
}
