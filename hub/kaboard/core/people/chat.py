"""Who may say what, how often, and what was said lately."""

from collections import OrderedDict, deque
from typing import NamedTuple

from kaboard.core.people.complaints import Complaints
from kaboard.core.people.names import checked_name, name_key
from kaboard.core.people.room import Room, as_phrase
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.throttles import TokenBucket
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain
from kaboard.settings import Settings

LINES_KEPT = 50
"""The recent lines of each table, and of the lobby, are kept in memory alone."""
CONVERSATIONS_KEPT = 500


class Line(NamedTuple):
    name: str
    text: str
    table: int | None
    """None for a line to everyone, or to one person."""
    to: str | None = None


class Chat:
    def __init__(
        self,
        settings: Settings,
        roster: Roster,
        sanctions: Sanctions,
        room: Room,
        complaints: Complaints,
        runtime: Runtime,
    ) -> None:
        self.retractions: Signal[str] = Signal()
        """What was said under this name is to leave every screen."""
        self._settings = settings
        self._roster = roster
        self._sanctions = sanctions
        self._modes = room.modes
        self._complaints = complaints
        self._runtime = runtime
        self._allowances: OrderedDict[int | str, TokenBucket] = OrderedDict()
        """Kept by id and by name, so that reconnecting doesn't reset one. The latest is last."""
        self._to_everyone: deque[Line] = deque(maxlen=LINES_KEPT)
        self._at_tables: OrderedDict[int, deque[Line]] = OrderedDict()
        """The table that was last spoken at is last."""
        self._private: OrderedDict[int, deque[Line]] = OrderedDict()
        """By the id of each of the two people, since a guest's name may pass to another."""
        sanctions.bans.subscribe(self.retract)
        sanctions.mutes.subscribe(self.retract)
        roster.renames.subscribe(self._retract_old_name)

    def say(self, player: Player, text: str, table: int | None, to: Player | None = None) -> Line:
        """A private line is under the same rules as any other, and the host sees it too."""
        longest = self._settings.limits.chat_characters
        self._check_may_speak(player)
        if len(text) > longest:
            raise Refusal("limit", f"a chat line has at most {longest} characters")
        if not (line := plain(text).strip()):
            raise Refusal("bad_request", "there is nothing to say")
        if self._modes["chat"] == "phrases":
            line = as_phrase(line)
        if not self.count_message(player):
            raise Refusal("limit", "you are chatting too fast; wait a moment")
        said = Line(player.account.name, line, table, to.account.name if to else None)
        if to is not None:
            for person in (player, to):
                _lines_in(self._private, person.account.id).append(said)
        else:
            (self._to_everyone if table is None else _lines_in(self._at_tables, table)).append(said)
        self._complaints.keep_as_evidence(*said)
        return said

    def recent(self, table: int | None) -> list[Line]:
        """Oldest first."""
        return [*(self._to_everyone if table is None else self._at_tables.get(table, ()))]

    def recent_private(self, player_id: int) -> list[Line]:
        return [*self._private.get(player_id, ())]

    def recipient(self, sender: Player, name: str) -> Player:
        """Chat is never stored, so a private line can only go to someone who is here."""
        player = self._roster.named(checked_name(name))
        if player is None or player.gone_since is not None:
            raise Refusal("not_found", f"nobody called {name} is here")
        if player is sender:
            raise Refusal("bad_request", "that is your own name")
        return player

    def retract(self, name: str, *, also_to: bool = False) -> None:
        """Take back the lines by this name, or also to it. The host keeps them as evidence."""
        for lines in (self._to_everyone, *self._at_tables.values(), *self._private.values()):
            for line in [
                line for line in lines if line.name == name or (also_to and line.to == name)
            ]:
                lines.remove(line)
        self.retractions.publish(name)

    def check_may_write(self, player: Player, advice: str = "") -> None:
        """Refuse unless the player may write words of their own for others to read."""
        self._check_may_speak(player, advice)
        if self._modes["chat"] == "phrases":
            raise Refusal("not_allowed", f"the host allows set phrases only{advice}")

    def reaches(self, sender: str, player_id: int) -> bool:
        """Whether a line or an invitation from this name is passed on to that player."""
        is_muted = self._sanctions.applies("mute", sender)
        return not (is_muted or self._complaints.ignores(player_id, sender))

    def _retract_old_name(self, player: Player, old_name: str) -> None:
        if not self._roster.is_held_by_another(old_name, [player.account.id]):
            self.retract(old_name, also_to=True)

    def _check_may_speak(self, player: Player, advice: str = "") -> None:
        if self._modes["chat"] == "off":
            raise Refusal("not_allowed", f"the host has turned chat off{advice}")
        if self._sanctions.applies("mute", player.account.name):
            raise Refusal("not_allowed", f"the host has muted you{advice}")
        if player.account.owner_id is not None:  # or a muted member could speak through their bot
            raise Refusal("not_allowed", f"a member's bot can't chat{advice}")

    def count_message(self, player: Player) -> bool:
        """Count one message to other people. Returns whether it is within the rate."""
        return self._count(player.account.id) and self._count(name_key(player.account.name))

    def _count(self, key: int | str) -> bool:
        limits, now = self._settings.limits, self._runtime.now()
        per_minute = limits.chats_per_minute
        allowance = self._allowances.pop(key, None) or TokenBucket(
            per_minute / 60, per_minute / 2, now
        )
        self._allowances[key] = allowance
        if len(self._allowances) > 2 * limits.connections:
            self._allowances.popitem(last=False)
        return not allowance.take(now)


def _lines_in(conversations: OrderedDict[int, deque[Line]], key: int) -> deque[Line]:
    lines = conversations[key] = conversations.pop(key, deque(maxlen=LINES_KEPT))
    if len(conversations) > CONVERSATIONS_KEPT:
        conversations.popitem(last=False)
    return lines
