"""Boom-boom's lessons and puzzles."""

import functools
from importlib import resources

from kaboard.api import Lesson, Position, Puzzle
from kaboard_boomboom.board import board_of, each_square

_SMALL = {"size": 5}


def _count(position: Position, symbol: str) -> int:
    return "".join(position.view(None)["board"]).count(symbol)


def _flips(position: Position, symbol: str) -> list[Position]:
    """The positions after each move that flips a piece of `symbol`."""
    outcomes = map(position.play, position.legal())
    return [after for after in outcomes if _count(after, symbol) < _count(position, symbol)]


def _has_two_safe_pieces(position: Position) -> bool:
    return _count(position, "x") == 2 and not _flips(position, "x")


def _has_a_safe_lone_piece(position: Position) -> bool:
    view = position.view(None)
    board = board_of(view["size"])
    xs = board.read(view["board"], "x")
    has_lone_piece = any(board.blocks[square] & xs == 1 << square for square in each_square(xs))
    return has_lone_piece and not _flips(position, "x")


def _has_exploded_safely(position: Position) -> bool:
    return _count(position, "x") > 3 and not _flips(position, "x")


def _has_set_a_trap(position: Position) -> bool:
    """o can flip something, and whenever it does, x can flip every o."""
    taken = _flips(position, "x")
    return bool(taken) and all(
        any(_count(after, "o") == 0 for after in _flips(bait, "o")) for bait in taken
    )


def _flip_in_reply(position: Position) -> str:
    """What o can do about the learner's move. Empty if it can flip nothing."""
    for move in position.legal():
        if _count(position.play(move), "x") < _count(position, "x"):
            return f"Now o can {position.describe_turn([move])}."
    return ""


def _survivors(position: Position) -> str:
    left = _count(position, "o")
    return f"{'One o is' if left == 1 else f'{left} of the o pieces are'} still on the board."


def _way_out(position: Position) -> str:
    return f"o can still {position.describe_turn(position.legal()[:1])}."


def _why_not_safe(position: Position) -> str:
    return _flip_in_reply(position) or "That exploded your piece. This time, place one."


def _why_no_reserve(position: Position) -> str:
    return _flip_in_reply(position) or "Your pieces still all touch, so you have no reserve."


def _why_no_trap(position: Position) -> str:
    for move in position.legal():
        bait = position.play(move)
        is_taken = _count(bait, "x") < _count(position, "x")
        if is_taken and all(_count(after, "o") for after in _flips(bait, "o")):
            return f"o can {position.describe_turn([move])}, and then you can't flip every o."
    return "o can't flip any piece of yours, so there is no bait."


def _why_no_safe_blast(position: Position) -> str:
    return _flip_in_reply(position) or "You placed a piece. This time, explode one."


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
        why_not=lambda _: "That exploded your piece. Pick an empty square, to place one.",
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
        why_not=lambda _: "That placed a new piece. To explode, pick the x that is on b2.",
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
        why_not=_survivors,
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
        why_not=_why_not_safe,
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
        why_not=_way_out,
        answer=["c3"],
        praise="You win! o has no piece to explode, and every empty square touches an x.",
        options=_SMALL,
        moves=["b2", "e5", "b2", "e4", "a5", "d5"],
    ),
    Lesson(
        "reserve",
        "Keep a reserve",
        "All your pieces touch, so one blast could flip them all. "
        "Start a second group, apart from the first and out of o's reach.",
        goal=_has_a_safe_lone_piece,
        why_not=_why_no_reserve,
        answer=["b7"],
        praise="Now one blast can't take everything. The side with more safe groups usually wins.",
        options={"size": 8},
        moves=["b2", "g7", "b2", "g2"],
    ),
    Lesson(
        "strike_back",
        "Strike back",
        "o has just flipped two of your pieces, but you kept one in reserve. Use it.",
        goal=lambda position: _count(position, "o") == 0,
        why_not=_survivors,
        answer=["d5"],
        praise="o's own blast joined its pieces into one group, so they all flipped together.",
        options={"size": 6},
        moves=["c3", "c1", "d5", "e3", "a2", "c1"],
    ),
    Lesson(
        "careful",
        "Look before you explode",
        "A blast brings your pieces one square closer to o. "
        "Explode the piece that o can't flip afterwards.",
        goal=_has_exploded_safely,
        why_not=_why_no_safe_blast,
        answer=["b7"],
        praise="Good. The other blast would have ended within o's reach.",
        options={"size": 8},
        moves=["b2", "e2", "b7", "h8"],
    ),
    Lesson(
        "trap",
        "Set a trap",
        "Place a piece where o can flip it, so that after o's blast you can flip every o.",
        goal=_has_set_a_trap,
        why_not=_why_no_trap,
        answer=["d1"],
        praise="If o takes the bait, you flip every o. If it doesn't, your new piece flips o.",
        options={"size": 6},
        moves=["b3", "f1", "c6", "f3", "c4", "f4"],
    ),
)


@functools.cache
def bundled_puzzles() -> tuple[Puzzle, ...]:
    lines = resources.files(__package__).joinpath("puzzles.txt").read_text("ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return tuple(Puzzle({"size": int(size)}, moves, int(turns)) for turns, size, *moves in rows)
