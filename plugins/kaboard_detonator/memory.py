"""What people remember and the rules don't need: whose each bomb is, and the latest blast.

It is no part of a view, so a position that was rebuilt from one has bombs that are nobody's.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kaboard_detonator import rules
from kaboard_detonator.blast import hit_by_one
from kaboard_detonator.board import members
from kaboard_detonator.moves import END, STEPS
from kaboard_detonator.state import State


class Bomb(NamedTuple):
    square: int
    spot: str
    owner: int | None = None


class Casualty(NamedTuple):
    seat: int
    square: int
    bombs: list[Bomb]
    """Those that hit them."""


class Explosion(NamedTuple):
    state: State
    """The moment before the bombs went off."""
    laid: tuple[Bomb, ...]

    def bombs(self) -> Iterator[Bomb]:
        owners = {(square, spot): owner for square, spot, owner in self.laid}
        for square in members(self.state.mined):
            for spot in self.state.spots_at(square):
                yield Bomb(square, spot, owners.get((square, spot)))

    def casualties(self) -> Iterator[Casualty]:
        for seat, player in enumerate(self.state.players):
            hits = [b for b in self.bombs() if hit_by_one(b.square, b.spot) >> player.at & 1]
            if player.alive and hits:
                yield Casualty(seat, player.at, hits)


class Memory(NamedTuple):
    laid: tuple[Bomb, ...] = ()
    explosion: Explosion | None = None
    """It is kept until a player moves again."""

    def after(self, state: State, move: str) -> "Memory":
        """The memory once a player has made a legal move in `state`."""
        if move == END and state.blast_is_due:
            return Memory((), Explosion(rules.take_coin(state), self.laid))
        if move != END and (spot := STEPS[move].bomb):
            return Memory((*self.laid, Bomb(state.mover.at, spot, state.seat)))
        return Memory(self.laid) if self.explosion else self


NOTHING = Memory()
