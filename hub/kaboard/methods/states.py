"""A table's committed state as each receiver gets it. The parts they share are encoded once."""

import functools
from collections.abc import Callable, Container
from typing import Any

from kaboard.core.events import Ended
from kaboard.core.table import Table
from kaboard.methods.scenes import scene_field
from kaboard.wire import fields, map_header

_FIELD_COUNT = 17
_HEADER, _HEADER_WITH_SCENE = map_header(_FIELD_COUNT), map_header(_FIELD_COUNT + 1)
_NO_BOARD = fields({"view": None, "last": ()})
_NO_MOVES = fields({"legal": ()})
_NO_SCENE = fields({"scene": None})


def heading_fields(table: Table, connected: Container[int | None]) -> bytes:
    """The part that changes only with the seats, the status, and who is connected."""
    return fields(listing(table, connected) | {"result": result_map(table.committed.ending)})


def moment_fields(table: Table, now: Callable[[], float]) -> bytes:
    """The rest of what is the same for everyone."""
    state = table.committed
    return fields(
        {
            "revision": state.revision,
            "ply": state.ply,
            "to_move": state.to_move,
            "clocks": state.clocks and state.readings(now()),
            "undo": table.undo_request and table.undo_asker(),
        }
    )


def whole_state(table: Table, shared: bytes, seat: int | None, with_scene: bool) -> bytes:
    """The packed state for one receiver. `shared` is the heading and the moment."""
    state = table.committed
    board = state.board
    may_move = seat is not None and seat == state.to_move
    seen = board.view_and_last_fields(seat) if board else _NO_BOARD
    legal = board.legal_field if board and may_move else _NO_MOVES
    if not with_scene:
        return b"".join((_HEADER, shared, _seat_field(seat), seen, legal))
    scene = scene_field(table, board.history, seat, may_move) if board else _NO_SCENE
    return b"".join((_HEADER_WITH_SCENE, shared, _seat_field(seat), seen, legal, scene))


def listing(table: Table, connected: Container[int | None]) -> dict[str, Any]:
    spec, state = table.spec, table.committed
    return {
        "table": spec.number,
        "game": spec.game,
        "options": spec.options,
        "status": state.status,
        "players": [
            seated
            and {
                "name": seated.name,
                "kind": seated.kind,
                "connected": seated.player_id is None or seated.player_id in connected,
            }
            for seated in state.seats
        ],
        "reserved": [
            None if seated else name
            for seated, name in zip(state.seats, spec.reserved, strict=True)
        ],
        "clock": spec.clock and str(spec.clock),
    }


def result_map(ending: Ended | None) -> dict[str, Any] | None:
    return ending and {"winners": ending.winners, "reason": ending.reason, "text": ending.text}


@functools.cache
def _seat_field(seat: int | None) -> bytes:
    return fields({"seat": seat})
