"""Asking for an undo or a draw, and answering. One player speaks for a whole side."""

from collections.abc import Sequence

from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.assistance import check_help_is_allowed
from kaboard.core.tables.events import ClocksRead, Ended, Undone
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.offers import Declined, Offer, Offers, Subject
from kaboard.core.tables.referee import Referee
from kaboard.core.tables.table import Table
from kaboard.core.tables.undo import check_undo, clocks_after_undo, undo_target
from kaboard.core.topic import Topic
from kaboard.protocol.errors import Refusal

_ASKING: dict[Subject, str] = {"undo": "asking to undo", "draw": "offering a draw"}
_ASKED: dict[Subject, str] = {"undo": "asked to take that back", "draw": "offered a draw here"}


class Agreements:
    """Without `accept`, a call agrees to the offer that stands, or else makes one. With it, the
    call does only the one or the other, so that messages that cross can't change their meaning."""

    def __init__(
        self, journal: Journal, ledger: Ledger, referee: Referee, runtime: Runtime
    ) -> None:
        self.changes: Topic[Table] = Topic()
        """Its offers have changed, with no commit."""
        self._journal = journal
        self._ledger = ledger
        self._referee = referee
        self._runtime = runtime

    async def undo(self, player_id: int, table: Table, accept: bool | None = None) -> None:
        seats = await self._referee.seats_in_running_game(player_id, table)
        check_help_is_allowed(table, "undos")
        state, now = table.pending, self._runtime.now()
        if (offer := _standing(table, "undo", seats, accept)) is None:
            check_undo(table, seats)
            offer = self._new_offer(table, "undo", seats)
        if not self._agree(table, "undo", offer, seats):
            return
        asking = next(own for own in state.people.values() if offer.seat in own)
        target = undo_target(table, asking)
        clocks = clocks_after_undo(offer.clocks, table.spec.terms.clock, state.history, target)
        event = Undone(target.ply, self._ledger.new_revision(), clocks)
        self._ledger.reach(table, [event], target, now)
        await self._journal.settled()

    async def draw(self, player_id: int, table: Table, accept: bool | None = None) -> None:
        seats = await self._referee.seats_in_running_game(player_id, table)
        offer = _standing(table, "draw", seats, accept) or self._new_offer(table, "draw", seats)
        _check_draw(table, seats)
        if self._agree(table, "draw", offer, seats):
            clocks = table.pending.readings(self._runtime.now())
            self._ledger.note(table, Ended("agreed", (), "The players agreed to a draw.", clocks))
            await self._journal.settled()

    async def decline(self, player_id: int, table: Table, what: Subject | None = None) -> None:
        """Refuse an offer, or withdraw one's own. Without `what`, an undo comes first."""
        seats = await self._referee.seats_in_running_game(player_id, table)
        offers = table.current_offers()
        standing = offers.standing if offers else {}
        what = what or ("draw" if [*standing] == ["draw"] else "undo")
        if offers is None or (offer := standing.get(what)) is None:
            raise Refusal("not_allowed", f"nobody is {_ASKING[what]}")
        if offer.seat not in seats:
            _check_has_a_say(table, seats)
        del standing[what]
        offers.declined = Declined(
            what, seats[0], "withdrawn" if offer.seat in seats else "refused"
        )
        if offer.stops_clocks:
            self._ledger.note(table, ClocksRead(table.pending.readings(self._runtime.now())))
            await self._journal.settled()
        else:
            self.changes.publish(table)

    def _new_offer(self, table: Table, what: Subject, seats: Sequence[int]) -> Offer:
        offers = table.current_offers()
        if offers and (what, seats[0]) in offers.made:
            raise Refusal("not_allowed", f"you have already {_ASKED[what]}")
        return Offer(seats[0], table.pending.readings(self._runtime.now()))

    def _agree(self, table: Table, what: Subject, offer: Offer, seats: Sequence[int]) -> bool:
        """Whether every side now agrees. If not, the offer stands, and the table hears of it."""
        state = table.pending
        _check_has_a_say(table, seats)
        agreed = offer.agreed.union(*map(table.spec.team_of, seats))
        if not awaited(table, agreed):
            return True
        if agreed != offer.agreed:
            offers = table.offers = table.current_offers() or Offers(state.revision, state.ply)
            offer.agreed, offers.standing[what], offers.declined = agreed, offer, None
            offers.made.add((what, offer.seat))
            # The asker's own clock runs on, or asking would buy time to think.
            if what == "undo" and state.clocks and awaited(table, agreed) >= {*state.movers}:
                offer.stops_clocks = True
                self._ledger.stop_clocks(table)
            self.changes.publish(table)
        return False


def awaited(table: Table, agreed: set[int]) -> set[int]:
    """The seats of the people who could still say no. Someone who is out has no say."""
    state = table.committed
    return {
        seated.seat
        for seated in state.seats
        if seated and seated.player_id is not None and seated.seat not in agreed
        if not state.is_out(seated.seat)
    }


def _standing(
    table: Table, what: Subject, seats: Sequence[int], accept: bool | None
) -> Offer | None:
    offers = table.current_offers()
    offer = offers.standing.get(what) if offers else None
    if accept and (offer is None or offer.seat in seats):
        raise Refusal("stale", f"nobody else is {_ASKING[what]} now")
    if accept is False and offer is not None and offer.seat not in seats:
        asker = table.pending.labels[offer.seat]
        raise Refusal("stale", f"{asker} is {_ASKING[what]}; answer that first")
    return offer


def _check_has_a_say(table: Table, seats: Sequence[int]) -> None:
    if all(map(table.pending.is_out, seats)):
        raise Refusal("not_allowed", "you are out, so that is for those who play on")


def _check_draw(table: Table, seats: Sequence[int]) -> None:
    state = table.pending
    people = {seat for own in state.people.values() for seat in own if not state.is_out(seat)}
    sides = [side for side in table.spec.teams if not all(map(state.is_out, side))]
    if any(people.isdisjoint(side) for side in sides):
        raise Refusal("not_allowed", "the computer plays on; only people can agree to a draw")
    if len(sides) < 2 or all(set(seats).isdisjoint(side) for side in sides):
        raise Refusal("not_allowed", "you have no opponent to agree a draw with")
