"""Where an undo goes back to, and who has to agree."""

from collections.abc import Collection, Sequence

from kaboard.api import CHANCE
from kaboard.core.tables.secrecy import has_secrets, shows_something
from kaboard.core.tables.table import Table, UndoRequest
from kaboard.history import History
from kaboard.protocol.errors import Refusal


def undo_target(history: History, seats: Collection[int]) -> History:
    """The position before the latest turn of any of these seats."""
    for reached in history.backwards():
        if reached.mover in seats:
            return reached.before_last_turn()
        if reached.mover == CHANCE:
            if any(earlier.mover in seats for earlier in reached.backwards()):
                raise Refusal("not_allowed", "an undo can't go back past dice or a deal")
            break
    raise Refusal("not_allowed", "you have no move to take back")


def ask_or_agree(table: Table, history: History, seats: Sequence[int]) -> History | None:
    """Record one player's wish to undo. Returns the position once every side has agreed."""
    state, request = table.pending, table.undo_request
    if request is None or request.revision != state.revision:
        request = UndoRequest(state.revision, None)
    if request.seat is None:
        _check_nothing_was_shown(table, undo_target(history, seats), seats[0])
        if seats[0] in request.asked:
            raise Refusal("not_allowed", "you have already asked to take that back")
        request.seat, request.agreed = seats[0], set()
        request.asked.add(seats[0])
    table.undo_request = request
    for seat in seats:
        request.agreed.update(table.spec.team_of(seat))
    people = [seated for seated in state.seats if seated and seated.player_id is not None]
    if any(seated.seat not in request.agreed for seated in people):
        return None
    return undo_target(history, next(own for own in state.people.values() if request.seat in own))


def _check_nothing_was_shown(table: Table, target: History, seat: int) -> None:
    state = table.pending
    if not has_secrets(table.game, target.position):
        return
    # Guessing may miss an unlikely find, so someone who stands to lose by it must agree too.
    if len(table.spec.teams) < 2 or not all(each and each.player_id for each in state.seats):
        raise Refusal("not_allowed", "in a game with secrets, only people can agree to an undo")
    if state.chosen or shows_something(target, state.history, seat):
        raise Refusal(
            "not_allowed", "an undo can't go back past a move that showed something hidden"
        )
