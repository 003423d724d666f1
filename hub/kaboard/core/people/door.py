"""Who gets in under which name: the hub's password, resume codes and people's own passwords."""

from kaboard.core.deadlines import Deadlines
from kaboard.core.people import credentials
from kaboard.core.people.accounts import Account, Kind
from kaboard.core.people.names import checked_name, name_key
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.throttles import GuessPace
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings


class Door:
    def __init__(
        self,
        settings: Settings,
        roster: Roster,
        sanctions: Sanctions,
        deadlines: Deadlines,
        runtime: Runtime,
    ) -> None:
        self._settings = settings
        self._roster = roster
        self._sanctions = sanctions
        self._deadlines = deadlines
        self._runtime = runtime
        self._guesses = GuessPace()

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
        account = self._roster.account_named(name)
        if account is None:
            code = credentials.new_resume_code()
            account = Account(self._roster.new_id(), name, kind, credentials.hash_code(code))
        else:
            account, code = await self._prove(account, secret)
        self._sanctions.check_entry(name, address)
        return account, code

    async def set_password(self, player: Player, password: str) -> str | None:
        """Returns a new resume code if there was a password before."""
        credentials.check_new_password(password)
        password_hash = await self._runtime.offload(lambda: credentials.hash_password(password))
        if player.gone_since is not None:  # the name may be someone else's by now
            raise Refusal("not_allowed", "the connection has closed")
        account, code = player.account._replace(password_hash=password_hash), None
        if player.account.password_hash is not None:  # whoever knew it may have the code too
            code = credentials.new_resume_code()
            account = account._replace(code_hash=credentials.hash_code(code))
        await self._roster.change(account)
        return code

    async def reset(self, name: str) -> tuple[Account, str]:
        """The account, and its new password, or its new resume code if it has no password."""
        account = self._roster.account_named(name)
        if account is None:
            raise Refusal("not_found", f"the name {name!r:.40} is free, so it needs no code")
        secret = credentials.new_resume_code()
        account = account._replace(code_hash=credentials.hash_code(secret))
        if account.password_hash is not None:
            secret = credentials.new_resume_code()
            password_hash = await self._runtime.offload(lambda: credentials.hash_password(secret))
            account = account._replace(password_hash=password_hash)
        await self._roster.change(account)
        return account, secret

    async def _check_hub_password(self, password: str | None, address: str) -> None:
        if not self._settings.password:
            return
        if password is None:
            raise Refusal("not_allowed", "this hub needs a password; ask the host for it")
        right = credentials.same_password(password, self._settings.password)
        # A whole class may arrive from one address at once, so right answers don't join the queue.
        await self._take_turn_to_guess(f"the hub's password, from {address}", counts=not right)
        if not right:
            raise Refusal("not_allowed", "that is not this hub's password; ask the host for it")

    async def _prove(self, account: Account, secret: str | None) -> tuple[Account, str]:
        """Check the secret of a taken name. Returns the account and its resume code."""
        name, password_hash = account.name, account.password_hash
        wanted = "resume code" if password_hash is None else "password"
        taken = f"the name {name} is taken"
        if not secret:
            raise Refusal("name_taken", f"{taken}; if it is yours, give its {wanted}")
        await self._take_turn_to_guess(name_key(name))
        if credentials.code_matches(secret, account.code_hash):
            code = credentials.tidy_code(secret)
        elif await self._is_password(secret, password_hash):
            code = credentials.new_resume_code()  # only the hash of the old one is known
        else:
            raise Refusal("name_taken", f"{taken}, and that is not its {wanted}")
        if self._roster.account_named(name) != account:
            raise Refusal("limit", f"the name {name} changed while you waited; please try again")
        self._guesses.forgive(name_key(name))
        if not credentials.code_matches(code, account.code_hash):
            account = account._replace(code_hash=credentials.hash_code(code))
            await self._roster.change(account)
        return account, code

    async def _is_password(self, typed: str, password_hash: str | None) -> bool:
        return password_hash is not None and await self._runtime.offload(
            lambda: credentials.password_matches(typed, password_hash)
        )

    async def _take_turn_to_guess(self, secret_name: str, *, counts: bool = True) -> None:
        if delay := self._guesses.book(secret_name, self._runtime.now(), counts=counts):
            await self._deadlines.sleep(delay)
