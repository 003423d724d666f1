"""Methods for arriving: names, secrets, and what the hub has to offer."""

import logging
from typing import Any

import kaboard
from kaboard.api import Option
from kaboard.core import credentials
from kaboard.core.events import Kind
from kaboard.core.names import checked_name, name_key
from kaboard.core.players import Account, Player
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.session import Session
from kaboard.wire import PROTOCOL, Refusal

METHODS = Catalogue()

log = logging.getLogger(__name__)


def _check_protocol(params: dict[str, Any]) -> None:
    """This comes first, since another protocol's `hello` may have other parameters."""
    if type(params.get("protocol")) is int and params["protocol"] != PROTOCOL:
        raise Refusal("unsupported_protocol", f"this hub speaks protocol {PROTOCOL}")


@METHODS.method(needs_hello=False, first_check=_check_protocol)
async def hello(
    session: Session,
    protocol: int,
    name: str,
    secret: str | None = None,
    push: bool | None = None,
    scenes: bool | None = None,
    kind: str | None = None,
    password: str | None = None,
) -> dict[str, Any]:
    hub = session.hub
    if session.player is not None:
        raise Refusal("not_allowed", f"you have already said hello, as {session.me.account.name}")
    if kind not in (None, "bot", "human"):
        raise Refusal("bad_request", "kind must be bot or human")
    name = checked_name(name)
    await _check_hub_password(session, password)
    account = hub.account_named(name)
    if account is None:
        code = credentials.new_resume_code()
        sort: Kind = "human" if kind == "human" else "bot"
        account = Account(hub.roster.new_id(), name, sort, credentials.hash_code(code))
    else:
        account, code = await _prove(session, account, secret)
    if {("ban", name_key(name)), ("ban_address", session.peer.address)} & hub.sanctions:
        raise Refusal("not_allowed", "the host has banned you from this hub")
    if session.closed:
        raise Refusal("not_allowed", "the connection has closed")
    player = hub.roster.by_id.get(account.id) or hub.roster.add(Player(account, None))
    session.push, session.scenes = bool(push), bool(scenes)
    hub.audience.enter(session, player)
    log.info("%s joined from %s", account.name, session.peer.address)
    return {
        "protocol": PROTOCOL,
        "name": account.name,
        "secret": code,
        "tables": sorted(player.tables & hub.lobby.unfinished.keys()),
        "registered": account.password_hash is not None,
    }


@METHODS.method()
async def register(session: Session, password: str) -> dict[str, str | None]:
    hub, player = session.hub, session.me
    credentials.check_new_password(password)
    password_hash = await hub.runtime.offload(lambda: credentials.hash_password(password))
    if session.closed:  # the name may be someone else's by now
        raise Refusal("not_allowed", "the connection has closed")
    account, code = player.account._replace(password_hash=password_hash), None
    if player.account.password_hash is not None:  # whoever knew the old one may have the code too
        code = credentials.new_resume_code()
        account = account._replace(code_hash=credentials.hash_code(code))
    await hub.save_account(account)
    return {"secret": code}


@METHODS.method(needs_hello=False)
def about(session: Session) -> dict[str, Any]:
    hub = session.hub
    return {
        "version": kaboard.__version__,
        "addresses": {
            port_name: [{"host": host, "port": port} for host, port in addresses]
            for port_name, addresses in hub.addresses.items()
        },
        "password": bool(hub.settings.password),
        "chat": hub.settings.chat,
    }


@METHODS.method(needs_hello=False)
def games(session: Session) -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "summary": " ".join(game.rules.strip().partition("\n\n")[0].split()),
            "options": {option.name: _describe(option) for option in game.options},
            "native": game.native,
        }
        for game in session.hub.registry.games.values()
    ]


@METHODS.method(needs_hello=False)
def rules(session: Session, game: str) -> str:
    return session.hub.registry.find(game).rules


@METHODS.method(needs_hello=False)
def ping(session: Session) -> None:
    return None


def _describe(option: Option) -> dict[str, Any]:
    values = option.values
    if isinstance(values, range) and values.step == 1:
        return {"default": option.default, "help": option.help, "min": values[0], "max": values[-1]}
    return {"default": option.default, "help": option.help, "values": list(values)}


async def _check_hub_password(session: Session, password: str | None) -> None:
    expected = session.hub.settings.password
    if not expected:
        return
    if password is None:
        raise Refusal("not_allowed", "this hub needs a password; ask the host for it")
    secret_name = f"the hub's password, from {session.peer.address}"
    right = credentials.same_password(password, expected)
    # A whole class may arrive from one address at once, so right answers don't join the queue.
    await _take_turn_to_guess(session, secret_name, counts=not right)
    if not right:
        raise Refusal("not_allowed", "that is not this hub's password; ask the host for it")


async def _prove(session: Session, account: Account, secret: str | None) -> tuple[Account, str]:
    """Check the secret of a taken name. Returns the account and its resume code."""
    hub, name, password_hash = session.hub, account.name, account.password_hash
    wanted = "resume code" if password_hash is None else "password"
    if not secret:
        raise Refusal("name_taken", f"the name {name} is taken; if it is yours, give its {wanted}")
    await _take_turn_to_guess(session, name_key(name))
    if credentials.code_matches(secret, account.code_hash):
        code = credentials.tidy_code(secret)
    elif await _is_password(session, secret, password_hash):
        code = credentials.new_resume_code()  # only the hash of the old one is known
    else:
        raise Refusal("name_taken", f"the name {name} is taken, and that is not its {wanted}")
    if hub.account_named(name) != account:
        raise Refusal("limit", f"the name {name} changed while you waited; please try again")
    hub.guesses.forgive(name_key(name))
    if not credentials.code_matches(code, account.code_hash):
        account = account._replace(code_hash=credentials.hash_code(code))
        await hub.save_account(account)
    return account, code


async def _is_password(session: Session, typed: str, password_hash: str | None) -> bool:
    if password_hash is None:
        return False
    return await session.hub.runtime.offload(
        lambda: credentials.password_matches(typed, password_hash)
    )


async def _take_turn_to_guess(session: Session, secret_name: str, *, counts: bool = True) -> None:
    hub = session.hub
    if delay := hub.guesses.book(secret_name, hub.runtime.now(), counts=counts):
        await hub.runtime.sleep(delay)
