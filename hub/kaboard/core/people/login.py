"""Who gets in under which name, and how they sign out or change their password."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people import accounts, names
from kaboard.core.people.accounts import Account, DeviceCode, Kind, SshKey
from kaboard.core.people.guesses import Guesses
from kaboard.core.people.guests import Guests
from kaboard.core.people.names import checked_name, name_key, same_name
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings

MAX_BOTS_OF_A_MEMBER = 100
"""Enough for a teacher who runs a whole class's."""
_OVERHEARD = "which others on the network could read here"


@dataclass
class Login:
    settings: Settings
    archive: Archive
    journal: Journal
    roster: Roster
    sanctions: Sanctions
    room: Room
    guests: Guests
    guesses: Guesses
    runtime: Runtime

    def __post_init__(self) -> None:
        self.sanctions.bans.subscribe(self._evict_bots_of_banned)
        self.roster.registrations.subscribe(self._evict_bots_with_ended_codes)

    async def admit(
        self,
        typed_name: str,
        kind: Kind,
        address: str,
        secret: str | None = None,
        hub_password: str | None = None,
        *,
        existing: bool = False,
        overheard: bool = False,
    ) -> tuple[Account, str]:
        """The account and its resume code. Pass it to `Roster.arrive` before any `await`.

        With `existing`, the person means to come back, so a mistyped name makes no new guest.
        With `overheard`, others can read the connection, so a chosen password is never asked for.
        """
        await self._check_hub_password(hub_password, address)
        guest = self.guests.with_code(secret) if secret else None
        name = self._name_meant(typed_name, guest)
        holder = self._holder_of(name)
        if existing and not (holder or guest):
            raise Refusal("not_found", f"nobody has the name {name}; check how it is spelled")
        self.room.check_member(holder is not None and holder.is_member)
        if holder is not None:
            if overheard and holder.has_chosen_password:
                raise Refusal("not_private", f"the name {name} has a password, {_OVERHEARD}")
            holder, code = await self._prove(holder, name, secret, address)
            self.sanctions.check_entry(holder.name, address)
            return holder, code
        self.sanctions.check_entry(name, address)
        if guest and secret:
            self.sanctions.check_entry(guest.name, address)
            return await self._going_by(guest, name), accounts.tidy_code(secret)
        self._check_new_name(name)
        code = accounts.new_resume_code()
        return Account(self.roster.new_id(), name, kind, accounts.hash_code(code)), code

    async def admit_members_bot(
        self, typed_name: str, owners_name: str, address: str, secret: str, hub_password: str | None
    ) -> tuple[Account, str]:
        """As `admit`. The secret is the owner's password, or a code that this bot was given.

        The bot has an account of its own, made at its first visit, so its owner stays signed in.
        """
        await self._check_hub_password(hub_password, address)
        name = checked_name(typed_name)
        owner = self._holder_of(self._name_meant(owners_name, None))
        if owner is None or not owner.is_member or owner.owner_id is not None:
            raise Refusal("not_found", f"no member is called {owners_name!r:.60}")
        bot = self._holder_of(name)
        has_code = bot is not None and self.archive.has_code(DeviceCode.of_bot(bot, owner, secret))
        if not (has_code or await self._is_password(secret, owner, address)):
            raise Refusal("not_allowed", f"that is not the password of {owner.name}")
        self.roster.check_unchanged(owner)
        self.sanctions.check_entry(owner.name, address)
        bot = self._holder_of(name) or await self._new_bot(name, owner)
        if bot.owner_id != owner.id:
            raise Refusal("name_taken", f"the name {name} is taken; give the bot another")
        self.sanctions.check_entry(bot.name, address)
        code = accounts.tidy_code(secret) if has_code else accounts.new_resume_code()
        if not has_code:
            await self.journal.save(DeviceCode.of_bot(bot, owner, code))
        self.roster.check_unchanged(owner)
        self.roster.check_unchanged(bot)
        return bot, code

    async def admit_onlooker(self, address: str, hub_password: str | None) -> None:
        """Refuse unless a screen with no name, and no console key, may watch the hub."""
        if self.room.members_only:
            advice = "open the projector in a browser that has the host's console"
            raise Refusal("not_allowed", f"only members can come in; {advice}")
        await self._check_hub_password(hub_password, address)
        self.sanctions.check_entry("", address)

    def note_arrival(self, player: Player, code: str, *, keep_name: bool) -> None:
        """Note how a player who has just arrived got in, and what they asked for."""
        player.code = code
        self.guests.keep_name(player, keep_name)

    async def sign_out(self, player: Player) -> None:
        """End the code that they came in with. A guest has no other way back."""
        account = player.account
        if accounts.code_matches(player.code, account.code_hash):
            await self._end_own_code(account)
            self.guests.keep_name(player, False)
        else:
            await self.journal.save(self._code_of(player)._replace(is_valid=False))

    async def set_password(
        self,
        player: Player,
        password: str,
        old_password: str | None,
        address: str,
        *,
        is_made_up: bool = False,
    ) -> str:
        """Every code that opened the account ends. Returns a new one, for this device."""
        accounts.check_new_password(password)
        before = player.account
        if before.is_member and not old_password:
            raise Refusal("not_allowed", "to change your password, give the old one too")
        if before.is_member and not await self._is_password(old_password or "", before, address):
            forgotten = "if you have forgotten it, the host can reset it"
            raise Refusal("not_allowed", f"that is not your old password; {forgotten}")
        hashing = accounts.hash_made_up_password if is_made_up else accounts.hash_password
        password_hash = await self.runtime.offload(partial(hashing, password), "passwords")
        if player.gone_since is not None:  # the name may be someone else's by now
            raise Refusal("not_allowed", "the connection has closed")
        self.roster.check_unchanged(before)
        account = before._replace(code_hash="", password_hash=password_hash)
        code = accounts.new_resume_code()
        self.journal.save(DeviceCode.of(account, code))
        await self.roster.change(account)
        player.code = code
        return code

    async def remember_key(
        self, player: Player, fingerprint: str, password: str, address: str
    ) -> None:
        """It takes the password, or anyone at an unattended keyboard could add their own key."""
        account = player.account
        if not account.is_member:
            raise Refusal("not_allowed", "only a registered name can have a key; register first")
        if not await self._is_password(password, account, address):
            raise Refusal("not_allowed", "that is not your password")
        await self.journal.save(SshKey.of(account, fingerprint))

    async def forget_keys(self, player: Player) -> None:
        await self.journal.save(SshKey(player.account.id, None))

    def asks_for_nothing(self, name: str) -> bool:
        """Whether a newcomer would get in under this name with no secret at all."""
        is_open = not (self.settings.password or self.room.members_only)
        return is_open and self._holder_of(name) is None

    def knows_key(self, name: str, fingerprint: str) -> bool:
        account = self._holder_of(name)
        return account is not None and self.archive.has_key(SshKey.of(account, fingerprint))

    async def code_for_key(self, name: str, fingerprint: str) -> str | None:
        """A resume code for `admit`. Only the SSH port calls this, once it has seen a signature."""
        if (account := self._holder_of(name)) is None or not self.knows_key(name, fingerprint):
            return None
        code = accounts.new_resume_code()
        await self.journal.save(DeviceCode.of(account, code))
        return code

    async def _new_bot(self, name: str, owner: Account) -> Account:
        self._check_new_name(name)
        if len(self.archive.bots_of(owner.id)) >= MAX_BOTS_OF_A_MEMBER:
            advice = "use a name that one of them has"
            raise Refusal("limit", f"a member may have {MAX_BOTS_OF_A_MEMBER} bots; {advice}")
        bot = Account(self.roster.new_id(), name, "bot", "", password_hash="", owner_id=owner.id)
        await self.roster.change(bot)
        return bot

    def _code_of(self, player: Player) -> DeviceCode:
        account = player.account
        if account.owner_id is None:
            return DeviceCode.of(account, player.code)
        return DeviceCode.of_bot(account, self.roster.account(account.owner_id), player.code)

    def _evict_bots_of_banned(self, name: str) -> None:
        owner = self.roster.account_named(name)
        for bot in self._bots_here(owner) if owner else ():
            self.roster.evictions.publish(bot, "the host has banned this bot's owner")

    def _evict_bots_with_ended_codes(self, owner: Player) -> None:
        for bot in self._bots_here(owner.account):
            if not self.archive.has_code(self._code_of(bot)):
                self.roster.evictions.publish(bot, "the password of this bot's owner has changed")

    def _bots_here(self, owner: Account) -> list[Player]:
        return [*filter(None, map(self.roster.here.get, self.archive.bots_of(owner.id)))]

    async def _check_hub_password(self, password: str | None, address: str) -> None:
        async def is_right() -> bool:
            return accounts.same_password(password or "", self.settings.password)

        if not self.settings.password:
            return
        if password is None:
            raise Refusal("not_allowed", "this room needs a password; ask the host for it")
        if not await self.guesses.judge(address, is_right):
            raise Refusal("not_allowed", "that is not the room's password; ask the host for it")

    def _name_meant(self, typed: str, guest: Account | None) -> str:
        """`Ben Ng` means the listed `Ben-Ng`, and a guest's old name means the host's new one."""
        name = typed[: 20 * names.MAX_GIVEN_NAME_LENGTH].strip()
        if guest and self.archive.formerly_called(name_key(name)) == guest.id:
            return guest.name
        is_own_name = guest is not None and name_key(guest.name) == name_key(name)
        if not is_own_name and self.roster.account_named(name) is None:
            for spelling in self._spellings(names.name_from(name.replace("_", " "))):
                member = self._holder_of(spelling)
                if member and (member.listed_name or self.room.members_only):
                    return spelling
        return checked_name(typed)

    def _spellings(self, name: str) -> Iterator[str]:
        """A school's keyboard may have no accents, so `Zoe-Muller` may also mean `Zoë-Müller`."""
        yield name
        if re.fullmatch(r"[A-Za-z]+(-[A-Za-z]+)+", name):
            letters = names.bare_letters(name)
            known = [*self.archive.registered_names(), *self.archive.former_name_keys()]
            accented = filterfalse(str.isascii, known)
            yield from (it for it in accented if names.bare_letters(it) == letters)

    def _holder_of(self, name: str) -> Account | None:
        """A member still answers to a name that the host has changed, so their card works."""
        if holder := self.roster.account_named(name):
            return holder
        if (player_id := self.archive.formerly_called(name_key(name))) is None:
            return None
        renamed = self.roster.account(player_id)
        return renamed if renamed.is_member else None

    async def _going_by(self, guest: Account, name: str) -> Account:
        """A guest's account, under the free name that they have come back with."""
        if name_key(name) == name_key(guest.name):
            return guest
        self._check_new_name(name)
        return await self.roster.rename(guest.id, name)

    def _check_new_name(self, name: str) -> None:
        """Names that are stored already aren't held to this."""
        checked_name(name, names.MAX_NAME_LENGTH)
        first_word = names.first_word(name)
        if _passes_for(name, names.RESERVED) or _passes_for(first_word, names.HUB_NAMES):
            raise Refusal("bad_request", f"the name {name} is reserved; please choose another")
        self.sanctions.check_disguise(name)
        self.room.check_door_is_open()

    async def _prove(
        self, account: Account, name: str, secret: str | None, address: str
    ) -> tuple[Account, str]:
        """Check the secret of a taken name. Returns the account and this device's resume code."""
        taken = f"the name {name} is taken"
        wanted = "password" if account.is_member else "code"
        if account.owner_id is not None:
            raise Refusal(
                "name_taken", f"{taken} by a member's bot; if it is yours, name its owner"
            )
        missing = f"{taken}; if it is yours, give its {wanted}"
        wrong = f"{taken}, and that is not its {wanted}; if you forgot it, the host can reset it"
        if account.listed_name and not account.has_chosen_password:
            # A pupil who is told that their own name is taken would go and choose another.
            missing = f"if you are {account.name}, give the password on your card"
            wrong = "that is not the password on your card; if it is lost, ask the host for another"
        if not secret:
            raise Refusal("name_taken", missing)
        # A code is too long to guess, so it needn't queue behind anyone's guesses.
        if self._is_code(secret, account):
            self.roster.check_unchanged(account)
            return account, accounts.tidy_code(secret)
        if (guest := self.guests.with_code(secret)) is not None:
            now = " now" if same_name(guest.name, account.name) else ""
            go_on = "choose another, and your games go with you"
            raise Refusal("name_taken", f"someone else has the name {name}{now}; {go_on}")
        if not await self._is_password(secret, account, address):
            raise Refusal("name_taken", wrong)
        code = accounts.new_resume_code()
        with contextlib.suppress(Refusal):  # a full disk is no reason to keep the owner out
            await self.journal.save(DeviceCode.of(account, code))
            # Before format 3, a member kept the code that they had as a guest.
            if account.code_hash:
                account = await self._end_own_code(account)
        self.roster.check_unchanged(account)
        return account, code

    async def _end_own_code(self, account: Account) -> Account:
        self.roster.check_unchanged(account)
        await self.roster.change(changed := account._replace(code_hash=""))
        return changed

    def _is_code(self, typed: str, account: Account) -> bool:
        is_own = accounts.code_matches(typed, account.code_hash)
        return is_own or (
            account.is_member and self.archive.has_code(DeviceCode.of(account, typed))
        )

    async def _is_password(self, typed: str, account: Account, address: str) -> bool:
        async def is_right() -> bool:
            if not account.password_hash:
                return False
            checking = partial(accounts.password_matches, typed, account.password_hash)
            return await self.runtime.offload(checking, "passwords")

        return await self.guesses.judge((account.id, address), is_right)


def _passes_for(name: str, words: frozenset[str]) -> bool:
    """Whether the name looks like one of the words without being it."""
    return not name.isascii() and any(same_name(name, word) for word in words)
