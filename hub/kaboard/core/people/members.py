"""What the host does with accounts: finds, moves, renames and resets them."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people import accounts
from kaboard.core.people.accounts import Account, Activity, FormerName
from kaboard.core.people.names import (
    MAX_GIVEN_NAME_LENGTH,
    as_name,
    bare_letters,
    checked_name,
    name_from,
    name_key,
)
from kaboard.core.people.roster import Roster
from kaboard.core.promise import Task
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain

MAX_GROUP_LENGTH = 40
_MOST_SUGGESTED = 3
_GUESTS_SEARCHED = 1000
"""A search covers this many of the latest guests. Others are found by their exact name."""


@dataclass
class Members:
    archive: Archive
    journal: Journal
    roster: Roster
    runtime: Runtime

    def search(self, text: str = "", group: str | None = None) -> list[Activity]:
        """Members by group and name. A search for part of a name finds guests too, after them."""
        words = [bare_letters(word) for word in text[: 2 * MAX_GIVEN_NAME_LENGTH].split()]
        found = self.archive.members()
        if group is not None:
            found = [it for it in found if same_group(it.account.group, checked_group(group))]
        found.sort(key=lambda it: (not it.account.group, *_alphabetical(it.account)))
        if words and group is None:
            found += self.archive.latest_guests(_GUESTS_SEARCHED)
        return [
            it
            for it in found
            if all(
                word in f"{bare_letters(it.account.name)} {bare_letters(it.account.listed_name)}"
                for word in words
            )
        ]

    def find(self, name: str) -> Account:
        """Whoever has the name, or else the guest who had it last. A typo is refused."""
        name = name[: 10 * MAX_GIVEN_NAME_LENGTH]
        for spelling in (name, name_from(name)):
            holder = self.roster.account_named(spelling)
            if found := holder or self.archive.last_guest_called(name_key(spelling)):
                return found
        known = [
            *self.archive.registered_names(),
            *(p.account.name for p in self.roster.by_id.values()),
        ]
        by_letters = {bare_letters(it): it for it in known}
        alike = [by_letters[it] for it in difflib.get_close_matches(bare_letters(name), by_letters)]
        if not alike and bare_letters(name):
            alike = [it.account.name for it in self.search(name)[:_MOST_SUGGESTED]]
        hint = f"; did you mean {' or '.join(alike)}?" if alike else ""
        raise Refusal("not_found", f"nobody is called {name!r:.60}{hint}")

    def find_members(self, names: Iterable[str]) -> list[Account]:
        found = {account.id: account for account in map(self.find, names)}
        for account in found.values():
            if not account.is_member:
                raise Refusal("not_allowed", f"{account.name} is a guest, and not a member")
        return [*found.values()]

    async def move(self, members: Iterable[Account], group: str) -> str:
        """Returns the group as it is spelled already, if it has members."""
        group = self.spelling_of(group)
        await self.change_all([(member, member._replace(group=group)) for member in members])
        return group

    def spelling_of(self, group: str) -> str:
        group = checked_group(group)
        return next((it for it in self.archive.groups() if same_group(it, group)), group)

    async def rename(self, account: Account, words: str) -> Account:
        name = checked_name(as_name(words))
        renamed = await self.roster.rename(account.id, name)
        await self.journal.save(FormerName(name_key(account.name), account.id))
        return renamed

    async def new_passwords(self, members: Sequence[Account]) -> list[str]:
        """Their old cards stop working, and they are signed out everywhere."""
        for member in members:
            if member.owner_id is not None:
                owner = self.roster.account(member.owner_id).name
                raise Refusal("not_allowed", f"{member.name} is a bot, with {owner}'s password")
        made = [await self.make_up_password() for _ in members]
        await self.change_all(
            [
                (member, member._replace(code_hash="", password_hash=password_hash))
                for member, (_, password_hash) in zip(members, made, strict=True)
            ],
            farewell="the host has reset your password; ask them for the new one",
        )
        return [password for password, _ in made]

    async def new_code(self, guest: Account) -> str:
        code = accounts.new_resume_code()
        player = self.roster.hold(guest.id)  # a guest who has left has no claim to the name
        try:
            await self.change_all(
                [(guest, guest._replace(code_hash=accounts.hash_code(code)))],
                farewell="the host has reset your code; ask them for the new one",
            )
            await self.journal.save(accounts.Visit(guest.id, self.runtime.calendar_time(), False))
        finally:
            self.roster.release(player)
        return code

    async def make_up_password(self) -> tuple[str, str]:
        """A password for a card, and its hash."""
        password = accounts.new_resume_code()
        hashing = partial(accounts.hash_made_up_password, password)
        return password, await self.runtime.offload(hashing, "passwords")

    async def change_all(
        self, changes: Sequence[tuple[Account | None, Account]], farewell: str = ""
    ) -> None:
        """Store all of the changes or none. Each is an account as it was read, and as it will be.

        Whoever is here with a secret that has changed is sent away with `farewell`.
        """
        for before, _ in changes:
            if before is not None:
                self.roster.check_unchanged(before)
        for change in [Task(self.roster.change(after)) for _, after in changes]:
            await change
        for before, after in changes:
            player = self.roster.here.get(after.id)
            if before and player and _secrets(before) != _secrets(after):
                self.roster.evictions.publish(player, farewell)


def checked_group(text: str) -> str:
    if len(group := " ".join(plain(text).split())) > MAX_GROUP_LENGTH:
        raise Refusal("bad_request", f"a group's name has at most {MAX_GROUP_LENGTH} characters")
    return group


def same_group(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _secrets(account: Account) -> tuple[str, str | None]:
    return account.code_hash, account.password_hash


def _alphabetical(account: Account) -> tuple[str, str, str]:
    """Padding puts class 7B before class 10A."""
    figures = len(account.group) - len(account.group.lstrip("0123456789"))
    group = "0" * (4 - figures) * bool(figures) + name_key(account.group)
    return group, bare_letters(account.name), account.name
