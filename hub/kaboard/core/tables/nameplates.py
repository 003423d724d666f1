"""Keeps the names at unfinished tables in step with their players."""

from kaboard.core.people.roster import Player
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.lobby import Lobby


def rename_seats(lobby: Lobby, ledger: Ledger, player: Player, _old_name: str) -> None:
    player_id, name = player.account.id, player.account.name
    for table in (*lobby.tables_of(player_id), *lobby.shelved_tables_of(player_id)):
        seats = [seat for seat in table.pending.seats if seat and seat.player_id == player_id]
        if seats and not table.pending.finished:
            ledger.note(table, *(seat._replace(name=name) for seat in seats))
