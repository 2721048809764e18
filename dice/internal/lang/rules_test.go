package lang

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// These are large enough to take the methods that generated programs are too small for.
func TestFastPathsMatchBruteForce(t *testing.T) {
	for _, template := range []string{
		"28@dl1", "28@dh1", "30@dl2", "12@kh5", "12@kl7", "12@dl3dh4", "sum(map(11@kh6, x -> x % 3))",
		"largest_set(11@)", "longest_run(9@)", "len(unique(9@))", "sum(unique(9@))", "longest_run(filter(9@, != 2))", "sets(9@)",
		"descending(9@)[3]", "ascending(9@)[-2]", "highest(pool(4@, 3d4, 2d2), 5)", "lowest(pool(4@, 3d4, 2d2), 5)",
		"let p = 12@ in count(p, >= 2) + largest_set(p)", "let p = 10@ in if count(p, 1) > 3 then highest(p, 2) else p",
		"let p = 5@, q = 4@ in count(p, > highest(q)) - count(q, 1)", "let p = 7@, t = d3 in count(p, >= t) + lowest(p)",
		"fold(5@, 4@, [0, 0], (s, f, a, b) -> [s[0] + clamp(s[1], 0, b), s[1] + a - b])",
		"iterate(20, hp -> max(hp - abs(@), 0), 9)", "highest(pool(9@, 8d2), 3)", "let p = 12@ in highest(p, 3) * highest(p)", "pool(9@, 9d2)kl3dl1", "sets(13@)",
		"let p = 5@, q = 4@ in highest(cancel(p, q), 2) - count(q, 1)", "let p = 5@, q = 4@ in count(q, > highest(p))",
		"let h = deal([1, 2, 3, 4, 5, 6, 7, 8, 9], 4) in largest_set(map(h, c -> c % 3)) * @ + longest_run(map(h, c -> floor(c / 3)))",
		"[x + 1 for x in ascending(5@)][1]", "[x + 1 for x in descending(5@)][0]", "[a - 2 * b for [a, b] in zip(ascending(4@), ascending(5@)) if a != b][[0, 2]]",
		"let l = [a * b for [a, b] in zip(descending(5@), descending(4@)) if a >= b] in if len(l) > 1 then l[1] else 0",
		"let p = 6@ in highest(map(p, x -> x % 3)) * 4 + lowest(map(filter(p, != 2), x -> 5 - x % 4))",
		"(3d3)@", "9@ * 4@", "8@ > 7@ + 2",
	} {
		for _, die := range []string{"d3", "d{-1, 2: 3, 3}", "d{1, 2, 900}"} {
			program := strings.ReplaceAll(template, "@", die)
			checkAgainst(t, program, bruteForce(t, program, 0))
		}
	}
}

// everyRoll tries each ordered roll of dice with so many sides. It shares nothing with alea, not even the parser.
func everyRoll(sides []int, rule func(faces []int) int) map[string]*big.Rat {
	ways, rolls := map[int]int64{}, int64(0)
	var next func(faces []int)
	next = func(faces []int) {
		if len(faces) == len(sides) {
			ways[rule(faces)]++
			rolls++
			return
		}
		for face := 1; face <= sides[len(faces)]; face++ {
			next(append(faces, face))
		}
	}
	next(make([]int, 0, len(sides)))
	chances := map[string]*big.Rat{}
	for outcome, n := range ways {
		chances[strconv.Itoa(outcome)] = big.NewRat(n, rolls)
	}
	return chances
}

func tally(faces []int) (counts [21]int) {
	for _, face := range faces {
		counts[face]++
	}
	return counts
}

func sameChances(a, b map[string]*big.Rat) bool {
	return maps.EqualFunc(a, b, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
}

func TestRulesOfGames(t *testing.T) {
	for _, game := range []struct {
		name, program string
		sides         []int
		rule          func(faces []int) int
	}{
		{
			"Vampire: 6 or more succeeds, and each pair of tens adds two",
			"let p = 5d10 in count(p, >= 6) + count(p, 10) // 2 * 2",
			[]int{10, 10, 10, 10, 10}, func(faces []int) int {
				n := tally(faces)
				return n[6] + n[7] + n[8] + n[9] + n[10] + n[10]/2*2
			},
		},
		{
			"Farkle: triples, then single ones and fives",
			`def worth(face, n) =
			   n // 3 * (if face == 1 then 1000 else 100 * face) +
			   n % 3 * (if face == 1 then 100 else if face == 5 then 50 else 0)
			 fold(6d6, 0, (score, face, n) -> score + worth(face, n))`,
			[]int{6, 6, 6, 6, 6, 6}, func(faces []int) (score int) {
				n := tally(faces)
				for face, triple := range []int{0, 1000, 200, 300, 400, 500, 600} {
					score += n[face] / 3 * triple
				}
				return score + n[1]%3*100 + n[5]%3*50
			},
		},
		{
			"Pathfinder: four degrees of success, moved one step by a natural 1 or 20",
			`let r = d20, total = r + 7 + d4 in
			 clamp(count([9, 18, 28], <= total) + (r == 20) - (r == 1), 0, 3)`,
			[]int{20, 4}, func(faces []int) (degree int) {
				switch total := faces[0] + 7 + faces[1]; {
				case total >= 18+10:
					degree = 3
				case total >= 18:
					degree = 2
				case total > 18-10:
					degree = 1
				}
				n := tally(faces[:1])
				return max(min(degree+n[20]-n[1], 3), 0)
			},
		},
		{
			"Infinity: each success that beats all of the other side's hits",
			`let best = highest(filter(2d20, <= 11)) in count(filter(2d20, <= 13), > best)`,
			[]int{20, 20, 20, 20}, func(faces []int) (hits int) {
				for _, mine := range faces[:2] {
					if mine <= 13 && (faces[2] > 11 || faces[2] < mine) && (faces[3] > 11 || faces[3] < mine) {
						hits++
					}
				}
				return hits
			},
		},
		{
			"One-Roll Engine: the widest set, then the highest, as ten times width plus height",
			"fold(5d10, 0, (best, face, n) -> if n >= 2 then max(best, 10 * n + face - 1) else best)",
			[]int{10, 10, 10, 10, 10}, func(faces []int) int {
				n := tally(faces)
				for width := 5; width >= 2; width-- {
					for face := 10; face >= 1; face-- {
						if n[face] == width {
							return 10*width + face - 1
						}
					}
				}
				return 0
			},
		},
		{
			"Pig: three rolls in a turn, all lost on a 1",
			"max(iterate(0, held -> let r = d6 in if held < 0 or r == 1 then -1 else held + r, 3), 0)",
			[]int{6, 6, 6}, func(faces []int) int {
				if tally(faces)[1] > 0 {
					return 0
				}
				return faces[0] + faces[1] + faces[2]
			},
		},
	} {
		if got, want := chancesOf(lastResultOf(t, game.program)), everyRoll(game.sides, game.rule); !sameChances(got, want) {
			t.Errorf("%s\ngot %v\nwant %v", game.name, got, want)
		}
	}
}

// Each side takes a different path through the engine, at sizes beyond brute force.
func TestSpellingsAgree(t *testing.T) {
	laws := [][2]string{
		{"N@", "iterate(0, x -> x + @, N)"},
		{"N@", "fold(N@, 0, (s, f, c) -> s + f * c)"},
		{"N@ + K@", "(N + K)@"},
		{"N@kh(K)", "N@dl(N - K)"},
		{"N@kh(K)", "fold(N@, [0, K], (s, f, c) -> [s[0] + f * min(c, s[1]), s[1] - min(c, s[1])])[0]"},
		{"N@dl1", "let p = N@ in p - lowest(p)"},
		{"N@kl(K)", "-highest(map(N@, x -> -x), K)"},
		{"N@kh1", "iterate(@, x -> max(x, @), N - 1)"},
		{"N@cs>=3", "sum(repeat(N, @ >= 3))"},
		{"largest_set(N@)", "fold(N@, 0, (s, f, c) -> max(s, c))"},
		{"len(unique(N@))", "fold(N@, 0, (s, f, c) -> s + 1)"},
		{"(N@) advantage", "{N@, N@}kh1"},
		{"N@ > K@", "N@ - K@ > 0"},
		{"(d(K))@", "let n = d(K) in sum([@ for i in 1..n])"},
		{"@rr2", "let x = @ given x != 2 in x"},
		{"@rr2", "until(2, x -> @, x -> x != 2)"},
		{"min(K@!, 30)", "min(K@!!, 30)"},
		{"min(@!2, 30)", "def more(left) = if left <= 0 then 0 else let x = @ in if x == 2 then x + more(left - 2) else x\nmin(more(60), 30)"},
		{"mean(steps(0, x -> @, x -> x == 2))", "1 / P(@ == 2)"},
		{"variance(N@ - K@)", "variance(max(N@ - K@, -10^9))"},
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, law := range laws {
		for _, die := range []string{"d6", "d{2, 2, 3, 7}"} {
			fill := strings.NewReplacer("@", die, "N", strconv.Itoa(25+r.IntN(8)), "K", strconv.Itoa(2+r.IntN(6)))
			left, right := fill.Replace(law[0]), fill.Replace(law[1])
			got := chancesOf(lastResultOf(t, left))
			if !sameChances(got, chancesOf(lastResultOf(t, right))) {
				t.Errorf("%s differs from %s", left, right)
			}
			sum := new(big.Rat)
			for _, chance := range got {
				sum.Add(sum, chance)
			}
			if sum.Cmp(big.NewRat(1, 1)) != 0 {
				t.Errorf("the chances of %s add up to %v", left, sum)
			}
		}
	}
}
