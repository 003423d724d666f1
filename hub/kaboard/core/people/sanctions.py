"""Whom the host has muted or banned."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.people.lookalikes import same_name
from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Player, Roster
from kaboard.core.promise import in_background
from kaboard.core.topic import Topic
from kaboard.protocol.errors import Refusal

Measure = Literal["mute", "ban", "ban_address", "unlist"]
BANNED = "the host has banned you from this hub"
_FOLLOW_A_RENAME: tuple[Measure, ...] = ("mute", "ban", "unlist")


class Sanction(NamedTuple):
    kind: Measure
    target: str
    """A name's key, or an address."""
    in_force: bool


class Sanctions:
    def __init__(self, in_force: set[tuple[str, str]], roster: Roster, journal: Journal) -> None:
        self.in_force = in_force
        self.bans: Topic[str] = Topic()
        """A name has just been banned."""
        self._roster = roster
        self._journal = journal

    def applies(self, kind: Measure, target: str) -> bool:
        return (kind, name_key(target)) in self.in_force

    def check_entry(self, name: str, address: str) -> None:
        if self.applies("ban", name) or self.applies("ban_address", address):
            raise Refusal("not_allowed", BANNED)

    def check_disguise(self, new_name: str) -> None:
        if any(kind == "ban" and same_name(new_name, target) for kind, target in self.in_force):
            raise Refusal("not_allowed", BANNED)

    def follow_rename(self, player: Player, old_name: str) -> None:
        for kind in _FOLLOW_A_RENAME:
            if self.applies(kind, old_name):
                in_background(self.impose(kind, player.account.name))

    async def impose(self, kind: Measure, target: str) -> None:
        if kind != "ban_address":
            target = self._roster.spelling_of(target)
        await self._journal.save(Sanction(kind, name_key(target), in_force=True))
        self.in_force.add((kind, name_key(target)))
        if kind == "ban":
            self.bans.publish(target)

    async def lift(self, kinds: Iterable[Measure], target: str) -> bool:
        """Returns whether any was in force."""
        keys = {name_key(target), name_key(self._roster.spelling_of(target))}
        imposed = [(kind, key) for kind in kinds for key in keys if (kind, key) in self.in_force]
        for kind, key in imposed:
            await self._journal.save(Sanction(kind, key, in_force=False))
            self.in_force.discard((kind, key))
        return bool(imposed)
