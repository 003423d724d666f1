"""Find Detonator's fair boards, and screen them by play.

    python -m tests.benchmarks.detonator_boards find [NAME ...]
    python -m tests.benchmarks.detonator_boards confirm [NAME ...]

`find` prints a board for each recipe. `confirm` plays fresh games on the boards in the plugin.
Both are limited by work and not by time, so a seed repeats them.
"""

import argparse
import statistics
from random import Random
from typing import NamedTuple

from kaboard_detonator import rules
from kaboard_detonator.computer.levels import ENGINE, WIDTH, contest
from kaboard_detonator.computer.weights import EXPERT
from kaboard_detonator.fair_boards import FAIR_BOARDS
from tests.plugins.detonator.fairness import boxes_within_one_turn, can_be_cut_off
from tests.plugins.detonator.support import GAME

LAYOUTS = 160
CANDIDATES, EFFORT = 8, 32
"""The strong player: one small contest of `hard` for each turn."""
OPENING_TURNS, ENDINGS = 3, 6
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


def dealt(cards):
    return GAME.start().play(f"deal:{cards}").state


def play_strongly(state, game, turns, rng):
    """The first roll matters most, so each game of 16 gets a different one."""
    for turn in range(turns):
        if rules.is_decided(state):
            break
        dice = rules.random_dice(rng.randrange) if turn else ROLLS[game % len(ROLLS)]
        state = rules.roll(rules.random_deal(state, rng.randrange), *dice)
        plans = ENGINE.plans(state, EXPERT, WIDTH // 2, CANDIDATES)
        state = rules.play_turn(state, contest(state, plans, EFFORT, bool, rng).steps)
    return state


def quick_lead(state, games, rng):
    """The first seat's score less a half, when the planner plays on with no contests."""
    seed = rng.getrandbits(62)
    return ENGINE.rollouts(state, (EXPERT, EXPERT), 999, range(seed, seed + games)) / games / 2000


def opening_lead(state, games, rng):
    """The same after a strong opening, which is where boards differ."""
    openings = (play_strongly(state, game, OPENING_TURNS, rng) for game in range(games))
    return statistics.mean(quick_lead(opening, ENDINGS, rng) for opening in openings)


def find(recipe, rng):
    """Sift layouts through ever finer and costlier sieves."""

    def most_even(boards, keep, lead, games):
        return sorted(boards, key=lambda cards: abs(lead(dealt(cards), games, rng)))[:keep]

    boards = []
    while len(boards) < LAYOUTS:
        cards = lay_out(recipe, rng)
        if not can_be_cut_off(cards) and len(boxes_within_one_turn(cards)) >= 2:
            boards.append(cards)
    boards = most_even(boards, 24, quick_lead, 96)
    boards = most_even(boards, 6, opening_lead, 48)
    boards = most_even(boards, 2, opening_lead, 160)
    return most_even(boards, 1, opening_lead, 320)[0]


def confirm(cards, games, rng):
    sides = [rules.winning_side(play_strongly(dealt(cards), g, 999, rng)) for g in range(games)]
    scores = [50 if side is None else 100 * (side == 0) for side in sides]
    margin = 1.96 * statistics.stdev(scores) / games**0.5
    draws = sides.count(None) / games
    return f"first seat {statistics.mean(scores):.1f}% +-{margin:.1f}, draws {draws:.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=["find", "confirm"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int, default=800, help="for each board in confirm")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    finding = arguments.job == "find"
    for name in arguments.names or (RECIPES if finding else FAIR_BOARDS):
        rng = Random(f"{arguments.job} {name} {arguments.seed}")
        if finding:
            print(f'"{name}": "{find(RECIPES[name], rng)}",', flush=True)
        else:
            print(f"{name:12}{confirm(FAIR_BOARDS[name], arguments.games, rng)}", flush=True)


if __name__ == "__main__":
    main()
