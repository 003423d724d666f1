"""Whom the host has muted or banned."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.people.names import name_from, name_key, same_name
from kaboard.core.people.roster import Player, Roster
from kaboard.core.signals import Signal
from kaboard.protocol.errors import Refusal

Measure = Literal["mute", "ban", "ban_address", "unlist"]
BANNED = "the host has banned you"
ON_A_NAME: tuple[Measure, ...] = ("mute", "ban", "unlist")


class Sanction(NamedTuple):
    kind: Measure
    target: str
    """A name's key, or an address."""
    in_force: bool


class Sanctions:
    def __init__(self, in_force: set[tuple[str, str]], roster: Roster, journal: Journal) -> None:
        self.in_force = in_force
        self.bans: Signal[str] = Signal()
        """A name has just been banned."""
        self.mutes: Signal[str] = Signal()
        self._roster = roster
        self._journal = journal
        roster.renames.subscribe(self._follow_rename)

    def applies(self, kind: Measure, target: str) -> bool:
        return (kind, name_key(target)) in self.in_force

    def hides(self, name: str) -> bool:
        """Whether a name is kept off the lists of ratings."""
        return self.applies("unlist", name) or self.applies("ban", name)

    def check_entry(self, name: str, address: str) -> None:
        if self.applies("ban", name) or self.applies("ban_address", address):
            raise Refusal("not_allowed", BANNED)

    def check_disguise(self, new_name: str) -> None:
        if any(kind == "ban" and same_name(new_name, target) for kind, target in self.in_force):
            raise Refusal("not_allowed", BANNED)

    async def impose(self, kind: Measure, target: str) -> None:
        if kind != "ban_address":
            target = self._roster.spelling_of(target)
        await self._journal.save(Sanction(kind, name_key(target), in_force=True))
        self.in_force.add((kind, name_key(target)))
        if kind == "ban":
            self.bans.publish(target)
        elif kind == "mute":
            self.mutes.publish(target)

    async def lift(self, kinds: Iterable[Measure], target: str) -> bool:
        """Returns whether any was in force."""
        keys = {name_key(target), name_key(self._roster.spelling_of(name_from(target)))}
        imposed = [(kind, key) for kind in kinds for key in keys if (kind, key) in self.in_force]
        for kind, key in imposed:
            await self._journal.save(Sanction(kind, key, in_force=False))
            self.in_force.discard((kind, key))
        return bool(imposed)

    def _follow_rename(self, player: Player, old_name: str) -> None:
        """The old name is cleared, unless someone else has it, who may be the one meant."""
        old, new = name_key(old_name), name_key(player.account.name)
        has_passed_on = self._roster.is_held_by_another(old_name, [player.account.id])
        for kind in ON_A_NAME:
            if (kind, old) in self.in_force and old != new:
                self.in_force.add((kind, new))
                self._journal.save(Sanction(kind, new, in_force=True))
                if not has_passed_on:
                    self.in_force.discard((kind, old))
                    self._journal.save(Sanction(kind, old, in_force=False))
