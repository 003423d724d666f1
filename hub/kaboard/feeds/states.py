"""A table's committed state as each receiver gets it. The parts they share are packed once."""

from collections.abc import Mapping
from typing import Any, cast

from kaboard.api.places import places
from kaboard.computer.levels import LEVELS, Level
from kaboard.core.assembly import Core
from kaboard.core.people.names import shown_name
from kaboard.core.people.roster import Player
from kaboard.core.tables.assistance import can_take_back
from kaboard.core.tables.endings import all_lost, closing_text, ending_text, outcome_for
from kaboard.core.tables.events import Ended, Seated, TableSpec
from kaboard.core.tables.invitations import invitees, present, unused_tokens
from kaboard.core.tables.offers import still_to_agree
from kaboard.core.tables.state import NO_OFFERS, TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.views import ChoosersTurn, Views
from kaboard.feeds.scenes import Scenes
from kaboard.protocol import tables as messages
from kaboard.protocol.packing import packed
from kaboard.protocol.scenes import Form
from kaboard.protocol.tables import Listing, Result, State


class States:
    def __init__(self, core: Core, scenes: Scenes) -> None:
        roster = self._roster = core.roster
        self._here = roster.here
        self._ratings = core.ratings
        self._seating = core.seating
        self._tournament_games = core.tournament_games
        self._timekeeper = core.timekeeper
        self._scenes = scenes
        self._runtime = core.runtime
        self._templates: dict[int, dict[str, Any]] = {}
        """For each game in progress, the keys of its state that no move changes."""
        core.ledger.status_changes.subscribe(lambda table: self._forget(table.spec.number))
        roster.presence.subscribe(self._forget_tables_of)
        roster.registrations.subscribe(self._forget_tables_of)

    def state(self, table: Table, player_id: int, scenes: Form | None) -> State:
        """As this player may see it. Anyone with no seat there sees what a watcher does."""
        shown = table.committed
        seat = shown.seat_for(player_id)
        state = (self._templates.get(table.spec.number) or self._template(table)).copy()
        state["revision"] = shown.revision
        state["ply"] = shown.ply
        state["seat"] = seat
        if shown.clocks:
            self._add_times(state, table)
        if shown.offers is not NO_OFFERS:
            _add_offers(state, shown)
        if "can_claim" in state and seat is not None:
            state["can_claim"] = self._timekeeper.may_claim(table, seat)
        if views := shown.views:
            state["view"], state["last"] = views.view_and_last(seat)
            to_move = state["to_move"] = shown.to_move
            if views.turns and to_move is not None:
                _add_choosing(state, shown, seat, views.turns)
            elif seat is not None and seat == to_move:
                _add_turn(state, table, views)
        if len(shown.people) < len(shown.seats) or len(shown.seats) == 1:
            _add_own_seats(state, shown.seats_of(player_id), len(shown.seats))
        if shown.status != "playing":
            self._add_before_or_after(state, table, player_id)
        if scenes:
            state["scene"] = views and self._scenes.current(table, seat, scenes)
        return cast(State, state)

    def listing(self, table: Table) -> Listing:
        spec, state = table.spec, table.committed
        listing: Listing = {
            "table": spec.number,
            "game": spec.terms.game,
            "options": spec.terms.options,
            "status": state.status,
            "players": [seated and self._player(seated, state) for seated in state.seats],
            "reserved": [
                None if seated else name
                for seated, name in zip(state.seats, spec.reserved, strict=True)
            ],
            "tournament": spec.terms.tournament,
            "clock": spec.terms.clock and str(spec.terms.clock),
        }
        if spec.terms.opening:
            listing["set_up"] = len(spec.terms.opening)
        if state.paused:
            listing["paused"] = True
        return listing

    def _player(self, seated: Seated, state: TableState) -> messages.Player:
        connected = seated.player_id is None or seated.player_id in self._here
        player = messages.Player(name=seated.name, kind=seated.kind, connected=connected)
        is_marked = seated.player_id is not None and state.labels[seated.seat] != seated.name
        if is_marked and (shown := shown_name(seated.name)) != seated.name:
            player["shown_name"] = shown
        return player

    def _template(self, table: Table) -> dict[str, Any]:
        shown = table.committed
        template: dict[str, Any] = {
            **self.listing(table),
            "result": result_of(table.spec, shown),
            "rated": False,
            "revision": "",
            "ply": 0,
            "to_move": None,
            "clocks": None,
            "undo": None,
            "draw": None,
            "seat": None,
            "view": None,
            "last": (),
            "legal": (),
        }
        self._add_fairness(template, table)
        if shown.expected:
            template["expected"] = shown.expected
        if not table.spec.terms.allows_help:
            template["no_help"] = True
        if shown.status == "playing":
            if not all(player["connected"] for player in template["players"]):
                template["can_claim"] = False
            template["players"] = packed(template["players"])
            self._templates[table.spec.number] = template
        return template

    def _add_times(self, state: dict[str, Any], table: Table) -> None:
        state["clocks"] = table.committed.readings(self._runtime.now())
        if (seconds := self._tournament_games.seconds_to_start(table)) is not None:
            state["start_within"] = seconds

    def _add_before_or_after(self, state: dict[str, Any], table: Table, player_id: int) -> None:
        shown = table.committed
        if shown.status == "open":
            self._add_invitations(state, table)
            if self._seating.may_join(player_id, table):
                state["can_join"] = True
            if player_id in shown.people and (tokens := unused_tokens(table, shown)):
                state["tokens"] = [*map(tokens.get, range(len(shown.seats)))]
        elif shown.closing:
            state["closed"] = closing_text(table.spec, shown)
            state["closed_reason"] = shown.closing.reason
        elif (outcome := outcome_for(player_id, shown)) != "none":
            state["outcome"] = outcome
            if outcome == "won" and (level := _next_level(shown, state["seat"])):
                state["next_level"] = level

    def _add_invitations(self, state: dict[str, Any], table: Table) -> None:
        state["unknown_names"] = []
        for seat, who in invitees(table, table.committed).items():
            if isinstance(who, str) and self._roster.account_named(who) is None:
                state["unknown_names"].append(table.spec.reserved[seat])
            elif present(self._roster, who) is None:
                state.setdefault("away_names", []).append(table.spec.reserved[seat])

    def _add_fairness(self, template: dict[str, Any], table: Table) -> None:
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
            template["gave_up"] = [
                {"seat": it.seat, "name": it.name} | ({} if why == "resign" else {"reason": why})
                for it, why in zip(
                    state.conduct.quitters, state.conduct.quitting_reasons, strict=True
                )
            ]
        if len(spec.teams) != 2 or len(state.seats) != 2:
            template["teams"] = [[*team] for team in spec.teams]

    def _forget(self, number: int) -> None:
        self._templates.pop(number, None)

    def _forget_tables_of(self, player: Player) -> None:
        for number in player.tables:
            self._forget(number)


def result_of(spec: TableSpec, state: TableState) -> Result | None:
    if (ending := state.ending) is None:
        return None
    result: Result = {
        "winners": [*ending.winners],
        "reason": ending.reason,
        "text": ending_text(spec, state, ending),
        "ratings": [*(state.rating_changes or [None] * len(state.seats))],
    }
    if all_lost(state, ending):
        result["all_lost"] = True
    if ending.gave_up:
        result["gave_up"] = [*ending.gave_up]
    if ending.scores:
        result["scores"] = [*ending.scores]
        result["places"] = [*places(ending.winners, ending.scores, len(state.seats))]
    if state.rating_changes and None in state.rating_changes:
        result["ratings_note"] = _why_ratings_stood(state, ending)
    return result


def _next_level(state: TableState, seat: int) -> str | None:
    """If the computer had every other seat, the level above its strongest there."""
    others = [seated for seated in state.seats if seated and seated.seat != seat]
    if {other.kind for other in others} != {"computer"}:
        return None
    beaten = max(LEVELS.index(Level.parse(other.name).name) for other in others)
    return next(iter(LEVELS[beaten + 1 :]), None)


def _why_ratings_stood(state: TableState, ending: Ended) -> str:
    """A list of past games reads no hints from the log, and so can't say who had one."""
    names = " and ".join(dict.fromkeys(state.labels[seat] for seat in state.conduct.hinted))
    if ending.gave_up and not names:
        return "Whoever gives up gains no rating."
    who = names or "Someone"
    return f"{who} had a hint, so their side gains no rating, and nobody else loses any."


def _add_turn(state: dict[str, Any], table: Table, views: Views) -> None:
    state["legal"] = views.legal
    if views.history.mover == state["seat"] and can_take_back(table, table.committed):
        state["can_take_back"] = True


def _add_own_seats(state: dict[str, Any], own: tuple[int, ...], seat_count: int) -> None:
    if len(own) > 1:
        state["own_seats"] = own
    if len(own) == seat_count:
        state["has_every_seat"] = True


def _add_offers(state: dict[str, Any], shown: TableState) -> None:
    offers = shown.offers
    for what, offer in offers.standing.items():
        state[what] = offer.seat
        state.setdefault("to_agree", {})[what] = still_to_agree(shown, offer.agreed)
    if offers.declined:
        state["declined"] = offers.declined._asdict()
    if offers.stop_clocks:
        state["paused"] = True


def _add_choosing(
    state: dict[str, Any], shown: TableState, seat: int | None, turns: Mapping[int, ChoosersTurn]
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
