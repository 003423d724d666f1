"""From a stored log back to a table, by the same steps that play takes."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import msgspec

from kaboard.api import CHANCE, BadOption, Game, IllegalMove
from kaboard.api.game import has_secrets
from kaboard.core.tables.events import Chose, Moved, StoredTable, TableSpec, update_moves
from kaboard.core.tables.state import TableState, empty_state
from kaboard.core.tables.table import Table
from kaboard.core.tables.views import Views, fingerprint_matches
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.records.text import plain
from kaboard.registry import explain

_DIVERGED = "the game's rules have changed, and its replay has diverged"

log = logging.getLogger(__name__)


class Unusable(Refusal):
    """Reading a stored log raises this at the point where it can't be trusted."""

    def __init__(self, why: str = "its log in the database is damaged") -> None:
        super().__init__("not_found", why)


def bare_state(stored: StoredTable) -> TableState:
    """What a log leads to, with no position, and so with no need of the game's plugin."""
    return deque(_states(stored, []), maxlen=1).pop()


def replaying(stored: StoredTable, game: Game | None) -> Iterator[Table | None]:
    """Yields None after each small step, so the caller can pause, and then the table."""
    spec, moves = stored.spec, list[str]()
    try:
        for state in _states(stored, moves):  # noqa: B007
            yield None
        problem = _mismatch(spec, game)
    except Unusable as unusable:
        problem, game = unusable.message, None
    try:
        if game is not None and not problem:
            terms = spec.terms.completed(game)
            options = terms.options
            if [*map(list, game.teams(options))] != [*map(list, spec.teams)]:
                problem = f"{_DIVERGED}: it has other seats"
            elif state.has_started:
                history = History(game.setup(options))
                for move in moves:
                    history = history.play(move)
                    yield None
                problem = _divergence(state, history, game)
                state = state if problem else _shown(state, history, game)
            spec = replace(spec, terms=terms)
    except (Exception, SystemExit) as error:
        log.warning("table %d no longer replays: %s", spec.number, explain(error))
        problem = _public_reason(error)
    count = stored.event_count
    table = Table(spec, None if problem else game, state, state, count, count, stored.changed_at)
    if problem:
        place = f"table {spec.number} ({spec.terms.game})"
        table.suspended_because = f"{place} is kept but can't be opened: {problem}"
        table.known_to_be_public = _is_public(game)
    yield table


def _public_reason(error: BaseException) -> str:
    """A game's own words may give away its secrets, unless they are about its options."""
    if isinstance(error, BadOption):
        return f"the game's options have changed: {plain(str(error))}"
    if isinstance(error, IllegalMove):
        return f"{_DIVERGED}: its plugin can't replay it, since a move is now illegal"
    return f"its plugin can't replay it: {type(error).__name__}, as the host's log explains"


def _is_public(game: Game | None) -> bool:
    try:
        return game is not None and not has_secrets(game, game.start())
    except (Exception, SystemExit):
        return False


def _mismatch(spec: TableSpec, game: Game | None) -> str:
    if game is None:
        return "its plugin is not installed"
    if game.rules_version != spec.rules_version:
        return f"it has rules version {spec.rules_version}, not {game.rules_version}"
    return ""


def _divergence(state: TableState, history: History, game: Game) -> str:
    """How the position that the moves now lead to differs from the one that they led to."""
    position, seats, ending = history.position, len(state.seats), state.ending
    was = ending if ending and ending.reason == "rules" else None
    now = position.result
    if (was and was.winners) != (now and tuple(now.winners)) or history.to_move == CHANCE:
        return f"{_DIVERGED}: the game ends differently"
    if was and now and was.scores and was.scores != tuple(now.scores):
        return f"{_DIVERGED}: the scores differ"
    played = state.last_move
    while played is not None and isinstance(played.event, Chose):
        played = played.earlier
    moved = played.event if played and played.ply == history.ply else None
    if isinstance(moved, Moved) and moved.fingerprint is not None:
        views = [position.view(seat) for seat in (range(seats) if game.has_secrets else [None])]
        if not fingerprint_matches(moved.fingerprint, views):
            return f"{_DIVERGED}: the same moves lead to another position"
    return ""


def _shown(state: TableState, history: History, game: Game) -> TableState:
    views = Views(history, game, len(state.seats))
    for choice in state.chosen:
        (views.turns or {})[choice.seat].history.play(*choice.moves)  # it must still be legal
    return msgspec.structs.replace(state, views=views).with_movers()


def _states(stored: StoredTable, moves: list[str]) -> Iterator[TableState]:
    """Each state in turn. `moves` is kept up with them."""
    yield (state := empty_state(stored.spec))
    try:
        for event in stored.events:
            update_moves(moves, event)
            yield (state := state.after(event, None))
    except LookupError:  # an event that is well formed, but can't have happened
        raise Unusable from None
