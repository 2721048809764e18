package dice_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
)

// BenchmarkPlay measures games that come back, and tables of unbounded rolls.
func BenchmarkPlay(b *testing.B) {
	const pig = `def win(me, you, t) = if me + t >= %d then 1 else
  max(if t > 0 then 1 - win(you, me + t, 0) else 0,
      mean(let r = d6 in if r == 1 then 1 - win(you, me, 0) else win(me, you, t + r)))
win(0, 0, 0)`
	for _, work := range []struct{ name, program string }{
		{"pig-25", fmt.Sprintf(pig, 25)},
		{"pig-100", fmt.Sprintf(pig, 100)},
		{"fight-with-misses", "def rounds(hp) = if hp <= 0 then 0 else let x = (if d20 >= 11 then d8 else 0) in 1 + rounds(hp - x); rounds(100)"},
		{"rare-event-early", "steps(0, n -> 5d6, n -> n == 30) <= 100"},
		{"rare-event-median", "median(steps(0, n -> d1000, n -> n == 1))"},
		{"rare-event-table", "steps(0, n -> 3d6, n -> n == 18)"},
		{"exploding-product", "d6! * d6! * d6!"},
		{"exploding-keep", "40d10!!kh20"},
		{"exploding-mixed-keep", "highest(pool(15d6!!, 15d8!!), 5)"},
	} {
		b.Run(work.name, func(b *testing.B) { benchmarkProgram(b, work.program) })
	}
}

// BenchmarkGames plays or solves the games of docs/bench/games.py.
func BenchmarkGames(b *testing.B) {
	for _, suite := range []struct {
		name, question string
		sizes          map[string]int
	}{
		{"play", "mean(simulate(game))", map[string]int{"skirmish": 4, "bump": 60, "showdown": 3, "goldfish": 10, "pig-table": 100, "fair-die": 200, "battle": 12, "duel": 100}},
		{"solve", ":set method decimal\nmean(game)", map[string]int{"battle": 20, "duel": 150, "ambush": 6, "bump": 20, "pig-best": 100, "risk": 1500, "yahtzee": 9}},
	} {
		for _, name := range slices.Sorted(maps.Keys(suite.sizes)) {
			rules, err := os.ReadFile("testdata/games/" + name + ".dice")
			if err != nil {
				b.Fatal(err)
			}
			b.Run(suite.name+"/"+name, func(b *testing.B) {
				benchmarkProgram(b, fmt.Sprintf("size = %d\n%s\n%s", suite.sizes[name], rules, suite.question))
			})
		}
	}
}
