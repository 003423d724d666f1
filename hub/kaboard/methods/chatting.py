"""Chat."""

from dataclasses import dataclass

from kaboard.core.people.chat import Chat
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.messenger import Messenger
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import ChatLine


@dataclass
class Chatting:
    chat: Chat
    messenger: Messenger

    @method()
    def say(self, caller: Caller, text: str, table: Table | None = None) -> None:
        self.messenger.pass_on(self.chat.say(caller.me, text, _room(caller, table)), table)

    @method()
    def recent_chat(self, caller: Caller, table: Table | None = None) -> list[ChatLine]:
        recent = self.chat.recent(_room(caller, table))
        lines = [line for line in recent if self.chat.reaches(line.name, caller.player_id)]
        return [{"name": line.name, "text": line.text, "table": line.table} for line in lines]


def _room(caller: Caller, table: Table | None) -> int | None:
    if table is None:
        return None
    number = table.spec.number
    if not (number in caller.watching or table.committed.seats_of(caller.player_id)):
        raise Refusal("not_allowed", f"sit at table {number} or watch it to chat there")
    return number
