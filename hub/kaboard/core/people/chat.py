"""Who may say what, how often, and what was said lately."""

from collections import OrderedDict, deque
from typing import NamedTuple

from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Player
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.throttles import Allowance
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings
from kaboard.text import plain

LINES_KEPT = 50
"""For each table, and for everyone. They are never stored."""
ROOMS_KEPT = 500


class Line(NamedTuple):
    name: str
    text: str
    table: int | None
    """None for a line to everyone."""


class Chat:
    def __init__(self, settings: Settings, sanctions: Sanctions, runtime: Runtime) -> None:
        self._settings = settings
        self._sanctions = sanctions
        self._runtime = runtime
        self._allowances: OrderedDict[str, Allowance] = OrderedDict()
        """By name, so that connecting again earns nothing. The latest speaker is last."""
        self._to_everyone: deque[Line] = deque(maxlen=LINES_KEPT)
        self._at_tables: OrderedDict[int, deque[Line]] = OrderedDict()
        """The table that was last spoken at is last."""

    def say(self, player: Player, text: str, table: int | None) -> Line:
        longest = self._settings.limits.chat_characters
        self.check_may_write(player)
        if len(text) > longest:
            raise Refusal("limit", f"a chat line has at most {longest} characters")
        if not (line := plain(text).strip()):
            raise Refusal("bad_request", "there is nothing to say")
        if not self.count_message(player):
            raise Refusal("limit", "you are chatting too fast; wait a moment")
        said = Line(player.account.name, line, table)
        self._room(table).append(said)
        return said

    def recent(self, table: int | None) -> list[Line]:
        """Oldest first, without the lines of anyone who has since been muted or banned."""
        lines = self._to_everyone if table is None else self._at_tables.get(table, ())
        applies = self._sanctions.applies
        return [it for it in lines if not (applies("mute", it.name) or applies("ban", it.name))]

    def check_may_write(self, player: Player, advice: str = "") -> None:
        """For any words of a player's own that others will read."""
        if not self._settings.chat:
            raise Refusal("not_allowed", f"the host has turned chat off{advice}")
        if self._sanctions.applies("mute", player.account.name):
            raise Refusal("not_allowed", f"the host has muted you{advice}")

    def count_message(self, player: Player) -> bool:
        """Count one message to other people. Returns whether it is within the rate."""
        limits, now = self._settings.limits, self._runtime.now()
        key, per_minute = name_key(player.account.name), limits.chats_per_minute
        allowance = self._allowances.pop(key, None) or Allowance(
            per_minute / 60, per_minute / 2, now
        )
        self._allowances[key] = allowance
        if len(self._allowances) > limits.connections:
            self._allowances.popitem(last=False)
        return not allowance.take(now)

    def _room(self, table: int | None) -> deque[Line]:
        if table is None:
            return self._to_everyone
        lines = self._at_tables[table] = self._at_tables.pop(table, deque(maxlen=LINES_KEPT))
        if len(self._at_tables) > ROOMS_KEPT:
            self._at_tables.popitem(last=False)
        return lines
