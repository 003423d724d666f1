"""Boom-boom's lessons and puzzles."""

import functools
from importlib import resources

from kaboard.api import Lesson, Position, Puzzle

_SMALL = {"size": 5}


def _count(position: Position, symbol: str) -> int:
    return "".join(position.view(None)["board"]).count(symbol)


def _has_two_safe_pieces(position: Position) -> bool:
    replies = map(position.play, position.legal())
    return all(_count(after, "x") == 2 for after in (position, *replies))


LESSONS = (
    Lesson(
        "place",
        "Place a piece",
        "You are x. Pick any square to put a piece there.",
        goal=lambda position: _count(position, "x") == 1,
        answer=["c3"],
        praise="That is one turn. Then it is the other player's.",
        options=_SMALL,
    ),
    Lesson(
        "apart",
        "Keep your distance",
        "A new piece must not touch an o, not even at a corner. Place one more piece.",
        goal=lambda position: _count(position, "x") == 2,
        answer=["e5"],
        praise="Right. And o can't place next to your pieces, so each one takes room from o.",
        options=_SMALL,
        moves=["a1", "c3"],
    ),
    Lesson(
        "explode",
        "Explode your own piece",
        "You can blow up a piece of your own instead. Pick your piece on b2.",
        goal=lambda position: _count(position, "x") == 9,
        answer=["b2"],
        praise="Boom! Your piece stays, and every square around it is yours too.",
        options=_SMALL,
        moves=["b2", "e5"],
    ),
    Lesson(
        "flip",
        "Flip their pieces",
        "An o that your blast touches turns into an x. Explode the piece that flips them both.",
        goal=lambda position: _count(position, "o") == 0,
        answer=["b2"],
        praise="The blast touched d1, and d1 touched e2. Flips run along like a chain.",
        options=_SMALL,
        moves=["b2", "d1", "a5", "e2"],
    ),
    Lesson(
        "safe",
        "Stay out of reach",
        "o can explode too, and flip a piece that has just one empty square between. "
        "Place a piece where o can't flip it.",
        goal=_has_two_safe_pieces,
        answer=["e5"],
        praise="Safe! With two empty squares between, a blast can't touch you.",
        options=_SMALL,
        moves=["a5", "d2"],
    ),
    Lesson(
        "win",
        "Leave them no move",
        "A player who can't move loses. Flip every o, and leave no square where o could place.",
        goal=lambda position: position.result is not None,
        answer=["c3"],
        praise="You win! o has no piece to explode, and every empty square touches an x.",
        options=_SMALL,
        moves=["b2", "e5", "b2", "e4", "a5", "d5"],
    ),
)


@functools.cache
def bundled_puzzles() -> tuple[Puzzle, ...]:
    lines = resources.files(__package__).joinpath("puzzles.txt").read_text("ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return tuple(Puzzle({"size": int(size)}, moves, int(turns)) for turns, size, *moves in rows)
