"""Accounts that the host makes for other people."""

from collections.abc import Iterable
from functools import partial

from kaboard.core.people import credentials
from kaboard.core.people.accounts import Account
from kaboard.core.people.names import checked_name
from kaboard.core.people.roster import Roster
from kaboard.core.promise import Task
from kaboard.core.runtime import Runtime


class Enrolment:
    def __init__(self, roster: Roster, runtime: Runtime) -> None:
        self._roster = roster
        self._runtime = runtime

    async def enrol(self, names: Iterable[str]) -> dict[str, str | None]:
        """By name, its new password, or None if it had one. All are stored together or none is."""
        passwords: dict[str, str | None] = dict.fromkeys(map(checked_name, names))
        made = {}
        for name in filter(self._lacks_a_password, passwords):
            password = credentials.new_resume_code()
            hashing = partial(credentials.hash_made_up_password, password)
            made[name] = password, await self._runtime.offload(hashing)
        changes = {}
        for name, (password, password_hash) in made.items():
            if self._lacks_a_password(name) and self._id_of(name) not in changes:
                account = self._with_password(name, password_hash)
                changes[account.id] = Task(self._roster.change(account))
                passwords[name] = password
        for player_id, change in changes.items():
            await change
            if guest := self._roster.here.get(player_id):
                why = "your name has a password now; ask the host for your card"
                self._roster.evictions.publish(guest, why)
        return passwords

    def _lacks_a_password(self, name: str) -> bool:
        holder = self._roster.account_named(name)
        return holder is None or holder.password_hash is None

    def _id_of(self, name: str) -> int | None:
        holder = self._roster.account_named(name)
        return holder.id if holder else None

    def _with_password(self, name: str, password_hash: str) -> Account:
        """A guest who has the name keeps their games, but must show that the card is theirs."""
        code_hash = credentials.hash_code(credentials.new_resume_code())
        if guest := self._roster.account_named(name):
            return guest._replace(code_hash=code_hash, password_hash=password_hash)
        return Account(self._roster.new_id(), name, "human", code_hash, password_hash)
