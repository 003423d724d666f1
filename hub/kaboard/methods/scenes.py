"""Scenes as they go over the wire."""

import dataclasses
import logging
from typing import Any

from kaboard.api import Position, Scene, Viewpoint
from kaboard.core.table import Table
from kaboard.history import History
from kaboard.wire import fields

log = logging.getLogger(__name__)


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
        "hands": [vars(hand) | {"cards": [*map(vars, hand.cards)]} for hand in scene.hands],
        "buttons": [*map(vars, scene.buttons)],
    }


def _scene_field(scene: Scene, may_move: bool) -> bytes:
    shown = scene if may_move else dataclasses.replace(scene, choices=(), advice="")
    return fields({"scene": scene_map(shown)})
