"""Plays Detonator's levels against themselves and each other, under each preset.

`hard` thinks in CPU time, so a busy machine changes little.
"""

import argparse
from collections import Counter
from random import Random

from kaboard.api import CHANCE
from tests.benchmarks.timing import heading, row
from tests.plugins.detonator.support import GAME, level

RULES = {"`original`": GAME.presets["original"], "`tournament`": GAME.presets["tournament"]}


def winner(sides, options, seed):
    """The winning side of one game, or None."""
    luck, rng, position = Random(f"luck {seed}"), Random(f"play {seed}"), GAME.start(**options)
    while (seat := position.to_move) is not None:
        (move,) = [position.draw(luck)] if seat == CHANCE else sides[seat % 2](position, rng)
        position = position.play(move)
    return min(position.result.winners, default=None)


def share(count, total):
    """With the half-width of its 95% interval."""
    mean = count / total
    return f"{mean:.1%} ± {196 * (mean * (1 - mean) / total) ** 0.5:.1f}"


def player(name):
    kind, _, milliseconds = name.removesuffix("ms").partition(":")
    return level(kind, int(milliseconds) / 1000) if milliseconds else level(kind)


def self_play(name, options, seeds):
    tally = Counter(winner([player(name)] * 2, options, seed) for seed in seeds)
    return share(tally[0], tally[0] + tally[1]), f"{tally[None] / len(seeds):.1%}"


def contest(stronger, weaker, options, seeds):
    """The stronger player's share of the decided games, and its wins less its losses."""
    tally = Counter()
    for seed in seeds[::2]:
        for side in (0, 1):
            won = winner([player(stronger), player(weaker)][:: 1 - 2 * side], options, seed)
            tally[None if won is None else won == side] += 1
    lead = (tally[True] - tally[False]) / tally.total()
    return share(tally[True], tally[True] + tally[False]), f"{lead:+.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+", metavar="LEVEL[/WEAKER]")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tournament", action="store_true", help="skip the designer's rules")
    arguments = parser.parse_args()
    seeds = [f"{arguments.seed} {game}" for game in range(arguments.games)]
    heading("Players", "Rules", "Games", "Share of decided games", "Draws, or lead")
    for names in arguments.players:
        for title, preset in list(RULES.items())[arguments.tournament :]:
            job = contest if "/" in names else self_play
            found = job(*names.split("/"), {**preset, "players": arguments.seats}, seeds)
            row(f"`{names}`", title, str(arguments.games), *found)


if __name__ == "__main__":
    main()
