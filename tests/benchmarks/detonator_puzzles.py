"""Finds Detonator's "catch them this turn" puzzles, and prints the module that holds them.

    python -m tests.benchmarks.detonator_puzzles > found.py

It takes the place of `plugins/kaboard_detonator/coach/found.py`. Each puzzle is the start of a
turn in one of the computer's games, where few of the ways to end that turn will do.
"""

import itertools
import textwrap
from random import Random

from kaboard.records.history import History
from kaboard_detonator import rules, turns
from kaboard_detonator.coach.proofs import has_trapped
from kaboard_detonator.computer.levels import ENGINE
from kaboard_detonator.weights import EXPERT
from tests.plugins.detonator.support import GAME, level

PUZZLES_OF_EACH = 10
MOST_GAMES = 4000
LONGEST_GAME = 45
MOST_ENDS = 600
HEAD = '''"""The puzzles that `python -m tests.benchmarks.detonator_puzzles` found, easiest first.

Each is the bombs that both players start with, the game so far, and an answer.
"""
'''


def escape(position):
    """This turn's blast hits both players, unless the mover finds one of few safe cards."""
    state = position.state
    if not state.blast_is_due or any(rules.sides_standing(rules.end_turn(state))):
        return None
    walks = turns.walks(state).values()
    safe = [walk for walk in walks if rules.play_turn(state, walk).players[state.seat].alive]
    hard_to_see = safe and len(safe[0]) >= 2 and len(safe) * 3 <= len(walks)
    return [*map(str, safe[0]), "end"] if hard_to_see else None


def trap(position):
    state = position.state
    if state.blast_is_due or not state.mover.spikes or any(has_trapped(state, s) for s in (0, 1)):
        return None
    plans = ENGINE.plans(state, EXPERT, 1, 8)  # a quick look, since listing the ends is slow
    if not any(has_trapped(rules.play_turn(state, plan.steps), state.seat) for plan in plans):
        return None
    ends = position.turn_ends(MOST_ENDS)
    traps = [moves for moves, end in ends if has_trapped(end.state, state.seat)]
    return traps[0] if traps and len(traps) * 10 <= len(ends) else None


def puzzles(answer_to, player):
    """At most one from each game."""
    for rng in map(Random, range(MOST_GAMES)):
        bombs = rng.randrange(4)
        history = History(GAME.start(start_bombs=bombs)).play_chance(rng)
        while history.position.result is None and history.ply < LONGEST_GAME:
            if history.move.startswith("roll") and (answer := answer_to(history.position)):
                yield bombs, " ".join(history.moves()), " ".join(answer)
                break
            history = history.play(*player(history.position, rng)).play_chance(rng)


def write(name, found):
    print(f"\n{name} = (")
    for bombs, moves, answer in sorted(found, key=lambda p: (p[2].count("+"), p[2].count(" "))):
        lines = textwrap.wrap(moves, 88, drop_whitespace=False)
        game = "\n     ".join(f'"{line}"' for line in lines)
        print(f'    ({bombs}, {game},\n     "{answer}"),')
    print(")  # fmt: skip")


def main():
    print(HEAD, end="")
    write("ESCAPES", itertools.islice(puzzles(escape, level("easy")), PUZZLES_OF_EACH))
    by_things_laid = {1: [], 2: []}
    for puzzle in puzzles(trap, level("medium")):
        by_things_laid.get(puzzle[2].count("+"), []).append(puzzle)
        if min(map(len, by_things_laid.values())) == PUZZLES_OF_EACH:
            break
    write("TRAPS", [p for found in by_things_laid.values() for p in found[:PUZZLES_OF_EACH]])


if __name__ == "__main__":
    main()
