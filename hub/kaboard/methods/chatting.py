"""Chat."""

from dataclasses import dataclass

from kaboard.audience.caller import Caller
from kaboard.audience.messenger import Messenger
from kaboard.core.people.chat import Chat
from kaboard.core.tables.table import Table
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal


@dataclass
class Chatting:
    chat: Chat
    messenger: Messenger

    @method()
    def say(self, caller: Caller, text: str, table: Table | None = None) -> None:
        number = table.spec.number if table else None
        if table and not (number in caller.watching or table.committed.seats_of(caller.player_id)):
            raise Refusal("not_allowed", f"sit at table {number} or watch it to chat there")
        self.messenger.pass_on(self.chat.say(caller.me, text, number), table)
