"""Asking for an undo or a draw, and answering. One player speaks for a whole side."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from kaboard.api import CHANCE
from kaboard.api.game import has_secrets
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.assistance import check_help_is_allowed
from kaboard.core.tables.clock import TimeControl
from kaboard.core.tables.events import (
    ClocksRead,
    Declined,
    Ended,
    Offered,
    Readings,
    Subject,
    Undone,
)
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.moves import shows_something
from kaboard.core.tables.play import Play
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.views import Views
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History

LEAST_LEFT_MS = 5000
"""Giving back an increment that was already spent must not lose the game on the spot."""
_ASKING: dict[Subject, str] = {"undo": "asking to undo", "draw": "offering a draw"}
_ASKED: dict[Subject, str] = {"undo": "asked to take that back", "draw": "offered a draw here"}


class Offers:
    """Without `accept`, a call agrees to the offer that stands, or else makes one. With it, the
    call does only the one or the other, so that messages that cross can't change their meaning."""

    def __init__(self, journal: Journal, ledger: Ledger, play: Play, runtime: Runtime) -> None:
        self._journal = journal
        self._ledger = ledger
        self._play = play
        self._runtime = runtime

    async def undo(self, player_id: int, table: Table, accept: bool | None = None) -> None:
        seats = await self._play.seats_in_running_game(player_id, table)
        check_help_is_allowed(table, "undos")
        state = table.pending
        if state.paused:
            raise Refusal("not_allowed", "the game is paused")
        if (offer := _standing(state, "undo", seats, accept)) is None:
            _check_undo(table, seats)
            offer = self._new_offer(state, "undo", seats)
        if self._agree(table, offer, seats):
            asking = next(own for own in state.people.values() if offer.seat in own)
            target, control = _undo_target(table, asking), table.spec.terms.clock
            clocks = _clocks_after_undo(offer.asked_at, control, state.history, target)
            event = Undone(target.ply, self._ledger.new_revision(), clocks)
            views = Views(target, table.game, len(state.seats))
            self._ledger.enter(table, [event], self._runtime.now(), views)
        await self._journal.settled()

    async def draw(self, player_id: int, table: Table, accept: bool | None = None) -> None:
        seats, state = await self._play.seats_in_running_game(player_id, table), table.pending
        offer = _standing(state, "draw", seats, accept) or self._new_offer(state, "draw", seats)
        _check_draw(table, seats)
        if self._agree(table, offer, seats):
            clocks = state.readings(self._runtime.now())
            self._ledger.note(table, Ended("agreed", (), "", clocks, gave_up=state.given_up))
        await self._journal.settled()

    async def decline(self, player_id: int, table: Table, what: Subject | None = None) -> None:
        """Refuse an offer, or withdraw one's own. Without `what`, an undo comes first."""
        seats, state = await self._play.seats_in_running_game(player_id, table), table.pending
        standing = state.offers.standing
        what = what or ("draw" if [*standing] == ["draw"] else "undo")
        if (offer := standing.get(what)) is None:
            raise Refusal("not_allowed", f"nobody is {_ASKING[what]}")
        if offer.seat not in seats:
            _check_has_a_say(state, seats)
        declined = Declined(what, seats[0], "withdrawn" if offer.seat in seats else "refused")
        restart = [ClocksRead(offer.stopped_at)] if offer.stopped_at else []
        self._ledger.note(table, declined, *restart)
        await self._journal.settled()

    def _new_offer(self, state: TableState, what: Subject, seats: Sequence[int]) -> Offered:
        if (what, seats[0]) in state.offers.made:
            raise Refusal("not_allowed", f"you have already {_ASKED[what]}")
        return Offered(what, seats[0], (), state.readings(self._runtime.now()), None)

    def _agree(self, table: Table, offer: Offered, seats: Sequence[int]) -> bool:
        """Whether every side now agrees. If not, the offer is entered as it now stands."""
        state = table.pending
        _check_has_a_say(state, seats)
        agreed = tuple(sorted({*offer.agreed}.union(*map(table.spec.team_of, seats))))
        if not (awaited := still_to_agree(state, agreed)):
            return True
        if agreed != offer.agreed:
            # The asker's own clock runs on, or asking would buy time to think.
            stops = offer.stopped_at or (offer.what == "undo" and {*awaited} >= {*state.movers})
            stopped_at = state.readings(self._runtime.now()) if stops else None
            self._ledger.note(table, offer._replace(agreed=agreed, stopped_at=stopped_at))
        return False


def still_to_agree(state: TableState, agreed: Collection[int]) -> list[int]:
    """The seats of the people who could still say no. Someone who is out has no say."""
    return [
        seated.seat
        for seated in state.seats
        if seated and seated.player_id is not None and seated.seat not in agreed
        if not state.is_out(seated.seat)
    ]


def _standing(
    state: TableState, what: Subject, seats: Sequence[int], accept: bool | None
) -> Offered | None:
    offer = state.offers.standing.get(what)
    if accept and (offer is None or offer.seat in seats):
        raise Refusal("stale", f"nobody else is {_ASKING[what]} now")
    if accept is False and offer is not None and offer.seat not in seats:
        raise Refusal("stale", f"{state.labels[offer.seat]} is {_ASKING[what]}; answer that first")
    return offer


def _check_has_a_say(state: TableState, seats: Sequence[int]) -> None:
    if all(map(state.is_out, seats)):
        raise Refusal("not_allowed", "you are out, so that is for those who play on")


def _check_draw(table: Table, seats: Sequence[int]) -> None:
    state = table.pending
    people = {seat for own in state.people.values() for seat in own if not state.is_out(seat)}
    sides = [side for side in table.spec.teams if not all(map(state.is_out, side))]
    if any(people.isdisjoint(side) for side in sides):
        raise Refusal("not_allowed", "the computer plays on; only people can agree to a draw")
    if len(sides) < 2 or all(set(seats).isdisjoint(side) for side in sides):
        raise Refusal("not_allowed", "you have no opponent to agree a draw with")


def _check_undo(table: Table, seats: Sequence[int]) -> None:
    """Refuse unless these seats have a turn that can be taken back."""
    state, seat = table.pending, seats[0]
    target = _undo_target(table, seats)
    if len(seats) == len(state.seats) or not has_secrets(table.game, target.position):
        return
    # Guessing may miss an unlikely find, so someone who stands to lose by it must agree too.
    if len(table.spec.teams) < 2 or not all(each and each.player_id for each in state.seats):
        raise Refusal("not_allowed", "in a game with secrets, only people can agree to an undo")
    if state.chosen or shows_something(target, state.history, seat):
        raise Refusal(
            "not_allowed", "an undo can't go back past a move that showed something hidden"
        )


def _undo_target(table: Table, seats: Collection[int]) -> History:
    """The position before the latest turn of any of these seats.

    Luck and the table's opening stand, except for someone who has every seat.
    """
    is_alone, after_chance = len(seats) == len(table.pending.seats), False
    opening_plies = 0 if is_alone else len(table.spec.terms.opening)
    for reached in takewhile(lambda it: it.ply > opening_plies, table.pending.history.backwards()):
        if reached.mover in seats:
            if after_chance and not is_alone:
                raise Refusal("not_allowed", "an undo can't go back past dice or a deal")
            return reached.at(max(reached.before_last_turn().ply, opening_plies))
        after_chance |= reached.mover == CHANCE
    raise Refusal("not_allowed", "you have no move to take back")


def _clocks_after_undo(
    asked_at: Readings, control: TimeControl | None, history: History, target: History
) -> Readings:
    """The clocks when the undo was asked for, less the increments of the undone turns."""
    if asked_at is None or control is None:
        return None
    left = [*asked_at]
    for reached in takewhile(lambda it: it.ply > target.ply, history.backwards()):
        if (seat := reached.mover) is not None and seat != CHANCE and seat != reached.to_move:
            left[seat] = max(left[seat] - control.increment_ms, min(left[seat], LEAST_LEFT_MS))
    return tuple(left)
