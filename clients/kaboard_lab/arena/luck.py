"""The luck of a game, arranged so that two games with one seed share as much of it as they can."""

from collections import Counter
from random import Random

from kaboard import Position


class Luck:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._opening = Random(f"{seed}/opening")
        self._drawn: Counter[str] = Counter()

    def draw(self, position: Position) -> str:
        """A chance move. Each kind has its own series, so an extra deal doesn't shift the dice."""
        kind = kind_due(position)
        self._drawn[kind] += 1
        return position.draw(Random(f"{self._seed}/{kind}/{self._drawn[kind]}"))

    def opening_move(self, position: Position) -> str | None:
        """A random move that leaves a game to play, if there is one."""
        moves = sorted(position.legal())
        self._opening.shuffle(moves)
        return next((move for move in moves if position.play(move).result is None), None)


def kind_due(position: Position) -> str:
    """The kind of chance move that is due: `roll` for `roll:3,1`, and empty with no colon."""
    kind, colon, _ = position.draw(Random(0)).partition(":")
    return kind if colon else ""
