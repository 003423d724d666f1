"""Replays a finished game, and counts what happened in it."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kaboard.api import CHANCE, Position, Result

PLAIN_MOVE = "(any other)"
"""The kind of a move that only names places or numbers, such as `d4`."""


@dataclass
class Tally:
    moves: Sequence[str]
    result: Result
    branching: list[int] = field(default_factory=list)
    """How many legal moves there were to pick from, at each player's move."""
    turns: int = 0
    """How many unbroken runs of moves the seats had."""
    played: Counter[str] = field(default_factory=Counter)
    """By kind, how many moves were made."""
    offered: Counter[str] = field(default_factory=Counter)
    """By kind, at how many of the players' moves one was legal."""
    counters: dict[str, "Readings"] = field(default_factory=dict)


@dataclass(frozen=True)
class Readings:
    """What one of a game's counters said over the positions of one game."""

    total: int = 0
    last: int = 0
    falls: bool = False
    climbs: bool = False
    """Whether it ever rose from one number above zero to a higher one."""


def tally(start: Position, moves: Sequence[str], result: Result) -> Tally:
    found, position, last_seat = Tally(moves, result), start, None
    counted = [start.counters()]
    for move in moves:
        if (seat := position.to_move) != CHANCE:
            legal = position.legal()
            found.branching.append(len(legal))
            found.turns += seat != last_seat
            found.played.update(kinds_of(move))
            found.offered.update(frozenset().union(*map(kinds_of, legal)))
            last_seat = seat
        position = position.play(move)
        counted.append(position.counters())
    for name in dict.fromkeys(name for counts in counted for name in counts):
        found.counters[name] = _readings([counts.get(name, 0) for counts in counted])
    return found


def is_running_total(games: Sequence[Readings]) -> bool:
    """Whether a counter holds the total so far, in place of what has just happened."""
    return any(one.climbs for one in games) and not any(one.falls for one in games)


@functools.lru_cache(maxsize=2**16)
def kinds_of(move: str) -> frozenset[str]:
    """The words in a move. `e+bomb:s` is an `e` and a `bomb`, and `take3` is a `take`."""
    kinds = set()
    for part in filter(None, move.split("+")):
        head = part.partition(":")[0]
        if re.search("[0-9]", head):
            words = re.sub("(?:(?<![a-z])|x)[a-z][0-9]+", " ", head)  # squares, as in d4 and exd5
            kinds.update(re.findall("(?<![A-Za-z])[a-z]{3,}", words))
        else:
            kinds.add(head)
    return frozenset(kinds or [PLAIN_MOVE])


def _readings(values: Sequence[int]) -> Readings:
    steps = list(pairwise(values))
    falls, climbs = any(b < a for a, b in steps), any(0 < a < b for a, b in steps)
    return Readings(sum(values), values[-1], falls, climbs)
