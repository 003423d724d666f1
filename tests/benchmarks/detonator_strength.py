"""Plays Detonator's levels against each other, the example bot and a model of a beginner.

Each deal is played from both seats. Thinking is timed in CPU time, so a busy machine changes
little.
"""

import argparse

from kaboard_detonator.blast import hit_by
from tests.benchmarks.timing import heading, row
from tests.plugins.detonator.support import example_bot, level, match


def beginner(position, rng):
    """Plans nothing and lays nothing: it walks to a coin, and keeps off the cards marked `!!`."""
    danger, seat = hit_by(position.state.bombs), position.to_move
    walks = {position: []}
    for start in (waiting := [position]):
        for move in sorted(set(start.legal()) & set("nesw")):
            if (after := start.play(move)) not in walks:
                walks[after] = [*walks[start], move]
                waiting.append(after)

    def appeal(stop):
        at = stop.state.players[seat].at
        return not danger >> at & 1, stop.state.coins >> at & 1, rng.random()

    return [*walks[max(walks, key=appeal)], "end"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ms", type=int, default=20, help="how long hard thinks about a move")
    parser.add_argument("--games", type=int, default=60, help="the base length of a match")
    arguments = parser.parse_args()
    hard, few, many = f"`hard:{arguments.ms}ms`", arguments.games, 4 * arguments.games
    players = {f"`{name}`": level(name) for name in ("random", "easy", "medium")} | {
        hard: level("hard", arguments.ms / 1000),
        "the example bot": example_bot(),
        "a beginner": beginner,
    }
    heading("Match", "Seats", "Won", "Lost", "Drawn", "Share of decided games", "Target")
    for first, second, seats, games, target in (
        ("`easy`", "`random`", 2, many, "70%"),
        ("`medium`", "`easy`", 2, many, "70%"),
        (hard, "`medium`", 2, 2 * few, "70%"),
        ("`easy`", "`random`", 4, many, ""),
        ("`medium`", "`easy`", 4, many, ""),
        (hard, "`medium`", 4, few // 2, ""),
        (hard, "`random`", 2, few, "90%"),
        (hard, "the example bot", 2, few, "over 50%"),
        ("the example bot", "`random`", 2, 2 * few, "over 50%"),
        ("a beginner", "`easy`", 2, many, ""),
    ):
        wins, losses, draws = match(players[first], players[second], games, players=seats)
        share = f"{wins / (wins + losses):.0%}"
        row(f"{first} against {second}", *map(str, (seats, wins, losses, draws)), share, target)


if __name__ == "__main__":
    main()
