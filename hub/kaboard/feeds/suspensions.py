"""Tells players of their tables that the hub can't run."""

from kaboard.core.people.roster import Player
from kaboard.core.runtime import Runtime
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table
from kaboard.feeds.callers import Callers
from kaboard.protocol.people import Notice


class Suspensions:
    def __init__(self, lobby: Lobby, callers: Callers, runtime: Runtime) -> None:
        self._lobby = lobby
        self._callers = callers
        self._runtime = runtime

    def remind(self, player: Player) -> None:
        def tell() -> None:
            if caller := self._callers.by_player.get(player.account.id):
                for table in self._lobby.shelved_tables_of(player.account.id):
                    caller.notify("notice", notice_of(table))

        if self._lobby.shelved:
            self._runtime.soon(tell)  # so that the reply to their hello comes first


def notice_of(table: Table) -> Notice:
    reason = table.shelved_because
    return Notice(text=f"Your game is suspended: {reason}. You can still get its record.")
