"""A table's committed state as each receiver gets it. The parts they share are packed once."""

from collections.abc import Mapping
from typing import Any

from kaboard.api.places import places
from kaboard.core.assembly import Core
from kaboard.core.people.roster import Player
from kaboard.core.tables.assistance import can_take_back
from kaboard.core.tables.invitations import invitees
from kaboard.core.tables.offers import Offers
from kaboard.core.tables.showing import Turn
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.feeds.scenes import Scenes
from kaboard.protocol.packing import packed
from kaboard.protocol.scenes import Form
from kaboard.protocol.tables import Listing, Result, State

_NO_MOVES: Any = packed([])


class States:
    def __init__(self, core: Core, scenes: Scenes) -> None:
        roster = self._roster = core.roster
        self._here = roster.here
        self._ratings = core.ratings
        self._scenes = scenes
        self._runtime = core.runtime
        self._templates: dict[int, State] = {}
        """Of the games in progress: what changes only as people come and go."""
        core.ledger.status_changes.subscribe(lambda table: self._forget(table.spec.number))
        roster.presence.subscribe(self._forget_tables_of)
        roster.registrations.subscribe(self._forget_tables_of)

    def state(self, table: Table, seat: int | None, scenes: Form | None) -> State:
        shown = table.committed
        state = (self._templates.get(table.spec.number) or self._template(table)).copy()
        state["revision"] = shown.revision
        state["ply"] = shown.ply
        state["to_move"] = shown.to_move
        state["seat"] = seat
        if shown.clocks:
            state["clocks"] = [*shown.clocks.reading(shown.movers, self._runtime.now())]
        if table.offers and (offers := table.current_offers()):
            _add_offers(state, offers)
        if showing := shown.showing:
            state["view"], state["last"] = showing.view_and_last(seat)
            if showing.turns and shown.to_move is not None:
                _add_choosing(state, shown, seat, showing.turns)
            elif seat is not None and seat == shown.to_move:
                state["legal"] = showing.legal
                if showing.history.mover == seat and can_take_back(table, shown):
                    state["can_take_back"] = True
        if scenes:
            state["scene"] = (
                self._scenes.scene(table, showing.history, seat, scenes) if showing else None
            )
        return state

    def listing(self, table: Table) -> Listing:
        spec, state = table.spec, table.committed
        return {
            "table": spec.number,
            "game": spec.terms.game,
            "options": spec.terms.options,
            "status": state.status,
            "players": [
                seated
                and {
                    "name": seated.name,
                    "kind": seated.kind,
                    "connected": seated.player_id is None or seated.player_id in self._here,
                }
                for seated in state.seats
            ],
            "reserved": [
                None if seated else name
                for seated, name in zip(state.seats, spec.reserved, strict=True)
            ],
            "tournament": spec.terms.tournament,
            "clock": spec.terms.clock and str(spec.terms.clock),
        }

    def _template(self, table: Table) -> State:
        template: State = {
            **self.listing(table),  # type: ignore[typeddict-item]
            "result": result_of(table.committed),
            "rated": False,
            "revision": "",
            "ply": 0,
            "to_move": None,
            "clocks": None,
            "undo": None,
            "draw": None,
            "seat": None,
            "view": None,
            "last": _NO_MOVES,
            "legal": _NO_MOVES,
        }
        self._add_fairness(template, table)
        if table.committed.status == "playing":
            template["players"] = packed(template["players"])
            self._templates[table.spec.number] = template
        elif table.committed.status == "open":
            template["unknown_names"] = [
                table.spec.reserved[seat] or ""
                for seat, who in invitees(table, table.committed).items()
                if isinstance(who, str) and self._roster.account_named(who) is None
            ]
        elif table.committed.status == "aborted":
            template["closed"] = table.committed.closed_because
        return template

    def _add_fairness(self, template: State, table: Table) -> None:
        spec, state = table.spec, table.committed
        if state.rating_changes:
            template["rated"] = True
        elif why_not := self._ratings.why_unrated(spec, state):
            template["unrated"] = why_not
        else:
            template["rated"] = not state.finished
        if state.conduct.hinted:
            template["hinted"] = sorted(set(state.conduct.hinted))
        if state.conduct.quitters:
            template["gave_up"] = [{"seat": s.seat, "name": s.name} for s in state.conduct.quitters]
        if len(spec.teams) != 2 or len(state.seats) != 2:
            template["teams"] = [[*team] for team in spec.teams]

    def _forget(self, number: int) -> None:
        self._templates.pop(number, None)

    def _forget_tables_of(self, player: Player) -> None:
        for number in player.tables:
            self._forget(number)


def result_of(state: TableState) -> Result | None:
    if (ending := state.ending) is None:
        return None
    result: Result = {
        "winners": [*ending.winners],
        "reason": ending.reason,
        "text": ending.text,
        "ratings": [*(state.rating_changes or [None] * len(state.seats))],
    }
    if ending.gave_up:
        result["gave_up"] = [*ending.gave_up]
    if ending.scores:
        result["scores"] = [*ending.scores]
        result["places"] = [*places(ending.winners, ending.scores, len(state.seats))]
    return result


def _add_offers(state: State, offers: Offers) -> None:
    state["undo"], state["draw"] = offers.asker("undo"), offers.asker("draw")
    if declined := offers.declined:
        state["declined"] = {"what": declined.what, "seat": declined.seat, "how": declined.how}
    if offers.stop_clocks:
        state["paused"] = True


def _add_choosing(
    state: State, shown: TableState, seat: int | None, turns: Mapping[int, Turn]
) -> None:
    """Each seat that is still to choose is told that it is to move, as any client understands."""
    state["choosing"] = [*shown.movers]
    if seat is None or (seated := shown.seats[seat]) is None:
        return
    state["revision"] = shown.revision_for(seated.player_id)
    if seat in shown.movers:
        state["to_move"], state["view"], state["legal"] = seat, turns[seat].view, turns[seat].legal
    for choice in shown.chosen:
        if choice.seat == seat:
            state["choice"] = choice.moves[0]
