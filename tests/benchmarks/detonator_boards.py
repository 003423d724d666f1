"""Find Detonator's fair boards, and screen them by play.

    python -m tests.benchmarks.detonator_boards find [NAME ...]
    python -m tests.benchmarks.detonator_boards confirm [NAME ...]

`find` prints a board for each recipe. `confirm` plays fresh games on the boards in the plugin.
Both are limited by work and not by time, so a seed repeats them. The plugin's boards come from the
default seed, but for arsenal, island and ridge, which come from `--seed 2`.
"""

import argparse
import statistics
from itertools import islice
from random import Random
from typing import NamedTuple

from kaboard_detonator import rules
from kaboard_detonator.computer.levels import ENGINE, WIDTH, contest
from kaboard_detonator.computer.planner import CERTAIN_WIN
from kaboard_detonator.deals import FAIR_BOARDS
from kaboard_detonator.weights import EXPERT
from tests.plugins.detonator.fairness import meets_both_conditions
from tests.plugins.detonator.support import GAME

LAYOUTS, SHORTLIST = 48, 5
COARSE_SIEVES = ((32, 24), (64, 24))
FINE_SIEVES = ((200, 2), (400, 1))
"""How many quick games to add on each board, and how many boards to keep."""
AIM = -0.03
"""The lead to sift for, since the first seat does better in strong games than in quick ones."""
CANDIDATES, EFFORT = 8, 32
"""The strong player: one small contest of `hard` for each turn."""
ROLLS = [(first, second) for first in range(1, 5) for second in range(1, 5)]


class Recipe(NamedTuple):
    fixed: str
    """The cards that give the board its character. The others go where there is a dot."""
    others: str


# A strong first player wins the race for a coin or a spike box near the start, even on boards that
# quick games call even. So these recipes keep both far away, give each player one, or have none.
RECIPES = {
    "meadow": Recipe("n.... ..... ..... ..... .....", "n" * 17 + "rr bbb kk"),
    "swamp": Recipe("n.... ..... ..... ..... ....s", "r" * 15 + "nnnnn bbb"),
    "arsenal": Recipe("b.... ..... ..... ..... .....", "n" * 11 + "r" * 9 + "bbb k"),
    "quarry": Recipe("n.... ...k. ..o.. .k... .....", "n" * 10 + "r" * 8 + "bbb"),
    "island": Recipe("n.... .rrr. .rbr. .rrr. ....s", "n" * 12 + "bb"),
    "twins": Recipe("bc... c.... ..... ..... .....", "n" * 11 + "r" * 9 + "bb"),
    "thicket": Recipe("n.... ..... ..... ....s ...ss", "n" * 9 + "r" * 9 + "bbb"),
    "ridge": Recipe("n...r ...r. ..o.. .r... r...c", "n" * 11 + "rrrr bbb"),
    "doorstep": Recipe("nb... b.... ..... ....c ...s.", "n" * 10 + "r" * 9 + "k"),
    "moat": Recipe("nr... rr... ..... ..... ....c", "n" * 17 + "bbb"),
    "orchard": Recipe("n.... .r.r. ..... .r.r. .....", "n" * 15 + "bbbb o"),
    "bunker": Recipe("n.... ..... ..... ...kk ...os", "n" * 10 + "r" * 7 + "bbb"),
}


def lay_out(recipe, rng):
    others = list(recipe.others.replace(" ", ""))
    rng.shuffle(others)
    return "".join(others.pop() if c == "." else c for c in recipe.fixed.replace(" ", ""))


def dealt(cards):
    return GAME.start(board="any").play(f"deal:{cards}").state


def quick_lead(cards, games, rng):
    """The first seat's score less a half, when the planner plays with no contests."""
    seed = rng.getrandbits(62)
    seeds = range(seed, seed + games)
    return ENGINE.rollouts(dealt(cards), (EXPERT, EXPERT), 999, seeds) / games / (2 * CERTAIN_WIN)


def sift(boards, sieves, rng):
    """Each sieve plays more games on the boards that are left, and keeps those nearest the aim."""
    misses = dict.fromkeys(boards, 0.0)
    boards = list(misses)
    for games, keep in sieves:
        for cards in boards:
            misses[cards] += games * (quick_lead(cards, games, rng) - AIM)
        boards = sorted(boards, key=lambda cards: abs(misses[cards]))[:keep]
    return boards


def find(recipe, rng):
    boards = sift([lay_out(recipe, rng) for _ in range(LAYOUTS)], COARSE_SIEVES, rng)
    shortlist = islice(filter(meets_both_conditions, boards), SHORTLIST)
    return sift(shortlist, FINE_SIEVES, rng)[0]


def play_strongly(state, game, rng):
    """The first roll matters most, so each game of 16 gets a different one."""
    dice = ROLLS[game % len(ROLLS)]
    while not rules.is_decided(state):
        state = rules.roll(rules.random_deal(state, rng.randrange), *dice)
        plans = ENGINE.plans(state, EXPERT, WIDTH // 2, CANDIDATES)
        state = rules.play_turn(state, contest(state, plans, EFFORT, bool, rng).steps)
        dice = rules.random_dice(rng.randrange)
    return state


def confirm(cards, games, rng):
    sides = [rules.winning_side(play_strongly(dealt(cards), g, rng)) for g in range(games)]
    scores = [50 if side is None else 100 * (side == 0) for side in sides]
    margin = 1.96 * statistics.stdev(scores) / games**0.5
    draws = sides.count(None) / games
    return f"first seat {statistics.mean(scores):.1f}% +-{margin:.1f}, draws {draws:.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=["find", "confirm"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int, default=400, help="for each board in confirm")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    finding = arguments.job == "find"
    for name in arguments.names or (RECIPES if finding else FAIR_BOARDS):
        rng = Random(f"{arguments.job} {name} {arguments.seed}")
        if finding:
            print(f'"{name}": "{find(RECIPES[name], rng)}",', flush=True)
        else:
            print(f"{name:12}{confirm(FAIR_BOARDS[name], arguments.games, rng)}", flush=True)


if __name__ == "__main__":
    main()
