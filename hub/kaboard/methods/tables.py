"""Methods for one table: sitting down, playing, offers, and looking back at its game."""

from functools import partial
from itertools import islice
from typing import Literal, cast

from kaboard.api import CHANCE, KaboardError
from kaboard.core.promise import Promise
from kaboard.core.runtime import list_in_slices
from kaboard.core.tables.moves import read_moves
from kaboard.core.tables.play import check_turn
from kaboard.core.tables.playtest import check_holds_every_seat, latest_chance, set_up
from kaboard.core.tables.records import moves_told, table_record
from kaboard.core.tables.seating import ANYONE
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments.records import tournament_game
from kaboard.feeds.scenes import question_about, taps_for
from kaboard.methods.group import MethodGroup
from kaboard.protocol.errors import Refusal
from kaboard.protocol.games import GivenOptions, SceneMap
from kaboard.protocol.tables import Chance, Hint, LogLine, Moment, Reading, Receipt, Recorded, State
from kaboard.records.formats import read_game, write_game
from kaboard.records.record import replay_record
from kaboard.records.text import plain
from kaboard.sessions.method import ONLOOKERS, PLAYERS, method
from kaboard.sessions.session import Session

MOST_LINES = 200
MOST_OUTCOMES = 100


class TableMethods(MethodGroup):
    @method()
    async def create(
        self,
        caller: Session,
        game: str,
        options: GivenOptions | None = None,
        seat: int | None = None,
        opponents: list[str] | None = None,
        clock: str | None = None,
        preset: str | None = None,
        partners: list[str] | None = None,
        fill: str | None = None,
        moves: list[str] | None = None,
    ) -> State:
        found, start = self.core.registry.find(game), None
        terms = Terms.of(found, options, clock, preset)
        if moves:
            terms, start = await self.core.runtime.offload(partial(set_up, found, terms, moves))
        table = self.core.seating.create(
            caller.player_id,
            terms,
            seat or 0,
            opponents or (),
            partners or (),
            fill or ANYONE,
            start,
        )
        return await self._once_stored(caller, table)

    @method()
    async def join(
        self, caller: Session, table: Table, seat: int | None = None, token: str | None = None
    ) -> State:
        if token is None:
            self.core.seating.join(caller.player_id, table, seat)
        else:
            self.core.seating.join_by_token(caller.player_id, table, token)
        return await self._once_stored(caller, table)

    @method()
    async def seek(
        self,
        caller: Session,
        game: str,
        options: GivenOptions | None = None,
        clock: str | None = None,
        preset: str | None = None,
    ) -> State:
        terms = Terms.of(self.core.registry.find(game), options, clock, preset)
        return await self._once_stored(caller, self.core.seating.seek(caller.player_id, terms))

    @method()
    async def rematch(self, caller: Session, table: Table) -> State:
        return await self._once_stored(caller, self.core.seating.rematch(caller.player_id, table))

    @method(PLAYERS | ONLOOKERS)
    def watch(self, caller: Session, table: Table) -> State:
        state = self.feeds.tables.state(caller, table)
        self.feeds.tables.watch(caller, table)
        return state

    @method(PLAYERS | ONLOOKERS)
    def unwatch(self, caller: Session, table: int) -> None:
        self.feeds.tables.stop_watching(caller, table)

    @method(PLAYERS | ONLOOKERS)
    async def leave(self, caller: Session, table: Table) -> State:
        self.core.seating.leave(caller.player_id, table)
        state = await self._once_stored(caller, table)
        self.feeds.tables.stop_watching(caller, table.spec.number)
        return state

    @method(PLAYERS | ONLOOKERS)
    def state(self, caller: Session, table: Table) -> State:
        return self.feeds.tables.state(caller, table)

    @method(order="background")
    def wait(self, caller: Session, table: Table) -> Promise[State]:
        return self.feeds.tables.wait(caller, table)

    @method(order="pipelined")
    def move(
        self,
        caller: Session,
        table: Table,
        revision: str | int,
        move: str | list[str],
        wait: bool = False,
    ) -> Receipt | Promise[State]:
        if wait:
            self.feeds.tables.check_may_wait(caller)
        moves = (move,) if isinstance(move, str) else move
        revision, ply = self.core.play.move(caller.player_id, table, revision, moves)
        if wait:
            return self.feeds.tables.wait_once_stored(caller, table)
        return {"revision": revision, "ply": ply}

    @method()
    def read(self, caller: Session, table: Table, text: str) -> Reading:
        shown = table.committed
        seat = check_turn(caller.player_id, table, shown)
        steps = read_moves(
            table.game,
            shown.turn_of(seat) or shown.history,
            text,
            shown.labels,
            shown.is_held_by(caller.player_id),
        )
        return {
            "revision": shown.revision_for(caller.player_id),
            "moves": [step.move for step in steps],
            "confirm": question_about(table, seat, steps),
        }

    @method(order="background")
    async def hint(self, caller: Session, table: Table) -> Hint:
        steps = await self.core.assistance.hint(caller.player_id, table)
        turn = steps[0].before.describe_turn([step.move for step in steps])
        hint: Hint = {"move": steps[0].move, "text": plain(f"Hint: {turn}.")}
        if len(steps) > 1:
            hint["moves"] = [step.move for step in steps]
            hint["taps"] = taps_for(table, steps)
        return hint

    @method()
    async def take_back(self, caller: Session, table: Table, revision: str | int) -> State:
        await self.core.assistance.take_back(caller.player_id, table, revision)
        return self.feeds.tables.state(caller, table)

    @method()
    async def resign(self, caller: Session, table: Table, hand_over: bool = False) -> State:
        await self.core.play.resign(caller.player_id, table, hand_over=hand_over)
        return self.feeds.tables.state(caller, table)

    @method()
    async def claim(self, caller: Session, table: Table) -> State:
        await self.core.play.claim(caller.player_id, table)
        return self.feeds.tables.state(caller, table)

    @method()
    async def undo(self, caller: Session, table: Table, accept: bool | None = None) -> State:
        await self.core.offers.undo(caller.player_id, table, accept)
        return self.feeds.tables.state(caller, table)

    @method()
    async def draw(self, caller: Session, table: Table, accept: bool | None = None) -> State:
        await self.core.offers.draw(caller.player_id, table, accept)
        return self.feeds.tables.state(caller, table)

    @method()
    async def decline(
        self,
        caller: Session,
        table: Table,
        what: Literal["undo", "draw", "invitation"] | None = None,
    ) -> State:
        if what == "invitation" or (what is None and table.pending.status == "open"):
            self.core.invitations.decline(caller.me.account, table)
            await self.core.journal.settled()
        else:
            await self.core.offers.decline(caller.player_id, table, what)
        return self.feeds.tables.state(caller, table)

    @method(PLAYERS | ONLOOKERS)
    def log(
        self, caller: Session, table: Table, since: int | None = None, until: int | None = None
    ) -> list[LogLine]:
        if min(since or 0, until or 0) < 0:
            raise Refusal("bad_request", "since and until are plies, from 0")
        shown = table.committed
        if shown.views is None:
            return []
        history = shown.history if until is None else shown.history.at(until)
        since, seat = max(since or 0, history.ply - MOST_LINES), shown.seat_for(caller.player_id)
        told = zip(history.steps(since), history.log(seat, shown.labels, since), strict=True)
        return [
            {
                "ply": ply,
                "seat": None if before.to_move == CHANCE else before.to_move,
                "move": before.disclose(move, seat),
                "text": plain(sentence),
            }
            for ply, ((before, move), sentence) in enumerate(told, start=since + 1)
        ]

    @method(even_suspended=True)
    async def record(self, caller: Session, table: Table, format: str | None = None) -> str:
        shown = table.committed
        told = moves_told(table, shown.seat_for(caller.player_id), self.core.archive)
        moves = await list_in_slices(told, self.core.runtime)
        game = await tournament_game(table.spec, self.core.tournaments, self.core.registry)
        record = table_record(table.spec, shown, moves, game.headers)
        if format is None:
            return record
        # Going by way of the record, no format can tell more than the caller may know.
        return await self.core.runtime.offload(lambda: self._rewritten(record, format))

    @method()
    async def read_record(
        self, caller: Session, text: str | None = None, data: bytes | None = None
    ) -> Recorded:
        if text is not None and data is None:
            reading = partial(read_game, text.encode(), self.core.registry, encoding="utf-8")
        elif data is not None and text is None:
            reading = partial(read_game, data, self.core.registry)
        else:
            raise Refusal("bad_request", "read_record needs either text or data")
        replay = await self.core.runtime.offload(reading)
        moves = [*replay.history.moves()]
        return {"game": replay.game.name, "options": replay.options, "moves": moves}

    @method()
    async def chance(self, caller: Session, table: Table, moves: list[str] | None = None) -> Chance:
        check_holds_every_seat(caller.player_id, table.committed, "choose a roll or deal")
        if moves:
            await self.core.playtest.change_chance(caller.player_id, table, moves)
        history = table.committed.history
        before = latest_chance(history)
        outcomes = before[0].position.outcomes() if before else None
        return {
            "latest": [*history.moves(since=history.ply - len(before))],
            "outcomes": [move for move, _ in islice(outcomes or (), MOST_OUTCOMES)],
        }

    @method()
    def scene(
        self, caller: Session, table: Table, ply: int | None = None, seat: int | None = None
    ) -> Moment:
        latest, seats = table.committed.history, len(table.committed.seats)
        if seat is None:
            seat = table.committed.seat_for(caller.player_id)
        else:
            check_holds_every_seat(caller.player_id, table.committed, "see what another seat sees")
            if not 0 <= seat < seats:
                raise Refusal("bad_request", f"the seats of this game are 0 to {seats - 1}")
        if ply is not None and not 0 <= ply <= latest.ply:
            raise Refusal("bad_request", f"ply must be from 0 to {latest.ply}")
        stops = [history for history in latest.backwards() if history.to_move != CHANCE]
        stops.reverse()
        wanted = latest.ply if ply is None else ply
        index = next(index for index, stop in enumerate(stops) if stop.ply >= wanted)
        scene = self.feeds.scenes.earlier(table, stops[index], seat, caller.scenes or "full")
        return {
            "ply": stops[index].ply,
            "previous": stops[index - 1].ply if index else None,
            "next": None if stops[index] is latest else stops[index + 1].ply,
            "plies": latest.ply,
            "scene": cast(SceneMap, scene),
        }

    async def _once_stored(self, caller: Session, table: Table) -> State:
        await self.core.journal.settled()
        return self.feeds.tables.state(caller, table)

    def _rewritten(self, record: str, name: str) -> str:
        try:
            return write_game(replay_record(record, self.core.registry.find), name)
        except KaboardError as error:
            raise Refusal("bad_request", str(error)) from None
