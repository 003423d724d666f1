"""Methods for a game in progress."""

import math
from collections.abc import Coroutine
from typing import Any

from kaboard.api import IllegalMove, Viewpoint
from kaboard.computer.levels import Level
from kaboard.core import referee
from kaboard.core.promise import Promise
from kaboard.core.state import Receipt, TableState
from kaboard.core.table import Table
from kaboard.core.undo import ask_or_agree
from kaboard.history import History
from kaboard.methods.audience import wait_is_over
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.housekeeping import longest_absent_rival
from kaboard.methods.session import Provisional, Session
from kaboard.wire import Packed, Refusal

METHODS = Catalogue()
MAX_MOVES_AT_ONCE = 100
MAX_PENDING_HINTS = 4
HINT_LEVEL = Level("hard")


@METHODS.method("background")
def wait(session: Session, table: int) -> Packed | Promise[Packed]:
    hub = session.hub
    found = hub.lobby.find(table)
    if wait_is_over(found, found.committed.seat_for(session.player_id)):
        return hub.audience.state(session, found)
    limit = hub.settings.limits.pending_waits
    if len(session.waits) >= limit:
        raise Refusal("limit", f"a connection may have {limit} waits pending")
    return hub.audience.wait(session, found)


@METHODS.method("pipelined")
def move(
    session: Session, table: int, revision: str | int, move: str | list[str]
) -> Provisional | Coroutine[Any, None, None]:
    hub = session.hub
    moves = (move,) if isinstance(move, str) else tuple(move)
    try:
        found = hub.lobby.find(table)
        if not 0 < len(moves) <= MAX_MOVES_AT_ONCE:
            raise Refusal("bad_request", f"a list of moves holds 1 to {MAX_MOVES_AT_ONCE}")
        hub.referee.call_time(found)
        state = found.pending
        if revision != state.revision and session.player_id in state.people:
            receipt, stored = _repeated(session, state, revision, moves), hub.journal.settled()
        else:
            _check_turn(session, found, state)
            stored = hub.referee.move(found, moves)
            assert found.pending.receipt is not None
            receipt = found.pending.receipt
    except Refusal as refusal:
        return _refuse_once_settled(session, refusal)
    return Provisional({"revision": receipt.event.revision, "ply": receipt.ply}, stored)


@METHODS.method()
def read(session: Session, table: int, text: str) -> dict[str, Any]:
    found = session.hub.lobby.find(table)
    state, words = found.committed, text.split()
    seat = _check_turn(session, found, state)
    if not 0 < len(words) <= MAX_MOVES_AT_ONCE or max(map(len, words)) > referee.MAX_MOVE_LENGTH:
        raise Refusal("bad_request", f"type 1 to {MAX_MOVES_AT_ONCE} short words for a move")
    start = history = referee.history_of(state)
    index = 0
    while index < len(words):
        try:
            referee.check_turn_goes_on(history, seat)
            history, index = history.play_words(words, index)
        except IllegalMove as error:
            step = history.ply - start.ply + 1
            raise referee.illegal(error, words[index], step if len(words) > 1 else None) from None
    return {
        "revision": state.revision,
        "moves": history.moves(since=start.ply),
        "confirm": _question(history, start, Viewpoint(seat, state.names)),
    }


@METHODS.method("background")
async def hint(session: Session, table: int) -> dict[str, Any]:
    hub = session.hub
    found = hub.lobby.find(table)
    seat = _check_turn(session, found, found.committed)
    _check_turn(session, found, found.pending)
    if session.hints >= MAX_PENDING_HINTS:
        raise Refusal("limit", "wait for the hints that you have asked for")
    revision = found.committed.revision
    session.hints += 1
    try:
        suggestion = await hub.opponents.think(found, HINT_LEVEL)
    finally:
        session.hints -= 1
    if found.pending.revision != revision or found.pending.finished:
        raise Refusal("stale", "the position changed while the computer was thinking")
    await (hub.journal.settled() if found.pending.assisted else hub.referee.note_hint(found, seat))
    return {"move": suggestion}


@METHODS.method()
async def undo(session: Session, table: int) -> Packed:
    hub = session.hub
    found, seats = await _running_game(session, table)
    asker = found.undo_asker()
    target = ask_or_agree(found, referee.history_of(found.pending), seats)
    if target is not None:
        found.undo_request = None
        await hub.referee.undo(found, target)
    elif asker is None:
        hub.audience.publish(found)
    return hub.audience.state(session, found)


@METHODS.method()
async def decline(session: Session, table: int) -> Packed:
    found, _ = await _running_game(session, table)
    if found.undo_request is None or found.undo_asker() is None:
        raise Refusal("not_allowed", "nobody is asking to undo")
    found.undo_request.seat = None
    session.hub.audience.publish(found)
    return session.hub.audience.state(session, found)


@METHODS.method()
async def resign(session: Session, table: int) -> Packed:
    found, seats = await _running_game(session, table)
    to_move = found.pending.to_move
    seat = to_move if to_move is not None and to_move in seats else seats[0]
    await session.hub.referee.forfeit(found, seat, "resign")
    return session.hub.audience.state(session, found)


@METHODS.method()
async def claim(session: Session, table: int) -> Packed:
    hub = session.hub
    found, seats = await _running_game(session, table)
    rival, away = longest_absent_rival(hub, found, seats[0])
    needed = hub.settings.limits.claim_seconds
    if not away:
        raise Refusal("not_allowed", f"you can claim once an opponent is gone for {needed:g}s")
    if away < needed:
        name, left = found.pending.names[rival], math.ceil(needed - away)
        raise Refusal("not_allowed", f"{name} may still come back; you can claim in {left}s")
    await hub.referee.forfeit(found, rival, "abandoned")
    return hub.audience.state(session, found)


def _repeated(
    session: Session, state: TableState, revision: object, moves: tuple[str, ...]
) -> Receipt:
    """The receipt of a move that is being sent again. Any other for an old revision is stale."""
    receipt = state.receipt
    while receipt is not None and receipt.answered != revision:
        receipt = receipt.earlier
    seats = state.seats_of(session.player_id)
    if receipt is None or receipt.event.seat not in seats or receipt.event.moves != moves:
        raise Refusal("stale", "the position has changed since that revision")
    return receipt


async def _refuse_once_settled(session: Session, refusal: Refusal) -> None:
    """A refusal may rest on a change that is still pending, such as a loss on time."""
    await session.hub.journal.settled()
    raise refusal


def _check_turn(session: Session, table: Table, state: TableState) -> int:
    seat = state.to_move
    seated = None if seat is None else state.seats[seat]
    if seated is not None and seated.player_id == session.player_id:
        return seated.seat
    if not state.seats_of(session.player_id):
        raise Refusal("not_allowed", f"you have no seat at table {table.spec.number}")
    if seated is not None:
        raise Refusal("not_your_turn", f"it is {seated.name}'s turn")
    raise Refusal("not_your_turn", _why_not_running(state))


async def _running_game(session: Session, number: int) -> tuple[Table, tuple[int, ...]]:
    """The table and the caller's seats there, once nothing about it is pending."""
    hub = session.hub
    table = hub.lobby.find(number)
    hub.referee.call_time(table)
    while table.pending is not table.committed:
        await hub.journal.settled()
        hub.referee.call_time(table)
    seats = table.pending.seats_of(session.player_id)
    if not seats:
        raise Refusal("not_allowed", f"you have no seat at table {number}")
    if table.pending.status != "playing":
        raise Refusal("not_allowed", _why_not_running(table.pending))
    return table, seats


def _why_not_running(state: TableState) -> str:
    if state.ending is not None:
        return f"the game is over: {state.ending.text}"
    return "the table was closed" if state.finished else "the game has not started yet"


def _question(history: History, start: History, viewpoint: Viewpoint) -> str | None:
    """The first question that the game wants asked about the moves since `start`."""
    for before, played in history.steps(since=start.ply):
        for choice in before.scene(viewpoint).choices:
            if choice.move == played and choice.confirm:
                return choice.confirm
    return None
