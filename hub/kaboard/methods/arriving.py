"""Methods for arriving: names and secrets."""

import logging
from dataclasses import dataclass
from typing import Any

from kaboard.core.people.door import Door
from kaboard.core.tables.lobby import Lobby
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import PROTOCOL, Registration, Welcome
from kaboard.protocol.scenes import Form

_FORMS: dict[bool | str | None, Form | None] = {
    None: None,
    False: None,
    True: "full",
    "lean": "lean",
}

log = logging.getLogger(__name__)


def _check_protocol(params: dict[str, Any]) -> None:
    """This comes first, since another protocol's `hello` may have other parameters."""
    if type(params.get("protocol")) is int and params["protocol"] != PROTOCOL:
        raise Refusal("unsupported_protocol", f"this hub speaks protocol {PROTOCOL}")


def _form_of(scenes: bool | str | None) -> Form | None:
    if scenes not in _FORMS:
        raise Refusal("bad_request", "scenes must be true, false or lean")
    return _FORMS[scenes]


def _check_is_outside(caller: Caller) -> None:
    if caller.is_in:
        role = "an onlooker" if caller.looks_on else caller.me.account.name
        raise Refusal("not_allowed", f"you have already said hello, as {role}")


@dataclass
class Arriving:
    door: Door
    lobby: Lobby
    callers: Callers

    @method(needs_hello=False, first_check=_check_protocol)
    async def hello(
        self,
        caller: Caller,
        protocol: int,
        name: str,
        secret: str | None = None,
        push: bool | None = None,
        scenes: bool | str | None = None,
        kind: str | None = None,
        password: str | None = None,
        keep: bool | None = None,
    ) -> Welcome:
        _check_is_outside(caller)
        if kind not in (None, "bot", "human"):
            raise Refusal("bad_request", "kind must be bot or human")
        form, address = _form_of(scenes), caller.peer.address
        account, code = await self.door.admit(
            name, "human" if kind == "human" else "bot", address, secret, password
        )
        if caller.closed:
            raise Refusal("not_allowed", "the connection has closed")
        caller.push, caller.scenes = bool(push), form
        self.callers.enter(caller, account)
        self.door.settle_in(caller.me, code, keep_name=bool(keep))
        log.info("%s joined from %s", account.name, address)
        return {
            "protocol": PROTOCOL,
            "name": account.name,
            "secret": code,
            "tables": [table.spec.number for table in self.lobby.tables_of(account.id)],
            "registered": account.password_hash is not None,
            "suspended": [
                {"table": it.spec.number, "game": it.spec.terms.game, "reason": it.shelved_because}
                for it in self.lobby.shelved_tables_of(account.id)
            ],
        }

    @method(needs_hello=False)
    async def look_on(
        self,
        caller: Caller,
        push: bool | None = None,
        scenes: bool | str | None = None,
        password: str | None = None,
        key: str | None = None,
    ) -> None:
        _check_is_outside(caller)
        form = _form_of(scenes)
        await self.door.admit_onlooker(caller.peer.address, password, key)
        if not caller.closed:
            caller.push, caller.scenes = bool(push), form
            self.callers.enter_nameless(caller)

    @method()
    async def register(self, caller: Caller, password: str) -> Registration:
        return {"secret": await self.door.set_password(caller.me, password)}

    @method()
    async def sign_out(self, caller: Caller) -> None:
        await self.door.sign_out(caller.me)
