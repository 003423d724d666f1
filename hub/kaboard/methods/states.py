"""A table's committed state as each receiver gets it. The parts they share are encoded once."""

import dataclasses
import logging
from collections.abc import Container
from typing import Any

from kaboard.api import Position, Scene, Viewpoint
from kaboard.core.events import Ended
from kaboard.core.table import Table
from kaboard.history import History
from kaboard.wire import Packed, fields, joined_map

_FIELD_COUNT = 17

log = logging.getLogger(__name__)


class Portrait:
    """Good for one moment only, since clocks run and people come and go."""

    __slots__ = ("_made", "_shared", "_state", "_table")

    def __init__(self, table: Table, connected: Container[int | None], now: float) -> None:
        self._table = table
        self._state = state = table.committed
        self._made: dict[tuple[int | None, bool], Packed] = {}
        shared = listing(table, connected)
        shared["revision"] = state.revision
        shared["ply"] = state.board.history.ply if state.board else 0
        shared["to_move"] = state.to_move
        shared["clocks"] = state.readings(now)
        shared["undo"] = table.undo_asker()
        shared["result"] = result_map(state.ending)
        self._shared = fields(shared)

    def for_seat(self, seat: int | None, with_scene: bool) -> Packed:
        made = self._made.get((seat, with_scene))
        if made is None:
            made = self._made[seat, with_scene] = self._make(seat, with_scene)
        return made

    def _make(self, seat: int | None, with_scene: bool) -> Packed:
        state = self._state
        board = state.board
        to_move = seat is not None and seat == state.to_move
        own = fields(
            {
                "seat": seat,
                "view": board and board.view(seat),
                "legal": board.legal() if board and to_move else (),
                "last": board.last(seat) if board else (),
            }
        )
        if not with_scene:
            return joined_map(_FIELD_COUNT, self._shared, own)
        scene = scene_field(self._table, board.history, seat, to_move) if board else _NO_SCENE
        return joined_map(_FIELD_COUNT + 1, self._shared, own, scene)


_NO_SCENE = fields({"scene": None})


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


def scene_field(table: Table, history: History, seat: int | None, may_move: bool) -> bytes:
    """The packed `scene` field. If a game's own scene fails, play goes on with the plain one."""
    names = table.committed.names
    try:
        return _scene_field(history.scene(seat, names), may_move)
    except (Exception, SystemExit):
        log.exception("the plugin of %s failed to make a scene", table.spec.game)
        return _scene_field(Position.scene(history.position, Viewpoint(seat, names)), may_move)


def scene_map(scene: Scene) -> dict[str, Any]:
    """`dataclasses.asdict`, in a tenth of the time."""
    grid = scene.grid and vars(scene.grid) | {
        "cells": [
            [vars(cell) | {"marks": [*map(vars, cell.marks)]} for cell in row]
            for row in scene.grid.cells
        ]
    }
    return vars(scene) | {
        "grid": grid,
        "panels": [vars(panel) | {"items": [*map(vars, panel.items)]} for panel in scene.panels],
        "choices": [*map(vars, scene.choices)],
        "legend": [*map(vars, scene.legend)],
    }


def _scene_field(scene: Scene, may_move: bool) -> bytes:
    shown = scene if may_move else dataclasses.replace(scene, choices=(), advice="")
    return fields({"scene": scene_map(shown)})
