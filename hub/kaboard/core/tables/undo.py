"""Where an undo goes back to, and what it leaves on the clocks."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from kaboard.api import CHANCE
from kaboard.api.secrecy import has_secrets
from kaboard.core.tables.clock import TimeControl
from kaboard.core.tables.events import Readings
from kaboard.core.tables.secrecy import shows_something
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History

LEAST_LEFT_MS = 5000
"""Giving back an increment that was already spent must not lose the game on the spot."""


def undo_target(table: Table, seats: Collection[int]) -> History:
    """The position before the latest turn of any of these seats. The table's opening stands."""
    opening_plies, after_chance = len(table.spec.terms.opening), False
    for reached in takewhile(lambda it: it.ply > opening_plies, table.pending.history.backwards()):
        if reached.mover in seats:
            if after_chance:
                raise Refusal("not_allowed", "an undo can't go back past dice or a deal")
            return reached.at(max(reached.before_last_turn().ply, opening_plies))
        after_chance |= reached.mover == CHANCE
    raise Refusal("not_allowed", "you have no move to take back")


def clocks_after_undo(
    asked_at: Readings, control: TimeControl | None, history: History, target: History
) -> Readings:
    """As they read when it was asked for, less the increments of the turns that are taken back."""
    if asked_at is None or control is None:
        return None
    left = [*asked_at]
    for reached in takewhile(lambda it: it.ply > target.ply, history.backwards()):
        if (seat := reached.mover) is not None and seat != CHANCE and seat != reached.to_move:
            left[seat] = max(left[seat] - control.increment_ms, min(left[seat], LEAST_LEFT_MS))
    return tuple(left)


def check_undo(table: Table, seats: Sequence[int]) -> None:
    """Refuse unless these seats have a turn that can be taken back."""
    state, seat = table.pending, seats[0]
    target = undo_target(table, seats)
    if not has_secrets(table.game, target.position):
        return
    # Guessing may miss an unlikely find, so someone who stands to lose by it must agree too.
    if len(table.spec.teams) < 2 or not all(each and each.player_id for each in state.seats):
        raise Refusal("not_allowed", "in a game with secrets, only people can agree to an undo")
    if state.chosen or shows_something(target, state.history, seat):
        raise Refusal(
            "not_allowed", "an undo can't go back past a move that showed something hidden"
        )
