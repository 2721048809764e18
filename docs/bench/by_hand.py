"""The games in dice/testdata/games, as a careful programmer would write them in Python.

    python by_hand.py play NAME SIZE SECONDS    # simulates for about that long
    python by_hand.py solve NAME SIZE           # works the answer out in floating point

numba compiles the same source to machine code, unless NUMBA_DISABLE_JIT=1. Compiling is not timed.
"""

import json
import sys
import time
from random import random

from numba import njit


@njit
def dice(n, sides):
    total = n
    for _ in range(n):
        total += int(random() * sides)
    return total


@njit
def attack(bonus, ac, n, sides):
    r = 1 + int(random() * 20)
    if r == 20:
        return dice(2 * n, sides) + 4
    return dice(n, sides) + 4 if r > 1 and r + bonus >= ac else 0


@njit
def play_skirmish(size):
    armour, swings, counts, sides = (18, 15, 18), (2, 1, 2), (2, 4, 1), (6, 6, 8)
    party, standing, first, foe = [44, 38, 44], [0, 1, 2], 0, 68
    while True:
        for hero in standing:
            for _ in range(swings[hero]):
                foe -= attack(7, 11, counts[hero], sides[hero])
            if foe <= 0:
                first, foe = first + 1, 68
                if first == size:
                    return 0
        for _ in range(first, size):
            target = standing[int(random() * len(standing))]
            party[target] -= attack(6, armour[target], 2, 8)
            if party[target] <= 0:
                standing.remove(target)
                if len(standing) == 0:
                    return 1


@njit
def play_bump(size):
    at = [0, 0, 0, 0]
    while True:
        for seat in range(4):
            to = at[seat] + 1 + int(random() * 6)
            if to >= size:
                return int(seat == 0)
            if to in at:
                at[at.index(to)] = 0
            at[seat] = to


@njit
def strength(cards):
    ranks, suits = [0] * 13, [0] * 4
    for card in cards:
        ranks[card // 4] += 1
        suits[card % 4] += 1
    most = second = run = longest = high = 0
    for rank in range(13):
        n = ranks[rank]
        run = run + 1 if n else 0
        if n:
            high, longest = rank, max(longest, run)
            if n > most:
                most, second = n, most
            elif n > second:
                second = n
    if most == 4:
        kind = 7
    elif most == 3 and second >= 2:
        kind = 6
    elif max(suits) >= 5:
        kind = 5
    elif longest >= 5:
        kind = 4
    else:
        kind = 3 if most == 3 else 2 if second == 2 else most - 1
    return 13 * kind + high


@njit
def draw(deck):
    return deck.pop(int(random() * len(deck)))


@njit
def play_showdown(size):
    deck = list(range(52))
    board = [draw(deck) for _ in range(5)]
    mine = strength(board + [draw(deck), draw(deck)])
    for _ in range(size):
        if strength(board + [draw(deck), draw(deck)]) >= mine:
            return 0
    return 1


@njit
def play_goldfish(size):
    deck = [0] * 24 + [1] * 6 + [2] * 10 + [3] * 8 + [4] * 6 + [5] * 4 + [6] * 2
    hand, lands, spent = [0] * 7, 0, 0
    for _ in range(7):
        hand[draw(deck)] += 1
    for _ in range(size):
        hand[draw(deck)] += 1
        if hand[0]:
            hand[0] -= 1
            lands += 1
        mana = lands
        for cost in range(min(6, mana), 0, -1):
            while hand[cost] and cost <= mana:
                hand[cost] -= 1
                mana -= cost
        spent += lands - mana
    return spent


@njit
def play_pig_table(size):
    scores = [0, 0, 0, 0]
    while True:
        for seat in range(4):
            total, goal = 0, min(20, size - scores[seat])
            while total < goal:
                r = 1 + int(random() * 6)
                if r == 1:
                    total = 0
                    break
                total += r
            scores[seat] += total
            if scores[seat] >= size:
                return seat + 1


@njit
def play_fair_die(size):
    counts = [0] * 20
    for _ in range(size):
        counts[int(random() * 20)] += 1
    squares = 0
    for n in counts:
        squares += (20 * n - size) ** 2
    return int(squares >= 400 * size)


@njit
def volley(units, tanks, aim):
    hits = 0
    for unit in range(units):
        if random() * 6 < (3 if unit < tanks else aim):
            hits += 1
    return hits


@njit
def play_battle(size):
    a, b = 7 * size, 6 * size
    while a > 0 and b > 0:
        a, b = a - volley(b, 2 * size, 2), b - volley(a, 3 * size, 1)
    return int(a > 0)


@njit
def play_duel(size):
    hero, giant = 2 * size, 3 * size
    while hero > 0 and giant > 0:
        if random() * 20 >= 8:
            hero -= dice(4, 8)
        if random() * 20 >= 7:
            giant -= dice(4, 12)
    return int(hero > 0)


@njit
def add(a, b):
    total = [0.0] * (len(a) + len(b) - 1)
    for i, p in enumerate(a):
        for j, q in enumerate(b):
            total[i + j] += p * q
    return total


@njit
def odds(n, sides, plus):
    total = [0.0] * plus + [1.0]
    for _ in range(n):
        total = add(total, [0.0] + [1 / sides] * sides)
    return total


@njit
def blow(hit, critical, n, sides, plus):
    chances = [critical * p for p in odds(2 * n, sides, plus)] if critical else [0.0] * (n * sides + plus + 1)
    for damage, p in enumerate(odds(n, sides, plus)):
        chances[damage] += hit * p
    chances[0] = 1 - hit - critical
    return [(damage, p) for damage, p in enumerate(chances) if p > 0]


@njit
def volleys(most, tanks, aim):
    rows = [[1.0]]
    for unit in range(most):
        p = (3 if unit < tanks else aim) / 6
        rows.append(add(rows[-1], [1 - p, p]))
    return rows


@njit
def solve_battle(size):
    mine, theirs = volleys(7 * size, 3 * size, 1), volleys(6 * size, 2 * size, 2)
    win = [[0.0] * (6 * size + 1)]
    for a in range(1, 7 * size + 1):
        win.append([1.0] + [0.0] * (6 * size))
        for b in range(1, 6 * size + 1):
            total = 0.0
            for lost in range(min(b + 1, a)):
                row, part = win[a - lost], 0.0
                for killed, p in enumerate(mine[a]):
                    part += p * row[b - killed if killed < b else 0]
                total += theirs[b][lost] * part
            win[a][b] = total / (1 - mine[a][0] * theirs[b][0])
    return win[-1][-1]


@njit
def solve_duel(size):
    taken, dealt = blow(0.6, 0.0, 4, 8, 0), blow(0.65, 0.0, 4, 12, 0)
    win = [[0.0] * (3 * size + 1)]
    for hero in range(1, 2 * size + 1):
        win.append([1.0] + [0.0] * (3 * size))
        for giant in range(1, 3 * size + 1):
            total = 0.0
            for lost, p in taken:
                if lost < hero:
                    row, part = win[hero - lost], 0.0
                    for damage, q in dealt:
                        part += q * row[giant - damage if damage < giant else 0]
                    total += p * part
            win[hero][giant] = total / (1 - 0.4 * 0.35)
    return win[-1][-1]


@njit
def solve_ambush(size):
    """A side's hit points are one number, since it is always the first one standing who is hit."""
    heroes = [blow(0.6, 0.05, 2, 6, 3), blow(0.6, 0.05, 3, 6, 3), blow(0.6, 0.05, 1, 8, 5)]
    orcs = [blow(0.35, 0.05, 1, 12, 3), blow(0.5, 0.05, 1, 12, 3), blow(0.35, 0.05, 1, 12, 3)]
    floors, turns, width = (49, 28, 0), 3 + size, 15 * size + 1
    fall = [1.0] * (width * turns) + [0.0] * (77 * width * turns)
    for party in range(1, 78):
        first = 0 if party > 49 else 1 if party > 28 else 2
        for foes in range(1, width):
            below = (foes - 1) // 15
            gains, stays = [0.0] * turns, [1.0] * turns
            for turn in range(turns):
                if turn < first or 3 <= turn < turns - 1 - below:
                    continue
                for damage, p in heroes[turn] if turn < 3 else orcs[first]:
                    if damage == 0:
                        stays[turn] = p
                        continue
                    if turn < 3:
                        place = party * width + max(foes - damage, 15 * below)
                    else:
                        place = max(party - damage, floors[first]) * width + foes
                    gains[turn] += p * fall[place * turns + (turn + 1) % turns]
            value, stay = 0.0, 1.0
            for turn in range(turns):
                value, stay = value + stay * gains[turn], stay * stays[turn]
            value /= 1 - stay
            for turn in range(turns - 1, -1, -1):
                value = gains[turn] + stays[turn] * value
                fall[(party * width + foes) * turns + turn] = value
    return fall[-turns]


@njit
def solve_bump(size):
    """Pushes the chance of each position forward, a turn at a time. The mover is always the first digit."""
    now, won, left, seat = {0: 1.0}, 0.0, 1.0, 0
    while left > 1e-11:
        after = {0: 0.0}
        for state, chance in now.items():
            me, a, b, c, share = state >> 24, state >> 16 & 255, state >> 8 & 255, state & 255, chance / 6
            for to in range(me + 1, me + 7):
                if to >= size:
                    won, left = won + share * (seat == 0), left - share
                else:
                    key = a * (a != to) << 24 | b * (b != to) << 16 | c * (c != to) << 8 | to
                    after[key] = after.get(key, 0.0) + share
        now, seat = after, (seat + 1) % 4
    return won


@njit
def solve_pig_best(size):
    start = [[0.5] * size for _ in range(size)]
    win = [1.0] * (size + 7)
    for both in range(2 * size - 2, -1, -1):
        change = 1.0
        while change > 1e-13:
            change = 0.0
            for me in range(max(0, both - size + 1), min(both, size - 1) + 1):
                theirs = start[both - me]
                for turn in range(size - me, size - me + 6):
                    win[turn] = 1.0
                for turn in range(size - me - 1, -1, -1):
                    on = (1 - theirs[me] + win[turn + 2] + win[turn + 3] + win[turn + 4] + win[turn + 5] + win[turn + 6]) / 6
                    win[turn] = max(on, 1 - theirs[me + turn]) if turn else on
                change = max(change, abs(win[0] - start[me][both - me]))
                start[me][both - me] = win[0]
    return start[0][0]


@njit
def solve_risk(size):
    """kills[a][b][k] is the chance that a dice against b dice kill k defenders."""
    kills = [[[0.0] * 3 for _ in range(3)] for _ in range(4)]
    for roll in range(6**5):
        faces = [roll // 6**i % 6 for i in range(5)]
        for a in range(1, 4):
            for b in range(1, 3):
                mine, theirs, k = sorted(faces[:a]), sorted(faces[3 : 3 + b]), 0
                for i in range(1, min(a, b) + 1):
                    k += mine[-i] > theirs[-i]
                kills[a][b][k] += 1 / 6**5
    defenders = size + size // 6
    win = [[1.0] + [0.0] * defenders for _ in range(size + 1)]
    for a in range(1, size + 1):
        for b in range(1, defenders + 1):
            pairs, chances, total = min(a, b, 2), kills[min(a, 3)][min(b, 2)], 0.0
            for k in range(pairs + 1):
                total += chances[k] * win[a - pairs + k][b - k]
            win[a][b] = total
    return win[-1][-1]


@njit
def points(box, counts):
    total = most = run = longest = 0
    for face, n in enumerate(counts):
        run = run + 1 if n else 0
        total, most, longest = total + n * (face + 1), max(most, n), max(longest, run)
    if box <= 6:
        return box * counts[box - 1]
    if box <= 8:
        return total * (most >= box - 4)
    if box == 9:
        return 25 * (most == 3 and 2 in counts)
    if box <= 11:
        return 10 * (box - 7) * (longest >= box - 6)
    return 50 * (most == 5) if box == 12 else total


@njit
def solve_yahtzee(size):
    """Hands of up to five dice are numbered, smallest first, and are worth the mean over one more die."""
    codes = [0]
    more = [[0] * 6 for _ in range(210)]
    for hand in range(210):
        for face in range(6):
            code = codes[hand] + 6**face
            if code not in codes:
                codes.append(code)
            more[hand][face] = codes.index(code)
    scores = [[points(14 - size + i, [code // 6**face % 6 for face in range(6)]) for i in range(size)] for code in codes]
    rest, worth = [0.0] * (1 << size), [0.0] * 462
    for boxes in range(1, 1 << size):
        choices = [(i, rest[boxes ^ 1 << i]) for i in range(size) if boxes >> i & 1]
        for hand in range(210, 462):
            worth[hand] = max([scores[hand][i] + later for i, later in choices])
        for rerolls in range(3):
            for hand in range(209, -1, -1):
                worth[hand] = sum([worth[larger] for larger in more[hand]]) / 6
            for hand in range(210 if rerolls < 2 else 0):
                for larger in more[hand]:
                    worth[larger] = max(worth[larger], worth[hand])
        rest[boxes] = worth[0]
    return rest[-1]


@njit
def tally(game, size, plays):
    total = squares = 0
    for _ in range(plays):
        outcome = game(size)
        total, squares = total + outcome, squares + outcome * outcome
    return total, squares


def play(game, size, seconds):
    tally(game, size, 1)
    total = squares = plays = 0
    start = time.process_time()
    while time.process_time() - start < seconds:
        batch = max(100, plays // 10)
        a, b = tally(game, size, batch)
        total, squares, plays = total + a, squares + b, plays + batch
    mean = total / plays
    return {"mean": mean, "variance": squares / plays - mean * mean, "plays": plays, "seconds": time.process_time() - start}


def solve(game, size):
    game(1)
    start = time.process_time()
    return {"mean": game(size), "seconds": time.process_time() - start}


if __name__ == "__main__":
    mode, name, *numbers = sys.argv[1:]
    game = globals()[f"{mode}_{name.replace('-', '_')}"]
    print(json.dumps({"play": play, "solve": solve}[mode](game, *map(int, numbers))))
