"""python3 games.py ALEA play|solve [NAME…]: whole games in alea, beside programs written by hand, in one run.

Run it with a Python that has numba. by_hand.py runs twice: as plain Python, which the goals
are set against, and compiled by numba, which stands for the limit. Their time is CPU time, without
start-up or compiling. alea's is the wall time of its whole process. A row counts only if the answers agree.

play    mean(simulate(game, N)), in plays a second
solve   mean(game) under --method decimal
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAMES = HERE.parents[1] / "dice" / "testdata" / "games"
SIZES = {
    "play": {"skirmish": 4, "bump": 60, "showdown": 3, "goldfish": 10, "pig-table": 100, "fair-die": 200, "battle": 12, "duel": 100},
    "solve": {"battle": 20, "duel": 150, "ambush": 6, "bump": 20, "pig-best": 100, "risk": 1500, "yahtzee": 9},
}
# How many times as fast as plain Python: by geometric mean, and on each.
GOALS = {"play": (2, 0.5), "solve": (1, 0.02)}
PATIENCE = 60


def by_hand(compiled, *arguments):
    environment = os.environ | {"NUMBA_DISABLE_JIT": str(int(not compiled)), "PYTHONDONTWRITEBYTECODE": "1"}
    return json.loads(subprocess.check_output([sys.executable, HERE / "by_hand.py", *map(str, arguments)], env=environment))


def alea(binary, name, size, question, *flags):
    program = f"size = {size}\n{(GAMES / f'{name}.dice').read_text()}\n{question}\n"
    start = time.perf_counter()
    run = subprocess.run([binary, "--format", "json", "--timeout", str(PATIENCE), *flags], input=program, capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(run.stderr.partition("\n")[0][:90])
    return json.loads(run.stdout)["value"]["decimal"], time.perf_counter() - start


def play(binary, name, size):
    """Returns the seconds for a million plays: alea's, Python's and numba's."""
    plain, compiled = by_hand(False, "play", name, size, 2), by_hand(True, "play", name, size, 2)
    plays = 3 * plain["plays"]
    mean, seconds = alea(binary, name, size, f"mean(simulate(game, {plays}))")
    if abs(mean - compiled["mean"]) > 5 * (compiled["variance"] * (1 / plays + 1 / compiled["plays"])) ** 0.5:
        raise RuntimeError(f"a mean of {mean}, want about {compiled['mean']:.4f}")
    return 1e6 * seconds / plays, *(1e6 * peer["seconds"] / peer["plays"] for peer in (plain, compiled))


def solve(binary, name, size):
    mean, seconds = alea(binary, name, size, "mean(game)", "--method", "decimal")
    plain, compiled = by_hand(False, "solve", name, size), by_hand(True, "solve", name, size)
    if abs(mean - compiled["mean"]) > 1e-8 * compiled["mean"]:
        raise RuntimeError(f"{mean}, want {compiled['mean']:.9g}")
    return seconds, plain["seconds"], compiled["seconds"]


def main(binary, suite, *names):
    ratios, limits = {}, []
    for name in names or SIZES[suite]:
        try:
            ours, plain, compiled = {"play": play, "solve": solve}[suite](binary, name, SIZES[suite][name])
        except RuntimeError as why:
            print(f"{name:10} FAILED  {why}", flush=True)
            ratios[name] = 0
            continue
        ratios[name] = plain / ours
        limits.append(compiled / ours)
        print(f"{name:10} alea {ours:7.2f} s  Python {plain:7.2f} s {plain / ours:6.2f}x  numba {compiled:6.2f} s {compiled / ours:6.3f}x", flush=True)
    mean_goal, each_goal = GOALS[suite]
    finished, worst = [ratio for ratio in ratios.values() if ratio], min(ratios, key=ratios.get)
    mean, limit = (statistics.geometric_mean(side) if side else 0 for side in (finished, limits))
    print(
        f"{len(finished)} of {len(ratios)} finish, {mean:.2f}x Python (goal {mean_goal}),"
        f" worst {worst} {ratios[worst]:.2f}x (goal {each_goal}); {limit:.3f}x numba"
    )
    return int(mean < mean_goal or ratios[worst] < each_goal)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 and sys.argv[2] in SIZES else __doc__)
