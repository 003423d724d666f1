"""The host's commands. The server offers them on a port of their own, behind a token."""

import logging
from typing import Any

from kaboard import wire
from kaboard.core import credentials
from kaboard.core.journal import Sanction
from kaboard.core.names import checked_name, name_key
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.session import Session
from kaboard.methods.states import listing
from kaboard.text import plain
from kaboard.wire import Refusal

METHODS = Catalogue()
_command = METHODS.method(needs_hello=False)

log = logging.getLogger(__name__)


@_command
def status(session: Session) -> dict[str, Any]:
    hub = session.hub
    sessions = hub.audience.sessions
    return {
        "people": [
            {"name": s.me.account.name, "kind": s.me.account.kind, "address": s.peer.address}
            for s in sessions.values()
        ],
        "tables": [listing(table, sessions) for table in hub.lobby.unfinished.values()],
        "problems": [
            *hub.registry.problems.values(),
            *(table.shelved_because for table in hub.lobby.shelved.values()),
        ],
        "sanctions": sorted(hub.sanctions),
    }


@_command
def announce(session: Session, text: str) -> str:
    session.hub.announce(plain(text))
    return "Announced."


@_command
async def mute(session: Session, name: str) -> str:
    await _set(session, Sanction("mute", name_key(checked_name(name)), in_force=True))
    return f"{name} can no longer chat."


@_command
async def unmute(session: Session, name: str) -> str:
    await _lift(session, name, ["mute"], "muted")
    return f"{name} can chat again."


@_command
def kick(session: Session, name: str) -> str:
    _send_away(_connected(session, name), "the host has disconnected you")
    return f"{name} was disconnected, and keeps their seats."


@_command
async def ban(session: Session, name: str, address: bool) -> str:
    """With `address`, also refuse anyone else who arrives from where this player is."""
    key = name_key(checked_name(name))
    place = _connected(session, name).peer.address if address else None
    await _set(session, Sanction("ban", key, in_force=True))
    if place is not None:
        await _set(session, Sanction("ban_address", place, in_force=True))
    for other in list(session.hub.audience.sessions.values()):
        if name_key(other.me.account.name) == key:
            _send_away(other, "the host has banned you from this hub")
    return f"{name} is banned." if place is None else f"{name} and the address {place} are banned."


@_command
async def unban(session: Session, name: str) -> str:
    await _lift(session, name, ["ban", "ban_address"], "banned")
    addresses = sorted(place for kind, place in session.hub.sanctions if kind == "ban_address")
    still = f" Still banned, until you unban each address: {', '.join(addresses)}"
    return f"{name} is no longer banned.{still if addresses else ''}"


@_command
async def close(session: Session, table: int) -> str:
    found = session.hub.lobby.find(table, even_shelved=True)
    if found.pending.finished:
        raise Refusal("not_allowed", f"table {table} has already finished")
    await session.hub.referee.close(found, "the host closed it")
    log.info("the host closed table %d", table)
    return f"Table {table} is closed, with no result."


@_command
async def reset(session: Session, name: str) -> str:
    hub = session.hub
    account = hub.account_named(name)
    if account is None:
        raise Refusal("not_found", f"the name {name!r:.40} is free, so it needs no code")
    code = credentials.new_resume_code()
    account = account._replace(code_hash=credentials.hash_code(code))
    if account.password_hash is None:
        await hub.save_account(account)
        return f"The resume code of {account.name} is now {code}"
    password = credentials.new_resume_code()
    password_hash = await hub.runtime.offload(lambda: credentials.hash_password(password))
    await hub.save_account(account._replace(password_hash=password_hash))
    return f"The password of {account.name} is now {password} (they can change it with register)"


def _connected(session: Session, name: str) -> Session:
    player = session.hub.roster.named(name)
    found = session.hub.audience.sessions.get(player.account.id) if player else None
    if found is None:
        raise Refusal("not_found", f"nobody called {name!r:.40} is connected")
    return found


def _send_away(session: Session, why: str) -> None:
    log.info("%s was sent away by the host", session.me.account.name)
    session.dismiss(wire.error_notification(Refusal("not_allowed", why)))


async def _set(session: Session, sanction: Sanction) -> None:
    await session.hub.journal.save(sanction)
    sanctions = session.hub.sanctions
    (sanctions.add if sanction.in_force else sanctions.discard)((sanction.kind, sanction.target))


async def _lift(session: Session, target: str, kinds: list[str], state: str) -> None:
    in_force = [kind for kind in kinds if (kind, name_key(target)) in session.hub.sanctions]
    if not in_force:
        raise Refusal("not_found", f"{target!r:.60} is not {state}")
    for kind in in_force:
        await _set(session, Sanction(kind, name_key(target), in_force=False))
