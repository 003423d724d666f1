"""Who gets in under which name: the hub's password, resume codes and people's own passwords."""

import contextlib

from kaboard.core.people import credentials
from kaboard.core.people.accounts import Account, Kind
from kaboard.core.people.guesses import Guesses
from kaboard.core.people.keys import Keys
from kaboard.core.people.lookalikes import same_name
from kaboard.core.people.names import HUB_NAMES, RESERVED, checked_name, first_word, name_key
from kaboard.core.people.passes import Passes
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.people.visits import Visits
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings


class Door:
    def __init__(
        self,
        settings: Settings,
        roster: Roster,
        sanctions: Sanctions,
        room: Room,
        passes: Passes,
        visits: Visits,
        keys: Keys,
        guesses: Guesses,
        runtime: Runtime,
    ) -> None:
        self._settings = settings
        self._roster = roster
        self._sanctions = sanctions
        self._room = room
        self._passes = passes
        self._visits = visits
        self._keys = keys
        self._guesses = guesses
        self._runtime = runtime

    async def admit(
        self,
        name: str,
        kind: Kind,
        address: str,
        secret: str | None = None,
        hub_password: str | None = None,
    ) -> tuple[Account, str]:
        """The account and its resume code. Pass it to `Roster.arrive` before any `await`."""
        name = checked_name(name)
        await self._check_hub_password(hub_password, address)
        if secret and self._roster.account_named(name) is None:
            name = self._after_renames(name, secret)
        if self._room.members_only and not self._is_registered(name):
            name = name.replace("_", "-")  # the page joins words with _, and a class list with -
        self._room.check_member(self._is_registered(name))
        holder = self._roster.account_named(name)
        if holder is not None:
            account, code = await self._prove(holder, secret, address)
            self._sanctions.check_entry(account.name, address)
            return account, code
        self._sanctions.check_entry(name, address)
        if secret and (guest := self._visits.guest_with(secret)):
            self._sanctions.check_entry(guest.name, address)
            return await self._going_by(guest, name), credentials.tidy_code(secret)
        self._check_new_name(name)
        code = credentials.new_resume_code()
        return Account(self._roster.new_id(), name, kind, credentials.hash_code(code)), code

    async def admit_onlooker(self, address: str, hub_password: str | None, key: str | None) -> None:
        if key and self._passes.is_key(key):
            return
        if self._room.members_only:
            advice = "open the projector in a browser that has the host's console"
            raise Refusal("not_allowed", f"this hub is for its members; {advice}")
        await self._check_hub_password(hub_password, address)
        self._sanctions.check_entry("", address)

    def settle_in(self, player: Player, code: str, *, keep_name: bool) -> None:
        """Note how a player who has just arrived got in, and what they asked for."""
        player.code = code
        self._visits.keep_name(player, keep_name)

    async def sign_out(self, player: Player) -> None:
        """A guest's code is left working, since they have no other way back."""
        self._visits.keep_name(player, False)
        if player.account.password_hash is not None:
            await self._keys.revoke(player.account, player.code)

    async def set_password(self, player: Player, password: str) -> str | None:
        """Returns a new resume code if there was a password before."""
        credentials.check_new_password(password)
        before = player.account
        password_hash = await self._runtime.offload(lambda: credentials.hash_password(password))
        if player.gone_since is not None:  # the name may be someone else's by now
            raise Refusal("not_allowed", "the connection has closed")
        self._roster.check_unchanged(before)
        account, code = before._replace(password_hash=password_hash), None
        if before.password_hash is not None:  # whoever knew it may have the code too
            code = credentials.new_resume_code()
            account = account._replace(code_hash=credentials.hash_code(code))
        await self._roster.change(account)
        player.code = code or player.code
        return code

    async def reset(self, name: str) -> tuple[Account, str]:
        """The account, and its new password, or its new resume code if it has no password."""
        code, password = credentials.new_resume_code(), credentials.new_resume_code()
        password_hash = await self._runtime.offload(lambda: credentials.hash_password(password))
        if (account := self._roster.account_named(name)) is None:
            raise Refusal("not_found", f"the name {name!r:.40} is free, so it needs no code")
        self._roster.check_unchanged(account)
        account = account._replace(code_hash=credentials.hash_code(code))
        if account.password_hash is not None:
            account = account._replace(password_hash=password_hash)
        await self._roster.change(account)
        if player := self._roster.here.get(account.id):
            why = f"the host has reset your {_secret_of(account)}; ask them for the new one"
            self._roster.evictions.publish(player, why)
        return account, code if account.password_hash is None else password

    async def _check_hub_password(self, password: str | None, address: str) -> None:
        async def is_right() -> bool:
            return credentials.same_password(password or "", self._settings.password)

        if not self._settings.password:
            return
        if password is None:
            raise Refusal("not_allowed", "this hub needs a password; ask the host for it")
        if not await self._guesses.judge(address, is_right):
            raise Refusal("not_allowed", "that is not this hub's password; ask the host for it")

    def _after_renames(self, free_name: str, secret: str) -> str:
        """The name that the host changed this one to, unless the secret shows someone else."""
        new_name = self._room.new_name_for(free_name)
        if new_name == free_name:
            return free_name
        if (guest := self._visits.guest_with(secret)) is not None:
            return new_name if name_key(guest.name) == name_key(new_name) else free_name
        return new_name if self._is_registered(new_name) else free_name

    def _is_registered(self, name: str) -> bool:
        holder = self._roster.account_named(name)
        return holder is not None and holder.password_hash is not None

    async def _going_by(self, guest: Account, name: str) -> Account:
        """A guest's account, under the free name that they have come back with."""
        if name_key(name) == name_key(guest.name):
            return guest
        self._check_new_name(name)
        return await self._roster.rename(guest.id, name)

    def _check_new_name(self, name: str) -> None:
        """Names that are stored already aren't held to this."""
        if _passes_for(name, RESERVED) or _passes_for(first_word(name), HUB_NAMES):
            raise Refusal("bad_request", f"the name {name} is reserved; please choose another")
        self._sanctions.check_disguise(name)
        self._room.check_door_is_open()

    async def _prove(
        self, account: Account, secret: str | None, address: str
    ) -> tuple[Account, str]:
        """Check the secret of a taken name. Returns the account and its resume code."""
        taken, wanted = f"the name {account.name} is taken", _secret_of(account)
        if not secret:
            raise Refusal("name_taken", f"{taken}; if it is yours, give its {wanted}")
        # A code is too long to guess, so it needn't queue behind anyone's guesses.
        if self._keys.opens(account, secret):
            self._roster.check_unchanged(account)
            return account, credentials.tidy_code(secret)
        if (guest := self._visits.guest_with(secret)) is not None:
            now = " now" if same_name(guest.name, account.name) else ""
            go_on = "choose another, and your games go with you"
            raise Refusal("name_taken", f"someone else has the name {account.name}{now}; {go_on}")
        if not await self._is_password(secret, account, address):
            wrong = f"that is not its {wanted}; if you have forgotten it, the host can reset it"
            raise Refusal("name_taken", f"{taken}, and {wrong}")
        code = credentials.new_resume_code()
        with contextlib.suppress(Refusal):  # a full disk is no reason to keep the owner out
            await self._keys.add(account, code)
        self._roster.check_unchanged(account)
        return account, code

    async def _is_password(self, typed: str, account: Account, address: str) -> bool:
        async def is_right() -> bool:
            return (password_hash := account.password_hash) is not None and (
                await self._runtime.offload(
                    lambda: credentials.password_matches(typed, password_hash)
                )
            )

        return await self._guesses.judge((account.id, address), is_right)


def _passes_for(name: str, words: frozenset[str]) -> bool:
    """Whether it only looks like one of the words."""
    return not name.isascii() and any(same_name(name, word) for word in words)


def _secret_of(account: Account) -> str:
    return "resume code" if account.password_hash is None else "password"
