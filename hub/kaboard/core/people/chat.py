"""Who may say what, and how often."""

from collections import OrderedDict
from typing import NamedTuple

from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Player
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.throttles import Allowance
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings
from kaboard.text import plain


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

    def say(self, player: Player, text: str, table: int | None) -> Line:
        longest = self._settings.limits.chat_characters
        self.check_may_write(player)
        if len(text) > longest:
            raise Refusal("limit", f"a chat line has at most {longest} characters")
        if not (line := plain(text).strip()):
            raise Refusal("bad_request", "there is nothing to say")
        if not self.count_message(player):
            raise Refusal("limit", "you are chatting too fast; wait a moment")
        return Line(player.account.name, line, table)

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
