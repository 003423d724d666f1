"""Every method of the RPC port, as a blocking call. The protocol page says what each does."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

from kaboard.protocol.messages import PROTOCOL
from kaboard_sdk.connection import Connection

Map = dict[str, Any]


class Client(Connection):
    """One connection to a hub, for one thread. A refused request raises `HubError`."""

    def hello(
        self,
        name: str,
        secret: str | None = None,
        *,
        protocol: int = PROTOCOL,
        push: bool = False,
        scenes: bool = False,
        kind: Literal["bot", "human"] = "bot",
        password: str | None = None,
    ) -> Map:
        return self._map(
            "hello",
            protocol=protocol,
            name=name,
            secret=secret,
            push=push,
            scenes=scenes,
            kind=kind,
            password=password,
        )

    def register(self, password: str) -> Map:
        return self._map("register", password=password)

    def about(self) -> Map:
        return self._map("about")

    def games(self) -> list[Map]:
        return self._maps("games")

    def rules(self, game: str) -> str:
        return str(self.call("rules", game=game))

    def ping(self) -> None:
        self.call("ping")

    def tables(self) -> list[Map]:
        return self._maps("tables")

    def create(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        seat: int | None = None,
        opponents: Sequence[str] | None = None,
        clock: str | None = None,
    ) -> Map:
        return self._map(
            "create", game=game, options=options, seat=seat, opponents=opponents, clock=clock
        )

    def join(self, table: int, seat: int | None = None) -> Map:
        return self._map("join", table=table, seat=seat)

    def seek(
        self, game: str, options: Mapping[str, Any] | None = None, *, clock: str | None = None
    ) -> Map:
        return self._map("seek", game=game, options=options, clock=clock)

    def watch(self, table: int) -> Map:
        return self._map("watch", table=table)

    def leave(self, table: int) -> Map:
        return self._map("leave", table=table)

    def state(self, table: int) -> Map:
        return self._map("state", table=table)

    def rematch(self, table: int) -> Map:
        return self._map("rematch", table=table)

    def wait(self, table: int) -> Map:
        return self._map("wait", table=table)

    def move(self, table: int, revision: object, move: str | Sequence[str]) -> Map:
        return self._map("move", table=table, revision=revision, move=move)

    def read(self, table: int, text: str) -> Map:
        return self._map("read", table=table, text=text)

    def hint(self, table: int) -> Map:
        return self._map("hint", table=table)

    def undo(self, table: int) -> Map:
        return self._map("undo", table=table)

    def decline(self, table: int) -> Map:
        return self._map("decline", table=table)

    def resign(self, table: int) -> Map:
        return self._map("resign", table=table)

    def claim(self, table: int) -> Map:
        return self._map("claim", table=table)

    def who(self) -> list[Map]:
        return self._maps("who")

    def say(self, text: str, table: int | None = None) -> None:
        self.call("say", text=text, table=table)

    def record(self, table: int) -> str:
        return str(self.call("record", table=table))

    def scene(self, table: int, ply: int | None = None) -> Map:
        return self._map("scene", table=table, ply=ply)

    def history(self, before: int | None = None) -> list[Map]:
        return self._maps("history", before=before)

    def top(self, game: str) -> list[Map]:
        return self._maps("top", game=game)

    def _map(self, method: str, **params: Any) -> Map:
        return cast(Map, self.call(method, **params))

    def _maps(self, method: str, **params: Any) -> list[Map]:
        return cast(list[Map], self.call(method, **params))
