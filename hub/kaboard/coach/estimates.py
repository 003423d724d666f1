"""Winning chances and a good turn where nothing is proved, by the best means that a game has."""

from collections.abc import Sequence
from random import Random

from kaboard.api import CHANCE, Analysis, Position
from kaboard.coach.timing import Budget, ShouldStop
from kaboard.computer.levels import move_from_view

Teams = Sequence[Sequence[int]]

_MOST_PLAYOUTS = 400
_IMAGINED_DRAWS = 10
"""They keep a handful of random games from looking like a verdict."""
LONGEST_TURN = 50
"""The most moves to follow in one turn, since in some games a turn need never end."""


def certain(winners: tuple[int, ...], teams: Teams) -> tuple[float, ...]:
    """The chances in a game that is decided. A draw is half a win, but one side can't draw."""
    undecided = 0.5 if len(teams) > 1 else 0.0
    seats = range(sum(map(len, teams)))
    return tuple(float(seat in winners) if winners else undecided for seat in seats)


def judges_itself(position: Position) -> bool:
    """Whether the game estimates its own chances, which else come from random play."""
    kind = type(position)
    return kind.evaluate is not Position.evaluate or kind.analyse is not Position.analyse


def analyse(position: Position, teams: Teams, time: Budget, rng: Random) -> Analysis:
    """The game's own analysis, or else the chances at the end of the computer's turn."""
    seat = position.to_move
    moves: list[str] = []
    if seat is not None and seat != CHANCE:
        if own := position.analyse(time.is_spent, rng):
            return own
        should_stop = time.share(1 if judges_itself(position) else 0.5).is_spent
        while position.to_move == seat and len(moves) < LONGEST_TURN:
            view = position.view(seat)
            move = move_from_view(
                type(position), view, seat, "medium", should_stop, rng, one_side=len(teams) == 1
            )
            moves.append(move)
            position = position.play(move)
    return Analysis(moves, _chances(position, teams, time.is_spent, rng))


def by_promise(position: Position, moves: Sequence[str]) -> list[str]:
    """First the moves after which the game rates their player best, if it rates anything."""
    seat = position.to_move
    if seat is None:
        return list(moves)
    return sorted(moves, key=lambda move: -(position.play(move).evaluate(seat) or 0))


def _chances(
    position: Position, teams: Teams, should_stop: ShouldStop, rng: Random
) -> tuple[float, ...]:
    if position.result is not None:
        return certain(position.result.winners, teams)
    chances = [position.evaluate(seat) for seat in range(sum(map(len, teams)))]
    if None not in chances:
        return tuple(chance or 0.0 for chance in chances)
    totals, games = [_IMAGINED_DRAWS * each for each in certain((), teams)], _IMAGINED_DRAWS
    while games <= _MOST_PLAYOUTS and not should_stop():
        (winners,) = position.playouts(1, rng)
        totals = [sum(pair) for pair in zip(totals, certain(winners, teams), strict=True)]
        games += 1
    return tuple(total / games for total in totals)
