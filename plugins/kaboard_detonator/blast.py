"""What the bombs do. This is the twin of `detonator_blast` in `rules.c`."""

from typing import NamedTuple

from kaboard_detonator.board import BEDROCK, SPOTS, east, north, south, squares_with, west
from kaboard_detonator.state import State


class Blast(NamedTuple):
    hit: int
    holes: int
    """The hit cards that are discarded."""
    coins: int
    """Those that remain, like `spikes` and `survivors`."""
    spikes: int
    survivors: int


def hit_by(bombs: tuple[int, ...]) -> int:
    centre, up, right, down, left = bombs
    beside = east(centre) | west(centre)
    return (
        centre | up | right | down | left
        | north(beside | up | north(up))
        | south(beside | down | south(down))
        | east(right | east(right))
        | west(left | west(left))
    )  # fmt: skip


def bombs_of(square: int, spot: str) -> tuple[int, ...]:
    """`State.bombs` for a board with this one bomb."""
    return tuple((each == spot) << square for each in SPOTS)


def hit_by_one(square: int, spot: str) -> int:
    return hit_by(bombs_of(square, spot))


def in_danger(state: State, seat: int) -> bool:
    """Whether a blast would hit the card that this player is on."""
    return bool(hit_by(state.bombs) >> state.players[seat].at & 1)


def blast(state: State) -> Blast:
    hit = hit_by(state.bombs)
    holes = hit & ~squares_with(state.cards, BEDROCK)
    return Blast(hit, holes, state.coins & ~hit, state.spikes & ~hit, state.occupied & ~hit)
