"""OpenSpiel's states, which change in place and number their moves."""

import functools
import importlib
from collections import Counter
from random import Random
from typing import Any

from kaboard.api import KaboardError

State = Any
"""A `pyspiel.State`. The package has no type annotations."""


def library(name: str) -> Any:
    """One of the openspiel extra's packages, loaded only when it is needed."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        advice = "install kaboard again with its openspiel extra"
        raise KaboardError(f"this needs the package {error.name}: {advice}") from None


@functools.cache
def pyspiel() -> Any:
    """The library is large, so it is loaded only when one of its games is played."""
    return library("pyspiel")


@functools.cache
def spiel_game(name: str) -> Any:
    return pyspiel().load_game(name)


def state_after(name: str, actions: list[int]) -> State:
    state = spiel_game(name).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def winners_of(state: State, seat_of_player: tuple[int, int] = (0, 1)) -> tuple[int, ...]:
    scores = zip(seat_of_player, state.returns(), strict=True)
    return tuple(seat for seat, score in scores if score > 0)


def random_games(
    start: State, count: int, rng: Random, seat_of_player: tuple[int, int] = (0, 1)
) -> Counter[tuple[int, ...]]:
    tally: Counter[tuple[int, ...]] = Counter()
    for _ in range(count):
        state = start.clone()
        while actions := state.legal_actions():
            state.apply_action(rng.choice(actions))
        tally[winners_of(state, seat_of_player)] += 1
    return tally
