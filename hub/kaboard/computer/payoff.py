"""What a position is worth to each seat, from 0 to 1, for the general search."""

from collections.abc import Callable
from random import Random
from statistics import fmean

from kaboard.api import CHANCE, Position, Result
from kaboard.api.places import low_wins

Payoff = Callable[[int], float]
Played = list[tuple[int, str]]
"""Players' moves, each with its seat."""

MARGIN_WEIGHT = 0.3
"""How much the scores count beside winning. They tell a near miss from a rout."""
_MIDDLING_SCORE = 10


def of_result(result: Result, *, one_side: bool) -> Payoff:
    """`one_side` is true of a cooperative or solo game, which is lost if nobody wins it."""
    winners, scores = result.winners, result.scores
    if one_side:
        score = fmean(scores or [0])
        bonus = MARGIN_WEIGHT * score / (abs(score) + _MIDDLING_SCORE)
        return lambda seat: (1 - MARGIN_WEIGHT) * bool(winners) + bonus
    if not winners:
        return lambda seat: 0.5
    if len(scores) < 2:
        return lambda seat: float(seat in winners)
    total, spread = sum(scores), sum(map(abs, scores)) or 1
    sign = -1 if low_wins(winners, scores) else 1

    def payoff(seat: int) -> float:
        lead = scores[seat] - (total - scores[seat]) / (len(scores) - 1)
        margin = (1 + sign * lead / spread) / 2
        return (1 - MARGIN_WEIGHT) * (seat in winners) + MARGIN_WEIGHT * margin

    return payoff


def of_evaluation(position: Position, *, one_side: bool) -> Payoff | None:
    """The game's own opinion of a position where a player is to move, if it has one."""
    mover = position.to_move
    if mover is None or mover == CHANCE:
        return None
    if (first := position.evaluate(mover)) is None:
        return None
    if one_side:  # any game in progress must rank above every loss, and below every win
        return lambda seat: MARGIN_WEIGHT + (1 - 2 * MARGIN_WEIGHT) * first
    known = {mover: first}

    def payoff(seat: int) -> float:
        if seat not in known:
            chance = position.evaluate(seat)
            known[seat] = 0.5 if chance is None else chance
        return known[seat]

    return payoff


def of_playout(
    position: Position,
    played: Played,
    should_stop: Callable[[], bool],
    rng: Random,
    *,
    one_side: bool,
) -> Payoff | None:
    """Finish the game, and add its moves to `played`. None if the time ran out first."""
    if type(position).playouts is not Position.playouts:  # the game has a faster way
        (winners,) = position.playouts(1, rng)
        return of_result(Result(winners, ""), one_side=one_side)
    while (mover := position.to_move) is not None:
        if should_stop():
            return None
        if mover == CHANCE:
            move = position.draw(rng)
        else:
            move = position.playout_move(rng)
            played.append((mover, move))
        position = position.play(move)
    assert position.result is not None
    return of_result(position.result, one_side=one_side)
