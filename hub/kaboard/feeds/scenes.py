"""A table's scene for each receiver. After a move, each different one is made and packed once."""

import logging
from collections.abc import Sequence

from msgspec import Raw

from kaboard.api import CHANCE, Position, Step, Viewpoint
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.protocol.scenes import Form, PackedScene, packed_scene
from kaboard.records.history import History

log = logging.getLogger(__name__)


class Scenes:
    """All who follow a table are told of a change in a row, so only one state's scenes are kept."""

    def __init__(self) -> None:
        self._state: TableState | None = None
        self._made: dict[tuple[int | None, Form], PackedScene] = {}

    def current(self, table: Table, seat: int | None, form: Form) -> Raw:
        shown = table.committed
        if shown is not self._state:
            self._state, self._made = shown, {}
        turn = shown.turn_of(seat)
        if table.game.same_scene_for_all and len(shown.movers) <= 1 and not shown.chosen:
            seat = shown.to_move
        if (made := self._made.get((seat, form))) is None:
            made = self._made[seat, form] = _make(table, turn or shown.history, seat, form)
        return made.for_others if turn is None else made.for_mover

    def earlier(self, table: Table, history: History, seat: int | None, form: Form) -> Raw:
        """At any point of the game so far. Only the latest offers moves."""
        if history is table.committed.history:
            return self.current(table, seat, form)
        return _make(table, history, seat, form).for_others


def question_about(table: Table, seat: int, steps: Sequence[Step]) -> str | None:
    """The first question that the game wants asked before a seat plays these moves."""
    viewpoint = Viewpoint(seat, table.committed.labels)
    try:
        asking = (
            it
            for step in steps
            if step.before.to_move != CHANCE
            for it in step.before.scene(viewpoint).choices
            if it.move == step.move and it.confirm
        )
        return next((choice.confirm for choice in asking), None)
    except (Exception, SystemExit):  # play goes on, as it does with the plain scene
        log.exception("the plugin of %s failed to make a scene", table.spec.terms.game)
        return None


def taps_for(table: Table, steps: Sequence[Step]) -> list[list[str]]:
    """How each move of a turn is picked."""
    viewpoint = Viewpoint(steps[0].before.to_move, table.committed.labels)
    return [
        next(([*c.taps] for c in before.scene(viewpoint).choices if c.move == move), []) or [move]
        for before, move in steps
    ]


def _make(table: Table, history: History, seat: int | None, form: Form) -> PackedScene:
    labels = table.committed.labels
    try:
        return packed_scene(history.scene(seat, labels), form)
    except (Exception, SystemExit):  # play goes on with the plain scene
        log.exception("the plugin of %s failed to make a scene", table.spec.terms.game)
        return packed_scene(Position.scene(history.position, Viewpoint(seat, labels)), form)
