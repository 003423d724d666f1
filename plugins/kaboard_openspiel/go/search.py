"""Picks the point that the winner of random games most often takes: "all moves as first".

Each game says something about every point, whereas the general search learns about one. These
games also don't pass early or fill their own eyes, which would make every group look dead.
"""

from collections import Counter
from collections.abc import Callable
from random import Random

from kaboard_openspiel.bridge import State
from kaboard_openspiel.discs import DISCS
from kaboard_openspiel.go.board import neighbours, stones_of

PLAYOUTS = {"easy": 6, "medium": 80, "hard": 100_000}
LOSSES_TO_GIVE_UP = 6


def best_action(
    state: State, size: int, level: str, should_stop: Callable[[], bool], rng: Random
) -> int:
    player, passing = state.current_player(), size * size
    was_passed_to = state.history()[-1:] == [passing]
    if was_passed_to and state.child(passing).returns()[player] > 0:
        return passing
    stones = stones_of(state, size)
    points = [p for p in state.legal_actions()[:-1] if not _is_eye(stones, size, p, player)]
    rng.shuffle(points)
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    played = 0
    while points and played < PLAYOUTS[level] and not should_stop():
        taken, won = _play_out(state.clone(), size, rng)
        games.update(taken)
        wins.update(taken if won else ())
        played += 1
    if was_passed_to and played >= LOSSES_TO_GIVE_UP and not wins:
        return passing
    return max(points, key=lambda point: (wins[point] + 1) / (games[point] + 3), default=passing)


def _play_out(state: State, size: int, rng: Random) -> tuple[list[int], bool]:
    """The points that the player to move took before the other did, and whether they won."""
    player = state.current_player()
    first_taker: dict[int, int] = {}
    while actions := state.legal_actions():
        mover, stones = state.current_player(), stones_of(state, size)
        action = passing = actions.pop()
        while actions and action == passing:
            point = actions.pop(rng.randrange(len(actions)))
            action = passing if _is_eye(stones, size, point, mover) else point
        first_taker.setdefault(action, mover)
        state.apply_action(action)
    taken = [point for point, taker in first_taker.items() if taker == player]
    return taken, state.returns()[player] > 0


def _is_eye(stones: str, size: int, point: int, player: int) -> bool:
    return all(stones[beside] == DISCS[player] for beside in neighbours(size)[point])
