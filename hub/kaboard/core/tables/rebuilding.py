"""From a stored log back to a table, by the same steps that play takes."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from kaboard.api import Game
from kaboard.api.option import complete_options, stated_options
from kaboard.core.tables.events import StoredTable, update_moves
from kaboard.core.tables.showing import Seal, Showing
from kaboard.core.tables.state import TableState, empty_state
from kaboard.core.tables.table import Table
from kaboard.history import History


def bare_state(stored: StoredTable) -> TableState:
    """What a log leads to, with no position, and so with no need of the game's plugin."""
    return deque(_states(stored, []), maxlen=1).pop()


def rebuilding(stored: StoredTable, game: Game | None, seal: Seal) -> Iterator[Table | None]:
    """None for each small step of the work, and then the table, with its clocks stopped."""
    spec, moves = stored.spec, list[str]()
    for state in _states(stored, moves):  # noqa: B007
        yield None
    if game is None:
        problem = "its plugin is not installed"
    elif game.rules_version != spec.rules_version:
        problem = f"it has rules version {spec.rules_version}, not {game.rules_version}"
    else:
        problem = ""
        try:
            # A later version of the plugin may have more options.
            options = complete_options(game.options, spec.terms.options)
            terms = replace(spec.terms, options=stated_options(game.options, options))
            if state.receipt is not None:
                history = History(game.setup(options))
                for move in moves:
                    history = history.play(move)
                    yield None
                showing = Showing(history, game, len(state.seats), seal)
                to_move = None if state.finished else history.to_move
                state = replace(state, showing=showing, to_move=to_move)
            spec = replace(spec, terms=terms)
        except (Exception, SystemExit) as error:
            problem = f"its plugin can't replay it: {error!r}"
    count = stored.event_count
    table = Table(spec, None if problem else game, state, state, count, count, stored.changed_at)
    if problem:
        place = f"table {spec.number} ({spec.terms.game})"
        table.shelved_because = f"{place} is kept but can't be opened: {problem}"
    yield table


def _states(stored: StoredTable, moves: list[str]) -> Iterator[TableState]:
    """Each state in turn. `moves` is kept up with them."""
    yield (state := empty_state(stored.spec))
    for event in stored.events:
        update_moves(moves, event)
        yield (state := state.after(event, None))
