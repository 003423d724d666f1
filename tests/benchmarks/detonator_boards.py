"""Find Detonator's fair boards, and screen them by play.

    python -m tests.benchmarks.detonator_boards find [NAME ...]
    python -m tests.benchmarks.detonator_boards confirm [NAME ...]

`find` prints a board for each recipe. `confirm` plays fresh games on the boards in the plugin.
Both are limited by work and not by time, so a seed repeats them.
"""

import argparse
import functools
import statistics
from itertools import islice
from random import Random
from typing import NamedTuple

from kaboard_detonator import rules
from kaboard_detonator.computer.levels import ENGINE, WIDTH, contest
from kaboard_detonator.computer.planner import CERTAIN_WIN
from kaboard_detonator.computer.weights import EXPERT
from kaboard_detonator.fair_boards import FAIR_BOARDS
from tests.plugins.detonator.fairness import meets_both_conditions
from tests.plugins.detonator.support import GAME

GENERATIONS, BROOD, PARENTS = 4, 64, 4
SIEVES = ((24, 24), (96, 12), (200, 12))
"""How many quick games to add on each board, and how many boards to keep."""
LAST_SIEVES = ((600, 2), (1400, 1))
AIM = -0.03
"""The lead to sift for: the first seat does about 3 points better in strong games."""
CANDIDATES, EFFORT = 8, 32
"""The strong player: one small contest of `hard` for each turn."""
ROLLS = [(first, second) for first in range(1, 5) for second in range(1, 5)]


class Recipe(NamedTuple):
    fixed: str
    """The cards that give the board its character. The others go where there is a dot."""
    others: str


RECIPES = {
    "meadow": Recipe("n.... ..... ..... ..... .....", "n" * 15 + "r ccc bbb ss"),
    "swamp": Recipe("n.... ..... ..... ..... .....", "r" * 15 + "nn ccc bbb s"),
    "gold rush": Recipe("n.... ..... ..... ..... .....", "n" * 8 + "rrrrrr ccccc bb ss k"),
    "desert": Recipe("n.... ..... ..... ..... .....", "n" * 10 + "rrrrrrrr bbb ss k"),
    "arsenal": Recipe("n.... ..... ..... ..... .....", "n" * 9 + "rrrrrrr cc bbbb s k"),
    "thicket": Recipe("n.... ..... ..... ..... .....", "n" * 9 + "rrrrrr cc bbb ssss"),
    "duel": Recipe("n.... ..... ..... ..... .....", "n" * 10 + "rrrrrrrr cc bbb o"),
    "quarry": Recipe("n.... ...k. ..o.. .k... .....", "n" * 8 + "rrrrrrr cc bb ss"),
    "river": Recipe("n.r.. ..r.. ..r.. ..r.. ..r..", "n" * 11 + "ccc bbb ss"),
    "island": Recipe("n.... .rrr. .rbr. .rrr. .....", "n" * 9 + "cc bb ss"),
    "crossroads": Recipe("n.n.. ..n.. nnbnn ..n.. ..n..", "r" * 10 + "cc bb s"),
    "corners": Recipe("n...c ..... ..... ..... c...c", "n" * 8 + "rrrrrrr bbb ss k"),
    "ridge": Recipe("n...r ...r. ..o.. .r... r....", "n" * 11 + "r cc bbb ss"),
    "outposts": Recipe("n...b ..... ..... ..... b...b", "n" * 10 + "rrrrrr cc ss k"),
    "doorstep": Recipe("nb... b.... ..... ..... .....", "n" * 9 + "rrrrrrrr cc ss k"),
    "orchard": Recipe("n.... .r.r. ..... .r.r. .....", "n" * 11 + "cccc bbb ss"),
}


def lay_out(recipe, rng):
    others = list(recipe.others.replace(" ", ""))
    rng.shuffle(others)
    return "".join(others.pop() if c == "." else c for c in recipe.fixed.replace(" ", ""))


def swap_two(cards, recipe, rng):
    free = [place for place, card in enumerate(recipe.fixed.replace(" ", "")) if card == "."]
    one = rng.choice(free)
    other = rng.choice([place for place in free if cards[place] != cards[one]])
    swapped = list(cards)
    swapped[one], swapped[other] = cards[other], cards[one]
    return "".join(swapped)


def dealt(cards):
    return GAME.start().play(f"deal:{cards}").state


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
    """Few layouts are even by luck, so breed them: sift, vary the best, and sift again."""
    is_sound, parents = functools.cache(meets_both_conditions), []
    for _ in range(GENERATIONS):
        brood = [
            swap_two(rng.choice(parents), recipe, rng) if parents else lay_out(recipe, rng)
            for _ in range(BROOD)
        ]
        ranked = sift(parents + brood, SIEVES, rng)
        parents = list(islice(filter(is_sound, ranked + parents), PARENTS))
    return sift(parents, LAST_SIEVES, rng)[0]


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
    arguments = parser.parse_args()
    finding = arguments.job == "find"
    for name in arguments.names or (RECIPES if finding else FAIR_BOARDS):
        rng = Random(f"{arguments.job} {name} {arguments.seed}")
        if finding:
            cards = find(RECIPES[name], rng)
            score = 0.5 + quick_lead(cards, 2000, rng)
            print(f'"{name}": "{cards}",  # {score:.1%} in fresh quick games', flush=True)
        else:
            print(f"{name:12}{confirm(FAIR_BOARDS[name], arguments.games, rng)}", flush=True)


if __name__ == "__main__":
    main()
