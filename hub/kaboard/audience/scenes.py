"""A table's scene for each seat."""

import dataclasses
import logging

from kaboard.api import Position, Scene, Viewpoint
from kaboard.core.tables.table import Table
from kaboard.history import History
from kaboard.protocol.messages import SceneMap
from kaboard.protocol.scenes import packed_scene

log = logging.getLogger(__name__)


class Scenes:
    def scene(self, table: Table, history: History, seat: int | None) -> SceneMap:
        """If a game's own scene fails, play goes on with the plain one."""
        shown = table.committed
        may_move = history is shown.history and seat is not None and seat == shown.to_move
        try:
            return _packed(history.scene(seat, shown.names), may_move)
        except (Exception, SystemExit):
            log.exception("the plugin of %s failed to make a scene", table.spec.terms.game)
            return _packed(Position.scene(history.position, Viewpoint(seat, shown.names)), may_move)

    def question(self, table: Table, reached: History) -> str | None:
        """The first question that the game wants asked about moves that would lead there."""
        shown = table.committed
        for before, played in reached.steps(since=shown.ply):
            for choice in before.scene(Viewpoint(shown.to_move, shown.names)).choices:
                if choice.move == played and choice.confirm:
                    return choice.confirm
        return None


def _packed(scene: Scene, may_move: bool) -> SceneMap:
    return packed_scene(scene if may_move else dataclasses.replace(scene, choices=(), advice=""))
