"""A table's scene for each seat, made once however often it is asked for."""

import logging
from collections import OrderedDict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, cast

from kaboard.api import Position, Scene, Step, Viewpoint
from kaboard.core.tables.table import Table
from kaboard.protocol.games import SceneMap
from kaboard.protocol.scenes import Form, packed_scene
from kaboard.records.history import History

CACHE_BYTES = 8 * 1024 * 1024
_ASKS = attrgetter("confirm")

log = logging.getLogger(__name__)


class _Made(NamedTuple):
    moment: object
    """What it was made for. Once that has passed, so has the scene."""
    scene: SceneMap
    size: int
    questions: dict[str, str]
    """By move, what the game wants asked before it is played."""


class Scenes:
    def __init__(self) -> None:
        self._made: OrderedDict[tuple[int, int | None, Form], _Made] = OrderedDict()
        """By table and seat. The oldest is first."""
        self._size = 0

    def scene(self, table: Table, history: History, seat: int | None, form: Form) -> SceneMap:
        return self._find_or_make(table, history, seat, form).scene

    def question(self, table: Table, seat: int, steps: Sequence[Step], form: Form) -> str | None:
        """The first question that the game wants asked about a seat's next moves."""
        shown = table.committed
        viewpoint = Viewpoint(seat, shown.labels)
        for index, (before, move) in enumerate(steps):
            if index == 0:  # the mover has just been sent this scene
                questions = self._find_or_make(table, shown.history, seat, form).questions
            else:
                questions = _questions(before.scene(viewpoint))
            if move in questions:
                return questions[move]
        return None

    def taps(self, table: Table, steps: Sequence[Step]) -> list[list[str]]:
        """How each move of a turn is picked."""
        viewpoint = Viewpoint(steps[0].before.to_move, table.committed.labels)
        return [
            next(([*c.taps] for c in before.scene(viewpoint).choices if c.move == move), [])
            or [move]
            for before, move in steps
        ]

    def _find_or_make(self, table: Table, history: History, seat: int | None, form: Form) -> _Made:
        shown, key = table.committed, (table.spec.number, seat, form)
        turn = shown.turn_of(seat) if history is shown.history else None
        history, may_move = turn or history, turn is not None
        moment = (shown.revision, history.ply, may_move, shown.seats)
        if (made := self._made.get(key)) is not None:
            if made.moment == moment:
                return made
            self._size -= self._made.pop(key).size
        try:
            scene = history.scene(seat, shown.labels)
            packed = packed_scene(scene, form, may_move=may_move)
        except (Exception, SystemExit):  # play goes on with the plain scene
            log.exception("the plugin of %s failed to make a scene", table.spec.terms.game)
            scene = Position.scene(history.position, Viewpoint(seat, shown.labels))
            packed = packed_scene(scene, form, may_move=may_move)
        made = _Made(moment, cast(SceneMap, packed), len(packed), _questions(scene))
        self._made[key] = made
        self._size += made.size
        while self._size > CACHE_BYTES:
            self._size -= self._made.popitem(last=False)[1].size
        return made


def _questions(scene: Scene) -> dict[str, str]:
    return {choice.move: choice.confirm for choice in filter(_ASKS, scene.choices)}
