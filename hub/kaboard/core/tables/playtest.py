"""Trying out a situation: a table that starts from given moves, and one whose luck is chosen.

Whoever holds every seat has nobody to cheat, and such a table is never rated. So that person may
choose the dice and deals, undo past them, and see what any seat sees.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from kaboard.api import CHANCE, Game, IllegalMove
from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Moved, Undone
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.play import Play
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.tables.views import Views
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History
from kaboard.records.record import BadRecord, play_written
from kaboard.records.text import plain


def set_up(game: Game, terms: Terms, moves: Sequence[str]) -> tuple[Terms, History]:
    """The terms of a table that starts after these moves, and the game so far. It may be slow."""
    try:
        start = play_written(History(game.setup(terms.options)), moves)
    except BadRecord as error:
        raise Refusal("illegal_move", str(error)) from None
    if start.to_move is None:
        raise Refusal("not_allowed", "the game is over after those moves; leave out the last ones")
    return replace(terms, opening=start.moves(), may_be_rated=False), start


def check_holds_every_seat(player_id: int, state: TableState, in_order_to: str) -> None:
    if not state.is_held_by(player_id):
        raise Refusal("not_allowed", f"only someone who has every seat can {in_order_to}")


def latest_chance(history: History) -> list[History]:
    """The position before each chance move since a player last moved, the latest first."""
    made = takewhile(lambda it: it.mover == CHANCE, history.backwards())
    return [it.earlier for it in made if it.earlier is not None]


class Playtest:
    def __init__(self, journal: Journal, ledger: Ledger, play: Play, runtime: Runtime) -> None:
        self._journal = journal
        self._ledger = ledger
        self._play = play
        self._runtime = runtime

    async def change_chance(self, player_id: int, table: Table, moves: Sequence[str]) -> None:
        """Put other rolls or deals in place of the latest. Any that follow them are drawn anew."""
        await self._play.seats_in_running_game(player_id, table)
        state, ledger, now = table.pending, self._ledger, self._runtime.now()
        check_holds_every_seat(player_id, state, "choose a roll or deal")
        if state.paused:
            raise Refusal("not_allowed", "the game is paused")
        kept, chosen = _replaced(state.history, moves)
        history = chosen.play_chance(ledger.dice)
        views, clocks = Views(history, table.game, len(state.seats)), state.readings(now)
        undone = Undone(kept.ply, ledger.new_revision(), clocks, is_undo=False)
        drawn, revision = history.moves(since=kept.ply), ledger.new_revision()
        moved = Moved(None, (), drawn, revision, clocks, views.fingerprint, views.is_public)
        ledger.enter(table, [undone, moved], now, views)
        await self._journal.settled()


def _replaced(history: History, moves: Sequence[str]) -> tuple[History, History]:
    """The latest point at which chance could have made these moves, and where they lead."""
    reasons = []
    for kept in latest_chance(history):
        chosen = kept
        try:
            for move in moves:
                if chosen.to_move != CHANCE:
                    raise IllegalMove(f"no roll or deal is due after {chosen.move}")
                chosen, _ = chosen.play_words([move])
        except IllegalMove as error:
            reasons.append(plain(str(error)))
        else:
            return kept, chosen
    if not reasons:
        raise Refusal("not_allowed", "the last move was no roll or deal; undo back to one first")
    raise Refusal("illegal_move", "; or ".join(dict.fromkeys(reasons)))
