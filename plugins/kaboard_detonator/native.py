"""The compiled kernel, taking and giving the same values as its Python twins."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from kaboard.api import native_module
from kaboard_detonator.blast import Blast
from kaboard_detonator.board import BEDROCK, KINDS, SPOTS, squares_with
from kaboard_detonator.moves import Plan, Step
from kaboard_detonator.state import State, is_sound
from kaboard_detonator.weights import Weights


class Kernel:
    """A call takes a few milliseconds at most in a search, so none of them polls `should_stop`."""

    def __init__(self, module: ModuleType) -> None:
        self._ffi, self._lib = module.ffi, module.lib

    def blast(self, state: State) -> Blast:
        bedrock = squares_with(state.cards, BEDROCK)
        found = self._lib.detonator_blast(
            *state.bombs, bedrock, state.coins, state.spikes, state.occupied
        )
        return Blast(found.hit, found.holes, found.coins, found.spikes, found.survivors)

    def playouts(self, state: State, seed: int, count: int) -> list[int]:
        if not 0 <= count < 2**32:
            raise ValueError(f"the number of playouts must be from 0 to {2**32 - 1}")
        tally = self._ffi.new("uint32_t[3]")
        self._lib.detonator_playouts(self._state(state), seed, count, tally)
        return list(tally)

    def plans(
        self,
        state: State,
        weights: Weights,
        width: int,
        count: int,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> list[Plan]:
        if not (state.dice and 1 <= width <= self._lib.MAX_WIDTH and count >= 1):
            raise ValueError(f"planning needs a roll, and a width of 1 to {self._lib.MAX_WIDTH}")
        best = self._ffi.new("Plan[]", count)
        found = self._lib.detonator_plans(
            self._state(state), self._ffi.new("Weights *", weights), width, best, count
        )
        return [Plan(p.value, tuple(map(_step, p.steps[0 : p.length]))) for p in best[0:found]]

    def rollouts(
        self,
        state: State,
        sides: tuple[Weights, Weights],
        turns: int,
        seeds: range,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> int:
        weights = self._ffi.new("Weights[2]", sides)
        total: int = self._lib.detonator_rollouts(
            self._state(state), weights, turns, seeds.start, len(seeds)
        )
        return total

    def _state(self, state: State) -> Any:
        if not is_sound(state):
            raise ValueError("no game of Detonator can reach this state")
        fields = (
            [squares_with(state.cards, kind) for kind in KINDS],
            state.coins,
            state.spikes,
            state.bombs,
            state.players,
            state.deck,
            state.discard,
            len(state.players),
            state.seat,
            state.points,
            state.detonator,
            state.rounds,
            abs(state.dice[0] - state.dice[1]) if state.dice else -1,
            state.variant.detonator,
            state.variant.coins_break_ties,
            state.short_turn,
            self._lib.NEITHER if state.last_coin is None else state.last_coin,
        )
        return self._ffi.new("State *", fields)


def _step(step: Any) -> Step:
    return Step(SPOTS[step.direction], ("", *SPOTS)[step.bomb], bool(step.spike))


_module = native_module("_kaboard_detonator")
KERNEL = Kernel(_module) if _module else None
