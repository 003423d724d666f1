"""Other ways in which a game might have gone, to compare with the way that it went."""

import re
from collections.abc import Iterator
from random import Random

from kaboard.api import CHANCE, IllegalMove, Position
from kaboard.records.history import History
from kaboard_kit.contract.moment import Moment, random_move, refusal, sent_view

OTHER_DRAWS = 12
MOVES_AHEAD = 200


def other_outcomes(moment: Moment, history: History) -> Iterator[History]:
    """`history` with its last move replaced, wherever that doesn't end the game."""
    earlier = history.earlier
    if earlier is None or history.position.to_move is None:
        return
    if history.mover == CHANCE:
        moves = _other_draws(earlier.position, history.move, moment.rng)
    else:
        moves = moment.some(earlier.position.legal())
    for move in dict.fromkeys(moves):
        try:
            other = earlier.play(move)
        except IllegalMove:
            continue
        if move != history.move and other.position.to_move is not None:
            yield other


def told(history: History, seat: int | None) -> str:
    """What a seat knows of the last move by being told, or by having made it."""
    if history.earlier is None or seat == history.mover:
        return history.move
    return history.earlier.position.disclose(history.move, seat)


def same_view(one: History, other: History, seat: int | None) -> bool:
    seen = sent_view(one.position, seat) == sent_view(other.position, seat)
    return seen and one.position.to_move == other.position.to_move


def follow(real: History, twin: History, seat: int | None) -> History | None:
    """Play the rest of `real` on its twin, unless the seat could rightly tell them apart."""
    for step in real.steps(since=twin.ply):
        if not _alike(real.at(twin.ply), twin, seat):
            return None
        if refusal(twin.position, step.move) is not None:
            return None
        twin = twin.play(step.move)
    return twin if _alike(real, twin, seat) else None


def ever_differ(moment: Moment, one: Position, other: Position) -> bool:
    """Whether two positions differ in anything that someone sees, now or in a game played on."""
    for _ in range(MOVES_AHEAD):
        if moment.snapshot(one) != moment.snapshot(other):
            return True
        if one.to_move is None:
            break
        move = random_move(one, moment.rng)
        if refusal(other, move) is not None:
            return True
        one, other = one.play(move), other.play(move)
    return False


def _alike(one: History, other: History, seat: int | None) -> bool:
    return told(one, seat) == told(other, seat) and same_view(one, other, seat)


def _other_draws(position: Position, move: str, rng: Random) -> list[str]:
    """Fresh draws, and splices of them with `move`.

    Two fresh deals of a large deck never give a seat the same hand, but a splice often does.
    """
    moves = []
    for _ in range(OTHER_DRAWS):
        fresh = position.draw(rng)
        pattern = rng.choice([r"\w+|\W", "."])
        ours, theirs = re.findall(pattern, move), re.findall(pattern, fresh)
        cut = rng.randrange(len(ours))
        splices = ["".join(ours[:cut] + theirs[cut:]), "".join(theirs[:cut] + ours[cut:])]
        # A lax `play` might accept a splice that has lost or gained a card.
        moves += [fresh, *(splice for splice in splices if _shape(splice) == _shape(move))]
    return moves


def _shape(move: str) -> str:
    return re.sub(r"\w+", "w", move)
