"""The kernel's exact solver, behind the plugin interface."""

from collections.abc import Callable

from kaboard.api import Position, Solver
from kaboard_boomboom.kernel import ENDLESS, Kernel
from kaboard_boomboom.kernel.interface import WORK_PER_VISIT
from kaboard_boomboom.position import BoomPosition


class BoomSolver(Solver):
    def __init__(self, kernel: Kernel, megabytes: int) -> None:
        self._prover = kernel.prover(max(megabytes * 2**20 // kernel.bucket_bytes, 1))
        self._slice = kernel.work_per_slice // WORK_PER_VISIT

    def forces_win(
        self,
        position: Position,
        seat: int,
        should_stop: Callable[[], bool],
        turns: int | None = None,
    ) -> bool | None:
        assert isinstance(position, BoomPosition)
        if position.swap_is_open:
            return self._forces_win_with_swap(position, seat, should_stop, turns)
        attacks = seat == position.seat
        if attacks and turns == 0:
            return False
        horizon = ENDLESS if turns is None else min(2 * turns - attacks, ENDLESS)
        self._prover.begin(position.own, position.other, horizon)
        while True:
            mover_succeeds = self._prover.resume(self._prover.work + self._slice)
            self.visited = self._prover.work
            if mover_succeeds is not None:
                return mover_succeeds == attacks
            if should_stop():
                return None

    def _forces_win_with_swap(
        self, position: BoomPosition, seat: int, should_stop: Callable[[], bool], turns: int | None
    ) -> bool | None:
        """The kernel knows nothing of the swap, so the first two moves are tried here."""
        if turns is None:
            # There are no draws, so one side can win after any first move, and o picks its side.
            return seat == 1
        attacks = seat == position.seat
        if attacks and turns == 0:
            return False
        for move in position.legal():
            wins = self.forces_win(position.play(move), seat, should_stop, turns - attacks)
            if wins is None or wins == attacks:
                return wins
        return not attacks
