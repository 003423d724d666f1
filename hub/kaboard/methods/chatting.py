"""Chat."""

from kaboard import wire
from kaboard.core.names import name_key
from kaboard.core.rates import Allowance
from kaboard.methods.catalogue import Catalogue
from kaboard.methods.session import Session
from kaboard.text import plain
from kaboard.wire import Refusal

METHODS = Catalogue()


@METHODS.method()
def say(session: Session, text: str, table: int | None = None) -> None:
    hub, name = session.hub, session.me.account.name
    limits = hub.settings.limits
    if not hub.settings.chat:
        raise Refusal("not_allowed", "the host has turned chat off")
    if ("mute", name_key(name)) in hub.sanctions:
        raise Refusal("not_allowed", "the host has muted you")
    if len(text) > limits.chat_characters:
        raise Refusal("limit", f"a chat line has at most {limits.chat_characters} characters")
    line = plain(text).strip()
    if not line:
        raise Refusal("bad_request", "there is nothing to say")
    listeners = _listeners(session, table)
    if not may_speak(session):
        raise Refusal("limit", "you are chatting too fast; wait a moment")
    message = wire.notification("chat", {"name": name, "text": line, "table": table})
    for listener in listeners:
        listener.peer.send(message)


def may_speak(session: Session) -> bool:
    """Count one message to other people against the chat rate."""
    now = session.hub.runtime.now()
    if session.chat_allowance is None:
        per_minute = session.hub.settings.limits.chats_per_minute
        session.chat_allowance = Allowance(per_minute / 60, per_minute / 2, now)
    return not session.chat_allowance.take(now)


def _listeners(session: Session, number: int | None) -> list[Session]:
    hub = session.hub
    if number is None:
        return [listener for listener in hub.audience.sessions.values() if listener.push]
    table = hub.lobby.find(number)
    if number not in session.watching and not table.committed.seats_of(session.player_id):
        raise Refusal("not_allowed", f"sit at table {number} or watch it to chat there")
    return hub.audience.listeners(table)
