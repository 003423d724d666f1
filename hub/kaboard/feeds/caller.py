"""Who is at the other end of a connection, and what they have asked to be told."""

from typing import Protocol

from kaboard.core.people.roster import Player
from kaboard.core.promise import Promise
from kaboard.protocol import packing
from kaboard.protocol.scenes import Form
from kaboard.protocol.tables import InboxItem, State


class Peer(Protocol):
    """The front end's side of a session."""

    address: str

    @property
    def is_behind(self) -> bool:
        """Whether output is piling up. Once it has gone, the peer calls `Session.caught_up`."""

    def send(self, message: bytes) -> None:
        """Deliver one whole msgpack-RPC message. It must not call back into the hub."""

    def resume(self) -> None:
        """The session has no queue, so it can be given more requests."""

    def hang_up(self) -> None:
        """Close the connection once what was sent has gone out."""


class Caller:
    __slots__ = (
        "closed", "hints", "inbox", "is_host", "looks_on", "peer", "player", "player_id", "push",
        "scenes", "skipped", "waits", "watching",
    )  # fmt: skip

    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self.player: Player | None = None
        self.player_id = 0
        """0 until they have said hello."""
        self.push = self.closed = False
        self.scenes: Form | None = None
        self.is_host = False
        self.looks_on = False
        """Whether they were let in with no name, as a projector is."""
        self.hints = 0
        """How many they are waiting for."""
        self.inbox: list[InboxItem] | None = None
        """As they were last told it, if they follow it."""
        self.watching: set[int] = set()
        self.skipped: set[int] = set()
        """The tables of which a state was left out because the peer was behind."""
        self.waits: dict[Promise[State], int] = {}
        """Each pending `wait`, and its table."""

    @property
    def me(self) -> Player:
        assert self.player is not None, "only methods that need a hello ask who is calling"
        return self.player

    @property
    def is_in(self) -> bool:
        return self.player is not None or self.looks_on or self.is_host

    def notify(self, method: str, params: object) -> None:
        if self.push:
            self.peer.send(packing.notification(method, params))
