"""What a worker is asked for the computer's move. It holds no more than the seat may know."""

from collections.abc import Callable
from random import Random

from kaboard.api import Options, View
from kaboard.computer.levels import move_from_view
from kaboard.registry import load_game


def choose_move(
    should_stop: Callable[[], bool], game: str, options: Options, view: View, seat: int, level: str
) -> str:
    kind = type(load_game(game).start(**options))
    move = move_from_view(kind, view, seat, level, should_stop, Random())
    if not isinstance(move, str):
        raise TypeError(f"the search answered {move!r:.40}")
    return move


def choose_turn(
    should_stop: Callable[[], bool], game: str, options: Options, view: View, seat: int, level: str
) -> list[str]:
    position = load_game(game).start(**options).from_view(view, seat, Random())
    turn = position.plan_turn(level, should_stop, Random())
    return [*turn] if turn else [choose_move(should_stop, game, options, view, seat, level)]
