"""Methods for signing in, accounts and chat."""

import logging
from typing import Any, Literal

from kaboard.core.people.accounts import Preference
from kaboard.core.people.passphrases import new_passphrase
from kaboard.core.tables.table import Table
from kaboard.feeds.people import chat_line
from kaboard.methods.group import MethodGroup
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import PROTOCOL, ChatLine, Registration, Welcome
from kaboard.protocol.scenes import Form
from kaboard.sessions.method import GUESTS, HOST, PLAYERS, method
from kaboard.sessions.session import Session

log = logging.getLogger(__name__)


def _check_protocol(params: dict[str, Any]) -> None:
    """This comes first, since another protocol's `hello` may have other parameters."""
    if type(params.get("protocol")) is int and params["protocol"] != PROTOCOL:
        raise Refusal("unsupported_protocol", f"this hub speaks protocol {PROTOCOL}")


class PeopleMethods(MethodGroup):
    @method(GUESTS, first_check=_check_protocol)
    async def hello(
        self,
        caller: Session,
        protocol: int,
        name: str,
        secret: str | None = None,
        push: bool = False,
        scenes: bool | Literal["lean"] = False,
        kind: Literal["bot", "human"] = "bot",
        password: str | None = None,
        keep: bool = False,
        existing: bool = False,
        overheard: bool = False,
        owner: str | None = None,
    ) -> Welcome:
        _check_is_outside(caller)
        form, address = _form_of(scenes), caller.peer.address
        if owner is None:
            account, code = await self.core.login.admit(
                name, kind, address, secret, password, existing=existing, overheard=overheard
            )
        elif kind == "bot" and secret and not overheard:
            account, code = await self.core.login.admit_members_bot(
                name, owner, address, secret, password
            )
        else:
            needs = "on a private connection, with the owner's password as its secret"
            raise Refusal("bad_request", f"owner is for a bot, {needs}")
        if caller.closed:
            raise Refusal("not_allowed", "the connection has closed")
        caller.push, caller.scenes = push, form
        self.sessions.enter(caller, account)
        self.core.login.note_arrival(caller.me, code, keep_name=keep)
        log.info("%s joined from %s", account.name, address)
        return {
            "protocol": PROTOCOL,
            "name": account.name,
            "secret": code,
            "tables": [table.spec.number for table in self.core.tables.tables_of(account.id)],
            "registered": account.is_member,
            "suspended": [
                {
                    "table": it.spec.number,
                    "game": it.spec.terms.game,
                    "reason": it.suspended_because,
                }
                for it in self.core.tables.suspended_tables_of(account.id)
            ],
        }

    @method(GUESTS)
    async def look_on(
        self,
        caller: Session,
        push: bool = False,
        scenes: bool | Literal["lean"] = False,
        password: str | None = None,
        key: str | None = None,
    ) -> None:
        _check_is_outside(caller)
        form = _form_of(scenes)
        if key and self.core.console_keys.is_valid(key):
            self.feeds.key_holders.add(caller, key)
        else:
            await self.core.login.admit_onlooker(caller.peer.address, password)
        if not caller.closed:
            caller.push, caller.scenes = push, form
            self.sessions.enter_as_onlooker(caller)

    @method()
    async def register(
        self, caller: Session, password: str | None = None, old_password: str | None = None
    ) -> Registration:
        new = new_passphrase() if password is None else password
        code = await self.core.login.set_password(
            caller.me, new, old_password, caller.peer.address, is_made_up=password is None
        )
        return {"secret": code, "password": new} if password is None else {"secret": code}

    @method()
    async def remember_key(self, caller: Session, fingerprint: str, password: str) -> None:
        await self.core.login.remember_key(caller.me, fingerprint, password, caller.peer.address)

    @method()
    async def forget_keys(self, caller: Session) -> None:
        await self.core.login.forget_keys(caller.me)

    @method()
    async def preferences(
        self,
        caller: Session,
        colour: bool | None = None,
        screen: bool | None = None,
        bell: bool | None = None,
    ) -> dict[str, bool]:
        for name, is_on in {"colour": colour, "screen": screen, "bell": bell}.items():
            if is_on is not None:
                self.core.roster.store(caller.me, is_history=False)
                await self.core.journal.save(Preference(caller.player_id, name, is_on))
        return self.core.archive.preferences(caller.player_id)

    @method(PLAYERS | HOST)
    async def sign_out(self, caller: Session) -> None:
        if caller.is_host:
            await self.feeds.key_holders.lock(caller, every_key=False)
        else:
            await self.core.login.sign_out(caller.me)

    @method(GUESTS)
    def console(self, caller: Session, key: str) -> str:
        if caller.is_in:
            raise Refusal("not_allowed", "the console needs a connection of its own")
        lasting = self.core.console_keys.redeem(key)
        caller.role = "host"
        self.feeds.key_holders.add(caller, lasting)
        log.info("the console was opened from %s", caller.peer.address)
        return lasting

    @method()
    def say(
        self, caller: Session, text: str, table: Table | None = None, to: str | None = None
    ) -> None:
        if table is not None and to is not None:
            raise Refusal("bad_request", "a line goes to a table or to a person, not to both")
        chat = self.core.chat
        recipient = None if to is None else chat.recipient(caller.me, to)
        self.feeds.chat.pass_on(
            chat.say(caller.me, text, _chat_table(caller, table), recipient), table
        )

    @method()
    def recent_chat(
        self, caller: Session, table: Table | None = None, private: bool = False
    ) -> list[ChatLine]:
        chat, me = self.core.chat, caller.player_id
        recent = chat.recent_private(me) if private else chat.recent(_chat_table(caller, table))
        return [chat_line(line) for line in recent if chat.reaches(line.name, me)]

    @method()
    async def ignore(
        self, caller: Session, name: str | None = None, ignored: bool = True
    ) -> list[str]:
        if name is not None:
            await self.core.complaints.ignore(caller.me, name, ignored)
        return self.core.complaints.ignored_by(caller.player_id)

    @method()
    def report(self, caller: Session, name: str, reason: str = "") -> None:
        self.core.complaints.report(caller.me, name, reason)


def _form_of(scenes: bool | Literal["lean"]) -> Form | None:
    return "full" if scenes is True else scenes or None


def _check_is_outside(caller: Session) -> None:
    if caller.is_in:
        role = "an onlooker" if caller.role == "onlooker" else caller.me.account.name
        raise Refusal("not_allowed", f"you have already said hello, as {role}")


def _chat_table(caller: Session, table: Table | None) -> int | None:
    if table is None:
        return None
    number = table.spec.number
    if not (number in caller.watching or table.committed.seats_of(caller.player_id)):
        raise Refusal("not_allowed", f"sit at table {number} or watch it to chat there")
    return number
